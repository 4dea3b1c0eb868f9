/* Units: their shapes, whom they touch, and when they retire. */
#include "game.h"

enum { LARGEST_SIDE = 200 * UMP_INCH };

static bool has_retired(const ump_unit *unit)
{
    return unit->state == UMP_RETREATS || unit->state == UMP_ROUTED;
}

bool ump_grant_in_field(ump_turn *turn, const ump_unit *unit)
{
    return ump_in_field(ump_position_of(turn), unit) && !has_retired(unit);
}

bool ump_grant_all_in_field(ump_turn *turn)
{
    const ump_order *order = ump_order_of(turn);
    const ump_unit *named[] = {order->units[0], order->target_count ? order->targets[0] : NULL};
    for (int i = 0; i < 2 && named[i]; i++)
        if (has_retired(named[i]))
            ump_forbid(turn, ump_our_reading(turn, "Horne's report"), "%s has retired",
                       named[i]->name);
        else
            ump_require_placed(turn, named[i]);
    return !ump_stopped(turn);
}

static int men_in(const ump_unit *unit)
{
    return ump_max(ump_given(unit->strength) ? unit->strength : unit->full, 1);
}

int ump_grant_ranks(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    if (is_formed(rules, unit, COLUMN))
        return ump_pieces(men_in(unit), ump_figure(turn, rules->column_files));
    if (is_formed(rules, unit, SKIRMISH))
        return 1;
    int ranks = traits(unit)->ranks;
    if (!ump_given(ranks))
        ranks = ump_cell(turn, rules->units_ranks, traits(unit)->type);
    return ump_min(ranks, men_in(unit));
}

int ump_grant_front_rank(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    if (is_formed(rules, unit, COLUMN))
        return ump_min(men_in(unit), ump_figure(turn, rules->column_files));
    return ump_pieces(men_in(unit), ump_grant_ranks(turn, rules, unit));
}

static int side_of(int men, int each)
{
    return men > LARGEST_SIDE / each ? LARGEST_SIDE : men * each;
}

void ump_grant_dress(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    int type = traits(unit)->type;
    int files = ump_grant_front_rank(turn, rules, unit);
    unit->width = side_of(files, ump_cell(turn, rules->units_frontage, type));
    int ranks = ump_grant_ranks(turn, rules, unit);
    unit->depth = side_of(ranks, ump_cell(turn, rules->units_depth, type));
}

ump_unit *ump_grant_target(ump_turn *turn, ump_unit *unit)
{
    ump_unit *target = ump_numbered(ump_position_of(turn), traits(unit)->target);
    return target && target->side != unit->side && ump_grant_in_field(turn, target) ? target : NULL;
}

void ump_grant_end_charge(ump_unit *unit)
{
    struct traits *own = traits(unit);
    own->charge = own->target = own->gap = own->in_contact = own->impetus = 0;
}

/* With no table, the only contacts that the game knows of are this turn's charges. */
bool ump_grant_touch(ump_turn *turn, ump_unit *a, ump_unit *b)
{
    if (a->side == b->side || !ump_grant_in_field(turn, a) || !ump_grant_in_field(turn, b))
        return false;
    if (ump_position_of(turn)->board)
        return ump_gap_between(a, b) == 0;
    return (traits(a)->charge == HOME && ump_grant_target(turn, a) == b) ||
           (traits(b)->charge == HOME && ump_grant_target(turn, b) == a);
}

bool ump_grant_engaged(ump_turn *turn, ump_unit *unit)
{
    UMP_EACH_UNIT(other, ump_position_of(turn))
        if (ump_grant_touch(turn, unit, other))
            return true;
    return false;
}

ump_unit *ump_grant_foot_touched(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    UMP_EACH_UNIT(other, ump_position_of(turn))
        if (is_horse_against_foot(rules, unit, other) && ump_grant_touch(turn, unit, other))
            return other;
    return NULL;
}

/* The text gives a normal move to contact to infantry alone. */
void ump_grant_demand_charge(ump_turn *turn, const ump_unit *cavalry, const ump_unit *infantry)
{
    ump_out_of_turn(turn, "Charging", "%s can reach %s only by a charge, which takes two moves",
                    cavalry->name, infantry->name);
}

/* The trait is blank on a table, and in a journal that began without it. */
static void note_contact(ump_unit *unit, int engaged)
{
    if (ump_given(traits(unit)->engaged))
        traits(unit)->engaged = engaged;
}

void ump_grant_meet(const struct rules *rules, ump_unit *a, ump_unit *b)
{
    if (is_horse_against_foot(rules, a, b))
        note_contact(a, IN_MELEE);
    if (is_horse_against_foot(rules, b, a))
        note_contact(b, IN_MELEE);
}

void ump_grant_part(ump_unit *unit)
{
    note_contact(unit, CLEAR);
}

void ump_grant_set_up(ump_turn *turn, const void *figures)
{
    const struct rules *rules = figures;
    const ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position) {
        struct traits *own = traits(unit);
        if (!ump_given(unit->full))
            unit->full =
                unit->strength > 0 ? unit->strength : ump_cell(turn, rules->units_men, own->type);
        if (!ump_given(own->weapon) && arm_of(rules, unit) <= HORSE)
            own->weapon = arm_of(rules, unit) == FOOT ? RIFLED : CARBINE;
        if (!position->board && arm_of(rules, unit) == HORSE && !ump_given(own->engaged))
            own->engaged = CLEAR;
        if (!position->board)
            continue;
        ump_unit usual = *unit;
        ump_grant_dress(turn, rules, &usual);
        unit->width = ump_given(unit->width) ? unit->width : usual.width;
        unit->depth = ump_given(unit->depth) ? unit->depth : usual.depth;
    }
}

void ump_grant_count_losses(ump_turn *turn, const void *figures, ump_unit *unit)
{
    int lost = unit->full - unit->strength;
    if (lost <= 0 || !ump_grant_in_field(turn, unit) ||
        !ump_grant_retires(turn, figures, unit->name, unit->full, lost))
        return;
    ump_announce(turn, "%s retires", unit->name);
    if (ump_is_placed(unit))
        UMP_SAY(turn, ump_house_rule, "Take it off the table");
    unit->state = UMP_RETREATS;
    unit->at = UMP_NOWHERE;
    traits(unit)->fording = traits(unit)->moves_retired = 0;
    traits(unit)->just_retired = true;
    ump_grant_part(unit);
    ump_grant_end_charge(unit);
}
