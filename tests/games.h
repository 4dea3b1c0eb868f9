/* What the suites of whole games share. A game here is in memory. */
#ifndef TESTS_GAMES_H
#define TESTS_GAMES_H

#include "support.h"

/* A game from a scenario written with ' for ", under settings such as "musket.arc=rays", or a
 * variant's name. `change` may be NULL. */
ump_game *start_game(const char *scenario, const char *change);

/* A shipped scenario as a new game's journal has it, with every value. */
json_t *shipped_scenario(const char *name);
void take_away_the_board(json_t *scenario);

/* The JSON of an order's report, or of its error. `faces` may be NULL for the game's own dice. */
json_t *order_json(ump_game *game, const char *order, const char *faces);

/* Gives an order, which must end with this status, such as "resolved" or "error". `says` may be
 * NULL, and must otherwise be somewhere in the reply. Unless the order is resolved, the position
 * must not change. A resolved one must use every face. */
void expect_order(ump_game *game, const char *order, const char *faces, const char *status,
                  const char *says);

#define carry_out(game, order, faces) expect_order(game, order, faces, "resolved", NULL)
#define expect_refusal(game, order, says) expect_order(game, order, "", "not_allowed", says)

/* Gives an order, whose working must have a step that contains `says`, with this rule ("" for none)
 * and basis, such as "printed". */
void expect_cited(ump_game *game, const char *order, const char *faces, const char *says,
                  const char *rule, const char *basis);

/* Checks that a side's view as text has these words, or has not. The second looks in every format,
 * and in its reports too. */
void expect_seen(const ump_game *game, const char *side, const char *words);
void expect_unseen(const ump_game *game, const char *side, const char *words);

/* Checks that a side's report, as CSV, has these words. */
void expect_reported(const ump_game *game, const char *side, const char *words);

/* Checks values such as "strength=7 state=routed at=c4" of a unit, or of the game if `unit` is
 * NULL. A value that is not set is "none". */
void expect_values(const ump_game *game, const char *unit, const char *values);

#endif
