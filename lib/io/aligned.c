/* Tables whose cells are parted by gaps of two or more spaces. Blank lines and indents are gone by
 * now, so a header is known only by its look and by the lines next to it. */
#include "io/pasted.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <string.h>

typedef ump_aligned_cell cell;
typedef ump_aligned_line line;

enum { WORD_GAP = 1, COLUMN_GAP = 2, LONGEST_RESULT = 3 /* that cannot be a title, as NE */ };

bool ump_is_figure(const char *start, const char *end)
{
    bool has_digit = false;
    for (const char *at = start; at < end; at++) {
        if (ump_lower(*at) >= 'a' && ump_lower(*at) <= 'z')
            return false;
        has_digit |= ump_is_digit(*at);
    }
    return has_digit && end[-1] != '.';
}

static bool is_figure(cell text)
{
    return ump_is_figure(text.start, text.end);
}

static bool has_figure(const line *row)
{
    for (int i = 0; i < row->count; i++)
        if (is_figure(row->cells[i]))
            return true;
    return false;
}

static int width_between(const char *start, const char *end)
{
    return ump_utf8_width(start, (int)(end - start));
}

static void split(const char *text, int gap, line *into)
{
    into->count = 0;
    int left = 0;
    for (const char *start = ump_skip_spaces(text); *start;) {
        bool is_last = into->count == UMP_LENGTH(into->cells) - 1;
        const char *end = start;
        const char *next = start;
        while (*next && (is_last || width_between(end, next) < gap)) {
            ump_utf8_next(&next);
            end = next;
            next = ump_skip_spaces(end);
        }
        into->cells[into->count++] = (cell){start, end, left, left + width_between(start, end)};
        left += width_between(start, next);
        start = next;
    }
}

/* False if the line has no gaps, or is a `key:  value` setting, or sentences with a gap between. */
static bool split_row(const ump_grid *lines, int row, line *into)
{
    split(ump_grid_at(lines, row, 0), COLUMN_GAP, into);
    if (into->count < 2)
        return false;
    cell first = into->cells[0];
    if (into->cells[into->count - 1].end[-1] == '.' && !has_figure(into))
        return !strchr(".:", first.end[-1]) && *first.start != '*';
    return into->count > 2 || (first.end[-1] != ':' && *first.start != '*');
}

/* Finds for each cell the heading that starts or ends where it does. */
static bool line_up(const line *headings, const line *row, int indent, int *columns)
{
    columns[0] = 0;
    for (int i = 1, column = 1; i < row->count; i++, column++) {
        while (column < headings->count &&
               headings->cells[column].left != row->cells[i].left + indent &&
               headings->cells[column].right != row->cells[i].right + indent)
            column++;
        if (column >= headings->count)
            return false;
        columns[i] = column;
    }
    return true;
}

static int row_under(const ump_grid *lines, int row)
{
    return row + 1 + ump_is_rule_line(ump_grid_at(lines, row + 1, 0));
}

/* Whether a header is one cell short of the row of figures under it, which is put in `first`. */
static bool lacks_corner(const ump_grid *lines, int row, const line *header, line *first)
{
    line second;
    int body = row_under(lines, row);
    return split_row(lines, body, first) && first->count == header->count + 1 &&
           has_figure(first) &&
           !(split_row(lines, row_under(lines, body), &second) && second.count > first->count);
}

static bool heads_legend(const line *header)
{
    const char *corner = header->cells[0].start;
    return ump_skip_word(&corner, "legend") && corner == header->cells[0].end;
}

static bool names_dice(cell corner)
{
    const char *at = corner.start + strspn(corner.start, "0123456789");
    return ump_skip_word(&at, "die") || ump_skip_word(&at, "dice") || ump_skip_word(&at, "roll") ||
           (ump_lower(*at) == 'd' && ump_is_digit(at[1]));
}

/* A line that is out of line with the headings starts a table if it follows a chart's rolls. So
 * does one that is titled, ruled or wider, if it does not look like a row. */
