/* The only file that uses libcsv. It is fed a line at a time, so that rows know their lines and a
 * quote that never closes costs one row, not the rest of the file. */
#include "io/csv.h"

#include "base/error.h"
#include "base/number.h"
#include "base/utf8.h"

#include <csv.h>
#include <string.h>

enum { MOST_LINES_IN_A_ROW = 50 };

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
        csv->delimiter = *at;
        csv->at = (int)(after_line_end(at + strcspn(at, "\r\n")) - text);
        csv->line++;
        return;
    }
    int most = -1;
    for (const char *delimiter = "\t;,"; *delimiter; delimiter++) {
        int lines = lines_with(text, *delimiter);
        if (lines > most) {
            most = lines;
            csv->delimiter = *delimiter;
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
    bool ended, filled;
} row_in_progress;

static void on_cell(void *bytes, size_t size, void *context)
{
    row_in_progress *row = context;
    ump_text_cut(&row->cell, 0);
    ump_put_as_utf8(&row->cell, size ? bytes : "");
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

static void on_row_end(int terminator, void *context)
{
    (void)terminator;
    ((row_in_progress *)context)->ended = true;
}

/* Feeds the parser until a row ends or `most_lines` have gone in. Returns how many did. */
static int parse_lines(const ump_csv *csv, const char **at, int most_lines, row_in_progress *row)
{
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)csv->delimiter);
    const char *start = *at;
    int lines = 0;
    for (; !row->ended && **at && lines < most_lines && *at - start < UMP_LONGEST_CSV_ROW;
         lines++) {
        size_t length = strcspn(*at, "\r\n");
        if (csv_parse(&parser, *at, length, on_cell, on_row_end, row) != length ||
            csv_parse(&parser, "\n", 1, on_cell, on_row_end, row) != 1)
            row->grid->text.failed = true;
        *at = after_line_end(*at + length);
    }
    bool ended = row->ended;
    csv_fini(&parser, on_cell, NULL, row);
    csv_free(&parser);
    row->ended = ended;
    return lines;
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
        const char *at = start;
        row.ended = false;
        ump_grid_add_row(grid, csv->line);
        int lines = parse_lines(csv, &at, MOST_LINES_IN_A_ROW, &row);
        if (!row.ended) {
            at = start;
            ump_grid_drop_row(grid);
            ump_grid_add_row(grid, csv->line);
            lines = parse_lines(csv, &at, 1, &row);
            row.filled = true;
        }
        csv->at += (int)(at - start);
        csv->line += lines;
        ump_text_release(&row.cell, &grid->text);
        if (grid->text.failed) {
            ump_fail_memory(error);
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
    return row.ended ? UMP_CSV_ROW : UMP_CSV_OPEN_QUOTE;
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
        ump_fail(error, UMP_ERROR_FILE, ump_text_string(&where), "opens a quote that never closes");
        ump_text_end(&where, error);
    }
    return result == UMP_CSV_END;
}
