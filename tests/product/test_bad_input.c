/* Bad input is refused with its cause, in the same way by the library and by the command. */
#include "support.h"

#include <stdio.h>

#define FIRE "fire weapon=rifled range=5 "

static const struct slip {
    const char *ruleset, *line, *faces;
    const char *code;
    const char *mentions[3];
} slips[] = {
    {"tuker", "morale", "1", "unknown_name", {"'tuker'", "mean 'tucker'", "morschauser, 1870"}},
    {"tucker", "mele", "1", "unknown_name", {"'mele'", "mean 'melee'", "move, fire"}},
    {"tucker", FIRE "atackers=1", "1", "unknown_name", {"'atackers'", "mean 'attackers'", "range"}},
    {"tucker",
     "move unit=infantri",
     "1",
     "bad_value",
     {"unit:", "mean 'infantry'", "heavy-cavalry"}},
    {"1870",
     "values wide=1 deep=1 from=rear+flnk",
     "1",
     "bad_value",
     {"from:", "mean 'flank'", "front"}},
    {"tucker", FIRE, "1", "bad_value", {"attackers:", "missing"}},
    {"tucker", FIRE "attackers=", "1", "bad_value", {"attackers:", "no value"}},
    {"tucker", FIRE "attackers=1 attackers=1", "1", "bad_value", {"attackers:", "twice"}},
    {"tucker", FIRE "attackers=1 stands=2", "1", "bad_value", {"attackers:", "twice"}},
    {"tucker", FIRE "attackers=-1", "1", "bad_value", {"attackers:", "negative"}},
    {"tucker", FIRE "attackers=1.5", "1", "bad_value", {"attackers:", "not a whole number"}},
    {"tucker", FIRE "attackers=1,000", "1", "bad_value", {"attackers:", "thousands"}},
    {"tucker", FIRE "attackers=four", "1", "bad_value", {"attackers:", "'four'"}},
    {"tucker", FIRE "attackers=4294967297", "1", "bad_value", {"attackers:", "too large"}},
    {"tucker",
     FIRE "attackers=18446744073709551617",
     "1",
     "bad_value",
     {"attackers:", "too large"}},
    {"tucker", FIRE "attackers=1 morale=perhaps", "1", "bad_value", {"morale:", "yes or no"}},
    {"tucker", FIRE "attackers=2", "3,7", "bad_value", {"die 2 shows 7", "1 to 6"}},
    {"tucker", FIRE "attackers=2", "0,3", "bad_value", {"die 1 shows 0", "1 to 6"}},
    {"tucker", FIRE "attackers=2", "3,x", "bad_value", {"dice:", "'x'"}},
    {"tucker", FIRE "attackers=2", "3,-1", "bad_value", {"dice:", "'-1'"}},
    {"tucker", FIRE "attackers=2", "3.5", "bad_value", {"dice:", "'3.5'"}},
    {"tucker", FIRE "attackers=2", "4294967297", "bad_value", {"dice:", "'4294967297'"}},
};

static void assert_mentions(const char *text, const struct slip *slip)
{
    for (int i = 0; i < LENGTH(slip->mentions) && slip->mentions[i]; i++)
        assert_contains(text, slip->mentions[i]);
}

static void assert_error_json(json_t *reply, const struct slip *slip)
{
    ck_assert_str_eq(text_at(reply, "status"), "error");
    ck_assert_str_eq(text_at(reply, "error.code"), slip->code);
    char text[1024];
    (void)snprintf(text, sizeof text, "%s: %s", text_at(reply, "error.where"),
                   text_at(reply, "error.message"));
    assert_mentions(text, slip);
    json_decref(reply);
}

/* The chain is checked only at its end, as the header allows. */
START_TEST(the_library_gives_the_cause)
{
    const struct slip *slip = &slips[_i];
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(&error);
    ump_rules *rules = ump_rules_new(catalog, slip->ruleset, &error);
    ump_request *request = ump_request_parse(rules, slip->line, &error);
    ump_dice *dice = ump_dice_parse(slip->faces, &error);
    ump_ruling *ruling = ump_ruling_new(0, &error);
    ck_assert_int_eq(ump_resolve(rules, request, dice, ruling, &error), UMP_FAILED);
    assert_error_json(take_json(ump_error_render(error, UMP_JSON)), slip);
    ump_ruling_free(ruling);
    ump_dice_free(dice);
    ump_request_free(request);
    ump_rules_free(rules);
    ump_catalog_free(catalog);
    ump_error_free(error);
}
END_TEST

