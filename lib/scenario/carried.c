/* The variants and the roster that a scenario carries, in itself or in files beside it. */
#include "scenario/victory.h"

#include "io/input.h"
#include "rules/catalog.h"
#include "rules/declare.h"
#include "rules/overlay.h"

#include <stdlib.h>
#include <string.h>

static const char *const carried_keys[] = {UMP_CARRIED_KEYS};

/* Appends the path of the file that the node names. `instead` is the advice if it may name none. */
static bool find_beside(const ump_node *node, const char *path, const char *instead, ump_text *file)
{
    const char *name = json_string_value(node->json);
    if (!path)
        return ump_node_fail(node, "names a file, but does not stand in one itself. %s", instead);
    if (!ump_check_in_folder(node, name))
        return false;
    ump_write_path_beside(path, name, file);
    return !file->failed;
}

static bool has_own_variant(json_t *scenario)
{
    for (int i = 0; i < UMP_LENGTH(carried_keys); i++)
        if (json_object_get(scenario, carried_keys[i]))
            return true;
    return false;
}

bool ump_carries_variants(json_t *scenario)
{
    return has_own_variant(scenario) || json_object_get(scenario, "variants");
}

/* Takes over `variant`. Its name starts with the scenario's, so its own files are found beside it.
 */
static ump_rules *with_inline(const ump_rules *rules, const ump_node *node, json_t *variant,
                              const char *path)
{
    if (!json_object_get(variant, "format"))
        ump_json_set(&variant, "format", json_integer(UMP_RULES_FORMAT));
    ump_text name = {0};
    ump_node_where(node, &name);
    name.failed |= !variant;
    ump_rules *changed = name.failed
                             ? NULL
                             : ump_apply_variant(rules, ump_text_string(&name),
                                                 json_incref(variant), path != NULL, node->faults);
    json_decref(variant);
    ump_text_end(&name, node->faults);
    return changed;
}

static void fail_unshipped(const ump_rules *rules, const ump_node *node)
{
    json_t *shipped = ump_list_files(rules->ruleset, "variants");
    const char *names[UMP_MOST_CHANGES];
    int count = ump_min((int)json_array_size(shipped), UMP_LENGTH(names));
    for (int i = 0; i < count; i++)
        names[i] = json_string_value(json_array_get(shipped, (size_t)i));
    if (shipped)
        ump_node_fail_unknown(node, "variant", json_string_value(node->json),
                              UMP_NAMES(names, count));
    else
        ump_fail_memory(node->faults);
    json_decref(shipped);
}

static ump_rules *with_named(const ump_rules *rules, const ump_node *node, const char *path)
{
    const char *name = json_string_value(node->json);
    if (ump_shipped_variant(rules, name))
        return ump_rules_with_variant(rules, name, NULL, 0, node->faults);
    ump_text file = {0};
    ump_rules *changed = NULL;
    if (!strchr(name, '.'))
        fail_unshipped(rules, node);
    else if (find_beside(node, path, "Put the variant itself here, in { }", &file))
        changed = ump_rules_with_variant(rules, file.bytes, NULL, 0, node->faults);
    ump_text_end(&file, node->faults);
    return changed;
}

static ump_rules *with_listed(const ump_rules *rules, const ump_node *node, const char *path)
{
    if (json_is_string(node->json))
        return with_named(rules, node, path);
    if (json_is_object(node->json))
        return with_inline(rules, node, json_deep_copy(node->json), path);
    ump_node_fail(node, "must be the name of a variant, the name of its file, or a variant in { }");
    return NULL;
}

static json_t *take_own_variant(json_t *scenario)
{
    json_t *variant = json_object();
    for (int i = 0; i < UMP_LENGTH(carried_keys); i++) {
        json_t *section = json_object_get(scenario, carried_keys[i]);
        if (section)
            ump_json_set(&variant, carried_keys[i], json_incref(section));
        json_object_del(scenario, carried_keys[i]);
    }
    return variant;
}

ump_rules *ump_take_variants(const ump_rules *rules, const ump_node *scenario, const char *path)
{
    ump_node list = ump_node_member(scenario, "variants");
    int count = (int)json_array_size(list.json);
    if (list.json && !json_is_array(list.json)) {
        ump_node_fail(&list, "must be a list of variants, in [ ]");
        return NULL;
    }
    ump_rules *changed = ump_check_changes(&list, (size_t)count)
                             ? ump_rules_with_changes(rules, NULL, scenario->faults)
                             : NULL;
    for (int i = 0, all = count + has_own_variant(scenario->json); changed && i < all; i++) {
        ump_node listed = ump_node_element(&list, i);
        ump_rules *next =
            i < count ? with_listed(changed, &listed, path)
                      : with_inline(changed, scenario, take_own_variant(scenario->json), path);
        ump_rules_free(changed);
        changed = next;
    }
    json_object_del(scenario->json, "variants");
    return changed;
}

/* A roster's places are checked as it is read, which is before the scenario's turn to read the
 * board. Sites are left until then, since they need the sides. */
static void preview_board(ump_battle *battle, const ump_node *scenario)
{
    ump_node board = ump_node_member(scenario, "board");
    if (!board.json)
        return;
    board.json = json_copy(board.json);
    json_object_del(board.json, "sites");
    if (board.json)
        ump_read_board(battle, &board);
    else
        ump_fail_memory(scenario->faults);
    json_decref(board.json);
}

static void check_sides(const ump_node *units, json_t *given, json_t *of_roster)
{
    const char *sides[] = {json_string_value(json_array_get(given, 0)),
                           json_string_value(json_array_get(given, 1))};
    for (size_t i = 0; sides[0] && sides[1] && i < json_array_size(of_roster); i++) {
        const char *side = json_string_value(json_array_get(of_roster, i));
        if (ump_names_find(UMP_NAMES(sides, 2), side) < 0)
            ump_node_fail(units, "%s has the side '%s', but the scenario's are '%s' and '%s'",
                          json_string_value(units->json), side, sides[0], sides[1]);
    }
}

static void move_member(json_t *roster, const char *key, const ump_node *scenario)
{
    if (json_object_set(scenario->json, key, json_object_get(roster, key)) != 0)
        ump_fail_memory(scenario->faults);
}

void ump_take_roster(ump_battle *battle, const ump_node *scenario, const char *path)
{
    ump_node units = ump_node_member(scenario, "units");
    if (!json_is_string(units.json))
        return;
    ump_text file = {0};
    if (find_beside(&units, path, "List the units here, in [ ]", &file))
        preview_board(battle, scenario);
    char *text = *units.faults || file.failed
                     ? NULL
                     : ump_read_text(ump_text_string(&file), NULL, 0, units.faults);
    json_t *roster = text ? ump_read_roster(battle, file.bytes, text, units.faults) : NULL;
    json_t *sides = json_object_get(scenario->json, "sides");
    if (roster && sides)
        check_sides(&units, sides, json_object_get(roster, "sides"));
    else if (roster)
        move_member(roster, "sides", scenario);
    if (roster)
        move_member(roster, "units", scenario);
    json_decref(roster);
    free(text);
    ump_text_end(&file, scenario->faults);
}
