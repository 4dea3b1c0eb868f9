/* The words in a cell that a person wrote for other people. */
#ifndef UMP_IO_WORDS_H
#define UMP_IO_WORDS_H

#include <stdbool.h>

/* Any byte outside ASCII counts as one. */
bool ump_is_letter(char character);

/* Where the text first has one of the words, whole and in any letter case, or NULL. `words` are in
 * lower case, and end with NULL. */
const char *ump_find_word(const char *text, const char *const *words);

typedef enum ump_total {
    UMP_NO_TOTAL,
    UMP_MAY_BE_TOTAL, /* "Union total", but also "Total War Brigade" */
    UMP_BARE_TOTAL    /* "Total" or "Grand total:" */
} ump_total;

/* Whether a row of this name sums up other rows. */
ump_total ump_names_total(const char *name);

#endif
