/* Moves, changes of formation, and the return of retired units. */
#include "game.h"

static void check_move_is_due(ump_play *play, ump_unit *unit)
{
    if (!has_the_move(play, unit))
        ump_out_of_turn(play, ump_house_rule, "it is not the move of %s's side", unit->name);
    if (traits(unit)->moved)
        ump_out_of_turn(play, ump_house_rule, "%s has moved this turn", unit->name);
    unit->facing = ump_given_or(play->facing, unit->facing);
}

bool ump_grant_start_move(ump_play *play)
{
    ump_unit *unit = play->unit;
    if (!ump_grant_require_fighting(play))
        return false;
    if (traits(unit)->fording)
        ump_out_of_turn(play, ump_reading(play, "Modifiers"),
                        "%s is fording, for %d more {move|moves}", unit->name,
                        traits(unit)->fording);
    if (traits(unit)->charge == CHARGE_DUE)
        ump_out_of_turn(play, ump_reading(play, "Charging"),
                        "%s owes the second move of its charge", unit->name);
    if (ump_grant_engaged(play, unit))
        ump_out_of_turn(play, ump_house_rule, "%s is held in a melee", unit->name);
    check_move_is_due(play, unit);
    traits(unit)->fording = 0;
    ump_grant_part(unit);
    ump_grant_end_charge(unit);
    return !ump_stopped(play);
}

static int usual_mode(ump_play *play, const ump_unit *unit, int distance)
{
    static const int by_formation[] = {AT_LINE, AT_COLUMN, AT_SKIRMISH};
    const struct traits *own = traits(unit);
    if (arm_of(play, unit) == INFANTRY)
        return own->formation == LINE && own->fired ? AT_FIRING : by_formation[own->formation];
    if (arm_of(play, unit) != ARTILLERY)
        return arm_of(play, unit) == CAVALRY ? AT_BATTLE : AT_NONE;
    bool is_short = ump_given(distance) && distance <= UNIT_CELL(play, unit, manhandled);
    return is_short ? AT_MANHANDLED : AT_DRAWN;
}

static int choose_mode(ump_play *play, const ump_unit *unit, int distance)
{
    int usual = usual_mode(play, unit, distance);
    int mode = ump_given_or(UMP_PASSED(play, move)->mode, usual);
    if (arm_of(play, unit) == BARGE && !ump_given(UMP_PASSED(play, move)->mode))
        ump_malformed(play, "needs mode=upriver, downriver or canal for a barge");
    if (mode == AT_CHARGE)
        ump_out_of_turn(play, ump_reading(play, "Charging"),
                        "that pace is only for the order 'charge'");
    else if (arm_of(play, unit) == INFANTRY && mode != usual &&
             (mode != AT_FIRING || usual != AT_LINE))
        ump_out_of_turn(play, "Movement", "%s is not formed to move so, or has fired", unit->name);
    return mode;
}

/* Whether a move leaves time to fire. A line that keeps within its firing move may. */
static bool leaves_time(ump_play *play, const ump_unit *unit, int mode, long long spent)
{
    if (mode != AT_LINE)
        return mode == AT_FIRING || mode == AT_SKIRMISH || mode == AT_MANHANDLED || spent == 0;
    long long line = UNIT_CELL(play, unit, line);
    return spent * line <= (long long)UNIT_CELL(play, unit, firing) * WHOLE_MOVE;
}

/* With no table. Returns how much of WHOLE_MOVE is spent. */
static long long move_by_word(ump_play *play, const ump_unit *unit, int mode, long long distance)
{
    int allowance = ump_grant_move_by_word(play, unit, mode, (int)distance);
    return distance >= 0 && distance < allowance ? distance * WHOLE_MOVE / allowance : WHOLE_MOVE;
}

static void reach_contact(ump_play *play, ump_unit *unit, ump_unit *enemy)
{
    if (!play->board && is_horse_against_foot(play, unit, enemy))
        ump_grant_demand_charge(play, unit, enemy);
    UMP_EXPLAIN(play, arm_of(play, unit) == INFANTRY ? "Charging" : ump_house_rule,
                "It reaches %s by a normal move, without impetus", enemy->name);
    ump_grant_meet(play, unit, enemy);
}

