#include "rules/explain.h"
#include "io/sheet.h"

static void explain_columns(const ump_chart *chart, ump_text *text)
{
    static const char *const kinds[] = {"odds", "bands of the attacker's strength",
                                        "differences in strength"};
    static const char *const roundings[] = {"down, for the defender", "up, for the attacker",
                                            "to the nearest column",
                                            "to a whole ratio, with halves going up"};
    if (chart->columns == UMP_NAMED)
        ump_text_add(text, "%d {column|columns}, chosen by name. ", chart->line_width);
    else
        ump_text_add(text, "%d {column|columns} of %s, rounded %s. ", chart->line_width,
                     kinds[chart->columns], roundings[chart->rounding]);
    if (chart->falls)
        ump_text_put(text, "They fall from left to right, so a shift to the right lowers the "
                           "column. ");
}

static void explain_shape(const ump_chart *chart, ump_text *text)
{
    if (chart->rolls == UMP_ROLLS_ACROSS)
        ump_text_put(text, "Its rolls run along the top, so its columns run down the side, and a "
                           "shift to the right goes down. ");
    if (!ump_is_lookup(chart))
        explain_columns(chart, text);
    if (chart->rolls == UMP_ROLLS_IN_CELLS)
        ump_text_add(text,
                     "Each cell has the rolls of %s that give a result. Any other has no effect.",
                     chart->notation);
    else if (chart->typed)
        ump_text_add(text,
                     "Each cell is the %s roll of %s that gives " UMP_HIT
                     ". Any other gives " UMP_MISS ".",
                     chart->rolls == UMP_ROLLS_OR_MORE ? "least" : "greatest", chart->notation);
    else
        ump_text_add(text, "%d {row|rows}, read with %s.", chart->row_count, chart->notation);
    if (chart->line_count > 1)
        ump_text_add(text, " Choose among its %d %slines with line=.", chart->line_count,
                     chart->typed ? "" : "header ");
}

/* These may be as printed, or slips in typing. */
static void explain_oddities(const ump_chart *chart, ump_text *text)
{
    double unit = chart->columns == UMP_ODDS ? 0.01 : 1;
    for (int i = 1; chart->columns != UMP_NAMED && i < chart->width * chart->line_count; i++) {
        const ump_span *low = &chart->headings[i - !chart->falls];
        const ump_span *high = &chart->headings[i - chart->falls];
        if (i % chart->width && *low->label && *high->label && low->low < low->high &&
            high->low < high->high && high->low - low->high > 1.5 * unit)
            ump_text_add(text, " There is a gap between the columns %s and %s.", low->label,
                         high->label);
    }
    int beyond = 0;
    for (int row = 0; !chart->typed && row < chart->row_count; row++)
        beyond += chart->rows[row].low > ump_greatest_roll(chart->dice);
    if (beyond > 2)
        ump_text_add(text, " %s gives at most %d, so %d rows need a modifier.", chart->notation,
                     ump_greatest_roll(chart->dice), beyond);
}

static void explain_follow_ups(const ump_chart *chart, ump_text *text)
{
    const ump_result *said[UMP_MOST_CHARTS];
    int count = 0;
    const ump_result *result;
    for (int i = 0; count < UMP_LENGTH(said) && (result = ump_chart_result(chart, i)); i++) {
        int known = 0;
        while (known < count && said[known]->legend_row != result->legend_row)
            known++;
        if (!(result->then.name || result->attacker_then.name) || known < count)
            continue;
        said[count++] = result;
        if (ump_is_thrown_again(chart, result))
            ump_text_add(text, " %s is thrown again.", result->text);
        else if (result->then.name)
            ump_text_add(text, " %s goes on to %s.", result->text, result->then.name);
        if (result->attacker_then.name)
            ump_text_add(text, " %s goes on to %s against the attacker.", result->text,
                         result->attacker_then.name);
    }
}

