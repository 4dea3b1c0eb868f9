/* What is kept of one lineup's games. It takes the same room however many there are. */
#ifndef UMP_STUDY_BATTLE_TOTALS_H
#define UMP_STUDY_BATTLE_TOTALS_H

#include "odds/odds.h"
#include "study/playout.h"

/* What is measured of each game. Where there is one for each side, the second side's follows. */
enum {
    UMP_WINS_MEASURE,
    UMP_DRAWS_MEASURE = UMP_WINS_MEASURE + 2,
    UMP_LOSSES_MEASURE,
    UMP_KEEPS_HALF_MEASURE = UMP_LOSSES_MEASURE + 2,
    UMP_TURNS_MEASURE,
    UMP_BATTLE_MEASURES
};

/* The member of a report that holds a measure, and the side under which it stands there, or -1. */
typedef struct ump_battle_measure {
    const char *key;
    int side;
} ump_battle_measure;

extern const ump_battle_measure ump_battle_measures[UMP_BATTLE_MEASURES];

/* The member of a unit in a report that holds each of its facts. */
extern const char *const ump_unit_facts[UMP_UNIT_FACTS];

/* The sum gives a mean such as 0.55, where a running one would give 0.5499999. */
typedef struct ump_measured {
    ump_sample sample;
    double sum;
} ump_measured;

/* Some of the games: how many, and the number of the first. */
typedef struct ump_some_games {
    int count, first;
} ump_some_games;

typedef struct ump_battle_totals {
    int games, unit_count, last_turn;
    ump_measured measures[UMP_BATTLE_MEASURES];
    ump_measured differences[UMP_BATTLE_MEASURES];      /* from the base, game by game */
    ump_some_games changed;                             /* that did not go as the base's did */
    ump_some_games ends[UMP_BATTLE_ENDS][UMP_DRAW + 1]; /* by the winner */
    ump_some_games *lengths;                            /* by the number of turns */
    double (*units)[UMP_UNIT_FACTS];
    double orders;
    unsigned basis;
} ump_battle_totals;

/* False for want of memory. Free them even then. */
bool ump_battle_totals_init(ump_battle_totals *totals, const ump_position *start);
void ump_battle_totals_free(ump_battle_totals *totals);

/* Counts the next game. `base` is the game of the same seed that it is set against. */
void ump_count_playout(ump_battle_totals *totals, const ump_playout *playout,
                       const ump_playout *base);

/* A mean, and its 95% interval. */
typedef struct ump_estimate {
    double mean, interval[2];
} ump_estimate;

ump_estimate ump_estimate_measure(const ump_battle_totals *totals, int measure);
ump_estimate ump_estimate_difference(const ump_battle_totals *totals, const ump_battle_totals *base,
                                     int measure);

#endif
