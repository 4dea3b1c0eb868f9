/* Whole games of Tucker's Short Rules. */
#include "tucker_games.h"

START_TEST(units_have_their_printed_sizes)
{
    start_roster(NULL);
    expect_values(game, "a1", "strength=12");
    expect_values(game, "horse", "strength=8");
    expect_values(game, "gun", "strength=3");
}
END_TEST

/* A battalion or squadron is 4 stands of 3, and a half-battery one gun and its crew (Scales). */
START_TEST(only_artillery_has_guns)
{
    static const char *const types[] = {"foot-artillery", "horse-artillery", "infantry",
                                        "light-cavalry", "heavy-cavalry"};
    char units[256];
    (void)snprintf(units, sizeof units, A("a", "'type':'%s'") B("b", FOOT), types[_i]);
    start(NULL, units, NULL);
    expect_values(game, "a", _i < 2 ? "strength=3" : "strength=12");
    expect_order(game, "artillery a at b shot=grape range=7", "3,3",
                 _i < 2 ? "resolved" : "not_allowed", _i < 2 ? "2 figures lost" : "has no guns");
}
END_TEST

START_TEST(the_basic_sequence_has_three_fires_and_a_melee)
{
    start_roster(NULL);
    expect_refusal(game, "fire b1 at a1 range=4", "only the active");
    expect_refusal(game, "fire a2 at b1 range=4 moved", "after the defensive fire");
    carry_out(game, "fire a1 at b1 range=4", "3,5,6,1");
    expect_values(game, "b1", "strength=7");
    expect_refusal(game, "fire a1 at b1 range=4", "fired already");
    expect_refusal(game, "move a2", "moves come before fire");
    carry_out(game, "next", "3");
    expect_refusal(game, "fire a2 at b1 range=4", "only the passive");
    carry_out(game, "fire b1 at a1 range=4", "1,1,1");
    skip(1);
    expect_refusal(game, "fire a2 at b1 range=4", "moved or deployed");
    carry_out(game, "fire a2 at b1 range=4 moved", "1,1,1,1");
    skip(1);
    expect_values(game, NULL, "phase=melee");
    skip(1);
    expect_values(game, NULL, "turn=1 phase=move active=B");
    carry_out(game, "fire b1 at a1 range=4", "1,1,1");
    skip(4);
    expect_values(game, NULL, "turn=2 phase=move active=A");
}
END_TEST

START_TEST(the_optional_sequence_alternates_single_units)
{
    start_roster(OPTIONAL_SEQUENCE);
    carry_out(game, "order a1 task=move", "");
    carry_out(game, "next", "3,3,2,5");
    expect_values(game, NULL, "phase=actions active=B");
    expect_refusal(game, "move a1", "next unit to act");
    carry_out(game, "move b1 fires", "");
    expect_refusal(game, "move b2", "still acting");
    carry_out(game, "fire b1 at a1 range=4", "1,1,1,1");
    expect_refusal(game, "fire a1 at b1 range=4", "no order to fire");
    carry_out(game, "move a1", "");
    expect_refusal(game, "done b1", "has had its action");
    carry_out(game, "loss horse 8", "");
    carry_out(game, "done b2", "");
    carry_out(game, "done a2", "");
    carry_out(game, "done gun", "");
    skip(1);
    expect_values(game, NULL, "phase=melee");
    skip(1);
    expect_values(game, NULL, "turn=2 phase=orders");
}
END_TEST

START_TEST(fire_may_be_split)
{
    start_roster(NULL);
    carry_out(game, "fire a1 at b1 range=4 stands=1", "5");
    expect_refusal(game, "fire a1 at b2 range=4 stands=4", "only 3 stands");
    carry_out(game, "fire a1 at b2 range=4", "3,3,3");
    expect_values(game, "b1", "strength=10");
    expect_values(game, "b2", "strength=9");
}
END_TEST

START_TEST(only_detached_light_infantry_pick_a_stand)
{
    start_roster(NULL);
    expect_refusal(game, "fire a1 at b1 range=4 pick=1", "only detached");
    expect_refusal(game, "fire a2 at b1 range=4 pick=5", "only 4 stands");
    carry_out(game, "fire a2 at b1 range=4 pick=1", "6,6,6,6");
    expect_values(game, "b1", "strength=9");
}
END_TEST

START_TEST(a_casualty_may_be_a_stand)
{
    start_roster("casualty.unit=stand");
    carry_out(game, "artillery gun at horse shot=grape range=7", "3,1");
    expect_values(game, "horse", "strength=6");
}
END_TEST

START_TEST(a_shot_out_of_range_is_spent)
{
    start_roster(NULL);
    expect_refusal(game, "fire a1 at b1 range=10.5", "out of range");
    expect_order(game, "artillery gun at b1 range=21.5", "", "needs_choice", "grape");
    expect_order(game, "artillery gun at b1 shot=grape range=21.5", "", "resolved", "wastes");
    expect_refusal(game, "artillery gun at b1 shot=solid range=21.5", "fired already");
}
END_TEST

