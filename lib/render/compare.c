/* A comparison as text, as a table and as a page. */
#include "render/html.h"
#include "study/report.h"

#include "odds/fight.h"

#include <math.h>
#include <string.h>

enum { INDENT = 2, MOST_MEASURES = 24, WIDEST_MATRIX = 8, BAR_WIDTH = 20 };

/* One number that every case has at every point: a mean, or the chance of something. */
typedef struct measure {
    const char *section, *field;
    const char *value; /* of a field that is not a number; otherwise NULL */
} measure;

typedef struct view {
    json_t *data, *rows, *cases, *sweeps;
    int row_count, case_count, sweep_count;
    measure measures[MOST_MEASURES];
    int measure_count;
} view;

static const measure distance = {NULL, "distance", NULL};

static json_t *summary_at(const view *of, int row, int index)
{
    json_t *base = json_array_get(of->rows, (size_t)row);
    return index ? json_array_get(json_object_get(base, "against"), (size_t)index - 1) : base;
}

static const char *case_name(const view *of, int index)
{
    return ump_json_text(json_array_get(of->cases, (size_t)index), "name");
}

static json_t *sweep_at(const view *of, int sweep)
{
    return json_array_get(of->sweeps, (size_t)sweep);
}

static int sweep_length(const view *of, int sweep)
{
    return ump_max((int)json_integer_value(json_object_get(sweep_at(of, sweep), "count")), 1);
}

/* NaN where there is no ruling. */
static double value_of(const view *of, measure what, int row, int index)
{
    json_t *summary = summary_at(of, row, index);
    json_t *found = json_object_get(what.section ? json_object_get(summary, what.section) : summary,
                                    what.field);
    if (found && what.value)
        return json_number_value(json_object_get(found, what.value));
    return found ? json_number_value(found) : NAN;
}

static bool is_chance(measure what)
{
    return what.value || (what.section && strcmp(what.section, "finish") == 0 &&
                          strcmp(what.field, "expected_rounds") != 0);
}

static void add_measure(view *of, measure what)
{
    for (int i = 0; i < of->measure_count; i++)
        if (strcmp(of->measures[i].field, what.field) == 0 &&
            (!what.value ||
             strcmp(of->measures[i].value ? of->measures[i].value : "", what.value) == 0))
            return;
    if (of->measure_count < MOST_MEASURES)
        of->measures[of->measure_count++] = what;
}

static void find_measures(view *of, json_t *summary)
{
    json_t *finish = json_object_get(summary, "finish");
    for (int i = 0; finish && i < UMP_ENDINGS; i++)
        if (i <= UMP_DEFENDER_WINS ||
            json_number_value(json_object_get(finish, ump_ending_options[i].name)) > 0)
            add_measure(of, (measure){"finish", ump_ending_options[i].name, NULL});
    const char *section = json_object_size(json_object_get(summary, "mean_per_attacker"))
                              ? "mean_per_attacker"
                              : "mean";
    json_t *means = json_object_get(summary, section);
    for (void *at = json_object_iter(means); at; at = json_object_iter_next(means, at))
        add_measure(of, (measure){section, json_object_iter_key(at), NULL});
    if (finish)
        add_measure(of, (measure){"finish", "expected_rounds", NULL});

    json_t *fields = finish ? NULL : json_object_get(summary, "chances");
    for (void *field = json_object_iter(fields); field;
         field = json_object_iter_next(fields, field)) {
        json_t *chances = json_object_iter_value(field);
        for (void *at = json_object_iter(chances);
             at && !json_object_get(means, json_object_iter_key(field));
             at = json_object_iter_next(chances, at))
            if (strcmp(json_object_iter_key(at), "holds") != 0 &&
                (strcmp(json_object_iter_key(at), "no") != 0 ||
                 json_object_size(fields) + json_object_size(means) == 1))
                add_measure(of, (measure){"chances", json_object_iter_key(field),
                                          json_object_iter_key(at)});
    }
}

