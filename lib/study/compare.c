#include "study/compare.h"

#include "odds/title.h"
#include "rules/explain.h"
#include "rules/overlay.h"
#include "study/comparison.h"
#include "study/summary.h"

#include <stdio.h>
#include <string.h>

enum { PROBES = 3 };
enum { POINT_COST = 100000, COMPILE_COST = 4000000 }; /* in operations */

/* A comparison as it is worked through. */
struct run {
    const ump_comparison *comparison;
    ump_odds_options options;
    int case_count, sweep_count;
    const ump_action_def *actions[UMP_MOST_CASES];
    ump_grid sweeps; /* with bare keys filled in */
    const ump_spec *specs[UMP_MOST_SWEEPS];
    bool is_figure[UMP_MOST_SWEEPS];
    json_t *fields; /* the label of every outcome field met */
    json_t *cases;
    ump_status status;
};

/* The parameter of that name in the first case that has it, or NULL. */
static const ump_param *param_in_any(const struct run *run, const char *key)
{
    for (int i = 0; i < run->case_count; i++) {
        int param = ump_find_param(run->actions[i], key);
        if (param >= 0)
            return &run->actions[i]->params[param];
    }
    return NULL;
}

static const ump_entry *figure_in_any(const struct run *run, const char *key)
{
    const ump_entry *entry = NULL;
    for (int i = 0; !entry && i < run->case_count; i++)
        entry = ump_find_entry(run->comparison->rules[i], key, NULL, NULL);
    return entry;
}

static bool prepare_sweep(struct run *run, int sweep, ump_error **error)
{
    const ump_grid *given = &run->comparison->sweeps;
    const char *key = ump_grid_at(given, sweep, 0);
    const ump_param *param = param_in_any(run, key);
    const ump_entry *figure = param ? NULL : figure_in_any(run, key);
    if (!param && !figure) {
        if (strchr(key, '.'))
            return ump_find_entry(run->comparison->rules[0], key, "vary", error) != NULL;
        const ump_action_def *action = run->actions[0];
        return ump_fail_unknown(error, UMP_ERROR_NAME, "vary", "parameter", key,
                                UMP_NAMES(action->params, action->param_count));
    }
    const ump_spec *spec = run->specs[sweep] = param ? &param->spec : figure->spec;
    run->is_figure[sweep] = !param;
    ump_grid_add_row(&run->sweeps, 0);
    ump_grid_add(&run->sweeps, "%s", param ? spec->name : figure->name);
    if (run->sweeps.text.failed)
        return ump_fail_memory(error);
    if (sweep && strcmp(ump_grid_at(&run->sweeps, 0, 0), ump_grid_at(&run->sweeps, 1, 0)) == 0)
        return ump_fail(error, UMP_ERROR_VALUE, key, "is swept twice");
    for (int i = 1; i < given->rows[sweep].count; i++)
        ump_grid_add(&run->sweeps, "%s", ump_grid_at(given, sweep, i));
    if (given->rows[sweep].count > 1)
        return true;
    if (spec->type != UMP_CHOICE && spec->type != UMP_FLAG)
        return ump_fail(error, UMP_ERROR_VALUE, key, "needs values to sweep, as in %s=1..6", key);
    for (int value = 0; value <= spec->max; value++)
        ump_value_write(spec, value, ump_grid_open(&run->sweeps));
    return spec->max >= 0 || ump_fail(error, UMP_ERROR_VALUE, key, "has no options to sweep");
}

static bool prepare(struct run *run, ump_error **error)
{
    const ump_comparison *comparison = run->comparison;
    if (run->case_count == 0)
        return ump_fail(error, UMP_ERROR_USAGE, "comparison", "has no cases");
    for (int i = 0; i < run->case_count; i++) {
        run->actions[i] = ump_find_action(
            comparison->rules[i], ump_grid_at(&comparison->cases, i, UMP_CASE_ACTION), error);
        if (!run->actions[i])
            return false;
    }
    for (int sweep = 0; sweep < run->sweep_count; sweep++)
        if (!prepare_sweep(run, sweep, error))
            return false;
    return !run->sweeps.text.failed || ump_fail_memory(error);
}

