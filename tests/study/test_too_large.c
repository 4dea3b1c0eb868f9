/* Work that is too large to be exact: how it is refused, and how it is simulated instead. */
#include "support.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#define FIGHT "morschauser firefight --finish "
#define MUSKET "morschauser fire unit=line-infantry range=1 "
#define FALLBACK " --or-simulate 200 --seed 7"

/* Of these four fights only the last, 1500 against 1500, is too large. */
#define MIXED "compare " FIGHT "attackers=1 --vary defenders=1,1500 --against attackers=1500"

static char *output_of(const char *arguments)
{
    struct run run = run_umpire(arguments);
    ck_assert_msg(run.status == 0, "%s: %s", arguments, run.err);
    free(run.err);
    return run.out;
}

static json_t *reply_to(const char *arguments)
{
    char *out = output_of(arguments);
    json_t *reply = parse_json(out);
    free(out);
    return reply;
}

static const struct {
    const char *arguments, *code, *where, *says;
} refusals[] = {
    {MIXED, "over_limit", "firefight", "the case 'attackers=1500' at defenders=1500 is too large"},
    {"compare " FIGHT "attackers=1500 defenders=1500", "over_limit", "firefight",
     "the case 'base' is too large"},
    {"compare " FIGHT "defenders=1500 --vary attackers=1,1500,1,1,1", "over_limit", "firefight",
     "the case 'base' at attackers=1500 is too large"},
    /* The estimate tries the ends and the middle, so this one is met on the way. */
    {"compare " MUSKET "--vary attackers=1,1000000,2,3,4", "over_limit", "fire",
     "the case 'base' at attackers=1000000 is too large"},
    {"compare " FIGHT "--vary attackers=201..300 --vary defenders=201..300", "over_limit",
     "compare",
     "at 10000 points, and the largest found is the case 'base' at attackers=300 defenders=300"},
    {"compare " MUSKET "--vary attackers=1,many,2,3,4", "bad_value", "attackers",
     "(in the case 'base' at attackers=many)"},
    {"compare " MUSKET "attackers=1 --against attackers=many", "bad_value", "attackers",
     "(in the case 'attackers=many')"},
    {"compare " FIGHT "defenders=1 --vary attackers=1,many" FALLBACK, "bad_value", "attackers",
     "(in the case 'base' at attackers=many)"},
};

START_TEST(a_refusal_names_the_case_and_the_point)
{
    char line[256];
    (void)snprintf(line, sizeof line, "%s --json", refusals[_i].arguments);
    struct run run = run_umpire(line);
    json_t *reply = parse_json(run.out);
    ck_assert_int_eq(run.status, 2);
    ck_assert_str_eq(text_at(reply, "error.code"), refusals[_i].code);
    ck_assert_str_eq(text_at(reply, "error.where"), refusals[_i].where);
    assert_contains(text_at(reply, "error.message"), refusals[_i].says);
    if (strcmp(refusals[_i].code, "over_limit") == 0)
        assert_contains(text_at(reply, "error.message"), "--or-simulate");
    json_decref(reply);
    free_run(&run);
}
END_TEST

START_TEST(only_what_is_too_large_is_simulated)
{
    json_t *reply = reply_to(MIXED FALLBACK " --json");
    ck_assert_str_eq(text_at(reply, "method"), "mixed");
    /* One die each: a kill and no reply is 5 throws of the 11 that kill. */
    ck_assert_double_eq_tol(number_at(reply, "rows.0.finish.attacker_wins"), 5.0 / 11, 1e-12);
    json_t *alone =
        reply_to("compare " FIGHT "attackers=1 --vary defenders=1 --against attackers=1500 --json");
    ck_assert(json_equal(json_at(reply, "rows.0"), json_at(alone, "rows.0")));
    ck_assert(!json_at(reply, "rows.1.method") && !json_at(reply, "rows.1.mean_interval"));

    json_t *large = json_at(reply, "rows.1.against.0");
    ck_assert_str_eq(text_at(large, "method"), "simulated");
    ck_assert_str_eq(text_at(large, "contrast_method"), "simulated");
    ck_assert_str_eq(text_at(large, "seed"), "7");
    ck_assert(number_at(large, "trials") == 200);
    /* The sides are alike, so each wins half. 0.15 is four standard errors. */
    ck_assert_double_eq_tol(number_at(large, "finish.attacker_wins"), 0.5, 0.15);
    ck_assert(number_at(large, "finish.intervals.attacker_wins.0") <
              number_at(large, "finish.attacker_wins"));
    json_decref(alone);
    json_decref(reply);
}
END_TEST

#define SIMULATED_BASE "compare " MUSKET "attackers=1000000 --against attackers=6" FALLBACK

START_TEST(an_exact_case_has_no_exact_contrast_with_a_simulated_base)
{
    json_t *reply = reply_to(SIMULATED_BASE " --json");
    ck_assert_ptr_null(json_at(reply, "rows.0.against.0.method"));
    ck_assert_str_eq(text_at(reply, "rows.0.against.0.contrast_method"), "simulated");
    json_decref(reply);
    /* Six dice kill one on average, and never as many as a million do. */
    expect_command(SIMULATED_BASE, 0, " 1.000 (~-16");
    expect_command(SIMULATED_BASE, 0, "~1.000\n");
    expect_command(SIMULATED_BASE " --csv", 0,
                   ",simulated,\nattackers=6,resolved,1,,1,exact,simulated\n");
}
END_TEST

