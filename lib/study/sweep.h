/* The values that a comparison takes one key through. */
#ifndef UMP_STUDY_SWEEP_H
#define UMP_STUDY_SWEEP_H

#include "base/grid.h"
#include "base/value.h"

/* Adds a row to `grid`: the key, and then each value. A bare key gives a row with no values. */
bool ump_sweep_parse(const char *sweep, ump_grid *grid, ump_error **error);

#endif
