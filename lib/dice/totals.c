#include "dice/totals.h"

#include <math.h>
#include <stdlib.h>

/* Either a notation's total, or the margin between two totals. */
struct ump_known_totals {
    struct ump_known_totals *next;
    const ump_spread *spread;
    const ump_spread *first, *second;
    char notation[];
};

/* One die, with all that it explodes into. */
static const ump_spread *one_die(ump_spreads *spreads, const ump_term *term)
{
    const ump_die *die = &term->die;
    ump_spread *spread = ump_spread_new(spreads, 0, die->highest * (term->explosions + 1));
    if (!spread)
        return NULL;
    double reached = 1;
    for (int depth = 0; depth <= term->explosions; depth++) {
        double goes_on = 0;
        for (int side = 0; side < die->sides; side++) {
            int face = ump_die_face(die, side);
            if (face == die->highest && depth < term->explosions)
                goes_on += reached / die->sides;
            else
                spread->exactly[depth * die->highest + face] += reached / die->sides;
        }
        reached = goes_on;
    }
    return ump_spread_end_of(spreads, spread, pow(die->sides, term->explosions + 1));
}

static const ump_spread *tens_and_units(ump_spreads *spreads)
{
    ump_spread *spread = ump_spread_new(spreads, 0, 66);
    for (int roll = 0; spread && roll < 36; roll++)
        spread->exactly[(roll / 6 + 1) * 10 + roll % 6 + 1] = 1.0 / 36;
    return spread ? ump_spread_end_of(spreads, spread, 36) : NULL;
}

/* By doubling, so that a thousand dice take twenty sums. */
static const ump_spread *all_dice(ump_spreads *spreads, const ump_spread *die, int count)
{
    if (count == 1)
        return die;
    const ump_spread *half = all_dice(spreads, die, count / 2);
    const ump_spread *even = ump_spread_sum(spreads, half, half, false);
    return count % 2 ? ump_spread_sum(spreads, even, die, false) : even;
}

/* The chances that none, one, two and so on of `dice` dice do what one does with chance `p`. */
static void write_binomial(int dice, double p, double q, double *chances)
{
    chances[0] = 1;
    for (int n = 1; n <= dice; n++) {
        chances[n] = 0;
        for (int k = n; k >= 0; k--) {
            double chance = chances[k] * q + (k ? chances[k - 1] * p : 0);
            chances[k] = chance < UMP_NEGLIGIBLE ? 0 : chance;
        }
    }
}

/* Kept dice are dealt out value by value, from the best. Row n of `sums` holds the chance of each
 * sum of the n dice so far, and the row after the last kept die is the answer. */
static void deal_value(const ump_term *term, int value, double p, double q, size_t width,
                       double *sums, double *binomial)
{
    for (int dealt = term->keeps - 1; dealt >= 0; dealt--) {
        double *row = sums + (size_t)dealt * width;
        write_binomial(term->count - dealt, p, q, binomial);
        for (int more = term->count - dealt; more > term->keeps - dealt; more--)
            binomial[more - 1] += binomial[more];
        for (size_t sum = 0; sum < width; sum++) {
            double chance = row[sum] < UMP_NEGLIGIBLE ? 0 : row[sum];
            row[sum] = chance * binomial[0];
            for (int more = 1; chance > 0 && dealt + more <= term->keeps; more++)
                row[(size_t)more * (width + (size_t)value) + sum] += chance * binomial[more];
        }
    }
}

static const ump_spread *kept_dice(ump_spreads *spreads, const ump_spread *die,
                                   const ump_term *term)
{
    size_t width = (size_t)term->keeps * (size_t)die->last + 1;
    double per_row = 3.0 * term->count * term->count + (double)width * (term->keeps + 2);
    if (!ump_spend(spreads, (die->last + 1.0) * term->keeps * per_row))
        return NULL;
    size_t cells = ((size_t)term->keeps + 1) * width;
    ump_spread *spread = ump_spread_new(spreads, 0, (int)width - 1);
    double *sums = calloc(cells + (size_t)term->count + 1, sizeof *sums);
    if (!spread || !sums) {
        free(sums);
        return NULL;
    }
    sums[0] = 1;
    for (int i = 0; i <= die->last; i++) {
        int value = term->keeps_lowest ? i : die->last - i;
        double worse = term->keeps_lowest ? ump_spread_between(die, value + 1, die->last).p
                                          : ump_spread_between(die, 0, value - 1).p;
        double left = die->exactly[value] + worse;
        if (die->exactly[value] > 0)
            deal_value(term, value, die->exactly[value] / left, worse / left, width, sums,
                       sums + cells);
    }
    memcpy(spread->exactly, sums + cells - width, width * sizeof *sums);
    free(sums);
    return ump_spread_end_of(spreads, spread, pow(ump_spread_throws(die), term->count));
}

static const ump_spread *term_total(ump_spreads *spreads, const ump_term *term)
{
    if (term->is_d66)
        return tens_and_units(spreads);
    const ump_spread *die = one_die(spreads, term);
    if (!die)
        return NULL;
    return term->keeps < term->count ? kept_dice(spreads, die, term)
                                     : all_dice(spreads, die, term->count);
}

static const ump_spread *remember(ump_spreads *spreads, const char *notation,
                                  const ump_spread *first, const ump_spread *second,
                                  const ump_spread *spread)
{
    size_t size = strlen(notation) + 1;
    struct ump_known_totals *known =
        spread ? ump_arena_take(&spreads->arena, 1, sizeof *known + size) : NULL;
    if (!known)
        return NULL;
    *known = (struct ump_known_totals){spreads->totals, spread, first, second};
    memcpy(known->notation, notation, size);
    spreads->totals = known;
    return spread;
}

const ump_spread *ump_known_total(const ump_spreads *spreads, const char *notation)
{
    for (const struct ump_known_totals *known = spreads->totals; known; known = known->next)
        if (!known->first &&
            (notation ? *notation && strcmp(known->notation, notation) == 0 : !*known->notation))
            return known->spread;
    return NULL;
}

const ump_spread *ump_work_out_total(ump_spreads *spreads, const char *notation,
                                     const ump_expression *expression)
{
    const ump_spread *total = ump_spread_certain(spreads, expression->constant);
    for (const ump_term *term = expression->terms;
         total && term < expression->terms + expression->term_count; term++)
        total = ump_spread_sum(spreads, total, term_total(spreads, term), term->is_subtracted);
    return remember(spreads, notation ? notation : "", NULL, NULL, total);
}

const ump_spread *ump_margin_between(ump_spreads *spreads, const ump_spread *first,
                                     const ump_spread *second)
{
    for (const struct ump_known_totals *known = spreads->totals; known; known = known->next)
        if (known->first == first && known->second == second)
            return known->spread;
    return remember(spreads, "", first, second, ump_spread_sum(spreads, first, second, true));
}
