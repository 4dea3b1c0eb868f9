/* Changing a scenario as its author would, in its own JSON: "turns", "without" and "NAME.KEY". A
 * game is then set up from that afresh, so whatever the author left unsaid follows the change. */
#ifndef UMP_STUDY_SCENARIO_EDITS_H
#define UMP_STUDY_SCENARIO_EDITS_H

#include "base/grid.h"
#include "game/position.h"
#include "io/json.h"

#include <umpire/game.h>

/* Starts a game in memory. `*written` gets its scenario as the author wrote it, but standing alone:
 * with the units of any roster, and without the variants that the game's rules now hold. */
ump_game *ump_start_with_scenario(const ump_catalog *catalog, const ump_game_options *options,
                                  json_t **written, ump_error **error);

/* Whether the key is meant for the scenario, and not for a figure of the rules. */
bool ump_is_scenario_key(const ump_rules *rules, const ump_position *start, const char *key);

/* For a key that the rules did not know either: adds what a scenario takes. */
void ump_offer_scenario_keys(ump_error **error);

/* `start` is the position that the scenario gives as it was written. */
typedef struct ump_scenario_edit {
    const ump_position *start;
    json_t *scenario;
    json_t *given_full; /* the names of the units whose full strength has been set */
} ump_scenario_edit;

/* End it even if this fails. */
bool ump_begin_edit(ump_scenario_edit *edit, const ump_position *start, json_t *written,
                    ump_error **error);
bool ump_edit_scenario(ump_scenario_edit *edit, const char *key, const char *value,
                       ump_error **error);

/* The scenario's text, or NULL. */
char *ump_end_edit(ump_scenario_edit *edit, ump_error **error);

/* victory_edits.c, for a `name` that is an objective's or a side's. */
bool ump_is_term_of_victory(const ump_position *start, const char *name);
bool ump_edit_victory(const ump_scenario_edit *edit, const char *name, const char *key,
                      const char *text, ump_error **error);

/* Adds each option of a bare key to the grid's last row. A number has none. */
bool ump_list_scenario_options(const ump_position *start, const char *key, ump_grid *grid,
                               ump_error **error);

/* The same for any choice or flag. */
void ump_list_options(const ump_spec *spec, ump_grid *grid);

#endif
