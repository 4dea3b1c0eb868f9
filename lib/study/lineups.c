#include "study/lineups.h"

#include "base/utf8.h"
#include "game/victory.h"
#include "rules/overlay.h"
#include "study/playout.h"
#include "study/scenario_edits.h"
#include "study/sweep.h"

#include <stdlib.h>
#include <string.h>

static bool has_troops(const ump_position *start, int side)
{
    UMP_EACH_UNIT_IN(unit, start)
        if (ump_is_in_army(unit, side) && ump_is_alive(unit) && unit->arrives != UMP_ARRIVES_LATER)
            return true;
    return false;
}

static bool check_playable(const ump_position *start, const char *where, ump_error **error)
{
    int last_turn = ump_last_turn(start->scenario);
    if (!start->scenario->board)
        return ump_fail(error, UMP_ERROR_USAGE, where,
                        "has no board, so only an umpire knows where the units stand. Give a "
                        "scenario in JSON with a \"board\"");
    if (last_turn > UMP_MOST_BATTLE_TURNS)
        return ump_fail(error, UMP_ERROR_LIMIT, where,
                        "lasts %d turns, and the limit for battles is %d", last_turn,
                        UMP_MOST_BATTLE_TURNS);
    if (ump_given(start->winner) || start->turn > last_turn)
        return ump_fail(error, UMP_ERROR_VALUE, where, "is over before it starts, since it %s",
                        ump_given(start->winner) ? "names a winner" : "is past its last turn");
    for (int side = 0; side < 2; side++)
        if (!has_troops(start, side))
            return ump_fail(error, UMP_ERROR_VALUE, where, "gives %s no unit that can fight",
                            ump_side_name(start, side));
    return true;
}

bool ump_lineups_init(ump_lineups *lineups, const ump_catalog *catalog,
                      const ump_game_options *options, ump_error **error)
{
    lineups->catalog = catalog;
    lineups->scenario = options->scenario;
    lineups->case_count = lineups->count = 1;
    lineups->games[0] = ump_start_with_scenario(catalog, options, &lineups->written, error);
    return lineups->games[0] &&
           check_playable(ump_lineup_start(lineups, 0), options->scenario, error);
}

void ump_lineups_free(ump_lineups *lineups)
{
    json_decref(lineups->written);
    for (int i = 0; i < lineups->case_count; i++)
        ump_against_free(&lineups->cases[i]);
    ump_grid_free(&lineups->sweeps);
    for (int i = 0; i < lineups->count; i++)
        ump_game_free(lineups->games[i]);
}

static const ump_rules *base_rules(const ump_lineups *lineups)
{
    return lineups->games[0]->rules;
}

ump_against *ump_add_lineup_case(ump_lineups *lineups, ump_error **error)
{
    if (lineups->case_count < UMP_MOST_CASES)
        return &lineups->cases[lineups->case_count++];
    ump_fail(error, UMP_ERROR_LIMIT, "against", "may be given at most %d times",
             UMP_MOST_CASES - 1);
    return NULL;
}

static bool read_part(const ump_against_base *base, ump_against *against, ump_text *part,
                      ump_error **error)
{
    while (part->length && ump_is_space(part->bytes[part->length - 1]))
        ump_text_cut(part, part->length - 1);
    const char *typed = ump_skip_spaces(ump_text_string(part));
    if (part->failed)
        return ump_fail_memory(error);
    if (!*typed)
        return ump_fail(error, UMP_ERROR_VALUE, "against",
                        "has an empty change. Give a variant, KEY=VALUE or SLOT=FILE.csv");
    return ump_against_read(against, base, typed, error);
}

/* A place with decimal commas has a semicolon in it, as in 10,5;34. */
static size_t part_length(const char *text, const char *marks)
{
    size_t length = strcspn(text, marks);
    if (!text[length])
        return length;
    const char *next = text + length + 1;
    size_t number = strspn(next, "0123456789,. ");
    return ump_is_digit(*next) && number == strcspn(next, marks) ? length + 1 + number : length;
}

bool ump_read_lineup_case(const ump_lineups *lineups, ump_against *against, const char *typed,
                          bool sees_files, ump_error **error)
{
    ump_against_base base = {.rules = base_rules(lineups), .sees_files = sees_files};
    const char *marks = ump_against_sees_file(&base, typed) ? "" : ";";
    ump_text part = {0};
    bool good = true;
    for (const char *rest = typed; good && rest; ump_text_cut(&part, 0)) {
        size_t length = part_length(rest, marks);
        ump_text_write(&part, rest, length);
        good = read_part(&base, against, &part, error);
        rest = rest[length] ? rest + length + 1 : NULL;
    }
    ump_text_free(&part);
    ump_text_cut(&against->name, 0);
    ump_text_add(&against->name, "%s", typed);
    return good;
}

static int sweep_length(const ump_lineups *lineups, int sweep)
{
    return sweep < lineups->sweeps.row_count ? lineups->sweeps.rows[sweep].count - 1 : 1;
}

