/* A request on each row of a spreadsheet. */
#ifndef UMPIRE_BATCH_H
#define UMPIRE_BATCH_H

#include <umpire/odds.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Start from `{.size = sizeof options}`, and set at least `open_rules` and `write`. */
typedef struct ump_batch_options {
    size_t size;
    /* Makes the rules for a ruleset that a row names, with whatever variants the host wants. The
     * batch frees them. */
    ump_rules *(*open_rules)(void *context, const char *ruleset, ump_error **error);
    /* Takes the output, a row at a time. Returns false to stop. */
    bool (*write)(void *context, const char *text, size_t size);
    void *context;
    ump_format format;            /* UMP_JSON writes a line of JSON for each row instead of CSV */
    const char *ruleset, *action; /* for rows that name none */
    const ump_odds_options *odds; /* if set, each row gets its odds instead of a ruling */
    uint64_t seed;                /* a row with no dice and no seed takes this plus its line */
} ump_batch_options;

/* Rules on every row of a CSV file, given as to ump_rules_with_chart, in memory that does not
 * grow with the file. A bad row is reported in its place and the rest still run.
 *
 * Returns UMP_FAILED if any row was bad or the file could not be read, or else the status of the
 * last row that needed more, or else UMP_RESOLVED. */
UMP_API ump_status ump_batch(const char *name, const char *text, size_t size,
                             const ump_batch_options *options, ump_error **error);

#ifdef __cplusplus
}
#endif

#endif