static int sweep_length(const struct run *run, int sweep)
{
    return sweep < run->sweep_count ? run->sweeps.rows[sweep].count - 1 : 1;
}

/* The second sweep runs fastest. */
static const char *value_at(const struct run *run, int sweep, int point)
{
    int inner = sweep_length(run, 1);
    return ump_grid_at(&run->sweeps, sweep, 1 + (sweep ? point % inner : point / inner));
}

/* A case that has a value of its own for a swept figure keeps it, or there would be nothing to
 * compare. So does one that has no such figure. */
static bool takes_figure(const struct run *run, int index, const char *key)
{
    const ump_entry *own = ump_find_entry(run->comparison->rules[index], key, NULL, NULL);
    const ump_entry *base = ump_find_entry(run->comparison->rules[0], key, NULL, NULL);
    return own && (!base || own->value == base->value);
}

/* A case's rules at a point. `*changed` is those that were made for it, or NULL. */
static const ump_rules *rules_at(const struct run *run, int index, int point, ump_rules **changed,
                                 ump_error **error)
{
    const ump_rules *rules = run->comparison->rules[index];
    for (int sweep = 0; rules && sweep < run->sweep_count; sweep++) {
        const char *key = ump_grid_at(&run->sweeps, sweep, 0);
        if (!run->is_figure[sweep] || !takes_figure(run, index, key))
            continue;
        ump_rules *next = ump_rules_with_setting(rules, key, value_at(run, sweep, point), error);
        ump_rules_free(*changed);
        rules = *changed = next;
    }
    return rules;
}

/* Whether a key is a flag that only other cases have. */
static bool is_foreign_flag(const struct run *run, const ump_action_def *action, const char *word)
{
    char key[UMP_C_NAME];
    (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(word, "="), word);
    const ump_param *elsewhere = param_in_any(run, key);
    return elsewhere && elsewhere->modifier && ump_find_param(action, key) < 0;
}

static bool request_at(const struct run *run, int index, int point, const ump_rules *rules,
                       ump_request *request, ump_error **error)
{
    const ump_grid *cases = &run->comparison->cases;
    ump_request_init(request, rules, ump_find_action(rules, run->actions[index]->name, NULL));
    bool good = true;
    for (int i = UMP_CASE_WORDS; i < cases->rows[index].count; i++)
        if (!is_foreign_flag(run, request->action, ump_grid_at(cases, index, i)))
            good &= ump_request_add(request, ump_grid_at(cases, index, i), error);
    for (int sweep = 0; sweep < run->sweep_count; sweep++) {
        const char *key = ump_grid_at(&run->sweeps, sweep, 0);
        if (!run->is_figure[sweep] && !is_foreign_flag(run, request->action, key))
            good &= ump_request_set(request, key, value_at(run, sweep, point), error);
    }
    return good;
}

static bool is_other_ruleset(const struct run *run, int index)
{
    return run->comparison->rules[index]->ruleset != run->comparison->rules[0]->ruleset;
}

static bool mixes_rulesets(const struct run *run)
{
    bool mixed = false;
    for (int i = 1; i < run->case_count; i++)
        mixed |= is_other_ruleset(run, i);
    return mixed;
}

/* Rulesets count in different units, so between them a mean is also given for each attacker. */
static void add_means_per_attacker(json_t **summary, const ump_odds *odds)
{
    const ump_request *request = &odds->request;
    int param = ump_find_param(request->action, "attackers");
    double attackers =
        param < 0 ? 0
                  : ump_value_number(&request->action->params[param].spec, request->values[param]);
    json_t *means = json_object();
    for (int i = 0; attackers > 0 && i < odds->field_count; i++)
        if (ump_odds_has_mean(odds, i))
            ump_json_set(&means, odds->fields[i].spec.name,
                         json_real(ump_odds_mean(odds, i) / attackers));
    ump_json_set(summary, "mean_per_attacker", means);
}

static void note_fields(struct run *run, const ump_odds *odds)
{
    for (int i = 0; i < odds->field_count; i++) {
        ump_spec spec = odds->fields[i].spec;
        if (json_object_get(run->fields, spec.name))
            continue;
        spec.unit = mixes_rulesets(run) ? "" : spec.unit;
        ump_text label = {0};
        ump_write_label(&spec, &label);
        ump_json_set(&run->fields, spec.name, ump_json_from_text(&label));
    }
}

