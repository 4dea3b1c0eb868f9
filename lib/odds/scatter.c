#include "odds/scatter.h"

#include "dice/spread.h"

#ifdef __GNUC__
#define INLINED inline __attribute__((always_inline))

/* The compiler turns a block into whatever vectors the calling function may use. */
typedef double block
    __attribute__((vector_size(UMP_BLOCK * sizeof(double)), may_alias, aligned(8)));

static INLINED void add_block(double *to, double factor, const double *from)
{
    *(block *)to += factor * *(const block *)from;
}
#else
#define INLINED inline

static void add_block(double *restrict to, double factor, const double *restrict from)
{
    for (int i = 0; i < UMP_BLOCK; i++)
        to[i] += factor * from[i];
}
#endif

static INLINED void add_row(double *restrict row, double factor, const double *restrict across,
                            size_t width)
{
    if (factor < UMP_NEGLIGIBLE)
        return;
    size_t column = 0;
    do
        add_block(row + column, factor, across + column);
    while ((column += UMP_BLOCK) < width);
}

static INLINED void scatter(ump_patch patch)
{
    size_t width = (size_t)patch.blocks * UMP_BLOCK;
    double *row = patch.corner;
    for (int i = 0; i < patch.rows - 1; i++, row += patch.stride)
        add_row(row, patch.chance * patch.down[i], patch.across, width);
    add_row(row, patch.chance * patch.last_down, patch.across, width);
}

static void scatter_portably(const ump_patch *patch)
{
    scatter(*patch);
}

/* Not on Windows, where GCC does not align the stack for wide vectors. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
__attribute__((target("avx2"))) static void scatter_avx2(const ump_patch *patch)
{
    scatter(*patch);
}

__attribute__((target("avx512f"))) static void scatter_avx512(const ump_patch *patch)
{
    scatter(*patch);
}

ump_scatter_fn *ump_best_scatter(void)
{
    if (__builtin_cpu_supports("avx512f"))
        return scatter_avx512;
    return __builtin_cpu_supports("avx2") ? scatter_avx2 : scatter_portably;
}
#else
ump_scatter_fn *ump_best_scatter(void)
{
    return scatter_portably;
}
#endif
