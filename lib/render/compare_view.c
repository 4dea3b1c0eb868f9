#include "render/compare_view.h"

#include "base/utf8.h"
#include "odds/fight.h"
#include "odds/interval.h"

#include <math.h>
#include <string.h>

enum { WIDEST_MATRIX = 12, LONGEST_HEADING = 28 };

json_t *ump_view_summary(const ump_view *view, int row, int index)
{
    json_t *base = json_array_get(view->rows, (size_t)row);
    return index ? json_array_get(json_object_get(base, "against"), (size_t)index - 1) : base;
}

static const char *case_name(const ump_view *view, int index)
{
    return ump_json_text(json_array_get(view->cases, (size_t)index), "name");
}

static json_t *sweep_at(const ump_view *view, int sweep)
{
    return json_array_get(view->sweeps, (size_t)sweep);
}

int ump_view_length(const ump_view *view, int sweep)
{
    return ump_max((int)json_integer_value(json_object_get(sweep_at(view, sweep), "count")), 1);
}

const char *ump_view_key(const ump_view *view, int sweep)
{
    return ump_json_text(json_array_get(view->sweeps, (size_t)sweep), "key");
}

bool ump_view_is_mixed(const ump_view *view)
{
    return json_object_get(ump_view_summary(view, 0, 0), "mean_per_attacker");
}

const char *ump_view_unit_of(const ump_view *view, int index, const char *field)
{
    return ump_json_text(json_object_get(json_array_get(view->cases, (size_t)index), "units"),
                         field);
}

bool ump_view_contrasts(const ump_view *view, int index)
{
    return json_object_get(ump_view_summary(view, 0, index), "distance");
}

bool ump_view_is_simulated(const ump_view *view, int row, int index)
{
    return strcmp(ump_json_text(view->data, "method"), "simulated") == 0 ||
           json_object_get(ump_view_summary(view, row, index), "trials");
}

bool ump_view_contrast_is_simulated(const ump_view *view, int row, int index)
{
    return json_object_get(ump_view_summary(view, row, index), "contrast_method");
}

bool ump_view_is_whole(const ump_view *view)
{
    return view->row_count == ump_view_length(view, 0) * ump_view_length(view, 1);
}

static bool is_resolved(json_t *summary)
{
    return strcmp(ump_json_text(summary, "status"), "resolved") == 0;
}

double ump_view_value(const ump_view *view, ump_measure what, int row, int index)
{
    json_t *summary = ump_view_summary(view, row, index);
    if (!what.section && !is_resolved(summary) && !is_resolved(ump_view_summary(view, row, 0)))
        return NAN;
    json_t *found = json_object_get(what.section ? json_object_get(summary, what.section) : summary,
                                    what.field);
    if (found && what.value)
        return json_number_value(json_object_get(found, what.value));
    return found ? json_number_value(found) : NAN;
}

bool ump_measure_is_chance(ump_measure what)
{
    return what.value || (what.section && strcmp(what.section, "finish") == 0 &&
                          strcmp(what.field, "expected_rounds") != 0);
}

bool ump_measure_is_share(ump_measure what)
{
    return what.section && strcmp(what.section, "share_of_unit") == 0;
}

bool ump_measure_is_percent(ump_measure what)
{
    return ump_measure_is_chance(what) || ump_measure_is_share(what);
}

double ump_view_margin(const ump_view *view, ump_measure what, int row, int index)
{
    double trials = json_number_value(json_object_get(view->data, "trials"));
    double value = ump_view_value(view, what, row, index);
    if (!ump_view_is_simulated(view, row, index) || !what.section || isnan(value))
        return NAN;
    if (ump_measure_is_chance(what)) {
        double interval[2];
        ump_chance_interval(value, trials, interval);
        return ump_margin(value, interval);
    }
    json_t *summary = ump_view_summary(view, row, index);
    bool of_fight = strcmp(what.section, "finish") == 0;
    json_t *means = json_object_get(summary, of_fight ? "finish" : "mean");
    json_t *ends = json_object_get(of_fight ? json_object_get(means, "intervals")
                                            : json_object_get(summary, "mean_interval"),
                                   what.field);
    double mean = json_number_value(json_object_get(means, what.field));
    double interval[2] = {json_number_value(json_array_get(ends, 0)),
                          json_number_value(json_array_get(ends, 1))};
    /* A share, or a mean for each attacker, is the mean scaled down, and so is its margin. */
    return ump_margin(mean, interval) * (mean == 0 ? 1 : value / mean);
}

