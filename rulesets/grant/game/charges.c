/* The column's charge, and the two moves of the cavalry's. Their melees wait for that phase. */
#include "game.h"

UMP_RECORD(charging, distance, no_volley, cover);
UMP_RECORD(closing, follow, no_volley, cover, downhill);

static const char rule[] = "Charging";

static void mark(ump_turn *turn, ump_unit *unit, const ump_unit *target, int stage)
{
    traits(unit)->charge = stage;
    traits(unit)->target = ump_number_of(ump_position_of(turn), target);
    traits(unit)->moved = FULLY;
}

static void charge_in_column(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                             ump_unit *target, int distance)
{
    const ump_board *board = ump_position_of(turn)->board;
    long long rate = ump_cell(turn, rules->units_charge, traits(unit)->type);
    long long spare = ump_given(distance) ? rate - distance : rate;
    if (board) {
        ump_place to = ump_grant_contact_place(board, unit, target);
        long long left = WHOLE_MOVE - ump_grant_go(turn, rules, unit, AT_CHARGE, to).spent;
        spare = left * rate / WHOLE_MOVE;
    } else {
        ump_ask(turn, "move", unit, NULL);
        ump_give(turn, "unit", traits(unit)->type);
        ump_give(turn, "mode", AT_CHARGE);
        ump_give(turn, "distance", distance);
        ump_rule(turn);
    }
    if (ump_stopped(turn))
        return;
    int ranks = ump_grant_ranks(turn, rules, unit);
    int depth = ump_cell(turn, rules->units_depth, traits(unit)->type);
    int deep = ump_min(ranks, 1 + (int)(spare / depth));
    if (deep < ranks) {
        UMP_SAY(turn, ump_by_cell(turn, rules->units_depth, traits(unit)->type),
                "Each rank has %g {inch|inches} farther to go than the one before",
                ump_inches(depth));
        UMP_SAY_READING(
            turn, rule,
            "No man outruns the charge move, which is long enough for %d of its %d ranks", deep,
            ranks);
    }
    ump_ask(turn, "contact", unit, target);
    ump_give(turn, "wide", ump_grant_front_rank(turn, rules, unit));
    ump_give(turn, "deep", deep);
    ump_rule(turn);
    UMP_SAY(turn, rule,
            "Move those flank men forwards and outwards into contact, and close up the centre men "
            "as far as their move allows");
    mark(turn, unit, target, HOME);
    traits(unit)->in_contact = ump_min(ump_ruled(turn, "in_contact"), unit->strength);
    traits(unit)->impetus = true;
}

/* The volleys, the dice-off and the breakthrough are only for a charge on infantry. The text sets
 * no condition on them, so our own limits on fire do not apply. */
static bool may_volley(ump_turn *turn, const struct rules *rules, ump_unit *infantry,
                       ump_unit *cavalry, int range, bool cannot_bear)
{
    if (arm_of(rules, infantry) != FOOT)
        return false;
    int weapon = traits(infantry)->weapon;
    if (cannot_bear || !ump_given(weapon)) {
        UMP_SAY_READING(turn, rule, "%s has no volley: %s", infantry->name,
                        cannot_bear ? "the umpire says that it cannot bear" : "it is unarmed");
        return false;
    }
    if (range > ump_cell(turn, rules->weapons_range, weapon)) {
        UMP_SAY(turn, ump_by_cell(turn, rules->weapons_range, weapon),
                "%s has no volley: the cavalry is out of range", infantry->name);
        return false;
    }
    const char *limit = ump_grant_holds_fire(turn, rules, infantry, cavalry);
    if (limit)
        UMP_SAY_READING(turn, rule, "%s may volley at a charge, though %s", infantry->name, limit);
    return true;
}

/* The length of the second move, if the first were to end at `from`. */
static int run_from(const ump_board *board, ump_unit rider, ump_place from, const ump_unit *target)
{
    rider.at = from;
    return ump_range(board, from, ump_grant_contact_place(board, &rider, target));
}

/* Unless it is told where to go, the cavalry stops as soon as it is near enough to break through.
 */
