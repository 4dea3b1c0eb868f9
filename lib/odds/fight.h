/* What a fight to the finish means, for the exact solver and the simulation alike. */
#ifndef UMP_ODDS_FIGHT_H
#define UMP_ODDS_FIGHT_H

#include "odds/odds.h"

typedef enum ump_ending {
    UMP_ATTACKER_WINS,
    UMP_DEFENDER_WINS,
    UMP_MUTUAL_DESTRUCTION,
    UMP_BOTH_BREAK,
    UMP_STALEMATE,
    UMP_ROUND_LIMIT,
    UMP_ENDINGS
} ump_ending;

/* The fields of a fight's outcome: both total losses, both states, and the ending. */
enum { UMP_FIGHT_LOSSES = 0, UMP_FIGHT_STATES = 2, UMP_FIGHT_ENDING = 4, UMP_FIGHT_FIELDS };

typedef struct ump_fight {
    const ump_finish *declared;
    int strengths[UMP_SIDES]; /* at the start */
    int breaks[UMP_SIDES];    /* the total loss at which each side is out */
} ump_fight;

/* Fails unless the request's action can be fought to a finish. */
bool ump_fight_check(const ump_request *request, ump_error **error);

void ump_fight_declare_fields(ump_odds *odds);
ump_fight ump_fight_of(const ump_odds *odds);

/* What a round's outcome says of each side. */
static inline void ump_fight_states(const ump_fight *fight, const int *round, int states[UMP_SIDES])
{
    for (int side = 0; side < UMP_SIDES; side++) {
        int slot = fight->declared->states[side];
        states[side] = slot < 0 ? UMP_HOLDS : round[slot];
    }
}

static inline bool ump_both_hold(const int states[UMP_SIDES])
{
    return states[UMP_ATTACKER] == UMP_HOLDS && states[UMP_DEFENDER] == UMP_HOLDS;
}

static inline bool ump_fight_is_over(const ump_fight *fight, const int lost[UMP_SIDES])
{
    return lost[UMP_ATTACKER] >= fight->breaks[UMP_ATTACKER] ||
           lost[UMP_DEFENDER] >= fight->breaks[UMP_DEFENDER];
}

/* Adds a round's losses to the totals. */
void ump_fight_add_losses(const ump_fight *fight, const int *round, int lost[UMP_SIDES]);

/* The state that the next round starts from: zero, but for the integers that are carried. */
void ump_fight_carry(const ump_fight *fight, const int *round, int next[UMP_MOST_STATE]);

/* Who has won, going by the sides' states. If both hold, the ending is `undecided`. */
ump_ending ump_ending_of(int attacker, int defender, ump_ending undecided);

/* The outcome of a fight that stops with these total losses, and these states after its last round.
 * If neither side is out, the ending is `undecided`. */
void ump_fight_outcome(const ump_fight *fight, const int lost[UMP_SIDES], const int last[UMP_SIDES],
                       ump_ending undecided, int outcome[UMP_FIGHT_FIELDS]);

/* The chance of each ending. */
void ump_fight_endings(const ump_odds *odds, double chances[UMP_ENDINGS]);

/* Two endings arise only under some rules and options, and are not listed otherwise. */
static inline bool ump_ending_is_listed(int ending, double chance)
{
    return chance > 0 || (ending != UMP_BOTH_BREAK && ending != UMP_ROUND_LIMIT);
}

/* A sentence on whether morale was tested. */
const char *ump_fight_morale_note(const ump_request *request);

extern const ump_option ump_ending_options[UMP_ENDINGS];

#endif
