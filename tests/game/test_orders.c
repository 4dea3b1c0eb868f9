/* The orders common to all games, mostly under a ruleset with no hooks. At 12 against 6, the
 * example chart reads AR, -, EX, DR, D1 and D2 for rolls of 1 to 6. */
#include "games.h"

#include <stdio.h>

static ump_game *game;

static void start_crt(void)
{
    game = start_game("{'format': 1, 'ruleset': 'crt', 'sides': ['Blue', 'Red'], 'turns': 2,"
                      " 'units': [{'name': 'Old Guard', 'side': 'Blue', 'strength': 12},"
                      " {'name': '1', 'side': 'Red', 'strength': 1},"
                      " {'name': '2', 'side': 'Red', 'strength': 5},"
                      " {'name': 'Militia', 'side': 'Red', 'strength': 6}]}",
                      NULL);
}

static void start_tucker(void)
{
    ump_game_free(game);
    game = start_game("{'format': 1, 'ruleset': 'tucker', 'sides': ['Blue', 'Red'], 'units': ["
                      " {'name': 'Foot', 'side': 'Blue', 'type': 'infantry', 'weapon': 'rifled'},"
                      " {'name': 'Line', 'side': 'Red', 'type': 'infantry', 'weapon': 'rifled'}]}",
                      NULL);
}

static void finish(void)
{
    ump_game_free(game);
}

START_TEST(strengths_add_up_and_losses_fall_in_the_order_named)
{
    carry_out(game, "combat \"Old Guard\" against 1 2", "6");
    expect_values(game, "1", "strength=0 state=eliminated");
    expect_values(game, "2", "strength=4 state=holds");
    expect_refusal(game, "combat old-guard against 1", "1 is out of the battle");
}

START_TEST(a_retreat_lasts_until_the_turn_passes)
{
    carry_out(game, "combat old-guard against militia", "4");
    expect_values(game, "Militia", "strength=6 state=retreats");
    carry_out(game, "next", "");
    expect_values(game, "Militia", "state=holds");
    expect_values(game, NULL, "turn=1 active=Red");
}

static const char *const spellings[] = {"COMBAT old_guard AT MILITIA",
                                        "  combat\t“Old Guard” against \"Militia\"\r\n",
                                        "combat right=0 \"old guard\" against Militia"};

START_TEST(an_order_is_read_as_people_type_it)
{
    carry_out(game, spellings[_i], "3");
    expect_values(game, "Old Guard", "strength=11");
    expect_values(game, "Militia", "strength=5");
}

static const char *const mistakes[][2] = {{"", "combat, next, loss, set"},
                                          {"combta old-guard against Militia", "combat"},
                                          {"combat old-guard against Milita", "Militia"},
                                          {"combat old-guard against Militia rigth=1", "right"},
                                          {"combat old-guard", "combat UNIT... against UNIT..."},
                                          {"combat Militia against Militia", "twice"},
                                          {"combat old-guard against Militia to c4", "no board"},
                                          {"loss Militia 7", "from 1 to 6"},
                                          {"loss Militia", "loss UNIT NUMBER"},
                                          {"loss Milita 1", "Militia"},
                                          {"set Militia", "sets nothing"},
                                          {"set Militia strength=2 state=rooted", "routed"},
                                          {"set Militia strenght=2", "strength"},
                                          {"set winner=Green", "Blue, Red, draw"},
                                          {"set Militia \xFF=1", "strength"}};

START_TEST(a_mistake_shows_the_choices_and_changes_nothing)
{
    expect_order(game, mistakes[_i][0], "", "error", mistakes[_i][1]);
    expect_values(game, "Militia", "strength=6");
}

START_TEST(an_order_waits_for_its_dice)
{
    expect_order(game, "combat old-guard against Militia", "", "needs_dice", "Old Guard");
    expect_order(game, "combat old-guard against Militia", "7", "error", "7");
}

START_TEST(the_odds_of_an_order_are_those_of_its_ruling)
{
    ump_odds *odds = ump_game_odds(game, "combat old-guard against Militia", NULL);
    json_t *reply = take_json(ump_odds_render(odds, UMP_JSON, NULL));
    ck_assert_double_eq_tol(number_at(reply, "mean.defender_losses"), (1 + 1 + 2) / 6.0, 1e-12);
    json_decref(reply);
    ump_odds_free(odds);
}

