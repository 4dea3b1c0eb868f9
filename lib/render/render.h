/* The pieces that renderings share. */
#ifndef UMP_RENDER_RENDER_H
#define UMP_RENDER_RENDER_H

#include "base/grid.h"
#include "io/json.h"
#include "odds/odds.h"
#include "resolve/ruling_json.h"
#include "rules/explain.h"
#include "study/check.h"

/* Plots, and long tables, leave out the tails that are less likely than this. */
#define UMP_LEAST_CHANCE_SHOWN 0.00005

json_t *ump_params_json(const ump_action_def *action);

/* Every action if `only` is NULL. */
json_t *ump_describe_json(const ump_rules *rules, const ump_action_def *only);
json_t *ump_catalog_json(const ump_catalog *catalog, ump_error **error);
json_t *ump_error_json(const ump_error *error);

/* The list that ump_differences_json makes, a line for each. */
void ump_print_differences(json_t *changes, ump_text *text);

void ump_sheet_html(const ump_rules *rules, ump_text *html);

/* The rules in force as a variant. */
json_t *ump_variant_json(const ump_rules *rules);

/* A chart or table, with how it is read. */
void ump_print_slot(const ump_rules *rules, const char *slot, ump_text *text);

/* The verdict of a turn, as a wrapped line. */
void ump_print_verdict(const ump_turn *turn, const ump_action_def *action, ump_text *text);

/* The working, after a blank line. */
void ump_print_steps(const ump_turn *turn, ump_text *text);

/* The house values that a turn used or needs, with their reasons, after a blank line. */
void ump_print_house_values(const ump_turn *turn, ump_text *text);

/* The same in a sentence, or nothing if there are none. */
void ump_write_house_values(const ump_turn *turn, ump_text *text);

/* Wraps a scratch text into `text`, and frees it. */
void ump_print_paragraph(ump_text *words, int indent, ump_text *text);

/* Adds a cell for each to the last row. */
void ump_add_headings(ump_grid *grid, ump_names headings);

/* "12.35%", but never rounded to impossible or certain. */
void ump_write_percent(double p, ump_text *text);

/* A number to so many significant digits, but in full if it is large. */
void ump_write_rounded(double value, int digits, ump_text *text);

void ump_odds_html(const ump_odds *odds, ump_text *html);
void ump_print_odds(const ump_odds *odds, ump_text *text);

char *ump_render_check(const ump_file_check *check, ump_format format, ump_error **error);
char *ump_render_roster_template(const ump_rules *rules, ump_format format, ump_error **error);

#endif
