/* When a unit tests its morale in a whole game of Tucker's, and how the result is told. */
#include "tucker_games.h"

#define EACH_LOSS "morale.tests=each-loss"
#define ONE_HIT "3,1,1,1"

/* Every unit is in range and sight of both enemies. */
static void start_pairs(bool on_table, const char *change)
{
    if (on_table)
        start("",
              A("a1", FOOT AT("20,30")) A("a2", FOOT AT("27,30")) B("b1", FOOT SOUTH("20,24"))
                  B("b2", FOOT SOUTH("27,24")),
              change);
    else
        start(NULL, A("a1", FOOT) A("a2", FOOT) B("b1", FOOT) B("b2", FOOT), change);
}

static void start_actions(bool on_table, const char *change)
{
    start_pairs(on_table, change);
    carry_out(game, "next", "6,1");
}

static void expect_verdict(const char *order, const char *faces, const char *verdict)
{
    json_t *reply = order_json(game, order, faces);
    ck_assert_str_eq(text_at(reply, "verdict"), verdict);
    json_decref(reply);
}

START_TEST(a_unit_that_is_hit_tests_before_its_action)
{
    start_actions(_i, OPTIONAL_SEQUENCE);
    carry_out(game, "fire a1 at b1 range=5", ONE_HIT);
    expect_refusal(game, "fire b1 at a1 range=5", "must first test");
    expect_refusal(game, "deploy b1", "must first test");
    expect_refusal(game, "done b1", "must first test");
    carry_out(game, "morale b1", "1");
    /* Disorganized, it takes a pip off each die. */
    carry_out(game, "fire b1 at a1 range=5", "3,3,3,4");
    expect_values(game, "a1", "strength=11");
}
END_TEST

START_TEST(a_unit_tests_again_when_it_is_hit_in_a_later_action)
{
    start_actions(_i, OPTIONAL_SEQUENCE);
    carry_out(game, "fire a1 at b1 range=5", ONE_HIT);
    carry_out(game, "done b2", "");
    expect_refusal(game, "fire a2 at b1 range=5", "must first test");
    carry_out(game, "deploy a2", "");
    carry_out(game, "morale b1", "6");
    carry_out(game, "fire a2 at b1 range=5", ONE_HIT);
    expect_values(game, "b1", "strength=10 owes_test=yes");
    carry_out(game, "next", "2");
    expect_values(game, "b1", "state=disorganized owes_test=no");
}
END_TEST

/* With no dice, the refusal shows that it comes before the throw against the first unit. */
START_TEST(a_ball_is_refused_at_once_if_a_unit_farther_on_must_test)
{
    start(NULL, A("gun", GUN) A("a1", FOOT) B("b1", FOOT) B("b2", FOOT), EACH_LOSS);
    carry_out(game, "fire a1 at b2 range=5", ONE_HIT);
    expect_refusal(game, "artillery gun at b1 b2 shot=solid range=10", "b2 has taken losses");
    carry_out(game, "morale b2", "6");
    expect_order(game, "artillery gun at b1 b2 shot=solid range=10", "", "needs_dice", NULL);
}
END_TEST

START_TEST(split_fire_in_one_action_calls_for_one_test)
{
    start_actions(_i, OPTIONAL_SEQUENCE);
    carry_out(game, "fire a1 at b1 range=5 stands=1", "3");
    carry_out(game, "fire a1 at b1 range=5 stands=1", "3");
    carry_out(game, "morale b1", "6");
    carry_out(game, "fire a1 at b1 range=5", "3,3");
    expect_values(game, "b1", "strength=8 owes_test=no");
}
END_TEST

START_TEST(by_default_two_volleys_in_a_step_call_for_one_test)
{
    start_pairs(_i, NULL);
    carry_out(game, "fire a1 at b1 range=5", ONE_HIT);
    carry_out(game, "morale b1", "6");
    expect_cited(game, "fire a2 at b1 range=5", ONE_HIT, "only once", "Morale", "reading");
    expect_values(game, "b1", "strength=10 owes_test=no");
}
END_TEST

START_TEST(each_volley_may_call_for_its_own_test)
{
    start_pairs(_i, EACH_LOSS);
    carry_out(game, "fire a1 at b1 range=5", ONE_HIT);
    expect_refusal(game, "fire a2 at b1 range=5", "must first test");
    carry_out(game, "morale b1", "6");
    carry_out(game, "fire a2 at b1 range=5", ONE_HIT);
    carry_out(game, "next", "2");
    expect_values(game, "b1", "strength=10 state=disorganized");
}
END_TEST

