/* A whole game. The errata amend a rulebook that we lack, so every rule here that cites no section
 * is a house rule: the least that gives the errata something to apply to. */
#ifndef RULES_1863_GAME_H
#define RULES_1863_GAME_H

#include "../1863.h"

#include <umpire/internal/game.h>

UMP_ENUM(phase, "phases", MOVEMENT_PHASE, FIRE_PHASE, DEFENSIVE_FIRE_PHASE, MELEE_PHASE,
         RECOVERY_PHASE);
UMP_ENUM(verb, "orders", ORDER_MOVE, ORDER_SCREEN, ORDER_RESERVE, ORDER_FIRE, ORDER_MELEE,
         ORDER_RETREAT, ORDER_ROUT, ORDER_ADVANCE, ORDER_RALLY, ORDER_RECOVER, ORDER_KILLED);
UMP_ENUM(terrain, "terrain", WOODS = 1, TOWN = 2, ROAD = 4, STREAM = 8);
UMP_ENUM(site, "sites", ENTRANCE);
UMP_ENUM(type, "traits.type", INFANTRY, CAVALRY, ARTILLERY, LEADER, SUPERIOR, OVERALL);
UMP_ENUM(marker, "traits.marker", UNMARKED, ARTY_MOVED, ARTY_FIRED, SCREEN, IN_RESERVE);

UMP_TRAITS(type, command, pair, marker, moved, acted, fired_on, disordered, must_rout, may_advance,
           boxes, setbacks, leader_killed);
UMP_CLOCK(screens_announced, won_hex);
UMP_RECORD(fire_order, moved);
UMP_RECORD(rout_order, off);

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
static inline int type_of(const ump_play *play, const ump_unit *unit)
{
    if (!is_combat_unit(unit))
        return traits(unit)->type;
    int model = ump_model_of(play->rules->units_mp, units_row(unit));
    return model <= ARTILLERY ? model : INFANTRY;
}

/* Artillery has no part in a command's morale, or in its being in reserve, and never routs. */
static inline bool is_foot_or_horse(const ump_play *play, const ump_unit *unit)
{
    return type_of(play, unit) <= CAVALRY;
}

static inline bool owes_retreat(const ump_unit *unit)
{
    return unit->state == UMP_RETREATS && ump_on_map(unit);
}

static inline bool is_in_flight(const ump_play *play, const ump_unit *unit)
{
    return unit->state == UMP_ROUTED && ump_on_map(unit) && is_foot_or_horse(play, unit);
}

/* The umpire may have changed anything since the rout was marked. */
static inline bool owes_rout(const ump_play *play, const ump_unit *unit)
{
    return traits(unit)->must_rout && is_in_flight(play, unit);
}

static inline bool may_move(const ump_play *play, const ump_unit *unit)
{
    return ump_is_active(play, unit) && !traits(unit)->moved && unit->state != UMP_ROUTED &&
           ump_on_map(unit) && !game_clock(play)->screens_announced;
}

static inline ump_key range_of(const ump_play *play, const ump_unit *unit)
{
    return type_of(play, unit) == ARTILLERY ? play->rules->game_artillery_range
                                            : play->rules->game_small_arms_range;
}

/* CCRR, as a parameter takes it. */
static inline int hex_number(ump_place hex)
{
    return hex.x * 100 + hex.y;
}

/* ---- map.c ---- */

enum going { MOVING, FALLING_BACK };

/* The rows of the terrain chart that a map can call for. */
enum chart_row { CLEAR_ROW, WOODS_ROW, TOWN_ROW, STREAM_ROW, SLOPE_ROW, CHART_ROWS };

/* What a unit would meet in a hex. A zone of control has a bit for each type of enemy. */
enum { ZONES = 1 << INFANTRY | 1 << CAVALRY | 1 << ARTILLERY, FRIEND = 8, ENEMY = 16 };

