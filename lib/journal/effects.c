/* What an order changed, as a journal records it. */
#include "journal/game.h"

#include <string.h>

static void write_key(const char *key, bool is_first, ump_text *text)
{
    ump_text_put(text, is_first ? "" : ",");
    ump_json_write_string(key, text);
    ump_text_put(text, ":");
}

/* Writes the changes to one unit, or to the game, from `next` on. Returns the first after them. */
static int write_values(const ump_position *after, int number, const ump_value_changes *changes,
                        int next, ump_text *text)
{
    const ump_unit *unit = ump_unit_or_game(after, number);
    ump_text_put(text, "{");
    for (int last = -1; next < changes->count && changes->list[next].unit == number; next++) {
        int index = changes->list[next].index;
        index -= unit && index == UMP_Y_VALUE;
        if (index == last)
            continue;
        write_key(ump_value_name(after->scenario->plan, unit, index), last < 0, text);
        ump_json_append(ump_one_value_json(after, unit, index), 0, text);
        last = index;
    }
    ump_text_put(text, "}");
    return next;
}

void ump_write_effects(const ump_position *after, const ump_value_changes *changes, ump_text *text)
{
    ump_text_put(text, "{\"game\":");
    int first = write_values(after, UMP_WHOLE_GAME, changes, 0, text);
    ump_text_put(text, ",\"units\":{");
    for (int next = first; next < changes->count;) {
        int unit = changes->list[next].unit;
        write_key(after->units[unit].name, next == first, text);
        next = write_values(after, unit, changes, next, text);
    }
    ump_text_put(text, "}}");
}

/* Through text, so that numbers compare as they are recorded. */
json_t *ump_effects_json(const ump_position *after, const ump_value_changes *changes)
{
    ump_text text = {0};
    ump_write_effects(after, changes, &text);
    json_t *effects = text.failed ? NULL : ump_json_loadb(text.bytes, (size_t)text.length, 0, NULL);
    ump_text_free(&text);
    return effects;
}
