/* The designer's questions: solve and rank. */
#include "cli.h"

typedef ump_report *question_fn(struct session *session, const ump_rules *rules,
                                const ump_request *request, const ump_odds_options *odds);

static int ask(struct session *session, const char *const *words, question_fn *question)
{
    ump_odds_options odds;
    if (!read_odds_options(session, &odds))
        return EXIT_BAD_INPUT;
    ump_rules *rules = open_rules(session, words[0]);
    ump_request *request = open_request(session, rules, words + 1);
    int status = publish(session, session->error ? NULL : question(session, rules, request, &odds));
    ump_request_free(request);
    ump_rules_free(rules);
    return status;
}

static ump_report *solve(struct session *session, const ump_rules *rules,
                         const ump_request *request, const ump_odds_options *odds)
{
    ump_solve_options options = {.size = sizeof options,
                                 .odds = odds,
                                 .outcome = option(session, OUTCOME),
                                 .target = option(session, TARGET)};
    return ump_solve(rules, request, option(session, FOR), &options, &session->error);
}

static ump_report *rank(struct session *session, const ump_rules *rules, const ump_request *request,
                        const ump_odds_options *odds)
{
    ump_rank_options options = {.size = sizeof options,
                                .odds = odds,
                                .outcome = option(session, OUTCOME),
                                .only = option(session, ONLY)};
    return ump_rank(rules, request, &options, &session->error);
}

int run_solve(struct session *session, const char *const *words)
{
    if (option(session, FOR))
        return ask(session, words, solve);
    fail(session, "--for", "is missing. Name a parameter or a figure, as in --for attackers");
    return EXIT_BAD_INPUT;
}

int run_rank(struct session *session, const char *const *words)
{
    return ask(session, words, rank);
}
