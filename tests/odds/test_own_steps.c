/* Follow-ups and series, which exact odds work alone, against ways that know nothing of that. */
#include "throws.h"

#include <math.h>

enum { CASES = 200, MOST_STEPS = 4 };

/* A procedure made up at random, from calls on any of the fields. */
static struct step {
    enum { TALLY, FOLLOW_UP, SERIES } call;
    int one, other, count;
} steps[MOST_STEPS];
static int step_count;

static const ump_throw d3 = {.name = "Test", .dice = "d3"};
static const ump_pool_rule hits = {.each = {.name = "Hits", .dice = "d3"}, .needs = 3};

/* The fields that a step may use, of which the last is carried between rounds. */
static int *field_at(struct thrown *out, int place)
{
    int *const fields[] = {&out->attacker_losses, &out->defender_losses, &out->attacker_state,
                           &out->defender_state,  &out->other,           &out->kept};
    return fields[place];
}

static int test_after(ump_turn *turn, const void *context, int value)
{
    (void)context;
    return value ? ump_passes(turn, &d3, 4 - value % 2) + (value > 1) : 0;
}

static ump_next bout(ump_turn *turn, const void *context, int *attacker_loses, int *defender_loses)
{
    int face = ump_throw_total(turn, &d3);
    *attacker_loses = face == 1;
    *defender_loses = face == 2 ? *(const int *)context : 0;
    return UMP_DONE;
}

/* The same steps with nothing left pending, so that exact odds fork on every die. */
static void run_plainly(ump_turn *turn, const struct step *step, int *one, int *other)
{
    if (step->call == TALLY)
        *one = ump_min(*one + ump_count(turn, step->count, &hits), 3);
    else if (step->call == FOLLOW_UP)
        *other = test_after(turn, NULL, *one);
    for (int i = 0; step->call == SERIES && i < step->count && *one < 2 && *other < 3; i++) {
        int lost[2];
        bout(turn, &step->count, &lost[0], &lost[1]);
        *one = ump_min(*one + lost[0], 2);
        *other = ump_min(*other + lost[1], 3);
    }
}

static bool plainly;

static ump_next run_steps(ump_turn *turn, const struct sides *sides, struct thrown *out)
{
    ump_strength(turn, &sides->attacker_strength, sides->attackers);
    ump_strength(turn, &sides->defender_strength, sides->defenders);
    for (const struct step *step = steps; step < steps + step_count; step++) {
        int *one = field_at(out, step->one);
        int *other = field_at(out, step->other);
        if (plainly)
            run_plainly(turn, step, one, other);
        else if (step->call == TALLY)
            ump_count_into(turn, one, 3, step->count, &hits);
        else if (step->call == FOLLOW_UP)
            ump_follow_up(turn, other, one, test_after, NULL);
        else
            ump_repeat(turn, &(ump_series){step->count, bout, &step->count, one, other, 2, 3});
    }
    return UMP_DONE;
}

static void make_steps(uint64_t seed)
{
    plainly = false;
    step_count = random_between(&seed, 2, MOST_STEPS);
    for (struct step *step = steps; step < steps + step_count; step++) {
        step->call = random_between(&seed, TALLY, step == steps ? TALLY : SERIES);
        step->one = random_between(&seed, 0, random_between(&seed, 0, 2) ? 1 : 5);
        step->other = random_between(&seed, 0, 1) ? step->one ^ 2 : random_between(&seed, 0, 5);
        step->other %= 6;
        step->other =
            step->call == SERIES && step->one == step->other ? step->one ^ 1 : step->other;
        step->count = random_between(&seed, 1, 2);
    }
}

START_TEST(any_mixture_agrees_with_every_face)
{
    make_steps((uint64_t)_i);
    expect_odds_of_every_face(run_steps, NULL);
}
END_TEST

static json_t *fight(int rounds)
{
    return odds_json(
        rules_that_run(run_steps), "try attackers=4 defenders=10",
        &(ump_odds_options){sizeof(ump_odds_options), .finish = true, .rounds = rounds});
}

START_TEST(a_fight_comes_out_as_it_does_die_by_die)
{
    make_steps((uint64_t)_i);
    json_t *structured = fight(_i % 3 ? 0 : 3);
    plainly = true;
    json_t *plain = fight(_i % 3 ? 0 : 3);
    const json_t *found = json_at(structured, "outcomes");
    const json_t *expected = json_at(plain, "outcomes");
    ck_assert_uint_gt(json_array_size(expected), 0);
    ck_assert_uint_eq(json_array_size(found), json_array_size(expected));
    for (size_t i = 0; i < json_array_size(found); i++) {
        const json_t *one = json_array_get(found, i);
        const json_t *other = json_array_get(expected, i);
        ck_assert(json_equal(json_at(one, "outcome"), json_at(other, "outcome")));
        ck_assert_double_eq_tol(number_at(one, "probability"), number_at(other, "probability"),
                                1e-12);
    }
    json_decref(structured);
    json_decref(plain);
}
END_TEST

