/* Games of 1863 at the points where the errata must be read closely, or can be read two ways. */
#include "game_1863.h"

#define THREE_UNITS BLUE("A", "0510", "") BLUE("B", "0610", "") BLUE("C", "0710", "")
#define THREE_LISTED LISTED("Blue", "A", "") LISTED("Blue", "B", "") LISTED("Blue", "C", "")

static void lose_three_units(void)
{
    order("loss A 6");
    order("loss B 6");
    order("loss C 6");
}

/* Three units cost 3 boxes. A leader costs 1 more, a Superior 2 and an Overall Commander 3. */
static const struct {
    const char *death, *on_a_roster, *boxes;
} deaths[] = {{"killed L", "killed L", "boxes=4"},
              {"killed S", "killed S at D", "boxes=5"},
              {"killed O", "killed O at D", "boxes=6"},
              {"killed Far", "killed Far at G0", "boxes=2"}};

START_TEST(a_death_lifts_the_limit_whether_it_comes_first_or_last)
{
    for (int first = 0; first < 2; first++) {
        start("fire", "",
              THREE_UNITS BLUE("D", "0810", "") BLUE("L", "0810", LEADER)
                  BLUE("S", "0811", SUPERIOR) BLUE("O", "0811", ",'type':'overall'")
                      BLUE("Far", "2020", SUPERIOR));
        if (first)
            order(deaths[_i].death);
        lose_three_units();
        if (!first)
            order(deaths[_i].death);
        end_phases(1);
        expect_values(game, "L", deaths[_i].boxes);
    }
}
END_TEST

START_TEST(a_death_lifts_the_limit_on_a_roster)
{
    start_roster("fire", THREE_LISTED LISTED("Blue", "D", "") LISTED("Blue", "L", LEADER)
                             LISTED("Blue", "S", SUPERIOR) LISTED("Blue", "O", ",'type':'overall'")
                                 LISTED("Blue", "Far", SUPERIOR));
    lose_three_units();
    order(deaths[_i].on_a_roster);
    end_phases(1);
    expect_values(game, "L", deaths[_i].boxes);
}
END_TEST

START_TEST(the_limit_returns_in_the_next_phase)
{
    start("fire", "", THREE_UNITS BLUE("L", "0810", LEADER) BLUE("S", "0811", SUPERIOR));
    order("killed S");
    end_phases(1);
    lose_three_units();
    end_phases(1);
    expect_values(game, "L", "boxes=4");
}
END_TEST

START_TEST(a_death_that_reaches_nobody_is_pointed_out)
{
    start_roster("fire", LISTED("Blue", "S", SUPERIOR) LISTED("Blue", "T", SUPERIOR));
    expect_order(game, "killed S", "", "resolved", "No unit is named as in the range of S");
    expect_order(game, "killed T at G0", "", "resolved", "G0 is not under T");
}
END_TEST

START_TEST(all_the_attacks_of_a_phase_are_one_action)
{
    start("melee", "",
          BLUE("A", "0510", "") BLUE("B", "1010", ",'command':2") BLUE("C", "1510", ",'command':3")
              GREY("X", "0509", "") GREY("Y", "1009", "") GREY("Z", "1509", "")
                  GREY("L", "1002", LEADER));
    order("melee A at X defender_losses=6");
    order("melee B at Y defender_losses=6");
    order("melee C at Z defender_losses=6");
    expect_cited(game, "next", "", "counts as one Action", "Command morale", "reading");
    expect_values(game, "L", "boxes=2");
}
END_TEST

/* The woods are midway, so 8.2 alone would leave the line clear. */
START_TEST(an_obstacle_above_both_ends_blocks)
{
    static const char units[] = BLUE("A", "0510", GUNS) GREY("X", "0506", "");
    start("fire", ",'levels':{'1':['0508:0510']},'terrain':{'woods':['0508']}", units);
    expect_cited(game, "fire A at X", "", "no line of sight", "8.2", "reading");
    start("fire", ",'levels':{'1':['0510']},'terrain':{'woods':['0508']}", units);
    expect_verdict("fire A at X", "5", "A against X: 1 step lost");
}
END_TEST

