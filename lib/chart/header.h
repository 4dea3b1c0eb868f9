/* What stands above a chart's rows: a title, settings and header lines. */
#ifndef UMP_CHART_HEADER_H
#define UMP_CHART_HEADER_H

#include "chart/chart.h"
#include "io/sheet.h"

/* What the settings say that the chart itself has no place for. */
typedef struct ump_settings_read {
    ump_chart_dice dice;         /* all zero if none are named */
    bool settings[UMP_SETTINGS]; /* which have a line */
} ump_settings_read;

/* The rows of a sheet that a chart takes. */
typedef struct ump_layout {
    int lines[UMP_MOST_HEADER_LINES];
    int body, end;
} ump_layout;

/* A title that is no longer than this names the dice, if it has any. */
enum { UMP_LONGEST_DICE_TITLE = sizeof "2d10 (1-10)" - 1 };

/* Whether the cell is a heading, or what a spreadsheet leaves of one. */
bool ump_is_heading(const char *cell);

/* As ump_sheet_reject_spoilt, and also for the bare number that is left of a date or a time. */
bool ump_chart_reject_spoilt(const ump_sheet *sheet, int row, int column);

/* Whether the cell is a roll, or what a spreadsheet leaves of one. */
bool ump_is_roll(const char *cell);

/* Whether a corner cell names dice, or speaks of the roll. */
bool ump_heads_rolls(const char *cell);

/* How many of a row's cells, after the first, could be headings. */
int ump_count_headings(const ump_sheet *sheet, int row);

/* Whether most of a row, after its first cell, could be headings. */
bool ump_is_header(const ump_sheet *sheet, int row);

/* Whether the row sets something, as opposed to being a header line. */
bool ump_is_setting(const ump_sheet *sheet, int row);

/* Which of its words the row gives this setting, or -1. */
int ump_stated_word(const ump_sheet *sheet, int row, int key);

/* Whether the row is the setting `dice`, and then which they are. */
bool ump_sets_dice(const ump_sheet *sheet, int row, ump_chart_dice *dice);

/* The value of a setting other than `dice`, or NULL if it has its default. */
const char *ump_setting_text(const ump_chart *chart, int key);

/* Reads a row that is no header line: a setting, or else part of a title. */
void ump_read_setting(const ump_sheet *sheet, int row, ump_chart *chart, ump_settings_read *stated);

/* Reads the header lines, which are the given rows, in the selected columns. */
bool ump_read_header(const ump_sheet *sheet, const int *rows, ump_arena *arena, ump_chart *chart,
                     ump_settings_read *stated);

/* Doubts what a setting's line has beyond the value that was read. */
void ump_doubt_rest_of_setting(const ump_sheet *sheet, int row, const ump_chart *chart);

/* Doubts a title or footnote that was meant as a setting, and then returns true. */
bool ump_doubt_unread_setting(const ump_sheet *sheet, int row, const ump_chart *chart);

/* notation.c */

/* Whether all that a corner cell or a setting says of the throw is true of these dice. */
bool ump_agrees_with_dice(const char *text, ump_chart_dice dice);

/* Whether a sentence names dice that are not these. */
bool ump_names_other_dice(const char *text, ump_chart_dice dice);

/* Where a corner cell speaks of the roll, or NULL. */
const char *ump_find_roll_word(const char *text);

/* Takes a die's sides twice, one less, and then twice more. */
#define UMP_WHICH_LOWEST_FACE(parts)                                                            \
    "the " parts " do not show whether the d%d reads from 0 or from 1. Add one of these lines " \
    "above the header: 'dice,d%d (0-%d)' or 'dice,d%d (1-%d)'"

/* described.c */

#define UMP_NAME_THE_DICE "name the dice alone in the corner cell, as in "

/* Whether the words before `end` pick among the dice, or throw them again. */
bool ump_describes_throw(const char *text, const char *end);

/* If an expression does what the cell's words describe, gives it and returns true. */
bool ump_write_expression_for(const char *cell, ump_chart_dice dice, ump_text *text);

/* expressions.c */

/* Fails if the commas of a list of faces have split it among cells, and then returns true. */
bool ump_reject_split_list(const ump_sheet *sheet, int first, int end);

/* doubts.c */
void ump_raise_doubts(const ump_sheet *sheet, const ump_layout *layout, const ump_chart *chart,
                      const ump_settings_read *stated);
void ump_doubt_dice(const ump_sheet *sheet, int row, int column, const ump_chart *chart);

#endif