ump_next ump_grant_order_move(ump_play *play)
{
    const ump_board *board = play->board;
    ump_unit *unit = play->unit;
    if (!ump_grant_start_move(play))
        return UMP_DONE;
    ump_place to = ump_is_place(play->to) ? play->to : unit->at;
    if (board && play->target) {
        to = ump_grant_contact_place(play, unit, play->target);
    } else if (board && !ump_given(play->facing)) {
        if (ump_same_place(to, unit->at))
            return ump_malformed(play, "needs a new place, a facing or an enemy");
        unit->facing = ump_bearing(board, unit->at, to, 1);
    }
    int distance = board ? ump_range(board, unit->at, to) : UMP_PASSED(play, move)->distance;
    bool seeks_reach = ump_is_trial(play) && ump_stands_at(unit, play->to);
    int mode = choose_mode(play, unit, seeks_reach ? UMP_UNSET : distance);
    if (ump_stopped(play))
        return UMP_DONE;
    if (seeks_reach)
        ump_reaches(play, ump_grant_rate(play, unit, mode));
    long long spent =
        board ? ump_grant_go(play, unit, mode, to).spent : move_by_word(play, unit, mode, distance);
    if (distance == 0)
        ump_announce(play, "%s faces %s", unit->name, ump_facing_name(play, unit->facing));
    traits(unit)->moved = leaves_time(play, unit, mode, spent) ? MOVED_SLOWLY : MOVED_FULLY;
    bool is_listed = mode == AT_LINE || mode == AT_FIRING || mode == AT_SKIRMISH;
    if (play->target)
        reach_contact(play, unit, play->target);
    else
        UMP_EXPLAIN(play, is_listed ? ump_reading(play, "Movement") : ump_house_rule,
                    "It %s fire after this move",
                    traits(unit)->moved == MOVED_SLOWLY ? "may" : "may not");
    return UMP_DONE;
}

ump_next ump_grant_order_form(ump_play *play)
{
    static const char *const names[] = {"line", "column", "open order"};
    const struct forming *given = play->params;
    ump_unit *unit = play->unit;
    if (!ump_grant_start_move(play))
        return UMP_DONE;
    if (arm_of(play, unit) != INFANTRY)
        return ump_refuse(play, ump_reading(play, "Movement"), "only infantry has formations");
    if (traits(unit)->fired)
        ump_out_of_turn(play, ump_house_rule, "%s has fired, and has no whole move left",
                        unit->name);
    int formation = ump_choice(play->run, &given->formation, UMP_ANY_OPTION);
    if (ump_stopped(play))
        return UMP_DONE;
    traits(unit)->formation = formation;
    traits(unit)->ranks = ump_given_or(given->ranks, traits(unit)->ranks);
    traits(unit)->moved = MOVED_FULLY;
    UMP_EXPLAIN(play, ump_house_rule, "A change of formation takes the whole move");
    ump_announce(play, "%s forms %s", unit->name, names[formation]);
    if (play->board) {
        ump_grant_dress(play, unit);
        ump_grant_go(play, unit, UMP_UNSET, unit->at);
    }
    return UMP_DONE;
}

ump_next ump_grant_order_rally(ump_play *play)
{
    ump_unit *unit = play->unit;
    int moves = traits(unit)->moves_retired;
    if (unit->state != UMP_RETREATS)
        return ump_refuse(play, "Horne's report", "%s has not retired", unit->name);
    check_move_is_due(play, unit);
    *UMP_ASK(play, rally, unit, NULL) =
        (struct retired){.men = unit->full, .lost = unit->full - unit->strength, .moves = moves};
    bool returns = UMP_RULE(play, rally).returns;
    bool too_soon = moves < UMP_FIGURE(play, rally_moves);
    if (!returns)
        return ump_refuse(
            play, too_soon ? UMP_BY_FIGURE(play, rally_moves) : UMP_BY_FIGURE(play, rally_percent),
            "%s may not return after %d {move|moves}, with %d of its %d men", unit->name, moves,
            unit->strength, unit->full);
    unit->state = UMP_HOLDS;
    traits(unit)->moves_retired = 0;
    traits(unit)->moved = MOVED_FULLY;
    if (!play->board)
        return UMP_DONE;
    if (!ump_is_place(play->to))
        return ump_malformed(play, "needs a place");
    ump_put(play, unit, play->to);
    ump_grant_go(play, unit, UMP_UNSET, unit->at);
    return UMP_DONE;
}
