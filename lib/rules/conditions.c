#include "rules/conditions.h"

#include "io/words.h"
#include "rules/compile.h"
#include "rules/game_section.h"

const char *const ump_aspect_names[UMP_ASPECTS] = {"front", "flank", "rear"};

/* A condition is weighed for every order that is tried. */
enum { MOST_PARTS = 200 };

struct reader {
    ump_rules *rules;
    size_t parts;
};

static int count_items(const ump_node *node)
{
    return json_is_array(node->json) ? (int)json_array_size(node->json) : 1;
}

static ump_node item_of(const ump_node *node, int index)
{
    return json_is_array(node->json) ? ump_node_element(node, index) : *node;
}

uint64_t ump_compile_mask(const ump_node *node, const char *kind, ump_names valid)
{
    uint64_t mask = 0;
    for (int i = 0; node->json && i < count_items(node) && !ump_is_full(node->faults); i++) {
        ump_node item = item_of(node, i);
        const char *name = ump_node_string(&item);
        int found = ump_names_find(valid, name);
        if (found >= 0)
            mask |= UINT64_C(1) << found;
        else if (!valid.count)
            ump_node_fail(&item, "names a %s, but these rules have none. Declare it under \"game\"",
                          kind);
        else if (json_is_string(item.json))
            ump_node_fail_unknown(&item, kind, name, valid);
    }
    return mask;
}

static bool take_parts(struct reader *reader, const ump_node *node, ump_condition *condition,
                       ump_condition_kind kind, int count)
{
    condition->kind = kind;
    if (!count)
        return ump_node_fail(node, "is empty. Give a condition, such as {\"lost_percent\": 50}");
    if (reader->parts > MOST_PARTS ||
        !ump_node_within(node, reader->parts += (size_t)count, MOST_PARTS, "parts") ||
        !UMP_TAKE(reader->rules, node, condition->parts, count))
        return false;
    condition->part_count = count;
    return true;
}

/* A number, or the name of a trait or a figure that holds one. */
static void read_amount(const ump_rules *rules, const ump_node *node, ump_type type, int most,
                        ump_condition *condition)
{
    const char *name = json_string_value(node->json);
    const ump_action_def *traits = &rules->game->traits;
    int figure = name ? ump_names_find(UMP_NAMES(rules->figures, rules->figure_count), name) : -1;
    condition->trait = name ? ump_find_param(traits, name) : -1;
    const ump_spec *holder = NULL;
    if (condition->trait >= 0)
        holder = &traits->params[condition->trait].spec;
    else if (figure >= 0)
        holder = &(condition->figure = &rules->figures[figure])->spec;
    if (holder ? !ump_spec_numeric(holder) : name && ump_is_letter(*name))
        ump_node_fail(node, "must be a number, or the name of a trait or a figure that holds one");
    else if (!holder)
        ump_node_value(node, &(ump_spec){.type = type, .max = most}, &condition->least);
}

static void read_trait_value(const ump_node *node, const ump_spec *spec, ump_condition *condition)
{
    static const char *const keys[] = {"at_least", "at_most", NULL};
    ump_node least = ump_node_member(node, "at_least");
    ump_node most = ump_node_member(node, "at_most");
    condition->kind = UMP_IF_TRAIT;
    condition->least = condition->most = UMP_UNSET;
    if (json_is_null(node->json))
        return;
    if (!json_is_object(node->json)) {
        ump_node_value(node, spec, &condition->least);
        condition->most = condition->least;
        return;
    }
    ump_node_only(node, keys);
    if (!ump_spec_numeric(spec) || !json_object_size(node->json))
        ump_node_fail(node, "must be a value, or for a number \"at_least\" or \"at_most\"");
    condition->least = spec->min;
    condition->most = spec->max;
    if (least.json)
        ump_node_value(&least, spec, &condition->least);
    if (most.json)
        ump_node_value(&most, spec, &condition->most);
}

