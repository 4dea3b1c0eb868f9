/* Whole games under Grant's rules. A line of 24 is 9 inches by 1.5, a column 3 by 4.5, and a
 * squadron 12 by 2. */
#include "games.h"

#include <stdio.h>

/* A, of the first side, faces north. B stands at 30,10 and faces south. */
static ump_game *table(const char *a, const char *b, const char *terrain, const char *change)
{
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "{'format': 1, 'ruleset': 'grant', 'sides': ['Blue', 'Grey'],"
                   " 'board': {'width': 60, 'height': 60, 'terrain': {%s}}, 'units': ["
                   "{'name': 'A', 'side': 'Blue', %s},"
                   "{'name': 'B', 'side': 'Grey', 'at': '30,10', 'facing': 'south'%s}]}",
                   terrain, a, b);
    return start_game(text, change);
}

static ump_game *roster(void)
{
    return start_game("{'format': 1, 'ruleset': 'grant', 'sides': ['Blue', 'Grey'], 'units': ["
                      "{'name': 'A', 'side': 'Blue'},"
                      "{'name': 'Horse', 'side': 'Blue', 'type': 'cavalry', 'men': 4},"
                      "{'name': 'Guns', 'side': 'Blue', 'type': 'artillery'},"
                      "{'name': 'B', 'side': 'Grey'}]}",
                      NULL);
}

/* From the first side's move to the same side's first fire. */
static void go_to_fire(ump_game *game, bool has_table)
{
    if (has_table)
        carry_out(game, "next", "");
    carry_out(game, "next", "6,1");
}

static void pass_turn(ump_game *game, bool has_table)
{
    go_to_fire(game, has_table);
    for (int i = 0; i < 3; i++)
        carry_out(game, "next", "");
}

#define LINE "'at': '30,50'"
#define COLUMN LINE ", 'formation': 'column'"
#define OPEN LINE ", 'formation': 'skirmish'"
#define HORSE LINE ", 'type': 'cavalry'"
#define GUNS LINE ", 'type': 'artillery'"
#define BARGE LINE ", 'type': 'barge'"
#define ALL(kind) "'" kind "': ['0,20:60,60']"

static const struct {
    const char *unit, *terrain, *mode, *change;
    double inches;
} moves[] = {
    {LINE, "", "", NULL, 6},
    {LINE, "", "mode=firing", NULL, 4},
    {COLUMN, "", "", NULL, 7.5},
    {OPEN, "", "", NULL, 7.5},
    {HORSE, "", "mode=normal", NULL, 9},
    {HORSE, "", "", NULL, 12},
    {GUNS, "", "mode=manhandled", NULL, 1},
    {GUNS, "", "", NULL, 6},
    {LINE ", 'type': 'wagon'", "", "", NULL, 6},
    {BARGE, ALL("river"), "mode=upriver", NULL, 6},
    {BARGE, ALL("river"), "mode=downriver", NULL, 9},
    {BARGE, ALL("canal"), "mode=canal", NULL, 9.5},
    {BARGE, "'river': ['0,47:60,60']", "mode=upriver", NULL, 3},
    {LINE, ALL("rises-north"), "", NULL, 3},
    {LINE, ALL("rises-east"), "", NULL, 6},
    {LINE, ALL("rises-south"), "", NULL, 6},
    {HORSE, ALL("scenic"), "", NULL, 6},
    {COLUMN, ALL("woods"), "", NULL, 3.75},
    {OPEN, ALL("woods"), "", NULL, 7.5},
    {OPEN, ALL("marsh"), "", NULL, 3.75},
    {HORSE, "'woods': ['0,20:60,45']", "", NULL, 5},
    {LINE, "'marsh': ['0,20:60,48']", "", NULL, 2},
    {LINE, "'river': ['0,20:60,48']", "", NULL, 2},
    {LINE, "'rises-north': ['0,20:60,48']", "", NULL, 4},
    {LINE, "'woods': ['0,48:60,49'], 'scenic': ['0,46.5:60,47']", "", NULL, 4.5},
    {LINE, ALL("woods") "," ALL("rises-north"), "", NULL, 1.5},
    {LINE, ALL("woods") "," ALL("rises-north"), "", "terrain.penalties=once", 3},
};

