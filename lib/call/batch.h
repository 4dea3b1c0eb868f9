/* A batch in progress: batch.c reads and rules, and batch_output.c writes. */
#ifndef UMP_CALL_BATCH_H
#define UMP_CALL_BATCH_H

#include "io/csv.h"
#include "io/sheet.h"
#include "odds/odds.h"
#include "resolve/ruling.h"

#include <umpire/batch.h>

enum { UMP_MOST_BATCH_FIELDS = 96, UMP_MOST_BATCH_RULESETS = 32 };

typedef struct ump_batch_run {
    ump_batch_options options;
    const char *name;
    ump_grid header; /* one row */
    int width;       /* the user's own columns, without those of an earlier run */
    int added_end;   /* the first column after those */
    struct {
        int ruleset, action, dice, seed;
    } column; /* -1 if absent */

    /* The outcome fields that get a column, from the first rows. */
    const char *fields[UMP_MOST_BATCH_FIELDS];
    int field_count;
    bool more_rows; /* later rows may have other fields */

    ump_rules *rules[UMP_MOST_BATCH_RULESETS];
    int rules_count;
    ump_ruling *ruling;
    ump_grid out;
    ump_text text;
} ump_batch_run;

/* What became of one row. `odds` and `ruling` are both NULL after a fault. */
typedef struct ump_batch_row {
    const ump_grid *grid;
    int row;
    const ump_ruling *ruling;
    const ump_odds *odds;
    const ump_error *fault;
    const char *warning; /* of any part of the row that played no part, or "" */
} ump_batch_row;

/* The first column that a batch adds. */
#define UMP_BATCH_STATUS "status"

static inline const char *ump_batch_heading(const ump_batch_run *run, int column)
{
    return ump_grid_at(&run->header, 0, column);
}

/* batch_warnings.c */

/* Whether a column with this heading is the user's own text. */
bool ump_batch_is_note(const char *heading);

/* The row's name if that is "Total" or the like, and it has only figures and no dice. Else NULL. */
const char *ump_batch_total(const ump_batch_run *run, const ump_grid *grid, int row);

void ump_batch_warn(const ump_batch_run *run, const ump_batch_row *result, ump_text *warning);

/* batch_output.c */
bool ump_batch_write_header(ump_batch_run *run, ump_error **error);
bool ump_batch_write_row(ump_batch_run *run, const ump_batch_row *result, ump_error **error);

#endif
