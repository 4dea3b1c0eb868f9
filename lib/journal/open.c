/* Starts a game from a scenario, or opens one from its journal. */
#include "journal/game.h"

#include "base/utf8.h"
#include "io/input.h"
#include "io/json_lines.h"
#include "io/value_json.h"
#include "journal/first_rules.h"
#include "rules/catalog.h"
#include "rules/compile.h"
#include "rules/source.h"
#include "scenario/roster.h"
#include "scenario/victory.h"

#include <stdlib.h>
#include <string.h>

void ump_game_free(ump_game *game)
{
    if (!game)
        return;
    ump_battle_free(&game->battle);
    ump_rules_free(game->rules);
    json_decref(game->header);
    ump_text_free(&game->journal);
    free(game->orders);
    free(game->history.list);
    free(game->undone);
    free(game->undone_faces);
    free(game);
}

/* Takes over `owned`, which may be NULL if the rules are borrowed. */
static ump_game *new_game(const char *name, const ump_rules *rules, ump_rules *owned,
                          ump_error **error)
{
    ump_game *game = rules ? calloc(1, sizeof *game) : NULL;
    if (!game) {
        ump_rules_free(owned);
        if (rules)
            ump_fail_memory(error);
        return NULL;
    }
    game->rules = owned;
    if (ump_battle_init(&game->battle, rules, name, error))
        return game;
    ump_game_free(game);
    return NULL;
}

/* Takes over `header`. */
static ump_game *from_header(const ump_catalog *catalog, const ump_rules *rules, const char *name,
                             json_t *header, ump_error **error)
{
    ump_text warning = {0};
    ump_rules *owned = rules ? NULL : ump_recorded_rules(catalog, name, header, &warning, error);
    ump_game *game = new_game(name, rules ? rules : owned, owned, error);
    if (!game) {
        json_decref(header);
        ump_text_free(&warning);
        return NULL;
    }
    game->header = header;
    game->battle.warning = warning;
    game->battle.lasting_warning = warning.length;
    game->battle.reads_record = true;
    game->line_count = 1;
    ump_error *faults = NULL;
    ump_node root = ump_node_root(header, name, &faults);
    ump_node scenario = ump_node_member(&root, "scenario");
    ump_parse_seed(ump_json_text(header, "seed"), &game->seed, &faults);
    game->has_system_dice = ump_node_flag(&root, "system_dice");
    ump_read_scenario(&game->battle, &scenario);
    for (int i = 0; !faults && i < game->battle.position.unit_count; i++)
        ump_check_recorded_unit(&game->battle.position, &game->battle.position.units[i], &scenario);
    if (ump_pass_on(error, faults))
        return game;
    ump_game_free(game);
    return NULL;
}

static json_t *read_header(const char *name, const char *start, size_t length, ump_error **error)
{
    ump_text where = {0};
    ump_text_add(&where, "%s, line 1", name);
    bool within = ump_json_within_limits(ump_text_string(&where), start, length, error);
    /* A later version may sum its lines differently, so the format is looked at first. */
    json_t *loose = within ? ump_json_loadb(start, length, 0, NULL) : NULL;
    double format = json_number_value(json_object_get(loose, "format"));
    json_t *header = format == UMP_GAME_FORMAT ? ump_parse_line(start, length) : NULL;
    if (format > UMP_GAME_FORMAT)
        ump_fail(error, UMP_ERROR_FILE, ump_text_string(&where),
                 "is of format %g, but this version of Umpire reads up to %d. Upgrade Umpire",
                 format, UMP_GAME_FORMAT);
    else if (!header && within)
        ump_fail(error, UMP_ERROR_FILE, ump_text_string(&where),
                 "is damaged or edited, or this is not a game's journal. Nothing has been changed");
    json_decref(loose);
    ump_text_end(&where, error);
    return header;
}

ump_game *ump_game_from_text(const ump_catalog *catalog, const ump_rules *rules, const char *name,
                             const char *text, size_t size, ump_line_fn *visit, void *context,
                             ump_error **error)
{
    size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    const char *end = memchr(text, '\n', size);
    size_t first = end ? (size_t)(end - text) + 1 : size;
    json_t *header = read_header(name, text + mark, first - mark, error);
    ump_game *game = header ? from_header(catalog, rules, name, header, error) : NULL;
    if (!game)
        return NULL;
    size_t length = first;
    while (ump_is_space(text[length - 1]))
        length--;
    ump_text_write(&game->journal, text + mark, length - mark);
    ump_text_put(&game->journal, "\n");
    size_t used = 0;
    if (game->journal.failed
            ? ump_fail_memory(error)
            : ump_read_lines(game, text + first, size - first, &used, visit, context, error)) {
        game->file_size = (long)(first + used);
        if (first + used < size)
            ump_warn_torn(game);
        return game;
    }
    ump_game_free(game);
    return NULL;
}

