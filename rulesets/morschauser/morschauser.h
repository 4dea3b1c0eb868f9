/* Ted Haskell's "Simplified Command Factor", a gridded game after Joseph Morschauser. */
#ifndef MORSCHAUSER_H
#define MORSCHAUSER_H

#include <umpire/internal/cite.h>
#include <umpire/internal/enums.h>
#include <umpire/internal/house.h>

UMP_FIGURES(rules, units_move, units_nimble, units_fires, units_volleys, units_moves_or_fires,
            units_kills_on, units_horse, units_charges, units_forms_square, move_road, move_hill,
            move_forest, move_least, move_quarter_turn, musket_range, musket_kills_on, volley_units,
            volley_kills, volley_and_fire_at_will, melee_order, melee_bonuses, melee_support,
            melee_most_supports, melee_charge, melee_defender_kills_on, melee_surrenders_on,
            melee_falls_back, gun_longest_aim, gun_landing, gun_strikes, gun_grape_range,
            gun_grape_pushes, gun_canister_range, victory_percent_lost, units_gun, units_commands,
            musket_arc, musket_timing, melee_charge_units, square_least_side, square_most_side,
            command_chain, command_link, command_cut_off_move, deployment_rows, victory_count);

UMP_ENUM(load, "actions.artillery.shot", ROUND, GRAPE, CANISTER);
UMP_ENUM(winner, "actions.victory.winner", WINNER_NONE, WINNER_ATTACKER, WINNER_DEFENDER,
         WINNER_DRAW);

/* The request and the outcome of each ruling that a whole game asks for. */
UMP_RECORD(move, unit, road, hill, forest, distance, turns, diagonal);
UMP_RECORD(allowed, allowance);

UMP_RECORD(fire, unit, attackers, range, volleys, moved, modifier, defenders);
UMP_RECORD(kills, defender_losses);

UMP_RECORD(shot, shot, range, aim, depth, obstacle, defender_blocked);
UMP_RECORD(effect, defender_losses, defender_state);

UMP_RECORD(melee, attacker, defender, attacker_supports, defender_supports, charging, square,
           attacker_blocked, defender_blocked, attacker_modifier, defender_modifier);
UMP_RECORD(fates, attacker_state, defender_state);

UMP_RECORD(waiting, attackers, defenders);
UMP_RECORD(placed, attacker_places, defender_places);

UMP_RECORD(reserve, units);
UMP_RECORD(arrived, arrive);

UMP_RECORD(count, attackers, defenders, attacker_lost, defender_lost, attacker_holds,
           defender_holds);
UMP_RECORD(result, winner);

/* Where round shot falls, in squares from the gun. It strikes from `first` to `last`. */
struct ball {
    int lands, first, last;
    int die;
};

/* What the resolvers share with whole games. */
struct ball ump_morschauser_throw_ball(ump_turn *turn, const struct rules *rules, int aim);
bool ump_morschauser_may_aim(ump_turn *turn, const struct rules *rules, int aim);
int ump_morschauser_beaten_at(ump_turn *turn, const struct rules *rules, int units);

extern const struct ump_game_hooks ump_morschauser_game;

extern const ump_action ump_morschauser_move, ump_morschauser_fire, ump_morschauser_firefight,
    ump_morschauser_melee, ump_morschauser_artillery, ump_morschauser_deployment,
    ump_morschauser_reinforcements, ump_morschauser_victory;

#endif
