/* Every figure is tried, and not only those that a ruling cites, since a figure can decide a case
 * without being its reason: the limit of the next band of range, for one. */
#include "study/rank.h"

#include "base/utf8.h"
#include "chart/set.h"
#include "io/value_json.h"
#include "rules/overlay.h"
#include "study/inquiry.h"
#include "study/summary.h"

#include <math.h>
#include <stdlib.h>

struct ranking {
    ump_inquiry inquiry;
    bool *chosen; /* for each of the rules' figures */
    bool steps_params;
    ump_probe base;
    json_t *figures, *params; /* the largest effect first */
    json_t *unmoved, *not_stepped;
};

/* What has been found of one dial. */
struct steps {
    json_t *list;
    double effect;   /* the largest change */
    bool is_blocked; /* a step that is in range has no outcome */
};

/* Whether `start` is the key, or its first parts. */
static bool is_under(const char *key, const char *start)
{
    if (!ump_name_starts(key, start))
        return false;
    return strlen(key) <= strlen(start) || key[strlen(start)] == '.';
}

static bool fail_to_find(const ump_rules *rules, const char *start, ump_error **error)
{
    const char *dot = strchr(start, '.');
    for (const ump_table *table = rules->tables; table < rules->tables + rules->table_count;
         table++)
        if (dot && !strchr(dot + 1, '.') && is_under(start, table->name))
            return ump_fail_unknown(error, UMP_ERROR_NAME, "only", "row", dot + 1,
                                    ump_table_rows(table));
    return ump_find_entry(rules, start, "only", error) != NULL;
}

static bool choose_under(struct ranking *ranking, const char *start, ump_error **error)
{
    const ump_rules *rules = ranking->inquiry.request->rules;
    int named = ump_names_find(UMP_NAMES(rules->entries, rules->entry_count), start);
    bool found = false;
    for (int i = 0; *start && i < rules->entry_count; i++)
        if (i == named || is_under(rules->entries[i].name, start))
            found = ranking->chosen[i] = true;
    return found || fail_to_find(rules, start, error);
}

static bool choose_figures(struct ranking *ranking, const char *only, ump_error **error)
{
    int count = ranking->inquiry.request->rules->entry_count;
    ranking->chosen = calloc((size_t)count + 1, sizeof *ranking->chosen);
    if (!ranking->chosen)
        return ump_fail_memory(error);
    ranking->steps_params = !only;
    for (int i = 0; !only && i < count; i++)
        ranking->chosen[i] = true;
    bool good = !only || ump_check_length("only", only, UMP_LONGEST_REQUEST, error);
    while (good && only) {
        ump_text start = {0};
        only = ump_skip_spaces(only);
        size_t length = strcspn(only, ",");
        ump_text_write(&start, only, length);
        good = !start.failed && choose_under(ranking, ump_text_string(&start), error);
        ump_text_end(&start, error);
        only = only[length] ? only + length + 1 : NULL;
    }
    return good;
}

/* The numbers of the request, and its modifiers, give a yardstick for the figures. */
static bool is_yardstick(const struct ranking *ranking, int param)
{
    const ump_request *request = ranking->inquiry.request;
    const ump_param *declared = &request->action->params[param];
    return ranking->steps_params && declared->list < 0 && ump_request_applies(request, param) &&
           (request->given[param] || declared->spec.type == UMP_MODIFIER) &&
           ump_is_plain_number(&declared->spec, request->values[param]);
}

static int count_steps(const ump_dial *dial)
{
    if (ump_given(dial->value) && ump_is_switch(dial->spec))
        return dial->spec->max;
    return ump_has_steps(dial->spec, dial->value) ? 2 : 0;
}

/* Each step is taken to cost what the base did. */
static bool check_size(struct ranking *ranking, ump_error **error)
{
    ump_inquiry *inquiry = &ranking->inquiry;
    const ump_rules *rules = inquiry->request->rules;
    int steps = 0;
    for (int i = 0; i < rules->entry_count; i++) {
        ump_dial dial = ump_figure_dial(&rules->entries[i]);
        steps += ranking->chosen[i] ? count_steps(&dial) : 0;
    }
    for (int i = 0; i < inquiry->request->action->param_count; i++)
        steps += is_yardstick(ranking, i) ? 2 : 0;
    inquiry->planned = steps + 1;
    return steps * (inquiry->work + ump_work_of_a_change(rules)) <= UMP_INQUIRY_BUDGET ||
           ump_fail(error, UMP_ERROR_LIMIT, "rank",
                    "is too large to work out exactly: the limit is %g billion operations for all "
                    "%d {step|steps}. Ask about smaller forces, or name some figures or tables "
                    "with --only",
                    UMP_INQUIRY_BUDGET / 1e9, steps);
}

