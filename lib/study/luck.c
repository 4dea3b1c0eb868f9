/* A journal holds no requests, so each order that threw dice is ruled on again to find them. */
#include "study/luck.h"

#include "game/victory.h"
#include "io/value_json.h"
#include "journal/order_text.h"
#include "study/expected_losses.h"
#include "study/running_total.h"

#include <stdlib.h>

/* A gap that the dice give less often than this is called more than chance. */
#define RARE_GAP 0.05

/* What becomes of an order. */
enum use { COUNTED, BY_UMPIRE, TOO_LARGE, NO_RULING, DIFFERS, NO_LOSSES, USES };

struct reckoning {
    ump_position position; /* before the order at hand */
    ump_referee *referee;
    ump_loss_book book;
    ump_running_total suffered[2], first_sides_edge;
    int orders[USES];
    ump_error *fault; /* only for want of memory */
};

static void note_any_lack(struct reckoning *reckoning, ump_error *fault)
{
    if (ump_lacks_memory(fault))
        ump_fail_memory(&reckoning->fault);
    ump_error_free(fault);
}

static int strength_at_stake(const struct reckoning *reckoning, const ump_unit *unit,
                             const ump_group *group)
{
    const ump_unit *before = reckoning->position.units;
    const ump_unit *now = reckoning->referee->play.now.units;
    if (!unit || !ump_in_group(group, unit))
        return unit ? before[unit - now].strength : 0;
    int strength = 0;
    UMP_EACH_OF(member, group)
        strength += before[member - now].strength;
    return strength;
}

static ump_stakes stakes_of(const struct reckoning *reckoning, const ump_made_ruling *ruling)
{
    const ump_play *play = &reckoning->referee->play;
    return (ump_stakes){&ruling->request,
                        {strength_at_stake(reckoning, ruling->unit, &play->units),
                         strength_at_stake(reckoning, ruling->target, &play->targets)},
                        ruling->pieces};
}

/* A ball that falls among friends is neither side's doing against the other. */
static bool is_between_sides(const ump_made_ruling *ruling)
{
    return ruling->unit && (!ruling->target || ruling->target->side != ruling->unit->side) &&
           ump_costs_losses(ruling->request.action);
}

/* NULL if they cannot be had. */
static const ump_states *odds_of(struct reckoning *reckoning, const ump_stakes *stakes)
{
    int page = ump_look_up_losses(&reckoning->book, stakes);
    if (page < 0)
        ump_fail_memory(&reckoning->fault);
    return page >= 0 && reckoning->book.odds[page].count ? &reckoning->book.odds[page] : NULL;
}

static void count_ruling(struct reckoning *reckoning, const ump_made_ruling *ruling)
{
    ump_stakes stakes = stakes_of(reckoning, ruling);
    const ump_states *odds = odds_of(reckoning, &stakes);
    bool is_swapped = ruling->unit->side == 1;
    int losses[UMP_SIDES];
    if (!odds)
        return;
    ump_read_losses(&stakes, ruling->outcome, losses);
    for (int side = 0; side < 2; side++)
        ump_add_to_total(&reckoning->suffered[side], losses, odds, is_swapped);
    ump_add_to_total(&reckoning->first_sides_edge, losses, odds, is_swapped);
}

/* An order counts whole or not at all. */
static enum use count_rulings(struct reckoning *reckoning)
{
    const ump_referee *referee = reckoning->referee;
    const ump_action_def *action = referee->verb->action;
    bool has_losses = false;
    /* A die that game code threw for several rulings is in the odds of none. */
    if (referee->ruling_count && ump_given(referee->turn.shared_throw))
        return NO_RULING;
    for (int i = 0; i < referee->ruling_count; i++) {
        if (!is_between_sides(&referee->rulings[i]))
            continue;
        ump_stakes stakes = stakes_of(reckoning, &referee->rulings[i]);
        if (!odds_of(reckoning, &stakes))
            return TOO_LARGE;
        has_losses = true;
    }
    if (!has_losses)
        return action && ump_costs_losses(action) ? NO_RULING : NO_LOSSES;
    for (int i = 0; i < referee->ruling_count; i++)
        if (is_between_sides(&referee->rulings[i]))
            count_ruling(reckoning, &referee->rulings[i]);
    return COUNTED;
}

static bool settles_losses(const ump_order *order)
{
    const ump_plan *plan = order->scenario->plan;
    const ump_action_def *action = ump_verb_of(order)->action;
    for (int i = 0; i < order->setting_count; i++)
        if (order->settings[i].kind == UMP_GIVEN_OUTCOME)
            return ump_costs_losses(action);
    return order->verb == plan->loss_verb || (order->verb == plan->set_verb && order->unit_count &&
                                              ump_assigns(order, UMP_STRENGTH_VALUE));
}

