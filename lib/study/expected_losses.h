/* The exact odds of the losses in a game's rulings, each worked out once. */
#ifndef UMP_STUDY_EXPECTED_LOSSES_H
#define UMP_STUDY_EXPECTED_LOSSES_H

#include "odds/states.h"
#include "resolve/request.h"

#include <jansson.h>

/* A ruling's request, and what each party loses if the outcome gives no number but is its end. */
typedef struct ump_stakes {
    const ump_request *request;
    int strengths[UMP_SIDES];
    const int *pieces; /* as the ruling has them */
} ump_stakes;

/* Start from all zeros. */
typedef struct ump_loss_book {
    json_t *pages; /* the place in `odds` of each stakes, by their words */
    ump_states *odds;
    int count, capacity;
    double work;
} ump_loss_book;

/* Whether the action's outcome can cost either party anything. */
bool ump_costs_losses(const ump_action_def *action);

void ump_read_losses(const ump_stakes *stakes, const int *outcome, int losses[UMP_SIDES]);

/* The place in the book's `odds` of the chance of each pair of losses, the attacker's first. Those
 * are empty if they are too large to work out. -1 for want of memory. */
int ump_look_up_losses(ump_loss_book *book, const ump_stakes *stakes);

void ump_loss_book_free(ump_loss_book *book);

#endif
