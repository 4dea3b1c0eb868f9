/* The hooks by which a built-in ruleset runs whole games.
 *
 * The core owns the position, the journal and the automatic player. A ruleset's game.json declares
 * its board, its units' traits, its phases and its orders, and each order has a function here. That
 * function is written as a resolver is, with the same calls for figures, dice and the working. It
 * changes a copy of the position, which is thrown away if the turn stops for any reason. It gets
 * rulings from the ruleset's own resolvers, and never states a rule of theirs a second time.
 *
 * The same functions serve a game with no board, in which `board` is NULL and the umpire gives
 * what only he can see.
 */
#ifndef UMPIRE_INTERNAL_GAME_H
#define UMPIRE_INTERNAL_GAME_H

#include <umpire/internal/board.h>
#include <umpire/internal/cite.h>
#include <umpire/internal/rows.h>

enum { UMP_MOST_TRAITS = 24, UMP_MOST_NAMED = 32 };

/* The winner is side 0, side 1 or this. */
enum { UMP_DRAW = 2 };

typedef struct ump_unit {
    const char *name;
    int side; /* 0 or 1 */
    union {
        struct {
            int strength, full; /* in the unit that game.json names */
            int state;
            ump_place at; /* UMP_NOWHERE off the board */
            int facing;
            int width, depth;            /* on a table */
            int traits[UMP_MOST_TRAITS]; /* the ruleset's record, in the order of game.json */
        };
        int values[8 + UMP_MOST_TRAITS];
    };
} ump_unit;

typedef struct ump_position {
    const ump_board *board;
    const char *sides[2];
    ump_unit *units;
    int unit_count;
    union {
        struct {
            int turn; /* from 1 */
            int phase;
            int active;                 /* the side whose phase it is */
            int winner;                 /* UMP_UNSET until the game is over */
            int clock[UMP_MOST_TRAITS]; /* the ruleset's record of the game as a whole */
        };
        int values[4 + UMP_MOST_TRAITS];
    };
} ump_position;

/* VERB UNIT... at UNIT...|PLACE to PLACE facing=F KEY=VALUE... The core has checked the phase, the
 * numbers of units, that all are in play, that the targets are enemies, and that the places are on
 * the board. */
typedef struct ump_order {
    ump_unit *units[UMP_MOST_NAMED], *targets[UMP_MOST_NAMED];
    int unit_count, target_count;
    ump_place at, to; /* UMP_NOWHERE if not given */
    int facing;       /* UMP_UNSET if not given */
} ump_order;

/* Units that act together, each once, in the order that they joined. */
typedef struct ump_group {
    ump_unit *units[UMP_MOST_NAMED];
    int count;
} ump_group;

/* NOLINTBEGIN(bugprone-macro-parentheses): `unit` is a name being declared. */
#define UMP_EACH_UNIT(unit, position)                                                           \
    for (ump_unit *unit = (position)->units; unit < (position)->units + (position)->unit_count; \
         unit++)
