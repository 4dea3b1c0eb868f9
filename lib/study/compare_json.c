#include "study/compare_json.h"

#include "odds/title.h"
#include "rules/explain.h"
#include "study/shares.h"
#include "study/summary.h"

#include <string.h>

static bool is_other_ruleset(const ump_points *points, int index)
{
    return !ump_same_ruleset(points->comparison->rules[index], points->comparison->rules[0]);
}

static bool mixes_rulesets(const ump_points *points)
{
    bool mixed = false;
    for (int i = 1; i < points->case_count; i++)
        mixed |= is_other_ruleset(points, i);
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

void ump_note_fields(const ump_points *points, const ump_odds *odds, json_t **fields)
{
    for (int i = 0; i < odds->field_count; i++) {
        ump_spec spec = odds->fields[i].spec;
        if (json_object_get(*fields, spec.name))
            continue;
        spec.unit = mixes_rulesets(points) ? "" : spec.unit;
        ump_text label = {0};
        ump_write_label(&spec, &label);
        ump_json_set(fields, spec.name, ump_json_from_text(&label));
    }
}

static json_t *params_json(const ump_points *points, int point)
{
    json_t *params = json_object();
    for (int sweep = 0; sweep < points->sweep_count; sweep++) {
        const char *text = ump_value_at(points, sweep, point);
        int value;
        bool single = ump_value_parse(points->specs[sweep], text, &value, NULL, NULL);
        ump_json_set(&params, ump_grid_at(&points->sweeps, sweep, 0),
                     single ? ump_value_json(points->specs[sweep], value) : json_string(text));
    }
    return params;
}

json_t *ump_row_json(const ump_points *points, int point, ump_odds *const *odds, bool may_mix)
{
    json_t *row = NULL;
    json_t *against = json_array();
    for (int i = 0; i < points->case_count; i++) {
        json_t *summary = ump_summary_json(odds[i], points->sweep_count == 0);
        if (may_mix && odds[i]->options.trials)
            ump_method_json(&summary, &odds[i]->options);
        if (mixes_rulesets(points)) {
            add_means_per_attacker(&summary, odds[i]);
            ump_json_set(&summary, "share_of_unit", ump_shares_json(odds[i]));
        }
        if (i == 0) {
            row = summary;
            continue;
        }
        ump_json_set_text(&summary, "variant",
                          ump_grid_at(&points->comparison->cases, i, UMP_CASE_NAME));
        if (!is_other_ruleset(points, i)) {
            ump_contrast_json(&summary, odds[0], odds[i], ump_odds_distance(odds[0], odds[i]));
            if (may_mix && (odds[0]->options.trials || odds[i]->options.trials))
                ump_json_set_text(&summary, "contrast_method", "simulated");
        }
        ump_json_push(&against, summary);
    }
    ump_json_set(&row, "params", params_json(points, point));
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

json_t *ump_case_json(const ump_points *points, int index, const ump_request *request,
                      const ump_odds_options *method)
{
    const ump_grid *cases = &points->comparison->cases;
    const ump_rules *rules = points->comparison->rules[index];
    json_t *object =
        json_pack("{ssss}", "name", ump_grid_at(cases, index, UMP_CASE_NAME), "ruleset", rules->id);
    ump_text text = {0};
    ump_text_add(&text, "%s", points->actions[index]->name);
    for (int i = UMP_CASE_WORDS; i < cases->rows[index].count; i++)
        ump_text_add(&text, " %s", ump_grid_at(cases, index, i));
    ump_json_set(&object, "request", ump_json_from_text(&text));
    ump_write_in_force(rules, &text);
    ump_json_set(&object, "in_force", ump_json_from_text(&text));
    ump_write_odds_method(request, method, &text);
    ump_json_set(&object, "method", ump_json_from_text(&text));
    ump_json_set(&object, "units", units_json(points->actions[index]));
    if (mixes_rulesets(points))
        ump_json_set(&object, "usual_unit", ump_usual_unit_json(request));
    return object;
}

json_t *ump_sweeps_json(const ump_points *points)
{
    json_t *sweeps = json_array();
    for (int sweep = 0; sweep < points->sweep_count; sweep++)
        ump_json_push(&sweeps,
                      json_pack("{sssssi}", "key", ump_grid_at(&points->sweeps, sweep, 0), "unit",
                                mixes_rulesets(points) ? "" : points->specs[sweep]->unit, "count",
                                ump_sweep_length(points, sweep)));
    return sweeps;
}
