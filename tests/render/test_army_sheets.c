/* How armies are shown, drawn and written out. */
#include "games.h"

#include <stdio.h>

static ump_game *game_of(const char *ruleset, const char *scenario, const char *text)
{
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game_options options = {sizeof options, scenario, text, text ? strlen(text) : 0,
                                .ruleset = ruleset};
    ump_game *game = ump_game_new(catalog, &options, &error);
    ck_assert_msg(game, "%s\n%s", ump_error_render(error, UMP_TEXT), text ? text : scenario);
    ump_catalog_free(catalog);
    return game;
}

static void expect_shown(const ump_game *game, ump_format format, const char *part, int times)
{
    char *shown = ump_game_render(game, format, NULL);
    int count = 0;
    for (const char *at = strstr(shown, part); at; at = strstr(at + 1, part))
        count++;
    ck_assert_msg(count == times, "'%s' is %d times in:\n%.2000s", part, count, shown);
    ump_free(shown);
}

static const char corps[] = "name,side,type,strength,parent,player,arrives\n"
                            "A,Blue,,10,I > Left,Ann\n"
                            "B,Blue,,7,I > Right,Bob,3\n"
                            "C,Blue,,5,I > Left,Ann\n"
                            "Chief,Blue,general,,I\n"
                            "D,Red,,4,I\n"
                            "Mill,Neutral,,2\n";

START_TEST(formations_and_sides_are_totalled_without_generals)
{
    ump_game *game = game_of("crt", "mine", corps);
    carry_out(game, "loss A 3", "");
    expect_shown(game, UMP_TEXT,
                 "Blue     strength\n"
                 "I           19/22  7 yet to arrive\n"
                 "  Chief            general\n"
                 "  Left      12/15  played by Ann\n"
                 "    A        7/10\n"
                 "    C         5/5\n"
                 "  Right       7/7  7 yet to arrive; played by Bob\n"
                 "    B         7/7  arrives on turn 3\n"
                 "In all      19/22  7 yet to arrive\n",
                 1);
    expect_shown(game, UMP_TEXT, "Neutral  strength\nMill ", 1);
    carry_out(game, "merge C at A", "");
    json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
    ck_assert_uint_eq(json_array_size(json_at(shown, "units")), 5);
    ck_assert_uint_eq(json_array_size(json_at(shown, "formations")), 4);
    ck_assert_str_eq(text_at(shown, "units.0.parent"), "Left");
    ck_assert_str_eq(text_at(shown, "formations.1.parent"), "I");
    ck_assert_int_eq(number_at(shown, "formations.1.strength"), 10 - 3 + 5);
    ck_assert_int_eq(number_at(shown, "totals.0.full"), 10 + 7 + 5);
    ck_assert_int_eq(number_at(shown, "totals.1.full"), 4);
    json_decref(shown);
    ump_game_free(game);
}

START_TEST(markers_are_said_in_words_and_not_written_out)
{
    ump_game *game = game_of("grant", "mine", "name,side\nA,Blue\nB,Red\n");
    carry_out(game, "set A first_volley_gone=yes fired=yes", "");
    expect_shown(game, UMP_TEXT, "first_volley_gone", 0);
    expect_shown(game, UMP_TEXT, "has fired this turn", 1);
    expect_shown(game, UMP_CSV, "fired", 0);
    ump_game_free(game);
}

/* A ruleset, and the cells of a unit under "type,strength,full". */
static const char *const fighters[][2] = {
    {"crt", "armour,3,8"},   {"tucker", "infantry,7,12"}, {"grant", "cavalry,7,12"},
    {"1870", "infantry,5,"}, {"1863", "cavalry,1,2"},     {"morschauser", "line-infantry,1,1"}};

static json_t *units_of(const ump_game *game)
{
    json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
    json_t *units = json_incref(json_at(shown, "units"));
    json_array_append(units, json_at(shown, "game.note"));
    json_decref(shown);
    return units;
}

