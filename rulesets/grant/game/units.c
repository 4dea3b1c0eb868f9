/* Units: their shapes, and when they retire. */
#include "game.h"

enum { LARGEST_SIDE = 200 * UMP_INCH };

bool ump_grant_require_fighting(ump_play *play)
{
    const ump_unit *named[] = {play->unit, play->target};
    for (int i = 0; i < 2 && named[i]; i++)
        if (has_retired(named[i]))
            ump_refuse(play, ump_reading(play, "Horne's report"), "%s has retired", named[i]->name);
        else
            ump_require_placed(play, named[i]);
    return !ump_stopped(play);
}

static int men_in(const ump_unit *unit)
{
    return ump_max(ump_given_or(unit->strength, unit->full), 1);
}

int ump_grant_ranks(ump_play *play, const ump_unit *unit)
{
    if (is_formed(play, unit, COLUMN))
        return ump_pieces(men_in(unit), UMP_FIGURE(play, column_files));
    if (is_formed(play, unit, SKIRMISH))
        return 1;
    int ranks = traits(unit)->ranks;
    return ump_min(ump_given(ranks) ? ranks : UNIT_CELL(play, unit, ranks), men_in(unit));
}

int ump_grant_front_rank(ump_play *play, const ump_unit *unit)
{
    if (is_formed(play, unit, COLUMN))
        return ump_min(men_in(unit), UMP_FIGURE(play, column_files));
    return ump_pieces(men_in(unit), ump_grant_ranks(play, unit));
}

static int side_of(int men, int each)
{
    return men > LARGEST_SIDE / each ? LARGEST_SIDE : men * each;
}

void ump_grant_dress(ump_play *play, ump_unit *unit)
{
    int files = ump_grant_front_rank(play, unit);
    unit->width = side_of(files, UNIT_CELL(play, unit, frontage));
    int ranks = ump_grant_ranks(play, unit);
    unit->depth = side_of(ranks, UNIT_CELL(play, unit, depth));
}

void ump_grant_set_up(ump_play *play)
{
    UMP_EACH_UNIT(unit, play) {
        struct traits *own = traits(unit);
        int arm = arm_of(play, unit);
        if (!ump_given(unit->full))
            unit->full = unit->strength > 0 ? unit->strength : UNIT_CELL(play, unit, men);
        if (arm == INFANTRY || arm == CAVALRY)
            own->weapon = ump_given_or(own->weapon, arm == INFANTRY ? RIFLED : CARBINE);
        if (play->board) {
            ump_unit usual = *unit;
            ump_grant_dress(play, &usual);
            unit->width = ump_given_or(unit->width, usual.width);
            unit->depth = ump_given_or(unit->depth, usual.depth);
        } else if (arm == CAVALRY) {
            own->engaged = ump_given_or(own->engaged, ENGAGED_NO);
        }
    }
}

void ump_grant_count_losses(ump_play *play, ump_unit *unit)
{
    int lost = unit->full - unit->strength;
    if (lost <= 0 || !is_fighting(play, unit) ||
        !ump_grant_retires(play->run, play->rules, unit->name, unit->full, lost))
        return;
    ump_announce(play, "%s retires", unit->name);
    if (ump_is_placed(unit))
        UMP_EXPLAIN(play, ump_house_rule, "Take it off the table");
    unit->state = UMP_RETREATS;
    ump_put(play, unit, UMP_NOWHERE);
    traits(unit)->fording = traits(unit)->moves_retired = 0;
    traits(unit)->just_retired = true;
    ump_grant_part(unit);
    ump_grant_end_charge(unit);
}
