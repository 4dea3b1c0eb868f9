/* How near each army is to its break point. */
#include "game/victory.h"

enum { HUNDREDTH = UMP_WHOLE / 100 };

static bool is_lost(const ump_position *position, const ump_unit *unit)
{
    return !ump_is_alive(unit) || unit->state == UMP_ROUTED ||
           (position->scenario->board && ump_is_out(unit));
}

ump_army_losses ump_losses_of(const ump_position *position, int side)
{
    const ump_victory *victory = position->scenario->victory;
    const ump_break_point *point = &victory->break_points[side];
    ump_army_losses army = {0};
    if (point->measure == UMP_NEVER_BREAKS)
        return army;
    bool by_units = point->measure == UMP_BREAKS_BY_UNITS;
    long long left = 0;
    UMP_EACH_UNIT_IN(unit, position) {
        if (!ump_is_in_army(unit, side))
            continue;
        int brought = by_units
                          ? unit->traits[victory->counts_as]
                          : unit->full - ump_given_or(unit->traits[victory->earlier_losses], 0);
        army.whole += brought;
        if (!is_lost(position, unit))
            left += by_units ? brought : unit->strength;
    }
    army.whole = army.whole > left ? army.whole : left;
    army.lost = army.whole - left;
    long long limit = position->clock[point->limit_value];
    army.breaks_at = by_units ? limit * UMP_WHOLE : (army.whole * limit + 99) / 100;
    army.is_broken = army.lost > 0 && army.lost >= army.breaks_at;
    return army;
}

/* Rounded down, so that an army never seems to have reached a break point that it has not. */
static double in_units(long long shares)
{
    long long hundredths = shares / HUNDREDTH;
    return (double)hundredths / 100;
}

void ump_write_army_losses(const ump_position *position, int side, ump_text *text)
{
    const ump_scenario *scenario = position->scenario;
    const char *unit = scenario->plan->strength_unit;
    ump_army_losses army = ump_losses_of(position, side);
    if (scenario->victory->break_points[side].measure == UMP_BREAKS_BY_UNITS)
        ump_text_add(text, "%g of its %g %s", in_units(army.lost), in_units(army.whole),
                     army.whole == UMP_WHOLE ? "unit" : "units");
    else if (*unit)
        ump_text_add(text, "%lld of its %lld %s", army.lost, army.whole, unit);
    else
        ump_text_add(text, "%lld of its strength of %lld", army.lost, army.whole);
}

void ump_discount_earlier_losses(const ump_victory *victory, ump_unit *unit)
{
    int missing = unit->full - (ump_is_alive(unit) ? unit->strength : 0);
    if (ump_given(unit->role) && unit->role != UMP_NEUTRAL)
        return;
    if (victory->earlier_losses >= 0 && missing > 0 &&
        !ump_given(unit->traits[victory->earlier_losses]))
        unit->traits[victory->earlier_losses] = missing;
    if (victory->counts_as >= 0 && !ump_is_alive(unit))
        unit->traits[victory->counts_as] = 0;
}

/* The part starts as a copy of the unit, unless the umpire gave it a value of its own. Its share
 * is a whole number of steps. */
static void share_out(const ump_order *order, int trait, int step, ump_unit *unit, ump_unit *part)
{
    if (trait < 0 || !ump_given(unit->traits[trait]))
        return;
    int share = (int)((long long)unit->traits[trait] * part->full / (unit->full + part->full));
    share -= share % step;
    if (!ump_assigns(order, UMP_FIRST_TRAIT + trait))
        part->traits[trait] = share;
    unit->traits[trait] -= share;
}

static void add_up(int trait, const ump_unit *unit, ump_unit *host)
{
    if (trait >= 0 && ump_given(unit->traits[trait]))
        host->traits[trait] = ump_given_or(host->traits[trait], 0) + unit->traits[trait];
}

void ump_keep_count_fair(ump_referee *referee)
{
    const ump_play *play = &referee->play;
    const ump_victory *victory = play->now.scenario->victory;
    const ump_order *order = referee->order;
    ump_unit *joined = referee->verb->by_umpire ? ump_newcomer(referee) : NULL;
    if (order->verb == referee->plan->merge_verb) {
        add_up(victory->earlier_losses, play->unit, play->target);
        add_up(victory->counts_as, play->unit, play->target);
    } else if (joined && order->verb == referee->plan->split_verb) {
        share_out(order, victory->earlier_losses, 1, play->unit, joined);
        share_out(order, victory->counts_as, HUNDREDTH, play->unit, joined);
    } else if (joined && order->verb == referee->plan->add_verb) {
        ump_discount_earlier_losses(victory, joined);
    }
}
