/* A machine's memory. Each run makes and drops the same few small objects, so those are kept. */
#include "script/machine.h"

#include <stdlib.h>

enum { GRAIN = 16, GARBAGE_BETWEEN_COLLECTIONS = 128 << 10, MOST_KEPT_BYTES = 512 << 10 };

static size_t grains_in(size_t size)
{
    return (size + GRAIN - 1) / GRAIN;
}

static void *take(ump_heap *heap, size_t grains)
{
    void *block = grains < UMP_KEPT_SIZES ? heap->kept[grains] : NULL;
    if (!block)
        return malloc(grains * GRAIN);
    heap->kept[grains] = *(void **)block;
    heap->kept_bytes -= grains * GRAIN;
    return block;
}

static void drop(ump_heap *heap, void *block, size_t grains)
{
    if (grains >= UMP_KEPT_SIZES || heap->kept_bytes >= MOST_KEPT_BYTES) {
        free(block);
        return;
    }
    *(void **)block = heap->kept[grains];
    heap->kept[grains] = block;
    heap->kept_bytes += grains * GRAIN;
}

void *ump_heap_resize(ump_heap *heap, void *block, size_t held, size_t size)
{
    heap->new_bytes += size;
    if (size == 0) {
        if (block)
            drop(heap, block, grains_in(held));
        return NULL;
    }
    return block ? realloc(block, grains_in(size) * GRAIN) : take(heap, grains_in(size));
}

void ump_collect_garbage(ump_machine *machine)
{
    if (machine->heap.new_bytes < GARBAGE_BETWEEN_COLLECTIONS)
        return;
    lua_gc(machine->lua, LUA_GCCOLLECT);
    machine->heap.new_bytes = 0;
}

void ump_heap_free(ump_heap *heap)
{
    for (size_t grains = 1; grains < UMP_KEPT_SIZES; grains++)
        while (heap->kept[grains])
            free(take(heap, grains));
}
