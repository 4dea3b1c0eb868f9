#include "game/position.h"

#include <string.h>

int ump_value_count(const ump_plan *plan, const ump_unit *unit)
{
    return unit ? UMP_FIRST_TRAIT + plan->traits.param_count
                : UMP_FIRST_CLOCK + plan->clock.param_count;
}

const ump_param *ump_declared_value(const ump_plan *plan, const ump_unit *unit, int index)
{
    int first = unit ? UMP_FIRST_TRAIT : UMP_FIRST_CLOCK;
    return index < first ? NULL : &(unit ? &plan->traits : &plan->clock)->params[index - first];
}

const char *ump_value_name(const ump_plan *plan, const ump_unit *unit, int index)
{
    static const char *const of_units[UMP_FIRST_TRAIT] = {"strength", "full",   "state", "at",
                                                          NULL,       "facing", "width", "depth"};
    static const char *const of_games[UMP_FIRST_CLOCK] = {"turn", "phase", "active", "winner"};
    const ump_param *param = ump_declared_value(plan, unit, index);
    if (param)
        return param->spec.name;
    return unit ? of_units[index] : of_games[index];
}

static ump_spec choice(const ump_option *options, int count, bool may_be_empty)
{
    return (ump_spec){.type = UMP_CHOICE,
                      .max = count - 1,
                      .options = options,
                      .option_count = count,
                      .may_be_empty = may_be_empty};
}

ump_spec ump_value_spec(const ump_scenario *scenario, const ump_unit *unit, int index)
{
    const ump_param *param = ump_declared_value(scenario->plan, unit, index);
    if (param) {
        ump_spec spec = param->spec;
        spec.may_be_empty = !ump_given(param->fallback) && !param->required;
        return spec;
    }
    if (unit && index == UMP_STATE_VALUE)
        return choice(ump_state_options, UMP_STATES, false);
    if (unit && index == UMP_FACING_VALUE)
        return (ump_spec){.type = UMP_COUNT, .max = 359};
    if (unit && index >= UMP_WIDTH_VALUE)
        return (ump_spec){.type = UMP_DISTANCE,
                          .min = UMP_INCH / 10,
                          .max = 200 * UMP_INCH,
                          .may_be_empty = true};
    if (unit || index == UMP_TURN_VALUE)
        return (ump_spec){
            .type = UMP_COUNT, .min = !unit || index == UMP_FULL_VALUE, .max = UMP_MOST_COUNT};
    if (index == UMP_PHASE_VALUE)
        return choice(scenario->plan->phase_names, scenario->plan->phase_count, false);
    return choice(scenario->sides, 2 + (index == UMP_WINNER_VALUE), index == UMP_WINNER_VALUE);
}

int ump_value_default(const ump_plan *plan, const ump_unit *unit, int index)
{
    const ump_param *param = ump_declared_value(plan, unit, index);
    if (param)
        return param->fallback;
    if (unit)
        return index == UMP_STATE_VALUE || index == UMP_FACING_VALUE ? 0 : UMP_UNSET;
    return index == UMP_WINNER_VALUE ? UMP_UNSET : index == UMP_TURN_VALUE;
}

void ump_reset_values(const ump_plan *plan, ump_position *position, ump_unit *unit)
{
    for (int index = 0; index < ump_value_count(plan, unit); index++)
        ump_values_of(position, unit)[index] = ump_value_default(plan, unit, index);
}

bool ump_is_facing(const ump_board *board, int facing)
{
    return facing >= 0 && facing < 360 &&
           (!board || board->kind == UMP_TABLE || facing % ump_facing_step(board) == 0);
}

bool ump_is_sound_value(const ump_position *position, const ump_unit *unit, int index)
{
    const ump_board *board = position->scenario->board;
    int value = (unit ? unit->values : position->values)[index];
    if (unit && (index == UMP_X_VALUE || index == UMP_Y_VALUE))
        return ump_same_place(unit->at, UMP_NOWHERE) || (board && ump_on_board(board, unit->at));
    if (unit && index == UMP_FACING_VALUE)
        return ump_is_facing(board, value);
    ump_spec spec = ump_value_spec(position->scenario, unit, index);
    if (!ump_given(value))
        return spec.may_be_empty;
    return (value >= spec.min && value <= spec.max) || ump_value_word(&spec, value);
}

const char *ump_unit_fault(const ump_position *position, const ump_unit *unit)
{
    const ump_board *board = position->scenario->board;
    bool eliminated = unit->state == UMP_ELIMINATED;
    if (!ump_given(unit->strength) || !ump_given(unit->full))
        return "gives no strength for '%s'";
    if (board && board->kind == UMP_TABLE && (!ump_given(unit->width) || !ump_given(unit->depth)))
        return "gives no width or no depth for '%s'";
    if (unit->strength > unit->full || eliminated != (unit->strength == 0) ||
        (eliminated && ump_is_placed(unit)))
        return "gives '%s' a strength that does not agree with its full strength, its state or its "
               "place";
    return NULL;
}

void ump_copy_position(ump_position *copy, const ump_position *position)
{
    ump_unit *units = copy->units;
    *copy = *position;
    copy->units = memcpy(units, position->units, (size_t)position->unit_count * sizeof *units);
}

static void clamp(const ump_action_def *record, int *values)
{
    for (int i = 0; i < record->param_count; i++) {
        const ump_spec *spec = &record->params[i].spec;
        if (ump_spec_numeric(spec) && ump_given(values[i]) && !ump_value_word(spec, values[i]))
            values[i] = ump_max(spec->min, ump_min(values[i], spec->max));
    }
}

void ump_update_values(ump_position *position)
{
    const ump_plan *plan = position->scenario->plan;
    clamp(&plan->clock, position->clock);
    UMP_EACH_UNIT_IN(unit, position)
        clamp(&plan->traits, unit->traits);
}

bool ump_add_changes(ump_value_changes *changes, int unit, const int *before, const int *after,
                     int count)
{
    if (memcmp(before, after, (size_t)count * sizeof *after) == 0)
        return true;
    if (!UMP_RESERVE(changes->list, changes->capacity, changes->count + count))
        return false;
    for (int index = 0; index < count; index++)
        if (before[index] != after[index])
            changes->list[changes->count++] =
                (ump_value_change){unit, index, before[index], after[index]};
    return true;
}

bool ump_find_changes(const ump_position *before, const ump_position *after,
                      ump_value_changes *changes)
{
    const ump_plan *plan = after->scenario->plan;
    bool fits = ump_add_changes(changes, UMP_WHOLE_GAME, before->values, after->values,
                                ump_value_count(plan, NULL));
    int count = UMP_FIRST_TRAIT + plan->traits.param_count;
    for (int i = 0; fits && i < after->unit_count; i++)
        fits = ump_add_changes(changes, i, before->units[i].values, after->units[i].values, count);
    return fits;
}

static int *changed_value(ump_position *position, const ump_value_change *change)
{
    return &ump_values_of(position, ump_unit_or_game(position, change->unit))[change->index];
}

void ump_make_changes(ump_position *position, const ump_value_change *changes, int count)
{
    for (int i = 0; i < count; i++)
        *changed_value(position, &changes[i]) = changes[i].after;
}

void ump_unmake_changes(ump_position *position, const ump_value_change *changes, int count)
{
    for (int i = count - 1; i >= 0; i--)
        *changed_value(position, &changes[i]) = changes[i].before;
}
