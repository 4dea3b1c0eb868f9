#include "baseline.h"

#include "dice/generator.h"

#include <stdlib.h>

enum { POOL = 48 };

/* Row n is the chance of each number of ones among n dice. */
static double *binomials(size_t size)
{
    double *chances = calloc(size * size, sizeof *chances);
    if (!chances)
        abort();
    chances[0] = 1;
    for (size_t n = 1; n < size; n++)
        for (size_t k = 0; k <= n; k++)
            chances[n * size + k] =
                chances[(n - 1) * size + k] * 5 / 6 + (k ? chances[(n - 1) * size + k - 1] / 6 : 0);
    return chances;
}

/* The kills of `dice` dice, with all that would exceed `cap` added to it. Returns the most. */
static size_t capped(const double *chances, size_t dice, size_t cap, double *restrict kills)
{
    size_t most = dice < cap ? dice : cap;
    for (size_t k = 0; k <= most; k++)
        kills[k] = chances[k];
    for (size_t k = most + 1; k <= dice; k++)
        kills[most] += chances[k];
    return most;
}

double baseline_firefight(int units)
{
    size_t size = (size_t)units + 1;
    double *chances = binomials(size);
    double *reached = calloc(size * (size + 2), sizeof *reached); /* by both sides' losses */
    if (!reached)
        abort();
    double *restrict own = reached + size * size;
    double *restrict theirs = own + size;
    reached[0] = 1;
    for (size_t i = 0; i + 1 < size; i++) {
        for (size_t j = 0; j + 1 < size; j++) {
            size_t attackers = size - 1 - i;
            size_t defenders = size - 1 - j;
            size_t down = capped(chances + defenders * size, defenders, attackers, own);
            size_t across = capped(chances + attackers * size, attackers, defenders, theirs);
            double chance = reached[i * size + j] / (1 - own[0] * theirs[0]);
            for (size_t k = 0; k <= down; k++) {
                double *restrict row = reached + (i + k) * size + j;
                double factor = chance * own[k];
                for (size_t l = 0; factor > 1e-150 && l <= across; l++) /* no denormals */
                    row[l] += factor * theirs[l];
            }
        }
    }
    double wins = 0;
    for (size_t i = 0; i + 1 < size; i++)
        wins += reached[i * size + size - 1];
    free(chances);
    free(reached);
    return wins;
}

long baseline_melees(uint64_t seed, long count)
{
    enum { KILLED, ATTACKER_KILLED, SURRENDERS, ATTACKER_RETREATS, RETREATS, FATES };
    ump_generator generator = ump_generator_seeded(seed);
    volatile long fates[FATES] = {0}; /* so that no branch is optimised away */
    for (long i = 0; i < count; i++) {
        int attack = 1 + ump_generator_below(&generator, 6);
        if (attack >= 5) {
            fates[KILLED]++;
            continue;
        }
        int defence = 1 + ump_generator_below(&generator, 6);
        if (defence == 6)
            fates[ATTACKER_KILLED]++;
        else if (defence == 1)
            fates[SURRENDERS]++;
        else if (defence > attack)
            fates[ATTACKER_RETREATS]++;
        else
            fates[RETREATS]++;
    }
    return fates[KILLED];
}

double baseline_pools(uint64_t seed, long trials)
{
    ump_generator generator = ump_generator_seeded(seed);
    long histogram[POOL + 1] = {0};
    for (long trial = 0; trial < trials; trial++) {
        int ones = 0;
        for (int die = 0; die < POOL; die++)
            ones += ump_generator_below(&generator, 6) == 0;
        histogram[ones]++;
    }
    double mean = 0;
    for (int ones = 0; ones <= POOL; ones++)
        mean += (double)histogram[ones] * ones / (double)trials;
    return mean;
}
