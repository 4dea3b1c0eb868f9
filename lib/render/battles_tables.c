/* The tables of a report on battles, for a person to read. */
#include "render/battles.h"

#include "odds/interval.h"
#include "render/render.h"

/* A share is a percentage, and a difference between shares is in points of one. Halves go to the
 * even digit, so that both sides' wins still come to 100. */
static void write_value(int measure, double value, bool is_difference, ump_text *text)
{
    bool is_share = measure != UMP_TURNS_MEASURE;
    double shown = rint(value * (is_share ? 1000 : 10)) / 10;
    ump_text_add(text, "%s%.1f%s", is_difference && shown > 0 ? "+" : "", shown == 0 ? 0 : shown,
                 is_share && !is_difference ? "%" : "");
}

static void add_estimate(int measure, ump_estimate estimate, bool is_difference, ump_grid *grid)
{
    write_value(measure, estimate.mean, is_difference, ump_grid_open(grid));
    write_value(measure, estimate.interval[0], is_difference, ump_grid_open(grid));
    ump_text_put(&grid->text, " to ");
    write_value(measure, estimate.interval[1], is_difference, &grid->text);
}

static void start_table(ump_grid *grid, ump_names headings)
{
    ump_grid_add_row(grid, 0);
    ump_add_headings(grid, headings);
}

void ump_results_table(json_t *data, ump_grid *grid)
{
    static const char *const headings[] = {"", "mean", "95% interval"};
    start_table(grid, UMP_NAMES(headings, UMP_LENGTH(headings)));
    for (int i = 0; i < UMP_BATTLE_MEASURES; i++) {
        ump_grid_add_row(grid, 0);
        ump_write_measure_name(data, i, ump_grid_open(grid));
        add_estimate(i, ump_found_mean(data, data, i), false, grid);
    }
}

void ump_contrast_table(json_t *data, json_t *found, ump_grid *grid)
{
    static const char *const headings[] = {"",       "base",         "case",
                                           "change", "95% interval", "more than chance"};
    start_table(grid, UMP_NAMES(headings, UMP_LENGTH(headings)));
    for (int i = 0; i < UMP_BATTLE_MEASURES; i++) {
        ump_grid_add_row(grid, 0);
        ump_write_measure_name(data, i, ump_grid_open(grid));
        write_value(i, ump_found_mean(data, data, i).mean, false, ump_grid_open(grid));
        write_value(i, ump_found_mean(data, found, i).mean, false, ump_grid_open(grid));
        add_estimate(i, ump_found_difference(data, found, i), true, grid);
        ump_grid_add(grid, "%s", ump_is_more_than_chance(data, found, i) ? "yes" : "no");
    }
}

void ump_endings_table(json_t *found, ump_grid *grid)
{
    static const char *const headings[] = {"How it ended", "winner", "games", "first game"};
    start_table(grid, UMP_NAMES(headings, UMP_LENGTH(headings)));
    json_t *ending;
    for (int i = 0; (ending = ump_item_in(found, "endings", i)); i++) {
        ump_grid_add_row(grid, 0);
        ump_grid_add(grid, "%s", ump_json_text(ending, "text"));
        ump_grid_add(grid, "%s", ump_json_text(ending, "winner"));
        ump_grid_add(grid, "%.0f", ump_number_in(ending, "games"));
        ump_grid_add(grid, "%.0f", ump_number_in(ending, "first_game"));
    }
}

void ump_deeds_table(json_t *found, ump_grid *grid)
{
    static const char *const headings[] = {"Unit", "side", "strength"};
    start_table(grid, UMP_NAMES(headings, UMP_LENGTH(headings)));
    ump_add_headings(grid, UMP_NAMES(ump_unit_facts, UMP_UNIT_FACTS));
    json_t *unit;
    for (int i = 0; (unit = ump_item_in(found, "units", i)); i++) {
        ump_grid_add_row(grid, 0);
        ump_grid_add(grid, "%s", ump_json_text(unit, "name"));
        ump_grid_add(grid, "%s", ump_json_text(unit, "side"));
        ump_grid_add(grid, "%.0f", ump_number_in(unit, "strength"));
        for (int fact = 0; fact < UMP_DESTROYED; fact++)
            ump_grid_add(grid, "%.1f", ump_number_in(unit, ump_unit_facts[fact]));
        ump_grid_add(grid, "%.0f%%", 100 * ump_number_in(unit, ump_unit_facts[UMP_DESTROYED]));
    }
}

static void add_swept_cell(json_t *data, json_t *found, int measure, bool is_difference,
                           ump_grid *grid)
{
    ump_estimate estimate =
        (is_difference ? ump_found_difference : ump_found_mean)(data, found, measure);
    ump_text *cell = ump_grid_open(grid);
    write_value(measure, estimate.mean, is_difference, cell);
    if (is_difference)
        ump_text_put(cell, ump_is_more_than_chance(data, found, measure) ? "*" : " ");
    ump_text_add(cell, " ±%.1f",
                 ump_margin(estimate.mean, estimate.interval) *
                     (measure == UMP_TURNS_MEASURE ? 1 : 100));
}

static const int swept_measures[] = {UMP_WINS_MEASURE, UMP_WINS_MEASURE + 1, UMP_LOSSES_MEASURE,
                                     UMP_LOSSES_MEASURE + 1, UMP_TURNS_MEASURE};

void ump_battle_sweep_headings(json_t *data, bool in_two_rows, ump_grid *grid)
{
    ump_grid_add_row(grid, 0);
    for (int sweep = 0; sweep < ump_found_sweeps(data); sweep++)
        ump_grid_add(grid, "%s", ump_found_sweep_key(data, sweep));
    for (int i = 0; i < UMP_LENGTH(swept_measures); i++) {
        if (in_two_rows)
            ump_grid_add(grid, "%s", ump_battle_measures[swept_measures[i]].key);
        else
            ump_write_measure_name(data, swept_measures[i], ump_grid_open(grid));
    }
    if (!in_two_rows)
        return;
    ump_grid_add_row(grid, 0);
    for (int sweep = 0; sweep < ump_found_sweeps(data); sweep++)
        ump_grid_open(grid);
    for (int i = 0; i < UMP_LENGTH(swept_measures); i++) {
        int side = ump_battle_measures[swept_measures[i]].side;
        ump_grid_add(grid, "%s", side < 0 ? "played" : ump_found_side(data, side));
    }
}

void ump_battle_sweep_rows(json_t *data, int index, bool differences, ump_grid *grid)
{
    for (int point = 1; point < ump_found_points(data); point++) {
        ump_grid_add_row(grid, 0);
        for (int sweep = 0; sweep < ump_found_sweeps(data); sweep++)
            ump_grid_add(grid, "%s", ump_found_sweep_value(data, sweep, point));
        for (int i = 0; i < UMP_LENGTH(swept_measures); i++)
            add_swept_cell(data, ump_found_at(data, point, index), swept_measures[i], differences,
                           grid);
    }
}
