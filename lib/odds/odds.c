#include "odds/odds.h"

#include "odds/explore.h"
#include "odds/fight.h"
#include "odds/round.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool ump_odds_options_read(ump_odds_options *options, const ump_odds_options *given,
                           ump_error **error)
{
    if (!ump_read_options(options, sizeof *options, given, error))
        return false;
    if (options->rounds < 0 || options->attacker_breaks < 0 || options->defender_breaks < 0)
        return ump_fail(error, UMP_ERROR_VALUE, "options", "rounds and losses cannot be negative");
    if (!options->finish &&
        (options->rounds || options->attacker_breaks || options->defender_breaks))
        return ump_fail(error, UMP_ERROR_USAGE, "options",
                        "a limit on rounds or losses needs a fight to the finish (--finish)");
    if (options->trials && options->fallback_trials)
        return ump_fail(error, UMP_ERROR_USAGE, "options",
                        "simulate either everything (--simulate) or only what is too large "
                        "(--or-simulate), but not both");
    if (options->trials > UMP_MOST_TRIALS || options->fallback_trials > UMP_MOST_TRIALS)
        return ump_fail(error, UMP_ERROR_LIMIT, options->trials ? "simulate" : "or-simulate",
                        "takes at most %d trials", UMP_MOST_TRIALS);
    return true;
}

bool ump_odds_progress(ump_odds *odds, double done)
{
    if (!odds->options.progress || odds->options.progress(odds->options.context, done))
        return true;
    ump_turn_fail(&odds->turn, UMP_ERROR_CANCELLED, "was cancelled");
    return false;
}

static void work_out_one_action(ump_odds *odds)
{
    const int start[UMP_MOST_STATE] = {0};
    ump_explorer explorer;
    ump_explorer_init(&explorer, &odds->turn, (1U << odds->outcomes.width) - 1, &odds->outcomes);
    ump_explore(&explorer, start);
    odds->work = UMP_ACTION_BUDGET - explorer.exact.spreads.budget;
    ump_explorer_free(&explorer);
}

static void work_out(ump_odds *odds)
{
    const ump_action_def *action = odds->request.action;
    odds->setup.working = true;
    odds->setup.to_finish = odds->turn.to_finish = odds->options.finish;
    ump_turn_start(&odds->setup, &odds->request, NULL);
    ump_turn_run(&odds->setup);
    ump_turn_start(&odds->turn, &odds->request, NULL);

    odds->field_count = action->field_count;
    memcpy(odds->fields, action->fields, (size_t)action->field_count * sizeof *odds->fields);
    odds->outcomes.width = action->outcome_width;
    if (odds->options.finish)
        ump_fight_declare_fields(odds);

    if (odds->setup.status != UMP_RESOLVED && odds->setup.status != UMP_NEEDS_DICE)
        ump_turn_run(&odds->turn); /* which stops in the same way */
    else if (odds->options.trials)
        ump_odds_simulate(odds);
    else if (odds->options.finish)
        ump_odds_finish(odds);
    else
        work_out_one_action(odds);

    if (odds->turn.status != UMP_RESOLVED)
        ump_states_clear(&odds->outcomes);
    else if (!ump_states_sort(&odds->outcomes))
        ump_turn_fail(&odds->turn, UMP_ERROR_MEMORY, "out of memory");
}

void ump_write_exact_limit(const ump_odds_options *options, ump_text *text)
{
    ump_text_add(text,
                 "is too large to work out exactly: the limit is %g billion operations and %d "
                 "outcomes",
                 (options->finish ? UMP_STUDY_BUDGET : UMP_ACTION_BUDGET) / 1e9, UMP_MOST_OUTCOMES);
}

static bool is_too_large(const ump_odds *odds)
{
    return odds->turn.status == UMP_FAILED && odds->turn.stop.code == UMP_ERROR_LIMIT &&
           !odds->turn.stop.is_scripts_limit && !odds->options.trials;
}

static void report_failure(const ump_odds *odds, ump_error **error)
{
    if (!is_too_large(odds)) {
        ump_turn_report(&odds->turn, error);
        return;
    }
    ump_text limit = {0};
    if (odds->turn.stop.carries_too_much)
        ump_text_add(&limit,
                     "is too large to work out exactly: what it keeps from round to round comes to "
                     "more than %d different sets of numbers",
                     UMP_MOST_LAYERS);
    else
        ump_write_exact_limit(&odds->options, &limit);
    if (!limit.failed)
        ump_fail(error, UMP_ERROR_LIMIT, odds->request.action->name,
                 "%s. Simulate it instead, as with --simulate 10000", ump_text_string(&limit));
    ump_text_end(&limit, error);
}

ump_odds_options ump_fallback_options(ump_odds_options options)
{
    options.trials = options.fallback_trials;
    options.fallback_trials = 0;
    return options;
}

