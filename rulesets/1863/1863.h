/* Kirk Schlesinger's proposed errata (1991) to GMT's 1863, by Richard Berg and Rob Markham.
 * The game's own charts are its publisher's. Ours are stand-ins, in slots for the real ones. */
#ifndef RULES_1863_H
#define RULES_1863_H

#include <umpire/internal/cite.h>
#include <umpire/ruleset.h>

UMP_FIGURES(rules, fire_chart, melee_chart, fire_results_steps, fire_results_d, units_mp,
            units_cavalry, terrain_mp, terrain_left, terrain_hexside, terrain_steep,
            zones_cavalry_mp, tct_confederate, tct_union, tct_adds_up, morale_boxes, shifts_order,
            artillery_most_steps, artillery_close_range, steep_levels, move_open_mp, map_stagger,
            command_most_boxes, command_superior_killed, command_overall_killed, command_recovers,
            game_sequence, game_steps, game_stacking, game_small_arms_range, game_artillery_range,
            game_command_range, game_obstacle_levels, game_setback_boxes);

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

extern const ump_action ump_1863_move, ump_1863_leave_zoc, ump_1863_fire, ump_1863_artillery,
    ump_1863_firefight, ump_1863_result, ump_1863_melee, ump_1863_sight, ump_1863_tct,
    ump_1863_command_morale, ump_1863_recovery;

extern const struct ump_game_hooks ump_1863_game;

#endif