/* `value` is UMP_UNSET for a step that is out of range. */
static void take_step(struct ranking *ranking, const ump_dial *dial, const char *way, int value,
                      struct steps *steps)
{
    ump_probe probe = {.outcome = NAN};
    if (ump_given(value))
        probe = ump_probe_at(&ranking->inquiry, dial, value, NULL);
    else
        probe.json = json_pack("{snss}", "value", "status", "out_of_range");
    ump_json_set_text(&probe.json, "step", way);
    double change = probe.outcome - ranking->base.outcome;
    if (fabs(change) < UMP_NO_CHANGE)
        change = 0;
    if (!isnan(change))
        ump_json_set(&probe.json, "change", json_real(change));
    steps->effect = fmax(steps->effect, fabs(change));
    steps->is_blocked |= ump_given(value) && isnan(change);
    ump_json_push(&steps->list, probe.json);
}

static struct steps step_dial(struct ranking *ranking, const ump_dial *dial)
{
    struct steps steps = {.list = json_array()};
    if (ump_is_switch(dial->spec)) {
        for (int option = 0; option <= dial->spec->max; option++)
            if (option != dial->value)
                take_step(ranking, dial, "other", option, &steps);
    } else {
        take_step(ranking, dial, "down", ump_step_from(dial->spec, dial->value, -1), &steps);
        take_step(ranking, dial, "up", ump_step_from(dial->spec, dial->value, 1), &steps);
    }
    if (!steps.list)
        ump_fail_memory(&ranking->inquiry.fault);
    return steps;
}

/* Takes over the steps. `basis` is NULL for a parameter. */
static void add_ranked(json_t **list, const ump_dial *dial, const char *basis, struct steps steps)
{
    json_t *ranked = json_object();
    ump_json_set_text(&ranked, "key", dial->key);
    ump_json_set(&ranked, "value", ump_value_json(dial->spec, dial->value));
    ump_json_set_text(&ranked, "basis", basis);
    ump_json_set(&ranked, "effect", json_real(steps.effect));
    ump_json_set(&ranked, "steps", steps.list);
    ump_insert_largest_first(list, ranked, "effect");
}

static void rank_figure(struct ranking *ranking, const ump_entry *figure)
{
    ump_dial dial = ump_figure_dial(figure);
    if (!count_steps(&dial)) {
        ump_json_push(&ranking->not_stepped, json_string(dial.key));
        return;
    }
    struct steps steps = step_dial(ranking, &dial);
    if (steps.effect > 0 || steps.is_blocked) {
        add_ranked(&ranking->figures, &dial, ump_basis_name(figure->basis), steps);
    } else {
        ump_json_push(&ranking->unmoved, json_string(dial.key));
        json_decref(steps.list);
    }
}

static void rank_all(struct ranking *ranking)
{
    const ump_request *request = ranking->inquiry.request;
    for (int i = 0; i < request->rules->entry_count && !ranking->inquiry.fault; i++)
        if (ranking->chosen[i])
            rank_figure(ranking, &request->rules->entries[i]);
    for (int i = 0; i < request->action->param_count; i++) {
        ump_dial dial = ump_param_dial(request, i);
        if (is_yardstick(ranking, i))
            add_ranked(&ranking->params, &dial, NULL, step_dial(ranking, &dial));
    }
}

/* NULL for want of memory. */
static json_t *ranking_json(struct ranking *ranking)
{
    const ump_rules *rules = ranking->inquiry.request->rules;
    ranking->figures = json_array();
    ranking->params = json_array();
    ranking->unmoved = json_array();
    ranking->not_stepped = json_array();
    if (!isnan(ranking->base.outcome))
        rank_all(ranking);
    json_t *data = ump_inquiry_json(&ranking->inquiry, ranking->inquiry.request, &ranking->base);
    ump_json_set(&data, "base", json_incref(ranking->base.json));
    ump_json_set(&data, "figures", ranking->figures);
    ump_json_set(&data, "params", ranking->params);
    ump_json_set(&data, "unmoved", ranking->unmoved);
    ump_json_set(&data, "not_stepped", ranking->not_stepped);
    ump_json_set(&data, "charts_not_stepped",
                 ump_json_names(UMP_NAMES(rules->charts, rules->chart_count)));
    return data;
}

static bool find_base(struct ranking *ranking, ump_error **error)
{
    /* The number of steps is not known yet, and the bar must not go back once it is. */
    ranking->inquiry.planned = INT_MAX;
    ranking->base = ump_probe_at(&ranking->inquiry, NULL, 0, error);
    return ranking->base.status != UMP_FAILED && !ranking->inquiry.fault &&
           (isnan(ranking->base.outcome) || check_size(ranking, error));
}

json_t *ump_rank_json(const ump_rules *rules, const ump_request *request,
                      const ump_rank_options *options, ump_status *status, ump_error **error)
{
    ump_rank_options asked;
    if (!ump_read_options(&asked, sizeof asked, options, error))
        return NULL;
    struct ranking ranking = {0};
    bool answered = ump_inquiry_begin(&ranking.inquiry, "rank", rules, request, asked.outcome,
                                      asked.odds, error) &&
                    choose_figures(&ranking, asked.only, error) && find_base(&ranking, error);
    json_t *data = answered ? ranking_json(&ranking) : NULL;
    *status = ranking.base.status;
    json_decref(ranking.base.json);
    free(ranking.chosen);
    return ump_inquiry_end(&ranking.inquiry, answered, data, error);
}
