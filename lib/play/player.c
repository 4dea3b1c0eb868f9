#include "play/player.h"

#include "play/attempt.h"

/* To weigh every unit's orders before each one would make a large game's cost grow with the square
 * of its size. So a large army is played a few units at a time, in the order of the roster. */
enum { WING = 4 };

enum { EITHER_SIDE = -1 };

struct choice {
    ump_player *player;
    const ump_position *position;
    const ump_dice *dice;
    ump_generator ties;
    int side; /* whose orders may be chosen, or EITHER_SIDE */
};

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

static ump_status try_order(const struct choice *choice)
{
    ump_player *player = choice->player;
    return ump_attempt(player->referee, choice->position, &player->order, choice->dice);
}

static ump_status run_out(const struct choice *choice)
{
    ump_referee_start(choice->player->referee, choice->position, NULL);
    ump_referee_run_out(choice->player->referee);
    return UMP_FAILED;
}

/* ---- The simple player ---- */

/* Which of the listed orders may be chosen. */
enum pool { ONLY_DUE, ALL_BUT_LAST, ALL };

/* The one with the best score, from `first` on, or -1. */
static int best_offer(struct choice *choice, int first, enum pool pool)
{
    const ump_order_list *offers = &choice->player->lister->offers;
    int best = -1;
    int least = pool == ONLY_DUE ? UMP_DUE : 1;
    uint32_t equals = 0;
    for (int i = first; i < offers->count; i++) {
        const ump_listed *offer = &offers->entries[i];
        if (offer->score < least || (offer->comes_last && pool != ALL) ||
            (choice->side != EITHER_SIDE &&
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
static ump_status try_offers(struct choice *choice, int first, enum pool pool)
{
    ump_player *player = choice->player;
    ump_order_list *offers = &player->lister->offers;
    if (!ump_end_offers(player->lister))
        return run_out(choice);
    ump_status status = UMP_NOT_ALLOWED;
    for (int best; status == UMP_NOT_ALLOWED && (best = best_offer(choice, first, pool)) >= 0;) {
        ump_take_offer(player->lister, best, &player->order);
        offers->entries[best].score = 0;
        status = try_order(choice);
    }
    return status;
}

static ump_status try_whole_army(struct choice *choice)
{
    ump_referee *lister = choice->player->lister;
    ump_begin_offers(lister, choice->position, 1);
    for (int unit = 0; unit < choice->position->unit_count; unit++)
        ump_add_offers(lister, unit);
    return try_offers(choice, 0, ALL);
}

/* What the last order has left owing comes first. Play then goes on from the wing that acted. */
static ump_status try_wings(struct choice *choice, const ump_value_changes *last)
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

static ump_status play_simply(struct choice *choice, const ump_value_changes *last)
{
    return choice->position->is_large ? try_wings(choice, last) : try_whole_army(choice);
}

/* ---- The careful player ---- */

/* The side's unit that the last order moved, or else the first that it changed. -1 if that order
 * ended a phase or handed it over. */
static int last_to_act(const struct choice *choice, const ump_value_changes *last)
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
static ump_situation situation_of(struct choice *choice, const ump_value_changes *last)
{
    ump_view *view = &choice->player->view;
    ump_situation situation = {.position = choice->position,
                               .side = choice->side,
                               .last_to_act = last_to_act(choice, last),
                               .seed = ump_generator_next(&choice->ties),
                               .refused = &choice->player->refused};
    if (!ump_has_secrets(choice->position))
        return situation;
    if (!ump_make_view(view, choice->position, choice->side, NULL))
        return (ump_situation){0};
    int in_view = view->position.unit_count - 1;
    while (in_view >= 0 && view->real[in_view] != situation.last_to_act)
        in_view--;
    situation.position = &view->position;
    situation.last_to_act = in_view;
    return situation;
}

static void renumber_from_view(const ump_view *view, ump_order *order)
{
    for (int i = 0; i < order->unit_count; i++)
        order->units[i] = view->real[order->units[i]];
    for (int i = 0; i < order->target_count; i++)
        order->targets[i] = view->real[order->targets[i]];
}

/* The game may refuse what looked legal, for the dice or for what the side does not know. */
static ump_status play_carefully(struct choice *choice, const ump_value_changes *last,
                                 bool only_due)
{
    ump_player *player = choice->player;
    ump_situation situation = situation_of(choice, last);
    situation.only_due = only_due;
    if (!situation.position || (!player->careful && !(player->careful = ump_careful_new())))
        return run_out(choice);
    ump_list_clear(&player->refused, choice->position->scenario);
    ump_status status = UMP_NOT_ALLOWED;
    while (status == UMP_NOT_ALLOWED) {
        ump_decision decision = ump_choose_carefully(player->careful, &situation, &player->order);
        if (decision == UMP_GIVES_UP && !only_due) /* the fault then shows in earnest */
            return play_simply(choice, last);
        if (decision != UMP_GIVES_ORDER)
            return decision == UMP_RUNS_OUT ? run_out(choice) : UMP_NOT_ALLOWED;
        ump_list_add(&player->refused, &player->order, (ump_listed){0});
        if (situation.position != choice->position)
            renumber_from_view(&player->view, &player->order);
        status = player->refused.failed ? run_out(choice) : try_order(choice);
    }
    return status;
}

/* ---- A player for each side ---- */

static bool is_careful(const struct choice *choice)
{
    return choice->player->kinds[choice->side] == UMP_CAREFUL_PLAYER;
}

/* A debt that the careful player does not know of is paid as the simple one would pay it. */
static ump_status pay_dues(struct choice *choice, const ump_value_changes *last)
{
    ump_referee *lister = choice->player->lister;
    ump_begin_offers(lister, choice->position, UMP_DUE);
    for (int unit = 0; unit < choice->position->unit_count; unit++)
        ump_add_dues(lister, unit);
    if (!ump_end_offers(lister))
        return run_out(choice);
    int first = best_offer(choice, 0, ONLY_DUE);
    if (first < 0)
        return UMP_NOT_ALLOWED;
    choice->side = ump_giver_of(&lister->offers, first, choice->position);
    ump_status status = is_careful(choice) ? play_carefully(choice, last, true) : UMP_NOT_ALLOWED;
    if (status == UMP_NOT_ALLOWED)
        status = try_offers(choice, 0, ONLY_DUE);
    return status;
}

/* Where both sides may act, a toss before each order says which is asked first. */
static ump_status play_by_sides(struct choice *choice, const ump_value_changes *last)
{
    /* A new game may have a new scenario at the address of the last. */
    if (!last->count && choice->player->careful)
        ump_careful_forget(choice->player->careful);
    ump_status status = pay_dues(choice, last);
    int first = ump_generator_below(&choice->ties, 2);
    for (int i = 0; i < 2 && status == UMP_NOT_ALLOWED; i++) {
        choice->side = first ^ i;
        status =
            is_careful(choice) ? play_carefully(choice, last, false) : play_simply(choice, last);
    }
    return status;
}

/* Ends a game that has no limit of turns, as an umpire would. */
static ump_status call_time(const struct choice *choice)
{
    const ump_scenario *scenario = choice->position->scenario;
    ump_order *order = &choice->player->order;
    ump_order_init(order, scenario, scenario->plan->set_verb);
    ump_add_setting(order, UMP_ASSIGNMENT, UMP_WINNER_VALUE, ump_leader(choice->position));
    return try_order(choice);
}

ump_status ump_choose_order(ump_player *player, const ump_position *position, const ump_dice *dice,
                            const ump_value_changes *last)
{
    const ump_scenario *scenario = position->scenario;
    ump_generator seeds = dice->generator;
    struct choice choice = {player, position, dice,
                            ump_generator_seeded(ump_generator_next(&seeds)), EITHER_SIDE};
    if (!scenario->turn_limit && position->turn > UMP_AUTO_TURNS)
        return call_time(&choice);
    bool are_both_simple =
        player->kinds[0] == UMP_SIMPLE_PLAYER && player->kinds[1] == UMP_SIMPLE_PLAYER;
    ump_status status = are_both_simple ? play_simply(&choice, last) : play_by_sides(&choice, last);
    if (status != UMP_NOT_ALLOWED)
        return status;
    ump_order_init(&player->order, scenario, scenario->plan->next_verb);
    return try_order(&choice);
}
