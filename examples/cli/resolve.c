/* One ruling. */
#include "cli.h"

ump_status attempt_ruling(void *context, ump_dice *dice, struct question *question,
                          ump_error **error)
{
    struct ruling_attempt *attempt = context;
    ump_status status = ump_resolve(attempt->rules, attempt->request, dice, attempt->ruling, error);
    *question = (struct question){ump_ruling_verdict(attempt->ruling), attempt->ruling, NULL};
    return status;
}

static ump_status rule(struct session *session, struct ruling_attempt *attempt)
{
    const char *thrown = option(session, DICE);
    if (thrown && option(session, SEED))
        fail(session, "--seed", "does not go with --dice: give one or the other");
    uint64_t seed = 0;
    if (session->error || (!thrown && !choose_seed(session, &seed)))
        return UMP_FAILED;
    if (thrown)
        return see_through(session, &(struct task){.attempt = attempt_ruling, .context = attempt},
                           thrown);
    ump_dice *dice = ump_dice_seeded(seed, &session->error);
    ump_status status =
        ump_resolve(attempt->rules, attempt->request, dice, attempt->ruling, &session->error);
    ump_dice_free(dice);
    return status;
}

int run_resolve(struct session *session, const char *const *words)
{
    ump_rules *rules = open_rules(session, words[0]);
    ump_request *request = open_request(session, rules, words + 1);
    struct ruling_attempt attempt = {rules, request,
                                     ump_ruling_new(UMP_WITH_WORKING, &session->error)};
    ump_status status = rule(session, &attempt);
    char *text = ump_ruling_render(attempt.ruling, output_format(session), &session->error);
    ump_ruling_free(attempt.ruling);
    ump_request_free(request);
    ump_rules_free(rules);
    return print_ruling(session, text, status);
}
