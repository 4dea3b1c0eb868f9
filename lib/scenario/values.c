#include "scenario/values.h"

#include "board/places.h"
#include "game/labels.h"
#include "game/view.h"
#include "io/value_json.h"

#include <string.h>

int ump_find_value(const ump_plan *plan, const ump_unit *unit, const char *name, const char *where,
                   ump_error **error)
{
    static const char *const words[] = {UMP_NOTE, "side", UMP_PARENT, UMP_PLAYER};
    const char *valid[UMP_MOST_VALUES + UMP_LENGTH(words)];
    int count = 0;
    for (int index = 0; index < ump_value_count(plan, unit); index++) {
        const char *known = ump_value_name(plan, unit, index);
        if (known && (strcmp(known, name) == 0 ||
                      (known[0] == (name[0] | 0x20) && ump_same_name(known, name))))
            return index;
        const ump_param *declared = known ? ump_declared_value(plan, unit, index) : NULL;
        if (known && !(unit && (index == UMP_ROLE_VALUE || ump_is_of_sighting(index))) &&
            !(declared && declared->rare))
            valid[count++] = known;
    }
    for (int i = 0; i < (unit ? UMP_LENGTH(words) : 1); i++)
        valid[count++] = words[i];
    int alias = ump_find_param(unit ? &plan->traits : &plan->clock, name);
    if (alias >= 0)
        return alias + (unit ? UMP_FIRST_TRAIT : UMP_FIRST_CLOCK);
    if (unit && ump_same_name(name, plan->strength_unit))
        return UMP_STRENGTH_VALUE;
    ump_fail_unknown(error, UMP_ERROR_NAME, where, "key", name, UMP_NAMES(valid, count));
    return -1;
}

/* The board knows how its letters go on, which a value alone does not. */
static bool read_label(const ump_board *board, const char *text, int *hex, const char *where,
                       ump_error **error)
{
    ump_place place;
    if (!ump_parse_place(board, text, &place, where, error))
        return false;
    *hex = place.x * 100 + place.y;
    return true;
}

static bool is_general(const char *text)
{
    return ump_same_name(text, "general");
}

bool ump_names_general(const ump_plan *plan, const char *key, const char *text)
{
    return ump_same_name(key, "type") && is_general(text) && ump_find_param(&plan->traits, key) < 0;
}

/* For a type that the rules do not have. */
static bool make_general(const ump_plan *plan, ump_unit *unit, const ump_spec *spec, int *type)
{
    if (!plan->hooks->general || !ump_value_parse(spec, plan->hooks->general, type, NULL, NULL))
        unit->role = UMP_GENERAL;
    return true;
}

bool ump_parse_side(const ump_scenario *scenario, const char *text, int *side, const char *where,
                    ump_error **error)
{
    const char *const names[] = {scenario->sides[0].name, scenario->sides[1].name,
                                 UMP_NEUTRAL_SIDE};
    int found = ump_names_find(UMP_NAMES(names, UMP_LENGTH(names)), text);
    *side = found == 0 || found == 1 ? found : UMP_UNSET;
    return found >= 0 || ump_fail_unknown(error, UMP_ERROR_NAME, where, "side", text,
                                          UMP_NAMES(names, UMP_LENGTH(names)));
}

void ump_read_side(ump_battle *battle, ump_unit *unit, const ump_node *object)
{
    ump_node node = ump_node_member(object, "side");
    int side;
    if (!json_is_string(node.json) ||
        !ump_parse_side(&battle->scenario, json_string_value(node.json), &side, NULL, NULL))
        side = ump_node_pick(object, "side", UMP_NAMES(battle->scenario.sides, 2), unit->side);
    unit->side = ump_given_or(side, 0);
    if (!ump_given(side))
        unit->role = UMP_NEUTRAL;
}

static bool read_place(const ump_board *board, const char *text, ump_place *place,
                       const char *where, ump_error **error)
{
    *place = UMP_NOWHERE;
    return !*text || ump_same_name(text, "none") ||
           ump_parse_place(board, text, place, where, error);
}

/* Whatever a flag takes for yes or no will do. */
static bool read_hiding(const ump_spec *spec, const char *text, int *hidden, const char *where,
                        ump_error **error)
{
    static const ump_spec flag = {.type = UMP_FLAG, .max = 1};
    static const char *const ticks[] = {"hidden", "unknown", "x"};
    if (ump_names_find_same(UMP_NAMES(ticks, UMP_LENGTH(ticks)), text) >= 0)
        *hidden = UMP_UNKNOWN;
    else if (!ump_value_parse(&flag, text, hidden, NULL, NULL) &&
             !ump_value_parse(spec, text, hidden, where, error))
        return false;
    *hidden = *hidden == UMP_IN_THE_OPEN || !*text ? UMP_UNSET : *hidden;
    return true;
}

