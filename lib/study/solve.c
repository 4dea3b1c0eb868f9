#include "study/solve.h"

#include "base/number.h"
#include "base/utf8.h"
#include "io/value_json.h"
#include "study/scan.h"
#include "study/summary.h"
#include "study/sweep.h"

#include <math.h>

static bool parse_target(ump_scan *scan, const char *typed, ump_error **error)
{
    const char *rest = ump_skip_spaces(typed);
    ump_number number = {0};
    bool is_number = ump_scan_number(&rest, &number);
    bool is_percent = ump_skip_word(&rest, "%");
    is_number &= !*ump_skip_spaces(rest) && isfinite(number.value);
    scan->target = number.value / (is_percent ? 100 : 1);
    if (!ump_gauge_is_chance(&scan->inquiry->gauge))
        return (is_number && !is_percent) ||
               ump_fail(error, UMP_ERROR_VALUE, "target",
                        "'%.*s' is not a mean. Give a number, such as 4 or 2.5", UMP_QUOTED, typed);
    return (is_number && scan->target >= 0 && scan->target <= 1) ||
           ump_fail(error, UMP_ERROR_VALUE, "target",
                    "'%.*s' is not a chance. Give one from 0 to 1, such as 75%%, 3/4 or 0.75",
                    UMP_QUOTED, typed);
}

static bool choose_target(ump_scan *scan, const ump_solve_options *options, ump_error **error)
{
    ump_gauge *gauge = &scan->inquiry->gauge;
    const ump_action_def *action = scan->inquiry->request->action;
    if (options->target)
        return parse_target(scan, options->target, error);
    if (options->outcome) {
        scan->target = 0.5;
        return ump_gauge_is_chance(gauge) ||
               ump_fail(error, UMP_ERROR_VALUE, "target",
                        "is missing. Say what the mean should come to, as in --target 4");
    }
    if (!ump_has_winner(action))
        return ump_fail(error, UMP_ERROR_USAGE, action->name,
                        "has no winner, so it cannot be even. Say what to aim for, as in "
                        "--outcome %s --target %s",
                        gauge->field.name, ump_gauge_is_chance(gauge) ? "50%" : "4");
    gauge->kind = UMP_GAUGE_LEAD;
    return true;
}

/* Every other parameter that is required must be there. */
static bool check_request(const ump_request *request, const ump_dial *dial, ump_error **error)
{
    ump_request filled = *request;
    int param = dial->is_figure ? -1 : ump_find_param(request->action, dial->key);
    /* A choice may decide which of the others are needed. */
    if (param >= 0 && ump_is_switch(dial->spec))
        return true;
    if (param >= 0)
        ump_request_store(&filled, param, dial->spec->min);
    return ump_request_check(&filled, filled.rules, error);
}

static bool is_beside_crossing(const ump_scan *scan, int probe)
{
    return ump_passes_target(scan, probe) || (probe && ump_passes_target(scan, probe - 1));
}

/* Of two that miss by as much, the better is beside a crossing, or else the smaller change. */
static bool is_nearer(const ump_scan *scan, int probe, int rival)
{
    const ump_probe *a = &scan->probes[probe];
    const ump_probe *b = &scan->probes[rival];
    double margin = fabs(b->outcome - scan->target) - fabs(a->outcome - scan->target);
    if (fabs(margin) > UMP_NO_CHANGE)
        return margin > 0;
    if (is_beside_crossing(scan, probe) != is_beside_crossing(scan, rival))
        return is_beside_crossing(scan, probe);
    double now = ump_given(scan->dial.value) ? scan->dial.value : 0;
    return fabs(a->value - now) < fabs(b->value - now);
}

/* The probe nearest the target, or else the one that best says why none has an outcome. */
static const ump_probe *chief_probe(const ump_scan *scan)
{
    int nearest = -1;
    const ump_probe *other = scan->probes;
    for (int i = 0; i < scan->count; i++) {
        const ump_probe *probe = &scan->probes[i];
        if (!isnan(probe->outcome) && (nearest < 0 || is_nearer(scan, i, nearest)))
            nearest = i;
        if (probe->status != UMP_FAILED &&
            (other->status == UMP_FAILED || probe->status > other->status))
            other = probe;
    }
    return nearest < 0 ? other : &scan->probes[nearest];
}

static const char *trend_of(const ump_scan *scan)
{
    double least = INFINITY;
    double most = -INFINITY;
    bool rises = false;
    bool falls = false;
    for (int i = 0; i < scan->count; i++) {
        double outcome = scan->probes[i].outcome;
        /* A long fight's rounding is let pass. */
        rises |= outcome > least + 1000 * UMP_NO_CHANGE;
        falls |= outcome < most - 1000 * UMP_NO_CHANGE;
        least = fmin(least, outcome);
        most = fmax(most, outcome);
    }
    if (!rises && !falls)
        return "flat";
    if (!scan->is_ordered)
        return "unordered";
    return rises && falls ? "mixed" : rises ? "rises" : "falls";
}

static json_t *value_json(const ump_scan *scan, int probe)
{
    return ump_value_json(scan->dial.spec, scan->probes[probe].value);
}

