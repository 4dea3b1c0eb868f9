/* What an order may be expected to leave of each army. It never sees a game's own dice. */
#ifndef UMP_PLAY_FORESIGHT_H
#define UMP_PLAY_FORESIGHT_H

#include "game/referee.h"
#include "odds/states.h"

/* A whole share of anything, and what an ordinary unit is worth. All sums are in integers, so that
 * the player chooses alike on every platform. */
enum { UMP_ALL = 1 << 14 };

static inline int ump_share_of(int amount, int share)
{
    return (int)((long long)amount * share / UMP_ALL);
}

/* The share of a unit that is still fit to fight. */
int ump_fitness(const ump_position *position, const ump_unit *unit);

/* What a position is weighed by. */
typedef struct ump_scales {
    const int *worths; /* of each unit, when it is wholly fit */
    int victory;
} ump_scales;

/* A script that fails must not pass for a rule that forbids. */
typedef enum ump_trouble { UMP_NO_TROUBLE, UMP_SCRIPT_FAILS, UMP_NO_MEMORY } ump_trouble;

enum { UMP_SAMPLES = 12, UMP_SAMPLED_DICE = 61 };

typedef struct ump_foresight {
    ump_referee *lister;
    ump_referee *trial;      /* holds what came of ump_try_out */
    ump_referee *sequels[2]; /* take turns to end phases */
    ump_states outcomes;
    ump_order order;
    ump_trouble trouble;   /* once there is any, every order is taken to be refused */
    const ump_stop *fault; /* the script's, which lasts since no more is tried */

    /* Which twelfth of its faces each die shows in each sample. */
    unsigned char twelfths[UMP_SAMPLED_DICE][UMP_SAMPLES];
    int sample, thrown;
} ump_foresight;

/* Free it even if this fails. */
bool ump_foresight_init(ump_foresight *foresight);
void ump_foresight_free(ump_foresight *foresight);

/* Notes any trouble in the referee's last order or hook. False if there has been any at all. */
bool ump_goes_well(ump_foresight *foresight, const ump_referee *referee);

/* Has the lister list the offers of the units from `first` up to `end`, or none if in trouble. */
ump_order_list *ump_gather_offers(ump_foresight *foresight, const ump_position *position, int first,
                                  int end, int least_score);

/* Whether the order can be carried out, with middling dice. */
bool ump_try_out(ump_foresight *foresight, const ump_position *position, ump_order *order);

/* How far to look beyond an order. */
typedef enum ump_horizon { UMP_END_OF_PHASE, UMP_END_OF_NEXT_TURN } ump_horizon;

/* The mean worth of each side, if no other order is given before the horizon. `order` may be NULL
 * for none at all. False if it is refused. */
bool ump_expect(ump_foresight *foresight, const ump_scales *scales, const ump_position *position,
                const ump_order *order, ump_horizon horizon, int worths[2]);

#endif
