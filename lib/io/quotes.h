/* Tells a quoted cell of CSV from one that only starts with a quote. libcsv cannot: it either
 * refuses every inch mark, or reads on to the next quote, which may be rows away. */
#ifndef UMP_IO_QUOTES_H
#define UMP_IO_QUOTES_H

#include <stdbool.h>

typedef struct ump_separator {
    char mark;
    bool spaced; /* the file has a space after each, as prose has after its commas */
} ump_separator;

typedef enum ump_quoting {
    UMP_WELL_FORMED,    /* with or without quotes round it */
    UMP_QUOTES_AS_TEXT, /* as in: "Old Guard" veterans */
    UMP_UNCLOSED
} ump_quoting;

/* Finds the end of the cell that starts at `start`. One that is unclosed ends with its line.
 * `two_rows` is how many separators would follow, if this line and the next were whole rows. */
ump_quoting ump_measure_cell(const char *start, ump_separator separator, int two_rows,
                             const char **end);

/* How many of the marks between `start` and `end` are like those that part the file's cells. */
int ump_count_separators(const char *start, const char *end, ump_separator separator);

#endif
