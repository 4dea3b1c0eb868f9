/* Whole games of 1863. Expectations come from the errata, and from the house rules and stand-in
 * charts on the ruleset's page. */
#include "game_1863.h"

START_TEST(a_friend_stops_a_move_except_on_a_road)
{
    static const char units[] = BLUE("A", "0510", "") BLUE("B", "0509", "");
    start("movement", "", units);
    expect_refusal(game, "move A to 0506", "7.21");
    order("move A to 0509");
    expect_refusal(game, "move A B to 0508", "never as a stack");
    expect_refusal(game, "move A to 0508", "has moved");
    order("move B to 0505");
    start("movement", ",'terrain':{'road':['0501:0512']}", units);
    order("move A to 0506");
}
END_TEST

START_TEST(a_and_b_counters_stack_as_one)
{
    start("movement", "",
          BLUE("A", "0510", ",'pair':1") BLUE("B", "0511", ",'pair':1") BLUE("C", "0510", "")
              BLUE("D", "0509", ""));
    expect_refusal(game, "move D to 0510", "stacking limit");
    order("move B to 0510");
}
END_TEST

START_TEST(zones_stop_moves_and_cavalry_pays_to_leave_cavalry)
{
    start("movement", "", BLUE("A", "0510", "") GREY("X", "0608", ""));
    expect_refusal(game, "move A to 0506", "zone of control");
    expect_refusal(game, "move A to 0608", "enemy holds");
    start("movement", "", BLUE("A", "0510", HORSE) GREY("X", "0509", HORSE));
    expect_refusal(game, "move A to 0516", "too few MP");
    expect_order(game, "move A to 0515", "", "resolved", "costs 6");
    start("movement", "", BLUE("A", "0510", HORSE) GREY("X", "0509", ""));
    order("move A to 0516");
}
END_TEST

START_TEST(only_two_levels_at_once_make_a_slope)
{
    start("movement", ",'levels':{'1':['0109:0909'],'3':['0108:0908']}",
          BLUE("A", "0510", "") BLUE("B", "0710", ""));
    expect_order(game, "move A to 0509", "", "resolved", "costs 1");
    expect_order(game, "move B to 0708", "", "resolved", "costs 3");
}
END_TEST

START_TEST(the_stagger_decides_what_is_adjacent)
{
    static const char units[] = BLUE("A", "0510", "") GREY("X", "0609", "");
    start_on("even-low", "melee", "", units, NULL);
    carry_out(game, "melee A at X", "3");
    start_on("odd-low", "melee", "", units, NULL);
    expect_refusal(game, "melee A at X", "not adjacent");
}
END_TEST

START_TEST(the_printed_example_of_sight)
{
    start_on(_i ? "odd-low" : "even-low", "fire",
             ",'levels':{'1':['2810:3019'],'2':['2920']},'terrain':{'woods':['2918']}",
             BLUE("A", "2920", GUNS) GREY("X", "2917", "") GREY("Y", "2916", "")
                 GREY("Z", "2915", ""),
             NULL);
    expect_refusal(game, "fire A at X", "8.2");
    expect_refusal(game, "fire A at Y Z", "8.12");
    carry_out(game, "fire A at Y", "1");
    expect_values(game, "A", "marker=arty-fired");
    expect_refusal(game, "fire A at Z", "8.12");
    carry_out(game, "fire A at Z anyway", "1");
}
END_TEST

START_TEST(guns_that_moved_cannot_fire_until_their_next_turn)
{
    start("movement", "",
          BLUE("A", "0510", GUNS) GREY("X", "0505", "") GREY("Y", "0502", "")
              GREY("Z", "0513", ""));
    order("move A to 0509");
    expect_values(game, "A", "marker=arty-moved");
    end_phases(1);
    expect_refusal(game, "fire A at X", "ARTY MOVED");
    end_phases(10);
    expect_refusal(game, "fire A at Y", "range is 7");
    expect_refusal(game, "fire A at Z", "not in front");
    carry_out(game, "fire A at X", "1");
}
END_TEST

