/* A whole game. The errata amend a rulebook that we lack, so every rule here that cites no section
 * is a house rule: the least that gives the errata something to apply to. */
#ifndef RULES_1863_GAME_H
#define RULES_1863_GAME_H

#include "../1863.h"

#include <umpire/internal/game.h>

/* All of these are in the order of game.json. */
enum { MOVEMENT, FIRE, DEFENSIVE_FIRE, MELEE, RECOVERY };
enum { WOODS = 1, TOWN = 2, ROAD = 4, STREAM = 8 };
enum { ENTRANCE };
enum { INFANTRY, CAVALRY, ARTILLERY, LEADER, SUPERIOR, OVERALL };
enum { UNMARKED, ARTY_MOVED, ARTY_FIRED, SCREEN, IN_RESERVE };

UMP_TRAITS(type, command, pair, marker, moved, acted, fired_on, disordered, must_rout, may_advance,
           boxes, setbacks, leader_killed);
UMP_CLOCK(screens_announced, won_hex);

static inline bool is_combat_unit(const ump_unit *unit)
{
    return traits(unit)->type < LEADER || traits(unit)->type > OVERALL;
}

/* A combat unit's row in the table `units`. The types that a variant adds follow the ranks. */
static inline int units_row(const ump_unit *unit)
{
    int type = traits(unit)->type;
    return type > OVERALL ? type - (OVERALL - ARTILLERY) : type;
}

/* One of our six types. An added one plays as the type that it is like, or else as infantry. */
static inline int type_of(const struct rules *rules, const ump_unit *unit)
{
    if (!is_combat_unit(unit))
        return traits(unit)->type;
    int model = ump_model_of(rules->units_mp, units_row(unit));
    return model <= ARTILLERY ? model : INFANTRY;
}

/* Artillery has no part in a command's morale, or in its being in reserve, and never routs. */
static inline bool is_foot_or_horse(const struct rules *rules, const ump_unit *unit)
{
    return type_of(rules, unit) == INFANTRY || type_of(rules, unit) == CAVALRY;
}

static inline bool owes_retreat(const ump_unit *unit)
{
    return ump_on_map(unit) && unit->state == UMP_RETREATS;
}

/* The umpire may have changed anything since the rout was marked. */
static inline bool owes_rout(const struct rules *rules, const ump_unit *unit)
{
    return traits(unit)->must_rout && ump_on_map(unit) && unit->state == UMP_ROUTED &&
           is_foot_or_horse(rules, unit);
}

static inline bool same_command(const ump_unit *a, const ump_unit *b)
{
    return a->side == b->side && traits(a)->command == traits(b)->command;
}

/* CCRR, as a parameter takes it. */
static inline int hex_number(ump_place hex)
{
    return hex.x * 100 + hex.y;
}

static inline const char *ground_name(const ump_board *board, ump_place hex)
{
    if (ump_terrain(board, hex) & TOWN)
        return "town";
    return ump_terrain(board, hex) & WOODS ? "woods" : "clear";
}

/* ---- map.c ---- */

enum going { MOVING, FALLING_BACK, ADVANCING };

/* A search for paths. The last two are set only to learn which rule bars a hex. */
struct march {
    ump_turn *turn;
    const struct rules *rules;
    const ump_unit *unit;
    enum going going;
    bool ignores_friends, ignores_zones;
};

/* A side's combat units in a hex. */
int ump_1863_units_in(const ump_position *position, int side, ump_place hex);

/* A bit for each type of the side's enemies that has a zone of control in the hex. */
unsigned ump_1863_zones(const struct rules *rules, const ump_position *position, int side,
                        ump_place hex);

/* Whether the unit may end in the hex, with whoever else is there. */
bool ump_1863_has_room(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                       ump_place hex);
bool ump_1863_can_step(struct march march, ump_place to);

/* The row of the table `units` by which it moves. The umpire may name another with `unit=`. */
int ump_1863_moves_as(ump_turn *turn, const ump_unit *unit);

/* Whether it pays to leave a zone of control (note n). */
bool ump_1863_pays_to_leave(ump_turn *turn, const struct rules *rules, const ump_unit *unit);

/* Every path within the unit's movement allowance. */
int ump_1863_paths(struct march march, ump_stride strides[UMP_MOST_STRIDES]);
int ump_1863_climb(const ump_board *board, ump_place from, ump_place to);
bool ump_1863_slope_counts(ump_turn *turn, const struct rules *rules, int climb);
void ump_1863_require_sight(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                            const ump_unit *target);

/* ---- moves.c ---- */

bool ump_1863_can_retreat(ump_turn *turn, const struct rules *rules, const ump_unit *unit);
void ump_1863_rout(ump_turn *turn, const struct rules *rules, ump_unit *unit, ump_place chosen);
void ump_1863_mark_moved(ump_turn *turn, const struct rules *rules, ump_unit *unit);

/* ---- combat.c ---- */

int ump_1863_weapon_range(ump_turn *turn, const struct rules *rules, const ump_unit *unit);

/* ---- commands.c ---- */

/* The leader who keeps the track of the unit's command, even if he is dead. NULL if it has none. */
ump_unit *ump_1863_leader_of(const ump_position *position, const ump_unit *unit);
bool ump_1863_is_broken(ump_turn *turn, const struct rules *rules, const ump_unit *unit);
void ump_1863_setback(ump_turn *turn, const struct rules *rules, const ump_unit *unit);
void ump_1863_leave_reserve(ump_turn *turn, const struct rules *rules, const ump_unit *unit);

/* Kills a side's leaders in a hex, if no combat unit of theirs is left in it. */
void ump_1863_overrun(ump_turn *turn, const struct rules *rules, int side, ump_place hex);
void ump_1863_settle_commands(ump_turn *turn, const struct rules *rules);

/* ---- sequence.c ---- */

/* What an order checks first: that nothing is owed, and that its units are on the map. */
bool ump_1863_begin(ump_turn *turn, const struct rules *rules);
void ump_1863_require_active(ump_turn *turn, const ump_unit *unit);

/* ---- offers.c ---- */

void ump_1863_offer(ump_turn *turn, const void *figures);

extern const ump_action ump_1863_order_move, ump_1863_order_screen, ump_1863_order_reserve,
    ump_1863_order_fire, ump_1863_order_melee, ump_1863_order_retreat, ump_1863_order_rout,
    ump_1863_order_advance, ump_1863_order_rally, ump_1863_order_recover, ump_1863_order_killed;

#endif
