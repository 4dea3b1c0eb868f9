/* Solving for an even fight, against sums done by hand. */
#include "questions.h"

#define DUEL "morschauser firefight attackers=1 defenders=1 "
#define MUSKETS "morschauser fire unit=line-infantry range=1 "
#define RIFLES "1870 firefight attacker_weapon=needle-gun defender_weapon=chassepot defenders=4 "

/* Each kills on one face, so each wins 5 of the 11 throws that end it. */
START_TEST(equal_sides_are_exactly_even)
{
    json_t *reply = ask("solve morschauser firefight defenders=1 --for attackers");
    ck_assert_int_eq(json_array_size(json_at(reply, "solutions")), 1);
    assert_number(reply, "solutions.0.from", 1);
    assert_number(reply, "solutions.0.to", 1);
    ck_assert(json_is_true(json_at(reply, "solutions.0.exact")));
    assert_number(reply, "nearest.attacker_wins", 5.0 / 11);
    assert_number(reply, "nearest.defender_wins", 5.0 / 11);
    assert_text(reply, "trend", "rises");
    json_decref(reply);
}
END_TEST

/* 130 lies between two strides of the search, so it has to close in. */
START_TEST(an_answer_beyond_the_near_values_is_found)
{
    json_t *reply = ask("solve morschauser firefight defenders=130 --for attackers");
    assert_number(reply, "solutions.0.from", 130);
    ck_assert(json_is_true(json_at(reply, "solutions.0.exact")));
    assert_text(reply, "search", "sampled");
    json_decref(reply);
}
END_TEST

/* A unit kills a sixth, so 1.25 takes seven and a half. */
START_TEST(a_target_between_two_counts_is_bracketed)
{
    json_t *reply = ask(_i ? "solve " MUSKETS "--for attackers=1,100 --target 5/4"
                           : "solve " MUSKETS "--for attackers --target 1.25");
    assert_number(reply, "solutions.0.from", 7);
    assert_number(reply, "solutions.0.to", 8);
    assert_number(reply, "solutions.0.interpolated", 7.5);
    ck_assert(json_is_false(json_at(reply, "solutions.0.exact")));
    json_decref(reply);
}
END_TEST

/* (5/6)^3 is 58%, and (5/6)^4 is 48%. */
START_TEST(the_chance_of_one_value_aims_at_a_half)
{
    json_t *reply = ask("solve " MUSKETS "--for attackers --outcome defender_losses=0");
    assert_number(reply, "solutions.0.from", 3);
    assert_number(reply, "nearest.value", 4);
    assert_number(reply, "nearest.outcome", 625.0 / 1296);
    assert_text(reply, "trend", "falls");
    json_decref(reply);
}
END_TEST

START_TEST(a_figure_is_solved_for_on_top_of_the_settings)
{
    json_t *reply = ask("solve " MUSKETS "attackers=6 --for musket.kills_on --target 3");
    assert_number(reply, "solutions.0.from", 3);
    assert_number(reply, "stands_at", 1);
    assert_text(reply, "search", "complete");
    json_decref(reply);

    reply = ask("solve " MUSKETS "--set musket.kills_on=2 --for attackers --target 3");
    assert_number(reply, "solutions.0.from", 9);
    json_decref(reply);
}
END_TEST

/* Grape is worth 2 stands up to 7 inches, 3 up to 14 and 2 up to 21, and a stand kills 1. */
START_TEST(every_crossing_is_given_with_a_warning)
{
    json_t *reply = ask("solve tucker artillery shot=grape --for range --target 2.5");
    ck_assert_int_eq(json_array_size(json_at(reply, "solutions")), 2);
    assert_number(reply, "solutions.0.from", 7);
    assert_number(reply, "solutions.1.from", 14);
    assert_text(reply, "trend", "mixed");
    assert_contains(text_at(reply, "verdict"), "both rises and falls");
    assert_text(reply, "tried.22.status", "not_allowed");
    json_decref(reply);

    reply = ask("solve tucker artillery shot=grape --for range --target 3");
    ck_assert_int_eq(json_array_size(json_at(reply, "solutions")), 1);
    assert_number(reply, "solutions.0.from", 8);
    assert_number(reply, "solutions.0.to", 14);
    json_decref(reply);
}
END_TEST

/* The needle gun does not reach three sectors. */
START_TEST(no_number_makes_up_for_being_out_of_range)
{
    json_t *reply = ask("solve " RIFLES "range=3 --for attackers");
    ck_assert_int_eq(json_array_size(json_at(reply, "solutions")), 0);
    assert_number(reply, "nearest.defender_wins", 1);
    assert_text(reply, "trend", "flat");
    assert_contains(text_at(reply, "verdict"), "not even at any value of attackers that was tried");
    assert_text(reply, "house_values.0.key", "troop.men");
    json_decref(reply);
}
END_TEST