static bool is_header(const ump_aligned *table, const ump_grid *lines, int row, const line *cells)
{
    line other;
    int columns[UMP_LENGTH(cells->cells)];
    bool is_roll = is_figure(cells->cells[0]);
    if (!table->headings.count || heads_legend(cells) ||
        (table->has_rolls && names_dice(cells->cells[0])))
        return true;
    if (line_up(&table->headings, cells, 0, columns))
        return false;
    if (table->has_rolls && !is_roll)
        return true;
    const char *above = ump_grid_at(lines, row - 1, 0);
    bool is_titled = !split_row(lines, row - 1, &other) && strlen(above) > LONGEST_RESULT &&
                     !ump_is_rule_line(above);
    bool is_wider = cells->count > table->headings.count;
    if (!is_titled && !is_wider && row_under(lines, row) == row + 1)
        return false;
    if (lacks_corner(lines, row, cells, &other))
        return true;
    bool is_over_roll =
        split_row(lines, row_under(lines, row), &other) && is_figure(other.cells[0]);
    return !is_roll && (is_wider || is_over_roll || !has_figure(cells));
}

/* Whether a line with no gaps may be a row that has lost them, and not a title or a footnote. */
static bool is_tight_row(const ump_aligned *table, const ump_grid *lines, int row, line *words)
{
    const char *text = ump_grid_at(lines, row, 0);
    split(text, WORD_GAP, words);
    if (!table->headings.count || words->count < 2 || strchr("*#", *text) ||
        text[strlen(text) - 1] == '.' || strchr(",:", words->cells[0].end[-1]))
        return false;
    bool is_full = words->count == table->headings.count;
    bool ends_in_figure = is_figure(words->cells[words->count - 1]);
    if (is_figure(words->cells[0]) || (is_full && ends_in_figure))
        return true;
    line below;
    return (is_full || ends_in_figure) &&
           !(split_row(lines, row + 1, &below) && is_header(table, lines, row + 1, &below));
}

/* Adds a cell at this column of the last row, or at its end if that is further on. */
static void put_cell(cell text, int column, ump_grid *to)
{
    while (!to->text.failed && to->rows[to->row_count - 1].count < column)
        ump_grid_open(to);
    ump_text_write(ump_grid_open(to), text.start, (size_t)(text.end - text.start));
}

/* Every reader refuses a cell that has no heading, so those in doubt go past the last. */
static void put_unplaced(const ump_aligned *table, const line *row, ump_grid *to)
{
    for (int i = 0; i < row->count; i++)
        put_cell(row->cells[i], i ? table->headings.count : 0, to);
}

static void put_row(ump_aligned *table, const line *row, ump_grid *to)
{
    const line *headings = &table->headings;
    int columns[UMP_LENGTH(row->cells)];
    int others[UMP_LENGTH(row->cells)];
    bool is_placed = line_up(headings, row, 0, columns);
    bool is_full = row->count >= headings->count;
    table->is_ragged |= is_full && !is_placed;
    /* If the names are set to the right, each line has lost a different indent. */
    bool is_ambiguous =
        is_placed &&
        line_up(headings, row, headings->cells[0].right - row->cells[0].right, others) &&
        memcmp(columns, others, (size_t)row->count * sizeof *columns) != 0;
    if (!is_full && (!is_placed || is_ambiguous || table->is_ragged))
        put_unplaced(table, row, to);
    else
        for (int i = 0; i < row->count; i++)
            put_cell(row->cells[i], is_full ? i : columns[i], to);

    table->has_rolls |= is_figure(row->cells[0]) && !heads_legend(headings);
    table->found_chart |=
        headings->count > 2 && (table->has_rolls || is_figure(row->cells[row->count - 1]));
    table->found_table = true;
}

static void put_header(ump_aligned *table, const ump_grid *lines, int row, const line *header,
                       ump_grid *to)
{
    bool needs_corner = lacks_corner(lines, row, header, &table->headings);
    if (!needs_corner)
        table->headings = *header;
    table->has_rolls = table->is_ragged = false;
    for (int i = 0; i < header->count; i++)
        put_cell(header->cells[i], i + needs_corner, to);
}

bool ump_part_aligned(ump_aligned *table, const ump_grid *lines, int row, ump_grid *to)
{
    line cells;
    if (ump_is_rule_line(ump_grid_at(lines, row, 0)))
        return true;
    bool has_gaps = split_row(lines, row, &cells);
    if (!has_gaps && !is_tight_row(table, lines, row, &cells))
        return false;
    ump_grid_add_row(to, lines->rows[row].line);
    if (!has_gaps)
        put_unplaced(table, &cells, to);
    else if (is_header(table, lines, row, &cells))
        put_header(table, lines, row, &cells, to);
    else
        put_row(table, &cells, to);
    return true;
}
