/* Reads the charts of one file into their slot's set, and writes a set out. */
#include "chart/set.h"

#include "base/utf8.h"
#include "chart/shapes.h"

#include <stdio.h>

const ump_spec ump_extra_columns[UMP_EXTRAS] = {
#define RETREAT(side)                                                                  \
    {                                                                                  \
        .name = side "_retreat", .help = "How far the " side " goes back", .unit = "", \
        .max = UMP_MOST_INCHES, .may_be_empty = true, .amounts = UMP_OF_DICE           \
    }
#define CARRIED(key, words)                                                             \
    {                                                                                   \
        .name = (key), .help = (words), .unit = "", .type = UMP_MODIFIER,               \
        .min = -UMP_LARGEST_MODIFIER, .max = UMP_LARGEST_MODIFIER, .may_be_empty = true \
    }
#define LEAD(key, words)                                                                     \
    {                                                                                        \
        .name = (key), .help = (words), .unit = "", .type = UMP_CHOICE, .may_be_empty = true \
    }
    RETREAT("attacker"),
    RETREAT("defender"),
    LEAD("then", "The chart to go on to"),
    LEAD("attacker_then", "The chart to go on to, against the attacker"),
    CARRIED("shift", "Columns to the right, on the next chart"),
    CARRIED("modifier", "Added to the roll on the next chart")};

static int count_charts(const ump_sheet_parts *parts)
{
    int count = 0;
    for (int i = 0; i < parts->count; i++)
        count += parts->parts[i].kind == UMP_CHART_PART;
    return count;
}

/* Among several charts, a setting above the first title might be meant for all of them. */
static bool check_title(const ump_sheet *sheet, const ump_sheet_part *part)
{
    if (part->title < 0)
        return ump_sheet_fail(sheet, part->first, -1,
                              "is in a chart with no title. In a file of several charts, give each "
                              "a title, in one cell on a line above it");
    for (int row = part->first; row < part->title; row++)
        if (ump_is_setting(sheet, row))
            return ump_sheet_fail(sheet, row, -1,
                                  "is a setting, above the title '%s'. Put it under the title of "
                                  "each chart that it is for",
                                  ump_sheet_word(sheet, part->title, 0));
    return true;
}

/* The place for a chart of this name, or NULL. `taken` has a bit for those of the same file. */
static ump_chart *place_for(const ump_sheet *sheet, const ump_sheet_part *part, const char *name,
                            uint32_t taken, ump_chart_set *set)
{
    ump_chart *same = ump_chart_named(set, name);
    if (same && (taken & ump_chart_bit(set, same)))
        ump_sheet_fail(sheet, part->title, -1, "repeats the title '%s'. Give each chart its own",
                       name);
    else if (!same && set->count == UMP_MOST_CHARTS)
        ump_sheet_fail_limit(sheet, part->first, -1, UMP_MOST_CHARTS, "charts in one slot");
    else
        return same ? same : &set->charts[set->count++];
    return NULL;
}

/* A legend or a table of modifiers is for the charts since the last of its kind. */
static void find_coverage(ump_sheet_parts *parts)
{
    uint32_t since[] = {[UMP_LEGEND_PART] = 0, [UMP_MODIFIERS_PART] = 0};
    for (ump_sheet_part *part = parts->parts; part < parts->parts + parts->count; part++) {
        if (part->kind == UMP_CHART_PART) {
            since[UMP_LEGEND_PART] |= part->charts;
            since[UMP_MODIFIERS_PART] |= part->charts;
        } else {
            part->charts = since[part->kind] ? since[part->kind] : part[-1].charts;
            since[part->kind] = 0;
        }
    }
}

bool ump_read_charts(const ump_sheet *sheet, ump_sheet_parts *parts, const ump_chart *model,
                     const char *name, ump_arena *arena, ump_chart_set *set)
{
    int count = count_charts(parts);
    ump_chart *charts =
        ump_arena_take(arena, (size_t)ump_min(set->count + count, UMP_MOST_CHARTS), sizeof *charts);
    if (!charts)
        return ump_fail_memory(sheet->faults);
    for (int i = 0; i < set->count; i++)
        charts[i] = set->charts[i];
    set->charts = charts;
    uint32_t taken = 0;
    bool good = true;
    for (ump_sheet_part *part = parts->parts; part < parts->parts + parts->count; part++) {
        if (part->kind != UMP_CHART_PART)
            continue;
        const char *title = part->title < 0 ? NULL : ump_sheet_word(sheet, part->title, 0);
        title = name && count == 1 ? name : title;
        const char *kept = title ? ump_arena_copy(arena, title, strlen(title)) : set->name;
        if (!kept)
            return ump_fail_memory(sheet->faults);
        ump_chart *chart = count == 1 || check_title(sheet, part)
                               ? place_for(sheet, part, kept, taken, set)
                               : NULL;
        if (!chart)
            return false;
        *chart = *model;
        chart->name = kept;
        chart->has_title = title != NULL;
        taken |= part->charts = ump_chart_bit(set, chart);
        good &= ump_chart_parse(sheet, part->first, part->end, arena, chart);
    }
    find_coverage(parts);
    return good;
}

