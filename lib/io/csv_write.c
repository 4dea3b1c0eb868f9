/* Writing CSV, and what spreadsheets do to the cells that they open. */
#include "io/csv_write.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/utf8.h"
#include "io/csv.h"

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

static bool any_spreadsheet_changes(const char *cell)
{
    const char *start = ump_skip_spaces(cell);
    if (!*start || is_plain_number(cell))
        return false;
    bool digits_and_marks = ump_is_digit(*start) && !start[strspn(start, "0123456789-/:.")];
    bool in_brackets = *start == '(' && ump_is_digit(start[1]); /* an accountant's minus */
    return strchr("=+-@'", *start) || digits_and_marks || in_brackets || ump_looks_like_date(start);
}

/* With decimal commas, 1.5 is the first of May, 1.500 is fifteen hundred, and 1,50 loses its 0. */
static bool decimal_commas_change(const char *cell)
{
    if (is_plain_number(cell))
        return strchr(cell, '.');
    size_t whole = strspn(cell, digits);
    size_t length = strlen(cell);
    return whole && cell[whole] == ',' && whole + 1 + strspn(cell + whole + 1, digits) == length &&
           (cell[length - 1] == '0' || (whole > 1 && *cell == '0') || length > 16);
}

bool ump_csv_needs_guard(const char *cell)
{
    return any_spreadsheet_changes(cell) || decimal_commas_change(cell);
}

static void write_cell(const char *cell, bool guarded, ump_text *text)
{
    bool quoted = strpbrk(cell, ",;\"\n");
    ump_text_put(text, quoted ? "\"" : "");
    ump_text_put(text, guarded ? "'" : "");
    while (*cell) {
        int length = (int)strcspn(cell, "\"\n");
        ump_text_add(text, "%.*s", length, cell);
        cell += length;
        if (*cell)
            ump_text_put(text, *cell++ == '"' ? "\"\"" : "\n");
    }
    ump_text_put(text, quoted ? "\"" : "");
}

/* 1,125 gets one more digit, since we would read it back as perhaps meaning thousands. */
static void write_with_comma(const char *real, ump_text *text)
{
    size_t whole = strcspn(real, ".");
    ump_text_write(text, real, whole);
    if (real[whole])
        ump_text_add(text, ",%s", real + whole + 1);
    ump_number number;
    if (ump_scan_number(&real, &number) && number.thousands_mark)
        ump_text_put(text, "0");
}

void ump_csv_begin(ump_format format, ump_text *text)
{
    ump_text_put(text, format == UMP_CSV_SEMICOLONS ? "\xEF\xBB\xBF" : "");
}

void ump_csv_write_rows(const ump_grid *grid, ump_format format, ump_text *text)
{
    bool semicolons = format == UMP_CSV_SEMICOLONS;
    text->failed |= grid->text.failed;
    for (int row = 0; row < grid->row_count; row++) {
        for (int column = 0; column < grid->rows[row].count; column++) {
            const char *cell = ump_grid_at(grid, row, column);
            ump_text_put(text, !column ? "" : semicolons ? ";" : ",");
            if (semicolons && ump_grid_is_real(grid, row, column))
                write_with_comma(cell, text);
            else
                write_cell(cell, (semicolons ? ump_csv_needs_guard : any_spreadsheet_changes)(cell),
                           text);
        }
        ump_text_put(text, "\n");
    }
}

void ump_csv_write_file(const ump_grid *grid, ump_format format, ump_text *text)
{
    ump_csv_begin(format, text);
    ump_csv_write_rows(grid, format, text);
}

void ump_csv_write(const ump_grid *grid, ump_text *text)
{
    ump_csv_write_file(grid, UMP_CSV, text);
}
