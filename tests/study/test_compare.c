/* Comparisons, through the command, against sums done by hand. */
#include "support.h"

#include <stdio.h>

#define assert_number(json, path, expected) \
    ck_assert_double_eq_tol(number_at(json, path), expected, 1e-12)

#define CHASSEPOT "1870 fire weapon=chassepot attackers=1 "
#define MUSKET "morschauser fire unit=line-infantry range=1 "

static json_t *compare(const char *arguments)
{
    char line[512];
    (void)snprintf(line, sizeof line, "compare %s --json", arguments);
    struct run run = run_umpire(line);
    ck_assert_msg(run.status == 0, "%s: %s", line, run.err);
    json_t *reply = parse_json(run.out);
    free_run(&run);
    return reply;
}

/* In woods, faces 1 to 6 kill 0, 1, 2, 3, 0, 0. Read literally they kill 0, 1, 2, 3, 4, 0. */
START_TEST(a_variant_gives_means_a_difference_and_a_distance)
{
    json_t *reply = compare(CHASSEPOT "range=1 cover=woods --against literal-cover");
    assert_number(reply, "rows.0.mean.defender_losses", 1);
    ck_assert_str_eq(text_at(reply, "rows.0.against.0.variant"), "literal-cover");
    assert_number(reply, "rows.0.against.0.mean.defender_losses", 10.0 / 6);
    assert_number(reply, "rows.0.against.0.difference.defender_losses", 4.0 / 6);
    assert_number(reply, "rows.0.against.0.distance", 1.0 / 6);
    json_decref(reply);
}
END_TEST

static const char *const other_requests[] = {
    "--against cover=building",
    "cover=none --against cover=building",
    "--against '" CHASSEPOT "cover=building'",
};

START_TEST(read_literally_cover_changes_nothing)
{
    char line[256];
    (void)snprintf(line, sizeof line, CHASSEPOT "%s --vary range=1..3", other_requests[_i]);
    json_t *reply = compare(line);
    assert_number(reply, "rows.0.against.0.mean.defender_losses", 3.0 / 6);
    json_decref(reply);

    (void)snprintf(line, sizeof line, CHASSEPOT "%s --vary range=1..3 --variant literal-cover",
                   other_requests[_i]);
    reply = compare(line);
    ck_assert_int_eq(json_array_size(json_at(reply, "rows")), 3);
    for (size_t i = 0; i < 3; i++)
        assert_number(json_array_get(json_at(reply, "rows"), i), "against.0.distance", 0);
    json_decref(reply);
}
END_TEST

START_TEST(two_sweeps_take_a_parameter_and_a_figure)
{
    json_t *reply = compare(MUSKET "--vary attackers=2..6..2 --vary musket.kills_on=1,3");
    ck_assert_int_eq(json_array_size(json_at(reply, "rows")), 6);
    for (int i = 0; i < 6; i++) {
        json_t *row = json_array_get(json_at(reply, "rows"), (size_t)i);
        int attackers = 2 + i / 2 * 2;
        assert_number(row, "params.attackers", attackers);
        assert_number(row, "mean.defender_losses", attackers * (i % 2 ? 3 : 1) / 6.0);
        ck_assert_int_eq(json_array_size(json_at(row, "against")), 0);
    }
    json_decref(reply);
}
END_TEST

/* One die each: a kill and no reply, over any kill. 5/11 at evens, and 10/16 killing on 1 or 2. */
START_TEST(fights_to_the_finish_are_swept)
{
    json_t *reply = compare(
        "morschauser firefight attackers=1 defenders=1 --finish --vary attacker_modifier=0..1");
    assert_number(reply, "rows.0.finish.attacker_wins", 5.0 / 11);
    assert_number(reply, "rows.1.finish.attacker_wins", 10.0 / 16);
    json_decref(reply);
}
END_TEST

START_TEST(a_setting_goes_on_top_of_the_variant_in_force)
{
    json_t *reply = compare(CHASSEPOT "range=1 cover=woods --variant literal-cover "
                                      "--against weapons.chassepot.short=1-2");
    assert_number(reply, "rows.0.mean.defender_losses", 10.0 / 6);
    assert_number(reply, "rows.0.against.0.mean.defender_losses", 3.0 / 6);
    json_decref(reply);
}
END_TEST

START_TEST(charts_compare_by_the_text_of_their_cells)
{
    scratch_file("old.csv", "d6,1:1,2:1\n1-3,miss,hit\n4-6,hit,hit\n");
    scratch_file("new.csv", "d6,1:1,2:1\n1-4,hit,hit\n5,miss,hit\n6,rout,hit\n");
    json_t *reply = compare(
        "crt combat attackers=1 defenders=1 --chart results=old.csv --against results=new.csv");
    assert_number(reply, "rows.0.against.0.distance", 2.0 / 6);
    json_decref(reply);
}
END_TEST

START_TEST(rulesets_stand_side_by_side_in_their_own_units)
{
    json_t *reply = compare("tucker fire weapon=rifled attackers=4 --vary range=1,4 "
                            "--against '1870 fire weapon=chassepot attackers=2'");
    assert_number(reply, "rows.0.mean_per_attacker.defender_losses", 1);
    assert_number(reply, "rows.0.against.0.mean_per_attacker.defender_losses", 10.0 / 6);
    ck_assert_ptr_null(json_at(reply, "rows.0.against.0.distance"));
    ck_assert_str_eq(text_at(reply, "rows.1.against.0.status"), "not_allowed");
    ck_assert_str_eq(text_at(reply, "cases.0.units.range"), "inches");
    ck_assert_str_eq(text_at(reply, "cases.1.units.range"), "sectors");
    json_decref(reply);
}
END_TEST

static const struct {
    const char *arguments, *message;
} refusals[] = {
    {"compare " MUSKET "--vary attackers=1000000,1", "--simulate"},
    {"compare " MUSKET "--vary attackers=1,1000000", "--simulate"},
    {"compare morschauser firefight --finish --vary attackers=201..300 --vary defenders=201..300",
     "--simulate"},
    {"compare " MUSKET "--vary attackers=1..1000000", "at most 1000 values"},
    {"compare " MUSKET "--vary attackers=6..1", "6..1"},
    {"compare " MUSKET "--vary attackers", "needs values"},
    {"compare " MUSKET "--vary atackers=1..2", "attackers"},
    {"compare " MUSKET "--vary attackers=1,2 --vary attackers=3", "twice"},
    {"compare " CHASSEPOT "range=1 --against cover=hedge", "woods"},
    {"compare " CHASSEPOT "range=1 --against no-such", "literal-cover"},
};

START_TEST(bad_comparisons_are_refused)
{
    struct run run = run_umpire(refusals[_i].arguments);
    ck_assert_int_eq(run.status, 2);
    assert_contains(run.err, refusals[_i].message);
    free_run(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_variant_gives_means_a_difference_and_a_distance);
    tcase_add_loop_test(tests, read_literally_cover_changes_nothing, 0, LENGTH(other_requests));
    tcase_add_test(tests, two_sweeps_take_a_parameter_and_a_figure);
    tcase_add_test(tests, fights_to_the_finish_are_swept);
    tcase_add_test(tests, a_setting_goes_on_top_of_the_variant_in_force);
    tcase_add_test(tests, charts_compare_by_the_text_of_their_cells);
    tcase_add_test(tests, rulesets_stand_side_by_side_in_their_own_units);
    tcase_add_loop_test(tests, bad_comparisons_are_refused, 0, LENGTH(refusals));
}
