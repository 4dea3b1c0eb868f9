/* A game's renderings. */
#ifndef UMP_RENDER_GAME_H
#define UMP_RENDER_GAME_H

#include "game/legal.h"
#include "game/view.h"
#include "journal/game.h"

#include <umpire/orders.h>

/* A report that is ready written, followed by where the game now stands and what is due. */
ump_report *ump_game_step_report(const ump_game *game, json_t *data, ump_status status,
                                 ump_text *text, ump_error **error);

/* The report on the referee's order. If it was carried out, it is the journal's last line. */
ump_report *ump_order_report(const ump_game *game, const ump_referee *referee, ump_error **error);

/* What effects do to the units of a position, after a blank line. */
void ump_print_effects(const ump_position *before, json_t *effects, ump_text *text);

/* The orders of one unit, or of all: {"legal": [...], "complete": ..., "cut": ...}. */
json_t *ump_legal_json(const ump_position *position, int unit, ump_listing_depth depth,
                       ump_error **error);

/* One unit's part of that, on one line. It adds nothing if none of the values is worth telling. */
void ump_write_changes(const ump_plan *plan, const ump_unit *before, json_t *values,
                       ump_text *text);

/* In these two, `game` adds what is the umpire's alone, and is NULL if the battle holds a view. */

char *ump_render_battle(const ump_battle *battle, const ump_game *game, ump_format format,
                        ump_error **error);

/* All that `show` gives but the legal orders. */
json_t *ump_position_json(const ump_battle *battle, const ump_game *game);

/* The same for a side. NULL with an error. */
json_t *ump_view_json(const ump_game *game, const char *side, ump_error **error);

/* Takes over `log`, a list of entries, and `luck`, which is NULL for a view. */
char *ump_render_battle_report(const ump_battle *battle, json_t *log, json_t *luck,
                               ump_format format, ump_error **error);

/* Gives an entry the turn, the side and the phase of an order that stands. */
void ump_date_log_entry(const ump_game *game, int order, json_t **entry);

json_t *ump_side_log_json(const ump_game *game, int side);

/* A sentence for each of a view's marks, and the same as a paragraph and as a list. */
void ump_write_marks(const ump_position *position, ump_text *text);
void ump_marks_html(const ump_position *position, ump_text *html);
json_t *ump_marks_json(const ump_position *position);

json_t *ump_events_json(const ump_referee *referee);
json_t *ump_sight_json(const ump_position *position, const ump_sight *sight);

/* "Turn 2, Blue: fire", or who has won. */
void ump_write_standing(const ump_position *now, ump_text *text);

/* "As seen by Blue. ", or for the umpire a caution if the game has secrets. */
void ump_write_viewer(const ump_position *position, ump_text *text);

/* The short name by which a board shows a unit, such as A3. */
void ump_write_tag(const ump_position *position, const ump_unit *unit, ump_text *text);

/* In place of a side. */
enum { UMP_NEUTRALS = 2 };

/* The two sides, and the neutrals if there are any. */
int ump_count_armies(const ump_position *position);

/* A row for each formation and unit of a side, between a row of headings and its total. */
void ump_tabulate_side(const ump_battle *battle, int side, ump_grid *grid);

/* Every army in one set of columns, each after a blank line, and then the notes on the game. */
void ump_print_sides(const ump_battle *battle, ump_text *text);

/* A unit that is yet to arrive may have its place already. */
static inline bool ump_is_drawn(const ump_unit *unit)
{
    return ump_is_listed(unit) && ump_is_placed(unit) && !ump_given(unit->arrives);
}

/* The scenario's list of the places that have a kind of terrain, or NULL. */
json_t *ump_terrain_places(const ump_battle *battle, const ump_terrain_kind *kind);

/* The symbols of a cell's top two kinds of terrain, or else `open`, and then any level. */
void ump_write_ground(const ump_battle *battle, ump_place place, const char *open, ump_text *text);

/* The traits, terrain and phases of a game under those rules, as JSON. */
char *ump_describe_game(const ump_rules *rules, ump_error **error);

void ump_print_board(const ump_battle *battle, ump_text *text);
void ump_board_svg(const ump_battle *battle, ump_text *svg);

#endif