bool ump_set_value(ump_position *position, ump_unit *unit, int index, const char *text,
                   const char *where, ump_error **error)
{
    const ump_board *board = position->scenario->board;
    if (unit && index == UMP_X_VALUE)
        return read_place(board, text, &unit->at, where, error);
    if (unit && index == UMP_LAST_SEEN_VALUE) {
        ump_place place;
        bool is_read = read_place(board, text, &place, where, error);
        unit->last_seen = is_read ? ump_pack_place(board, place) : UMP_UNSET;
        return is_read;
    }
    if (unit && index == UMP_FACING_VALUE)
        return ump_parse_facing(board, text, &unit->facing, where, error);
    ump_spec spec = ump_value_spec(position->scenario, unit, index);
    if (unit && index == UMP_HIDDEN_VALUE)
        return read_hiding(&spec, text, &unit->hidden, where, error);
    int *value = &ump_values_of(position, unit)[index];
    if (unit && index == UMP_ARRIVES_VALUE && ump_same_name(text, "now"))
        text = "1";
    if (unit && index >= UMP_FIRST_TRAIT && is_general(text) && strcmp(spec.name, "type") == 0 &&
        !ump_value_parse(&spec, text, value, NULL, NULL))
        return make_general(position->scenario->plan, unit, &spec, value);
    if (spec.type == UMP_HEX && ump_is_hex_label(board, text) && !ump_same_name(text, "none"))
        return read_label(board, text, value, where, error);
    return ump_value_parse(&spec, text, value, where, error);
}

json_t *ump_place_json(const ump_board *board, ump_place place)
{
    if (!ump_is_place(place))
        return json_null();
    ump_text text = {0};
    ump_write_place(board, place, &text);
    return ump_json_from_text(&text);
}

json_t *ump_facing_json(const ump_board *board, int facing)
{
    if (!ump_given(facing))
        return json_null();
    ump_text text = {0};
    ump_write_facing(board, facing, &text);
    return ump_json_from_text(&text);
}

json_t *ump_one_value_json(const ump_position *position, const ump_unit *unit, int index)
{
    if (unit && index == UMP_X_VALUE)
        return ump_place_json(position->scenario->board, unit->at);
    if (unit && index == UMP_FACING_VALUE)
        return ump_facing_json(position->scenario->board, unit->facing);
    ump_spec spec = ump_value_spec(position->scenario, unit, index);
    const ump_board *board = position->scenario->board;
    int value = (unit ? unit->values : position->values)[index];
    if (unit && index == UMP_LAST_SEEN_VALUE)
        return ump_place_json(board, ump_unpack_place(board, value));
    if (unit && index == UMP_HIDDEN_VALUE && value == UMP_UNKNOWN)
        return json_true();
    if (spec.type == UMP_HEX && board && board->kind == UMP_HEXES && ump_given(value) &&
        ump_on_board(board, ump_hex_place(value)))
        return ump_place_json(board, ump_hex_place(value));
    return ump_value_json(&spec, value);
}

static json_t *values_json(const ump_position *position, const ump_unit *unit, bool with_defaults)
{
    const ump_plan *plan = position->scenario->plan;
    const int *values = unit ? unit->values : position->values;
    json_t *object = json_object();
    for (int index = 0; index < ump_value_count(plan, unit); index++) {
        const char *name = ump_value_name(plan, unit, index);
        if (name && ump_is_known(position, unit, index) &&
            values[index] != (with_defaults ? UMP_UNSET : ump_value_default(plan, unit, index)))
            ump_json_set(&object, name, ump_one_value_json(position, unit, index));
    }
    return object;
}

json_t *ump_set_values_json(const ump_position *position, const ump_unit *unit)
{
    return values_json(position, unit, false);
}

json_t *ump_labels_json(const ump_label *labels)
{
    json_t *object = json_object();
    for (; labels && labels->key; labels++)
        ump_json_set_text(&object, labels->key, labels->text);
    return object;
}

/* The labels that the core knows stand among the values, unless a trait has their name. */
static const char *plain_label(const ump_plan *plan, const ump_unit *unit, const char *key)
{
    static const char *const keys[] = {UMP_NOTE, UMP_PARENT, UMP_PLAYER};
    int found = ump_names_find_same(UMP_NAMES(keys, unit ? UMP_LENGTH(keys) : 1), key);
    return found < 0 || (found > 0 && ump_find_param(&plan->traits, key) >= 0) ? NULL : keys[found];
}

static void add_labels(json_t **object, const ump_position *position, const ump_unit *unit)
{
    json_t *others = json_object();
    for (const ump_label *label = unit ? unit->labels : position->labels; label && label->key;
         label++)
        ump_json_set_text(plain_label(position->scenario->plan, unit, label->key) ? object
                                                                                  : &others,
                          label->key, label->text);
    if (others && !json_object_size(others))
        json_decref(others);
    else
        ump_json_set(object, "labels", others);
}

