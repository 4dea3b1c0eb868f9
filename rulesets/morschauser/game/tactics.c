/* Suggestions for a player that closes with the enemy and fights. The numbers here are that
 * player's tastes, and no part of the rules. */
#include "game.h"

#include <stdlib.h>

enum { TURN = 10, ROUND_SHOT = 100, AT_WILL = 200, SURE = 400, MARCH = 1000, CLAIM = 2000 };
enum { GUN_STANDS_OFF = 5, COMMAND_STANDS_OFF = 4, SUICIDE = 100 };

/* Fresh units enough for a volley, from `unit` to its right; with no board, down the roster. */
static bool find_line(ump_play *play, ump_unit *unit, ump_group *line)
{
    int needed = UMP_FIGURE(play, volley_units);
    line->count = 0;
    while (line->count < ump_min(needed, UMP_MOST_NAMED) && unit && !traits(unit)->fired &&
           OF_TYPE(play, volleys, unit)) {
        ump_join(line, unit);
        unit = play->board ? ump_morschauser_beside(play, unit, QUARTER)
                           : ump_numbered(play, ump_number_of(play, unit) + 1);
    }
    return line->count == needed;
}

static void suggest_volley(ump_play *play, const ump_group *line, const ump_unit *target)
{
    bool ahead = !play->board;
    UMP_EACH_OF(firer, line)
        ahead = ahead || ump_morschauser_dead_ahead(play, firer, target);
    if (!ahead)
        return;
    ump_order *volley = ump_suggest(play, SURE, VOLLEY, NULL, target);
    UMP_EACH_OF(firer, line)
        ump_enlist(play, volley, firer);
}

static void suggest_muskets(ump_play *play, ump_unit *unit)
{
    ump_group line;
    bool in_line = find_line(play, unit, &line);
    int reach = UMP_FIGURE(play, musket_range);
    /* A large army tries last the fire of light horse that has moved, which 3.7 will refuse. */
    bool is_barred = traits(unit)->moved && OF_TYPE(play, moves_or_fires, unit);
    UMP_EACH_ENEMY(target, play, unit, in_line ? UMP_NO_CAP : reach) {
        if (traits(target)->hit)
            continue;
        if (in_line)
            suggest_volley(play, &line, target);
        if (play->board && ump_within(play, unit, target, reach) &&
            ump_morschauser_bears_on(play, unit, target))
            (is_barred ? ump_suggest_last : ump_suggest)(
                play, AT_WILL - ump_distance(play, unit, target), FIRE, unit, target);
    }
}

static void suggest_shots(ump_play *play, const ump_unit *gun)
{
    UMP_EACH_ENEMY(target, play, gun, UMP_NO_CAP) {
        int heading = ump_straight_to(play->board, gun->at, target->at);
        int range = ump_distance(play, gun, target);
        if (!ump_given(heading) || range > ump_morschauser_open_to(play->board, gun->at, heading))
            continue;
        if (range == UMP_FIGURE(play, gun_canister_range))
            UMP_WITH(ump_suggest(play, SURE, SHOOT, gun, target), loading, shot, CANISTER);
        if (range == UMP_FIGURE(play, gun_grape_range))
            UMP_WITH(ump_suggest(play, SURE - 1, SHOOT, gun, target), loading, shot, GRAPE);
        int aim = ump_min(range, UMP_FIGURE(play, gun_longest_aim));
        UMP_WITH_PASSED(ump_suggest(play, ROUND_SHOT, SHOOT, gun, target), artillery, aim, aim);
    }
}

/* What a unit weighs a square by. */
struct outlook {
    bool is_gun, commands, is_horse;
    int count;
    const ump_unit *enemies[UMP_WIDEST_GRID * UMP_WIDEST_GRID];
};

/* How far a square is from where the unit would like to be. */
static int dislike(ump_play *play, const struct outlook *outlook, ump_place place)
{
    const ump_unit *nearest = NULL;
    int least = INT_MAX;
    for (int i = 0; i < outlook->count; i++) {
        int apart = ump_blocks_apart(place, outlook->enemies[i]->at);
        nearest = apart < least ? outlook->enemies[i] : nearest;
        least = ump_min(least, apart);
    }
    if (nearest && outlook->is_gun)
        return abs(least - GUN_STANDS_OFF) +
               (ump_given(ump_straight_to(play->board, place, nearest->at)) ? 0 : 2);
    if (outlook->commands)
        return abs(least - COMMAND_STANDS_OFF);
    if (least == 1 && outlook->is_horse && ump_morschauser_in_square(play, nearest, false))
        return SUICIDE;
    return least;
}

