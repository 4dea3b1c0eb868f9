#include "dice/script.h"

void ump_script_add(ump_script *script, ump_scripted_tally tally)
{
    script->overflowed |= script->count == UMP_MOST_TALLIES;
    if (!script->overflowed)
        script->tallies[script->count++] = tally;
    script->dice += tally.dice;
}

void ump_script_replay(const ump_script *script, ump_generator *generator, int *outcome)
{
    /* Backwards, so that a field with several tallies starts from what it held before the first. */
    for (int i = script->count - 1; i >= 0; i--)
        outcome[script->tallies[i].slot] = script->tallies[i].before;

    ump_generator local = *generator; /* which stays in registers */
    for (const ump_scripted_tally *tally = script->tallies; tally < script->tallies + script->count;
         tally++) {
        const int *scores = tally->scores.of + 1;
        int total = outcome[tally->slot];
        for (int left = tally->dice; left > 0; left--)
            total += scores[ump_generator_below(&local, 6)];
        outcome[tally->slot] = ump_min(total, tally->cap);
    }
    *generator = local;
}
