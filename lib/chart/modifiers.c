/* The named modifiers that are printed beside a chart, such as `town` or `unsupplied`. */
#include "chart/set.h"
#include "chart/shapes.h"

#include "base/number.h"
#include "base/utf8.h"

#include <stdlib.h>

/* The first three are pairs, with one for each side. */
enum { SHIFT = 0, MODIFIER = 2, TIMES = 4, TABLE = 6, COLUMNS };

static const char *const column_names[COLUMNS] = {
    "shift",        "return_shift",  "modifier", "return_modifier",
    "attack_times", "defence_times", "table"};

static const char heading[] = "modifiers";

static int find_column(const char *name)
{
    if (ump_same_name(name, "defense_times"))
        return TIMES + UMP_DEFENDER;
    return ump_same_name(name, "drm") ? MODIFIER
                                      : ump_names_find(UMP_NAMES(column_names, COLUMNS), name);
}

bool ump_heads_modifiers(const ump_sheet *sheet, int row)
{
    const char *first = ump_sheet_word(sheet, row, 0);
    int filled = ump_min(ump_sheet_filled(sheet, row), COLUMNS + 1);
    int known = 1;
    while (known < filled && (find_column(ump_sheet_word(sheet, row, known)) >= 0 ||
                              ump_heads_notes(ump_sheet_word(sheet, row, known))))
        known++;
    /* Any corner will do over these columns, such as "Terrain", unless it is a legend's or a
     * chart's. */
    return ump_same_name(first, heading) ||
           (known == filled && find_column(ump_sheet_word(sheet, row, 1)) >= 0 &&
            !ump_heads_rolls(first) && !ump_is_roll(first) &&
            !ump_same_name(first, UMP_LEGEND_HEADING) && !ump_name_starts(first, "result") &&
            find_column(first) != SHIFT);
}

static int scan_direction(const char **text)
{
    if (ump_skip_word(text, "left") || ump_skip_word(text, "l") || ump_skip_word(text, "←"))
        return -1;
    return ump_skip_word(text, "right") || ump_skip_word(text, "r") || ump_skip_word(text, "→");
}

bool ump_parse_shift(const char *text, int *shift)
{
    int direction = scan_direction(&text);
    ump_number number;
    if (!ump_scan_number(&text, &number) || !number.whole ||
        fabs(number.value) > UMP_LARGEST_MODIFIER)
        return false;
    direction = direction ? direction : scan_direction(&text);
    *shift = (int)number.value * (direction ? direction : 1);
    return !*ump_skip_spaces(text) && !(direction && number.has_sign);
}

static int *figure_of(ump_chart_modifier *modifier, int column)
{
    int *pair = column < MODIFIER ? modifier->shifts
                : column < TIMES  ? modifier->modifiers
                                  : modifier->times;
    return pair + column % UMP_SIDES;
}

static bool read_figure(const ump_sheet *sheet, int row, int place, int column, int *figure)
{
    static const ump_option words[] = {{"half", "", UMP_WHOLE / 2},
                                       {"halved", "", UMP_WHOLE / 2},
                                       {"double", "", 2 * UMP_WHOLE},
                                       {"doubled", "", 2 * UMP_WHOLE},
                                       {"tripled", "", 3 * UMP_WHOLE}};
    const char *cell = ump_grid_at(sheet->grid, row, place);
    if (!*cell || strcmp(cell, UMP_NO_EFFECT) == 0)
        return true;
    if (ump_sheet_reject_spoilt(sheet, row, place))
        return false;
    if (column < MODIFIER)
        return ump_parse_shift(cell, figure) ||
               ump_sheet_fail(sheet, row, place, "'%.*s' " UMP_IS_NO_SHIFT, UMP_QUOTED, cell);
    ump_spec spec = ump_extra_columns[UMP_EXTRA_MODIFIER];
    if (column >= TIMES) {
        spec = (ump_spec){.type = UMP_NUMBER,
                          .max = UMP_LARGEST_MODIFIER * UMP_WHOLE,
                          .options = words,
                          .option_count = UMP_LENGTH(words)};
        const char *number = cell;
        if ((ump_skip_word(&number, "x") || ump_skip_word(&number, "×")) &&
            ump_value_parse(&spec, number, figure, NULL, NULL))
            return true;
    }
    spec.name = column_names[column];
    spec.may_be_empty = false;
    return ump_sheet_value(sheet, row, place, &spec, figure);
}

struct block {
    ump_sheet sheet;
    const ump_sheet_part *part;
    ump_chart_set *set;
    ump_arena *arena;
    int places[COLUMNS]; /* in the sheet, or -1 */
};