static void read_traits(struct reader *reader, const ump_node *node, ump_condition *all)
{
    const ump_action_def *traits = &reader->rules->game->traits;
    if (!json_is_object(node->json)) {
        ump_node_fail(node, "must give each trait's value, as in {\"veteran\": true}");
        return;
    }
    if (!take_parts(reader, node, all, UMP_IF_ALL, (int)json_object_size(node->json)))
        return;
    for (ump_node values = {0}; ump_node_next(node, &values);) {
        ump_condition *any = &all->parts[values.index];
        int trait = ump_pick_trait(reader->rules, &values, values.key);
        if (trait < 0 || !take_parts(reader, &values, any, UMP_IF_ANY, count_items(&values)))
            continue;
        for (int i = 0; i < any->part_count; i++) {
            ump_node value = item_of(&values, i);
            any->parts[i].trait = trait;
            read_trait_value(&value, &traits->params[trait].spec, &any->parts[i]);
        }
    }
}

static void read_names(const ump_node *node, const char *kind, ump_names valid,
                       ump_condition *condition)
{
    if (!count_items(node))
        ump_node_fail(node, "is empty. Name at least one %s", kind);
    condition->mask = (unsigned)ump_compile_mask(node, kind, valid);
}

static void read_condition(struct reader *reader, const ump_node *node, ump_condition *condition);

static void read_clause(struct reader *reader, const ump_node *node, ump_condition *clause)
{
    const ump_rules *rules = reader->rules;
    switch (clause->kind) {
    case UMP_IF_LOST:
        read_amount(rules, node, UMP_COUNT, UMP_MOST_COUNT, clause);
        break;
    case UMP_IF_LOST_PERCENT:
        read_amount(rules, node, UMP_COUNT, 100, clause);
        break;
    case UMP_IF_GENERAL_WITHIN:
        read_amount(rules, node, UMP_DISTANCE, UMP_MOST_INCHES * UMP_INCH, clause);
        break;
    case UMP_IF_STATE:
        read_names(node, "state", UMP_NAMES(ump_state_options, UMP_STATES), clause);
        break;
    case UMP_IF_TERRAIN:
    case UMP_IF_BEHIND:
        read_names(node, "terrain", UMP_NAMES(rules->game->terrain, rules->game->terrain_count),
                   clause);
        break;
    case UMP_IF_ENEMY_AT:
    case UMP_IF_STRIKES:
        read_names(node, "direction", UMP_NAMES(ump_aspect_names, UMP_ASPECTS), clause);
        break;
    case UMP_IF_TRAIT:
        read_traits(reader, node, clause);
        break;
    default:
        if (take_parts(reader, node, clause, clause->kind, 1))
            read_condition(reader, node, clause->parts);
    }
}

/* All the keys of an object must hold, and any one item of a list. */
static void read_condition(struct reader *reader, const ump_node *node, ump_condition *condition)
{
    /* In the order of ump_condition_kind. */
    static const char *const keys[] = {
        "lost",     "lost_percent", "general_within", "state", "terrain", "behind",
        "enemy_at", "strikes",      "traits",         "enemy", "not",     NULL};
    if (json_is_array(node->json)) {
        take_parts(reader, node, condition, UMP_IF_ANY, count_items(node));
        for (int i = 0; i < condition->part_count; i++) {
            ump_node item = ump_node_element(node, i);
            read_condition(reader, &item, &condition->parts[i]);
        }
    } else if (ump_node_only(node, keys) &&
               take_parts(reader, node, condition, UMP_IF_ALL, (int)json_object_size(node->json))) {
        for (ump_node clause = {0}; ump_node_next(node, &clause);) {
            int kind = ump_names_find_same(UMP_NAMES(keys, UMP_LENGTH(keys) - 1), clause.key);
            if (kind < 0)
                continue;
            condition->parts[clause.index].kind = kind;
            read_clause(reader, &clause, &condition->parts[clause.index]);
        }
    }
}

const ump_condition *ump_compile_condition(ump_rules *rules, const ump_node *node)
{
    ump_condition *condition = NULL;
    if (node->json && UMP_TAKE(rules, node, condition, 1))
        read_condition(&(struct reader){rules, 0}, node, condition);
    return condition;
}
