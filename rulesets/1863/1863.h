/* Kirk Schlesinger's proposed errata (1991) to GMT's 1863, by Richard Berg and Rob Markham.
 * The game's own charts are its publisher's. Ours are stand-ins, in slots for the real ones. */
#ifndef RULES_1863_H
#define RULES_1863_H

#include <umpire/internal/charts.h>
#include <umpire/internal/enums.h>
#include <umpire/internal/house.h>
#include <umpire/internal/play.h>

UMP_FIGURES(rules, fire_chart, melee_chart, fire_results_steps, fire_results_d, units_mp,
            units_cavalry, terrain_mp, terrain_left, terrain_hexside, terrain_steep,
            zones_cavalry_mp, tct_confederate, tct_union, tct_adds_up, morale_boxes, shifts_order,
            artillery_most_steps, artillery_close_range, steep_levels, move_open_mp, map_stagger,
            command_most_boxes, command_superior_killed, command_overall_killed, command_recovers,
            game_sequence, game_steps, game_stacking, game_small_arms_range, game_artillery_range,
            game_command_range, game_obstacle_levels, game_setback_boxes);

UMP_ENUM(firer, "actions.fire.firer", BY_SMALL_ARMS, BY_ARTILLERY, BY_COMBINED);
UMP_ENUM(fire_mode, "actions.fire.mode", NORMAL_FIRE, RETURN_FIRE, DEFENSIVE_FIRE);
UMP_ENUM(army, "actions.tct.side", CONFEDERATE, UNION);
UMP_ENUM(shifts, "figures.shifts.order", RIGHT_THEN_LEFT, NETTED, NO_ATTACK_OFF_LEFT);

/* The parameters and the outcome of each action that a whole game asks for. */
UMP_RECORD(move, unit, distance, path, levels, leaves, friends_at, road);
UMP_RECORD(allowed, allowance, cost);

UMP_RECORD(view, from, to, obstacle, from_level, to_level, obstacle_top, stagger);
UMP_RECORD(seen, clear);

UMP_RECORD(fire, attackers, firer, range, mode, right, left, terrain, all_across, levels, modifier,
           line, defenders);
UMP_RECORD(effect, defender_losses, d_result);

UMP_RECORD(melee, attackers, defenders, right, left, terrain, all_across, levels, modifier, line,
           attacker_strength, defender_strength);
UMP_RECORD(fates, result, follow_up, return_result, attacker_losses, defender_losses,
           attacker_state, attacker_retreat, defender_state, defender_retreat, may_advance);

UMP_RECORD(events, losses, superior_killed, overall_killed, starred, boxes, artillery,
           leader_killed);
UMP_RECORD(fallen, boxes_lost, level);

UMP_RECORD(command, in_reserve, out_of_command, in_zoc, batteries_in_zoc, boxes);
UMP_RECORD(regained, boxes_regained);

/* What the ground does for a defender. */
struct ground {
    const int *terrain; /* a list */
    bool all_across;
    int levels;
};

/* The columns that the ground shifts to the left. */
int ump_1863_terrain_shift(ump_turn *turn, const struct rules *rules, struct ground ground);

/* Shifts a column in the order of 8.17. */
int ump_1863_shift(ump_turn *turn, const struct rules *rules, ump_key chart, int column, int right,
                   int left);

/* The row of the morale track for a command that has lost so many boxes. */
int ump_1863_morale_level(ump_turn *turn, const struct rules *rules, int boxes);

UMP_RULING(move, ump_1863_move, move, allowed);
UMP_RULING(sight, ump_1863_sight, view, seen);
UMP_RULING(fire, ump_1863_fire, fire, effect);
UMP_RULING(melee, ump_1863_melee, melee, fates);
UMP_RULING(morale, ump_1863_command_morale, events, fallen);
UMP_RULING(recovery, ump_1863_recovery, command, regained);
extern const ump_action ump_1863_leave_zoc, ump_1863_artillery, ump_1863_firefight, ump_1863_result,
    ump_1863_tct;

extern const struct ump_game_hooks ump_1863_game;

#endif
