/* The intervals of battles must hold the truth 95 times in 100, and not by being needlessly wide.
 */
#include "duel.h"

#include "dice/generator.h"
#include "study/battle_totals.h"

#include <math.h>

/* A true rate of 95% falls below this less than once in a thousand such counts. */
static double least_coverage(int runs)
{
    return 0.95 - 3.1 * sqrt(0.95 * 0.05 / runs);
}

/* On a 5 or 6, Blue wins a turn with the chance 1/3, Red with 2/9, and 4/9 go on. On a 4 to 6,
 * those are 1/2, 1/4 and 1/4. The case "upside_down" hits on 1 or 2: other games, with the same
 * odds. */
static const struct {
    const char *interval;
    double truth;
} truths[] = {{"intervals.wins.Blue", 13.0 / 27},
              {"intervals.wins.Red", 26.0 / 81},
              {"intervals.draws", 16.0 / 81},
              {"intervals.losses.Blue", 26.0 / 81},
              {"intervals.turns", 13.0 / 9},
              {"against.0.intervals.wins.Blue", 5.0 / 8},
              {"against.0.difference_intervals.wins.Blue", 5.0 / 8 - 13.0 / 27},
              {"against.0.difference_intervals.draws", 1.0 / 16 - 16.0 / 81},
              {"against.0.difference_intervals.turns", 5.0 / 4 - 13.0 / 9},
              {"against.1.difference_intervals.wins.Blue", 0}};

START_TEST(whole_games_cover_the_odds_that_are_worked_by_hand)
{
    enum { RUNS = 400, GAMES = 100 };
    ump_catalog *catalog = duel_catalog();
    int covered[LENGTH(truths)] = {0};
    int alarms = 0;
    int finds = 0;
    for (int seed = 0; seed < RUNS; seed++) {
        json_t *found =
            battles_json(catalog, "duel.json", (uint64_t)seed,
                         (ump_battles_options){.games = GAMES,
                                               .players = LIST("simple"),
                                               .against = LIST("hit_on=4", "upside_down=1")});
        for (int i = 0; i < LENGTH(truths); i++) {
            json_t *interval = json_at(found, truths[i].interval);
            covered[i] += number_at(interval, "0") <= truths[i].truth &&
                          truths[i].truth <= number_at(interval, "1");
        }
        finds += json_is_true(json_at(found, "against.0.more_than_chance.draws"));
        alarms += json_is_true(json_at(found, "against.1.more_than_chance.wins.Blue"));
        ck_assert_double_gt(number_at(found, "against.1.changed.games"), 0);
        json_decref(found);
    }
    for (int i = 0; i < LENGTH(truths); i++)
        ck_assert_msg(covered[i] >= RUNS * least_coverage(RUNS) && covered[i] < RUNS, "%s: %d",
                      truths[i].interval, covered[i]);
    ck_assert_double_le(alarms, RUNS * (1 - least_coverage(RUNS)));
    /* Only a drawn game can stop being one, so pairing puts this difference four standard errors
     * from nothing. */
    ck_assert_double_gt(finds, 0.85 * RUNS);
    ump_catalog_free(catalog);
}
END_TEST

/* The first side wins the base with the chance `wins`. The case wins `gained` of all games that the
 * base lost, and loses `dropped` that it won. */
static const struct {
    int games;
    double wins, gained, dropped;
} simulations[] = {{5, 0.5, 0.25, 0.25},    {20, 0.1, 0.05, 0},     {20, 0.5, 0.4, 0.1},
                   {100, 0.98, 0.01, 0.04}, {400, 0.5, 0.2, 0.2},   {400, 0.5, 0.005, 0},
                   {400, 0.01, 0.1, 0.005}, {2000, 0.35, 0.1, 0.05}};

static double uniform(ump_generator *generator)
{
    return (double)(ump_generator_next(generator) >> 11) * 0x1p-53;
}

static bool holds(ump_estimate estimate, double truth)
{
    return estimate.interval[0] <= truth && truth <= estimate.interval[1];
}

START_TEST(rare_and_lopsided_results_are_covered_too)
{
    enum { RUNS = 2000 };
    int games = simulations[_i].games;
    double wins = simulations[_i].wins;
    double gained = simulations[_i].gained;
    double dropped = simulations[_i].dropped;
    ump_position start = {.scenario = &(ump_scenario){.turn_limit = 1}, .unit_count = 1};
    ump_generator generator = ump_generator_seeded((uint64_t)_i);
    int covered[3] = {0};
    double width = 0;
    for (int run = 0; run < RUNS; run++) {
        ump_battle_totals totals;
        ck_assert(ump_battle_totals_init(&totals, &start));
        for (int game = 0; game < games; game++) {
            float facts[1][UMP_UNIT_FACTS] = {{0}};
            double luck = uniform(&generator);
            ump_playout base = {.winner = luck >= wins, .turns = 1, .units = facts};
            ump_playout other = base;
            other.winner = luck < dropped || luck >= wins + gained;
            /* Mostly slight, with the mean 1/6. */
            other.losses[0] = pow(uniform(&generator), 5);
            ump_count_playout(&totals, &other, &base);
        }
        ump_estimate gap = ump_estimate_difference(&totals, &totals, UMP_WINS_MEASURE);
        covered[0] += holds(gap, gained - dropped);
        covered[1] +=
            holds(ump_estimate_measure(&totals, UMP_WINS_MEASURE), wins + gained - dropped);
        covered[2] += holds(ump_estimate_measure(&totals, UMP_LOSSES_MEASURE), 1.0 / 6);
        width += (gap.interval[1] - gap.interval[0]) / RUNS;
        ump_battle_totals_free(&totals);
    }
    for (int i = 0; i < LENGTH(covered); i++)
        ck_assert_double_ge(covered[i], RUNS * least_coverage(RUNS));
    /* The textbook width for pairs, and four games' worth at each end for what has not been seen.
     */
    double variance = gained + dropped - pow(gained - dropped, 2);
    ck_assert_double_lt(width, 2 * 1.96 * sqrt(variance / games) + 8.0 / games);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, whole_games_cover_the_odds_that_are_worked_by_hand);
    tcase_add_loop_test(tests, rare_and_lopsided_results_are_covered_too, 0, LENGTH(simulations));
}