static ump_next series_into_locals(ump_turn *turn, const struct sides *sides, struct thrown *out)
{
    int lost[2] = {0, 0};
    const int each = 2;
    (void)sides;
    ump_repeat(turn, &(ump_series){4, bout, &each, &lost[0], &lost[1], 3, 5});
    out->other = 10 * lost[0] + lost[1];
    return UMP_DONE;
}

static struct thrown series_by_the_rule(const int *faces, size_t count)
{
    int seen[4] = {0};
    for (size_t i = 0; i < count; i++)
        seen[faces[i]]++;
    bool ended = count == 4 || seen[1] == 3 || seen[2] == 3;
    return (struct thrown){.other = ended ? 10 * seen[1] + ump_min(2 * seen[2], 5) : UMP_UNSET};
}

START_TEST(a_series_may_end_in_local_variables)
{
    expect_odds_of_every_face(series_into_locals, series_by_the_rule);
}
END_TEST

static enum slip { ALWAYS_AGAIN, NEGATIVE_LOSS, TALLY_WITHIN, STEP_WITHIN } slip;

static ump_next bad_bout(ump_turn *turn, const void *context, int *attacker_loses,
                         int *defender_loses)
{
    (void)context;
    *defender_loses = slip == NEGATIVE_LOSS ? -1 : 0;
    if (slip == TALLY_WITHIN)
        ump_count_into(turn, attacker_loses, 1, 1, &hits);
    if (slip == STEP_WITHIN)
        ump_follow_up(turn, attacker_loses, defender_loses, test_after, NULL);
    return slip == ALWAYS_AGAIN ? UMP_AGAIN : UMP_DONE;
}

static ump_next bad_series(ump_turn *turn, const struct sides *sides, struct thrown *out)
{
    (void)sides;
    ump_throw_total(turn, &d3);
    ump_repeat(
        turn, &(ump_series){1, bad_bout, NULL, &out->attacker_losses, &out->defender_losses, 1, 1});
    return UMP_DONE;
}

START_TEST(a_bout_that_makes_no_sense_is_the_rulesets_fault)
{
    static const char *const says[] = {"always fought again", "outside 0 to 100",
                                       "within a follow-up or a bout", "within another"};
    slip = (enum slip)_i;
    json_t *ruling = try_with(bad_series, "1");
    json_t *odds = odds_json(rules_that_run(bad_series), "try", NULL);
    assert_contains(text_at(ruling, "error.message"), says[_i]);
    assert_contains(text_at(odds, "error.message"), says[_i]);
    json_decref(ruling);
    json_decref(odds);
}
END_TEST

static const struct {
    const char *ruleset, *request, *field;
    bool finish;
} full_units[] = {
    {"tucker", "firefight attackers=24 defenders=24 morale", "attacker_losses", true},
    {"grant", "charge attackers=24 defenders=48 ranks=2 distance=6", "defender_losses", false},
    {"grant", "melee attacker=cavalry defender=infantry attackers=24 defenders=48",
     "attacker_losses", true}};

START_TEST(whole_units_have_exact_odds_that_a_simulation_bears_out)
{
    ump_rules *rules = open_rules(full_units[_i].ruleset);
    ump_request *request = ump_request_parse(rules, full_units[_i].request, NULL);
    ump_odds_options options = {sizeof options, .finish = full_units[_i].finish};
    ump_odds *exact = ump_odds_new(rules, request, &options, NULL);
    options.trials = 20000;
    ump_odds *tried = ump_odds_new(rules, request, &options, NULL);
    int field = ump_odds_field(exact, full_units[_i].field, NULL);
    double mean = ump_odds_mean(exact, field);
    double total = 0;
    double variance = 0;
    for (size_t i = 0; i < ump_odds_count(exact); i++) {
        total += ump_odds_probability(exact, i);
        variance +=
            ump_odds_probability(exact, i) * pow(ump_odds_number(exact, i, field) - mean, 2);
    }
    ck_assert_double_eq_tol(total, 1, 1e-12);
    ck_assert_double_eq_tol(ump_odds_mean(tried, field), mean, 4 * sqrt(variance / 20000));
    ump_odds_free(exact);
    ump_odds_free(tried);
    ump_request_free(request);
    ump_rules_free(rules);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, any_mixture_agrees_with_every_face, 0, CASES);
    tcase_add_loop_test(tests, a_fight_comes_out_as_it_does_die_by_die, 0, CASES);
    tcase_add_test(tests, a_series_may_end_in_local_variables);
    tcase_add_loop_test(tests, a_bout_that_makes_no_sense_is_the_rulesets_fault, 0,
                        STEP_WITHIN + 1);
    tcase_add_loop_test(tests, whole_units_have_exact_odds_that_a_simulation_bears_out, 0,
                        LENGTH(full_units));
}
