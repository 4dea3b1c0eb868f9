#include "rules/explain.h"

static void explain_shape(const ump_chart *chart, ump_text *text)
{
    static const char *const kinds[] = {"odds", "bands of the attacker's strength",
                                        "differences in strength"};
    static const char *const roundings[] = {"down, for the defender", "up, for the attacker",
                                            "to the nearest column"};
    if (chart->columns == UMP_NAMED && !ump_is_lookup(chart))
        ump_text_add(text, "%d columns, chosen by name. ", chart->width);
    else if (!ump_is_lookup(chart))
        ump_text_add(text, "%d {column|columns} of %s, rounded %s. ", chart->width,
                     kinds[chart->columns], roundings[chart->rounding]);
    ump_text_add(text, "%d {row|rows}, read with ", chart->row_count);
    ump_write_dice(chart->dice, text);
    ump_text_put(text, ".");
    if (chart->line_count > 1)
        ump_text_add(text, " Choose among its %d header lines with line=.", chart->line_count);
}

static void explain_shifts(const ump_chart *chart, ump_text *text)
{
    static const char *const orders[] = {"Shifts are netted", "Shifts to the right come first",
                                         "Shifts to the left come first"};
    ump_text_add(text, " %s.", orders[chart->shifts]);
}

static void explain_edges(const ump_chart *chart, ump_text *text)
{
    static const char *const edges[] = {"Left of the first column", "Right of the last column",
                                        "Below the lowest row", "Above the highest row"};
    int special = 0;
    for (int edge = 0; edge < UMP_EDGES; edge++)
        if (ump_chart_edge_text(chart, edge) && ++special)
            ump_text_add(text, " %s: %s.", edges[edge], ump_chart_edge_text(chart, edge));
    bool is_lookup = ump_is_lookup(chart);
    if (special < (is_lookup ? UMP_EDGES - UMP_BELOW_ROWS : UMP_EDGES))
        ump_text_add(text, " Past %s edge, the end %s is read.", special ? "any other" : "an",
                     is_lookup ? "row" : "column or row");
}

static const ump_entry *find_shift_switch(const ump_rules *rules)
{
    int found = ump_names_find(UMP_NAMES(rules->entries, rules->entry_count), "shifts.order");
    const ump_entry *entry = found < 0 ? NULL : &rules->entries[found];
    return entry && entry->spec->type == UMP_CHOICE && ump_given(entry->value) ? entry : NULL;
}

void ump_chart_explain(const ump_rules *rules, const ump_chart *chart, ump_text *text)
{
    /* Few shift a column that they have named, so the usual order goes without saying. */
    bool has_shifts =
        !ump_is_lookup(chart) && (chart->columns != UMP_NAMED || chart->shifts != UMP_NET);
    const ump_entry *order = has_shifts ? find_shift_switch(rules) : NULL;
    explain_shape(chart, text);
    if (has_shifts && !order)
        explain_shifts(chart, text);
    explain_edges(chart, text);
    if (!order)
        return;
    const ump_option *option = &order->spec->options[order->value];
    ump_text_add(text, " %s, by the switch %s%s.", *option->help ? option->help : option->name,
                 order->name,
                 chart->shifts == UMP_NET ? "" : ", which overrules the chart's 'shifts' line");
}

void ump_write_in_force(const ump_rules *rules, ump_text *text)
{
    json_t *changes = json_object_get(rules->document, "changes");
    ump_text_put(text, json_array_size(changes) ? "With " : "No variant or setting is in force");
    for (size_t i = 0; i < json_array_size(changes); i++)
        ump_text_add(text, "%s%s", i ? ", then " : "",
                     ump_json_text(json_array_get(changes, i), "name"));
    ump_text_put(text, rules->strict ? ". House values are refused." : ".");
}
