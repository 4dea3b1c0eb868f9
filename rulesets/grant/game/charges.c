/* The column's charge, and the two moves of the cavalry's. Their melees wait for that phase. */
#include "game.h"

static const char rule[] = "Charging";

static void mark(ump_play *play, ump_unit *unit, const ump_unit *target, int stage)
{
    traits(unit)->charge = stage;
    traits(unit)->target = ump_number_of(play, target);
    traits(unit)->moved = MOVED_FULLY;
}

/* Brings the front rank into contact, and returns what is left of the charge move. */
static int run_in(ump_play *play, ump_unit *unit, const ump_unit *target, int distance)
{
    int rate = ump_grant_rate(play, unit, AT_CHARGE);
    if (play->board) {
        ump_place to = ump_grant_contact_place(play, unit, target);
        long long left = WHOLE_MOVE - ump_grant_go(play, unit, AT_CHARGE, to).spent;
        return (int)(left * rate / WHOLE_MOVE);
    }
    ump_grant_move_by_word(play, unit, AT_CHARGE, distance);
    return ump_max(rate, 0) - ump_given_or(distance, 0);
}

static void charge_in_column(ump_play *play, ump_unit *unit, const ump_unit *target, int distance)
{
    int spare = run_in(play, unit, target, distance);
    if (ump_stopped(play))
        return;
    int ranks = ump_grant_ranks(play, unit);
    int depth = UNIT_CELL(play, unit, depth);
    int deep = ump_min(ranks, 1 + spare / depth);
    if (deep < ranks) {
        UMP_EXPLAIN(play, UMP_BY_CELL(play, units_depth, traits(unit)->type),
                    "Each rank has %g {inch|inches} farther to go than the one before",
                    ump_inches(depth));
        UMP_EXPLAIN(play, ump_reading(play, rule),
                    "No man outruns the charge move, which is long enough for %d of its %d ranks",
                    deep, ranks);
    }
    *UMP_ASK(play, contact, unit, target) =
        (struct column){.wide = ump_grant_front_rank(play, unit), .deep = deep};
    traits(unit)->in_contact = ump_min(UMP_RULE(play, contact).in_contact, unit->strength);
    UMP_EXPLAIN(play, rule,
                "Move those flank men forwards and outwards into contact, and close up the centre "
                "men as far as their move allows");
    mark(play, unit, target, CHARGE_HOME);
    traits(unit)->impetus = true;
}

/* The volleys, the dice-off and the breakthrough are only for a charge on infantry. The text sets
 * no condition on them, so our own limits on fire do not apply. */
static bool may_volley(ump_play *play, const ump_unit *infantry, const ump_unit *cavalry, int range,
                       bool cannot_bear)
{
    int weapon = traits(infantry)->weapon;
    if (arm_of(play, infantry) != INFANTRY)
        return false;
    if (cannot_bear || !ump_given(weapon)) {
        UMP_EXPLAIN(play, ump_reading(play, rule), "%s has no volley: %s", infantry->name,
                    cannot_bear ? "the umpire says that it cannot bear" : "it is unarmed");
        return false;
    }
    if (range > UMP_CELL(play, weapons_range, weapon)) {
        UMP_EXPLAIN(play, UMP_BY_CELL(play, weapons_range, weapon),
                    "%s has no volley: the cavalry is out of range", infantry->name);
        return false;
    }
    const char *limit = ump_grant_holds_fire(play, infantry, cavalry);
    if (limit)
        UMP_EXPLAIN(play, ump_reading(play, rule), "%s may volley at a charge, though %s",
                    infantry->name, limit);
    return true;
}

/* The length of the second move, if the first were `ride` along that heading. */
static int run_after(const ump_play *play, ump_unit rider, int heading, int ride)
{
    rider.at = ump_ahead(play->board, rider.at, heading, ride);
    return ump_range(play->board, rider.at, ump_grant_contact_place(play, &rider, play->target));
}

