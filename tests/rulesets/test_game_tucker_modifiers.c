/* Tucker's house modifiers, as a game applies them by itself. A musket's die costs a figure on 3
 * or 4, and two above that. A test routs on 0 or less, and disorganizes on 1 or 2. */
#include "games.h"

#define FOOT "'type': 'infantry', 'weapon': 'smoothbore'"

static const char roster[] =
    "{'format': 1, 'ruleset': 'tucker', 'sides': ['Blue', 'Red'], 'units': ["
    "{'name': 'Blue', 'side': 'Blue', " FOOT "},"
    "{'name': 'Pairs', 'side': 'Red', 'per_stand': 2, " FOOT "},"
    "{'name': 'Ligne', 'side': 'Red', " FOOT "}]}";

static const char table[] =
    "{'format': 1, 'ruleset': 'tucker', 'sides': ['Blue', 'Red'],"
    "'board': {'width': 30, 'height': 30, 'terrain': {'wall': ['5,11:15,11.25']}}, 'units': ["
    "{'name': 'Front', 'side': 'Blue', 'at': '10,14', " FOOT "},"
    "{'name': 'Wing', 'side': 'Blue', 'at': '16,10', 'facing': 'west', 'quality': 'veteran', " FOOT
    "},"
    "{'name': 'Ligne', 'side': 'Red', 'at': '10,10', 'facing': 'south', " FOOT "}]}";

static const struct {
    const char *variant, *loss, *order, *unit, *state;
} tests_of_four[] = {
    {"automatic-modifiers", "loss Ligne 6", "next", "Ligne", "state=disorganized"},
    {"automatic-modifiers", "loss Ligne 5", "next", "Ligne", "state=holds"},
    {"automatic-modifiers", "loss Ligne 5", "next modifier=-1", "Ligne", "state=disorganized"},
    {"automatic-modifiers", "loss Ligne 2", "next modifier=-1", "Ligne", "state=holds"},
    {"automatic-modifiers", "loss Pairs 2", "next modifier=-1", "Pairs", "state=disorganized"},
    {"automatic-modifiers", "loss Ligne 6", "morale Ligne half_lost=no", "Ligne", "state=holds"},
    {"house-modifiers", "loss Ligne 6", "next", "Ligne", "state=holds"}};

START_TEST(losses_tell_on_morale)
{
    ump_game *game = start_game(roster, tests_of_four[_i].variant);
    carry_out(game, tests_of_four[_i].loss, "");
    carry_out(game, tests_of_four[_i].order, "4");
    expect_values(game, tests_of_four[_i].unit, tests_of_four[_i].state);
    ump_game_free(game);
}
END_TEST

START_TEST(the_working_gives_the_loss_as_the_reason)
{
    ump_game *game = start_game(roster, "automatic-modifiers");
    carry_out(game, "loss Ligne 5", "");
    expect_order(game, "next", "4", "resolved", "'stand_lost' applies, since Ligne has lost 5 of");
    ump_game_free(game);
}
END_TEST

START_TEST(a_wall_covers_only_the_side_that_it_is_on)
{
    ump_game *game = start_game(table, "automatic-modifiers");
    expect_order(game, "fire Front at Ligne", "4,4,4,5", "resolved", "Ligne is behind the wall");
    expect_values(game, "Ligne", "strength=11");
    /* The flank and the veterans add 2. */
    expect_order(game, "fire Wing at Ligne", "1,1,1,3", "resolved",
                 "Wing is to the flank of Ligne");
    expect_values(game, "Ligne", "strength=6");
    ump_game_free(game);
}
END_TEST

START_TEST(outside_a_game_it_is_a_flag)
{
    expect_command("tucker morale --variant automatic-modifiers --dice 4", 0, "holds");
    expect_command("tucker morale half_lost --variant automatic-modifiers --dice 4", 0,
                   "disorganized");
}
END_TEST

START_TEST(automatic_play_verifies)
{
    expect_command("game new auto.jsonl --scenario hedgerow --variant automatic-modifiers --seed 1",
                   0, "Turn 1");
    expect_command("game auto auto.jsonl", 0, "The game is over");
    expect_command("game verify auto.jsonl", 0, "come out as recorded");
    expect_command("game verify auto.jsonl --set modifiers.stand_lost=0", 1, "differs");
}
END_TEST

START_TEST(its_sequence_cannot_be_replaced)
{
    scratch_file("phases.json",
                 "{\"format\": 1, \"ruleset\": \"tucker\", \"game\": {\"tests\": {}}}");
    expect_command("check phases.json --json", 2, "has a game of its own");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, losses_tell_on_morale, 0, LENGTH(tests_of_four));
    tcase_add_test(tests, the_working_gives_the_loss_as_the_reason);
    tcase_add_test(tests, a_wall_covers_only_the_side_that_it_is_on);
    tcase_add_test(tests, outside_a_game_it_is_a_flag);
    tcase_add_test(tests, automatic_play_verifies);
    tcase_add_test(tests, its_sequence_cannot_be_replaced);
}
