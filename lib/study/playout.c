#include "study/playout.h"

#include "game/victory.h"
#include "journal/line_dice.h"
#include "journal/order_text.h"
#include "resolve/ruling.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_ORDERS_LINE = 2, ORDERS_BETWEEN_LOOKS = 16 };

bool ump_seat_init(ump_seat *seat, const ump_player_kind kinds[2], int units, ump_error **error)
{
    if (!ump_player_init(&seat->player, error))
        return false;
    memcpy(seat->player.kinds, kinds, sizeof seat->player.kinds);
    seat->position.units = calloc((size_t)units, sizeof *seat->position.units);
    seat->least_left = calloc((size_t)units, sizeof *seat->least_left);
    return (seat->position.units && seat->least_left) || ump_fail_memory(error);
}

void ump_seat_free(ump_seat *seat)
{
    ump_player_free(&seat->player);
    free(seat->position.units);
    free(seat->last.list);
    free(seat->least_left);
}

static int strength_left(const ump_unit *unit)
{
    return ump_is_out(unit) || ump_is_dummy(unit) ? 0 : unit->strength;
}

/* The same once the losses that wait for the end of the phase are taken. */
static int strength_to_be_left(const ump_plan *plan, const ump_unit *unit)
{
    int waiting = plan->waiting_losses < 0 ? 0 : unit->traits[plan->waiting_losses];
    return ump_max(strength_left(unit) - ump_given_or(waiting, 0), 0);
}

/* The units whose doing a loss is. */
struct culprits {
    const ump_unit *victim;
    const ump_unit *units[UMP_MOST_NAMED];
    int count;
};

static void blame(struct culprits *culprits, const ump_unit *unit)
{
    if (!unit || ump_is_dummy(unit) || unit->side == culprits->victim->side ||
        culprits->count == UMP_MOST_NAMED)
        return;
    for (int i = 0; i < culprits->count; i++)
        if (culprits->units[i] == unit)
            return;
    culprits->units[culprits->count++] = unit;
}

/* The enemies that the order names, or else those that its rulings set against the victim. */
static struct culprits find_culprits(const ump_referee *referee, const ump_unit *victim)
{
    struct culprits culprits = {.victim = victim};
    UMP_EACH_OF(unit, &referee->play.units)
        blame(&culprits, unit);
    UMP_EACH_OF(target, &referee->play.targets)
        blame(&culprits, target);
    for (int i = 0, is_open = !culprits.count; is_open && i < referee->ruling_count; i++) {
        const ump_made_ruling *ruling = &referee->rulings[i];
        if (ruling->unit == victim || ruling->target == victim)
            blame(&culprits, ruling->unit == victim ? ruling->target : ruling->unit);
    }
    return culprits;
}

static void note_harm(ump_seat *seat, int victim, ump_playout *playout)
{
    const ump_referee *referee = seat->player.referee;
    const ump_unit *units = referee->play.now.units;
    int harm = seat->least_left[victim] - strength_to_be_left(referee->plan, &units[victim]);
    if (harm <= 0)
        return;
    seat->least_left[victim] -= harm;
    struct culprits culprits = find_culprits(referee, &units[victim]);
    for (int i = 0; i < culprits.count; i++)
        playout->units[culprits.units[i] - units][UMP_INFLICTED] +=
            (float)harm / (float)culprits.count;
}

/* The seat's position is still the one before the order. */
static void note_order(ump_seat *seat, ump_playout *playout)
{
    const ump_referee *referee = seat->player.referee;
    const ump_play *play = &referee->play;
    UMP_EACH_OF(unit, &play->units) {
        ptrdiff_t number = unit - play->now.units;
        if (play->target ? play->target->side != unit->side : ump_is_place(play->at))
            playout->units[number][UMP_ATTACKS]++;
        else if (!ump_same_place(unit->at, seat->position.units[number].at))
            playout->units[number][UMP_MOVES]++;
    }
    for (int i = 0; i < referee->changes.count; i++)
        if (referee->changes.list[i].unit != UMP_WHOLE_GAME)
            note_harm(seat, referee->changes.list[i].unit, playout);
    playout->basis |= referee->turn.basis;
    playout->turns = ump_min(seat->position.turn, ump_last_turn(seat->position.scenario));
    playout->orders++;
}

static bool has_anything_left(const ump_position *position, int side)
{
    UMP_EACH_UNIT_IN(unit, position)
        if (ump_is_in_army(unit, side) && ump_is_alive(unit))
            return true;
    return false;
}

