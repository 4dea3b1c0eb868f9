/* Requests, rulings and odds as a C host reads and sets them, without text or JSON. */
#include "support.h"

#include <math.h>

static ump_rules *rules;
static ump_request *request;
static ump_ruling *ruling;
static ump_error *error;

static void start(const char *ruleset, const char *line)
{
    rules = open_rules(ruleset);
    request = ump_request_parse(rules, line, &error);
    ruling = ump_ruling_new(UMP_WITH_WORKING, &error);
    ck_assert_ptr_null(error);
}

static void finish(void)
{
    ump_error_free(error);
    ump_ruling_free(ruling);
    ump_request_free(request);
    ump_rules_free(rules);
    error = NULL;
}

static ump_status resolve(const char *faces)
{
    ump_dice *dice = ump_dice_parse(faces, &error);
    ump_status status = ump_resolve(rules, request, dice, ruling, &error);
    ump_dice_free(dice);
    return status;
}

static double number(const char *field)
{
    return ump_ruling_number(ruling, ump_request_field(request, field, &error));
}

/* The call failed with this fault and no other, which is then cleared. */
static void expect_fault(bool failed, ump_code code, const char *part)
{
    ck_assert_msg(failed && error, "no fault for '%s'", part);
    assert_contains(ump_error_message(error), part);
    ck_assert_int_eq(ump_error_code(error), code);
    ck_assert_msg(!ump_error_next(error), "a second fault follows '%s'", part);
    ump_error_free(error);
    error = NULL;
}

START_TEST(an_option_is_looked_up_once_and_then_put)
{
    start("tucker", "move unit=infantry");
    int unit = ump_request_param(request, "unit", &error);
    ck_assert(ump_request_put(request, unit,
                              ump_request_option(request, unit, "heavy-cavalry", &error), &error));
    ck_assert_int_eq(resolve(""), UMP_RESOLVED);
    ck_assert_double_eq(number("allowance"), 8);
}
END_TEST

START_TEST(a_null_value_restores_the_default)
{
    start("tucker", "move unit=infantry distance=7");
    ck_assert_int_eq(resolve(""), UMP_NOT_ALLOWED);
    ck_assert(isnan(number("allowance")));
    ck_assert(ump_request_set(request, "distance", NULL, &error));
    ck_assert_int_eq(resolve(""), UMP_RESOLVED);
}
END_TEST

START_TEST(a_wrong_number_or_name_has_one_fault)
{
    start("1870", "fire weapon=chassepot attackers=2 range=1");
    int weapon = ump_request_param(request, "weapon", &error);
    int range = ump_request_param(request, "range", &error);
    int cover = ump_request_param(request, "cover", &error);
    expect_fault(ump_request_option(request, weapon, "chasepot", &error) < 0, UMP_ERROR_VALUE,
                 "Did you mean 'chassepot'?");
    expect_fault(ump_request_option(request, weapon, NULL, &error) < 0, UMP_ERROR_USAGE, "NULL");
    expect_fault(ump_request_option(request, cover, "woods", &error) < 0, UMP_ERROR_USAGE,
                 "is a list");
    expect_fault(!ump_request_put(request, 99, 1, &error), UMP_ERROR_USAGE, "has no parameter 99");
    expect_fault(!ump_request_put(request, range, 1.5, &error), UMP_ERROR_VALUE,
                 "'1.5' is not a whole number");
    expect_fault(!ump_request_put(request, range, NAN, &error), UMP_ERROR_VALUE, "is not a number");
    expect_fault(!ump_request_add(request, "cavalry", &error), UMP_ERROR_NAME,
                 "Did you mean 'target=cavalry'?");

    /* None of that has changed the request. */
    ck_assert_int_eq(resolve("4,6"), UMP_RESOLVED);
    ck_assert_double_eq(number("defender_losses"), 4);
}
END_TEST

START_TEST(a_request_belongs_to_its_rules)
{
    start("tucker", "move unit=infantry");
    ump_rules *others = open_rules("tucker");
    expect_fault(ump_resolve(others, request, NULL, ruling, &error) == UMP_FAILED, UMP_ERROR_USAGE,
                 "was made from other rules");
    expect_fault(!ump_ruling_render(ruling, UMP_TEXT, &error), UMP_ERROR_USAGE, "holds no ruling");
    ck_assert_ptr_null(ump_ruling_step(ruling, 0, NULL, NULL));
    ump_rules_free(others);
}
END_TEST

START_TEST(the_steps_and_words_of_a_ruling_are_those_of_its_json)
{
    static const char line[] = "melee attacker=line-infantry defender=command attacker_supports=1";
    start("morschauser", line);
    ck_assert_int_eq(resolve("3,5"), UMP_RESOLVED);
    ck_assert_str_eq(ump_ruling_word(ruling, ump_request_field(request, "attacker_state", &error)),
                     "retreats");
    ck_assert_ptr_null(ump_ruling_word(ruling, 99));

    json_t *json = ruling_json(rules, line, "3,5");
    size_t count = json_array_size(json_at(json, "steps"));
    ck_assert_uint_gt(count, 2);
    for (size_t i = 0; i < count; i++) {
        const json_t *step = json_array_get(json_at(json, "steps"), i);
        const char *rule = NULL;
        ump_basis basis = UMP_USER;
        ck_assert_str_eq(ump_ruling_step(ruling, i, &rule, &basis), text_at(step, "text"));
        ck_assert_str_eq(rule, text_at(step, "rule"));
        ck_assert_int_eq(basis,
                         strcmp(text_at(step, "basis"), "reading") ? UMP_PRINTED : UMP_READING);
    }
    ck_assert_ptr_null(ump_ruling_step(ruling, count, NULL, NULL));
    json_decref(json);
}
END_TEST

