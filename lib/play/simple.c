/* The simple player, which takes the best order that the ruleset suggests. */
#include "play/simple.h"

#include "play/attempt.h"

/* To weigh every unit's orders before each one would make a large game's cost grow with the square
 * of its size. So a large army is played a few units at a time, in the order of the roster. */
enum { WING = 4 };

ump_status ump_try_chosen(const ump_choosing *choice)
{
    ump_player *player = choice->player;
    return ump_attempt(player->referee, choice->position, &player->order, choice->dice);
}

ump_status ump_choice_runs_out(const ump_choosing *choice)
{
    ump_referee_start(choice->player->referee, choice->position, NULL);
    ump_referee_run_out(choice->player->referee);
    return UMP_FAILED;
}

/* Which of the listed orders may be chosen. */
enum pool { ONLY_DUE, ALL_BUT_LAST, ALL };

/* The one with the best score, from `first` on, or -1. */
static int best_offer(ump_choosing *choice, int first, enum pool pool)
{
    const ump_order_list *offers = &choice->player->lister->offers;
    int best = -1;
    int least = pool == ONLY_DUE ? UMP_DUE : 1;
    uint32_t equals = 0;
    for (int i = first; i < offers->count; i++) {
        const ump_listed *offer = &offers->entries[i];
        if (offer->score < least || (offer->comes_last && pool != ALL) ||
            (choice->side != UMP_EITHER_SIDE &&
             ump_giver_of(offers, i, choice->position) != choice->side))
            continue;
        equals = offer->score == least ? equals + 1 : 1;
        least = offer->score;
        if (ump_generator_below(&choice->ties, equals) == 0)
            best = i;
    }
    return best;
}

/* Tries the offers from the best down, and strikes off each that is refused. */
static ump_status try_offers(ump_choosing *choice, int first, enum pool pool)
{
    ump_player *player = choice->player;
    ump_order_list *offers = &player->lister->offers;
    if (!ump_end_offers(player->lister))
        return ump_choice_runs_out(choice);
    ump_status status = UMP_NOT_ALLOWED;
    for (int best; status == UMP_NOT_ALLOWED && (best = best_offer(choice, first, pool)) >= 0;) {
        ump_take_offer(player->lister, best, &player->order);
        offers->entries[best].score = 0;
        status = ump_try_chosen(choice);
    }
    return status;
}

static ump_status try_whole_army(ump_choosing *choice)
{
    ump_referee *lister = choice->player->lister;
    ump_begin_offers(lister, choice->position, 1);
    for (int unit = 0; unit < choice->position->unit_count; unit++)
        ump_add_offers(lister, unit);
    return try_offers(choice, 0, ALL);
}

/* What the last order has left owing comes first. Play then goes on from the wing that acted. */
static ump_status try_wings(ump_choosing *choice, const ump_value_changes *last)
{
    const ump_position *position = choice->position;
    ump_referee *lister = choice->player->lister;
    int start = -1;
    ump_begin_offers(lister, position, 1);
    for (int i = 0; i < last->count; i++) {
        int unit = last->list[i].unit;
        if (unit == UMP_WHOLE_GAME || (i && unit == last->list[i - 1].unit))
            continue;
        ump_add_dues(lister, unit);
        if (start < 0 && position->units[unit].side == position->active)
            start = unit / WING;
    }
    ump_status status = try_offers(choice, 0, ONLY_DUE);
    int wings = ump_pieces(position->unit_count, WING);
    for (int i = 0, untried = 0; i < wings && status == UMP_NOT_ALLOWED; i++) {
        int first = (ump_max(start, 0) + i) % wings * WING;
        for (int unit = first; unit < ump_min(first + WING, position->unit_count); unit++)
            ump_add_offers(lister, unit);
        status = try_offers(choice, untried, ALL_BUT_LAST);
        untried = lister->offers.count;
    }
    return status == UMP_NOT_ALLOWED ? try_offers(choice, 0, ALL) : status;
}

ump_status ump_play_simply(ump_choosing *choice, const ump_value_changes *last)
{
    return choice->position->is_large ? try_wings(choice, last) : try_whole_army(choice);
}

int ump_first_debtor(ump_choosing *choice)
{
    int first = best_offer(choice, 0, ONLY_DUE);
    return first < 0 ? UMP_EITHER_SIDE
                     : ump_giver_of(&choice->player->lister->offers, first, choice->position);
}

ump_status ump_pay_simply(ump_choosing *choice)
{
    return try_offers(choice, 0, ONLY_DUE);
}
