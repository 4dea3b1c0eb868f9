/* Replacing an old order. It and all after it are taken back and given again, in lines that count
 * only together. */
#include "call/game_steps.h"

#include "journal/later_orders.h"
#include "journal/order_text.h"
#include "journal/own_dice.h"
#include "render/render.h"

#include <stdlib.h>

struct amendment {
    ump_writer writer;
    ump_referee *referee;
    ump_position before;
    json_t *old_lines; /* from the amended one on */
    ump_respelling respelling;
    ump_own_dice own_dice;

    json_t *entries; /* of the reply, one for each order that has been given again */
    ump_text changed;
    ump_text warning;   /* of the amended order */
    ump_error *refusal; /* of a later order that can no longer even be tried */
};

static int number_of(json_t *line)
{
    return (int)json_integer_value(json_object_get(line, "line"));
}

static bool take_back_from(struct amendment *amendment, int first, ump_error **error)
{
    ump_writer *writer = &amendment->writer;
    const ump_game *game = writer->game;
    for (int i = first; i < game->order_count; i++)
        ump_json_push(&amendment->old_lines, ump_standing_line(game, i));
    if (!amendment->old_lines)
        return ump_fail_memory(error);
    if (!ump_trace_dice(game, first, &amendment->own_dice, error))
        return false;
    writer->more_follows = true;
    while (game->order_count > first) {
        writer->amends = game->orders[game->order_count - 1].line;
        if (!ump_record_undo(writer, error))
            return false;
    }
    return true;
}

static void print_verdict(const char *heading, json_t *line, ump_text *text)
{
    const char *verdict = ump_json_text(line, "verdict");
    ump_text words = {0};
    ump_text_add(&words, "%s: %s", heading, *verdict ? verdict : "Done");
    ump_text_put(text, "  ");
    ump_text_wrap(text, ump_text_string(&words), 4, UMP_PAGE_WIDTH);
    ump_text_release(&words, text);
}

static void print_entry(json_t *old, json_t *line, const ump_turn *turn, ump_text *text)
{
    ump_text words = {0};
    ump_text_add(&words, "Line %d, now line %d: %s", number_of(old), number_of(line),
                 ump_json_text(line, "order"));
    ump_text_put(text, "\n");
    ump_text_wrap(text, ump_text_string(&words), 4, UMP_PAGE_WIDTH);
    ump_text_release(&words, text);
    if (strcmp(ump_json_text(old, "verdict"), ump_json_text(line, "verdict")) != 0) {
        print_verdict("Was", old, text);
        print_verdict("Now", line, text);
    }
    for (int i = 0; i < turn->spare_count; i++)
        ump_text_add(text, "%s %d", i ? "," : "  Unused dice:", turn->faces[turn->face_count + i]);
    ump_text_put(text, turn->spare_count ? "\n" : "");
}

/* Effects are left out, since a loss of the same size leaves another strength. */
static bool differs(json_t *old, json_t *line)
{
    static const char *const keys[] = {"order", "verdict"};
    for (int i = 0; i < UMP_LENGTH(keys); i++)
        if (strcmp(ump_json_text(old, keys[i]), ump_json_text(line, keys[i])) != 0)
            return true;
    return !json_equal(json_object_get(old, "dice"), json_object_get(line, "dice"));
}

static void add_entry(struct amendment *amendment, json_t *old, bool is_amended)
{
    const ump_game *game = amendment->writer.game;
    const ump_turn *turn = &amendment->referee->turn;
    json_t *line = ump_standing_line(game, game->order_count - 1);
    bool changed = differs(old, line);
    if (changed || is_amended)
        print_entry(old, line, turn, &amendment->changed);
    if (!is_amended && turn->spare_count && !ump_is_traced(&amendment->own_dice, number_of(old)))
        ump_text_put(&amendment->changed,
                     "  Its dice may have moved to other units, as the rules have changed since\n");
    json_t *entry =
        json_pack("{sisssOsssbs{sissss}}", "line", number_of(line), "order",
                  ump_json_text(line, "order"), "dice", json_object_get(line, "dice"), "verdict",
                  ump_json_text(line, "verdict"), "changed", changed, "was", "line", number_of(old),
                  "order", ump_json_text(old, "order"), "verdict", ump_json_text(old, "verdict"));
    if (turn->spare_count)
        ump_json_set(&entry, "unused_dice",
                     ump_json_ints(turn->faces + turn->face_count, turn->spare_count));
    ump_json_push(&amendment->entries, entry);
    json_decref(line);
}

