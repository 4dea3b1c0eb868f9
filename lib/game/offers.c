/* The orders that a ruleset says are owed, and those that it suggests. */
#include "game/referee.h"

enum { MOST_SUGGESTIONS = 20000 };

static void keep_draft(ump_referee *referee)
{
    int score = referee->draft_entry.score;
    if (referee->has_draft && score >= referee->least_score &&
        (score >= UMP_DUE || referee->offers.count < MOST_SUGGESTIONS))
        ump_list_add(&referee->offers, &referee->draft, referee->draft_entry);
    referee->has_draft = false;
}

void ump_enlist(ump_play *play, ump_order *order, const ump_unit *unit)
{
    ump_order_name(order, &play->now, ump_number_of(play, unit) - 1, false, NULL);
}

ump_order *ump_suggest(ump_play *play, int score, int verb, const ump_unit *unit,
                       const ump_unit *target)
{
    ump_referee *referee = ump_referee_of(play);
    ump_order *order = &referee->draft;
    keep_draft(referee);
    ump_order_init(order, play->now.scenario, verb);
    if (unit)
        order->units[order->unit_count++] = ump_number_of(play, unit) - 1;
    if (target)
        order->targets[order->target_count++] = ump_number_of(play, target) - 1;
    referee->draft_entry = (ump_listed){.score = score, .facing = UMP_UNSET, .reach = UMP_UNSET};
    referee->has_draft = true;
    return order;
}

ump_order *ump_suggest_last(ump_play *play, int score, int verb, const ump_unit *unit,
                            const ump_unit *target)
{
    ump_order *order = ump_suggest(play, score, verb, unit, target);
    ump_referee_of(play)->draft_entry.comes_last = true;
    return order;
}

void ump_suggest_unfinished(ump_play *play, int score, int verb, const ump_unit *unit,
                            ump_finish_fn *finish)
{
    ump_suggest(play, score, verb, unit, NULL);
    ump_referee_of(play)->draft_entry.finish = finish;
}

ump_order *ump_owe(ump_play *play, int preference, int verb, const ump_unit *unit,
                   const ump_unit *target)
{
    return ump_suggest(play, UMP_DUE + preference, verb, unit, target);
}

bool ump_is_listing(const ump_play *play)
{
    return ump_referee_of(play)->least_score <= 0;
}

bool ump_is_large_game(const ump_play *play)
{
    return play->now.is_large;
}

static bool takes_offers(const ump_referee *referee)
{
    return !ump_referee_lacks_memory(referee) && !ump_given(referee->play.now.winner);
}

void ump_begin_offers(ump_referee *referee, const ump_position *position, int least)
{
    ump_referee_start(referee, position, NULL);
    ump_list_clear(&referee->offers, position->scenario);
    referee->has_draft = false;
    referee->least_score = least;
    const struct ump_game_hooks *hooks = referee->plan->hooks;
    if (hooks->side_owes && takes_offers(referee))
        hooks->side_owes(&referee->play);
    if (hooks->suggest_for_side && least < UMP_DUE && takes_offers(referee))
        hooks->suggest_for_side(&referee->play);
}

static void run_for(ump_referee *referee, ump_unit_hook *hook, int unit)
{
    ump_play *play = &referee->play;
    if (hook && takes_offers(referee) && ump_in_play(&play->now.units[unit]))
        hook(play, &play->now.units[unit]);
}

void ump_add_dues(ump_referee *referee, int unit)
{
    run_for(referee, referee->plan->hooks->owes, unit);
}

void ump_add_offers(ump_referee *referee, int unit)
{
    ump_add_dues(referee, unit);
    if (referee->least_score < UMP_DUE)
        run_for(referee, referee->plan->hooks->suggest, unit);
}

bool ump_end_offers(ump_referee *referee)
{
    keep_draft(referee);
    return !referee->offers.failed && !ump_referee_lacks_memory(referee);
}

void ump_take_offer(ump_referee *referee, int index, ump_order *order)
{
    ump_finish_fn *finish = referee->offers.entries[index].finish;
    ump_list_get(&referee->offers, index, order);
    if (finish)
        finish(&referee->play, &referee->play.now.units[order->units[0]], order);
}
