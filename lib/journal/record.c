/* Adding orders and undos to a journal. */
#include "journal/game.h"

#include <stdlib.h>
#include <string.h>

static bool has_room(const ump_game *game, int length, ump_error **error)
{
    return length <= UMP_LARGEST_JOURNAL ||
           ump_fail(error, UMP_ERROR_LIMIT, game->battle.name, "has reached the limit of %d MB",
                    UMP_LARGEST_JOURNAL >> 20);
}

/* A line with too many dice could not be read back. */
static bool check_last_line(const ump_game *game, int start, ump_error **error)
{
    int length = game->journal.length - start;
    if (length < UMP_MOST_JSON_VALUES)
        return true;
    char where[UMP_LINE_NAME];
    ump_name_line(game, game->line_count, where);
    return ump_json_within_limits(where, game->journal.bytes + start, (size_t)length, error);
}

static void write_basis(unsigned basis, ump_text *line)
{
    for (unsigned bit = UMP_PRINTED; bit <= UMP_USER; bit <<= 1) {
        if (!(basis & bit))
            continue;
        ump_text_put(line, basis & (bit - 1) ? "," : "");
        ump_json_write_string(ump_basis_name(bit), line);
    }
}

/* Straight into text, since building a document would take most of an automatic game's time. */
static void write_order_line(const ump_referee *referee, int number, const char *words,
                             ump_text *line)
{
    const ump_turn *turn = &referee->turn;
    ump_text_add(line, "{\"line\":%d,\"order\":", number);
    ump_json_write_string(words, line);
    ump_text_put(line, ",\"dice\":[");
    for (int i = 0; i < turn->face_count; i++)
        ump_text_add(line, i ? ",%d" : "%d", turn->faces[i]);
    ump_text_put(line, "]");
    if (referee->verdict.length) {
        ump_text_put(line, ",\"verdict\":");
        ump_json_write_string(referee->verdict.bytes, line);
    }
    ump_text_put(line, ",\"basis\":[");
    write_basis(turn->basis, line);
    ump_text_put(line, referee->overrules ? "],\"by_umpire\":true,\"effects\":" : "],\"effects\":");
    ump_write_effects(&referee->play.now, &referee->changes, line);
}

static void write_marks(const ump_writer *writer, ump_text *line)
{
    if (writer->amends)
        ump_text_add(line, ",\"amends\":%d", writer->amends);
    if (writer->redoes)
        ump_text_add(line, ",\"redo\":%d", writer->redoes);
    ump_text_put(line, writer->more_follows ? UMP_MORE_FOLLOWS : "");
}

/* Takes over `text`, which is a line that lacks its sum and its closing brace. */
static bool add_by_reading(ump_writer *writer, ump_text *text, ump_error **error)
{
    ump_game *game = writer->game;
    write_marks(writer, text);
    ump_seal_line(text, 0);
    bool added = text->failed ? ump_fail_memory(error)
                              : has_room(game, game->journal.length + text->length, error) &&
                                    ump_read_new_line(game, text, error);
    ump_text_free(text);
    writer->spoilt |= !added;
    return added;
}

/* The referee has checked that every changed value can be read back, so the game stands as its
 * file would open. */
bool ump_record_order(ump_writer *writer, const ump_referee *referee, const char *words,
                      ump_error **error)
{
    ump_game *game = writer->game;
    ump_value_changes *history = &game->history;
    const ump_value_changes *changes = &referee->changes;
    /* New names and labels are the order's, and the game makes its own by reading them. */
    if (ump_changes_roster(changes) || writer->amends || writer->redoes) {
        ump_text text = {0};
        write_order_line(referee, game->line_count + 1, words, &text);
        return add_by_reading(writer, &text, error);
    }
    if (!UMP_RESERVE(history->list, history->capacity, history->count + changes->count + 1) ||
        !ump_open_order(game))
        return ump_fail_memory(error);
    for (int i = 0; i < changes->count; i++)
        history->list[history->count++] = changes->list[i];
    ump_commit(referee, &game->battle.position);
    int start = game->journal.length;
    write_order_line(referee, ++game->line_count, words, &game->journal);
    ump_seal_line(&game->journal, start);
    bool added = game->journal.failed ? ump_fail_memory(error)
                                      : has_room(game, game->journal.length, error) &&
                                            check_last_line(game, start, error);
    writer->spoilt |= !added;
    return added;
}

/* The umpire may do what the rules would not, but he is told of a likely slip. */
ump_status ump_give_order(ump_writer *writer, ump_referee *referee, const ump_order *order,
                          const char *words, ump_dice *dice, ump_error **error)
{
    const ump_position *now = &writer->game->battle.position;
    ump_dice own;
    if (!dice && !ump_game_dice(writer->game, &own, error))
        return UMP_FAILED;
    ump_status status = ump_apply(referee, now, order, dice ? dice : &own);
    referee->turn.dice = NULL;
    if (status == UMP_FAILED)
        ump_referee_report(referee, error);
    if (status != UMP_RESOLVED)
        return status;
    bool recorded = (!referee->overrules || ump_warn_of_slips(referee, now, error)) &&
                    ump_record_order(writer, referee, words, error);
    return recorded ? UMP_RESOLVED : UMP_FAILED;
}

bool ump_position_before(const ump_game *game, int count, ump_position *before)
{
    const ump_position *now = &game->battle.position;
    int first = game->orders[game->order_count - count].first_change;
    before->units = calloc((size_t)now->unit_count, sizeof *now->units);
    if (!before->units)
        return false;
    ump_copy_position(before, now);
    if (first < game->history.count)
        ump_unmake_changes(before, game->history.list + first, game->history.count - first);
    return true;
}

json_t *ump_effects_of_undoing(const ump_game *game, int count)
{
    ump_position before;
    ump_value_changes changes = {0};
    json_t *effects = ump_position_before(game, count, &before) &&
                              ump_find_changes(&game->battle.position, &before, &changes)
                          ? ump_effects_json(&before, &changes)
                          : NULL;
    free(changes.list);
    free(before.units);
    return effects;
}

/* The game learns of an undo by reading it, as it may bring back an old version's value. */
bool ump_record_undo(ump_writer *writer, ump_error **error)
{
    ump_game *game = writer->game;
    json_t *undone = ump_standing_line(game, game->order_count - 1);
    ump_text text = {0};
    ump_json_append(json_pack("{sisisOsOso}", "line", game->line_count + 1, "undo",
                              game->orders[game->order_count - 1].line, "order",
                              json_object_get(undone, "order"), "dice",
                              json_object_get(undone, "dice"), "effects",
                              ump_effects_of_undoing(game, 1)),
                    JSON_COMPACT, &text);
    ump_text_cut(&text, ump_max(text.length - 1, 0));
    json_decref(undone);
    return add_by_reading(writer, &text, error);
}