/* The amended order may be for other units, and then it takes the line's faces in turn. */
static ump_dice *dice_of_line(struct amendment *amendment, size_t index, const ump_order *order,
                              ump_error **error)
{
    json_t *old = json_array_get(amendment->old_lines, index);
    if (!ump_is_traced(&amendment->own_dice, number_of(old)))
        return ump_recorded_dice(old, error);
    ump_dice *own = ump_deal_own_dice(&amendment->own_dice, number_of(old),
                                      &amendment->writer.game->battle.position, order, error);
    if (!own || index || (size_t)own->count == json_array_size(json_object_get(old, "dice")))
        return own;
    ump_dice_free(own);
    return ump_recorded_dice(old, error);
}

/* With the old line's dice if `dice` is NULL. */
static ump_status give_in_place_of(struct amendment *amendment, size_t index,
                                   const ump_order *order, const char *words, ump_dice *dice,
                                   ump_error **error)
{
    json_t *old = json_array_get(amendment->old_lines, index);
    ump_dice *own = dice_of_line(amendment, index, order, error);
    amendment->writer.amends = number_of(old);
    amendment->writer.more_follows = index + 1 < json_array_size(amendment->old_lines);
    ump_status status = own ? ump_give_order(&amendment->writer, amendment->referee, order, words,
                                             dice ? dice : own, error)
                            : UMP_FAILED;
    if (status == UMP_RESOLVED)
        add_entry(amendment, old, index == 0);
    ump_dice_free(own);
    return status;
}

static ump_status give_amended(struct amendment *amendment, const char *text, ump_dice *dice,
                               ump_error **error)
{
    const ump_position *now = &amendment->writer.game->battle.position;
    const char *old = ump_json_text(json_array_get(amendment->old_lines, 0), "order");
    ump_order order;
    ump_text words = {0};
    ump_status status = UMP_FAILED;
    if (ump_read_order(now, text, &order, &words, error) &&
        (ump_find_respelling(now, old, &order, &amendment->respelling) || ump_fail_memory(error)))
        status = give_in_place_of(amendment, 0, &order, words.bytes, dice, error);
    ump_text_put(&amendment->warning, ump_text_string(&amendment->referee->warning));
    ump_text_free(&words);
    return status;
}

/* What was good input when it was typed is no slip of this amendment's, but a bar to it. */
static ump_status give_later(struct amendment *amendment, size_t index, ump_error **error)
{
    ump_order order;
    ump_text words = {0};
    ump_error *faults = NULL;
    ump_status status = UMP_FAILED;
    if (ump_read_later_order(&amendment->writer.game->battle.position,
                             json_array_get(amendment->old_lines, index), &amendment->respelling,
                             &order, &words, &faults))
        status = give_in_place_of(amendment, index, &order, words.bytes, NULL, &faults);
    ump_text_free(&words);
    if (!faults || ump_lacks_memory(faults) || amendment->writer.spoilt)
        return ump_pass_on(error, faults) ? status : UMP_FAILED;
    amendment->refusal = faults;
    return UMP_NOT_ALLOWED;
}

static ump_report *report_on_changes(struct amendment *amendment, ump_error **error)
{
    const ump_game *game = amendment->writer.game;
    int later = (int)json_array_size(amendment->old_lines) - 1;
    ump_text words = {0};
    ump_text text = {0};
    ump_text_add(&words, "Line %d is amended", number_of(json_array_get(amendment->old_lines, 0)));
    if (later)
        ump_text_add(&words, ", and %d later {order is|orders are} ruled on again", later);
    json_t *data = json_pack("{sssisO}", "verdict", ump_text_string(&words), "line",
                             game->line_count - later, "ruled_again", amendment->entries);
    ump_print_paragraph(&words, 0, &text);
    ump_text_put(&text, ump_text_string(&amendment->changed));
    ump_json_set(&data, "effects", ump_tell_changes(game, &amendment->before, &text));
    if (amendment->warning.length) {
        ump_json_set_text(&data, "warning", amendment->warning.bytes);
        ump_text_add(&words, "Warning: %s", amendment->warning.bytes);
        ump_text_put(&text, "\n");
        ump_print_paragraph(&words, 0, &text);
    }
    text.failed |= amendment->changed.failed || amendment->warning.failed;
    return ump_game_step_report(game, data, UMP_RESOLVED, &text, error);
}