/* A 1 or 2 disorganizes. */
START_TEST(odds_name_their_outcomes)
{
    start("tucker", "morale");
    ump_odds *odds = ump_odds_new(rules, request, NULL, &error);
    int state = ump_odds_field(odds, "state", &error);
    ck_assert_uint_eq(ump_odds_count(odds), 2);
    ck_assert_str_eq(ump_odds_word(odds, 1, state), "disorganized");
    ck_assert_double_eq_tol(ump_odds_probability(odds, 1), 1.0 / 3, 1e-12);
    ck_assert_ptr_null(ump_odds_word(odds, 2, state));
    ck_assert(isnan(ump_odds_number(odds, 2, state)));
    ump_odds_free(odds);
}
END_TEST

START_TEST(options_and_formats_are_checked)
{
    start("tucker", "melee attackers=1 defenders=1");
    ump_odds_options options = {.finish = true};
    expect_fault(!ump_odds_new(rules, request, &options, &error), UMP_ERROR_USAGE,
                 "must start with their size");
    options = (ump_odds_options){.size = sizeof options, .finish = true, .rounds = -1};
    expect_fault(!ump_odds_new(rules, request, &options, &error), UMP_ERROR_VALUE,
                 "cannot be negative");
    resolve("3,3");
    expect_fault(!ump_ruling_render(ruling, UMP_SVG, &error), UMP_ERROR_USAGE,
                 "only as text or JSON");
    expect_fault(!ump_rules_render_chart(rules, "weapons", UMP_SVG, &error), UMP_ERROR_USAGE,
                 "only as text or CSV");
}
END_TEST

#define expect_null_refused(failed) expect_fault(failed, UMP_ERROR_USAGE, "NULL")

/* So a host may make several calls, and look at the error once. */
START_TEST(what_a_failed_call_returned_is_refused_by_the_next)
{
    start("tucker", "morale");
    expect_null_refused(!ump_rules_new(NULL, "tucker", &error));
    expect_null_refused(!ump_catalog_load(NULL, PLUGIN, &error));
    expect_null_refused(!ump_rules_with_variant(NULL, "house-modifiers", NULL, 0, &error));
    expect_null_refused(!ump_rules_with_chart(NULL, "weapons", "w.csv", NULL, 0, &error));
    expect_null_refused(!ump_rules_with_setting(NULL, "stand.figures", "2", &error));
    expect_null_refused(!ump_rules_with_strict(NULL, &error));
    expect_null_refused(!ump_rules_schema(NULL, &error));
    expect_null_refused(!ump_rules_render_chart(NULL, "weapons", UMP_CSV, &error));
    expect_null_refused(!ump_request_add(NULL, "modifier=1", &error));
    expect_null_refused(!ump_request_put(NULL, 0, 1, &error));
    expect_null_refused(ump_request_param(NULL, "modifier", &error) < 0);
    expect_null_refused(ump_request_field(NULL, "state", &error) < 0);
    expect_null_refused(!ump_dice_thrown(NULL, 1, &error));
    expect_null_refused(!ump_dice_parse(NULL, &error));
    expect_null_refused(!ump_dice_callback(NULL, NULL, &error));
    expect_null_refused(ump_resolve(rules, request, NULL, NULL, &error) == UMP_FAILED);
    expect_null_refused(ump_odds_field(NULL, "state", &error) < 0);
    expect_null_refused(!ump_odds_render(NULL, UMP_JSON, &error));
    expect_null_refused(!ump_compare(NULL, NULL, &error));
    expect_null_refused(!ump_diff(rules, NULL, NULL, &error));
    expect_null_refused(!ump_rules_roster_template(NULL, &error));
    expect_null_refused(!ump_game_order(NULL, "next", NULL, &error));
    expect_null_refused(!ump_game_verify(NULL, rules, &error));
    expect_null_refused(!ump_game_render_report(NULL, UMP_TEXT, &error));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, finish);
    tcase_add_test(tests, an_option_is_looked_up_once_and_then_put);
    tcase_add_test(tests, a_null_value_restores_the_default);
    tcase_add_test(tests, a_wrong_number_or_name_has_one_fault);
    tcase_add_test(tests, a_request_belongs_to_its_rules);
    tcase_add_test(tests, the_steps_and_words_of_a_ruling_are_those_of_its_json);
    tcase_add_test(tests, odds_name_their_outcomes);
    tcase_add_test(tests, options_and_formats_are_checked);
    tcase_add_test(tests, what_a_failed_call_returned_is_refused_by_the_next);
}