/* Unless it is told where to go, cavalry stops as soon as it is near enough to break through. */
static void ride_up(ump_play *play, ump_unit *unit, const ump_unit *target)
{
    static const int paces[] = {AT_NORMAL, AT_BATTLE, AT_CHARGE};
    int pace = paces[UMP_FIGURE(play, charge_first_move)];
    bool faced = !ump_is_place(play->to) && ump_grant_faces(play, unit, target);
    if (ump_is_place(play->to)) {
        ump_grant_go(play, unit, pace, play->to);
    } else {
        ump_place contact = ump_grant_contact_place(play, unit, target);
        int heading = ump_bearing(play->board, unit->at, contact, 1);
        int longest = UMP_FIGURE(play, breakthrough_longest_run);
        int most = ump_grant_rate(play, unit, pace);
        int ride = ump_max(ump_range(play->board, unit->at, contact) - longest, 0);
        while (ride < most && run_after(play, *unit, heading, ride) > longest)
            ride += HUNDREDTH;
        ump_grant_advance(play, unit, pace, heading, ump_min(ride, most));
    }
    if (!faced && !ump_grant_faces(play, unit, target))
        ump_refuse(play, ump_house_rule, "%s would not be facing %s", unit->name, target->name);
}

static void first_move(ump_play *play, ump_unit *unit, ump_unit *target)
{
    const struct charging *given = play->params;
    if (play->board)
        ride_up(play, unit, target);
    int gap =
        play->board ? ump_gap_between(unit, target) : ump_require(play->run, &given->distance);
    int reach = UMP_FIGURE(play, charge_reach);
    if (gap > reach)
        ump_refuse(play, UMP_BY_FIGURE(play, charge_reach),
                   "the first move must end within %g inches, not %g", ump_inches(reach),
                   ump_inches(gap));
    else if (gap == 0 || (play->board && ump_grant_engaged(play, unit)))
        ump_refuse(play, rule, "a charge takes two moves, so the first must end short of contact");
    if (ump_stopped(play))
        return;
    mark(play, unit, target, CHARGE_BEGUN);
    traits(unit)->gap = gap;
    ump_announce(play, "%s begins a charge, %g {inch|inches} from %s", unit->name, ump_inches(gap),
                 target->name);
    if (!may_volley(play, target, unit, gap, given->no_volley))
        return;
    UMP_EXPLAIN(play, rule, "First move: the infantry fires a volley");
    ump_grant_fire_volley(play, target, unit, gap, given->cover);
    ump_grant_count_losses(play, unit);
}

ump_next ump_grant_order_charge(ump_play *play)
{
    const struct charging *given = play->params;
    if (!ump_grant_start_move(play))
        return UMP_DONE;
    if (arm_of(play, play->unit) == CAVALRY)
        first_move(play, play->unit, play->target);
    else if (!is_formed(play, play->unit, COLUMN))
        ump_refuse(play, rule, "only cavalry, and infantry in column, may charge");
    else if (!ump_grant_faces(play, play->unit, play->target))
        ump_refuse(play, ump_reading(play, rule),
                   "a column charges to its front, and %s is not there", play->target->name);
    else
        charge_in_column(play, play->unit, play->target, given->distance);
    return UMP_DONE;
}

static bool keeps_its_nerve(ump_play *play, ump_unit *unit)
{
    UMP_EXPLAIN(play, rule, "Second move: the cavalry tests its morale");
    struct test *test = UMP_ASK(play, morale, unit, NULL);
    test->men = unit->full;
    test->lost = unit->full - unit->strength;
    ump_let_lapse(play);
    int state = UMP_RULE(play, morale).state;
    if (state == UMP_RETREATS)
        ump_grant_count_losses(play, unit);
    else
        unit->state = state;
    return state == UMP_HOLDS;
}

static void dice_off(ump_play *play, ump_unit *cavalry, ump_unit *infantry, bool cover)
{
    (void)UMP_ASK(play, dice_off, cavalry, infantry);
    ump_let_lapse(play);
    if (!UMP_RULE(play, dice_off).second_volley)
        return;
    UMP_EXPLAIN(play, ump_reading(play, rule), "It is fired as the cavalry arrives");
    ump_grant_fire_volley(play, infantry, cavalry, 0, cover);
}

