/* Hexes as maps letter them: B2 is column 2, row 2. */
#ifndef UMP_BASE_HEX_LABEL_H
#define UMP_BASE_HEX_LABEL_H

#include "base/error.h"

#include <umpire/internal/hex.h>

/* Whether the text is meant as a label, and not as a number. */
bool ump_starts_as_label(const char *text);

/* Finds the hexes, as CCRR, that a label may be on a map of `width` columns, and returns how many.
 * UMP_NUMBERED says nothing of the letters, so then there may be two. */
int ump_read_hex_label(const char *text, ump_hex_labels labels, int width, int hexes[2]);

/* Refuses a label that has both readings. `advice` is a further sentence, or empty. */
bool ump_fail_two_hexes(const char *text, const int hexes[2], const char *advice, const char *where,
                        ump_error **error);

void ump_write_hex_column(ump_hex_labels labels, int column, ump_text *text);

#endif
