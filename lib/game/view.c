#include "game/view.h"

#include "game/labels.h"

#include <stdlib.h>
#include <string.h>

void ump_view_release(ump_view *view)
{
    free(view->position.units);
    free(view->real);
    ump_referee_free(view->referee);
    ump_arena_free(&view->labels);
}

/* It keeps its tag, so that the others keep theirs. */
static ump_unit vanished(const ump_position *position, const ump_unit *unit)
{
    bool has_mark = ump_given(unit->last_seen);
    ump_unit mark = ump_blank_unit("");
    if (has_mark)
        mark.name = ump_given(unit->last_seen_as) ? ump_marker_name(position, unit) : unit->name;
    mark.side = unit->side;
    mark.hidden = UMP_UNKNOWN;
    mark.sighting = unit->sighting;
    mark.at = ump_unpack_place(position->scenario->board, unit->last_seen);
    mark.last_seen = unit->last_seen;
    mark.last_seen_turn = unit->last_seen_turn;
    return mark;
}

static ump_unit as_known(const ump_position *position, int side, const ump_unit *unit)
{
    const ump_plan *plan = position->scenario->plan;
    ump_unit known = *unit;
    known.labels = NULL;
    if (ump_belongs_to(unit, side))
        return known;
    if (ump_guise_of(unit) == UMP_UNSEEN)
        return vanished(position, unit);
    for (int index = 0; index < ump_value_count(plan, unit); index++)
        if (!ump_side_knows(side, position, unit, index))
            known.values[index] = ump_value_default(plan, unit, index);
    known.name = ump_name_known_to(side, position, unit);
    known.sighting = unit->sighting;
    known.hidden = ump_is_hidden(unit) ? UMP_MARKER : UMP_UNSET;
    if (ump_is_hidden(unit))
        ump_shape_as_marker(position->scenario->board, &known);
    known.role = unit->role == UMP_NEUTRAL ? UMP_NEUTRAL : known.role;
    if (known.role != UMP_GENERAL)
        ump_make_up_traits(plan, &known);
    return known;
}

/* A game of an earlier version gave tags to units before they arrived. */
static bool is_in_view(int side, const ump_unit *unit)
{
    if (ump_belongs_to(unit, side))
        return ump_is_listed(unit) || ump_holds_tag(unit);
    return ump_holds_tag(unit) &&
           (!ump_given(unit->arrives) || ump_given(unit->sighting) || ump_given(unit->last_seen));
}

static bool comes_later(int side, const ump_unit *unit, const ump_unit *other)
{
    int sighting = ump_belongs_to(unit, side) ? 0 : ump_max(unit->sighting, 0);
    int others = ump_belongs_to(other, side) ? 0 : ump_max(other->sighting, 0);
    return sighting > others || (sighting && sighting == others && unit->side > other->side);
}

/* Enemies that came into sight follow the rest in that order, since the roster's is a secret. */
static int choose_units(ump_view *view, const ump_position *position, int side)
{
    int count = 0;
    for (int i = 0; i < position->unit_count; i++) {
        if (!is_in_view(side, &position->units[i]))
            continue;
        int at = count++;
        for (; at && comes_later(side, &position->units[view->real[at - 1]], &position->units[i]);
             at--)
            view->real[at] = view->real[at - 1];
        view->real[at] = i;
    }
    return count;
}

int ump_number_in_view(const ump_view *view, int real)
{
    for (int i = 0; real >= 0 && i < view->position.unit_count; i++)
        if (view->real[i] == real && ump_is_listed(&view->position.units[i]))
            return i;
    return -1;
}

/* A trait counts units from 1, and has 0 for none. */
static void renumber_traits(ump_view *view)
{
    uint32_t traits = view->position.scenario->plan->naming_traits;
    UMP_EACH_UNIT_THAT(ump_takes_part, unit, &view->position)
        for (int i = 0; traits >> i; i++)
            if (traits >> i & 1)
                unit->traits[i] = ump_number_in_view(view, ump_max(unit->traits[i], 0) - 1) + 1;
}

static int mean_strength(const ump_position *position)
{
    long long strength = 0;
    int count = 0;
    UMP_EACH_UNIT_IN(unit, position) {
        strength += ump_max(unit->full, 0);
        count += unit->full > 0;
    }
    return count ? (int)(strength / count) : 1;
}

static bool needs_stand_ins(const ump_unit *unit)
{
    return ump_is_listed(unit) && !ump_given(unit->full);
}

/* The ruleset sizes them as it would new units. Failing that, they are like those that are known.
 */
static bool size_stand_ins(ump_view *view)
{
    ump_position *position = &view->position;
    if (!ump_first_from(position, position->units, needs_stand_ins))
        return true;
    if ((!view->referee && !(view->referee = ump_referee_new(UMP_SILENT, NULL))) ||
        !ump_set_up_copy(view->referee, position))
        return false;
    int usual = mean_strength(position);
    bool is_on_table = position->scenario->board && position->scenario->board->kind == UMP_TABLE;
    UMP_EACH_UNIT_THAT(needs_stand_ins, unit, position) {
        const ump_unit *sized = &view->referee->play.now.units[unit - position->units];
        unit->full = sized->full > 0 ? sized->full : usual;
        unit->strength = unit->state == UMP_ELIMINATED ? 0 : unit->full;
        unit->width = ump_given_or(sized->width, is_on_table ? UMP_INCH : UMP_UNSET);
        unit->depth = ump_given_or(sized->depth, is_on_table ? UMP_INCH : UMP_UNSET);
        memcpy(unit->traits, sized->traits, sizeof unit->traits);
    }
    return !ump_referee_lacks_memory(view->referee);
}

bool ump_make_view(ump_view *view, const ump_position *position, int side, ump_error **error)
{
    const ump_plan *plan = position->scenario->plan;
    ump_position *known = &view->position;
    if (!UMP_RESERVE(known->units, view->unit_capacity, position->unit_count) ||
        !UMP_RESERVE(view->real, view->real_capacity, position->unit_count))
        return ump_fail_memory(error);
    *known = (ump_position){.scenario = position->scenario,
                            .units = known->units,
                            .unit_count = choose_units(view, position, side),
                            .has_outdated_values = position->has_outdated_values,
                            .is_view = true,
                            .viewer = side};
    for (int index = 0; index < ump_value_count(plan, NULL); index++)
        known->values[index] = ump_side_knows(side, position, NULL, index)
                                   ? position->values[index]
                                   : ump_declared_value(plan, NULL, index)->spec.min;
    for (int i = 0; i < known->unit_count; i++)
        known->units[i] = as_known(position, side, &position->units[view->real[i]]);
    known->is_large = ump_has_large_army(known);
    renumber_traits(view);
    return size_stand_ins(view) || ump_fail_memory(error);
}

/* Notes are the umpire's own, even those on the side's units. */
bool ump_label_view(ump_view *view, const ump_position *position, ump_error **error)
{
    ump_position *known = &view->position;
    char key[UMP_ORDERS_KEY];
    ump_name_sides_orders(position, known->viewer, key);
    ump_arena_free(&view->labels);
    bool fits =
        ump_put_label(&known->labels, key, ump_label_of(position->labels, key), &view->labels);
    UMP_EACH_UNIT_IN(unit, known) {
        if (!ump_belongs_to(unit, known->viewer))
            continue;
        unit->labels = position->units[view->real[unit - known->units]].labels;
        fits &= ump_put_label(&unit->labels, UMP_NOTE, "", &view->labels);
    }
    return fits || ump_fail_memory(error);
}
