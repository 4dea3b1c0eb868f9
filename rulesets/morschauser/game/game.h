/* What the files of a whole game share. */
#ifndef MORSCHAUSER_GAME_H
#define MORSCHAUSER_GAME_H

#include "../morschauser.h"

#include <umpire/internal/game.h>

enum { MOVE, GUNS, MUSKETS, MELEE, DEPLOY };
enum { ROAD = 1, HILL = 2, FOREST = 4, HOUSE = 8, RIVER = 16, SWAMP = 32, SEA = 64 };
enum { HEADQUARTERS, CAMP };
enum { AUTOMATIC, ON_CHALLENGE };
enum { QUARTER = 90, ABOUT = 180, FULL_CIRCLE = 360 };

UMP_TRAITS(type, reserve, moved, fired, fought, hit, charging, pinned, cut_off, turned);
UMP_CLOCK(to_place, mustered, first_side_holds, second_side_holds);

/* The unit's cell in a column of the table of types. */
static inline int of_type(ump_turn *turn, ump_key column, const ump_unit *unit)
{
    return ump_cell(turn, column, traits(unit)->type);
}

static inline bool is_waiting(const ump_position *position, const ump_unit *unit)
{
    return ump_in_play(unit) && (position->board ? !ump_is_placed(unit) : traits(unit)->reserve);
}

static inline bool is_fielded(const ump_position *position, const ump_unit *unit)
{
    return ump_in_play(unit) && !is_waiting(position, unit);
}

/* Units face along a rank or file, whatever the umpire has set. */
static inline int front(const ump_unit *unit)
{
    return ump_given(unit->facing) ? ump_turned(unit->facing, 0) / QUARTER * QUARTER : 0;
}

/* ground.c */
ump_unit *ump_morschauser_troops_at(const ump_position *position, ump_place place, int side);
int ump_morschauser_height(const ump_board *board, ump_place place);
bool ump_morschauser_shelters(const ump_board *board, ump_place place);
bool ump_morschauser_may_enter(const ump_board *board, ump_place from, ump_place to);
ump_unit *ump_morschauser_contact(const ump_position *position, int side, ump_place place);
ump_unit *ump_morschauser_beside(const ump_position *position, const ump_unit *unit, int hand);
ump_place ump_morschauser_way_back(const ump_position *position, ump_place from, int heading,
                                   int squares);
void ump_morschauser_fall_back(ump_turn *turn, ump_unit *unit, ump_place to);
bool ump_morschauser_require_fielded(ump_turn *turn);
bool ump_morschauser_require_facing(ump_turn *turn);

/* moves.c */
struct routes {
    ump_stride strides[UMP_MOST_STRIDES];
    int count;
};

void ump_morschauser_find_routes(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                                 struct routes *routes);
void ump_morschauser_trace_command(ump_turn *turn, const struct rules *rules);

/* muskets.c */
bool ump_morschauser_bears_on(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                              const ump_unit *target);
bool ump_morschauser_dead_ahead(const ump_position *position, const ump_unit *unit,
                                const ump_unit *target);

/* guns.c */
int ump_morschauser_open_to(const ump_board *board, ump_place from, int heading);

/* contact.c */
bool ump_morschauser_owes_attack(ump_turn *turn, const struct rules *rules, const ump_unit *unit);
void ump_morschauser_mark_charges(ump_turn *turn, const struct rules *rules);

/* squares.c */
bool ump_morschauser_in_square(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                               bool pin);
bool ump_morschauser_charge_square(ump_turn *turn, const struct rules *rules, ump_group *supports);

/* deploy.c */
int ump_morschauser_waiting(const ump_position *position, int side);
ump_place ump_morschauser_entry(ump_turn *turn, const struct rules *rules, int side);
bool ump_morschauser_owes_placing(ump_turn *turn, const struct rules *rules);
bool ump_morschauser_owes_muster(ump_turn *turn, const struct rules *rules);

/* victory.c */
bool ump_morschauser_half_lost(ump_turn *turn, const struct rules *rules);
void ump_morschauser_check_objectives(ump_turn *turn);
int ump_morschauser_judge(ump_turn *turn, const void *figures);

/* offers.c */
void ump_morschauser_offer(ump_turn *turn, const void *figures);

extern const ump_action ump_morschauser_order_muster, ump_morschauser_order_place,
    ump_morschauser_order_move, ump_morschauser_order_shoot, ump_morschauser_order_volley,
    ump_morschauser_order_fire, ump_morschauser_order_melee, ump_morschauser_order_challenge,
    ump_morschauser_order_next;

#endif
