#include "base/grid.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { GAP = 2 };

void ump_grid_add_row(ump_grid *grid, int line)
{
    if (UMP_RESERVE(grid->rows, grid->row_capacity, grid->row_count + 1))
        grid->rows[grid->row_count++] = (ump_grid_row){line, grid->cell_count, 0};
    else
        grid->text.failed = true;
}

void ump_grid_drop_row(ump_grid *grid)
{
    if (grid->text.failed)
        return;
    const ump_grid_row *row = &grid->rows[--grid->row_count];
    if (row->count)
        ump_text_cut(&grid->text, grid->cells[row->first].start - 1);
    grid->cell_count = row->first;
}

static bool is_real(const ump_grid *grid, int cell)
{
    const ump_text *text = &grid->text;
    return grid->cells[cell].is_real ||
           (text->real_start == grid->cells[cell].start && text->real_end == text->length);
}

ump_text *ump_grid_open(ump_grid *grid)
{
    if (grid->cell_count)
        grid->cells[grid->cell_count - 1].is_real = is_real(grid, grid->cell_count - 1);
    ump_text_write(&grid->text, "", 1);
    if (grid->text.failed || !UMP_RESERVE(grid->cells, grid->cell_capacity, grid->cell_count + 1)) {
        grid->text.failed = true;
    } else {
        grid->cells[grid->cell_count++] = (ump_grid_cell){grid->text.length, false};
        grid->rows[grid->row_count - 1].count++;
    }
    return &grid->text;
}

void ump_grid_add(ump_grid *grid, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(ump_grid_open(grid), format, arguments);
    va_end(arguments);
}

const char *ump_grid_at(const ump_grid *grid, int row, int column)
{
    if (row < 0 || row >= grid->row_count || column < 0 || column >= grid->rows[row].count)
        return "";
    return grid->text.bytes + grid->cells[grid->rows[row].first + column].start;
}

bool ump_grid_is_real(const ump_grid *grid, int row, int column)
{
    return *ump_grid_at(grid, row, column) && is_real(grid, grid->rows[row].first + column);
}

int ump_grid_width(const ump_grid *grid)
{
    int width = 0;
    for (int row = 0; row < grid->row_count; row++)
        width = ump_max(width, grid->rows[row].count);
    return width;
}

static int width_of(const char *cell)
{
    return ump_utf8_width(cell, (int)strlen(cell));
}

static void print_row(const ump_grid *grid, int row, int at, const char *align, const int *widths,
                      ump_text *text)
{
    for (int column = 0; column < grid->rows[row].count; column++) {
        const char *cell = ump_grid_at(grid, row, column);
        if (*cell)
            ump_text_pad(text, at + (*align == 'r' ? widths[column] - width_of(cell) : 0));
        if (*align == 'w') {
            ump_text_wrap(text, cell, at, UMP_PAGE_WIDTH);
            return;
        }
        ump_text_add(text, "%s", cell);
        at += widths[column] ? widths[column] + GAP : 0;
        align += align[1] != '\0';
    }
    ump_text_put(text, "\n");
}

void ump_grid_print(ump_grid *grid, int indent, const char *align, ump_text *text)
{
    int *widths = calloc((size_t)ump_grid_width(grid) + 1, sizeof *widths);
    text->failed |= !widths || grid->text.failed;
    for (int row = 0; widths && row < grid->row_count; row++)
        for (int column = 0; column < grid->rows[row].count; column++)
            widths[column] = ump_max(widths[column], width_of(ump_grid_at(grid, row, column)));
    for (int row = 0; widths && row < grid->row_count; row++)
        print_row(grid, row, indent, align, widths, text);
    free(widths);
    ump_grid_free(grid);
}

void ump_grid_clear(ump_grid *grid)
{
    ump_text_cut(&grid->text, 0);
    grid->cell_count = grid->row_count = 0;
}

void ump_grid_free(ump_grid *grid)
{
    ump_text_free(&grid->text);
    free(grid->cells);
    free(grid->rows);
    *grid = (ump_grid){0};
}
