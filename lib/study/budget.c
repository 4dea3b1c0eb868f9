#include "study/budget.h"

#include <math.h>

enum { PROBES = 3 };
enum { POINT_COST = 100000, COMPILE_COST = 4000000 }; /* in operations */

/* A fight is estimated far faster than it is solved, so up to this many are all looked at. */
enum { FEW_FIGHTS = 64 };

#define WAYS_ON                                                                           \
    "only what is too large, as with --or-simulate 10000, or all of it, with --simulate " \
    "10000"

struct survey {
    const ump_points *points;
    const ump_odds_options *options;
    ump_part part;
    bool tries_all; /* or else only the ends and the middle of each sweep */
    double work;    /* of the whole part, going by the points tried so far */
    double most;
    ump_case_point largest;
};

/* Exact odds meet no limit but that on their size. */
static bool is_too_large(const ump_error *fault, const ump_odds_options *options)
{
    return fault && ump_error_code(fault) == UMP_ERROR_LIMIT && !options->trials;
}

static void fail_too_large(const ump_points *points, ump_case_point at,
                           const ump_odds_options *options, ump_error **error)
{
    ump_text text = {0};
    ump_write_case_point(points, at, &text);
    ump_text_put(&text, " ");
    ump_write_exact_limit(options, &text);
    if (!text.failed)
        ump_fail(error, UMP_ERROR_LIMIT, points->actions[at.index]->name, "%s. Simulate " WAYS_ON,
                 ump_text_string(&text));
    ump_text_end(&text, error);
}

/* Takes over the faults of some odds. */
static void report(const ump_points *points, ump_case_point at, const ump_odds_options *options,
                   ump_error *faults, ump_error **error)
{
    if (is_too_large(faults, options) && !options->fallback_trials) {
        fail_too_large(points, at, options, error);
        ump_error_free(faults);
    } else {
        ump_pass_on_from(points, at, faults, error);
    }
}

/* Negative on failure. What is too large is a failure, unless there is a fallback: then it is
 * infinite. */
static double estimate(const ump_points *points, ump_case_point at, const ump_request *request,
                       const ump_odds_options *options, ump_error **error)
{
    ump_error *faults = NULL;
    double work = ump_odds_estimate(request, options, &faults);
    if (options->fallback_trials && is_too_large(faults, options)) {
        ump_error_free(faults);
        return INFINITY;
    }
    report(points, at, options, faults, error);
    return work;
}

/* Adds a case at a point that stands for `weight` points, with the work of compiling and reporting
 * it. */
static bool try_case(struct survey *survey, ump_case_point at, double weight, ump_error **error)
{
    const ump_points *points = survey->points;
    const ump_odds_options *options = survey->options;
    if (options->progress && !options->progress(options->context, 0))
        return ump_fail(error, UMP_ERROR_CANCELLED, "compare", "was cancelled");
    ump_rules *changed = NULL;
    ump_request request;
    double work = ump_request_at(points, at, &request, &changed, error)
                      ? estimate(points, at, &request, options, error)
                      : -1;
    double overhead =
        POINT_COST + (changed ? COMPILE_COST * (points->is_figure[0] + points->is_figure[1]) : 0);
    ump_rules_free(changed);
    /* It will be simulated, but the untried points beside it may be only just small enough. */
    if (isinf(work))
        work = weight > 1 ? UMP_STUDY_BUDGET : 0;
    if (work > survey->most) {
        survey->most = work;
        survey->largest = at;
    }
    survey->work += (work + overhead) * weight;
    return work >= 0;
}

/* Stops once the budget is passed. Sweeps usually rise, so going backwards meets the largest work
 * first. */
static bool take_survey(struct survey *survey, ump_error **error)
{
    const ump_points *points = survey->points;
    /* A part need not be whole rows of the grid, so it is taken as one long sweep. */
    bool is_whole = survey->part.count == points->count;
    int inner = is_whole ? ump_sweep_length(points, 1) : 1;
    int outer = survey->part.count / inner;
    int probes = is_whole || points->sweep_count < 2 ? PROBES : PROBES * PROBES;
    int down = survey->tries_all ? outer : ump_min(outer, probes);
    int across = survey->tries_all ? inner : ump_min(inner, probes);
    double weight = (double)survey->part.count / (down * across);
    survey->work = 0;
    survey->most = -1;
    for (int probe = down * across - 1; probe >= 0; probe--) {
        int point = survey->part.first +
                    probe / across * (outer - 1) / ump_max(down - 1, 1) * inner +
                    probe % across * (inner - 1) / ump_max(across - 1, 1);
        for (int index = 0; index < points->case_count; index++) {
            if (!try_case(survey, (ump_case_point){index, point}, weight, error))
                return false;
            if (survey->work > UMP_STUDY_BUDGET)
                return true;
        }
    }
    return true;
}

static bool fail_in_sum(const struct survey *survey, ump_error **error)
{
    ump_text largest = {0};
    ump_write_case_point(survey->points, survey->largest, &largest);
    if (!largest.failed)
        ump_fail(error, UMP_ERROR_LIMIT, "compare",
                 "is too large to work out exactly: the limit is %g billion operations for all "
                 "the cases at %d {point|points}, and the largest found is %s. Compare less at a "
                 "time, or simulate " WAYS_ON,
                 UMP_STUDY_BUDGET / 1e9, survey->part.count, ump_text_string(&largest));
    ump_text_end(&largest, error);
    return false;
}

static bool are_few_fights(const struct survey *survey)
{
    return survey->options->finish && survey->part.count * survey->points->case_count <= FEW_FIGHTS;
}

static bool check_size(struct survey *survey, ump_error **error)
{
    if (!take_survey(survey, error))
        return false;
    if (survey->work > UMP_STUDY_BUDGET)
        return fail_in_sum(survey, error);
    /* A list of values need not rise, so any one of them may be too large alone. */
    survey->tries_all = are_few_fights(survey) && survey->part.count > PROBES;
    return !survey->tries_all || take_survey(survey, error);
}

/* The share is of the whole comparison, so that a point comes out the same in any part. */
static bool find_share(struct survey *survey, double *share, ump_error **error)
{
    const ump_points *points = survey->points;
    survey->part = (ump_part){0, points->count};
    survey->tries_all = are_few_fights(survey);
    if (!take_survey(survey, error))
        return false;
    if (survey->work > UMP_STUDY_BUDGET)
        *share = UMP_STUDY_BUDGET / points->count / points->case_count;
    return true;
}

bool ump_plan_work(const ump_points *points, ump_part part, const ump_odds_options *options,
                   double *share, ump_error **error)
{
    struct survey survey = {.points = points, .options = options, .part = part};
    *share = 0;
    /* One action is measured only by working it out, and then it is too late to save anything. */
    if (options->fallback_trials)
        return !options->finish || find_share(&survey, share, error);
    return options->trials || part.count * points->case_count == 1 || check_size(&survey, error);
}

ump_odds *ump_odds_at(const ump_points *points, ump_case_point at, const ump_request *request,
                      const ump_odds_options *options, double share, ump_error **error)
{
    double work = share > 0 ? estimate(points, at, request, options, error) : 0;
    if (work < 0)
        return NULL;
    ump_odds_options chosen = work > share ? ump_fallback_options(*options) : *options;
    ump_error *faults = NULL;
    ump_odds *odds = ump_odds_new(request->rules, request, &chosen, &faults);
    report(points, at, &chosen, faults, error);
    return odds;
}
