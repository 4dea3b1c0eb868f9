#include "study/pending.h"

#include "odds/explore.h"

#include <math.h>

#define TOLERANCE 1e-10

static void write_cause(const ump_odds *odds, unsigned slots, ump_text *wrong)
{
    int listed = 0;
    ump_text_put(wrong, ". The likely cause is that ");
    for (const ump_field *field = odds->fields; field < odds->fields + odds->field_count; field++)
        if (slots >> field->slot & 1)
            ump_text_add(wrong, "%s%s", listed++ ? " or " : "", field->spec.name);
    ump_text_add(wrong,
                 "%s is read or changed after ump_count_into, ump_tally, ump_follow_up or "
                 "ump_repeat has set it. Return UMP_AGAIN, and use it in the next stage",
                 listed ? "" : "a field");
}

/* Whether two sets of outcomes give other chances to the `width` slots from `first` on. */
static bool differ(const ump_states *one, const ump_states *other, int first, int width,
                   ump_error **error)
{
    ump_states balance = {.width = width};
    bool added = true;
    for (int i = 0; added && i < one->count; i++)
        added = ump_states_add(&balance, ump_states_row(one, i) + first,
                               ump_inexact(one->chances[i].p));
    for (int i = 0; added && i < other->count; i++)
        added = ump_states_add(&balance, ump_states_row(other, i) + first,
                               ump_inexact(-other->chances[i].p));
    bool found = false;
    for (int i = 0; added && i < balance.count; i++)
        found |= fabs(balance.chances[i].p) > TOLERANCE;
    ump_states_free(&balance);
    return added ? found : ump_fail_memory(error);
}

static void write_difference(const ump_odds *odds, const ump_states *settled, ump_text *wrong,
                             ump_error **error)
{
    int listed = 0;
    ump_text_put(wrong, "has wrong exact odds for ");
    for (const ump_field *field = odds->fields; field < odds->fields + odds->field_count; field++)
        if (differ(&odds->outcomes, settled, field->slot, 1, error))
            ump_text_add(wrong, "%s%s", listed++ ? " and " : "", field->spec.name);
    ump_text_put(wrong, listed ? "" : "its fields taken together");
}

double ump_check_pending(const ump_odds *odds, double budget, ump_text *wrong, ump_error **error)
{
    const int start[UMP_MOST_STATE] = {0};
    ump_turn turn = {0};
    ump_states settled = {.width = odds->outcomes.width};
    ump_explorer explorer;
    ump_turn_start(&turn, &odds->request, NULL);
    ump_explorer_init(&explorer, &turn, (1U << settled.width) - 1, &settled);
    explorer.exact.settles_at_once = true;
    explorer.exact.spreads.budget = budget;
    bool ended = ump_explore(&explorer, start);
    unsigned slots = explorer.exact.settled_slots;
    bool failed = turn.status == UMP_FAILED;

    if (failed && turn.stop.code == UMP_ERROR_MEMORY) {
        ump_fail_memory(error);
    } else if (slots && !ended && !(failed && turn.stop.code == UMP_ERROR_LIMIT)) {
        ump_text_put(wrong, "has odds, but some throws do not resolve");
        write_cause(odds, slots, wrong);
    } else if (slots && ended && differ(&odds->outcomes, &settled, 0, settled.width, error)) {
        write_difference(odds, &settled, wrong, error);
        write_cause(odds, slots, wrong);
    }
    double spent = budget - fmax(explorer.exact.spreads.budget, 0);
    ump_explorer_free(&explorer);
    ump_states_free(&settled);
    ump_turn_free(&turn);
    return spent;
}

/* Whether some outcome has the state's values in the fields from `first` to `last`. */
static bool allows(const ump_odds *odds, const int *state, int first, int last)
{
    for (int outcome = 0; outcome < odds->outcomes.count; outcome++) {
        int field = first;
        while (field <= last &&
               ump_odds_value(odds, outcome, field) == state[odds->fields[field].slot])
            field++;
        if (field > last)
            return true;
    }
    return false;
}

void ump_write_impossible(const ump_odds *odds, const int *state, ump_text *wrong)
{
    int field = 0;
    while (field < odds->field_count && allows(odds, state, field, field))
        field++;
    bool is_alone = field < odds->field_count;
    if (!is_alone) {
        field = 0;
        while (field < odds->field_count - 1 && allows(odds, state, 0, field))
            field++;
    }
    ump_text_add(wrong, "gives a seeded ruling that its odds call impossible, in its %s%s",
                 odds->fields[field].spec.name, is_alone ? "" : " beside the other fields");
    write_cause(odds, 0, wrong);
}
