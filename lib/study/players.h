/* Who plays each side: as it is typed, and as a report says it. */
#ifndef UMP_STUDY_PLAYERS_H
#define UMP_STUDY_PLAYERS_H

#include "io/json.h"
#include "play/player.h"

/* Reads "NAME" for both sides and "SIDE=NAME" for one, from a list that may be NULL. A side that is
 * given no player keeps the one in `kinds`. */
bool ump_read_players(const ump_scenario *scenario, const char *const *typed,
                      ump_player_kind kinds[2], ump_error **error);

/* Each side, with the name of its player. */
json_t *ump_players_json(const ump_scenario *scenario, const ump_player_kind kinds[2]);

/* A sentence that names the players, and says that they are not people. */
void ump_write_players(const ump_scenario *scenario, const ump_player_kind kinds[2],
                       ump_text *text);

#endif
