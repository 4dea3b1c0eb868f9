/* The designer's questions, `solve` and `rank`, from C and as JSON calls. */
#include "call/call.h"

#include "render/answer.h"
#include "study/rank.h"
#include "study/solve.h"

ump_report *ump_solve(const ump_rules *rules, const ump_request *request, const char *key,
                      const ump_solve_options *options, ump_error **error)
{
    ump_status status = UMP_FAILED;
    json_t *data = ump_solve_json(rules, request, key, options, &status, error);
    return data ? ump_solve_report(data, status, error) : NULL;
}

ump_report *ump_rank(const ump_rules *rules, const ump_request *request,
                     const ump_rank_options *options, ump_error **error)
{
    ump_status status = UMP_FAILED;
    json_t *data = ump_rank_json(rules, request, options, &status, error);
    return data ? ump_rank_report(data, status, error) : NULL;
}

/* The members that both calls read. */
struct asking {
    const ump_rules *rules;
    ump_request *request;
    ump_odds_options odds;
    const char *outcome;
};

static struct asking read_asking(ump_question *question)
{
    struct asking asking = {.outcome = ump_node_text(&question->node, "outcome", NULL)};
    ump_start_watch(question);
    ump_fight_arguments(question, &asking.odds);
    asking.rules = ump_kept_rules(question);
    asking.request = ump_request_argument(question, asking.rules);
    return asking;
}

static char *reply_with(ump_question *question, const struct asking *asking, ump_report *report)
{
    ump_check_watch(question, "");
    ump_request_free(asking->request);
    return ump_answer_with_report(question, report);
}

char *ump_answer_solve(ump_question *question)
{
    struct asking asking = read_asking(question);
    const char *key = ump_needed_text(question, "for");
    ump_node given = ump_node_member(&question->node, "target");
    ump_text target = {0};
    bool has_target = given.json && !json_is_null(given.json) && ump_node_scalar(&given, &target);
    ump_solve_options options = {.size = sizeof options,
                                 .odds = &asking.odds,
                                 .outcome = asking.outcome,
                                 .target = has_target ? ump_text_string(&target) : NULL};
    ump_report *report =
        question->faults || target.failed
            ? NULL
            : ump_solve(asking.rules, asking.request, key, &options, &question->faults);
    ump_text_end(&target, &question->faults);
    return reply_with(question, &asking, report);
}

char *ump_answer_rank(ump_question *question)
{
    struct asking asking = read_asking(question);
    ump_rank_options options = {.size = sizeof options,
                                .odds = &asking.odds,
                                .outcome = asking.outcome,
                                .only = ump_node_text(&question->node, "only", NULL)};
    return reply_with(question, &asking,
                      question->faults
                          ? NULL
                          : ump_rank(asking.rules, asking.request, &options, &question->faults));
}
