/* Asking at a terminal for the dice and the choices of one ruling or order. It is tried again from
 * the start after each answer, and nothing is recorded until it goes through. */
#include "prompt.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_FACES = 2 * LONGEST_LINE, LONGEST_KEY = 128 };

/* What a slip would take back. */
enum latest { NOTHING, FACES, SETTING };

struct dialogue {
    struct session *session;
    struct task task;
    struct question question;
    size_t steps_told;

    char faces[LONGEST_FACES];
    size_t last_faces; /* where the last that were given start. A line break there holds them to one
                          throw */
    bool has_answered; /* so those are not the request's own */
    bool allows_spare;
    bool is_dropped;
    enum { PERSON_THROWS, OWN_DICE, REST_FROM_SEED } thrower;
    uint64_t seed;

    enum latest latest;
    char key[LONGEST_KEY]; /* of the last setting */
};

static bool is_blank(const char *text)
{
    return !text[strspn(text, " \t\n,")];
}

static bool is_at(const ump_error *fault, const char *place)
{
    return strcmp(ump_error_where(fault), place) == 0;
}

static void throw_the_rest(struct dialogue *dialogue)
{
    /* The count keeps two rulings under one --seed from throwing alike. */
    choose_seed(dialogue->session, &dialogue->seed);
    dialogue->seed += ++dialogue->session->seeds_taken;
    dialogue->thrower = REST_FROM_SEED;
}

/* A game's own dice fall the same way until an order is recorded, but a stream goes on. */
static void keep_own_dice(struct dialogue *dialogue)
{
    size_t count = 0;
    const int *faces = ump_ruling_dice(dialogue->question.ruling, &count);
    for (size_t i = 0; i < count; i++) {
        char face[sizeof "-2147483648"];
        (void)snprintf(face, sizeof face, "%d", faces[i]);
        append(dialogue->faces, sizeof dialogue->faces, ",", face);
    }
    if (count)
        throw_the_rest(dialogue);
}

static ump_status attempt(struct dialogue *dialogue, ump_error **fault)
{
    const struct task *task = &dialogue->task;
    if (dialogue->thrower == OWN_DICE) {
        ump_status status = task->attempt(task->context, task->own, &dialogue->question, fault);
        if (status != UMP_RESOLVED)
            keep_own_dice(dialogue);
        return status;
    }
    ump_dice *dice = dialogue->thrower == REST_FROM_SEED
                         ? ump_dice_typed_then_seeded(dialogue->faces, dialogue->seed, fault)
                         : ump_dice_typed(dialogue->faces,
                                          dialogue->allows_spare ? 0 : UMP_NO_SPARE_DICE, fault);
    ump_status status = task->attempt(task->context, dice, &dialogue->question, fault);
    ump_dice_free(dice);
    return status;
}

/* A step of one word only heads the ruling that follows, and the question names that. */
static void tell_new_steps(struct dialogue *dialogue)
{
    const struct question *question = &dialogue->question;
    for (;; dialogue->steps_told++) {
        const char *step =
            question->report ? ump_report_step(question->report, dialogue->steps_told)
                             : ump_ruling_step(question->ruling, dialogue->steps_told, NULL, NULL);
        if (!step)
            return;
        if (!question->report || strchr(step, ' '))
            (void)fprintf(stderr, "  %s\n", step);
    }
}

/* Only the first faces that are given may run on to later throws unasked. */
static void add_faces(struct dialogue *dialogue, const char *faces)
{
    dialogue->last_faces = strlen(dialogue->faces);
    append(dialogue->faces, sizeof dialogue->faces, is_blank(dialogue->faces) ? "," : "\n", faces);
    dialogue->allows_spare = false;
    dialogue->latest = dialogue->has_answered ? FACES : NOTHING;
}

static void take_back_faces(struct dialogue *dialogue)
{
    dialogue->faces[dialogue->last_faces] = '\0';
    dialogue->allows_spare = true; /* as what is left has been through already */
    dialogue->latest = NOTHING;
}

/* Whoever types one of these for his dice wants to be back at the prompt. */
static bool ask_for_faces(const char *question, char answer[LONGEST_LINE])
{
    return ask_person(question, answer) && !same_word(answer, "undo") &&
           !same_word(answer, "cancel") && !same_word(answer, "quit");
}

static bool ask_for_dice(struct dialogue *dialogue)
{
    bool at_prompt = dialogue->task.set;
    bool is_first = is_blank(dialogue->faces);
    char words[LONGEST_LINE] = "";
    char answer[LONGEST_LINE];
    if (dialogue->is_dropped)
        return false;
    if (!dialogue->task.is_brief && (!at_prompt || !is_first))
        tell_new_steps(dialogue);
    append(words, sizeof words, "", dialogue->question.words);
    if (at_prompt)
        append(words, sizeof words, ", or press Enter to have ",
               is_first ? "it thrown" : "the rest thrown");
    if (!ask_for_faces(words, answer))
        return false;
    dialogue->has_answered = true;
    dialogue->latest = NOTHING;
    if (answer[strspn(answer, " \t")])
        add_faces(dialogue, answer);
    else if (at_prompt && is_first)
        dialogue->thrower = OWN_DICE;
    else if (at_prompt)
        throw_the_rest(dialogue);
    return true;
}

