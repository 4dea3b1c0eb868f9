/* Exact odds where the method is most likely to go wrong: long procedures, loops and caps. */
#include "support.h"

enum { TROOPERS = 12, INFANTRY = 24 };

/* Of 216 throws of two dice against one. */
static const double wins = 181.0 / 216, ties = 15.0 / 216, loses = 20.0 / 216;

/* The chance of having lost exactly so many after `duels` duels, none of which is fought once a
 * side is wiped out. */
static void fight_duels(int duels, double chances[TROOPERS + 1][INFANTRY + 1])
{
    chances[0][0] = 1;
    for (int duel = 0; duel < duels; duel++) {
        /* Downwards, so that nothing moves twice in one duel. */
        for (int a = TROOPERS - 1; a >= 0; a--) {
            for (int d = INFANTRY - 1; d >= 0; d--) {
                chances[a][d + 1] += chances[a][d] * wins;
                chances[a + 1][d] += chances[a][d] * loses;
                chances[a][d] *= ties;
            }
        }
    }
}

START_TEST(a_squadron_against_a_regiment)
{
    double expected[TROOPERS + 1][INFANTRY + 1] = {{0}};
    fight_duels(INFANTRY, expected);

    ump_rules *rules = open_rules("grant");
    json_t *odds = odds_json(
        rules, "melee attacker=cavalry defender=infantry attackers=12 defenders=24", NULL);
    ck_assert_str_eq(text_at(odds, "method"), "exact");
    const json_t *rows = json_at(odds, "outcomes");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        int a = (int)number_at(row, "outcome.attacker_losses");
        int d = (int)number_at(row, "outcome.defender_losses");
        ck_assert(a >= 0 && a <= TROOPERS && d >= 0 && d <= INFANTRY && expected[a][d] > 0);
        ck_assert_double_eq_tol(number_at(row, "probability") / expected[a][d], 1, 1e-12);
        expected[a][d] = 0;
    }
    for (int a = 0; a <= TROOPERS; a++)
        for (int d = 0; d <= INFANTRY; d++)
            ck_assert_msg(expected[a][d] == 0, "losses of %d and %d are missing", a, d);
    json_decref(odds);
    ump_rules_free(rules);
}
END_TEST

/* `fractions` ends with NULL. */
static void assert_fractions(const char *id, const char *line, const char *const *fractions)
{
    ump_rules *rules = open_rules(id);
    json_t *odds = odds_json(rules, line, NULL);
    const json_t *rows = json_at(odds, "outcomes");
    size_t count = 0;
    for (; fractions[count]; count++)
        ck_assert_str_eq(text_at(json_array_get(rows, count), "fraction"), fractions[count]);
    ck_assert_uint_eq(json_array_size(rows), count);
    json_decref(odds);
    ump_rules_free(rules);
}

/* With 1 added, the attacker wins 21 throws of 36, loses 10 and ties 5. */
START_TEST(a_rethrown_tie_is_divided_out)
{
    assert_fractions("tucker", "initiative", (const char *[]){"1/2", "1/2", NULL});
    assert_fractions("tucker", "initiative attacker_modifier=1",
                     (const char *[]){"21/31", "10/31", NULL});
}
END_TEST

/* Four dice cost 0 figures in 1 case of 81, and 1 figure in 4. */
START_TEST(a_part_spent_stand_loses_only_what_it_has)
{
    assert_fractions("tucker",
                     "fire weapon=rifled attackers=4 range=5 defenders=1 defender_strength=2",
                     (const char *[]){"1/81", "4/81", "76/81", NULL});
    assert_fractions("tucker",
                     "fire weapon=rifled attackers=4 range=5 defenders=1 defender_strength=1",
                     (const char *[]){"1/81", "80/81", NULL});
}
END_TEST

START_TEST(a_part_spent_stand_fires_in_full)
{
    assert_fractions("tucker", "fire weapon=rifled attackers=1 range=5 attacker_strength=1",
                     (const char *[]){"1/3", "1/3", "1/3", NULL});
}
END_TEST

START_TEST(a_host_reads_the_odds_by_field)
{
    ump_rules *rules = open_rules("tucker");
    ump_request *request = ump_request_parse(rules, "fire weapon=rifled attackers=2 range=5", NULL);
    ump_odds *odds = ump_odds_new(rules, request, NULL, NULL);
    int losses = ump_odds_field(odds, "defender_losses", NULL);
    ck_assert_uint_eq(ump_odds_count(odds), 5);
    ck_assert_double_eq(ump_odds_number(odds, 3, losses), 3);
    ck_assert_double_eq_tol(ump_odds_probability(odds, 3), 2.0 / 9, 1e-15);
    ck_assert_double_eq_tol(ump_odds_mean(odds, losses), 2, 1e-14);
    ck_assert_double_nan(ump_odds_probability(odds, 5));
    ump_odds_free(odds);
    ump_request_free(request);
    ump_rules_free(rules);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_squadron_against_a_regiment);
    tcase_add_test(tests, a_rethrown_tie_is_divided_out);
    tcase_add_test(tests, a_part_spent_stand_loses_only_what_it_has);
    tcase_add_test(tests, a_part_spent_stand_fires_in_full);
    tcase_add_test(tests, a_host_reads_the_odds_by_field);
}
