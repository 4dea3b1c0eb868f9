/* What a ruleset's game code works on, and what it can ask of the core.
 *
 * Game code changes a copy of the position, which is thrown away if the order stops for any reason.
 * Like a resolver it handles no errors: once the order has stopped, every call here is harmless. It
 * gets rulings from the ruleset's own resolvers, and never states a rule of theirs a second time.
 */
#ifndef UMPIRE_INTERNAL_PLAY_H
#define UMPIRE_INTERNAL_PLAY_H

#include <umpire/internal/cite.h>
#include <umpire/internal/position.h>

typedef struct ump_play {
    ump_turn *run;             /* for the calls of ruleset.h: dice, and players' choices */
    const struct rules *rules; /* the ruleset's own struct of figures */
    const ump_board *board;    /* NULL if there is none, and the umpire says what he sees */
    const char *sides[2];
    ump_position now;

    /* The order: VERB UNIT... at UNIT...|PLACE to PLACE facing=F KEY=VALUE... The core has checked
     * the phase, the numbers of units, that all are in play, that the targets are enemies, and that
     * the places are on the board. */
    ump_group units, targets;
    ump_unit *unit, *target; /* the first of each, or NULL */
    ump_place at, to;        /* UMP_NOWHERE if not given */
    int facing;              /* UMP_UNSET if not given */
    const void *params;      /* the record of the order's own "params" */
} ump_play;

/* Declares `struct game_clock`, a ruleset's record of the game as a whole, and game_clock(play). */
#define UMP_CLOCK(...)                                                \
    struct game_clock;                                                \
    static inline struct game_clock *game_clock(const ump_play *play) \
    {                                                                 \
        return (struct game_clock *)play->now.clock;                  \
    }                                                                 \
    UMP_RECORD(game_clock, __VA_ARGS__)

static inline int ump_given_or(int value, int otherwise)
{
    return ump_given(value) ? value : otherwise;
}

/* ---- Figures, by their names in UMP_FIGURES ---- */

#define UMP_FIGURE(play, name) ump_figure((play)->run, (play)->rules->name)
#define UMP_CELL(play, column, row) ump_cell((play)->run, (play)->rules->column, row)

/* ---- Units ---- */

/* Each of these loops goes in the order of the roster, and leaves out units that take no part. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name being declared. */
#define UMP_EACH_UNIT(unit, play) UMP_EACH_UNIT_THAT(ump_takes_part, unit, &(play)->now)

/* On a grid, the units that are placed in a cell, prisoners too. The loop must move none. */
#define UMP_EACH_AT(unit, play, place) \
    for (ump_unit *unit = ump_unit_at(play, place); unit; unit = ump_next_at(play, unit))

/* The enemies of `of` that are in the field, and that ump_within allows at that `reach`, which may
 * be UMP_NO_CAP. */
#define UMP_EACH_ENEMY(enemy, play, of, reach)                           \
    for (ump_unit *enemy = ump_next_enemy(play, of, reach, NULL); enemy; \
         enemy = ump_next_enemy(play, of, reach, enemy))
/* NOLINTEND(bugprone-macro-parentheses) */

/* These two take no longer in a large game. */
ump_unit *ump_unit_at(ump_play *play, ump_place place);
ump_unit *ump_next_at(ump_play *play, const ump_unit *unit);

ump_unit *ump_next_enemy(const ump_play *play, const ump_unit *of, int reach, ump_unit *after);

/* In play, and on the board if there is one. */
static inline bool ump_in_field(const ump_play *play, const ump_unit *unit)
{
    return play->board ? ump_on_map(unit) : ump_in_play(unit);
}

static inline bool ump_is_active(const ump_play *play, const ump_unit *unit)
{
    return unit->side == play->now.active;
}

/* A unit's place in the roster, from 1, by which a trait can name it. Any other number is NULL. */
int ump_number_of(const ump_play *play, const ump_unit *unit);
ump_unit *ump_numbered(const ump_play *play, int number);

/* Moves a unit, or takes it off the board with UMP_NOWHERE. */
void ump_put(ump_play *play, ump_unit *unit, ump_place place);

/* A unit with nothing left is eliminated, and leaves the board. */
void ump_lose(ump_play *play, ump_unit *unit, int losses);

/* Makes a hidden unit known to the enemy, and says so. A dummy is removed. */
void ump_reveal(ump_play *play, ump_unit *unit);

/* Adds to the losses that wait for the end of the phase, up to the unit's strength. */
void ump_lose_later(ump_play *play, ump_unit *unit, int losses);

/* The end of a phase does each of these. A ruleset may call for them sooner. */
void ump_take_waiting_losses(ump_play *play);
void ump_take_owed_tests(ump_play *play);

/* ---- Measuring. None of these needs a board, or a unit that is on it. ---- */

/* In cells, or on a table between the nearest points. UMP_UNSET if it cannot be measured. */
int ump_distance(const ump_play *play, const ump_unit *a, const ump_unit *b);

/* The umpire's `range=`, if the order has one, and otherwise ump_distance. */
int ump_measure(const ump_play *play, const ump_unit *a, const ump_unit *b);

/* Whether `b` is no farther than `reach` from `a`, and whether it is in its front arc. With no
 * board the umpire's order vouches for both. They are false of a unit that is off the board. */
bool ump_within(const ump_play *play, const ump_unit *a, const ump_unit *b, int reach);
bool ump_faces(const ump_play *play, const ump_unit *a, const ump_unit *b);

