/* `skip` at a game's prompt, which may name the phase to stop at. */
#include "prompt_game.h"

#include <string.h>

enum { MOST_PHASES = 64, MOST_SKIPPED = 2 * MOST_PHASES };

static ump_position_info standing(const ump_position *position)
{
    ump_position_info info = {.size = sizeof info};
    ump_position_read(position, &info, NULL);
    return info;
}

/* A clone tells the name of each phase that it is set to. */
static int list_phases(const ump_position *position, ump_events *events,
                       const char *names[MOST_PHASES], ump_error **error)
{
    ump_position *clone = ump_position_clone(position, error);
    int count = 0;
    for (int i = 0; clone && i < MOST_PHASES; i++) {
        ump_value phase = {"phase", i, NULL};
        ump_order_form set = {
            .size = sizeof set, .verb = "set", .values = &phase, .value_count = 1};
        if (ump_position_give(clone, &set, NULL, events, NULL) == UMP_RESOLVED)
            names[count++] = standing(clone).phase;
    }
    ump_position_free(clone);
    return count;
}

static const char *phase_meant(struct table *table, ump_events *events, const char *word)
{
    const char *names[MOST_PHASES];
    int count = list_phases(ump_game_position(table->game), events, names, &table->session->error);
    const char *found = NULL;
    int fitting = 0;
    char all[LONGEST_LINE] = "";
    for (int i = 0; i < count; i++) {
        char start[LONGEST_LINE];
        (void)snprintf(start, sizeof start, "%.*s", (int)strlen(word), names[i]);
        if (same_word(names[i], word))
            return names[i];
        found = same_word(start, word) ? names[i] : found;
        fitting += same_word(start, word);
        append(all, sizeof all, i ? ", " : "", names[i]);
    }
    if (fitting != 1 && !table->session->error)
        fail(table->session, "skip", "'%.80s' is not the start of just one phase. Choose from: %s",
             word, all);
    return fitting == 1 ? found : NULL;
}

static bool owes_nothing(ump_legal *legal, const ump_position *position, ump_error **error)
{
    return ump_legal_find(legal, position, UMP_NONE, error) &&
           !(ump_legal_count(legal) && ump_legal_order(legal, 0)->is_due);
}

/* How many phases can be ended on the way, found on a clone so that a phase which never comes costs
 * the game nothing. -1 if it never does. */
static int count_phases(struct table *table, ump_events *events, const char *goal)
{
    ump_error **error = &table->session->error;
    const ump_order_form next = {.size = sizeof next, .verb = "next"};
    ump_position *clone = ump_position_clone(ump_game_position(table->game), error);
    ump_legal *legal = ump_legal_new(error);
    int last_turn = standing(ump_game_position(table->game)).turn + 1;
    int count = 0;
    while (!*error && owes_nothing(legal, clone, error) &&
           ump_position_give(clone, &next, NULL, events, NULL) == UMP_RESOLVED) {
        ump_position_info now = standing(clone);
        count++;
        if (strcmp(now.phase, goal) == 0 || now.is_over || *ump_events_verdict(events) ||
            ump_events_warning(events))
            break;
        if (now.turn > last_turn || count == MOST_SKIPPED) {
            count = -1;
            break;
        }
    }
    ump_legal_free(legal);
    ump_position_free(clone);
    return count;
}

static void end_phases(struct table *table, int count, const char *goal)
{
    ump_error **error = &table->session->error;
    ump_dice *none = ump_dice_thrown(NULL, 0, error);
    ump_report *report = NULL;
    int ended = 0;
    for (; ended < count; ended++) {
        ump_report_free(report);
        report = ump_game_order(table->game, "next", none, error);
        if (ump_report_status(report) != UMP_RESOLVED)
            break;
    }
    bool has_come = strcmp(standing(ump_game_position(table->game)).phase, goal) == 0;
    printf("Passed over %d %s%s%s\n", ended, ended == 1 ? "phase" : "phases",
           has_come ? "" : ", and stopped short of ", has_come ? "" : goal);
    print_report(table, report);
    ump_dice_free(none);
}

void skip_phases(struct table *table, struct typed typed)
{
    struct session *session = table->session;
    char word[LONGEST_LINE] = "";
    append(word, sizeof word, "", typed.rest);
    for (size_t length = strlen(word); length && strchr(" \t", word[length - 1]);)
        word[--length] = '\0';
    ump_events *events = *word ? ump_events_new(&session->error) : NULL;
    const char *goal = events ? phase_meant(table, events, word) : NULL;
    int count = goal ? count_phases(table, events, goal) : 0;
    ump_events_free(events);
    if (session->error)
        return;
    if (count < 0)
        fail(session, "skip", "finds no %s phase in this turn or the next", goal);
    else if (count)
        end_phases(table, count, goal);
    else /* which also says why not even this phase can be ended */
        print_report(table, ump_game_skip(table->game, &session->error));
}
