/* What a side knows. Views, events and a side's report all ask here. */
#include "game/view.h"

#include "game/victory.h"

bool ump_has_secrets(const ump_position *position)
{
    return position->scenario->fog.hides_strengths || ump_has_hidden_units(position);
}

const char *ump_name_known_to(int side, const ump_position *position, const ump_unit *unit)
{
    ump_guise guise = ump_guise_to(side, unit);
    if (guise == UMP_UNSEEN)
        return NULL;
    return guise == UMP_AS_MARKER ? ump_marker_name(position, unit) : unit->name;
}

static bool knows_of_game(int side, const ump_position *position, int index)
{
    const ump_scenario *scenario = position->scenario;
    const ump_break_point *enemys =
        scenario->victory ? &scenario->victory->break_points[!side] : NULL;
    int value = index - UMP_FIRST_CLOCK;
    if (value < 0)
        return true;
    if (enemys && enemys->measure != UMP_NEVER_BREAKS && value == enemys->limit_value)
        return false;
    return !(scenario->plan->secret_clock >> value & 1) || side == position->active;
}

/* Any count may tell of a unit's strength, and so may its size. */
static bool tells_strength(const ump_plan *plan, const ump_unit *unit, int index)
{
    const ump_param *trait = ump_declared_value(plan, unit, index);
    if (trait)
        return ump_spec_numeric(&trait->spec);
    return index == UMP_STRENGTH_VALUE || index == UMP_FULL_VALUE || index == UMP_WIDTH_VALUE ||
           index == UMP_DEPTH_VALUE;
}

bool ump_side_knows(int side, const ump_position *position, const ump_unit *unit, int index)
{
    const ump_scenario *scenario = position->scenario;
    if (!unit)
        return knows_of_game(side, position, index);
    if (index == UMP_SIGHTING_VALUE)
        return false;
    if (ump_belongs_to(unit, side))
        return true;
    ump_guise guise = ump_guise_of(unit);
    if (guise == UMP_UNSEEN)
        return ump_is_of_sighting(index);
    if (guise == UMP_AS_MARKER)
        return index == UMP_X_VALUE || index == UMP_Y_VALUE || index == UMP_HIDDEN_VALUE;
    if (index >= UMP_FIRST_TRAIT && scenario->plan->secret_traits >> (index - UMP_FIRST_TRAIT) & 1)
        return false;
    return !scenario->fog.hides_strengths || !tells_strength(scenario->plan, unit, index);
}
