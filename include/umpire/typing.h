/* For hosts at which people type: shorthand, what is still missing, and completion. */
#ifndef UMPIRE_TYPING_H
#define UMPIRE_TYPING_H

#include <umpire/game.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sets or replaces parameters from shorthand. Names may be cut short while they stay unambiguous,
 * and a value may come without its key: "rifled 4 12". A bare number goes to the first parameter
 * that still needs one. What shorthand means may change as rulesets grow, so do not store it. */
UMP_API bool ump_request_guess(ump_request *request, const char *words, ump_error **error);

/* The name of the first parameter that is still needed, or NULL. `*help` gets its description, if
 * `help` is not NULL. */
UMP_API const char *ump_request_missing(const ump_request *request, const char **help);

/* The request in full, as a line that ump_request_parse reads. */
UMP_API char *ump_request_line(const ump_request *request, ump_error **error);

/* Spells out shorthand, such as "f 95th volt 7 3561", as an order for ump_game_order. An order in
 * full keeps its meaning, and a word that cannot be placed is left for that call to refuse. If
 * `model` is not NULL, it is an order, and `words` are changes to it. It may instead be the number
 * of a line of the journal, and `words` are then changes to that line's order, or a whole new one.
 * If `faces` is not NULL, it gets where the dice start in `words`, or NULL. They end before the
 * first word that is not digits and commas. */
UMP_API char *ump_game_guess(const ump_game *game, const char *model, const char *words,
                             const char **faces, ump_error **error);

/* The form of one of a game's orders and what it does, as text. The name may be cut short. */
UMP_API char *ump_game_describe_order(const ump_game *game, const char *name, ump_error **error);

/* What the last word of a request line could become, one to a line. */
UMP_API char *ump_rules_complete(const ump_rules *rules, const char *line, ump_error **error);

/* The same for an order in a game. A unit's name has dashes for its spaces. */
UMP_API char *ump_game_complete(const ump_game *game, const char *line, ump_error **error);

#ifdef __cplusplus
}
#endif

#endif
