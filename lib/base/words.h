/* The words of a request or an order. */
#ifndef UMP_BASE_WORDS_H
#define UMP_BASE_WORDS_H

#include "base/grid.h"

/* Steps past the next word of a request line, and returns where it starts. */
const char *ump_next_word(const char **line, size_t *length);

/* Takes the quotes off such a word as weapon="heavy gun". */
void ump_unquote_word(char *word);

/* Makes one word of the line from `start` on, with a dash for each space in a name. */
void ump_join_word(ump_text *line, int start);

/* Makes one row of the words of an order, which may be in quotes. Control characters are spelt out,
 * as they are in the units' names. */
void ump_split_words(const char *text, ump_grid *words);

/* Appends a word of an order, in quotes if it needs them. */
void ump_write_word(const char *word, ump_text *text);

#endif