static void add_new_names(ump_names names, ump_option *list, int *count)
{
    for (int i = 0; i < names.count; i++) {
        if (ump_names_find_same(UMP_NAMES(list, *count), ump_names_at(names, i)) >= 0)
            continue;
        list[*count] = (ump_option){ump_names_at(names, i), "", *count};
        ++*count;
    }
}

#define BETWEEN_TERRAINS ",/;"

static const char *next_terrain(const char **line, size_t *length)
{
    const char *start = ump_skip_spaces(*line + strspn(*line, BETWEEN_TERRAINS));
    *line = start + strcspn(start, BETWEEN_TERRAINS);
    for (*length = (size_t)(*line - start); *length && start[*length - 1] == ' ';)
        --*length;
    return *start ? start : NULL;
}

int ump_find_line(const ump_chart *chart, const char *name)
{
    int found = ump_names_find_same(UMP_NAMES(chart->lines, chart->line_count), name);
    for (int i = 0; found < 0 && *name && i < chart->line_count; i++) {
        char terrain[UMP_LONGEST_NEW_NAME + 1];
        size_t length;
        for (const char *line = chart->lines[i].name, *start;
             (start = next_terrain(&line, &length));) {
            (void)snprintf(terrain, sizeof terrain, "%.*s", (int)length, start);
            found = ump_same_name(terrain, name) ? i : found;
        }
    }
    return found;
}

static bool add_terrains(ump_chart_set *set, int most, ump_arena *arena)
{
    for (int i = 0, count = set->line_count; i < count; i++) {
        size_t length;
        for (const char *line = set->lines[i].name, *start;
             strpbrk(set->lines[i].name, BETWEEN_TERRAINS) && set->line_count < most &&
             (start = next_terrain(&line, &length));) {
            const char *terrain = ump_arena_copy(arena, start, length);
            if (!terrain)
                return false;
            add_new_names(UMP_NAMES(&terrain, length && length <= UMP_LONGEST_NEW_NAME), set->lines,
                          &set->line_count);
        }
    }
    return true;
}

bool ump_list_chart_names(ump_chart_set *set, ump_arena *arena)
{
    size_t lines = UMP_MOST_HEADER_LINES; /* room for their terrains */
    size_t labels = 0;
    UMP_EACH_CHART(chart, set) {
        lines += (size_t)chart->line_count;
        labels += (size_t)chart->label_count;
    }
    set->titles = ump_arena_take(arena, (size_t)set->count, sizeof *set->titles);
    set->lines = ump_arena_take(arena, lines, sizeof *set->lines);
    set->labels = ump_arena_take(arena, labels, sizeof *set->labels);
    if (!set->titles || !set->lines || !set->labels)
        return false;
    int titles = 0;
    add_new_names(UMP_NAMES(set->charts, set->count), set->titles, &titles);
    UMP_EACH_CHART(chart, set) {
        if (chart->line_count > 1)
            add_new_names(UMP_NAMES(chart->lines, chart->line_count), set->lines, &set->line_count);
        if (!ump_is_lookup(chart) || set->count == 1)
            add_new_names(UMP_NAMES(chart->labels, chart->label_count), set->labels,
                          &set->label_count);
    }
    return add_terrains(set, (int)lines, arena);
}

void ump_charts_write(const ump_chart_set *set, ump_grid *grid)
{
    UMP_EACH_CHART(chart, set) {
        if (chart > set->charts)
            ump_grid_add_row(grid, 0);
        if (chart->has_title || set->count > 1) {
            ump_grid_add_row(grid, 0);
            ump_grid_add(grid, "%s", chart->name);
        }
        ump_chart_write(chart, grid);
    }
    ump_write_chart_modifiers(set, grid);
}

void ump_write_own_result(const ump_chart *chart, const char *result, ump_text *name)
{
    ump_text_cut(name, 0);
    ump_text_add(name, "%s (%s)", result, chart->name);
}
