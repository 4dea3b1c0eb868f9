/* What was made of a variant or a chart that has been checked. */
#include "render/render.h"

#include "chart/chart.h"
#include "rules/differences.h"

static bool is_changed(const ump_file_check *check, const ump_chart *chart)
{
    return check->slot
               ? chart == ump_find_chart(check->after, check->slot)
               : chart->entry.basis != ump_find_chart(check->before, chart->name)->entry.basis;
}

static json_t *chart_json(const ump_chart *chart)
{
    ump_text dice = {0};
    ump_write_dice(chart->dice, &dice);
    ump_grid grid = {0};
    ump_chart_write_table(chart, &grid);
    json_t *object =
        json_pack("{sssssssssb}", "slot", chart->name, "columns", ump_column_names[chart->columns],
                  "rounding", ump_rounding_names[chart->rounding], "shifts",
                  ump_shift_names[chart->shifts], "legend", !ump_table_is_blank(chart->legend));
    if (chart->columns == UMP_NAMED)
        json_object_del(object, "rounding");
    if (chart->columns == UMP_NAMED && ump_is_lookup(chart))
        json_object_del(object, "shifts");
    ump_json_set(&object, "dice", ump_json_from_text(&dice));
    ump_json_set(&object, "rows", ump_grid_json(&grid));
    ump_grid_free(&grid);
    return object;
}

static void print_ruleset(const ump_file_check *check, ump_text *text)
{
    const ump_rules *rules = check->after;
    ump_text words = {0};
    ump_text_add(&words, "%s is a good ruleset. It is called %s, and has: ", check->name,
                 rules->id);
    ump_names_list(UMP_NAMES(rules->actions, rules->action_count), &words);
    ump_text_put(&words, ".");
    ump_print_paragraph(&words, 0, text);
}

static void print_heading(const ump_file_check *check, json_t *changes, ump_text *text)
{
    const ump_rules *rules = check->after;
    bool is_chart = check->slot && ump_find_chart(rules, check->slot);
    ump_text_add(text, "%s is a good %s for %s.\n", check->name,
                 !check->slot ? "variant"
                 : is_chart   ? "chart"
                              : "table",
                 rules->id);
    if (is_chart)
        return;
    ump_text_put(text, json_array_size(changes) ? "\nIt changes:\n" : "\nIt changes no figure.\n");
    ump_print_differences(changes, text);
}

char *ump_render_check(const ump_file_check *check, ump_format format, ump_error **error)
{
    const ump_rules *rules = check->after;
    json_t *changes = ump_differences_json(check->before, rules);
    json_t *charts = json_array();
    ump_text text = {0};
    if (check->is_ruleset)
        print_ruleset(check, &text);
    else
        print_heading(check, changes, &text);
    for (const ump_chart *chart = rules->charts; chart < rules->charts + rules->chart_count;
         chart++) {
        if (!check->is_ruleset && !is_changed(check, chart))
            continue;
        ump_text_put(&text, "\n");
        ump_print_slot(rules, chart->name, &text);
        ump_json_push(&charts, chart_json(chart));
    }
    json_t *reply = json_pack("{sssssssoso}", "status", "valid", "kind",
                              check->is_ruleset ? "ruleset"
                              : check->slot     ? "chart"
                                                : "variant",
                              "ruleset", rules->id, "changes", changes, "charts", charts);
    if (format == UMP_TEXT) {
        json_decref(reply);
        return ump_text_take(&text, error);
    }
    ump_text_free(&text);
    return ump_json_write(reply, false, error);
}
