#include "render/victory.h"

#include "board/places.h"
#include "game/victory.h"
#include "game/view.h"
#include "render/html.h"
#include "render/render.h"

static const ump_spec *reach_spec(const ump_board *board)
{
    static const ump_spec cells = {.type = UMP_COUNT};
    static const ump_spec inches = {.type = UMP_DISTANCE};
    return board->kind == UMP_TABLE ? &inches : &cells;
}

static void write_ground(const ump_board *board, const ump_objective *objective, ump_text *text)
{
    ump_write_place(board, objective->north_west, text);
    if (ump_same_place(objective->north_west, objective->south_east))
        return;
    ump_text_put(text, ":");
    ump_write_place(board, objective->south_east, text);
}

static void write_place(const ump_board *board, const ump_objective *objective, ump_text *text)
{
    if (!ump_is_place(objective->north_west))
        return;
    if (objective->within)
        ump_text_add(text, "within %g of ", ump_value_number(reach_spec(board), objective->within));
    write_ground(board, objective, text);
}

static void tabulate_objectives(const ump_position *position, ump_grid *grid)
{
    static const char *const headings[] = {"Objective", "points", "held by", "place"};
    const ump_board *board = position->scenario->board;
    const ump_victory *victory = position->scenario->victory;
    ump_grid_add_row(grid, 0);
    ump_add_headings(grid, UMP_NAMES(headings, UMP_LENGTH(headings) - !board));
    for (int i = 0; i < victory->objective_count; i++) {
        const ump_objective *objective = &victory->objectives[i];
        ump_grid_add_row(grid, 0);
        ump_grid_add(grid, "%s", objective->name);
        ump_grid_add(grid, "%d", objective->points);
        ump_grid_add(grid, "%s", victory->holders[ump_holder_of(position, objective)].name);
        if (board)
            write_place(board, objective, ump_grid_open(grid));
    }
}

static void write_points(const ump_position *position, ump_text *text)
{
    ump_text_add(text, "Points: %s %d, %s %d", ump_side_name(position, 0),
                 ump_points_of(position, 0), ump_side_name(position, 1),
                 ump_points_of(position, 1));
}

static const ump_break_point *break_point_of(const ump_position *position, int side)
{
    const ump_break_point *point = &position->scenario->victory->break_points[side];
    return point->measure != UMP_NEVER_BREAKS &&
                   ump_is_known(position, NULL, UMP_FIRST_CLOCK + point->limit_value)
               ? point
               : NULL;
}

static void write_army(const ump_position *position, int side, ump_text *text)
{
    const ump_break_point *point = break_point_of(position, side);
    ump_army_losses army = ump_losses_of(position, side);
    int limit = position->clock[point->limit_value];
    ump_text_add(text, "%s has lost ", ump_side_name(position, side));
    ump_write_army_losses(position, side, text);
    ump_text_put(text, army.is_broken ? ", and broke at " : ", and breaks at ");
    if (point->measure == UMP_BREAKS_BY_UNITS)
        ump_text_add(text, "%d", limit);
    else
        ump_text_add(text, "%lld (%d%%)", army.breaks_at, limit);
}

void ump_print_victory(const ump_position *position, ump_text *text)
{
    const ump_victory *victory = position->scenario->victory;
    ump_text words = {0};
    if (!victory)
        return;
    if (victory->objective_count) {
        ump_grid grid = {0};
        tabulate_objectives(position, &grid);
        ump_text_put(text, "\n");
        ump_grid_print(&grid, 0, "lrl", text);
        write_points(position, &words);
        ump_print_paragraph(&words, 0, text);
    }
    ump_text_put(text, break_point_of(position, 0) || break_point_of(position, 1) ? "\n" : "");
    for (int side = 0; side < 2; side++) {
        if (!break_point_of(position, side))
            continue;
        write_army(position, side, &words);
        ump_print_paragraph(&words, 0, text);
    }
}

static void add_paragraph(ump_text *words, ump_text *html)
{
    ump_html_element(html, "p", "%s", ump_text_string(words));
    ump_text_release(words, html);
}

void ump_victory_html(const ump_position *position, ump_text *html)
{
    const ump_victory *victory = position->scenario->victory;
    ump_text words = {0};
    if (!victory)
        return;
    ump_html_element(html, "h2", "Victory");
    if (victory->objective_count) {
        ump_grid grid = {0};
        tabulate_objectives(position, &grid);
        ump_html_table(html, &grid);
        write_points(position, &words);
        add_paragraph(&words, html);
    }
    for (int side = 0; side < 2; side++) {
        if (!break_point_of(position, side))
            continue;
        write_army(position, side, &words);
        add_paragraph(&words, html);
    }
}

static json_t *objective_json(const ump_position *position, const ump_objective *objective)
{
    const ump_board *board = position->scenario->board;
    int holder = ump_holder_of(position, objective);
    json_t *json = json_pack("{sssi}", "name", objective->name, "points", objective->points);
    ump_json_set(&json, "held_by",
                 holder == UMP_NOBODY ? json_null() : json_string(ump_side_name(position, holder)));
    if (!ump_is_place(objective->north_west))
        return json;
    ump_text ground = {0};
    write_ground(board, objective, &ground);
    ump_json_set(&json, "at", ump_json_from_text(&ground));
    ump_json_set(&json, "within",
                 ump_json_number(ump_value_number(reach_spec(board), objective->within)));
    return json;
}

static json_t *break_point_json(const ump_position *position, int side)
{
    const ump_break_point *point = break_point_of(position, side);
    if (!point)
        return json_null();
    ump_army_losses army = ump_losses_of(position, side);
    bool by_units = point->measure == UMP_BREAKS_BY_UNITS;
    double scale = by_units ? UMP_WHOLE : 1;
    return json_pack("{sisosososb}", by_units ? "units" : "percent",
                     position->clock[point->limit_value], "lost",
                     ump_json_number((double)army.lost / scale), "of",
                     ump_json_number((double)army.whole / scale), "breaks_at",
                     ump_json_number((double)army.breaks_at / scale), "broken", army.is_broken);
}

json_t *ump_victory_json(const ump_position *position)
{
    const ump_victory *victory = position->scenario->victory;
    if (!victory)
        return json_null();
    json_t *objectives = json_array();
    for (int i = 0; i < victory->objective_count; i++)
        ump_json_push(&objectives, objective_json(position, &victory->objectives[i]));
    json_t *sides = json_array();
    for (int side = 0; side < 2; side++)
        ump_json_push(&sides, json_pack("{sssiso}", "side", ump_side_name(position, side), "points",
                                        ump_points_of(position, side), "break_point",
                                        break_point_json(position, side)));
    return json_pack("{soso}", "objectives", objectives, "sides", sides);
}
