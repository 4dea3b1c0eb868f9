/* What the parts of a whole game under Grant's rules share. */
#ifndef GRANT_GAME_H
#define GRANT_GAME_H

#include "../grant.h"

#include <umpire/internal/game.h>
#include <umpire/internal/rows.h>

/* The first rows of tables in rules.json, and the modes of its action "move". */
enum { FOOT, HORSE, GUNS, WAGON, BARGE };
enum { RIFLED, SMOOTHBORE, CARBINE };
enum { BALL, CANISTER, SHELL };
enum {
    AT_LINE,
    AT_FIRING,
    AT_COLUMN,
    AT_CHARGE,
    AT_SKIRMISH,
    AT_NORMAL,
    AT_BATTLE,
    AT_MANHANDLED,
    AT_DRAWN,
    AT_UPRIVER,
    AT_DOWNRIVER,
    AT_CANAL
};

/* As in game.json. The four slopes follow RISES_NORTH clockwise. */
enum { MOVE, FIRST_FIRE, RETURN_FIRE, SIMULTANEOUS_FIRE, MELEE };
enum { WOODS = 1, MARSH = 2, SCENIC = 4, RIVER = 8, CANAL = 16, RISES_NORTH = 32 };
enum { WATER = RIVER | CANAL };
enum { LINE, COLUMN, SKIRMISH };
enum { STOOD, SLOWLY, FULLY };
enum { NO_CHARGE, BEGUN, DUE, HOME };
enum { HALT, RIDE_ON };
enum { CLEAR, IN_MELEE };

UMP_TRAITS(type, weapon, formation, ranks, howitzers, moved, fired, fought, first_volley_gone, hits,
           fording, moves_retired, just_retired, charge, target, gap, in_contact, impetus, engaged);

/* FOOT, HORSE and so on, for a type that a variant has added too. */
static inline int arm_of(const struct rules *rules, const ump_unit *unit)
{
    return ump_model_of(rules->units_men, traits(unit)->type);
}

static inline bool is_formed(const struct rules *rules, const ump_unit *unit, int formation)
{
    return arm_of(rules, unit) == FOOT && traits(unit)->formation == formation;
}

static inline bool is_horse_against_foot(const struct rules *rules, const ump_unit *unit,
                                         const ump_unit *enemy)
{
    return arm_of(rules, unit) == HORSE && arm_of(rules, enemy) == FOOT;
}

/* ---- units.c ---- */

/* In play, not retired, and on the table if there is one. */
bool ump_grant_in_field(ump_turn *turn, const ump_unit *unit);

/* Forbids the order unless every unit that it names is in the field. */
bool ump_grant_all_in_field(ump_turn *turn);

int ump_grant_ranks(ump_turn *turn, const struct rules *rules, ump_unit *unit);
int ump_grant_front_rank(ump_turn *turn, const struct rules *rules, ump_unit *unit);

/* Sizes the rectangle for the unit's formation and strength. */
void ump_grant_dress(ump_turn *turn, const struct rules *rules, ump_unit *unit);

/* The enemy that a unit is charging, if that is still in the field. */
ump_unit *ump_grant_target(ump_turn *turn, ump_unit *unit);
void ump_grant_end_charge(ump_unit *unit);

bool ump_grant_touch(ump_turn *turn, ump_unit *a, ump_unit *b);
bool ump_grant_engaged(ump_turn *turn, ump_unit *unit);

/* Enemy infantry that a unit of cavalry touches, or NULL. */
ump_unit *ump_grant_foot_touched(ump_turn *turn, const struct rules *rules, ump_unit *unit);

/* Refuses cavalry any way to infantry but the charge. */
void ump_grant_demand_charge(ump_turn *turn, const ump_unit *cavalry, const ump_unit *infantry);

/* With no table, notes that cavalry and infantry have met, whichever is which. */
void ump_grant_meet(const struct rules *rules, ump_unit *a, ump_unit *b);

/* Notes that a unit is out of contact. */
void ump_grant_part(ump_unit *unit);

void ump_grant_set_up(ump_turn *turn, const void *figures);

/* Retires a unit that has lost enough. */
void ump_grant_count_losses(ump_turn *turn, const void *figures, ump_unit *unit);

/* ---- ground.c ---- */

/* The whole of a move, whatever its length. */
enum { WHOLE_MOVE = 1000000000 };

/* The least distance that a table tells apart. */
enum { HUNDREDTH = UMP_INCH / 100 };

/* What keeps a move from arriving. It rests on a cell, or else on our reading of a heading, or
 * else on a house rule. */
struct barrier {
    const char *name; /* NULL if the way is clear */
    ump_key column;
    int row;
    const char *heading;
};

const char *ump_grant_by_barrier(ump_turn *turn, struct barrier barrier);

/* How a straight move would go. */
struct march {
    int length, reach; /* what was asked, and how much of that can be done */
    long long spent;   /* of WHOLE_MOVE */
    struct barrier barrier;
    bool ends_downhill;
};

/* The one check on entering ground. It changes nothing and forbids nothing. With `mode` unset the
 * way is free of cost and water, as at the end of a ford. */
struct march ump_grant_march(ump_turn *turn, const struct rules *rules, ump_unit *unit, int mode,
                             ump_place to);

/* Makes the move, or forbids it. */
struct march ump_grant_go(ump_turn *turn, const struct rules *rules, ump_unit *unit, int mode,
                          ump_place to);

/* Moves as much of `distance` along a heading as the unit can. */
void ump_grant_advance(ump_turn *turn, const struct rules *rules, ump_unit *unit, int mode,
                       int heading, int distance);

/* Whether any of the target is straight ahead, or its centre is in the unit's front arc. */
bool ump_grant_faces(const ump_board *board, const ump_unit *unit, const ump_unit *target);

/* Where a unit would touch its target, going straight ahead if that will do. */
ump_place ump_grant_contact_place(const ump_board *board, const ump_unit *unit,
                                  const ump_unit *target);

/* Where a unit at the water's edge would come out, or UMP_NOWHERE if it is not at one. */
ump_place ump_grant_far_bank(ump_turn *turn, const struct rules *rules, const ump_unit *unit);

/* ---- moves.c, volleys.c, charges.c and fights.c ---- */

/* Checks that the order's unit has a move now, and turns it to any facing that is given. */
bool ump_grant_start_move(ump_turn *turn);
void ump_grant_wade(ump_turn *turn, const struct rules *rules, ump_unit *unit);

/* Why our limits keep a unit from firing at a target, or NULL. Range is left to the ruling. */
const char *ump_grant_holds_fire(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                                 ump_unit *target);
void ump_grant_fire_volley(ump_turn *turn, ump_unit *unit, ump_unit *target, int range, bool cover);
bool ump_grant_in_cover(ump_turn *turn, const ump_unit *unit);

/* What only the umpire can see of a charge's second move. */
struct approach {
    bool no_volley, cover, downhill;
};

/* `follow` points at the order's own parameter. */
void ump_grant_second_move(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                           const int *follow, struct approach approach);

void ump_grant_fight_all(ump_turn *turn, const struct rules *rules);

void ump_grant_offer(ump_turn *turn, const void *figures);

extern const ump_action ump_grant_order_move, ump_grant_order_form, ump_grant_order_ford,
    ump_grant_order_rally, ump_grant_order_charge, ump_grant_order_close, ump_grant_order_fire,
    ump_grant_order_bombard, ump_grant_order_melee;

#endif