static void look_out(ump_play *play, const ump_unit *unit, int horizon, struct outlook *outlook)
{
    outlook->is_gun = OF_TYPE(play, gun, unit);
    outlook->commands = OF_TYPE(play, commands, unit);
    outlook->is_horse = OF_TYPE(play, horse, unit);
    outlook->count = 0;
    UMP_EACH_UNIT(other, play)
        if (other->side != unit->side && ump_on_map(other) &&
            ump_blocks_apart(unit->at, other->at) <= horizon)
            outlook->enemies[outlook->count++] = other;
}

/* The first that it likes best of the squares that a unit can reach, its own included. No enemy
 * matters that is farther than `enemy` from all of them. */
static ump_place best_square(ump_play *play, const ump_unit *unit, const ump_unit *enemy)
{
    struct outlook outlook;
    look_out(play, unit, ump_blocks_apart(unit->at, enemy->at), &outlook);
    int least = dislike(play, &outlook, unit->at);
    if (least == 0)
        return unit->at;

    ump_stride strides[UMP_MOST_STRIDES];
    int count = ump_morschauser_routes(play, unit, strides);
    int farthest = 0;
    for (int i = 1; i < count; i++)
        farthest = ump_max(farthest, ump_blocks_apart(unit->at, strides[i].place));
    look_out(play, unit, ump_blocks_apart(unit->at, enemy->at) + 2 * farthest, &outlook);
    int most = traits(unit)->cut_off ? UMP_FIGURE(play, command_cut_off_move) : INT_MAX;
    ump_place best = unit->at;
    for (int i = 1; i < count && least > 0; i++) {
        ump_place place = strides[i].place;
        int score =
            ump_blocks_apart(unit->at, place) > most ? INT_MAX : dislike(play, &outlook, place);
        if (score < least && ump_morschauser_may_take(play, unit, strides, &strides[i])) {
            best = place;
            least = score;
        }
    }
    return best;
}

static void choose_square(ump_play *play, const ump_unit *unit, ump_order *order)
{
    order->to = best_square(play, unit, ump_nearest_enemy(play, unit));
}

/* The square ahead is mostly enough to show that a unit can do better, and needs no search. */
static bool gains_by_a_step(ump_play *play, const ump_unit *unit, const ump_unit *enemy)
{
    ump_place ahead = ump_ahead(play->board, unit->at, front(unit), 1);
    if (traits(unit)->cut_off || !ump_morschauser_can_step_to(play, unit, ahead))
        return false;
    struct outlook outlook;
    look_out(play, unit, ump_blocks_apart(unit->at, enemy->at) + 2, &outlook);
    return dislike(play, &outlook, ahead) < dislike(play, &outlook, unit->at);
}

static void suggest_move(ump_play *play, const ump_unit *unit)
{
    const ump_unit *enemy = ump_nearest_enemy(play, unit);
    if (!enemy)
        return;
    int facing = ump_bearing(play->board, unit->at, enemy->at, QUARTER);
    if (facing != front(unit))
        ump_suggest(play, TURN, MOVE, unit, NULL)->facing = facing;
    if (ump_morschauser_contact(play, unit->side, unit->at))
        return;
    int score = MARCH - ump_blocks_apart(unit->at, enemy->at); /* the foremost clear the way */
    bool steps = gains_by_a_step(play, unit, enemy);
    bool is_scripted = UMP_IS_SCRIPTED(play, move);
    if ((steps && !is_scripted) || !ump_same_place(best_square(play, unit, enemy), unit->at))
        ump_suggest_unfinished(play, score, MOVE, unit, choose_square);
    if (steps && is_scripted) /* whose dice may fall short of the best square */
        ump_suggest(play, TURN + 1, MOVE, unit, NULL)->to =
            ump_ahead(play->board, unit->at, front(unit), 1);
}

void ump_morschauser_suggest(ump_play *play, ump_unit *unit)
{
    int phase = play->now.phase;
    bool is_loaded = is_fielded(play, unit) && !traits(unit)->fired;
    if (phase == MOVE_PHASE && may_move(play, unit))
        suggest_move(play, unit);
    else if (phase == GUNS_PHASE && is_loaded && play->board && ump_is_active(play, unit) &&
             OF_TYPE(play, gun, unit))
        suggest_shots(play, unit);
    else if (phase == MUSKETS_PHASE && is_loaded && OF_TYPE(play, fires, unit))
        suggest_muskets(play, unit);
}

void ump_morschauser_suggest_challenge(ump_play *play)
{
    if (UMP_FIGURE(play, victory_count) == ON_CHALLENGE && ump_morschauser_is_decided(play))
        ump_suggest(play, CLAIM, CHALLENGE, NULL, NULL);
}
