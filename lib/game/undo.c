/* Taking orders back, and finding the dice with which to give one again. */
#include "game/play.h"

#include "game/show.h"
#include "render/render.h"

#include <stdlib.h>

/* The effects that take the game back to before its last `count` orders. */
static json_t *effects_of_undoing(ump_play *play, int count)
{
    const ump_game *game = play->game;
    ump_play_copy_position(play);
    ump_restore(game, game->orders[game->order_count - count].formers, &play->position);
    return ump_effects_json(game, &play->position);
}

static json_t *undo_line(ump_play *play)
{
    const ump_game *game = play->game;
    json_t *undone = ump_standing_line(game, game->order_count - 1);
    json_t *line = json_pack(
        "{sisisOsOso}", "line", game->line_count + 1, "undo",
        game->orders[game->order_count - 1].line, "order", json_object_get(undone, "order"), "dice",
        json_object_get(undone, "dice"), "effects", effects_of_undoing(play, 1));
    json_decref(undone);
    return line;
}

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
static ump_report *take_back(ump_writer *writer, ump_play *play, int count, ump_error **error)
{
    json_t *effects = effects_of_undoing(play, count);
    ump_text changes = {0};
    ump_print_effects(writer->game, effects, &changes);
    ump_text text = {0};
    json_t *reply = NULL;
    json_t *orders = json_array();
    bool good = true;
    for (int i = 0; good && i < count; i++) {
        json_t *line = undo_line(play);
        print_taken_back(line, &text);
        ump_json_push(&orders, json_incref(json_object_get(line, "order")));
        json_decref(reply);
        reply = json_copy(line);
        good = ump_writer_add(writer, line, error);
    }
    ump_json_set(&reply, "effects", effects);
    ump_json_set(&reply, "taken_back", orders);
    ump_text_put(&text, ump_text_string(&changes));
    ump_text_release(&changes, &text);
    if (good)
        return ump_game_step_report(writer->game, reply, UMP_RESOLVED, &text, error);
    json_decref(reply);
    ump_text_free(&text);
    return NULL;
}

static bool can_undo(const ump_game *game, size_t count, ump_error **error)
{
    if (game->order_count == 0)
        return ump_fail(error, UMP_ERROR_USAGE, game->name, "has no order to take back");
    if (count == 0 || count > (size_t)game->order_count)
        return ump_fail(error, UMP_ERROR_VALUE, game->name,
                        "has %d {order|orders} to take back, so give a number from 1 to %d",
                        game->order_count, game->order_count);
    return true;
}

static ump_report *undo(ump_writer *writer, size_t count, ump_error **error)
{
    ump_play *play =
        can_undo(writer->game, count, error) ? ump_play_new(writer->game, error) : NULL;
    ump_report *report = play ? take_back(writer, play, (int)count, error) : NULL;
    ump_play_free(play);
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
    ump_fail(error, UMP_ERROR_USAGE, game->name,
             "has moved on in another program. Nothing has been taken back, so look at the game, "
             "and undo again if you still mean to");
    return ump_keep_if_written(&writer, NULL, error);
}

static const int *faces_of(const ump_game *game, const ump_undone *undone, size_t *count)
{
    if (count)
        *count = undone ? (size_t)undone->face_count : 0;
    return undone ? game->undone_faces + undone->first_face : NULL;
}

const int *ump_game_undone_dice(const ump_game *game, size_t *count)
{
    bool has = game && game->undone_count && !game->orders_since_undo;
    return faces_of(game, has ? &game->undone[game->undone_count - 1] : NULL, count);
}

/* What makes an order the same one, amended: its verb, its first unit and if need be its target. */
struct identity {
    const ump_verb *verb;
    const ump_unit *unit, *target;
    bool is_given_again;
};

static struct identity identify(ump_play *play, const char *order)
{
    ump_play_start(play, NULL, false);
    ump_read_order(play, order);
    return (struct identity){play->verb, play->order.units[0], play->order.targets[0], false};
}

static struct identity identify_line(ump_play *play, int offset, ump_error **faults)
{
    json_t *line = ump_line_at(play->game, offset);
    struct identity identity = identify(play, ump_json_text(line, "order"));
    if (!line || ump_play_lacks_memory(play))
        ump_fail_memory(faults);
    json_decref(line);
    return identity;
}

/* Claims the earliest undone order that is the same as `given`, or else that differs only in its
 * target. Returns its place, or -1. */
static int claim(struct identity *undone, int count, struct identity given)
{
    int found = -1;
    for (int i = 0; i < count; i++) {
        if (undone[i].is_given_again || undone[i].verb != given.verb ||
            undone[i].unit != given.unit)
            continue;
        if (found < 0 || undone[i].target == given.target || undone[found].target != given.target)
            found = i;
    }
    if (found >= 0)
        undone[found].is_given_again = true;
    return found;
}

static void fail_unmatched(const ump_game *game, const struct identity *undone, ump_error **faults)
{
    enum { MOST_NAMED = 5 };
    ump_text left = {0};
    for (int i = game->undone_count - 1, named = 0; i >= 0 && named < MOST_NAMED; i--) {
        if (undone[i].is_given_again)
            continue;
        json_t *line = ump_line_at(game, game->undone[i].offset);
        ump_text_add(&left, "%s%s", named++ ? "; " : "", ump_json_text(line, "order"));
        json_decref(line);
    }
    ump_fail(faults, UMP_ERROR_USAGE, "amend",
             "needs the same unit and kind of order as one that was taken back, to know whose "
             "dice to use: %s",
             ump_text_string(&left));
    ump_text_end(&left, faults);
}

static int find_amended(ump_play *play, const char *order, ump_error **faults)
{
    const ump_game *game = play->game;
    int count = game->undone_count;
    struct identity *undone = calloc((size_t)count, sizeof *undone);
    if (!undone) {
        ump_fail_memory(faults);
        return -1;
    }
    for (int i = 0; i < count; i++)
        undone[i] = identify_line(play, game->undone[i].offset, faults);
    for (int i = game->order_count - game->orders_since_undo; i < game->order_count; i++)
        claim(undone, count, identify_line(play, game->orders[i].offset, faults));
    int found = claim(undone, count, identify(play, order));
    if (play->faults)
        ump_play_report_failure(play, faults);
    else if (found < 0)
        fail_unmatched(game, undone, faults);
    free(undone);
    return *faults ? -1 : found;
}

const int *ump_game_dice_to_amend(const ump_game *game, const char *order, size_t *count,
                                  ump_error **error)
{
    if (!game || !order) {
        ump_fail_null(error);
        return faces_of(game, NULL, count);
    }
    if (game->orders_since_undo >= game->undone_count) {
        ump_fail(error, UMP_ERROR_USAGE, "amend", "needs an order that has just been taken back");
        return faces_of(game, NULL, count);
    }
    if (game->undone_count == 1)
        return faces_of(game, game->undone, count);
    ump_error *faults = NULL;
    ump_play *play = ump_play_new(game, &faults);
    int found = play ? find_amended(play, order, &faults) : -1;
    ump_play_free(play);
    ump_pass_on(error, faults);
    return faces_of(game, found < 0 ? NULL : &game->undone[found], count);
}