/* The values of one field stay together. */
static void add_measure(ump_view *view, ump_measure what)
{
    int place = view->measure_count;
    for (int i = 0; i < view->measure_count; i++) {
        const ump_measure *known = &view->measures[i];
        if (strcmp(known->field, what.field) != 0 ||
            ump_measure_is_share(*known) != ump_measure_is_share(what))
            continue;
        if (!what.value || (known->value && strcmp(known->value, what.value) == 0))
            return;
        place = i + 1;
    }
    if (view->measure_count == UMP_MOST_MEASURES)
        return;
    for (int i = view->measure_count++; i > place; i--)
        view->measures[i] = view->measures[i - 1];
    view->measures[place] = what;
}

static void find_measures(ump_view *view, json_t *summary)
{
    json_t *finish = json_object_get(summary, "finish");
    for (int i = 0; finish && i < UMP_ENDINGS; i++)
        if (i <= UMP_DEFENDER_WINS ||
            json_number_value(json_object_get(finish, ump_ending_options[i].name)) > 0)
            add_measure(view, (ump_measure){"finish", ump_ending_options[i].name, NULL});
    json_t *shares = json_object_get(summary, "share_of_unit");
    for (void *at = json_object_iter(shares); at; at = json_object_iter_next(shares, at))
        add_measure(view, (ump_measure){"share_of_unit", json_object_iter_key(at), NULL});
    const char *section = json_object_size(json_object_get(summary, "mean_per_attacker"))
                              ? "mean_per_attacker"
                              : "mean";
    json_t *means = json_object_get(summary, section);
    for (void *at = json_object_iter(means); at; at = json_object_iter_next(means, at))
        add_measure(view, (ump_measure){section, json_object_iter_key(at), NULL});
    if (finish)
        add_measure(view, (ump_measure){"finish", "expected_rounds", NULL});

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
                add_measure(view, (ump_measure){"chances", json_object_iter_key(field),
                                                json_object_iter_key(at)});
    }
}

void ump_view_open(ump_view *view, json_t *data)
{
    *view = (ump_view){.data = data,
                       .rows = json_object_get(data, "rows"),
                       .cases = json_object_get(data, "cases"),
                       .sweeps = json_object_get(data, "vary")};
    view->row_count = (int)json_array_size(view->rows);
    view->case_count = (int)json_array_size(view->cases);
    view->sweep_count = (int)json_array_size(view->sweeps);
    bool contrasts = false;
    for (int index = 0; index < view->case_count; index++) {
        contrasts |= ump_view_contrasts(view, index);
        for (int row = 0; row < view->row_count; row++)
            find_measures(view, ump_view_summary(view, row, index));
    }
    if (contrasts && view->measure_count)
        view->measures[view->measure_count++] = (ump_measure){NULL, "distance", NULL};
}

void ump_view_measure(const ump_view *view, ump_measure what, ump_text *text)
{
    const char *label = ump_json_text(json_object_get(view->data, "fields"), what.field);
    int ending = ump_names_find(UMP_NAMES(ump_ending_options, UMP_ENDINGS), what.field);
    if (!what.section)
        ump_text_put(text, "Distance from the base");
    else if (what.value)
        ump_text_add(text, "%s: %s", label, what.value);
    else if (ump_measure_is_share(what))
        ump_text_add(text, "%s, share of a usual unit", label);
    else if (*label)
        ump_text_add(text, "%s, mean%s", label,
                     strcmp(what.section, "mean") == 0 ? "" : " for each attacker");
    else
        ump_text_put(text, ending >= 0 ? ump_ending_options[ending].help : "Expected rounds");
}

void ump_view_sweep(const ump_view *view, int sweep, ump_text *text)
{
    const char *unit = ump_json_text(sweep_at(view, sweep), "unit");
    ump_text_add(text, "%s%s%s%s", ump_view_key(view, sweep), *unit ? " (" : "", unit,
                 *unit ? ")" : "");
}

void ump_view_point(const ump_view *view, int row, int sweep, ump_text *text)
{
    json_t *params = json_object_get(ump_view_summary(view, row, 0), "params");
    ump_write_json_value(json_object_get(params, ump_view_key(view, sweep)), text);
}

void ump_view_heading(const ump_view *view, int index, ump_text *text)
{
    const char *name = case_name(view, index);
    const char *ruleset = ump_json_text(json_array_get(view->cases, (size_t)index), "ruleset");
    if (index == 0 && ump_view_is_mixed(view) && strcmp(name, "base") == 0)
        name = ruleset;
    bool serves = ump_utf8_width(name, (int)strlen(name)) <= LONGEST_HEADING;
    for (int other = 0; other < index; other++)
        serves &= strcmp(case_name(view, other), name) != 0;
    if (serves)
        ump_text_add(text, "%s", name);
    else
        ump_text_add(text, "case %d", index + 1);
}

