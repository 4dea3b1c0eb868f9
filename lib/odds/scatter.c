#include "odds/scatter.h"

/* One source for every width: the compiler turns a block into whatever vectors it may use. */
#define DEFINE_SCATTER(name)                                                                      \
    static void name(double *restrict grid, size_t stride, const double *restrict down, int rows, \
                     const double *restrict across, int blocks)                                   \
    {                                                                                             \
        for (int i = 0; i < rows; i++, grid += stride)                                            \
            for (int j = 0; down[i] > 0 && j < blocks * UMP_BLOCK; j += UMP_BLOCK)                \
                ADD_BLOCK(grid + j, down[i], across + j);                                         \
    }

#if defined(__GNUC__)
typedef double block
    __attribute__((vector_size(UMP_BLOCK * sizeof(double)), may_alias, aligned(8)));
#define ADD_BLOCK(to, factor, from) (*(block *)(to) += (factor) * *(const block *)(from))
#else
#define ADD_BLOCK(to, factor, from)     \
    for (int k = 0; k < UMP_BLOCK; k++) \
    (to)[k] += (factor) * (from)[k]
#endif

DEFINE_SCATTER(scatter_portably)

/* Not on Windows, where GCC does not align the stack for wide vectors. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
__attribute__((target("avx2"))) DEFINE_SCATTER(scatter_avx2) __attribute__((target("avx512f")))
DEFINE_SCATTER(scatter_avx512)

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
