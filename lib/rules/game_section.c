/* Compiles the "game" section: its board and its terrain here, and its other parts in turn. */
#include "rules/game_section.h"

#include "io/words.h"
#include "rules/catalog.h"
#include "rules/compile.h"
#include "rules/declare.h"

#include <string.h>

enum { MOST_TERRAIN_KINDS = 30, DEAREST_TERRAIN = 100, MOST_STACKED = 100 };

static int read_count(const ump_node *owner, const char *key, int least, int most, int fallback)
{
    ump_node node = ump_node_member(owner, key);
    if (node.json)
        ump_node_value(&node, &(ump_spec){.type = UMP_COUNT, .min = least, .max = most}, &fallback);
    return fallback;
}

/* Both go into drawings as they are. */
static void check_look(const ump_node *node, const ump_terrain_kind *kind)
{
    ump_node symbol = ump_node_member(node, "symbol");
    ump_node colour = ump_node_member(node, "colour");
    size_t digits = *kind->colour == '#' ? strspn(kind->colour + 1, "0123456789abcdefABCDEF") : 0;
    if (strlen(kind->symbol) != 1 || *kind->symbol <= ' ' || *kind->symbol > '~')
        ump_node_fail(&symbol, "must be one plain letter or sign, such as \"w\"");
    if ((digits != 3 && digits != 6) || kind->colour[digits + 1])
        ump_node_fail(&colour, "must be a colour such as \"#a9cf9a\"");
}

static void add_terrain(ump_rules *rules, const ump_node *node)
{
    ump_game_section *game = rules->game;
    unsigned bit = 1U << game->terrain_count;
    char initial[] = {(char)(ump_is_letter(*node->key) ? *node->key : '?'), '\0'};
    ump_terrain_kind *kind = &game->terrain[game->terrain_count++];
    kind->name = node->key;
    kind->symbol =
        ump_node_text(node, "symbol", ump_compile_join(rules, node, ' ', initial, NULL, NULL));
    kind->colour = ump_node_text(node, "colour", "#999");
    kind->edge = ump_node_flag(node, "edge");
    kind->cost = read_count(node, "cost", !kind->edge, DEAREST_TERRAIN, !kind->edge);
    game->blocks_sight |= ump_node_flag(node, "blocks_sight") ? bit : 0;
    game->impassable |= ump_node_flag(node, "impassable") ? bit : 0;
}

static void declare_terrain(ump_rules *rules, const ump_node *node)
{
    static const char *const keys[] = {"cost",   "blocks_sight", "impassable", "edge",
                                       "symbol", "colour",       NULL};
    static const char *const looks[] = {"symbol", "colour", NULL};
    ump_game_section *game = rules->game;
    if (ump_names_find_same(UMP_NAMES(game->terrain, game->first_declared_terrain), node->key) >= 0)
        ump_node_fail(node, "is a terrain of these rules already. Give it another name");
    if (!ump_node_only(node, game->built_in ? looks : keys))
        return;
    add_terrain(rules, node);
    const ump_terrain_kind *kind = &game->terrain[game->terrain_count - 1];
    check_look(node, kind);
    if (kind->edge && game->board_kind == UMP_TABLE)
        ump_node_fail(node, "is an \"edge\", but a table has no cells. Make it a narrow area");
    if (kind->edge && ump_node_flag(node, "blocks_sight"))
        ump_node_fail(node, "is an \"edge\", and only the terrain of a cell can block sight");
}

static void compile_terrain(ump_rules *rules, const ump_node *section)
{
    ump_game_section *game = rules->game;
    ump_node plan = ump_node_root(game->built_in, "game.json", section->faults);
    ump_node own = ump_node_member(&plan, "terrain");
    ump_node kinds = ump_node_member(section, "terrain");
    size_t count = json_object_size(own.json) + json_object_size(kinds.json);
    if (!ump_node_within(&kinds, count, MOST_TERRAIN_KINDS, "kinds") ||
        !UMP_TAKE(rules, section, game->terrain, count))
        return;
    for (ump_node kind = {0}; ump_node_next(&own, &kind);)
        add_terrain(rules, &kind);
    game->first_declared_terrain = game->terrain_count;
    ump_declare_check_names(section, "terrain");
    for (ump_node kind = {0}; ump_node_next(&kinds, &kind);)
        declare_terrain(rules, &kind);
}

const char *const ump_board_kind_names[] = {"squares", "hexes", "table"};

static void compile_board(ump_game_section *game, const ump_node *section)
{
    ump_node terrain = ump_node_member(section, "terrain");
    ump_node stacking = ump_node_member(section, "stacking");
    game->board_kind =
        ump_node_pick(section, "board", UMP_NAMES(ump_board_kind_names, UMP_BOARD_KINDS), -1);
    game->stacking = read_count(section, "stacking", 1, MOST_STACKED, 1);
    if (terrain.json && game->is_declared && !json_object_get(section->json, "board"))
        ump_node_fail(&terrain, "needs a \"board\" beside it: squares, hexes or table");
    if (stacking.json && game->board_kind != UMP_SQUARES && game->board_kind != UMP_HEXES)
        ump_node_fail(&stacking, "is only for a \"board\" of squares or hexes. Leave it out");
}

