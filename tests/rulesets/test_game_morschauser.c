/* Whole games under Haskell's rules. The expectations come from the sections that are cited. */
#include "games.h"

#include <stdio.h>

#define FOOT "line-infantry"
#define LIGHT "light-infantry"
#define HORSE "line-cavalry"
#define HUSSAR "light-cavalry"
#define GUN "field-gun"
#define UNIT(name, side, type, at, facing) \
    "{'name':'" name "','side':'" side "','type':'" type "','at':'" at "','facing':'" facing "'},"
#define BLUE(name, type, at) UNIT(name, "Blue", type, at, "north")
#define RED(name, type, at) UNIT(name, "Red", type, at, "south")
#define LINE(type, row)      \
    BLUE("A", type, "c" row) \
    BLUE("B", type, "d" row) BLUE("C", type, "e" row) BLUE("D", type, "f" row)
#define SCENARIO "{'format':1,'ruleset':'morschauser','sides':['Blue','Red'],"

static ump_game *game;

static void end_game(void)
{
    ump_game_free(game);
    game = NULL;
}

static void start(const char *scenario, const char *change)
{
    end_game();
    game = start_game(scenario, change);
}

/* Three more units a side stand far off, so that one loss does not end the game. */
static void lay_out(const char *phase, const char *ground, const char *units, const char *change)
{
    char text[4096];
    (void)snprintf(
        text, sizeof text,
        SCENARIO "'game':{'phase':'%s'},'board':{'width':20,'height':20%s%s},'units':[%s" BLUE(
            "B1", FOOT, "t20") BLUE("B2", FOOT, "t19") BLUE("B3", FOOT, "t18") RED("R1", FOOT, "t1")
            RED("R2", FOOT, "t2") "{'name':'R3','side':'Red','at':'t3'}]}",
        phase, *ground ? "," : "", ground, units);
    start(text, change);
}

static void give(const char *order, const char *faces)
{
    carry_out(game, order, faces);
}

static void refuse(const char *order, const char *says)
{
    expect_refusal(game, order, says);
}

static void expect(const char *unit, const char *values)
{
    expect_values(game, unit, values);
}

static void end_phases(int count)
{
    while (count--)
        give("next", "");
}

START_TEST(line_troops_keep_to_rank_and_file_and_pay_to_turn)
{
    lay_out("move", "",
            BLUE("A", FOOT, "c10") BLUE("B", FOOT, "h10") BLUE("L", LIGHT, "m10")
                BLUE("G", "command", "a20"),
            NULL);
    refuse("move A to c6", "more than its move of 3");
    refuse("move A to e8", NULL);
    refuse("move A to c7 facing=east", "more than its move");
    refuse("move A facing=north-east", "rank or file");
    give("move A to c7", "");
    refuse("move A to c6", "moved already");
    give("move B to i9", "");
    expect("B", "at=i9 facing=east");
    give("move L to p7 facing=south", "");
    expect("L", "at=p7 facing=south");
    give("move G to d14", "");
    refuse("move R1 to s1", "move of Blue");
}
END_TEST

START_TEST(terrain_changes_the_allowance)
{
    lay_out("move",
            "'terrain':{'road':['a1:a20'],'hill':['c9','e9:e10','g10'],'forest':['c9'],'river':['"
            "a8','i9']}",
            BLUE("A", FOOT, "a10") BLUE("B", HORSE, "c10") BLUE("C", HORSE, "e11")
                BLUE("D", FOOT, "g10") BLUE("E", FOOT, "i10"),
            NULL);
    give("move A to a5", "");
    refuse("move B to c8", NULL);
    give("move B to c9", "");
    refuse("move C to e7", NULL);
    give("move C to e8", "");
    refuse("move D to g8", NULL);
    give("move D to g9", "");
    refuse("move E to i9", "obstacle");
}
END_TEST