START_TEST(the_umpire_names_what_a_ball_meets)
{
    start_roster(NULL);
    carry_out(game, "artillery gun at b2 a1 b1 horse shot=solid range=20", "3,3,5,3");
    expect_values(game, "b2", "strength=10");
    expect_values(game, "a1", "strength=10");
    expect_values(game, "b1", "strength=11");
    expect_values(game, "horse", "strength=8");
    start_roster(NULL);
    carry_out(game, "artillery gun at b1 shot=solid range=20 path=fence+stand+stand+stand", "3,3");
}
END_TEST

START_TEST(a_ball_goes_through_four_stands_or_a_fence_and_two)
{
    static const char units[] =
        A("gun", GUN AT("30,50")) B("front", FOOT ",'ranks':4,'stands':3" SOUTH("30,30"))
            B("rear", FOOT ",'ranks':4" SOUTH("30,22"));
    start("", units, NULL);
    carry_out(game, "artillery gun at front shot=solid", "3,3,3,5");
    expect_values(game, "front", "strength=6");
    expect_values(game, "rear", "strength=10");
    start("'fence':['20,40:40,40.25']", units, NULL);
    carry_out(game, "artillery gun at front shot=solid", "3,3");
    expect_values(game, "rear", "strength=12");
    start("'fence':['20,40:40,40.25','20,42:40,42.25']", units, NULL);
    carry_out(game, "artillery gun at front shot=solid", "");
}
END_TEST

START_TEST(a_howitzer_fires_over_obstacles_from_12_inches)
{
    static const char units[] = A("how", GUN ",'howitzer':true" AT("30,50"))
        A("gun", GUN AT("33,50")) B("far", FOOT SOUTH("30,13")) B("near", FOOT SOUTH("30,38"));
    start("'woods':['20,20:40,30']", units, NULL);
    expect_refusal(game, "artillery gun at far shot=solid", "woods");
    expect_refusal(game, "artillery gun at far shot=shell", "field gun");
    carry_out(game, "artillery how at far", "4,3,5,1");
    expect_values(game, "far", "strength=9");
    start("", units, NULL);
    expect_order(game, "artillery how at near", "", "resolved", "wastes");
}
END_TEST

START_TEST(muskets_need_a_clear_line_to_the_front)
{
    static const char units[] = A("a", FOOT AT("30,30")) A("screen", FOOT AT("30,27"))
        B("ahead", FOOT SOUTH("30,24")) B("behind", FOOT SOUTH("30,35"));
    start("", units, NULL);
    expect_refusal(game, "fire a at ahead", "in the way");
    expect_refusal(game, "fire a at behind", "not to the front");
    start("", units, "sight.through_units=yes");
    carry_out(game, "fire a at ahead", "1,1,1,1");
    start("", units, "sight.all_round=yes");
    carry_out(game, "fire a at behind", "1,1,1,1");
}
END_TEST

START_TEST(a_unit_that_fires_moves_less)
{
    start("", A("a", FOOT AT("30,30")) A("c", FOOT AT("37,30")) B("b", FOOT SOUTH("33,18")), NULL);
    expect_refusal(game, "move a to 30,23.9", "more than its move");
    expect_refusal(game, "move a to 30,26 fires", "more than its move");
    expect_refusal(game, "move a to 33,30", "overlap");
    carry_out(game, "move a to 30,24", "");
    expect_refusal(game, "move a to 30,23", "moved already");
    carry_out(game, "deploy c to 37,27 ranks=2", "");
    expect_values(game, "c", "width=3 depth=2");
    skip(2);
    expect_refusal(game, "fire a at b", "did not shorten");
    carry_out(game, "fire c at b", "1,1,1,1");
}
END_TEST

START_TEST(only_stands_in_contact_throw)
{
    start("",
          A("a", FOOT AT("30,30")) A("c", FOOT AT("36,32"))
              B("b", FOOT ",'ranks':4" SOUTH("30,24")),
          NULL);
    expect_refusal(game, "move a to 30,25", "overlap");
    carry_out(game, "move a at b", "");
    expect_values(game, "a", "at=30,26.5");
    skip(1);
    carry_out(game, "fire b at a", "1,1,1,1");
    skip(2);
    expect_refusal(game, "melee c at b", "not in contact");
    carry_out(game, "melee a at b", "2,3,3");
    expect_values(game, "a", "strength=9");
    expect_refusal(game, "melee a at b", "left to throw");
    carry_out(game, "next", "3");
    expect_refusal(game, "move b to 30,20", "held in a melee");
    expect_refusal(game, "fire b at a", "in a melee");
}
END_TEST

START_TEST(fire_into_a_melee_may_be_allowed)
{
    start("", A("a", FOOT AT("30,30")) B("b", FOOT SOUTH("30,29")), "contact.allows_fire=yes");
    carry_out(game, "fire a at b", "1,1,1,1");
}
END_TEST

START_TEST(a_stand_between_two_enemies_throws_once_and_with_both)
{
    start("",
          A("a", GUN AT("30,31")) A("c", GUN AT("30,29")) B("b", GUN SOUTH("30,30"))
              B("far", GUN SOUTH("5,5")),
          NULL);
    skip(3);
    carry_out(game, "next", "3,1,1");
    expect_values(game, "a", "strength=3");
    expect_values(game, "b", "state=eliminated");
    expect_values(game, "c", "state=eliminated");
}
END_TEST

