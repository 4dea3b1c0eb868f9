/* What the parts of a whole game share. A unit is a body of trays that stays together. */
#ifndef RULES_1870_GAME_H
#define RULES_1870_GAME_H

#include "../1870.h"

#include <umpire/internal/game.h>

UMP_ENUM(step, "phases", MOVE_STEP, RIFLE_FIRE_STEP, ARTILLERY_FIRE_STEP, MELEE_STEP);
UMP_ENUM(verb, "orders", MOVE, AIM, FIRE, BOMBARD, ASSIGN, MELEE, RETREAT);
UMP_ENUM(terrain, "terrain", WOODS = 1, HILL = 2, TOWN = 4, SMALL_BUILDING = 8, LARGE_BUILDING = 16,
         WALL = 32);
/* The first three are also the rows of the troops table, where artillery is its crew. */
UMP_ENUM(type, "traits.type", INFANTRY, CAVALRY, ARTILLERY, GENERAL);
UMP_ENUM(gun, "traits.gun", DEPLOYED, LIMBERED, DETACHED, ABANDONED);
UMP_ENUM(weapon, "tables.weapons", CHASSEPOT, NEEDLE_GUN);
UMP_ENUM(pace, "tables.movers", INFANTRY_PACE, CAVALRY_PACE, ARTILLERY_PACE, GENERAL_PACE);
UMP_ENUM(room, "tables.places", IN_OPEN, IN_SMALL_BUILDING, IN_LARGE_BUILDING);
UMP_ENUM(losses, "figures.troop.losses", TRAY_BY_TRAY, SPREAD);
UMP_ENUM(declaration, "figures.fire.declaration", ALL_FIRST, BY_SECTOR);
enum { BUILDING = SMALL_BUILDING | LARGE_BUILDING, MOST_AIMS = 4 };

UMP_TRAITS(type, trays, weapon, formation, officer, gun, gun_column, gun_row, moved, slowed, aim1,
           aim2, aim3, aim4, fired, fired_at, killed, attacked, goes_back, threats, keeps_file);
UMP_CLOCK(prussians, moves_first);

UMP_RECORD(march, formation, gun);
UMP_RECORD(aim, troops);
UMP_RECORD(share, men);
UMP_RECORD(assault, advance);
UMP_RECORD(retreat, way, formation);

static inline int first_mover(const ump_play *play)
{
    return (game_clock(play)->prussians == 1) != (game_clock(play)->moves_first == FRENCH);
}

static inline bool is_a(const ump_unit *unit, int type)
{
    return traits(unit)->type == type;
}

static inline bool is_column(const ump_unit *unit)
{
    return is_a(unit, INFANTRY) && traits(unit)->formation == COLUMN;
}

static inline bool has_gun(const ump_unit *unit, int gun)
{
    return is_a(unit, ARTILLERY) && ump_given_or(traits(unit)->gun, DEPLOYED) == gun;
}

static inline ump_place gun_left_at(const ump_unit *crew)
{
    return (ump_place){traits(crew)->gun_column, traits(crew)->gun_row};
}

/* The rules of fire are printed for rifles, and we read them as holding for guns. */
static inline const char *fire_rule(ump_play *play, const ump_unit *firer)
{
    return is_a(firer, ARTILLERY) ? ump_reading(play, "Rifle fire") : "Rifle fire";
}

ump_order_fn ump_1870_order_move, ump_1870_order_aim, ump_1870_order_fire, ump_1870_order_bombard,
    ump_1870_order_assign, ump_1870_order_melee, ump_1870_order_retreat;
ump_hook ump_1870_set_up, ump_1870_end_fire, ump_1870_await_retreats, ump_1870_end_retreats;
ump_unit_hook ump_1870_regroup;
ump_unit_hook ump_1870_check, ump_1870_move_places, ump_1870_owe_fire, ump_1870_owe_retreat,
    ump_1870_suggest;

/* ---- sectors.c ---- */

