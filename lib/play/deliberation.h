/* What the parts of the careful player share while it chooses an order. */
#ifndef UMP_PLAY_DELIBERATION_H
#define UMP_PLAY_DELIBERATION_H

#include "play/appraisal.h"
#include "play/careful.h"

/* A place that a unit might go to. */
typedef struct ump_prospect {
    ump_place place;
    int facing, promise;
} ump_prospect;

struct ump_careful {
    ump_appraisal appraisal;
    ump_foresight foresight;
    ump_prospect *prospects;
    int prospect_count, prospect_capacity;

    const ump_situation *situation;
    ump_order *best; /* so far */
    int best_score;
    bool has_best;
};

/* careful.c */

/* Whether the game has refused this order, or so many of its unit's that the rest are given up. */
bool ump_is_ruled_out(const ump_careful *careful, const ump_order *order);

/* Makes it the best order, if it scores more than the best so far. */
void ump_propose(ump_careful *careful, const ump_order *order, int score);

/* What an order does for the side, over giving none. */
typedef struct ump_gain {
    int cost;    /* its own losses */
    int balance; /* the enemy's, less those */
} ump_gain;

/* `idle` is what ump_expect gives for no order. False if it is refused. */
bool ump_find_gain(ump_careful *careful, const ump_order *order, ump_horizon horizon,
                   const int idle[2], ump_gain *gain);

/* manoeuvres.c */

/* Whether it is for ump_choose_manoeuvre to weigh. */
bool ump_is_manoeuvre(const ump_position *position, const ump_order *order);

/* Proposes the best move of the next unit that can do better than to stand. */
void ump_choose_manoeuvre(ump_careful *careful);

#endif
