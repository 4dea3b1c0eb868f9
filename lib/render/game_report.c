/* The battle report: every order that stands, what is left of each side, and how it has fared. */
#include "render/game.h"

#include "io/csv_write.h"
#include "render/html.h"
#include "render/render.h"
#include "render/victory.h"
#include "study/luck.h"

#include <string.h>

enum { TURN, SIDE, PHASE, ORDER, DICE, RESULT, BY_UMPIRE, BASIS, COLUMNS };

static const char *const headings[COLUMNS] = {"turn", "side",   "phase",     "order",
                                              "dice", "result", "by_umpire", "basis"};

static void add_list(ump_grid *grid, json_t *list)
{
    ump_text *cell = ump_grid_open(grid);
    for (size_t i = 0; i < json_array_size(list); i++) {
        ump_text_put(cell, i ? " " : "");
        ump_write_json_value(json_array_get(list, i), cell);
    }
}

static void tabulate_orders(const ump_game *game, ump_grid *grid)
{
    ump_grid_add_row(grid, 0);
    for (int column = 0; column < COLUMNS; column++)
        ump_grid_add(grid, "%s", headings[column]);
    for (int i = 0; i < game->order_count; i++) {
        const ump_standing *order = &game->orders[i];
        json_t *line = ump_standing_line(game, i);
        grid->text.failed |= !line;
        ump_grid_add_row(grid, 0);
        ump_grid_add(grid, "%d", order->turn);
        ump_grid_add(grid, "%s", game->battle.scenario.sides[order->active].name);
        ump_grid_add(grid, "%s", game->battle.plan.phase_names[order->phase].name);
        ump_grid_add(grid, "%s", ump_json_text(line, "order"));
        add_list(grid, json_object_get(line, "dice"));
        ump_grid_add(grid, "%s", ump_json_text(line, "verdict"));
        ump_grid_add(grid, "%s", json_object_get(line, "by_umpire") ? "yes" : "");
        add_list(grid, json_object_get(line, "basis"));
        json_decref(line);
    }
}

/* A phase that ended with nothing to tell. */
static bool is_quiet(const ump_grid *orders, int row)
{
    return strcmp(ump_grid_at(orders, row, ORDER), "next") == 0 &&
           !*ump_grid_at(orders, row, RESULT);
}

/* Whether the row opens a turn, counting only the rows that are told. */
static bool opens_turn(const ump_grid *orders, int row, int *last_told)
{
    bool opens = strcmp(ump_grid_at(orders, row, TURN), ump_grid_at(orders, *last_told, TURN)) != 0;
    *last_told = row;
    return opens;
}

static void write_result(const ump_grid *orders, int row, ump_text *text)
{
    const char *dice = ump_grid_at(orders, row, DICE);
    ump_text_add(text, "%s%s%s%s", ump_grid_at(orders, row, RESULT), *dice ? " (dice " : "", dice,
                 *dice ? ")" : "");
    ump_text_put(text, *ump_grid_at(orders, row, BY_UMPIRE) ? " [by the umpire]" : "");
    ump_text_put(text, strstr(ump_grid_at(orders, row, BASIS), "house") ? " [house values]" : "");
}

static void write_title(const ump_game *game, ump_text *text)
{
    const char *name = ump_json_text(game->battle.document, "name");
    ump_text_add(text, "%s%s%s against %s", name, *name ? ": " : "",
                 game->battle.scenario.sides[0].name, game->battle.scenario.sides[1].name);
}

static void write_summary(const ump_game *game, ump_text *text)
{
    ump_write_standing(&game->battle.position, text);
    ump_text_add(text, ". Played under %s (%s). ", game->battle.plan.rules->title,
                 game->battle.plan.rules->author);
    ump_write_in_force(game->battle.plan.rules, text);
}

