/* One ruling, and asking at a terminal for any dice that are still to throw. */
#include "prompt.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_FACES = 8192 };

static ump_status attempt_with(const char *faces, dice_attempt *attempt, void *context,
                               const char **question, ump_error **error)
{
    ump_dice *dice = ump_dice_parse(faces, error);
    ump_status status = attempt(context, dice, question, error);
    ump_dice_free(dice);
    return status;
}

/* A slip in an answer costs only that answer. */
ump_status with_thrown_dice(struct session *session, const char *thrown, dice_attempt *attempt,
                            void *context)
{
    const char *question = "";
    ump_status status = attempt_with(thrown, attempt, context, &question, &session->error);
    if (!at_terminal() || option(session, JSON) || strlen(thrown) > LONGEST_FACES / 2)
        return status;
    char faces[LONGEST_FACES] = "";
    append(faces, sizeof faces, "", thrown);
    char answer[LONGEST_LINE];
    while (status == UMP_NEEDS_DICE && ask_person(question, answer)) {
        size_t length = strlen(faces);
        append(faces, sizeof faces, " ", answer);
        ump_error *slip = NULL;
        status = attempt_with(faces, attempt, context, &question, &slip);
        if (slip) {
            (void)fprintf(stderr, "%s\n", ump_error_message(slip));
            ump_error_free(slip);
            faces[length] = '\0';
            status = attempt_with(faces, attempt, context, &question, &session->error);
        }
    }
    return status;
}

ump_status attempt_ruling(void *context, ump_dice *dice, const char **question, ump_error **error)
{
    struct ruling_attempt *attempt = context;
    ump_status status = ump_resolve(attempt->rules, attempt->request, dice, attempt->ruling, error);
    *question = ump_ruling_verdict(attempt->ruling);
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
        return with_thrown_dice(session, thrown, attempt_ruling, attempt);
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