static void expect_by_umpire(int order, bool by_umpire)
{
    char path[32];
    json_t *report = take_json(ump_game_render_report(game, UMP_JSON, NULL));
    (void)snprintf(path, sizeof path, "log.%d.by_umpire", order);
    ck_assert_int_eq(json_is_true(json_at(report, path)), by_umpire);
    json_decref(report);
}

START_TEST(the_umpire_overrules_and_the_journal_says_so)
{
    carry_out(game, "combat old-guard against Militia attackers=3", "3");
    expect_values(game, "Old Guard", "strength=11");
    expect_by_umpire(0, false);
    carry_out(game, "combat old-guard against Militia defender_losses=2 defender_state=routed", "");
    expect_values(game, "Militia", "strength=4 state=routed");
    expect_refusal(game, "combat 2 against 1", "Add 'anyway'");
    carry_out(game, "combat 2 against 1 anyway", "6");
    carry_out(game, "loss 2 2", "");
    expect_values(game, "2", "strength=3");
    carry_out(game, "set turn=2 active=Red", "");
    for (int order = 1; order <= 4; order++)
        expect_by_umpire(order, true);
    ump_report *audit = ump_game_verify(game, NULL, NULL);
    ck_assert_int_eq(ump_report_status(audit), UMP_RESOLVED);
    ump_report_free(audit);
}

START_TEST(set_keeps_strength_and_state_in_step)
{
    carry_out(game, "set Militia full=4", "");
    expect_values(game, "Militia", "strength=4 full=4");
    carry_out(game, "set Militia strength=9", "");
    expect_values(game, "Militia", "strength=9 full=9");
    carry_out(game, "set Militia state=eliminated", "");
    expect_values(game, "Militia", "strength=0");
    expect_order(game, "set Militia state=holds", "", "error", "Set its strength too");
    carry_out(game, "set Militia strength=2", "");
    expect_values(game, "Militia", "strength=2 full=9 state=holds");
}

START_TEST(the_greater_share_wins_at_the_limit_of_turns)
{
    carry_out(game, "loss old-guard 3", "");
    carry_out(game, "loss Militia 2", "");
    for (int i = 0; i < 4; i++) {
        expect_values(game, NULL, "winner=none");
        carry_out(game, "next", "");
    }
    expect_values(game, NULL, "winner=Red");
    expect_refusal(game, "next", "game is over");
    ump_report_free(ump_game_undo(game, NULL));
    expect_values(game, NULL, "winner=none turn=2");
    carry_out(game, "loss old-guard 9", "");
    expect_values(game, NULL, "winner=Red");
}

START_TEST(the_report_has_a_row_for_each_order_that_stands)
{
    carry_out(game, "loss Militia 1", "");
    ump_report_free(ump_game_undo(game, NULL));
    carry_out(game, "next", "");
    carry_out(game, "loss Militia 2", "");
    char *csv = ump_game_render_report(game, UMP_CSV, NULL);
    assert_contains(csv, "\n1,Red,play,loss Militia 2,,Militia loses 2,yes,user");
    ck_assert_ptr_null(strstr(csv, "loss Militia 1"));
    ump_free(csv);
}

START_TEST(a_derived_request_cites_no_rule)
{
    start_tucker();
    json_t *reply = order_json(game, "fire Foot at Line range=4", NULL);
    json_t *steps = json_at(reply, "steps");
    int requests = 0;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        json_t *step = json_array_get(steps, i);
        if (!strstr(text_at(step, "text"), "weapon=rifled"))
            continue;
        ck_assert_str_eq(text_at(step, "rule"), "");
        requests++;
    }
    ck_assert_int_eq(requests, 1);
    json_decref(reply);
}

START_TEST(an_outcome_that_no_ruling_would_take_is_refused)
{
    start_tucker();
    expect_order(game, "next state=routed", "", "error", NULL);
}

