#include "study/compare.h"

#include "odds/odds_json.h"
#include "study/budget.h"
#include "study/compare_json.h"

/* A comparison as it is worked through. */
struct run {
    ump_points points;
    ump_part part;
    ump_odds_options asked;
    ump_odds_options options; /* the same, with progress that goes through this run */
    double share;
    int done, simulated; /* cases at points */
    json_t *fields;      /* the label of every outcome field met */
    ump_status status;
};

/* Turns the progress of one case at one point into that of the whole. */
static bool tell_progress(void *context, double done)
{
    const struct run *run = context;
    return !run->asked.progress ||
           run->asked.progress(run->asked.context,
                               (run->done + done) / (run->part.count * run->points.case_count));
}

static bool choose_part(struct run *run, const ump_part *part, ump_error **error)
{
    int total = run->points.count;
    run->part = part ? *part : (ump_part){0, total};
    if (run->part.first >= total)
        return ump_fail(error, UMP_ERROR_VALUE, "first_point",
                        "is %d, but the points of this comparison are 0 to %d", run->part.first,
                        total - 1);
    run->part.count = ump_min(run->part.count, total - run->part.first);
    return run->part.count <= UMP_MOST_POINTS ||
           ump_fail(error, UMP_ERROR_LIMIT, "vary", "sweeps %d points, and the limit is %d",
                    run->part.count, UMP_MOST_POINTS);
}

static bool note_odds(struct run *run, const ump_odds *odds, ump_error **error)
{
    ump_note_fields(&run->points, odds, &run->fields);
    if (odds->turn.status > UMP_NOT_ALLOWED)
        run->status = odds->turn.status;
    run->simulated += odds->options.trials > 0;
    run->done++;
    return tell_progress(run, 0) ||
           ump_fail(error, UMP_ERROR_CANCELLED, "compare", "was cancelled");
}

static bool compare_at(struct run *run, int point, json_t *rows, ump_error **error)
{
    const ump_points *points = &run->points;
    ump_rules *changed[UMP_MOST_CASES] = {NULL};
    ump_odds *odds[UMP_MOST_CASES] = {NULL};
    bool good = true;
    for (int i = 0; good && i < points->case_count; i++) {
        ump_case_point at = {i, point};
        ump_request request;
        if (ump_request_at(points, at, &request, &changed[i], error))
            odds[i] = ump_odds_at(points, at, &request, &run->options, run->share, error);
        good = odds[i] && note_odds(run, odds[i], error);
    }
    bool may_mix = run->asked.fallback_trials > 0;
    if (good && json_array_append_new(rows, ump_row_json(points, point, odds, may_mix)) != 0)
        good = ump_fail_memory(error);
    for (int i = 0; i < points->case_count; i++) {
        ump_odds_free(odds[i]);
        ump_rules_free(changed[i]);
    }
    return good;
}

static json_t *rows_json(struct run *run, ump_error **error)
{
    run->options = run->asked;
    run->options.progress = tell_progress;
    run->options.context = run;
    bool good = ump_plan_work(&run->points, run->part, &run->options, &run->share, error);
    json_t *rows = json_array();
    for (int i = 0; good && i < run->part.count; i++)
        good = compare_at(run, run->part.first + i, rows, error);
    if (good)
        return rows;
    json_decref(rows);
    return NULL;
}

/* The options as they were used. A fallback is left only if it was taken for some but not all. */
static ump_odds_options method_used(const struct run *run)
{
    ump_odds_options used = run->asked;
    if (!run->simulated)
        used.fallback_trials = 0;
    return used.fallback_trials && run->simulated == run->done ? ump_fallback_options(used) : used;
}

static void add_method(const struct run *run, json_t **data)
{
    ump_odds_options used = method_used(run);
    ump_odds_options simulation = ump_fallback_options(used);
    ump_method_json(data, used.fallback_trials ? &simulation : &used);
    if (used.fallback_trials)
        ump_json_set_text(data, "method", "mixed");
    if (run->asked.fallback_trials)
        ump_json_set(data, "or_simulate", json_integer((json_int_t)run->asked.fallback_trials));
}

/* Each request has been made once already, so only memory can fail this. */
static json_t *cases_json(const struct run *run)
{
    ump_odds_options used = method_used(run);
    json_t *cases = json_array();
    for (int i = 0; i < run->points.case_count; i++) {
        ump_rules *changed = NULL;
        ump_request request;
        bool made = ump_request_at(&run->points, (ump_case_point){i, run->part.first}, &request,
                                   &changed, NULL);
        ump_json_push(&cases, made ? ump_case_json(&run->points, i, &request, &used) : NULL);
        ump_rules_free(changed);
    }
    return cases;
}

static json_t *part_json(const struct run *run)
{
    int next = run->part.first + run->part.count;
    json_t *part =
        json_pack("{sisi}", "first_point", run->part.first, "total_points", run->points.count);
    ump_json_set(&part, "next_point", next < run->points.count ? json_integer(next) : json_null());
    return part;
}

json_t *ump_compare_json(const ump_comparison *comparison, const ump_odds_options *options,
                         const ump_part *part, ump_status *status, ump_error **error)
{
    if (!comparison) {
        ump_fail_null(error);
        return NULL;
    }
    struct run run = {.fields = json_object()};
    bool ready = ump_odds_options_read(&run.asked, options, error) &&
                 ump_points_init(&run.points, comparison, error) && choose_part(&run, part, error);
    json_t *rows = ready ? rows_json(&run, error) : NULL;
    json_t *data = NULL;
    if (rows) {
        data = json_object();
        add_method(&run, &data);
        if (part)
            ump_json_set(&data, "part", part_json(&run));
        ump_json_set(&data, "cases", cases_json(&run));
        ump_json_set(&data, "vary", ump_sweeps_json(&run.points));
        ump_json_set(&data, "fields", json_incref(run.fields));
        ump_json_set(&data, "rows", rows);
        if (!data)
            ump_fail_memory(error);
        *status = run.status;
    }
    json_decref(run.fields);
    ump_points_free(&run.points);
    return data;
}
