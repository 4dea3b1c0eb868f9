#include "study/self_test.h"

#include "odds/odds.h"
#include "resolve/ruling.h"
#include "study/cases.h"
#include "study/pending.h"
#include "study/situations.h"

#include <math.h>
#include <string.h>

enum { SITUATIONS = 120, RULINGS = 200 };

/* The exact work that one action's checks may take. */
#define TEST_BUDGET UMP_WORK(5e8)

/* What may go on finding odds again with nothing pending: in one case, and in all of an action's.
 */
#define SETTLING_BUDGET UMP_WORK(2e7)
#define ALL_SETTLING_BUDGET UMP_WORK(3e8)

struct trial {
    const ump_rules *rules;
    ump_ruling *plain, *explained;
    json_t *failures;
    int tried;
    double work, settling_work;
    ump_text wrong;   /* holds a finding that is not a fixed phrase */
    ump_error *fault; /* of memory */
};

/* Returns what is wrong with one seeded ruling, or NULL. `*outcome` gets its place in the odds. */
static const char *check_ruling(struct trial *trial, const ump_odds *odds, ump_dice *seeded,
                                int *outcome)
{
    const ump_request *request = &odds->request;
    const ump_turn *plain = &trial->plain->turn;
    const ump_turn *explained = &trial->explained->turn;
    if (ump_resolve(trial->rules, request, seeded, trial->plain, NULL) != UMP_RESOLVED)
        return "has odds, but a seeded ruling on it does not resolve";
    *outcome = ump_states_find(&odds->outcomes, plain->state);
    if (*outcome < 0) {
        ump_write_impossible(odds, plain->state, &trial->wrong);
        return ump_text_string(&trial->wrong);
    }

    ump_dice *own = ump_dice_thrown(plain->faces, (size_t)plain->face_count, &trial->fault);
    ump_status status = ump_resolve(trial->rules, request, own, trial->explained, NULL);
    ump_dice_free(own);
    if (status != UMP_RESOLVED || explained->spare_count ||
        memcmp(plain->state, explained->state, sizeof plain->state) != 0)
        return "gives another ruling when its own dice are thrown again";
    if (plain->basis != explained->basis)
        return "has another basis with the working than without. Is a figure read inside UMP_SAY?";
    return explained->step_count ? NULL : "shows no working";
}

static const char *check_odds(struct trial *trial, const ump_odds *odds)
{
    if (trial->settling_work < ALL_SETTLING_BUDGET)
        trial->settling_work +=
            ump_check_pending(odds, SETTLING_BUDGET, &trial->wrong, &trial->fault);
    if (trial->wrong.length)
        return ump_text_string(&trial->wrong);

    double total = 0;
    int likeliest = 0;
    for (int i = 0; i < odds->outcomes.count; i++) {
        total += odds->outcomes.chances[i].p;
        likeliest =
            odds->outcomes.chances[i].p > odds->outcomes.chances[likeliest].p ? i : likeliest;
    }
    if (fabs(total - 1) > 1e-9)
        return "has odds that do not sum to 1";

    ump_dice seeded = {.source = UMP_SEEDED,
                       .generator = ump_generator_seeded((uint64_t)trial->tried)};
    int rulings = odds->outcomes.count > 1 ? RULINGS : 2;
    int seen = 0;
    for (int i = 0; i < rulings; i++) {
        int outcome;
        const char *wrong = check_ruling(trial, odds, &seeded, &outcome);
        if (wrong)
            return wrong;
        seen += outcome == likeliest;
    }
    /* Six standard deviations, so that chance alone never fails a sound ruleset. */
    double p = fmin(odds->outcomes.chances[likeliest].p, 1);
    return fabs(seen - rulings * p) > 6 * sqrt(rulings * p * (1 - p)) + 3
               ? "has seeded rulings that disagree with its odds"
               : NULL;
}

/* One slip shows in many situations, and the first of them stands for all. */
static bool is_noted(const struct trial *trial, const char *action, const char *wrong)
{
    size_t name = strlen(action);
    size_t tail = strlen(wrong);
    for (size_t i = 0; i < json_array_size(trial->failures); i++) {
        const char *line = json_string_value(json_array_get(trial->failures, i));
        size_t length = line ? strlen(line) : 0;
        if (length > name + tail && strncmp(line, action, name) == 0 && strchr(" :", line[name]) &&
            strcmp(line + length - tail, wrong) == 0)
            return true;
    }
    return false;
}