static json_t *params_json(const struct run *run, int point)
{
    json_t *params = json_object();
    for (int sweep = 0; sweep < run->sweep_count; sweep++) {
        const char *text = value_at(run, sweep, point);
        int value;
        bool single = ump_value_parse(run->specs[sweep], text, &value, NULL, NULL);
        ump_json_set(&params, ump_grid_at(&run->sweeps, sweep, 0),
                     single ? ump_value_json(run->specs[sweep], value) : json_string(text));
    }
    return params;
}

static json_t *row_json(struct run *run, int point, ump_odds *const *odds)
{
    json_t *row = NULL;
    json_t *against = json_array();
    for (int i = 0; i < run->case_count; i++) {
        json_t *summary = ump_summary_json(odds[i], run->sweep_count == 0);
        note_fields(run, odds[i]);
        if (odds[i]->turn.status > UMP_NOT_ALLOWED)
            run->status = odds[i]->turn.status;
        if (mixes_rulesets(run))
            add_means_per_attacker(&summary, odds[i]);
        if (i == 0) {
            row = summary;
            continue;
        }
        ump_json_set_text(&summary, "variant",
                          ump_grid_at(&run->comparison->cases, i, UMP_CASE_NAME));
        if (!is_other_ruleset(run, i))
            ump_contrast_json(&summary, odds[0], odds[i], ump_odds_distance(odds[0], odds[i]));
        ump_json_push(&against, summary);
    }
    ump_json_set(&row, "params", params_json(run, point));
    ump_json_set(&row, "against", against);
    return row;
}

static json_t *units_json(const ump_action_def *action)
{
    json_t *units = json_object();
    for (const ump_param *param = action->params; param < action->params + action->param_count;
         param++) {
        bool counts_pieces =
            strcmp(param->spec.name, "attackers") == 0 && param->alias_count && !*param->spec.unit;
        ump_json_set_text(&units, param->spec.name,
                          counts_pieces ? param->aliases[0] : param->spec.unit);
    }
    for (int i = 0; i < action->field_count; i++)
        ump_json_set_text(&units, action->fields[i].spec.name, action->fields[i].spec.unit);
    return units;
}

static json_t *case_json(const struct run *run, int index, const ump_odds *odds)
{
    const ump_grid *cases = &run->comparison->cases;
    const ump_rules *rules = run->comparison->rules[index];
    json_t *object = json_pack("{ssss}", "name", ump_grid_at(cases, index, UMP_CASE_NAME),
                               "ruleset", rules->ruleset->id);
    ump_text text = {0};
    ump_text_add(&text, "%s", run->actions[index]->name);
    for (int i = UMP_CASE_WORDS; i < cases->rows[index].count; i++)
        ump_text_add(&text, " %s", ump_grid_at(cases, index, i));
    ump_json_set(&object, "request", ump_json_from_text(&text));
    ump_write_in_force(rules, &text);
    ump_json_set(&object, "in_force", ump_json_from_text(&text));
    ump_write_odds_method(&odds->request, &odds->options, &text);
    ump_json_set(&object, "method", ump_json_from_text(&text));
    ump_json_set(&object, "units", units_json(run->actions[index]));
    return object;
}

/* The work of one case at one point, with that of compiling and reporting it. Negative on failure.
 */
static double estimate_at(const struct run *run, int index, int point, ump_error **error)
{
    ump_rules *changed = NULL;
    const ump_rules *rules = rules_at(run, index, point, &changed, error);
    ump_request request;
    double work = rules && request_at(run, index, point, rules, &request, error)
                      ? ump_odds_estimate(&request, &run->options, error)
                      : -1;
    double overhead =
        POINT_COST + (changed ? COMPILE_COST * (run->is_figure[0] + run->is_figure[1]) : 0);
    ump_rules_free(changed);
    return work < 0 ? work : work + overhead;
}

/* Estimates the whole from the ends and the middle of each sweep, before any time is spent. Sweeps
 * usually rise, so going backwards meets the largest work first. */
