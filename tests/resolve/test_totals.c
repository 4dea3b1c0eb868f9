/* Expressions, tests and contests, against brute force over every face. */
#include "throws.h"

#include <stdio.h>

enum { CASES = 120 };

static const struct kind {
    const char *notation;
    int sides, highest;
} kinds[] = {{"d2", 2, 2},  {"d3", 3, 3},        {"d4", 4, 4},      {"D6", 6, 6},
             {"dAv", 6, 5}, {"d{0, 7,7}", 3, 7}, {"d4 (0-3)", 4, 3}};

/* An expression, both as its parts and as text. */
static struct sum {
    struct term {
        const struct kind *kind;
        int count, keeps, explosions, sign;
        bool keeps_lowest;
    } terms[2];
    int term_count, constant;
    char text[64];
    ump_throw dice;
} sums[2];

static int thresholds[3];

static void make_sum(struct sum *sum, uint64_t *seed, int most_dice)
{
    *sum = (struct sum){.term_count = random_between(seed, 1, most_dice > 2 ? 2 : 1),
                        .constant = random_between(seed, 0, 3)};
    int length = snprintf(sum->text, sizeof sum->text, "%d", sum->constant);
    for (struct term *term = sum->terms; term < sum->terms + sum->term_count; term++) {
        term->kind = &kinds[random_between(seed, 0, LENGTH(kinds) - 1)];
        term->count = random_between(seed, 1, most_dice / sum->term_count);
        term->keeps = random_between(seed, 1, term->count);
        term->keeps_lowest = random_between(seed, 0, 1);
        term->explosions = term->count > 2 ? 0 : random_between(seed, 0, most_dice > 2 ? 2 : 1);
        term->sign = random_between(seed, 0, 2) ? 1 : -1;
        length += snprintf(sum->text + length, sizeof sum->text - (size_t)length,
                           term->explosions ? " %c %d%s!%.0dk%c%d" : "%c%d%s%.0dk%c%d",
                           term->sign > 0 ? '+' : '-', term->count, term->kind->notation,
                           term->explosions, term->keeps_lowest ? 'l' : 'h', term->keeps);
    }
    sum->dice = (ump_throw){"Test", "the unit", sum->text, random_between(seed, -2, 2), NULL};
}

static int value_of_term(const struct term *term, const int **face)
{
    int values[4] = {0};
    bool stopped[4] = {false};
    for (int round = 0; round <= term->explosions; round++) {
        for (int i = 0; i < term->count; i++) {
            if (stopped[i])
                continue;
            stopped[i] = **face != term->kind->highest;
            values[i] += *(*face)++;
        }
    }
    int total = 0;
    for (int i = 0; i < term->count; i++) {
        int before = 0; /* dice that would be kept ahead of this one */
        for (int j = 0; j < term->count; j++)
            before +=
                values[j] == values[i] ? j < i : (values[j] < values[i]) == term->keeps_lowest;
        total += before < term->keeps ? values[i] : 0;
    }
    return term->sign * total;
}

static int value_of(const struct sum *sum, const int **face)
{
    int total = sum->constant + sum->dice.modifier;
    for (int i = 0; i < sum->term_count; i++)
        total += value_of_term(&sum->terms[i], face);
    return total;
}

static enum call { TOTAL, TEST, CONTEST, MARGIN, RETHROWN_TIES } call;

static ump_next make_call(ump_turn *turn, const struct sides *sides, struct thrown *out)
{
    (void)sides;
    if (call == TOTAL)
        out->other = ump_throw_total(turn, &sums[0].dice);
    else if (call == TEST)
        out->other = ump_test(turn, &sums[0].dice, thresholds, 3);
    else if (call == MARGIN)
        out->other = ump_contest_margin(turn, &sums[0].dice, &sums[1].dice, thresholds, 3);
    else
        out->other = ump_contest(turn, &sums[0].dice, &sums[1].dice,
                                 call == CONTEST ? UMP_TIES_STAND : UMP_TIES_RETHROWN);
    return UMP_DONE;
}

