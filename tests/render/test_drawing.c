/* Boards as text and as SVG. */
#include "games.h"

#include <stdio.h>
#include <stdlib.h>

static ump_game *hex_game(const char *stagger)
{
    char scenario[512];
    (void)snprintf(scenario, sizeof scenario,
                   "{'format': 1, 'ruleset': '1863', 'sides': ['Blue', 'Grey'],"
                   " 'board': {'width': 3, 'height': 2, 'stagger': '%s', 'levels': {'2': ['0102']},"
                   " 'terrain': {'woods': ['0201:0202'], 'road': ['0202']}}, 'units': ["
                   " {'name': 'A', 'side': 'Blue', 'at': '0101', 'strength': 1, 'command': 9},"
                   " {'name': 'B', 'side': 'Grey', 'at': '0302', 'strength': 1, 'command': 9}]}",
                   stagger);
    return start_game(scenario, NULL);
}

static double top_of(const char *svg, const char *hex)
{
    char start[64];
    (void)snprintf(start, sizeof start, "data-place=\"%s\" points=\"", hex);
    assert_contains(svg, start);
    return strtod(strchr(strstr(svg, start), ',') + 1, NULL);
}

START_TEST(hexes_are_drawn_with_their_stagger)
{
    static const char *const maps[] = {"01  A1↑       .\n"
                                       "         w\n"
                                       "02  .2        B1↑\n"
                                       "         =w\n",
                                       "01       w\n"
                                       "    A1↑       .\n"
                                       "02       =w\n"
                                       "    .2        B1↑\n"};
    ump_game *game = hex_game(_i ? "odd-low" : "even-low");
    char *text = ump_game_render(game, UMP_TEXT, NULL);
    assert_contains(text, maps[_i]);
    char *svg = ump_game_render(game, UMP_SVG, NULL);
    double hex = top_of(svg, "0102") - top_of(svg, "0101");
    ck_assert_double_gt(hex, 0);
    ck_assert_double_eq_tol(top_of(svg, "0201") - top_of(svg, "0101"), (_i ? -hex : hex) / 2, 0.2);
    ump_free(svg);
    ump_free(text);
    ump_game_free(game);
}

START_TEST(units_that_share_a_character_of_a_table_keep_their_tags)
{
    ump_game *game = start_game(
        "{'format': 1, 'ruleset': 'tucker', 'sides': ['Blue', 'Red'],"
        " 'board': {'width': 72, 'height': 48}, 'units': ["
        " {'name': 'A', 'side': 'Blue', 'type': 'infantry', 'weapon': 'rifled', 'at': '20,11.6',"
        " 'width': 6, 'depth': 1},"
        " {'name': 'B', 'side': 'Red', 'type': 'infantry', 'weapon': 'rifled', 'at': '20,10.4',"
        " 'width': 6, 'depth': 1, 'facing': 'south'}]}",
        NULL);
    char *text = ump_game_render(game, UMP_TEXT, NULL);
    assert_contains(text, "A1↑B1↓");
    ump_free(text);
    ump_game_free(game);
}

static const char *after(const char *text, const char *part)
{
    assert_contains(text, part);
    return strstr(text, part) + strlen(part);
}

/* The point that follows `start`, with a comma or a space between its two numbers. */
static void read_point(const char *text, const char *start, double point[2])
{
    char *end = NULL;
    point[0] = strtod(after(text, start), &end);
    point[1] = strtod(end + 1, NULL);
}

static void centre_of(const char *svg, const char *unit, double centre[2])
{
    read_point(after(svg, unit), "translate(", centre);
}

/* A wall beside b2, and the sector beyond it. */
static const char *const walls[][2] = {{"b2/c2", "c2"}, {"b2/b1", "b1"}, {"b2/a2", "a2"}};

START_TEST(a_wall_is_drawn_half_way_between_its_sectors)
{
    char scenario[512];
    (void)snprintf(
        scenario, sizeof scenario,
        "{'format': 1, 'ruleset': '1870', 'sides': ['Blue', 'Red'],"
        " 'board': {'width': 3, 'height': 3, 'terrain': {'wall': ['%s']}}, 'units': ["
        " {'name': 'A', 'side': 'Blue', 'at': 'b2'}, {'name': 'B', 'side': 'Red', 'at': '%s'}]}",
        walls[_i][0], walls[_i][1]);
    ump_game *game = start_game(scenario, NULL);
    char *text = ump_game_render(game, UMP_TEXT, NULL);
    assert_contains(after(text, "wall at "), walls[_i][1]);
    char *svg = ump_game_render(game, UMP_SVG, NULL);
    double units[2][2];
    double ends[2][2];
    centre_of(svg, "data-unit=\"A\"", units[0]);
    centre_of(svg, "data-unit=\"B\"", units[1]);
    read_point(svg, "<polyline points=\"", ends[0]);
    read_point(after(svg, "<polyline points=\""), " ", ends[1]);
    for (int axis = 0; axis < 2; axis++)
        ck_assert_double_eq_tol(ends[0][axis] + ends[1][axis], units[0][axis] + units[1][axis],
                                0.3);
    ump_free(svg);
    ump_free(text);
    ump_game_free(game);
}

START_TEST(a_site_is_marked_and_a_stack_is_spread_round_it)
{
    ump_game *game = start_game(
        "{'format': 1, 'ruleset': '1863', 'sides': ['Blue', 'Grey'], 'board': {'width': 3,"
        " 'height': 2, 'stagger': 'odd-low', 'sites': [{'kind': 'entrance', 'side': 'Grey', 'at': "
        "'0201'},"
        " {'kind': 'entrance', 'side': 'Blue', 'at': '0302'}]},"
        " 'units': [{'name': 'A', 'side': 'Grey', 'at': '0201'}, {'name': 'B', 'side': 'Grey', "
        "'at': '0201'},"
        " {'name': 'C', 'side': 'Blue', 'at': '0102'}]}",
        NULL);
    char *text = ump_game_render(game, UMP_TEXT, NULL);
    assert_contains(text, "* entrance of Grey at 0201");
    char *svg = ump_game_render(game, UMP_SVG, NULL);
    double a[2];
    double b[2];
    centre_of(svg, "data-unit=\"A\"", a);
    centre_of(svg, "data-unit=\"B\"", b);
    ck_assert_double_ge(b[0] - a[0],
                        strtod(after(after(svg, "data-unit=\"A\""), "width=\""), NULL));
    ck_assert_double_eq_tol(strtod(after(svg, "<circle cx=\""), NULL), (a[0] + b[0]) / 2, 0.2);
    ump_free(svg);
    ump_free(text);
    ump_game_free(game);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, hexes_are_drawn_with_their_stagger, 0, 2);
    tcase_add_test(tests, units_that_share_a_character_of_a_table_keep_their_tags);
    tcase_add_loop_test(tests, a_wall_is_drawn_half_way_between_its_sectors, 0, LENGTH(walls));
    tcase_add_test(tests, a_site_is_marked_and_a_stack_is_spread_round_it);
}
