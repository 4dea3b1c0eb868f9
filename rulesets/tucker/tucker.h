/* Leon Tucker's Short Rules (1973), as a reviewer's summary gives them. */
#ifndef TUCKER_H
#define TUCKER_H

#include <umpire/internal/cite.h>
#include <umpire/internal/enums.h>
#include <umpire/internal/house.h>

UMP_FIGURES(rules, units_move, units_guns, weapons_short, weapons_long, casualties_up_to,
            casualties_lost, guns_grape_short, guns_grape_medium, guns_grape_long, guns_trays_short,
            guns_trays_medium, guns_trays_long, guns_solid_short, guns_solid_medium,
            guns_solid_long, guns_penetration, obstacles_cost, obstacles_suffers,
            conditions_move_percent, conditions_modifier, conditions_fights, stand_figures,
            casualty_unit, long_range_musket, long_range_solid, grape_trays, howitzer_nearest,
            howitzer_farthest, howitzer_hit_on, howitzer_stands, move_combined_percent,
            melee_survives_on, morale_routed_up_to, morale_disorganized_up_to, scale_inches,
            scale_yards, stand_width, stand_depth, unit_stands, unit_guns, turn_sequence,
            sight_all_round, sight_woods, sight_through_units, contact_allows_fire, morale_tests);

UMP_ENUM(shot_kind, "actions.artillery.shot", GRAPE, SOLID, SHELL);

/* The parameters and outcomes of the actions that a whole game asks for. */

UMP_RECORD(move, unit, distance, combined, state);
UMP_RECORD(allowed, allowance);

UMP_RECORD(fire, weapon, attackers, range, modifier, attacker_state, morale, defender_morale,
           defenders, attacker_strength, defender_strength, attacker_figures, defender_figures);
UMP_RECORD(shot, shot, range, path, modifier, hit_on, gun, attackers, morale, defender_morale,
           defender_strength, attacker_state, defender_figures, spent);
UMP_RECORD(casualties, defender_losses, defender_state);

UMP_RECORD(melee, attackers, defenders, attacker_modifier, defender_modifier, attacker_state,
           defender_state, morale, attacker_morale, defender_morale, attacker_strength,
           defender_strength);
UMP_RECORD(losses, attacker_losses, defender_losses, attacker_state, defender_state);

UMP_RECORD(morale_test, modifier);
UMP_RECORD(morale_result, state);

UMP_RECORD(sides, attacker_modifier, defender_modifier);
UMP_RECORD(precedence, first);

/* Dice of musketry, from stands or from a gun that counts as stands. */
struct musketry {
    const char *name, *side;
    int dice, modifier;
    int figures;       /* on a stand of the target, or UMP_UNSET for the usual number */
    bool whole_stands; /* from ump_tucker_whole_stands */
};

/* Whether a casualty is a whole stand, and not a figure. */
bool ump_tucker_whole_stands(ump_turn *turn, const struct rules *rules);

void ump_tucker_musketry(ump_turn *turn, const struct rules *rules, struct musketry fire,
                         int *losses, int cap);

/* The modifier at long range, where the summary's own is lost. */
int ump_tucker_long_range(ump_turn *turn, ump_key modifier);

/* The modifier for being disorganized. A routed unit is forbidden to fight. */
int ump_tucker_condition(ump_turn *turn, const struct rules *rules, const int *condition);

/* A unit that has been fired on, or has fought. */
struct shaken {
    const struct rules *rules;
    const char *side;
    int strength;
    const int *modifier;
};

/* The morale test that follows losses, if there were any and anyone is left. */
void ump_tucker_after_losses(ump_turn *turn, struct shaken unit, const int *losses, int *state);

extern const ump_action ump_tucker_move, ump_tucker_fire, ump_tucker_firefight,
    ump_tucker_artillery, ump_tucker_melee, ump_tucker_morale, ump_tucker_initiative,
    ump_tucker_scale;

#endif