/* Whether the order comes out with the dice and the strengths that its line records. */
static bool rules_again(struct reckoning *reckoning, const ump_order *order, json_t *faces,
                        const ump_value_changes *recorded)
{
    ump_referee *referee = reckoning->referee;
    ump_text typed = {0};
    ump_write_json_value(faces, &typed);
    ump_error *fault = NULL;
    ump_dice *dice = ump_dice_typed(ump_text_string(&typed), UMP_NO_RUNS, &fault);
    bool agrees = dice && ump_apply(referee, &reckoning->position, order, dice) == UMP_RESOLVED &&
                  referee->turn.face_count == (int)json_array_size(faces);
    if (dice && ump_referee_lacks_memory(referee))
        ump_fail_memory(&fault);
    for (int i = 0; agrees && recorded->list && i < recorded->count; i++) {
        const ump_value_change *change = &recorded->list[i];
        if (change->unit != UMP_WHOLE_GAME && change->index == UMP_STRENGTH_VALUE)
            agrees = referee->play.now.units[change->unit].strength == change->after;
    }
    ump_text_end(&typed, &fault);
    note_any_lack(reckoning, fault);
    ump_dice_free(dice);
    return agrees;
}

static enum use count_order(struct reckoning *reckoning, json_t *line,
                            const ump_value_changes *recorded)
{
    json_t *faces = json_object_get(line, "dice");
    bool has_dice = json_array_size(faces) > 0;
    if (!has_dice && !json_object_get(line, "by_umpire"))
        return NO_LOSSES;
    ump_order order;
    ump_error *fault = NULL;
    bool is_read =
        ump_read_order(&reckoning->position, ump_json_text(line, "order"), &order, NULL, &fault);
    note_any_lack(reckoning, fault);
    if (is_read && settles_losses(&order))
        return BY_UMPIRE;
    if (!has_dice)
        return NO_LOSSES;
    return is_read && rules_again(reckoning, &order, faces, recorded) ? count_rulings(reckoning)
                                                                      : DIFFERS;
}

static void count_orders(struct reckoning *reckoning, const ump_game *game)
{
    for (int i = 0; !reckoning->fault && i < game->order_count; i++) {
        ump_value_changes recorded = ump_changes_of(game, i);
        json_t *line = ump_standing_line(game, i);
        if (line)
            reckoning->orders[count_order(reckoning, line, &recorded)]++;
        else
            ump_fail_memory(&reckoning->fault);
        json_decref(line);
        ump_make_changes(&reckoning->position, recorded.list, recorded.count);
    }
}

static json_t *total_json(const ump_running_total *total, int sign)
{
    double chance = ump_chance_of_gap(total);
    return json_pack("{sIsosososb}", "actual", (json_int_t)(sign * total->actual), "expected",
                     ump_json_number(sign * total->mean), "deviation",
                     ump_json_number(sqrt(total->variance)), "chance", ump_json_number(chance),
                     "beyond_chance", chance < RARE_GAP);
}

static json_t *reckoning_json(const struct reckoning *reckoning, const ump_scenario *scenario)
{
    json_t *sides = json_array();
    for (int side = 0; side < 2; side++)
        ump_json_push(&sides,
                      json_pack("{sssososo}", "side", scenario->sides[side].name, "inflicted",
                                total_json(&reckoning->suffered[!side], 1), "suffered",
                                total_json(&reckoning->suffered[side], 1), "balance",
                                total_json(&reckoning->first_sides_edge, side ? -1 : 1)));
    const int *orders = reckoning->orders;
    return json_pack("{sosis{sisisisi}}", "sides", sides, "orders", orders[COUNTED], "left_out",
                     "by_umpire", orders[BY_UMPIRE], "too_large", orders[TOO_LARGE], "no_ruling",
                     orders[NO_RULING], "differs", orders[DIFFERS]);
}

json_t *ump_luck_json(const ump_game *game)
{
    struct reckoning reckoning = {.suffered = {ump_total_of(1, 0), ump_total_of(0, 1)},
                                  .first_sides_edge = ump_total_of(-1, 1)};
    reckoning.referee = ump_referee_new(UMP_TELL_WORKING, &reckoning.fault);
    if (game->order_count && !ump_position_before(game, game->order_count, &reckoning.position))
        ump_fail_memory(&reckoning.fault);
    count_orders(&reckoning, game);
    json_t *luck = reckoning.fault ? NULL : reckoning_json(&reckoning, &game->battle.scenario);
    ump_error_free(reckoning.fault);
    ump_referee_free(reckoning.referee);
    ump_loss_book_free(&reckoning.book);
    free(reckoning.position.units);
    return luck;
}
