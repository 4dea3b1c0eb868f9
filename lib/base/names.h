/* Names as people type them: any letter case, and `_`, `-` and a space all alike. */
#ifndef UMP_BASE_NAMES_H
#define UMP_BASE_NAMES_H

#include "base/text.h"

/* A view of the names in any array whose items start with a `const char *`. */
typedef struct ump_names {
    const void *items;
    size_t stride;
    int count;
} ump_names;

#define UMP_NAMES(array, count) ((ump_names){array, sizeof *(array), count})

const char *ump_names_at(ump_names names, int index);

bool ump_same_name(const char *a, const char *b);

bool ump_name_starts(const char *name, const char *start);

/* The place of a name, or -1. An exact match comes before a loose one. */
int ump_names_find(ump_names names, const char *name);

/* The name that `given` is most likely a slip for, or NULL if none is near. */
const char *ump_names_nearest(ump_names names, const char *given);

/* Appends "a, b, c". */
void ump_names_list(ump_names names, ump_text *text);

#endif
