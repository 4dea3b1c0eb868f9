/* Whole games: a roster or a board, a turn sequence, and a journal that loses nothing.
 *
 * A game lives in a file or in memory. In a file, an order is on disk before it is reported, and
 * any number of programs may share the game: each catches up with the others before it writes.
 * docs/games.md has the orders, the scenarios and the journal's format.
 */
#ifndef UMPIRE_GAME_H
#define UMPIRE_GAME_H

#include <umpire/odds.h>
#include <umpire/report.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ump_game ump_game;

/* Start from `{.size = sizeof options}`, and set at least `scenario`. */
typedef struct ump_game_options {
    size_t size;
    /* A scenario in JSON, or a roster in CSV. If `text` is NULL, `scenario` is a path or the name
     * of one that comes with a ruleset. */
    const char *scenario, *text;
    size_t text_size;
    const char *ruleset; /* needed if the scenario names none, as a roster does not */
    const char *path;    /* of a new journal, which must not exist; NULL for a game in memory */
    uint64_t seed;
    /* If set, makes the rules, with whatever variants the host wants. The game frees them. */
    ump_rules *(*open_rules)(void *context, const char *ruleset, ump_error **error);
    void *context;
    /* The game's own dice come afresh from the system for each order, and not from the seed. */
    bool system_dice;
} ump_game_options;

UMP_API ump_game *ump_game_new(const ump_catalog *catalog, const ump_game_options *options,
                               ump_error **error);

/* Opens the journal at the path `name`, or a game in memory from `size` bytes of `text`. */
UMP_API ump_game *ump_game_open(const ump_catalog *catalog, const char *name, const char *text,
                                size_t size, ump_error **error);

/* Reads what other programs have added to the game's file, and tells of it in ump_game_warning.
 * Call it before showing a game that is shared. Returns the number of new lines, or -1. */
UMP_API int ump_game_refresh(ump_game *game, ump_error **error);

/* Carries out an order as an umpire types it: `fire "42nd Foot" at "1st Ligne" range=4`, or
 * "next" to end the phase. With NULL `dice` the game throws its own, from its seed. Unless the
 * report's status is UMP_RESOLVED, nothing has changed. */
UMP_API ump_report *ump_game_order(ump_game *game, const char *order, ump_dice *dice,
                                   ump_error **error);

/* The odds of an order's first ruling that needs dice, or else of its last. Nothing changes.
 * The odds of an order that is forbidden have the status UMP_NOT_ALLOWED. */
UMP_API ump_odds *ump_game_odds(const ump_game *game, const char *order, ump_error **error);

/* Takes back the last order that still stands, even one that another program has just given. */
UMP_API ump_report *ump_game_undo(ump_game *game, ump_error **error);

/* Takes back the last `count` orders, all or none. Fails if another program has written since the
 * game last read its file, as those may not be the orders that the umpire has seen. */
UMP_API ump_report *ump_game_undo_orders(ump_game *game, size_t count, ump_error **error);

/* Gives again the order that was last taken back, with its own dice if `dice` is NULL. Fails if a
 * new order has been given since, or if another program has written, as ump_game_undo_orders does.
 */
UMP_API ump_report *ump_game_redo(ump_game *game, ump_dice *dice, ump_error **error);

/* Replaces the order that stands on a line of the journal, and rules on the later ones again with
 * their own dice. With NULL `dice` it keeps those of the line. Unless the report's status is
 * UMP_RESOLVED, nothing has changed, and the verdict says which order stood in the way. */
UMP_API ump_report *ump_game_amend(ump_game *game, size_t line, const char *order, ump_dice *dice,
                                   ump_error **error);

/* Gives "next" until something is due or announced, or a side's turn begins. It throws no dice.
 * The status is UMP_NOT_ALLOWED if something is due already. */
UMP_API ump_report *ump_game_skip(ump_game *game, ump_error **error);

/* The faces of the order that was just taken back. NULL if there is none. */
UMP_API const int *ump_game_undone_dice(const ump_game *game, size_t *count);

/* The faces with which to give `order` in place of one that was taken back. If several were, they
 * are those of one with the same verb and first unit that has not been given again: the earliest
 * with the same target, or else the earliest. They last until the game next changes. */
UMP_API const int *ump_game_dice_to_amend(const ump_game *game, const char *order, size_t *count,
                                          ump_error **error);

/* Plays both sides of a game on a board, until it ends or for `most_orders` if that is not 0.
 * The same game always plays the same. Each order is saved as it is played, and other programs may
 * read and write meanwhile. Fails if an order would leave an illegal position. */
UMP_API ump_report *ump_game_auto(ump_game *game, size_t most_orders, ump_error **error);

/* Start from `{.size = sizeof options}`. */
typedef struct ump_auto_options {
    size_t size;
    size_t most_orders; /* 0 to play to the end */
    /* If set, is told of each order once it is saved. `verdict` may be empty. False stops play. */
    bool (*played)(void *context, const char *order, const char *verdict);
    void *context;
    /* Who plays: "simple" or "careful" for both sides, or "SIDE=careful" for one. The list ends
     * with NULL, and may itself be NULL. A side that is given no player has "simple". */
    const char *const *players;
} ump_auto_options;

UMP_API ump_report *ump_game_auto_with(ump_game *game, const ump_auto_options *options,
                                       ump_error **error);

/* Rules on every order again, from the recorded position and with the recorded dice. The status
 * is UMP_NOT_ALLOWED if any comes out differently. With `rules` other than the game's own, it
 * stops at the first that does. */
UMP_API ump_report *ump_game_verify(const ump_game *game, const ump_rules *rules,
                                    ump_error **error);

/* The position, what is due and the legal orders, as UMP_TEXT or UMP_JSON, or the board as
 * UMP_SVG. */
UMP_API char *ump_game_render(const ump_game *game, ump_format format, ump_error **error);

/* The battle so far, order by order, as UMP_TEXT, UMP_JSON, UMP_CSV or UMP_HTML. */
UMP_API char *ump_game_render_report(const ump_game *game, ump_format format, ump_error **error);

/* Those two with only what the side of that name knows. All else in this header is the umpire's. */
UMP_API char *ump_game_render_view(const ump_game *game, const char *side, ump_format format,
                                   ump_error **error);
UMP_API char *ump_game_render_view_report(const ump_game *game, const char *side, ump_format format,
                                          ump_error **error);

/* The last `count` orders that stand, or all of them for 0, with the numbers of their lines. As
 * UMP_TEXT or UMP_JSON. */
UMP_API char *ump_game_render_log(const ump_game *game, size_t count, ump_format format,
                                  ump_error **error);

/* The working of the order that stands on a line, or of the last for 0, as the rules now give it.
 * As UMP_TEXT or UMP_JSON. */
UMP_API char *ump_game_render_working(const ump_game *game, size_t line, ump_format format,
                                      ump_error **error);

/* The journal as it would be saved. It lasts until the game next changes. */
UMP_API const char *ump_game_journal(const ump_game *game);

/* What the umpire should know of, such as a torn last line or another program's order, or NULL. */
UMP_API const char *ump_game_warning(const ump_game *game);

UMP_API const ump_rules *ump_game_rules(const ump_game *game);

UMP_API void ump_game_free(ump_game *game);

/* A roster in CSV with an example unit on each side, to fill in with a spreadsheet. */
UMP_API char *ump_rules_roster_template(const ump_rules *rules, ump_error **error);

#ifdef __cplusplus
}
#endif

#endif
