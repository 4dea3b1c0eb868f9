/* Simulation: that it agrees with exact odds, repeats from its seed, and says what it is. */
#include "support.h"

#include <math.h>

enum { TRIALS = 10000 };

static const struct {
    const char *ruleset, *request;
} fights[] = {
    {"morschauser", "firefight attackers=5 defenders=4"},
    {"morschauser", "firefight attackers=20 defenders=2"},
    {"1870", "firefight attackers=4 defenders=5 range=2 defender_cover=woods"},
    {"1870", "melee attackers=4 defenders=4"},
    {"tucker", "firefight attackers=3 defenders=2"},
    {"tucker", "firefight attackers=3 defenders=2 morale"},
    {"tucker", "melee attackers=5 defenders=4 morale"},
    {"1863", "firefight attackers=8 defenders=6"},
    {"1863", "melee attackers=9 defenders=4"},
    {"grant", "firefight attackers=12 defenders=9 range=14 first_volley morale"},
    {"grant", "melee attacker=cavalry defender=infantry attackers=3 defenders=4 impetus"},
    {"grant", "charge attackers=4 defenders=6 ranks=2 distance=12 first_volley"},
    {"crt", "combat attackers=7 defenders=3"},
};

static const ump_odds_options ways[] = {
    {.finish = false},
    {.finish = true},
    {.finish = true, .rounds = 2},
    {.finish = true, .attacker_breaks = 2, .defender_breaks = 3},
};

/* The interval's whole width is about four standard errors. */
static void assert_agree(const json_t *exact, const json_t *simulated, json_t *intervals)
{
    ck_assert(json_object_size(intervals) >= 2);
    for (void *at = json_object_iter(intervals); at; at = json_object_iter_next(intervals, at)) {
        const char *key = json_object_iter_key(at);
        const json_t *interval = json_object_iter_value(at);
        ck_assert_msg(fabs(number_at(exact, key) - number_at(simulated, key)) <=
                          number_at(interval, "1") - number_at(interval, "0") + 1e-9,
                      "%s is %g, but %g in simulation", key, number_at(exact, key),
                      number_at(simulated, key));
    }
}

START_TEST(simulation_agrees_with_exact_odds)
{
    ump_rules *rules = open_rules(fights[_i / LENGTH(ways)].ruleset);
    const char *request = fights[_i / LENGTH(ways)].request;
    ump_odds_options options = ways[_i % LENGTH(ways)];
    options.size = sizeof options;
    json_t *exact = odds_json(rules, request, &options);
    options.trials = TRIALS;
    options.seed = 1;
    json_t *simulated = odds_json(rules, request, &options);

    ck_assert_str_eq(text_at(exact, "method"), "exact");
    ck_assert_str_eq(text_at(simulated, "method"), "simulated");
    ck_assert(!json_at(exact, "outcomes.0.interval") && !json_at(simulated, "outcomes.0.fraction"));
    assert_agree(json_at(exact, "mean"), json_at(simulated, "mean"),
                 json_at(simulated, "mean_interval"));
    if (options.finish)
        assert_agree(json_at(exact, "finish"), json_at(simulated, "finish"),
                     json_at(simulated, "finish.intervals"));
    json_decref(exact);
    json_decref(simulated);
    ump_rules_free(rules);
}
END_TEST

/* Some of these throw only tallies, which a simulation replays without the resolver. */
START_TEST(a_simulation_is_so_many_seeded_rulings)
{
    enum { RULINGS = 500 };
    ump_rules *rules = open_rules(fights[_i].ruleset);
    ump_request *request = ump_request_parse(rules, fights[_i].request, NULL);
    ump_dice *dice = ump_dice_seeded(3, NULL);
    ump_ruling *ruling = ump_ruling_new(0, NULL);
    int field = ump_request_field(request, "defender_losses", NULL);
    double total = 0;
    for (int i = 0; i < RULINGS; i++) {
        ump_resolve(rules, request, dice, ruling, NULL);
        total += ump_ruling_number(ruling, field);
    }
    ump_odds_options options = {.size = sizeof options, .trials = RULINGS, .seed = 3};
    json_t *odds = odds_json(rules, fights[_i].request, &options);
    ck_assert_double_eq_tol(number_at(odds, "mean.defender_losses"), total / RULINGS, 1e-12);
    json_decref(odds);
    ump_ruling_free(ruling);
    ump_dice_free(dice);
    ump_request_free(request);
    ump_rules_free(rules);
}
END_TEST