static view view_of(json_t *data)
{
    view of = {.data = data,
               .rows = json_object_get(data, "rows"),
               .cases = json_object_get(data, "cases"),
               .sweeps = json_object_get(data, "vary")};
    of.row_count = (int)json_array_size(of.rows);
    of.case_count = (int)json_array_size(of.cases);
    of.sweep_count = (int)json_array_size(of.sweeps);
    for (int row = 0; row < of.row_count; row++)
        for (int index = 0; index < of.case_count; index++)
            find_measures(&of, summary_at(&of, row, index));
    return of;
}

static bool has_distance(const view *of)
{
    bool found = false;
    for (int index = 1; index < of->case_count; index++)
        found |= !isnan(value_of(of, distance, 0, index));
    return found;
}

static void write_measure(const view *of, measure what, ump_text *text)
{
    const char *label = ump_json_text(json_object_get(of->data, "fields"), what.field);
    int ending = ump_names_find(UMP_NAMES(ump_ending_options, UMP_ENDINGS), what.field);
    if (!what.section)
        ump_text_put(text, "Distance from the base");
    else if (what.value)
        ump_text_add(text, "%s: %s", label, what.value);
    else if (*label)
        ump_text_add(text, "%s, mean%s", label,
                     strcmp(what.section, "mean") == 0 ? "" : " for each attacker");
    else
        ump_text_put(text, ending >= 0 ? ump_ending_options[ending].help : "Expected rounds");
}

static void write_sweep(const view *of, int sweep, ump_text *text)
{
    const char *unit = ump_json_text(sweep_at(of, sweep), "unit");
    ump_text_add(text, "%s%s%s%s", ump_json_text(sweep_at(of, sweep), "key"), *unit ? " (" : "",
                 unit, *unit ? ")" : "");
}

static void write_point(const view *of, int row, int sweep, ump_text *text)
{
    json_t *params = json_object_get(summary_at(of, row, 0), "params");
    ump_write_json_value(json_object_get(params, ump_json_text(sweep_at(of, sweep), "key")), text);
}

/* A value, with its margin if it is simulated, and then its difference from the base's. */
static void add_value(ump_grid *grid, const view *of, measure what, int row, int index)
{
    json_t *summary = summary_at(of, row, index);
    double value = value_of(of, what, row, index);
    ump_text *cell = ump_grid_open(grid);
    if (isnan(value))
        ump_text_put(cell, strcmp(ump_json_text(summary, "status"), "not_allowed") == 0
                               ? "not allowed"
                               : "-");
    else if (is_chance(what))
        ump_write_percent(value, cell);
    else
        ump_text_add(cell, "%.3f", value);
    bool is_finish = what.section && strcmp(what.section, "finish") == 0;
    json_t *intervals = is_finish ? json_object_get(json_object_get(summary, "finish"), "intervals")
                                  : json_object_get(summary, "mean_interval");
    json_t *interval = is_finish || (what.section && strcmp(what.section, "mean") == 0)
                           ? json_object_get(intervals, what.field)
                           : NULL;
    double width = json_number_value(json_array_get(interval, 1)) -
                   json_number_value(json_array_get(interval, 0));
    if (interval)
        ump_text_add(cell, " ±%.2g", (is_chance(what) ? 50 : 0.5) * width);

    double change = value - value_of(of, what, row, 0);
    if (index == 0 || !what.section || isnan(value_of(of, distance, row, index)) || isnan(change))
        return;
    if (fabs(change) < UMP_NO_CHANGE)
        ump_text_put(cell, " (same)");
    else
        ump_text_add(cell, is_chance(what) ? " (%+.2f)" : " (%+.3f)",
                     is_chance(what) ? 100 * change : change);
}

