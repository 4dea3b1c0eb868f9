/* The rules in force, and single slots, for a person to read. */
#include "render/render.h"

#include "io/csv_write.h"
#include "render/figure_table.h"
#include "rules/differences.h"
#include "rules/overlay.h"
#include "rules/source.h"

enum { INDENT = 2, WIDEST_TABLE = 5 };

static void write_source(const ump_entry *entry, ump_text *text)
{
    ump_text_add(text, "%s%s%s", ump_basis_name(entry->basis), *entry->rule ? ", " : "",
                 entry->rule);
}

static void print_figure(const ump_entry *entry, ump_text *text)
{
    const ump_spec *spec = entry->spec;
    ump_text_add(text, "  %s=", entry->name);
    ump_value_write(spec, entry->value, text);
    ump_text_put(text, "\n");
    ump_text words = {0};
    ump_text_add(&words, "%s%s(", spec->help, *spec->help ? " " : "");
    write_source(entry, &words);
    ump_text_add(&words, "). %s", entry->why);
    for (int i = 0; spec->type == UMP_CHOICE && i < spec->option_count; i++)
        ump_text_add(&words, " [%s] %s.", spec->options[i].name, spec->options[i].help);
    ump_print_paragraph(&words, 3 * INDENT, text);
}

static void write_figure(const ump_entry *entry, ump_basis unmarked, ump_text *cell)
{
    static const char *const marks[] = {
        [UMP_PRINTED] = " (p)", [UMP_READING] = " (r)", [UMP_HOUSE] = " (h)", [UMP_USER] = " (u)"};
    if (!ump_given(entry->value)) {
        ump_text_put(cell, "-");
        return;
    }
    ump_value_write(entry->spec, entry->value, cell);
    ump_text_put(cell, entry->basis == unmarked ? "" : marks[entry->basis]);
}

static void write_column_name(const ump_spec *column, ump_text *cell)
{
    ump_text_add(cell, "%s", column->name);
}

/* A wide table is cut into several, to fit the page. */
static void print_table(const ump_rules *rules, const ump_table *table, ump_text *text)
{
    const ump_figure_style style = {write_column_name, write_figure, ump_usual_basis(rules)};
    for (int first = 0, end = 0; first < table->column_count; first = end) {
        int shown = 0;
        for (; end < table->column_count && shown < WIDEST_TABLE - 1; end++)
            shown += !ump_is_unused_column(&table->columns[end]);
        if (!shown)
            break;
        ump_grid grid = {0};
        ump_tabulate_figures(table, first, end, &style, &grid);
        ump_text_put(text, "\n");
        ump_grid_print(&grid, INDENT, "l", text);
    }
}

static void print_chart(const ump_rules *rules, const ump_chart_set *set, const ump_chart *chart,
                        ump_text *text)
{
    ump_text words = {0};
    if (chart->has_title || set->count > 1)
        ump_text_add(text, "\n%s\n", chart->name);
    ump_chart_explain(rules, chart, &words);
    ump_text_add(&words, " %s", set->entry.why);
    ump_print_paragraph(&words, 0, text);

    ump_grid grid = {0};
    ump_chart_write_table(chart, &grid);
    ump_text_put(text, "\n");
    ump_grid_print(&grid, INDENT, "l", text);

    ump_text_put(text, chart->modifier_count ? "\nIts modifiers:\n" : "");
    for (int i = 0; i < chart->modifier_count; i++) {
        ump_grid_add_row(&grid, 0);
        ump_grid_add(&grid, "%s", set->modifiers[chart->modifiers[i].name].name);
        ump_write_modifier_effect(&chart->modifiers[i], ump_grid_open(&grid));
    }
    ump_grid_print(&grid, INDENT, "lw", text);
    ump_text_put(text, chart->note_count ? "\nIts notes, which change no ruling:\n" : "");
    for (int i = 0; i < chart->note_count; i++) {
        ump_text_add(&words, "%s", chart->notes[i]);
        ump_print_paragraph(&words, INDENT, text);
    }
}

static void print_charts(const ump_rules *rules, const ump_chart_set *set, ump_text *text)
{
    UMP_EACH_CHART(chart, set)
        print_chart(rules, set, chart, text);
    if (ump_table_is_blank(set->legend))
        return;
    if (!ump_can_explain_legend(set)) {
        print_table(rules, set->legend, text);
        return;
    }
    ump_grid grid = {0};
    for (int row = 0; row < set->legend->row_count; row++) {
        ump_text words = {0};
        ump_explain_result(set, row, &words);
        ump_grid_add_row(&grid, 0);
        ump_grid_add(&grid, "%s", set->legend->rows[row].name);
        ump_text_put(ump_grid_open(&grid), ump_text_string(&words));
        ump_text_release(&words, &grid.text);
    }
    ump_text_put(text, "\nWhat the results mean:\n");
    ump_grid_print(&grid, INDENT, "lw", text);
}

