/* A results chart: columns chosen by strength or name, rows by a roll, and text in the cells. */
#ifndef UMP_CHART_CHART_H
#define UMP_CHART_CHART_H

#include "base/grid.h"
#include "base/memory.h"
#include "base/side.h"
#include "base/value.h"

/* A ruling needs a chart, but nothing that reads one. */
typedef struct ump_sheet ump_sheet;

typedef enum ump_columns {
    UMP_ODDS,
    UMP_BANDS,
    UMP_DIFFERENCES,
    UMP_NAMED,
    UMP_COLUMN_KINDS
} ump_columns;
typedef enum ump_rounding {
    UMP_FOR_DEFENDER,
    UMP_FOR_ATTACKER,
    UMP_TO_NEAREST,
    UMP_TO_WHOLE_RATIO,
    UMP_ROUNDINGS
} ump_rounding;
typedef enum ump_shifts { UMP_NET, UMP_RIGHT_FIRST, UMP_LEFT_FIRST, UMP_SHIFT_ORDERS } ump_shifts;

typedef enum ump_fractions {
    UMP_HALF_BY_DIE,
    UMP_ROUNDED_UP,
    UMP_ROUNDED_DOWN,
    UMP_FRACTION_RULES
} ump_fractions;

/* Who throws, and in what order. */
typedef enum ump_fire {
    UMP_ATTACKER_ALONE,
    UMP_BOTH_AT_ONCE,
    UMP_ATTACKER_FIRST,
    UMP_DEFENDER_FIRST,
    UMP_FIRE_ORDERS
} ump_fire;

/* Where a printed chart has its rolls. In the last two, a cell is the roll that is needed. */
typedef enum ump_rolls {
    UMP_ROLLS_DOWN,
    UMP_ROLLS_ACROSS,
    UMP_ROLLS_IN_CELLS,
    UMP_ROLLS_OR_MORE,
    UMP_ROLLS_OR_LESS,
    UMP_ROLL_LAYOUTS
} ump_rolls;

extern const char *const ump_column_names[UMP_COLUMN_KINDS];
extern const char *const ump_rounding_names[UMP_ROUNDINGS];
extern const char *const ump_shift_names[UMP_SHIFT_ORDERS];
extern const char *const ump_fraction_names[UMP_FRACTION_RULES];
extern const char *const ump_fire_names[UMP_FIRE_ORDERS];
extern const char *const ump_roll_names[UMP_ROLL_LAYOUTS];

typedef enum ump_edge {
    UMP_BELOW_COLUMNS,
    UMP_ABOVE_COLUMNS,
    UMP_BELOW_ROWS,
    UMP_ABOVE_ROWS,
    UMP_EDGES
} ump_edge;

/* The settings. Each edge has one. */
enum {
    UMP_SET_DICE,
    UMP_SET_COLUMNS,
    UMP_SET_ROUNDING,
    UMP_SET_SHIFTS,
    UMP_SET_EDGE,
    UMP_SET_ROLLS = UMP_SET_EDGE + UMP_EDGES,
    UMP_SET_FRACTIONS,
    UMP_SET_FIRE,
    UMP_SET_RETURN_FIRE,
    UMP_SET_FIRST,
    UMP_SETTINGS
};
extern const char *const ump_setting_names[UMP_SETTINGS];

/* What a heading or a row covers. An open end is infinite. */
typedef struct ump_span {
    const char *label; /* "" where a header line has no such column */
    double low, high;
} ump_span;

typedef struct ump_chart_dice {
    int count, lowest, highest; /* `count` is 0 if they are not known */
    bool d66;
    char expression[UMP_LONGEST_CHART_DICE]; /* in place of those, if the dice are not just added */
} ump_chart_dice;

/* Another chart of the same set. */
typedef struct ump_link {
    const char *name; /* NULL if there is none */
    const struct ump_chart *chart;
    ump_cell_place place; /* where the user's sheet names it */
} ump_link;

/* A cell's text, and what the legend makes of it. */
typedef struct ump_result {
    const char *text;
    ump_cell_place place;
    int legend_row;
    ump_link then;
    ump_link attacker_then; /* on which the sides change round */
    bool does_more;         /* than go on to another chart */
    bool carries;           /* a shift or a modifier, to the next throw */
} ump_result;

/* A named modifier, as it bears on one chart. Shifts are to the right, and multipliers are in
 * UMP_WHOLE. The arrays go by the side that throws, or whose strength is multiplied. */
typedef struct ump_chart_modifier {
    int name; /* its place among those of the set */
    int shifts[UMP_SIDES], modifiers[UMP_SIDES], times[UMP_SIDES];
} ump_chart_modifier;

