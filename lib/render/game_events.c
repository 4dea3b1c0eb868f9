/* An order's events, and a line of sight, as JSON. */
#include "render/game.h"

#include "board/places.h"
#include "host/host.h"
#include "render/render.h"

#include <stdlib.h>
#include <string.h>

static json_t *unit_json(const ump_position *position, int unit)
{
    return unit == UMP_NONE ? json_null() : json_string(position->units[unit].name);
}

static json_t *point_json(const ump_board *board, ump_point point)
{
    ump_place place = UMP_NOWHERE;
    return ump_place_json(board,
                          ump_read_point(board, &point, &place, NULL, NULL) ? place : UMP_NOWHERE);
}

static json_t *value_json(ump_value value, bool is_flag)
{
    if (is_flag && !isnan(value.number))
        return json_boolean(value.number != 0);
    if (value.word)
        return json_string(value.word);
    return isnan(value.number) ? json_null() : ump_json_number(value.number);
}

/* A unit's facing is a compass point, as it is in every other reply. */
static json_t *changed_json(const ump_board *board, const ump_listed_event *listed, ump_value value)
{
    const ump_event *event = &listed->event;
    bool is_facing = event->kind == UMP_EVENT_CHANGE && strcmp(event->name, "facing") == 0;
    return is_facing && !isnan(value.number) ? ump_facing_json(board, (int)value.number)
                                             : value_json(value, listed->is_flag);
}

static json_t *event_json(const ump_position *position, const ump_listed_event *listed)
{
    const ump_event *event = &listed->event;
    static const char *const kinds[] = {"ruling", "outcome", "loss", "move", "change"};
    const ump_board *board = position->scenario->board;
    json_t *object = json_pack("{ssssso}", "kind", kinds[event->kind], "name", event->name, "unit",
                               unit_json(position, event->unit));
    json_t *sides = json_array();
    for (int side = 0; side < 2; side++)
        if (event->is_known_to[side])
            ump_json_push(&sides, json_string(ump_side_name(position, side)));
    ump_json_set(&object, "known_to", sides);
    if (event->kind == UMP_EVENT_RULING || event->kind == UMP_EVENT_OUTCOME)
        ump_json_set(&object, "target", unit_json(position, event->target));
    if (event->kind == UMP_EVENT_LOSS || event->kind == UMP_EVENT_CHANGE)
        ump_json_set(&object, "before", changed_json(board, listed, event->before));
    if (event->kind == UMP_EVENT_MOVE) {
        ump_json_set(&object, "from", point_json(board, event->from));
        ump_json_set(&object, "to", point_json(board, event->to));
    } else if (event->kind != UMP_EVENT_RULING) {
        ump_json_set(&object, "after", changed_json(board, listed, event->after));
    }
    return object;
}

json_t *ump_events_json(const ump_referee *referee)
{
    ump_event_list events = {0};
    json_t *list = ump_list_events(referee, &events) ? json_array() : NULL;
    for (int i = 0; i < events.count; i++)
        ump_json_push(&list, event_json(&referee->play.now, &events.list[i]));
    free(events.list);
    return list;
}

json_t *ump_sight_json(const ump_position *position, const ump_sight *sight)
{
    return json_pack("{sosbsbss?soso}", "range", ump_json_number(sight->range), "in_arc",
                     sight->is_in_arc, "clear", sight->is_clear, "blocker", sight->blocker,
                     "blocking_unit", unit_json(position, sight->blocking_unit), "blocked_at",
                     point_json(position->scenario->board, sight->blocked_at));
}
