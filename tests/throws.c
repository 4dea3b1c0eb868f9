#include "throws.h"

#include "dice/generator.h"

#include <stdlib.h>

enum { FIELDS = 5, MOST_DICE = 64 };

static procedure *running;

static ump_next run_it(ump_turn *turn, const void *figures, const void *sides, void *out)
{
    (void)figures;
    return running(turn, sides, out);
}

const ump_rules *rules_that_run(procedure *run)
{
    static const ump_file files[] = {
        {"rules.json",
         "{\"format\": 1, \"actions\": {\"try\": {\"params\": {\"attackers\": {\"default\": 1},"
         "\"defenders\": {\"default\": 1}, \"attacker_strength\": {}, \"defender_strength\": {}},"
         "\"outcome\": {\"attacker_losses\": {}, \"defender_losses\": {}, \"attacker_state\": {},"
         "\"defender_state\": {}, \"other\": {}}, \"keeps\": [\"kept\"],"
         "\"finish\": {\"carries\": [\"kept\"]}}}}"},
        {NULL, NULL}};
    static const ump_action action = {
        sizeof action, "try", run_it, "attackers, defenders, attacker_strength, defender_strength",
        "attacker_losses, defender_losses, attacker_state, defender_state, other, kept"};
    static const ump_action *const actions[] = {&action, NULL};
    static const ump_ruleset ruleset = {sizeof ruleset, UMP_INTERFACE, "own", files, "",
                                        actions,        NULL};
    static ump_rules *rules;
    if (!rules) {
        ump_error *error = NULL;
        ump_catalog *catalog = ump_catalog_new(&error);
        ump_catalog_add(catalog, &ruleset, &error);
        rules = ump_rules_new(catalog, "own", &error);
        ck_assert_msg(rules, "%s", ump_error_message(error));
        ump_catalog_free(catalog);
    }
    running = run;
    return rules;
}

/* Counts through every sequence of sides that a ruling can ask for. */
struct odometer {
    int side[MOST_DICE], sides[MOST_DICE];
    int length, asked;
};

static int next_side(void *context, int lowest, int highest, const char *thrower)
{
    struct odometer *dice = context;
    (void)thrower;
    if (dice->asked == MOST_DICE)
        return -1;
    if (dice->asked == dice->length)
        dice->side[dice->length++] = 0;
    dice->sides[dice->asked] = highest - lowest + 1;
    return lowest + dice->side[dice->asked++];
}

static bool advance(struct odometer *dice)
{
    while (dice->length && ++dice->side[dice->length - 1] == dice->sides[dice->length - 1])
        dice->length--;
    dice->asked = 0;
    return dice->length;
}

static bool has_outcome(const ump_ruling *ruling, const double *outcome)
{
    bool same = true;
    for (int field = 0; field < FIELDS; field++)
        same &= ump_ruling_number(ruling, field) == outcome[field];
    return same;
}

static size_t place_among(const ump_odds *odds, const ump_ruling *ruling)
{
    for (size_t i = 0; i < ump_odds_count(odds); i++) {
        double outcome[FIELDS];
        for (int field = 0; field < FIELDS; field++)
            outcome[field] = ump_odds_number(odds, i, field);
        if (has_outcome(ruling, outcome))
            return i;
    }
    ck_abort_msg("a ruling is missing from the odds");
    return 0;
}

static bool is_as_expected(const ump_ruling *ruling, model *expected)
{
    size_t count;
    const int *faces = ump_ruling_dice(ruling, &count);
    struct thrown out = expected(faces, count);
    return has_outcome(ruling, (double[]){out.attacker_losses, out.defender_losses,
                                          out.attacker_state, out.defender_state, out.other});
}

static void expect_again(const ump_rules *rules, const ump_request *request, const ump_odds *odds,
                         const ump_ruling *ruling)
{
    size_t count;
    const int *faces = ump_ruling_dice(ruling, &count);
    ump_dice *dice = ump_dice_thrown(faces, count, NULL);
    ump_ruling *again = ump_ruling_new(UMP_WITH_WORKING, NULL);
    ck_assert_int_eq(ump_resolve(rules, request, dice, again, NULL), UMP_RESOLVED);
    ck_assert_uint_eq(place_among(odds, again), place_among(odds, ruling));
    ck_assert(!count || ump_ruling_step(again, 0, NULL, NULL));
    ump_ruling_free(again);
    ump_dice_free(dice);
}

static void expect_fractions(const ump_odds *odds)
{
    json_t *reply = take_json(ump_odds_render(odds, UMP_JSON, NULL));
    for (size_t i = 0; i < ump_odds_count(odds); i++) {
        char *rest;
        const json_t *outcome = json_array_get(json_at(reply, "outcomes"), i);
        double numerator = strtod(text_at(outcome, "fraction"), &rest);
        ck_assert_double_eq_tol(numerator / strtod(rest + 1, NULL), ump_odds_probability(odds, i),
                                1e-13);
    }
    json_decref(reply);
}

void expect_odds_of_every_face(procedure *run, model *expected)
{
    ump_error *error = NULL;
    const ump_rules *rules = rules_that_run(run);
    ump_request *request = ump_request_new(rules, "try", &error);
    ump_odds *odds = ump_odds_new(rules, request, NULL, &error);
    ck_assert_msg(odds, "%s", ump_error_message(error));
    struct odometer odometer = {0};
    ump_dice *dice = ump_dice_callback(next_side, &odometer, NULL);
    ump_ruling *ruling = ump_ruling_new(0, NULL);
    long double *sums = calloc(ump_odds_count(odds), sizeof *sums);
    ck_assert_ptr_nonnull(sums);
    do {
        /* Check notes each assertion that passes, which would take most of the time. */
        if (ump_resolve(rules, request, dice, ruling, NULL) != UMP_RESOLVED ||
            (expected && !is_as_expected(ruling, expected)))
            ck_abort_msg("a ruling is not what the rule gives");
        long double chance = 1;
        for (int i = 0; i < odometer.length; i++)
            chance /= odometer.sides[i];
        size_t place = place_among(odds, ruling);
        if (sums[place] == 0)
            expect_again(rules, request, odds, ruling);
        sums[place] += chance;
    } while (advance(&odometer));
    for (size_t i = 0; i < ump_odds_count(odds); i++) {
        ck_assert(sums[i] > 0);
        ck_assert_double_eq_tol(ump_odds_probability(odds, i), (double)sums[i], 1e-12);
    }
    expect_fractions(odds);
    free(sums);
    ump_ruling_free(ruling);
    ump_dice_free(dice);
    ump_odds_free(odds);
    ump_request_free(request);
}

json_t *try_with(procedure *run, const char *faces)
{
    ump_error *error = NULL;
    const ump_rules *rules = rules_that_run(run);
    ump_request *request = ump_request_new(rules, "try", &error);
    ump_dice *dice = ump_dice_typed(faces, 0, &error);
    ump_ruling *ruling = ump_ruling_new(UMP_WITH_WORKING, &error);
    ump_resolve(rules, request, dice, ruling, &error);
    json_t *reply = take_json(error ? ump_error_render(error, UMP_JSON)
                                    : ump_ruling_render(ruling, UMP_JSON, NULL));
    ump_ruling_free(ruling);
    ump_dice_free(dice);
    ump_request_free(request);
    ump_error_free(error);
    return reply;
}

int random_between(uint64_t *seed, int least, int most)
{
    return least + (int)(ump_splitmix64(seed) % (uint64_t)(most - least + 1));
}
