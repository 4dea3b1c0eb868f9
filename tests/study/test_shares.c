/* Losses as shares of a usual unit, against sums done by hand. */
#include "questions.h"

#define BATTALION "compare tucker fire weapon=rifled attackers=4 range=1 "
#define SECTOR "--against '1870 fire weapon=chassepot attackers=2 range=1' "
#define CLUB BATTALION "--rules own.json --against 'club fire attackers=4' "

/* Four dice kill 4 of 12 figures, two chassepots 20/6 of 12 men, and a musket a sixth of a base. */
START_TEST(each_ruleset_has_its_own_unit_and_basis)
{
    json_t *reply =
        ask(BATTALION SECTOR "--against 'morschauser fire unit=line-infantry attackers=1 range=1' "
                             "--against 'crt combat attackers=3 defenders=1'");
    assert_number(reply, "rows.0.share_of_unit.defender_losses", 4.0 / 12);
    assert_number(reply, "rows.0.against.0.share_of_unit.defender_losses", 20.0 / 6 / 12);
    assert_number(reply, "rows.0.against.1.share_of_unit.defender_losses", 1.0 / 6);
    ck_assert_int_eq(json_object_size(json_at(reply, "rows.0.against.2.share_of_unit")), 0);
    assert_text(reply, "cases.0.usual_unit.basis", "printed");
    assert_text(reply, "cases.1.usual_unit.basis", "house");
    ck_assert(json_is_null(json_at(reply, "cases.3.usual_unit")));
    json_decref(reply);
}
END_TEST

START_TEST(the_size_is_in_the_unit_of_the_actions_losses)
{
    json_t *reply = ask("compare tucker melee attackers=4 defenders=4 "
                        "--against 'grant fire weapon=rifled attackers=24 range=1' "
                        "--against '1863 fire attackers=6 firer=small-arms range=1'");
    assert_number(reply, "cases.0.usual_unit.size.attacker_losses", 4);
    assert_number(reply, "cases.1.usual_unit.size.defender_losses", 24);
    assert_number(reply, "cases.2.usual_unit.size.defender_losses", 6);
    json_decref(reply);
}
END_TEST

START_TEST(the_size_follows_the_figures)
{
    json_t *reply = ask(BATTALION SECTOR "--vary unit.stands=4,8");
    assert_number(reply, "rows.1.share_of_unit.defender_losses", 4.0 / 24);
    json_decref(reply);
}
END_TEST

START_TEST(strict_rules_give_no_share_that_rests_on_a_house_value)
{
    json_t *reply = ask(BATTALION SECTOR "--strict");
    assert_number(reply, "rows.0.share_of_unit.defender_losses", 4.0 / 12);
    ck_assert_int_eq(json_object_size(json_at(reply, "rows.0.against.0.share_of_unit")), 0);
    assert_number(reply, "rows.0.against.0.mean.defender_losses", 20.0 / 6);
    json_decref(reply);
    expect_command(BATTALION SECTOR "--strict", 0, "no share");
}
END_TEST

START_TEST(text_names_the_units_and_csv_keeps_its_columns_in_place)
{
    expect_command(BATTALION SECTOR, 0, "1.000 figures  1.667 men");
    expect_command(BATTALION SECTOR "--csv", 0,
                   "variant,status,mean_per_attacker_defender_losses,method,"
                   "share_of_unit_defender_losses");
}
END_TEST

static const char *const eight_men[] = {"\"usual_unit\": {\"size\": 8},",
                                        "\"usual_unit\": {\"size\": [2, \"files\"]},",
                                        "\"usual_unit\": {\"size\": {\"men\": 8}},"};

/* Six dice that hit on 5 or 6 kill 2. */
START_TEST(own_rules_may_state_a_unit)
{
    write_own_rules("club", eight_men[_i]);
    json_t *reply = ask(CLUB);
    assert_number(reply, "rows.0.against.0.share_of_unit.defender_losses", 2.0 / 8);
    assert_text(reply, "cases.1.usual_unit.basis", "user");
    json_decref(reply);
}
END_TEST

static const struct said declarations[] = {
    {"", 0, "no usual unit"},
    {"\"usual_unit\": 12,", 2, "must be an object"},
    {"\"usual_unit\": {},", 2, "usual_unit.size"},
    {"\"usual_unit\": {\"size\": 0},", 2, "must be a number from 1"},
    {"\"usual_unit\": {\"size\": []},", 2, "must be a number from 1"},
    {"\"usual_unit\": {\"size\": \"file\"},", 2, "Did you mean 'files'"},
    {"\"usual_unit\": {\"size\": {\"man\": 8}},", 2, "Choose from: men"},
    {"\"usual_unit\": {\"size\": 8, \"sise\": 8},", 2, "sise"},
};

START_TEST(a_missing_or_bad_unit_is_explained)
{
    write_own_rules("club", declarations[_i].arguments);
    expect_command(CLUB, declarations[_i].status, declarations[_i].words);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_ruleset_has_its_own_unit_and_basis);
    tcase_add_test(tests, the_size_is_in_the_unit_of_the_actions_losses);
    tcase_add_test(tests, the_size_follows_the_figures);
    tcase_add_test(tests, strict_rules_give_no_share_that_rests_on_a_house_value);
    tcase_add_test(tests, text_names_the_units_and_csv_keeps_its_columns_in_place);
    tcase_add_loop_test(tests, own_rules_may_state_a_unit, 0, LENGTH(eight_men));
    tcase_add_loop_test(tests, a_missing_or_bad_unit_is_explained, 0, LENGTH(declarations));
}
