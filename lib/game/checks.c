/* Completing a new game's position, and checking that a position is sound. */
#include "game/referee.h"

void ump_blame(ump_play *play, const ump_unit *unit)
{
    if (!ump_stopped(play))
        ump_referee_of(play)->blamed = ump_number_of(play, unit);
}

bool ump_complete_position(ump_referee *referee, ump_position *position)
{
    ump_play *play = &referee->play;
    if (!ump_referee_start(referee, position, NULL))
        return false;
    referee->plan->hooks->set_up(play);
    UMP_EACH_UNIT(unit, play) {
        if (!ump_given(unit->strength))
            unit->strength = unit->state == UMP_ELIMINATED ? 0 : unit->full;
        if (unit->strength == 0)
            ump_lose(play, unit, 0);
    }
    ump_copy_position(position, &play->now);
    return !ump_stopped(play) && !ump_referee_lacks_memory(referee);
}

static void check_strength_and_place(ump_play *play, ump_unit *unit)
{
    if (!ump_given(unit->full))
        ump_refuse(play, NULL, "%s needs a strength", unit->name);
    if (unit->strength < 0 || unit->strength > unit->full)
        ump_refuse(play, NULL, "%s has a strength of %d, but is full at %d", unit->name,
                   unit->strength, unit->full);
    if ((unit->strength == 0) != (unit->state == UMP_ELIMINATED))
        ump_refuse(play, NULL, "%s must be eliminated if, and only if, it has no strength",
                   unit->name);
    if (ump_is_placed(unit) &&
        (!play->board || !ump_on_board(play->board, unit->at) || unit->state == UMP_ELIMINATED))
        ump_refuse(play, NULL, "%s cannot stand where it does", unit->name);
}

void ump_check_overlaps(ump_play *play, ump_unit *unit)
{
    UMP_EACH_UNIT(other, play) {
        if (other == unit || !ump_touches(play, unit, other) ||
            !ump_overlap(ump_footprint_of(unit), ump_footprint_of(other)))
            continue;
        const ump_unit *later = other > unit ? other : unit;
        ump_blame(play, later);
        ump_refuse(play, NULL, "%s and %s overlap", (later == unit ? other : unit)->name,
                   later->name);
    }
}

/* The markers that a game keeps for itself put no unit in another's way. */
static bool matters(const ump_plan *plan, const ump_value_change *change)
{
    return change->unit != UMP_WHOLE_GAME &&
           (change->index < UMP_FIRST_TRAIT ||
            !plan->traits.params[change->index - UMP_FIRST_TRAIT].rare);
}

static void check_units(ump_referee *referee, const ump_value_changes *changes,
                        ump_unit_hook *check)
{
    ump_play *play = &referee->play;
    int count = changes ? changes->count : play->now.unit_count;
    for (int i = 0, last = UMP_WHOLE_GAME; check && i < count && !ump_stopped(play); i++) {
        int unit = changes ? changes->list[i].unit : i;
        if (unit == last || (changes && !matters(referee->plan, &changes->list[i])))
            continue;
        last = unit;
        ump_blame(play, &play->now.units[unit]);
        check(play, &play->now.units[unit]);
    }
}

bool ump_is_sound(ump_referee *referee, const ump_position *position,
                  const ump_value_changes *changes)
{
    if (!ump_referee_start(referee, position, NULL))
        return false;
    check_units(referee, changes, check_strength_and_place);
    check_units(referee, changes, referee->plan->hooks->check);
    return !ump_stopped(&referee->play) && !ump_referee_lacks_memory(referee);
}
