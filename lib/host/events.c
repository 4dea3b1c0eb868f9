/* What came of an order, as events: its rulings, and then its changes. */
#include "host/host.h"

static int number_of(const ump_referee *referee, const ump_unit *unit)
{
    return unit ? ump_number_of(&referee->play, unit) - 1 : UMP_NONE;
}

static ump_event *add_event(ump_event_list *events, ump_event_kind kind, const char *name,
                            const ump_spec *spec, int unit, int target)
{
    events->list[events->count].is_flag = spec && spec->type == UMP_FLAG;
    ump_event *event = &events->list[events->count++].event;
    *event = (ump_event){.size = sizeof *event,
                         .kind = kind,
                         .name = name,
                         .unit = unit,
                         .target = target,
                         .before = {name, NAN, NULL},
                         .after = {name, NAN, NULL},
                         .from = {NAN, NAN},
                         .to = {NAN, NAN}};
    return event;
}

static bool knows_whole(int side, const ump_position *position, const ump_unit *unit)
{
    return !unit || (ump_guise_to(side, unit) == UMP_AS_ITSELF &&
                     ump_side_knows(side, position, unit, UMP_STRENGTH_VALUE));
}

/* An enemy that was out of sight before the order would give away where it came from, and what it
 * was. A unit's number is a place in the umpire's roster. */
static bool knows_of_change(const ump_referee *referee, int side, const ump_value_change *change)
{
    const ump_position *now = &referee->play.now;
    const ump_unit *unit = ump_unit_or_game(now, change->unit);
    int trait = change->index - UMP_FIRST_TRAIT;
    if (!unit)
        return ump_side_knows(side, now, NULL, change->index);
    if (trait >= 0 && referee->plan->naming_traits >> trait & 1)
        return false;
    bool has_appeared = false;
    const ump_value_change *other = change;
    while (other > referee->changes.list && other[-1].unit == change->unit)
        other--;
    for (; other < referee->changes.list + referee->changes.count && other->unit == change->unit;
         other++)
        has_appeared |= other->index >= UMP_ARRIVES_VALUE && other->index <= UMP_HIDDEN_VALUE;
    return ump_side_knows(side, now, unit, change->index) &&
           (ump_belongs_to(unit, side) || (ump_guise_of(unit) == UMP_AS_ITSELF &&
                                           (!has_appeared || change->index == UMP_HIDDEN_VALUE)));
}

static void add_ruling(const ump_referee *referee, const ump_made_ruling *ruling,
                       ump_event_list *events)
{
    const ump_action_def *action = ruling->request.action;
    int unit = number_of(referee, ruling->unit);
    int target = number_of(referee, ruling->target);
    int first = events->count;
    add_event(events, UMP_EVENT_RULING, action->name, NULL, unit, target);
    for (const ump_field *field = action->fields; field < action->fields + action->field_count;
         field++)
        add_event(events, UMP_EVENT_OUTCOME, field->spec.name, &field->spec, unit, target)->after =
            ump_named_value(field->spec.name, &field->spec, ruling->outcome[field->slot]);
    const ump_position *now = &referee->play.now;
    for (int side = 0; side < 2; side++)
        for (int i = first; i < events->count; i++)
            events->list[i].event.is_known_to[side] =
                ruling->unit
                    ? knows_whole(side, now, ruling->unit) && knows_whole(side, now, ruling->target)
                    : !ump_has_secrets(now);
}

/* A move changes the column, the row or both, and is one event. Returns how many changes it is. */
static int add_move(const ump_referee *referee, int first, ump_event_list *events)
{
    const ump_value_change *change = &referee->changes.list[first];
    const ump_unit *unit = &referee->play.now.units[change->unit];
    int count = 1 + (first + 1 < referee->changes.count && change[1].unit == change->unit &&
                     change[1].index == UMP_Y_VALUE);
    ump_place from = unit->at;
    for (int i = 0; i < count; i++)
        *(change[i].index == UMP_X_VALUE ? &from.x : &from.y) = change[i].before;
    ump_event *event = add_event(events, UMP_EVENT_MOVE, "at", NULL, change->unit, UMP_NONE);
    event->from = ump_point_of(referee->play.board, from);
    event->to = ump_point_of(referee->play.board, unit->at);
    return count;
}

static int add_change(const ump_referee *referee, int index, ump_event_list *events)
{
    const ump_position *now = &referee->play.now;
    const ump_value_change *change = &referee->changes.list[index];
    const ump_unit *unit = ump_unit_or_game(now, change->unit);
    if (change->index >= UMP_MOST_VALUES || (unit && ump_is_of_sighting(change->index)))
        return 1;
    if (unit && (change->index == UMP_X_VALUE || change->index == UMP_Y_VALUE))
        return add_move(referee, index, events);
    bool is_loss = unit && change->index == UMP_STRENGTH_VALUE && change->after < change->before;
    ump_spec spec = ump_value_spec(now->scenario, unit, change->index);
    ump_value after =
        ump_named_value(ump_value_name(referee->plan, unit, change->index), &spec, change->after);
    ump_event *event = add_event(events, is_loss ? UMP_EVENT_LOSS : UMP_EVENT_CHANGE, after.name,
                                 &spec, change->unit, UMP_NONE);
    event->before = ump_named_value(after.name, &spec, change->before);
    event->after = after;
    return 1;
}

static bool make_room(const ump_referee *referee, ump_event_list *events)
{
    int most = referee->changes.count + 1;
    for (int i = 0; i < referee->ruling_count; i++)
        most += 1 + referee->rulings[i].request.action->field_count;
    events->count = 0;
    return UMP_RESERVE(events->list, events->capacity, most);
}

bool ump_list_events(const ump_referee *referee, ump_event_list *events)
{
    if (!make_room(referee, events))
        return false;
    for (int i = 0; i < referee->ruling_count; i++)
        add_ruling(referee, &referee->rulings[i], events);
    for (int i = 0; i < referee->changes.count;) {
        const ump_value_change *change = &referee->changes.list[i];
        int next = events->count;
        i += add_change(referee, i, events);
        for (int side = 0; side < 2 && next < events->count; side++)
            events->list[next].event.is_known_to[side] = knows_of_change(referee, side, change);
    }
    return true;
}
