/* Which side is Prussian in a game of 1870, and what a roster is told of its slips. */
#include "1870_games.h"

static struct run new_game(const char *roster)
{
    scratch_file("armies.csv", roster);
    (void)remove("armies.jsonl");
    return run_umpire("game new armies.jsonl --ruleset 1870 --scenario armies.csv");
}

static void start_sides(const char *first, const char *second, const char *values)
{
    char text[512];
    (void)snprintf(text, sizeof text,
                   "{'format':1,'ruleset':'1870','sides':['%s','%s'],'game':{%s},'units':["
                   "{'name':'One','side':'%s'},{'name':'Two','side':'%s'}]}",
                   first, second, values, first, second);
    close_game();
    game = start_game(text, NULL);
}

/* The French, and then the Prussians. */
static const char *const nations[][2] = {{"Imperial French", "Royal Prussians"},
                                         {"Army of France", "Blue"},
                                         {"Red", "North Germans"},
                                         {"FRENCH", "Friedrich Karl"},
                                         {"Prince Napoleon", "die Preussen"}};

START_TEST(a_nation_is_known_anywhere_in_a_name)
{
    for (int swap = 0; swap < 2; swap++) {
        start_sides(nations[_i][swap], nations[_i][!swap], "");
        expect_values(game, swap ? "Two" : "One", "weapon=chassepot");
        expect_values(game, swap ? "One" : "Two", "weapon=needle-gun");
        ck_assert_ptr_null(ump_game_warning(game));
    }
}
END_TEST

START_TEST(a_guess_at_the_nations_is_told)
{
    struct run run = new_game("name,side\nOne,Blue\nTwo,Red\n");
    ck_assert_int_eq(run.status, 0);
    assert_contains(run.err, "Blue moves first and has needle guns, and Red has chassepots");
    free_run(&run);
}
END_TEST

START_TEST(the_side_that_is_said_to_be_prussian_moves_first)
{
    start_sides("Blue", "Red", "'prussians':'second-side'");
    ck_assert_ptr_null(ump_game_warning(game));
    expect_values(game, NULL, "active=Red");
    pass(4);
    says("next", "1,6", "The first move goes to Blue, and the first charge to Red");
}
END_TEST

START_TEST(a_unit_too_large_for_any_sector_is_refused_by_its_line)
{
    struct run run = new_game("name,side,strength\nOne,Prussians,15\nTwo,French,16\n");
    ck_assert_int_ne(run.status, 0);
    assert_contains(run.err, "armies.csv, line 3");
    assert_contains(run.err,
                    "Two has 16 men, who stand on 6 trays, and no sector holds more than 5");
    free_run(&run);
}
END_TEST

START_TEST(rifles_for_cavalry_are_pointed_out)
{
    struct run run =
        new_game("name,side,type,weapon\nOne,Prussians,,\nTwo,French,cavalry,chassepot\n");
    ck_assert_int_eq(run.status, 0);
    assert_contains(run.err, "Two is not infantry");
    free_run(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, close_game);
    tcase_add_loop_test(tests, a_nation_is_known_anywhere_in_a_name, 0, LENGTH(nations));
    tcase_add_test(tests, a_guess_at_the_nations_is_told);
    tcase_add_test(tests, the_side_that_is_said_to_be_prussian_moves_first);
    tcase_add_test(tests, a_unit_too_large_for_any_sector_is_refused_by_its_line);
    tcase_add_test(tests, rifles_for_cavalry_are_pointed_out);
}
