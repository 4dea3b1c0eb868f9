/* Whole games of 1870. Speeds, gunfire and the melee table are house values from its page. */
#include "1870_games.h"

START_TEST(a_turn_has_four_steps_and_the_last_mover_charges_first)
{
    start("move", "", "", NULL);
    expect_refusal(game, "move Mobiles to k1", "for Prussians to move");
    pass(1);
    expect_values(game, NULL, "phase=move active=French");
    pass(1);
    expect_values(game, NULL, "phase=rifle-fire");
    pass(1);
    expect_values(game, NULL, "phase=artillery-fire");
    pass(1);
    expect_values(game, NULL, "phase=melee active=French");
    pass(1);
    expect_values(game, NULL, "phase=melee active=Prussians");
    carry_out(game, "next", "3,3,2,5");
    expect_values(game, NULL, "turn=2 phase=move active=French");
    pass(4);
    expect_values(game, NULL, "phase=melee active=Prussians");
}
END_TEST

START_TEST(a_sector_holds_four_items_and_one_general)
{
    start("move", "",
          PRUSSIAN("Host", "e5", TRAYS(3)) PRUSSIAN("Two", "d5", TRAYS(2))
              PRUSSIAN("One", "f5", TRAYS(1)) PRUSSIAN("Horse", "e6", CAVALRY TRAYS(1))
                  PRUSSIAN("Moltke", "d6", GENERAL) PRUSSIAN("Roon", "f6", GENERAL)
                      PRUSSIAN("Krupp", "g5", GUN) FRENCH("Foe", "d4", ""),
          NULL);
    expect_refusal(game, "move Two to e5", "holds 4 items, not 5");
    expect_refusal(game, "move Horse to e5", "cavalry cannot share");
    expect_refusal(game, "move One to g5", "holds 4 items, not 5");
    expect_refusal(game, "move Two to d4", "the enemy holds d4");
    carry_out(game, "move One to e5", "");
    carry_out(game, "move Moltke to e5", "");
    expect_refusal(game, "move Roon to e5", "1 general, not 2");
}
END_TEST

START_TEST(buildings_hold_three_or_five_and_no_horses_or_guns)
{
    start("move", "'small-building':['d4'],'large-building':['e4']",
          PRUSSIAN("Four", "d5", "") PRUSSIAN("Horse", "c5", CAVALRY TRAYS(1))
              PRUSSIAN("Krupp", "e5", GUN) PRUSSIAN("Spare", "f6", TRAYS(2) COLUMN),
          NULL);
    expect_refusal(game, "move Four to d4", "holds 3 items");
    expect_refusal(game, "move Horse to d4", "admits no horses");
    expect_refusal(game, "move Krupp to e4 gun=limbered", "admits no horses");
    carry_out(game, "move Four to e4", "");
    carry_out(game, "move Krupp to e4 gun=detached", "");
    expect_refusal(game, "move Spare to e5", "holds 4 items, not 5");
    carry_out(game, "set Krupp moved=no", "");
    expect_refusal(game, "move Krupp to d5 gun=deployed", "another sector");
    carry_out(game, "move Krupp to e5 gun=deployed", "");
    expect_values(game, "Krupp", "at=e5 gun=deployed");
}
END_TEST

START_TEST(column_speed_needs_a_file_that_is_kept)
{
    start("move", "",
          PRUSSIAN("File", "b8", COLUMN) PRUSSIAN("Line", "d8", "")
              PRUSSIAN("Lone", "f8", COLUMN TRAYS(1)) PRUSSIAN("Head", "h8", COLUMN TRAYS(2))
                  PRUSSIAN("Tail", "h8", COLUMN TRAYS(2)) PRUSSIAN("Horse", "j8", CAVALRY),
          NULL);
    expect_refusal(game, "move Line to d6", "move of 1");
    expect_refusal(game, "move Line to d6 formation=column", "move of 1");
    expect_refusal(game, "move Lone to f6", "move of 1");
    expect_refusal(game, "move File to b6 formation=line", "move of 1");
    carry_out(game, "move File to b6", "");
    expect_refusal(game, "move File to b5", "moved already");
    carry_out(game, "move Head to g7 formation=line", "");
    expect_refusal(game, "move Tail to h6", "move of 1");
    expect_refusal(game, "move Horse formation=column", "always in line");
    expect_refusal(game, "move Horse facing=ne", "not a corner");
}
END_TEST