START_TEST(a_shot_that_skirts_a_wood_gives_its_result_alone)
{
    static const char units[] = BLUE("A", "0510", GUNS ",'facing':'ne'") GREY("X", "0710", "");
    start("fire", _i ? ",'terrain':{'woods':['0609']}" : ",'terrain':{'woods':['0610']}", units);
    expect_verdict("fire A at X", "5", "A against X: 1 step lost");
    start("fire", ",'terrain':{'woods':['0609','0610']}", units);
    expect_refusal(game, "fire A at X", "no line of sight");
}
END_TEST

START_TEST(ground_off_the_map_is_no_clear_side)
{
    static const struct {
        const char *stagger, *wood, *units;
    } edges[] = {{"even-low", ",'terrain':{'woods':['0601']}",
                  BLUE("A", "0501", GUNS) GREY("X", "0701", GUNS)},
                 {"even-low", ",'terrain':{'woods':['0730']}",
                  BLUE("A", "0630", GUNS) GREY("X", "0830", GUNS)},
                 {"odd-low", ",'terrain':{'woods':['0701']}",
                  BLUE("A", "0601", GUNS) GREY("X", "0801", GUNS)}};
    start_on(edges[_i].stagger, "fire", edges[_i].wood, edges[_i].units, NULL);
    order("set A facing=ne");
    order("set X facing=nw");
    expect_cited(game, "fire A at X", "", "off the map", "House rule", "house");
    expect_refusal(game, "fire X at A anyway", "no line of sight");
    start_on(edges[_i].stagger, "fire", "", edges[_i].units, NULL);
    order("set A facing=ne");
    carry_out(game, "fire A at X", "1");
}
END_TEST

/* A strength of 6 takes a step on a 5, and one column to the left does not. */
START_TEST(a_shot_through_a_corner_must_cross_a_stream_on_both_sides)
{
    static const struct {
        const char *streams, *after;
    } cases[] = {{",'terrain':{'stream':['0609/0710']}", "strength=5"},
                 {",'terrain':{'stream':['0610/0710']}", "strength=5"},
                 {",'terrain':{'stream':['0609/0710','0610/0710']}", "strength=6"}};
    start("fire", cases[_i].streams,
          BLUE("A", "0510", GUNS ",'facing':'ne'") GREY("X", "0710", ""));
    carry_out(game, "fire A at X", "5");
    expect_values(game, "X", cases[_i].after);
}
END_TEST

START_TEST(guns_ignore_a_d_and_the_verdict_says_so)
{
    static const char units[] = BLUE("A", "0510", GUNS) GREY("X", "0507", GUNS);
    start("fire", "", units);
    expect_cited(game, "fire A at X", "4", "always Good", "Unit morale", "reading");
    expect_values(game, "X", "state=holds strength=6");
    start("fire", "", units);
    expect_verdict("fire A at X", "4", "A against X: A D result. X is not disorganized");
}
END_TEST

START_TEST(a_verdict_says_when_a_unit_does_other_than_the_chart_reads)
{
    start("melee", "", BLUE("A", "0510", ",'strength':12") GREY("X", "0509", GUNS));
    expect_order(game, "melee A at X", "6", "resolved", "X retreats instead");
    start("melee", "", BLUE("A", "0510", "") GREY("X", "0509", ",'state':'routed'"));
    expect_order(game, "melee A at X", "5", "resolved", "X is still routed");
}
END_TEST

START_TEST(an_advance_is_the_attackers_choice)
{
    start("melee", "", BLUE("A", "0510", "") GREY("X", "0509", ""));
    carry_out(game, "melee A at X", "5");
    order("retreat X to 0508");
    expect_cited(game, "next", "", "none is made", "8.54", "reading");
    expect_values(game, "A", "at=0510");
}
END_TEST