START_TEST(units_and_contact_bar_the_way)
{
    lay_out("move", "",
            BLUE("A", FOOT, "c10") BLUE("B", FOOT, "c9") BLUE("C", FOOT, "h10")
                BLUE("G", GUN, "i11") RED("X", FOOT, "i9"),
            NULL);
    refuse("move A to c9", "B stands");
    refuse("move A to c8", NULL);
    refuse("move C to h8", NULL);
    refuse("move G to i10", "guns cannot attack");
    give("move C to h9", "");
    end_phases(3);
    refuse("next", "must attack");
    give("next anyway", "");
    refuse("move X to i10", "without a fight");
}
END_TEST

START_TEST(the_arc_is_a_cone_or_three_rays)
{
    const char *units = BLUE("A", FOOT, "e10") RED("X", FOOT, "f8") RED("Y", FOOT, "a6")
        RED("Z", FOOT, "g9") RED("W", FOOT, "e5");
    lay_out("muskets", "", units, NULL);
    refuse("fire A at Z", "outside the arc");
    refuse("fire A at W", "muskets reach 4");
    give("fire A at X", "2");
    refuse("fire A at X", "fired already");
    lay_out("muskets", "", units, "musket.arc=rays");
    refuse("fire A at X", "outside the arc");
    give("fire A at Y", "2");
}
END_TEST

START_TEST(units_and_woods_hide_a_target)
{
    lay_out("muskets", "'terrain':{'forest':['d9:e9']}",
            BLUE("A", FOOT, "e10") BLUE("B", HORSE, "f9") RED("X", FOOT, "e7"), NULL);
    refuse("fire A at X", "hide");
    refuse("fire B at X", "no musket");
    give("set B at=h9", "");
    give("fire A at X", "2");
}
END_TEST

START_TEST(musketry_is_simultaneous)
{
    lay_out("muskets", "", BLUE("A", FOOT, "e10") RED("X", FOOT, "e7"), NULL);
    give("fire A at X", "1");
    give("fire X at A", "1");
    end_phases(1);
    expect("A", "state=eliminated");
    expect("X", "state=eliminated");
}
END_TEST

START_TEST(muskets_fire_each_move_or_each_turn)
{
    const char *units = BLUE("A", HUSSAR, "e11") RED("X", FOOT, "e7");
    lay_out("move", "", units, NULL);
    give("move A to e10", "");
    end_phases(2);
    refuse("fire A at X", "has moved");
    end_phases(4);
    give("fire A at X", "2");
    lay_out("move", "", units, "musket.timing=each-turn");
    give("move A to e10", "");
    end_phases(2);
    expect(NULL, "phase=melee");
    end_phases(3);
    expect(NULL, "phase=muskets active=Red");
    refuse("fire A at X", "has moved");
}
END_TEST

START_TEST(four_abreast_volley_straight_ahead)
{
    const char *units =
        LINE(FOOT, "10") BLUE("E", FOOT, "h10") RED("X", FOOT, "d7") RED("Y", FOOT, "g6");
    lay_out("muskets", "", units, NULL);
    refuse("volley A B C at X", "takes 4");
    refuse("volley A B C E at X", "side by side");
    refuse("volley A B C D at Y", "straight ahead");
    give("volley D A C B at X", "");
    refuse("fire D at Y", "fired already");
    end_phases(1);
    expect("X", "state=eliminated");
    lay_out("muskets", "", units, "volley.and_fire_at_will=yes");
    give("volley A B C D at X Y", "1,2,3,4");
    end_phases(1);
    expect("Y", "state=eliminated");
}
END_TEST

START_TEST(supports_are_found_and_fight_once)
{
    const char *units = BLUE("A", FOOT, "e10") BLUE("B", FOOT, "d9") BLUE("C", FOOT, "f9")
        RED("X", FOOT, "e9") BLUE("D", FOOT, "d8");
    lay_out("melee", "", units, NULL);
    refuse("melee D at X", "does not touch");
    expect_order(game, "melee A at X", "3", "resolved", "2 supports: C B");
    expect("X", "state=eliminated");
    expect("B", "fought=yes");
    lay_out("melee", "", BLUE("A", FOOT, "e10") RED("X", FOOT, "e9") RED("Y", FOOT, "d10"), NULL);
    give("melee A at X", "2,5");
    expect("A", "state=eliminated");
}
END_TEST