#define UMP_EACH_OF(unit, group)                        \
    for (ump_unit *const *each = (group)->units, *unit; \
         each < (group)->units + (group)->count && (unit = *each, true); each++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Declares a ruleset's `struct traits`, and traits(unit) to reach a unit's own. */
#define UMP_TRAITS(...)                                       \
    struct traits;                                            \
    static inline struct traits *traits(const ump_unit *unit) \
    {                                                         \
        return (struct traits *)unit->traits;                 \
    }                                                         \
    UMP_RECORD(traits, __VA_ARGS__)

/* The same for `struct game_clock`, its record of the game as a whole. */
#define UMP_CLOCK(...)                                                        \
    struct game_clock;                                                        \
    static inline struct game_clock *game_clock(const ump_position *position) \
    {                                                                         \
        return (struct game_clock *)position->clock;                          \
    }                                                                         \
    UMP_RECORD(game_clock, __VA_ARGS__)

static inline bool ump_in_play(const ump_unit *unit)
{
    return unit->strength > 0 && unit->state != UMP_ELIMINATED && unit->state != UMP_SURRENDERS;
}

static inline bool ump_is_placed(const ump_unit *unit)
{
    return ump_given(unit->at.x);
}

static inline bool ump_on_map(const ump_unit *unit)
{
    return ump_in_play(unit) && ump_is_placed(unit);
}

/* In play, and on the board if there is one. */
static inline bool ump_in_field(const ump_position *position, const ump_unit *unit)
{
    return position->board ? ump_on_map(unit) : ump_in_play(unit);
}

static inline bool ump_stands_at(const ump_unit *unit, ump_place place)
{
    return ump_on_map(unit) && ump_same_place(unit->at, place);
}

static inline ump_footprint ump_footprint_of(const ump_unit *unit)
{
    return (ump_footprint){unit->at, unit->facing, unit->width, unit->depth};
}

static inline int ump_gap_between(const ump_unit *a, const ump_unit *b)
{
    return ump_gap(ump_footprint_of(a), ump_footprint_of(b));
}

ump_position *ump_position_of(ump_turn *turn);
const ump_order *ump_order_of(ump_turn *turn);

/* The first unit that stands at a place, or NULL. */
ump_unit *ump_unit_at(const ump_position *position, ump_place place);

/* The nearest enemy that is in play and on the board, or NULL. */
ump_unit *ump_nearest_enemy(const ump_position *position, int side, ump_place from);

/* Takes losses. A unit with nothing left is eliminated, and leaves the board. */
void ump_lose(ump_unit *unit, int losses);

/* A unit's place in the roster, from 1, by which a trait can name it. Any other number is NULL. */
int ump_number_of(const ump_position *position, const ump_unit *unit);
ump_unit *ump_numbered(const ump_position *position, int number);

ump_group ump_group_of(ump_unit *const *units, int count);
bool ump_in_group(const ump_group *group, const ump_unit *unit);

/* A group that is full takes no more. */
void ump_join(ump_group *group, ump_unit *unit);

/* Forbids the order if there is a board and the unit is off it. False once the turn has stopped. */
bool ump_require_placed(ump_turn *turn, const ump_unit *unit);

/* A `check` hook for a table: no two units may overlap. */
void ump_check_overlaps(ump_turn *turn, const void *figures);

/* In `set_up` or `check`, just before a refusal: the error gives this unit's place in its file. */
void ump_blame(ump_turn *turn, const ump_unit *unit);

/* Tells the umpire of a guess or a likely slip, in `set_up` or in an order, and stops nothing. */
void ump_warn(ump_turn *turn, const char *format, ...) UMP_PRINTF(2);

/* Forbids an order that is out of sequence, unless the umpire has said `anyway`. */
void ump_out_of_turn(ump_turn *turn, const char *rule, const char *format, ...) UMP_PRINTF(3);

/* Adds a sentence to the order's verdict, which the battle report tells. Rulings add their own. */
void ump_announce(ump_turn *turn, const char *format, ...) UMP_PRINTF(2);

/* Fails the order as bad input: it lacks a place, say. */
ump_next ump_malformed(ump_turn *turn, const char *format, ...) UMP_PRINTF(2);

/* Text for the working and for offers. Each lasts until a few more have been made. */
const char *ump_place_name(ump_turn *turn, ump_place place);
const char *ump_facing_name(ump_turn *turn, int facing);
const char *ump_quoted(ump_turn *turn, const ump_unit *unit);
const char *ump_quoted_group(ump_turn *turn, const ump_group *group);

/* ---- Getting a ruling: ask, give, rule, and read the result. ---- */

/* Starts a request for one of the ruleset's actions. The units, either of which may be NULL, only
 * label it. If it is the order's own "action", it has the umpire's words for it already. */
void ump_ask(ump_turn *turn, const char *action, const ump_unit *unit, const ump_unit *target);

/* Gives a parameter as a resolver would read it, or adds an item to a list. What the umpire gave
 * stands, and UMP_UNSET gives nothing. The working lists all that is given. */
void ump_give(ump_turn *turn, const char *param, int value);
void ump_give_name(ump_turn *turn, const char *param, const char *name);

/* What the umpire gave for a parameter of the order's own action, or UMP_UNSET. */
int ump_passed(ump_turn *turn, const char *param);

static inline int ump_passed_or(ump_turn *turn, const char *param, int known)
{
    return ump_given(ump_passed(turn, param)) ? ump_passed(turn, param) : known;
}

/* Runs the resolver. If the umpire gave any of the outcome himself, that is the ruling. */
void ump_rule(ump_turn *turn);

/* The same for a ruling that is only a step on the way, and so stays out of the verdict. */
void ump_consult(ump_turn *turn);

/* A field of the last ruling. 0 if it is unset, or once the turn has stopped. */
int ump_ruled(ump_turn *turn, const char *field);

bool ump_stopped(const ump_turn *turn);

/* ---- Listing orders ---- */

/* An order that is owed, such as a test, scores this or more. */
enum { UMP_DUE = 1000000 };

/* Offers an order as it would be typed. It need not be legal: the core tries each, and drops those
 * that are not. The automatic player takes the best that scores above 0, and otherwise ends the
 * phase, so no order that scores above 0 may be repeatable for ever. */
void ump_offer(ump_turn *turn, int score, const char *format, ...) UMP_PRINTF(3);

/* ---- Declaring the hooks ---- */

/* Defines an order whose function is `ump_next f(ump_turn *, const struct FIGURES *)`. */
#define UMP_ORDER(symbol, name, function)                                                         \
    static ump_next symbol##_call(ump_turn *turn, const void *figures, const void *in, void *out) \
    {                                                                                             \
        (void)in;                                                                                 \
        (void)out;                                                                                \
        return function(turn, figures);                                                           \
    }                                                                                             \
    const ump_action symbol = {sizeof(ump_action), name, symbol##_call, "", ""}

/* The same for an order with "params" of its own, which the function takes as a third argument. */
#define UMP_ORDER_WITH(symbol, name, function, params)                                            \
    static ump_next symbol##_call(ump_turn *turn, const void *figures, const void *in, void *out) \
    {                                                                                             \
        (void)out;                                                                                \
        return function(turn, figures, (const struct params *)in);                                \
    }                                                                                             \
    const ump_action symbol = {sizeof(ump_action), name, symbol##_call, params##_names, ""}

/* Each hook's `figures` is the ruleset's struct of them. Any but `set_up` may be NULL. */
struct ump_game_hooks {
    const char *trait_names, *clock_names; /* from UMP_TRAITS and UMP_CLOCK */
    /* One is "next", which ends a phase, calls its tests, and sets the turn, phase and side. */
    const ump_action *const *orders;

    /* Fills in what the scenario left unset: every unit's `full` at least, and on a table its
     * width and depth. The core then starts any unset strength at full. It throws no dice. */
    void (*set_up)(ump_turn *turn, const void *figures);

    /* Forbids a position that no legal order can lead to, such as a place over capacity. */
    void (*check)(ump_turn *turn, const void *figures);

    /* Offers orders for the current phase. It must leave the position as it is. */
    void (*offer)(ump_turn *turn, const void *figures);

    /* Follows up losses that the umpire enters himself, once they have been taken. */
    void (*after_losses)(ump_turn *turn, const void *figures, ump_unit *unit);

    /* After each order: the winner, or UMP_UNSET. Failing that, the core ends a game in which a
     * side has nothing left in play, or which has passed its limit of turns. */
    int (*judge)(ump_turn *turn, const void *figures);
};

#endif
