/* The columns that a user's legend may add to those of its ruleset: how far a side goes back, the
 * chart to go on to, and what is carried to it. A legend that has none of them shows none. */
#include "base/utf8.h"
#include "io/value_json.h"
#include "rules/slots.h"

#include <stdio.h>

bool ump_takes_extra(const ump_chart_set *slot, int extra)
{
    bool is_declared = !slot->extras[extra] && ump_names_find(ump_table_columns(slot->legend),
                                                              ump_extra_columns[extra].name) >= 0;
    return slot->gives_whole_combats && !is_declared &&
           (extra >= UMP_EXTRA_THEN || slot->states[extra - UMP_EXTRA_RETREAT]);
}

/* A row of the ruleset's own keeps its basis, but these cells are the user's. Takes over `value`.
 */
static void put(ump_overlay *overlay, json_t *row, int extra, json_t *value)
{
    json_t *cell = json_object();
    ump_json_set(&cell, "value", value);
    if (cell)
        ump_overlay_source(overlay, cell, NULL);
    ump_overlay_put(overlay, row, ump_extra_columns[extra].name, cell);
}

bool ump_load_extra(ump_overlay *overlay, const ump_sheet *sheet, int row, int column, int extra,
                    json_t *into)
{
    const char *cell = ump_grid_at(sheet->grid, row, column);
    const ump_spec *spec = &ump_extra_columns[extra];
    int value = 0;
    if (!*cell || strcmp(cell, UMP_NO_EFFECT) == 0)
        return true;
    if (ump_names_a_chart(extra)) {
        put(overlay, into, extra, json_string(cell));
        return true;
    }
    if (extra == UMP_EXTRA_SHIFT && !ump_parse_shift(cell, &value))
        return ump_sheet_fail(sheet, row, column, "'%.*s' " UMP_IS_NO_SHIFT, UMP_QUOTED, cell);
    if (extra != UMP_EXTRA_SHIFT && !ump_sheet_value(sheet, row, column, spec, &value))
        return false;
    if (json_object_get(into, spec->name))
        return ump_sheet_fail(sheet, row, column,
                              "gives the distance a second time. Give it here or with the state");
    put(overlay, into, extra, ump_value_json(spec, value));
    return true;
}

bool ump_load_retreat(ump_overlay *overlay, const char *cell, ump_side side, int *state,
                      json_t *into)
{
    static const ump_option verbs[] = {{"retreats", "", UMP_RETREATS},
                                       {"retreat", "", UMP_RETREATS},
                                       {"routed", "", UMP_ROUTED},
                                       {"routs", "", UMP_ROUTED}};
    static const char *const units[] = {"",     "hex",   "hexes", "square", "squares",
                                        "area", "areas", "inch",  "inches", "\""};
    const ump_option *verb = verbs;
    while (verb < verbs + UMP_LENGTH(verbs) && !ump_skip_word(&cell, verb->name))
        verb++;
    cell = ump_skip_spaces(cell);
    char distance[UMP_AMOUNT_TEXT];
    size_t length = strspn(cell, "0123456789dD+-");
    (void)snprintf(distance, sizeof distance, "%.*s", (int)length, cell);
    const ump_spec *spec = &ump_extra_columns[UMP_EXTRA_RETREAT + side];
    int value;
    if (verb == verbs + UMP_LENGTH(verbs) || !length ||
        ump_names_find(UMP_NAMES(units, UMP_LENGTH(units)), ump_skip_spaces(cell + length)) < 0 ||
        !ump_value_parse(spec, distance, &value, NULL, NULL))
        return false;
    *state = verb->value;
    put(overlay, into, UMP_EXTRA_RETREAT + (int)side, ump_value_json(spec, value));
    return true;
}

/* NULL if no row has a cell in the column. */
static json_t *declaration_for(ump_overlay *overlay, json_t *rows, int extra)
{
    json_t *names = json_object();
    bool is_used = false;
    for (void *at = json_object_iter(rows); at; at = json_object_iter_next(rows, at)) {
        json_t *cell = json_object_get(json_object_iter_value(at), ump_extra_columns[extra].name);
        json_t *value = json_is_object(cell) ? json_object_get(cell, "value") : cell;
        is_used |= cell != NULL;
        if (ump_names_a_chart(extra) && json_is_string(value))
            ump_json_set(&names, json_string_value(value), json_string(""));
    }
    json_t *column = is_used ? json_pack("{sb}", "added", true) : NULL;
    if (column && ump_names_a_chart(extra))
        ump_json_set(&column, "options", json_incref(names));
    if (is_used && !column)
        ump_fail_memory(overlay->faults);
    json_decref(names);
    return column;
}

void ump_declare_extras(ump_overlay *overlay, const ump_chart_set *slot)
{
    json_t *columns = ump_table_json(overlay->document, slot->legend, "columns");
    for (int i = 0; i < UMP_EXTRAS; i++) {
        if (!ump_takes_extra(slot, i))
            continue;
        json_object_del(columns, ump_extra_columns[i].name);
        json_t *column = declaration_for(overlay, ump_overlay_rows(overlay, slot->legend), i);
        if (column)
            ump_overlay_put(overlay, columns, ump_extra_columns[i].name, column);
    }
}
