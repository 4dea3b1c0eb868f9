/* Reads a scenario into a position, and writes a position back as one. */
#include "scenario/values.h"

#include "base/utf8.h"
#include "game/labels.h"
#include "rules/compile.h"
#include "scenario/victory.h"

#include <string.h>

static const char *const unit_keys[] = {"name", "side", NULL};

const char *ump_unit_name_fault(const char *name)
{
    static const char *const keywords[] = {"at", "against", "to", "anyway"};
    if (!*ump_skip_spaces(name) || strlen(name) > UMP_LONGEST_NAME)
        return "must have a name of 1 to 200 bytes";
    if (ump_names_find_same(UMP_NAMES(keywords, UMP_LENGTH(keywords)), name) >= 0)
        return "has a name that is a word of orders";
    return NULL;
}

const char *ump_keep_plain(ump_battle *battle, const ump_node *node, const char *words)
{
    ump_text text = {0};
    ump_text_add(&text, "%s", words);
    char *copy = NULL;
    if (text.failed)
        ump_fail_memory(node->faults);
    else if (UMP_TAKE(&battle->storage, node, copy, text.length + 1))
        memcpy(copy, ump_text_string(&text), (size_t)text.length);
    ump_text_free(&text);
    return copy ? copy : "";
}

static void read_sides(ump_battle *battle, const ump_node *scenario)
{
    ump_node sides = ump_node_member(scenario, "sides");
    battle->scenario.sides[UMP_DRAW] = (ump_option){"draw", "", UMP_DRAW};
    for (int side = 0; side < 2; side++) {
        const char *name = json_string_value(json_array_get(sides.json, (size_t)side));
        battle->scenario.sides[side] = (ump_option){name ? name : "", "", side};
    }
    for (int side = 0; side < 2; side++) {
        const char *name = battle->scenario.sides[side].name;
        if (json_array_size(sides.json) != 2 || ump_unit_name_fault(name) ||
            ump_same_name(name, "draw") ||
            ump_same_name(name, battle->scenario.sides[!side].name)) {
            ump_node_fail(&sides, "must list two sides with different names, the first to act "
                                  "first, as [\"Blue\", \"Red\"]");
            return;
        }
        if (strcmp(name, ump_keep_plain(battle, &sides, name)) != 0)
            ump_node_fail(&sides, "has a control character in '%s'", name);
    }
}

static void read_unit(ump_battle *battle, const ump_node *node, ump_unit *unit)
{
    ump_reset_values(&battle->plan, &battle->position, unit);
    unit->name = ump_keep_plain(battle, node, ump_node_text(node, "name", ""));
    ump_read_side(battle, unit, node);
    const char *fault = ump_unit_name_fault(unit->name);
    if (fault)
        ump_node_fail(node, "%s", fault);
    else if (json_object_get(battle->unit_numbers, unit->name))
        ump_node_fail(node, "has the same name as an earlier unit: '%s'", unit->name);
    else if (json_object_set_new(battle->unit_numbers, unit->name, json_integer(node->index)) != 0)
        ump_fail_memory(node->faults);
    if (!json_object_get(node->json, "side"))
        ump_node_fail(node, "needs a \"side\"");
    ump_error *faults = *node->faults;
    ump_read_values(battle, unit, node, unit_keys);

    if (!ump_is_listed(unit))
        ump_node_fail(node, "cannot start as gone. Its \"role\" may be general or neutral");
    /* With no board, a unit that is off it can only be waiting to come on. */
    if (!battle->scenario.board && !battle->reads_record && !ump_given(unit->arrives) &&
        unit->strength != 0 && unit->state == UMP_HOLDS &&
        ump_same_name(ump_json_text(node->json, "at"), "none"))
        unit->arrives = UMP_ARRIVES_LATER;
    for (int i = 0; !faults && !*node->faults && unit->role != UMP_GENERAL && !ump_is_dummy(unit) &&
                    i < battle->plan.traits.param_count;
         i++) {
        const ump_param *trait = &battle->plan.traits.params[i];
        if (!trait->required || ump_given(unit->traits[i]))
            continue;
        ump_text valid = {0};
        ump_spec_write(&trait->spec, &valid);
        ump_node_fail(node, "needs its \"%s\": %s", trait->spec.name, ump_text_string(&valid));
        ump_text_end(&valid, node->faults);
    }
}

