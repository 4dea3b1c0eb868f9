/* A game's renderings. */
#ifndef UMP_GAME_SHOW_H
#define UMP_GAME_SHOW_H

#include "game/play.h"

/* The same, followed by where the game now stands and what is due. */
ump_report *ump_game_step_report(const ump_game *game, json_t *data, ump_status status,
                                 ump_text *text, ump_error **error);

/* Ends a writer, keeping its lines only if there is a report on them. NULL if it cannot. */
ump_report *ump_keep_if_written(ump_writer *writer, ump_report *report, ump_error **error);

/* The report on an order. `line` and `changes` are NULL unless it was carried out. */
ump_report *ump_order_report(const ump_game *game, const ump_play *play, json_t *line,
                             const ump_text *changes, ump_error **error);

/* What effects that are still to be applied do to the units, after a blank line. */
void ump_print_effects(const ump_game *game, json_t *effects, ump_text *text);

/* "Turn 2, Blue: fire", or who has won. */
void ump_write_standing(const ump_game *game, ump_text *text);

/* The short name by which a board shows a unit, such as A3. */
void ump_write_tag(const ump_position *position, const ump_unit *unit, ump_text *text);

/* A row for each unit of a side, under a row of headings. */
void ump_tabulate_side(const ump_game *game, int side, ump_grid *grid);

/* Both sides in one set of columns, each after a blank line. */
void ump_print_sides(const ump_game *game, ump_text *text);

/* The scenario's list of the places that have a kind of terrain, or NULL. */
json_t *ump_terrain_places(const ump_game *game, const ump_terrain_kind *kind);

/* The symbols of a cell's top two kinds of terrain, or else `open`, and then any level. */
void ump_write_ground(const ump_game *game, ump_place place, const char *open, ump_text *text);

void ump_print_board(const ump_game *game, ump_text *text);
void ump_board_svg(const ump_game *game, ump_text *svg);

#endif
