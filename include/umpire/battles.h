/* For the designer: a scenario played many times, and what a change does to the whole battle.
 * docs/battles.md explains the findings. */
#ifndef UMPIRE_BATTLES_H
#define UMPIRE_BATTLES_H

#include <umpire/game.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Start from `{.size = sizeof options}`, and set at least `game`. Each list ends with NULL, and may
 * itself be NULL. */
typedef struct ump_battles_options {
    size_t size;
    /* The scenario and its rules, with no `path` or `system_dice`. Each game's seed is drawn from
     * its `seed`. */
    const ump_game_options *game;
    size_t games; /* of each case; 0 for 400 */
    /* As in ump_auto_options, but a side that is given no player has "careful". */
    const char *const *players;
    /* Each is a case to set against the base: a variant's name or path, "KEY=VALUE" for a figure,
     * "SLOT=PATH" for a chart, "turns=N", "without=UNIT", "NAME.KEY=VALUE", or several of those
     * with semicolons between. */
    const char *const *against;
    /* At most two sweeps of such a key: "turns=8..12", or a bare key for all of its options. */
    const char *const *vary;
    size_t threads;            /* 0 for one on each core. The findings do not depend on it */
    ump_progress_fn *progress; /* called only on the caller's own thread */
    void *context;             /* passed to progress */
} ump_battles_options;

/* Plays the games in memory, on threads that have all ended when it returns. If `progress` cancels,
 * the report is that of the games so far, and says so; with none so far, it fails. The report can
 * be UMP_TEXT, UMP_JSON, UMP_CSV or UMP_HTML. */
UMP_API ump_report *ump_battles(const ump_catalog *catalog, const ump_battles_options *options,
                                ump_error **error);

/* One of those games, by its number from 1, played to its end with a journal. That is a new file,
 * or is in memory if `path` is NULL. The game is the base's, unless there is one case in `against`
 * or one value in a sweep. */
UMP_API ump_game *ump_battles_game(const ump_catalog *catalog, const ump_battles_options *options,
                                   size_t number, const char *path, ump_error **error);

#ifdef __cplusplus
}
#endif

#endif
