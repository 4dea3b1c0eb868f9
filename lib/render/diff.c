/* A diff as text, as a table and as a page. */
#include "render/html.h"
#include "render/render.h"
#include "render/report.h"
#include "study/summary.h"

#include <math.h>
#include <string.h>

enum { INDENT = 2, SHOWN_FOR_EACH_ACTION = 5, PLOTTED = 4 };

static int count_at(json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

static void write_title(json_t *data, ump_text *text)
{
    ump_text_add(text, "What %s changes in %s", ump_json_text(data, "variant"),
                 ump_json_text(data, "ruleset"));
}

static double chance_in(json_t *summary, const char *field, const char *value)
{
    json_t *chances = json_object_get(json_object_get(summary, "chances"), field);
    return json_number_value(json_object_get(chances, value));
}

/* The outcome that gains most by the variant, with its chance in `summary`. */
static void write_greatest_gain(json_t *found, json_t *summary, ump_text *text)
{
    double most = -1;
    int start = text->length;
    json_t *fields = json_object_get(json_object_get(found, "variant"), "chances");
    for (void *field = json_object_iter(fields); field;
         field = json_object_iter_next(fields, field)) {
        json_t *chances = json_object_iter_value(field);
        for (void *at = json_object_iter(chances); at; at = json_object_iter_next(chances, at)) {
            const char *name = json_object_iter_key(field);
            const char *value = json_object_iter_key(at);
            double gain = json_number_value(json_object_iter_value(at)) -
                          chance_in(json_object_get(found, "base"), name, value);
            if (gain <= most + UMP_NO_CHANGE)
                continue;
            most = gain;
            ump_text_cut(text, start);
            ump_text_add(text, "%s %s ", name, value);
            ump_write_percent(chance_in(summary, name, value), text);
        }
    }
}

/* What a ruling comes to under one of the rules: its verdict, the means that differ, or else one
 * chance. */
static void write_side(json_t *found, bool of_variant, ump_text *text)
{
    json_t *summary = json_object_get(found, of_variant ? "variant" : "base");
    json_t *other = json_object_get(found, of_variant ? "base" : "variant");
    if (*ump_json_text(summary, "verdict")) {
        ump_text_add(text, "%s", ump_json_text(summary, "verdict"));
        return;
    }
    int listed = 0;
    json_t *means = json_object_get(summary, "mean");
    for (void *at = json_object_iter(means); at; at = json_object_iter_next(means, at)) {
        double mean = json_number_value(json_object_iter_value(at));
        json_t *theirs = json_object_get(json_object_get(other, "mean"), json_object_iter_key(at));
        if (theirs && fabs(json_number_value(theirs) - mean) <= UMP_NO_CHANGE)
            continue;
        ump_text_add(text, "%smean %s ", listed++ ? ", " : "", json_object_iter_key(at));
        ump_write_rounded(mean, 4, text);
    }
    if (!listed)
        write_greatest_gain(found, summary, text);
}

static void write_change(json_t *found, ump_text *text)
{
    write_side(found, false, text);
    ump_text_put(text, " -> ");
    write_side(found, true, text);
}

static double distance_of(json_t *found)
{
    return json_number_value(json_object_get(found, "distance"));
}

/* The list shows only each action's largest, so that one action cannot crowd out the others. */
static bool is_shown(json_t *findings, size_t index)
{
    int earlier = 0;
    for (size_t i = 0; i < index; i++)
        earlier += json_equal(json_object_get(json_array_get(findings, i), "action"),
                              json_object_get(json_array_get(findings, index), "action"));
    return earlier < SHOWN_FOR_EACH_ACTION;
}

static void tabulate_actions(json_t *data, ump_grid *grid)
{
    static const char *const headings[] = {"action", "changed", "tried", "search"};
    json_t *actions = json_object_get(data, "actions");
    ump_grid_add_row(grid, 0);
    ump_add_headings(grid, UMP_NAMES(headings, UMP_LENGTH(headings)));
    for (size_t i = 0; i < json_array_size(actions); i++) {
        json_t *action = json_array_get(actions, i);
        ump_grid_add_row(grid, 0);
        ump_grid_add(grid, "%s", ump_json_text(action, "action"));
        ump_grid_add(grid, "%d", count_at(action, "changed"));
        ump_grid_add(grid, "%d", count_at(action, "tried"));
        ump_grid_add(grid, "%s", ump_json_text(action, "search"));
    }
}

static void write_conclusion(json_t *data, ump_text *text)
{
    json_t *untouched = json_object_get(data, "untouched");
    for (size_t i = 0; i < json_array_size(untouched); i++)
        ump_text_add(text, "%s%s%s",
                     i ? ", " : "Untouched: ", json_string_value(json_array_get(untouched, i)),
                     i + 1 == json_array_size(untouched) ? ". " : "");
    if (json_array_size(json_object_get(data, "changes")) == 0)
        ump_text_put(text, "No figure differs, so no ruling can: the search is complete.");
    else if (strcmp(ump_json_text(data, "search"), "complete") == 0)
        ump_text_put(text, "The search was complete: it tried every combination of the usual "
                           "values of each parameter.");
    else
        ump_text_put(text, "A complete search tries every combination of the usual values of each "
                           "parameter. A sampled one may miss a rare case.");
}

static void diff_text(json_t *data, ump_text *text)
{
    json_t *changes = json_object_get(data, "changes");
    json_t *findings = json_object_get(data, "situations");
    ump_text words = {0};
    write_title(data, &words);
    ump_print_paragraph(&words, 0, text);
    ump_text_put(text, json_array_size(changes) ? "\nFigures\n" : "");
    ump_print_differences(changes, text);

    ump_text_put(text, json_array_size(findings)
                           ? "\nSituations: each action's largest changes, by distance\n"
                           : "\nNo ruling changes.\n");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *found = json_array_get(findings, i);
        if (!is_shown(findings, i))
            continue;
        write_change(found, &words);
        ump_text_add(text, "  %.3f  ", distance_of(found));
        ump_text_wrap(text, ump_text_string(&words), 9, UMP_PAGE_WIDTH);
        ump_text_release(&words, text);
        ump_text_add(text, "    %s\n", ump_json_text(found, "command"));
    }
    if (json_array_size(changes)) {
        ump_grid grid = {0};
        tabulate_actions(data, &grid);
        ump_text_put(text, "\n");
        ump_grid_print(&grid, INDENT, "lrrl", text);
    }
    ump_text_put(text, "\n");
    write_conclusion(data, &words);
    ump_print_paragraph(&words, 0, text);
}

