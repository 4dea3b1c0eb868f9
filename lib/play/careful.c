/* A side gives what it owes, then moves, then attacks, and last does whatever else the ruleset
 * suggests, such as to rally. */
#include "play/attempt.h"
#include "play/deliberation.h"
#include "play/verbs.h"

#include <stdlib.h>

enum { MOST_REFUSALS_OF_A_UNIT = 6 };

ump_careful *ump_careful_new(void)
{
    ump_careful *careful = calloc(1, sizeof *careful);
    if (careful && ump_appraisal_init(&careful->appraisal) &&
        ump_foresight_init(&careful->foresight))
        return careful;
    ump_careful_free(careful);
    return NULL;
}

void ump_careful_free(ump_careful *careful)
{
    if (!careful)
        return;
    ump_appraisal_free(&careful->appraisal);
    ump_foresight_free(&careful->foresight);
    free(careful->prospects);
    free(careful);
}

void ump_careful_forget(ump_careful *careful)
{
    ump_drill_forget(&careful->appraisal.drill);
}

static bool goes_the_same_way(const ump_order *a, const ump_order *b)
{
    return a->verb == b->verb && ump_same_place(a->to, b->to) &&
           a->target_count == b->target_count &&
           (!a->target_count || a->targets[0] == b->targets[0]);
}

bool ump_is_ruled_out(const ump_careful *careful, const ump_order *order)
{
    const ump_order_list *refused = careful->situation->refused;
    int refusals = 0;
    for (int i = 0; i < refused->count; i++) {
        ump_order other;
        ump_list_get(refused, i, &other);
        if (other.unit_count == order->unit_count &&
            (!order->unit_count || other.units[0] == order->units[0]) &&
            (goes_the_same_way(order, &other) || ++refusals == MOST_REFUSALS_OF_A_UNIT))
            return true;
    }
    return false;
}

void ump_propose(ump_careful *careful, const ump_order *order, int score)
{
    if (score <= careful->best_score)
        return;
    *careful->best = *order;
    careful->best_score = score;
    careful->has_best = true;
}

bool ump_find_gain(ump_careful *careful, const ump_order *order, ump_horizon horizon,
                   const int idle[2], ump_gain *gain)
{
    int side = careful->situation->side;
    int worths[2];
    if (!ump_expect(&careful->foresight, &careful->appraisal.scales, careful->situation->position,
                    order, horizon, worths))
        return false;
    gain->cost = idle[side] - worths[side];
    gain->balance = idle[!side] - worths[!side] - gain->cost;
    return true;
}

/* ---- The ruleset's offers ---- */

/* Those that are another's, or have been dealt with, are given a score of 0. */
static ump_order_list *list_offers(ump_careful *careful)
{
    const ump_situation *situation = careful->situation;
    const ump_position *position = situation->position;
    ump_order_list *offers = ump_gather_offers(
        &careful->foresight, position, 0, position->unit_count, situation->only_due ? UMP_DUE : 1);
    for (int i = 0; i < offers->count; i++)
        if (offers->entries[i].finish || ump_giver_of(offers, i, position) != situation->side)
            offers->entries[i].score = 0;
    return offers;
}

static int first_offer(const ump_order_list *offers)
{
    int first = -1;
    for (int i = 0; i < offers->count; i++)
        if (offers->entries[i].score > (first < 0 ? 0 : offers->entries[first].score))
            first = i;
    return first;
}

static bool names(const ump_order *order, int unit)
{
    for (int i = 0; i < order->unit_count; i++)
        if (order->units[i] == unit)
            return true;
    return false;
}

/* Weighs every attack that the unit could take part in, by what it gains for each unit that it
 * uses up. One that is not owed must cost nothing, or gain more than it costs. */
static void weigh_attacks(ump_careful *careful, ump_order_list *offers, int unit)
{
    const ump_position *position = careful->situation->position;
    int idle[2] = {0, 0};
    ump_expect(&careful->foresight, &careful->appraisal.scales, position, NULL, UMP_END_OF_PHASE,
               idle);
    for (int i = 0; i < offers->count; i++) {
        ump_order order;
        ump_gain gain;
        if (!offers->entries[i].score)
            continue;
        ump_list_get(offers, i, &order);
        if (!names(&order, unit) || !ump_is_attack(position, &order))
            continue;
        bool is_due = offers->entries[i].score >= UMP_DUE;
        offers->entries[i].score = 0;
        if (!ump_is_ruled_out(careful, &order) &&
            ump_find_gain(careful, &order, UMP_END_OF_PHASE, idle, &gain) &&
            (is_due || gain.balance > 0 || gain.cost <= 0))
            ump_propose(careful, &order, gain.balance / order.unit_count);
    }
}

static void choose_from_offers(ump_careful *careful)
{
    const ump_situation *situation = careful->situation;
    const ump_position *position = situation->position;
    ump_order_list *offers = list_offers(careful);
    careful->best_score = INT_MIN;
    for (int first; !careful->has_best && (first = first_offer(offers)) >= 0;) {
        ump_order order;
        ump_list_get(offers, first, &order);
        bool is_wanted = (situation->only_due || !ump_is_manoeuvre(position, &order)) &&
                         !ump_is_ruled_out(careful, &order) &&
                         ump_try_out(&careful->foresight, position, &order);
        if (is_wanted && ump_is_attack(position, &order))
            weigh_attacks(careful, offers, order.units[0]);
        else if (is_wanted)
            ump_propose(careful, &order, 0);
        offers->entries[first].score = 0;
    }
}

ump_decision ump_choose_carefully(ump_careful *careful, const ump_situation *situation,
                                  ump_order *order)
{
    ump_appraisal *appraisal = &careful->appraisal;
    careful->situation = situation;
    careful->best = order;
    careful->has_best = false;
    careful->foresight.trouble = UMP_NO_TROUBLE;
    if (!ump_appraise(appraisal, situation->position, situation->side))
        return UMP_RUNS_OUT;
    appraisal->whims = ump_generator_seeded(situation->seed);
    if (!situation->only_due)
        ump_choose_manoeuvre(careful);
    if (!careful->has_best)
        choose_from_offers(careful);
    int trouble = ump_max(careful->foresight.trouble, appraisal->drill.foresight.trouble);
    if (!trouble)
        return careful->has_best ? UMP_GIVES_ORDER : UMP_PASSES;
    if (!careful->foresight.trouble)
        careful->foresight.fault = appraisal->drill.foresight.fault;
    ump_careful_forget(careful);
    return trouble == UMP_NO_MEMORY ? UMP_RUNS_OUT : UMP_GIVES_UP;
}

const ump_stop *ump_careful_fault(const ump_careful *careful)
{
    return careful->foresight.fault;
}
