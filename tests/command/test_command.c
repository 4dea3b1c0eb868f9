/* The command, as a person or a script runs it. */
#include "support.h"

#include <stdio.h>

#define WOODS "1870 fire weapon=chassepot attackers=2 range=1 cover=woods"

static json_t *run_json(const char *arguments, int status)
{
    struct run run = run_umpire(arguments);
    ck_assert_msg(run.status == status, "%s exits %d: %.1000s", arguments, run.status, run.err);
    json_t *reply = parse_json(run.out);
    free_run(&run);
    return reply;
}

static const char *const same_ruling[] = {
    WOODS " --dice 4,6",
    WOODS " --dice 4 6",
    WOODS " --dice '4, 6'",
    "--dice=4,6 resolve " WOODS,
    "1870 FIRE Weapon=Chassepot troops=2 range=1 cover=WOODS --dice 4,6",
};

START_TEST(the_verdict_comes_first_and_then_the_working)
{
    struct run run = run_umpire(same_ruling[_i]);
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.err, "");
    ck_assert_ptr_eq(strstr(run.out, "3 men killed\n\n"), run.out);
    assert_contains(run.out, "Rifle fire\n");
    assert_contains(run.out, "Protective cover (our reading)\n");
    assert_contains(run.out, "Rifle fire: the firer throws 4, 6, for 3 + 0\n");
    free_run(&run);
}
END_TEST

START_TEST(a_ruling_has_its_fixed_fields)
{
    json_t *ruling = run_json(WOODS " --dice 4,6 --json", 0);
    ck_assert_str_eq(text_at(ruling, "status"), "resolved");
    ck_assert_double_eq(number_at(ruling, "outcome.defender_losses"), 3);
    ck_assert_double_eq(number_at(ruling, "dice.1"), 6);
    ck_assert(lists(ruling, "basis", "printed") && lists(ruling, "basis", "reading"));
    assert_contains(text_at(ruling, "steps.0.text"), "hits on 1-4");
    ck_assert_str_eq(text_at(ruling, "steps.0.rule"), "Rifle fire");
    ck_assert_str_eq(text_at(ruling, "steps.0.basis"), "printed");
    json_decref(ruling);
}
END_TEST

START_TEST(odds_have_their_fixed_fields)
{
    json_t *odds = run_json("odds tucker fire weapon=rifled attackers=4 range=5 --json", 0);
    ck_assert_str_eq(text_at(odds, "status"), "resolved");
    ck_assert_str_eq(text_at(odds, "method"), "exact");
    ck_assert(lists(odds, "basis", "printed"));
    ck_assert_double_eq_tol(number_at(odds, "mean.defender_losses"), 4, 1e-14);
    ck_assert_double_eq(number_at(odds, "outcomes.4.outcome.defender_losses"), 4);
    ck_assert_double_eq_tol(number_at(odds, "outcomes.4.probability"), 19.0 / 81, 1e-15);
    ck_assert_str_eq(text_at(odds, "outcomes.4.fraction"), "19/81");
    json_decref(odds);
}
END_TEST

/* Three or more figures fall in 22 volleys of 27. */
START_TEST(the_table_of_odds_has_bars_and_running_totals)
{
    struct run run = run_umpire("odds tucker fire weapon=rifled attackers=4 range=5");
    ck_assert_int_eq(run.status, 0);
    assert_contains(run.out, "at least");
    assert_contains(run.out, "19.75%  16/81    81.48%  █");
    free_run(&run);
}
END_TEST

START_TEST(the_seed_that_is_printed_repeats_the_ruling)
{
    static const char fire[] = "tucker fire weapon=rifled attackers=40 range=5 --json";
    json_t *first = run_json(fire, 0);
    char arguments[256];
    (void)snprintf(arguments, sizeof arguments, "%s --seed %s", fire, text_at(first, "seed"));
    json_t *second = run_json(arguments, 0);
    ck_assert(json_equal(first, second));
    json_decref(first);
    json_decref(second);
}
END_TEST