/* A strength of 6 reads 1/D on a 4. */
START_TEST(guns_take_the_step_only_in_a_close_reply)
{
    start("fire", "",
          BLUE("A", "0510", GUNS) BLUE("B", "0508", "") GREY("X", "0507", GUNS)
              GREY("Y", "0707", GUNS));
    expect_refusal(game, "fire X at B", "return fire");
    carry_out(game, "fire B at X", "1");
    carry_out(game, "fire X at B", "4");
    expect_values(game, "B", "strength=5 state=holds");
    carry_out(game, "fire A at Y", "4");
    expect_values(game, "Y", "strength=6 state=holds");
    carry_out(game, "fire Y at B", "4");
    expect_values(game, "B", "strength=5 state=disorganized at=0508");
    end_phases(1);
    expect_refusal(game, "fire A at X", "defensive fire is for Grey");
    expect_refusal(game, "fire Y at B", "range is 2");
    carry_out(game, "fire X at B", "4");
    expect_values(game, "B", "strength=4");
    end_phases(1);
    expect_refusal(game, "melee B at X", "good order");
    end_phases(2);
    expect_values(game, "B", "state=holds");
}
END_TEST

START_TEST(the_basic_sequence_has_no_defensive_fire)
{
    start_on("even-low", "fire", "", "", "game.sequence=basic");
    end_phases(1);
    expect_values(game, NULL, "phase=melee");
}
END_TEST

/* 12 points, one right for the stack, read 2 on a 5. */
START_TEST(combined_fire_on_a_massed_target)
{
    start("fire", "",
          BLUE("A", "0510", GUNS) BLUE("B", "0508", "") GREY("X", "0507", ",'strength':1")
              GREY("Y", "0507", ""));
    carry_out(game, "fire A B at X", "5");
    expect_values(game, "X", "state=eliminated");
    expect_values(game, "Y", "strength=5 state=holds");
}
END_TEST

/* On a 4, 2:1 is DR and 1:1 is EX. */
START_TEST(a_stream_counts_only_if_all_cross_it)
{
    static const char units[] = BLUE("A", "0510", "") BLUE("B", "0609", "") GREY("X", "0509", "");
    start("melee", ",'terrain':{'stream':['0510/0509']}", units);
    expect_order(game, "melee A B at X", "4", "resolved", "esult DR");
    start("melee", ",'terrain':{'stream':['0510/0509','0609/0509']}", units);
    expect_order(game, "melee A B at X", "4", "resolved", "esult EX");
}
END_TEST

START_TEST(a_retreat_turns_tail_and_one_hex_advances)
{
    start("melee", "",
          BLUE("A", "0510", "") BLUE("B", "0510", "") BLUE("C", "0609", "") GREY("X", "0509", ""));
    carry_out(game, "melee A B C at X", "4");
    expect_refusal(game, "next", "must retreat");
    expect_refusal(game, "advance A", "must retreat");
    expect_refusal(game, "retreat X to 0409", "zone of control");
    order("retreat X to 0408");
    order("advance A");
    expect_values(game, "B", "at=0509");
    expect_refusal(game, "advance C", "8.54");
    end_phases(2);
    expect_values(game, "X", "at=0408 facing=north-west state=holds");
    order("move X facing=south");
}
END_TEST

START_TEST(a_surrounded_unit_cannot_retreat)
{
    start("melee", "", BLUE("A", "0510", "") BLUE("B", "0508", "") GREY("X", "0509", ""));
    carry_out(game, "melee A at X", "5");
    order("retreat X");
    expect_values(game, "X", "state=eliminated");
}
END_TEST

START_TEST(a_rout_makes_for_the_nearest_entrance)
{
    start("melee", ",'sites':[" ENTRANCE("2009") "," ENTRANCE("0502") "]",
          BLUE("A", "0510", ",'strength':12") GREY("X", "0509", ""));
    carry_out(game, "melee A at X", "6");
    expect_refusal(game, "rout X to 0909", "8.74");
    order("rout X");
    expect_values(game, "X", "at=0505 facing=north state=routed strength=4");
    end_phases(2);
    expect_order(game, "next", "", "resolved", "off the map");
    expect_values(game, "X", "at=none");
}
END_TEST