START_TEST(a_charge_takes_four_that_have_moved)
{
    for (int riders = 3; riders <= 4; riders++) {
        static const char *const moves[] = {"move A to c9", "move B to d9", "move C to e9",
                                            "move D to f9"};
        lay_out("move", "", LINE(HORSE, "10") RED("X", FOOT, "c8"), NULL);
        for (int i = 0; i < riders; i++)
            give(moves[i], "");
        end_phases(3);
        give("melee A at X", riders == 4 ? "3" : "3,2");
        expect("X", riders == 4 ? "state=eliminated" : "state=retreats");
    }
}
END_TEST

START_TEST(a_square_kills_horse_and_misses_a_move)
{
    lay_out("melee", "",
            BLUE("A", HORSE, "e10") RED("W", FOOT, "e9") RED("X", GUN, "f9") RED("Y", LIGHT, "e8")
                RED("Z", "command", "f8"),
            NULL);
    give("melee A at W", "");
    expect("A", "state=eliminated");
    end_phases(1);
    refuse("move Z to f7", "in square");
    end_phases(8);
    give("move Z to f7", "");
    lay_out("melee", "",
            BLUE("A", HORSE, "e10") RED("W", FOOT, "e9") RED("X", GUN, "f9") RED("Y", LIGHT, "e8")
                RED("Z", HORSE, "f8"),
            NULL);
    give("melee A at W", "4");
    expect("W", "state=eliminated");
}
END_TEST

START_TEST(losers_fall_back_or_are_taken)
{
    const char *units =
        BLUE("A", FOOT, "e10") RED("X", FOOT, "e9") RED("Y", FOOT, "e6") BLUE("B", FOOT, "e13");
    lay_out("melee", "", units, NULL);
    give("melee A at X", "3,3");
    expect("X", "at=e5 facing=north");
    lay_out("melee", "", units, NULL);
    give("melee A at X", "3,4");
    expect("A", "at=e14 facing=south");
    lay_out("melee", "", units, NULL);
    give("melee A at X", "3,1");
    expect("X", "at=e14 state=surrenders");
    lay_out("melee", "'terrain':{'swamp':['e7']}", units, NULL);
    give("melee A at X", "3,3");
    expect("X", "at=e14 state=surrenders");
    lay_out("melee", "", BLUE("A", FOOT, "e3") RED("X", FOOT, "e2"), NULL);
    give("melee A at X", "3,3");
    expect("X", "at=e6 state=surrenders");
}
END_TEST

START_TEST(round_shot_lands_along_its_line)
{
    const char *units =
        BLUE("G", GUN, "a15") RED("X", FOOT, "e11") BLUE("A", FOOT, "g9") RED("Y", FOOT, "b10");
    lay_out("guns", "", units, NULL);
    refuse("shoot G at Y", "no rank, file or diagonal");
    refuse("shoot G at a2", "1 to 12");
    refuse("shoot A at X", "not a gun");
    give("shoot G at c13", "3");
    expect("X", "state=eliminated");
    refuse("shoot G at c13", "fired already");
    lay_out("guns", "", units, NULL);
    give("shoot G at X", "3");
    expect("X", "strength=1");
    expect("A", "state=eliminated");
    lay_out("guns", "", units, "gun.strikes=every-square");
    give("shoot G at X", "3");
    expect("X", "strength=0");
    expect("A", "strength=0");
    lay_out("guns", "'terrain':{'hill':['d12']}", units, NULL);
    give("shoot G at X", "1");
    expect("X", "strength=1");
    give("set active=Red", "");
    give("set G fired=no", "");
    refuse("shoot G at X", "own side");
}
END_TEST

