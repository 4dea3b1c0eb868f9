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
    char *text = ump_game_show(game, UMP_TEXT, NULL);
    assert_contains(text, maps[_i]);
    char *svg = ump_game_show(game, UMP_SVG, NULL);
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
    char *text = ump_game_show(game, UMP_TEXT, NULL);
    assert_contains(text, "A1↑B1↓");
    ump_free(text);
    ump_game_free(game);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, hexes_are_drawn_with_their_stagger, 0, 2);
    tcase_add_test(tests, units_that_share_a_character_of_a_table_keep_their_tags);
}
