/* The tables and figures that the formats of odds share. */
#ifndef UMP_RENDER_ODDS_TABLE_H
#define UMP_RENDER_ODDS_TABLE_H

#include "render/render.h"

enum { UMP_BAR_WIDTH = 20 };

/* Adds two cells: a percentage, and its fraction if that is short or its interval if simulated. */
void ump_add_chance(ump_grid *grid, const ump_odds *odds, ump_chance chance);

/* Adds a cell that is filled for a `share` of `width` columns. */
void ump_add_bar(ump_grid *grid, double share, int width);

double ump_greatest_chance(const ump_states *states);

/* Adds a row for each outcome in words, or each ending of a fight, with its chance. */
void ump_tabulate_outcomes(const ump_odds *odds, bool with_bars, ump_grid *grid);

/* Every outcome field by field, with its chance in full, for a spreadsheet. */
void ump_tabulate_raw_odds(const ump_odds *odds, ump_grid *grid);

/* "Expected rounds: 3.5", with its margin if it is simulated. */
void ump_write_rounds(const ump_odds *odds, ump_text *text);

/* ": mean 1.5", with its margin if it is simulated. */
void ump_write_mean(const ump_odds *odds, int field, ump_text *text);

#endif