START_TEST(a_move_goes_so_far_and_no_farther)
{
    ump_game *game = table(moves[_i].unit, "", moves[_i].terrain, moves[_i].change);
    char order[80];
    (void)snprintf(order, sizeof order, "move A to 30,%g %s", 49.95 - moves[_i].inches,
                   moves[_i].mode);
    expect_refusal(game, order, "is stopped after");
    (void)snprintf(order, sizeof order, "move A to 30,%g %s", 50 - moves[_i].inches,
                   moves[_i].mode);
    carry_out(game, order, "");
    expect_refusal(game, "move A facing=east", "has moved");
    ump_game_free(game);
}
END_TEST

START_TEST(a_move_over_mixed_ground_has_one_verdict)
{
    ump_game *game = table(LINE, "", "'rises-north': ['0,20:60,48']", NULL);
    json_t *reply = order_json(game, "move A to 30,46", "");
    ck_assert_str_eq(text_at(reply, "verdict"), "A moves 4 inches to 30,46");
    json_decref(reply);
    ump_game_free(game);
}
END_TEST

START_TEST(units_have_the_men_of_the_second_draft)
{
    static const char *const units[][2] = {
        {LINE, "strength=24"}, {HORSE, "strength=12"}, {GUNS, "strength=8"}};
    ump_game *game = table(units[_i][0], "", "", NULL);
    expect_values(game, "A", units[_i][1]);
    ump_game_free(game);
}
END_TEST

START_TEST(a_line_fires_only_within_its_firing_move)
{
    ump_game *game = table("'at': '30,30'", "", "", NULL);
    expect_refusal(game, "move B to 30,12", "House rule");
    carry_out(game, "move A to 30,26", "");
    carry_out(game, "next", "");
    carry_out(game, "move B to 30,14.5", "");
    carry_out(game, "next", "6,1");
    /* At 10 inches of 24, a first volley loses 2 from each die. */
    carry_out(game, "fire A at B", "3,3,2,1");
    expect_values(game, "B", "strength=22");
    expect_refusal(game, "fire A at B", "has fired");
    carry_out(game, "next", "");
    expect_refusal(game, "fire B at A", "whole move");
    ump_game_free(game);
}
END_TEST

START_TEST(units_do_not_pass_through_or_fire_behind_them)
{
    ump_game *game = table("'at': '30,12.5', 'facing': 'south'", "", "", NULL);
    expect_refusal(game, "move A to 30,7", "by B");
    expect_refusal(game, "form A formation=column", "by B");
    go_to_fire(game, true);
    expect_refusal(game, "fire A at B", "not to its front");
    ump_game_free(game);
}
END_TEST

START_TEST(guns_choose_their_shot_and_woods_give_cover)
{
    ump_game *game =
        table("'at': '30,18', 'type': 'artillery'", "", "'woods': ['20,5:40,12']", NULL);
    go_to_fire(game, true);
    expect_order(game, "bombard A at B", "", "needs_choice", "canister");
    expect_refusal(game, "bombard A at B shot=shell", "howitzers");
    carry_out(game, "bombard A at B shot=canister", "4,4,4,4");
    expect_values(game, "B", "strength=20");
    ump_game_free(game);
}
END_TEST

START_TEST(a_ford_takes_whole_moves_from_bank_to_bank)
{
    ump_game *game = table(_i ? GUNS : LINE, "", "'river': ['0,46:60,49']", NULL);
    expect_refusal(game, "ford A facing=south", "not at a bank");
    carry_out(game, "ford A", "");
    for (int move = 1; move < (_i ? 4 : 2); move++) {
        pass_turn(game, true);
        expect_values(game, "A", "at=30,50");
        expect_refusal(game, "move A to 30,51", "fording");
    }
    carry_out(game, "next", "");
    expect_values(game, "A", _i ? "at=30,44.5 fording=0" : "at=30,45.25 fording=0");
    ump_game_free(game);
}
END_TEST

START_TEST(an_enemy_on_the_far_bank_holds_up_a_ford)
{
    ump_game *game = table(LINE, "", "'river': ['0,46:60,49']", NULL);
    carry_out(game, "ford A", "");
    pass_turn(game, true);
    carry_out(game, _i ? "set B at=30,51.5" : "set B at=30,45", "");
    expect_order(game, "next", "", "resolved", _i ? "gives up the ford" : "kept from the far bank");
    expect_values(game, "A", _i ? "at=30,50 fording=0" : "at=30,50 fording=1");
    ump_game_free(game);
}
END_TEST

