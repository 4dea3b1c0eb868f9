/* Games of counters under crt: combat factors, steps, and the move that the game supplies. */
#include "declared_games.h"

#include <stdlib.h>

static const char chart[] =
    "d6,1:1,2:1,3:1,4:1\n1-3,NE,NE,DH,AH\n4-6,NE,DE,NE,NE\n\n"
    "legend,attacker_losses,defender_losses\nNE\nDH,,half\nDE,,all\nAH,50%\n\n"
    "modifier,shift\nriver,1 left\ncity,1 left\n";

static const char scenario[] =
    "{'format': 1, 'ruleset': 'crt', 'sides': ['Blue', 'Red'], 'turns': 4,"
    "'board': {'width': 8, 'height': 8,"
    "          'terrain': {'woods': ['a6:c6'], 'lake': ['a8'], 'river': ['e4/e5']}}, 'units': ["
    "{'name': 'Tanks', 'side': 'Blue', 'strength': 2, 'attack': 9, 'defence': 4, 'at': 'e5'},"
    "{'name': 'Mob', 'side': 'Blue', 'strength': 6, 'attack': 3, 'defence': 1, 'at': 'd4'},"
    "{'name': 'Scouts', 'side': 'Blue', 'strength': 1, 'attack': 1, 'defence': 1, 'at': 'b7'},"
    "{'name': 'Foe', 'side': 'Red', 'strength': 4, 'attack': 3, 'defence': 3, 'at': 'e4'}]}";

static void write_variant(const char *move)
{
    char text[LONGEST];
    (void)snprintf(
        text, sizeof text,
        "{'format': 1, 'ruleset': 'crt', 'charts': {'results': 'chart.csv'}, 'game': {"
        "'board': 'squares', 'traits': {'attack': {}, 'defence': {}, 'mp': {'default': 3}},"
        "'terrain': {'woods': {'cost': 2}, 'lake': {'impassable': true}, 'river': {'edge': true}},"
        "'phases': {'all': {'orders': ['move', 'combat']}},"
        "'orders': {'move': {%s},"
        "           'combat': {'takes': {'attackers': 'attack', 'defenders': 'defence'}}}}}",
        move);
    scratch_file("chart.csv", chart);
    json_file("counters.json", text);
}

static void start(const char *move)
{
    write_variant(move);
    start_game(scenario, "--variant counters.json", "Turn 1");
}

static const char *const combats[][2] = {
    /* 9 to 3 is 3:1, and half of 4 steps is 2. */
    {"Tanks at Foe river=no --dice 1", "Result DH, defender loses 2"},
    /* The river makes it 2:1, and all is 4 steps. */
    {"Tanks at Foe --dice 4", "Result DE, defender loses 4, defender eliminated"},
    {"Tanks at Foe --dice 4", "since it lies between Tanks and Foe"},
    /* 12 to 3 is 4:1, and half of 2 + 6 steps is 4. */
    {"Tanks Mob at Foe river=no --dice 1",
     "Tanks and Mob against Foe: Result AH, attacker loses 4"},
    {"Mob at Foe --dice 1", "3 against 3: column 1:1"}};

START_TEST(factors_find_the_column_and_steps_take_the_losses)
{
    char words[LONGEST];
    start("");
    (void)snprintf(words, sizeof words, "combat %s", combats[_i][0]);
    order(words, 0, combats[_i][1]);
    expect_command("game verify game.jsonl", 0, "out as recorded");
}
END_TEST

START_TEST(a_move_has_its_allowance_from_a_trait_or_a_number)
{
    start(_i ? "'allowance': 3" : "'allowance': 'mp'");
    order("move Scouts to b4", 1, "costs 4, and Scouts may move 3"); /* 2 + 1 + 1 */
    order("move Scouts to a8", 1, "cannot stand in the lake");
    order("move Tanks to d4", 1, "Mob is there");
    expect_command("game legal game.jsonl Scouts", 0, "move Scouts to b5");
    order("move Scouts to b5", 0, "costs 3 of the 3");
    order("move Scouts to b4", 1, "has had its order");
    expect_command("game auto game.jsonl", 0, "The game is over");
    expect_command("game verify game.jsonl", 0, "out as recorded");
}
END_TEST

START_TEST(with_no_allowance_the_umpires_word_stands)
{
    start("");
    order("move Scouts to b1", 0, "costs 7, and the rules set no limit");
}
END_TEST

START_TEST(a_straight_move_faces_straight_ahead)
{
    static const char *const moves[][2] = {
        {"g1", "north"}, {"g7", "south"}, {"d7", "west"}, {"h7", "east"}};
    char words[LONGEST];
    start("'free': true");
    order("set Scouts at=g4", 0, "resolved");
    for (int i = 0; i < LENGTH(moves); i++) {
        order("set Scouts facing=ne", 0, "resolved");
        (void)snprintf(words, sizeof words, "move Scouts to %s", moves[i][0]);
        order(words, 0, "resolved");
        (void)snprintf(words, sizeof words, "\"facing\":\"%s\"}}},\"sum\"", moves[i][1]);
        char *journal = read_file("game.jsonl");
        assert_contains(journal, words);
        free(journal);
    }
}
END_TEST

START_TEST(slips_are_pointed_out)
{
    write_variant("");
    start_game(scenario, "--variant counters.json --json",
               "match no terrain (city), and some terrain turns on no modifier (woods)");
    expect_command("check field.json --json", 2, "is a scenario");
    write_variant("'allowance': 'mps'");
    expect_command("check counters.json --json", 2, "Did you mean 'mp'");
    json_file("bad.json", "{'format': 1, 'ruleset': 'crt', 'game': {'tests': ['morale']}}");
    expect_command("check bad.json --json", 2, "{\\\"morale\\\": {}}");
}
END_TEST

START_TEST(a_distance_is_not_a_range)
{
    json_file("club.json", "{'format': 1, 'id': 'club', 'script': ['function actions.shoot() end'],"
                           "'actions': {'shoot': {'params': {'attackers': {}, 'distance': {}},"
                           "'outcome': {'defender_losses': {}}}}, 'game': {'board': 'squares'}}");
    start_game(
        "{'format': 1, 'sides': ['Blue', 'Red'], 'board': {'width': 4, 'height': 4}, 'units': ["
        "{'name': 'One', 'side': 'Blue', 'strength': 1, 'at': 'a1'},"
        "{'name': 'Foe', 'side': 'Red', 'strength': 1, 'at': 'a4'}]}",
        "--rules club.json --json", "rename its parameter 'distance' to 'range'");
    order("shoot One at Foe", 1, "a parameter called 'range'");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, factors_find_the_column_and_steps_take_the_losses, 0,
                        LENGTH(combats));
    tcase_add_loop_test(tests, a_move_has_its_allowance_from_a_trait_or_a_number, 0, 2);
    tcase_add_test(tests, with_no_allowance_the_umpires_word_stands);
    tcase_add_test(tests, a_straight_move_faces_straight_ahead);
    tcase_add_test(tests, slips_are_pointed_out);
    tcase_add_test(tests, a_distance_is_not_a_range);
}
