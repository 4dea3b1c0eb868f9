/* Fights to the finish, against a recursion that shares no code with the library. */
#include "support.h"

#include <math.h>

enum { MOST = 200, UNLIMITED = -1 };
enum { WINS, LOSES, BOTH_DIE, BOTH_BREAK, UNDECIDED, ROUNDS, LOST, KILLED, RESULTS };

static const char *const paths[RESULTS] = {"finish.attacker_wins",      "finish.defender_wins",
                                           "finish.mutual_destruction", "finish.both_break",
                                           "finish.round_limit",        "finish.expected_rounds",
                                           "mean.attacker_losses",      "mean.defender_losses"};

/* Each piece of `each` figures throws one die, down to its last figure. */
static const struct fight {
    const char *ruleset, *request;
    int figures[2], each;
    int kills[2][6]; /* by each face of the attacker's dice, and of the defender's */
    int rounds, breaks[2];
} fights[] = {
    {"morschauser", "firefight attackers=1 defenders=1", {1, 1}, 1, {{1}, {1}}, 0, {0}},
    {"morschauser", "firefight attackers=7 defenders=3", {7, 3}, 1, {{1}, {1}}, 0, {0}},
    {"morschauser",
     "firefight attackers=9 defenders=17 attacker_modifier=2",
     {9, 17},
     1,
     {{1, 1, 1}, {1}},
     0,
     {0}},
    {"morschauser",
     "firefight attackers=4 defenders=2 attacker_modifier=-1",
     {4, 2},
     1,
     {{0}, {1}},
     0,
     {0}},
    {"morschauser", "firefight attackers=197 defenders=3", {197, 3}, 1, {{1}, {1}}, 0, {0}},
    {"morschauser", "firefight attackers=5 defenders=4", {5, 4}, 1, {{1}, {1}}, 1, {0}},
    {"morschauser", "firefight attackers=5 defenders=4", {5, 4}, 1, {{1}, {1}}, 3, {0}},
    {"morschauser", "firefight attackers=6 defenders=5", {6, 5}, 1, {{1}, {1}}, 0, {2, 3}},
    {"morschauser", "firefight attackers=6 defenders=5", {6, 5}, 1, {{1}, {1}}, 2, {0, 2}},
    {"morschauser", "firefight attackers=3 defenders=2", {3, 2}, 1, {{1}, {1}}, 0, {99, 1}},
    {"tucker",
     "firefight attackers=5 defenders=4",
     {15, 12},
     3,
     {{0, 0, 1, 1, 2, 2}, {0, 0, 1, 1, 2, 2}},
     0,
     {0}},
    {"1870",
     "firefight attackers=4 defenders=5 range=1 attacker_weapon=chassepot "
     "defender_weapon=needle-gun",
     {12, 15},
     3,
     {{1, 2, 3, 4}, {0, 0, 3, 4}},
     0,
     {0}},
};

struct results {
    bool known;
    double of[RESULTS];
};

static struct results memo[4][MOST][20];

static void volley(const struct fight *fight, int side, int left, int targets, double *chances)
{
    memset(chances, 0, MOST * sizeof *chances);
    chances[0] = 1;
    for (int figure = 0; figure < left; figure += fight->each) {
        double next[MOST] = {0};
        for (int killed = 0; killed <= targets; killed++) {
            for (int face = 0; face < 6; face++) {
                int total = killed + fight->kills[side][face];
                next[total < targets ? total : targets] += chances[killed] / 6;
            }
        }
        memcpy(chances, next, sizeof next);
    }
}

static bool is_out(const struct fight *fight, int side, int left)
{
    return left == 0 || (fight->breaks[side] && fight->figures[side] - left >= fight->breaks[side]);
}

static int ending(const struct fight *fight, int attackers, int defenders)
{
    bool attacker_out = is_out(fight, 0, attackers);
    if (attacker_out != is_out(fight, 1, defenders))
        return attacker_out ? LOSES : WINS;
    if (!attacker_out)
        return UNDECIDED;
    if (attackers && defenders)
        return BOTH_BREAK;
    return attackers ? WINS : defenders ? LOSES : BOTH_DIE;
}

static const double *solve(const struct fight *fight, int attackers, int defenders, int rounds)
{
    struct results *found = &memo[rounds == UNLIMITED ? 0 : rounds][attackers][defenders];
    if (found->known)
        return found->of;
    found->known = true;
    if (rounds == 0 || ending(fight, attackers, defenders) != UNDECIDED) {
        found->of[ending(fight, attackers, defenders)] = 1;
        found->of[LOST] = fight->figures[0] - attackers;
        found->of[KILLED] = fight->figures[1] - defenders;
        return found->of;
    }
    double kills[MOST];
    double losses[MOST];
    volley(fight, 0, attackers, defenders, kills);
    volley(fight, 1, defenders, attackers, losses);
    double moves = rounds == UNLIMITED ? 1 - kills[0] * losses[0] : 1;
    found->of[ROUNDS] = 1 / moves;
    for (int lost = 0; lost <= attackers; lost++) {
        for (int killed = rounds == UNLIMITED && !lost; killed <= defenders; killed++) {
            const double *next = solve(fight, attackers - lost, defenders - killed,
                                       rounds == UNLIMITED ? rounds : rounds - 1);
            for (int i = 0; i < RESULTS; i++)
                found->of[i] += losses[lost] * kills[killed] / moves * next[i];
        }
    }
    return found->of;
}

static json_t *fought(const char *ruleset, const char *request, ump_odds_options options)
{
    options.size = sizeof options;
    options.finish = true;
    ump_rules *rules = open_rules(ruleset);
    json_t *odds = odds_json(rules, request, &options);
    ump_rules_free(rules);
    return odds;
}

