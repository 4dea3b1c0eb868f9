/* The only file that uses libcsv. It is fed a cell at a time, so that rows know their lines and a
 * quote that never closes costs one row, not the rest of the file. */
#include "io/csv.h"

#include "base/error.h"
#include "base/number.h"
#include "base/utf8.h"

#include <csv.h>
#include <string.h>

enum { CSV_FORMAT = 1 };

/* Keeps a whole row ahead of the parser, if there is one. */
static bool read_ahead(ump_csv *csv, ump_error **error)
{
    ump_text *ahead = &csv->ahead;
    if (ahead->bytes && csv->at > 4 * UMP_LONGEST_CSV_ROW) {
        memmove(ahead->bytes, ahead->bytes + csv->at, (size_t)(ahead->length - csv->at));
        ump_text_cut(ahead, ahead->length - csv->at);
        csv->at = 0;
    }
    while (!csv->input.ended && ahead->length - csv->at <= UMP_LONGEST_CSV_ROW + 2)
        if (!ump_input_read(&csv->input, ahead, error))
            return false;
    return true;
}

static const char *after_line_end(const char *end)
{
    return end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
}

static int lines_with(const char *text, char delimiter)
{
    int lines = 0;
    bool quoted = false;
    bool found = false;
    for (const char *at = text; *at; at++) {
        if (*at == '\n' || *at == '\r') {
            quoted = found = false;
        } else if (*at == '"') {
            /* An inch mark follows a digit, and opens nothing. */
            quoted = !quoted && (at == text || !ump_is_digit(at[-1]));
        } else if (*at == delimiter && !quoted && !found) {
            found = true;
            lines++;
        }
    }
    return lines;
}

/* Commas come last, since a file with semicolons may have decimal commas on every line. */
static void find_delimiter(ump_csv *csv)
{
    const char *text = ump_text_string(&csv->ahead);
    const char *at = text + (*text == '"');
    if (ump_skip_word(&at, "sep=") && *at && !strchr("\r\n", *at)) {
        csv->separator.mark = *at;
        csv->at = (int)(after_line_end(at + strcspn(at, "\r\n")) - text);
        csv->line++;
        return;
    }
    int most = -1;
    for (const char *delimiter = "\t;,"; *delimiter; delimiter++) {
        int lines = lines_with(text, *delimiter);
        if (lines > most) {
            most = lines;
            csv->separator.mark = *delimiter;
        }
    }
}

bool ump_csv_open(ump_csv *csv, const ump_input *input, ump_error **error)
{
    *csv = (ump_csv){.input = *input, .line = 1};
    if (!read_ahead(csv, error))
        return false;
    find_delimiter(csv);
    return true;
}

void ump_csv_close(ump_csv *csv)
{
    ump_input_close(&csv->input);
    ump_text_free(&csv->ahead);
}

typedef struct row_in_progress {
    ump_grid *grid;
    ump_text cell;
    bool filled, unconverted;
} row_in_progress;

static void on_cell(void *bytes, size_t size, void *context)
{
    row_in_progress *row = context;
    ump_text_cut(&row->cell, 0);
    row->unconverted |= !ump_put_as_utf8(&row->cell, size ? bytes : "");
    const char *start = ump_skip_spaces(ump_text_string(&row->cell));
    const char *end = start;
    for (const char *at = start; *at;)
        if (!ump_is_space(ump_utf8_next(&at)))
            end = at;
    ump_text_cut(&row->cell, (int)(end - ump_text_string(&row->cell)));
    start += *start == '\'' && ump_csv_needs_guard(start + 1);
    ump_text_put(ump_grid_open(row->grid), start);
    row->filled |= *start != '\0';
}

static void feed(struct csv_parser *parser, const char *bytes, size_t length, row_in_progress *row)
{
    if (csv_parse(parser, bytes, length, on_cell, NULL, row) != length)
        row->grid->text.failed = true;
}

/* Adds a cell to the row, with plain line breaks. Returns how many of those it has. */
static int parse_cell(const char *at, const char *end, ump_quoting quoting, row_in_progress *row)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    /* Neither a NUL nor a carriage return is ever fed as part of a cell. */
    csv_set_delim(&parser, '\0');
    csv_set_quote(&parser, quoting == UMP_QUOTES_AS_TEXT ? '\r' : '"');
    int line_breaks = -1;
    do {
        const char *stop = at;
        while (stop < end && *stop != '\r' && *stop != '\n')
            stop++;
        feed(&parser, at, (size_t)(stop - at), row);
        feed(&parser, stop < end ? "\n" : "", 1, row);
        at = stop < end ? after_line_end(stop) : NULL;
        line_breaks++;
    } while (at);
    if (quoting == UMP_UNCLOSED)
        csv_fini(&parser, on_cell, NULL, row);
    csv_free(&parser);
    return line_breaks;
}

