/* Whom a unit faces, charges and touches. */
#include "game.h"

ump_unit *ump_grant_target(const ump_play *play, const ump_unit *unit)
{
    ump_unit *target = ump_numbered(play, traits(unit)->target);
    return target && target->side != unit->side && is_fighting(play, target) ? target : NULL;
}

bool ump_grant_has_charged(const ump_play *play, const ump_unit *unit, const ump_unit *target)
{
    return traits(unit)->charge == CHARGE_HOME && ump_grant_target(play, unit) == target;
}

void ump_grant_end_charge(ump_unit *unit)
{
    struct traits *own = traits(unit);
    own->charge = own->target = own->gap = own->in_contact = own->impetus = 0;
}

/* With no table, the only contacts that the game knows of are this turn's charges. */
bool ump_grant_touch(const ump_play *play, const ump_unit *a, const ump_unit *b)
{
    if (a->side == b->side || !is_fighting(play, a) || !is_fighting(play, b))
        return false;
    return play->board ? ump_touches(play, a, b)
                       : ump_grant_has_charged(play, a, b) || ump_grant_has_charged(play, b, a);
}

bool ump_grant_engaged(const ump_play *play, const ump_unit *unit)
{
    UMP_EACH_ENEMY(enemy, play, unit, 0)
        if (ump_grant_touch(play, unit, enemy))
            return true;
    return false;
}

ump_unit *ump_grant_foot_touched(const ump_play *play, const ump_unit *unit)
{
    if (arm_of(play, unit) == CAVALRY)
        UMP_EACH_ENEMY(enemy, play, unit, 0)
            if (arm_of(play, enemy) == INFANTRY && ump_grant_touch(play, unit, enemy))
                return enemy;
    return NULL;
}

/* The text gives a normal move to contact to infantry alone. */
void ump_grant_demand_charge(ump_play *play, const ump_unit *cavalry, const ump_unit *infantry)
{
    ump_out_of_turn(play, "Charging", "%s can reach %s only by a charge, which takes two moves",
                    cavalry->name, infantry->name);
}

/* The trait is blank on a table, and in a journal that began without it. */
static void note_contact(ump_unit *unit, int engaged)
{
    if (ump_given(traits(unit)->engaged))
        traits(unit)->engaged = engaged;
}

void ump_grant_meet(const ump_play *play, ump_unit *a, ump_unit *b)
{
    if (is_horse_against_foot(play, a, b))
        note_contact(a, ENGAGED_YES);
    if (is_horse_against_foot(play, b, a))
        note_contact(b, ENGAGED_YES);
}

void ump_grant_part(ump_unit *unit)
{
    note_contact(unit, ENGAGED_NO);
}

static int run_to(const ump_unit *unit, int heading, const ump_unit *target)
{
    return ump_closing(ump_footprint_of(unit), heading, ump_footprint_of(target));
}

bool ump_grant_faces(const ump_play *play, const ump_unit *unit, const ump_unit *target)
{
    return ump_faces(play, unit, target) || ump_given(run_to(unit, unit->facing, target));
}

ump_place ump_grant_contact_place(const ump_play *play, const ump_unit *unit,
                                  const ump_unit *target)
{
    int heading = ump_given(run_to(unit, unit->facing, target))
                      ? unit->facing
                      : ump_bearing(play->board, unit->at, target->at, 1);
    return ump_ahead(play->board, unit->at, heading, ump_max(run_to(unit, heading, target), 0));
}
