/* Completing a new game's position, and checking that a position is sound. */
#include "game/hiding.h"

#include <string.h>

void ump_blame(ump_play *play, const ump_unit *unit)
{
    if (!ump_stopped(play))
        ump_referee_of(play)->blamed = ump_number_of(play, unit);
}

static void complete_general(const ump_board *board, ump_unit *general)
{
    general->full = ump_given_or(general->full, ump_max(general->strength, 1));
    if (board && board->kind == UMP_TABLE) {
        general->width = ump_given_or(general->width, UMP_INCH);
        general->depth = ump_given_or(general->depth, UMP_INCH);
    }
}

/* A ruleset sets up the units that are neutral or yet to come as it does the rest, so for that they
 * are shown to it. `given` is the position as it was. */
static void set_up(ump_referee *referee, const ump_position *given)
{
    ump_play *play = &referee->play;
    UMP_EACH_UNIT_IN(unit, &play->now) {
        unit->arrives = UMP_UNSET;
        unit->role = unit->role == UMP_NEUTRAL ? UMP_UNSET : unit->role;
        if (unit->hidden == UMP_IN_THE_OPEN)
            unit->hidden = UMP_UNSET;
        if (ump_is_dummy(unit))
            ump_make_up_traits(referee->plan, unit);
        if (ump_is_dummy(unit) && play->board && play->board->kind == UMP_TABLE &&
            !ump_given(unit->width) && !ump_given(unit->depth))
            unit->width = unit->depth = UMP_MARKER_SIZE;
    }
    referee->plan->hooks->set_up(play);
    UMP_EACH_UNIT_IN(unit, &play->now) {
        const ump_unit *was = &given->units[unit - play->now.units];
        bool is_due = was->arrives != UMP_ARRIVES_LATER && was->arrives <= play->now.turn;
        unit->arrives = is_due ? UMP_UNSET : was->arrives;
        unit->role = was->role;
        if (unit->role == UMP_GENERAL)
            complete_general(play->board, unit);
        if (ump_is_dummy(unit))
            unit->full = ump_given_or(unit->full, 1);
        if (!ump_given(unit->strength))
            unit->strength = unit->state == UMP_ELIMINATED ? 0 : unit->full;
        if (unit->strength == 0)
            ump_lose(play, unit, 0);
    }
}

bool ump_set_up_copy(ump_referee *referee, const ump_position *position)
{
    if (!ump_referee_start(referee, position, NULL))
        return false;
    set_up(referee, position);
    return true;
}

bool ump_complete_position(ump_referee *referee, ump_position *position)
{
    if (!ump_set_up_copy(referee, position))
        return false;
    ump_copy_position(position, &referee->play.now);
    return !ump_stopped(&referee->play) && !ump_referee_lacks_memory(referee);
}

/* A referee of its own, started on the position as it now stands. NULL if the order has stopped. */
static ump_referee *start_trial(ump_referee *referee)
{
    ump_referee *trial =
        ump_stopped(&referee->play) ? NULL : ump_referee_new(UMP_TELL_REASONS, NULL);
    if (trial && ump_referee_start(trial, &referee->play.now, NULL))
        return trial;
    if (!ump_stopped(&referee->play))
        ump_referee_run_out(referee);
    ump_referee_free(trial);
    return NULL;
}

static void end_trial(ump_referee *referee, ump_referee *trial)
{
    if (ump_referee_lacks_memory(trial))
        ump_referee_run_out(referee);
    ump_referee_free(trial);
}

/* Setting up may also change the clock or other units, so it is done on a copy. */
void ump_complete_unit(ump_referee *referee, ump_unit *unit)
{
    ump_referee *trial = start_trial(referee);
    if (!trial)
        return;
    set_up(trial, &referee->play.now);
    *unit = trial->play.now.units[unit - referee->play.now.units];
    if (ump_stopped(&trial->play))
        ump_turn_fail(&referee->turn, UMP_ERROR_VALUE, "%s",
                      ump_text_string(&trial->turn.stop.reason));
    end_trial(referee, trial);
}

