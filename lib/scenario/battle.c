#include "scenario/battle.h"

#include "rules/catalog.h"

#include <stdlib.h>

/* The rules' traits and terrain begin with any that the plan has from a game.json. */
static void take_game_section(ump_battle *battle, const ump_node *root)
{
    const ump_game_section *game = battle->plan.rules->game;
    battle->plan.traits = game->traits;
    battle->plan.terrain = game->terrain;
    battle->plan.terrain_count = game->terrain_count;
    if (game->is_declared)
        ump_plan_declared_game(battle, root);
}

bool ump_battle_init(ump_battle *battle, const ump_rules *rules, const char *name,
                     ump_error **error)
{
    const ump_ruleset *ruleset = rules->ruleset;
    const char *text = ruleset->game ? ump_find_file(ruleset->files, "game.json") : NULL;
    battle->plan = (ump_plan){.rules = rules,
                              .hooks = text ? ruleset->game : &ump_free_play_hooks,
                              .board_kind = -1,
                              .waiting_losses = -1,
                              .owed_tests = -1};
    battle->scenario.plan = &battle->plan;
    battle->position.scenario = &battle->scenario;
    battle->storage = *rules;
    battle->storage.arena = (ump_arena){0};
    battle->name = ump_duplicate(name);
    if (!battle->name)
        return ump_fail_memory(error);
    battle->plan_document = text ? ump_json_read("game.json", text, error) : NULL;
    if (text && !battle->plan_document)
        return false;

    ump_error *faults = NULL;
    ump_node root = ump_node_root(battle->plan_document, "game.json", &faults);
    (text ? ump_compile_plan : ump_plan_free_play)(battle, &root);
    if (!faults && rules->game)
        take_game_section(battle, &root);
    if (!faults)
        ump_add_umpires_verbs(&battle->plan);
    ump_yield_value_names(&battle->plan);
    return ump_pass_on(error, faults);
}

void ump_battle_free(ump_battle *battle)
{
    json_decref(battle->plan_document);
    json_decref(battle->unit_numbers);
    ump_arena_free(&battle->storage.arena);
    ump_grid_free(&battle->origins);
    ump_text_free(&battle->warning);
    free(battle->name);
}

void ump_battle_warn(ump_battle *battle, const char *sentence)
{
    if (!*sentence)
        return;
    ump_text_cut(&battle->warning, battle->lasting_warning);
    ump_text_next_sentence(&battle->warning);
    ump_text_put(&battle->warning, sentence);
    battle->lasting_warning = battle->warning.length;
}

int ump_unit_named(const ump_position *position, const char *name)
{
    json_t *known = json_object_get(ump_battle_of(position->scenario)->unit_numbers, name);
    int number = (int)json_integer_value(known);
    if (known && number < position->unit_count && strcmp(position->units[number].name, name) == 0)
        return number;
    for (number = position->unit_count - 1; number >= 0; number--)
        if (strcmp(position->units[number].name, name) == 0)
            break;
    return number;
}
