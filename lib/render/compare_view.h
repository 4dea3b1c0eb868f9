/* A comparison's JSON read as numbers, and the tables and words that its formats share. */
#ifndef UMP_RENDER_COMPARE_VIEW_H
#define UMP_RENDER_COMPARE_VIEW_H

#include "render/render.h"
#include "render/report.h"
#include "study/summary.h"

enum { UMP_MOST_MEASURES = 256 };

/* One number that every case has at every point: a mean, or the chance of something. */
typedef struct ump_measure {
    const char *section; /* NULL for the distance */
    const char *field;
    const char *value; /* of a field that is not a number; otherwise NULL */
} ump_measure;

/* `row` is a point of the sweeps, and `index` a case, of which the base is 0. */
typedef struct ump_view {
    json_t *data, *rows, *cases, *sweeps;
    int row_count, case_count, sweep_count;
    ump_measure measures[UMP_MOST_MEASURES + 1]; /* the distance comes last, if there is one */
    int measure_count;
} ump_view;

void ump_view_open(ump_view *view, json_t *data);

json_t *ump_view_summary(const ump_view *view, int row, int index);
const char *ump_view_key(const ump_view *view, int sweep);
int ump_view_length(const ump_view *view, int sweep);

/* Whether the cases are of several rulesets. */
bool ump_view_is_mixed(const ump_view *view);

/* What a case counts a field in, or "". */
const char *ump_view_unit_of(const ump_view *view, int index, const char *field);

/* Whether a case has a distance from the base. */
bool ump_view_contrasts(const ump_view *view, int index);

bool ump_view_is_simulated(const ump_view *view, int row, int index);

/* Whether a fallback to simulation was taken for the case or for the base that it is set against.
 */
bool ump_view_contrast_is_simulated(const ump_view *view, int row, int index);

/* Whether every point of the sweeps is here, and not only a part. */
bool ump_view_is_whole(const ump_view *view);

bool ump_measure_is_chance(ump_measure what);

/* Whether it is a loss as a share of a usual unit. */
bool ump_measure_is_share(ump_measure what);

bool ump_measure_is_percent(ump_measure what);

/* NaN where there is no ruling. */
double ump_view_value(const ump_view *view, ump_measure what, int row, int index);

/* The longer side of the 95% interval round a value. NaN unless it is simulated. */
double ump_view_margin(const ump_view *view, ump_measure what, int row, int index);

/* Each of these appends some words. */
void ump_view_title(const ump_view *view, ump_text *text);
void ump_view_measure(const ump_view *view, ump_measure what, ump_text *text);
void ump_view_sweep(const ump_view *view, int sweep, ump_text *text);
void ump_view_point(const ump_view *view, int row, int sweep, ump_text *text);
void ump_view_units(const ump_view *view, int index, ump_text *text);

/* A case's name, or its number if the name is too long for a heading. */
void ump_view_heading(const ump_view *view, int index, ump_text *text);

/* What a case is, and what its figures rest on. Nothing if its heading says it all. */
void ump_view_case(const ump_view *view, int index, ump_text *text);

/* What distance means, if there is one, and which part this is. `text` must be empty. */
void ump_view_note(const ump_view *view, ump_text *text);

/* Every measure: case by case with no sweep, or for a lone case along one sweep. */
void ump_view_whole_table(const ump_view *view, ump_grid *grid);

/* One measure along the sweeps. Returns how many columns only name the point. */
int ump_view_sweep_table(const ump_view *view, ump_measure what, ump_grid *grid);

void ump_compare_html(json_t *data, ump_text *html);

#endif