START_TEST(a_sector_that_has_used_column_speed_cannot_change_formation)
{
    const char *units =
        PRUSSIAN("Head", "h8", COLUMN TRAYS(2)) PRUSSIAN("Tail", "h8", COLUMN TRAYS(2));
    start("move", "", units, NULL);
    carry_out(game, "move Head to h6", "");
    expect_refusal(game, "move Tail to g7 formation=line", "moved at column speed");
    carry_out(game, "move Tail to g7", "");
    pass(2);
    expect_values(game, "Tail", "keeps_file=no");
    start("move", "", units, NULL);
    carry_out(game, "move Head to h7", "");
    carry_out(game, "move Tail to g7 formation=line", "");
}
END_TEST

START_TEST(a_path_needs_room_and_pays_for_rough_ground)
{
    start("move", "'woods':['a7:c7']",
          PRUSSIAN("File", "b8", COLUMN) PRUSSIAN("Stuck", "g8", COLUMN) PRUSSIAN("Left", "f7", "")
              PRUSSIAN("Centre", "g7", "") PRUSSIAN("Right", "h7", "") PRUSSIAN("Krupp", "j8", GUN),
          NULL);
    expect_refusal(game, "move File to b6", "move of 1");
    carry_out(game, "move File to b7", "");
    expect_refusal(game, "move Stuck to g6", "barred");
    expect_refusal(game, "move Krupp to j7", "limber up");
    carry_out(game, "move Krupp to j6 gun=limbered", "");
}
END_TEST

START_TEST(rifle_fire_is_simultaneous)
{
    start("rifle-fire", "", PRUSSIAN("Guards", "e5", "") FRENCH("Ligne", "e4", TRAYS(2)), NULL);
    carry_out(game, "aim Ligne at Guards", "");
    carry_out(game, "aim Guards at e4", "");
    carry_out(game, "next", "4,4,1,2");
    expect_values(game, "Ligne", "strength=0 state=eliminated");
    expect_values(game, "Guards", "strength=9");
}
END_TEST

START_TEST(only_the_front_rank_of_infantry_fires)
{
    const char *units = PRUSSIAN("Line", "e5", "") PRUSSIAN("Head", "d5", COLUMN TRAYS(2))
        PRUSSIAN("Tail", "d5", COLUMN TRAYS(2)) PRUSSIAN("Horse", "f5", CAVALRY)
            FRENCH("Ligne", "e4", "");
    start("rifle-fire", "", units, NULL);
    expect_refusal(game, "aim Horse at Ligne", "only infantry");
    expect_refusal(game, "aim Tail at Ligne", "0 dice");
    says("aim Head at Ligne", "", "aims 1 die");
    says("aim Line at Ligne", "", "aims 2 dice");
    start("rifle-fire", "", units, "formation.line=4x1");
    says("aim Line at Ligne", "", "aims 4 dice");
}
END_TEST

START_TEST(a_tray_keeps_its_die_to_the_last_man)
{
    const char *units =
        PRUSSIAN("Guards", "e5", TRAYS(4) ",'strength':2") FRENCH("Ligne", "e4", "");
    start("rifle-fire", "", units, NULL);
    says("aim Guards at Ligne", "", "aims 1 die");
    start("rifle-fire", "", units, "troop.losses=spread");
    says("aim Guards at Ligne", "", "aims 2 dice");
}
END_TEST

START_TEST(no_fire_is_added_after_the_dice)
{
    for (int by_sector = 0; by_sector < 2; by_sector++) {
        start("rifle-fire", "",
              PRUSSIAN("Guards", "e5", "") FRENCH("Ligne", "e4", "") FRENCH("Turcos", "f4", ""),
              by_sector ? "fire.declaration=by-sector" : NULL);
        carry_out(game, "aim Guards at Ligne troops=1", "");
        expect_refusal(game, "fire Guards at Ligne troops=2", "declared 1 die");
        carry_out(game, "fire Guards at Ligne", "6");
        expect_refusal(game, "fire Guards at Ligne", "no troops may be added");
        expect_order(game, "aim Guards at Turcos", "", by_sector ? "resolved" : "not_allowed",
                     NULL);
    }
}
END_TEST

