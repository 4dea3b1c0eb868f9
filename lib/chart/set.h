/* All that one slot holds: its charts, how they lead to each other, and their named modifiers. */
#ifndef UMP_CHART_SET_H
#define UMP_CHART_SET_H

#include "chart/chart.h"
#include "chart/figure.h"

/* The words that a legend may give as a loss. */
enum {
    UMP_LOSS_ALL = -1,
    UMP_LOSS_HALF = -2,
    UMP_LOSS_EQUAL = -3,
    UMP_LOSS_EXCHANGE = -4,
    UMP_LOSS_MULTIPLIED_EXCHANGE = -5
};

/* The columns that any legend may have, besides those that its ruleset declares. */
enum {
    UMP_EXTRA_RETREAT, /* one for each side */
    UMP_EXTRA_THEN = UMP_EXTRA_RETREAT + UMP_SIDES,
    UMP_EXTRA_ATTACKER_THEN,
    UMP_EXTRA_SHIFT,
    UMP_EXTRA_MODIFIER,
    UMP_EXTRAS
};
extern const ump_spec ump_extra_columns[UMP_EXTRAS];

static inline bool ump_names_a_chart(int extra)
{
    return ump_extra_columns[extra].type == UMP_CHOICE;
}

/* In the column `then`, this names the chart that gave the result. */
#define UMP_THROW_AGAIN "again"

typedef struct ump_chart_set {
    const char *name, *help;
    struct ump_figure_def key;
    ump_entry entry; /* the basis of all its charts */
    const ump_table *legend;
    ump_key losses[UMP_SIDES], states[UMP_SIDES], extras[UMP_EXTRAS]; /* its columns, or NULL */
    bool any_results, is_own;                                         /* as in each chart */
    bool gives_whole_combats; /* as it does unless it is a plug-in's, and no action lists it */
    const char *doubt;        /* why nothing may be thrown on it, or NULL */

    ump_chart *charts;
    int count;
    uint32_t starts;  /* a bit for each chart that no other leads to */
    uint32_t replies; /* and for each that may be thrown with the sides changed round */
    bool has_return_fire;
    /* Every different name of each kind, for an action's parameters to choose from. */
    ump_option *titles, *lines, *labels, *modifiers;
    int line_count, label_count, modifier_count;
} ump_chart_set;

/* NOLINTBEGIN(bugprone-macro-parentheses): `chart` is a name being declared. */
#define UMP_EACH_CHART(chart, set) \
    for (ump_chart *chart = (set)->charts; chart < (set)->charts + (set)->count; chart++)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline uint32_t ump_chart_bit(const ump_chart_set *set, const ump_chart *chart)
{
    return UINT32_C(1) << (chart - set->charts);
}

/* The chart of that name, or NULL. */
static inline ump_chart *ump_chart_named(const ump_chart_set *set, const char *name)
{
    int found = ump_names_find(UMP_NAMES(set->charts, set->count), name);
    return found < 0 ? NULL : &set->charts[found];
}

/* What stands in `other` for a chart of `set`, or NULL. A lone chart does, whatever its title. */
static inline const ump_chart *ump_same_chart_in(const ump_chart_set *other,
                                                 const ump_chart_set *set, const ump_chart *chart)
{
    return other->count == 1 && set->count == 1 ? other->charts
                                                : ump_chart_named(other, chart->name);
}

/* The legend of a user's chart has columns that he never asked for, and left empty. */
static inline bool ump_is_unused_column(const struct ump_figure_def *column)
{
    const ump_chart_set *set = column->table->charts;
    return set && (set->is_own || set->extras[UMP_EXTRA_THEN] || set->count > 1) &&
           ump_column_is_blank(column);
}

/* parts.c */

typedef enum ump_part_kind { UMP_CHART_PART, UMP_LEGEND_PART, UMP_MODIFIERS_PART } ump_part_kind;

typedef struct ump_sheet_part {
    ump_part_kind kind;
    int first, end;  /* its rows. Those of a legend or of modifiers start with their header */
    int title;       /* the row, or -1 */
    uint32_t charts; /* a bit for its chart, or for each since the last part of its kind */
} ump_sheet_part;

typedef struct ump_sheet_parts {
    ump_sheet_part parts[3 * UMP_MOST_CHARTS];
    int count;
} ump_sheet_parts;

#define UMP_LEGEND_HEADING "legend"

/* Whether a line of this text, above a chart, names it. */
bool ump_can_be_title(const char *title);

/* Cuts a tidy sheet into charts, legends and tables of modifiers. */
bool ump_find_parts(const ump_sheet *sheet, const ump_chart_set *set, ump_sheet_parts *parts);

/* Where a legend or a table of modifiers ends, and its footnotes begin. */
int ump_end_of_table(const ump_sheet *sheet, int header, int end);

/* set.c */

/* Adds the sheet's charts to the set, in place of any of the same name, and notes each in its part.
 * `model` has what the slot says of them. A sheet of one chart is called `name`, unless that is
 * NULL. */
bool ump_read_charts(const ump_sheet *sheet, ump_sheet_parts *parts, const ump_chart *model,
                     const char *name, ump_arena *arena, ump_chart_set *set);

/* Fills in the set's lists of titles, lines and labels. */
bool ump_list_chart_names(ump_chart_set *set, ump_arena *arena);

/* The header line of this name, or one such as "Town, Woods" that lists it. -1 if none. */
int ump_find_line(const ump_chart *chart, const char *name);

/* Adds the charts and their modifiers to a grid, in a form that reads back the same. */
void ump_charts_write(const ump_chart_set *set, ump_grid *grid);

/* A legend's row is named by its result, or as "Hit (Assault)" if it is for one chart alone. */
void ump_write_own_result(const ump_chart *chart, const char *result, ump_text *name);

/* chains.c */

/* Ties each name of a chart to the chart, and refuses a chain that has no end. A name that no chart
 * has is a doubt. */
bool ump_link_charts(const ump_sheet *sheet, ump_chart_set *set);

static inline bool ump_is_thrown_again(const ump_chart *chart, const ump_result *result)
{
    return result->then.chart == chart;
}

/* modifiers.c */

/* Whether the row is the header of a table of modifiers. */
bool ump_heads_modifiers(const ump_sheet *sheet, int row);

/* Gives each linked chart its modifiers. */
bool ump_read_chart_modifiers(const ump_sheet *sheet, const ump_sheet_parts *parts,
                              ump_arena *arena, ump_chart_set *set);

/* Adds a header and a row for each modifier of each chart, or nothing if there are none. */
void ump_write_chart_modifiers(const ump_chart_set *set, ump_grid *grid);

/* The modifier of that name as it bears on a chart, or NULL. */
const ump_chart_modifier *ump_modifier_on(const ump_chart *chart, int name);

#define UMP_IS_NO_SHIFT "is not a shift. Give the columns and the way, as in 1 left, 2R or -1"

/* Reads a shift as a chart prints it: "+1", "2L", "R1" or "1 left". */
bool ump_parse_shift(const char *text, int *shift);

/* Appends "2 left, +1 to the roll", or nothing for neither. */
void ump_write_shift_and_roll(int shift, int modifier, ump_text *text);

/* Appends all that a modifier does, in the same way. */
void ump_write_modifier_effect(const ump_chart_modifier *modifier, ump_text *text);

#endif
