/* The plots of a report on battles. */
#include "render/battles.h"

#include "base/number.h"
#include "render/html.h"

/* More bars than this could not be told apart. */
enum { MOST_UNITS_PLOTTED = 40 };

/* Readies the places, and gives each case a series. */
static void list_cases(json_t *data, ump_plot *plot)
{
    ump_grid_add_row(&plot->places, 0);
    ump_grid_add_row(&plot->series, 0);
    for (int index = 0; index < ump_found_cases(data); index++)
        ump_grid_add(&plot->series, "%s", ump_found_case_name(data, index));
}

static void put_estimate(const ump_plot *plot, int series, int place, ump_estimate estimate)
{
    *ump_plot_value(plot, series, place) = estimate.mean;
    for (int end = 0; plot->has_intervals && end < 2; end++)
        ump_plot_interval(plot, series, place)[end] = estimate.interval[end];
}

void ump_plot_results(json_t *data, ump_text *html)
{
    enum { PLOTTED = UMP_KEEPS_HALF_MEASURE };
    ump_plot plot = {.title = "Wins and losses, with their 95% intervals",
                     .x_label = "",
                     .y_label = "Share of games, or of strength",
                     .chances = true,
                     .has_intervals = true};
    list_cases(data, &plot);
    for (int measure = 0; measure < PLOTTED; measure++)
        ump_write_measure_name(data, measure, ump_grid_open(&plot.places));
    bool is_ready = ump_plot_start(&plot);
    for (int index = 0; is_ready && index < ump_found_cases(data); index++)
        for (int measure = 0; measure < PLOTTED; measure++)
            put_estimate(&plot, index, measure,
                         ump_found_mean(data, ump_found_at(data, 0, index), measure));
    ump_html_plot(html, &plot, UMP_BARS);
}

static json_t *lengths_of(json_t *data, int index)
{
    return json_object_get(ump_found_at(data, 0, index), "lengths");
}

void ump_plot_lengths(json_t *data, ump_text *html)
{
    ump_plot plot = {.title = "How long the games lasted",
                     .x_label = "Turns",
                     .y_label = "Share of games",
                     .chances = true};
    list_cases(data, &plot);
    for (int index = 0; index < ump_found_cases(data); index++) {
        json_t *lengths = lengths_of(data, index);
        double longest =
            ump_number_in(json_array_get(lengths, json_array_size(lengths) - 1), "turns");
        for (int turns = ump_plot_places(&plot) + 1; turns <= longest; turns++)
            ump_grid_add(&plot.places, "%d", turns);
    }
    bool is_ready = ump_plot_start(&plot);
    for (int index = 0; is_ready && index < ump_found_cases(data); index++) {
        json_t *length;
        for (size_t i = 0; (length = json_array_get(lengths_of(data, index), i)); i++)
            *ump_plot_value(&plot, index, (int)ump_number_in(length, "turns") - 1) =
                ump_number_in(length, "share");
    }
    ump_html_plot(html, &plot, UMP_BARS);
}

void ump_plot_deeds(json_t *data, ump_text *html)
{
    static const int facts[] = {UMP_INFLICTED, UMP_LOST};
    json_t *units = json_object_get(data, "units");
    int count = (int)json_array_size(units);
    if (count > MOST_UNITS_PLOTTED)
        return;
    ump_plot plot = {.title = "What each unit inflicted and lost in an average game",
                     .x_label = "",
                     .y_label = "Strength"};
    ump_grid_add_row(&plot.places, 0);
    ump_grid_add_row(&plot.series, 0);
    for (int i = 0; i < UMP_LENGTH(facts); i++)
        ump_grid_add(&plot.series, "%s", ump_unit_facts[facts[i]]);
    for (int unit = 0; unit < count; unit++)
        ump_grid_add(&plot.places, "%s",
                     ump_json_text(json_array_get(units, (size_t)unit), "name"));
    bool is_ready = ump_plot_start(&plot);
    for (int i = 0; is_ready && i < UMP_LENGTH(facts); i++)
        for (int unit = 0; unit < count; unit++)
            *ump_plot_value(&plot, i, unit) =
                ump_number_in(json_array_get(units, (size_t)unit), ump_unit_facts[facts[i]]);
    ump_html_plot(html, &plot, UMP_BARS);
}

