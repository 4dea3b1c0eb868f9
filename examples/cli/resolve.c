/* One ruling, and asking at a terminal for any dice that are still to throw. */
#include "prompt.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_FACES = LONGEST_LINE };

/* The dice of one ruling or order, as a person gives them. */
struct dialogue {
    dice_attempt *attempt;
    void *context;
    struct question question;
    char faces[LONGEST_FACES];
    size_t steps_told;
};

static ump_status attempt_with(struct dialogue *dialogue, const char *faces, unsigned flags,
                               ump_error **error)
{
    ump_dice *dice = ump_dice_typed(faces, flags, error);
    ump_status status = dialogue->attempt(dialogue->context, dice, &dialogue->question, error);
    ump_dice_free(dice);
    return status;
}

static void tell_new_steps(struct dialogue *dialogue)
{
    const struct question *question = &dialogue->question;
    for (;; dialogue->steps_told++) {
        const char *step =
            question->report ? ump_report_step(question->report, dialogue->steps_told)
                             : ump_ruling_step(question->ruling, dialogue->steps_told, NULL, NULL);
        if (!step)
            return;
        (void)fprintf(stderr, "  %s\n", step);
    }
}

static bool has_spare_dice(const ump_error *fault)
{
    return fault && strcmp(ump_error_where(fault), "spare dice") == 0;
}

/* Tries `answer` after the faces so far. Nothing is recorded with dice left over until the person
 * says so, and he may give others in their place. */
static ump_status add_faces(struct dialogue *dialogue, char answer[LONGEST_LINE], ump_error **fault)
{
    size_t length = strlen(dialogue->faces);
    for (;;) {
        dialogue->faces[length] = '\0';
        append(dialogue->faces, sizeof dialogue->faces, " ", answer);
        ump_status status = attempt_with(dialogue, dialogue->faces, UMP_NO_SPARE_DICE, fault);
        if (!has_spare_dice(*fault))
            return status;
        char query[LONGEST_LINE] = "";
        append(query, sizeof query, ump_error_message(*fault),
               ". Type y to go on, or the right dice, or press Enter to take them back");
        if (!ask_person(query, answer) || !answer[strspn(answer, " ")] || same_word(answer, "n") ||
            same_word(answer, "no"))
            return status;
        ump_error_free(*fault);
        *fault = NULL;
        if (same_word(answer, "y") || same_word(answer, "yes"))
            return attempt_with(dialogue, dialogue->faces, 0, fault);
    }
}

/* A slip in an answer costs only that answer. */
static ump_status take_answer(struct session *session, struct dialogue *dialogue,
                              char answer[LONGEST_LINE])
{
    size_t length = strlen(dialogue->faces);
    ump_error *slip = NULL;
    ump_status status = add_faces(dialogue, answer, &slip);
    if (!slip)
        return status;
    if (!has_spare_dice(slip))
        (void)fprintf(stderr, "%s\n", ump_error_message(slip));
    ump_error_free(slip);
    dialogue->faces[length] = '\0';
    return attempt_with(dialogue, dialogue->faces, 0, &session->error);
}

ump_status with_thrown_dice(struct session *session, const char *thrown, bool typed_at_prompt,
                            dice_attempt *attempt, void *context)
{
    struct dialogue dialogue = {.attempt = attempt, .context = context};
    if (!at_terminal() || option(session, JSON) || strlen(thrown) > LONGEST_FACES / 2)
        return attempt_with(&dialogue, thrown, 0, &session->error);
    char answer[LONGEST_LINE] = "";
    append(typed_at_prompt ? answer : dialogue.faces, LONGEST_LINE, "", thrown);
    ump_status status = typed_at_prompt ? add_faces(&dialogue, answer, &session->error)
                                        : attempt_with(&dialogue, thrown, 0, &session->error);
    while (status == UMP_NEEDS_DICE) {
        tell_new_steps(&dialogue);
        if (!ask_person(dialogue.question.words, answer))
            break;
        status = take_answer(session, &dialogue, answer);
    }
    return status;
}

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
        return with_thrown_dice(session, thrown, false, attempt_ruling, attempt);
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
