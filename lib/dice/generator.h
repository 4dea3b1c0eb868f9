/* xoshiro256** (Blackman and Vigna), seeded through splitmix64. Inline, for the loops that throw
 * large pools. Saved seeds replay through this, so its output must never change. */
#ifndef UMP_DICE_GENERATOR_H
#define UMP_DICE_GENERATOR_H

#include <stdint.h>

typedef struct ump_generator {
    uint64_t s[4];
} ump_generator;

static inline uint64_t ump_splitmix64(uint64_t *state)
{
    uint64_t z = *state += UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
    return z ^ z >> 31;
}

static inline ump_generator ump_generator_seeded(uint64_t seed)
{
    ump_generator generator;
    for (int i = 0; i < 4; i++)
        generator.s[i] = ump_splitmix64(&seed);
    return generator;
}

static inline uint64_t ump_rotate_left(uint64_t x, int bits)
{
    return x << bits | x >> (64 - bits);
}

static inline uint64_t ump_generator_next(ump_generator *generator)
{
    uint64_t *s = generator->s;
    uint64_t result = ump_rotate_left(s[1] * 5, 7) * 9;
    uint64_t shifted = s[1] << 17;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = ump_rotate_left(s[3], 45);
    return result;
}

/* The top 64 bits of x * sides. One multiplication gives the bottom 64 as well. */
static inline uint32_t ump_multiply_wide(uint64_t x, uint32_t sides, uint64_t *bottom)
{
#ifdef __SIZEOF_INT128__
    __extension__ unsigned __int128 product = (unsigned __int128)x * sides;
    *bottom = (uint64_t)product;
    return (uint32_t)(product >> 64);
#else
    *bottom = x * sides;
    return (uint32_t)(((x >> 32) * sides + ((x & UINT32_MAX) * sides >> 32)) >> 32);
#endif
}

/* From 0 to sides - 1 without bias, by Lemire's method. */
static inline int ump_generator_below(ump_generator *generator, uint32_t sides)
{
    uint64_t bottom;
    uint32_t top;
    do
        top = ump_multiply_wide(ump_generator_next(generator), sides, &bottom);
    while (bottom < sides && bottom < -(uint64_t)sides % sides);
    return (int)top;
}

#endif
