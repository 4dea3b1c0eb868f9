/* Line numbers for faults that were found by their paths in a JSON document. */
#ifndef UMP_IO_JSON_LINES_H
#define UMP_IO_JSON_LINES_H

#include "base/error.h"

/* As ump_pass_on, but a fault at "NAME: a.b" is put at "NAME, line 3: a.b". `text` is valid JSON.
 */
bool ump_pass_on_with_lines(ump_error **error, ump_error *faults, const char *name,
                            const char *text);

#endif
