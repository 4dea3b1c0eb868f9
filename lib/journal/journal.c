/* The lines of a journal. Reading one applies its recorded effects and never runs a rule, so a
 * later correction to the rules cannot change or lock an old game. */
#include "journal/game.h"

#include "base/utf8.h"
#include "io/platform.h"
#include "journal/line_dice.h"

#include <stdlib.h>
#include <string.h>

/* Every line ends with this, sixteen hexadecimal digits and `"}`. */
static const char sum_key[] = ",\"sum\":\"";
enum { SUM_LENGTH = sizeof sum_key - 1 + 16 + 2 };

/* FNV-1a. It guards against damage, not against forgery. */
uint64_t ump_hash(const char *bytes, size_t size)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001B3);
    return hash;
}

static void write_sum(const char *start, size_t length, char sum[SUM_LENGTH + 1])
{
    char *at = sum + sizeof sum_key - 1;
    uint64_t hash = ump_hash(start, length);
    memcpy(sum, sum_key, sizeof sum_key);
    for (int shift = 60; shift >= 0; shift -= 4)
        *at++ = "0123456789abcdef"[hash >> shift & 15];
    memcpy(at, "\"}", 3);
}

void ump_seal_line(ump_text *lines, int start)
{
    if (lines->failed)
        return;
    char sum[SUM_LENGTH + 1];
    write_sum(lines->bytes + start, (size_t)(lines->length - start), sum);
    ump_text_put(lines, sum);
    ump_text_put(lines, "\n");
}

void ump_write_line(json_t *line, ump_text *lines)
{
    int start = lines->length;
    ump_json_append(line, JSON_COMPACT, lines);
    if (!lines->failed)
        ump_text_cut(lines, lines->length - 1);
    ump_seal_line(lines, start);
}

static size_t trimmed(const char *start, size_t length)
{
    while (length > 0 && ump_is_space(start[length - 1]))
        length--;
    return length;
}

static bool has_good_sum(const char *start, size_t length)
{
    char sum[SUM_LENGTH + 1];
    if (length <= SUM_LENGTH)
        return false;
    write_sum(start, length - SUM_LENGTH, sum);
    return memcmp(sum, start + length - SUM_LENGTH, SUM_LENGTH) == 0;
}

json_t *ump_parse_line(const char *start, size_t length)
{
    length = trimmed(start, length);
    return has_good_sum(start, length) ? ump_json_loadb(start, length, JSON_REJECT_DUPLICATES, NULL)
                                       : NULL;
}

json_t *ump_line_at(const ump_game *game, int offset)
{
    const char *start = game->journal.bytes + offset;
    return ump_parse_line(start, strcspn(start, "\n"));
}

json_t *ump_standing_line(const ump_game *game, int order)
{
    return ump_line_at(game, game->orders[order].offset);
}

ump_value_changes ump_changes_of(const ump_game *game, int order)
{
    int first = game->orders[order].first_change;
    int end =
        order + 1 < game->order_count ? game->orders[order + 1].first_change : game->history.count;
    return (ump_value_changes){end > first ? game->history.list + first : NULL, end - first, 0};
}

/* The line's number goes in, so no two orders throw alike, even one that is given again. */
bool ump_game_dice(const ump_game *game, ump_dice *dice, ump_error **error)
{
    *dice = ump_line_dice(game->seed, game->line_count + 1);
    return !game->has_system_dice || ump_system_random(&dice->generator, sizeof dice->generator) ||
           ump_fail(error, UMP_ERROR_FILE, game->battle.name,
                    "takes its dice from the system, which has none to give. Throw them yourself");
}

static void keep_undone(ump_game *game, const ump_standing *order, const ump_node *line)
{
    if (game->orders_since_undo)
        game->undone_count = game->undone_face_count = game->orders_since_undo = 0;
    json_t *dice = json_object_get(line->json, "dice");
    ump_undone undone = {order->offset, game->undone_face_count, (int)json_array_size(dice)};
    if (!UMP_RESERVE(game->undone, game->undone_capacity, game->undone_count + 1) ||
        !UMP_RESERVE(game->undone_faces, game->undone_face_capacity,
                     undone.first_face + undone.face_count + 1)) {
        ump_fail_memory(line->faults);
        return;
    }
    game->undone[game->undone_count++] = undone;
    for (size_t i = 0; i < json_array_size(dice); i++)
        game->undone_faces[game->undone_face_count++] =
            (int)json_integer_value(json_array_get(dice, i));
}

/* Units are tested in the order of the roster, so one that is added again needs its old place. */
static void drop_empty_places(ump_battle *battle)
{
    ump_position *now = &battle->position;
    while (now->unit_count > battle->first_unit_count &&
           ump_is_blank(&now->units[now->unit_count - 1]))
        now->unit_count--;
}

static void take_back(ump_game *game, const ump_node *line)
{
    const ump_standing *last = game->order_count ? &game->orders[game->order_count - 1] : NULL;
    if (!last || json_integer_value(json_object_get(line->json, "undo")) != last->line) {
        ump_node_fail(line, "takes back an order that is not the last");
        return;
    }
    /* An amendment gives again all that it takes back, so it leaves nothing to redo. */
    if (!json_object_get(line->json, "amends"))
        keep_undone(game, last, line);
    ump_apply_effects(game, line);
    game->history.count = last->first_change;
    game->order_count--;
    drop_empty_places(&game->battle);
}

bool ump_open_order(ump_game *game)
{
    const ump_position *now = &game->battle.position;
    if (!UMP_RESERVE(game->orders, game->order_capacity, game->order_count + 1))
        return false;
    game->orders[game->order_count++] =
        (ump_standing){game->line_count + 1, game->journal.length, game->history.count, now->turn,
                       now->phase,           now->active};
    game->orders_since_undo++;
    return true;
}

