/* What the parts of a whole game under Grant's rules share. */
#ifndef GRANT_GAME_H
#define GRANT_GAME_H

#include "../grant.h"

#include <umpire/internal/game.h>

UMP_ENUM(arm, "tables.units", INFANTRY, CAVALRY, ARTILLERY, WAGON, BARGE);
UMP_ENUM(weapon, "tables.weapons", RIFLED, SMOOTHBORE, CARBINE);
UMP_ENUM(shot, "tables.shots", BALL, CANISTER, SHELL);
UMP_ENUM(going, "tables.terrains", GOING_UPHILL, GOING_DOWNHILL, GOING_CONTOUR, GOING_SCENIC,
         GOING_WOODS, GOING_MARSH);
UMP_ENUM(phase, "phases", MOVE_PHASE, FIRST_FIRE_PHASE, RETURN_FIRE_PHASE, SIMULTANEOUS_FIRE_PHASE,
         MELEE_PHASE);
UMP_ENUM(verb, "orders", MOVE, FORM, FORD, CHARGE, CLOSE, RALLY, FIRE, BOMBARD, MELEE, NEXT);
UMP_ENUM(terrain, "terrain", WOODS = 1, MARSH = 2, SCENIC = 4, RIVER = 8, CANAL = 16,
         RISES_NORTH = 32, RISES_EAST = 64, RISES_SOUTH = 128, RISES_WEST = 256);
UMP_ENUM(formation, "traits.formation", LINE, COLUMN, SKIRMISH);
UMP_ENUM(moved, "traits.moved", MOVED_NO, MOVED_SLOWLY, MOVED_FULLY);
UMP_ENUM(stage, "traits.charge", CHARGE_NO, CHARGE_BEGUN, CHARGE_DUE, CHARGE_HOME);
UMP_ENUM(engaged, "traits.engaged", ENGAGED_NO, ENGAGED_YES);
UMP_ENUM(follow, "orders.close.follow", HALT, RIDE_ON);

enum { WATER = RIVER | CANAL };
enum { WHOLE_MOVE = 1000000000 };    /* the whole of a move, whatever its length */
enum { HUNDREDTH = UMP_INCH / 100 }; /* the least distance that a table tells apart */

UMP_TRAITS(type, weapon, formation, ranks, howitzers, moved, fired, fought, first_volley_gone, hits,
           fording, moves_retired, just_retired, charge, target, gap, in_contact, impetus, engaged);

/* The orders' own parameters. */
UMP_RECORD(forming, formation, ranks);
UMP_RECORD(charging, distance, no_volley, cover);
UMP_RECORD(closing, follow, no_volley, cover, downhill);
UMP_RECORD(firing, moved);
UMP_RECORD(loading, shot);
UMP_RECORD(ending, follow);

/* The cell of the units table for a unit's type. */
#define UNIT_CELL(play, unit, column) UMP_CELL(play, units_##column, traits(unit)->type)

/* INFANTRY, CAVALRY and so on, for a type that a variant has added too. */
static inline int arm_of(const ump_play *play, const ump_unit *unit)
{
    return ump_model_of(play->rules->units_men, traits(unit)->type);
}

static inline bool is_formed(const ump_play *play, const ump_unit *unit, int formation)
{
    return traits(unit)->formation == formation && arm_of(play, unit) == INFANTRY;
}

static inline bool is_horse_against_foot(const ump_play *play, const ump_unit *a, const ump_unit *b)
{
    return arm_of(play, a) == CAVALRY && arm_of(play, b) == INFANTRY;
}

static inline bool has_retired(const ump_unit *unit)
{
    return unit->state == UMP_RETREATS || unit->state == UMP_ROUTED;
}

static inline bool is_fighting(const ump_play *play, const ump_unit *unit)
{
    return ump_in_field(play, unit) && !has_retired(unit);
}

/* With no table both sides move at once. */
static inline bool has_the_move(const ump_play *play, const ump_unit *unit)
{
    return !play->board || ump_is_active(play, unit);
}

/* ---- units.c ---- */

/* Refuses the order unless every unit that it names is_fighting. */
bool ump_grant_require_fighting(ump_play *play);

int ump_grant_ranks(ump_play *play, const ump_unit *unit);
int ump_grant_front_rank(ump_play *play, const ump_unit *unit);

/* Sizes the rectangle for the unit's formation and strength. */
void ump_grant_dress(ump_play *play, ump_unit *unit);

/* Retires a unit that has lost enough. */
void ump_grant_count_losses(ump_play *play, ump_unit *unit);

ump_hook ump_grant_set_up;

/* ---- contact.c ---- */