static json_t *simulate_volley(uint64_t seed)
{
    ump_rules *rules = open_rules("morschauser");
    ump_odds_options options = {.size = sizeof options, .trials = TRIALS, .seed = seed};
    json_t *odds = odds_json(rules, "fire unit=line-infantry attackers=48 range=1", &options);
    ump_rules_free(rules);
    return odds;
}

/* The ones among 48 dice have a mean of 8 and a variance of 48 * 1/6 * 5/6. */
START_TEST(intervals_are_as_wide_as_the_binomial_says)
{
    json_t *odds = simulate_volley(7);
    double margin = 1.96 * sqrt(48 * 5 / 36.0 / TRIALS);
    double mean = number_at(odds, "mean.defender_losses");
    ck_assert_double_eq_tol(mean, 8, 2 * margin);
    ck_assert_double_eq_tol(number_at(odds, "mean_interval.defender_losses.1") - mean, margin,
                            0.1 * margin);
    double p = number_at(odds, "outcomes.7.probability");
    ck_assert_double_eq_tol(number_at(odds, "outcomes.7.interval.1") -
                                number_at(odds, "outcomes.7.interval.0"),
                            2 * 1.96 * sqrt(p * (1 - p) / TRIALS), 2.0 / TRIALS);
    json_decref(odds);
}
END_TEST

/* Most of these are skewed, and in some every trial often gives the same. */
static const struct {
    const char *ruleset, *request, *field;
    bool finish;
} estimates[] = {
    {"tucker", "fire weapon=rifled attackers=12 range=3 defender_strength=4", "defender_losses",
     false},
    {"tucker", "fire weapon=rifled attackers=8 range=3 defender_strength=4", "defender_losses",
     false},
    {"1870", "fire weapon=chassepot attackers=1 range=2 cover=woods", "defender_losses", false},
    {"morschauser", "fire unit=line-infantry attackers=48 range=1", "defender_losses", false},
    {"crt", "combat attackers=20 defenders=40", "attacker_losses", false},
    {"morschauser", "firefight attackers=12 defenders=5", "defender_losses", true},
    {"tucker", "melee attackers=6 defenders=1 morale", "attacker_losses", true},
};

static bool covers(const json_t *interval, double truth)
{
    return number_at(interval, "0") <= truth + 1e-12 && truth <= number_at(interval, "1") + 1e-12;
}

/* An interval that covers in 95% of runs does so in fewer than 184 of 200 once in 40 times. */
START_TEST(intervals_cover_the_exact_odds)
{
    enum { RUNS = 200, ENOUGH = 184 };
    const char *request = estimates[_i / 2].request;
    const char *field = estimates[_i / 2].field;
    ump_rules *rules = open_rules(estimates[_i / 2].ruleset);
    ump_odds_options options = {.size = sizeof options, .finish = estimates[_i / 2].finish};
    json_t *exact = odds_json(rules, request, &options);
    int means = 0;
    int rounds = 0;
    int wins = 0;
    options.trials = _i % 2 ? 1000 : 30;
    for (options.seed = 0; options.seed < RUNS; options.seed++) {
        json_t *odds = odds_json(rules, request, &options);
        const json_t *interval = json_at(json_at(odds, "mean_interval"), field);
        ck_assert(number_at(interval, "0") >= 0 &&
                  number_at(interval, "1") > number_at(interval, "0"));
        means += covers(interval, number_at(json_at(exact, "mean"), field));
        rounds += !options.finish || covers(json_at(odds, "finish.intervals.expected_rounds"),
                                            number_at(exact, "finish.expected_rounds"));
        wins += !options.finish || covers(json_at(odds, "finish.intervals.attacker_wins"),
                                          number_at(exact, "finish.attacker_wins"));
        json_decref(odds);
    }
    ck_assert_int_ge(means, ENOUGH);
    ck_assert_int_ge(rounds, ENOUGH);
    ck_assert_int_ge(wins, ENOUGH);
    json_decref(exact);
    ump_rules_free(rules);
}
END_TEST

