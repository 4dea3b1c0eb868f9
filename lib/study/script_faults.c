#include "study/script_faults.h"

#include "odds/odds.h"
#include "script/lint.h"
#include "study/situations.h"

enum { SITUATIONS = 300, RULINGS = 20 };

/* The exact work that one action's trials may take. */
#define TRIAL_BUDGET UMP_WORK(3e8)

bool ump_is_script_fault(const ump_rules *rules, const ump_error *fault)
{
    for (int i = 0; fault && i < rules->script_count; i++) {
        size_t length = strlen(rules->scripts[i].name);
        const char *where = ump_error_where(fault);
        if (strncmp(where, rules->scripts[i].name, length) == 0 && strchr(",", where[length]))
            return true;
    }
    return false;
}

static bool is_known(const ump_error *faults, const ump_error *fault)
{
    while (faults && strcmp(ump_error_where(faults), ump_error_where(fault)) != 0)
        faults = ump_error_next(faults);
    return faults != NULL;
}

/* Takes over the fault, which may be NULL. */
static void note_fault(const ump_request *request, ump_error *fault, ump_error **faults)
{
    if (ump_lacks_memory(fault)) {
        ump_fail_memory(faults);
    } else if (fault && !is_known(*faults, fault) &&
               (ump_is_script_fault(request->rules, fault) ||
                ump_error_code(fault) == UMP_ERROR_RULESET)) {
        ump_text words = {0};
        ump_request_write(request, &words);
        ump_fail(faults, ump_error_code(fault), ump_error_where(fault), "%s (with: %s%s)",
                 ump_error_message(fault), request->action->name, ump_text_string(&words));
        ump_text_end(&words, faults);
    }
    ump_error_free(fault);
}

/* Exact odds take every way that the dice can fall. With no work left for those, some dice are
 * thrown. False if the script passes a limit, which is slow to find again. */
static bool try_request(const ump_request *request, double *work, ump_error **faults)
{
    ump_error *fault = NULL;
    ump_odds_options options = {.size = sizeof options,
                                .trials = *work < TRIAL_BUDGET ? 0 : RULINGS};
    ump_odds *odds = ump_odds_new(request->rules, request, &options, &fault);
    bool is_over = fault && ump_error_code(fault) == UMP_ERROR_LIMIT;
    bool is_stuck = is_over && (options.trials || ump_is_script_fault(request->rules, fault));
    *work += is_over ? TRIAL_BUDGET : odds ? odds->work : 0;
    note_fault(request, fault, faults);
    ump_odds_free(odds);
    return !is_stuck;
}

static void try_action(const ump_rules *rules, const ump_action_def *action, ump_error **faults)
{
    ump_situations situations;
    int values[UMP_MOST_PARAMS];
    bool ready = ump_situations_init(&situations, rules, action, rules) || ump_fail_memory(faults);
    situations.complete &= situations.combinations <= SITUATIONS;
    double work = 0;
    bool is_stuck = false;
    for (int i = 0;
         ready && i < SITUATIONS && !is_stuck && ump_situations_next(&situations, values); i++) {
        ump_request request;
        ump_situation_request(&situations, values, &request);
        is_stuck = !try_request(&request, &work, faults);
    }
    ump_situations_free(&situations);
}

bool ump_find_script_faults(const ump_rules *rules, int first, ump_error **error)
{
    if (first >= rules->script_count)
        return true;
    if (!rules->engine)
        return ump_fail(error, UMP_ERROR_USAGE, rules->id, UMP_SCRIPTS_ARE_OFF);
    ump_error *faults = NULL;
    ump_error *loading = NULL;
    bool loads = rules->engine->check(rules, &loading);
    ump_lint_scripts(rules, first, &faults);
    for (const ump_error *fault = loading; fault; fault = ump_error_next(fault))
        if (!is_known(faults, fault) || !strstr(ump_error_where(fault), ", line "))
            ump_error_add(&faults, ump_error_code(fault), ump_error_where(fault),
                          ump_error_message(fault));
    ump_error_free(loading);
    for (int i = 0; loads && i < rules->action_count; i++)
        try_action(rules, &rules->actions[i], &faults);
    return ump_pass_on(error, faults);
}