static void ride_up(ump_turn *turn, const struct rules *rules, ump_unit *unit, ump_unit *target)
{
    static const int paces[] = {AT_NORMAL, AT_BATTLE, AT_CHARGE};
    const ump_board *board = ump_position_of(turn)->board;
    int pace = paces[ump_figure(turn, rules->charge_first_move)];
    ump_place to = ump_order_of(turn)->to;
    bool faced = false;
    if (ump_given(to.x)) {
        ump_grant_go(turn, rules, unit, pace, to);
    } else {
        faced = ump_grant_faces(board, unit, target);
        int heading = ump_bearing(board, unit->at, ump_grant_contact_place(board, unit, target), 1);
        int longest = ump_figure(turn, rules->breakthrough_longest_run);
        int most = ump_cell(turn, ump_grant_pace(rules, pace), traits(unit)->type);
        int ride = ump_max(run_from(board, *unit, unit->at, target) - longest, 0);
        while (ride < most &&
               run_from(board, *unit, ump_ahead(board, unit->at, heading, ride), target) > longest)
            ride += HUNDREDTH;
        ump_grant_advance(turn, rules, unit, pace, heading, ump_min(ride, most));
    }
    if (!faced && !ump_grant_faces(board, unit, target))
        ump_forbid(turn, ump_house_rule, "%s would not be facing %s", unit->name, target->name);
}

static void first_move(ump_turn *turn, const struct rules *rules, ump_unit *unit, ump_unit *target,
                       const struct charging *given)
{
    const ump_board *board = ump_position_of(turn)->board;
    if (board)
        ride_up(turn, rules, unit, target);
    int gap = board ? ump_gap_between(unit, target) : ump_require(turn, &given->distance);
    int reach = ump_figure(turn, rules->charge_reach);
    if (gap > reach)
        ump_forbid(turn, ump_by_figure(turn, rules->charge_reach),
                   "the first move must end within %g inches, not %g", ump_inches(reach),
                   ump_inches(gap));
    if (gap == 0 || (board && ump_grant_engaged(turn, unit)))
        ump_forbid(turn, rule, "a charge takes two moves, so the first must end short of contact");
    if (ump_stopped(turn))
        return;
    mark(turn, unit, target, BEGUN);
    traits(unit)->gap = gap;
    ump_announce(turn, "%s begins a charge, %g {inch|inches} from %s", unit->name, ump_inches(gap),
                 target->name);
    if (!may_volley(turn, rules, target, unit, gap, given->no_volley))
        return;
    UMP_SAY(turn, rule, "First move: the infantry fires a volley");
    ump_grant_fire_volley(turn, target, unit, gap, given->cover || ump_grant_in_cover(turn, unit));
    ump_grant_count_losses(turn, rules, unit);
}

static ump_next charge(ump_turn *turn, const struct rules *rules, const struct charging *given)
{
    const ump_board *board = ump_position_of(turn)->board;
    ump_unit *unit = ump_order_of(turn)->units[0];
    ump_unit *target = ump_order_of(turn)->targets[0];
    if (!ump_grant_start_move(turn))
        return UMP_DONE;
    if (arm_of(rules, unit) == HORSE)
        first_move(turn, rules, unit, target, given);
    else if (!is_formed(rules, unit, COLUMN))
        ump_forbid(turn, rule, "only cavalry, and infantry in column, may charge");
    else if (board && !ump_grant_faces(board, unit, target))
        ump_forbid(turn, ump_our_reading(turn, rule),
                   "a column charges to its front, and %s is not there", target->name);
    else
        charge_in_column(turn, rules, unit, target, given->distance);
    return UMP_DONE;
}

static bool keeps_its_nerve(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    UMP_SAY(turn, rule, "Second move: the cavalry tests its morale");
    ump_ask(turn, "morale", unit, NULL);
    ump_give(turn, "men", unit->full);
    ump_give(turn, "lost", unit->full - unit->strength);
    ump_rule(turn);
    int state = ump_ruled(turn, "state");
    if (state == UMP_RETREATS)
        ump_grant_count_losses(turn, rules, unit);
    else
        unit->state = state;
    return state == UMP_HOLDS;
}

static void dice_off(ump_turn *turn, ump_unit *unit, ump_unit *target, bool cover)
{
    ump_ask(turn, "dice-off", unit, target);
    ump_rule(turn);
    if (!ump_ruled(turn, "second_volley"))
        return;
    UMP_SAY_READING(turn, rule, "It is fired as the cavalry arrives");
    ump_grant_fire_volley(turn, target, unit, 0, cover || ump_grant_in_cover(turn, unit));
}

