/* A user's file, read in parts from disk or from memory. */
#ifndef UMP_IO_INPUT_H
#define UMP_IO_INPUT_H

#include "base/limits.h"
#include "io/encoding.h"

#include <stdio.h>

typedef struct ump_input {
    const char *name;
    FILE *file;        /* or else NULL, and it is in memory */
    const char *bytes; /* what is left of that */
    size_t size;
    size_t allowed; /* how many more bytes it may have */
    bool begun, ended, too_large;
    ump_encoding encoding;
    char half[2]; /* of a UTF-16 character that the last part ended in */
    size_t half_size;
} ump_input;

/* If `bytes` is NULL, `name` is a path. Either way it is the place in errors. */
bool ump_input_open(ump_input *input, const char *name, const char *bytes, size_t size,
                    ump_error **error);

/* Appends the next part, less any byte-order mark and with UTF-16 made UTF-8. Sets `ended` with the
 * last. */
bool ump_input_read(ump_input *input, ump_text *text, ump_error **error);

void ump_input_close(ump_input *input);

/* A whole file as UTF-8. */
char *ump_read_text(const char *name, const char *bytes, size_t size, ump_error **error);

/* Fails with the system's own words for errno. */
bool ump_fail_system(ump_error **error, const char *path, const char *doing);

#endif