START_TEST(the_roster_as_it_stands_starts_the_same_armies)
{
    const char *const *fighter = fighters[_i / 2];
    char text[600];
    (void)snprintf(text, sizeof text,
                   "name,side,parent,player,arrives,label: fuel,cost,notes,type,strength,full\n"
                   "=1+1,Blue,I > Total,Ann,,low,1.5,\"wet; \"\"cold\"\"\",%s\n"
                   "B,Blue,,,4,,03,,%s\nC,Blue,,,,,,,%s\nChief,Blue,I,,,,,,general\n"
                   "D,Red,D,,,,,,%s\nE,Red,,,later,,,,%s\nMill,Neutral,,,,,,,%s\n",
                   fighter[1], fighter[1], fighter[1], fighter[1], fighter[1], fighter[1]);
    ump_game *game = game_of(fighter[0], "mine", text);
    carry_out(game, "set C strength=0", "");
    carry_out(game, "set =1+1 state=disorganized", "");
    carry_out(game, "rename B Total", "");
    carry_out(game, "note \"Rain, all day\"", "");
    char *written = ump_game_render(game, _i % 2 ? UMP_CSV_SEMICOLONS : UMP_CSV, NULL);
    ck_assert_ptr_null(strstr(written, "\n="));
    ump_game *next = game_of(fighter[0], "next", written);
    json_t *before = units_of(game);
    json_t *after = units_of(next);
    ck_assert_uint_eq(json_array_size(before), 7 + 1);
    ck_assert_msg(json_equal(before, after), "%s\n%s", written, json_dumps(after, 0));
    json_decref(before);
    json_decref(after);
    ump_free(written);
    ump_game_free(game);
    ump_game_free(next);
}

START_TEST(a_battle_on_a_board_is_written_out_at_any_stage)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    json_t *listing = take_json(ump_catalog_render(catalog, UMP_JSON, NULL));
    for (size_t i = 0; i < json_array_size(json_at(listing, "rulesets")); i++) {
        json_t *ruleset = json_array_get(json_at(listing, "rulesets"), i);
        if (!json_at(ruleset, "scenarios.0"))
            continue;
        ump_game *game = game_of(NULL, text_at(ruleset, "scenarios.0"), NULL);
        for (int stage = 0; stage < 4; stage++) {
            ump_report_free(ump_game_auto(game, 25, NULL));
            char *written = ump_game_render(game, UMP_CSV, NULL);
            ump_game *next = game_of(text_at(ruleset, "id"), "next", written);
            char *again = ump_game_render(next, UMP_CSV, NULL);
            ck_assert_str_eq(written, again);
            ump_free(written);
            ump_free(again);
            ump_game_free(next);
        }
        ump_game_free(game);
    }
    json_decref(listing);
    ump_catalog_free(catalog);
}

START_TEST(a_status_sheet_has_boxes_and_keeps_text_as_text)
{
    ump_game *game = game_of("crt", "mine",
                             "name,side,strength,full,parent,player,<i>,notes\n"
                             "<i>,<i>,5,8,<i,<i>,<i>,<i>\nB,Red,395,600\n");
    carry_out(game, "note <i>wet</i>", "");
    expect_shown(game, UMP_HTML, "<i", 0);
    expect_shown(game, UMP_HTML, "10 to a box", 1);
    expect_shown(game, UMP_HTML, "class=\"box\"", 5 + 40);
    expect_shown(game, UMP_HTML, "class=\"lost\"", 3 + 20);
    ump_game_free(game);
}

START_TEST(a_board_shows_who_is_there_by_the_tags_that_orders_use)
{
    ump_game *game = start_game(
        "{'format':1,'ruleset':'tucker','sides':['Blue','Red'],'board':{'width':36,'height':24},"
        "'units':[{'name':'Late','side':'Blue','type':'infantry','at':'5,20','arrives':3},"
        "{'name':'Mill','side':'Neutral','type':'infantry','at':'18,12'},"
        "{'name':'Chief','side':'Blue','type':'general','at':'30,20'},"
        "{'name':'Foe','side':'Red','type':'infantry','at':'18,3'}]}",
        NULL);
    expect_shown(game, UMP_TEXT, "X1↑", 0);
    expect_shown(game, UMP_TEXT, "A1↑", 1);
    expect_shown(game, UMP_TEXT, "A1 is neutral; A2 is a general", 1);
    expect_shown(game, UMP_SVG, "data-unit=", 3);
    expect_shown(game, UMP_SVG, " Neutral</text>", 1);
    carry_out(game, "loss A1 1", "");
    expect_values(game, "Mill", "strength=11");
    ump_game_free(game);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, formations_and_sides_are_totalled_without_generals);
    tcase_add_test(tests, markers_are_said_in_words_and_not_written_out);
    tcase_add_loop_test(tests, the_roster_as_it_stands_starts_the_same_armies, 0,
                        2 * LENGTH(fighters));
    tcase_add_test(tests, a_battle_on_a_board_is_written_out_at_any_stage);
    tcase_add_test(tests, a_status_sheet_has_boxes_and_keeps_text_as_text);
    tcase_add_test(tests, a_board_shows_who_is_there_by_the_tags_that_orders_use);
}
