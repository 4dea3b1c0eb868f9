/* The parts of a report on battles. `data` is the whole report, and `found` is what it holds of one
 * lineup. */
#ifndef UMP_RENDER_BATTLES_H
#define UMP_RENDER_BATTLES_H

#include "render/report.h"
#include "study/battle_totals.h"

extern const ump_report_forms ump_battles_forms;

/* battles_view.c */

/* Both counts include the base. Point 0 is the scenario as it stands. */
int ump_found_cases(json_t *data);
int ump_found_points(json_t *data);
json_t *ump_found_at(json_t *data, int point, int index);

const char *ump_found_case_name(json_t *data, int index);
const char *ump_found_side(json_t *data, int side);

int ump_found_sweeps(json_t *data);
const char *ump_found_sweep_key(json_t *data, int sweep);

/* "" at point 0. */
const char *ump_found_sweep_value(json_t *data, int sweep, int point);

ump_estimate ump_found_mean(json_t *data, json_t *found, int measure);
ump_estimate ump_found_difference(json_t *data, json_t *found, int measure);
bool ump_is_more_than_chance(json_t *data, json_t *found, int measure);

/* "Wins: French". */
void ump_write_measure_name(json_t *data, int measure, ump_text *text);

static inline double ump_number_in(json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

/* NULL past the end of the list. */
static inline json_t *ump_item_in(json_t *object, const char *list, int index)
{
    return json_array_get(json_object_get(object, list), (size_t)index);
}

/* battles_tables.c */
void ump_results_table(json_t *data, ump_grid *grid);
void ump_contrast_table(json_t *data, json_t *found, ump_grid *grid);
void ump_endings_table(json_t *found, ump_grid *grid);
void ump_deeds_table(json_t *found, ump_grid *grid);

/* One case at each point of the sweeps: its means, or else its differences. Headings in two rows
 * keep it within a terminal's width. */
void ump_battle_sweep_headings(json_t *data, bool in_two_rows, ump_grid *grid);
void ump_battle_sweep_rows(json_t *data, int index, bool differences, ump_grid *grid);

/* battles_csv.c */
void ump_battles_csv(json_t *data, ump_grid *grid);

/* battles_plots.c */
void ump_plot_results(json_t *data, ump_text *html);
void ump_plot_lengths(json_t *data, ump_text *html);
void ump_plot_deeds(json_t *data, ump_text *html);
void ump_plot_battle_sweeps(json_t *data, ump_text *html);

#endif