static const char *const types[] = {GUN, "horse-gun", FOOT, LIGHT, HORSE, HUSSAR, "command"};

/* G, of one of those types, and A, who is line infantry, stand side by side. */
static void lay_out_type(const char *phase, int type, const char *change)
{
    char units[512];
    (void)snprintf(units, sizeof units,
                   BLUE("G", "%s", "e10") BLUE("A", FOOT, "f10") RED("X", FOOT, "e5"), types[type]);
    lay_out(phase, "", units, change);
}

START_TEST(only_field_guns_and_horse_artillery_fire_shot)
{
    lay_out_type("guns", _i, NULL);
    expect_order(game, "shoot G at X", "1", _i < 2 ? "resolved" : "not_allowed",
                 _i < 2 ? "G kills X" : "not a gun");
}
END_TEST

START_TEST(only_a_command_unit_heads_a_chain)
{
    lay_out_type("move", _i, "chain-of-command");
    expect("A", strcmp(types[_i], "command") == 0 ? "cut_off=no" : "cut_off=yes");
}
END_TEST

START_TEST(grape_drives_back_and_canister_kills)
{
    const char *units = BLUE("G", GUN, "e10") RED("X", FOOT, "e7") RED("Y", FOOT, "g10");
    lay_out("guns", "", units, NULL);
    expect_order(game, "shoot G at X", "", "needs_choice", "grape");
    refuse("shoot G at X shot=canister", "exactly 2");
    give("shoot G at X shot=grape", "");
    expect("X", "at=e4 facing=south");
    lay_out("guns", "'terrain':{'house':['e5']}", units, NULL);
    give("shoot G at X shot=grape", "");
    expect("X", "at=none state=surrenders");
    lay_out("guns", "", units, NULL);
    give("shoot G at Y shot=canister", "");
    expect("Y", "state=eliminated");
}
END_TEST

START_TEST(the_high_throw_deploys_and_the_rest_come_on_later)
{
    start(SCENARIO
          "'board':{'width':12,'height':12},'units':[{'name':'A','side':'Blue'},"
          "{'name':'X','side':'Red'},{'name':'Y','side':'Red'},{'name':'Z','side':'Red'}]}",
          NULL);
    refuse("place A to a12", "no throw");
    give("muster", "2,2,1,5,1");
    refuse("place X to a3", "north edge");
    give("place X to a2", "");
    expect("X", "facing=south");
    refuse("next", "muster");
    give("muster", "6,1,4");
    give("place A to a12", "");
    end_phases(5);
    refuse("move Y to c2", "not come on");
    give("muster", "1");
    refuse("next", "more to place");
    give("place Y to b1", "");
    refuse("place Z to c1", "no throw");
    refuse("muster", "no throw");
    end_phases(1);
}
END_TEST

START_TEST(objectives_must_be_held_for_a_move)
{
    for (int kept = 0; kept < 2; kept++) {
        lay_out("melee",
                "'sites':[{'kind':'headquarters','side':'Red','at':'c2'},{'kind':'camp','side':'"
                "Red','at':'h2'}]",
                BLUE("A", FOOT, "c2") BLUE("B", FOOT, "h2"), NULL);
        end_phases(4);
        expect(NULL, "winner=none");
        if (!kept)
            give("loss B 1", "");
        end_phases(1);
        expect(NULL, kept ? "winner=Blue" : "winner=none");
    }
}
END_TEST

START_TEST(half_the_units_lose_the_battle)
{
    lay_out("move", "", RED("X", FOOT, "e7"), NULL);
    give("loss X 1", "");
    expect(NULL, "winner=none");
    give("set R1 state=surrenders", "");
    expect(NULL, "winner=Blue");
    lay_out("move", "", RED("X", FOOT, "e7"), "victory.count=on-challenge");
    give("loss X 1", "");
    give("loss R1 1", "");
    expect(NULL, "winner=none");
    give("challenge", "");
    expect(NULL, "winner=Blue");
}
END_TEST