/* Defaults are written too, so that a later change to one leaves this game as it was. */
json_t *ump_all_values_json(const ump_position *position, const ump_unit *unit)
{
    json_t *values = values_json(position, unit, true);
    if (!position->scenario->board)
        json_object_del(values, "facing");
    add_labels(&values, position, unit);
    if (!unit)
        return values;
    json_t *object = json_pack("{ssss}", "name", unit->name, "side", ump_side_of(position, unit));
    if (json_object_update(object, values) != 0)
        ump_json_set(&object, "", NULL);
    json_decref(values);
    return object;
}

/* A value that another version recorded stands even outside today's range, and one that is no
 * longer declared is passed over. */
static bool read_outdated(ump_position *position, ump_unit *unit, int index, const char *text)
{
    const ump_param *param = ump_declared_value(position->scenario->plan, unit, index);
    if (!param || !ump_spec_numeric(&param->spec))
        return index < 0;
    ump_spec widest = param->spec;
    widest.min = -INT_MAX;
    widest.max = INT_MAX;
    return ump_value_parse(&widest, text, &ump_values_of(position, unit)[index], NULL, NULL);
}

static void warn_of_outdated(ump_battle *battle, const char *key, const char *text)
{
    if (battle->position.has_outdated_values)
        return;
    battle->position.has_outdated_values = true;
    ump_text sentence = {0};
    ump_text_add(&sentence,
                 "%s: records %s=%s, which this version does not take. New orders use the nearest "
                 "that it does",
                 battle->name, key, text);
    ump_battle_warn(battle, ump_text_string(&sentence));
    ump_text_release(&sentence, &battle->warning);
}

static void read_label_text(ump_battle *battle, const ump_label **labels, const ump_node *node,
                            const char *key, const char *text)
{
    if (strcmp(key, UMP_PARENT) == 0 &&
        !ump_node_within(node, strlen(text), UMP_LONGEST_PATH, "bytes"))
        return;
    if (!ump_put_label(labels, ump_keep_plain(battle, node, key),
                       strcmp(key, UMP_NOTE) == 0 ? text : ump_keep_plain(battle, node, text),
                       &battle->storage.arena))
        ump_fail_memory(node->faults);
}

static void read_labels(ump_battle *battle, const ump_label **labels, const ump_node *object)
{
    ump_text text = {0};
    bool fits = ump_node_within(object, json_object_size(object->json), UMP_MOST_LABELS, "labels");
    for (ump_node node = {0}; fits && ump_node_next(object, &node); ump_text_cut(&text, 0))
        if (ump_node_scalar(&node, &text))
            read_label_text(battle, labels, &node, node.key, ump_text_string(&text));
    ump_text_end(&text, object->faults);
}

static void read_value(ump_battle *battle, ump_unit *unit, const ump_node *node, const char *text)
{
    ump_position *position = &battle->position;
    const char *label = plain_label(&battle->plan, unit, node->key);
    if (label) {
        read_label_text(battle, unit ? &unit->labels : &position->labels, node, label, text);
        return;
    }
    if (unit && ump_names_general(&battle->plan, node->key, text)) {
        unit->role = UMP_GENERAL;
        return;
    }
    int index = ump_find_value(&battle->plan, unit, node->key, NULL, NULL);
    if (index >= 0 && ump_set_value(position, unit, index, text, NULL, NULL))
        return;
    if (battle->reads_record && read_outdated(position, unit, index, text)) {
        warn_of_outdated(battle, node->key, text);
        return;
    }
    ump_text where = {0};
    ump_node_where(node, &where);
    if (index < 0)
        ump_find_value(&battle->plan, unit, node->key, ump_text_string(&where), node->faults);
    else
        ump_set_value(position, unit, index, text, ump_text_string(&where), node->faults);
    ump_text_end(&where, node->faults);
}

void ump_read_values(ump_battle *battle, ump_unit *unit, const ump_node *object,
                     const char *const *others)
{
    ump_text text = {0};
    for (ump_node node = {0}; !ump_is_full(object->faults) && ump_node_next(object, &node);
         ump_text_cut(&text, 0)) {
        const char *const *other = others;
        while (other && *other && strcmp(*other, node.key) != 0)
            other++;
        /* Release 1.0 took anything for a note, and kept only text. */
        if ((other && *other) || (strcmp(node.key, UMP_NOTE) == 0 && !json_is_string(node.json)))
            continue;
        if (strcmp(node.key, "labels") == 0 && json_is_object(node.json))
            read_labels(battle, unit ? &unit->labels : &battle->position.labels, &node);
        else if (json_is_null(node.json) || ump_node_scalar(&node, &text))
            read_value(battle, unit, &node, ump_text_string(&text));
    }
    ump_text_end(&text, object->faults);
}
