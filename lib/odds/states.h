/* A set of states, each a short row of ints, with the chance that has gathered on each. */
#ifndef UMP_ODDS_STATES_H
#define UMP_ODDS_STATES_H

#include "dice/chance.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct ump_states {
    int width;
    int count; /* states are numbered in the order that they were added */
    int *rows;
    int row_capacity;
    ump_chance *chances;
    int chance_capacity;
    int *buckets; /* a state's number plus one, or 0 */
    int bucket_count;
} ump_states;

static inline const int *ump_states_row(const ump_states *states, int index)
{
    return states->rows + (size_t)index * (size_t)states->width;
}

static inline bool ump_same_row(const int *a, const int *b, int width)
{
    for (int i = 0; i < width; i++)
        if (a[i] != b[i])
            return false;
    return true;
}

/* The number of a state, which is added with no chance if it is new. -1 if memory runs out. */
int ump_states_intern(ump_states *states, const int *row);

/* The number of a state, or -1. */
int ump_states_find(const ump_states *states, const int *row);

bool ump_states_add(ump_states *states, const int *row, ump_chance chance);

/* Renumbers the states in the order of their rows. */
bool ump_states_sort(ump_states *states);

void ump_states_clear(ump_states *states);
void ump_states_free(ump_states *states);

#endif
