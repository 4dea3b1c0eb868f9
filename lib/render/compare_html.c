/* A comparison as a page with plots. */
#include "render/compare_view.h"
#include "render/html.h"

#include <string.h>

/* A longer table is folded away, and is not printed. */
enum { MOST_ROWS_SHOWN = 24 };

static void write_axis(const ump_view *view, ump_measure what, ump_text *text)
{
    const char *label = ump_json_text(json_object_get(view->data, "fields"), what.field);
    if (!what.section || ump_measure_is_chance(what))
        ump_text_put(text, what.section ? "Chance" : "Distance");
    else if (ump_measure_is_share(what))
        ump_text_put(text, "Share of a usual unit");
    else if (strcmp(what.section, "finish") == 0)
        ump_text_put(text, "Rounds");
    else
        ump_text_add(text, "%s%s", label, strcmp(what.section, "mean") == 0 ? "" : " per attacker");
}

/* Rulesets count in different units, which the key then states. */
static void write_series(const ump_view *view, int index, ump_text *text)
{
    ump_view_heading(view, index, text);
    if (ump_view_is_mixed(view)) {
        ump_text_put(text, ": ");
        ump_view_units(view, index, text);
    }
}

/* Whether simulated figures are plotted in a report that also has exact ones. `only` is a case,
 * or -1 for all. */
static bool plots_a_mixture(const ump_view *view, int only)
{
    bool found = false;
    for (int i = 0; i < view->row_count * view->case_count; i++) {
        int row = i / view->case_count;
        int index = i % view->case_count;
        found |= (only < 0 || index == only) && (ump_view_is_simulated(view, row, index) ||
                                                 ump_view_contrast_is_simulated(view, row, index));
    }
    return found && strcmp(ump_json_text(view->data, "method"), "mixed") == 0;
}

/* Over one sweep, a curve for each case. Over two, a heat map of one case, or of its difference. */
static void plot_sweep(const ump_view *view, ump_measure what, int index, ump_text *html)
{
    bool heat = view->sweep_count == 2;
    int across = heat ? ump_view_length(view, 1) : view->row_count;
    bool differences = heat && index && what.section && ump_view_contrasts(view, index);
    ump_grid labels = {0};
    ump_grid_add_row(&labels, 0);
    ump_view_measure(view, what, ump_grid_open(&labels));
    if (heat && view->case_count > 1) {
        ump_text_put(&labels.text, ": ");
        write_series(view, index, &labels.text);
        ump_text_put(&labels.text, differences ? " minus the base" : "");
    }
    if (plots_a_mixture(view, heat ? index : -1))
        ump_text_put(&labels.text, " (with simulated points)");
    ump_view_sweep(view, heat, ump_grid_open(&labels));
    ump_view_sweep(view, 0, ump_grid_open(&labels));
    write_axis(view, what, ump_grid_open(&labels));
    ump_plot plot = {.title = ump_grid_at(&labels, 0, 0),
                     .x_label = ump_grid_at(&labels, 0, 1),
                     .series_label = ump_grid_at(&labels, 0, 2),
                     .y_label = differences ? "Difference" : ump_grid_at(&labels, 0, 3),
                     .chances = ump_measure_is_percent(what),
                     .differences = differences};
    ump_grid_add_row(&plot.places, 0);
    ump_grid_add_row(&plot.series, 0);
    for (int i = 0; i < across; i++)
        ump_view_point(view, i, heat, ump_grid_open(&plot.places));
    for (int i = 0; heat && i < view->row_count; i += across)
        ump_view_point(view, i, 0, ump_grid_open(&plot.series));
    for (int i = 0; !heat && i < view->case_count; i++)
        write_series(view, i, ump_grid_open(&plot.series));
    for (int i = 0, ready = ump_plot_start(&plot);
         ready && i < plot.series.cell_count * ump_plot_places(&plot); i++)
        plot.values[i] = heat ? ump_view_value(view, what, i, index) -
                                    (differences ? ump_view_value(view, what, i, 0) : 0)
                              : ump_view_value(view, what, i % across, i / across);
    bool numbers = json_is_number(json_object_get(
        json_object_get(ump_view_summary(view, 0, 0), "params"), ump_view_key(view, 0)));
    ump_html_plot(html, &plot, heat ? UMP_HEAT_MAP : numbers ? UMP_CURVES : UMP_BARS);
    html->failed |= labels.text.failed;
    ump_grid_free(&labels);
}

static void plot_distributions(const ump_view *view, ump_text *html)
{
    json_t *summaries = json_array();
    json_t *names = json_array();
    for (int index = 0; index < view->case_count; index++) {
        ump_json_push(&summaries, json_incref(ump_view_summary(view, 0, index)));
        ump_text name = {0};
        write_series(view, index, &name);
        if (json_object_get(ump_view_summary(view, 0, index), "trials"))
            ump_text_put(&name, " (simulated)");
        ump_json_push(&names, ump_json_from_text(&name));
    }
    json_t *fields = json_object_get(view->data, "fields");
    for (void *at = json_object_iter(fields); at; at = json_object_iter_next(fields, at))
        ump_plot_summaries(summaries, names, json_object_iter_key(at),
                           json_string_value(json_object_iter_value(at)), html);
    html->failed |= !summaries || !names;
    json_decref(summaries);
    json_decref(names);
}

static void show_measure(const ump_view *view, ump_measure what, ump_text *html)
{
    if (view->sweep_count == 1)
        plot_sweep(view, what, 0, html);
    /* A part need not fill a rectangle. */
    bool has_maps = view->sweep_count == 2 && ump_view_is_whole(view);
    for (int index = 0; has_maps && index < view->case_count; index++)
        if (what.section || ump_view_contrasts(view, index))
            plot_sweep(view, what, index, html);
    ump_grid grid = {0};
    ump_view_sweep_table(view, what, &grid);
    ump_text_add(html, "<details%s><summary>The figures</summary>\n",
                 !has_maps && view->row_count <= MOST_ROWS_SHOWN ? " open" : "");
    ump_html_table(html, &grid);
    ump_text_put(html, "</details>\n");
}

void ump_compare_html(json_t *data, ump_text *html)
{
    ump_view view;
    ump_view_open(&view, data);
    ump_text words = {0};
    ump_view_title(&view, &words);
    ump_html_open(html, ump_text_string(&words), "td{white-space:nowrap}");
    ump_html_element(html, "p", "%s", ump_json_text(json_array_get(view.cases, 0), "method"));
    for (int index = 0; index < view.case_count; index++) {
        ump_text_cut(&words, 0);
        ump_view_case(&view, index, &words);
        if (words.length)
            ump_html_element(html, "p", "%s", ump_text_string(&words));
    }
    ump_text_release(&words, html);

    if (!view.sweep_count) {
        ump_grid grid = {0};
        ump_view_whole_table(&view, &grid);
        ump_html_table(html, &grid);
        plot_distributions(&view, html);
    }
    for (int i = 0; view.sweep_count && i < view.measure_count; i++)
        show_measure(&view, view.measures[i], html);
    ump_view_note(&view, &words);
    if (words.length)
        ump_html_element(html, "p", "%s", ump_text_string(&words));
    ump_text_release(&words, html);
    ump_html_close(html);
}