START_TEST(only_a_column_charges)
{
    ump_game *game = table("'at': '30,15'", "", "", NULL);
    expect_refusal(game, "charge A at B", "in column");
    carry_out(game, "move A at B", "");
    expect_values(game, "A", "at=30,11.5 impetus=no");
    go_to_fire(game, true);
    expect_refusal(game, "fire A at B", "melee");
    carry_out(game, "next", "");
    carry_out(game, "next", "");
    /* Twelve pairs, all tied but the first. */
    carry_out(game, "next", "2,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1");
    expect_values(game, "B", "strength=23");
    ump_game_free(game);
}
END_TEST

static const struct {
    const char *unit, *values;
} columns[] = {{"'formation': 'column', 'at': '30,18'", "at=30,13 in_contact=10 impetus=yes"},
               {"'formation': 'column', 'at': '30,21'", "in_contact=6"},
               {"'formation': 'column', 'at': '30,22'", "in_contact=4"},
               {"'formation': 'column', 'at': '30,22.1'", NULL}};

START_TEST(flank_men_reach_contact_within_the_nine_inches)
{
    ump_game *game = table(columns[_i].unit, "", "", NULL);
    if (columns[_i].values) {
        expect_order(game, "charge A at B", "", "resolved", "close up the centre men");
        expect_values(game, "A", columns[_i].values);
    } else {
        expect_refusal(game, "charge A at B", "after 9 of 9.1");
    }
    ump_game_free(game);
}
END_TEST

static const struct {
    const char *change, *reaches, *falls_short;
} paces[] = {{NULL, "set A at=30,41.75", "set A at=30,42"},
             {"charge.first_move=normal", "set A at=30,38.75", "set A at=30,39"},
             {"charge.first_move=charge", "set A at=30,47.75", "set A at=30,48"}};

START_TEST(the_first_move_ends_within_eighteen_inches)
{
    ump_game *game = table(HORSE, "", "", paces[_i].change);
    carry_out(game, paces[_i].falls_short, "");
    expect_refusal(game, "charge A at B", "within 18");
    carry_out(game, paces[_i].reaches, "");
    carry_out(game, "charge A at B", "4,1,1,1");
    expect_values(game, "A", "at=30,29.75 strength=11 charge=begun");
    expect_values(game, "B", "fired=yes first_volley_gone=yes");
    expect_refusal(game, "close A", "two moves");
    pass_turn(game, true);
    expect_refusal(game, "move A to 30,35", "second move");
    /* Morale and the dice-off. After 18 inches nobody throws to break through. */
    carry_out(game, "close A", "6,6,1");
    expect_values(game, "A", "at=30,11.75 in_contact=11");
    ump_game_free(game);
}
END_TEST

/* Two troopers, 12 inches from B and owing their second move. */
static ump_game *charging(const char *b, const char *terrain)
{
    ump_game *game = table("'at': '30,30', 'type': 'cavalry', 'men': 2", b, terrain, NULL);
    carry_out(game, "charge A at B", "1,1,1,1");
    expect_values(game, "A", "gap=12");
    pass_turn(game, true);
    return game;
}

START_TEST(one_rank_breaks_on_four_two_on_five_and_three_never)
{
    static const char *const ranks[] = {", 'ranks': 1", ", 'ranks': 2", ", 'ranks': 3"};
    static const char *const left[] = {"strength=22", "strength=23", "strength=24"};
    ump_game *game = charging(ranks[_i], "");
    expect_order(game, "close A follow=halt", _i < 2 ? "6,6,1,4,5" : "6,6,1", "resolved",
                 _i == 1 ? "2 inches aside" : NULL);
    expect_values(game, "B", left[_i]);
    ump_game_free(game);
}
END_TEST

START_TEST(a_trooper_who_breaks_through_may_ride_on)
{
    ump_game *game = charging("", "");
    expect_order(game, "close A", "6,6,1,5,1", "needs_choice", "ride-on");
    expect_order(game, _i ? "close A follow=ride-on" : "close A follow=halt", "6,6,1,5,1",
                 "resolved", "6 inches");
    go_to_fire(game, true);
    carry_out(game, "next", "");
    carry_out(game, "next", "");
    expect_refusal(game, "melee B at A", "is the attacker");
    carry_out(game, "melee A at B", _i ? "3,3,5,3,3,5" : "3,3,5");
    expect_values(game, "B", _i ? "strength=21" : "strength=22");
    expect_refusal(game, "melee A at B", "has fought");
    ump_game_free(game);
}
END_TEST

