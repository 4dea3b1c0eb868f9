/* Henry H. Bodenstedt's "Graveyard St. Privat", a game of 1870 on a board of sectors. */
#ifndef RULES_1870_H
#define RULES_1870_H

#include <umpire/internal/enums.h>
#include <umpire/internal/house.h>
#include <umpire/internal/play.h>

UMP_FIGURES(rules, weapons_short, weapons_medium, weapons_long, covers_pips, covers_crossed,
            troops_hits_to_kill, troops_attack, troops_front, troops_mounted, places_items,
            places_admits_horses, movers_line, movers_column, gun_ranges_up_to, gun_ranges_hits,
            cover_reading, cover_stacking, troop_men, formation_line, formation_cavalry_deep,
            column_fewest, column_most, move_rough, sector_generals, melee_ranks, melee_most_attack,
            melee_flank, melee_rear, melee_most_defence, melee_officer, melee_general, melee_chart,
            melee_results_attacker_morale, melee_results_defender_morale, morale_routs_from,
            fire_declaration, troop_losses, hidden_dummies, hidden_move);

UMP_ENUM(stance, "actions.move.formation", LINE, COLUMN);
UMP_ENUM(face, "actions.melee.from", FRONT, FLANK, REAR);
UMP_ENUM(nation, "actions.initiative.moves_first", PRUSSIANS, FRENCH);
UMP_ENUM(troop, "tables.troops", INFANTRY_TROOP, CAVALRY_TROOP, CREW_TROOP);

UMP_RECORD(initiative, turn);
UMP_RECORD(precedence, moves_first, charges_first);
UMP_RULING(initiative, ump_1870_initiative, initiative, precedence);

UMP_RECORD(move, unit, formation, troops, reforms, rough, distance);
UMP_RECORD(allowed, allowance);
UMP_RULING(move, ump_1870_move, move, allowed);

UMP_RECORD(contents, infantry, cavalry, crews, teams, guns, limbers, generals, place);
UMP_RECORD(filled, items);
UMP_RULING(capacity, ump_1870_capacity, contents, filled);

UMP_RECORD(fire, weapon, attackers, range, target, cover, modifier, defenders, attacker_strength,
           defender_strength);
UMP_RECORD(guns, attackers, range, target, cover, modifier, crews, defender_strength);
UMP_RECORD(kills, defender_losses);
UMP_RULING(fire, ump_1870_fire, fire, kills);
UMP_RULING(artillery, ump_1870_artillery, guns, kills);

UMP_RECORD(melee, attackers, defenders, from, attacker, defender, formation, close_country,
           attacker_officers, defender_officers, attacker_general, defender_general, attack_value,
           defender_crews, modifier, attacker_strength, defender_strength);
UMP_RECORD(fates, attacker_losses, defender_losses, attacker_state, defender_state,
           attacker_sectors, defender_sectors);
UMP_RULING(melee, ump_1870_melee, melee, fates);

enum crowding { FITS, NO_HORSES, CAVALRY_MIXED, EXTRA_GENERAL, OVER_FULL };

/* Why a sector cannot hold all of this, if it cannot. */
enum crowding ump_1870_crowding(ump_turn *turn, const struct rules *rules,
                                const struct contents *has);

/* Troops stand in ranks of `wide`, and the last rank may be short. The last `crews` of them are
 * gunners, whatever the rest are. */
struct formation {
    int troops, wide, crews;
};

/* The most troops that any one place holds. */
int ump_1870_most_troops(ump_turn *turn, const struct rules *rules);

int ump_1870_width(ump_turn *turn, const struct rules *rules, int troops, int formation);
struct formation ump_1870_form(ump_turn *turn, const struct rules *rules, int troops,
                               int formation);

/* The column of the table of weapons for a range, or the nearest that there is. */
ump_key ump_1870_rifle_band(const struct rules *rules, int range);

/* The faces that hit, or UMP_UNSET out of range. */
int ump_1870_rifle_faces(ump_turn *turn, const struct rules *rules, int weapon, int range);

/* A side's men. `*troops` becomes the trays that they still stand on. */
int ump_1870_count_men(ump_turn *turn, const struct rules *rules, const int *strength, int *troops);

/* The defence value of a sector against attacks from the sides in the list `from`. */
int ump_1870_defence(ump_turn *turn, const struct rules *rules, int type,
                     struct formation formation, const int *from);

extern const ump_action ump_1870_firefight, ump_1870_morale, ump_1870_values, ump_1870_formation;

#endif