static void diff_table(json_t *data, ump_grid *grid)
{
    static const char *const headings[] = {"action", "distance", "base", "variant", "command"};
    json_t *findings = json_object_get(data, "situations");
    ump_grid_add_row(grid, 0);
    ump_add_headings(grid, UMP_NAMES(headings, UMP_LENGTH(headings)));
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *found = json_array_get(findings, i);
        ump_grid_add_row(grid, 0);
        ump_grid_add(grid, "%s", ump_json_text(found, "action"));
        ump_grid_add(grid, "%.15g", distance_of(found));
        write_side(found, false, ump_grid_open(grid));
        write_side(found, true, ump_grid_open(grid));
        ump_grid_add(grid, "%s", ump_json_text(found, "command"));
    }
}

static void list_changes(json_t *changes, ump_text *html)
{
    static const char *const keys[] = {"key", "from", "to", "basis"};
    ump_grid grid = {0};
    ump_grid_add_row(&grid, 0);
    ump_add_headings(&grid, UMP_NAMES(keys, UMP_LENGTH(keys)));
    for (size_t row = 0; row < json_array_size(changes); row++) {
        ump_grid_add_row(&grid, 0);
        for (int i = 0; i < UMP_LENGTH(keys); i++)
            ump_write_json_value(json_object_get(json_array_get(changes, row), keys[i]),
                                 ump_grid_open(&grid));
    }
    ump_html_element(html, "h2", "Figures");
    ump_html_table(html, &grid);
}

