#include "dice/tally_log.h"

void ump_tally_log_add(ump_tally_log *log, ump_logged_tally tally)
{
    log->is_incomplete |= log->count == UMP_MOST_TALLIES;
    if (!log->is_incomplete)
        log->tallies[log->count++] = tally;
    log->dice += tally.dice;
}

void ump_tally_log_replay(const ump_tally_log *log, ump_generator *generator, int *outcome)
{
    /* Backwards, so that a field with several tallies starts from what it held before the first. */
    for (int i = log->count - 1; i >= 0; i--)
        outcome[log->tallies[i].slot] = log->tallies[i].before;

    ump_generator local = *generator; /* which stays in registers */
    for (const ump_logged_tally *tally = log->tallies; tally < log->tallies + log->count; tally++) {
        const int *scores = tally->scores.of + 1;
        int total = outcome[tally->slot];
        for (int left = tally->dice; left > 0; left--)
            total += scores[ump_generator_below(&local, 6)];
        outcome[tally->slot] = ump_min(total, tally->cap);
    }
    *generator = local;
}