START_TEST(a_charge_may_halt_be_shot_down_or_lose_its_target)
{
    ump_game *game = charging("", "");
    if (_i == 0) {
        carry_out(game, "next", "1");
        expect_values(game, "A", "at=30,23.75 state=disorganized charge=no");
    } else if (_i == 1) {
        carry_out(game, "close A", "6,1,6,3,3,1,1");
        expect_values(game, "A", "state=eliminated");
    } else {
        carry_out(game, "set B at=30,2", "");
        carry_out(game, "close A", "");
        expect_values(game, "A", "at=30,23.75 charge=no moved=no");
    }
    ump_game_free(game);
}
END_TEST

/* "If infantry", says the text, so others may be charged too. They have no volley. */
START_TEST(cavalry_charges_guns_and_horse_with_only_its_morale_test)
{
    ump_game *game = table("'at': '30,42', 'type': 'cavalry', 'men': 2",
                           _i ? ", 'type': 'cavalry'" : ", 'type': 'artillery'", "", NULL);
    carry_out(game, "charge A at B to 30,30", "");
    pass_turn(game, true);
    expect_order(game, "close A", "6", "resolved", _i ? "rides 18 inches" : "rides 17.5 inches");
    expect_values(game, "A", "strength=2 charge=home in_contact=2");
    ump_game_free(game);
}
END_TEST

/* At the closest range a 3 kills one man in the open, and nobody in cover. */
START_TEST(cover_counts_against_the_second_volley)
{
    ump_game *game = charging("", _i ? "'scenic': ['0,11:60,12']" : "");
    carry_out(game, "close A", _i ? "6,1,6,3,1,1,1,1,1" : "6,1,6,3,1,1,1,1");
    expect_values(game, "A", _i ? "strength=2" : "strength=1");
    ump_game_free(game);
}
END_TEST

START_TEST(a_charge_downhill_has_impetus)
{
    ump_game *game = charging("", "'rises-south': ['0,0:60,20']");
    carry_out(game, "close A", "6,6,1,1,1");
    expect_values(game, "A", "impetus=yes");
    ump_game_free(game);
}
END_TEST

START_TEST(the_loser_of_first_fire_replies_with_what_is_left)
{
    ump_game *game = roster();
    carry_out(game, "next", "1,6");
    expect_refusal(game, "fire A at B range=4", "Grey");
    carry_out(game, "fire B at A range=4 moved", "2,2,1,1");
    carry_out(game, "next", "");
    carry_out(game, "fire A at B range=4", "2,1,1");
    expect_values(game, "B", "strength=23");
    carry_out(game, "next", "");
    carry_out(game, "next", "");
    go_to_fire(game, false);
    /* No longer a first volley, so a 2 kills nobody. */
    carry_out(game, "fire A at B range=4", "2,2,2");
    expect_values(game, "B", "strength=23");
    ump_game_free(game);
}
END_TEST

START_TEST(tied_dice_fire_together)
{
    ump_game *game = roster();
    carry_out(game, "next", "3,3");
    carry_out(game, "fire A at B range=4", "4,4,4,4");
    carry_out(game, "fire B at A range=4", "2,2,2,2");
    carry_out(game, "next", "");
    expect_values(game, "A", "strength=20");
    expect_values(game, "B", "strength=12 state=retreats");
    expect_values(game, NULL, "phase=melee");
    ump_game_free(game);
}
END_TEST

START_TEST(a_retired_unit_returns_after_four_moves_at_three_quarters)
{
    ump_game *game = roster();
    carry_out(game, "loss A 11", "");
    expect_values(game, "A", "state=holds");
    carry_out(game, "loss A 1", "");
    expect_refusal(game, "move A", "retired");
    carry_out(game, "set A strength=18", "");
    for (int move = 0; move <= 4; move++) {
        expect_refusal(game, "rally A", "may not return");
        pass_turn(game, false);
    }
    carry_out(game, "set A strength=17", "");
    expect_refusal(game, "rally A", "17 of its 24");
    carry_out(game, "set A strength=18", "");
    carry_out(game, "rally A", "");
    expect_values(game, "A", "state=holds");
    ump_game_free(game);
}
END_TEST

