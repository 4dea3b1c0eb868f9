/* What stands above a chart's rows: a title, settings and header lines. */
#ifndef UMP_CHART_HEADER_H
#define UMP_CHART_HEADER_H

#include "chart/chart.h"

/* What the settings say that the chart itself has no place for. */
typedef struct ump_stated {
    ump_chart_dice dice;         /* all zero if none are named */
    bool settings[UMP_SETTINGS]; /* which have a line */
} ump_stated;

/* Whether the cell is a heading, or what a spreadsheet leaves of one. */
bool ump_is_heading(const char *cell);

/* As ump_sheet_spoilt, and also for the bare number that is left of a date or a time. */
bool ump_chart_spoilt(const ump_sheet *sheet, int row, int column);

/* How many of a row's cells, after the first, could be headings. */
int ump_count_headings(const ump_sheet *sheet, int row);

/* Whether most of a row, after its first cell, could be headings. */
bool ump_is_header(const ump_sheet *sheet, int row);

/* Whether the row sets something, as opposed to being a header line. */
bool ump_is_setting(const ump_sheet *sheet, int row);

/* Reads a row that is no header line: a setting, or else part of a title. */
void ump_read_setting(const ump_sheet *sheet, int row, ump_chart *chart, ump_stated *stated);

/* Reads the header lines, which are the given rows, in the selected columns. */
bool ump_read_header(const ump_sheet *sheet, const int *rows, ump_arena *arena, ump_chart *chart,
                     ump_stated *stated);

#endif
