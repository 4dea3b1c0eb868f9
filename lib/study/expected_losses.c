#include "study/expected_losses.h"

#include "odds/explore.h"

#include <stdlib.h>

/* A report must not keep the table waiting. Once the whole budget is spent, only odds that take
 * next to no time are still worked out. */
#define WHOLE_BUDGET UMP_ACTION_BUDGET
#define RULING_BUDGET (WHOLE_BUDGET / 5)
#define LEAST_BUDGET (WHOLE_BUDGET / 2000)

/* -1 if the outcome has no such field. */
static int slot_of(const ump_action_def *action, const char *name)
{
    int field = ump_names_find_same(ump_action_fields(action), name);
    return field < 0 ? -1 : action->fields[field].slot;
}

/* Where an outcome holds a party's fate. An action of one unit names no party. */
struct fate {
    int losses, state;
};

static struct fate fate_of(const ump_action_def *action, int party)
{
    struct fate fate = {slot_of(action, ump_losses_names[party]),
                        slot_of(action, ump_state_names[party])};
    if (party == UMP_ATTACKER && fate.losses < 0)
        fate.losses = slot_of(action, "losses");
    return fate;
}

bool ump_costs_losses(const ump_action_def *action)
{
    for (int party = 0; party < UMP_SIDES; party++) {
        struct fate fate = fate_of(action, party);
        if (fate.losses >= 0 || fate.state >= 0)
            return true;
    }
    return false;
}

static int losses_in(const int *outcome, struct fate fate, const ump_stakes *stakes, int party)
{
    int strength = stakes->strengths[party];
    int losses = fate.losses < 0 ? 0 : ump_max(outcome[fate.losses], 0);
    /* Such a ruling knows only the stands that fought, so their end need not be the unit's. */
    if (stakes->pieces[party])
        return losses * stakes->pieces[party];
    bool is_gone = fate.state >= 0 &&
                   (outcome[fate.state] == UMP_ELIMINATED || outcome[fate.state] == UMP_SURRENDERS);
    return is_gone ? ump_max(losses, strength) : losses;
}

void ump_read_losses(const ump_stakes *stakes, const int *outcome, int losses[UMP_SIDES])
{
    for (int party = 0; party < UMP_SIDES; party++)
        losses[party] = losses_in(outcome, fate_of(stakes->request->action, party), stakes, party);
}

static bool gather_losses(const ump_stakes *stakes, const ump_states *outcomes, ump_states *odds)
{
    const ump_action_def *action = stakes->request->action;
    const struct fate fates[] = {fate_of(action, UMP_ATTACKER), fate_of(action, UMP_DEFENDER)};
    for (int i = 0; i < outcomes->count; i++) {
        int losses[UMP_SIDES];
        for (int party = 0; party < UMP_SIDES; party++)
            losses[party] = losses_in(ump_states_row(outcomes, i), fates[party], stakes, party);
        if (!ump_states_add(odds, losses, ump_inexact(outcomes->chances[i].p)))
            return false;
    }
    return true;
}

/* False only for want of memory. */
static bool work_out(ump_loss_book *book, const ump_stakes *stakes, ump_states *odds)
{
    const int start[UMP_MOST_STATE] = {0};
    ump_states outcomes = {.width = stakes->request->action->outcome_width};
    ump_turn turn = {0};
    ump_explorer explorer;
    ump_turn_start(&turn, stakes->request, NULL);
    ump_explorer_init(&explorer, &turn, (1U << outcomes.width) - 1, &outcomes);
    double budget = book->work < WHOLE_BUDGET ? RULING_BUDGET : LEAST_BUDGET;
    explorer.exact.spreads.budget = budget;
    bool fits = ump_explore(&explorer, start)
                    ? gather_losses(stakes, &outcomes, odds)
                    : turn.status != UMP_FAILED || turn.stop.code != UMP_ERROR_MEMORY;
    book->work += budget - fmax(explorer.exact.spreads.budget, 0);
    ump_explorer_free(&explorer);
    ump_turn_free(&turn);
    ump_states_free(&outcomes);
    return fits;
}

static int add_page(ump_loss_book *book, const ump_stakes *stakes, const char *words)
{
    if (!UMP_RESERVE(book->odds, book->capacity, book->count + 1))
        return -1;
    int page = book->count++;
    book->odds[page] = (ump_states){.width = UMP_SIDES};
    book->pages = book->pages ? book->pages : json_object();
    return work_out(book, stakes, &book->odds[page]) &&
                   json_object_set_new_nocheck(book->pages, words, json_integer(page)) == 0
               ? page
               : -1;
}

int ump_look_up_losses(ump_loss_book *book, const ump_stakes *stakes)
{
    const ump_action_def *action = stakes->request->action;
    ump_text words = {0};
    for (int party = 0; party < UMP_SIDES; party++)
        ump_text_add(&words, "%d %d ", stakes->pieces[party],
                     fate_of(action, party).state < 0 ? 0 : stakes->strengths[party]);
    ump_text_put(&words, action->name);
    ump_request_write(stakes->request, &words);
    json_t *known = json_object_get(book->pages, ump_text_string(&words));
    int page = -1;
    if (!words.failed)
        page = known ? (int)json_integer_value(known) : add_page(book, stakes, words.bytes);
    ump_text_free(&words);
    return page;
}

void ump_loss_book_free(ump_loss_book *book)
{
    for (int i = 0; i < book->count; i++)
        ump_states_free(&book->odds[i]);
    free(book->odds);
    json_decref(book->pages);
}
