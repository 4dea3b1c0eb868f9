/* Figures, alone and in tables such as the legend of a chart. */
#ifndef UMP_CHART_FIGURE_H
#define UMP_CHART_FIGURE_H

#include "base/value.h"

/* One figure, with where it comes from. */
typedef struct ump_entry {
    const char *name; /* its key, as --set takes it */
    int value;
    ump_basis basis;
    const char *rule;              /* the author's section or heading */
    const char *why;               /* the reason for a reading or a house value */
    const ump_spec *spec;          /* NULL for a whole chart */
    const struct ump_table *table; /* NULL unless it is a cell */
    int row;
} ump_entry;

/* What an ump_key points to: a lone figure, a column of a table, or a slot's charts. */
struct ump_figure_def {
    ump_spec spec;
    const ump_entry *entries; /* one, or one for each row */
    const struct ump_table *table;
    const struct ump_chart_set *charts;
};

typedef struct ump_table {
    const char *name, *help;
    bool is_stand_in; /* a table from the user replaces its rows instead of amending them */
    const struct ump_chart_set *charts; /* if it is their legend */
    ump_option *rows;
    int *like_rows; /* for each row, the ruleset's own that it is "like", or itself */
    int row_count;
    struct ump_figure_def *columns;
    int column_count;
} ump_table;

static inline ump_names ump_table_rows(const ump_table *table)
{
    return UMP_NAMES(table->rows, table->row_count);
}

static inline ump_names ump_table_columns(const ump_table *table)
{
    return UMP_NAMES(table->columns, table->column_count);
}

static inline bool ump_column_is_blank(const struct ump_figure_def *column)
{
    for (int row = 0; row < column->table->row_count; row++)
        if (ump_given(column->entries[row].value))
            return false;
    return true;
}

#endif
