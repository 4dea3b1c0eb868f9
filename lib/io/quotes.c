#include "io/quotes.h"

#include "base/limits.h"
#include "base/utf8.h"

#include <string.h>

enum { MOST_LINES_IN_A_CELL = 50 };

/* What follows an opening quote. */
typedef struct quoted {
    const char *closing; /* the quote that ends a cell, or NULL */
    const char *loose;   /* the first before it that is not doubled, or NULL */
    int line_breaks;
} quoted;

static const char *skip_blanks(const char *at, char mark)
{
    while ((*at == ' ' || *at == '\t') && *at != mark)
        at++;
    return at;
}

static bool ends_cell(char character, char mark)
{
    return !character || character == mark || character == '\r' || character == '\n';
}

static const char *plain_end(const char *at, char mark)
{
    while (!ends_cell(*at, mark))
        at++;
    return at;
}

static bool starts_cell(const char *quote, char mark)
{
    const char *before = quote - 1;
    while ((*before == ' ' || *before == '\t') && *before != mark)
        before--;
    return ends_cell(*before, mark);
}

static quoted scan_quoted(const char *opening, char mark)
{
    quoted cell = {0};
    for (const char *at = opening + 1; *at && at - opening < UMP_LONGEST_CSV_ROW; at++) {
        cell.line_breaks += *at == '\n' || (*at == '\r' && at[1] != '\n');
        if (cell.line_breaks == MOST_LINES_IN_A_CELL)
            break;
        if (*at != '"')
            continue;
        if (at[1] == '"') {
            at++;
        } else if (ends_cell(*skip_blanks(at + 1, mark), mark)) {
            cell.closing = at;
            break;
        } else if (starts_cell(at, mark) && (cell.loose || cell.line_breaks)) {
            break;
        } else if (!cell.loose) {
            cell.loose = at;
        }
    }
    return cell;
}

int ump_count_separators(const char *start, const char *end, ump_separator separator)
{
    int count = 0;
    for (const char *at = start; at < end; at++)
        count += *at == separator.mark && (separator.spaced || at[1] != ' ');
    return count;
}

/* Whether the quote is stray, and is closed only by chance, by a later row's inch or ditto mark. */
static bool takes_in_rows(const char *opening, quoted cell, ump_separator separator, int two_rows)
{
    bool is_mark = ump_is_digit(cell.closing[-1]) || starts_cell(cell.closing, separator.mark);
    if (!cell.line_breaks || !is_mark)
        return false;
    const char *line_end = cell.closing + strcspn(cell.closing, "\r\n");
    /* A row may leave out its last cell. */
    return ump_count_separators(opening, cell.closing, separator) > cell.line_breaks &&
           ump_count_separators(opening, line_end, separator) >= two_rows - 1;
}

/* Whether a quote in the middle of the text pairs with the opening one, as in "Guard" veterans. It
 * does not in "the "Old" Guard", or in "7" guns". */
static bool closes_a_phrase(const char *quote)
{
    return !strchr(" \t(", quote[-1]) && !ump_is_digit(quote[-1]);
}

ump_quoting ump_measure_cell(const char *start, ump_separator separator, int two_rows,
                             const char **end)
{
    const char *opening = skip_blanks(start, separator.mark);
    if (*opening != '"') {
        *end = plain_end(opening, separator.mark);
        return UMP_WELL_FORMED;
    }
    quoted cell = scan_quoted(opening, separator.mark);
    bool whole = cell.closing && !takes_in_rows(opening, cell, separator, two_rows);
    if (whole && cell.loose)
        whole =
            !closes_a_phrase(cell.loose) && !ump_count_separators(opening, cell.closing, separator);
    if (whole) {
        *end = skip_blanks(cell.closing + 1, separator.mark);
        return UMP_WELL_FORMED;
    }
    *end = opening + strcspn(opening, "\r\n");
    if (!cell.loose || cell.loose > *end || starts_cell(cell.loose, separator.mark))
        return UMP_UNCLOSED;
    *end = plain_end(cell.loose, separator.mark);
    return UMP_QUOTES_AS_TEXT;
}