static struct thrown by_the_rule(const int *faces, size_t count)
{
    const int *face = faces;
    int value = value_of(&sums[0], &face);
    value -= call >= CONTEST ? value_of(&sums[1], &face) : 0;
    if (face != faces + count)
        return (struct thrown){.other = UMP_UNSET};
    if (call == TEST || call == MARGIN)
        value = (value >= thresholds[0]) + (value >= thresholds[1]) + (value >= thresholds[2]);
    return (struct thrown){.other = call == CONTEST ? (value > 0) - (value < 0) : value};
}

START_TEST(each_call_agrees_with_every_face)
{
    uint64_t seed = (uint64_t)_i;
    call = (enum call)(_i % RETHROWN_TIES);
    for (int i = 0; i < 2; i++)
        make_sum(&sums[i], &seed, call >= CONTEST ? 2 : 4);
    for (int i = 0; i < 3; i++)
        thresholds[i] = random_between(&seed, -4, 10);
    expect_odds_of_every_face(make_call, by_the_rule);
}
END_TEST

static void set_up(enum call wanted, const char *first, const char *second)
{
    call = wanted;
    sums[0].dice = (ump_throw){.name = "Test", .by = "the unit", .dice = first};
    sums[1].dice = (ump_throw){.name = "Reply", .by = "the enemy", .dice = second};
}

/* An exploding d6 averages 3.5 for each throw that is reached, and 1 in 6 reach the next. */
static const struct {
    const char *dice;
    double mean;
} means[] = {{"10d10kh3", 25.96209171},
             {"10d10kl3", 33 - 25.96209171},
             {"2d6k", 161.0 / 36},
             {"d6!2", 3.5 * (1 + 1.0 / 6 + 1.0 / 36)},
             {"d66", 38.5},
             {"d%", 50.5},
             {"1000d6", 3500},
             {"d1000 \xE2\x88\x92 2dAv", 493.5}};

START_TEST(a_mean_is_the_known_one)
{
    set_up(TOTAL, means[_i].dice, NULL);
    json_t *odds = odds_json(rules_that_run(make_call), "try", NULL);
    ck_assert_double_eq_tol(number_at(odds, "mean.other"), means[_i].mean, 1e-8);
    json_decref(odds);
}
END_TEST

/* Of 36 throws, a d6 with +1 wins 21 and loses 10. */
START_TEST(a_tie_that_is_thrown_again_is_divided_out)
{
    set_up(RETHROWN_TIES, "d6 + 1", NULL);
    json_t *odds = odds_json(rules_that_run(make_call), "try", NULL);
    ck_assert_str_eq(text_at(odds, "outcomes.0.fraction"), "10/31");
    ck_assert_str_eq(text_at(odds, "outcomes.1.fraction"), "21/31");
    json_t *ruling = try_with(make_call, "2 3 1 6");
    ck_assert_double_eq(number_at(ruling, "outcome.other"), -1);
    assert_contains(text_at(ruling, "steps.0.text"), "A tie is thrown again");
    json_decref(odds);
    json_decref(ruling);
}
END_TEST

START_TEST(dice_that_can_only_tie_are_refused)
{
    set_up(RETHROWN_TIES, "d{2,2}", "d{1,1} + 1");
    json_t *odds = odds_json(rules_that_run(make_call), "try", NULL);
    json_t *ruling = try_with(make_call, "2 1");
    assert_contains(text_at(odds, "error.message"), "can only tie");
    assert_contains(text_at(ruling, "error.message"), "can only tie");
    json_decref(odds);
    json_decref(ruling);
}
END_TEST

