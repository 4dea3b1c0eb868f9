/* Finding an order that is to be given again, and its dice. */
#include "journal/game.h"

#include "io/value_json.h"
#include "journal/order_text.h"

#include <stdlib.h>

ump_dice *ump_recorded_dice(json_t *line, ump_error **error)
{
    ump_text faces = {0};
    ump_write_json_value(json_object_get(line, "dice"), &faces);
    ump_dice *dice =
        faces.failed ? NULL : ump_dice_typed(ump_text_string(&faces), UMP_NO_RUNS, error);
    if (faces.failed)
        ump_fail_memory(error);
    ump_text_free(&faces);
    return dice;
}

static int standing_on(const ump_game *game, json_int_t line)
{
    for (int i = 0; i < game->order_count; i++)
        if (game->orders[i].line == line)
            return i;
    return -1;
}

/* Follows an order through each amendment and redo, to the last line that gave it. */
static json_int_t latest_line(const ump_game *game, json_int_t number, ump_error **error)
{
    const char *end = strchr(game->journal.bytes, '\n');
    for (int at = 2; at <= game->line_count; at++, end = strchr(end + 1, '\n')) {
        if (at <= number)
            continue;
        json_t *line = ump_line_at(game, (int)(end + 1 - game->journal.bytes));
        json_t *amends = json_object_get(line, "amends");
        if (!line)
            ump_fail_memory(error);
        if (!json_object_get(line, "undo") &&
            json_integer_value(amends ? amends : json_object_get(line, "redo")) == number)
            number = at;
        json_decref(line);
    }
    return number;
}

int ump_find_standing(const ump_game *game, size_t line, ump_error **error)
{
    const char *name = game->battle.name;
    bool exists = line > 1 && line <= (size_t)game->line_count;
    int order = exists ? standing_on(game, (json_int_t)line) : -1;
    if (order >= 0)
        return order;
    int moved = exists ? standing_on(game, latest_line(game, (json_int_t)line, error)) : -1;
    if (!game->order_count)
        ump_fail(error, UMP_ERROR_USAGE, name, "has no order that stands");
    else if (moved >= 0)
        ump_fail(error, UMP_ERROR_VALUE, name,
                 "the order of line %d has since been given again as line %d, so give that number",
                 (int)line, game->orders[moved].line);
    else
        ump_fail(error, UMP_ERROR_VALUE, name,
                 "has no order that stands on line %llu. The last is on line %d, and 'log' lists "
                 "them all",
                 (unsigned long long)line, game->orders[game->order_count - 1].line);
    return -1;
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
    int verb, unit, target; /* -1 for none */
    bool is_given_again;
};

static struct identity identify(const ump_game *game, const char *text, ump_error **error)
{
    ump_order order;
    ump_read_order(&game->battle.position, text, &order, NULL, error);
    return (struct identity){order.verb, order.unit_count ? order.units[0] : -1,
                             order.target_count ? order.targets[0] : -1, false};
}

/* An order that can no longer be read in full may still have its verb and its units. */
static struct identity identify_line(const ump_game *game, int offset, ump_error **faults)
{
    json_t *line = ump_line_at(game, offset);
    ump_error *unread = NULL;
    struct identity identity = identify(game, ump_json_text(line, "order"), &unread);
    if (!line || ump_lacks_memory(unread))
        ump_fail_memory(faults);
    ump_error_free(unread);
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

static int find_amended(const ump_game *game, const char *order, ump_error **faults)
{
    int count = game->undone_count;
    struct identity *undone = calloc((size_t)count, sizeof *undone);
    if (!undone) {
        ump_fail_memory(faults);
        return -1;
    }
    for (int i = 0; i < count; i++)
        undone[i] = identify_line(game, game->undone[i].offset, faults);
    for (int i = ump_max(game->order_count - game->orders_since_undo, 0); i < game->order_count;
         i++)
        claim(undone, count, identify_line(game, game->orders[i].offset, faults));
    int found = claim(undone, count, identify(game, order, faults));
    if (found < 0 && !*faults)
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
    int found = find_amended(game, order, &faults);
    ump_pass_on(error, faults);
    return faces_of(game, found < 0 ? NULL : &game->undone[found], count);
}