START_TEST(the_chain_of_command_is_optional)
{
    const char *units = BLUE("G", "command", "b11") BLUE("A", FOOT, "c10") BLUE("B", FOOT, "d10")
        BLUE("C", FOOT, "f10") BLUE("L", LIGHT, "k10");
    lay_out("move", "", units, NULL);
    give("move C to f7", "");
    lay_out("move", "", units, "chain-of-command");
    give("move A to c7", "");
    give("move B to d7", "");
    give("move L to k7", "");
    refuse("move C to f8", "chain of command");
    give("move C to f9", "");
    give("loss G 1", "");
    end_phases(8);
    refuse("move A to c5", "chain of command");
}
END_TEST

START_TEST(a_roster_needs_no_board)
{
    start(SCENARIO "'units':[{'name':'A','side':'Blue'},{'name':'B','side':'Blue'},"
                   "{'name':'H','side':'Blue','type':'light-cavalry'},{'name':'G','side':'Blue','"
                   "type':'field-gun'},"
                   "{'name':'C','side':'Blue'},{'name':'U','side':'Red'},{'name':'V','side':'Red'},"
                   "{'name':'W','side':'Red'},"
                   "{'name':'X','side':'Red'},{'name':'Y','side':'Red'},{'name':'Z','side':'Red'},"
                   "{'name':'R','side':'Red','reserve':true}]}",
          NULL);
    end_phases(1);
    give("shoot G at U range=8 aim=6", "3");
    expect("U", "state=eliminated");
    end_phases(1);
    refuse("fire H at V range=2 moved", "has moved");
    refuse("fire A at R range=2", "not come on");
    give("fire A B at V range=3", "1,4");
    give("fire V at A range=3", "2");
    end_phases(1);
    expect("V", "state=eliminated");
    give("melee A B at W", "4");
    expect("W", "state=eliminated");
    give("melee H at X Y square", "");
    end_phases(1);
    refuse("move Y", "in square");
    give("muster", "3");
    give("place R", "");
    give("set second_side_holds=yes", "");
    end_phases(8);
    expect(NULL, "winner=Red");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, end_game);
    tcase_add_test(tests, line_troops_keep_to_rank_and_file_and_pay_to_turn);
    tcase_add_test(tests, terrain_changes_the_allowance);
    tcase_add_test(tests, units_and_contact_bar_the_way);
    tcase_add_test(tests, the_arc_is_a_cone_or_three_rays);
    tcase_add_test(tests, units_and_woods_hide_a_target);
    tcase_add_test(tests, musketry_is_simultaneous);
    tcase_add_test(tests, muskets_fire_each_move_or_each_turn);
    tcase_add_test(tests, four_abreast_volley_straight_ahead);
    tcase_add_test(tests, supports_are_found_and_fight_once);
    tcase_add_test(tests, a_charge_takes_four_that_have_moved);
    tcase_add_test(tests, a_square_kills_horse_and_misses_a_move);
    tcase_add_test(tests, losers_fall_back_or_are_taken);
    tcase_add_test(tests, round_shot_lands_along_its_line);
    tcase_add_loop_test(tests, only_field_guns_and_horse_artillery_fire_shot, 0, LENGTH(types));
    tcase_add_loop_test(tests, only_a_command_unit_heads_a_chain, 0, LENGTH(types));
    tcase_add_test(tests, grape_drives_back_and_canister_kills);
    tcase_add_test(tests, the_high_throw_deploys_and_the_rest_come_on_later);
    tcase_add_test(tests, objectives_must_be_held_for_a_move);
    tcase_add_test(tests, half_the_units_lose_the_battle);
    tcase_add_test(tests, the_chain_of_command_is_optional);
    tcase_add_test(tests, a_roster_needs_no_board);
}