/* On a table, whether two units in play touch. */
bool ump_touches(const ump_play *play, const ump_unit *a, const ump_unit *b);

/* The terrain under a unit's centre, or 0. */
unsigned ump_ground(const ump_play *play, const ump_unit *unit);

/* The nearest unit on the map for which `counts` is true, or NULL. The first in the roster wins a
 * tie. With NULL `counts`, any enemy of `unit` does. */
typedef bool ump_counts_fn(const ump_unit *unit, const ump_unit *other);
ump_unit *ump_nearest(const ump_play *play, const ump_unit *unit, ump_place from,
                      ump_counts_fn *counts);

static inline ump_unit *ump_nearest_enemy(const ump_play *play, const ump_unit *unit)
{
    return ump_nearest(play, unit, unit->at, NULL);
}

/* ---- Getting a ruling ----
 *
 *     struct volley *volley = UMP_ASK(play, fire, firer, target);
 *     volley->range = ump_measure(play, firer, target);
 *     ump_lose(play, target, UMP_RULE(play, fire).defender_losses);
 */

typedef struct ump_ruling_kind {
    const ump_action *action;
    const char *param_names, *outcome_names;
} ump_ruling_kind;

/* Declares an action that UMP_ACTION defines, and lets game code ask for it by `name`. */
#define UMP_RULING(name, action, params, outcome) \
    extern const ump_action action;               \
    typedef struct params name##_request;         \
    typedef struct outcome name##_outcome;        \
    static const ump_ruling_kind name##_ruling = {&(action), params##_names, outcome##_names}

/* Starts a request with every parameter UMP_UNSET, to be filled in. What the umpire gave for the
 * order's own "action" stands, whatever is put there. The units may be NULL, and only label it. */
#define UMP_ASK(play, name, unit, target) \
    ((name##_request *)ump_ask(play, &name##_ruling, unit, target))

/* Runs the resolver, unless the umpire gave the outcome himself. A field that is unset is 0, as all
 * are once the order has stopped. */
#define UMP_RULE(play, name) (*(const name##_outcome *)ump_run_ruling(play, &name##_ruling, true))

/* The same for a ruling that is only a step on the way, and so stays out of the verdict. */
#define UMP_CONSULT(play, name) \
    (*(const name##_outcome *)ump_run_ruling(play, &name##_ruling, false))

/* Says that the last ruling counts its losses in stands or the like, of so much strength each. */
void ump_count_in_pieces(ump_play *play, int attackers, int defenders);

/* What the umpire gave for that action in this order. All else is UMP_UNSET. */
#define UMP_PASSED(play, name) ((const name##_request *)ump_passed(play, &name##_ruling))

void *ump_ask(ump_play *play, const ump_ruling_kind *kind, const ump_unit *unit,
              const ump_unit *target);
const void *ump_run_ruling(ump_play *play, const ump_ruling_kind *kind, bool in_verdict);
const void *ump_passed(const ump_play *play, const ump_ruling_kind *kind);

/* `param` points into the request. These add an item to a list, and choose a row of a table that a
 * user may have replaced. The second serves for a list too. */
void ump_add_item(ump_play *play, int *param, int item);
void ump_choose_row(ump_play *play, int *param, const char *row);

/* Turns on one of the request's named modifiers. False if the umpire has ruled on it himself. */
bool ump_apply_modifier(ump_play *play, const char *name);

/* ---- Refusing, and explaining. cite.h says what `rule` may be. ---- */

bool ump_stopped(const ump_play *play);

ump_next ump_refuse(ump_play *play, const char *rule, const char *format, ...) UMP_PRINTF(3);

/* Refuses an order that is out of sequence, unless the umpire has said `anyway`. */
void ump_out_of_turn(ump_play *play, const char *rule, const char *format, ...) UMP_PRINTF(3);

/* Fails the order as bad input: it lacks a place, say. */
ump_next ump_malformed(ump_play *play, const char *format, ...) UMP_PRINTF(2);

/* Refuses the order if there is a board and the unit is off it. False once the order has stopped.
 */
bool ump_require_placed(ump_play *play, const ump_unit *unit);

/* A step of the working, as UMP_SAY makes. */
#define UMP_EXPLAIN(play, rule, ...) UMP_SAY((play)->run, rule, __VA_ARGS__)

#define UMP_BY_FIGURE(play, name) ump_by_figure((play)->run, (play)->rules->name)
#define UMP_BY_CELL(play, column, row) ump_by_cell((play)->run, (play)->rules->column, row)

static inline const char *ump_reading(ump_play *play, const char *rule)
{
    return ump_our_reading(play->run, rule);
}

/* Adds a sentence to the order's verdict, which the battle report tells. Rulings add their own. */
void ump_announce(ump_play *play, const char *format, ...) UMP_PRINTF(2);

/* Tells the umpire of a guess or a likely slip, and stops nothing. */
void ump_warn(ump_play *play, const char *format, ...) UMP_PRINTF(2);

/* In `set_up`, just before a refusal: the error gives this unit's place in its file. */
void ump_blame(ump_play *play, const ump_unit *unit);

/* Words for those calls. Each lasts until a few more have been made. */
const char *ump_place_name(ump_play *play, ump_place place);
const char *ump_facing_name(ump_play *play, int facing);
const char *ump_group_names(ump_play *play, const ump_group *group);

#endif