typedef struct ump_chart {
    const char *name; /* its title, or else its slot's name */
    bool has_title;
    bool any_results; /* it takes any text in its cells, with or without a legend */
    bool is_own;      /* of a user's own ruleset, so only scripts throw on it */
    const char **notes;
    int note_count;

    ump_chart_dice dice;
    char notation[UMP_LONGEST_CHART_DICE]; /* of the dice, once they are settled */
    ump_columns columns;
    ump_rounding rounding;
    ump_shifts shifts;
    ump_result edges[UMP_EDGES]; /* NULL text: the end column or row */
    bool forbidden[UMP_EDGES];
    ump_fractions fractions;
    ump_fire fire;
    ump_link first, return_fire;
    ump_chart_modifier *modifiers;
    int modifier_count;
    uint32_t reach; /* a bit for itself, and for each chart that a throw on it may call for */

    int width;
    int line_width;    /* less than that if each header line has columns of its own */
    bool falls;        /* the greatest column is on the left */
    ump_option *lines; /* the names of the header lines */
    int line_count;
    ump_span *headings; /* line by line */
    ump_option *labels; /* every different heading */
    int label_count;
    ump_span *rows; /* in ascending order */
    int row_count;
    ump_result *cells; /* row by row */

    ump_rolls rolls; /* as it was printed */
    bool states_rolls;
    /* The cells of a chart that holds rolls, which is shown as it was typed. Otherwise NULL. */
    const char **typed;
    int typed_rows, typed_width;
} ump_chart;

/* Whether it is a table to roll on and read, with no column to find. */
static inline bool ump_is_lookup(const ump_chart *chart)
{
    for (int edge = UMP_BELOW_COLUMNS; edge <= UMP_ABOVE_COLUMNS; edge++)
        if (chart->forbidden[edge] || chart->edges[edge].text)
            return false;
    return (chart->is_own || chart->columns == UMP_NAMED) && chart->width == 1 &&
           chart->line_count == 1;
}

/* The results of a chart of the rolls that are needed. */
#define UMP_HIT "Hit"
#define UMP_MISS "Miss"
#define UMP_NO_EFFECT "-"

/* Reads rows `first` to `end` of a tidy sheet, in any of the printed shapes, adding a fault for
 * everything that is wrong. `chart->dice` on entry are those of the slot. */
bool ump_chart_parse(const ump_sheet *sheet, int first, int end, ump_arena *arena,
                     ump_chart *chart);

/* Adds a chart to a grid, in a form that reads back the same. */
void ump_chart_write(const ump_chart *chart, ump_grid *grid);

/* The same without its settings and notes. */
void ump_chart_write_table(const ump_chart *chart, ump_grid *grid);

/* What a setting says lies past an edge, or NULL if the end column or row is read. */
const char *ump_chart_edge_text(const ump_chart *chart, ump_edge edge);

/* The cells, and then the edges that give a result. NULL past the last. */
ump_result *ump_chart_result(const ump_chart *chart, int index);

bool ump_chart_gives(const ump_chart *chart, const char *text);

/* span.c */
bool ump_parse_rolls(const char *text, ump_span *span);
bool ump_parse_band(const char *text, ump_span *span);
bool ump_parse_odds(const char *text, ump_span *span);

/* Two differences with one sign between them, as in "+2,3", which may also be one decimal. */
bool ump_parse_pair(const char *text, ump_span *span);

/* The bare numbers that a spreadsheet leaves of a date, such as 45293, and of a time. */
bool ump_is_serial_date(const char *text);
bool ump_is_serial_time(const char *text);

/* notation.c */

enum { UMP_UNSETTLED_FACE = -1 }; /* a lowest face that is left for the rows to settle */

/* Reads a text that is an expression, or else finds the first dice that it names. */
bool ump_parse_dice(const char *text, ump_chart_dice *dice);

/* expressions.c */

/* Whether like dice are few enough to be known by their count and sides, with no expression. */
bool ump_are_few_dice(int count, int sides);

/* False unless the cell is an expression, and of more than a few like dice that are added up. */
bool ump_parse_chart_expression(const char *cell, ump_chart_dice *dice);

/* If the cell starts as an expression and then goes wrong, says where and returns true. */
bool ump_write_expression_fault(const char *cell, ump_text *text);

bool ump_same_expression(const ump_chart_dice *a, const ump_chart_dice *b);

/* dice.c */
void ump_write_dice(ump_chart_dice dice, ump_text *text);

/* Settles the chart's dice from those `named` in it, its rows and its slot's. If they are not
 * known, the advice goes by the words in the `corner`. */
bool ump_settle_dice(const ump_sheet *sheet, const char *corner, ump_chart_dice named,
                     ump_chart *chart);

/* The least and greatest natural roll. */
int ump_least_roll(ump_chart_dice dice);
int ump_greatest_roll(ump_chart_dice dice);

/* A roll with a modifier. On a d66, 16 + 1 is 21. */
int ump_modify_roll(const ump_chart_dice *dice, int roll, int modifier);

#endif
