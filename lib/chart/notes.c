/* The lines of a chart that are for its reader. They are kept, to show that they change nothing. */
#include "chart/shapes.h"

#include "base/utf8.h"
#include "io/words.h"

enum { NEARBY_ROWS = 40 };

static bool is_marked(const ump_sheet *sheet, int row)
{
    return ump_name_starts(ump_sheet_word(sheet, row, 0), UMP_NOTE_MARK) &&
           ump_sheet_filled(sheet, row) == 1;
}

/* "AE = attacker eliminated" and "* Halved in woods", but not "7 or mor". */
static bool starts_sentence(const char *cell)
{
    const char *equals = strchr(cell, '=');
    if (equals && equals > cell && !strchr("<>", equals[-1]))
        return true;
    return *cell == '*' || *cell == '(' || (!ump_is_digit(*cell) && strpbrk(cell, " :"));
}

static bool is_phrase(const char *cell)
{
    return strchr(cell, ' ') && !ump_is_heading(cell);
}

bool ump_has_cell_in(const ump_sheet *sheet, int first, int end, const char *text)
{
    for (int row = first; row < end; row++)
        for (int i = 1; i < ump_min(sheet->grid->rows[row].count, UMP_WIDEST_SHEET); i++)
            if (strcmp(ump_grid_at(sheet->grid, row, i), text) == 0)
                return true;
    return false;
}

static bool stands_above(const ump_sheet *sheet, int row, const char *text)
{
    return ump_has_cell_in(sheet, ump_max(row - NEARBY_ROWS, 0), row, text);
}

/* A row with a slip in its roll must be refused, so a note has no cell that looks like a result. */
bool ump_is_footnote(const ump_sheet *sheet, int row)
{
    const char *first = ump_sheet_word(sheet, row, 0);
    const char *second = ump_sheet_word(sheet, row, 1);
    if (ump_is_roll(first) || ump_is_heading(first) || ump_is_setting(sheet, row))
        return false;
    if (!*second)
        return true;
    if (stands_above(sheet, row, second))
        return false;
    bool is_short = ump_sheet_filled(sheet, row) == 2;
    if (starts_sentence(first))
        return strchr(first, '=') || is_phrase(second) || (*second >= 'a' && is_phrase(first));
    /* "AE,Attacker eliminated" is a key to the results. */
    return is_short && is_phrase(second) && !strpbrk(second, "0123456789") &&
           stands_above(sheet, row, first);
}

static bool repeats_a_result(const ump_sheet *sheet, int row, int end)
{
    for (int column = 1; column < ump_min(sheet->grid->rows[row].count, UMP_WIDEST_SHEET);
         column++) {
        const char *cell = ump_grid_at(sheet->grid, row, column);
        for (int below = row + 1;
             *cell && strcmp(cell, UMP_NO_EFFECT) != 0 && below < ump_min(end, row + NEARBY_ROWS);
             below++)
            if (strcmp(ump_grid_at(sheet->grid, below, column), cell) == 0)
                return true;
    }
    return false;
}

/* A line between the header and the rolls, such as what each column costs. One of numbers would be
 * another header line, unless it is marked as a note. */
static bool is_note_line(const ump_sheet *sheet, int row, int end)
{
    const char *label = ump_sheet_word(sheet, row, 0);
    return ump_heads_notes(label) ||
           (!ump_count_headings(sheet, row) && !ump_is_roll(label) && !ump_is_heading(label) &&
            !ump_heads_rolls(label) && !repeats_a_result(sheet, row, end));
}

/* The first row of rolls, if a header stands right above the notes before it. `notes` is set to the
 * first of those. */
static int find_note_lines(const ump_sheet *sheet, int first, int end, int *notes)
{
    int header = -1;
    int row = first;
    for (; row < end && (header < 0 || !ump_is_roll(ump_sheet_word(sheet, row, 0))); row++) {
        if (!ump_is_table_row(sheet, row) || (header >= 0 && is_note_line(sheet, row, end)))
            continue;
        bool is_header = (ump_is_header(sheet, row) && ump_sheet_filled(sheet, row) > 2) ||
                         ump_heads_rolls(ump_sheet_word(sheet, row, 0));
        header = is_header ? row : -1;
    }
    *notes = header >= 0 && row < end ? header + 1 : row;
    return row;
}

static void keep_note(const ump_sheet *sheet, int row, bool is_labelled, ump_arena *arena,
                      ump_chart *chart, ump_draft *rest)
{
    ump_text note = {0};
    ump_text_put(&note, ump_sheet_word(sheet, row, 0) +
                            (is_marked(sheet, row) ? strlen(UMP_NOTE_MARK) : 0));
    for (int column = ump_sheet_nth(sheet, row, 1), second = column;
         column < sheet->grid->rows[row].count; column++)
        if (*ump_grid_at(sheet->grid, row, column))
            ump_text_add(&note, "%s%s", is_labelled && column == second ? ": " : ", ",
                         ump_grid_at(sheet->grid, row, column));
    const char *kept = ump_arena_copy(arena, ump_text_string(&note), (size_t)note.length);
    if (kept && chart->notes)
        chart->notes[chart->note_count++] = kept;
    note.failed |= !kept || !chart->notes;
    ump_text_release(&note, &rest->grid.text);
}

void ump_set_notes_aside(const ump_sheet *sheet, int first, int end, ump_arena *arena,
                         ump_chart *chart, ump_draft *rest)
{
    int foot = end;
    while (foot > first && ump_is_footnote(sheet, foot - 1))
        foot--;
    int notes;
    int body = find_note_lines(sheet, first, foot, &notes);
    chart->notes = ump_arena_take(arena, (size_t)(end - foot + body - notes), sizeof *chart->notes);
    for (int row = first; row < end; row++) {
        bool is_line = row >= notes && row < body && ump_is_table_row(sheet, row);
        if (is_line || row >= foot)
            keep_note(sheet, row, is_line, arena, chart, rest);
        /* A footnote of one cell may be a setting or a row in disguise, which the parser doubts. */
        if (!is_line &&
            (row < foot || (ump_sheet_filled(sheet, row) < 2 && !is_marked(sheet, row))))
            ump_draft_copy_row(rest, sheet, row);
    }
}