static json_t *span_json(const ump_scan *scan, int first, int last, bool is_exact)
{
    json_t *span = json_object();
    ump_json_set(&span, "from", value_json(scan, first));
    ump_json_set(&span, "to", value_json(scan, last));
    ump_json_set(&span, "exact", json_boolean(is_exact));
    return span;
}

/* Between two counts on a steady slope, a straight line is a fair guide. */
static json_t *crossing_json(const ump_scan *scan, int probe)
{
    json_t *span = span_json(scan, probe, probe + 1, false);
    const ump_spec *spec = scan->dial.spec;
    const ump_probe *low = &scan->probes[probe];
    const ump_probe *high = low + 1;
    if ((spec->type == UMP_COUNT || spec->type == UMP_MODIFIER) &&
        !ump_has_gap_after(scan, probe) && strcmp(trend_of(scan), "mixed") != 0)
        ump_json_set(
            &span, "interpolated",
            json_real(low->value + (scan->target - low->outcome) / (high->outcome - low->outcome)));
    return span;
}

static bool is_on_target(const ump_scan *scan, int probe)
{
    return probe < scan->count && !isnan(scan->probes[probe].outcome) &&
           !ump_side_of_target(scan, probe);
}

static json_t *solutions_json(const ump_scan *scan)
{
    json_t *solutions = json_array();
    for (int i = 0; i < scan->count; i++) {
        int first = i;
        while (scan->is_ordered && is_on_target(scan, i) && is_on_target(scan, i + 1))
            i++;
        if (is_on_target(scan, first))
            ump_json_push(&solutions, span_json(scan, first, i, true));
        else if (ump_passes_target(scan, i))
            ump_json_push(&solutions, crossing_json(scan, i));
    }
    return solutions;
}

/* How much of what the dial allows was tried. */
static const char *search_of(const ump_scan *scan)
{
    const ump_spec *spec = scan->dial.spec;
    if (scan->ran_out)
        return "stopped";
    for (int i = 0; i < scan->count; i++)
        if (ump_has_gap_after(scan, i))
            return "sampled";
    bool has_ends = scan->is_ordered && scan->probes[0].value == spec->min &&
                    scan->probes[scan->count - 1].value == spec->max;
    return has_ends || (ump_is_switch(spec) && scan->count == spec->max + 1) ? "complete" : "part";
}

static json_t *answer_json(const ump_scan *scan, const ump_probe *chief)
{
    const ump_dial *dial = &scan->dial;
    ump_request shown = *scan->inquiry->request;
    if (!dial->is_figure)
        ump_request_store(&shown, ump_find_param(shown.action, dial->key), UMP_UNSET);
    json_t *data = ump_inquiry_json(scan->inquiry, &shown, chief);
    ump_json_set_text(&data, "key", dial->key);
    ump_json_set_text(&data, "unit", dial->spec->unit);
    ump_json_set(&data, "stands_at", ump_value_json(dial->spec, dial->value));
    ump_json_set(&data, "target", json_real(scan->target));
    ump_json_set(&data, "solutions", solutions_json(scan));
    ump_json_set(&data, "nearest", isnan(chief->outcome) ? json_null() : json_incref(chief->json));
    ump_json_set_text(&data, "trend", trend_of(scan));
    ump_json_set_text(&data, "search", search_of(scan));
    json_t *tried = json_array();
    for (int i = 0; i < scan->count; i++)
        ump_json_push(&tried, json_incref(scan->probes[i].json));
    ump_json_set(&data, "tried", tried);
    return data;
}

static bool search(ump_scan *scan, const char *key, ump_error **error)
{
    const ump_request *request = scan->inquiry->request;
    ump_grid listed = {0};
    bool good = ump_check_length("for", key, UMP_LONGEST_REQUEST, error) &&
                ump_sweep_parse(key, &listed, error) &&
                ump_find_dial(&scan->dial, request, ump_grid_at(&listed, 0, 0), error) &&
                check_request(request, &scan->dial, error) && ump_scan_run(scan, &listed, error);
    ump_grid_free(&listed);
    if (!good || chief_probe(scan)->status != UMP_FAILED)
        return good;
    ump_pass_on(error, scan->refusal);
    scan->refusal = NULL;
    return false;
}

json_t *ump_solve_json(const ump_rules *rules, const ump_request *request, const char *key,
                       const ump_solve_options *options, ump_status *status, ump_error **error)
{
    ump_solve_options asked;
    if (!(key ? ump_read_options(&asked, sizeof asked, options, error) : ump_fail_null(error)))
        return NULL;
    ump_inquiry inquiry;
    ump_scan scan = {.inquiry = &inquiry};
    bool answered =
        ump_inquiry_begin(&inquiry, "solve", rules, request, asked.outcome, asked.odds, error) &&
        choose_target(&scan, &asked, error) && search(&scan, key, error);
    json_t *data = NULL;
    if (answered) {
        const ump_probe *chief = chief_probe(&scan);
        *status = chief->status;
        data = answer_json(&scan, chief);
    }
    ump_scan_free(&scan);
    return ump_inquiry_end(&inquiry, answered, data, error);
}
