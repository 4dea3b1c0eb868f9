#include "odds/states.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_BUCKETS = 32 };

/* The bucket that holds the row, or the empty one where it belongs. */
static int *find_bucket(const ump_states *states, const int *row)
{
    uint64_t hash = 0;
    for (int i = 0; i < states->width; i++)
        hash = (hash + (uint32_t)row[i]) * UINT64_C(0x9E3779B97F4A7C15);
    uint32_t mask = (uint32_t)states->bucket_count - 1;
    uint32_t at = (uint32_t)(hash >> 40) & mask;
    while (states->buckets[at] &&
           !ump_same_row(ump_states_row(states, states->buckets[at] - 1), row, states->width))
        at = (at + 1) & mask;
    return &states->buckets[at];
}

static bool grow_buckets(ump_states *states)
{
    int count = states->bucket_count ? states->bucket_count * 2 : FIRST_BUCKETS;
    int *buckets = calloc((size_t)count, sizeof *buckets);
    if (!buckets)
        return false;
    free(states->buckets);
    states->buckets = buckets;
    states->bucket_count = count;
    for (int i = 0; i < states->count; i++)
        *find_bucket(states, ump_states_row(states, i)) = i + 1;
    return true;
}

int ump_states_find(const ump_states *states, const int *row)
{
    return states->count ? *find_bucket(states, row) - 1 : -1;
}

int ump_states_intern(ump_states *states, const int *row)
{
    if (states->count * 2 >= states->bucket_count && !grow_buckets(states))
        return -1;
    int *bucket = find_bucket(states, row);
    if (*bucket)
        return *bucket - 1;
    int used = states->count * states->width;
    if (!UMP_RESERVE(states->rows, states->row_capacity, used + states->width + 1) ||
        !UMP_RESERVE(states->chances, states->chance_capacity, states->count + 1))
        return -1;
    memcpy(states->rows + used, row, (size_t)states->width * sizeof *row);
    states->chances[states->count] = UMP_IMPOSSIBLE;
    *bucket = ++states->count;
    return states->count - 1;
}

bool ump_states_add(ump_states *states, const int *row, ump_chance chance)
{
    int index = ump_states_intern(states, row);
    if (index < 0 || !states->chances)
        return false;
    states->chances[index] = ump_chance_add(states->chances[index], chance);
    return true;
}

/* qsort passes no context, so each item brings its own. */
typedef struct sorted {
    const ump_states *states;
    int index;
} sorted;

static int compare_rows(const void *left, const void *right)
{
    const sorted *a = left;
    const sorted *b = right;
    const int *a_row = ump_states_row(a->states, a->index);
    const int *b_row = ump_states_row(b->states, b->index);
    for (int i = 0; i < a->states->width; i++)
        if (a_row[i] != b_row[i])
            return a_row[i] < b_row[i] ? -1 : 1;
    return 0;
}

bool ump_states_sort(ump_states *states)
{
    sorted *order = malloc(((size_t)states->count + 1) * sizeof *order);
    if (!order)
        return false;
    for (int i = 0; i < states->count; i++)
        order[i] = (sorted){states, i};
    qsort(order, (size_t)states->count, sizeof *order, compare_rows);

    ump_states result = {.width = states->width};
    bool good = true;
    for (int i = 0; good && i < states->count; i++)
        good = ump_states_add(&result, ump_states_row(states, order[i].index),
                              states->chances[order[i].index]);
    free(order);
    ump_states_free(states);
    *states = result;
    return good;
}

void ump_states_clear(ump_states *states)
{
    if (states->count)
        memset(states->buckets, 0, (size_t)states->bucket_count * sizeof *states->buckets);
    states->count = 0;
}

void ump_states_free(ump_states *states)
{
    free(states->rows);
    free(states->chances);
    free(states->buckets);
    *states = (ump_states){.width = states->width};
}