/* One unit's view of the map, for a search of its paths. */
struct march {
    ump_play *play;
    ump_unit *unit;
    enum going going;
    unsigned ignored; /* FRIEND or ZONES, only to learn which rule bars a hex */
    /* Each figure is read when first needed, because a ruling lists those that it rests on. */
    int mp[CHART_ROWS], gentlest_slope, pays_to_leave;
    unsigned char meets[UMP_WIDEST_GRID * UMP_WIDEST_GRID];
    int stride_count;
    ump_stride strides[UMP_MOST_STRIDES];
};

static inline int cell_of(const ump_board *board, ump_place hex)
{
    return (hex.y - 1) * board->width + hex.x - 1;
}

static inline unsigned meets_in(const struct march *march, ump_place hex)
{
    return march->meets[cell_of(march->play->board, hex)];
}

/* A side's combat units in a hex. */
ump_group ump_1863_troops_in(ump_play *play, int side, ump_place hex);

/* Whether the unit may end in the hex, with whoever else is there. */
bool ump_1863_has_room(ump_play *play, ump_unit *unit, ump_place hex);
bool ump_1863_in_enemy_zone(const ump_play *play, const ump_unit *unit);
const char *ump_1863_ground_name(const ump_board *board, ump_place hex);

/* The row of the table `units` by which it moves. The umpire may name another with `unit=`. */
int ump_1863_moves_as(const ump_play *play, const ump_unit *unit);

void ump_1863_survey(struct march *march, ump_play *play, ump_unit *unit, enum going going);
bool ump_1863_can_step(struct march *march, ump_place to);

/* Finds every path within the unit's movement allowance. */
void ump_1863_find_paths(struct march *march);
void ump_1863_find_paths_within(struct march *march, int mp);
ump_unit_hook ump_1863_places;

/* Describes the path that ends in the stride `last` to the `move` action. */
void ump_1863_describe_path(struct march *march, int last, struct move *move);

/* ---- moves.c and retreats.c ---- */

void ump_1863_mark_moved(ump_play *play, ump_unit *unit);
void ump_1863_arrive(ump_play *play, ump_unit *unit, ump_place hex, int facing);
bool ump_1863_can_retreat(ump_play *play, ump_unit *unit);
void ump_1863_rout(ump_play *play, ump_unit *unit, ump_place chosen);
ump_unit_hook ump_1863_owe_retreat;

/* ---- sight.c ---- */

void ump_1863_require_sight(ump_play *play, const ump_unit *unit, const ump_unit *target);
void ump_1863_amend_line(ump_play *play, ump_unit *from, ump_unit *to, ump_line *line);

/* ---- commands.c ---- */

/* The leader who keeps the track of the unit's command, even if he is dead. NULL if it has none. */
ump_unit *ump_1863_leader_of(const ump_play *play, const ump_unit *unit);
bool ump_1863_is_broken(ump_play *play, const ump_unit *unit);
bool ump_1863_owes_recovery(const ump_play *play, const ump_unit *leader);
void ump_1863_setback(ump_play *play, const ump_unit *unit);
void ump_1863_leave_reserve(ump_play *play, const ump_unit *unit);

/* Kills a side's leaders in a hex, if no combat unit of theirs is left in it. */
void ump_1863_overrun(ump_play *play, int side, ump_place hex);
void ump_1863_settle_commands(ump_play *play);

/* ---- sequence.c and tactics.c ---- */

/* What an order checks first: that nothing is owed, and that its units are on the map. */
bool ump_1863_begin(ump_play *play);
void ump_1863_require_active(ump_play *play, const ump_unit *unit);
ump_unit_hook ump_1863_suggest;

ump_order_fn ump_1863_order_move, ump_1863_order_screen, ump_1863_order_reserve,
    ump_1863_order_fire, ump_1863_order_melee, ump_1863_order_retreat, ump_1863_order_rout,
    ump_1863_order_advance, ump_1863_order_rally, ump_1863_order_recover, ump_1863_order_killed;

#endif
