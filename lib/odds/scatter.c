#include "odds/scatter.h"

#include "dice/spread.h"

#ifdef __GNUC__
#define INLINED inline __attribute__((always_inline))

/* A vector that is wider than the processor's goes through memory, so there is one of each width.
 */
#define VECTOR(doubles) \
    double __attribute__((vector_size((doubles) * sizeof(double)), may_alias, aligned(8)))
typedef VECTOR(2) two;
typedef VECTOR(4) four;
typedef VECTOR(8) eight;

static INLINED void add_block(double *to, double factor, const double *from, int lanes)
{
    for (int i = 0; i < UMP_BLOCK; i += lanes) {
        if (lanes == 8)
            *(eight *)(to + i) += factor * *(const eight *)(from + i);
        else if (lanes == 4)
            *(four *)(to + i) += factor * *(const four *)(from + i);
        else
            *(two *)(to + i) += factor * *(const two *)(from + i);
    }
}
#else
#define INLINED inline

static void add_block(double *restrict to, double factor, const double *restrict from, int lanes)
{
    (void)lanes;
    for (int i = 0; i < UMP_BLOCK; i++)
        to[i] += factor * from[i];
}
#endif

static INLINED void add_row(double *restrict row, double factor, const double *restrict across,
                            size_t width, int lanes)
{
    if (factor < UMP_NEGLIGIBLE)
        return;
    size_t column = 0;
    do
        add_block(row + column, factor, across + column, lanes);
    while ((column += UMP_BLOCK) < width);
}

static INLINED void scatter(ump_patch patch, int lanes)
{
    size_t width = (size_t)patch.blocks * UMP_BLOCK;
    double *row = patch.corner;
    for (int i = 0; i < patch.rows - 1; i++, row += patch.stride)
        add_row(row, patch.chance * patch.down[i], patch.across, width, lanes);
    add_row(row, patch.chance * patch.last_down, patch.across, width, lanes);
}

static void scatter_portably(const ump_patch *patch)
{
    scatter(*patch, 2);
}

/* The benchmark turns this off, to measure as on a processor that has only AVX2. */
#ifndef UMP_WITH_AVX512
#define UMP_WITH_AVX512 1
#endif

/* Not on Windows, where GCC does not align the stack for wide vectors. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
__attribute__((target("avx2"))) static void scatter_avx2(const ump_patch *patch)
{
    scatter(*patch, 4);
}

__attribute__((target("avx512f"))) static void scatter_avx512(const ump_patch *patch)
{
    scatter(*patch, 8);
}

ump_scatter_fn *ump_best_scatter(void)
{
    if (UMP_WITH_AVX512 && __builtin_cpu_supports("avx512f"))
        return scatter_avx512;
    return __builtin_cpu_supports("avx2") ? scatter_avx2 : scatter_portably;
}
#else
ump_scatter_fn *ump_best_scatter(void)
{
    return scatter_portably;
}
#endif
