/* The tallies of one run of a resolver. If they were its only dice it saw no face, so every run is
 * the same but for their totals, and a simulation need only throw them again. */
#ifndef UMP_DICE_SCRIPT_H
#define UMP_DICE_SCRIPT_H

#include "dice/generator.h"
#include "dice/path.h"

typedef struct ump_scripted_tally {
    int slot, before, cap; /* the field, and what it held */
    int dice;
    ump_scores scores;
} ump_scripted_tally;

typedef struct ump_script {
    ump_scripted_tally tallies[UMP_MOST_TALLIES];
    int count;
    long long dice;
    bool overflowed;
} ump_script;

void ump_script_add(ump_script *script, ump_scripted_tally tally);

/* Turns the outcome of one run into that of the next, with the faces that a ruling would draw. */
void ump_script_replay(const ump_script *script, ump_generator *generator, int *outcome);

#endif