static void plot_actions(json_t *actions, ump_text *html)
{
    ump_plot plot = {.title = "The share of the situations tried whose odds change",
                     .x_label = "Action",
                     .y_label = "Changed",
                     .chances = true};
    ump_grid_add_row(&plot.places, 0);
    for (size_t i = 0; i < json_array_size(actions); i++)
        ump_grid_add(&plot.places, "%s", ump_json_text(json_array_get(actions, i), "action"));
    ump_grid_add_row(&plot.series, 0);
    ump_grid_open(&plot.series);
    for (int i = 0, ready = ump_plot_start(&plot);
         ready && i < plot.series.cell_count * ump_plot_places(&plot); i++) {
        json_t *action = json_array_get(actions, (size_t)i);
        plot.values[i] =
            (double)count_at(action, "changed") / ump_max(count_at(action, "tried"), 1);
    }
    ump_html_plot(html, &plot, UMP_BARS);
}

/* The field whose distribution has moved most, or NULL if none has. */
static const char *most_changed(json_t *base, json_t *variant)
{
    const char *field = NULL;
    double most = UMP_NO_CHANGE;
    json_t *fields = json_object_get(base, "chances");
    for (void *at = json_object_iter(fields); at; at = json_object_iter_next(fields, at)) {
        json_t *ours = json_object_iter_value(at);
        json_t *theirs =
            json_object_get(json_object_get(variant, "chances"), json_object_iter_key(at));
        double lost = 0;
        for (void *value = json_object_iter(ours); value;
             value = json_object_iter_next(ours, value))
            lost +=
                fmax(json_number_value(json_object_iter_value(value)) -
                         json_number_value(json_object_get(theirs, json_object_iter_key(value))),
                     0);
        if (lost > most) {
            most = lost;
            field = json_object_iter_key(at);
        }
    }
    return field;
}

static void plot_finding(json_t *data, json_t *found, ump_text *html)
{
    json_t *base = json_object_get(found, "base");
    json_t *variant = json_object_get(found, "variant");
    const char *field = most_changed(base, variant);
    json_t *summaries = json_pack("[OO]", base, variant);
    json_t *names = json_pack("[ss]", "base", ump_json_text(data, "variant"));
    if (field && !(*ump_json_text(base, "verdict") && *ump_json_text(variant, "verdict")))
        ump_plot_summaries(summaries, names, field,
                           ump_json_text(json_object_get(found, "fields"), field), html);
    html->failed |= !summaries || !names;
    json_decref(summaries);
    json_decref(names);
}

/* A line may break only between its words, and not after the dashes of an option. */
static void add_command(const char *command, ump_text *html)
{
    ump_text_put(html, "<code>");
    while (*command) {
        int length = (int)strcspn(command, " ");
        ump_html_element(html, "span", "%.*s", length, command);
        command += length + (command[length] == ' ');
    }
    ump_text_put(html, "</code>");
}

static void diff_html(json_t *data, ump_text *html)
{
    json_t *findings = json_object_get(data, "situations");
    ump_text words = {0};
    write_title(data, &words);
    ump_html_open(html, ump_text_string(&words), "");
    ump_text_cut(&words, 0);
    write_conclusion(data, &words);
    ump_html_element(html, "p", "%s", ump_text_string(&words));
    if (json_array_size(json_object_get(data, "changes")))
        list_changes(json_object_get(data, "changes"), html);

    ump_html_element(html, "h2", "Actions");
    if (json_array_size(findings))
        plot_actions(json_object_get(data, "actions"), html);
    ump_grid grid = {0};
    tabulate_actions(data, &grid);
    ump_html_table(html, &grid);

    ump_html_element(html, "h2", "%s",
                     json_array_size(findings) ? "Situations, largest first" : "No ruling changes");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        json_t *found = json_array_get(findings, i);
        if (!is_shown(findings, i))
            continue;
        ump_text_cut(&words, 0);
        write_change(found, &words);
        ump_text_put(html, "<section><p>");
        ump_html_element(html, "span", "Distance %.3f: %s", distance_of(found),
                         ump_text_string(&words));
        ump_text_put(html, "<br>");
        add_command(ump_json_text(found, "command"), html);
        ump_text_put(html, "</p>\n");
        if (i < PLOTTED)
            plot_finding(data, found, html);
        ump_text_put(html, "</section>\n");
    }
    ump_text_release(&words, html);
    ump_html_close(html);
}

const ump_report_forms ump_diff_forms = {diff_text, diff_table, diff_html};