/* With no sweep, one table holds everything. */
static void tabulate_measures(const view *of, ump_grid *grid)
{
    ump_grid_add_row(grid, 0);
    ump_grid_open(grid);
    for (int index = 0; index < of->case_count; index++)
        ump_grid_add(grid, "%s", case_name(of, index));
    for (int i = 0; i < of->measure_count + has_distance(of); i++) {
        measure what = i < of->measure_count ? of->measures[i] : distance;
        ump_grid_add_row(grid, 0);
        write_measure(of, what, ump_grid_open(grid));
        for (int index = 0; index < of->case_count; index++)
            add_value(grid, of, what, 0, index);
    }
}

static void tabulate_matrix(const view *of, measure what, ump_grid *grid)
{
    int across = sweep_length(of, 1);
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "%s \\ %s", ump_json_text(sweep_at(of, 0), "key"),
                 ump_json_text(sweep_at(of, 1), "key"));
    for (int i = 0; i < across; i++)
        write_point(of, i, 1, ump_grid_open(grid));
    for (int row = 0; row < of->row_count; row++) {
        if (row % across == 0) {
            ump_grid_add_row(grid, 0);
            write_point(of, row, 0, ump_grid_open(grid));
        }
        add_value(grid, of, what, row, 0);
    }
}

static void tabulate_sweep(const view *of, measure what, ump_grid *grid)
{
    if (of->sweep_count == 2 && of->case_count == 1 && sweep_length(of, 1) <= WIDEST_MATRIX) {
        tabulate_matrix(of, what, grid);
        return;
    }
    int first = what.section ? 0 : 1;
    ump_grid_add_row(grid, 0);
    for (int sweep = 0; sweep < of->sweep_count; sweep++)
        write_sweep(of, sweep, ump_grid_open(grid));
    for (int index = first; index < of->case_count; index++)
        ump_grid_add(grid, "%s", of->case_count > 1 ? case_name(of, index) : "");
    for (int row = 0; row < of->row_count; row++) {
        ump_grid_add_row(grid, 0);
        for (int sweep = 0; sweep < of->sweep_count; sweep++)
            write_point(of, row, sweep, ump_grid_open(grid));
        for (int index = first; index < of->case_count; index++)
            add_value(grid, of, what, row, index);
    }
}

static void write_title(const view *of, ump_text *text)
{
    json_t *base = json_array_get(of->cases, 0);
    ump_text_add(text, "%s %s", ump_json_text(base, "ruleset"), ump_json_text(base, "request"));
}

static void write_units(const view *of, json_t *described, ump_text *text)
{
    json_t *units = json_object_get(described, "units");
    int listed = 0;
    for (void *at = json_object_iter(units); at; at = json_object_iter_next(units, at)) {
        const char *key = json_object_iter_key(at);
        bool matters = strcmp(key, "attackers") == 0 ||
                       json_object_get(json_object_get(of->data, "fields"), key) ||
                       json_object_get(json_object_get(summary_at(of, 0, 0), "params"), key);
        if (matters)
            ump_text_add(text, "%s %s in %s", listed++ ? "," : " It counts", key,
                         json_string_value(json_object_iter_value(at)));
    }
    ump_text_put(text, listed ? "." : "");
}

/* What a case is, and what its figures rest on. */
static void write_case(const view *of, int index, ump_text *text)
{
    json_t *described = json_array_get(of->cases, (size_t)index);
    bool mixed = json_object_get(summary_at(of, 0, 0), "mean_per_attacker");
    ump_text_add(text, "%s: ", case_name(of, index));
    if (mixed)
        ump_text_add(text, "%s. ", ump_json_text(described, "request"));
    ump_text_add(text, "%s", ump_json_text(described, "in_force"));
    if (mixed)
        write_units(of, described, text);
    bool house = false;
    const char *stopped = "";
    for (int row = 0; row < of->row_count; row++) {
        json_t *summary = summary_at(of, row, index);
        json_t *basis = json_object_get(summary, "basis");
        for (size_t i = 0; i < json_array_size(basis); i++)
            house |= strcmp(json_string_value(json_array_get(basis, i)), "house") == 0;
        if (json_object_get(summary, "needs"))
            stopped = ump_json_text(summary, "verdict");
    }
    ump_text_add(text, "%s%s%s",
                 house && !*stopped ? " It uses house values, which are ours and not the author's."
                                    : "",
                 *stopped ? " " : "", stopped);
}

