/* Battles, for a host in C and for the JSON call. */
#include "call/call.h"

#include "render/battles.h"
#include "rules/overlay.h"
#include "study/battles.h"

#include <string.h>

static ump_report *play_and_report(ump_battle_run *run, ump_error **error)
{
    return ump_play_battles(run, error)
               ? ump_report_new(ump_battles_json(run), &ump_battles_forms, error)
               : NULL;
}

ump_report *ump_battles(const ump_catalog *catalog, const ump_battles_options *options,
                        ump_error **error)
{
    ump_battle_run *run = ump_battle_run_new(catalog, options, error);
    ump_report *report = run ? play_and_report(run, error) : NULL;
    ump_battle_run_free(run);
    return report;
}

ump_game *ump_battles_game(const ump_catalog *catalog, const ump_battles_options *options,
                           size_t number, const char *path, ump_error **error)
{
    ump_battle_run *run = ump_battle_run_new(catalog, options, error);
    ump_game *game = run ? ump_record_battle(run, number, path, error) : NULL;
    ump_battle_run_free(run);
    return game;
}

void ump_players_argument(ump_question *question, ump_typed_players *players)
{
    ump_node node = ump_node_member(&question->node, "players");
    *players = (ump_typed_players){.list = {json_string_value(node.json)}};
    if (!node.json || json_is_null(node.json) || players->list[0])
        return;
    if (!json_is_object(node.json) || json_object_size(node.json) > 2) {
        ump_node_fail(&node, "must be a player's name, or an object with one for either side");
        return;
    }
    ump_grid_add_row(&players->words, 0);
    for (ump_node side = {0}; ump_node_next(&node, &side);)
        ump_grid_add(&players->words, "%s=%s", side.key, ump_node_string(&side));
    if (players->words.text.failed)
        ump_fail_memory(&question->faults);
    for (int i = 0; i < players->words.cell_count; i++)
        players->list[i] = ump_grid_at(&players->words, 0, i);
}

static bool read_case_text(const ump_lineups *lineups, const ump_node *node, ump_against *against)
{
    const char *text = json_string_value(node->json);
    if (strchr(text, '{')) {
        ump_text_put(&against->name, "variant");
        return ump_read_variant_argument(node, &against->changes);
    }
    bool good = ump_read_lineup_case(lineups, against, text, false, node->faults);
    for (int i = 0; good && i < against->changes.count; i++)
        good = ump_refuse_paths(&against->changes.items[i], node);
    return good;
}

static bool read_case(const ump_lineups *lineups, const ump_node *node, ump_against *against)
{
    static const char *const keys[] = {"name", "variants", "charts", "set", "strict", NULL};
    if (json_is_string(node->json))
        return read_case_text(lineups, node, against);
    if (!ump_node_only(node, keys))
        return false;
    ump_text_add(&against->name, "%s", ump_node_text(node, "name", "variant"));
    return ump_read_changes_argument(node, &against->changes);
}

static ump_node list_argument(ump_question *question, const char *key)
{
    ump_node list = ump_node_member(&question->node, key);
    if (list.json && !json_is_null(list.json) && !json_is_array(list.json))
        ump_node_fail(&list, "must be a list, in [ ]");
    return list;
}

static void read_cases(ump_question *question, ump_lineups *lineups)
{
    ump_node cases = list_argument(question, "against");
    ump_node sweeps = list_argument(question, "vary");
    for (int i = 0; !question->faults && i < (int)json_array_size(cases.json); i++) {
        ump_node node = ump_node_element(&cases, i);
        ump_against *against = ump_add_lineup_case(lineups, &question->faults);
        if (against)
            read_case(lineups, &node, against);
    }
    for (int i = 0; !question->faults && i < (int)json_array_size(sweeps.json); i++) {
        ump_node node = ump_node_element(&sweeps, i);
        const char *sweep = ump_node_string(&node);
        if (!question->faults)
            ump_add_lineup_sweep(lineups, sweep, &question->faults);
    }
}

/* 0 if it is absent. */
static size_t number_argument(ump_question *question, const char *key)
{
    int number = ump_count_argument(question, key);
    if (!number && !question->faults && json_object_get(question->node.json, key))
        ump_fail(&question->faults, UMP_ERROR_VALUE, key, "must be at least 1");
    return (size_t)number;
}

/* NULL with a fault. */
static ump_battle_run *run_argument(ump_question *question)
{
    ump_game_options game = ump_game_arguments(question);
    ump_typed_players players;
    ump_players_argument(question, &players);
    ump_battles_options options = {.size = sizeof options,
                                   .game = &game,
                                   .players = players.list,
                                   .progress = ump_watch_progress,
                                   .context = question};
    options.games = number_argument(question, "games");
    options.threads = number_argument(question, "threads");
    ump_battle_run *run = question->faults ? NULL
                                           : ump_battle_run_new(question->context->catalog,
                                                                &options, &question->faults);
    ump_grid_free(&players.words);
    if (run)
        read_cases(question, &run->lineups);
    if (!question->faults)
        return run;
    ump_battle_run_free(run);
    return NULL;
}

char *ump_answer_battles(ump_question *question)
{
    ump_start_watch(question);
    ump_check_report_format(question->format, "a report on battles", &question->faults);
    ump_battle_run *run = run_argument(question);
    ump_report *report = run ? play_and_report(run, &question->faults) : NULL;
    if (run && !run->played)
        ump_check_watch(question, ". No game had ended");
    ump_battle_run_free(run);
    return ump_answer_with_report(question, report);
}

char *ump_answer_battles_journal(ump_question *question)
{
    size_t number = number_argument(question, "number");
    if (!question->faults && (!number || !json_object_get(question->node.json, "seed")))
        ump_fail(&question->faults, UMP_ERROR_USAGE, number ? "seed" : "number",
                 "is needed, to say which game is meant");
    ump_battle_run *run = run_argument(question);
    ump_game *game = run ? ump_record_battle(run, number, NULL, &question->faults) : NULL;
    char *journal = game ? ump_duplicate(ump_game_journal(game)) : NULL;
    journal = ump_with_games_warning(question, game, journal);
    ump_game_free(game);
    ump_battle_run_free(run);
    return journal;
}