static void explain_sequence(const ump_chart *chart, ump_text *text)
{
    static const char *const orders[] = {
        [UMP_BOTH_AT_ONCE] = "Both sides throw, and the losses fall together",
        [UMP_ATTACKER_FIRST] = "The attacker throws, and then the defender with what he has left",
        [UMP_DEFENDER_FIRST] = "The defender throws, and then the attacker with what he has left"};
    if (chart->first.name)
        ump_text_add(text, " A throw on %s comes first.", chart->first.name);
    if (chart->fire != UMP_ATTACKER_ALONE)
        ump_text_add(text, " %s.", orders[chart->fire]);
    if (chart->return_fire.name)
        ump_text_add(text, " The defender throws on %s.", chart->return_fire.name);
    explain_follow_ups(chart, text);
    if (chart->fractions != UMP_HALF_BY_DIE)
        ump_text_add(text, " A fraction of a loss is rounded %s.",
                     ump_fraction_names[chart->fractions]);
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
            ump_text_add(text, " %s: %s.",
                         edges[chart->falls && edge < UMP_BELOW_ROWS ? !edge : edge],
                         ump_chart_edge_text(chart, edge));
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
    explain_oddities(chart, text);
    if (has_shifts && !order)
        explain_shifts(chart, text);
    explain_edges(chart, text);
    explain_sequence(chart, text);
    if (!order)
        return;
    const ump_option *option = &order->spec->options[order->value];
    ump_text_add(text, " %s, by the switch %s%s.", *option->help ? option->help : option->name,
                 order->name,
                 chart->shifts == UMP_NET ? "" : ", which overrules the chart's 'shifts' line");
}

void ump_explain_modifiers(const ump_chart_set *set, const ump_chart *chart, ump_text *text)
{
    for (int i = 0; i < chart->modifier_count; i++) {
        ump_text_add(text, "%s%s: ", text->length ? " " : "",
                     set->modifiers[chart->modifiers[i].name].name);
        ump_write_modifier_effect(&chart->modifiers[i], text);
        ump_text_put(text, ".");
    }
}

bool ump_can_explain_legend(const ump_chart_set *set)
{
    int known = 0;
    for (int side = 0; side < UMP_SIDES; side++)
        known += (set->losses[side] != NULL) + (set->states[side] != NULL);
    for (int i = 0; i < UMP_EXTRAS; i++)
        known += set->extras[i] != NULL;
    return set->entry.basis == UMP_USER && known == set->legend->column_count;
}

static int cell_at(ump_key column, int row)
{
    return column && ump_given(column->entries[row].value) ? column->entries[row].value : 0;
}

static void add_cell(ump_key column, int row, const char *before, ump_text *text)
{
    ump_text_put(text, before);
    ump_value_write(&column->spec, cell_at(column, row), text);
}

static void explain_fate(const ump_chart_set *set, int row, ump_side side, ump_text *text)
{
    ump_key retreat = set->extras[UMP_EXTRA_RETREAT + side];
    int loss = cell_at(set->losses[side], row);
    int state = cell_at(set->states[side], row);
    state = state || !cell_at(retreat, row) ? state : UMP_RETREATS;
    if (!loss && !state)
        return;
    ump_text_add(ump_text_next_sentence(text), "The %s",
                 side == UMP_ATTACKER ? "attacker" : "defender");
    if (loss == UMP_LOSS_EQUAL)
        ump_text_put(text, " loses as much as the other side");
    else if (loss == UMP_LOSS_EXCHANGE || loss == UMP_LOSS_MULTIPLIED_EXCHANGE)
        ump_text_add(text, " loses as much as the weaker side has%s",
                     loss == UMP_LOSS_EXCHANGE ? "" : ", as multiplied");
    else if (loss)
        add_cell(set->losses[side], row, " loses ", text);
    if (state)
        ump_text_add(text, "%s %s%s", loss ? " and" : "",
                     state == UMP_RETREATS || state == UMP_SURRENDERS ? "" : "is ",
                     ump_state_options[state].name);
    if (cell_at(retreat, row))
        add_cell(retreat, row, " ", text);
}

void ump_explain_result(const ump_chart_set *set, int row, ump_text *text)
{
    const ump_key *extras = set->extras;
    for (int side = 0; side < UMP_SIDES; side++)
        explain_fate(set, row, side, text);
    if (extras[UMP_EXTRA_THEN] && ump_given(extras[UMP_EXTRA_THEN]->entries[row].value))
        add_cell(extras[UMP_EXTRA_THEN], row, "Then ", ump_text_next_sentence(text));
    if (extras[UMP_EXTRA_ATTACKER_THEN] &&
        ump_given(extras[UMP_EXTRA_ATTACKER_THEN]->entries[row].value))
        add_cell(extras[UMP_EXTRA_ATTACKER_THEN], row, "Against the attacker, ",
                 ump_text_next_sentence(text));
    int shift = cell_at(extras[UMP_EXTRA_SHIFT], row);
    int modifier = cell_at(extras[UMP_EXTRA_MODIFIER], row);
    if (shift || modifier) {
        ump_text_put(ump_text_next_sentence(text), "On the next chart, ");
        ump_write_shift_and_roll(shift, modifier, text);
    }
    ump_text_put(text, text->length ? "." : "No effect.");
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