static const char distance_note[] = "Distance is the share of outcomes that would have to change "
                                    "for the two to match, from 0 to 1.";

static void compare_text(json_t *data, ump_text *text)
{
    view of = view_of(data);
    ump_text words = {0};
    write_title(&of, &words);
    ump_print_paragraph(&words, 0, text);
    ump_text_wrap(text, ump_json_text(json_array_get(of.cases, 0), "method"), 0, UMP_PAGE_WIDTH);
    for (int i = 0; i < (of.sweep_count ? of.measure_count + has_distance(&of) : 1); i++) {
        measure what = i < of.measure_count ? of.measures[i] : distance;
        ump_grid grid = {0};
        ump_text_put(text, "\n");
        if (of.sweep_count) {
            write_measure(&of, what, &words);
            ump_print_paragraph(&words, 0, text);
            tabulate_sweep(&of, what, &grid);
        } else {
            tabulate_measures(&of, &grid);
        }
        ump_grid_print(&grid, INDENT, "l", text);
    }
    ump_text_put(text, of.measure_count ? "\n" : "\nNo case has a ruling at any point.\n\n");
    for (int index = 0; index < of.case_count; index++) {
        write_case(&of, index, &words);
        ump_text_wrap(text, ump_text_string(&words), 2 * INDENT, UMP_PAGE_WIDTH);
        ump_text_release(&words, text);
    }
    if (has_distance(&of))
        ump_text_wrap(text, distance_note, 0, UMP_PAGE_WIDTH);
}

/* One row for each case at each point, which is the shape that a pivot table wants. */
static void compare_table(json_t *data, ump_grid *grid)
{
    view of = view_of(data);
    ump_grid_add_row(grid, 0);
    for (int sweep = 0; sweep < of.sweep_count; sweep++)
        ump_grid_add(grid, "%s", ump_json_text(sweep_at(&of, sweep), "key"));
    ump_grid_add(grid, "variant");
    ump_grid_add(grid, "status");
    for (const measure *what = of.measures; what < of.measures + of.measure_count; what++) {
        bool is_mean = strncmp(what->section, "mean", 4) == 0;
        ump_grid_add(grid, "%s%s%s%s%s", is_mean ? what->section : "", is_mean ? "_" : "",
                     what->field, what->value ? "_" : "", what->value ? what->value : "");
    }
    ump_grid_add(grid, "distance");
    ump_grid_add(grid, "method");
    for (int i = 0; i < of.row_count * of.case_count; i++) {
        int row = i / of.case_count;
        int index = i % of.case_count;
        ump_grid_add_row(grid, 0);
        for (int sweep = 0; sweep < of.sweep_count; sweep++)
            write_point(&of, row, sweep, ump_grid_open(grid));
        ump_grid_add(grid, "%s", case_name(&of, index));
        ump_grid_add(grid, "%s", ump_json_text(summary_at(&of, row, index), "status"));
        for (int m = 0; m <= of.measure_count; m++) {
            double value =
                value_of(&of, m < of.measure_count ? of.measures[m] : distance, row, index);
            ump_text *cell = ump_grid_open(grid);
            if (!isnan(value))
                ump_text_add(cell, "%.15g", value);
        }
        ump_grid_add(grid, "%s", ump_json_text(data, "method"));
    }
}

