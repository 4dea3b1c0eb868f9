/* A player for any declared game, who shoots if he can and otherwise closes. No rule is here. */
#include "game/declared.h"

#include <umpire/internal/house.h>

enum score { ADVANCE = 2000, CHARGE = 3000, ATTACK = 6000 };

/* What is tried where the allowance is thrown for, in inches or cells. */
enum { GUESSED_MOVE = 6 };

/* A request that cannot be made spoils only its own suggestion. */
static bool can_be_asked(ump_play *play)
{
    ump_referee *referee = ump_referee_of(play);
    if (!ump_stopped(play))
        ump_complete_request(referee, false);
    bool is_whole = !ump_stopped(play) && referee->asked.complete;
    if (ump_stopped(play) && !ump_referee_lacks_memory(referee))
        ump_turn_start(play->run, &referee->own, NULL);
    return is_whole;
}

/* It must use up the unit's order, or it could be given for ever. */
static bool is_playable(const ump_play *play, int verb, ump_kind kind)
{
    const ump_game_section *game = ump_section_of(play);
    return ump_kind_of(ump_referee_of(play)->plan->verbs[verb].action) == kind &&
           game->phased >> verb & 1 && !game->orders[verb].is_free;
}

static bool can_attack(ump_play *play, int verb, ump_unit *unit, ump_unit *enemy)
{
    const ump_action_def *action = ump_referee_of(play)->plan->verbs[verb].action;
    ump_group units = ump_alone(unit);
    ump_group targets = ump_alone(enemy);
    if (!ump_is_in_reach(play, action, unit, enemy))
        return false;
    ump_ask_freely(play, action, &units, &targets);
    ump_give_distance(play, "range",
                      ump_board_inches(play->board, ump_distance(play, unit, enemy)));
    return can_be_asked(play);
}

static int inches_between(const ump_play *play, ump_place a, ump_place b)
{
    return ump_board_inches(play->board, ump_range(play->board, a, b)) / UMP_INCH;
}

static bool is_well_placed(ump_play *play, ump_unit *unit, ump_unit *enemy)
{
    for (int verb = 0; verb < ump_referee_of(play)->plan->next_verb; verb++)
        if (is_playable(play, verb, UMP_COMBAT) && can_attack(play, verb, unit, enemy) &&
            ump_is_in_sight(play, unit, enemy) && !ump_is_forbidden(play))
            return true;
    return ump_in_contact(play, unit, enemy);
}

static void suggest_step(ump_play *play, int score, int verb, const ump_unit *unit, ump_place to,
                         const ump_unit *enemy)
{
    int step = play->board->kind == UMP_TABLE ? 1 : ump_facing_step(play->board);
    ump_order *order = ump_suggest(play, score, verb, unit, NULL);
    order->to = to;
    order->facing = ump_bearing(play->board, to, enemy->at, step);
}

static void advance_on_grid(ump_play *play, int verb, const ump_unit *unit, const ump_unit *enemy,
                            int allowance)
{
    ump_stride strides[UMP_MOST_STRIDES];
    int count = ump_find_ways(play, unit, allowance / UMP_INCH, strides);
    for (int i = 1; i < count; i++) {
        int range = inches_between(play, strides[i].place, enemy->at);
        if (range < inches_between(play, unit->at, enemy->at))
            suggest_step(play, ADVANCE - range, verb, unit, strides[i].place, enemy);
    }
}

static void advance_on_table(ump_play *play, int verb, const ump_unit *unit, const ump_unit *enemy,
                             int allowance)
{
    static const int veers[] = {0, 40, -40};
    enum { VEERS = UMP_LENGTH(veers), LENGTHS = 3 };
    int gap = ump_distance(play, unit, enemy);
    int bearing = ump_bearing(play->board, unit->at, enemy->at, 1);
    int distance = ump_min(allowance, gap - UMP_INCH);
    if (gap <= allowance)
        ump_suggest(play, CHARGE, verb, unit, enemy);
    for (int i = 0; i < LENGTHS * VEERS && distance >> i / VEERS >= UMP_INCH / 2; i++) {
        ump_place to = ump_ahead(play->board, unit->at, ump_turned(bearing, veers[i % VEERS]),
                                 distance >> i / VEERS);
        if (ump_on_board(play->board, to) && !ump_same_place(to, enemy->at))
            suggest_step(play, ADVANCE - i, verb, unit, to, enemy);
    }
}

static void suggest_advance(ump_play *play, int verb, ump_unit *unit)
{
    const ump_action_def *action = ump_referee_of(play)->plan->verbs[verb].action;
    ump_unit *enemy = ump_nearest_enemy(play, unit);
    if (!enemy || unit->state == UMP_ROUTED || unit->state == UMP_RETREATS ||
        is_well_placed(play, unit, enemy))
        return;
    int allowance = ump_foresee_allowance(play, action, unit);
    if (!action || can_be_asked(play))
        (play->board->kind == UMP_TABLE ? advance_on_table : advance_on_grid)(
            play, verb, unit, enemy, ump_given_or(allowance, GUESSED_MOVE * UMP_INCH));
}

static void suggest_attacks(ump_play *play, int verb, ump_unit *unit)
{
    UMP_EACH_ENEMY(enemy, play, unit, UMP_NO_CAP)
        if (can_attack(play, verb, unit, enemy))
            ump_suggest(play, ATTACK - inches_between(play, unit->at, enemy->at), verb, unit,
                        enemy);
}

/* A listing that runs no script would offer these unchecked. */
void ump_suggest_as_declared(ump_play *play, ump_unit *unit)
{
    const ump_game_section *game = ump_section_of(play);
    if (!play->board || !game->phase_count || !ump_is_placed(unit) || unit->traits[game->acted] ||
        !ump_has_the_phase(play, unit) ||
        (play->run->skips_scripts && ump_referee_of(play)->plan->rules->script_count))
        return;
    for (int verb = 0; verb < ump_referee_of(play)->plan->next_verb; verb++) {
        if (!ump_is_open(&play->now, verb))
            continue;
        if (is_playable(play, verb, UMP_COMBAT))
            suggest_attacks(play, verb, unit);
        else if (is_playable(play, verb, UMP_MOVE))
            suggest_advance(play, verb, unit);
    }
}
