/* Writing CSV, and what spreadsheets do to the cells that they open. */
#include "io/csv.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789";

static bool is_month(const char *word, size_t length)
{
    /* English, and those German and French ones that differ. */
    static const char *const months[] = {
        "january", "february", "march",    "april", "may",  "june", "july", "august", "september",
        "october", "november", "december", "mrz",   "märz", "mai",  "okt",  "dez",    "janv",
        "févr",    "mars",     "avr",      "juin",  "juil", "août", "déc"};
    for (int i = 0; length >= 3 && i < UMP_LENGTH(months); i++) {
        size_t same = 0;
        while (same < length && ump_lower(word[same]) == months[i][same])
            same++;
        if (same == length)
            return true;
    }
    return false;
}

/* Such as 01/02/24, but not a result such as 1/2/3 or 10/20/30. */
static bool is_short_date(const char *cell)
{
    char *rest;
    long first = strtol(cell, &rest, 10);
    char mark = *rest;
    if (!ump_is_digit(*cell) || (mark != '/' && mark != '.'))
        return false;
    long second = strtol(rest + 1, &rest, 10);
    if (*rest != mark || strspn(rest + 1, digits) != 2 || rest[3])
        return false;
    return first >= 1 && first <= 12 && second >= 1 && second <= 12;
}

bool ump_looks_like_date(const char *cell)
{
    if (is_short_date(cell))
        return true;
    int numbers = 0;
    int months = 0;
    bool has_year = false;
    while (*(cell += strspn(cell, "-/.,: "))) {
        size_t length = strspn(cell, digits);
        numbers += length > 0;
        has_year |= length == 4;
        if (!length) {
            length = strcspn(cell, "-/.,: 0123456789");
            if (!is_month(cell, length))
                return false;
            months++;
        }
        cell += length;
    }
    return (months == 1 && numbers > 0) || (numbers >= 3 && has_year);
}

/* One that a spreadsheet gives back as it was, such as -2 or 1.5e-07, but not 0203. */
static bool is_plain_number(const char *cell)
{
    cell += *cell == '-';
    size_t whole = strspn(cell, digits);
    if (!whole || whole > 15 || (whole > 1 && *cell == '0'))
        return false;
    cell += whole;
    if (*cell == '.' && ump_is_digit(cell[1]))
        cell += 1 + strspn(cell + 1, digits);
    if (cell[0] == 'e' && cell[1] == '-' && ump_is_digit(cell[2]))
        cell += 2 + strspn(cell + 2, digits);
    return !*cell;
}

bool ump_csv_needs_guard(const char *cell)
{
    const char *start = ump_skip_spaces(cell);
    if (!*start || is_plain_number(cell))
        return false;
    bool digits_and_marks = ump_is_digit(*start) && !start[strspn(start, "0123456789-/:.")];
    bool in_brackets = *start == '(' && ump_is_digit(start[1]); /* an accountant's minus */
    return strchr("=+-@'", *start) || digits_and_marks || in_brackets || ump_looks_like_date(start);
}

static void write_cell(const char *cell, ump_text *text)
{
    bool quoted = strpbrk(cell, ",;\"\n");
    ump_text_put(text, quoted ? "\"" : "");
    ump_text_put(text, ump_csv_needs_guard(cell) ? "'" : "");
    while (*cell) {
        int length = (int)strcspn(cell, "\"\n");
        ump_text_add(text, "%.*s", length, cell);
        cell += length;
        if (*cell)
            ump_text_put(text, *cell++ == '"' ? "\"\"" : "\n");
    }
    ump_text_put(text, quoted ? "\"" : "");
}

void ump_csv_write(const ump_grid *grid, ump_text *text)
{
    text->failed |= grid->text.failed;
    for (int row = 0; row < grid->row_count; row++) {
        for (int column = 0; column < grid->rows[row].count; column++) {
            ump_text_put(text, column ? "," : "");
            write_cell(ump_grid_at(grid, row, column), text);
        }
        ump_text_put(text, "\n");
    }
}
