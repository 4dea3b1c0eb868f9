/* What one side makes of a position: what each unit is worth and is for, and where it should be. */
#ifndef UMP_PLAY_APPRAISAL_H
#define UMP_PLAY_APPRAISAL_H

#include "game/victory.h"
#include "play/drill.h"

/* Whatever cannot attack is kept back as a leader is. */
typedef enum ump_arm { UMP_TROOPS, UMP_GUNS, UMP_LEADER } ump_arm;

/* What is known of a unit on the board. */
typedef struct ump_profile {
    const ump_unit *unit;
    int worth, fitness;
    int kind;
    ump_abilities abilities;
    ump_arm arm;
    int power; /* what a turn's attacks gain it, against an average enemy */
} ump_profile;

static inline bool ump_is_fugitive(const ump_profile *profile)
{
    return profile->arm == UMP_LEADER && profile->unit->state == UMP_ROUTED;
}

/* How far from its centre a unit could strike next turn. */
static inline long long ump_sweep_of(const ump_board *board, const ump_profile *profile)
{
    int size = board->kind == UMP_TABLE ? profile->unit->width + profile->unit->depth : 0;
    return (long long)size + profile->abilities.pace + ump_max(profile->abilities.reach, 1);
}

enum { UMP_MOST_COMRADES = 4 };

/* An enemy that the unit at hand could strike, or be struck by. */
typedef struct ump_foe {
    const ump_profile *profile;
    unsigned ground;
    int comrades[UMP_MOST_COMRADES]; /* his ranges to the nearest of the unit's friends, in order */
    int elsewhere;                   /* the most harm that he could do to any of its friends */
} ump_foe;

typedef struct ump_appraisal {
    ump_drill drill;
    const ump_position *position;
    int side;
    ump_generator whims; /* so that no two games open alike */

    ump_scales scales;
    int *worths;
    int worth_capacity;

    ump_profile *profiles;
    int profile_count, profile_capacity;

    /* The unit at hand. */
    const ump_profile *own;
    ump_foe *foes;
    int foe_count, foe_capacity;
    const ump_objective *objective; /* that it is making for, or NULL */
    ump_place goal;                 /* the middle of that, or else the enemy or its friends */
    int near_enough;                /* to a goal that is no objective */
    int eagerness;                  /* the worth of a whole move towards it */
} ump_appraisal;

/* appraisal.c */

/* Free it even if this fails. */
bool ump_appraisal_init(ump_appraisal *appraisal);
void ump_appraisal_free(ump_appraisal *appraisal);

/* Sets the scales and the profiles, and is false for want of memory. The position must last for as
 * long as it is asked about. */
bool ump_appraise(ump_appraisal *appraisal, const ump_position *position, int side);

/* Makes it the unit at hand, with its foes and its goal. False for a dummy, or a unit that is not
 * on the board. */
bool ump_take_in_hand(ump_appraisal *appraisal, const ump_unit *unit);

/* NULL if there is none on the board. It is a leader only if there is nobody else. */
const ump_unit *ump_nearest_foe(const ump_appraisal *appraisal, ump_place from);

/* worths.c */

/* Sets the worth of each unit, and of its profile. */
void ump_set_worths(ump_appraisal *appraisal);

/* goals.c */

void ump_choose_goal(ump_appraisal *appraisal);

/* What the unit at hand would give to be at its goal, if it stood as `unit` does. */
int ump_cost_of_way(const ump_appraisal *appraisal, const ump_unit *unit);

/* placement.c */

/* Finds what else each foe could attack. It comes before the two questions below. */
void ump_size_up_foes(ump_appraisal *appraisal);

/* A quick guess at the best that the unit at hand could do at a place. `facing` gets the way that
 * it should face there. */
int ump_promise_of(ump_appraisal *appraisal, ump_place place, int *facing);

/* How well the unit at hand stands in the referee's position, which may follow an order. */
int ump_merit_of(ump_appraisal *appraisal, ump_referee *referee);

#endif