/* Each is easily taken for a list of names. */
static void check_forms(const ump_node *section)
{
    static const char *const forms[][2] = {{"traits", "{\"ammo\": {\"default\": 3}}"},
                                           {"terrain", "{\"woods\": {\"cost\": 2}}"},
                                           {"phases", "{\"move\": {\"orders\": [\"move\"]}}"},
                                           {"orders", "{\"rally\": {\"free\": true}}"},
                                           {"tests", "{\"morale\": {}}"}};
    for (int i = 0; i < UMP_LENGTH(forms); i++) {
        ump_node part = ump_node_member(section, forms[i][0]);
        if (part.json && !json_is_object(part.json))
            ump_node_fail(&part, "must be an object, as in \"%s\": %s", forms[i][0], forms[i][1]);
    }
}

static void check_keys(const ump_rules *rules, const ump_node *section)
{
    static const char *const keys[] = {"strength", "traits", "board",  "terrain", "stacking",
                                       "sequence", "phases", "orders", "tests",   NULL};
    if (!section->json || !ump_node_only(section, keys))
        return;
    check_forms(section);
    for (ump_node part = {0}; rules->game->built_in && ump_node_next(section, &part);)
        if (strcmp(part.key, "traits") != 0 && strcmp(part.key, "terrain") != 0)
            ump_node_fail(&part,
                          "cannot be given, since %s has a game of its own. A variant may add "
                          "only \"traits\" and \"terrain\" to it",
                          rules->id);
}

static bool has_conditions(const ump_node *modifiers)
{
    for (ump_node modifier = {0}; ump_node_next(modifiers, &modifier);)
        if (json_object_get(modifier.json, "when"))
            return true;
    return false;
}

static bool start_game(ump_rules *rules, const ump_node *section)
{
    const ump_ruleset *ruleset = rules->ruleset;
    const char *text = ruleset->game ? ump_find_file(ruleset->files, "game.json") : NULL;
    if (!UMP_TAKE(rules, section, rules->game, 1))
        return false;
    ump_game_section *game = rules->game;
    game->built_in = text ? ump_json_read("game.json", text, section->faults) : NULL;
    game->is_declared = section->json && !text;
    game->acted = game->untested_losses = -1;
    if (!UMP_TAKE(rules, section, game->orders, rules->action_count + 1))
        return false;
    for (int i = 0; i <= rules->action_count; i++) {
        game->orders[i].owed = game->orders[i].allowance_trait = -1;
        game->orders[i].reach = game->orders[i].allowance = UMP_UNSET;
        for (int trait = 0; trait < UMP_MOST_TRAITS; trait++)
            game->orders[i].sets[trait] = UMP_UNSET;
    }
    check_keys(rules, section);
    return !*section->faults;
}

void ump_compile_game(ump_rules *rules, const ump_node *root)
{
    ump_node section = ump_node_member(root, "game");
    ump_node modifiers = ump_node_member(root, "modifiers");
    if (!(section.json || has_conditions(&modifiers)) || !start_game(rules, &section))
        return;
    ump_game_section *game = rules->game;
    game->strength_unit = ump_node_text(&section, "strength", "");
    compile_board(game, &section);
    compile_terrain(rules, &section);
    ump_compile_traits(rules, &section);
    if (!*root->faults)
        ump_add_sequence_markers(rules, &section);
    if (*root->faults)
        return;
    if (!game->built_in)
        ump_add_implied_traits(rules, &game->traits);
    ump_compile_feeds(rules, &section);
    if (!*root->faults)
        ump_compile_sequence(rules, &section);
    for (ump_node modifier = {0}; ump_node_next(&modifiers, &modifier);) {
        ump_node when = ump_node_member(&modifier, "when");
        rules->modifiers[modifier.index].when = ump_compile_condition(rules, &when);
    }
}

/* Phases make a sequence, so they are replaced together. Other parts are replaced by name. */
void ump_merge_game(json_t **game, json_t *later)
{
    json_t *copy = json_deep_copy(later);
    if (!copy || !json_is_object(*game) || !json_is_object(copy)) {
        json_decref(*game);
        *game = copy;
        return;
    }
    for (void *at = json_object_iter(copy); at; at = json_object_iter_next(copy, at)) {
        const char *key = json_object_iter_key(at);
        json_t *part = json_object_iter_value(at);
        json_t *earlier = json_object_get(*game, key);
        if (!json_is_object(earlier) || !json_is_object(part) || strcmp(key, "phases") == 0)
            ump_json_set(game, key, json_incref(part));
        else if (json_object_update(earlier, part) != 0)
            ump_json_set(game, key, NULL);
    }
    json_decref(copy);
}