static bool match_columns(struct block *block)
{
    const ump_sheet *sheet = &block->sheet;
    int header = block->part->first;
    bool good = true;
    for (int column = 0; column < COLUMNS; column++)
        block->places[column] = -1;
    for (int i = 1; i < sheet->width; i++) {
        int column = find_column(ump_sheet_at(sheet, header, i));
        if (column < 0)
            good = ump_sheet_fail_unknown(sheet, header, sheet->columns[i], "column",
                                          UMP_NAMES(column_names, COLUMNS));
        else if (block->places[column] >= 0)
            good = ump_sheet_fail(sheet, header, sheet->columns[i], "repeats the column '%s'",
                                  column_names[column]);
        else
            block->places[column] = sheet->columns[i];
    }
    return good;
}

/* Unless the row names its chart, it is for those above it on which a combat starts, if any does.
 */
static uint32_t charts_of(const struct block *block, int row)
{
    const ump_chart_set *set = block->set;
    const char *name = ump_grid_at(block->sheet.grid, row, block->places[TABLE]);
    uint32_t above = block->part->charts;
    if (!*name)
        return above & set->starts ? above & set->starts : above;
    const ump_chart *chart = ump_chart_named(set, name);
    if (!chart)
        ump_sheet_fail_unknown(&block->sheet, row, block->places[TABLE], "chart",
                               UMP_NAMES(set->charts, set->count));
    return chart ? ump_chart_bit(set, chart) : 0;
}

/* Its place among the set's names, or -1 with a fault. */
static int list_name(const struct block *block, int row)
{
    ump_chart_set *set = block->set;
    const ump_sheet *sheet = &block->sheet;
    const char *name = ump_sheet_at(sheet, row, 0);
    int known = ump_names_find_same(UMP_NAMES(set->modifiers, set->modifier_count), name);
    if (known >= 0)
        return known;
    const char *fault = ump_name_fault(name);
    const char *kept = ump_arena_copy(block->arena, name, strlen(name));
    if (fault)
        ump_sheet_fail(sheet, row, sheet->columns[0], "the name '%.*s' %s", UMP_QUOTED, name,
                       fault);
    else if (set->modifier_count == UMP_MOST_CHART_MODIFIERS)
        ump_sheet_fail_limit(sheet, row, -1, UMP_MOST_CHART_MODIFIERS, "modifiers");
    else if (!kept)
        ump_fail_memory(sheet->faults);
    else
        set->modifiers[known = set->modifier_count++] = (ump_option){kept, "", 0};
    return known;
}

const ump_chart_modifier *ump_modifier_on(const ump_chart *chart, int name)
{
    for (int i = 0; i < chart->modifier_count; i++)
        if (chart->modifiers[i].name == name)
            return &chart->modifiers[i];
    return NULL;
}

static void give_to_chart(const struct block *block, int row, const ump_chart_modifier *modifier,
                          ump_chart *chart)
{
    const ump_sheet *sheet = &block->sheet;
    if (!chart->modifiers)
        chart->modifiers =
            ump_arena_take(block->arena, UMP_MOST_CHART_MODIFIERS, sizeof *chart->modifiers);
    if (!chart->modifiers)
        ump_fail_memory(sheet->faults);
    else if (ump_modifier_on(chart, modifier->name))
        ump_sheet_fail(sheet, row, sheet->columns[0], "repeats the modifier '%s' of '%s'",
                       ump_sheet_at(sheet, row, 0), chart->name);
    else
        chart->modifiers[chart->modifier_count++] = *modifier;
}

static void read_row(const struct block *block, int row)
{
    const ump_sheet *sheet = &block->sheet;
    ump_chart_modifier modifier = {.times = {UMP_WHOLE, UMP_WHOLE}};
    bool good = true;
    for (int column = 0; column < TABLE; column++)
        good &=
            read_figure(sheet, row, block->places[column], column, figure_of(&modifier, column));
    uint32_t charts = charts_of(block, row);
    if (!good || !charts || (modifier.name = list_name(block, row)) < 0)
        return;
    UMP_EACH_CHART(chart, block->set)
        if (charts & ump_chart_bit(block->set, chart))
            give_to_chart(block, row, &modifier, chart);
}

/* "River 1L" has only lost its comma. */
static bool is_remark(const char *line)
{
    const char *space = strchr(line, ' ');
    return space && (!strpbrk(line, "0123456789") || strlen(line) > UMP_LONGEST_NEW_NAME / 2 ||
                     strchr("*(", *line) || line[strlen(line) - 1] == '.');
}

static void read_block(struct block *block)
{
    const ump_sheet_part *part = block->part;
    int end = ump_end_of_table(&block->sheet, part->first, part->end);
    if (!ump_sheet_select(&block->sheet, part->first, end) || !match_columns(block))
        return;
    for (int row = part->first + 1; row < end && !ump_is_full(block->sheet.faults); row++)
        if (ump_sheet_filled(&block->sheet, row) > 1)
            read_row(block, row);
        else if (!is_remark(ump_sheet_word(&block->sheet, row, 0)))
            ump_sheet_fail(
                &block->sheet, row, -1,
                "the modifier '%.*s' has no effect. Give it one in a cell of its own, or "
                "take it out",
                UMP_QUOTED, ump_sheet_word(&block->sheet, row, 0));
}

