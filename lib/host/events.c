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

static void add_ruling(const ump_referee *referee, const ump_made_ruling *ruling,
                       ump_event_list *events)
{
    const ump_action_def *action = ruling->request.action;
    int unit = number_of(referee, ruling->unit);
    int target = number_of(referee, ruling->target);
    add_event(events, UMP_EVENT_RULING, action->name, NULL, unit, target);
    for (const ump_field *field = action->fields; field < action->fields + action->field_count;
         field++)
        add_event(events, UMP_EVENT_OUTCOME, field->spec.name, &field->spec, unit, target)->after =
            ump_named_value(field->spec.name, &field->spec, ruling->outcome[field->slot]);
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
    if (change->index >= UMP_MOST_VALUES)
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
    for (int i = 0; i < referee->changes.count;)
        i += add_change(referee, i, events);
    return true;
}