static void break_through(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                          ump_unit *target, int run, const int *follow)
{
    int facing_a_man = ump_min(unit->strength, ump_grant_front_rank(turn, rules, target));
    ump_ask(turn, "breakthrough", unit, target);
    ump_give(turn, "attackers", facing_a_man);
    ump_give(turn, "ranks", ump_grant_ranks(turn, rules, target));
    ump_give(turn, "distance", run);
    ump_rule(turn);
    int through = ump_min(ump_ruled(turn, "breakthroughs"), unit->strength);
    ump_lose(target, through);
    if (!through || !ump_in_play(target))
        return;
    int further = ump_figure(turn, rules->breakthrough_rides_on);
    if (ump_choice(turn, follow, UMP_ANY_OPTION) == RIDE_ON) {
        UMP_SAY_READING(turn, rule,
                        "Remove %d {man|men} ridden down. Move each of those troopers on up to %g "
                        "inches, to fight the first man that he meets",
                        through, ump_inches(further));
        return;
    }
    UMP_SAY_READING(turn, rule, "Remove %d {man|men} ridden down. Those troopers fight no more",
                    through);
    traits(unit)->in_contact -= through;
}

/* Whatever has become of the target, this move ends the charge or brings it home. */
void ump_grant_second_move(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                           const int *follow, struct approach approach)
{
    const ump_board *board = ump_position_of(turn)->board;
    ump_unit *target = ump_grant_target(turn, unit);
    int run = ump_passed_or(turn, "distance", traits(unit)->gap);
    ump_grant_end_charge(unit);
    const char *barrier = NULL;
    ump_place to = unit->at;
    if (!target) {
        barrier = "the loss of its target";
    } else if (arm_of(rules, unit) != HORSE ||
               !ump_given(ump_cell(turn, rules->units_charge, traits(unit)->type))) {
        barrier = "its want of a cavalry charge move";
    } else if (ump_grant_engaged(turn, unit)) {
        barrier = "a melee";
    } else if (board) {
        to = ump_grant_contact_place(board, unit, target);
        struct march march = ump_grant_march(turn, rules, unit, AT_CHARGE, to);
        barrier = march.barrier.name;
        run = march.length;
        approach.downhill |= march.ends_downhill;
    } else if (run > ump_cell(turn, rules->units_charge, traits(unit)->type)) {
        barrier = "the end of its move";
    }
    if (barrier) {
        UMP_SAY(turn, ump_house_rule,
                "A charge that cannot arrive is called off, and the unit keeps its move");
        ump_announce(turn, "The charge of %s is stopped by %s", unit->name, barrier);
        return;
    }

    traits(unit)->moved = FULLY;
    if (!keeps_its_nerve(turn, rules, unit))
        return;
    bool may_fire = may_volley(turn, rules, target, unit, 0, approach.no_volley);
    unit->at = to;
    if (may_fire)
        dice_off(turn, unit, target, approach.cover);
    if (!ump_in_play(unit))
        return;
    ump_announce(turn, "%s rides %g {inch|inches} into contact%s", unit->name, ump_inches(run),
                 approach.downhill ? ", downhill" : "");
    mark(turn, unit, target, HOME);
    ump_grant_meet(rules, unit, target);
    traits(unit)->in_contact = unit->strength;
    traits(unit)->impetus = approach.downhill;
    if (arm_of(rules, target) == FOOT)
        break_through(turn, rules, unit, target, run, follow);
}

static ump_next close_in(ump_turn *turn, const struct rules *rules, const struct closing *given)
{
    const ump_position *position = ump_position_of(turn);
    ump_unit *unit = ump_order_of(turn)->units[0];
    if (!ump_grant_all_in_field(turn))
        return UMP_DONE;
    if (traits(unit)->charge != BEGUN && traits(unit)->charge != DUE)
        return ump_forbid(turn, rule, "%s has not made the first move of a charge", unit->name);
    if (traits(unit)->charge == BEGUN || (position->board && unit->side != position->active))
        ump_out_of_turn(turn, rule, "a charge takes two moves, and the second is not yet due");
    ump_grant_second_move(turn, rules, unit, &given->follow,
                          (struct approach){given->no_volley, given->cover, given->downhill});
    return UMP_DONE;
}

UMP_ORDER_WITH(ump_grant_order_charge, "charge", charge, charging);
UMP_ORDER_WITH(ump_grant_order_close, "close", close_in, closing);