static bool within_budget(const struct run *run, ump_error **error)
{
    int outer = sweep_length(run, 0);
    int inner = sweep_length(run, 1);
    int down = ump_min(outer, PROBES);
    int across = ump_min(inner, PROBES);
    double work = 0;
    for (int probe = down * across - 1; probe >= 0; probe--) {
        int point = probe / across * (outer - 1) / ump_max(down - 1, 1) * inner +
                    probe % across * (inner - 1) / ump_max(across - 1, 1);
        for (int index = 0; index < run->case_count; index++) {
            double one = estimate_at(run, index, point, error);
            if (one < 0)
                return false;
            work += one * outer * inner / (down * across);
            if (work > UMP_STUDY_BUDGET)
                return ump_fail_too_large(error, "compare", UMP_STUDY_BUDGET);
        }
    }
    return true;
}

static bool compare_at(struct run *run, int point, json_t **rows, ump_error **error)
{
    ump_rules *changed[UMP_MOST_CASES] = {NULL};
    ump_odds *odds[UMP_MOST_CASES] = {NULL};
    bool good = true;
    for (int i = 0; good && i < run->case_count; i++) {
        const ump_rules *rules = rules_at(run, i, point, &changed[i], error);
        ump_request request;
        if (rules && request_at(run, i, point, rules, &request, error))
            odds[i] = ump_odds_new(rules, &request, &run->options, error);
        good = odds[i] != NULL;
        if (good && point == 0)
            ump_json_push(&run->cases, case_json(run, i, odds[i]));
    }
    if (good && json_array_append_new(*rows, row_json(run, point, odds)) != 0)
        good = ump_fail_memory(error);
    for (int i = 0; i < run->case_count; i++) {
        ump_odds_free(odds[i]);
        ump_rules_free(changed[i]);
    }
    return good;
}

static json_t *sweeps_json(const struct run *run)
{
    json_t *sweeps = json_array();
    for (int sweep = 0; sweep < run->sweep_count; sweep++)
        ump_json_push(&sweeps, json_pack("{sssssi}", "key", ump_grid_at(&run->sweeps, sweep, 0),
                                         "unit", mixes_rulesets(run) ? "" : run->specs[sweep]->unit,
                                         "count", sweep_length(run, sweep)));
    return sweeps;
}

static json_t *rows_json(struct run *run, ump_error **error)
{
    ump_progress_fn *progress = run->options.progress;
    int points = sweep_length(run, 0) * sweep_length(run, 1);
    bool good = points <= UMP_MOST_POINTS ||
                ump_fail(error, UMP_ERROR_LIMIT, "vary", "sweeps %d points, and the limit is %d",
                         points, UMP_MOST_POINTS);
    if (good && !run->options.trials && points * run->case_count > 1)
        good = within_budget(run, error);
    json_t *rows = json_array();
    run->options.progress = points > 1 ? NULL : progress;
    for (int point = 0; good && point < points; point++) {
        good = compare_at(run, point, &rows, error);
        if (good && progress && !progress(run->options.context, (point + 1.0) / points))
            good = ump_fail(error, UMP_ERROR_CANCELLED, "compare", "was cancelled");
    }
    if (good)
        return rows;
    json_decref(rows);
    return NULL;
}

json_t *ump_compare_json(const ump_comparison *comparison, const ump_odds_options *options,
                         ump_status *status, ump_error **error)
{
    if (!comparison) {
        ump_fail_null(error);
        return NULL;
    }
    struct run run = {.comparison = comparison,
                      .case_count = comparison->cases.row_count,
                      .sweep_count = comparison->sweeps.row_count,
                      .fields = json_object(),
                      .cases = json_array()};
    bool ready = ump_odds_options_read(&run.options, options, error) && prepare(&run, error);
    json_t *rows = ready ? rows_json(&run, error) : NULL;
    json_t *data = rows ? json_object() : NULL;
    ump_method_json(&data, &run.options);
    ump_json_set(&data, "cases", run.cases);
    ump_json_set(&data, "vary", rows ? sweeps_json(&run) : NULL);
    ump_json_set(&data, "fields", run.fields);
    ump_grid_free(&run.sweeps);
    if (!rows)
        return NULL;
    ump_json_set(&data, "rows", rows);
    if (!data)
        ump_fail_memory(error);
    *status = run.status;
    return data;
}
