/* The tallies of one run of a resolver. If they were its only dice it saw no face, so every run is
 * the same but for their totals, and a simulation need only throw them again. */
#ifndef UMP_DICE_TALLY_LOG_H
#define UMP_DICE_TALLY_LOG_H

#include "dice/generator.h"

#include <umpire/ruleset.h>

enum { UMP_MOST_TALLIES = 4 };

typedef struct ump_logged_tally {
    int slot, before, cap; /* the field, and what it held */
    int dice;
    ump_scores scores;
} ump_logged_tally;

typedef struct ump_tally_log {
    ump_logged_tally tallies[UMP_MOST_TALLIES];
    int count;
    long long dice;
    bool is_incomplete; /* the run did more than the log can say */
} ump_tally_log;

void ump_tally_log_add(ump_tally_log *log, ump_logged_tally tally);

/* Turns the outcome of one run into that of the next, with the faces that a ruling would draw. */
void ump_tally_log_replay(const ump_tally_log *log, ump_generator *generator, int *outcome);

#endif
