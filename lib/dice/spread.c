#include "dice/spread.h"

#include <stdlib.h>
#include <string.h>

/* A fight to the finish asks for every pool up to its largest, so smaller ones are all kept. */
enum { ALWAYS_KEPT = 512, FACES = 6 };

/* Below this a chance is taken as none, since denormal numbers are very slow. */
#define TINY 1e-300

/* The pools of every size that are scored alike. */
struct ump_spread_family {
    struct ump_spread_family *next;
    ump_scores scores;
    int kinds; /* distinct scores */
    int score[FACES], ways[FACES];
    int throws, best;
    const ump_spread *small[ALWAYS_KEPT + 1];
    struct large_spread {
        struct large_spread *next;
        int count;
        const ump_spread *spread;
    } * large;
};

typedef struct ump_spread_family family;

static void describe_die(family *die)
{
    for (int face = 1; face <= FACES; face++) {
        int kind = 0;
        while (kind < die->kinds && die->score[kind] != die->scores.of[face])
            kind++;
        die->kinds = ump_max(die->kinds, kind + 1);
        die->score[kind] = die->scores.of[face];
        die->ways[kind]++;
        die->best = ump_max(die->best, die->score[kind]);
    }
    /* Thirds and halves keep their fractions for longer than sixths do. */
    die->throws = FACES;
    for (int factor = 2; factor <= 3; factor++) {
        bool divides = true;
        for (int kind = 0; kind < die->kinds; kind++)
            divides &= die->ways[kind] % factor == 0;
        for (int kind = 0; divides && kind < die->kinds; kind++)
            die->ways[kind] /= factor;
        die->throws /= divides ? factor : 1;
    }
}

static const ump_spread *keep(ump_arena *arena, const double *chances, int highest, uint64_t throws)
{
    size_t size = (size_t)highest + 1;
    ump_spread *spread = ump_arena_take(arena, 1, sizeof *spread);
    double *memory = ump_arena_take(arena, 2 * size + 1, sizeof *memory);
    uint64_t *ways = ump_arena_take(arena, throws ? size : 0, sizeof *ways);
    if (!spread || !memory || !ways)
        return NULL;
    *spread = (ump_spread){highest, memory, memory + size, ways, throws, false};
    memcpy(memory, chances, size * sizeof *memory);
    for (int total = highest; total >= 0; total--) {
        spread->at_least[total] = spread->at_least[total + 1] + chances[total];
        spread->has_negligible_total |= chances[total] > 0 && chances[total] < UMP_NEGLIGIBLE;
    }
    return spread;
}

static family *find_family(ump_spreads *spreads, const ump_scores *scores)
{
    for (family *die = spreads->families; die; die = die->next)
        if (memcmp(die->scores.of + 1, scores->of + 1, FACES * sizeof *scores->of) == 0)
            return die;
    const double certain = 1;
    family *die = ump_arena_take(&spreads->arena, 1, sizeof *die);
    const ump_spread *no_dice = keep(&spreads->arena, &certain, 0, 1);
    if (!die || !no_dice)
        return NULL;
    no_dice->ways[0] = 1;
    die->small[0] = no_dice;
    die->scores = *scores;
    describe_die(die);
    die->next = spreads->families;
    spreads->families = die;
    return die;
}

static void add_die(const family *die, const double *restrict before, int highest,
                    double *restrict after)
{
    memset(after, 0, (size_t)(highest + die->best + 1) * sizeof *after);
    for (int kind = 0; kind < die->kinds; kind++) {
        double chance = (double)die->ways[kind] / die->throws;
        for (int total = 0; total <= highest; total++)
            after[total + die->score[kind]] += chance * before[total];
    }
    for (int total = 0; total <= highest + die->best; total++)
        after[total] = after[total] < TINY ? 0 : after[total];
}

static const ump_spread *keep_small(ump_arena *arena, const family *die, const ump_spread *before,
                                    const double *chances)
{
    bool fits = before->throws <= UINT64_MAX / (uint64_t)die->throws;
    const ump_spread *spread = keep(arena, chances, before->highest + die->best,
                                    fits ? before->throws * (uint64_t)die->throws : 0);
    for (int kind = 0; spread && spread->throws && kind < die->kinds; kind++)
        for (int total = 0; total <= before->highest; total++)
            spread->ways[total + die->score[kind]] +=
                before->ways[total] * (uint64_t)die->ways[kind];
    return spread;
}

static const ump_spread *keep_large(ump_arena *arena, family *die, int count, const double *chances)
{
    struct large_spread *large = ump_arena_take(arena, 1, sizeof *large);
    const ump_spread *spread = keep(arena, chances, count * die->best, 0);
    if (!large || !spread)
        return NULL;
    *large = (struct large_spread){die->large, count, spread};
    die->large = large;
    return spread;
}

/* Adds dice one by one to `spread`, which is of `known` dice. */
static const ump_spread *extend(ump_arena *arena, family *die, const ump_spread *spread, int known,
                                int count)
{
    size_t size = (size_t)count * (size_t)die->best + 1;
    double *scratch = malloc(2 * size * sizeof *scratch);
    if (!scratch)
        return NULL;
    const double *before = spread->exactly;
    for (int dice = known + 1; spread && dice <= count; dice++) {
        double *after = scratch + (size_t)(dice % 2) * size;
        add_die(die, before, (dice - 1) * die->best, after);
        before = after;
        if (dice <= ALWAYS_KEPT)
            spread = die->small[dice] = keep_small(arena, die, spread, after);
        else if (dice == count)
            spread = keep_large(arena, die, count, after);
    }
    free(scratch);
    return spread;
}

const ump_spread *ump_spread_of(ump_spreads *spreads, const ump_scores *scores, int count,
                                double *budget)
{
    family *die = find_family(spreads, scores);
    if (!die)
        return NULL;
    int known = ump_min(count, ALWAYS_KEPT);
    while (!die->small[known])
        known--;
    const ump_spread *nearest = die->small[known];
    for (const struct large_spread *large = die->large; large && known < count;
         large = large->next) {
        if (large->count > known && large->count <= count) {
            known = large->count;
            nearest = large->spread;
        }
    }
    if (known == count)
        return nearest;
    *budget -= (double)(count - known) * (count + known) * (die->best + 1) * (die->kinds + 2);
    return *budget < 0 ? NULL : extend(&spreads->arena, die, nearest, known, count);
}

ump_chance ump_spread_chance(const ump_spread *spread, int total, bool or_more)
{
    ump_chance chance = {(or_more ? spread->at_least : spread->exactly)[total], 0, spread->throws};
    for (int i = total; spread->throws && i <= (or_more ? spread->highest : total); i++)
        chance.numerator += spread->ways[i];
    return chance;
}
