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

static void tabulate_orders(json_t *log, ump_grid *grid)
{
    ump_grid_add_row(grid, 0);
    for (int column = 0; column < COLUMNS; column++)
        ump_grid_add(grid, "%s", headings[column]);
    for (size_t i = 0; i < json_array_size(log); i++) {
        json_t *entry = json_array_get(log, i);
        ump_grid_add_row(grid, 0);
        ump_grid_add(grid, "%d", (int)json_integer_value(json_object_get(entry, "turn")));
        ump_grid_add(grid, "%s", ump_json_text(entry, "side"));
        ump_grid_add(grid, "%s", ump_json_text(entry, "phase"));
        ump_grid_add(grid, "%s", ump_json_text(entry, "order"));
        add_list(grid, json_object_get(entry, "dice"));
        ump_grid_add(grid, "%s", ump_json_text(entry, "verdict"));
        ump_grid_add(grid, "%s", json_object_get(entry, "by_umpire") ? "yes" : "");
        add_list(grid, json_object_get(entry, "basis"));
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

static void write_title(const ump_battle *battle, ump_text *text)
{
    const char *name = ump_json_text(battle->document, "name");
    ump_text_add(text, "%s%s%s against %s", name, *name ? ": " : "", battle->scenario.sides[0].name,
                 battle->scenario.sides[1].name);
}

static void write_summary(const ump_battle *battle, ump_text *text)
{
    ump_write_viewer(&battle->position, text);
    ump_write_standing(&battle->position, text);
    ump_text_add(text, ". Played under %s (%s). ", battle->plan.rules->title,
                 battle->plan.rules->author);
    ump_write_in_force(battle->plan.rules, text);
}

static void report_text(const ump_battle *battle, const ump_grid *orders, json_t *luck,
                        ump_text *text)
{
    ump_text words = {0};
    write_title(battle, &words);
    ump_print_paragraph(&words, 0, text);
    write_summary(battle, &words);
    ump_print_paragraph(&words, 0, text);
    for (int row = 1, told = 0; row < orders->row_count; row++) {
        if (is_quiet(orders, row))
            continue;
        if (opens_turn(orders, row, &told))
            ump_text_add(text, "\nTurn %s\n", ump_grid_at(orders, row, TURN));
        const char *order = ump_grid_at(orders, row, ORDER);
        if (*order) {
            ump_text_put(text, "  ");
            ump_text_wrap(text, order, 4, UMP_PAGE_WIDTH);
        }
        write_result(orders, row, &words);
        if (words.length)
            ump_print_paragraph(&words, *order ? 6 : 2, text);
    }
    ump_text_release(&words, text);
    ump_print_sides(battle, text);
    ump_print_victory(&battle->position, text);
    if (luck)
        ump_print_luck(luck, text);
}

static void report_html(const ump_battle *battle, const ump_grid *orders, json_t *luck,
                        ump_text *html)
{
    ump_text words = {0};
    write_title(battle, &words);
    ump_html_open(html, ump_text_string(&words), "dd{margin:0 0 .4rem 1.5rem}");
    ump_text_cut(&words, 0);
    write_summary(battle, &words);
    ump_html_element(html, "p", "%s", ump_text_string(&words));
    if (battle->scenario.board)
        ump_board_svg(battle, html);
    for (int side = 0; side < ump_count_armies(&battle->position); side++) {
        ump_grid grid = {0};
        ump_tabulate_side(battle, side, &grid);
        ump_html_table(html, &grid);
    }
    ump_marks_html(&battle->position, html);
    ump_victory_html(&battle->position, html);
    if (luck)
        ump_luck_html(luck, html);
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

char *ump_render_battle_report(const ump_battle *battle, json_t *log, json_t *luck,
                               ump_format format, ump_error **error)
{
    if (format == UMP_JSON) {
        json_t *reply =
            json_pack("{soso}", "log", log, "victory", ump_victory_json(&battle->position));
        if (luck)
            ump_json_set(&reply, "luck", luck);
        return ump_json_write(reply, false, error);
    }
    ump_grid orders = {0};
    tabulate_orders(log, &orders);
    ump_text text = {.failed = !log || orders.text.failed};
    if (ump_is_csv(format))
        ump_csv_write_file(&orders, format, &text);
    else
        (format == UMP_HTML ? report_html : report_text)(battle, &orders, luck, &text);
    ump_grid_free(&orders);
    json_decref(log);
    json_decref(luck);
    return ump_text_take(&text, error);
}

void ump_date_log_entry(const ump_game *game, int order, json_t **entry)
{
    const ump_standing *standing = &game->orders[order];
    ump_json_set(entry, "turn", json_integer(standing->turn));
    ump_json_set_text(entry, "side", game->battle.scenario.sides[standing->active].name);
    ump_json_set_text(entry, "phase", game->battle.plan.phase_names[standing->phase].name);
}

static json_t *umpires_log_json(const ump_game *game)
{
    json_t *log = json_array();
    for (int i = 0; i < game->order_count; i++) {
        json_t *line = ump_standing_line(game, i);
        json_object_del(line, "sum");
        ump_date_log_entry(game, i, &line);
        ump_json_push(&log, line);
    }
    return log;
}

char *ump_game_render_report(const ump_game *game, ump_format format, ump_error **error)
{
    if (!(game ? ump_check_report_format(format, "a battle report", error) : ump_fail_null(error)))
        return NULL;
    json_t *luck = ump_is_csv(format) ? json_null() : ump_luck_json(game);
    return luck || ump_fail_memory(error)
               ? ump_render_battle_report(&game->battle, umpires_log_json(game), luck, format,
                                          error)
               : NULL;
}
