/* Plots one field's distribution under several rules, side by side. */
#include "render/html.h"
#include "study/report.h"

#include "base/number.h"

#include <stdlib.h>

enum { MOST_PLACES = 400 };

/* Values that are less likely than this under all the rules are not plotted. */
#define TAIL 0.00005

typedef struct place {
    const char *name;
    double order;
} place;

static int compare_places(const void *left, const void *right)
{
    double a = ((const place *)left)->order;
    double b = ((const place *)right)->order;
    return (a > b) - (a < b);
}

static json_t *chances_of(json_t *summaries, int index, const char *field)
{
    return json_object_get(json_object_get(json_array_get(summaries, (size_t)index), "chances"),
                           field);
}

/* Numbers go in order, and names as they come. Returns how many there are. */
static int list_places(json_t *summaries, const char *field, place places[MOST_PLACES])
{
    int count = 0;
    for (int index = 0; index < (int)json_array_size(summaries); index++) {
        json_t *chances = chances_of(summaries, index, field);
        for (void *at = json_object_iter(chances); at && count < MOST_PLACES;
             at = json_object_iter_next(chances, at)) {
            const char *name = json_object_iter_key(at);
            const char *rest = name;
            ump_number number;
            if (json_number_value(json_object_iter_value(at)) < TAIL ||
                ump_names_find(UMP_NAMES(places, count), name) >= 0)
                continue;
            bool is_number = ump_scan_number(&rest, &number) && !*rest;
            places[count] = (place){name, is_number ? number.value : 1e9 + count};
            count++;
        }
    }
    qsort(places, (size_t)count, sizeof *places, compare_places);
    return count;
}

void ump_plot_summaries(json_t *summaries, json_t *names, const char *field, const char *label,
                        ump_text *text)
{
    place places[MOST_PLACES];
    int count = list_places(summaries, field, places);
    if (count < 2)
        return;
    ump_plot plot = {.title = label, .x_label = label, .y_label = "Chance", .chances = true};
    ump_grid_add_row(&plot.places, 0);
    ump_grid_add_row(&plot.series, 0);
    for (int i = 0; i < count; i++)
        ump_grid_add(&plot.places, "%s", places[i].name);
    for (size_t i = 0; i < json_array_size(names); i++)
        ump_grid_add(&plot.series, "%s", json_string_value(json_array_get(names, i)));
    for (int i = 0, ready = ump_plot_start(&plot);
         ready && i < plot.series.cell_count * ump_plot_places(&plot); i++)
        plot.values[i] = json_number_value(
            json_object_get(chances_of(summaries, i / count, field), places[i % count].name));
    ump_html_plot(text, &plot, UMP_BARS);
}
