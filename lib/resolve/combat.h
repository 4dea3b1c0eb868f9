/* A combat on a slot's charts, as far as a resolver has taken it. The calls of ruleset.h pass only
 * a column and a result, so the rest is kept with the turn. */
#ifndef UMP_RESOLVE_COMBAT_H
#define UMP_RESOLVE_COMBAT_H

#include "chart/set.h"
#include "rules/model.h"

/* One side's throw on one chart. */
typedef struct ump_shot {
    const ump_chart *chart;
    ump_side side;
    bool opens; /* it is the chart that the side starts on, and not one that another led to */
    bool may_be_forbidden; /* as nothing has been thrown yet */
    int line;
    double times[UMP_SIDES];
    int right, left, modifier; /* from named modifiers and earlier throws, and not yet applied */
    bool has_thrown_first;
    bool lapses; /* it has no column, and nothing is thrown */
} ump_shot;

/* The results of one side's throws, in order. */
typedef struct ump_volley {
    struct {
        int row; /* of the legend */
        ump_fractions fractions;
    } results[UMP_MOST_CHART_THROWS];
    int count;
    int opening; /* the place of the result on the chart that the side started on, or -1 */
    int settled; /* how many of them are in the fates */
} ump_volley;

/* These two give a row of the legend, or UMP_UNSET if the side has had no such result. */
static inline int ump_opening_result(const ump_volley *volley)
{
    return volley->opening < 0 ? UMP_UNSET : volley->results[volley->opening].row;
}

static inline int ump_follow_up_result(const ump_volley *volley)
{
    bool has_one = volley->opening >= 0 && volley->count > volley->opening + 1;
    return has_one ? volley->results[volley->count - 1].row : UMP_UNSET;
}

/* A loss is UMP_UNSET if it is a share of a strength that is not known. */
typedef struct ump_fates {
    int losses[UMP_SIDES], states[UMP_SIDES], retreats[UMP_SIDES];
} ump_fates;

/* What a script gives in place of parameters. A member is NULL or 0 if it is not given. */
typedef struct ump_chart_options {
    const ump_chart *chart;
    const char *line, *column;
    double times[UMP_SIDES];
    const char *by;
    ump_key gives_way[UMP_SIDES]; /* columns of the legend that stop a side from firing second */
} ump_chart_options;

/* The rows of the legend that the umpire gives in place of throws. Each is NULL if he gives none.
 */
typedef struct ump_given_results {
    const int *opening[UMP_SIDES];
    const int *follow_up; /* the attacker's first */
} ump_given_results;

typedef struct ump_combat {
    const ump_chart_set *set; /* NULL until one begins */
    const ump_chart_params *params;
    ump_chart_options options;
    double values[UMP_SIDES]; /* the strengths that find columns, or NaN */
    ump_shot shot;            /* that the resolver makes */
    ump_volley volleys[UMP_SIDES];
    ump_fates fates;
} ump_combat;

/* chart_columns.c */

/* Readies a shot: its header line, and its named modifiers. */
ump_shot ump_aim(ump_turn *turn, const ump_chart *chart, ump_side side, bool opens);

/* Off the chart, a column is one of these. */
enum { UMP_BELOW_CHART = -1, UMP_ABOVE_CHART = -2 };

int ump_shot_column(ump_turn *turn, ump_shot *shot);
int ump_shift_shot(ump_turn *turn, const ump_shot *shot, int column, int right, int left);
const char *ump_column_label(const ump_shot *shot, int column);

/* chart_rows.c */

/* Throws the chart's dice, and returns the cell. NULL if the shot comes to nothing. */
const ump_result *ump_throw_shot(ump_turn *turn, const ump_shot *shot, int column,
                                 const char *name);

/* chart_losses.c */

/* A cell of a legend, or 0 if it is empty or there is no such column. */
int ump_cell_or_none(ump_turn *turn, ump_key column, int row);

/* Adds to `fates` what a side's results do, with the dice that their amounts call for. */
void ump_settle_volley(ump_turn *turn, ump_side side, ump_fates *fates);

/* Adds the second's fates to the first's. */
void ump_join_fates(const ump_turn *turn, ump_fates *fates, const ump_fates *more);

void ump_write_fates(ump_turn *turn);

/* chart.c */

/* The chart that a request starts on, or the first if the turn has stopped to ask. */
const ump_chart *ump_chosen_chart(ump_turn *turn, const ump_chart_set *set);

/* As ump_chart_column. */
int ump_begin_combat(ump_turn *turn, const ump_chart_set *set, int attack, int defence,
                     const ump_chart_options *options);

#endif
