/* A grid holds the chance of each pair of losses. Losses only grow, so each bout is one pass over
 * it in place, from the far corner back. */
#include "dice/bouts.h"

/* What one bout can cost each side, and both together. */
typedef struct costs {
    int most[2];
    int least_together, most_together;
} costs;

static costs costs_of(const ump_bouts *bouts)
{
    costs found = {.least_together = INT_MAX};
    for (int i = 0; i < bouts->result_count; i++) {
        const int *lost = bouts->results[i].values;
        found.most[0] = ump_max(found.most[0], lost[0]);
        found.most[1] = ump_max(found.most[1], lost[1]);
        found.least_together = ump_min(found.least_together, lost[0] + lost[1]);
        found.most_together = ump_max(found.most_together, lost[0] + lost[1]);
    }
    return found;
}

/* The most that a side can lose in the whole series. */
static int reach_of(const ump_bouts *bouts, int side)
{
    long long room = (long long)bouts->caps[side] - bouts->before[side];
    long long most = (long long)bouts->count * costs_of(bouts).most[side];
    most = most < room ? most : room;
    return most < INT_MAX ? (int)most : INT_MAX - 1;
}

double ump_bouts_cells(const ump_bouts *bouts)
{
    return (reach_of(bouts, 0) + 1.0) * (reach_of(bouts, 1) + 1.0);
}

/* Early bouts reach only a corner of the grid, so the average is about half of it. */
double ump_bouts_steps(const ump_bouts *bouts)
{
    return (ump_bouts_cells(bouts) / 2 + 1) * bouts->count * bouts->result_count;
}

static void pass_on(const ump_bouts *bouts, ump_pair *grid, const int reach[2], int row, int column)
{
    size_t width = (size_t)reach[1] + 1;
    ump_chance *cell = &grid[(size_t)row * width + (size_t)column].chance;
    ump_chance chance = *cell;
    *cell = UMP_IMPOSSIBLE;
    for (int i = 0; chance.p > UMP_NEGLIGIBLE && i < bouts->result_count; i++) {
        const ump_pair *result = &bouts->results[i];
        size_t to = (size_t)ump_min(row + result->values[0], reach[0]) * width +
                    (size_t)ump_min(column + result->values[1], reach[1]);
        grid[to].chance =
            ump_chance_add(grid[to].chance, ump_chance_multiply(chance, result->chance));
    }
}

static int least(long long a, int b)
{
    return a < b ? (int)a : b;
}

int ump_fight_bouts(const ump_bouts *bouts, ump_pair *grid)
{
    const costs cost = costs_of(bouts);
    const int reach[2] = {reach_of(bouts, 0), reach_of(bouts, 1)};
    int live[2]; /* the last row and column in which the series goes on */
    for (int side = 0; side < 2; side++)
        live[side] = least((long long)bouts->caps[side] - bouts->before[side] - 1, reach[side]);
    ump_pair *end = grid;
    for (int row = 0; row <= reach[0]; row++)
        for (int column = 0; column <= reach[1]; column++)
            *end++ =
                (ump_pair){{bouts->before[0] + row, bouts->before[1] + column}, UMP_IMPOSSIBLE};
    grid->chance = UMP_CERTAIN;

    for (long long fought = 0; fought < bouts->count; fought++) {
        for (int row = least(fought * cost.most[0], live[0]); row >= 0; row--) {
            int first = ump_max(least(fought * cost.least_together - row, INT_MAX), 0);
            int last = least(fought * cost.most_together - row, live[1]);
            for (int column = last; column >= first; column--)
                pass_on(bouts, grid, reach, row, column);
        }
    }
    int count = 0;
    for (const ump_pair *pair = grid; pair < end; pair++)
        if (pair->chance.p > 0)
            grid[count++] = *pair;
    return count;
}
