#include "dice/path.h"

/* Moves on to a way that has some chance. False if there is none left. */
static bool settle(ump_fork *fork)
{
    while (fork->spread && fork->taken < fork->count && fork->spread->exactly[fork->taken] == 0)
        fork->taken++;
    return fork->taken < fork->count;
}

int ump_path_fork(ump_path *path, int count, const ump_spread *spread)
{
    if (path->depth == UMP_MOST_FORKS)
        return -1;
    if (path->depth == path->length) {
        path->forks[path->length++] = (ump_fork){0, count, spread};
        settle(&path->forks[path->depth]);
    }
    return path->forks[path->depth++].taken;
}

ump_chance ump_path_chance(const ump_path *path, bool with_fraction)
{
    ump_chance chance = with_fraction ? UMP_CERTAIN : ump_inexact(1);
    for (const ump_fork *fork = path->forks; fork < path->forks + path->length; fork++) {
        if (!with_fraction)
            chance.p *= fork->spread ? fork->spread->exactly[fork->taken] : 1.0 / fork->count;
        else if (fork->spread)
            chance =
                ump_chance_multiply(chance, ump_spread_chance(fork->spread, fork->taken, false));
        else
            chance = ump_chance_multiply(chance,
                                         (ump_chance){1.0 / fork->count, 1, (uint64_t)fork->count});
    }
    return chance;
}

bool ump_path_advance(ump_path *path)
{
    for (; path->length > 0; path->length--) {
        ump_fork *fork = &path->forks[path->length - 1];
        fork->taken++;
        if (settle(fork))
            return true;
    }
    return false;
}