static ump_odds *new_odds(const ump_rules *rules, const ump_request *request,
                          const ump_odds_options *options, bool only_estimates_work,
                          ump_error **error)
{
    ump_odds_options checked;
    if (!ump_request_check(request, rules, error) ||
        !ump_odds_options_read(&checked, options, error) ||
        (checked.finish && !ump_fight_check(request, error)))
        return NULL;
    ump_odds *odds = calloc(1, sizeof *odds);
    if (!odds) {
        ump_fail_memory(error);
        return NULL;
    }
    odds->request = *request;
    odds->options = checked;
    odds->options.fallback_trials = 0; /* these say how the odds were found, not what was asked */
    odds->only_estimates_work = only_estimates_work;
    work_out(odds);
    if (checked.fallback_trials && !only_estimates_work && is_too_large(odds)) {
        ump_odds_free(odds);
        checked = ump_fallback_options(checked);
        return new_odds(rules, request, &checked, false, error);
    }
    if (odds->turn.status != UMP_FAILED && odds->setup.status != UMP_FAILED)
        return odds;
    if (odds->turn.status == UMP_FAILED)
        report_failure(odds, error);
    else
        ump_turn_report(&odds->setup, error);
    ump_odds_free(odds);
    return NULL;
}

ump_odds *ump_odds_new(const ump_rules *rules, const ump_request *request,
                       const ump_odds_options *options, ump_error **error)
{
    return new_odds(rules, request, options, false, error);
}

double ump_odds_estimate(const ump_request *request, const ump_odds_options *options,
                         ump_error **error)
{
    ump_odds *odds = new_odds(request->rules, request, options, true, error);
    double work = odds ? odds->work : -1;
    ump_odds_free(odds);
    return work;
}

void ump_odds_free(ump_odds *odds)
{
    if (!odds)
        return;
    ump_turn_free(&odds->setup);
    ump_turn_free(&odds->turn);
    ump_states_free(&odds->outcomes);
    free(odds);
}

ump_status ump_odds_status(const ump_odds *odds)
{
    return odds ? odds->turn.status : UMP_FAILED;
}

uint64_t ump_odds_trials(const ump_odds *odds)
{
    return odds ? odds->options.trials : 0;
}

unsigned ump_odds_basis(const ump_odds *odds)
{
    return odds ? odds->turn.basis : 0;
}

int ump_odds_field(const ump_odds *odds, const char *name, ump_error **error)
{
    if (odds && name)
        return ump_find_field(UMP_NAMES(odds->fields, odds->field_count), name, error);
    ump_fail_null(error);
    return -1;
}

size_t ump_odds_count(const ump_odds *odds)
{
    return odds ? (size_t)odds->outcomes.count : 0;
}

double ump_odds_probability(const ump_odds *odds, size_t outcome)
{
    return outcome < ump_odds_count(odds) ? odds->outcomes.chances[outcome].p : NAN;
}

static bool has_value(const ump_odds *odds, size_t outcome, int field)
{
    return outcome < ump_odds_count(odds) && field >= 0 && field < odds->field_count;
}

double ump_odds_number(const ump_odds *odds, size_t outcome, int field)
{
    if (!has_value(odds, outcome, field))
        return NAN;
    return ump_value_number(&odds->fields[field].spec, ump_odds_value(odds, (int)outcome, field));
}

const char *ump_odds_word(const ump_odds *odds, size_t outcome, int field)
{
    if (!has_value(odds, outcome, field))
        return NULL;
    return ump_value_word(&odds->fields[field].spec, ump_odds_value(odds, (int)outcome, field));
}

double ump_odds_mean(const ump_odds *odds, int field)
{
    double mean = has_value(odds, 0, field) ? 0 : NAN;
    for (size_t i = 0; i < ump_odds_count(odds); i++)
        mean += ump_odds_probability(odds, i) * ump_odds_number(odds, i, field);
    return mean;
}

bool ump_odds_has_mean(const ump_odds *odds, int field)
{
    return ump_spec_numeric(&odds->fields[field].spec) && !isnan(ump_odds_mean(odds, field));
}

bool ump_odds_varies(const ump_odds *odds, int field)
{
    for (int i = 1; i < odds->outcomes.count; i++)
        if (ump_odds_value(odds, i, field) != ump_odds_value(odds, 0, field))
            return true;
    return false;
}

bool ump_odds_marginal(const ump_odds *odds, int field, ump_states *marginal)
{
    *marginal = (ump_states){.width = 1};
    for (int i = 0; i < odds->outcomes.count; i++) {
        int value = ump_odds_value(odds, i, field);
        if (!ump_states_add(marginal, &value, odds->outcomes.chances[i]))
            return false;
    }
    return ump_states_sort(marginal);
}
