#include "study/sweep.h"

#include "base/hex_label.h"
#include "base/number.h"
#include "base/utf8.h"

#include <math.h>
#include <string.h>

enum { COLUMN_TEXT = 5 }; /* a hex has up to four letters */

/* "1..6", "1..6..0.5" with a step, or "B3..B5" down a column of hexes. False if the text is not of
 * that form. */
static bool scan_range(const char *text, char column[COLUMN_TEXT], double *first, double *last,
                       double *step)
{
    text = ump_skip_spaces(text);
    for (int i = 0; i < COLUMN_TEXT - 1 && ump_starts_as_label(text); i++)
        column[i] = (char)ump_lower((unsigned char)*text++);
    ump_number from;
    ump_number to;
    ump_number by = {.value = 1};
    if (!ump_scan_number(&text, &from) || !ump_skip_word(&text, "..") ||
        !ump_skip_word(&text, column) || !ump_scan_number(&text, &to))
        return false;
    if ((ump_skip_word(&text, "..") || ump_skip_word(&text, ":")) && !ump_scan_number(&text, &by))
        return false;
    *first = from.value;
    *last = to.value;
    *step = by.value;
    return !*ump_skip_spaces(text);
}

static bool add_values(const char *key, const char *item, ump_grid *grid, ump_error **error)
{
    char column[COLUMN_TEXT] = "";
    double first;
    double last;
    double step;
    int room = UMP_LONGEST_SWEEP + 1 - grid->rows[grid->row_count - 1].count;
    bool is_range = strstr(item, "..");
    if (!*item || (is_range &&
                   (!scan_range(item, column, &first, &last, &step) || step <= 0 || last < first)))
        return ump_fail(error, UMP_ERROR_VALUE, key,
                        "cannot be swept over '%.*s'. Give values such as 1..6, 2..8..0.5 or a,b,c",
                        UMP_QUOTED, item);
    double count = is_range ? floor((last - first) / step + 1e-9) + 1 : 1;
    if (!(count <= room))
        return ump_fail(error, UMP_ERROR_LIMIT, key, "can be swept over at most %d values",
                        UMP_LONGEST_SWEEP);
    for (int i = 0; is_range && i < (int)count; i++)
        ump_grid_add(grid, "%s%.12g", column, round((first + i * step) * 1e9) / 1e9);
    if (!is_range)
        ump_grid_add(grid, "%s", item);
    return true;
}

bool ump_sweep_parse(const char *sweep, ump_grid *grid, ump_error **error)
{
    ump_text key = {0};
    ump_text item = {0};
    size_t length = strcspn(sweep, "=");
    ump_text_write(&key, sweep, length);
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "%s", ump_text_string(&key));
    bool good = true;
    for (sweep += length; good && !grid->text.failed && *sweep++; sweep += length) {
        length = strcspn(sweep, ",");
        ump_text_cut(&item, 0);
        ump_text_write(&item, sweep, length);
        good =
            add_values(ump_text_string(&key), ump_skip_spaces(ump_text_string(&item)), grid, error);
    }
    ump_text_release(&key, &grid->text);
    ump_text_release(&item, &grid->text);
    if (!good)
        ump_grid_drop_row(grid);
    return (!grid->text.failed || ump_fail_memory(error)) && good;
}
