/* Asks each side's player for an order, and keeps from the careful one what it may not know. */
#include "play/simple.h"

bool ump_player_init(ump_player *player, ump_error **error)
{
    *player = (ump_player){.lister = ump_referee_new(UMP_SILENT, error)};
    player->referee = player->lister ? ump_referee_new(UMP_TELL_VERDICT, error) : NULL;
    return player->referee;
}

void ump_player_free(ump_player *player)
{
    ump_referee_free(player->lister);
    ump_referee_free(player->referee);
    ump_careful_free(player->careful);
    ump_list_free(&player->refused);
    ump_view_release(&player->view);
}

/* ---- The careful player ---- */

/* The side's unit that the last order moved, or else the first that it changed. -1 if that order
 * ended a phase or handed it over. */
static int last_to_act(const ump_choosing *choice, const ump_value_changes *last)
{
    int first = -1;
    for (int i = 0; i < last->count; i++) {
        const ump_value_change *change = &last->list[i];
        if (change->unit == UMP_WHOLE_GAME && change->index < UMP_FIRST_CLOCK)
            return -1;
        if (change->unit == UMP_WHOLE_GAME ||
            choice->position->units[change->unit].side != choice->side)
            continue;
        if (change->index == UMP_X_VALUE || change->index == UMP_Y_VALUE)
            return change->unit;
        first = first < 0 ? change->unit : first;
    }
    return first;
}

/* All that the careful player may know. The position is NULL for want of memory. */
static ump_situation situation_of(ump_choosing *choice, const ump_value_changes *last)
{
    ump_view *view = &choice->player->view;
    if (!ump_make_view(view, choice->position, choice->side, NULL))
        return (ump_situation){0};
    return (ump_situation){.position = &view->position,
                           .side = choice->side,
                           .last_to_act = ump_number_in_view(view, last_to_act(choice, last)),
                           .seed = ump_generator_next(&choice->ties),
                           .refused = &choice->player->refused};
}

static void renumber_from_view(const ump_view *view, ump_order *order)
{
    for (int i = 0; i < order->unit_count; i++)
        order->units[i] = view->real[order->units[i]];
    for (int i = 0; i < order->target_count; i++)
        order->targets[i] = view->real[order->targets[i]];
}

static ump_status pass_on_fault(const ump_choosing *choice, const ump_stop *fault)
{
    ump_referee *referee = choice->player->referee;
    if (ump_referee_start(referee, choice->position, NULL)) {
        ump_turn_fail(&referee->turn, fault->code, "%s", ump_text_string(&fault->reason));
        ump_text_put(&referee->turn.stop.place, ump_text_string(&fault->place));
    }
    return UMP_FAILED;
}

/* The game may refuse what looked legal, for the dice or for what the side does not know. */
static ump_status play_carefully(ump_choosing *choice, const ump_value_changes *last, bool only_due)
{
    ump_player *player = choice->player;
    ump_situation situation = situation_of(choice, last);
    situation.only_due = only_due;
    if (!situation.position || (!player->careful && !(player->careful = ump_careful_new())))
        return ump_choice_runs_out(choice);
    ump_list_clear(&player->refused, choice->position->scenario);
    ump_status status = UMP_NOT_ALLOWED;
    while (status == UMP_NOT_ALLOWED) {
        ump_decision decision = ump_choose_carefully(player->careful, &situation, &player->order);
        if (decision == UMP_GIVES_UP)
            return pass_on_fault(choice, ump_careful_fault(player->careful));
        if (decision != UMP_GIVES_ORDER)
            return decision == UMP_RUNS_OUT ? ump_choice_runs_out(choice) : UMP_NOT_ALLOWED;
        ump_list_add(&player->refused, &player->order, (ump_listed){0});
        renumber_from_view(&player->view, &player->order);
        status = player->refused.failed ? ump_choice_runs_out(choice) : ump_try_chosen(choice);
    }
    return status;
}

/* ---- A player for each side ---- */

static bool is_careful(const ump_choosing *choice)
{
    return choice->player->kinds[choice->side] == UMP_CAREFUL_PLAYER;
}

/* A debt that the careful player does not know of is paid as the simple one would pay it. */
static ump_status pay_dues(ump_choosing *choice, const ump_value_changes *last)
{
    ump_referee *lister = choice->player->lister;
    ump_begin_offers(lister, choice->position, UMP_DUE);
    for (int unit = 0; unit < choice->position->unit_count; unit++)
        ump_add_dues(lister, unit);
    if (!ump_end_offers(lister))
        return ump_choice_runs_out(choice);
    choice->side = ump_first_debtor(choice);
    if (choice->side == UMP_EITHER_SIDE)
        return UMP_NOT_ALLOWED;
    ump_status status = is_careful(choice) ? play_carefully(choice, last, true) : UMP_NOT_ALLOWED;
    if (status == UMP_NOT_ALLOWED)
        status = ump_pay_simply(choice);
    return status;
}

/* Where both sides may act, a toss before each order says which is asked first. */
static ump_status play_by_sides(ump_choosing *choice, const ump_value_changes *last)
{
    /* A new game may have a new scenario at the address of the last. */
    if (!last->count && choice->player->careful)
        ump_careful_forget(choice->player->careful);
    ump_status status = pay_dues(choice, last);
    int first = ump_generator_below(&choice->ties, 2);
    for (int i = 0; i < 2 && status == UMP_NOT_ALLOWED; i++) {
        choice->side = first ^ i;
        status = is_careful(choice) ? play_carefully(choice, last, false)
                                    : ump_play_simply(choice, last);
    }
    return status;
}

/* Ends a game that has no limit of turns, as an umpire would. */
static ump_status call_time(const ump_choosing *choice)
{
    const ump_scenario *scenario = choice->position->scenario;
    ump_order *order = &choice->player->order;
    ump_order_init(order, scenario, scenario->plan->set_verb);
    ump_add_setting(order, UMP_ASSIGNMENT, UMP_WINNER_VALUE, ump_leader(choice->position));
    return ump_try_chosen(choice);
}

ump_status ump_choose_order(ump_player *player, const ump_position *position, const ump_dice *dice,
                            const ump_value_changes *last)
{
    const ump_scenario *scenario = position->scenario;
    ump_generator seeds = dice->generator;
    ump_choosing choice = {player, position, dice, ump_generator_seeded(ump_generator_next(&seeds)),
                           UMP_EITHER_SIDE};
    if (!scenario->turn_limit && position->turn > UMP_AUTO_TURNS)
        return call_time(&choice);
    bool are_both_simple =
        player->kinds[0] == UMP_SIMPLE_PLAYER && player->kinds[1] == UMP_SIMPLE_PLAYER;
    ump_status status =
        are_both_simple ? ump_play_simply(&choice, last) : play_by_sides(&choice, last);
    if (status != UMP_NOT_ALLOWED)
        return status;
    ump_order_init(&player->order, scenario, scenario->plan->next_verb);
    return ump_try_chosen(&choice);
}