START_TEST(each_melee_on_a_roster_may_call_for_its_own_test)
{
    start_pairs(false, EACH_LOSS);
    skip(3);
    carry_out(game, "melee a1 at b1 attackers=1 defenders=1", "6,1");
    expect_refusal(game, "melee a2 at b1 attackers=1 defenders=1", "must first test");
    carry_out(game, "morale b1", "6");
    carry_out(game, "melee a2 at b1 attackers=1 defenders=1", "6,1");
    expect_values(game, "b1", "strength=6 owes_test=yes");
}
END_TEST

START_TEST(next_takes_a_test_for_each_loss_before_and_after_a_melee)
{
    start("", A("a", FOOT AT("30,30")) B("b", FOOT SOUTH("30,29")), EACH_LOSS);
    skip(3);
    carry_out(game, "loss b 1", "");
    carry_out(game, "next", "6,6,6,6,6,1,6,6,6,2");
    expect_values(game, "b", "strength=8 state=disorganized");
}
END_TEST

START_TEST(one_ball_is_one_loss_though_a_fence_divides_the_unit)
{
    start("'fence':['20,29.9:40,30.1']",
          A("gun", GUN AT("30,50")) B("b", FOOT ",'ranks':2,'stands':2" SOUTH("30,30")), EACH_LOSS);
    carry_out(game, "artillery gun at b shot=solid", "3,3");
    expect_values(game, "b", "strength=4 owes_test=yes");
}
END_TEST

START_TEST(a_routed_unit_that_passes_is_not_said_to_hold)
{
    start_pairs(_i, NULL);
    carry_out(game, "set b1 state=routed", "");
    carry_out(game, "loss b1 1", "");
    expect_verdict("morale b1", "6", "b1: Unit routed, as before");
    expect_verdict("fire a1 at b1 range=5 morale", ONE_HIT ",1",
                   "a1 against b1: 1 figure lost. b1: Unit routed, as before");
}
END_TEST

START_TEST(a_unit_that_loses_its_stands_in_contact_is_not_said_to_be_eliminated)
{
    start_pairs(false, NULL);
    skip(3);
    expect_verdict("melee a1 at b1 attackers=1 defenders=1 morale", "6,1",
                   "a1 loses 0 stands, and b1 loses 1");
}
END_TEST

START_TEST(the_throw_for_the_first_action_names_a_side)
{
    start_pairs(false, OPTIONAL_SEQUENCE);
    expect_verdict("next", "1,6", "The first action goes to B");
}
END_TEST

START_TEST(an_action_ends_when_the_umpire_destroys_its_unit)
{
    start_actions(_i, OPTIONAL_SEQUENCE);
    carry_out(game, "deploy a1", "");
    carry_out(game, "loss a1 12", "");
    expect_values(game, NULL, "active=B");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, a_ball_is_refused_at_once_if_a_unit_farther_on_must_test);
    tcase_add_loop_test(tests, a_unit_that_is_hit_tests_before_its_action, 0, 2);
    tcase_add_loop_test(tests, a_unit_tests_again_when_it_is_hit_in_a_later_action, 0, 2);
    tcase_add_loop_test(tests, split_fire_in_one_action_calls_for_one_test, 0, 2);
    tcase_add_loop_test(tests, by_default_two_volleys_in_a_step_call_for_one_test, 0, 2);
    tcase_add_loop_test(tests, each_volley_may_call_for_its_own_test, 0, 2);
    tcase_add_test(tests, each_melee_on_a_roster_may_call_for_its_own_test);
    tcase_add_test(tests, next_takes_a_test_for_each_loss_before_and_after_a_melee);
    tcase_add_test(tests, one_ball_is_one_loss_though_a_fence_divides_the_unit);
    tcase_add_loop_test(tests, a_routed_unit_that_passes_is_not_said_to_hold, 0, 2);
    tcase_add_test(tests, a_unit_that_loses_its_stands_in_contact_is_not_said_to_be_eliminated);
    tcase_add_test(tests, the_throw_for_the_first_action_names_a_side);
    tcase_add_loop_test(tests, an_action_ends_when_the_umpire_destroys_its_unit, 0, 2);
}
