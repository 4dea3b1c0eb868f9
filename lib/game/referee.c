#include "game/hiding.h"

#include <stdlib.h>

/* What a hook that is no order runs under. */
static const ump_action_def no_order = {.name = "game"};

ump_referee *ump_referee_new(ump_commentary commentary, ump_error **error)
{
    ump_referee *referee = calloc(1, sizeof *referee);
    if (!referee) {
        ump_fail_memory(error);
        return NULL;
    }
    referee->commentary = commentary;
    referee->play.run = &referee->turn;
    referee->play.params = referee->own.values;
    for (int i = 0; i < UMP_MOST_PARAMS; i++)
        referee->nothing_passed[i] = UMP_UNSET;
    return referee;
}

void ump_referee_free(ump_referee *referee)
{
    if (!referee)
        return;
    ump_referee_free(referee->aide);
    ump_scout_free(referee->scout);
    ump_turn_free(&referee->turn);
    ump_list_free(&referee->offers);
    ump_arena_free(&referee->labels);
    ump_text_free(&referee->verdict);
    ump_text_free(&referee->warning);
    ump_text_free(&referee->thrower);
    for (int i = 0; i < UMP_SCRATCH_TEXTS; i++)
        ump_text_free(&referee->scratch[i]);
    free(referee->occupancy.first);
    free(referee->occupancy.occupants);
    free(referee->considered);
    free(referee->changes.list);
    free(referee->rulings);
    free(referee->play.now.units);
    free(referee);
}

static void forget_order(ump_referee *referee)
{
    ump_play *play = &referee->play;
    play->units.count = play->targets.count = 0;
    play->unit = play->target = NULL;
    play->at = play->to = UMP_NOWHERE;
    play->facing = UMP_UNSET;
    referee->order = NULL;
    referee->verb = NULL;
    referee->own.rules = referee->plan->rules;
    referee->own.action = &no_order;
    referee->given_field_count = 0;
    referee->given_results = (ump_given_results){0};
    referee->given_result_count = 0;
    referee->took_given_outcome = false;
}

static void empty(ump_text *text)
{
    ump_text_cut(text, 0);
    text->failed = false;
}

static void forget_result(ump_referee *referee)
{
    referee->asked.action = NULL;
    referee->stopped_in_asked = referee->overrules = false;
    referee->changes.count = referee->ruling_count = referee->blamed = 0;
    referee->reach = UMP_UNSET;
    referee->acts_unbidden = referee->has_lapsed = false;
    referee->aides_work = 0;
    referee->has_hidden_units = false;
    referee->found_dummies.count = 0;
    ump_arena_free(&referee->labels);
    empty(&referee->verdict);
    empty(&referee->warning);
}

bool ump_referee_start(ump_referee *referee, const ump_position *position, ump_dice *dice)
{
    ump_play *play = &referee->play;
    referee->plan = position->scenario->plan;
    forget_order(referee);
    forget_result(referee);
    referee->turn.working = referee->commentary == UMP_TELL_WORKING;
    referee->turn.in_game_code = true;
    ump_turn_start(&referee->turn, &referee->own, dice);
    /* An order may add one unit. */
    if (!UMP_RESERVE(play->now.units, referee->unit_capacity, position->unit_count + 1)) {
        ump_referee_run_out(referee);
        return false;
    }
    ump_copy_position(&play->now, position);
    if (position->has_outdated_values)
        ump_update_values(&play->now);
    referee->occupancy.is_current = false;
    play->rules = (const void *)referee->plan->rules->keys;
    play->board = position->scenario->board;
    for (int side = 0; side < 2; side++)
        play->sides[side] = ump_side_name(position, side);
    return true;
}

/* This outranks whatever stopped the order before. */
void ump_referee_run_out(ump_referee *referee)
{
    ump_turn_stop(&referee->turn, UMP_FAILED);
    referee->turn.status = UMP_FAILED;
    referee->turn.stop.code = UMP_ERROR_MEMORY;
    referee->turn.stop.param = -1;
}

bool ump_referee_lacks_memory(const ump_referee *referee)
{
    const ump_turn *turn = &referee->turn;
    return referee->verdict.failed || referee->warning.failed ||
           (turn->status != UMP_RESOLVED && turn->stop.reason.failed) ||
           (turn->status == UMP_FAILED && turn->stop.code == UMP_ERROR_MEMORY);
}

bool ump_stopped(const ump_play *play)
{
    return play->run->status != UMP_RESOLVED;
}

const ump_action_def *ump_stopped_action(const ump_referee *referee)
{
    return (referee->stopped_in_asked ? &referee->asked : &referee->own)->action;
}

bool ump_referee_report(ump_referee *referee, ump_error **error)
{
    referee->turn.request = referee->stopped_in_asked ? &referee->asked : &referee->own;
    return ump_turn_report(&referee->turn, error);
}
