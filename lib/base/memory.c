#include "base/memory.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <umpire/base.h>

enum { BLOCK_UNITS = 512, FIRST_CAPACITY = 16 };

struct ump_block {
    struct ump_block *next;
    size_t used, capacity;
    max_align_t units[];
};

bool ump_reserve(void *array, int *capacity, int needed, size_t item_size)
{
    if (needed <= *capacity)
        return true;
    if (needed > INT_MAX / 2 || (size_t)needed > SIZE_MAX / 2 / item_size)
        return false;
    int grown = *capacity ? *capacity : FIRST_CAPACITY;
    while (grown < needed)
        grown *= 2;

    void *items;
    memcpy(&items, array, sizeof items);
    items = realloc(items, (size_t)grown * item_size);
    if (!items)
        return false;
    memcpy(array, &items, sizeof items);
    *capacity = grown;
    return true;
}

void *ump_arena_take(ump_arena *arena, size_t count, size_t item_size)
{
    if (count > SIZE_MAX / 2 / item_size)
        return NULL;
    size_t units = count * item_size / sizeof(max_align_t) + 1;
    struct ump_block *block = arena->blocks;
    if (!block || block->capacity - block->used < units) {
        size_t capacity = units > BLOCK_UNITS ? units : BLOCK_UNITS;
        block = calloc(1, sizeof *block + capacity * sizeof(max_align_t));
        if (!block)
            return NULL;
        block->capacity = capacity;
        block->next = arena->blocks;
        arena->blocks = block;
    }
    block->used += units;
    return block->units + block->used - units;
}

char *ump_arena_copy(ump_arena *arena, const char *bytes, size_t length)
{
    char *copy = ump_arena_take(arena, length + 1, 1);
    return copy ? memcpy(copy, bytes, length) : NULL;
}

void ump_arena_free(ump_arena *arena)
{
    while (arena->blocks) {
        struct ump_block *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
}

char *ump_duplicate(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void ump_free(char *text)
{
    free(text);
}