START_TEST(range_arc_and_sight_limit_fire)
{
    static const char *const obstacles[] = {"'woods':['e5']", "'hill':['e5']",
                                            "'small-building':['e5']", "'woods':['e4:e5']"};
    const char *units = PRUSSIAN("Guards", "e6", "") FRENCH("Ligne", "e4", "")
        FRENCH("Far", "c3", "") FRENCH("Beside", "f6", "");
    for (int i = 0; i < LENGTH(obstacles); i++) {
        start("rifle-fire", obstacles[i], units, NULL);
        expect_refusal(game, "aim Guards at Ligne", "blocked at e5");
        expect_refusal(game, "aim Ligne at Guards", "blocked at e5");
    }
    start("rifle-fire", "'hill':['e6','c3']", units, NULL);
    expect_refusal(game, "aim Guards at Far", "cannot fire at 3");
    expect_refusal(game, "aim Guards at Beside", "not in front");
    carry_out(game, "aim Far at Guards", "");
    carry_out(game, "set Landwehr at=e5", "");
    expect_refusal(game, "aim Guards at Ligne", "blocked at e5");
}
END_TEST

START_TEST(cover_comes_from_the_target_and_from_walls_between)
{
    /* A chassepot at 2 sectors, throwing 4 and 6. */
    static const struct {
        const char *terrain, *left;
    } cases[] = {{"", "strength=5"},
                 {"'woods':['e6']", "strength=6"},
                 {"'hill':['e6']", "strength=6"},
                 {"'town':['e6']", "strength=6"},
                 {"'woods':['e4']", "strength=5"},
                 {"'town':['e6'],'small-building':['e6']", "strength=7"},
                 {"'wall':['e5/e6']", "strength=7"},
                 {"'wall':['e4/e5']", "strength=5"}};
    for (int i = 0; i < LENGTH(cases); i++) {
        start("rifle-fire", cases[i].terrain,
              PRUSSIAN("Guards", "e6", TRAYS(3)) FRENCH("Ligne", "e4", ""), NULL);
        carry_out(game, "fire Ligne at Guards", "4,6");
        expect_values(game, "Guards", "strength=9");
        pass(1);
        expect_values(game, "Guards", cases[i].left);
    }
}
END_TEST

START_TEST(cavalry_loses_half_and_the_owner_shares_out_losses)
{
    start("rifle-fire", "",
          PRUSSIAN("Uhlans", "e5", CAVALRY TRAYS(1)) PRUSSIAN("Hussars", "e5", CAVALRY TRAYS(1))
              FRENCH("Ligne", "e4", ""),
          NULL);
    carry_out(game, "fire Ligne at Uhlans", "4,4");
    carry_out(game, "assign Uhlans at Hussars", "");
    expect_refusal(game, "assign Uhlans at Landwehr", "losses stay");
    pass(1);
    expect_values(game, "Uhlans", "strength=1");
    expect_values(game, "Hussars", "strength=1");
}
END_TEST

START_TEST(rifles_silence_a_gun_but_guns_fire_together)
{
    const char *units =
        PRUSSIAN("Krupp", "e6", GUN) FRENCH("Ligne", "d5", "") FRENCH("Batterie", "e4", GUN);
    start("rifle-fire", "", units, NULL);
    expect_refusal(game, "aim Krupp at Ligne", "only infantry");
    carry_out(game, "fire Ligne at Krupp", "3,6");
    says("next", "", "gun is silenced");
    expect_refusal(game, "bombard Krupp at Batterie", "out of the battle");

    start("artillery-fire", "", units, NULL);
    carry_out(game, "aim Krupp at Batterie", "");
    carry_out(game, "bombard Batterie at Krupp", "3");
    carry_out(game, "next", "2");
    expect_values(game, "Krupp", "state=eliminated");
    expect_values(game, "Batterie", "strength=1");
}
END_TEST

static const char surrounded[] = PRUSSIAN("Front", "e6", "")
    PRUSSIAN("Flank", "d5", ",'facing':'east'" COLUMN) PRUSSIAN("Rear", "e4", ",'facing':'south'")
        PRUSSIAN("Corner", "f6", "") FRENCH("Ligne", "e5", "");

START_TEST(melee_values_follow_the_sides_attacked)
{
    static const char *const cases[][2] = {{"melee Front at Ligne", "12 against 12"},
                                           {"melee Flank at Ligne", "6 against 2"},
                                           {"melee Rear at Ligne", "12 against 4"},
                                           {"melee Flank Rear at e5", "18 against 6"},
                                           {"melee Front Flank Rear at Ligne", "30 against 12"}};
    for (int i = 0; i < LENGTH(cases); i++) {
        start("melee", "", surrounded, NULL);
        says(cases[i][0], "3", cases[i][1]);
    }
}
END_TEST

START_TEST(each_troop_attacks_once_and_straight_ahead)
{
    start("melee", "", surrounded, NULL);
    expect_refusal(game, "melee Corner at Ligne", "that it faces");
    expect_refusal(game, "melee Ligne at Front", "option to charge");
    carry_out(game, "melee Front at Ligne", "3");
    expect_refusal(game, "melee Front at Ligne", "attacked once");
}
END_TEST