START_TEST(a_roster_melee_takes_the_numbers_in_contact)
{
    start_roster(NULL);
    skip(3);
    carry_out(game, "melee a1 at horse attackers=2 defenders=1", "3,6,2");
    expect_values(game, "horse", "strength=6 state=holds");
    carry_out(game, "melee a2 at horse attackers=1", "3,3,3,3");
    carry_out(game, "next", "2");
    expect_values(game, "horse", "state=disorganized");
}
END_TEST

START_TEST(a_combat_may_go_on_to_the_tests_with_each_units_modifier)
{
    start(NULL,
          A("a", FOOT ",'morale_modifier':-2") B("b", FOOT ",'morale_modifier':-1")
              B("c", FOOT ",'morale_modifier':-1"),
          NULL);
    carry_out(game, "fire a at b range=4 morale", "3,1,1,1,1");
    expect_values(game, "b", "strength=11 state=routed owes_test=no");
    skip(3);
    /* All of c's stands in the melee fall, but the rest of the unit has still to test. */
    carry_out(game, "melee a at c attackers=2 defenders=1 morale", "1,6,1,4");
    expect_values(game, "a", "strength=9 state=disorganized owes_test=no");
    expect_values(game, "c", "strength=9 state=holds owes_test=yes");
}
END_TEST

START_TEST(morale_is_tested_once_in_a_step_and_never_improves)
{
    start_roster(NULL);
    expect_refusal(game, "morale b1", "owes no test");
    carry_out(game, "fire a1 at b1 range=4", "3,1,1,1");
    carry_out(game, "morale b1", "2");
    carry_out(game, "fire a2 at b1 range=4", "3,1,1,1");
    skip(1);
    carry_out(game, "fire b1 at a1 range=4", "3,3,3,5");
    expect_values(game, "a1", "strength=11");
    carry_out(game, "morale a1 modifier=-1", "1");
    expect_values(game, "a1", "state=routed");
    carry_out(game, "loss b1 1", "");
    carry_out(game, "next", "6");
    expect_values(game, "b1", "state=disorganized");
}
END_TEST

START_TEST(the_house_effects_of_disorder_and_rout)
{
    start("",
          A("a", FOOT ",'state':'routed'" AT("30,50"))
              A("gun", GUN ",'state':'disorganized'" AT("36,50")) B("b", FOOT SOUTH("30,45")),
          NULL);
    expect_refusal(game, "fire a at b", "routed");
    expect_refusal(game, "move a to 30,49", "only move away");
    expect_refusal(game, "move gun to 36,46", "more than its move");
    carry_out(game, "move a", "");
    expect_values(game, "a", "at=30,56");
    carry_out(game, "artillery gun at b shot=grape", "3,3");
    expect_values(game, "b", "strength=12");
    skip(8);
    carry_out(game, "move a", "");
    expect_values(game, "a", "state=eliminated");
}
END_TEST

START_TEST(a_unit_off_the_table_is_refused)
{
    start("", A("a", FOOT) A("gun", GUN) B("b", FOOT SOUTH("30,45")), NULL);
    expect_refusal(game, "move a to 5,5", "not on the table");
    expect_refusal(game, "fire a at b", "not on the table");
    expect_refusal(game, "artillery gun at b shot=solid", "not on the table");
    expect_refusal(game, "melee a at b anyway", "not on the table");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, units_have_their_printed_sizes);
    tcase_add_loop_test(tests, only_artillery_has_guns, 0, 5);
    tcase_add_test(tests, the_basic_sequence_has_three_fires_and_a_melee);
    tcase_add_test(tests, the_optional_sequence_alternates_single_units);
    tcase_add_test(tests, fire_may_be_split);
    tcase_add_test(tests, only_detached_light_infantry_pick_a_stand);
    tcase_add_test(tests, a_casualty_may_be_a_stand);
    tcase_add_test(tests, a_shot_out_of_range_is_spent);
    tcase_add_test(tests, the_umpire_names_what_a_ball_meets);
    tcase_add_test(tests, a_ball_goes_through_four_stands_or_a_fence_and_two);
    tcase_add_test(tests, a_howitzer_fires_over_obstacles_from_12_inches);
    tcase_add_test(tests, muskets_need_a_clear_line_to_the_front);
    tcase_add_test(tests, a_unit_that_fires_moves_less);
    tcase_add_test(tests, only_stands_in_contact_throw);
    tcase_add_test(tests, fire_into_a_melee_may_be_allowed);
    tcase_add_test(tests, a_stand_between_two_enemies_throws_once_and_with_both);
    tcase_add_test(tests, a_roster_melee_takes_the_numbers_in_contact);
    tcase_add_test(tests, a_combat_may_go_on_to_the_tests_with_each_units_modifier);
    tcase_add_test(tests, morale_is_tested_once_in_a_step_and_never_improves);
    tcase_add_test(tests, the_house_effects_of_disorder_and_rout);
    tcase_add_test(tests, a_unit_off_the_table_is_refused);
}
