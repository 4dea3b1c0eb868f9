/* Taking orders back, and giving them again. */
#include "call/game_steps.h"

#include "render/render.h"

static void print_taken_back(json_t *line, ump_text *text)
{
    ump_text words = {0};
    json_t *dice = json_object_get(line, "dice");
    ump_text_add(&words, "Taken back: %s", ump_json_text(line, "order"));
    for (size_t i = 0; i < json_array_size(dice); i++)
        ump_text_add(&words, "%s%d", i ? "," : ", with the dice ",
                     (int)json_integer_value(json_array_get(dice, i)));
    ump_print_paragraph(&words, 0, text);
}

/* The reply is the last undo's line, with the effects of them all. */
static ump_report *take_back(ump_writer *writer, int count, ump_error **error)
{
    const ump_game *game = writer->game;
    json_t *effects = ump_effects_of_undoing(game, count);
    ump_text changes = {0};
    ump_print_effects(&game->battle.position, effects, &changes);
    ump_text text = {0};
    json_t *reply = NULL;
    json_t *orders = json_array();
    bool good = true;
    for (int i = 0; good && i < count; i++) {
        int offset = game->journal.length;
        good = ump_record_undo(writer, error);
        json_decref(reply);
        reply = good ? ump_line_at(game, offset) : NULL;
        print_taken_back(reply, &text);
        ump_json_push(&orders, json_incref(json_object_get(reply, "order")));
    }
    json_object_del(reply, "sum");
    ump_json_set(&reply, "effects", effects);
    ump_json_set(&reply, "taken_back", orders);
    ump_text_put(&text, ump_text_string(&changes));
    ump_text_release(&changes, &text);
    if (good)
        return ump_game_step_report(game, reply, UMP_RESOLVED, &text, error);
    json_decref(reply);
    ump_text_free(&text);
    return NULL;
}

static bool can_undo(const ump_game *game, size_t count, ump_error **error)
{
    if (game->order_count == 0)
        return ump_fail(error, UMP_ERROR_USAGE, game->battle.name, "has no order to take back");
    if (count == 0 || count > (size_t)game->order_count)
        return ump_fail(error, UMP_ERROR_VALUE, game->battle.name,
                        "has %d {order|orders} to take back, so give a number from 1 to %d",
                        game->order_count, game->order_count);
    return true;
}

static ump_report *undo(ump_writer *writer, size_t count, ump_error **error)
{
    ump_report *report =
        can_undo(writer->game, count, error) ? take_back(writer, (int)count, error) : NULL;
    return ump_keep_if_written(writer, report, error);
}

ump_report *ump_game_undo(ump_game *game, ump_error **error)
{
    ump_writer writer;
    if (!(game ? ump_writer_begin(&writer, game, error) : ump_fail_null(error)))
        return NULL;
    return undo(&writer, 1, error);
}

ump_report *ump_game_undo_orders(ump_game *game, size_t count, ump_error **error)
{
    ump_writer writer;
    if (!(game ? ump_writer_begin(&writer, game, error) : ump_fail_null(error)))
        return NULL;
    if (!writer.news)
        return undo(&writer, count, error);
    ump_fail(error, UMP_ERROR_USAGE, game->battle.name,
             "has moved on in another program. Nothing has been taken back, so look at the game, "
             "and undo again if you still mean to");
    return ump_keep_if_written(&writer, NULL, error);
}

static bool can_redo(const ump_writer *writer, ump_error **error)
{
    const ump_game *game = writer->game;
    if (writer->news)
        return ump_fail(error, UMP_ERROR_USAGE, game->battle.name,
                        "has moved on in another program. Nothing has been given again, so look "
                        "at the game, and redo again if you still mean to");
    return (game->undone_count && !game->orders_since_undo) ||
           ump_fail(error, UMP_ERROR_USAGE, game->battle.name, "has no order to redo, since %s",
                    game->undone_count ? "a new one has been given after the last undo"
                                       : "none is taken back");
}

ump_report *ump_game_redo(ump_game *game, ump_dice *dice, ump_error **error)
{
    ump_writer writer;
    if (!(game && (dice || !error || !*error) ? ump_writer_begin(&writer, game, error)
                                              : ump_fail_null(error)))
        return NULL;
    if (!can_redo(&writer, error))
        return ump_keep_if_written(&writer, NULL, error);
    json_t *line = ump_line_at(game, game->undone[game->undone_count - 1].offset);
    ump_dice *own = line || ump_fail_memory(error) ? ump_recorded_dice(line, error) : NULL;
    writer.redoes = (int)json_integer_value(json_object_get(line, "line"));
    ump_report *report =
        own ? ump_order_in_words(&writer, ump_json_text(line, "order"), dice ? dice : own, error)
            : ump_keep_if_written(&writer, NULL, error);
    ump_dice_free(own);
    json_decref(line);
    return report;
}
