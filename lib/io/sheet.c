#include "io/sheet.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/utf8.h"
#include "io/csv.h"

#include <string.h>

int ump_sheet_filled(const ump_sheet *sheet, int row)
{
    int filled = 0;
    for (int column = 0; column < sheet->grid->rows[row].count; column++)
        filled += *ump_grid_at(sheet->grid, row, column) != '\0';
    return filled;
}

int ump_sheet_nth(const ump_sheet *sheet, int row, int nth)
{
    int column = 0;
    while (column < sheet->grid->rows[row].count &&
           (!*ump_grid_at(sheet->grid, row, column) || nth--))
        column++;
    return column;
}

const char *ump_sheet_word(const ump_sheet *sheet, int row, int nth)
{
    return ump_grid_at(sheet->grid, row, ump_sheet_nth(sheet, row, nth));
}

/* What a spreadsheet shows for a formula that it cannot work out: #NAME?, #VALUE! or Err:509. */
static bool is_formula_error(const char *cell)
{
    return (*cell == '#' && strchr("?!", cell[strlen(cell) - 1])) || strcmp(cell, "#N/A") == 0 ||
           strncmp(cell, "Err:5", strlen("Err:5")) == 0;
}

bool ump_heads_notes(const char *heading)
{
    static const char *const words[] = {"note",     "notes",  "comment",
                                        "comments", "remark", "remarks"};
    return (*heading == '#' && !is_formula_error(heading)) ||
           ump_names_find(UMP_NAMES(words, UMP_LENGTH(words)), heading) >= 0;
}

bool ump_looks_like_row(const char *text, int cells)
{
    for (const char *line = text; *line; line += *line == '\n') {
        const char *end = line + strcspn(line, "\n");
        for (const char *mark = ",;\t|"; *mark; mark++)
            if (ump_count_separators(line, end, (ump_separator){*mark, false}) >=
                ump_max(cells - 1, 1))
                return true;
        line = end;
    }
    return false;
}

int ump_cell_with_rows(const ump_grid *grid, int row)
{
    int cells = grid->rows[row].count;
    for (int column = 0; column < cells; column++) {
        const char *below = strchr(ump_grid_at(grid, row, column), '\n');
        /* Of the last row that it takes in, the cell has only the part before the quote. */
        if (below &&
            (ump_looks_like_row(below, ump_max(column + 1, 3)) ||
             (cells > 1 && ump_looks_like_row(ump_grid_at(grid, row, column), ump_max(cells, 3)))))
            return column;
    }
    return -1;
}

bool ump_sheet_select(ump_sheet *sheet, int first, int end)
{
    bool used[UMP_WIDEST_SHEET] = {false};
    for (int row = first; row < end; row++) {
        if (ump_sheet_filled(sheet, row) < 2)
            continue;
        for (int column = 0; column < sheet->grid->rows[row].count; column++) {
            if (!*ump_grid_at(sheet->grid, row, column))
                continue;
            if (column >= UMP_WIDEST_SHEET)
                return ump_sheet_fail_limit(sheet, row, column, UMP_WIDEST_SHEET, "columns");
            used[column] = true;
        }
    }
    sheet->width = 0;
    for (int column = 0; column < UMP_WIDEST_SHEET; column++)
        if (used[column] &&
            !(sheet->width && ump_heads_notes(ump_grid_at(sheet->grid, first, column))))
            sheet->columns[sheet->width++] = column;
    return true;
}

const char *ump_sheet_at(const ump_sheet *sheet, int row, int selected)
{
    return selected < sheet->width ? ump_grid_at(sheet->grid, row, sheet->columns[selected]) : "";
}

double ump_sheet_figure(const ump_sheet *sheet, int row, int selected)
{
    const char *cell = ump_sheet_at(sheet, row, selected);
    ump_number number;
    return ump_scan_number(&cell, &number) ? number.value : 0;
}

ump_cell_place ump_sheet_origin(const ump_sheet *sheet, int row, int column)
{
    const ump_grid_row *cells = &sheet->grid->rows[row];
    if (!sheet->source)
        return (ump_cell_place){row, column};
    if (column >= 0 && column < cells->count)
        return sheet->origins[cells->first + column];
    return (ump_cell_place){sheet->origins[cells->first].row, column};
}

void ump_sheet_where(const ump_sheet *sheet, int row, int column, ump_text *where)
{
    ump_text_add(where, "%.*s", UMP_LONGEST_PLACE, sheet->name);
    /* A fault of a whole chart is placed at its start, unless that is the start of the file. */
    if (row < 0 && sheet->source && sheet->grid->row_count && sheet->origins->row > 0)
        row = 0;
    if (row < 0)
        return;
    ump_cell_place origin = ump_sheet_origin(sheet, row, column);
    ump_text_add(where, ", line %d",
                 (sheet->source ? sheet->source : sheet->grid)->rows[origin.row].line);
    if (origin.column >= 0)
        ump_text_add(where, ", cell %d", origin.column + 1);
}

