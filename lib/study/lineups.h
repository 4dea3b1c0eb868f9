/* The battles to be fought: each case at each point of the sweeps. A lineup is one of those, as a
 * game that has yet to start. They go point by point, and within a point the base comes first.
 * Point 0 is the scenario as it stands, and the sweeps' own points follow it. */
#ifndef UMP_STUDY_LINEUPS_H
#define UMP_STUDY_LINEUPS_H

#include "base/grid.h"
#include "journal/game.h"
#include "study/against.h"

typedef struct ump_lineups {
    const ump_catalog *catalog;
    const char *scenario;              /* as the host named it */
    json_t *written;                   /* as ump_start_with_scenario gives it */
    ump_against cases[UMP_MOST_CASES]; /* the first is the base, which changes nothing */
    int case_count;
    ump_grid sweeps; /* each row is a key and its values */
    ump_game *games[UMP_MOST_LINEUPS];
    int count;
} ump_lineups;

/* Readies lineups that are all zeros, with the base alone. Free them even if this fails. */
bool ump_lineups_init(ump_lineups *lineups, const ump_catalog *catalog,
                      const ump_game_options *options, ump_error **error);
void ump_lineups_free(ump_lineups *lineups);

/* A new case, to be filled in. NULL if there are too many. */
ump_against *ump_add_lineup_case(ump_lineups *lineups, ump_error **error);

/* Fills in a case as a person types it. `sees_files` is as in ump_against_base. */
bool ump_read_lineup_case(const ump_lineups *lineups, ump_against *against, const char *typed,
                          bool sees_files, ump_error **error);

bool ump_add_lineup_sweep(ump_lineups *lineups, const char *typed, ump_error **error);

/* Makes each lineup's game, and refuses any that cannot be played. */
bool ump_make_lineups(ump_lineups *lineups, ump_error **error);

/* A new game of one lineup, in a journal at `path` unless that is NULL. */
ump_game *ump_start_lineup(const ump_lineups *lineups, int lineup, uint64_t seed, const char *path,
                           ump_error **error);

static inline const ump_position *ump_lineup_start(const ump_lineups *lineups, int lineup)
{
    return &lineups->games[lineup]->battle.position;
}

/* The lineup that this one is set against: the base at its point, or for that, the very first. */
static inline int ump_lineup_base(const ump_lineups *lineups, int lineup)
{
    int index = lineup % lineups->case_count;
    return index ? lineup - index : 0;
}

/* Whether it has the very rules and scenario of its base. */
bool ump_is_as_its_base(const ump_lineups *lineups, int lineup);

/* A sweep's value at a point from 1 on. */
const char *ump_swept_value(const ump_lineups *lineups, int sweep, int point);

/* Such as "literal-cover with turns=8", or the scenario's name for the first. */
void ump_write_lineup(const ump_lineups *lineups, int lineup, ump_text *text);

#endif