/* A value, with its margin if it is simulated, and then its difference from the base's. */
static void add_value(ump_grid *grid, const ump_view *view, ump_measure what, int row, int index)
{
    json_t *summary = ump_view_summary(view, row, index);
    double value = ump_view_value(view, what, row, index);
    const char *about = ump_view_contrast_is_simulated(view, row, index) ? "~" : "";
    ump_text *cell = ump_grid_open(grid);
    if (isnan(value))
        ump_text_put(cell, strcmp(ump_json_text(summary, "status"), "not_allowed") == 0
                               ? "not allowed"
                               : "-");
    else if (ump_measure_is_percent(what))
        ump_write_percent(value, cell);
    else
        ump_text_add(cell, "%s%.3f", what.section ? "" : about, value);
    double scale = ump_measure_is_percent(what) ? 100 : 1;
    double margin = ump_view_margin(view, what, row, index);
    /* Rounded up, so that a small one does not show as none. */
    if (!isnan(margin) && ump_measure_is_percent(what))
        ump_text_add(cell, " ±%.2f", ceil(1e4 * margin) / 100);
    else if (!isnan(margin))
        ump_text_add(cell, " ±%.3f", ceil(1e3 * margin) / 1e3);
    if (!isnan(value) && !ump_measure_is_percent(what) && ump_view_is_mixed(view) &&
        *ump_view_unit_of(view, index, what.field))
        ump_text_add(cell, " %s", ump_view_unit_of(view, index, what.field));

    double change = value - ump_view_value(view, what, row, 0);
    if (!what.section || !ump_view_contrasts(view, index) || isnan(change))
        return;
    if (fabs(change) < UMP_NO_CHANGE)
        ump_text_add(cell, " (%ssame)", about);
    else
        ump_text_add(cell, ump_measure_is_percent(what) ? " (%s%+.2f)" : " (%s%+.3f)", about,
                     scale * change);
}

static void tabulate_cases(const ump_view *view, ump_grid *grid)
{
    ump_grid_add_row(grid, 0);
    ump_grid_open(grid);
    for (int index = 0; index < view->case_count; index++)
        ump_view_heading(view, index, ump_grid_open(grid));
    for (int i = 0; i < view->measure_count; i++) {
        ump_grid_add_row(grid, 0);
        ump_view_measure(view, view->measures[i], ump_grid_open(grid));
        for (int index = 0; index < view->case_count; index++)
            add_value(grid, view, view->measures[i], 0, index);
    }
}

void ump_view_whole_table(const ump_view *view, ump_grid *grid)
{
    if (view->sweep_count == 0) {
        tabulate_cases(view, grid);
        return;
    }
    ump_grid_add_row(grid, 0);
    ump_view_sweep(view, 0, ump_grid_open(grid));
    for (int i = 0; i < view->measure_count; i++)
        ump_view_measure(view, view->measures[i], ump_grid_open(grid));
    for (int row = 0; row < view->row_count; row++) {
        ump_grid_add_row(grid, 0);
        ump_view_point(view, row, 0, ump_grid_open(grid));
        for (int i = 0; i < view->measure_count; i++)
            add_value(grid, view, view->measures[i], row, 0);
    }
}

static void tabulate_matrix(const ump_view *view, ump_measure what, ump_grid *grid)
{
    int across = ump_view_length(view, 1);
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "%s \\ %s", ump_view_key(view, 0), ump_view_key(view, 1));
    for (int i = 0; i < across; i++)
        ump_view_point(view, i, 1, ump_grid_open(grid));
    for (int row = 0; row < view->row_count; row++) {
        if (row % across == 0) {
            ump_grid_add_row(grid, 0);
            ump_view_point(view, row, 0, ump_grid_open(grid));
        }
        add_value(grid, view, what, row, 0);
    }
}

int ump_view_sweep_table(const ump_view *view, ump_measure what, ump_grid *grid)
{
    if (view->sweep_count == 2 && view->case_count == 1 && ump_view_is_whole(view) &&
        ump_view_length(view, 1) <= WIDEST_MATRIX) {
        tabulate_matrix(view, what, grid);
        return 1;
    }
    int first = what.section ? 0 : 1;
    ump_grid_add_row(grid, 0);
    for (int sweep = 0; sweep < view->sweep_count; sweep++)
        ump_view_sweep(view, sweep, ump_grid_open(grid));
    for (int index = first; index < view->case_count; index++)
        ump_view_heading(view, index, ump_grid_open(grid));
    for (int row = 0; row < view->row_count; row++) {
        ump_grid_add_row(grid, 0);
        for (int sweep = 0; sweep < view->sweep_count; sweep++)
            ump_view_point(view, row, sweep, ump_grid_open(grid));
        for (int index = first; index < view->case_count; index++)
            add_value(grid, view, what, row, index);
    }
    return view->sweep_count;
}
