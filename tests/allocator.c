#include "allocator.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdlib.h>

struct allocator allocator;

static bool refuses(void)
{
    long since = ++allocator.calls - allocator.failing;
    return allocator.failing && since >= 0 && since <= allocator.repeats;
}

static void *counted(void *block)
{
    allocator.live += block != NULL;
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

void *__wrap_malloc(size_t size)
{
    return refuses() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return refuses() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size)
{
    if (!block)
        return __wrap_malloc(size);
    return refuses() ? NULL : __real_realloc(block, size);
}

void __wrap_free(void *block)
{
    allocator.live -= block != NULL;
    __real_free(block);
}

static void *never_refused(size_t size)
{
    return counted(__real_malloc(size));
}

void watch_jansson(void)
{
    json_set_alloc_funcs(never_refused, __wrap_free);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