START_TEST(the_owner_picks_between_entrances_and_may_rally)
{
    start("recovery", ",'sites':[" ENTRANCE("0501") "," ENTRANCE("0517") "]",
          GREY("X", "0509", ",'state':'routed'") GREY("L", "0518", LEADER));
    end_phases(1);
    order("rout X to 0513");
    expect_values(game, "X", "facing=south");
    end_phases(4);
    expect_refusal(game, "rally X", "in command");
    order("set L at=0517");
    order("rally X");
}
END_TEST

START_TEST(artillery_never_routs)
{
    start("melee", "",
          BLUE("A", "0510", ",'strength':12") GREY("X", "0509", GUNS) GREY("L", "0509", LEADER));
    carry_out(game, "melee A at X", "6");
    order("retreat X to 0508");
    end_phases(1);
    expect_values(game, "L", "at=0508 boxes=0");
}
END_TEST

START_TEST(screens_end_movement_and_give_ground)
{
    start("movement", "",
          BLUE("A", "0510", HORSE) BLUE("B", "0910", HORSE) BLUE("C", "1210", "")
              GREY("X", "0509", ""));
    expect_refusal(game, "screen C", "only cavalry");
    order("screen A B");
    expect_refusal(game, "move C to 1209", "3.0");
    end_phases(8);
    order("melee X at A");
    order("retreat A to 0511");
    end_phases(2);
    expect_values(game, "A", "strength=6 marker=unmarked");
}
END_TEST

START_TEST(a_commanders_death_costs_each_command_in_his_range)
{
    start("fire", "",
          BLUE("L", "0510", LEADER) BLUE("A", "0510", "") BLUE("B", "0610", "")
              BLUE("C", "0710", "") BLUE("D", "0810", "") BLUE("M", "1010", LEADER ",'command':2")
                  BLUE("E", "1710", ",'command':2") BLUE("O", "1210", ",'type':'overall'")
                      BLUE("S", "1210", ",'type':'superior'"));
    order("loss A 6");
    order("loss B 6");
    order("loss C 6");
    expect_refusal(game, "loss O 1", "killed");
    order("killed O");
    end_phases(1);
    expect_values(game, "L", "boxes=6");
    order("killed S");
    expect_values(game, "L", "boxes=8");
    expect_values(game, "M", "boxes=0");
    order("set G0 at=0809");
    end_phases(1);
    expect_refusal(game, "melee D at G0", "lowest morale");
}
END_TEST

START_TEST(a_commander_alone_is_overrun)
{
    start("movement", "",
          BLUE("A", "0510", "") GREY("S", "0509", ",'type':'superior'") GREY("X", "0505", "")
              GREY("L", "0505", LEADER));
    order("move A to 0508");
    expect_values(game, "S", "state=eliminated");
    expect_values(game, "L", "boxes=2");
}
END_TEST

START_TEST(a_reserve_recovers_when_in_command_and_clear)
{
    static const struct {
        const char *change, *after;
    } cases[] = {{"set A at=0511", "boxes=1"},  {"set A at=0515", "boxes=3"},
                 {"set G0 at=0509", "boxes=3"}, {"set G0 at=0909", "boxes=1"},
                 {"move B to 1210", "boxes=1"}, {"move A to 0511", "boxes=3 marker=unmarked"}};
    start("movement", "",
          BLUE("L", "0510", LEADER ",'boxes':3") BLUE("A", "0510", "") BLUE("B", "0910", GUNS));
    expect_refusal(game, "reserve A", "9.4");
    order("reserve L");
    order(cases[_i].change);
    end_phases(5);
    expect_values(game, "L", cases[_i].after);
}
END_TEST

