/* What an order changed, as a journal records it and reads it back. A unit goes by the name that it
 * had before the order, and is null if the order's undoing leaves no such unit. */
#include "journal/game.h"

#include <string.h>

static void write_key(const char *key, bool is_first, ump_text *text)
{
    ump_text_put(text, is_first ? "" : ",");
    ump_json_write_string(key, text);
    ump_text_put(text, ":");
}

static const char *key_of(const ump_position *position, const ump_unit *unit, int index)
{
    static const char *const keys[] = {"side", "name", "labels"};
    return index < UMP_MOST_VALUES ? ump_value_name(position->scenario->plan, unit, index)
                                   : keys[index - UMP_SIDE_CHANGE];
}

static json_t *value_of(const ump_position *position, const ump_unit *unit, int index)
{
    if (index < UMP_MOST_VALUES)
        return ump_one_value_json(position, unit, index);
    if (!unit || index == UMP_LABELS_CHANGE)
        return ump_labels_json(unit ? unit->labels : position->labels);
    return json_string(index == UMP_NAME_CHANGE ? unit->name : ump_side_name(position, unit->side));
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
        write_key(key_of(after, unit, index), last < 0, text);
        ump_json_append(value_of(after, unit, index), 0, text);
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
        const char *name = after->units[unit].name;
        int end = next;
        for (; end < changes->count && changes->list[end].unit == unit; end++)
            name = changes->list[end].index == UMP_NAME_CHANGE ? changes->list[end].was : name;
        write_key(name, next == first, text);
        if (ump_is_blank(&after->units[unit]))
            ump_text_put(text, "null");
        else
            write_values(after, unit, changes, next, text);
        next = end;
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

void ump_check_recorded_unit(const ump_position *position, const ump_unit *unit,
                             const ump_node *node)
{
    const char *fault = ump_unit_fault(position, unit);
    if (fault)
        ump_node_fail(node, fault, unit->name);
}

/* Labels are recorded whole. */
static void forget_labels(const ump_label **labels, const ump_node *effects)
{
    if (json_is_object(json_object_get(effects->json, "labels")))
        *labels = NULL;
}

static void apply_to_game(ump_game *game, const ump_node *effects)
{
    ump_position *position = &game->battle.position;
    ump_position before = *position;
    forget_labels(&position->labels, effects);
    ump_read_values(&game->battle, NULL, effects, NULL);
    int count = game->history.count;
    if (!ump_add_game_changes(&game->history, &before, position)) {
        game->history.count = count;
        *position = before;
        ump_fail_memory(effects->faults);
    }
}

static void rename_unit(ump_battle *battle, ump_unit *unit, const ump_node *effects)
{
    const char *name = ump_node_text(effects, "name", NULL);
    if (name && (ump_unit_name_fault(name) || ump_unit_named(&battle->position, name) >= 0))
        ump_node_fail(effects, "cannot be called '%.*s'", UMP_QUOTED, name);
    else if (name)
        unit->name = ump_keep_plain(battle, effects, name);
}

static void read_unit(ump_battle *battle, ump_unit *unit, const ump_node *effects)
{
    static const char *const others[] = {"name", "side", NULL};
    if (json_is_null(effects->json)) {
        *unit = ump_blank_unit(unit->name);
        return;
    }
    ump_unit before = *unit;
    rename_unit(battle, unit, effects);
    ump_read_side(battle, unit, effects);
    forget_labels(&unit->labels, effects);
    ump_read_values(battle, unit, effects, others);
    /* The rules take on trust that a unit which joins them has all its values. */
    bool joins = unit->role != before.role && ump_is_listed(unit);
    for (int i = 0; joins && !*effects->faults && i < ump_value_count(&battle->plan, unit); i++)
        if (!ump_given(unit->values[i]) && !ump_is_sound_value(&battle->position, unit, i))
            ump_node_fail(effects, "gives no %s",
                          ump_value_name(&battle->plan, unit, i - (i == UMP_Y_VALUE)));
    if (!*effects->faults)
        ump_check_recorded_unit(&battle->position, unit, effects);
}

/* Remembers what the effects replace. */
static void apply_to_unit(ump_game *game, const ump_node *effects)
{
    ump_battle *battle = &game->battle;
    int number = ump_unit_named(&battle->position, effects->key);
    if (number < 0 &&
        json_object_get(effects->json,
                        ump_value_name(&battle->plan, battle->position.units, UMP_ROLE_VALUE)))
        number = ump_enrol_blank(battle, effects, effects->key);
    else if (number < 0)
        ump_node_fail(effects, "is no unit of this game");
    if (number < 0)
        return;
    ump_unit *unit = &battle->position.units[number];
    ump_unit before = *unit;
    read_unit(battle, unit, effects);
    int count = game->history.count;
    if (!ump_add_unit_changes(&game->history, &battle->plan, number, &before, unit)) {
        game->history.count = count;
        *unit = before;
        ump_fail_memory(effects->faults);
    }
}

void ump_apply_effects(ump_game *game, const ump_node *line)
{
    ump_node effects = ump_node_member(line, "effects");
    ump_node clock = ump_node_member(&effects, "game");
    ump_node units = ump_node_member(&effects, "units");
    apply_to_game(game, &clock);
    for (ump_node unit = {0}; ump_node_next(&units, &unit);)
        apply_to_unit(game, &unit);
}