void ump_read_scenario(ump_battle *battle, const ump_node *scenario)
{
    static const char *const keys[] = {"format",
                                       "ruleset",
                                       "name",
                                       "about",
                                       "sides",
                                       "turns",
                                       "board",
                                       "game",
                                       "units",
                                       "fog",
                                       UMP_VICTORY_KEYS NULL};
    static const ump_spec turns = {.type = UMP_COUNT, .min = 1, .max = UMP_MOST_COUNT};
    if (!ump_node_only(scenario, keys))
        return;
    ump_position *position = &battle->position;
    battle->document = scenario->json;
    ump_node_text(scenario, "name", "");
    ump_node_text(scenario, "about", "");
    read_sides(battle, scenario);
    ump_node limit = ump_node_member(scenario, "turns");
    if (limit.json)
        ump_node_value(&limit, &turns, &battle->scenario.turn_limit);
    ump_node board = ump_node_member(scenario, "board");
    if (board.json && !*scenario->faults)
        ump_read_board(battle, &board);
    if (*scenario->faults &&
        (!*ump_side_name(position, 0) || (board.json && !battle->scenario.board)))
        return; /* every unit would be at fault too */

    ump_read_victory(battle, scenario);
    ump_read_fog(battle, scenario);
    ump_node clock = ump_node_member(scenario, "game");
    ump_reset_values(&battle->plan, position, NULL);
    ump_read_values(battle, NULL, &clock, NULL);
    memcpy(battle->scenario.opening, position->values, sizeof battle->scenario.opening);
    ump_node units = ump_node_member(scenario, "units");
    size_t count = json_array_size(units.json);
    if (count < 1)
        ump_node_fail(&units, "must list from 1 to %d units", UMP_MOST_UNITS);
    if (count < 1 || !ump_node_within(&units, count, UMP_MOST_UNITS, "units"))
        return;
    battle->unit_numbers = json_object();
    if (!UMP_TAKE(&battle->storage, scenario, position->units, count) ||
        !ump_name_markers(battle, scenario, (int)count))
        return;
    for (position->unit_count = 0; position->unit_count < (int)count; position->unit_count++) {
        ump_node unit = ump_node_element(&units, position->unit_count);
        if (json_is_object(unit.json))
            read_unit(battle, &unit, &position->units[position->unit_count]);
        else
            ump_node_fail(&unit, "must be an object, in { }");
    }
    battle->first_unit_count = battle->unit_capacity = position->unit_count;
    position->is_large = ump_has_large_army(position);
}

int ump_enrol_blank(ump_battle *battle, const ump_node *node, const char *name)
{
    ump_position *position = &battle->position;
    const char *fault = ump_unit_name_fault(name);
    if (fault ? !ump_node_fail(node, "%s", fault)
              : !ump_node_within(node, (size_t)position->unit_count + 1, UMP_MOST_UNITS, "units"))
        return -1;
    if (position->unit_count == battle->unit_capacity) {
        ump_unit *units;
        if (!UMP_TAKE(&battle->storage, node, units, 2 * battle->unit_capacity) ||
            !ump_name_markers(battle, node, 2 * battle->unit_capacity))
            return -1;
        position->units =
            memcpy(units, position->units, (size_t)position->unit_count * sizeof *units);
        battle->unit_capacity *= 2;
    }
    position->units[position->unit_count] = ump_blank_unit(ump_keep_plain(battle, node, name));
    return position->unit_count++;
}

json_t *ump_scenario_json(const ump_battle *battle)
{
    json_t *units = json_array();
    UMP_EACH_UNIT_IN(unit, &battle->position) {
        json_t *values = ump_all_values_json(&battle->position, unit);
        if (!json_object_get(values, UMP_NOTE))
            ump_json_set_text(&values, UMP_NOTE, "");
        ump_json_push(&units, values);
    }
    json_t *whole = json_copy(battle->document);
    ump_json_set(&whole, "game", ump_all_values_json(&battle->position, NULL));
    ump_json_set(&whole, "units", units);
    return whole;
}