START_TEST(a_roster_game)
{
    game = start_game(
        "{'format':1,'ruleset':'1863','sides':['Blue','Grey'],'units':["
        "{'name':'A','side':'Blue','strength':12},{'name':'B','side':'Blue','type':'artillery'},"
        "{'name':'X','side':'Grey'},{'name':'L','side':'Grey','type':'leader'},"
        "{'name':'O','side':'Grey','type':'overall'}]}",
        NULL);
    end_phases(1);
    expect_refusal(game, "fire B at X range=3 moved", "ARTY MOVED");
    expect_order(game, "fire B at X", "4", "error", "range");
    carry_out(game, "fire B at X range=3", "4");
    expect_values(game, "X", "strength=6 state=disorganized");
    carry_out(game, "fire A at X terrain=woods", "5");
    end_phases(2);
    carry_out(game, "melee A at X", "6");
    expect_values(game, "X", "strength=3 state=routed");
    order("killed O at X");
    end_phases(2);
    order("reserve L");
    end_phases(4);
    order("recover L in_zoc=1");
    end_phases(1);
    expect_values(game, "L", "boxes=4");
    order("rout X off");
    expect_values(game, NULL, "winner=Blue");
}
END_TEST

START_TEST(the_umpire_can_make_any_position)
{
    static const char *const changes[] = {"set A at=none",        "set A at=0509",
                                          "set A type=overall",   "set X state=routed",
                                          "set A state=retreats", "set won_hex=9999"};
    static const char *const orders[] = {"advance A", "fire A at X",    "melee A at X", "retreat A",
                                         "rout A",    "rally A",        "screen A",     "reserve A",
                                         "recover A", "move A to 0101", "next",         "killed A"};
    start("movement", "", BLUE("A", "0510", ",'may_advance':true") GREY("X", "0509", ""));
    order(changes[_i]);
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
        char text[64];
        (void)snprintf(text, sizeof text, "%s anyway", orders[i]);
        json_decref(order_json(game, text, NULL));
        expect_values(game, "B0", "strength=6");
    }
}
END_TEST

START_TEST(a_rout_with_no_way_out_is_lost)
{
    start("melee", ",'sites':[" ENTRANCE("0501") "]",
          GREY("X", "0509", ",'state':'routed','must_rout':true") BLUE("A", "0510", "")
              BLUE("B", "0508", ""));
    expect_order(game, "rout X", "", "resolved", "has no way back");
    expect_values(game, "X", "state=eliminated");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, finish);
    tcase_add_test(tests, a_friend_stops_a_move_except_on_a_road);
    tcase_add_test(tests, a_and_b_counters_stack_as_one);
    tcase_add_test(tests, zones_stop_moves_and_cavalry_pays_to_leave_cavalry);
    tcase_add_test(tests, only_two_levels_at_once_make_a_slope);
    tcase_add_test(tests, the_stagger_decides_what_is_adjacent);
    tcase_add_loop_test(tests, the_printed_example_of_sight, 0, 2);
    tcase_add_test(tests, guns_that_moved_cannot_fire_until_their_next_turn);
    tcase_add_test(tests, guns_take_the_step_only_in_a_close_reply);
    tcase_add_test(tests, the_basic_sequence_has_no_defensive_fire);
    tcase_add_test(tests, combined_fire_on_a_massed_target);
    tcase_add_test(tests, a_stream_counts_only_if_all_cross_it);
    tcase_add_test(tests, a_retreat_turns_tail_and_one_hex_advances);
    tcase_add_test(tests, a_surrounded_unit_cannot_retreat);
    tcase_add_test(tests, a_rout_makes_for_the_nearest_entrance);
    tcase_add_test(tests, the_owner_picks_between_entrances_and_may_rally);
    tcase_add_test(tests, artillery_never_routs);
    tcase_add_test(tests, screens_end_movement_and_give_ground);
    tcase_add_test(tests, a_commanders_death_costs_each_command_in_his_range);
    tcase_add_test(tests, a_commander_alone_is_overrun);
    tcase_add_loop_test(tests, a_reserve_recovers_when_in_command_and_clear, 0, 6);
    tcase_add_test(tests, a_roster_game);
    tcase_add_loop_test(tests, the_umpire_can_make_any_position, 0, 6);
    tcase_add_test(tests, a_rout_with_no_way_out_is_lost);
}
