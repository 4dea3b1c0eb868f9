/* Cuts a file into its charts, legends and tables of modifiers. Empty lines are no guide, since a
 * stored game keeps none. */
#include "chart/set.h"
#include "chart/shapes.h"

#include "base/utf8.h"

enum { MOST_FOOTNOTES = 50 };

struct cutter {
    const ump_sheet *sheet;
    const ump_chart_set *set;
    ump_sheet_parts *parts;
    int last_row;  /* of a table in the part at hand, or -1 */
    bool has_body; /* the part is past its header */
};

static ump_sheet_part *part_at_hand(const struct cutter *cutter)
{
    return &cutter->parts->parts[cutter->parts->count - 1];
}

static bool heads_legend(const struct cutter *cutter, int row)
{
    const char *second = ump_sheet_word(cutter->sheet, row, 1);
    if (*second && ump_same_name(ump_sheet_word(cutter->sheet, row, 0), UMP_LEGEND_HEADING))
        return true;
    /* A chart may have a heading such as "Defender losses", and a result such as D. */
    return cutter->has_body && strlen(second) > 1 &&
           !ump_heads_rolls(ump_sheet_word(cutter->sheet, row, 0)) &&
           ump_names_find(ump_table_columns(cutter->set->legend), second) >= 0;
}

/* Whether the row holds results or rolls, in any shape of chart. */
static bool is_body_row(const struct cutter *cutter, int row)
{
    const ump_sheet *sheet = cutter->sheet;
    int above = cutter->last_row;
    int filled = ump_sheet_filled(sheet, row);
    const char *first = ump_sheet_word(sheet, row, 0);
    if (above < 0)
        return false;
    return ump_is_roll(first) || ump_is_heading(first) ||
           (filled > 2 && ump_sheet_filled(sheet, above) >= filled - 1 &&
            ump_sheet_filled(sheet, above) > 2 && ump_is_header(sheet, above) &&
            !ump_is_header(sheet, row)) ||
           ((filled > 2 || ump_heads_rolls(ump_sheet_word(sheet, above, 0)) ||
             ump_heads_rolls(ump_sheet_word(sheet, above, 1))) &&
            ump_is_roll(ump_sheet_word(sheet, row, filled - 1)));
}

static bool is_result_above(const struct cutter *cutter, const char *name)
{
    for (const ump_sheet_part *part = cutter->parts->parts; part < part_at_hand(cutter); part++)
        if (part->kind == UMP_CHART_PART &&
            ump_has_cell_in(cutter->sheet, part->first + 1, part->end, name))
            return true;
    return false;
}

static bool is_plain_number(const char *cell)
{
    return !cell[strspn(cell, "0123456789.,%+-")] && !strpbrk(cell + 1, "+-");
}

/* Whether the row has a heading that no legend would, such as 3:1, 1-3 or 4+. */
static bool has_chart_heading(const ump_sheet *sheet, int row)
{
    for (int i = 1; i < ump_min(ump_sheet_filled(sheet, row), UMP_WIDEST_SHEET); i++) {
        const char *cell = ump_sheet_word(sheet, row, i);
        if (ump_is_heading(cell) && !is_plain_number(cell) && !strpbrk(cell, "/½"))
            return true;
    }
    return false;
}

static bool has_body_under(const ump_sheet *sheet, int header)
{
    return header + 1 < sheet->grid->row_count && ump_is_table_row(sheet, header + 1);
}

static const char *last_word(const ump_sheet *sheet, int row)
{
    return ump_sheet_word(sheet, row, ump_sheet_filled(sheet, row) - 1);
}

static bool has_rolls_last(const ump_sheet *sheet, int header)
{
    return ump_heads_rolls(last_word(sheet, header)) && has_body_under(sheet, header) &&
           ump_is_roll(last_word(sheet, header + 1)) &&
           !ump_is_roll(ump_sheet_word(sheet, header + 1, 0));
}

static bool fits_legend(const struct cutter *cutter, const char *cell)
{
    const ump_table *legend = cutter->set->legend;
    int value;
    for (int i = 0; i < legend->column_count; i++)
        if (ump_value_parse(&legend->columns[i].spec, cell, &value, NULL, NULL))
            return true;
    return false;
}

/* Whether a row that follows a title is the header of another chart. In a legend, a result with no
 * effect looks like a title. */
static bool heads_chart(const struct cutter *cutter, int title, int row)
{
    const ump_sheet *sheet = cutter->sheet;
    bool follows_setting = ump_is_setting(sheet, row - 1);
    if (!has_body_under(sheet, row))
        return follows_setting;
    const char *corner = ump_grid_at(
        sheet->grid, row, ump_min(ump_sheet_nth(sheet, row, 0), ump_sheet_nth(sheet, row + 1, 0)));
    if (part_at_hand(cutter)->kind == UMP_CHART_PART)
        return ump_is_roll(corner) ? has_rolls_last(sheet, row) : !ump_is_footnote(sheet, row);
    if (follows_setting || !*corner || has_chart_heading(sheet, row) || has_rolls_last(sheet, row))
        return true;
    if (is_result_above(cutter, corner))
        return false;
    bool is_titled = !is_result_above(cutter, ump_sheet_word(sheet, title, 0));
    if (is_titled &&
        sheet->grid->rows[row].count > sheet->grid->rows[part_at_hand(cutter)->first].count)
        return true;
    return ump_heads_rolls(corner) &&
           (!fits_legend(cutter, ump_sheet_word(sheet, row, 1)) ||
            (is_titled && ump_is_roll(ump_sheet_word(sheet, row + 1, 0))));
}