static const struct {
    const char *dice, *faces, *path, *says;
} replies[] = {
    {"2d6 + 1", "34", "steps.0.text", "Test: the unit throws 3 + 4 + 1 = 8"},
    {"3d6kh2", "1,5,3", "steps.0.text", "throws the highest 2 of (1, 5, 3) = 8"},
    {"2d6!2", "6 2 6 1", "steps.0.text", "throws 6+6+1 + 2 = 15"},
    {"d10 - 2d4", "10 1 2", "steps.0.text", "throws 10 - (1 + 2) = 7"},
    {"d10", "0", "error.message", "Type 10 for a throw of 0"},
    {"d%", "00", "error.message", "Type 100 for a throw of 00"},
    {"2d6", "17", "error.message", "in the throw 'Test', die 2 shows 7 in '17'"},
    {"2x6", "", "error.message", "in the throw 'Test', the dice '2x6'"},
    {"d{0,1,2} - 1", "0", "steps.0.text", "throws 0 - 1 = -1"},
    {"d66", "35", "steps.0.text", "throws 35"},
    {"2d20", "12", "verdict", "Test: throw 1 more die (faces 1 to 20) for the unit"},
    {"d6!1", "6", "verdict", "Test: throw 1 more die for the unit"},
    {"2dAv", "", "verdict", "throw 2 dice (faces 2, 3, 4 or 5) for"},
    {"dAv", "", "needs.faces", "2,3,3,4,4,5"},
    {NULL, "", "needs.throw", "Test"},
    {"dAv", "6", "error.message", "die 1 shows 6, but its faces are 2, 3, 4 or 5"},
    {"d{1,3}", "2", "error.message", "its faces are 1 or 3"},
    {"4d6", "3571", "error.message", "die 3 shows 7 in '3571'"},
    {"4d10", "3561", "error.message", "need commas or spaces"},
    {"d6 + d12", "34", "error.message", "die 2 is part of '34'"},
    {NULL, "3 six", "error.message", "'six' is not a face"},
    {"2d", "", "error.message", "'2d' cannot be read at their end: after d come 2 to 1000 sides"},
    {"2d6 +", "", "error.message", "dice or a number must come here, as in 2d6 + 1"},
    {"2d6 * 2", "", "error.message", "at character 5, '* 2'"},
    {"d6!", "", "error.message", "as in d6!2"},
    {"3d6kh4", "", "error.message", "at character 6, '4'"},
    {"0d6", "", "error.message", "at character 1"},
    {"d{1,hit}", "", "error.message", "at character 5, 'hit}'"},
    {"d{hit,1}", "", "error.message", "all numbers or all symbols"},
    {"d{1,2", "", "error.message", "end with }"},
    {"d{1}", "", "error.message", "2 to 100 faces"},
    {"d10 (0-10)", "", "error.message", "as in d10 (0-9)"},
    {"7", "", "error.message", "no die"},
    {"d6+9999999999", "", "error.message", "at most a million"},
    {"d2+d2+d2+d2+d2+d2+d2+d2+d2", "", "error.message", "at character 25"},
    {"d{hit,miss}", "", "error.message", "counted but not added up"}};

START_TEST(a_die_that_does_not_explode_is_no_sum)
{
    set_up(TOTAL, "d10(0-9)!1", NULL);
    json_t *ruling = try_with(make_call, "7");
    assert_contains(text_at(ruling, "steps.0.text"), "throws 7");
    ck_assert_ptr_null(strchr(text_at(ruling, "steps.0.text"), '='));
    json_decref(ruling);
}
END_TEST

START_TEST(a_throw_says_what_it_did_or_needs_or_cannot_read)
{
    set_up(TOTAL, replies[_i].dice, NULL);
    json_t *ruling = try_with(make_call, replies[_i].faces);
    assert_contains(text_at(ruling, replies[_i].path), replies[_i].says);
    json_decref(ruling);
}
END_TEST

START_TEST(the_largest_expression_is_thrown_but_has_no_exact_odds)
{
    set_up(TOTAL, "1000d1000!20kh500", NULL);
    const ump_rules *rules = rules_that_run(make_call);
    json_t *exact = odds_json(rules, "try", NULL);
    json_t *tried =
        odds_json(rules, "try", &(ump_odds_options){sizeof(ump_odds_options), .trials = 20});
    ck_assert_str_eq(text_at(exact, "error.code"), "over_limit");
    ck_assert_double_eq_tol(number_at(tried, "mean.other"), 500 * 751, 10000);
    json_decref(exact);
    json_decref(tried);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_die_that_does_not_explode_is_no_sum);
    tcase_add_loop_test(tests, each_call_agrees_with_every_face, 0, CASES);
    tcase_add_loop_test(tests, a_mean_is_the_known_one, 0, LENGTH(means));
    tcase_add_test(tests, a_tie_that_is_thrown_again_is_divided_out);
    tcase_add_test(tests, dice_that_can_only_tie_are_refused);
    tcase_add_loop_test(tests, a_throw_says_what_it_did_or_needs_or_cannot_read, 0,
                        LENGTH(replies));
    tcase_add_test(tests, the_largest_expression_is_thrown_but_has_no_exact_odds);
}