static void note_failure(struct trial *trial, const char *action, const char *words,
                         const char *wrong)
{
    ump_text text = {0};
    ump_text_add(&text, "%s%s: %s", action, words, wrong);
    ump_json_push(&trial->failures, ump_json_from_text(&text));
}

/* A script's fault has a line, where another has only the action or a parameter. */
static const char *fault_with_place(struct trial *trial, const ump_request *request,
                                    const ump_error *error)
{
    if (!request->rules->script_count || !strstr(ump_error_where(error), ", line "))
        return ump_error_message(error);
    ump_text_add(&trial->wrong, "%s: %s", ump_error_where(error), ump_error_message(error));
    return ump_text_string(&trial->wrong);
}

/* Bad input and work that is too large are not the ruleset's fault, unless in its own example. */
static void check_request(struct trial *trial, const ump_request *request, bool is_example)
{
    ump_error *error = NULL;
    ump_odds *odds = ump_odds_new(trial->rules, request, NULL, &error);
    const char *wrong = NULL;
    trial->tried++;
    if (is_example)
        trial->settling_work = 0;
    trial->work += odds ? odds->work : 0;
    if (odds && ump_odds_status(odds) == UMP_RESOLVED)
        wrong = check_odds(trial, odds);
    else if (ump_lacks_memory(error))
        ump_fail_memory(&trial->fault);
    else if (error && (is_example || ump_error_code(error) == UMP_ERROR_RULESET))
        wrong = fault_with_place(trial, request, error);
    else if (is_example && ump_odds_status(odds) == UMP_NOT_ALLOWED)
        wrong = "is the example, and is not allowed";
    ump_text words = {0};
    if (wrong && !is_noted(trial, request->action->name, wrong)) {
        ump_request_write(request, &words);
        note_failure(trial, request->action->name, ump_text_string(&words), wrong);
    }
    ump_text_end(&words, &trial->fault);
    ump_text_end(&trial->wrong, &trial->fault);
    trial->wrong = (ump_text){0};
    ump_error_free(error);
    ump_odds_free(odds);
}

static void check_action(struct trial *trial, const ump_action_def *action)
{
    ump_text line = {0};
    ump_error *error = NULL;
    ump_text_add(&line, "%s %s", action->name, action->example);
    ump_request *example = ump_request_parse(trial->rules, ump_text_string(&line), &error);
    if (example)
        check_request(trial, example, *action->example || example->complete);
    else
        note_failure(trial, ump_text_string(&line), "", ump_error_message(error));
    ump_request_free(example);
    ump_error_free(error);
    ump_text_end(&line, &trial->fault);

    ump_situations situations;
    int values[UMP_MOST_PARAMS];
    bool ready = ump_situations_init(&situations, trial->rules, action, trial->rules) ||
                 ump_fail_memory(&trial->fault);
    situations.complete &= situations.combinations <= SITUATIONS;
    trial->work = 0;
    for (int i = 0; ready && i < SITUATIONS && trial->work < TEST_BUDGET &&
                    ump_situations_next(&situations, values);
         i++) {
        ump_request request;
        ump_situation_request(&situations, values, &request);
        check_request(trial, &request, false);
    }
    ump_situations_free(&situations);
}

json_t *ump_self_test_json(const ump_rules *rules, ump_error **error)
{
    if (!rules) {
        ump_fail_null(error);
        return NULL;
    }
    struct trial trial = {.rules = rules, .failures = json_array()};
    trial.plain = ump_ruling_new(0, &trial.fault);
    trial.explained = ump_ruling_new(UMP_WITH_WORKING, &trial.fault);
    for (int i = 0; !trial.fault && i < rules->action_count; i++)
        check_action(&trial, &rules->actions[i]);
    int cases = ump_run_cases(rules, &trial.failures, &trial.fault);
    ump_ruling_free(trial.plain);
    ump_ruling_free(trial.explained);
    if (!ump_pass_on(error, trial.fault)) {
        json_decref(trial.failures);
        return NULL;
    }
    json_t *data = json_pack("{siso}", "tried", trial.tried, "failures", trial.failures);
    if (cases)
        ump_json_set(&data, "cases", json_integer(cases));
    if (!data)
        ump_fail_memory(error);
    return data;
}
