/* A comparison as text and as a table for CSV. */
#include "render/compare_view.h"

#include "base/utf8.h"

#include <math.h>
#include <string.h>

enum { INDENT = 2, GAP = 2 };

static int column_width(const ump_grid *grid, int column)
{
    int width = 0;
    for (int row = 0; row < grid->row_count; row++) {
        const char *cell = ump_grid_at(grid, row, column);
        width = ump_max(width, ump_utf8_width(cell, (int)strlen(cell)));
    }
    return width;
}

/* Prints a grid in as many blocks as the page's width needs, and frees it. Each block repeats the
 * first `keys` columns. */
static void print_in_blocks(ump_grid *grid, int keys, ump_text *text)
{
    text->failed |= grid->text.failed;
    int margin = INDENT;
    for (int column = 0; column < keys; column++)
        margin += column_width(grid, column) + GAP;
    int columns = ump_grid_width(grid);
    for (int first = keys, end = keys; first < columns; first = end) {
        int width = margin + column_width(grid, end++);
        while (end < columns && (width += GAP + column_width(grid, end)) <= UMP_PAGE_WIDTH)
            end++;
        ump_grid block = {0};
        for (int row = 0; row < grid->row_count; row++) {
            ump_grid_add_row(&block, 0);
            for (int column = 0; column < end; column++)
                if (column < keys || column >= first)
                    ump_grid_add(&block, "%s", ump_grid_at(grid, row, column));
        }
        ump_text_put(text, first > keys ? "\n" : "");
        ump_grid_print(&block, INDENT, "l", text);
    }
    ump_grid_free(grid);
}

static void print_tables(const ump_view *view, ump_text *text)
{
    ump_grid grid = {0};
    bool one_table = view->sweep_count == 0 || (view->sweep_count == 1 && view->case_count == 1);
    if (one_table && view->measure_count) {
        ump_text_put(text, "\n");
        ump_view_whole_table(view, &grid);
        print_in_blocks(&grid, 1, text);
        return;
    }
    for (int i = 0; i < view->measure_count; i++) {
        ump_text words = {0};
        ump_text_put(text, "\n");
        ump_view_measure(view, view->measures[i], &words);
        ump_print_paragraph(&words, 0, text);
        int keys = ump_view_sweep_table(view, view->measures[i], &grid);
        print_in_blocks(&grid, keys, text);
    }
}

static void compare_text(json_t *data, ump_text *text)
{
    ump_view view;
    ump_view_open(&view, data);
    ump_text words = {0};
    ump_view_title(&view, &words);
    ump_print_paragraph(&words, 0, text);
    ump_text_wrap(text, ump_json_text(json_array_get(view.cases, 0), "method"), 0, UMP_PAGE_WIDTH);
    print_tables(&view, text);
    ump_text_put(text, "\n");
    for (int index = 0; index < view.case_count; index++) {
        ump_view_case(&view, index, &words);
        if (words.length)
            ump_text_wrap(text, ump_text_string(&words), 2 * INDENT, UMP_PAGE_WIDTH);
        ump_text_release(&words, text);
    }
    ump_view_note(&view, &words);
    if (words.length)
        ump_text_wrap(text, ump_text_string(&words), 0, UMP_PAGE_WIDTH);
    ump_text_release(&words, text);
}

static void add_column_name(ump_grid *grid, ump_measure what, const char *suffix)
{
    bool is_mean =
        ump_measure_is_share(what) || (what.section && strncmp(what.section, "mean", 4) == 0);
    ump_grid_add(grid, "%s%s%s%s%s%s", is_mean ? what.section : "", is_mean ? "_" : "", what.field,
                 what.value ? "_" : "", what.value ? what.value : "", suffix);
}

static void add_number(ump_grid *grid, double value)
{
    ump_text *cell = ump_grid_open(grid);
    if (!isnan(value))
        ump_text_add(cell, "%.15g", value);
}

static void add_method(ump_grid *grid, bool is_simulated)
{
    ump_grid_add(grid, is_simulated ? "simulated" : "exact");
}

/* The columns go by what was asked, so that a script can count on them. */
static bool may_mix(const ump_view *view)
{
    return json_object_get(view->data, "or_simulate");
}

static bool has_margins(const ump_view *view, ump_measure what)
{
    return what.section && (may_mix(view) || json_object_get(view->data, "trials"));
}

/* Either the shares of a usual unit, or else all the other measures. */
static void add_column_names(ump_grid *grid, const ump_view *view, bool of_shares)
{
    for (int i = 0; i < view->measure_count; i++) {
        if (ump_measure_is_share(view->measures[i]) != of_shares)
            continue;
        add_column_name(grid, view->measures[i], "");
        if (has_margins(view, view->measures[i]))
            add_column_name(grid, view->measures[i], "_margin_95");
    }
}

static void add_numbers(ump_grid *grid, const ump_view *view, bool of_shares, int row, int index)
{
    for (int i = 0; i < view->measure_count; i++) {
        if (ump_measure_is_share(view->measures[i]) != of_shares)
            continue;
        add_number(grid, ump_view_value(view, view->measures[i], row, index));
        if (has_margins(view, view->measures[i]))
            add_number(grid, ump_view_margin(view, view->measures[i], row, index));
    }
}

/* One row for each case at each point, which is the shape that a pivot table wants. The shares come
 * last, so that the columns of release 1.0 keep their places. */
static void compare_table(json_t *data, ump_grid *grid)
{
    ump_view view;
    ump_view_open(&view, data);
    ump_grid_add_row(grid, 0);
    for (int sweep = 0; sweep < view.sweep_count; sweep++)
        ump_grid_add(grid, "%s", ump_view_key(&view, sweep));
    ump_grid_add(grid, "variant");
    ump_grid_add(grid, "status");
    add_column_names(grid, &view, false);
    ump_grid_add(grid, "method");
    if (may_mix(&view))
        ump_grid_add(grid, "contrast_method");
    add_column_names(grid, &view, true);
    for (int i = 0; i < view.row_count * view.case_count; i++) {
        int row = i / view.case_count;
        int index = i % view.case_count;
        ump_grid_add_row(grid, 0);
        for (int sweep = 0; sweep < view.sweep_count; sweep++)
            ump_view_point(&view, row, sweep, ump_grid_open(grid));
        ump_grid_add(grid, "%s", ump_json_text(json_array_get(view.cases, (size_t)index), "name"));
        ump_grid_add(grid, "%s", ump_json_text(ump_view_summary(&view, row, index), "status"));
        add_numbers(grid, &view, false, row, index);
        add_method(grid, ump_view_is_simulated(&view, row, index));
        if (may_mix(&view) && ump_view_contrasts(&view, index))
            add_method(grid, ump_view_contrast_is_simulated(&view, row, index));
        else if (may_mix(&view))
            ump_grid_open(grid);
        add_numbers(grid, &view, true, row, index);
    }
}

const ump_report_forms ump_compare_forms = {compare_text, compare_table, ump_compare_html};
