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

static INLINED void scatter(ump_patch patch)
{
    for (int i = 0; i < patch.rows; i++, patch.corner += patch.stride) {
        double factor = patch.chance * (i + 1 < patch.rows ? patch.down[i] : patch.last_down);
        if (factor < UMP_NEGLIGIBLE)
            continue;
        for (int j = 0; j < patch.blocks * UMP_BLOCK; j += UMP_BLOCK)
            add_block(patch.corner + j, factor, patch.across + j);
    }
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
