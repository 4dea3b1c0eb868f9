/* The pieces that renderings share. */
#ifndef UMP_RENDER_RENDER_H
#define UMP_RENDER_RENDER_H

#include "base/grid.h"
#include "io/json.h"
#include "odds/odds.h"
#include "resolve/ruling_json.h"

json_t *ump_odds_json(const ump_odds *odds);
json_t *ump_means_json(const ump_odds *odds, bool as_intervals);
json_t *ump_finish_json(const ump_odds *odds);

/* Adds whether the figures are exact or simulated. */
void ump_method_json(json_t **reply, const ump_odds_options *options);

json_t *ump_params_json(const ump_action_def *action);

/* Every action if `only` is NULL. */
json_t *ump_describe_json(const ump_rules *rules, const ump_action_def *only);
json_t *ump_catalog_json(const ump_catalog *catalog, ump_error **error);
json_t *ump_error_json(const ump_error *error);

/* Every figure and chart cell that differs between two rules: [{key, from, to, basis}]. `from` or
 * `to` is absent if only one of the two has it. */
json_t *ump_changes_json(const ump_rules *before, const ump_rules *after);
void ump_print_changes(json_t *changes, ump_text *text);

void ump_sheet_html(const ump_rules *rules, ump_text *html);

/* The rules in force as a variant. */
json_t *ump_variant_json(const ump_rules *rules);

/* A sentence that names the variants and settings in force. */
void ump_write_in_force(const ump_rules *rules, ump_text *text);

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

/* "12.35%", but never rounded to impossible or certain. */
void ump_write_percent(double p, ump_text *text);

/* "1/4", or nothing if the fraction is lost. */
void ump_write_fraction(ump_chance chance, ump_text *text);

/* What the odds are of, and how they were found. */
void ump_write_odds_title(const ump_odds *odds, ump_text *text);
void ump_write_odds_method(const ump_request *request, const ump_odds_options *options,
                           ump_text *text);

/* A number to so many significant digits, but in full if it is large. */
void ump_write_rounded(double value, int digits, ump_text *text);

/* "Expected rounds: 3.5", with its margin if it is simulated. */
void ump_write_rounds(const ump_odds *odds, ump_text *text);

/* ": mean 1.5", with its margin if it is simulated. */
void ump_write_mean(const ump_odds *odds, int field, ump_text *text);

/* A chance's fraction, if it is short, or its interval if it is simulated. */
void ump_write_certainty(const ump_odds *odds, ump_chance chance, ump_text *text);

void ump_odds_table(const ump_odds *odds, ump_grid *grid);
void ump_odds_html(const ump_odds *odds, ump_text *html);
void ump_print_odds(const ump_odds *odds, ump_text *text);

char *ump_render_roster_template(const ump_rules *rules, ump_format format, ump_error **error);

#endif
