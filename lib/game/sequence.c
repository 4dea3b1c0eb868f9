/* The end of a phase, and what follows it, as game.json declares. */
#include "game/referee.h"

void ump_take_waiting_losses(ump_play *play)
{
    const ump_plan *plan = ump_referee_of(play)->plan;
    if (plan->waiting_losses < 0)
        return;
    UMP_EACH_UNIT(unit, play) {
        int losses = unit->traits[plan->waiting_losses];
        unit->traits[plan->waiting_losses] = 0;
        if (losses)
            plan->hooks->suffer(play, unit, losses);
    }
}

void ump_take_owed_tests(ump_play *play)
{
    const ump_plan *plan = ump_referee_of(play)->plan;
    if (plan->owed_tests < 0)
        return;
    UMP_EACH_UNIT(unit, play)
        if (unit->traits[plan->owed_tests] && ump_in_play(unit))
            plan->hooks->test(play, unit);
}

void ump_go_to(ump_play *play, int phase, int side)
{
    ump_referee *referee = ump_referee_of(play);
    referee->sequel = UMP_REDIRECTED;
    referee->next_phase = phase;
    referee->next_side = side;
}

void ump_hand_over(ump_play *play)
{
    ump_referee_of(play)->sequel = UMP_HANDED_OVER;
}

static void reset(const ump_action_def *record, uint32_t mask, int *values)
{
    for (int i = 0; mask >> i; i++)
        if (mask >> i & 1)
            values[i] = record->params[i].fallback;
}

static void follow(ump_play *play, const ump_phase *phase)
{
    ump_position *now = &play->now;
    const ump_sequel *sequel = phase->sequels;
    while (sequel->figure && ump_figure(play->run, sequel->figure) != sequel->value)
        sequel++;
    now->phase = sequel->phase;
    now->turn +=
        sequel->ending == UMP_ENDS_TURN || (sequel->ending == UMP_ENDS_SIDES_TURN && now->active);
    if (sequel->side != UMP_SAME_SIDE)
        now->active = sequel->side == UMP_OTHER_SIDE && !now->active;
}

static void run(ump_hook *hook, ump_play *play)
{
    if (hook)
        hook(play);
}

ump_next ump_end_phase(ump_play *play)
{
    ump_referee *referee = ump_referee_of(play);
    const ump_plan *plan = referee->plan;
    const ump_phase *phase = &plan->phases[play->now.phase];
    int winner = play->now.winner;
    referee->sequel = UMP_AS_PLANNED;
    referee->acts_unbidden = true;
    run(plan->hooks->end_phase, play);
    ump_take_waiting_losses(play);
    run(plan->hooks->phases[play->now.phase].end, play);
    ump_take_owed_tests(play);
    if (play->now.winner != winner)
        return UMP_DONE;
    if (referee->sequel == UMP_HANDED_OVER) {
        play->now.active = !play->now.active;
        return UMP_DONE;
    }

    reset(&plan->clock, phase->resets.clock, play->now.clock);
    UMP_EACH_UNIT(unit, play)
        reset(&plan->traits, phase->resets.traits, unit->traits);
    if (referee->sequel == UMP_REDIRECTED) {
        play->now.phase = referee->next_phase;
        play->now.active = referee->next_side;
    } else {
        follow(play, phase);
    }
    run(plan->hooks->phases[play->now.phase].begin, play);
    return UMP_DONE;
}