static void start_on_a_table(void)
{
    ump_game_free(game);
    game =
        start_game("{'format': 1, 'ruleset': 'tucker', 'sides': ['Blue', 'Red'],"
                   " 'board': {'width': 30, 'height': 30}, 'units': ["
                   " {'name': 'Lancers A', 'side': 'Red', 'type': 'light-cavalry', 'at': '5,3'},"
                   " {'name': '42nd Foot', 'side': 'Blue', 'type': 'infantry', 'weapon': 'rifled', "
                   "'at': '15,10'},"
                   " {'name': 'Lancers B', 'side': 'Red', 'type': 'light-cavalry', 'at': '15,5'}]}",
                   NULL);
}

static const char *const shorthand[] = {"fire A1 at b2", "fire 42nd at lancers-b"};

START_TEST(a_unit_goes_by_its_tag_or_the_start_of_its_name)
{
    start_on_a_table();
    expect_order(game, "fire 42nd at lanc", "", "error", "unknown unit 'lanc'");
    expect_order(game, "fire A2 at B2", "", "error", "unknown unit 'A2'");
    carry_out(game, shorthand[_i], "3,3,1,1");
    expect_values(game, "Lancers B", "strength=10");
    assert_contains(ump_game_journal(game), "fire \\\"42nd Foot\\\" at ");
}

START_TEST(spare_dice_are_reported)
{
    json_t *reply = order_json(game, "combat old-guard against militia", "2,5,3");
    ck_assert_double_eq(number_at(reply, "unused_dice.0"), 5);
    ck_assert_double_eq(number_at(reply, "unused_dice.1"), 3);
    json_decref(reply);
}

static const char *const without_odds[][2] = {
    {"next", "has no ruling to give the odds of"},
    {"fire Foot at Lion range=4", "Did you mean 'Line'?"},
};

START_TEST(an_order_with_no_odds_says_why)
{
    start_tucker();
    ump_error *error = NULL;
    ck_assert_ptr_null(ump_game_odds(game, without_odds[_i][0], &error));
    assert_contains(ump_error_message(error), without_odds[_i][1]);
    ump_error_free(error);
}

START_TEST(what_does_not_suit_this_game_is_refused)
{
    enum { CALLS = 3 };
    ump_error *errors[CALLS] = {NULL};
    ump_rules *others = open_rules("grant");
    ck_assert_ptr_null(ump_game_render(game, UMP_SVG, &errors[0]));
    assert_contains(ump_error_message(errors[0]), "has no board to draw");
    ck_assert_ptr_null(ump_game_auto(game, 0, &errors[1]));
    assert_contains(ump_error_message(errors[1]), "only the umpire knows");
    ck_assert_ptr_null(ump_game_verify(game, others, &errors[2]));
    assert_contains(ump_error_message(errors[2]), "is a game of 'crt'");
    for (int i = 0; i < CALLS; i++)
        ump_error_free(errors[i]);
    ump_rules_free(others);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start_crt, finish);
    tcase_add_test(tests, strengths_add_up_and_losses_fall_in_the_order_named);
    tcase_add_test(tests, a_retreat_lasts_until_the_turn_passes);
    tcase_add_loop_test(tests, an_order_is_read_as_people_type_it, 0, LENGTH(spellings));
    tcase_add_loop_test(tests, a_mistake_shows_the_choices_and_changes_nothing, 0,
                        LENGTH(mistakes));
    tcase_add_loop_test(tests, a_unit_goes_by_its_tag_or_the_start_of_its_name, 0,
                        LENGTH(shorthand));
    tcase_add_test(tests, an_order_waits_for_its_dice);
    tcase_add_test(tests, the_odds_of_an_order_are_those_of_its_ruling);
    tcase_add_test(tests, the_umpire_overrules_and_the_journal_says_so);
    tcase_add_test(tests, set_keeps_strength_and_state_in_step);
    tcase_add_test(tests, the_greater_share_wins_at_the_limit_of_turns);
    tcase_add_test(tests, the_report_has_a_row_for_each_order_that_stands);
    tcase_add_test(tests, a_derived_request_cites_no_rule);
    tcase_add_test(tests, an_outcome_that_no_ruling_would_take_is_refused);
    tcase_add_test(tests, spare_dice_are_reported);
    tcase_add_loop_test(tests, an_order_with_no_odds_says_why, 0, LENGTH(without_odds));
    tcase_add_test(tests, what_does_not_suit_this_game_is_refused);
}
