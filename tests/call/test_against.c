/* The command, the JSON call and the C functions stack changes and read `against` alike. */
#include "support.h"

#include <stdio.h>

static ump_catalog *catalog;
static ump_context *context;

static void open_context(void)
{
    catalog = ump_catalog_builtin(NULL);
    context = ump_context_new(catalog, 1, NULL);
}

static void close_context(void)
{
    ump_context_free(context);
    ump_catalog_free(catalog);
}

static json_t *command_json(const char *arguments)
{
    struct run run = run_umpire(arguments);
    json_t *reply = parse_json(run.out);
    free_run(&run);
    return reply;
}

#define MOVE "'call':'compare','ruleset':'tucker','request':'move unit=infantry'"

/* Infantry move 6 inches and heavy cavalry 8. Here the infantry's is set to 5. */
static const struct {
    const char *against;
    double inches;
} moves[] = {{"units.infantry.move=7", 7},     {"unit=heavy-cavalry", 8},
             {"unit=heavy cavalry", 8},        {"tucker move unit=heavy-cavalry", 8},
             {"tucker move unit=infantry", 5}, {"tucker", 6}};

START_TEST(the_command_and_the_call_give_one_comparison)
{
    char text[300];
    (void)snprintf(
        text, sizeof text,
        "compare tucker move unit=infantry --set units.infantry.move=5 --against '%s' --json",
        moves[_i].against);
    json_t *typed = command_json(text);
    (void)snprintf(text, sizeof text, "{" MOVE ",'set':{'units.infantry.move':5},'against':['%s']}",
                   moves[_i].against);
    json_t *called = call_json(context, text);
    ck_assert(number_at(typed, "rows.0.mean.allowance") == 5);
    ck_assert(number_at(typed, "rows.0.against.0.mean.allowance") == moves[_i].inches);
    ck_assert(json_equal(typed, called));
    json_decref(typed);
    json_decref(called);
}
END_TEST

START_TEST(an_object_may_change_only_the_request)
{
    json_t *reply = call_json(context, "{" MOVE ",'against':[{'request':'move unit=heavy-cavalry'},"
                                       "{'params':{'unit':'heavy cavalry'}}]}");
    ck_assert(number_at(reply, "rows.0.against.0.mean.allowance") == 8);
    ck_assert(number_at(reply, "rows.0.against.1.mean.allowance") == 8);
    json_decref(reply);
}
END_TEST

START_TEST(another_value_replaces_one_that_was_given_under_an_alias)
{
    json_t *reply = command_json(
        "compare tucker fire weapon=rifled stands=4 range=7 --against attackers=2 --json");
    ck_assert_double_eq_tol(number_at(reply, "rows.0.against.0.mean.defender_losses"),
                            number_at(reply, "rows.0.mean.defender_losses") / 2, 1e-9);
    json_decref(reply);
}
END_TEST

#define SHELL "artillery shot=shell range=20"

/* Tucker does not say what a shell needs to hit. */
START_TEST(another_ruleset_is_as_strict_as_the_base)
{
    json_t *typed = command_json(
        "compare crt combat attackers=1 defenders=1 --strict --against 'tucker " SHELL "' --json");
    json_t *called = call_json(
        context, "{'call':'compare','ruleset':'crt','request':'combat attackers=1 defenders=1',"
                 "'strict':true,'against':[{'ruleset':'tucker','request':'" SHELL "'},"
                 "{'ruleset':'tucker','request':'" SHELL "','strict':false}]}");
    ck_assert_str_eq(text_at(typed, "rows.0.against.0.status"), "needs_value");
    ck_assert_str_eq(text_at(called, "rows.0.against.0.status"), "needs_value");
    ck_assert_str_eq(text_at(called, "rows.0.against.1.status"), "resolved");
    json_decref(typed);
    json_decref(called);
}
END_TEST

START_TEST(the_commands_of_a_diff_repeat_its_changes)
{
    json_t *typed =
        command_json("diff tucker move --set casualty.unit=stand --variant house-modifiers "
                     "--against units.infantry.move=7 --json");
    json_t *called = call_json(
        context, "{'call':'diff','ruleset':'tucker','action':'move','variants':['house-modifiers'],"
                 "'set':{'casualty.unit':'stand'},'against':'units.infantry.move=7'}");
    assert_contains(
        text_at(typed, "situations.0.command"),
        " --variant house-modifiers --set casualty.unit=stand --against units.infantry.move=7");
    ck_assert(json_equal(typed, called));
    json_decref(typed);
    json_decref(called);
}
END_TEST

static const struct {
    const char *against, *says;
} refused[] = {{"'club.json'", "looks like a path"},
               {"'weapons=club.json'", "names a chart's file"},
               {"'no.such.key=club.json'", "unknown key"},
               {"{'name':'same'}", "changes nothing"}};

START_TEST(a_call_reads_no_file_and_needs_a_difference)
{
    scratch_file("club.json", "{\"format\":1}");
    char request[300];
    (void)snprintf(request, sizeof request, "{" MOVE ",'against':[%s]}", refused[_i].against);
    json_t *reply = call_json(context, request);
    assert_contains(text_at(reply, "error.message"), refused[_i].says);
    json_decref(reply);
}
END_TEST

static double infantry_move(const ump_rules *base, const ump_changes *changes)
{
    ump_rules *rules = ump_rules_with_changes(base, changes, NULL);
    json_t *ruling = ruling_json(rules, "move unit=infantry", NULL);
    double inches = number_at(ruling, "outcome.allowance");
    json_decref(ruling);
    ump_rules_free(rules);
    return inches;
}

START_TEST(settings_apply_after_variants)
{
    const char *variants[] = {
        scratch_file("club.json", "{\"format\":1,\"set\":{\"units.infantry.move\":9}}"), NULL};
    const char *settings[] = {"units.infantry.move=7", NULL};
    ump_rules *base = open_rules("tucker");
    ump_changes changes = {.size = sizeof changes, .variants = variants};
    ck_assert(infantry_move(base, NULL) == 6);
    ck_assert(infantry_move(base, &changes) == 9);
    changes.settings = settings;
    ck_assert(infantry_move(base, &changes) == 7);
    ump_rules_free(base);
}
END_TEST

START_TEST(a_missing_base_is_an_error)
{
    ump_error *error = NULL;
    ump_comparison *comparison = ump_comparison_new(NULL);
    ck_assert(!ump_comparison_against(comparison, catalog, "tucker", &error));
    assert_contains(ump_error_message(error), "no base");
    ck_assert(!ump_comparison_against(NULL, catalog, "tucker", NULL));
    ck_assert(!ump_rules_with_changes(NULL, NULL, NULL));
    ck_assert(!ump_diff_against(NULL, NULL, "house-modifiers", NULL, NULL));
    ump_comparison_free(comparison);
    ump_error_free(error);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_context, close_context);
    tcase_add_loop_test(tests, the_command_and_the_call_give_one_comparison, 0, LENGTH(moves));
    tcase_add_test(tests, an_object_may_change_only_the_request);
    tcase_add_test(tests, another_value_replaces_one_that_was_given_under_an_alias);
    tcase_add_test(tests, another_ruleset_is_as_strict_as_the_base);
    tcase_add_test(tests, the_commands_of_a_diff_repeat_its_changes);
    tcase_add_loop_test(tests, a_call_reads_no_file_and_needs_a_difference, 0, LENGTH(refused));
    tcase_add_test(tests, settings_apply_after_variants);
    tcase_add_test(tests, a_missing_base_is_an_error);
}