START_TEST(leaders_and_mixed_sectors_count)
{
    start("melee", "",
          PRUSSIAN("Guards", "e6", ",'officer':true") PRUSSIAN("Moltke", "e6", GENERAL)
              FRENCH("Ligne", "e5", TRAYS(2)) FRENCH("Crew", "e5", GUN ",'gun':'abandoned'")
                  FRENCH("Bazaine", "e5", GENERAL),
          NULL);
    says("melee Guards Moltke at Ligne", "3", "20 against 12");
    start("melee", "'large-building':['e6']",
          PRUSSIAN("Five", "e6", TRAYS(5)) FRENCH("Ligne", "e5", ""), "formation.line=4x1");
    says("melee Five at Ligne", "3", "12 against 12");
}
END_TEST

START_TEST(infantry_attacks_cavalry_only_in_close_country)
{
    const char *units = PRUSSIAN("Guards", "e6", "") FRENCH("Horse", "e5", CAVALRY);
    start("melee", "", units, NULL);
    expect_refusal(game, "melee Guards at Horse", "only in towns or woods");
    start("melee", "'woods':['e5']", units, NULL);
    carry_out(game, "melee Guards at Horse", "3");
}
END_TEST

START_TEST(the_loser_chooses_a_way_back_and_may_re_form)
{
    start("melee", "",
          PRUSSIAN("Guards", "e6", "") FRENCH("Ligne", "e5", "") FRENCH("Bazaine", "e5", GENERAL),
          NULL);
    carry_out(game, "melee Guards at Ligne", "6");
    expect_refusal(game, "next", "must retreat");
    expect_order(game, "retreat Ligne", "", "needs_choice", "north-west");
    expect_order(game, "retreat Ligne way=east", "", "error", NULL);
    carry_out(game, "retreat Ligne way=north-east formation=column", "");
    expect_values(game, "Ligne", "at=f4 formation=column state=retreats");
    expect_values(game, "Bazaine", "at=f4");
}
END_TEST

START_TEST(a_beaten_attacker_routs_round_what_bars_the_way)
{
    start("melee", "'small-building':['d7','f7','e8','d8']",
          PRUSSIAN("Horse", "e6", CAVALRY) FRENCH("Ligne", "e5", ""), NULL);
    carry_out(game, "melee Horse at Ligne", "1");
    expect_refusal(game, "retreat Horse facing=east", "do not re-form");
    carry_out(game, "retreat Horse", "");
    expect_values(game, "Horse", "at=f8 state=routed strength=10");
}
END_TEST

START_TEST(a_rout_leaves_deployed_guns_and_stops_when_it_must)
{
    start("melee", "",
          PRUSSIAN("Guards", "e3", "") FRENCH("Batterie", "e2", GUN) PRUSSIAN("Left", "d1", "")
              PRUSSIAN("Right", "f1", ""),
          NULL);
    says("melee Guards at Batterie", "3", "abandons its gun");
    carry_out(game, "retreat Batterie", "");
    expect_values(game, "Batterie", "at=e1 gun=abandoned");
    start("melee", "",
          PRUSSIAN("Guards", "e6", "") FRENCH("Batterie", "e5", GUN ",'gun':'limbered'"), NULL);
    carry_out(game, "melee Guards at Batterie", "3");
    carry_out(game, "retreat Batterie way=north", "");
    expect_values(game, "Batterie", "at=e3 gun=limbered");
}
END_TEST

/* 12 against 1 is the last column, where a 6 kills four men and routs the rest four sectors. */
START_TEST(the_dead_are_not_said_to_rout)
{
    start("melee", "", PRUSSIAN("Guards", "e6", "") FRENCH("Batterie", "e5", GUN), NULL);
    json_t *reply = order_json(game, "melee Guards at Batterie", "6");
    ck_assert_str_eq(text_at(reply, "verdict"), "Guards attacks Batterie. Batterie loses 3 men. "
                                                "Batterie is wiped out, and its gun is silenced");
    json_decref(reply);
    start("melee", "", PRUSSIAN("Guards", "e6", "") FRENCH("Ligne", "e5", ""), NULL);
    says("melee Guards at Ligne", "6", "Ligne loses 2 men. Ligne must rout 2 sectors");
}
END_TEST

