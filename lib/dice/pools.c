#include "dice/pools.h"

#include <math.h>
#include <stdlib.h>

/* A fight to the finish asks for every pool up to its largest, so smaller ones are all kept. */
enum { ALWAYS_KEPT = 512 };

/* The pools of every size that are scored alike. */
typedef struct ump_pool_family {
    struct ump_pool_family *next;
    int pool_count, side_count;
    int sides[UMP_LONGEST_CHAIN];
    const ump_spread *die; /* what one die comes to */
    int kinds;             /* its different scores */
    const ump_spread *small[ALWAYS_KEPT + 1];
    struct large_spread {
        struct large_spread *next;
        int count;
        const ump_spread *spread;
    } * large;
    unsigned char of[];
} family;

/* One die of one pool, after any reroll. */
static const ump_spread *own_score(ump_spreads *spreads, const unsigned char *of, int sides)
{
    int best = 0;
    int rerolled = 0;
    for (int side = 0; side < sides; side++) {
        best = ump_max(best, of[side] & UMP_SCORE_BITS);
        rerolled += (of[side] & UMP_REROLLED) != 0;
    }
    ump_spread *spread = ump_spread_new(spreads, 0, best);
    double throws = (double)sides * sides;
    for (int side = 0; spread && side < sides; side++)
        spread->exactly[of[side] & UMP_SCORE_BITS] +=
            (rerolled + (of[side] & UMP_REROLLED ? 0 : sides)) / throws;
    return spread ? ump_spread_end_of(spreads, spread, throws) : NULL;
}

/* A die that scores N throws N dice, each of which comes to `onward`. */
static const ump_spread *compound(ump_spreads *spreads, const ump_spread *own,
                                  const ump_spread *onward)
{
    ump_spread *spread =
        own && onward ? ump_spread_new(spreads, 0, own->last * onward->last) : NULL;
    const ump_spread *dice = spread ? ump_spread_certain(spreads, 0) : NULL;
    for (int score = 0; dice && score <= own->last; score++) {
        for (int total = 0; total <= dice->last; total++)
            spread->exactly[total] += own->exactly[score] * dice->exactly[total];
        dice = ump_spread_sum(spreads, dice, onward, false);
    }
    if (!dice)
        return NULL;
    return ump_spread_end_of(spreads, spread,
                             ump_spread_throws(own) * pow(ump_spread_throws(onward), own->last));
}

static const ump_spread *one_die(ump_spreads *spreads, const ump_scoring *scoring)
{
    int pool = scoring->pool_count - 1;
    const unsigned char *of = scoring->of + scoring->side_count - scoring->sides[pool];
    const ump_spread *die = own_score(spreads, of, scoring->sides[pool]);
    while (pool-- > 0) {
        of -= scoring->sides[pool];
        die = compound(spreads, own_score(spreads, of, scoring->sides[pool]), die);
    }
    return die;
}

/* Byte by byte, because a wide load of bytes that were only just stored stalls the processor. */
static bool is_family_for(const family *pools, const ump_scoring *scoring)
{
    if (pools->pool_count != scoring->pool_count)
        return false;
    for (int i = 0; i < scoring->pool_count; i++)
        if (pools->sides[i] != scoring->sides[i])
            return false;
    for (int i = 0; i < scoring->side_count; i++)
        if (pools->of[i] != scoring->of[i])
            return false;
    return true;
}

static family *find_family(ump_spreads *spreads, const ump_scoring *scoring)
{
    for (family *pools = spreads->pools; pools; pools = pools->next)
        if (is_family_for(pools, scoring))
            return pools;
    size_t size = sizeof(family) + (size_t)scoring->side_count;
    family *pools =
        ump_spend(spreads, 10.0 * (double)size) ? ump_arena_take(&spreads->arena, 1, size) : NULL;
    if (!pools || !(pools->die = one_die(spreads, scoring)) ||
        !(pools->small[0] = ump_spread_certain(spreads, 0)))
        return NULL;
    pools->pool_count = scoring->pool_count;
    pools->side_count = scoring->side_count;
    memcpy(pools->sides, scoring->sides, (size_t)scoring->pool_count * sizeof *pools->sides);
    memcpy(pools->of, scoring->of, (size_t)scoring->side_count);
    for (int score = 0; score <= pools->die->last; score++)
        pools->kinds += pools->die->exactly[score] > 0;
    pools->next = spreads->pools;
    spreads->pools = pools;
    return pools;
}

