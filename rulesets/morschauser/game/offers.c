/* The orders on offer, scored for a player that closes with the enemy and fights. The numbers
 * here are that player's tastes, and no part of the rules. */
#include "game.h"

#include <stdlib.h>

enum { LISTED = 0, TURN = 10, ROUND_SHOT = 100, AT_WILL = 200, SURE = 400, MARCH = 1000 };
enum { GUN_STANDS_OFF = 5, COMMAND_STANDS_OFF = 4, SUICIDE = 100 };

static bool is_enemy(const ump_position *position, const ump_unit *unit, const ump_unit *other)
{
    return other->side != unit->side && is_fielded(position, other);
}

/* A line of fresh units that starts at `unit` and runs to its right; with no board, down the
 * roster. Returns whether it is long enough for a volley. */
static bool find_line(ump_turn *turn, const struct rules *rules, ump_unit *unit, ump_group *line)
{
    const ump_position *position = ump_position_of(turn);
    int needed = ump_figure(turn, rules->volley_units);
    if (needed > UMP_MOST_NAMED)
        return false;
    while (line->count < needed && unit && !traits(unit)->fired &&
           of_type(turn, rules->units_volleys, unit)) {
        ump_join(line, unit);
        unit = position->board ? ump_morschauser_beside(position, unit, QUARTER)
                               : ump_numbered(position, ump_number_of(position, unit) + 1);
    }
    return line->count == needed;
}

static void offer_volley(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                         const ump_unit *target)
{
    const ump_position *position = ump_position_of(turn);
    ump_group line = {0};
    if (!find_line(turn, rules, unit, &line))
        return;
    bool ahead = !position->board;
    UMP_EACH_OF(firer, &line)
        ahead = ahead || ump_morschauser_dead_ahead(position, firer, target);
    if (ahead)
        ump_offer(turn, SURE, "volley %s at %s", ump_quoted_group(turn, &line),
                  ump_quoted(turn, target));
}

static void offer_muskets(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                          const ump_unit *target)
{
    const ump_board *board = ump_position_of(turn)->board;
    if (traits(unit)->fired || traits(target)->hit || !of_type(turn, rules->units_fires, unit))
        return;
    offer_volley(turn, rules, unit, target);
    int range = board ? ump_range(board, unit->at, target->at) : 0;
    if (!board || (range <= ump_figure(turn, rules->musket_range) &&
                   ump_morschauser_bears_on(turn, rules, unit, target)))
        ump_offer(turn, AT_WILL - range, "fire %s at %s", ump_quoted(turn, unit),
                  ump_quoted(turn, target));
}

static void offer_shot(ump_turn *turn, const struct rules *rules, const ump_unit *gun,
                       const ump_unit *target)
{
    const ump_board *board = ump_position_of(turn)->board;
    if (traits(gun)->fired || !of_type(turn, rules->units_gun, gun))
        return;
    if (!board) {
        ump_offer(turn, ROUND_SHOT, "shoot %s at %s", ump_quoted(turn, gun),
                  ump_quoted(turn, target));
        return;
    }
    int heading = ump_straight_to(board, gun->at, target->at);
    int range = ump_range(board, gun->at, target->at);
    if (!ump_given(heading) || range > ump_morschauser_open_to(board, gun->at, heading))
        return;
    if (range == ump_figure(turn, rules->gun_canister_range))
        ump_offer(turn, SURE, "shoot %s at %s shot=canister", ump_quoted(turn, gun),
                  ump_quoted(turn, target));
    if (range == ump_figure(turn, rules->gun_grape_range))
        ump_offer(turn, SURE - 1, "shoot %s at %s shot=grape", ump_quoted(turn, gun),
                  ump_quoted(turn, target));
    ump_offer(turn, ROUND_SHOT, "shoot %s at %s aim=%d", ump_quoted(turn, gun),
              ump_quoted(turn, target), ump_min(range, ump_figure(turn, rules->gun_longest_aim)));
}

static void offer_melee(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                        const ump_unit *target)
{
    int score = ROUND_SHOT;
    if (ump_position_of(turn)->board) {
        if (ump_blocks_apart(unit->at, target->at) != 1 ||
            !ump_morschauser_owes_attack(turn, rules, unit))
            return;
        /* The best fighter attacks, and the others support. */
        score = UMP_DUE + ROUND_SHOT - of_type(turn, rules->units_kills_on, unit);
    }
    ump_offer(turn, score, "melee %s at %s", ump_quoted(turn, unit), ump_quoted(turn, target));
}

