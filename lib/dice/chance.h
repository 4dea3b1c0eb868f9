/* A probability, with its exact fraction for as long as that fits in 64 bits. */
#ifndef UMP_DICE_CHANCE_H
#define UMP_DICE_CHANCE_H

#include "base/text.h"

#include <stdint.h>

typedef struct ump_chance {
    double p;
    uint64_t numerator;
    uint64_t denominator; /* 0 once the fraction is lost; not always in lowest terms */
} ump_chance;

#define UMP_CERTAIN ((ump_chance){1, 1, 1})
#define UMP_IMPOSSIBLE ((ump_chance){0, 0, 1})

static inline ump_chance ump_inexact(double p)
{
    return (ump_chance){p, 0, 0};
}

uint64_t ump_gcd(uint64_t a, uint64_t b);

/* These two are for chances that both have their fractions. */
ump_chance ump_fraction_add(ump_chance a, ump_chance b);
ump_chance ump_fraction_multiply(ump_chance a, ump_chance b);

static inline ump_chance ump_chance_add(ump_chance a, ump_chance b)
{
    return a.denominator && b.denominator ? ump_fraction_add(a, b) : ump_inexact(a.p + b.p);
}

static inline ump_chance ump_chance_multiply(ump_chance a, ump_chance b)
{
    return a.denominator && b.denominator ? ump_fraction_multiply(a, b) : ump_inexact(a.p * b.p);
}

ump_chance ump_chance_divide(ump_chance a, ump_chance b);
ump_chance ump_chance_reduce(ump_chance chance);

/* "1/4", or nothing if the fraction is lost. */
void ump_write_fraction(ump_chance chance, ump_text *text);

#endif
