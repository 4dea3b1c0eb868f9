/* One ruling, asking at a terminal for any dice that are still to throw. */
#include "cli.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_FACES = 8192 };

static ump_status rule_with(const ump_rules *rules, const ump_request *request, const char *faces,
                            ump_ruling *ruling, ump_error **error)
{
    ump_dice *dice = ump_dice_parse(faces, error);
    ump_status status = ump_resolve(rules, request, dice, ruling, error);
    ump_dice_free(dice);
    return status;
}

/* A slip in an answer costs only that answer. */
static ump_status ask_for_dice(struct session *session, const ump_rules *rules,
                               const ump_request *request, const char *thrown, ump_ruling *ruling)
{
    char faces[LONGEST_FACES] = "";
    append(faces, sizeof faces, "", thrown);
    ump_status status = UMP_NEEDS_DICE;
    while (status == UMP_NEEDS_DICE) {
        (void)fprintf(stderr, "%s: ", ump_ruling_verdict(ruling));
        size_t length = strlen(faces);
        char answer[LONGEST_FACES];
        if (!fgets(answer, sizeof answer, stdin)) {
            (void)fputs("\n", stderr);
            break;
        }
        append(faces, sizeof faces, " ", answer);
        ump_error *slip = NULL;
        status = rule_with(rules, request, faces, ruling, &slip);
        if (slip) {
            (void)fprintf(stderr, "%s\n", ump_error_message(slip));
            ump_error_free(slip);
            faces[length] = '\0';
            status = rule_with(rules, request, faces, ruling, &session->error);
        }
    }
    return status;
}

static ump_status rule(struct session *session, const ump_rules *rules, const ump_request *request,
                       ump_ruling *ruling)
{
    const char *thrown = option(session, DICE);
    if (thrown && option(session, SEED))
        fail(session, "--seed", "does not go with --dice: give one or the other");
    uint64_t seed = 0;
    if (session->error || (!thrown && !choose_seed(session, &seed)))
        return UMP_FAILED;
    if (thrown) {
        ump_status status = rule_with(rules, request, thrown, ruling, &session->error);
        bool can_ask =
            at_terminal() && !option(session, JSON) && strlen(thrown) < LONGEST_FACES / 2;
        return status == UMP_NEEDS_DICE && can_ask
                   ? ask_for_dice(session, rules, request, thrown, ruling)
                   : status;
    }
    ump_dice *dice = ump_dice_seeded(seed, &session->error);
    ump_status status = ump_resolve(rules, request, dice, ruling, &session->error);
    ump_dice_free(dice);
    return status;
}

int run_resolve(struct session *session, const char *const *words)
{
    ump_rules *rules = open_rules(session, words[0]);
    ump_request *request = open_request(session, rules, words + 1);
    ump_ruling *ruling = ump_ruling_new(UMP_WITH_WORKING, &session->error);
    ump_status status = rule(session, rules, request, ruling);
    char *text = ump_ruling_render(ruling, output_format(session), &session->error);
    ump_ruling_free(ruling);
    ump_request_free(request);
    ump_rules_free(rules);
    return finish(text, status);
}
