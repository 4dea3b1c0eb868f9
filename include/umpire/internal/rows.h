/* The rows of a table that a user may have added to, or replaced. */
#ifndef UMPIRE_INTERNAL_ROWS_H
#define UMPIRE_INTERNAL_ROWS_H

#include <umpire/ruleset.h>

/* The ruleset's own row that an added one is "like", or else `row` itself, which may be UMP_UNSET.
 * Code that treats some rows specially compares this, and reads cells from `row`. */
int ump_model_of(ump_key column, int row);

/* The cell in the row of that name, or 0 if a table that the user has loaded lacks the row. */
int ump_cell_named(ump_turn *turn, ump_key column, const char *row);

#endif