static struct run run_slip(const struct slip *slip, const char *option)
{
    char arguments[256];
    (void)snprintf(arguments, sizeof arguments, "%s %s --dice %s %s", slip->ruleset, slip->line,
                   slip->faces, option);
    struct run run = run_umpire(arguments);
    ck_assert_int_eq(run.status, 2);
    assert_mentions(run.err, slip);
    return run;
}

START_TEST(the_command_exits_2_with_the_cause)
{
    struct run run = run_slip(&slips[_i], "");
    ck_assert_str_eq(run.out, "");
    free_run(&run);
    run = run_slip(&slips[_i], "--json");
    assert_error_json(parse_json(run.out), &slips[_i]);
    free_run(&run);
}
END_TEST

static const struct {
    const char *arguments, *mentions;
} misuses[] = {
    {"tucker morale --sed 1", "'--sed'"},
    {"tucker morale --seed", "needs a value"},
    {"tucker morale --seed -1", "--seed"},
    {"tucker morale --seed 18446744073709551616", "--seed"},
    {"tucker morale --seed 1 --seed 2", "twice"},
    {"tucker morale --seed 1 --dice 2", "one or the other"},
    {"odds tucker morale --dice 2", "--dice"},
    {"odds tucker", "usage"},
    {"odds tucker fire weapon=rifled range=5", "attackers: is missing"},
    {"describe tucker mele", "mean 'melee'"},
    {"describe tuker", "mean 'tucker'"},
};

START_TEST(a_misused_command_exits_2)
{
    struct run run = run_umpire(misuses[_i].arguments);
    ck_assert_int_eq(run.status, 2);
    ck_assert_str_eq(run.out, "");
    assert_contains(run.err, misuses[_i].mentions);
    free_run(&run);
}
END_TEST

static const struct {
    const char *arguments, *rule;
} against_the_rules[] = {
    {"morschauser fire unit=line-infantry attackers=1 range=5 --json", "3.2"},
    {"odds morschauser fire unit=line-infantry attackers=1 range=5 --json", "3.2"},
    {"1870 capacity infantry=5 --json", "Sector capacity"},
    {"grant move unit=cavalry mode=normal terrain=woods --json", "Modifiers"},
};

START_TEST(what_is_only_against_the_rules_is_a_ruling)
{
    struct run run = run_umpire(against_the_rules[_i].arguments);
    ck_assert_int_eq(run.status, 1);
    ck_assert_str_eq(run.err, "");
    json_t *ruling = parse_json(run.out);
    ck_assert_str_eq(text_at(ruling, "status"), "not_allowed");
    ck_assert_str_eq(text_at(ruling, "rule"), against_the_rules[_i].rule);
    json_decref(ruling);
    free_run(&run);
}
END_TEST

START_TEST(a_move_is_not_a_combat_nor_a_combat_a_move)
{
    ump_rules *rules = open_rules("morschauser");
    ump_request *move = ump_request_parse(rules, "move unit=command", NULL);
    ump_request *shot = ump_request_parse(rules, "artillery shot=canister range=2", NULL);
    ump_ruling *ruling = ump_ruling_new(0, NULL);
    ump_error *error = NULL;
    ck_assert_int_eq(ump_resolve_move(rules, move, NULL, ruling, NULL), UMP_RESOLVED);
    ck_assert_int_eq(ump_resolve_combat(rules, shot, NULL, ruling, NULL), UMP_RESOLVED);
    ck_assert_int_eq(ump_resolve_move(rules, shot, NULL, ruling, NULL), UMP_FAILED);
    ck_assert_int_eq(ump_resolve_combat(rules, move, NULL, ruling, &error), UMP_FAILED);
    ck_assert_int_eq(ump_error_code(error), UMP_ERROR_USAGE);
    ump_error_free(error);
    ump_ruling_free(ruling);
    ump_request_free(shot);
    ump_request_free(move);
    ump_rules_free(rules);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_library_gives_the_cause, 0, LENGTH(slips));
    tcase_add_loop_test(tests, the_command_exits_2_with_the_cause, 0, LENGTH(slips));
    tcase_add_loop_test(tests, a_misused_command_exits_2, 0, LENGTH(misuses));
    tcase_add_loop_test(tests, what_is_only_against_the_rules_is_a_ruling, 0,
                        LENGTH(against_the_rules));
    tcase_add_test(tests, a_move_is_not_a_combat_nor_a_combat_a_move);
}
