/* Loads the charts of a user's sheet into their slot, with their legends and modifiers. */
#include "rules/declare.h"
#include "rules/slots.h"

struct loader {
    ump_overlay *overlay;
    ump_sheet *sheet;
    ump_chart_set set; /* as it will be */
    ump_sheet_parts parts;
    ump_arena arena;
    bool adds; /* to the charts that the user has loaded before */
    int legends;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name being declared. */
#define EACH_PART(part, loader)                        \
    for (ump_sheet_part *part = (loader)->parts.parts; \
         part < (loader)->parts.parts + (loader)->parts.count; part++)
/* NOLINTEND(bugprone-macro-parentheses) */

static json_t *legend_rows(const struct loader *loader)
{
    return ump_overlay_rows(loader->overlay, loader->set.legend);
}

static uint32_t new_charts(struct loader *loader)
{
    uint32_t charts = 0;
    EACH_PART(part, loader)
        charts |= part->kind == UMP_CHART_PART ? part->charts : 0;
    return charts;
}

/* Gives each of these charts that has the result a row of its own for it, or else takes that away.
 */
static void set_own_rows(struct loader *loader, uint32_t charts, const char *result, json_t *row,
                         json_t *rows)
{
    ump_text name = {0};
    UMP_EACH_CHART(chart, &loader->set) {
        ump_write_own_result(chart, result, &name);
        if (!(charts & ump_chart_bit(&loader->set, chart)) || !ump_chart_gives(chart, result))
            continue;
        if (row)
            ump_overlay_put(loader->overlay, rows, ump_text_string(&name), json_deep_copy(row));
        else
            json_object_del(rows, ump_text_string(&name));
    }
    ump_text_end(&name, loader->overlay->faults);
}

/* A result that an earlier legend has given another meaning keeps that for the earlier charts. */
static void load_further_legend(struct loader *loader, ump_sheet *sheet, const ump_sheet_part *part)
{
    json_t *rows = legend_rows(loader);
    json_t *merged = json_copy(rows);
    ump_load_legend(loader->overlay, sheet, part, &loader->set);
    for (void *at = json_object_iter(rows); merged && at; at = json_object_iter_next(rows, at)) {
        const char *result = json_object_iter_key(at);
        json_t *row = json_object_iter_value(at);
        json_t *earlier = json_object_get(merged, result);
        set_own_rows(loader, part->charts, result,
                     !earlier || json_equal(earlier, row) ? NULL : row, merged);
        if (!earlier)
            ump_overlay_put(loader->overlay, merged, result, json_incref(row));
    }
    if (json_object_size(merged) > UMP_MOST_TABLE_ROWS)
        ump_sheet_fail_limit(sheet, part->first, -1, UMP_MOST_TABLE_ROWS, "different results");
    json_t *tables = json_object_get(loader->overlay->document, "tables");
    ump_overlay_put(loader->overlay, json_object_get(tables, loader->set.legend->name), "rows",
                    merged);
}

static bool load_legends(struct loader *loader)
{
    ump_error *faults = NULL;
    ump_sheet sheet = {.grid = loader->sheet->grid, .name = loader->sheet->name, .faults = &faults};
    bool is_replaced = loader->set.legend->is_stand_in;
    EACH_PART(part, loader) {
        if (part->kind != UMP_LEGEND_PART)
            continue;
        if (loader->legends && !is_replaced)
            ump_sheet_fail(&sheet, part->first, -1,
                           "is a second legend, but the charts of '%s' share one. Join the two",
                           loader->set.name);
        else if (is_replaced && (loader->legends || loader->adds))
            load_further_legend(loader, &sheet, part);
        else
            ump_load_legend(loader->overlay, &sheet, part, &loader->set);
        loader->legends++;
    }
    return ump_pass_on(loader->sheet->faults, faults);
}

static bool has_row(json_t *rows, const char *name)
{
    if (json_object_get(rows, name))
        return true;
    for (void *at = json_object_iter(rows); at; at = json_object_iter_next(rows, at))
        if (ump_same_name(json_object_iter_key(at), name))
            return true;
    return false;
}

static void fail_unknown_result(const struct loader *loader, const ump_result *result)
{
    json_t *rows = legend_rows(loader);
    ump_text known = {0};
    for (void *at = json_object_iter(rows); at; at = json_object_iter_next(rows, at))
        ump_text_add(&known, "%s, ", json_object_iter_key(at));
    ump_sheet_fail(loader->sheet, result->place.row, result->place.column,
                   "unknown result '%s'. Choose from: %.*sor add it to a legend under the chart",
                   result->text, 400, ump_text_string(&known));
    ump_text_end(&known, loader->sheet->faults);
}

/* Every result needs a row in the legend, which for a chart of any results may be an empty one. So
 * may that of a result which the user never typed, such as a miss. */
static void check_results(struct loader *loader, const ump_chart *chart, bool makes_rows)
{
    json_t *rows = legend_rows(loader);
    ump_text own = {0};
    const ump_result *result;
    for (int i = 0; !ump_is_full(loader->sheet->faults) && (result = ump_chart_result(chart, i));
         i++) {
        if (!result->text || !*result->text || json_object_get(rows, result->text))
            continue;
        ump_write_own_result(chart, result->text, &own);
        if (!makes_rows && (has_row(rows, result->text) ||
                            (loader->set.count > 1 && has_row(rows, ump_text_string(&own)))))
            continue;
        bool is_implied = chart->typed && (strcmp(result->text, UMP_MISS) == 0 ||
                                           strcmp(result->text, UMP_NO_EFFECT) == 0);
        if (!makes_rows && !is_implied) {
            fail_unknown_result(loader, result);
        } else if (json_object_size(rows) < UMP_MOST_TABLE_ROWS) {
            ump_overlay_add_row(loader->overlay, loader->set.legend, result->text, NULL);
        } else {
            ump_sheet_fail_limit(loader->sheet, result->place.row, result->place.column,
                                 UMP_MOST_TABLE_ROWS, "different results");
            break;
        }
    }
    ump_text_end(&own, loader->sheet->faults);
}

static void check_all_results(struct loader *loader)
{
    bool makes_rows = loader->set.any_results && !loader->legends &&
                      (!loader->adds || ump_table_is_blank(loader->set.legend));
    if (makes_rows && !loader->adds)
        json_object_clear(legend_rows(loader));
    uint32_t charts = new_charts(loader);
    UMP_EACH_CHART(chart, &loader->set)
        if (charts & ump_chart_bit(&loader->set, chart))
            check_results(loader, chart, makes_rows);
}

/* A plug-in that was written for one chart would pass over the rest. */
static void check_slot_can_use(struct loader *loader)
{
    const ump_chart_set *set = &loader->set;
    bool asks_more = set->count > 1 || set->charts->first.name;
    EACH_PART(part, loader)
        asks_more |= part->kind == UMP_MODIFIERS_PART;
    if (asks_more && !set->gives_whole_combats)
        ump_sheet_fail(loader->sheet, -1, -1,
                       "has several charts or named modifiers, but these rules take just one chart "
                       "for '%s'",
                       set->name);
    UMP_EACH_CHART(chart, set)
        if (chart->fire != UMP_ATTACKER_ALONE &&
            !(set->gives_whole_combats && set->losses[UMP_ATTACKER] && set->losses[UMP_DEFENDER]))
            ump_sheet_fail(loader->sheet, -1, -1,
                           "has both sides fire, but under these rules only one side throws on "
                           "'%s'. Take out the settings 'fire' and 'return_fire'",
                           set->name);
}

/* The charts that were loaded before belong to other rules, and have no place in this sheet. */
static bool detach_old_charts(struct loader *loader)
{
    const ump_cell_place nowhere = {-1, -1};
    uint32_t charts = new_charts(loader);
    UMP_EACH_CHART(chart, &loader->set) {
        if (charts & ump_chart_bit(&loader->set, chart))
            continue;
        size_t count = (size_t)chart->row_count * (size_t)chart->width;
        ump_result *cells = ump_arena_take(&loader->arena, count, sizeof *cells);
        if (!cells)
            return ump_fail_memory(loader->sheet->faults);
        chart->cells = memcpy(cells, chart->cells, count * sizeof *cells);
        chart->first.place = chart->return_fire.place = nowhere;
        ump_result *result;
        for (int i = 0; (result = ump_chart_result(chart, i)); i++)
            result->place = nowhere;
    }
    return true;
}

static void store(struct loader *loader, bool as_typed)
{
    ump_overlay *overlay = loader->overlay;
    json_t *stored =
        json_object_get(json_object_get(overlay->document, "charts"), loader->set.name);
    ump_grid grid = {0};
    EACH_PART(part, loader) {
        for (int row = part->first; as_typed && part->kind != UMP_LEGEND_PART && row < part->end;
             row++) {
            ump_grid_add_row(&grid, 0);
            for (int column = 0; column < loader->sheet->grid->rows[row].count; column++)
                ump_text_put(ump_grid_open(&grid), ump_grid_at(loader->sheet->grid, row, column));
        }
    }
    if (!as_typed)
        ump_charts_write(&loader->set, &grid);
    ump_overlay_put(overlay, stored, "rows", ump_grid_json(&grid));
    ump_grid_free(&grid);
    ump_overlay_source(overlay, stored, NULL);
}

/* Chains run through the legend, so it is compiled by itself to check them against the sheet. */
static ump_rules *compile_legend(struct loader *loader)
{
    ump_overlay *overlay = loader->overlay;
    json_t *tables = json_object_get(overlay->document, "tables");
    /* A chart in our notation makes the notation its own. */
    json_t *legend = json_object_get(tables, loader->set.legend->name);
    if (strcmp(ump_json_text(legend, "basis"), "house") == 0)
        ump_overlay_source(overlay, legend, NULL);
    ump_declare_extras(overlay, &loader->set);
    json_t *alone = json_pack("{sisO}", "format", UMP_RULES_FORMAT, "tables", tables);
    ump_rules *rules =
        ump_compile(&ump_scripted_ruleset, NULL, alone, loader->sheet->name, loader->sheet->faults);
    const ump_table *table = rules ? ump_find_table(rules, loader->set.legend->name) : NULL;
    if (table)
        ump_take_legend(&loader->set, table, json_object_get(legend, "columns"));
    return rules;
}

static void link_and_store(struct loader *loader)
{
    ump_sheet sheet = *loader->sheet;
    bool is_in_doubt = sheet.doubts && *sheet.doubts && !loader->adds;
    ump_error *loose_ends = NULL;
    sheet.doubts = sheet.doubts || loader->overlay->awaits_charts ? &loose_ends : NULL;
    ump_rules *legend = compile_legend(loader);
    if (legend && detach_old_charts(loader) && ump_link_legend(&sheet, &loader->set) &&
        ump_link_charts(&sheet, &loader->set) &&
        ump_read_chart_modifiers(&sheet, &loader->parts, &loader->arena, &loader->set))
        store(loader, is_in_doubt);
    if (ump_lacks_memory(loose_ends))
        ump_fail_memory(sheet.faults);
    ump_error_free(loose_ends);
    ump_rules_free(legend);
}

void ump_load_charts(ump_overlay *overlay, ump_sheet *sheet, const ump_chart_set *slot,
                     const char *name)
{
    struct loader loader = {.overlay = overlay, .sheet = sheet, .set = *slot};
    loader.adds = name && slot->entry.basis == UMP_USER;
    if (!loader.adds)
        loader.set.count = loader.set.modifier_count = 0;
    ump_chart blank = ump_blank_chart(
        slot, json_object_get(json_object_get(overlay->document, "charts"), slot->name));
    if (!ump_find_parts(sheet, slot, &loader.parts))
        return;
    if (ump_read_charts(sheet, &loader.parts, &blank, name, &loader.arena, &loader.set))
        check_slot_can_use(&loader);
    if (load_legends(&loader))
        check_all_results(&loader);
    if (!*sheet->faults)
        link_and_store(&loader);
    ump_arena_free(&loader.arena);
}
