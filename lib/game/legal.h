/* The orders that are legal in a position. Each is found by trying it, so none can be wrong. */
#ifndef UMP_GAME_LEGAL_H
#define UMP_GAME_LEGAL_H

#include "game/referee.h"

typedef enum ump_listing_depth {
    UMP_ONLY_DUE,
    UMP_IN_BRIEF, /* with one facing for each place, and no choice spelt out */
    UMP_IN_FULL
} ump_listing_depth;

enum { UMP_EVERY_UNIT = -1 };

typedef struct ump_legal {
    ump_order_list list;
    bool is_cut;      /* it stopped at a limit */
    bool is_complete; /* it has every order of a unit that acts alone */

    ump_referee *lister, *trial;
    const ump_position *position;
    ump_listing_depth depth;
    int trials_left;
    uint64_t *seen; /* a hash table of what the listed orders do */
    int seen_capacity;
} ump_legal;

/* Lists the orders of one unit, or of all. Start from `{0}`, and use it as often as need be. */
bool ump_list_legal(ump_legal *legal, const ump_position *position, int unit,
                    ump_listing_depth depth, ump_error **error);

void ump_legal_release(ump_legal *legal);

#endif