START_TEST(a_fight_that_nobody_can_win_is_not_even)
{
    json_t *reply = ask("solve " DUEL "defender_modifier=-1 --for attacker_modifier=-1,0");
    ck_assert_int_eq(json_array_size(json_at(reply, "solutions")), 0);
    assert_text(reply, "tried.0.status", "no_outcome");
    assert_number(reply, "tried.1.attacker_wins", 1);
    json_decref(reply);
}
END_TEST

/* In one round the attacker wins if he kills and is not killed. */
START_TEST(the_terms_of_the_fight_apply)
{
    json_t *reply = ask("solve " DUEL "--rounds 1 --for attacker_modifier");
    assert_number(reply, "nearest.attacker_wins", 5.0 / 36);
    json_decref(reply);
}
END_TEST

START_TEST(a_value_that_is_too_large_is_marked)
{
    json_t *reply = ask("solve morschauser firefight defenders=1500 --for attackers=1,2,1500");
    size_t count = json_array_size(json_at(reply, "tried"));
    assert_text(json_array_get(json_at(reply, "tried"), count - 1), "status", "too_large");
    ck_assert_int_eq(json_array_size(json_at(reply, "solutions")), 0);
    json_decref(reply);
}
END_TEST

static const struct said sayings[] = {
    {"solve " RIFLES "range=2 --for attackers", 0, "rests on house values"},
    {"solve " RIFLES "range=2 --for attackers --strict", 3, "--set or --chart: troop.men"},
    {"solve " RIFLES "range=9 --for attackers", 1, "neither side is in range"},
    {"solve " MUSKETS "--for attackers=6 --target 1 --csv", 0, "\n6,resolved,1,,,,yes"},
    {"solve " RIFLES "range=2", 2, "--for"},
    {"solve " RIFLES "--for attackers", 2, "range: is missing"},
    {"solve " RIFLES "range=2 --for atackers", 2, "Did you mean 'attackers'"},
    {"solve " RIFLES "range=2 --for troop.man", 2, "Did you mean 'troop.men'"},
    {"solve " RIFLES "range=2 --for attackers=0..3", 2, "too small"},
    {"solve " RIFLES "range=2 --for attackers=1..5000", 2, "at most 1000 values"},
    {"solve " RIFLES "range=2 attackers=4 --for weapons.needle-gun.long", 2, "faces of a die"},
    {"solve " DUEL "--for attackers --target 75", 2, "is not a chance"},
    {"solve " DUEL "--for attackers --outcome win", 2, "attacker_wins"},
    {"solve " DUEL "--for attackers --outcome defender_losses", 2, "target: is missing"},
    {"solve " MUSKETS "--for attackers", 2, "has no winner"},
    {"solve " MUSKETS "--for attackers --target 5%", 2, "is not a mean"},
    {"solve morschauser firefight defenders=1500 --for attackers=1500", 2, "too large"},
};

START_TEST(the_command_says_what_stands_in_the_way)
{
    expect_command(sayings[_i].arguments, sayings[_i].status, sayings[_i].words);
}
END_TEST

START_TEST(a_host_in_c_gets_the_verdict_and_may_not_simulate)
{
    ump_error *error = NULL;
    ump_rules *rules = open_rules("morschauser");
    ump_request *request = ump_request_parse(rules, "firefight defenders=3", &error);
    ump_report *report = ump_solve(rules, request, "attackers", NULL, &error);
    ck_assert_str_eq(ump_report_verdict(report), "The fight is even at attackers=3.");
    ump_report_free(report);

    ump_odds_options odds = {.size = sizeof odds, .trials = 100};
    ump_solve_options options = {.size = sizeof options, .odds = &odds};
    ck_assert_ptr_null(ump_solve(rules, request, "attackers", &options, &error));
    ck_assert_int_eq(ump_error_code(error), UMP_ERROR_USAGE);
    ck_assert_ptr_null(ump_solve(rules, NULL, "attackers", NULL, NULL));
    ck_assert_ptr_null(ump_solve(rules, request, NULL, NULL, NULL));
    ump_error_free(error);
    ump_request_free(request);
    ump_rules_free(rules);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, equal_sides_are_exactly_even);
    tcase_add_test(tests, an_answer_beyond_the_near_values_is_found);
    tcase_add_loop_test(tests, a_target_between_two_counts_is_bracketed, 0, 2);
    tcase_add_test(tests, the_chance_of_one_value_aims_at_a_half);
    tcase_add_test(tests, a_figure_is_solved_for_on_top_of_the_settings);
    tcase_add_test(tests, every_crossing_is_given_with_a_warning);
    tcase_add_test(tests, no_number_makes_up_for_being_out_of_range);
    tcase_add_test(tests, a_fight_that_nobody_can_win_is_not_even);
    tcase_add_test(tests, the_terms_of_the_fight_apply);
    tcase_add_test(tests, a_value_that_is_too_large_is_marked);
    tcase_add_loop_test(tests, the_command_says_what_stands_in_the_way, 0, LENGTH(sayings));
    tcase_add_test(tests, a_host_in_c_gets_the_verdict_and_may_not_simulate);
}
