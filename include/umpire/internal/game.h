/* The hooks by which a built-in ruleset runs whole games.
 *
 * Its game.json declares the board, the units' traits, the orders, and the phases with what each
 * resets and what follows it. The core runs that sequence, and calls the functions that are listed
 * here. Legality is in the orders' functions, `places` and `owes`. Tactics are in `suggest` alone.
 */
#ifndef UMPIRE_INTERNAL_GAME_H
#define UMPIRE_INTERNAL_GAME_H

#include <umpire/internal/enums.h>
#include <umpire/internal/orders.h>
#include <umpire/internal/rows.h>

enum { UMP_MOST_PHASES = 12, UMP_MOST_VERBS = 24 };

typedef ump_next ump_order_fn(ump_play *play);
typedef void ump_hook(ump_play *play);
typedef void ump_unit_hook(ump_play *play, ump_unit *unit);

typedef struct ump_verb_code {
    ump_order_fn *carry_out; /* NULL for "next", which is the core's */
    const char *param_names; /* TAG_names, if it has "params" */

    /* On a grid, for a verb whose "varies" has "to" or "at": gives ump_consider every cell that the
     * unit could name. If it is NULL, the whole board is tried. */
    ump_unit_hook *places;
} ump_verb_code;

/* `next` runs the game's `end_phase`, takes the waiting losses, runs the phase's `end`, takes the
 * owed tests, makes the "resets", follows "then", and runs the new phase's `begin`. */
typedef struct ump_phase_code {
    ump_hook *begin, *end;
} ump_phase_code;

/* In an `end`: this follows, in place of what game.json says. */
void ump_go_to(ump_play *play, int phase, int side);

/* In an `end`: the phase is not over, but goes on for the other side. Nothing is reset. */
void ump_hand_over(ump_play *play);

/* A line of fire. The core fills in the range and the arc by plain geometry. */
typedef struct ump_line {
    int range;
    bool in_arc, is_blocked;
    const ump_unit *unit; /* that blocks it, or NULL */
    ump_place place;      /* where it is blocked, if that is known */
} ump_line;

/* A `check` for a table: no two units may overlap. */
void ump_check_overlaps(ump_play *play, ump_unit *unit);

/* Any function but `set_up` may be NULL. */
struct ump_game_hooks {
    const char *trait_names, *clock_names; /* from UMP_TRAITS and UMP_CLOCK */
    const ump_enum *const *enums;          /* TAG_enum for each UMP_ENUM; ends with NULL */
    ump_verb_code verbs[UMP_MOST_VERBS];   /* in the order of game.json, as are the phases */
    ump_phase_code phases[UMP_MOST_PHASES];
    ump_hook *end_phase;

    /* Fills in what the scenario left unset: every unit's `full` at least, and on a table its
     * width and depth. The core then starts any unset strength at full. It throws no dice. */
    ump_hook *set_up;

    /* Refuses a unit that is as no legal order could leave it, such as in a place over capacity.
     * After an order, only the units that changed are checked, so it must look at all the others.
     */
    ump_unit_hook *check;

    /* Brings the traits of a unit that has been split or merged into step with its full strength,
     * or refuses a unit that cannot be. */
    ump_unit_hook *regroup;

    /* The strength of a stand or a tray, which fights as a whole however little is left of it. */
    int (*piece)(ump_play *play, const ump_unit *unit);

    /* The type that a roster means by "general", if the rules have one under another name. */
    const char *general;

    /* Takes losses that have waited in the trait that "waiting_losses" names, which is now 0. */
    void (*suffer)(ump_play *play, ump_unit *unit, int losses);

    /* Takes the test of a unit in play that has the trait that "owed_tests" names, and clears it.
     */
    ump_unit_hook *test;

    /* Follows up losses that the umpire enters himself, once they have been taken. */
    ump_unit_hook *after_losses;

    /* Whether a hidden unit may be attacked and not be revealed by the core. */
    bool (*stays_hidden)(ump_play *play, const ump_unit *target);

    /* After each order: the winner, or UMP_UNSET. Failing that, the core ends a game in which a
     * side has nothing left in play, or which has passed its limit of turns. */
    int (*judge)(ump_play *play);

    /* Amends a line as the rules of small-arms fire do. Either end may be a bare place, given as a
     * unit of strength 1 and default traits that is not in the roster and has no name. */
    void (*sight)(ump_play *play, ump_unit *from, ump_unit *to, ump_line *line);

    /* The rest list orders, and leave the position as it is. The first two run once, and then the
     * other two for each unit in play. */
    ump_hook *side_owes, *suggest_for_side;
    ump_unit_hook *owes, *suggest;
};

#endif
