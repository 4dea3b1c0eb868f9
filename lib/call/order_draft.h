/* An order in shorthand, with its words sorted by what they are for. */
#ifndef UMP_CALL_ORDER_DRAFT_H
#define UMP_CALL_ORDER_DRAFT_H

#include "base/grid.h"
#include "game/position.h"
#include "resolve/request.h"

/* Each word of a part follows a space. */
typedef struct ump_order_draft {
    const ump_position *position;
    const ump_verb *verb;
    ump_text units, targets, goal, settings;
    int unit_count, target_count;
    bool at_targets;
    bool has_model;          /* from which it takes any units that it does not name */
    ump_request own, passed; /* what has been guessed for the verb, and for its action */
    ump_grid numbers;        /* that came without a key, in one row */
    bool takes_dice;
    int trailing;    /* how many of the last of those could be dice */
    int surely_dice; /* and how many are a run, or follow one */
    int after_dice;  /* how many words follow those, counted by their spaces */
    bool failed;
} ump_order_draft;

void ump_order_draft_start(ump_order_draft *draft, const ump_position *position,
                           const ump_verb *verb);

/* Sorts the words that follow the verb. */
void ump_order_draft_take(ump_order_draft *draft, const char *text);

/* A value that is no good keeps its key, so that the refusal can say what is wrong with it. */
void ump_order_draft_give(ump_order_draft *draft, const char *key, const char *value);

/* Whether it has a setting for the same thing as this one, or as this key. */
bool ump_order_draft_has(ump_order_draft *draft, const char *word);

/* Takes the model's units, targets and goal, where it has none of its own. */
void ump_order_draft_inherit_names(ump_order_draft *draft, const ump_order_draft *model);

/* Appends the order, with any other settings of the model, which may be NULL. */
void ump_order_draft_write(ump_order_draft *draft, ump_order_draft *model, ump_text *order);

/* Frees the draft. `order` inherits any want of memory. */
void ump_order_draft_end(ump_order_draft *draft, ump_text *order);

void ump_order_draft_put(ump_text *part, const char *word);

/* Frees the fault, which is only a wrong guess unless memory ran out. True if there is none. */
bool ump_order_draft_went_well(ump_order_draft *draft, ump_error *fault);

#endif
