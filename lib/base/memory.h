/* Growing arrays, and an arena for things that are freed together. */
#ifndef UMP_BASE_MEMORY_H
#define UMP_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

#define UMP_LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Makes room for `needed` items. `array` is the address of the pointer to the first. */
bool ump_reserve(void *array, int *capacity, int needed, size_t item_size);

#define UMP_RESERVE(array, capacity, needed) \
    ((needed) <= (capacity) || ump_reserve(&(array), &(capacity), needed, sizeof *(array)))

typedef struct ump_arena {
    struct ump_block *blocks;
} ump_arena;

/* Zeroed memory, or NULL. */
void *ump_arena_take(ump_arena *arena, size_t count, size_t item_size);

/* A copy of `length` bytes with a NUL after them, or NULL. */
char *ump_arena_copy(ump_arena *arena, const char *bytes, size_t length);

void ump_arena_free(ump_arena *arena);

/* A copy on the heap, or NULL. */
char *ump_duplicate(const char *text);

#endif