ump_game *ump_game_open(const ump_catalog *catalog, const char *name, const char *text, size_t size,
                        ump_error **error)
{
    ump_text file = {0};
    ump_game *game = NULL;
    if (!catalog || !name)
        ump_fail_null(error);
    else if (text ? ump_check_journal_size(name, size, error)
                  : ump_load_journal(name, &file, error))
        game = ump_game_from_text(catalog, NULL, name, text ? text : ump_text_string(&file),
                                  text ? size : (size_t)file.length, NULL, NULL, error);
    if (game)
        game->in_file = !text;
    ump_text_free(&file);
    return game;
}

static const char *shipped_scenario(const ump_catalog *catalog, const ump_game_options *options)
{
    char path[UMP_C_NAME];
    (void)snprintf(path, sizeof path, "scenarios/%s.json", options->scenario);
    const char *shipped = NULL;
    for (int i = 0; !options->text && !shipped && i < catalog->count; i++)
        shipped = ump_find_file(catalog->listings[i].ruleset->files, path);
    return shipped;
}

/* NULL unless it comes from a file, since only then may it lead to others. */
static const char *scenario_path(const ump_catalog *catalog, const ump_game_options *options)
{
    return options->text || shipped_scenario(catalog, options) ? NULL : options->scenario;
}

char *ump_scenario_text(const ump_catalog *catalog, const ump_game_options *options,
                        ump_error **error)
{
    const char *shipped = shipped_scenario(catalog, options);
    if (shipped)
        return ump_read_text(options->scenario, shipped, strlen(shipped), error);
    if (!options->text && !ump_check_named_file(catalog->listings, catalog->count, "scenario",
                                                options->scenario, error))
        return NULL;
    return ump_read_text(options->scenario, options->text, options->text_size, error);
}

static void ask_for_ruleset(const ump_catalog *catalog, const char *name, const char *roster,
                            ump_error **error)
{
    const char *likely = ump_suggest_ruleset(catalog, name, roster);
    ump_fail(error, UMP_ERROR_FILE, name, "does not name its ruleset. %s --ruleset%s%s",
             likely ? "Its columns suggest" : "Give it, as with", likely ? " " : "",
             likely ? likely : "");
}

/* The ruleset that the scenario and the caller agree on, or NULL. */
static const char *ruleset_of(json_t *scenario, const ump_game_options *options, ump_error **error)
{
    ump_error *faults = NULL;
    ump_node root = ump_node_root(scenario, options->scenario, &faults);
    const char *id = ump_node_text(&root, "ruleset", options->ruleset);
    if (scenario && !ump_check_format(&root))
        id = NULL;
    else if (!id)
        ump_node_fail(&root, "does not name its ruleset. Give it, as with --ruleset");
    else if (options->ruleset && !ump_same_name(id, options->ruleset))
        ump_node_fail(&root, "is for '%.*s', not for '%.*s'", UMP_QUOTED, id, UMP_QUOTED,
                      options->ruleset);
    return ump_pass_on(error, faults) ? id : NULL;
}

static void note_origins(ump_battle *draft, const ump_node *scenario)
{
    ump_node units = ump_node_member(scenario, "units");
    ump_grid_add_row(&draft->origins, 0);
    for (int i = 0; i < draft->position.unit_count; i++) {
        ump_node unit = ump_node_element(&units, i);
        ump_node_where(&unit, ump_grid_open(&draft->origins));
    }
}

/* The journal's first line, from a draft of the game that has been set up. */
static json_t *header_json(ump_battle *draft, json_t *scenario, const ump_game_options *options,
                           const char *path, ump_error **error)
{
    ump_error *faults = NULL;
    ump_node root = ump_node_root(scenario, options->scenario, &faults);
    ump_take_roster(draft, &root, path);
    if (!faults)
        ump_read_scenario(draft, &root);
    if (draft->origins.row_count == 0)
        note_origins(draft, &root);
    if (draft->origins.text.failed)
        ump_fail_memory(&faults);
    if (!ump_pass_on(error, faults) || !ump_set_up(draft, error))
        return NULL;
    ump_set_up_victory(draft);
    const ump_rules *rules = draft->plan.rules;
    json_t *changes = json_object_get(rules->document, "changes");
    json_t *header =
        json_pack("{sisssssososb}", "format", UMP_GAME_FORMAT, "kind", "umpire game", "ruleset",
                  rules->id, "seed", ump_seed_json(options->seed), "changes",
                  changes ? json_deep_copy(changes) : json_array(), "strict", rules->strict);
    if (options->system_dice)
        ump_json_set(&header, "system_dice", json_true());
    if (json_object_get(rules->document, "source"))
        ump_json_set(&header, "rules", ump_source_of(rules));
    ump_json_set(&header, "scenario", ump_scenario_json(draft));
    if (!header)
        ump_fail_memory(error);
    return header;
}