/* The zones of three units bar the whole front, and only the way south is open. */
START_TEST(a_rout_never_ends_further_from_its_entrance)
{
    start("melee", ",'sites':[" ENTRANCE("0201") "]",
          GREY("X", "0210", ",'state':'routed','must_rout':true") BLUE("A", "0209", "")
              BLUE("B", "0409", "") BLUE("C", "0609", ""));
    expect_refusal(game, "rout X to 0211", "every way is barred");
    expect_cited(game, "rout X", "", "and cannot", "8.74", "printed");
    expect_values(game, "X", "state=eliminated");
}
END_TEST

/* By 0311, 0410 and 0409, since 0310 and 0309 are in the attacker's zone. */
START_TEST(a_rout_goes_round_a_lone_attacker)
{
    start("melee", ",'sites':[" ENTRANCE("0401") "]",
          GREY("X", "0210", ",'state':'routed','must_rout':true") BLUE("A", "0209", ""));
    order("rout X");
    expect_values(game, "X", "at=0408 facing=north");
}
END_TEST

START_TEST(a_battery_never_holds_up_a_recovery)
{
    start("recovery", "",
          BLUE("L", "0510", LEADER ",'boxes':3,'marker':'in-reserve'") BLUE("A", "0510", "")
              BLUE("G", "0810", GUNS) GREY("X", "0809", ""));
    if (_i)
        order("set G at=1515");
    expect_cited(game, "recover L", "", _i ? "need not be in command" : "does not hold up", "9.44",
                 "reading");
    expect_values(game, "L", "boxes=1");
}
END_TEST

START_TEST(a_survivor_off_the_map_is_out_of_command)
{
    start("recovery", "",
          BLUE("L", "0510", LEADER ",'boxes':3,'marker':'in-reserve'") BLUE("A", "0510", ""));
    order("set A at=none");
    order("recover L");
    expect_values(game, "L", "boxes=3");
}
END_TEST

/* A strength of 6 takes a step on a 3 only one column to the right. */
START_TEST(a_and_b_counters_are_a_massed_target)
{
    start("fire", "",
          BLUE("A", "0510", "") GREY("X", "0509", ",'pair':1") GREY("Y", "0509", ",'pair':1"));
    expect_cited(game, "fire A at X", "3", "for stacking only", "7.12", "reading");
    expect_values(game, "X", "strength=5");
}
END_TEST

START_TEST(on_a_roster_only_guns_lend_their_range)
{
    start_roster("fire", THREE_LISTED LISTED("Blue", "G", GUNS));
    expect_refusal(game, "fire A B at G0 range=3", "A reaches 1");
    carry_out(game, "fire A G at G0 range=3", "1");
}
END_TEST

START_TEST(an_override_that_empties_the_hex_allows_an_advance)
{
    static const char units[] = BLUE("A", "0510", "") GREY("X", "0509", "");
    start("melee", "", units);
    order("melee A at X defender_losses=1");
    expect_values(game, "X", "strength=5 state=holds");
    expect_values(game, "A", "strength=6 state=holds");
    expect_refusal(game, "advance A", "has not just won");
    start("melee", "", units);
    order("melee A at X defender_losses=6");
    order("advance A");
    start("melee", "", units);
    order("melee A at X defender_state=retreats");
    order("retreat X to 0508");
    order("advance A");
    start("melee", "", units);
    order("melee A at X defender_losses=6 attacker_state=retreats");
    order("retreat A to 0511");
    expect_refusal(game, "advance A", "has not just won");
}
END_TEST

START_TEST(a_rout_that_the_umpire_undoes_lapses)
{
    static const char *const changes[] = {"set X state=holds", "set X type=artillery",
                                          "set X at=none"};
    start("melee", "",
          BLUE("A", "0510", ",'strength':12") BLUE("B", "1010", "") GREY("X", "0509", "")
              GREY("Y", "1009", ""));
    carry_out(game, "melee A at X", "6");
    order(changes[_i]);
    carry_out(game, "melee B at Y", "3");
    expect_verdict("next", "", "The rout move of X lapses");
    expect_values(game, "X", "strength=4");
}
END_TEST

START_TEST(a_retreat_with_no_board_lapses)
{
    start_roster("movement", LISTED("Blue", "A", ",'state':'retreats'"));
    expect_order(game, "next", "", "resolved", "The retreat of A lapses");
    carry_out(game, "fire A at G0", "1");
}
END_TEST

