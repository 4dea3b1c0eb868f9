#include "dice/chance.h"

#include <stdbool.h>

static int trailing_zeros(uint64_t x)
{
#ifdef __GNUC__
    return __builtin_ctzll(x);
#else
    int zeros = 0;
    for (; !(x & 1); x >>= 1)
        zeros++;
    return zeros;
#endif
}

/* By Stein's method, which needs no division. */
uint64_t ump_gcd(uint64_t a, uint64_t b)
{
    if (!a || !b)
        return a | b;
    int twos = trailing_zeros(a | b);
    a >>= trailing_zeros(a);
    for (b >>= trailing_zeros(b); a != b; b >>= trailing_zeros(b)) {
        uint64_t difference = a > b ? a - b : b - a;
        a = a < b ? a : b;
        b = difference;
    }
    return a << twos;
}

static bool product(uint64_t a, uint64_t b, uint64_t *result)
{
#ifdef __SIZEOF_INT128__
    return !__builtin_mul_overflow(a, b, result);
#else
    *result = a * b;
    return (a | b) <= UINT32_MAX || !a || b <= UINT64_MAX / a;
#endif
}

ump_chance ump_chance_reduce(ump_chance chance)
{
    if (chance.denominator) {
        uint64_t common = ump_gcd(chance.numerator, chance.denominator);
        chance.numerator /= common;
        chance.denominator /= common;
    }
    return chance;
}

static bool add_fractions(ump_chance a, ump_chance b, ump_chance *sum)
{
    sum->denominator = a.denominator;
    if (a.denominator != b.denominator) {
        uint64_t common = ump_gcd(a.denominator, b.denominator);
        if (!product(a.denominator / common, b.denominator, &sum->denominator) ||
            !product(a.numerator, b.denominator / common, &a.numerator) ||
            !product(b.numerator, a.denominator / common, &b.numerator))
            return false;
    }
    sum->numerator = a.numerator + b.numerator;
    return sum->numerator >= a.numerator;
}

/* Reducing is slow, so both operations put it off until a term would overflow. */
ump_chance ump_fraction_add(ump_chance a, ump_chance b)
{
    if (a.numerator == 0)
        return b;
    ump_chance sum = {.p = a.p + b.p};
    if (add_fractions(a, b, &sum) ||
        add_fractions(ump_chance_reduce(a), ump_chance_reduce(b), &sum))
        return sum;
    return ump_inexact(sum.p);
}

static bool multiply_fractions(ump_chance a, ump_chance b, ump_chance *result)
{
    return product(a.numerator, b.numerator, &result->numerator) &&
           product(a.denominator, b.denominator, &result->denominator);
}

ump_chance ump_fraction_multiply(ump_chance a, ump_chance b)
{
    ump_chance result = {.p = a.p * b.p};
    if (multiply_fractions(a, b, &result))
        return result;
    if (result.p > 0 && result.p < 0x1p-64) /* which no fraction that fits can be */
        return ump_inexact(result.p);
    a = ump_chance_reduce(a);
    b = ump_chance_reduce(b);
    ump_chance across = ump_chance_reduce((ump_chance){0, a.numerator, b.denominator});
    ump_chance back = ump_chance_reduce((ump_chance){0, b.numerator, a.denominator});
    return multiply_fractions(across, back, &result) ? result : ump_inexact(result.p);
}

ump_chance ump_chance_divide(ump_chance a, ump_chance b)
{
    return ump_chance_multiply(
        a, (ump_chance){1 / b.p, b.denominator, b.denominator ? b.numerator : 0});
}

void ump_write_fraction(ump_chance chance, ump_text *text)
{
    chance = ump_chance_reduce(chance);
    if (chance.denominator)
        ump_text_add(text, "%llu/%llu", (unsigned long long)chance.numerator,
                     (unsigned long long)chance.denominator);
}