static void report_text(const ump_game *game, const ump_grid *orders, ump_text *text)
{
    ump_text words = {0};
    write_title(game, &words);
    ump_print_paragraph(&words, 0, text);
    write_summary(game, &words);
    ump_print_paragraph(&words, 0, text);
    for (int row = 1, told = 0; row < orders->row_count; row++) {
        if (is_quiet(orders, row))
            continue;
        if (opens_turn(orders, row, &told))
            ump_text_add(text, "\nTurn %s\n", ump_grid_at(orders, row, TURN));
        ump_text_put(text, "  ");
        ump_text_wrap(text, ump_grid_at(orders, row, ORDER), 4, UMP_PAGE_WIDTH);
        write_result(orders, row, &words);
        if (words.length)
            ump_print_paragraph(&words, 6, text);
    }
    ump_text_release(&words, text);
    ump_print_sides(&game->battle, text);
    ump_print_victory(&game->battle.position, text);
    json_t *luck = ump_luck_json(game);
    ump_print_luck(luck, text);
    json_decref(luck);
}

static void report_html(const ump_game *game, const ump_grid *orders, ump_text *html)
{
    ump_text words = {0};
    write_title(game, &words);
    ump_html_open(html, ump_text_string(&words), "dd{margin:0 0 .4rem 1.5rem}");
    ump_text_cut(&words, 0);
    write_summary(game, &words);
    ump_html_element(html, "p", "%s", ump_text_string(&words));
    if (game->battle.scenario.board)
        ump_board_svg(&game->battle, html);
    for (int side = 0; side < ump_count_armies(&game->battle.position); side++) {
        ump_grid grid = {0};
        ump_tabulate_side(&game->battle, side, &grid);
        ump_html_table(html, &grid);
    }
    ump_victory_html(&game->battle.position, html);
    json_t *luck = ump_luck_json(game);
    ump_luck_html(luck, html);
    json_decref(luck);
    int told = 0;
    for (int row = 1; row < orders->row_count; row++) {
        bool in_list = told > 0;
        if (is_quiet(orders, row))
            continue;
        if (opens_turn(orders, row, &told)) {
            ump_text_put(html, in_list ? "</dl>\n" : "");
            ump_html_element(html, "h2", "Turn %s", ump_grid_at(orders, row, TURN));
            ump_text_put(html, "<dl>\n");
        }
        ump_html_element(html, "dt", "%s", ump_grid_at(orders, row, ORDER));
        ump_text_cut(&words, 0);
        write_result(orders, row, &words);
        ump_html_element(html, "dd", "%s", ump_text_string(&words));
    }
    ump_text_put(html, told ? "</dl>\n" : "");
    ump_text_release(&words, html);
    ump_html_close(html);
}

static json_t *report_json(const ump_game *game)
{
    json_t *orders = json_array();
    for (int i = 0; i < game->order_count; i++) {
        json_t *line = ump_standing_line(game, i);
        json_object_del(line, "sum");
        ump_json_set(&line, "turn", json_integer(game->orders[i].turn));
        ump_json_set_text(&line, "side", game->battle.scenario.sides[game->orders[i].active].name);
        ump_json_set_text(&line, "phase",
                          game->battle.plan.phase_names[game->orders[i].phase].name);
        ump_json_push(&orders, line);
    }
    return json_pack("{sososo}", "log", orders, "victory", ump_victory_json(&game->battle.position),
                     "luck", ump_luck_json(game));
}

char *ump_game_render_report(const ump_game *game, ump_format format, ump_error **error)
{
    if (!(game ? ump_check_report_format(format, "a battle report", error) : ump_fail_null(error)))
        return NULL;
    if (format == UMP_JSON)
        return ump_json_write(report_json(game), false, error);
    ump_grid orders = {0};
    tabulate_orders(game, &orders);
    ump_text text = {.failed = orders.text.failed};
    if (ump_is_csv(format))
        ump_csv_write_file(&orders, format, &text);
    else
        (format == UMP_HTML ? report_html : report_text)(game, &orders, &text);
    ump_grid_free(&orders);
    return ump_text_take(&text, error);
}