static void check_strength_and_place(ump_play *play, ump_unit *unit)
{
    if (!ump_given(unit->full))
        ump_refuse(play, NULL, "%s needs a strength", unit->name);
    if (unit->strength < 0 || unit->strength > unit->full)
        ump_refuse(play, NULL, "%s has a strength of %d, but is full at %d", unit->name,
                   unit->strength, unit->full);
    if (unit->full && (unit->strength == 0) != (unit->state == UMP_ELIMINATED))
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

bool ump_survey_position(ump_referee *referee, ump_position *position)
{
    const ump_fog *fog = &position->scenario->fog;
    if (!ump_referee_start(referee, position, NULL))
        return false;
    if (fog->has_sight)
        ump_reveal_those_in_sight(referee);
    ump_text_put(&referee->warning, ump_text_string(&referee->verdict));
    if (fog->loses_sight)
        ump_lose_sight(referee, NULL);
    ump_track_sightings(&referee->play, NULL);
    ump_copy_position(position, &referee->play.now);
    return !ump_stopped(&referee->play) && !ump_referee_lacks_memory(referee);
}

bool ump_is_allowed(ump_referee *referee, const ump_unit *unit, ump_text *why)
{
    ump_referee *trial = start_trial(referee);
    if (!trial)
        return true;
    ump_unit *copy = &trial->play.now.units[unit - referee->play.now.units];
    check_strength_and_place(&trial->play, copy);
    if (referee->plan->hooks->check && ump_takes_part(copy) && !ump_stopped(&trial->play))
        referee->plan->hooks->check(&trial->play, copy);
    bool is_allowed = !ump_stopped(&trial->play);
    if (!is_allowed && why)
        ump_text_put(why, ump_text_string(&trial->turn.stop.reason));
    end_trial(referee, trial);
    return is_allowed;
}

bool ump_passes_over(ump_referee *referee, const ump_unit *unit)
{
    ump_referee *trial = start_trial(referee);
    if (!trial)
        return false;
    ump_order alone = *referee->order;
    alone.units[0] = (int)(unit - referee->play.now.units);
    alone.formation_length = 0;
    bool is_refused = ump_apply(trial, &referee->play.now, &alone, NULL) == UMP_NOT_ALLOWED;
    const char *reason = ump_text_string(&trial->turn.stop.reason);
    size_t named = strncmp(reason, unit->name, strlen(unit->name)) == 0 ? strlen(unit->name) : 0;
    if (is_refused && named && reason[named] == ' ')
        ump_announce(&referee->play, "%s is passed over, since it%s", unit->name, reason + named);
    else if (is_refused)
        ump_announce(&referee->play, "%s is passed over: %s", unit->name, reason);
    end_trial(referee, trial);
    return is_refused;
}

/* The markers that a game keeps for itself put no unit in another's way. */
static bool matters(const ump_plan *plan, const ump_value_change *change)
{
    return change->unit != UMP_WHOLE_GAME && !ump_is_of_sighting(change->index) &&
           (change->index < UMP_FIRST_TRAIT || change->index >= UMP_MOST_VALUES ||
            !plan->traits.params[change->index - UMP_FIRST_TRAIT].rare);
}

static void check_units(ump_referee *referee, const ump_value_changes *changes,
                        bool (*counts)(const ump_unit *), ump_unit_hook *check)
{
    ump_play *play = &referee->play;
    int count = changes ? changes->count : play->now.unit_count;
    for (int i = 0, last = UMP_WHOLE_GAME; check && i < count && !ump_stopped(play); i++) {
        int unit = changes ? changes->list[i].unit : i;
        if (unit == last || (changes && !matters(referee->plan, &changes->list[i])) ||
            !counts(&play->now.units[unit]))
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
    check_units(referee, changes, ump_is_listed, check_strength_and_place);
    check_units(referee, changes, ump_takes_part, referee->plan->hooks->check);
    return !ump_stopped(&referee->play) && !ump_referee_lacks_memory(referee);
}
