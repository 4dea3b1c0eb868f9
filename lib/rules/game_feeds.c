/* Works out where a game finds each parameter, and which traits an outcome writes. */
#include "rules/compile.h"
#include "rules/game_section.h"

#include <string.h>

static const char *const unit_values[] = {"strength", "full", "lost", "state"};

int ump_owner_of(const ump_param *param)
{
    int side;
    if (param->modifier && strcmp(param->spec.name, param->modifier->figure.spec.name) == 0)
        return param->modifier->of_target;
    ump_trait_for(param->spec.name, &side);
    return side || strcmp(param->spec.name, "defenders") == 0;
}

/* A choice passes to another by the name of its option. */
static bool are_alike(const ump_spec *a, const ump_spec *b)
{
    return a->type == b->type || (ump_spec_numeric(a) && ump_spec_numeric(b));
}

static bool suits(const ump_game_section *game, ump_feed feed, const ump_spec *spec)
{
    if (feed.kind == UMP_FROM_TRAIT)
        return are_alike(&game->traits.params[feed.index].spec, spec);
    return feed.kind == UMP_FROM_STATE ? spec->options == ump_state_options
                                       : ump_spec_numeric(spec);
}

static ump_feed feed_called(const ump_game_section *game, const ump_param *param, const char *name)
{
    static const char *const totals[] = {"attackers", "defenders", "attacker_strength",
                                         "defender_strength"};
    int value = ump_names_find_same(UMP_NAMES(unit_values, UMP_LENGTH(unit_values)), name);
    ump_feed feed = {.index = ump_find_param(&game->traits, name), .side = ump_owner_of(param)};
    feed.adds_up =
        ump_spec_numeric(&param->spec) &&
        ump_names_find_same(UMP_NAMES(totals, UMP_LENGTH(totals)), param->spec.name) >= 0;
    if (feed.index >= 0)
        feed.kind = UMP_FROM_TRAIT;
    else if (value >= 0)
        feed.kind = UMP_FROM_STRENGTH + value;
    return feed;
}

static bool is_declared_trait(const ump_game_section *game, int trait)
{
    return trait >= game->first_declared_trait && trait < game->end_of_declared_traits;
}

/* `unit` and `target` stand for a type only if they are choices. */
static void fail_unlike(const ump_node *section, const ump_spec *trait,
                        const ump_action_def *action, const ump_spec *other)
{
    ump_node traits = ump_node_member(section, "traits");
    ump_node node = ump_node_member(&traits, trait->name);
    if (strcmp(trait->name, "type") != 0)
        ump_node_fail(&node, "is a %s, but %s.%s is a %s. Give both one type, or another name",
                      ump_type_names[trait->type], action->name, other->name,
                      ump_type_names[other->type]);
}

/* In a combat, plain `woods` is the ground that is attacked. */
static ump_feed feed_from_terrain(const ump_game_section *game, const ump_action_def *action,
                                  const ump_param *param, const char *name)
{
    int kind = ump_names_find(UMP_NAMES(game->terrain, game->terrain_count), name);
    if (kind < game->first_declared_terrain || param->spec.type != UMP_FLAG)
        return (ump_feed){.kind = UMP_UNFED};
    bool is_targets = name == param->spec.name && action->kind == UMP_COMBAT;
    return (ump_feed){UMP_FROM_TERRAIN, kind, is_targets || ump_owner_of(param), false};
}

static ump_feed find_feed(const ump_rules *rules, const ump_node *section,
                          const ump_action_def *action, const ump_param *param)
{
    const ump_game_section *game = rules->game;
    int side;
    const char *name = ump_trait_for(param->spec.name, &side);
    ump_feed feed = feed_called(game, param, name);
    /* A built-in game fills in its own parameters. */
    bool is_open = !game->built_in || !action->native || param->is_added || param->modifier;
    if (!is_open || param->list >= 0)
        return (ump_feed){.kind = UMP_UNFED};
    if (feed.kind == UMP_UNFED)
        return feed_from_terrain(game, action, param, name);
    bool is_declared = feed.kind == UMP_FROM_TRAIT && is_declared_trait(game, feed.index);
    if (is_declared && !suits(game, feed, &param->spec))
        fail_unlike(section, &game->traits.params[feed.index].spec, action, &param->spec);
    /* attacker_strength starts as `attackers`, which the umpire may have given. */
    bool is_wanted =
        is_declared || (game->is_declared && !(feed.kind == UMP_FROM_STRENGTH && feed.adds_up));
    return is_wanted && suits(game, feed, &param->spec) ? feed : (ump_feed){.kind = UMP_UNFED};
}

static int trait_written(const ump_game_section *game, const ump_node *section,
                         const ump_action_def *action, const ump_field *field)
{
    int side;
    int trait = ump_find_param(&game->traits, ump_trait_for(field->spec.name, &side));
    if (!is_declared_trait(game, trait))
        return -1;
    if (are_alike(&game->traits.params[trait].spec, &field->spec))
        return trait;
    fail_unlike(section, &game->traits.params[trait].spec, action, &field->spec);
    return -1;
}

void ump_compile_feeds(ump_rules *rules, const ump_node *section)
{
    for (int i = 0; i < rules->action_count; i++) {
        const ump_action_def *action = &rules->actions[i];
        ump_order_rules *order = &rules->game->orders[i];
        if (!UMP_TAKE(rules, section, order->feeds, action->param_count))
            return;
        for (int param = 0; param < action->param_count; param++)
            order->feeds[param] = find_feed(rules, section, action, &action->params[param]);
        for (int field = 0; field < action->field_count; field++)
            order->writes[field] =
                trait_written(rules->game, section, action, &action->fields[field]);
    }
}

static void fail_source(const ump_game_section *game, const ump_node *node, const char *name)
{
    const char *valid[UMP_MOST_TRAITS + UMP_LENGTH(unit_values)];
    int count = 0;
    for (; count < game->traits.param_count; count++)
        valid[count] = game->traits.params[count].spec.name;
    for (int i = 0; i < UMP_LENGTH(unit_values); i++)
        valid[count++] = unit_values[i];
    ump_node_fail_unknown(node, "trait", name, UMP_NAMES(valid, count));
}

void ump_compile_takes(ump_rules *rules, const ump_node *takes, int action)
{
    const ump_action_def *taker = &rules->actions[action];
    for (ump_node node = {0}; !ump_is_full(takes->faults) && ump_node_next(takes, &node);) {
        int index = ump_find_param(taker, node.key);
        const char *name = ump_node_string(&node);
        if (index < 0) {
            ump_node_fail_unknown(&node, "parameter", node.key,
                                  UMP_NAMES(taker->params, taker->param_count));
            continue;
        }
        const ump_param *param = &taker->params[index];
        ump_feed feed = feed_called(rules->game, param, name);
        if (feed.kind == UMP_UNFED)
            fail_source(rules->game, &node, name);
        else if (param->list >= 0 || !suits(rules->game, feed, &param->spec))
            ump_node_fail(&node, "is a %s, which '%s' is not",
                          param->list >= 0 ? "list" : ump_type_names[param->spec.type], name);
        else
            rules->game->orders[action].feeds[index] = feed;
    }
}
