/* Names as people type them. Two names are the *same* if they differ only in the case of Latin-1
 * letters, or in `_`, `-` and spaces. They are *alike* if they differ also in Unicode case or
 * normal form. Saved files may hold two names that are only alike, so sameness decides what is a
 * duplicate, and likeness is a last resort in finding a name. */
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

bool ump_alike_name(const char *a, const char *b);

/* Whether the start of `name` is the same as `start`, or else whether it is at least alike. */
bool ump_name_starts(const char *name, const char *start);
bool ump_name_starts_alike(const char *name, const char *start);

/* The place of the exact name, or else of the first that is the same. -1 if none. */
int ump_names_find_same(ump_names names, const char *name);

/* As ump_names_find_same, or else the place of the only name that is alike. */
int ump_names_find(ump_names names, const char *name);

/* As ump_names_find, but the start of a name will do if it fits only one. */
int ump_names_find_start(ump_names names, const char *start);

/* The name that `given` is most likely a slip for, or NULL if none is near. */
const char *ump_names_nearest(ump_names names, const char *given);

/* What is wrong with the name of a new row or modifier, or NULL. */
const char *ump_name_fault(const char *name);

/* Appends "a, b, c". */
void ump_names_list(ump_names names, ump_text *text);

#endif
