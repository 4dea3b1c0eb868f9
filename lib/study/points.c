#include "study/points.h"

#include "rules/overlay.h"

#include <stdio.h>
#include <string.h>

/* The parameter of that name in the first case that has it, or NULL. */
static const ump_param *param_in_any(const ump_points *points, const char *key)
{
    for (int i = 0; i < points->case_count; i++) {
        int param = ump_find_param(points->actions[i], key);
        if (param >= 0)
            return &points->actions[i]->params[param];
    }
    return NULL;
}

static const ump_entry *figure_in_any(const ump_points *points, const char *key)
{
    const ump_entry *entry = NULL;
    for (int i = 0; !entry && i < points->case_count; i++)
        entry = ump_find_entry(points->comparison->rules[i], key, NULL, NULL);
    return entry;
}

static bool prepare_sweep(ump_points *points, int sweep, ump_error **error)
{
    const ump_grid *given = &points->comparison->sweeps;
    const char *key = ump_grid_at(given, sweep, 0);
    const ump_param *param = param_in_any(points, key);
    const ump_entry *figure = param ? NULL : figure_in_any(points, key);
    if (!param && !figure) {
        if (strchr(key, '.'))
            return ump_find_entry(points->comparison->rules[0], key, "vary", error) != NULL;
        const ump_action_def *action = points->actions[0];
        return ump_fail_unknown(error, UMP_ERROR_NAME, "vary", "parameter", key,
                                UMP_NAMES(action->params, action->param_count));
    }
    const ump_spec *spec = points->specs[sweep] = param ? &param->spec : figure->spec;
    points->is_figure[sweep] = !param;
    ump_grid_add_row(&points->sweeps, 0);
    ump_grid_add(&points->sweeps, "%s", param ? spec->name : figure->name);
    if (points->sweeps.text.failed)
        return ump_fail_memory(error);
    if (sweep &&
        strcmp(ump_grid_at(&points->sweeps, 0, 0), ump_grid_at(&points->sweeps, 1, 0)) == 0)
        return ump_fail(error, UMP_ERROR_VALUE, key, "is swept twice");
    for (int i = 1; i < given->rows[sweep].count; i++)
        ump_grid_add(&points->sweeps, "%s", ump_grid_at(given, sweep, i));
    if (given->rows[sweep].count > 1)
        return true;
    if (spec->type != UMP_CHOICE && spec->type != UMP_FLAG)
        return ump_fail(error, UMP_ERROR_VALUE, key, "needs values to sweep, as in %s=1..6", key);
    for (int value = 0; value <= spec->max; value++)
        ump_value_write(spec, value, ump_grid_open(&points->sweeps));
    return spec->max >= 0 || ump_fail(error, UMP_ERROR_VALUE, key, "has no options to sweep");
}

bool ump_points_init(ump_points *points, const ump_comparison *comparison, ump_error **error)
{
    *points = (ump_points){.comparison = comparison,
                           .case_count = comparison->cases.row_count,
                           .sweep_count = comparison->sweeps.row_count};
    if (points->case_count == 0)
        return ump_fail(error, UMP_ERROR_USAGE, "comparison", "has no cases");
    for (int i = 0; i < points->case_count; i++) {
        points->actions[i] = ump_find_action(
            comparison->rules[i], ump_grid_at(&comparison->cases, i, UMP_CASE_ACTION), error);
        if (!points->actions[i])
            return false;
    }
    for (int sweep = 0; sweep < points->sweep_count; sweep++)
        if (!prepare_sweep(points, sweep, error))
            return false;
    if (points->sweeps.text.failed)
        return ump_fail_memory(error);
    points->count = ump_sweep_length(points, 0) * ump_sweep_length(points, 1);
    return true;
}

void ump_points_free(ump_points *points)
{
    ump_grid_free(&points->sweeps);
}

int ump_sweep_length(const ump_points *points, int sweep)
{
    return sweep < points->sweep_count ? points->sweeps.rows[sweep].count - 1 : 1;
}

const char *ump_value_at(const ump_points *points, int sweep, int point)
{
    int inner = ump_sweep_length(points, 1);
    return ump_grid_at(&points->sweeps, sweep, 1 + (sweep ? point % inner : point / inner));
}