START_TEST(each_format_marks_what_is_simulated)
{
    char *text = output_of(MIXED FALLBACK " --html page.html");
    assert_contains(text, "exact except where marked");
    assert_contains(text, "45.45%  100.00% (+54.55)\n");
    assert_contains(text, "attackers=1500: It is simulated at defenders=1500.");
    char *page = read_file("page.html");
    assert_contains(page, "Attacker wins (with simulated points)");
    assert_contains(page, "It is simulated at defenders=1500.");
    assert_contains(page, "(~+");
    char *table = output_of(MIXED FALLBACK " --csv");
    assert_contains(table, ",distance,method,contrast_method\n");
    assert_contains(table, ",exact,exact\n1500,base,");
    assert_contains(table, ",simulated,simulated\n");
    free(table);
    free(page);
    free(text);
}
END_TEST

static const struct {
    const char *with, *without;
} alike[] = {
    {"odds " FIGHT "attackers=3 defenders=2 --json", ""},
    {"odds " FIGHT "attackers=3 defenders=2", ""},
    {"compare " FIGHT "defenders=2 --vary attackers=1..5 --against defenders=3", ""},
    {"odds " FIGHT "attackers=1500 defenders=1500 --json", " --simulate 200 --seed 7"},
    {"odds " MUSKET "attackers=1000000 --csv", " --simulate 200 --seed 7"},
    {"compare " FIGHT "defenders=1500 --vary attackers=1500,1501", " --simulate 200 --seed 7"},
};

START_TEST(a_report_of_one_method_has_its_usual_form)
{
    char line[256];
    (void)snprintf(line, sizeof line, "%s" FALLBACK, alike[_i].with);
    char *with = output_of(line);
    (void)snprintf(line, sizeof line, "%s%s", alike[_i].with, alike[_i].without);
    char *without = output_of(line);
    ck_assert_msg(strcmp(with, without) == 0, "%s differs", alike[_i].with);
    free(with);
    free(without);
}
END_TEST

/* 300 against 300 is within the limit alone, but not within a thousandth of it. */
START_TEST(fights_beyond_their_share_are_simulated)
{
    json_t *reply = reply_to("compare " FIGHT "--vary attackers=1,300 --vary defenders=1..500 "
                             "--or-simulate 2 --json");
    ck_assert_ptr_null(json_at(reply, "rows.0.method"));
    ck_assert_ptr_null(json_at(reply, "rows.500.method"));
    ck_assert(number_at(reply, "rows.799.params.defenders") == 300);
    ck_assert_str_eq(text_at(reply, "rows.799.method"), "simulated");
    json_decref(reply);
}
END_TEST

START_TEST(a_batch_simulates_only_its_large_rows)
{
    scratch_file("rows.csv", "attackers,defenders\n1,1\n1500,1500\n");
    char *table =
        output_of("batch rows.csv --ruleset morschauser --action firefight" FALLBACK " --finish");
    char *large = strstr(table, "\n1500,1500,resolved,");
    ck_assert(large && strstr(table, ",exact,") && strstr(table, ",exact,") < large);
    assert_contains(large, ",simulated,");
    free(table);
}
END_TEST

START_TEST(the_two_ways_to_simulate_do_not_go_together)
{
    expect_command("odds " MUSKET "attackers=1 --simulate 9 --or-simulate 9", 2, "not both");
    expect_command("odds " MUSKET "attackers=1 --or-simulate 0", 2, "from 1");
    expect_command("odds " MUSKET "attackers=1 --or-simulate 1000000001", 2, "1000000000 trials");
}
END_TEST

START_TEST(a_host_is_told_the_trials_and_an_older_one_gets_none)
{
    ump_rules *rules = open_rules("morschauser");
    ump_request *small = ump_request_parse(rules, "firefight attackers=1 defenders=1", NULL);
    ump_request *large = ump_request_parse(rules, "firefight attackers=1500 defenders=1500", NULL);
    ump_odds_options options = {.size = sizeof options, .finish = true, .fallback_trials = 5};
    ump_odds *exact = ump_odds_new(rules, small, &options, NULL);
    ump_odds *simulated = ump_odds_new(rules, large, &options, NULL);
    ck_assert(exact && ump_odds_trials(exact) == 0 && ump_odds_trials(simulated) == 5);
    options.size = offsetof(ump_odds_options, fallback_trials);
    ck_assert_ptr_null(ump_odds_new(rules, large, &options, NULL));
    ump_odds_free(exact);
    ump_odds_free(simulated);
    ump_request_free(small);
    ump_request_free(large);
    ump_rules_free(rules);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_refusal_names_the_case_and_the_point, 0, LENGTH(refusals));
    tcase_add_test(tests, only_what_is_too_large_is_simulated);
    tcase_add_test(tests, an_exact_case_has_no_exact_contrast_with_a_simulated_base);
    tcase_add_test(tests, each_format_marks_what_is_simulated);
    tcase_add_loop_test(tests, a_report_of_one_method_has_its_usual_form, 0, LENGTH(alike));
    tcase_add_test(tests, fights_beyond_their_share_are_simulated);
    tcase_add_test(tests, a_batch_simulates_only_its_large_rows);
    tcase_add_test(tests, the_two_ways_to_simulate_do_not_go_together);
    tcase_add_test(tests, a_host_is_told_the_trials_and_an_older_one_gets_none);
}
