/* What an order did to each unit, in words. */
#include "render/game.h"

#include "render/render.h"

#include <string.h>

/* What comes before a value. NULL for one that a ruleset declares, which goes by its key. */
static const char *words_for(const char *key)
{
    static const char *const words[][2] = {{"state", ""},
                                           {"role", ""},
                                           {"at", "at "},
                                           {"facing", "facing "},
                                           {"name", "now called "},
                                           {"side", "now with "},
                                           {"full", "full strength "},
                                           {"width", "width "},
                                           {"depth", "depth "},
                                           {"arrives", "arrives "}};
    int found = ump_names_find_same(UMP_NAMES(words, UMP_LENGTH(words)), key);
    return found < 0 ? NULL : words[found][1];
}

static void write_change(const ump_plan *plan, const ump_unit *unit, const char *key, json_t *value,
                         ump_text *text)
{
    if (strcmp(key, "strength") == 0) {
        ump_text_add(text, "%d -> ", unit->strength);
        ump_write_json_value(value, text);
        ump_text_add(text, "%s%s", *plan->strength_unit ? " " : "", plan->strength_unit);
        return;
    }
    if (json_is_null(value)) {
        ump_text_put(text, "off the board");
        return;
    }
    if (strcmp(key, "arrives") == 0 && json_is_number(value))
        ump_text_put(text, "arrives on turn ");
    else if (ump_find_param(&plan->traits, key) < 0 && words_for(key))
        ump_text_put(text, words_for(key));
    else
        ump_text_add(text, "%s=", key);
    ump_write_json_value(value, text);
}

/* The verdict tells of hiding, and the markers that the game keeps for itself are left out. */
static bool is_worth_telling(const ump_plan *plan, const ump_unit *unit, const char *key)
{
    int trait = ump_find_param(&plan->traits, key);
    if (trait >= 0)
        return !plan->traits.params[trait].rare && !(plan->codes >> trait & 1);
    for (int index = UMP_HIDDEN_VALUE; index < UMP_FIRST_TRAIT; index++)
        if (strcmp(key, ump_value_name(plan, unit, index)) == 0)
            return false;
    return true;
}

void ump_write_changes(const ump_plan *plan, const ump_unit *before, json_t *values, ump_text *text)
{
    int start = text->length;
    for (void *at = json_object_iter(values); at; at = json_object_iter_next(values, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        bool leaves =
            strcmp(key, "at") == 0 && strcmp(ump_json_text(values, "state"), "eliminated") != 0;
        if (json_is_object(value) || !is_worth_telling(plan, before, key) ||
            (json_is_null(value) && !leaves))
            continue;
        bool is_first = text->length == start;
        ump_text_add(text, "%s%s", is_first ? before->name : "", is_first ? ": " : ", ");
        write_change(plan, before, key, value, text);
    }
}

void ump_print_effects(const ump_position *before, json_t *effects, ump_text *text)
{
    json_t *units = json_object_get(effects, "units");
    bool first = true;
    for (void *at = json_object_iter(units); at; at = json_object_iter_next(units, at)) {
        json_t *values = json_object_iter_value(at);
        int number = ump_unit_named(before, json_object_iter_key(at));
        /* The verdict tells of a unit that joins the roster, or leaves it. */
        if (number < 0 || !ump_is_listed(&before->units[number]) ||
            strcmp(ump_json_text(values, "role"), "gone") == 0)
            continue;
        ump_text line = {0};
        ump_write_changes(before->scenario->plan, &before->units[number], values, &line);
        if (line.length) {
            ump_text_put(text, first ? "\n  " : "  ");
            ump_text_wrap(text, ump_text_string(&line), 4, UMP_PAGE_WIDTH);
            first = false;
        }
        ump_text_release(&line, text);
    }
}