static bool sweeps_numbers(json_t *data)
{
    for (int point = 1; point < ump_found_points(data); point++) {
        const char *value = ump_found_sweep_value(data, 0, point);
        ump_number number;
        if (!ump_scan_number(&value, &number))
            return false;
    }
    return true;
}

static ump_plot sweep_plot(json_t *data, int measure, const ump_text *title)
{
    return (ump_plot){.title = ump_text_string(title),
                      .x_label = ump_found_sweep_key(data, ump_found_sweeps(data) - 1),
                      .y_label = measure < UMP_LOSSES_MEASURE  ? "Share of games"
                                 : measure < UMP_TURNS_MEASURE ? "Share of strength"
                                                               : "Turns",
                      .series_label = ump_found_sweep_key(data, 0),
                      .chances = measure != UMP_TURNS_MEASURE};
}

static void plot_one_sweep(json_t *data, int measure, ump_text *html)
{
    ump_text title = {0};
    ump_write_measure_name(data, measure, &title);
    ump_plot plot = sweep_plot(data, measure, &title);
    plot.has_intervals = true;
    list_cases(data, &plot);
    for (int point = 1; point < ump_found_points(data); point++)
        ump_grid_add(&plot.places, "%s", ump_found_sweep_value(data, 0, point));
    bool is_ready = ump_plot_start(&plot);
    for (int index = 0; is_ready && index < ump_found_cases(data); index++)
        for (int point = 1; point < ump_found_points(data); point++)
            put_estimate(&plot, index, point - 1,
                         ump_found_mean(data, ump_found_at(data, point, index), measure));
    ump_html_plot(html, &plot, sweeps_numbers(data) ? UMP_CURVES : UMP_BARS);
    ump_text_release(&title, html);
}

/* A heat map of the base, or of how another case differs from it. */
static void plot_two_sweeps(json_t *data, int measure, int index, ump_text *html)
{
    json_t *inner = json_array_get(json_object_get(data, "vary"), 1);
    int across = (int)json_array_size(json_object_get(inner, "values"));
    int points = ump_found_points(data) - 1;
    ump_text title = {0};
    ump_write_measure_name(data, measure, &title);
    if (index)
        ump_text_add(&title, ", %s minus the base", ump_found_case_name(data, index));
    ump_plot plot = sweep_plot(data, measure, &title);
    plot.differences = index > 0;
    ump_grid_add_row(&plot.places, 0);
    ump_grid_add_row(&plot.series, 0);
    for (int i = 0; i < across; i++)
        ump_grid_add(&plot.places, "%s", ump_found_sweep_value(data, 1, 1 + i));
    for (int i = 0; i < points; i += across)
        ump_grid_add(&plot.series, "%s", ump_found_sweep_value(data, 0, 1 + i));
    bool is_ready = ump_plot_start(&plot);
    for (int i = 0; is_ready && i < points; i++)
        put_estimate(&plot, i / across, i % across,
                     (index ? ump_found_difference
                            : ump_found_mean)(data, ump_found_at(data, 1 + i, index), measure));
    ump_html_plot(html, &plot, UMP_HEAT_MAP);
    ump_text_release(&title, html);
}

void ump_plot_battle_sweeps(json_t *data, ump_text *html)
{
    static const int measures[] = {UMP_WINS_MEASURE, UMP_LOSSES_MEASURE, UMP_LOSSES_MEASURE + 1,
                                   UMP_TURNS_MEASURE};
    for (int i = 0; i < UMP_LENGTH(measures); i++) {
        if (ump_found_sweeps(data) == 1)
            plot_one_sweep(data, measures[i], html);
        for (int index = 0; ump_found_sweeps(data) == 2 && index < ump_found_cases(data); index++)
            plot_two_sweeps(data, measures[i], index, html);
    }
}