/* Over one sweep, a curve for each case. Over two, a heat map of one case, or of its difference. */
static void plot_sweep(const view *of, measure what, int index, ump_text *html)
{
    bool heat = of->sweep_count == 2;
    int across = sweep_length(of, heat);
    bool differences = heat && index && what.section && !isnan(value_of(of, distance, 0, index));
    ump_grid labels = {0};
    ump_grid_add_row(&labels, 0);
    write_measure(of, what, ump_grid_open(&labels));
    if (heat && of->case_count > 1)
        ump_text_add(&labels.text, ": %s%s", case_name(of, index),
                     differences ? " less the base" : "");
    write_sweep(of, heat, ump_grid_open(&labels));
    write_sweep(of, 0, ump_grid_open(&labels));
    ump_plot plot = {.title = ump_grid_at(&labels, 0, 0),
                     .x_label = ump_grid_at(&labels, 0, 1),
                     .series_label = ump_grid_at(&labels, 0, 2),
                     .y_label = is_chance(what) ? "Chance"
                                : what.section  ? "Mean"
                                                : "Distance",
                     .chances = is_chance(what),
                     .differences = differences};
    ump_grid_add_row(&plot.places, 0);
    ump_grid_add_row(&plot.series, 0);
    for (int i = 0; i < across; i++)
        write_point(of, i, heat, ump_grid_open(&plot.places));
    for (int i = 0; heat && i < of->row_count; i += across)
        write_point(of, i, 0, ump_grid_open(&plot.series));
    for (int i = 0; !heat && i < of->case_count; i++)
        ump_grid_add(&plot.series, "%s", case_name(of, i));
    for (int i = 0, ready = ump_plot_start(&plot);
         ready && i < plot.series.cell_count * ump_plot_places(&plot); i++)
        plot.values[i] =
            heat ? value_of(of, what, i, index) - (differences ? value_of(of, what, i, 0) : 0)
                 : value_of(of, what, i % across, i / across);
    bool numbers = json_is_number(json_object_get(json_object_get(summary_at(of, 0, 0), "params"),
                                                  ump_json_text(sweep_at(of, 0), "key")));
    ump_html_plot(html, &plot, heat ? UMP_HEAT_MAP : numbers ? UMP_CURVES : UMP_BARS);
    html->failed |= labels.text.failed;
    ump_grid_free(&labels);
}

static void plot_distributions(const view *of, ump_text *html)
{
    json_t *summaries = json_array();
    json_t *names = json_array();
    for (int index = 0; index < of->case_count; index++) {
        ump_json_push(&summaries, json_incref(summary_at(of, 0, index)));
        ump_json_push(&names, json_string(case_name(of, index)));
    }
    json_t *fields = json_object_get(of->data, "fields");
    for (void *at = json_object_iter(fields); at; at = json_object_iter_next(fields, at))
        ump_plot_summaries(summaries, names, json_object_iter_key(at),
                           json_string_value(json_object_iter_value(at)), html);
    html->failed |= !summaries || !names;
    json_decref(summaries);
    json_decref(names);
}

static void compare_html(json_t *data, ump_text *html)
{
    view of = view_of(data);
    ump_text words = {0};
    write_title(&of, &words);
    ump_html_open(html, ump_text_string(&words), "");
    ump_html_element(html, "p", "%s", ump_json_text(json_array_get(of.cases, 0), "method"));
    for (int index = 0; index < of.case_count; index++) {
        ump_text_cut(&words, 0);
        write_case(&of, index, &words);
        ump_html_element(html, "p", "%s", ump_text_string(&words));
    }
    ump_text_release(&words, html);

    ump_grid grid = {0};
    if (!of.sweep_count) {
        tabulate_measures(&of, &grid);
        ump_html_table(html, &grid);
        plot_distributions(&of, html);
    }
    for (int i = 0; of.sweep_count && i < of.measure_count + has_distance(&of); i++) {
        measure what = i < of.measure_count ? of.measures[i] : distance;
        for (int index = of.sweep_count == 2 && !what.section;
             index < (of.sweep_count == 2 ? of.case_count : 1); index++)
            plot_sweep(&of, what, index, html);
        tabulate_sweep(&of, what, &grid);
        ump_text_put(html, "<details><summary>The figures</summary>\n");
        ump_html_table(html, &grid);
        ump_text_put(html, "</details>\n");
    }
    if (has_distance(&of))
        ump_html_element(html, "p", "%s", distance_note);
    ump_html_close(html);
}

const ump_report_forms ump_compare_forms = {compare_text, compare_table, compare_html};