static void break_through(ump_play *play, ump_unit *unit, ump_unit *target, int distance,
                          const int *follow)
{
    struct run *run = UMP_ASK(play, breakthrough, unit, target);
    run->attackers = ump_min(unit->strength, ump_grant_front_rank(play, target));
    run->ranks = ump_grant_ranks(play, target);
    run->distance = distance;
    ump_let_lapse(play);
    int through = ump_min(UMP_RULE(play, breakthrough).breakthroughs, unit->strength);
    ump_lose(play, target, through);
    if (!through || !ump_in_play(target))
        return;
    int further = UMP_FIGURE(play, breakthrough_rides_on);
    if (ump_choice(play->run, follow, UMP_ANY_OPTION) == RIDE_ON) {
        UMP_EXPLAIN(play, ump_reading(play, rule),
                    "Remove %d {man|men} ridden down. Move each of those troopers on up to %g "
                    "inches, to fight the first man that he meets",
                    through, ump_inches(further));
    } else {
        UMP_EXPLAIN(play, ump_reading(play, rule),
                    "Remove %d {man|men} ridden down. Those troopers fight no more", through);
        traits(unit)->in_contact -= through;
    }
}

/* How the second move would go. With no table it is as long as the umpire says. */
static struct march gallop(ump_play *play, ump_unit *unit, const ump_unit *target)
{
    int run = ump_given_or(UMP_PASSED(play, breakthrough)->distance, traits(unit)->gap);
    ump_grant_end_charge(unit);
    struct march march = {.length = run};
    if (!target)
        march.barrier.name = "the loss of its target";
    else if (arm_of(play, unit) != CAVALRY || !ump_given(UNIT_CELL(play, unit, charge)))
        march.barrier.name = "its want of a cavalry charge move";
    else if (ump_grant_engaged(play, unit))
        march.barrier.name = "a melee";
    else if (play->board)
        march = ump_grant_march(play, unit, AT_CHARGE, ump_grant_contact_place(play, unit, target));
    else if (run > ump_grant_rate(play, unit, AT_CHARGE))
        march.barrier.name = "the end of its move";
    return march;
}

/* Whatever has become of the target, this move ends the charge or brings it home. */
void ump_grant_second_move(ump_play *play, ump_unit *unit, const int *follow, struct closing seen)
{
    ump_unit *target = ump_grant_target(play, unit);
    struct march march = gallop(play, unit, target);
    if (march.barrier.name) {
        UMP_EXPLAIN(play, ump_house_rule,
                    "A charge that cannot arrive is called off, and the unit keeps its move");
        ump_announce(play, "The charge of %s is stopped by %s", unit->name, march.barrier.name);
        return;
    }
    traits(unit)->moved = MOVED_FULLY;
    if (!keeps_its_nerve(play, unit))
        return;
    bool may_fire = may_volley(play, target, unit, 0, seen.no_volley);
    if (play->board)
        ump_put(play, unit, ump_grant_contact_place(play, unit, target));
    if (may_fire)
        dice_off(play, unit, target, seen.cover);
    if (!ump_in_play(unit))
        return;
    mark(play, unit, target, CHARGE_HOME);
    ump_grant_meet(play, unit, target);
    traits(unit)->in_contact = unit->strength;
    traits(unit)->impetus = seen.downhill || march.ends_downhill;
    ump_announce(play, "%s rides %g {inch|inches} into contact%s", unit->name,
                 ump_inches(march.length), traits(unit)->impetus ? ", downhill" : "");
    if (arm_of(play, target) == INFANTRY)
        break_through(play, unit, target, march.length, follow);
}

ump_next ump_grant_order_close(ump_play *play)
{
    const struct closing *given = play->params;
    int stage = traits(play->unit)->charge;
    if (!ump_grant_require_fighting(play))
        return UMP_DONE;
    if (stage != CHARGE_BEGUN && stage != CHARGE_DUE)
        return ump_refuse(play, rule, "%s has not made the first move of a charge",
                          play->unit->name);
    if (stage == CHARGE_BEGUN || !has_the_move(play, play->unit))
        ump_out_of_turn(play, rule, "a charge takes two moves, and the second is not yet due");
    ump_grant_second_move(play, play->unit, &given->follow, *given);
    return UMP_DONE;
}