static void add_fault(const ump_sheet *sheet, ump_error **list, int row, int column,
                      const char *format, va_list arguments)
{
    ump_text where = {0};
    ump_sheet_where(sheet, row, column, &where);
    ump_failv(list, UMP_ERROR_FILE, ump_text_string(&where), format, arguments);
    ump_text_end(&where, sheet->faults);
}

bool ump_sheet_fail(const ump_sheet *sheet, int row, int column, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_fault(sheet, sheet->faults, row, column, format, arguments);
    va_end(arguments);
    return false;
}

bool ump_sheet_doubt(const ump_sheet *sheet, int row, int column, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_fault(sheet, sheet->doubts ? sheet->doubts : sheet->faults, row, column, format, arguments);
    va_end(arguments);
    return false;
}

bool ump_sheet_fail_unknown(const ump_sheet *sheet, int row, int column, const char *kind,
                            ump_names valid)
{
    ump_text where = {0};
    ump_sheet_where(sheet, row, column, &where);
    ump_fail_unknown(sheet->faults, UMP_ERROR_FILE, ump_text_string(&where), kind,
                     ump_grid_at(sheet->grid, row, column), valid);
    ump_text_end(&where, sheet->faults);
    return false;
}

bool ump_sheet_fail_limit(const ump_sheet *sheet, int row, int column, int limit,
                          const char *things)
{
    ump_text where = {0};
    ump_sheet_where(sheet, row, column, &where);
    ump_fail(sheet->faults, UMP_ERROR_LIMIT, ump_text_string(&where),
             "is beyond the limit of %d %s", limit, things);
    ump_text_end(&where, sheet->faults);
    return false;
}

bool ump_sheet_reject_spoilt(const ump_sheet *sheet, int row, int column)
{
    const char *cell = ump_grid_at(sheet->grid, row, column);
    const char *cause = NULL;
    if (ump_looks_like_date(cell))
        cause = "a date, which a spreadsheet makes of cells such as 1-2";
    else if (is_formula_error(cell))
        cause = "an error, which a spreadsheet makes of cells that start with -, + or =";
    if (cause)
        ump_sheet_fail(sheet, row, column, "'%.*s' is %s. " UMP_RETYPE, UMP_QUOTED, cell, cause);
    return cause != NULL;
}

bool ump_sheet_value(const ump_sheet *sheet, int row, int column, const ump_spec *spec, int *value)
{
    if (ump_sheet_reject_spoilt(sheet, row, column))
        return false;
    ump_text where = {0};
    ump_sheet_where(sheet, row, column, &where);
    ump_text_add(&where, " (%s)", spec->name);
    bool read = ump_value_parse(spec, ump_grid_at(sheet->grid, row, column), value,
                                ump_text_string(&where), sheet->faults);
    ump_text_end(&where, sheet->faults);
    return read;
}

json_t *ump_grid_json(const ump_grid *grid)
{
    json_t *rows = grid->text.failed ? NULL : json_array();
    for (int row = 0; row < grid->row_count; row++) {
        json_t *cells = json_array();
        for (int column = 0; column < grid->rows[row].count; column++)
            ump_json_push(&cells, json_string(ump_grid_at(grid, row, column)));
        ump_json_push(&rows, cells);
    }
    return rows;
}

bool ump_grid_from_json(const ump_node *rows, ump_grid *grid)
{
    if (!ump_node_within(rows, json_array_size(rows->json), UMP_MOST_CSV_ROWS, "rows"))
        return false;
    bool good = json_is_array(rows->json) || ump_node_fail(rows, "must be a list of rows, in [ ]");
    for (int i = 0; i < (int)json_array_size(rows->json); i++) {
        ump_node row = ump_node_element(rows, i);
        if (!json_is_array(row.json))
            good = ump_node_fail(&row, "must be a list of cells, in [ ]");
        if (json_array_size(row.json))
            ump_grid_add_row(grid, i + 1);
        for (int j = 0; j < (int)json_array_size(row.json); j++) {
            ump_node cell = ump_node_element(&row, j);
            ump_text *text = ump_grid_open(grid);
            good &= json_is_null(cell.json) || ump_node_scalar(&cell, text);
        }
    }
    return good && (!grid->text.failed || ump_fail_memory(rows->faults));
}

static void put_tidily(const char *cell, ump_text *text)
{
    for (const char *at = ump_skip_spaces(cell); *at;) {
        const char *start = at;
        int character = ump_utf8_next(&at);
        if (ump_is_space(character)) {
            at = ump_skip_spaces(at);
            ump_text_put(text, *at ? " " : "");
        } else {
            ump_text_add(text, "%.*s", (int)(at - start), ump_is_dash(character) ? "-" : start);
        }
    }
}

void ump_grid_tidy(const ump_grid *from, ump_grid *to)
{
    to->text.failed |= from->text.failed;
    for (int row = 0; row < from->row_count; row++) {
        ump_grid_add_row(to, from->rows[row].line);
        for (int column = 0; column < from->rows[row].count; column++)
            put_tidily(ump_grid_at(from, row, column), ump_grid_open(to));
    }
}
