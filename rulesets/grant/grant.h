/* Charles Grant's American Civil War rules, as Greg Horne reconstructed them in 2010. */
#ifndef GRANT_H
#define GRANT_H

#include <umpire/internal/enums.h>
#include <umpire/internal/house.h>
#include <umpire/internal/play.h>

UMP_FIGURES(rules, units_line, units_firing, units_column, units_charge, units_skirmish,
            units_normal, units_battle, units_manhandled, units_drawn, units_upriver,
            units_downriver, units_canal, units_only, units_on_foot, units_ford,
            terrains_close_order, terrains_open_order, terrains_others, fighters_mounted,
            fighters_against_foot, fighters_against_horse, weapons_range, shots_nearest,
            shots_farthest, shots_dice, deductions_open, deductions_cover, deductions_first_open,
            deductions_first_cover, terrain_penalties, fire_men_to_a_die, melee_two_dice,
            melee_ties, melee_impetus, contact_second_rank, contact_later_ranks, contact_ranks,
            charge_reach, charge_dice_off, breakthrough_longest_run, breakthrough_one_rank,
            breakthrough_two_ranks, breakthrough_rides_on, breakthrough_steps_aside,
            morale_passes_on, morale_shaken_percent, morale_retires_percent, rally_moves,
            rally_percent, units_men, units_ranks, units_frontage, units_depth, terrain_slope_arc,
            ford_bank, column_files, guns_crew, charge_first_move, melee_spare_men);

/* The column of the units table for a mode of the action "move". */
ump_key ump_grant_pace(const struct rules *rules, int mode);

/* The column of the terrains table that applies to a type of unit. */
ump_key ump_grant_speeds(ump_turn *turn, const struct rules *rules, int unit, bool skirmishing);

/* Small arms fire by one side. */
struct volley {
    const char *name, *side;
    const int *weapon, *modifier;
    int men, range;
    bool at_cover, first;
};

/* False if the target is out of range. */
bool ump_grant_volley(ump_turn *turn, const struct rules *rules, struct volley volley, int *losses,
                      int cap);

/* What each of two men throws. */
struct duel {
    const struct rules *rules;
    ump_throw attack, defence;
};

/* For two rows of the fighters table. */
struct duel ump_grant_pair_off(ump_turn *turn, const struct rules *rules, int attacker,
                               int defender);

/* Its context is a struct duel. */
ump_bout_fn ump_grant_duel;

/* Whether the men who are left over when two sides have paired off fight in the same round. */
bool ump_grant_spare_men_fight(ump_turn *turn, const struct rules *rules);

/* The worth of impetus, or 0 without it. */
int ump_grant_impetus(ump_turn *turn, const struct rules *rules, bool has_impetus);

/* Whether a unit of `men` has lost so many that it retires. */
bool ump_grant_retires(ump_turn *turn, const struct rules *rules, const char *side, int men,
                       int lost);

int ump_grant_test_morale(ump_turn *turn, const struct rules *rules, const char *side, int men,
                          int lost, const int *modifier);

/* ---- The actions that a game asks for rulings from ---- */

UMP_ENUM(mode, "actions.move.mode", AT_LINE, AT_FIRING, AT_COLUMN, AT_CHARGE, AT_SKIRMISH,
         AT_NORMAL, AT_BATTLE, AT_MANHANDLED, AT_DRAWN, AT_UPRIVER, AT_DOWNRIVER, AT_CANAL,
         AT_NONE);
UMP_RECORD(move, unit, mode, terrain, distance, after, across);
UMP_RECORD(allowed, allowance);
UMP_RULING(move, ump_grant_move, move, allowed);

UMP_RECORD(crossing, unit);
UMP_RECORD(delay, moves);
UMP_RULING(ford, ump_grant_ford, crossing, delay);

UMP_ENUM(first_firer, "actions.first-fire.first", ATTACKER, DEFENDER, BOTH);
UMP_RECORD(sides, attacker_modifier, defender_modifier);
UMP_RECORD(precedence, first);
UMP_RULING(first_fire, ump_grant_first_fire, sides, precedence);

UMP_RECORD(fire, weapon, attackers, range, cover, first_volley, modifier, defenders);
UMP_RECORD(guns, shot, range, attackers, cover, modifier, defenders);
UMP_RECORD(casualties, defender_losses);
UMP_RULING(fire, ump_grant_fire, fire, casualties);
UMP_RULING(artillery, ump_grant_artillery, guns, casualties);

UMP_RECORD(column, wide, deep);
UMP_RECORD(contact, in_contact);
UMP_RULING(contact, ump_grant_contact, column, contact);

UMP_RECORD(nerve, second_volley);
UMP_RULING(dice_off, ump_grant_dice_off, sides, nerve);

UMP_RECORD(run, attackers, ranks, distance, modifier);
UMP_RECORD(ridden, breakthroughs);
UMP_RULING(breakthrough, ump_grant_breakthrough, run, ridden);

UMP_RECORD(melee, attacker, defender, attackers, defenders, impetus, attacker_modifier,
           defender_modifier, attacker_strength, defender_strength);
UMP_RECORD(losses, attacker_losses, defender_losses, has_charged);
UMP_RULING(melee, ump_grant_melee, melee, losses);

UMP_RECORD(test, men, lost, modifier);
UMP_RECORD(result, state);
UMP_RULING(morale, ump_grant_morale, test, result);

UMP_RECORD(retired, men, lost, moves);
UMP_RECORD(rallied, returns);
UMP_RULING(rally, ump_grant_rally, retired, rallied);

extern const ump_action ump_grant_firefight, ump_grant_charge;

extern const struct ump_game_hooks ump_grant_game;

#endif
