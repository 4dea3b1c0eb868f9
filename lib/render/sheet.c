/* A reference sheet to print, made from the rules in force so that it cannot disagree with them. */
#include "render/render.h"

#include "render/figure_table.h"
#include "render/html.h"

static const char style[] =
    "body{max-width:62rem;font-size:12px;line-height:1.25}h1{margin:0;font-size:1.5em}"
    "h2{font-size:1.05em;margin:.7em 0 .1em}p{margin:.2em 0}table{margin:.1em 0;width:100%}"
    "th,td{padding:.05em .35em}.columns{columns:2 24em;column-gap:1.6em}section{break-inside:avoid}"
    "section.list{break-inside:auto}@page{margin:9mm}@media "
    "print{body{font-size:6.3pt;padding:0}.columns{columns:2}}";

/* Beyond this many columns, a table with fewer rows is turned on its side. */
enum { WIDEST_TABLE = 6 };

static void write_figure(const ump_entry *entry, ump_basis unmarked, ump_text *cell)
{
    static const char *const marks[] = {[UMP_PRINTED] = "\u00A0ᵖ",
                                        [UMP_READING] = "\u00A0ʳ",
                                        [UMP_HOUSE] = "\u00A0ʰ",
                                        [UMP_USER] = "\u00A0ᵘ"};
    const ump_spec *spec = entry->spec;
    if (!ump_given(entry->value) || (spec->type == UMP_FLAG && !entry->value && entry->table)) {
        ump_text_put(cell, "–");
        return;
    }
    if (spec->type == UMP_CHOICE && !entry->table && *spec->options[entry->value].help)
        ump_text_add(cell, "%s", spec->options[entry->value].help);
    else
        ump_value_write(spec, entry->value, cell);
    ump_text_put(cell, spec->type == UMP_DISTANCE ? "″" : "");
    ump_text_put(cell, entry->basis == unmarked ? "" : marks[entry->basis]);
}

static void write_column_name(const ump_spec *column, ump_text *cell)
{
    ump_spec without_unit = *column;
    without_unit.unit = "";
    ump_write_label(&without_unit, cell);
}

static void add_table(const ump_rules *rules, const ump_table *table, ump_text *html)
{
    const ump_figure_style cells = {write_column_name, write_figure, ump_usual_basis(rules)};
    ump_grid grid = {0};
    ump_tabulate_figures(table, 0, table->column_count, &cells, &grid);
    if (table->column_count > WIDEST_TABLE && table->column_count > table->row_count)
        ump_turn_sideways(&grid);
    ump_html_table(html, &grid);
}

static void add_chart(const ump_rules *rules, const ump_chart_set *set, const ump_chart *chart,
                      ump_text *html)
{
    ump_text words = {0};
    ump_chart_explain(rules, chart, &words);
    ump_explain_modifiers(set, chart, &words);
    ump_html_element(html, "h2", "%s (%s)", set->count > 1 ? chart->name : set->help,
                     ump_basis_name(set->entry.basis));
    ump_html_element(html, "p", "%s %s", set->entry.why, ump_text_string(&words));
    ump_text_release(&words, html);
    ump_grid grid = {0};
    ump_chart_write_table(chart, &grid);
    ump_html_table(html, &grid);
    for (int i = 0; i < chart->note_count; i++)
        ump_html_element(html, "p", "%s", chart->notes[i]);
}

static void add_figures(const ump_rules *rules, ump_text *html)
{
    ump_grid grid = {0};
    ump_grid_add_row(&grid, 0);
    ump_grid_add(&grid, "Figure");
    ump_grid_add(&grid, "Value");
    ump_grid_add(&grid, "Rule");
    for (const ump_entry *entry = rules->entries; entry < rules->entries + rules->entry_count;
         entry++) {
        if (entry->table)
            continue;
        ump_grid_add_row(&grid, 0);
        ump_grid_add(&grid, "%s", *entry->spec->help ? entry->spec->help : entry->name);
        write_figure(entry, ump_usual_basis(rules), ump_grid_open(&grid));
        ump_grid_add(&grid, "%s", entry->rule);
    }
    if (grid.row_count > 1)
        ump_html_table(html, &grid);
    ump_grid_free(&grid);
}

void ump_sheet_html(const ump_rules *rules, ump_text *html)
{
    ump_text words = {0};
    ump_write_in_force(rules, &words);
    ump_html_open(html, rules->title, style);
    ump_html_element(
        html, "p", "%s. %s A figure is %s.", rules->author, ump_text_string(&words),
        ump_usual_basis(rules) == UMP_USER
            ? "your own unless marked: ᵖ printed, ʳ a reading, ʰ a house value"
            : "the author's unless marked: ʳ our reading, ʰ a house value, ᵘ your own");
    ump_text_release(&words, html);
    ump_text_put(html, "<div class=\"columns\">\n");
    for (const ump_table *table = rules->tables; table < rules->tables + rules->table_count;
         table++) {
        ump_text_put(html, "<section>\n");
        for (int i = 0; i < rules->chart_count; i++) /* several may share a legend */
            if (rules->charts[i].legend == table)
                UMP_EACH_CHART(chart, &rules->charts[i])
                    add_chart(rules, &rules->charts[i], chart, html);
        if (!table->charts)
            ump_html_element(html, "h2", "%s", table->help);
        if (!ump_table_is_blank(table))
            add_table(rules, table, html);
        ump_text_put(html, "</section>\n");
    }
    ump_text_put(html, "<section class=\"list\">\n");
    add_figures(rules, html);
    ump_text_put(html, "</section>\n</div>\n");
    ump_html_close(html);
}