void ump_print_slot(const ump_rules *rules, const char *slot, ump_text *text)
{
    const char *title;
    const ump_chart_set *chart = ump_charts_for_key(rules, slot, &title);
    const ump_table *table = ump_find_table(rules, slot);
    ump_text heading = {0};
    const char *name = chart ? chart->name : table->name;
    const char *help = chart ? chart->help : table->help;
    ump_text_add(&heading, "%s", name);
    if (strcmp(name, help) != 0)
        ump_text_add(&heading, ": %s", help);
    if (chart)
        ump_text_add(&heading, " (%s)", ump_basis_name(chart->entry.basis));
    ump_print_paragraph(&heading, 0, text);
    if (chart)
        print_charts(rules, chart, text);
    else
        print_table(rules, table, text);
}

char *ump_rules_render_chart(const ump_rules *rules, const char *slot, ump_format format,
                             ump_error **error)
{
    if (!(rules && slot ? ump_check_slot(rules, slot, rules->id, error) : ump_fail_null(error)))
        return NULL;
    if (format != UMP_TEXT && !ump_is_csv(format)) {
        ump_fail(error, UMP_ERROR_USAGE, "format", "a chart can be written only as text or CSV");
        return NULL;
    }
    ump_text text = {0};
    if (format == UMP_TEXT) {
        ump_print_slot(rules, slot, &text);
        return ump_text_take(&text, error);
    }
    ump_grid grid = {0};
    const char *title;
    const ump_chart_set *chart = ump_charts_for_key(rules, slot, &title);
    if (chart && chart->entry.basis == UMP_HOUSE) {
        ump_grid_add_row(&grid, 0);
        ump_grid_add(&grid,
                     "Written out from Umpire's own stand-in and not from a published chart");
    }
    ump_slot_write(rules, slot, &grid);
    ump_csv_write_file(&grid, format, &text);
    ump_grid_free(&grid);
    return ump_text_take(&text, error);
}

void ump_print_differences(json_t *changes, ump_text *text)
{
    text->failed |= !changes;
    for (size_t i = 0; i < json_array_size(changes); i++) {
        json_t *change = json_array_get(changes, i);
        json_t *from = json_object_get(change, "from");
        json_t *to = json_object_get(change, "to");
        ump_text line = {0};
        ump_text_add(&line, "%s: ", ump_json_text(change, "key"));
        if (from)
            ump_write_json_value(from, &line);
        ump_text_put(&line, from ? " -> " : "new, ");
        if (to) {
            ump_write_json_value(to, &line);
            ump_text_add(&line, " (%s)", ump_json_text(change, "basis"));
        } else {
            ump_text_put(&line, "gone");
        }
        ump_text_put(text, "  ");
        ump_text_wrap(text, ump_text_string(&line), 6, UMP_PAGE_WIDTH);
        ump_text_release(&line, text);
    }
}

static void print_rules(const ump_rules *rules, const ump_rules *base, ump_text *text)
{
    ump_text words = {0};
    ump_text_add(&words, "%s: %s (%s). ", rules->id, rules->title, rules->author);
    ump_write_in_force(rules, &words);
    ump_print_paragraph(&words, 0, text);
    json_t *changes = ump_differences_json(base, rules);
    ump_text_put(text, json_array_size(changes) ? "\nChanged\n" : "");
    ump_print_differences(changes, text);
    json_decref(changes);

    ump_text_put(text,
                 rules->figure_count + rules->modifier_count ? "\nFigures and switches\n" : "");
    for (int i = 0; i < rules->entry_count; i++)
        if (!rules->entries[i].table)
            print_figure(&rules->entries[i], text);
    ump_text_add(text, "\nA cell is %s.\nIts key is TABLE.ROW.COLUMN.\n",
                 ump_usual_basis(rules) == UMP_USER
                     ? "yours unless marked: (p) printed, (r) a reading, (h) a house value"
                     : "printed unless marked: (r) our reading, (h) a house value, (u) yours");
    for (int i = 0; i < rules->chart_count + rules->table_count; i++) {
        const ump_table *table =
            i < rules->chart_count ? NULL : &rules->tables[i - rules->chart_count];
        if (table && table->charts)
            continue;
        ump_text_put(text, "\n");
        ump_print_slot(rules, table ? table->name : rules->charts[i].name, text);
    }
}

char *ump_rules_render(const ump_rules *rules, ump_format format, ump_error **error)
{
    if (ump_is_csv(format))
        return ump_render_roster_template(rules, format, error);
    if (rules && format == UMP_HTML) {
        ump_text html = {0};
        ump_sheet_html(rules, &html);
        return ump_text_take(&html, error);
    }
    if (!(rules ? ump_check_plain_format(format, "the rules", error) : ump_fail_null(error)))
        return NULL;
    if (format == UMP_JSON)
        return ump_json_write(ump_variant_json(rules), true, error);
    ump_rules *base = ump_original_rules(rules, error);
    if (!base)
        return NULL;
    ump_text text = {0};
    print_rules(rules, base, &text);
    ump_rules_free(base);
    return ump_text_take(&text, error);
}
