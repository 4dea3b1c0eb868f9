#include "game/hiding.h"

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

/* Those that came after release 1.0 give way to a ruleset's own trait, and then have a prefix. */
#define PREFIX "unit_"
static const char *const of_units[UMP_FIRST_TRAIT] = {"strength",
                                                      "full",
                                                      "state",
                                                      "at",
                                                      NULL,
                                                      "facing",
                                                      "width",
                                                      "depth",
                                                      PREFIX "arrives",
                                                      PREFIX "role",
                                                      PREFIX "hidden",
                                                      PREFIX "sighting",
                                                      PREFIX "last_seen",
                                                      PREFIX "last_seen_turn",
                                                      PREFIX "last_seen_as"};

void ump_yield_value_names(ump_plan *plan)
{
    for (int index = UMP_ARRIVES_VALUE; index < UMP_FIRST_TRAIT; index++)
        if (ump_find_param(&plan->traits, of_units[index] + strlen(PREFIX)) >= 0)
            plan->yielded_names |= 1U << index;
}

const char *ump_value_name(const ump_plan *plan, const ump_unit *unit, int index)
{
    static const char *const of_games[UMP_FIRST_CLOCK] = {"turn", "phase", "active", "winner"};
    const ump_param *param = ump_declared_value(plan, unit, index);
    if (param)
        return param->spec.name;
    if (unit && index >= UMP_ARRIVES_VALUE && !(plan->yielded_names >> index & 1))
        return of_units[index] + strlen(PREFIX);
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

static ump_spec hiding_spec(int index)
{
    static const ump_option ways[] = {{"no", "", UMP_IN_THE_OPEN},
                                      {"yes", "", UMP_UNKNOWN},
                                      {"marker", "", UMP_MARKER},
                                      {"dummy", "", UMP_DUMMY}};
    static const ump_option guises[] = {{"marker", "", UMP_SEEN_AS_MARKER}};
    if (index == UMP_HIDDEN_VALUE)
        return choice(ways, UMP_LENGTH(ways), true);
    if (index == UMP_LAST_SEEN_AS_VALUE)
        return choice(guises, UMP_LENGTH(guises), true);
    return (ump_spec){.type = UMP_COUNT, .max = UMP_MOST_COUNT, .may_be_empty = true};
}

ump_spec ump_value_spec(const ump_scenario *scenario, const ump_unit *unit, int index)
{
    const ump_param *param = ump_declared_value(scenario->plan, unit, index);
    if (param) {
        ump_spec spec = param->spec;
        spec.may_be_empty = !ump_given(param->fallback) && !param->required;
        return spec;
    }
    if (unit && index >= UMP_HIDDEN_VALUE)
        return hiding_spec(index);
    if (unit && index == UMP_STATE_VALUE)
        return choice(ump_state_options, UMP_STATES, false);
    if (unit && index == UMP_FACING_VALUE)
        return (ump_spec){.type = UMP_COUNT, .max = 359};
    static const ump_option later = {"later", "When the umpire calls for it", UMP_ARRIVES_LATER};
    static const ump_option roles[] = {
        {"general", "", UMP_GENERAL}, {"neutral", "", UMP_NEUTRAL}, {"gone", "", UMP_GONE}};
    if (unit && index == UMP_ARRIVES_VALUE)
        return (ump_spec){.type = UMP_COUNT,
                          .min = 1,
                          .max = UMP_MOST_COUNT,
                          .may_be_empty = true,
                          .options = &later,
                          .option_count = 1};
    if (unit && index == UMP_ROLE_VALUE)
        return choice(roles, UMP_LENGTH(roles), true);
    if (unit && index >= UMP_WIDTH_VALUE)
        return (ump_spec){.type = UMP_DISTANCE,
                          .min = UMP_INCH / 10,
                          .max = 200 * UMP_INCH,
                          .may_be_empty = true};
    /* The built-in games divide by a unit's full strength. */
    bool starts_at_one = !unit || (index == UMP_FULL_VALUE && scenario->plan->rules->ruleset->game);
    if (unit || index == UMP_TURN_VALUE)
        return (ump_spec){.type = UMP_COUNT, .min = starts_at_one, .max = UMP_MOST_COUNT};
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
    if (unit && index == UMP_LAST_SEEN_VALUE)
        return !ump_given(value) || (board && ump_on_board(board, ump_unpack_place(board, value)));
    ump_spec spec = ump_value_spec(position->scenario, unit, index);
    if (!ump_given(value))
        return spec.may_be_empty || (unit && unit->role == UMP_GENERAL && index >= UMP_FIRST_TRAIT);
    return (value >= spec.min && value <= spec.max) || ump_value_word(&spec, value);
}

const char *ump_unit_fault(const ump_position *position, const ump_unit *unit)
{
    const ump_board *board = position->scenario->board;
    bool eliminated = unit->state == UMP_ELIMINATED;
    if (ump_is_blank(unit))
        return NULL;
    if (!ump_given(unit->strength) || !ump_given(unit->full))
        return "gives no strength for '%s'";
    if (board && board->kind == UMP_TABLE && (!ump_given(unit->width) || !ump_given(unit->depth)))
        return "gives no width or no depth for '%s'";
    if (unit->strength > unit->full || (unit->full && eliminated != (unit->strength == 0)) ||
        (eliminated && ump_is_placed(unit)))
        return "gives '%s' a strength that does not agree with its full strength, its state or its "
               "place";
    return NULL;
}

bool ump_has_large_army(const ump_position *position)
{
    int counts[2] = {0, 0};
    UMP_EACH_UNIT_IN(unit, position)
        counts[unit->side != 0]++;
    return ump_max(counts[0], counts[1]) > UMP_LARGEST_SMALL_ARMY;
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

ump_unit ump_blank_unit(const char *name)
{
    ump_unit unit = {.name = name};
    for (int index = 0; index < UMP_MOST_VALUES; index++)
        unit.values[index] = UMP_UNSET;
    unit.role = UMP_GONE;
    return unit;
}
