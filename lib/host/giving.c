/* Giving an order form, on a clone or in the game. */
#include "host/host.h"

#include "journal/order_text.h"
#include "resolve/ruling.h"

#include <stdlib.h>

struct ump_events {
    ump_referee *referee;
    ump_order order;
    ump_status status;
    ump_event_list list;
    ump_text why; /* it stopped */
};

ump_events *ump_events_new(ump_error **error)
{
    ump_events *events = calloc(1, sizeof *events);
    if (!events) {
        ump_fail_memory(error);
        return NULL;
    }
    events->status = UMP_FAILED;
    events->referee = ump_referee_new(UMP_TELL_REASONS, error);
    if (events->referee)
        return events;
    free(events);
    return NULL;
}

void ump_events_free(ump_events *events)
{
    if (!events)
        return;
    ump_referee_free(events->referee);
    ump_text_free(&events->why);
    free(events->list.list);
    free(events);
}

/* Dice that failed to be made must not pass for none, or for the game's own. */
static bool begin(ump_events *events, const ump_dice *dice, ump_error **error)
{
    if (events)
        events->status = UMP_FAILED;
    return (events && (dice || !error || !*error)) || ump_fail_null(error);
}

/* Writes down what came of the referee's order, or fails for want of memory. */
static ump_status take_down(ump_events *events, ump_status status, ump_error **error)
{
    const ump_referee *referee = events->referee;
    ump_text_cut(&events->why, 0);
    events->why.failed = false;
    if (status == UMP_FAILED)
        return status;
    if (status != UMP_RESOLVED)
        ump_write_verdict(&referee->turn, ump_stopped_action(referee), &events->why);
    if (status == UMP_RESOLVED ? ump_list_events(referee, &events->list) : !events->why.failed)
        return status;
    ump_fail_memory(error);
    return UMP_FAILED;
}

ump_status ump_position_give(ump_position *clone, const ump_order_form *form, ump_dice *dice,
                             ump_events *events, ump_error **error)
{
    if (!begin(events, dice, error) || !ump_check_clone(clone, error) ||
        !ump_read_form(clone, form, &events->order, error))
        return UMP_FAILED;
    ump_status status = ump_apply(events->referee, clone, &events->order, dice);
    if (status == UMP_FAILED)
        ump_referee_report(events->referee, error);
    events->status = take_down(events, status, error);
    if (events->status == UMP_RESOLVED)
        ump_commit(events->referee, clone);
    return events->status;
}

ump_status ump_game_give(ump_game *game, const ump_order_form *form, ump_dice *dice,
                         ump_events *events, ump_error **error)
{
    ump_writer writer;
    if (!begin(events, dice, error) ||
        !(game ? ump_writer_begin(&writer, game, error) : ump_fail_null(error)))
        return UMP_FAILED;
    ump_status status = UMP_FAILED;
    ump_text words = {0};
    if (ump_read_form(&game->battle.position, form, &events->order, error)) {
        ump_write_order(&game->battle.position, &events->order, &words);
        if (!words.failed)
            status =
                ump_give_order(&writer, events->referee, &events->order, words.bytes, dice, error);
    }
    ump_text_end(&words, error);
    status = take_down(events, status, error);
    if (ump_writer_end(&writer, status != UMP_FAILED, error))
        events->status = status;
    return events->status;
}

static bool is_resolved(const ump_events *events)
{
    return events && events->status == UMP_RESOLVED;
}

const ump_event *ump_events_at(const ump_events *events, size_t index)
{
    return is_resolved(events) && index < (size_t)events->list.count
               ? &events->list.list[index].event
               : NULL;
}

const char *ump_events_verdict(const ump_events *events)
{
    if (!events || events->status == UMP_FAILED)
        return "";
    return ump_text_string(is_resolved(events) ? &events->referee->verdict : &events->why);
}

const char *ump_events_warning(const ump_events *events)
{
    return is_resolved(events) && events->referee->warning.length ? events->referee->warning.bytes
                                                                  : NULL;
}

const int *ump_events_dice(const ump_events *events, size_t *count)
{
    const ump_turn *turn = events && events->status != UMP_FAILED ? &events->referee->turn : NULL;
    if (count)
        *count = turn ? (size_t)turn->face_count : 0;
    return turn ? turn->faces : NULL;
}

bool ump_events_needs(const ump_events *events, ump_needs *needs, ump_error **error)
{
    if (!events)
        return ump_fail_null(error);
    const ump_referee *referee = events->referee;
    return ump_turn_needs(&referee->turn,
                          events->status == UMP_FAILED ? NULL : ump_stopped_action(referee), needs,
                          error);
}