/* How far a square is from where the unit would like to be. */
static int dislike(ump_turn *turn, const struct rules *rules, const ump_unit *unit, ump_place place)
{
    const ump_position *position = ump_position_of(turn);
    const ump_unit *nearest = NULL;
    int least = 2 * UMP_WIDEST_GRID;
    UMP_EACH_UNIT(enemy, position) {
        if (is_enemy(position, unit, enemy) && ump_blocks_apart(place, enemy->at) < least) {
            least = ump_blocks_apart(place, enemy->at);
            nearest = enemy;
        }
    }
    if (nearest && of_type(turn, rules->units_gun, unit))
        return abs(least - GUN_STANDS_OFF) +
               (ump_given(ump_straight_to(position->board, place, nearest->at)) ? 0 : 2);
    if (of_type(turn, rules->units_commands, unit))
        return abs(least - COMMAND_STANDS_OFF);
    if (least == 1 && of_type(turn, rules->units_horse, unit) &&
        ump_morschauser_in_square(turn, rules, nearest, false))
        return SUICIDE;
    return least;
}

static void offer_move(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    const ump_unit *enemy = ump_nearest_enemy(position, unit->side, unit->at);
    if (traits(unit)->moved || traits(unit)->pinned || !enemy)
        return;
    int facing = ump_bearing(position->board, unit->at, enemy->at, QUARTER);
    if (facing != front(unit))
        ump_offer(turn, TURN, "move %s facing=%s", ump_quoted(turn, unit),
                  ump_facing_name(turn, facing));
    if (ump_morschauser_contact(position, unit->side, unit->at))
        return;

    struct routes routes;
    ump_morschauser_find_routes(turn, rules, unit, &routes);
    int most = traits(unit)->cut_off ? ump_figure(turn, rules->command_cut_off_move) : INT_MAX;
    int best = 0;
    int least = dislike(turn, rules, unit, unit->at);
    for (int i = 1; i < routes.count; i++) {
        ump_place place = routes.strides[i].place;
        int score =
            ump_blocks_apart(unit->at, place) > most ? INT_MAX : dislike(turn, rules, unit, place);
        if (score < least) {
            least = score;
            best = i;
        }
    }
    if (best) /* the foremost go first, and clear the way */
        ump_offer(turn, MARCH - ump_blocks_apart(unit->at, enemy->at), "move %s to %s",
                  ump_quoted(turn, unit), ump_place_name(turn, routes.strides[best].place));
}

static void offer_placing(ump_turn *turn, const struct rules *rules)
{
    const ump_position *position = ump_position_of(turn);
    if (ump_morschauser_owes_muster(turn, rules))
        ump_offer(turn, UMP_DUE, "muster");
    if (!ump_morschauser_owes_placing(turn, rules))
        return;
    UMP_EACH_UNIT(unit, position) {
        if (unit->side != position->active || !is_waiting(position, unit))
            continue;
        if (position->board)
            ump_offer(turn, UMP_DUE, "place %s to %s", ump_quoted(turn, unit),
                      ump_place_name(turn, ump_morschauser_entry(turn, rules, unit->side)));
        else
            ump_offer(turn, UMP_DUE, "place %s", ump_quoted(turn, unit));
    }
}

void ump_morschauser_offer(ump_turn *turn, const void *figures)
{
    const struct rules *rules = figures;
    const ump_position *position = ump_position_of(turn);
    int phase = position->phase;
    if (phase == MOVE || phase == DEPLOY)
        offer_placing(turn, rules);
    if (ump_figure(turn, rules->victory_count) == ON_CHALLENGE)
        ump_offer(turn, ump_morschauser_half_lost(turn, rules) ? 2 * MARCH : LISTED, "challenge");
    UMP_EACH_UNIT(unit, position) {
        if (!is_fielded(position, unit) || (unit->side != position->active && phase != MUSKETS))
            continue;
        if (phase == MOVE && position->board)
            offer_move(turn, rules, unit);
        UMP_EACH_UNIT(target, position) {
            if (!is_enemy(position, unit, target))
                continue;
            if (phase == GUNS)
                offer_shot(turn, rules, unit, target);
            else if (phase == MUSKETS)
                offer_muskets(turn, rules, unit, target);
            else if (phase == MELEE)
                offer_melee(turn, rules, unit, target);
        }
    }
}