bool ump_can_be_title(const char *title)
{
    ump_chart_dice dice;
    size_t length = strlen(title);
    return !ump_is_roll(title) && length <= UMP_LONGEST_NEW_NAME && !strpbrk(title, "=") &&
           !strchr("(*-", *title) && !ump_name_starts(title, UMP_NOTE_MARK) &&
           !(length <= UMP_LONGEST_DICE_TITLE && !strchr(title, ' ') &&
             ump_parse_dice(title, &dice));
}

/* The last line that could be a title, in the leftmost column that has one, or -1. A label such as
 * "Odds" stands further right, over the headings. */
static int find_title(const ump_sheet *sheet, int first, int header)
{
    int title = -1;
    for (int row = first; row < header; row++)
        if (ump_sheet_filled(sheet, row) == 1 && !ump_is_setting(sheet, row) &&
            ump_can_be_title(ump_sheet_word(sheet, row, 0)) &&
            (title < 0 || ump_sheet_nth(sheet, row, 0) <= ump_sheet_nth(sheet, title, 0)))
            title = row;
    return title;
}

static bool begin_part(struct cutter *cutter, ump_part_kind kind, int first, int title)
{
    ump_sheet_parts *parts = cutter->parts;
    if (parts->count == UMP_LENGTH(parts->parts))
        return ump_sheet_fail_limit(cutter->sheet, first, -1, UMP_LENGTH(parts->parts),
                                    "charts, legends and tables of modifiers");
    part_at_hand(cutter)->end = first;
    parts->parts[parts->count++] =
        (ump_sheet_part){kind, first, cutter->sheet->grid->row_count, title, 0};
    cutter->has_body = kind != UMP_CHART_PART;
    return true;
}

/* "Legend" or "Modifiers" may stand over such a table, and is then no note to the chart above. */
static bool begin_block(struct cutter *cutter, ump_part_kind kind, int row)
{
    static const char *const titles[] = {"legend", "key", "results", "modifiers"};
    ump_sheet_part *above = part_at_hand(cutter);
    bool begun = begin_part(cutter, kind, row, -1);
    if (row - 1 > cutter->last_row && row > above->first &&
        ump_names_find(UMP_NAMES(titles, UMP_LENGTH(titles)),
                       ump_sheet_word(cutter->sheet, row - 1, 0)) >= 0)
        above->end--;
    return begun;
}

static bool is_untitled_header(const struct cutter *cutter, int row)
{
    ump_chart_dice dice;
    const char *corner = ump_sheet_word(cutter->sheet, row, 0);
    return ump_parse_dice(corner, &dice) && *corner != 'D' && has_body_under(cutter->sheet, row) &&
           ump_is_roll(ump_sheet_word(cutter->sheet, row + 1, 0)) &&
           (part_at_hand(cutter)->kind == UMP_CHART_PART || has_chart_heading(cutter->sheet, row));
}

static bool take_row(struct cutter *cutter, int row)
{
    const ump_sheet *sheet = cutter->sheet;
    if (cutter->has_body && ump_heads_modifiers(sheet, row))
        return begin_block(cutter, UMP_MODIFIERS_PART, row);
    if (heads_legend(cutter, row))
        return begin_block(cutter, UMP_LEGEND_PART, row);
    ump_sheet_part *part = part_at_hand(cutter);
    int title = find_title(sheet, cutter->last_row + 1, row);
    if (!cutter->has_body) {
        cutter->has_body = is_body_row(cutter, row);
        part->title = title < 0 || cutter->has_body ? part->title : title;
        return true;
    }
    if (title >= 0 && heads_chart(cutter, title, row))
        return begin_part(cutter, UMP_CHART_PART, title, title);
    return !is_untitled_header(cutter, row) ||
           ump_sheet_fail(sheet, row, -1,
                          "starts another chart. Give each chart a title, in one cell on a line "
                          "above it");
}

bool ump_find_parts(const ump_sheet *sheet, const ump_chart_set *set, ump_sheet_parts *parts)
{
    int rows = sheet->grid->row_count;
    *parts = (ump_sheet_parts){.parts = {{UMP_CHART_PART, 0, rows, -1, 0}}, .count = 1};
    struct cutter cutter = {sheet, set, parts, -1, false};
    for (int row = 0; row < rows; row++) {
        if (!ump_is_table_row(sheet, row))
            continue;
        if (!take_row(&cutter, row))
            return false;
        cutter.last_row = row;
    }
    return true;
}

static bool is_sentence(const ump_sheet *sheet, int row)
{
    const char *first = ump_sheet_word(sheet, row, 0);
    const char *second = ump_sheet_word(sheet, row, 1);
    const char *space = strchr(first, ' ');
    if (!*second)
        return space != NULL;
    return strchr(second, ' ') && (strchr(first, '=') || (space && strchr(space + 1, ' ') &&
                                                          !strpbrk(second, "0123456789")));
}

/* A line of one cell is left to the table, which may know it as a result. */
int ump_end_of_table(const ump_sheet *sheet, int header, int end)
{
    int last = end;
    for (int row = end - 1;
         row > ump_max(header, end - MOST_FOOTNOTES) && is_sentence(sheet, row) &&
         !ump_has_cell_in(sheet, 0, header, ump_sheet_word(sheet, row, 0));
         row--)
        last = ump_sheet_filled(sheet, row) > 1 ? row : last;
    return last;
}