static void write_obstacle(const struct amendment *amendment, size_t index, ump_status status,
                           ump_text *words)
{
    json_t *old = json_array_get(amendment->old_lines, index);
    ump_text_put(words, "Nothing is amended, since ");
    if (index)
        ump_text_add(words, "line %d (%s)", number_of(old), ump_json_text(old, "order"));
    else
        ump_text_add(words, "the new order for line %d", number_of(old));
    ump_text_put(words,
                 status == UMP_NEEDS_DICE ? " would need more dice. " : " would not stand. ");
    if (amendment->refusal)
        ump_text_add(words, "%s: %s", ump_error_where(amendment->refusal),
                     ump_error_message(amendment->refusal));
    else
        ump_write_verdict(&amendment->referee->turn, ump_stopped_action(amendment->referee), words);
}

static void write_remedy(const struct amendment *amendment, size_t index, ump_status status,
                         ump_text *words)
{
    int left = (int)(json_array_size(amendment->old_lines) - index);
    if (index)
        ump_text_add(words, "To go on, undo %d {order|orders}, amend, and then redo or retype %s",
                     left, left > 1 ? "each" : "it");
    else if (status == UMP_NEEDS_DICE)
        ump_text_put(words, "Give all of its dice with the amendment");
}

/* The game must be as it was again, since the report tells where it stands. */
static ump_report *report_on_obstacle(const struct amendment *amendment, size_t index,
                                      ump_status status, ump_error **error)
{
    const ump_game *game = amendment->writer.game;
    const ump_referee *referee = amendment->referee;
    json_t *data = amendment->refusal ? json_object()
                                      : ump_turn_json(&referee->turn, ump_stopped_action(referee));
    ump_text words = {0};
    ump_text text = {.failed = game->journal.failed};
    write_obstacle(amendment, index, status, &words);
    ump_json_set_text(&data, "verdict", ump_text_string(&words));
    ump_json_set(&data, "stopped_at",
                 json_integer(number_of(json_array_get(amendment->old_lines, index))));
    ump_print_paragraph(&words, 0, &text);
    write_remedy(amendment, index, status, &words);
    if (words.length || words.failed)
        ump_print_paragraph(&words, 0, &text);
    return ump_game_step_report(game, data, status, &text, error);
}

/* Ends the writer. */
static ump_report *amend(struct amendment *amendment, int first, const char *text, ump_dice *dice,
                         ump_error **error)
{
    ump_status status = take_back_from(amendment, first, error)
                            ? give_amended(amendment, text, dice, error)
                            : UMP_FAILED;
    size_t index = 0;
    while (status == UMP_RESOLVED && ++index < json_array_size(amendment->old_lines))
        status = give_later(amendment, index, error);
    if (status == UMP_RESOLVED)
        return ump_keep_if_written(&amendment->writer, report_on_changes(amendment, error), error);
    ump_writer_end(&amendment->writer, false, error);
    return status == UMP_FAILED ? NULL : report_on_obstacle(amendment, index, status, error);
}

ump_report *ump_game_amend(ump_game *game, size_t line, const char *order, ump_dice *dice,
                           ump_error **error)
{
    struct amendment amendment = {0};
    /* Dice that failed to be made must not pass for the line's own. */
    bool is_whole = game && order && (dice || !error || !*error);
    if (!(is_whole ? ump_writer_begin(&amendment.writer, game, error) : ump_fail_null(error)))
        return NULL;
    int first = ump_find_standing(game, line, error);
    amendment.referee = first < 0 ? NULL : ump_referee_new(UMP_TELL_REASONS, error);
    amendment.before = ump_remember_position(game);
    amendment.old_lines = json_array();
    amendment.entries = json_array();
    ump_report *report = amendment.referee && (amendment.before.units || ump_fail_memory(error))
                             ? amend(&amendment, first, order, dice, error)
                             : ump_keep_if_written(&amendment.writer, NULL, error);
    ump_error_free(amendment.refusal);
    ump_text_free(&amendment.warning);
    ump_text_free(&amendment.changed);
    ump_respelling_free(&amendment.respelling);
    ump_own_dice_free(&amendment.own_dice);
    json_decref(amendment.entries);
    json_decref(amendment.old_lines);
    free(amendment.before.units);
    ump_referee_free(amendment.referee);
    return report;
}
