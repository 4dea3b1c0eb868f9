#include "dice/spread.h"

#include <math.h>

/* What a place costs to keep, so that the budget also bounds memory. */
enum { PLACE_COST = 40 };

/* Rounding errors stay far below one part in this. */
#define MOST_ROUNDED_THROWS 1e12

ump_spread *ump_spread_new(ump_spreads *spreads, int lowest, int last)
{
    if (!ump_spend(spreads, PLACE_COST * (last + 1.0)))
        return NULL;
    size_t size = (size_t)last + 1;
    ump_spread *spread = ump_arena_take(&spreads->arena, 1, sizeof *spread);
    double *memory = ump_arena_take(&spreads->arena, 2 * size + 1, sizeof *memory);
    if (!spread || !memory)
        return NULL;
    *spread = (ump_spread){lowest, last, memory, memory + size, NULL, 0, false};
    return spread;
}

const ump_spread *ump_spread_end(ump_spreads *spreads, ump_spread *spread, uint64_t throws)
{
    for (int place = spread->last; place >= 0; place--) {
        double chance = spread->exactly[place] < UMP_TINY ? 0 : spread->exactly[place];
        spread->exactly[place] = chance;
        spread->at_least[place] = spread->at_least[place + 1] + chance;
        spread->has_negligible_total |= chance > 0 && chance < UMP_NEGLIGIBLE;
    }
    spread->throws = throws;
    if (throws)
        spread->ways = ump_arena_take(&spreads->arena, (size_t)spread->last + 1, sizeof(uint64_t));
    return !throws || spread->ways ? spread : NULL;
}

const ump_spread *ump_spread_end_of(ump_spreads *spreads, ump_spread *spread, double throws)
{
    if (throws > MOST_ROUNDED_THROWS)
        return ump_spread_end(spreads, spread, 0);
    /* Thirds and halves keep their fractions for longer than sixths do. */
    uint64_t common = (uint64_t)throws;
    for (int place = 0; place <= spread->last; place++) {
        double ways = round(spread->exactly[place] * throws);
        spread->exactly[place] = ways / throws;
        common = ump_gcd(common, (uint64_t)ways);
    }
    if (!ump_spread_end(spreads, spread, (uint64_t)throws / common))
        return NULL;
    for (int place = 0; spread->throws && place <= spread->last; place++)
        spread->ways[place] = (uint64_t)round(spread->exactly[place] * throws) / common;
    return spread;
}

double ump_spread_throws(const ump_spread *spread)
{
    return spread->throws ? (double)spread->throws : INFINITY;
}

const ump_spread *ump_spread_sum(ump_spreads *spreads, const ump_spread *a, const ump_spread *b,
                                 bool subtracts)
{
    if (!a || !b || !ump_spend(spreads, 3 * (a->last + 1.0) * (b->last + 1.0)))
        return NULL;
    int lowest = a->lowest + (subtracts ? -(b->lowest + b->last) : b->lowest);
    ump_spread *sum = ump_spread_new(spreads, lowest, a->last + b->last);
    if (!sum)
        return NULL;
    for (int j = 0; j <= b->last; j++) {
        double *shifted = sum->exactly + (subtracts ? b->last - j : j);
        for (int i = 0; b->exactly[j] > UMP_NEGLIGIBLE && i <= a->last; i++)
            shifted[i] += a->exactly[i] > UMP_NEGLIGIBLE ? b->exactly[j] * a->exactly[i] : 0;
    }
    return ump_spread_end_of(spreads, sum, ump_spread_throws(a) * ump_spread_throws(b));
}

const ump_spread *ump_spread_certain(ump_spreads *spreads, int total)
{
    ump_spread *spread = ump_spread_new(spreads, total, 0);
    if (!spread)
        return NULL;
    spread->exactly[0] = 1;
    return ump_spread_end_of(spreads, spread, 1);
}

ump_chance ump_spread_between(const ump_spread *spread, int first, int last)
{
    ump_chance chance = {0, 0, spread->throws};
    for (int place = ump_max(first, 0); place <= ump_min(last, spread->last); place++) {
        chance.p += spread->exactly[place];
        chance.numerator += spread->throws ? spread->ways[place] : 0;
    }
    return chance;
}
