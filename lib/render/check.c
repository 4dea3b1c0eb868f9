/* What was made of a variant or a chart that has been checked. */
#include "render/render.h"

#include "chart/set.h"
#include "rules/differences.h"
#include "rules/explain.h"
#include "rules/overlay.h"

static const ump_chart_set *checked_charts(const ump_file_check *check)
{
    const char *title;
    return check->slot ? ump_charts_for_key(check->after, check->slot, &title) : NULL;
}

static bool is_changed(const ump_file_check *check, const ump_chart_set *set)
{
    return check->slot ? set == checked_charts(check)
                       : set->entry.basis != ump_find_charts(check->before, set->name)->entry.basis;
}

static json_t *chart_json(const ump_rules *rules, const ump_chart_set *set, const ump_chart *chart)
{
    ump_text dice = {0};
    ump_write_dice(chart->dice, &dice);
    ump_grid grid = {0};
    ump_chart_write_table(chart, &grid);
    json_t *object =
        json_pack("{sssssssssb}", "slot", set->name, "columns", ump_column_names[chart->columns],
                  "rounding", ump_rounding_names[chart->rounding], "shifts",
                  ump_shift_names[chart->shifts], "legend", !ump_table_is_blank(set->legend));
    if (chart->columns == UMP_NAMED)
        json_object_del(object, "rounding");
    if (chart->columns == UMP_NAMED && ump_is_lookup(chart))
        json_object_del(object, "shifts");
    ump_json_set(&object, "dice", ump_json_from_text(&dice));
    if (chart->has_title || set->count > 1)
        ump_json_set_text(&object, "table", chart->name);
    ump_text reading = {0};
    ump_chart_explain(rules, chart, &reading);
    ump_explain_modifiers(set, chart, &reading);
    ump_json_set(&object, "reading", ump_json_from_text(&reading));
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
    bool is_chart = checked_charts(check);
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
    for (const ump_chart_set *set = rules->charts; set < rules->charts + rules->chart_count;
         set++) {
        if (!check->is_ruleset && !is_changed(check, set))
            continue;
        ump_text_put(&text, "\n");
        ump_print_slot(rules, set->name, &text);
        UMP_EACH_CHART(chart, set)
            ump_json_push(&charts, chart_json(rules, set, chart));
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