static ump_battle_end find_end(const ump_position *position)
{
    bool has_victory = position->scenario->victory;
    for (int side = 0; side < 2; side++)
        if (side != position->winner && has_victory && ump_losses_of(position, side).is_broken)
            return UMP_END_BY_BREAKING;
    if (!has_anything_left(position, 0) || !has_anything_left(position, 1))
        return UMP_END_WITH_NOTHING_LEFT;
    if (position->turn <= ump_last_turn(position->scenario))
        return UMP_END_BY_RULESET;
    return has_victory && ump_points_of(position, 0) != ump_points_of(position, 1)
               ? UMP_END_ON_OBJECTIVES
               : UMP_END_OF_TIME;
}

static void note_result(const ump_position *start, const ump_position *end, ump_playout *playout)
{
    double brought[2] = {0};
    for (int i = 0; i < start->unit_count; i++) {
        const ump_unit *unit = &start->units[i];
        int lost = ump_max(strength_left(unit) - strength_left(&end->units[i]), 0);
        playout->units[i][UMP_LOST] = (float)lost;
        playout->units[i][UMP_DESTROYED] = ump_is_out(&end->units[i]);
        if (ump_is_mustered(unit)) {
            brought[unit->side] += strength_left(unit);
            playout->losses[unit->side] += lost;
        }
    }
    for (int side = 0; side < 2; side++)
        playout->losses[side] /= fmax(brought[side], 1);
    playout->winner = end->winner;
    playout->end = find_end(end);
}

bool ump_fail_stopped_play(const ump_player *player, const ump_position *position,
                           ump_error **error)
{
    ump_referee *referee = player->referee;
    if (referee->turn.status == UMP_FAILED)
        return ump_referee_report(referee, error);
    ump_text words = {0};
    ump_text_add(&words, "play stops in turn %d, at '", position->turn);
    ump_write_order(position, &player->order, &words);
    ump_text_put(&words, "': ");
    ump_write_verdict(&referee->turn, ump_stopped_action(referee), &words);
    ump_fail(error, UMP_ERROR_VALUE, NULL, "%s", ump_text_string(&words));
    ump_text_end(&words, error);
    return false;
}

/* The player does without words, so a reason is found by choosing again. */
static bool choose(ump_seat *seat, const ump_dice *dice, ump_error **error)
{
    ump_player *player = &seat->player;
    player->referee->commentary = UMP_SILENT;
    if (ump_choose_order(player, &seat->position, dice, &seat->last) == UMP_RESOLVED)
        return true;
    if (ump_referee_lacks_memory(player->referee))
        return ump_fail_memory(error);
    player->referee->commentary = UMP_TELL_REASONS;
    return ump_choose_order(player, &seat->position, dice, &seat->last) == UMP_RESOLVED ||
           ump_fail_stopped_play(player, &seat->position, error);
}

static void commit(ump_seat *seat)
{
    ump_referee *referee = seat->player.referee;
    ump_commit(referee, &seat->position);
    ump_value_changes spare = seat->last;
    seat->last = referee->changes;
    referee->changes = spare;
}

bool ump_play_out(ump_seat *seat, const ump_position *start, uint64_t seed, ump_playout *playout,
                  ump_error **error)
{
    const ump_position *position = &seat->position;
    *playout = (ump_playout){.units = playout->units};
    memset(playout->units, 0, (size_t)start->unit_count * sizeof *playout->units);
    ump_copy_position(&seat->position, start);
    seat->last.count = 0;
    for (int i = 0; i < start->unit_count; i++)
        seat->least_left[i] = strength_to_be_left(start->scenario->plan, &start->units[i]);

    for (int in_turn = 0; !ump_given(position->winner);) {
        if (playout->orders % ORDERS_BETWEEN_LOOKS == 0 && !ump_work_goes_on(seat->worker))
            return false;
        ump_dice dice = ump_line_dice(seed, FIRST_ORDERS_LINE + playout->orders);
        if (!choose(seat, &dice, error))
            return false;
        in_turn = seat->player.referee->play.now.turn > position->turn ? 0 : in_turn + 1;
        if (in_turn == UMP_MOST_ORDERS_IN_A_TURN)
            return ump_fail(error, UMP_ERROR_RULESET, NULL, "turn %d never ends", position->turn);
        note_order(seat, playout);
        commit(seat);
    }
    note_result(start, position, playout);
    return true;
}