static bool add_all_options(ump_lineups *lineups, const char *key, ump_error **error)
{
    const ump_position *start = ump_lineup_start(lineups, 0);
    if (ump_is_scenario_key(base_rules(lineups), start, key))
        return ump_list_scenario_options(start, key, &lineups->sweeps, error);
    const ump_entry *figure = ump_find_entry(base_rules(lineups), key, "vary", error);
    if (figure)
        ump_list_options(figure->spec, &lineups->sweeps);
    else
        ump_offer_scenario_keys(error);
    return figure != NULL;
}

bool ump_add_lineup_sweep(ump_lineups *lineups, const char *typed, ump_error **error)
{
    ump_grid *sweeps = &lineups->sweeps;
    int sweep = sweeps->row_count;
    if (sweep == UMP_MOST_SWEEPS)
        return ump_fail(error, UMP_ERROR_LIMIT, "vary", "may be given at most %d times",
                        UMP_MOST_SWEEPS);
    if (!ump_sweep_parse(typed, sweeps, error) ||
        (!sweep_length(lineups, sweep) && !add_all_options(lineups, typed, error)))
        return false;
    const char *key = ump_grid_at(sweeps, sweep, 0);
    if (sweeps->text.failed)
        return ump_fail_memory(error);
    if (sweep && ump_same_name(key, ump_grid_at(sweeps, 0, 0)))
        return ump_fail(error, UMP_ERROR_VALUE, key, "is swept twice");
    return sweep_length(lineups, sweep) ||
           ump_fail(error, UMP_ERROR_VALUE, key, "needs values to sweep, as in %s=1..6", key);
}

const char *ump_swept_value(const ump_lineups *lineups, int sweep, int point)
{
    int inner = sweep_length(lineups, 1);
    return ump_grid_at(&lineups->sweeps, sweep,
                       1 + (sweep ? (point - 1) % inner : (point - 1) / inner));
}

void ump_write_lineup(const ump_lineups *lineups, int lineup, ump_text *text)
{
    int index = lineup % lineups->case_count;
    int point = lineup / lineups->case_count;
    ump_text_add(text, "%s",
                 lineup ? ump_text_string(&lineups->cases[index].name) : lineups->scenario);
    for (int sweep = 0; point && sweep < lineups->sweeps.row_count; sweep++)
        ump_text_add(text, "%s%s=%s",
                     sweep   ? " and "
                     : index ? " with "
                             : "",
                     ump_grid_at(&lineups->sweeps, sweep, 0),
                     ump_swept_value(lineups, sweep, point));
}

/* A lineup as it is made. Its rules are NULL once anything has failed. */
struct draft {
    const ump_lineups *lineups;
    ump_rules *rules;
    ump_scenario_edit edit;
    ump_error **error;
};

static void replace_rules(struct draft *draft, ump_rules *rules)
{
    ump_rules_free(draft->rules);
    draft->rules = rules;
}

/* As with the command's own options, the settings come after these. */
static void take_variants_and_charts(struct draft *draft, const ump_change_list *changes)
{
    ump_change_list files = {.strict = changes->strict};
    bool listed = true;
    for (int i = 0; listed && i < changes->count; i++)
        if (changes->items[i].kind != UMP_SETTING_CHANGE)
            listed = ump_change_list_add(&files, changes->items[i], draft->error);
    const ump_rules *base = base_rules(draft->lineups);
    ump_error *faults = NULL;
    if (listed)
        draft->rules = ump_change_list_is_empty(&files)
                           ? ump_rules_with_changes(base, NULL, &faults)
                           : ump_stack_changes(base, &files, &faults);
    /* The rules themselves are blamed only for a variant that they do not have. */
    if (faults && strcmp(ump_error_where(faults), base->id) == 0)
        ump_offer_scenario_keys(&faults);
    ump_pass_on(draft->error, faults);
    ump_change_list_free(&files);
}

static void take_setting(struct draft *draft, const char *key, const char *value)
{
    if (!draft->rules)
        return;
    if (ump_is_scenario_key(draft->rules, draft->edit.start, key)) {
        if (!ump_edit_scenario(&draft->edit, key, value, draft->error))
            replace_rules(draft, NULL);
        return;
    }
    bool is_known = ump_find_entry(draft->rules, key, NULL, NULL);
    replace_rules(draft, ump_rules_with_setting(draft->rules, key, value, draft->error));
    if (!draft->rules && !is_known && !strchr(key, '.'))
        ump_offer_scenario_keys(draft->error);
}

/* As in a comparison, a case keeps a figure of its own, and does without one that it lacks. */
static bool takes_sweep(const struct draft *draft, const char *key)
{
    const ump_entry *base = ump_find_entry(base_rules(draft->lineups), key, NULL, NULL);
    const ump_entry *own = draft->rules ? ump_find_entry(draft->rules, key, NULL, NULL) : NULL;
    return !base || (own && own->value == base->value);
}