/* Parses the next row and steps past it. False if its last cell opens a quote that never closes. */
static bool parse_row(ump_csv *csv, row_in_progress *row)
{
    const char *start = ump_text_string(&csv->ahead) + csv->at;
    const char *end;
    ump_quoting quoting;
    int spaced = 0;
    int tight = 0;
    for (const char *cell = start;; cell = end + 1) {
        quoting =
            ump_measure_cell(cell, csv->separator, 2 * csv->separators - spaced - tight, &end);
        if (end - start > UMP_LONGEST_CSV_ROW) {
            quoting = UMP_UNCLOSED;
            end = cell + strcspn(cell, "\r\n");
        }
        csv->line += parse_cell(cell, end, quoting, row);
        if (*end != csv->separator.mark)
            break;
        spaced += end[1] == ' ';
        tight += end[1] != ' ';
    }
    if (spaced + tight)
        csv->separators = spaced + tight;
    if (spaced != tight)
        csv->separator.spaced = spaced > tight;
    csv->at += (int)(after_line_end(end) - start);
    csv->line++;
    return quoting != UMP_UNCLOSED;
}

/* The ``` above and below a table that was pasted from Markdown. */
static bool is_fence(const ump_grid *grid)
{
    int row = grid->row_count - 1;
    const char *cell = ump_grid_at(grid, row, 0);
    return row >= 0 && grid->rows[row].count == 1 && strspn(cell, "`~") >= strlen("```") &&
           !strchr(cell, ' ');
}

/* The first line may be "format,1". It is optional, so that a chart can stay as it is printed.
 * Returns 0 for any other line. */
static double stated_format(const ump_grid *grid)
{
    int row = grid->row_count - 1;
    int first = 0;
    while (first < grid->rows[row].count && !*ump_grid_at(grid, row, first))
        first++;
    const char *text = ump_grid_at(grid, row, first + 1);
    ump_number format;
    bool stated = ump_same_name(ump_grid_at(grid, row, first), "format") &&
                  ump_scan_number(&text, &format) && !*text && format.value >= CSV_FORMAT;
    return stated ? format.value : 0;
}

ump_csv_result ump_csv_next(ump_csv *csv, ump_grid *grid, ump_error **error)
{
    row_in_progress row = {.grid = grid};
    bool closed = true;
    while (!row.filled && read_ahead(csv, error)) {
        const char *start = ump_text_string(&csv->ahead) + csv->at;
        if (!*start)
            return UMP_CSV_END;
        if (strcspn(start, "\r\n") > UMP_LONGEST_CSV_ROW) {
            ump_fail(error, UMP_ERROR_LIMIT, csv->input.name,
                     "line %d is longer than the limit of %d bytes", csv->line,
                     UMP_LONGEST_CSV_ROW);
            break;
        }
        ump_grid_add_row(grid, csv->line);
        closed = parse_row(csv, &row);
        row.filled = !closed || (row.filled && !is_fence(grid));
        ump_text_release(&row.cell, &grid->text);
        if (grid->text.failed) {
            ump_fail_memory(error);
            return UMP_CSV_FAILED;
        }
        if (row.unconverted) {
            ump_grid_drop_row(grid);
            ump_fail_encoding(error, csv->input.name, UMP_WINDOWS_1252);
            return UMP_CSV_FAILED;
        }
        double format = row.filled && !csv->has_begun ? stated_format(grid) : 0;
        if (format > CSV_FORMAT) {
            ump_fail(error, UMP_ERROR_FILE, csv->input.name,
                     "is of format %g, but this version of Umpire reads up to %d. Upgrade Umpire",
                     format, CSV_FORMAT);
            return UMP_CSV_FAILED;
        }
        csv->has_begun |= row.filled;
        row.filled &= format == 0;
        if (!row.filled)
            ump_grid_drop_row(grid);
    }
    if (!row.filled)
        return UMP_CSV_FAILED;
    return closed ? UMP_CSV_ROW : UMP_CSV_OPEN_QUOTE;
}

bool ump_csv_read(const char *name, const char *bytes, size_t size, ump_grid *grid,
                  ump_error **error)
{
    ump_input input;
    ump_csv csv;
    if (!ump_input_open(&input, name, bytes, size, error))
        return false;
    ump_csv_result result = ump_csv_open(&csv, &input, error) ? UMP_CSV_ROW : UMP_CSV_FAILED;
    while (result == UMP_CSV_ROW && grid->row_count <= UMP_MOST_CSV_ROWS)
        result = ump_csv_next(&csv, grid, error);
    ump_csv_close(&csv);
    if (result == UMP_CSV_ROW)
        ump_fail(error, UMP_ERROR_LIMIT, name, "has more than the limit of %d rows",
                 UMP_MOST_CSV_ROWS);
    if (result == UMP_CSV_OPEN_QUOTE) {
        const ump_grid_row *row = &grid->rows[grid->row_count - 1];
        ump_text where = {0};
        ump_text_add(&where, "%s, line %d, cell %d", name, row->line, row->count);
        ump_fail(error, UMP_ERROR_FILE, ump_text_string(&where), UMP_OPEN_QUOTE);
        ump_text_end(&where, error);
    }
    return result == UMP_CSV_END;
}