START_TEST(away_from_a_terminal_too_few_dice_exit_3)
{
    scratch_file("answer", "6\n");
    struct run run = run_umpire(WOODS " --dice 4 <answer");
    ck_assert_int_eq(run.status, 3);
    assert_contains(run.out, "throw 1 more die");
    free_run(&run);

    json_t *reply = run_json(WOODS " --dice 4 --json", 3);
    ck_assert_str_eq(text_at(reply, "status"), "needs_dice");
    ck_assert_double_eq(number_at(reply, "needs.dice"), 1);
    json_decref(reply);
}
END_TEST

/* Returns how many lines it ran. */
static size_t run_described_lines(const char *id)
{
    static const char prompt[] = "\n  umpire ";
    char arguments[512];
    (void)snprintf(arguments, sizeof arguments, "describe %s", id);
    struct run described = run_umpire(arguments);
    size_t count = 0;
    for (const char *line = strstr(described.out, prompt); line; line = strstr(line, prompt)) {
        line += strlen(prompt);
        (void)snprintf(arguments, sizeof arguments, "%.*s --seed 1", (int)strcspn(line, "\n"),
                       line);
        struct run run = run_umpire(arguments);
        ck_assert_msg(run.status == 0, "%s exits %d: %.1000s", arguments, run.status, run.err);
        free_run(&run);
        count++;
    }
    free_run(&described);
    return count;
}

START_TEST(every_line_that_describe_gives_can_be_run)
{
    json_t *listing = run_json("rulesets --json", 0);
    const json_t *rulesets = json_at(listing, "rulesets");
    ck_assert_uint_ge(json_array_size(rulesets), 5);
    for (size_t i = 0; i < json_array_size(rulesets); i++) {
        const json_t *ruleset = json_array_get(rulesets, i);
        ck_assert(json_is_array(json_at(ruleset, "variants")));
        ck_assert(json_is_array(json_at(ruleset, "scenarios")));
        ck_assert_uint_ge(run_described_lines(text_at(ruleset, "id")),
                          json_array_size(json_at(ruleset, "actions")));
    }
    json_decref(listing);
}
END_TEST

static const struct {
    const char *arguments, *shows;
} enquiries[] = {
    {"--version", "umpire " UMP_VERSION "\n"},
    {"--help", "Exit status"},
    {"odds --help", "umpire odds RULESET"},
    {"rulesets", "Leon Tucker"},
    {"describe tucker fire", "carbine, smoothbore, rifled"},
    {"tucker fire --help", "carbine, smoothbore, rifled"},
};

START_TEST(it_explains_itself)
{
    struct run run = run_umpire(enquiries[_i].arguments);
    ck_assert_int_eq(run.status, 0);
    assert_contains(run.out, enquiries[_i].shows);
    free_run(&run);
}
END_TEST

START_TEST(output_that_is_lost_is_a_failure)
{
    struct run run = run_umpire(WOODS " --dice 4,6 >&-");
    ck_assert_int_eq(run.status, 2);
    assert_contains(run.err, "standard output");
    free_run(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_verdict_comes_first_and_then_the_working, 0,
                        LENGTH(same_ruling));
    tcase_add_test(tests, a_ruling_has_its_fixed_fields);
    tcase_add_test(tests, odds_have_their_fixed_fields);
    tcase_add_test(tests, the_table_of_odds_has_bars_and_running_totals);
    tcase_add_test(tests, the_seed_that_is_printed_repeats_the_ruling);
    tcase_add_test(tests, away_from_a_terminal_too_few_dice_exit_3);
    tcase_add_test(tests, every_line_that_describe_gives_can_be_run);
    tcase_add_loop_test(tests, it_explains_itself, 0, LENGTH(enquiries));
    tcase_add_test(tests, output_that_is_lost_is_a_failure);
}
