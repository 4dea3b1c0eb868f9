/* The odds of one request. */
#include "cli.h"

int run_odds(struct session *session, const char *const *words)
{
    ump_rules *rules = open_rules(session, words[0]);
    ump_request *request = open_request(session, rules, words + 1);
    ump_odds *odds = ump_odds_new(rules, request, NULL, &session->error);
    int status = finish(ump_odds_render(odds, output_format(session), &session->error),
                        ump_odds_status(odds));
    ump_odds_free(odds);
    ump_request_free(request);
    ump_rules_free(rules);
    return status;
}
