/* `umpire RULESET`: one ruling after another, in shorthand. */
#include "prompt.h"

#include <string.h>

static const char help[] =
    "\nAt this prompt, names may be cut short and values may go without their keys.\n"
    "  ACTION VALUES... [dice 3 5 1]   give a ruling, asking for what is missing\n"
    "  again [CHANGES...]              the last request once more, as in: again range=5\n"
    "  odds [ACTION VALUES...]         the odds of a request, or of the last\n"
    "  help [ACTION]\n"
    "  quit";

struct desk {
    ump_rules *rules;
    ump_request *request; /* the last that was understood */
    ump_ruling *ruling;
    ump_dice *dice;
};

static char *complete(const void *context, const char *line)
{
    const struct desk *desk = context;
    char whole[LONGEST_LINE] = "";
    const char *rest = line + strcspn(line, " ");
    char *last =
        *rest && strncmp(line, "again ", 6) == 0 ? ump_request_line(desk->request, NULL) : NULL;
    if (*rest && (strncmp(line, "odds ", 5) == 0 || strncmp(line, "help ", 5) == 0))
        line = rest;
    append(whole, sizeof whole, last ? last : "", last ? rest : line);
    ump_free(last);
    return ump_rules_complete(desk->rules, whole, NULL);
}

static void spell_out_action(const struct desk *desk, const char *typed, char action[LONGEST_LINE])
{
    (void)snprintf(action, LONGEST_LINE, "%.*s", (int)strcspn(typed, " "), typed);
    expand_word(action, ump_rules_complete(desk->rules, action, NULL));
}

static bool ask_for_missing(struct session *session, ump_request *request)
{
    const char *meaning = "";
    for (const char *name; at_terminal() && (name = ump_request_missing(request, &meaning));) {
        char question[LONGEST_LINE];
        char answer[LONGEST_LINE];
        (void)snprintf(question, sizeof question, "%s (%s)", meaning, name);
        if (!ask_person(question, answer))
            return false;
        (void)snprintf(question, sizeof question, "%s=%.500s", name, answer + strspn(answer, " "));
        ump_request_guess(request, question, &session->error);
        report_faults(session);
    }
    return true;
}

/* Makes the words the desk's request, or else changes to its last. */
static bool take_request(struct session *session, struct desk *desk, const char *action,
                         const char *words)
{
    if (!action && !desk->request)
        return fail(session, NULL, "there has been no request yet");
    if (!action)
        return ump_request_guess(desk->request, words, &session->error);
    char name[LONGEST_LINE];
    spell_out_action(desk, action, name);
    ump_request *request = ump_request_new(desk->rules, name, &session->error);
    bool taken =
        ump_request_guess(request, words, &session->error) && ask_for_missing(session, request);
    ump_request_free(taken ? desk->request : request);
    desk->request = taken ? request : desk->request;
    return taken;
}

static bool set_in_request(void *context, const char *key, const char *setting, ump_error **error)
{
    struct ruling_attempt *attempt = context;
    return setting ? ump_request_guess(attempt->request, setting, error)
                   : ump_request_set(attempt->request, key, NULL, error);
}

static void give_ruling(struct session *session, struct desk *desk, const char *faces)
{
    struct ruling_attempt attempt = {desk->rules, desk->request, desk->ruling};
    char *line = ump_request_line(desk->request, &session->error);
    printf("%s\n", line ? line : "");
    ump_free(line);
    see_through(session,
                &(struct task){attempt_ruling, &attempt, set_in_request, desk->dice, false}, faces);
    if (!session->error)
        print_ruling(session, ump_ruling_render(desk->ruling, UMP_TEXT, &session->error),
                     UMP_RESOLVED);
}

static void handle(struct session *session, void *context, const char *word, const char *rest,
                   const char *faces)
{
    struct desk *desk = context;
    char action[LONGEST_LINE];
    if (same_word(word, "help") || same_word(word, "?")) {
        spell_out_action(desk, rest, action);
        finish(ump_rules_describe(desk->rules, *rest ? action : NULL, UMP_TEXT, &session->error),
               UMP_RESOLVED);
        puts(*rest ? "" : help);
    } else if (same_word(word, "odds")) {
        bool names_action = *rest && !memchr(rest, '=', strcspn(rest, " "));
        if (!take_request(session, desk, names_action ? rest : NULL,
                          names_action ? rest + strcspn(rest, " ") : rest))
            return;
        ump_odds *odds = ump_odds_new(desk->rules, desk->request, NULL, &session->error);
        finish(ump_odds_render(odds, UMP_TEXT, &session->error), UMP_RESOLVED);
        ump_odds_free(odds);
    } else if (take_request(session, desk, same_word(word, "again") ? NULL : word, rest)) {
        give_ruling(session, desk, faces);
    }
}

int run_prompt(struct session *session, const char *const *words)
{
    uint64_t seed = 0;
    choose_seed(session, &seed);
    struct desk desk = {.rules = open_rules(session, words[0])};
    desk.ruling = ump_ruling_new(UMP_WITH_WORKING, &session->error);
    desk.dice = ump_dice_seeded(seed, &session->error);
    int status = session->error
                     ? EXIT_BAD_INPUT
                     : run_lines(session, words[0], "'help' for help", complete, handle, &desk);
    ump_dice_free(desk.dice);
    ump_ruling_free(desk.ruling);
    ump_request_free(desk.request);
    ump_rules_free(desk.rules);
    return status;
}
