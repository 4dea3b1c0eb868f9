/* The "game" section of rules, compiled. Rules have one of these if they declare that section, or
 * if a named modifier has a condition. */
#ifndef UMP_RULES_GAME_SECTION_H
#define UMP_RULES_GAME_SECTION_H

#include "rules/conditions.h"

#include <umpire/internal/game.h>

/* A phase keeps its orders in 64 bits, and one of them is `next`. */
enum { UMP_MOST_FREE_ORDERS = 61 };

/* In the order of ump_board_kind. */
enum { UMP_BOARD_KINDS = 3 };
extern const char *const ump_board_kind_names[UMP_BOARD_KINDS];

typedef struct ump_terrain_kind {
    const char *name, *symbol, *colour;
    bool edge; /* it lies between two cells */
    int cost;  /* of each inch or cell, or what crossing an edge adds */
} ump_terrain_kind;

/* Those from strength to state are in the order of their names in game_feeds.c. */
typedef enum ump_feed_kind {
    UMP_UNFED,
    UMP_FROM_STRENGTH,
    UMP_FROM_FULL,
    UMP_FROM_LOST,
    UMP_FROM_STATE,
    UMP_FROM_TRAIT,
    UMP_FROM_TERRAIN
} ump_feed_kind;

/* Where a game finds a parameter. */
typedef struct ump_feed {
    ump_feed_kind kind;
    int index;    /* of the trait or the terrain */
    int side;     /* whose it is */
    bool adds_up; /* over all the units of that side that the order names */
} ump_feed;

/* What a game does with one action. */
typedef struct ump_order_rules {
    ump_feed *feeds;            /* by parameter */
    int writes[UMP_MOST_STATE]; /* by field: the trait that takes its value, or -1 */
    const ump_condition *unless;
    int sets[UMP_MOST_TRAITS]; /* the values that it leaves its units with, or UMP_UNSET */
    int reach;                 /* of a combat, in UMP_INCH, or UMP_UNSET */
    bool is_free;              /* it does not use up the unit's order for the phase */
    bool rallies;              /* its state stands even if it is better than the unit's */

    /* If it is the plain move: a trait, or else -1 and a distance, which may be UMP_UNSET. */
    int allowance_trait, allowance;

    /* If it is a test that losses call for. */
    int owed;       /* the trait that says so; -1 if it is no test */
    uint64_t after; /* a mask of the actions whose losses count */
    const ump_condition *when;
} ump_order_rules;

typedef enum ump_actors { UMP_ACTIVE_ACTS, UMP_OTHER_ACTS, UMP_BOTH_ACT } ump_actors;

typedef struct ump_phase_rules {
    const char *name, *help;
    uint64_t actions; /* a mask */
    uint32_t resets;  /* a mask of traits */
    ump_actors actors;
} ump_phase_rules;

typedef struct ump_game_section {
    struct json_t *built_in; /* the ruleset's game.json, or NULL */
    bool is_declared;        /* the section, and no game.json, says how the game is played */

    /* Those of a game.json come first, and then the section's. The game's own markers and the
     * traits that parameters imply come last. */
    ump_action_def traits;
    int first_declared_trait, end_of_declared_traits;
    int acted, untested_losses; /* markers, or -1 */

    int board_kind; /* -1 if there can be no board */
    int stacking;
    const char *strength_unit;
    ump_terrain_kind *terrain;
    int terrain_count, first_declared_terrain;
    unsigned blocks_sight, impassable; /* masks of terrain */

    /* Rules with a board and no move get a plain one, which has no action and follows theirs. */
    bool has_plain_move;
    ump_names order_names;
    ump_order_rules *orders; /* by action, and then the plain move */
    uint64_t phased;         /* a mask of the actions that some phase lists */
    ump_phase_rules phases[UMP_MOST_PHASES];
    int phase_count;
    bool is_simultaneous;
} ump_game_section;

/* game_section.c */

/* Compiles the section, and the conditions of the named modifiers. */
void ump_compile_game(ump_rules *rules, const ump_node *root);

/* Lays a variant's section over an earlier one, which is made if it is NULL. That becomes NULL if
 * memory runs out. */
void ump_merge_game(struct json_t **game, struct json_t *later);

/* game_traits.c */

void ump_compile_traits(ump_rules *rules, const ump_node *section);

/* Adds a trait that the game keeps for itself, and returns its place, or -1 with a fault. */
int ump_add_marker(ump_rules *rules, const ump_node *node, const char *name, ump_type type,
                   const char *help);

/* Adds a trait for each parameter that is from a table. There must be room for UMP_MOST_TRAITS. */
void ump_add_implied_traits(const ump_rules *rules, ump_action_def *traits);

/* The place of a trait, or -1 with a fault. */
int ump_pick_trait(const ump_rules *rules, const ump_node *node, const char *name);

/* The trait that a parameter would take from a unit. `*side` is whose. */
const char *ump_trait_for(const char *param, int *side);

/* game_feeds.c */

/* Ties each parameter and field to the trait or the terrain of its name. */
void ump_compile_feeds(ump_rules *rules, const ump_node *section);

/* An order's "takes": {PARAMETER: TRAIT}. */
void ump_compile_takes(ump_rules *rules, const ump_node *takes, int action);

/* The side that a parameter describes. */
int ump_owner_of(const ump_param *param);

/* game_sequence.c. The first adds markers, and the second may name them. */
void ump_add_sequence_markers(ump_rules *rules, const ump_node *section);
void ump_compile_sequence(ump_rules *rules, const ump_node *section);

#endif
