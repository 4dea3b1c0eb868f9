/* A report on battles for a spreadsheet: one row for each figure, to be filtered or pivoted. */
#include "render/battles.h"

#include "render/render.h"

/* The rows of one lineup. */
struct rows {
    json_t *data, *found;
    int point, index;
    ump_grid *grid;
};

static void add_heading(json_t *data, ump_grid *grid)
{
    static const char *const headings[] = {"measure",
                                           "side",
                                           "of",
                                           "value",
                                           "low",
                                           "high",
                                           "difference",
                                           "difference_low",
                                           "difference_high",
                                           "more_than_chance",
                                           "games",
                                           "seed",
                                           "players"};
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "case");
    for (int sweep = 0; sweep < ump_found_sweeps(data); sweep++)
        ump_grid_add(grid, "%s", ump_found_sweep_key(data, sweep));
    ump_add_headings(grid, UMP_NAMES(headings, UMP_LENGTH(headings)));
}

/* Returns the cell that says which unit, ending or length the figure is of. */
static ump_text *start_row(const struct rows *rows, const char *measure, const char *side)
{
    ump_grid *grid = rows->grid;
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "%s", ump_found_case_name(rows->data, rows->index));
    for (int sweep = 0; sweep < ump_found_sweeps(rows->data); sweep++)
        ump_grid_add(grid, "%s", ump_found_sweep_value(rows->data, sweep, rows->point));
    ump_grid_add(grid, "%s", measure);
    ump_grid_add(grid, "%s", side);
    return ump_grid_open(grid);
}

/* The cells that a row has not filled are left empty. */
static void end_row(const struct rows *rows)
{
    enum { LAST_CELLS = 3 };
    ump_grid *grid = rows->grid;
    while (!grid->text.failed &&
           grid->rows[grid->row_count - 1].count < grid->rows[0].count - LAST_CELLS)
        ump_grid_open(grid);
    ump_grid_add(grid, "%.0f", ump_number_in(rows->data, "games"));
    ump_grid_add(grid, "%s", ump_json_text(rows->data, "seed"));
    ump_grid_add(grid, "%s", ump_json_text(rows->data, "players_note"));
}

static void end_with_number(const struct rows *rows, json_t *object, const char *key)
{
    ump_grid_add(rows->grid, "%g", ump_number_in(object, key));
    end_row(rows);
}

static void add_estimate(ump_estimate estimate, ump_grid *grid)
{
    ump_grid_add(grid, "%g", estimate.mean);
    ump_grid_add(grid, "%g", estimate.interval[0]);
    ump_grid_add(grid, "%g", estimate.interval[1]);
}

static void add_measure(const struct rows *rows, int measure)
{
    const ump_battle_measure *what = &ump_battle_measures[measure];
    start_row(rows, what->key, what->side < 0 ? "" : ump_found_side(rows->data, what->side));
    add_estimate(ump_found_mean(rows->data, rows->found, measure), rows->grid);
    if (rows->point || rows->index) {
        add_estimate(ump_found_difference(rows->data, rows->found, measure), rows->grid);
        ump_grid_add(rows->grid, "%s",
                     ump_is_more_than_chance(rows->data, rows->found, measure) ? "yes" : "no");
    }
    end_row(rows);
}

static void add_lineup(const struct rows *rows)
{
    json_t *item;
    for (int measure = 0; measure < UMP_BATTLE_MEASURES; measure++)
        add_measure(rows, measure);
    for (int i = 0; (item = ump_item_in(rows->found, "endings", i)); i++) {
        ump_text_put(start_row(rows, "ending", ump_json_text(item, "winner")),
                     ump_json_text(item, "ending"));
        end_with_number(rows, item, "share");
    }
    for (int i = 0; (item = ump_item_in(rows->found, "lengths", i)); i++) {
        ump_text_add(start_row(rows, "length", ""), "%.0f", ump_number_in(item, "turns"));
        end_with_number(rows, item, "share");
    }
    for (int i = 0; (item = ump_item_in(rows->found, "units", i)); i++) {
        for (int fact = -1; fact < UMP_UNIT_FACTS; fact++) {
            const char *key = fact < 0 ? "strength" : ump_unit_facts[fact];
            ump_text_put(start_row(rows, key, ump_json_text(item, "side")),
                         ump_json_text(item, "name"));
            end_with_number(rows, item, key);
        }
    }
}

void ump_battles_csv(json_t *data, ump_grid *grid)
{
    add_heading(data, grid);
    for (int point = 0; point < ump_found_points(data); point++)
        for (int index = 0; index < ump_found_cases(data); index++)
            add_lineup(&(struct rows){data, ump_found_at(data, point, index), point, index, grid});
}