START_TEST(on_a_table_it_returns_to_ground_that_it_may_enter)
{
    ump_game *game = table(HORSE ", 'state': 'retreats', 'moves_retired': 4", "",
                           "'woods': ['0,50:20,60']", NULL);
    expect_order(game, "rally A", "", "error", "needs a place");
    expect_refusal(game, "rally A to 10,55", "by woods");
    carry_out(game, "rally A to 40,55", "");
    expect_values(game, "A", "state=holds at=40,55");
    ump_game_free(game);
}
END_TEST

START_TEST(with_no_table_the_distance_says_whether_a_line_may_fire)
{
    ump_game *game = roster();
    expect_refusal(game, "move A distance=6.5", "more than its move of 6");
    expect_order(game, _i ? "move A distance=4.5" : "move A distance=4", "", "resolved",
                 _i ? "may not fire" : "may fire");
    expect_values(game, "A", _i ? "moved=fully" : "moved=slowly");
    ump_game_free(game);
}
END_TEST

START_TEST(a_roster_remembers_fords_and_charges)
{
    ump_game *game = roster();
    carry_out(game, "ford Guns", "");
    carry_out(game, "charge Horse at B distance=10", "1,1,1,1");
    carry_out(game, "form A formation=column", "");
    pass_turn(game, false);
    carry_out(game, "next follow=halt", "6,6,1,5,5,5,1,6,1");
    expect_values(game, "B", "strength=21");
    expect_refusal(game, "bombard Guns at B range=30", "fording");
    expect_refusal(game, "fire A at B range=4", "column");
    carry_out(game, "next", "");
    carry_out(game, "next", "");
    carry_out(game, "melee A at B attackers=1", "2,1");
    carry_out(game, "next", "3,3,5");
    expect_values(game, "B", "strength=19");
    expect_values(game, "Guns", "fording=2");
    ump_game_free(game);
}
END_TEST

START_TEST(with_no_table_the_second_move_is_eighteen_inches_at_most)
{
    ump_game *game = roster();
    carry_out(game, "charge Horse at B distance=18 no_volley", "");
    pass_turn(game, false);
    expect_order(game, _i ? "close Horse distance=18.5" : "close Horse no_volley", _i ? "" : "6",
                 "resolved", _i ? "stopped by the end of its move" : "rides 18 inches");
    ump_game_free(game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_move_goes_so_far_and_no_farther, 0, LENGTH(moves));
    tcase_add_test(tests, a_move_over_mixed_ground_has_one_verdict);
    tcase_add_loop_test(tests, units_have_the_men_of_the_second_draft, 0, 3);
    tcase_add_test(tests, a_line_fires_only_within_its_firing_move);
    tcase_add_test(tests, units_do_not_pass_through_or_fire_behind_them);
    tcase_add_test(tests, guns_choose_their_shot_and_woods_give_cover);
    tcase_add_loop_test(tests, a_ford_takes_whole_moves_from_bank_to_bank, 0, 2);
    tcase_add_loop_test(tests, an_enemy_on_the_far_bank_holds_up_a_ford, 0, 2);
    tcase_add_test(tests, only_a_column_charges);
    tcase_add_loop_test(tests, flank_men_reach_contact_within_the_nine_inches, 0, LENGTH(columns));
    tcase_add_loop_test(tests, the_first_move_ends_within_eighteen_inches, 0, LENGTH(paces));
    tcase_add_loop_test(tests, one_rank_breaks_on_four_two_on_five_and_three_never, 0, 3);
    tcase_add_loop_test(tests, a_trooper_who_breaks_through_may_ride_on, 0, 2);
    tcase_add_loop_test(tests, a_charge_may_halt_be_shot_down_or_lose_its_target, 0, 3);
    tcase_add_loop_test(tests, cavalry_charges_guns_and_horse_with_only_its_morale_test, 0, 2);
    tcase_add_loop_test(tests, cover_counts_against_the_second_volley, 0, 2);
    tcase_add_test(tests, a_charge_downhill_has_impetus);
    tcase_add_test(tests, the_loser_of_first_fire_replies_with_what_is_left);
    tcase_add_test(tests, tied_dice_fire_together);
    tcase_add_test(tests, a_retired_unit_returns_after_four_moves_at_three_quarters);
    tcase_add_test(tests, on_a_table_it_returns_to_ground_that_it_may_enter);
    tcase_add_loop_test(tests, with_no_table_the_distance_says_whether_a_line_may_fire, 0, 2);
    tcase_add_test(tests, a_roster_remembers_fords_and_charges);
    tcase_add_loop_test(tests, with_no_table_the_second_move_is_eighteen_inches_at_most, 0, 2);
}