/* The enemy that a unit is charging, if that is still fighting. */
ump_unit *ump_grant_target(const ump_play *play, const ump_unit *unit);
bool ump_grant_has_charged(const ump_play *play, const ump_unit *unit, const ump_unit *target);
void ump_grant_end_charge(ump_unit *unit);

bool ump_grant_touch(const ump_play *play, const ump_unit *a, const ump_unit *b);
bool ump_grant_engaged(const ump_play *play, const ump_unit *unit);

/* Enemy infantry that a unit of cavalry touches, or NULL. */
ump_unit *ump_grant_foot_touched(const ump_play *play, const ump_unit *unit);

/* Refuses cavalry any way to infantry but the charge. */
void ump_grant_demand_charge(ump_play *play, const ump_unit *cavalry, const ump_unit *infantry);

/* With no table, these note that cavalry and infantry have met, and that a unit is clear again. */
void ump_grant_meet(const ump_play *play, ump_unit *a, ump_unit *b);
void ump_grant_part(ump_unit *unit);

/* Whether any of the target is straight ahead, or its centre is in the unit's front arc. */
bool ump_grant_faces(const ump_play *play, const ump_unit *unit, const ump_unit *target);

/* Where a unit would touch its target, going straight ahead if that will do. */
ump_place ump_grant_contact_place(const ump_play *play, const ump_unit *unit,
                                  const ump_unit *target);

/* ---- ground.c ---- */

/* What keeps a move from arriving. It rests on a cell, or else on our reading of a heading, or
 * else on a house rule. */
struct barrier {
    const char *name; /* NULL if the way is clear */
    ump_key column;
    int row;
    const char *heading;
};

const char *ump_grant_by_barrier(ump_play *play, struct barrier barrier);

/* How a straight move would go. */
struct march {
    int length, reach; /* what was asked, and how much of that can be done */
    long long spent;   /* of WHOLE_MOVE */
    struct barrier barrier;
    bool ends_downhill;
};

/* The one check on entering ground. It changes nothing and refuses nothing. With `mode` unset the
 * way is free of cost and water, as at the end of a ford. */
struct march ump_grant_march(ump_play *play, ump_unit *unit, int mode, ump_place to);

/* A whole move in the open, by a script if there is one. UMP_UNSET if it has no such pace. */
int ump_grant_rate(ump_play *play, const ump_unit *unit, int mode);

/* With no table, rules on a move and returns its allowance. `distance` may be UMP_UNSET. */
int ump_grant_move_by_word(ump_play *play, const ump_unit *unit, int mode, int distance);

/* Makes the move, or refuses it. */
struct march ump_grant_go(ump_play *play, ump_unit *unit, int mode, ump_place to);

/* Moves as much of `distance` along a heading as the unit can. */
void ump_grant_advance(ump_play *play, ump_unit *unit, int mode, int heading, int distance);

/* A quick test, which is false only if no part of the unit is within `margin` of the line. */
static inline bool is_near_line(const ump_unit *unit, ump_place from, ump_place to, int margin)
{
    int reach = (unit->width + unit->depth) / 2 + margin;
    return unit->at.x >= ump_min(from.x, to.x) - reach && /* UMP_NOWHERE fails this */
           unit->at.x <= ump_max(from.x, to.x) + reach &&
           unit->at.y >= ump_min(from.y, to.y) - reach &&
           unit->at.y <= ump_max(from.y, to.y) + reach;
}

/* ---- The orders, and what they share ---- */

ump_order_fn ump_grant_order_move, ump_grant_order_form, ump_grant_order_ford,
    ump_grant_order_rally, ump_grant_order_charge, ump_grant_order_close, ump_grant_order_fire,
    ump_grant_order_bombard, ump_grant_order_melee;
ump_unit_hook ump_grant_wade, ump_grant_suggest;
ump_hook ump_grant_fight_all;

/* Checks that the order's unit has a move now, and turns it to any facing that is given. */
bool ump_grant_start_move(ump_play *play);

/* Why our limits keep a unit from firing at a target, or NULL. Range is left to the ruling. */
const char *ump_grant_holds_fire(ump_play *play, const ump_unit *unit, const ump_unit *target);
void ump_grant_sight(ump_play *play, ump_unit *from, ump_unit *to, ump_line *line);

/* `cover` is the umpire's word. The table may give cover too. */
void ump_grant_fire_volley(ump_play *play, ump_unit *unit, ump_unit *target, int range, bool cover);

/* `follow` points at the order's own parameter, and `seen` is what only the umpire can see. */
void ump_grant_second_move(ump_play *play, ump_unit *unit, const int *follow, struct closing seen);

#endif
