/* Movement: section 2 and its appendix. */
#include "morschauser.h"

static int terrain(ump_turn *turn, ump_key figure, const char *rule, const char *name)
{
    int squares = ump_figure(turn, figure);
    UMP_SAY(turn, rule, "%s: %+d", name, squares);
    return squares;
}

static int facing_cost(ump_turn *turn, const struct rules *rules, const struct move *move)
{
    if (ump_cell(turn, rules->units_nimble, move->unit)) {
        UMP_SAY(turn, "2.4", "It changes its facing free");
        return 0;
    }
    int cost = move->turns * ump_figure(turn, rules->move_quarter_turn);
    UMP_SAY(turn, NULL, "%d quarter {turn costs|turns cost} %d", move->turns, cost);
    return cost;
}

static ump_next move(ump_turn *turn, const struct rules *rules, const struct move *move,
                     struct allowed *out)
{
    const char *unit = ump_name(turn, &move->unit);
    if (move->diagonal && !ump_cell(turn, rules->units_nimble, move->unit))
        return ump_forbid(turn, "2.3", "%s keeps to the ranks and files", unit);

    int squares = ump_cell(turn, rules->units_move, move->unit);
    UMP_SAY(turn, "2.5", "%s moves %d {square|squares}", unit, squares);
    if (move->road)
        squares += terrain(turn, rules->move_road, "2.5.b", "on a road");
    if (move->hill)
        squares += terrain(turn, rules->move_hill, "2.5.c", "up or down a hill");
    if (move->forest)
        squares += terrain(turn, rules->move_forest, "2.5.d", "through forest");

    int least = ump_figure(turn, rules->move_least);
    if (squares < least) {
        squares = least;
        UMP_SAY(turn, "2.5.d", "Terrain always leaves a unit %d {square|squares}", least);
    }
    int turning = move->turns ? facing_cost(turn, rules, move) : 0;
    squares -= turning;
    if (squares < 0)
        return ump_forbid(turn, NULL, "its move does not pay for %d quarter {turn|turns}",
                          move->turns);
    if (move->distance > squares && !ump_is_measured_later(turn))
        return ump_forbid(turn,
                          turning ? ump_by_figure(turn, rules->move_quarter_turn)
                                  : ump_by_cell(turn, rules->units_move, move->unit),
                          "%d {square is|squares are} more than its move of %d", move->distance,
                          squares);
    out->allowance = squares;
    return UMP_DONE;
}

UMP_ACTION(ump_morschauser_move, "move", move, move, allowed);
