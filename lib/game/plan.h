/* How a ruleset is played: its game.json, compiled against the rules in force. */
#ifndef UMP_GAME_PLAN_H
#define UMP_GAME_PLAN_H

#include "resolve/turn.h"
#include "rules/game_section.h"

#include <umpire/internal/game.h>

enum { UMP_MOST_VARIED = 4 };

typedef struct ump_verb {
    ump_action_def own; /* its name, help, usage and parameters */
    ump_verb_code code;
    const ump_action_def *action; /* takes the umpire's other words; may be NULL */
    int range_param;              /* of that action, or -1 */
    int units[2], targets[2];     /* the fewest and the most that it names */
    bool by_umpire;               /* one of the core's, which no sequence binds */
    bool takes_words;             /* one of those, whose words have a form of their own */
    bool is_unlisted;             /* it enters something that happened, and is no player's choice */
    bool at_friends;              /* its targets need not be enemies */

    /* What a list of legal orders tries, besides each target. */
    bool varies_to, varies_at, varies_facing;
    ump_setting varied[UMP_MOST_VARIED];
    int varied_count;
} ump_verb;

/* A mask of the traits, and one of the clock. */
typedef struct ump_resets {
    uint32_t traits, clock;
} ump_resets;

typedef enum ump_next_side { UMP_SAME_SIDE, UMP_OTHER_SIDE, UMP_FIRST_SIDE } ump_next_side;
typedef enum ump_ending { UMP_ENDS_PHASE, UMP_ENDS_SIDES_TURN, UMP_ENDS_TURN } ump_ending;

/* What follows a phase, if a figure has a value. */
typedef struct ump_sequel {
    ump_key figure; /* NULL if it always does */
    int value;
    int phase;
    ump_next_side side;
    ump_ending ending;
} ump_sequel;

typedef struct ump_phase {
    uint64_t verbs;      /* a mask */
    ump_citation source; /* what says that it has those orders and no others */
    ump_resets resets;
    ump_sequel *sequels; /* the first that holds is followed, and the last always holds */
} ump_phase;

typedef struct ump_plan {
    const ump_rules *rules;
    const struct ump_game_hooks *hooks;

    int board_kind;          /* -1 if there can be no board */
    bool facings_in_degrees; /* in the orders that we write */
    const char *strength_unit;
    ump_terrain_kind *terrain;
    int terrain_count;
    ump_option *sites;
    int site_count;

    ump_action_def traits, clock;   /* declared as parameters are */
    int waiting_losses, owed_tests; /* traits, or -1 */
    uint32_t codes;         /* a bit for each trait whose number would tell an umpire nothing */
    uint32_t naming_traits; /* those that hold a unit's number */
    uint32_t secret_traits, secret_clock; /* known only to the unit's side, and to the active one */
    uint32_t yielded_names; /* a bit for each of the core's values whose name a trait has */

    ump_option phase_names[UMP_MOST_PHASES];
    ump_phase phases[UMP_MOST_PHASES];
    int phase_count;

    ump_verb *verbs;
    int verb_count;
    int next_verb, loss_verb, set_verb, add_verb, split_verb, merge_verb, rename_verb, note_verb;
    int write_verb, hide_verb, reveal_verb;
    ump_param marker_flag; /* the one parameter of `hide` */
} ump_plan;

/* The traits that any phase resets. */
static inline uint32_t ump_reset_traits(const ump_plan *plan)
{
    uint32_t traits = 0;
    for (int phase = 0; phase < plan->phase_count; phase++)
        traits |= plan->phases[phase].resets.traits;
    return traits;
}

/* sequence.c: the order "next". */
ump_order_fn ump_end_phase;

/* umpire_orders.c: adds `loss`, `set` and the orders that change an army, for which there must be
 * room. They come last, so a ruleset's own order of the same name is the one that is found. */
enum { UMP_UMPIRE_VERBS = 10 };
void ump_add_umpires_verbs(ump_plan *plan);

/* free_play.c: for a ruleset with no hooks, every action is an order. These hooks also run any
 * game that it declares. */
extern const struct ump_game_hooks ump_free_play_hooks;
ump_order_fn ump_act_freely;

#endif