static bool holds_json(const ump_game_options *options, const char *text)
{
    const char *extension = strrchr(options->scenario, '.');
    return *ump_skip_spaces(text) == '{' || (extension && ump_same_name(extension, ".json"));
}

static json_t *draft_header(const ump_catalog *catalog, const ump_game_options *options,
                            const char *text, ump_text *warning, ump_error **error)
{
    bool is_json = holds_json(options, text);
    json_t *scenario = is_json ? ump_json_read(options->scenario, text, error) : NULL;
    if (!is_json && !options->ruleset) {
        ask_for_ruleset(catalog, options->scenario, text, error);
        return NULL;
    }
    const char *id = scenario || !is_json ? ruleset_of(scenario, options, error) : NULL;
    ump_rules *rules = NULL;
    if (id)
        rules = options->open_rules ? options->open_rules(options->context, id, error)
                                    : ump_rules_new(catalog, id, error);
    const char *path = scenario_path(catalog, options);
    rules = ump_first_rules(catalog, rules, scenario, options->scenario, path, error);
    ump_game *draft = new_game(options->scenario, rules, rules, error);
    if (draft && !is_json)
        scenario = ump_read_roster(&draft->battle, options->scenario, text, error);
    json_t *header =
        draft && scenario ? header_json(&draft->battle, scenario, options, path, error) : NULL;
    if (draft) {
        ump_text_put(warning, ump_text_string(&draft->battle.warning));
        warning->failed |= draft->battle.warning.failed;
    }
    ump_game_free(draft);
    json_decref(scenario);
    return header;
}

/* The game is made by reading its own first line, so it is just what the file will open as. Takes
 * over `header`. */
static ump_game *open_new(const ump_catalog *catalog, const char *path, json_t *header,
                          ump_error **error)
{
    ump_text line = {0};
    ump_write_line(header, &line);
    ump_game *game = NULL;
    if (!line.failed || ump_fail_memory(error))
        game = ump_game_open(catalog, path ? path : "the game", line.bytes, (size_t)line.length,
                             error);
    ump_text_free(&line);
    return game;
}

ump_game *ump_game_new(const ump_catalog *catalog, const ump_game_options *options,
                       ump_error **error)
{
    ump_game_options read;
    if (!ump_read_options(&read, sizeof read, options, error) ||
        !(catalog && read.scenario ? true : ump_fail_null(error)))
        return NULL;
    char *text = ump_scenario_text(catalog, &read, error);
    ump_text warning = {0};
    ump_error *faults = NULL;
    json_t *header = text ? draft_header(catalog, &read, text, &warning, &faults) : NULL;
    ump_pass_on_with_lines(error, faults, read.scenario,
                           text && holds_json(&read, text) ? text : NULL);
    free(text);
    ump_game *game = header ? open_new(catalog, read.path, header, error) : NULL;
    if (game)
        ump_battle_warn(&game->battle, ump_text_string(&warning));
    if (game && (warning.failed || game->battle.warning.failed)) {
        ump_fail_memory(error);
        ump_game_free(game);
        game = NULL;
    }
    ump_text_free(&warning);
    if (game && read.path && !(game->in_file = ump_create_journal(game, error))) {
        ump_game_free(game);
        return NULL;
    }
    return game;
}

ump_game *ump_game_fork(const ump_catalog *catalog, const ump_game *game, uint64_t seed,
                        ump_error **error)
{
    if (seed == game->seed) {
        ump_fail(error, UMP_ERROR_VALUE, "seed", "is the game's own, and would foretell its dice");
        return NULL;
    }
    json_t *header = json_copy(game->header);
    json_object_del(header, "sum");
    json_object_del(header, "system_dice");
    ump_json_set(&header, "seed", ump_seed_json(seed));
    ump_text text = {0};
    ump_write_line(header, &text);
    ump_text_put(&text, strchr(game->journal.bytes, '\n') + 1);
    ump_game *fork = text.failed ? NULL
                                 : ump_game_from_text(catalog, NULL, "the clone", text.bytes,
                                                      (size_t)text.length, NULL, NULL, error);
    ump_text_end(&text, error);
    return fork;
}

const char *ump_game_journal(const ump_game *game)
{
    return game ? ump_text_string(&game->journal) : "";
}

const char *ump_game_warning(const ump_game *game)
{
    return game && game->battle.warning.length ? game->battle.warning.bytes : NULL;
}

const ump_rules *ump_game_rules(const ump_game *game)
{
    return game ? game->battle.plan.rules : NULL;
}