START_TEST(a_roster_needs_only_what_the_umpire_sees)
{
    game = start_game("{'format':1,'ruleset':'1870','sides':['French','Prussians'],'units':["
                      "{'name':'Ligne','side':'French'},{'name':'Guards','side':'Prussians'},{'"
                      "name':'Krupp','side':'Prussians','type':'artillery'}]}",
                      NULL);
    expect_values(game, NULL, "active=Prussians");
    pass(1);
    expect_order(game, "fire Ligne at Guards", "", "error", "range");
    expect_refusal(game, "fire Guards at Ligne range=3", "cannot fire at 3");
    carry_out(game, "fire Ligne at Guards range=3 cover=woods", "2,3");
    expect_refusal(game, "fire Ligne at Guards range=3", "0 dice");
    pass(1);
    expect_values(game, "Guards", "strength=9");
    carry_out(game, "bombard Krupp at Ligne range=4", "3");
    pass(1);
    says("melee Ligne at Guards from=flank", "3", "9 against 2");
    expect_values(game, "Guards", "strength=7 state=routed");
    pass(1);
    expect_refusal(game, "melee Guards at Ligne", "routed");
    carry_out(game, "next", "6,1");
    expect_values(game, "Guards", "state=holds");
}
END_TEST

START_TEST(the_umpire_may_make_any_position)
{
    start("rifle-fire", "",
          PRUSSIAN("Guards", "e5", "") FRENCH("Ligne", "e4", "") FRENCH("Bazaine", "d4", GENERAL),
          NULL);
    expect_refusal(game, "aim Guards at Bazaine", "harm a general");
    carry_out(game, "aim Guards at Ligne", "");
    carry_out(game, "set Guards at=none aim3=900", "");
    expect_refusal(game, "melee Guards at Ligne anyway", "not on the board");
    pass(1);
    expect_values(game, "Ligne", "strength=12");
}
END_TEST

START_TEST(the_umpire_may_rule_that_a_sector_is_lost)
{
    start("melee", "", PRUSSIAN("Guards", "e6", "") FRENCH("Ligne", "e5", ""), NULL);
    carry_out(game,
              _i ? "melee Guards at Ligne defender_state=surrenders"
                 : "melee Guards at Ligne defender_state=eliminated",
              "");
    expect_values(game, "Ligne",
                  _i ? "at=none strength=12 state=surrenders"
                     : "at=none strength=0 state=eliminated");
    carry_out(game, "next", "6,1"); /* it owes no retreat */
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, close_game);
    tcase_add_test(tests, a_turn_has_four_steps_and_the_last_mover_charges_first);
    tcase_add_test(tests, a_sector_holds_four_items_and_one_general);
    tcase_add_test(tests, buildings_hold_three_or_five_and_no_horses_or_guns);
    tcase_add_test(tests, column_speed_needs_a_file_that_is_kept);
    tcase_add_test(tests, a_sector_that_has_used_column_speed_cannot_change_formation);
    tcase_add_test(tests, a_path_needs_room_and_pays_for_rough_ground);
    tcase_add_test(tests, rifle_fire_is_simultaneous);
    tcase_add_test(tests, only_the_front_rank_of_infantry_fires);
    tcase_add_test(tests, a_tray_keeps_its_die_to_the_last_man);
    tcase_add_test(tests, no_fire_is_added_after_the_dice);
    tcase_add_test(tests, range_arc_and_sight_limit_fire);
    tcase_add_test(tests, cover_comes_from_the_target_and_from_walls_between);
    tcase_add_test(tests, cavalry_loses_half_and_the_owner_shares_out_losses);
    tcase_add_test(tests, rifles_silence_a_gun_but_guns_fire_together);
    tcase_add_test(tests, melee_values_follow_the_sides_attacked);
    tcase_add_test(tests, each_troop_attacks_once_and_straight_ahead);
    tcase_add_test(tests, leaders_and_mixed_sectors_count);
    tcase_add_test(tests, infantry_attacks_cavalry_only_in_close_country);
    tcase_add_test(tests, the_loser_chooses_a_way_back_and_may_re_form);
    tcase_add_test(tests, a_beaten_attacker_routs_round_what_bars_the_way);
    tcase_add_test(tests, a_rout_leaves_deployed_guns_and_stops_when_it_must);
    tcase_add_test(tests, the_dead_are_not_said_to_rout);
    tcase_add_test(tests, a_roster_needs_only_what_the_umpire_sees);
    tcase_add_test(tests, the_umpire_may_make_any_position);
    tcase_add_loop_test(tests, the_umpire_may_rule_that_a_sector_is_lost, 0, 2);
}