/* An order that is only given again does not close the run of undos before it. */
static void apply_order(ump_game *game, const ump_node *line)
{
    bool is_redone = json_object_get(line->json, "redo") && game->undone_count;
    if (is_redone)
        game->undone_face_count = game->undone[--game->undone_count].first_face;
    if (is_redone || json_object_get(line->json, "amends"))
        game->orders_since_undo--;
    ump_apply_effects(game, line);
}

static void apply_line(ump_game *game, const ump_node *line)
{
    if (json_object_get(line->json, "undo"))
        take_back(game, line);
    else if (ump_open_order(game))
        apply_order(game, line);
    else
        ump_fail_memory(line->faults);
}

/* Undo, verify and the reports take these as they find them. */
static bool check_members(const ump_node *line)
{
    json_t *dice = json_object_get(line->json, "dice");
    bool good = json_is_string(json_object_get(line->json, "order")) && json_is_array(dice) &&
                json_is_object(json_object_get(line->json, "effects"));
    for (size_t i = 0; i < json_array_size(dice); i++)
        good &= json_is_integer(json_array_get(dice, i));
    return good || ump_node_fail(line, "needs its \"order\" as text, its \"dice\" as a list of "
                                       "faces, and its \"effects\" as an object");
}

void ump_name_line(const ump_game *game, int line, char name[UMP_LINE_NAME])
{
    (void)snprintf(name, UMP_LINE_NAME, "%.400s, line %d", game->battle.name, line);
}

static bool read_line(ump_game *game, const char *start, size_t length, ump_line_fn *visit,
                      void *context, ump_error **faults)
{
    char where[UMP_LINE_NAME];
    ump_name_line(game, game->line_count + 1, where);
    if (!has_good_sum(start, length))
        return ump_fail(faults, UMP_ERROR_FILE, where,
                        "is damaged: its checksum does not match. Nothing has been changed. The "
                        "lines before it make a whole game");
    if (!ump_json_within_limits(where, start, length, faults))
        return false;
    json_t *json = ump_parse_line(start, length);
    ump_node line = ump_node_root(json, where, faults);
    json_int_t number = json_integer_value(json_object_get(json, "line"));
    bool going = true;
    if (!json)
        ump_fail(faults, UMP_ERROR_FILE, where, "cannot be read as JSON");
    else if (number != game->line_count + 1)
        ump_node_fail(
            &line,
            "was written as line %lld, so a line before it is missing, repeated or out of order",
            (long long)number);
    else if (check_members(&line) && (going = !visit || visit(context, game, json)))
        apply_line(game, &line);
    json_decref(json);
    if (*faults || !going)
        return false;
    game->line_count++;
    ump_text_write(&game->journal, start, length);
    ump_text_put(&game->journal, "\n");
    return !game->journal.failed || ump_fail_memory(faults);
}

bool ump_read_new_line(ump_game *game, const ump_text *line, ump_error **error)
{
    ump_error *faults = NULL;
    read_line(game, line->bytes, trimmed(line->bytes, (size_t)line->length), NULL, NULL, &faults);
    return ump_pass_on(error, faults);
}

static bool awaits_more(const char *start, size_t length)
{
    size_t mark = strlen(UMP_MORE_FOLLOWS);
    return length > mark + SUM_LENGTH &&
           memcmp(start + length - SUM_LENGTH - mark, UMP_MORE_FOLLOWS, mark) == 0 &&
           has_good_sum(start, length);
}

/* How much of the text is left without a torn last line, and an amendment that lacks its end. */
static size_t finished_size(const char *text, size_t size)
{
    size_t finished = size;
    for (size_t end = trimmed(text, size); end > 0;) {
        size_t start = end;
        while (start > 0 && text[start - 1] != '\n')
            start--;
        bool torn =
            !memchr(text + end, '\n', size - end) && !has_good_sum(text + start, end - start);
        if (!torn && !awaits_more(text + start, end - start))
            break;
        finished = start;
        end = trimmed(text, start);
    }
    return finished;
}

bool ump_read_lines(ump_game *game, const char *text, size_t size, size_t *used, ump_line_fn *visit,
                    void *context, ump_error **error)
{
    ump_error *faults = NULL;
    size = finished_size(text, size);
    for (*used = 0; *used < size;) {
        const char *start = text + *used;
        const char *end = memchr(start, '\n', size - *used);
        size_t whole = end ? (size_t)(end - start) + 1 : size - *used;
        size_t length = trimmed(start, whole);
        if (length && !read_line(game, start, length, visit, context, &faults))
            break;
        *used += whole;
    }
    return ump_pass_on(error, faults);
}

void ump_rewind(ump_game *game, int length)
{
    ump_text text = game->journal;
    int header = (int)strcspn(text.bytes, "\n") + 1;
    ump_unmake_changes(&game->battle.position, game->history.list, game->history.count);
    game->battle.position.unit_count = game->battle.first_unit_count;
    game->history.count = game->order_count = 0;
    game->undone_count = game->undone_face_count = game->orders_since_undo = 0;
    game->line_count = 1;
    game->journal.length = header;
    game->journal.failed = false;
    char *copy = malloc((size_t)length + 1);
    size_t used;
    if (copy)
        memcpy(copy, text.bytes, (size_t)length);
    game->journal.bytes[header] = '\0';
    game->journal.failed = !copy || !ump_read_lines(game, copy + header, (size_t)(length - header),
                                                    &used, NULL, NULL, NULL);
    free(copy);
}
