/* Line of sight: 8.2. */
#include "1863.h"

#include <umpire/internal/hex.h>

/* Whether the obstacle's height alone settles it. 8.2 is for what is left. */
static bool settled_by_height(ump_turn *turn, const struct view *view, struct seen *out)
{
    int lower = ump_min(view->from_level, view->to_level);
    int higher = ump_max(view->from_level, view->to_level);
    int top = ump_given(view->obstacle_top) ? view->obstacle_top : lower + 1;
    if (top <= lower)
        UMP_SAY_READING(turn, "8.2", "The obstacle rises no higher than either end");
    else if (top > higher)
        UMP_SAY_READING(turn, "8.2", "The obstacle rises above both ends");
    out->clear = top <= lower;
    return top <= lower || top > higher;
}

static ump_next sight(ump_turn *turn, const struct rules *rules, const struct view *view,
                      struct seen *out)
{
    /* If the three columns are all odd or all even, it does not matter which sit lower. */
    int parity = view->from / 100 % 2;
    bool in_step = view->to / 100 % 2 == parity && view->obstacle / 100 % 2 == parity;
    ump_stagger stagger =
        in_step ? UMP_EVEN_LOW : ump_figure_or(turn, view->stagger, rules->map_stagger);
    if (!in_step)
        UMP_SAY(turn, NULL, "The %s columns sit half a hex lower",
                stagger == UMP_EVEN_LOW ? "even" : "odd");
    ump_hex from = ump_hex_numbered(view->from, stagger);
    ump_hex to = ump_hex_numbered(view->to, stagger);
    ump_hex obstacle = ump_hex_numbered(view->obstacle, stagger);
    if (!ump_hex_between(from, to, obstacle)) {
        UMP_SAY(turn, "8.2", "%04d does not lie between %04d and %04d", view->obstacle, view->from,
                view->to);
        out->clear = true;
        return UMP_DONE;
    }
    if (settled_by_height(turn, view, out))
        return UMP_DONE;

    bool from_above = view->from_level > view->to_level;
    int to_lower = ump_hex_distance(obstacle, from_above ? to : from);
    int to_higher = ump_hex_distance(obstacle, from_above ? from : to);
    UMP_SAY(turn, "8.2", "The obstacle is %d {hex|hexes} from the lower end and %d from the higher",
            to_lower, to_higher);
    UMP_SAY(turn, "8.2", "It blocks only if it is nearer the lower");
    out->clear = to_lower >= to_higher;
    return UMP_DONE;
}

UMP_ACTION(ump_1863_sight, "sight", sight, view, seen);
