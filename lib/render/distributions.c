/* Plots one field's distribution under several rules, side by side. */
#include "render/html.h"

#include "render/render.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = 100, MOST_BANDS = 40 };

/* The places along the bottom: bands of whole numbers with no gaps, or else names. */
typedef struct places {
    bool whole;
    int least, width, count;
    const char *names[MOST_NAMES];
    int name_count;
} places;

static json_t *chances_of(json_t *summaries, int index, const char *field)
{
    return json_object_get(json_object_get(json_array_get(summaries, (size_t)index), "chances"),
                           field);
}

static bool read_whole(const char *name, int *value)
{
    char *end;
    long number = strtol(name, &end, 10);
    *value = (int)number;
    return *name && !*end && number >= -INT_MAX / 2 && number <= INT_MAX / 2;
}

/* -1 if the value is not plotted. */
static int place_of(const places *along, const char *name)
{
    int value;
    if (along->whole && read_whole(name, &value) && value >= along->least &&
        (value - along->least) / along->width < along->count)
        return (value - along->least) / along->width;
    for (int i = 0; !along->whole && i < along->name_count; i++)
        if (strcmp(along->names[i], name) == 0)
            return i;
    return -1;
}

static void find_places(json_t *summaries, const char *field, places *along)
{
    bool whole = true;
    int least = INT_MAX;
    int most = INT_MIN;
    for (int index = 0; index < (int)json_array_size(summaries); index++) {
        json_t *chances = chances_of(summaries, index, field);
        for (void *at = json_object_iter(chances); at; at = json_object_iter_next(chances, at)) {
            const char *name = json_object_iter_key(at);
            int value;
            if (json_number_value(json_object_iter_value(at)) < UMP_LEAST_CHANCE_SHOWN)
                continue;
            whole &= read_whole(name, &value);
            least = ump_min(least, value);
            most = ump_max(most, value);
            if (along->name_count < MOST_NAMES && place_of(along, name) < 0)
                along->names[along->name_count++] = name;
        }
    }
    along->count = along->name_count;
    along->whole = whole && along->name_count > 0;
    if (along->whole) {
        along->least = least;
        along->width = (most - least) / MOST_BANDS + 1;
        along->count = (most - least) / along->width + 1;
    }
}

void ump_plot_summaries(json_t *summaries, json_t *names, const char *field, const char *label,
                        ump_text *text)
{
    places along = {.width = 1};
    find_places(summaries, field, &along);
    if (along.count < 2)
        return;
    ump_text x_label = {0};
    ump_text_add(&x_label, "%s", label);
    if (along.width > 1)
        ump_text_add(&x_label, ", in bands of %d from the number shown", along.width);
    ump_plot plot = {
        .title = label, .x_label = ump_text_string(&x_label), .y_label = "Chance", .chances = true};
    ump_grid_add_row(&plot.places, 0);
    ump_grid_add_row(&plot.series, 0);
    for (int i = 0; i < along.count; i++) {
        if (along.whole)
            ump_grid_add(&plot.places, "%d", along.least + i * along.width);
        else
            ump_grid_add(&plot.places, "%s", along.names[i]);
    }
    for (size_t i = 0; i < json_array_size(names); i++)
        ump_grid_add(&plot.series, "%s", json_string_value(json_array_get(names, i)));
    bool ready = ump_plot_start(&plot) && !plot.places.text.failed;
    for (int series = 0; ready && series < plot.series.cell_count; series++) {
        json_t *chances = chances_of(summaries, series, field);
        for (void *at = json_object_iter(chances); at; at = json_object_iter_next(chances, at)) {
            int place = place_of(&along, json_object_iter_key(at));
            if (place < 0)
                continue;
            double *sum = ump_plot_value(&plot, series, place);
            *sum = fmax(*sum, 0) + json_number_value(json_object_iter_value(at));
        }
    }
    ump_html_plot(text, &plot, UMP_BARS);
    ump_text_release(&x_label, text);
}
