/* Orders as values: listing the legal ones, giving one, and reading what came of it.
 *
 *     ump_legal_find(legal, now, unit, &error);
 *     for (size_t i = 0; i < ump_legal_count(legal); i++) {
 *         ump_position_copy(clone, now, &error);
 *         ump_position_give(clone, ump_legal_order(legal, i), dice, events, &error);
 *     }
 *
 * Reuse the list, the clone and the events: once each has held as much, they allocate nothing.
 * The names in a listed form or an event belong to its game, so read them while that is open.
 */
#ifndef UMPIRE_ORDERS_H
#define UMPIRE_ORDERS_H

#include <umpire/describe.h>
#include <umpire/position.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Start from `{.size = sizeof form}`, and set at least `verb`. Each ruleset's page in the manual
 * has its verbs. The game supplies what it knows, so a form needs only what an umpire would type.
 */
typedef struct ump_order_form {
    size_t size;
    const char *verb;
    const int *units, *targets;
    size_t unit_count, target_count;
    const ump_point *to, *at; /* each NULL unless it is given, as is the facing */
    const int *facing;
    /* The KEY=VALUE words. Each is read from its `word`, unless that is NULL. A list has one for
     * each item, and `loss` has one named "losses". `set` takes its place and facing here too. */
    const ump_value *values;
    size_t value_count;
    bool anyway;

    /* A list of legal orders sets the rest, and giving an order does not read them. */
    bool is_due;       /* it is owed before play goes on */
    int ends_facing;   /* in degrees, or -1 if it is not an order that turns the unit */
    double reach;      /* on a table, the inches that such a move may go. Otherwise NaN */
    const char *needs; /* a value that the umpire must still give, or NULL */
} ump_order_form;

/* The order as an umpire would type it. */
UMP_API char *ump_order_line(const ump_position *position, const ump_order_form *form,
                             ump_error **error);

/* A list of legal orders. */
typedef struct ump_legal ump_legal;

UMP_API ump_legal *ump_legal_new(ump_error **error);

/* Lists the orders of one unit, or with UMP_NONE of every unit, and those that name none. An order
 * is legal if nothing forbids it before it needs dice. Any that are due come first. */
UMP_API bool ump_legal_find(ump_legal *legal, const ump_position *position, int unit,
                            ump_error **error);

UMP_API size_t ump_legal_count(const ump_legal *legal);

/* NULL past the last. It lasts until the list is next filled. */
UMP_API const ump_order_form *ump_legal_order(const ump_legal *legal, size_t index);

/* Whether it has every order of a unit that acts alone. It has not if it stopped at a limit, or if
 * it has a move on a table, where one entry gives the reach and others are only examples. */
UMP_API bool ump_legal_is_complete(const ump_legal *legal);

UMP_API void ump_legal_free(ump_legal *legal);

/* The same list as UMP_TEXT or UMP_JSON, for the unit of that name, or for all if it is NULL. */
UMP_API char *ump_position_render_legal(const ump_position *position, const char *unit,
                                        ump_format format, ump_error **error);

/* Where what came of an order is written. All that it gives lasts until it is next written to. */
typedef struct ump_events ump_events;

UMP_API ump_events *ump_events_new(ump_error **error);

/* Carries out an order on a clone. `dice` may be NULL for no faces at all. Unless the status is
 * UMP_RESOLVED, nothing has changed. */
UMP_API ump_status ump_position_give(ump_position *clone, const ump_order_form *form,
                                     ump_dice *dice, ump_events *events, ump_error **error);

/* The same in the game itself, which records it. With NULL `dice` the game throws its own. */
UMP_API ump_status ump_game_give(ump_game *game, const ump_order_form *form, ump_dice *dice,
                                 ump_events *events, ump_error **error);

typedef enum ump_event_kind {
    UMP_EVENT_RULING,  /* `name` is an action that was ruled on, for `unit` against `target` */
    UMP_EVENT_OUTCOME, /* `name` is a field of that ruling's outcome, and `after` its value */
    UMP_EVENT_LOSS,    /* the unit's strength fell from `before` to `after` */
    UMP_EVENT_MOVE,    /* the unit went `from` one place `to` another, or on or off the board */
    UMP_EVENT_CHANGE   /* any other value changed: of the unit, or with UMP_NONE of the game */
} ump_event_kind;

/* What does not apply to its kind is UMP_NONE or NaN. */
typedef struct ump_event {
    size_t size;
    ump_event_kind kind;
    const char *name;
    int unit, target;
    ump_value before, after;
    ump_point from, to;
    bool is_known_to[2]; /* whether each side may be told of it, by the names of its units */
} ump_event;

/* NULL past the last. The rulings come first, as they were made. Then comes each value that is not
 * as it was: the game's, and then each unit's in the order of the roster. */
UMP_API const ump_event *ump_events_at(const ump_events *events, size_t index);

/* The order in a line: what happened, what forbids it, or what is needed. May be empty. */
UMP_API const char *ump_events_verdict(const ump_events *events);

/* What the umpire should know of, such as a likely slip of his, or NULL. */
UMP_API const char *ump_events_warning(const ump_events *events);

/* The faces used, in order. */
UMP_API const int *ump_events_dice(const ump_events *events, size_t *count);

/* As ump_ruling_needs. */
UMP_API bool ump_events_needs(const ump_events *events, ump_needs *needs, ump_error **error);

UMP_API void ump_events_free(ump_events *events);

#ifdef __cplusplus
}
#endif

#endif
