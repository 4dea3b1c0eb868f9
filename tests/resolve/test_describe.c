/* Actions and stopped rulings, described with no JSON. */
#include "support.h"

#include <math.h>

static ump_description param_of(const ump_request *request, const char *key)
{
    ump_description description = {.size = sizeof description};
    ck_assert(ump_request_describe_param(request, ump_request_param(request, key, NULL),
                                         &description, NULL));
    return description;
}

START_TEST(a_parameter_and_a_field_are_described)
{
    ump_rules *rules = open_rules("tucker");
    ump_request *request = ump_request_new(rules, "fire", NULL);
    ump_description weapon = param_of(request, "weapon");
    ck_assert_str_eq(weapon.type, "choice");
    ck_assert(weapon.is_required && isnan(weapon.by_default) && weapon.option_count == 3);
    ck_assert_str_eq(weapon.options[2].name, "rifled");
    ck_assert_str_eq(param_of(request, "range").unit, "inches");
    ck_assert_double_eq(param_of(request, "attacker_state").by_default, 0);

    ump_description losses = {.size = sizeof losses};
    ck_assert(ump_request_describe_field(
        request, ump_request_field(request, "defender_losses", NULL), &losses, NULL));
    ck_assert_str_eq(losses.unit, "figures");
    ump_error *error = NULL;
    ck_assert(!ump_request_describe_field(request, -1, &losses, &error));
    assert_contains(ump_error_message(error), "no field number -1. It has 2");
    ump_error_free(error);
    ump_request_free(request);
    ump_rules_free(rules);
}
END_TEST

static void check_param(ump_request *request, int param, const ump_description *description)
{
    ck_assert_int_eq(ump_request_param(request, description->name, NULL), param);
    if (description->is_list || description->max < description->min)
        return;
    ck_assert_msg(ump_request_put(request, param, description->max, NULL), "%s cannot be %g",
                  description->name, description->max);
    ck_assert(!ump_request_put(request, param, description->max + 1, NULL));
    ck_assert(!ump_request_put(request, param, description->min - 1, NULL));
    for (size_t i = 0; strcmp(description->type, "choice") == 0 && i < description->option_count;
         i++)
        ck_assert_int_eq(ump_request_option(request, param, description->options[i].name, NULL),
                         description->options[i].value);
}

START_TEST(every_description_agrees_with_what_a_request_takes)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    int described = 0;
    for (size_t id = 0; ump_catalog_id(catalog, id); id++) {
        ump_rules *rules = ump_rules_new(catalog, ump_catalog_id(catalog, id), NULL);
        for (size_t action = 0; ump_rules_action(rules, action); action++) {
            ump_request *request = ump_request_new(rules, ump_rules_action(rules, action), NULL);
            ump_description description = {.size = sizeof description};
            for (int i = 0; ump_request_describe_param(request, i, &description, NULL);
                 i++, described++)
                check_param(request, i, &description);
            ump_request_free(request);
        }
        ump_rules_free(rules);
    }
    ck_assert_int_gt(described, 100);
    ump_catalog_free(catalog);
}
END_TEST

START_TEST(a_stopped_ruling_says_what_it_needs)
{
    ump_rules *usual = open_rules("tucker");
    ump_rules *rules = ump_rules_with_strict(usual, NULL);
    ump_ruling *ruling = ump_ruling_new(0, NULL);
    ump_needs needs = {.size = sizeof needs};
    ck_assert(!ump_ruling_needs(ruling, &needs, NULL));

    ump_request *fire = ump_request_parse(rules, "fire weapon=rifled attackers=4 range=7", NULL);
    ump_dice *dice = ump_dice_parse("3", NULL);
    ck_assert_int_eq(ump_resolve(rules, fire, dice, ruling, NULL), UMP_NEEDS_DICE);
    ck_assert(ump_ruling_needs(ruling, &needs, NULL) && needs.dice == 3 && needs.highest == 6);

    ump_request *shell = ump_request_parse(rules, "artillery shot=shell range=20", NULL);
    ck_assert_int_eq(ump_resolve(rules, shell, dice, ruling, NULL), UMP_NEEDS_VALUE);
    ck_assert(ump_ruling_needs(ruling, &needs, NULL) && needs.dice == 0);
    assert_contains(needs.key, "howitzer.");

    ump_request_free(shell);
    ump_request_free(fire);
    ump_dice_free(dice);
    ump_ruling_free(ruling);
    ump_rules_free(rules);
    ump_rules_free(usual);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_parameter_and_a_field_are_described);
    tcase_add_test(tests, every_description_agrees_with_what_a_request_takes);
    tcase_add_test(tests, a_stopped_ruling_says_what_it_needs);
}
