#include "play/player.h"

/* To weigh every unit's orders before each one would make a large game's cost grow with the square
 * of its size. So a large army is played a few units at a time, in the order of the roster. */
enum { WING = 4 };

struct choice {
    ump_player *player;
    const ump_position *position;
    const ump_dice *dice;
    ump_generator ties;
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
}

static ump_status apply(const struct choice *choice)
{
    ump_referee *referee = choice->player->referee;
    ump_dice dice = *choice->dice;
    ump_status status = ump_apply(referee, choice->position, &choice->player->order, &dice);
    referee->turn.dice = NULL;
    return status;
}

static int first_option(const ump_referee *referee)
{
    const ump_stop *stop = &referee->turn.stop;
    const ump_spec *spec = &ump_stopped_action(referee)->params[stop->param].spec;
    int option = spec->min;
    while (option < spec->max && !ump_option_in(stop->options, option))
        option++;
    return option;
}

/* Tries the player's order, taking the first option of each choice that it meets. */
static ump_status try_order(const struct choice *choice)
{
    ump_player *player = choice->player;
    ump_status status = apply(choice);
    for (int choices = 1;
         status == UMP_NEEDS_CHOICE && choices < UMP_MOST_PARAMS &&
         ump_answer_stop(player->referee, &player->order, first_option(player->referee));
         choices++)
        status = apply(choice);
    return status;
}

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
        if (offer->score < least || (offer->comes_last && pool != ALL))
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
    if (!ump_end_offers(player->lister)) {
        ump_referee_start(player->referee, choice->position, NULL);
        ump_referee_run_out(player->referee);
        return UMP_FAILED;
    }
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
                            ump_generator_seeded(ump_generator_next(&seeds))};
    if (!scenario->turn_limit && position->turn > UMP_AUTO_TURNS)
        return call_time(&choice);
    ump_status status = position->is_large ? try_wings(&choice, last) : try_whole_army(&choice);
    if (status != UMP_NOT_ALLOWED)
        return status;
    ump_order_init(&player->order, scenario, scenario->plan->next_verb);
    return try_order(&choice);
}