static void add_die(const ump_spread *die, const double *restrict before, int last,
                    double *restrict after)
{
    memset(after, 0, (size_t)(last + die->last + 1) * sizeof *after);
    for (int score = 0; score <= die->last; score++) {
        double chance = die->exactly[score];
        for (int total = 0; chance > 0 && total <= last; total++)
            after[total + score] += chance * before[total];
    }
    for (int total = 0; total <= last + die->last; total++)
        after[total] = after[total] < UMP_TINY ? 0 : after[total];
}

static const ump_spread *keep(ump_spreads *spreads, const double *chances, int last,
                              uint64_t throws)
{
    ump_spread *spread = ump_spread_new(spreads, 0, last);
    if (!spread)
        return NULL;
    memcpy(spread->exactly, chances, ((size_t)last + 1) * sizeof *chances);
    return ump_spread_end(spreads, spread, throws);
}

static const ump_spread *keep_small(ump_spreads *spreads, const ump_spread *die,
                                    const ump_spread *before, const double *chances)
{
    bool fits = die->throws && before->throws <= UINT64_MAX / die->throws;
    const ump_spread *spread =
        keep(spreads, chances, before->last + die->last, fits ? before->throws * die->throws : 0);
    for (int score = 0; spread && spread->throws && score <= die->last; score++)
        for (int total = 0; die->ways[score] && total <= before->last; total++)
            spread->ways[total + score] += before->ways[total] * die->ways[score];
    return spread;
}

static const ump_spread *keep_large(ump_spreads *spreads, family *pools, int count,
                                    const double *chances)
{
    struct large_spread *large = ump_arena_take(&spreads->arena, 1, sizeof *large);
    const ump_spread *spread = keep(spreads, chances, count * pools->die->last, 0);
    if (!large || !spread)
        return NULL;
    *large = (struct large_spread){pools->large, count, spread};
    pools->large = large;
    return spread;
}

/* Adds dice one by one to `spread`, which is of `known` dice. */
static const ump_spread *extend(ump_spreads *spreads, family *pools, const ump_spread *spread,
                                int known, int count)
{
    const ump_spread *die = pools->die;
    if (!ump_spend(spreads, (double)(count - known) * (count + known) * (die->last + 1) *
                                (pools->kinds + 2)))
        return NULL;
    size_t size = (size_t)count * (size_t)die->last + 1;
    double *scratch = malloc(2 * size * sizeof *scratch);
    if (!scratch)
        return NULL;
    const double *before = spread->exactly;
    for (int dice = known + 1; spread && dice <= count; dice++) {
        double *after = scratch + (size_t)(dice % 2) * size;
        add_die(die, before, (dice - 1) * die->last, after);
        before = after;
        if (dice <= ALWAYS_KEPT)
            spread = pools->small[dice] = keep_small(spreads, die, spread, after);
        else if (dice == count)
            spread = keep_large(spreads, pools, count, after);
    }
    free(scratch);
    return spread;
}

const ump_spread *ump_pool_spread(ump_spreads *spreads, const ump_scoring *scoring, int count)
{
    family *pools = find_family(spreads, scoring);
    if (!pools)
        return NULL;
    int known = ump_min(count, ALWAYS_KEPT);
    while (!pools->small[known])
        known--;
    const ump_spread *nearest = pools->small[known];
    for (const struct large_spread *large = pools->large; large && known < count;
         large = large->next) {
        if (large->count > known && large->count <= count) {
            known = large->count;
            nearest = large->spread;
        }
    }
    return known == count ? nearest : extend(spreads, pools, nearest, known, count);
}
