/* Chooses between a file's cells as the CSV reader found them, and its lines parted afresh. */
#include "io/pasted.h"

#include "base/utf8.h"

#include <string.h>

/* A row as the CSV reader saw it. */
typedef struct record {
    int width; /* in cells that are not empty; 0 if it is no record, as a pasted line is not */
    bool has_roll, is_sentence;
} record;

static record record_at(const ump_grid *grid, int row)
{
    const char *first = "";
    const char *last = "";
    int width = 0;
    for (int column = 0; row >= 0 && column < grid->rows[row].count; column++) {
        if (!*ump_grid_at(grid, row, column))
            continue;
        last = ump_grid_at(grid, row, column);
        first = width++ ? first : last;
    }
    if (width < 2 || strchr("*#", *first) || strchr(first, '|') || strstr(first, "  "))
        return (record){0};
    bool has_roll = ump_is_figure(first, first + strlen(first));
    return (record){width, has_roll, !has_roll && last[strlen(last) - 1] == '.'};
}

/* Pairs may be a table of two columns, or only titles and settings. */
typedef enum delimited { NO_TABLE, PAIRS, TABLE } delimited;

/* Looks for a record under another, with at most a heading between. */
static delimited find_delimited(const ump_grid *grid)
{
    delimited found = NO_TABLE;
    for (int row = 1; row < grid->row_count; row++) {
        record lower = record_at(grid, row);
        record upper = record_at(grid, row - 1);
        if (!upper.width)
            upper = record_at(grid, row - 2);
        if (!lower.width || !upper.width || upper.is_sentence ||
            (lower.is_sentence && lower.width != upper.width))
            continue;
        if (lower.has_roll || (lower.width > 2 && upper.width > 2))
            return TABLE;
        found = PAIRS;
    }
    return found;
}

/* The CSV reader took the spaces with the delimiter. A comma between digits had none, and what
 * stands beside a pipe was a tab. */
static const char *lost_delimiter(char before, char after)
{
    if (before == '|' || after == '|')
        return " ";
    return ump_is_digit(before) && ump_is_digit(after) ? "," : ", ";
}

static void rejoin_row(const ump_grid *from, int row, ump_grid *lines)
{
    ump_grid_add_row(lines, from->rows[row].line);
    ump_text *text = ump_grid_open(lines);
    char last = '\0';
    for (int column = 0; column < from->rows[row].count; column++) {
        const char *part = ump_grid_at(from, row, column);
        if (!*part)
            continue;
        ump_text_put(text, last ? lost_delimiter(last, *part) : "");
        ump_text_put(text, part);
        last = part[strlen(part) - 1];
    }
}

static void copy_row(const ump_grid *from, int row, ump_grid *to)
{
    ump_grid_add_row(to, from->rows[row].line);
    for (int column = 0; column < from->rows[row].count; column++)
        ump_text_put(ump_grid_open(to), ump_grid_at(from, row, column));
}

/* A setting keeps its cells, and so does a stray row, which must not pass for a footnote. */
static void put_remark(const ump_grid *from, const ump_grid *lines, int row, ump_grid *to)
{
    record remark = record_at(from, row);
    if (remark.width && !remark.is_sentence) {
        copy_row(from, row, to);
    } else {
        ump_grid_add_row(to, from->rows[row].line);
        ump_put_markdown_title(ump_grid_at(lines, row, 0), to);
    }
}

/* False if the file is better left as it is. */
static bool part_lines(const ump_grid *from, const ump_grid *lines, ump_grid *to)
{
    delimited found = find_delimited(from);
    if (found == TABLE)
        return false;
    bool is_markdown = ump_has_markdown(lines);
    ump_aligned aligned = {0};
    for (int row = 0; row < from->row_count; row++) {
        if (is_markdown && ump_part_markdown(lines, row, to))
            aligned.headings.count = 0;
        else if (!ump_part_aligned(&aligned, lines, row, to))
            put_remark(from, lines, row, to);
    }
    return is_markdown || (found == PAIRS ? aligned.found_chart : aligned.found_table);
}

void ump_grid_part_pasted(const ump_grid *from, ump_grid *to)
{
    ump_grid lines = {.text.failed = from->text.failed};
    ump_grid parted = {0};
    for (int row = 0; !lines.text.failed && row < from->row_count; row++)
        rejoin_row(from, row, &lines);
    bool is_pasted = !lines.text.failed && part_lines(from, &lines, &parted);
    to->text.failed |= lines.text.failed || parted.text.failed;
    const ump_grid *result = is_pasted ? &parted : from;
    for (int row = 0; !to->text.failed && row < result->row_count; row++)
        copy_row(result, row, to);
    ump_grid_free(&lines);
    ump_grid_free(&parted);
}