/* A unit and the friends in its sector, itself first. With no board it is alone. */
ump_group ump_1870_sector(ump_play *play, ump_unit *unit);

/* The first unit at a place that is not a general. */
ump_unit *ump_1870_troops_at(ump_play *play, ump_place place);

int ump_1870_trays(ump_play *play, const ump_unit *unit);

/* How many of a unit's trays stand in the first `ranks` of its sector. */
int ump_1870_in_ranks(ump_play *play, ump_unit *unit, int ranks);

/* A body that is looking for room. Guns without crews take room too, but are seldom about. */
struct entrants {
    ump_play *play;
    const ump_group *body;
    bool guns_are_left;
    bool by_script; /* one on `capacity` says what fits */
};

struct entrants ump_1870_entrants(ump_play *play, const ump_group *body);

/* The same for a body that is in its sector already. A script is asked only if it would not fit. */
struct entrants ump_1870_occupants(ump_play *play, const ump_group *body);

/* The one check on entering a sector, for moves, retreats and routs, and its refusal. */
bool ump_1870_may_enter(const struct entrants *entrants, ump_place place);
void ump_1870_check_entry(const struct entrants *entrants, ump_place place);

/* Puts a body in a sector, with the order's facing. `formation` may be UMP_UNSET. */
void ump_1870_arrive(ump_play *play, const ump_group *body, ump_place place, int formation);

/* The troops that the order is aimed at. If there are none, it refuses the order. */
ump_unit *ump_1870_target(ump_play *play);

/* Marks men as killed, in the order of the body. They come off when they are suffered. */
void ump_1870_mark_losses(ump_play *play, const ump_group *body, int men);
void ump_1870_suffer(ump_play *play, ump_unit *unit, int men);

/* Takes off at once the men who are marked as killed. */
void ump_1870_take_kills(ump_play *play, ump_unit *unit);

/* ---- cards.c ---- */

/* A French marker in a town. Any other hidden unit is the core's affair. */
bool ump_1870_is_card(ump_play *play, const ump_unit *unit);
void ump_1870_check_card(ump_play *play, const ump_unit *card);

/* Before a move: refuses it, or adds to `turned` those that it will reveal. */
void ump_1870_move_cards(ump_play *play, const ump_group *body, ump_place to, ump_group *turned);

void ump_1870_explain_fire_at_cards(ump_play *play, const ump_group *sector);

/* Before a melee: reveals a body, and settles the hits that were kept. Returns who is left. */
ump_group ump_1870_turn_cards(ump_play *play, const ump_group *body);
void ump_1870_find_sector_empty(ump_play *play, ump_place sector, bool advances);

/* ---- moves.c ---- */

/* Sectors in a move over open ground, in whichever formation is faster. */
int ump_1870_best_speed(ump_play *play, const ump_unit *unit);
int ump_1870_line_speed(ump_play *play);

/* ---- sight.c ---- */

void ump_1870_sight(ump_play *play, ump_unit *from, ump_unit *to, ump_line *line);

/* Whether a target is within the firer's arc and sight. The second also refuses the shot. */
bool ump_1870_sees(ump_play *play, const ump_unit *firer, const ump_unit *target);
bool ump_1870_check_sight(ump_play *play, const ump_unit *firer, const ump_unit *target);

/* Fills in the list `cover` of a request for fire. */
void ump_1870_find_cover(ump_play *play, const ump_unit *firer, const ump_unit *target, int *cover);

/* ---- shooting.c ---- */

/* Its troops, or its gun, that have neither thrown nor been declared in this step. */
int ump_1870_free_dice(ump_play *play, ump_unit *unit);
bool ump_1870_reaches(ump_play *play, const ump_unit *firer, int range);

/* ---- charges.c ---- */

/* Whether the target is in the adjacent sector that the unit faces. */
bool ump_1870_confronts(const ump_play *play, const ump_unit *unit, const ump_unit *target);

#endif