START_TEST(a_path_is_sought_as_the_move_will_be_ruled)
{
    start("movement", "", BLUE("A", "0510", GUNS));
    order("move A to 0504 unit=cavalry");
    start_on("even-low", "movement", "", BLUE("A", "0510", "") GREY("X", "0509", HORSE),
             "units.infantry.cavalry=yes");
    expect_order(game, "move A to 0513", "", "resolved", "costs 4");
}
END_TEST

/* The level `shaken` is stretched past `broken`, and so becomes the lowest. */
START_TEST(the_lowest_morale_need_not_be_the_last_row)
{
    start_on("even-low", "melee", "",
             BLUE("L", "0510", LEADER ",'boxes':9") BLUE("A", "0510", "") GREY("X", "0509", ""),
             "morale.shaken.boxes=12");
    expect_refusal(game, "melee A at X", "lowest morale");
    order("set L boxes=7");
    carry_out(game, "melee A at X", "3");
}
END_TEST

START_TEST(an_army_that_has_fled_does_not_win_by_its_leader)
{
    start("movement", "", BLUE("L", "0510", LEADER));
    order("set B0 at=none");
    expect_values(game, NULL, "winner=none");
    order("set B0 state=routed");
    expect_values(game, NULL, "winner=Grey");
}
END_TEST

START_TEST(a_second_leader_of_one_command_is_pointed_out)
{
    start_roster("movement", LISTED("Blue", "L", LEADER) LISTED("Blue", "M", LEADER)
                                 LISTED("Blue", "N", LEADER));
    assert_contains(ump_game_warning(game), "L and M both lead command 1");
    assert_contains(ump_game_warning(game), "The same goes for 1 more leader");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, finish);
    tcase_add_loop_test(tests, a_death_lifts_the_limit_whether_it_comes_first_or_last, 0,
                        LENGTH(deaths));
    tcase_add_loop_test(tests, a_death_lifts_the_limit_on_a_roster, 0, LENGTH(deaths));
    tcase_add_test(tests, the_limit_returns_in_the_next_phase);
    tcase_add_test(tests, a_death_that_reaches_nobody_is_pointed_out);
    tcase_add_test(tests, all_the_attacks_of_a_phase_are_one_action);
    tcase_add_test(tests, an_obstacle_above_both_ends_blocks);
    tcase_add_loop_test(tests, a_shot_that_skirts_a_wood_gives_its_result_alone, 0, 2);
    tcase_add_loop_test(tests, ground_off_the_map_is_no_clear_side, 0, 3);
    tcase_add_loop_test(tests, a_shot_through_a_corner_must_cross_a_stream_on_both_sides, 0, 3);
    tcase_add_test(tests, guns_ignore_a_d_and_the_verdict_says_so);
    tcase_add_test(tests, a_verdict_says_when_a_unit_does_other_than_the_chart_reads);
    tcase_add_test(tests, an_advance_is_the_attackers_choice);
    tcase_add_test(tests, a_rout_never_ends_further_from_its_entrance);
    tcase_add_test(tests, a_rout_goes_round_a_lone_attacker);
    tcase_add_loop_test(tests, a_battery_never_holds_up_a_recovery, 0, 2);
    tcase_add_test(tests, a_survivor_off_the_map_is_out_of_command);
    tcase_add_test(tests, a_and_b_counters_are_a_massed_target);
    tcase_add_test(tests, on_a_roster_only_guns_lend_their_range);
    tcase_add_test(tests, an_override_that_empties_the_hex_allows_an_advance);
    tcase_add_loop_test(tests, a_rout_that_the_umpire_undoes_lapses, 0, 3);
    tcase_add_test(tests, a_retreat_with_no_board_lapses);
    tcase_add_test(tests, a_path_is_sought_as_the_move_will_be_ruled);
    tcase_add_test(tests, the_lowest_morale_need_not_be_the_last_row);
    tcase_add_test(tests, an_army_that_has_fled_does_not_win_by_its_leader);
    tcase_add_test(tests, a_second_leader_of_one_command_is_pointed_out);
}
