/* The points of a comparison's sweeps, and what each case asks at each of them. */
#ifndef UMP_STUDY_POINTS_H
#define UMP_STUDY_POINTS_H

#include "odds/odds.h"
#include "study/comparison.h"

/* A `point` counts from 0, with the second sweep running fastest. An `index` is that of a case. */
typedef struct ump_points {
    const ump_comparison *comparison;
    int case_count, sweep_count;
    int count;
    const ump_action_def *actions[UMP_MOST_CASES];
    ump_grid sweeps; /* with bare keys filled in */
    const ump_spec *specs[UMP_MOST_SWEEPS];
    bool is_figure[UMP_MOST_SWEEPS];
} ump_points;

/* Some points in a row. */
typedef struct ump_part {
    int first, count;
} ump_part;

/* One case at one point. */
typedef struct ump_case_point {
    int index, point;
} ump_case_point;

/* Must be freed even if it fails. */
bool ump_points_init(ump_points *points, const ump_comparison *comparison, ump_error **error);
void ump_points_free(ump_points *points);

/* 1 for a sweep that was not asked for. */
int ump_sweep_length(const ump_points *points, int sweep);
const char *ump_value_at(const ump_points *points, int sweep, int point);

/* `*changed` must start as NULL. It gets any rules that were made for the request, which the
 * caller frees even on failure. */
bool ump_request_at(const ump_points *points, ump_case_point at, ump_request *request,
                    ump_rules **changed, ump_error **error);

/* Appends, for example, "the case 'base' at range=3". */
void ump_write_case_point(const ump_points *points, ump_case_point at, ump_text *text);

/* As ump_pass_on, with the case and the point named in each fault. */
bool ump_pass_on_from(const ump_points *points, ump_case_point at, ump_error *faults,
                      ump_error **error);

#endif