/* A case that has a value of its own for a swept figure keeps it, or there would be nothing to
 * compare. So does one that has no such figure. */
static bool takes_figure(const ump_points *points, int index, const char *key)
{
    const ump_entry *own = ump_find_entry(points->comparison->rules[index], key, NULL, NULL);
    const ump_entry *base = ump_find_entry(points->comparison->rules[0], key, NULL, NULL);
    return own && (!base || own->value == base->value);
}

/* A case's rules at a point. `*changed` is those that were made for it, or NULL. */
static const ump_rules *rules_at(const ump_points *points, int index, int point,
                                 ump_rules **changed, ump_error **error)
{
    const ump_rules *rules = points->comparison->rules[index];
    for (int sweep = 0; rules && sweep < points->sweep_count; sweep++) {
        const char *key = ump_grid_at(&points->sweeps, sweep, 0);
        if (!points->is_figure[sweep] || !takes_figure(points, index, key))
            continue;
        ump_rules *next =
            ump_rules_with_setting(rules, key, ump_value_at(points, sweep, point), error);
        ump_rules_free(*changed);
        rules = *changed = next;
    }
    return rules;
}

/* Whether a key is a flag that only other cases have. */
static bool is_foreign_flag(const ump_points *points, const ump_action_def *action,
                            const char *word)
{
    char key[UMP_C_NAME];
    (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(word, "="), word);
    const ump_param *elsewhere = param_in_any(points, key);
    return elsewhere && (elsewhere->modifier || elsewhere->is_added) &&
           ump_find_param(action, key) < 0;
}

static bool fill_request(const ump_points *points, int index, int point, const ump_rules *rules,
                         ump_request *request, ump_error **error)
{
    const ump_grid *cases = &points->comparison->cases;
    ump_request_init(request, rules, ump_find_action(rules, points->actions[index]->name, NULL));
    bool good = true;
    for (int i = UMP_CASE_WORDS; i < cases->rows[index].count; i++)
        if (!is_foreign_flag(points, request->action, ump_grid_at(cases, index, i)))
            good &= ump_request_add(request, ump_grid_at(cases, index, i), error);
    for (int sweep = 0; sweep < points->sweep_count; sweep++) {
        const char *key = ump_grid_at(&points->sweeps, sweep, 0);
        if (!points->is_figure[sweep] && !is_foreign_flag(points, request->action, key))
            good &= ump_request_set(request, key, ump_value_at(points, sweep, point), error);
    }
    return good;
}

bool ump_request_at(const ump_points *points, ump_case_point at, ump_request *request,
                    ump_rules **changed, ump_error **error)
{
    ump_error *faults = NULL;
    const ump_rules *rules = rules_at(points, at.index, at.point, changed, &faults);
    bool good = rules && fill_request(points, at.index, at.point, rules, request, &faults);
    return ump_pass_on_from(points, at, faults, error) && good;
}

void ump_write_case_point(const ump_points *points, ump_case_point at, ump_text *text)
{
    ump_text_add(text, "the case '%.*s'%s", UMP_QUOTED,
                 ump_grid_at(&points->comparison->cases, at.index, UMP_CASE_NAME),
                 points->sweep_count ? " at" : "");
    for (int sweep = 0; sweep < points->sweep_count; sweep++)
        ump_text_add(text, " %s=%.*s", ump_grid_at(&points->sweeps, sweep, 0), UMP_QUOTED,
                     ump_value_at(points, sweep, at.point));
}

bool ump_pass_on_from(const ump_points *points, ump_case_point at, ump_error *faults,
                      ump_error **error)
{
    bool is_the_only_one = points->case_count == 1 && !points->sweep_count;
    if (!faults || is_the_only_one || ump_lacks_memory(faults))
        return ump_pass_on(error, faults);
    ump_text place = {0};
    ump_write_case_point(points, at, &place);
    for (const ump_error *fault = faults; fault && !place.failed; fault = ump_error_next(fault))
        ump_fail(error, ump_error_code(fault), ump_error_where(fault), "%s (in %s)",
                 ump_error_message(fault), ump_text_string(&place));
    ump_text_end(&place, error);
    ump_error_free(faults);
    return false;
}
