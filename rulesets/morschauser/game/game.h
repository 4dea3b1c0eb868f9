/* What the files of a whole game share. */
#ifndef MORSCHAUSER_GAME_H
#define MORSCHAUSER_GAME_H

#include "../morschauser.h"

#include <umpire/internal/game.h>

UMP_ENUM(phase, "phases", MOVE_PHASE, GUNS_PHASE, MUSKETS_PHASE, MELEE_PHASE, DEPLOY_PHASE);
UMP_ENUM(verb, "orders", MUSTER, PLACE, MOVE, SHOOT, VOLLEY, FIRE, MELEE, CHALLENGE);
UMP_ENUM(terrain, "terrain", ROAD = 1, HILL = 2, FOREST = 4, HOUSE = 8, RIVER = 16, SWAMP = 32,
         SEA = 64);
UMP_ENUM(site, "sites", HEADQUARTERS, CAMP);
UMP_ENUM(arc, "figures.musket.arc", CONE, RAYS);
UMP_ENUM(timing, "figures.musket.timing", EACH_MOVE, EACH_TURN);
UMP_ENUM(chain, "figures.command.chain", CHAIN_OFF, CHAIN_ON);
UMP_ENUM(counting, "figures.victory.count", AUTOMATIC, ON_CHALLENGE);

enum { QUARTER = 90, ABOUT = 180, FULL_CIRCLE = 360 };

UMP_TRAITS(type, reserve, moved, fired, fought, hit, charging, pinned, cut_off, turned);
UMP_CLOCK(to_place, mustered, first_side_holds, second_side_holds);
UMP_RECORD(loading, shot);

UMP_RULING(deployment, ump_morschauser_deployment, waiting, placed);
UMP_RULING(reinforcements, ump_morschauser_reinforcements, reserve, arrived);
UMP_RULING(melee, ump_morschauser_melee, melee, fates);
UMP_RULING(artillery, ump_morschauser_artillery, shot, effect);
UMP_RULING(move, ump_morschauser_move, move, allowed);
UMP_RULING(fire, ump_morschauser_fire, fire, kills);
UMP_RULING(victory, ump_morschauser_victory, count, result);

/* The unit's cell in a column of the table of types. */
#define OF_TYPE(play, column, unit) UMP_CELL(play, units_##column, traits(unit)->type)

static inline bool is_waiting(const ump_play *play, const ump_unit *unit)
{
    return ump_in_play(unit) && (play->board ? !ump_is_placed(unit) : traits(unit)->reserve);
}

static inline bool is_fielded(const ump_play *play, const ump_unit *unit)
{
    return ump_in_play(unit) && !is_waiting(play, unit);
}

static inline bool may_move(const ump_play *play, const ump_unit *unit)
{
    return ump_is_active(play, unit) && ump_on_map(unit) && !traits(unit)->moved &&
           !traits(unit)->pinned;
}

/* Units face along a rank or file, whatever the umpire has set. */
static inline int front(const ump_unit *unit)
{
    return ump_given(unit->facing) ? ump_turned(unit->facing, 0) / QUARTER * QUARTER : 0;
}

/* ground.c */
ump_unit *ump_morschauser_troops_at(ump_play *play, ump_place place, int side);
int ump_morschauser_height(const ump_board *board, ump_place place);
bool ump_morschauser_shelters(const ump_board *board, ump_place place);
bool ump_morschauser_is_obstacle(const ump_board *board, ump_place place);
bool ump_morschauser_is_open(ump_play *play, ump_place place);
ump_unit *ump_morschauser_contact(ump_play *play, int side, ump_place place);
ump_unit *ump_morschauser_beside(ump_play *play, const ump_unit *unit, int hand);
ump_place ump_morschauser_way_back(ump_play *play, ump_place from, int heading, int squares);
void ump_morschauser_fall_back(ump_play *play, ump_unit *unit, ump_place to);
bool ump_morschauser_require_fielded(ump_play *play);
bool ump_morschauser_require_facing(ump_play *play);

/* moves.c */
int ump_morschauser_routes(ump_play *play, const ump_unit *unit, ump_stride *strides);

/* Whether a script, if there is one, may let the unit take one of those routes. */
bool ump_morschauser_may_take(ump_play *play, const ump_unit *unit, const ump_stride *strides,
                              const ump_stride *end);

/* Whether it is sure to be able to enter the square in front of it, whatever the ground. */
bool ump_morschauser_can_step_to(ump_play *play, const ump_unit *unit, ump_place ahead);
ump_order_fn ump_morschauser_order_move;
ump_unit_hook ump_morschauser_move_places;

/* command.c */
ump_hook ump_morschauser_trace_command;
void ump_morschauser_require_command(ump_play *play, int squares);

/* muskets.c */
bool ump_morschauser_bears_on(ump_play *play, const ump_unit *unit, const ump_unit *target);
bool ump_morschauser_dead_ahead(ump_play *play, const ump_unit *unit, const ump_unit *target);
void ump_morschauser_sight(ump_play *play, ump_unit *from, ump_unit *to, ump_line *line);
ump_order_fn ump_morschauser_order_volley, ump_morschauser_order_fire;

/* guns.c */
int ump_morschauser_open_to(const ump_board *board, ump_place from, int heading);
ump_order_fn ump_morschauser_order_shoot;
ump_unit_hook ump_morschauser_shot_places;

/* melee.c */
ump_order_fn ump_morschauser_order_melee;
ump_hook ump_morschauser_mark_charges, ump_morschauser_require_attacks;
ump_unit_hook ump_morschauser_owe_attack;

/* squares.c */
bool ump_morschauser_in_square(ump_play *play, const ump_unit *unit, bool pin);
bool ump_morschauser_charge_square(ump_play *play, ump_group *supports);

/* deploy.c */
ump_order_fn ump_morschauser_order_muster, ump_morschauser_order_place;
ump_hook ump_morschauser_owe_placing, ump_morschauser_end_placing;
ump_unit_hook ump_morschauser_entry_places;

/* victory.c */
bool ump_morschauser_is_decided(ump_play *play);
int ump_morschauser_judge(ump_play *play);
ump_order_fn ump_morschauser_order_challenge;
ump_hook ump_morschauser_check_objectives;

/* tactics.c */
ump_hook ump_morschauser_suggest_challenge;
ump_unit_hook ump_morschauser_suggest;

#endif