/* The case's settings come last, so they win. */
static void take_changes(struct draft *draft, int lineup)
{
    const ump_lineups *lineups = draft->lineups;
    const ump_change_list *changes = &lineups->cases[lineup % lineups->case_count].changes;
    int point = lineup / lineups->case_count;
    take_variants_and_charts(draft, changes);
    for (int sweep = 0; point && sweep < lineups->sweeps.row_count; sweep++) {
        const char *key = ump_grid_at(&lineups->sweeps, sweep, 0);
        if (takes_sweep(draft, key))
            take_setting(draft, key, ump_swept_value(lineups, sweep, point));
    }
    for (int i = 0; i < changes->count; i++) {
        const ump_change *change = &changes->items[i];
        if (change->kind == UMP_SETTING_CHANGE)
            take_setting(draft, change->key, change->value ? change->value : "yes");
    }
}

static ump_rules *hand_over_rules(void *context, const char *ruleset, ump_error **error)
{
    (void)ruleset;
    (void)error;
    struct draft *draft = context;
    ump_rules *rules = draft->rules;
    draft->rules = NULL;
    return rules;
}

/* The scenario that failed is in no file, so its faults are laid at the change that made it. */
static void blame_lineup(const char *name, ump_error *faults, ump_error **error)
{
    for (const ump_error *fault = faults; fault; fault = ump_error_next(fault))
        if (ump_error_code(fault) == UMP_ERROR_MEMORY)
            ump_fail_memory(error);
        else
            ump_fail(error, ump_error_code(fault), name, "%s", ump_error_message(fault));
    ump_error_free(faults);
}

ump_game *ump_start_lineup(const ump_lineups *lineups, int lineup, uint64_t seed, const char *path,
                           ump_error **error)
{
    struct draft draft = {.lineups = lineups, .error = error};
    if (ump_begin_edit(&draft.edit, ump_lineup_start(lineups, 0), lineups->written, error))
        take_changes(&draft, lineup);
    char *text = ump_end_edit(&draft.edit, error);
    ump_game_options options = {.size = sizeof options,
                                .scenario = lineups->scenario,
                                .text = text,
                                .text_size = text ? strlen(text) : 0,
                                .ruleset = base_rules(lineups)->id,
                                .path = path,
                                .seed = seed,
                                .open_rules = hand_over_rules,
                                .context = &draft};
    ump_game *game = text && draft.rules ? ump_game_new(lineups->catalog, &options, error) : NULL;
    ump_rules_free(draft.rules);
    free(text);
    return game;
}

static bool make_lineup(ump_lineups *lineups, int lineup, ump_error **error)
{
    ump_text name = {0};
    ump_write_lineup(lineups, lineup, &name);
    ump_error *faults = NULL;
    lineups->games[lineup] = ump_start_lineup(lineups, lineup, 0, NULL, &faults);
    if (faults && ump_name_starts(ump_error_where(faults), lineups->scenario))
        blame_lineup(ump_text_string(&name), faults, error);
    else
        ump_pass_on(error, faults);
    bool good = lineups->games[lineup] &&
                check_playable(ump_lineup_start(lineups, lineup), ump_text_string(&name), error);
    return ump_text_end(&name, error) && good;
}

bool ump_make_lineups(ump_lineups *lineups, ump_error **error)
{
    int swept = lineups->sweeps.row_count ? sweep_length(lineups, 0) * sweep_length(lineups, 1) : 0;
    int count = (1 + swept) * lineups->case_count;
    int units = ump_lineup_start(lineups, 0)->unit_count;
    if (count > UMP_MOST_LINEUPS)
        return ump_fail(error, UMP_ERROR_LIMIT, "vary",
                        "makes %d different battles, and the limit is %d", count, UMP_MOST_LINEUPS);
    if (count * units > UMP_MOST_LINEUP_UNITS)
        return ump_fail(error, UMP_ERROR_LIMIT, "vary",
                        "makes %d different battles of %d units, and the limit is %d units in all",
                        count, units, UMP_MOST_LINEUP_UNITS);
    for (int i = 0; i < lineups->case_count; i++)
        if (lineups->cases[i].name.failed)
            return ump_fail_memory(error);
    /* A range most often goes wrong at its far end, which is therefore made first. */
    lineups->count = count;
    for (int i = 1; i < count; i++)
        if (!make_lineup(lineups, i == 1 ? count - 1 : i - 1, error))
            return false;
    return true;
}

/* Whether every member of `a` is in `b`, apart from the record of how the rules came to be. */
static bool is_part_of(json_t *a, json_t *b)
{
    for (void *at = json_object_iter(a); at; at = json_object_iter_next(a, at)) {
        const char *key = json_object_iter_key(at);
        if (strcmp(key, "changes") != 0 &&
            !json_equal(json_object_iter_value(at), json_object_get(b, key)))
            return false;
    }
    return true;
}

bool ump_is_as_its_base(const ump_lineups *lineups, int lineup)
{
    const ump_game *game = lineups->games[lineup];
    const ump_game *base = lineups->games[ump_lineup_base(lineups, lineup)];
    return json_equal(game->battle.document, base->battle.document) &&
           is_part_of(game->rules->document, base->rules->document) &&
           is_part_of(base->rules->document, game->rules->document);
}