static void tell_slip(const ump_error *slip)
{
    (void)fprintf(stderr, "%s\n", ump_error_message(slip));
}

/* The answer is the key's value, with or without the key. */
static bool ask_for_setting(struct dialogue *dialogue, const char *words)
{
    char answer[LONGEST_LINE];
    while (ask_person(words, answer)) {
        ump_error *slip = NULL;
        char setting[LONGEST_LINE] = "";
        if (is_blank(answer))
            continue;
        if (!strchr(answer, '='))
            append(setting, sizeof setting, dialogue->key, "=");
        append(setting, sizeof setting, "", answer + strspn(answer, " "));
        dialogue->latest = SETTING;
        if (dialogue->task.set(dialogue->task.context, dialogue->key, setting, &slip))
            return true;
        tell_slip(slip);
        ump_error_free(slip);
    }
    return false;
}

/* A report gives the key only in its words. */
static bool ask_for_choice(struct dialogue *dialogue)
{
    static const char opening[] = "A player must set ";
    const char *words = dialogue->question.words;
    const char *key = strstr(words, opening);
    if (!dialogue->task.set || !key)
        return false;
    key += strlen(opening);
    (void)snprintf(dialogue->key, sizeof dialogue->key, "%.*s", (int)strcspn(key, " "), key);
    tell_new_steps(dialogue);
    return ask_for_setting(dialogue, words);
}

/* Faces that are left over, or that would run on to another throw. False drops the request. */
static bool query_surplus(struct dialogue *dialogue, const ump_error *fault)
{
    char query[LONGEST_LINE] = "";
    char answer[LONGEST_LINE];
    append(query, sizeof query, ump_error_message(fault),
           ". Type y to go on, or the right dice, or press Enter to take them back");
    dialogue->is_dropped = !ask_for_faces(query, answer);
    if (dialogue->is_dropped || is_blank(answer) || same_word(answer, "n") ||
        same_word(answer, "no")) {
        take_back_faces(dialogue);
        return dialogue->has_answered;
    }
    if (!same_word(answer, "y") && !same_word(answer, "yes")) {
        take_back_faces(dialogue);
        dialogue->has_answered = true;
        add_faces(dialogue, answer);
    } else if (is_at(fault, "spare dice")) {
        dialogue->allows_spare = true;
    } else {
        for (char *mark = dialogue->faces; (mark = strchr(mark, '\n'));)
            *mark = ',';
    }
    return true;
}

static bool lacks_only_a_value(const ump_error *fault)
{
    return !ump_error_next(fault) && strncmp(ump_error_message(fault), "is missing", 10) == 0;
}

/* A slip in an answer costs only that answer. False if the fault stands. */
static bool mend(struct dialogue *dialogue, const ump_error *fault)
{
    const struct task *task = &dialogue->task;
    if (is_at(fault, "spare dice") || is_at(fault, "dice ahead"))
        return query_surplus(dialogue, fault);
    if (task->set && lacks_only_a_value(fault)) {
        (void)snprintf(dialogue->key, sizeof dialogue->key, "%s", ump_error_where(fault));
        return ask_for_setting(dialogue, dialogue->key);
    }
    if (dialogue->latest != FACES && dialogue->latest != SETTING)
        return false;
    tell_slip(fault);
    if (dialogue->latest == FACES) {
        (void)fputs("To leave without a ruling, type 'cancel' or press Ctrl-C.\n", stderr);
        take_back_faces(dialogue);
    } else if (task->set) {
        task->set(task->context, dialogue->key, NULL, NULL);
    }
    dialogue->latest = NOTHING;
    return true;
}

static ump_status converse(struct dialogue *dialogue)
{
    for (;;) {
        ump_error *fault = NULL;
        ump_status status = attempt(dialogue, &fault);
        if (fault && !mend(dialogue, fault)) {
            dialogue->session->error = fault;
            return status;
        }
        bool goes_on = fault || (status == UMP_NEEDS_DICE && ask_for_dice(dialogue)) ||
                       (status == UMP_NEEDS_CHOICE && ask_for_choice(dialogue));
        ump_error_free(fault);
        if (!goes_on)
            return status;
    }
}

ump_status see_through(struct session *session, const struct task *task, const char *thrown)
{
    struct dialogue dialogue = {.session = session, .task = *task};
    if (session->error)
        return UMP_FAILED;
    if (!at_terminal() || option(session, JSON) || (thrown && strlen(thrown) > LONGEST_LINE)) {
        ump_dice *dice = thrown ? ump_dice_typed(thrown, 0, &session->error) : NULL;
        ump_status status = task->attempt(task->context, thrown ? dice : task->own,
                                          &dialogue.question, &session->error);
        ump_dice_free(dice);
        return status;
    }
    if (thrown)
        add_faces(&dialogue, thrown);
    /* A command's own options are not queried. */
    dialogue.allows_spare = !task->set;
    return converse(&dialogue);
}
