/* Dice with symbols, counted by kind. */
#include "dice/pools.h"
#include "resolve/throw.h"

struct kinds {
    ump_die die;
    const char *const *symbols;
    int count;
};

static void add_side(const struct kinds *kinds, int side, int dice, int *counts)
{
    for (int i = 0; i < kinds->count; i++)
        counts[i] += dice * ump_die_symbols(&kinds->die, side, kinds->symbols[i]);
}

static bool are_alike(const struct kinds *kinds, int one, int other)
{
    for (int i = 0; i < kinds->count; i++)
        if (ump_die_symbols(&kinds->die, one, kinds->symbols[i]) !=
            ump_die_symbols(&kinds->die, other, kinds->symbols[i]))
            return false;
    return true;
}

/* Sides that count alike are taken together. The run forks on how many dice show the first such
 * set, then on how many of the rest show the next, and so on. */
static void fork_on_sides(ump_turn *turn, const struct kinds *kinds, int dice, int *counts)
{
    bool is_done[UMP_MOST_SIDES] = {false};
    ump_scoring scoring;
    scoring.pool_count = 1;
    for (int first = 0; dice > 0 && first < kinds->die.sides; first++) {
        if (is_done[first])
            continue;
        int left = 0;
        for (int side = first; side < kinds->die.sides; side++)
            if (!is_done[side])
                scoring.of[left++] = is_done[side] = are_alike(kinds, first, side);
        scoring.sides[0] = scoring.side_count = left;
        int showing =
            ump_fork_on_total(turn, ump_pool_spread(&turn->exact->spreads, &scoring, dice));
        add_side(kinds, first, showing, counts);
        ump_turn_spend(turn, 200.0 * kinds->die.sides * left * kinds->count / 6);
        dice -= showing;
    }
}

static void throw_sides(ump_turn *turn, const ump_throw *each, const struct kinds *kinds, int dice,
                        int *counts)
{
    if (!ump_draw_faces(turn, each, &kinds->die, dice, UMP_FIRST_DICE))
        return;
    int showing[UMP_MOST_SIDES] = {0};
    for (int i = turn->face_count - dice; i < turn->face_count; i++)
        showing[turn->faces[i] - 1]++;
    for (int side = 0; side < kinds->die.sides; side++)
        add_side(kinds, side, showing[side], counts);
    if (!turn->working)
        return;
    ump_text *words = ump_begin_throw_step(turn, each);
    ump_write_last_faces(turn, &kinds->die, dice);
    for (int i = 0; i < kinds->count; i++)
        ump_text_add(words, "%s%d of %s", i ? ", " : ". That makes ", counts[i], kinds->symbols[i]);
}

void ump_count_symbols(ump_turn *turn, int count, const ump_throw *each, const char *const *symbols,
                       int *counts)
{
    struct kinds kinds = {.symbols = symbols};
    bool has_die = ump_turn_read_die(turn, each, count, &kinds.die);
    for (; symbols[kinds.count]; kinds.count++) {
        counts[kinds.count] = 0;
        has_die = has_die && ump_turn_check_symbol(turn, each, &kinds.die, symbols[kinds.count]);
    }
    if (has_die && kinds.count == 0)
        ump_turn_check_symbol(turn, each, &kinds.die, NULL);
    if (kinds.count > UMP_MOST_SYMBOLS || each->modifier)
        ump_refuse_throw(turn, each,
                         "a pool may count at most %d symbols at once, and with no modifier",
                         UMP_MOST_SYMBOLS);
    if (turn->status != UMP_RESOLVED || count == 0)
        return;
    if (turn->exact)
        fork_on_sides(turn, &kinds, count, counts);
    else
        throw_sides(turn, each, &kinds, count, counts);
    ump_end_throw_step(turn, each);
}