/* A set that is being added to shares its lists with the rules that it came from. */
static bool copy_lists(ump_chart_set *set, ump_arena *arena)
{
    ump_option *names = ump_arena_take(arena, UMP_MOST_CHART_MODIFIERS, sizeof *names);
    for (int i = 0; names && i < set->modifier_count; i++)
        names[i] = set->modifiers[i];
    set->modifiers = names;
    UMP_EACH_CHART(chart, set) {
        if (!chart->modifiers)
            continue;
        ump_chart_modifier *copy = ump_arena_take(arena, UMP_MOST_CHART_MODIFIERS, sizeof *copy);
        if (!copy)
            return false;
        chart->modifiers = memcpy(copy, chart->modifiers, UMP_MOST_CHART_MODIFIERS * sizeof *copy);
    }
    return names != NULL;
}

bool ump_read_chart_modifiers(const ump_sheet *sheet, const ump_sheet_parts *parts,
                              ump_arena *arena, ump_chart_set *set)
{
    ump_error *faults = NULL;
    struct block block = {.sheet = *sheet, .set = set, .arena = arena};
    block.sheet.faults = &faults;
    if (!copy_lists(set, arena))
        return ump_fail_memory(sheet->faults);
    for (block.part = parts->parts; block.part < parts->parts + parts->count; block.part++)
        if (block.part->kind == UMP_MODIFIERS_PART)
            read_block(&block);
    return ump_pass_on(sheet->faults, faults);
}

static bool has_effect(ump_chart_modifier modifier, int column)
{
    return *figure_of(&modifier, column) != (column < TIMES ? 0 : UMP_WHOLE);
}

static bool is_used(const ump_chart_set *set, int column)
{
    if (column == TABLE)
        return set->count > 1;
    UMP_EACH_CHART(chart, set)
        for (int i = 0; i < chart->modifier_count; i++)
            if (has_effect(chart->modifiers[i], column) || column == SHIFT)
                return true;
    return false;
}

static void write_row(const ump_chart_set *set, const ump_chart *chart, ump_chart_modifier modifier,
                      const bool used[COLUMNS], ump_grid *grid)
{
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "%s", set->modifiers[modifier.name].name);
    for (int column = 0; column < TABLE; column++) {
        int figure = *figure_of(&modifier, column);
        if (used[column] && !has_effect(modifier, column))
            ump_grid_add(grid, UMP_NO_EFFECT);
        else if (used[column] && column < MODIFIER)
            ump_grid_add(grid, "%d %s", abs(figure), figure < 0 ? "left" : "right");
        else if (used[column])
            ump_grid_add(grid, "%.13g", column < TIMES ? figure : (double)figure / UMP_WHOLE);
    }
    if (used[TABLE])
        ump_grid_add(grid, "%s", chart->name);
}

void ump_write_chart_modifiers(const ump_chart_set *set, ump_grid *grid)
{
    bool used[COLUMNS];
    for (int column = 0; column < COLUMNS; column++)
        used[column] = is_used(set, column);
    if (!used[SHIFT])
        return;
    ump_grid_add_row(grid, 0);
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, heading);
    for (int column = 0; column < COLUMNS; column++)
        if (used[column])
            ump_grid_add(grid, "%s", column_names[column]);
    UMP_EACH_CHART(chart, set)
        for (int i = 0; i < chart->modifier_count; i++)
            write_row(set, chart, chart->modifiers[i], used, grid);
}

void ump_write_shift_and_roll(int shift, int modifier, ump_text *text)
{
    if (shift)
        ump_text_add(text, "%d %s%s", abs(shift), shift < 0 ? "left" : "right",
                     modifier ? ", " : "");
    if (modifier)
        ump_text_add(text, "%+d to the roll", modifier);
}

void ump_write_modifier_effect(const ump_chart_modifier *modifier, ump_text *text)
{
    static const char *const strengths[UMP_SIDES] = {"attack", "defence"};
    int start = text->length;
    ump_write_shift_and_roll(modifier->shifts[UMP_ATTACKER], modifier->modifiers[UMP_ATTACKER],
                             text);
    for (int side = 0; side < UMP_SIDES; side++)
        if (modifier->times[side] != UMP_WHOLE)
            ump_text_add(text, "%s%s times %g", text->length > start ? ", " : "", strengths[side],
                         (double)modifier->times[side] / UMP_WHOLE);
    if (modifier->shifts[UMP_DEFENDER] || modifier->modifiers[UMP_DEFENDER]) {
        ump_text_put(text, text->length > start ? ", and in return fire " : "in return fire ");
        ump_write_shift_and_roll(modifier->shifts[UMP_DEFENDER], modifier->modifiers[UMP_DEFENDER],
                                 text);
    }
    ump_text_put(text, text->length > start ? "" : "no effect");
}
