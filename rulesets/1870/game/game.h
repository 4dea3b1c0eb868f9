/* What the parts of a whole game share. A unit is a body of trays that stays together. */
#ifndef RULES_1870_GAME_H
#define RULES_1870_GAME_H

#include "../1870.h"

#include <umpire/internal/game.h>

/* These follow game.json. An artillery unit's men are its CREW. */
enum { ARTILLERY = CREW, GENERAL };
enum { DEPLOYED, LIMBERED, DETACHED, ABANDONED };
enum { MOVE_STEP, RIFLE_STEP, ARTILLERY_STEP, MELEE_STEP };
enum { WOODS = 1, HILL = 2, TOWN = 4, SMALL_BUILDING = 8, LARGE_BUILDING = 16, WALL = 32 };
enum { BUILDING = SMALL_BUILDING | LARGE_BUILDING };
enum { MOST_AIMS = 4 };

UMP_TRAITS(type, trays, weapon, formation, officer, gun, gun_column, gun_row, moved, slowed, aim1,
           aim2, aim3, aim4, fired, fired_at, killed, attacked, goes_back, threats, keeps_file);
UMP_CLOCK(prussians, moves_first);

static inline int first_mover(const ump_position *position)
{
    return (game_clock(position)->prussians == 1) != (game_clock(position)->moves_first == FRENCH);
}

static inline bool is_a(const ump_unit *unit, int type)
{
    return traits(unit)->type == type;
}

static inline bool has_gun(const ump_unit *unit, int gun)
{
    return is_a(unit, ARTILLERY) && ump_max(traits(unit)->gun, DEPLOYED) == gun;
}

/* The rules of fire are printed for rifles, and we read them as holding for guns. */
static inline const char *fire_rule(ump_turn *turn, const ump_unit *firer)
{
    return is_a(firer, ARTILLERY) ? ump_our_reading(turn, "Rifle fire") : "Rifle fire";
}

/* ---- set_up.c ---- */

void ump_1870_set_up(ump_turn *turn, const void *figures);
void ump_1870_check(ump_turn *turn, const void *figures);

/* ---- sectors.c ---- */

/* A unit and the friends in its sector, itself first. With no board it is alone. */
ump_group ump_1870_sector(ump_turn *turn, ump_unit *unit);

/* The first unit at a place that is not a general. */
ump_unit *ump_1870_troops_at(ump_turn *turn, ump_place place);

int ump_1870_trays(ump_turn *turn, const struct rules *rules, const ump_unit *unit);

/* How many of a unit's trays stand in the first `ranks` of its sector. */
int ump_1870_in_ranks(ump_turn *turn, const struct rules *rules, ump_unit *unit, int ranks);

/* The one check on entering a sector, for moves, retreats and routs. */
bool ump_1870_may_enter(ump_turn *turn, const struct rules *rules, const ump_group *body,
                        ump_place place);

/* Forbids, with the reason, what that check does not pass. */
void ump_1870_refuse_entry(ump_turn *turn, const struct rules *rules, const ump_group *body,
                           ump_place place);

/* Puts a body in a sector. `facing` and `formation` may be UMP_UNSET. */
void ump_1870_arrive(ump_turn *turn, const ump_group *body, ump_place place, int facing,
                     int formation);

/* The troops that the order is aimed at. If there are none, it forbids the order. */
ump_unit *ump_1870_target(ump_turn *turn);

/* Marks men as killed, in the order of the body. */
void ump_1870_mark_losses(ump_turn *turn, const ump_group *body, int men);
void ump_1870_remove_losses(ump_turn *turn, ump_unit *unit);

/* ---- moves.c ---- */

/* The paths that a body could take at its best speed. A stride's tag is 1 if the path is rough. */
int ump_1870_paths(ump_turn *turn, const struct rules *rules, const ump_group *body,
                   ump_stride strides[UMP_MOST_STRIDES]);

/* ---- sight.c ---- */

/* Whether a target is within the firer's arc and sight. */
bool ump_1870_sees(const ump_position *position, const ump_unit *firer, const ump_unit *target);

/* Refuses a shot at one that is not, and says why. */
void ump_1870_check_sight(ump_turn *turn, const ump_unit *firer, const ump_unit *target);

/* Gives the range and cover to a request for fire. */
void ump_1870_give_ground(ump_turn *turn, const ump_unit *firer, const ump_unit *target);

/* ---- shooting.c ---- */

/* Its troops, or its gun, that have neither thrown nor been declared in this step. */
int ump_1870_free_dice(ump_turn *turn, const struct rules *rules, ump_unit *unit);
int ump_1870_aimed(ump_turn *turn, const ump_unit *unit, const ump_unit *target);
void ump_1870_end_fire(ump_turn *turn, const struct rules *rules);

/* ---- charges.c and retreats.c ---- */

bool ump_1870_faces(const ump_board *board, const ump_unit *unit, ump_place place);

/* Holds up the game while a beaten sector has not gone back. */
void ump_1870_await_retreats(ump_turn *turn);

/* The same at the end of a step. Outside the melee step, where none can be made, they lapse. */
void ump_1870_end_retreats(ump_turn *turn);

/* The ways that a beaten unit's sector may go, with a bit for each 45 degrees. */
unsigned ump_1870_ways_back(ump_turn *turn, const struct rules *rules, ump_unit *unit);

void ump_1870_offer(ump_turn *turn, const void *figures);

extern const ump_action ump_1870_order_move, ump_1870_order_aim, ump_1870_order_fire,
    ump_1870_order_bombard, ump_1870_order_assign, ump_1870_order_melee, ump_1870_order_retreat;

#endif
