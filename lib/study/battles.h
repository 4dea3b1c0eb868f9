/* Playing each lineup many times, from the same seeds, and keeping count. */
#ifndef UMP_STUDY_BATTLES_H
#define UMP_STUDY_BATTLES_H

#include "study/battle_totals.h"
#include "study/lineups.h"

#include <umpire/battles.h>

/* A run of battles, from the question to its totals. */
typedef struct ump_battle_run {
    ump_battles_options options;
    uint64_t seed;
    ump_player_kind kinds[2];
    ump_lineups lineups;
    ump_battle_totals totals[UMP_MOST_LINEUPS];
    int games, played; /* of each lineup */
} ump_battle_run;

/* Reads the options, with any cases and sweeps in them. More can then be added to its lineups. */
ump_battle_run *ump_battle_run_new(const ump_catalog *catalog, const ump_battles_options *options,
                                   ump_error **error);
void ump_battle_run_free(ump_battle_run *run);

/* Plays every game, or as many as there are when the options' `progress` cancels. */
bool ump_play_battles(ump_battle_run *run, ump_error **error);

/* As ump_battles_game. */
ump_game *ump_record_battle(ump_battle_run *run, size_t number, const char *path,
                            ump_error **error);

/* battles_json.c: the findings of a run that has been played. */
json_t *ump_battles_json(const ump_battle_run *run);

#endif