/* What never happened in n trials has a chance of at most 1 - 0.025^(1/n), here 0.00368. */
START_TEST(trials_that_are_all_alike_leave_room_for_a_rare_result)
{
    ump_rules *rules = open_rules("tucker");
    ump_odds_options options = {.size = sizeof options, .trials = 1000, .seed = 1};
    double rare = 1 - pow(0.025, 1 / 1000.0);
    json_t *odds =
        odds_json(rules, "fire weapon=rifled attackers=60 range=3 defender_strength=4", &options);
    ck_assert_double_eq_tol(number_at(odds, "outcomes.0.interval.0"), 1 - rare, 0.02 * rare);
    ck_assert_double_eq_tol(number_at(odds, "mean_interval.defender_losses.0"), 4 * (1 - rare),
                            0.08 * rare);
    json_decref(odds);

    odds = odds_json(rules, "move unit=infantry", &options);
    ck_assert(number_at(odds, "mean_interval.allowance.0") == 6);
    ck_assert(number_at(odds, "mean_interval.allowance.1") == 6);
    json_decref(odds);
    ump_rules_free(rules);

    struct run run = run_umpire("compare tucker fire weapon=rifled attackers=60 range=3 "
                                "--vary defender_strength=2,4 --simulate 1000");
    assert_contains(run.out, "4.000 ±0.015");
    free_run(&run);
}
END_TEST

START_TEST(the_seed_decides_the_figures)
{
    json_t *runs[] = {simulate_volley(5), simulate_volley(5), simulate_volley(6)};
    ck_assert_str_eq(text_at(runs[0], "seed"), "5");
    ck_assert(json_equal(runs[0], runs[1]));
    ck_assert(!json_equal(json_at(runs[0], "outcomes"), json_at(runs[2], "outcomes")));
    for (int i = 0; i < 3; i++)
        json_decref(runs[i]);
}
END_TEST

static bool cancel_at_half(void *context, double done)
{
    double *last = context;
    ck_assert(done > *last && done <= 1);
    *last = done;
    return done < 0.5;
}

START_TEST(progress_rises_and_can_cancel)
{
    double last = 0;
    ump_rules *rules = open_rules("morschauser");
    ump_request *request = ump_request_parse(rules, "firefight attackers=60 defenders=60", NULL);
    ump_odds_options options = {.size = sizeof options,
                                .finish = true,
                                .trials = _i ? 20000 : 0,
                                .progress = cancel_at_half,
                                .context = &last};
    ump_error *error = NULL;
    ck_assert_ptr_null(ump_odds_new(rules, request, &options, &error));
    ck_assert_int_eq(ump_error_code(error), UMP_ERROR_CANCELLED);
    ck_assert(last >= 0.5 && last < 1);
    ump_error_free(error);
    ump_request_free(request);
    ump_rules_free(rules);
}
END_TEST

START_TEST(what_is_too_large_for_exact_work_can_be_simulated)
{
    struct run run = run_umpire(
        "odds morschauser firefight attackers=1000000 defenders=1000000 --simulate 5 --seed 1");
    ck_assert_int_eq(run.status, 0);
    assert_contains(run.out, "Simulated odds");
    assert_contains(run.out, ": mean 166");
    ck_assert_str_eq(run.err, "");
    free_run(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, simulation_agrees_with_exact_odds, 0, LENGTH(fights) * LENGTH(ways));
    tcase_add_loop_test(tests, a_simulation_is_so_many_seeded_rulings, 0, LENGTH(fights));
    tcase_add_test(tests, intervals_are_as_wide_as_the_binomial_says);
    tcase_add_loop_test(tests, intervals_cover_the_exact_odds, 0, 2 * LENGTH(estimates));
    tcase_add_test(tests, trials_that_are_all_alike_leave_room_for_a_rare_result);
    tcase_add_test(tests, the_seed_decides_the_figures);
    tcase_add_loop_test(tests, progress_rises_and_can_cancel, 0, 2);
    tcase_add_test(tests, what_is_too_large_for_exact_work_can_be_simulated);
}