static const ump_odds_options to_the_end = {0};

START_TEST(fights_agree_with_a_recursion)
{
    const struct fight *fight = &fights[_i];
    memset(memo, 0, sizeof memo);
    const double *expected = solve(fight, fight->figures[0], fight->figures[1],
                                   fight->rounds ? fight->rounds : UNLIMITED);
    json_t *odds = fought(fight->ruleset, fight->request,
                          (ump_odds_options){.rounds = fight->rounds,
                                             .attacker_breaks = fight->breaks[0],
                                             .defender_breaks = fight->breaks[1]});
    for (int i = 0; i < RESULTS; i++)
        ck_assert_msg(fabs(number_at(odds, paths[i]) - expected[i]) < 1e-12,
                      "%s is %.15g, not %.15g", paths[i], number_at(odds, paths[i]), expected[i]);
    json_decref(odds);
}
END_TEST

START_TEST(tucker_losses_carry_over_in_figures)
{
    json_t *odds = fought("tucker", "firefight attackers=5 defenders=4", to_the_end);
    ck_assert_double_eq_tol(number_at(odds, "finish.attacker_wins"), 0.881853, 5e-7);
    assert_contains(text_at(odds, "finish.morale"), "left out");
    json_decref(odds);
}
END_TEST

START_TEST(morale_can_end_a_fight)
{
    json_t *odds = fought("tucker", "firefight attackers=3 defenders=3 morale", to_the_end);
    assert_contains(text_at(odds, "finish.morale"), "is tested");
    ck_assert_double_gt(number_at(odds, "finish.both_break"), 0);
    ck_assert_double_eq_tol(number_at(odds, "finish.attacker_wins"),
                            number_at(odds, "finish.defender_wins"), 1e-12);
    json_decref(odds);
}
END_TEST

START_TEST(sides_that_cannot_hurt_each_other_are_in_stalemate)
{
    json_t *odds =
        fought("morschauser",
               "firefight attackers=3 defenders=2 attacker_modifier=-1 defender_modifier=-1",
               (ump_odds_options){.trials = _i ? 100 : 0});
    ck_assert_double_eq(number_at(odds, "finish.stalemate"), 1);
    ck_assert_double_eq(number_at(odds, "mean.attacker_losses"), 0);
    ck_assert_double_eq(number_at(odds, "finish.expected_rounds"), 0);
    json_decref(odds);
}
END_TEST

/* Of the three faces that do anything, two are the attacker's. He needs two of them, and the
 * defender one: (2/3)^2. Each step takes two rounds, and the second is reached 2/3 of the time. */
START_TEST(a_chart_with_a_legend_is_fought_out)
{
    scratch_file("duel.csv", "d6,1:2,1:1\n1,A,A\n2-4,N,N\n5-6,D,D\n\n"
                             "legend,attacker_losses,defender_losses\nA,1,0\nN,0,0\nD,0,1\n");
    struct run run = run_umpire(
        "odds crt combat attackers=1 defenders=2 --chart results=duel.csv --finish --json");
    json_t *odds = parse_json(run.out);
    ck_assert_double_eq_tol(number_at(odds, "finish.attacker_wins"), 4.0 / 9, 1e-12);
    ck_assert_double_eq_tol(number_at(odds, "finish.expected_rounds"), 2 + 2 * 2.0 / 3, 1e-12);
    json_decref(odds);
    free_run(&run);
}
END_TEST

/* Only the rounds before a side breaks are work. Equal sides win equally often. */
START_TEST(breaking_off_brings_a_large_fight_within_reach)
{
    json_t *odds = fought("morschauser", "firefight attackers=800 defenders=800",
                          (ump_odds_options){.attacker_breaks = 3, .defender_breaks = 3});
    ck_assert_double_eq_tol(number_at(odds, "mean.attacker_losses"), 800.0 / 6, 1e-9);
    json_decref(odds);
}
END_TEST

static const struct {
    const char *arguments, *message;
} refusals[] = {
    {"odds morschauser firefight attackers=1000000 defenders=1000000", "--simulate"},
    {"odds morschauser firefight attackers=1000000 defenders=1000000 --finish", "--simulate"},
    {"odds morschauser firefight attackers=1000 defenders=1000 --finish", "20 billion"},
    {"odds morschauser firefight attackers=99 defenders=99 --finish --rounds 9999", "--simulate"},
    {"odds crt combat attackers=1000000 defenders=1000000 --finish", "--simulate"},
    {"odds tucker fire weapon=rifled attackers=2 range=1 --finish", "These can: firefight, melee"},
    {"odds tucker melee attackers=2 defenders=2 --rounds 2", "--finish"},
    {"odds tucker melee attackers=2 defenders=2 --finish --rounds 0", "--rounds"},
};

START_TEST(what_cannot_be_done_is_refused)
{
    struct run run = run_umpire(refusals[_i].arguments);
    ck_assert_int_eq(run.status, 2);
    assert_contains(run.err, refusals[_i].message);
    free_run(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, fights_agree_with_a_recursion, 0, LENGTH(fights));
    tcase_add_test(tests, tucker_losses_carry_over_in_figures);
    tcase_add_test(tests, morale_can_end_a_fight);
    tcase_add_loop_test(tests, sides_that_cannot_hurt_each_other_are_in_stalemate, 0, 2);
    tcase_add_test(tests, a_chart_with_a_legend_is_fought_out);
    tcase_add_test(tests, breaking_off_brings_a_large_fight_within_reach);
    tcase_add_loop_test(tests, what_cannot_be_done_is_refused, 0, LENGTH(refusals));
}
