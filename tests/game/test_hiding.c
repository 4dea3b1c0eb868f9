/* Hiding and revealing: on the umpire's word, by fighting, by running into a unit, and by sight. */
#include "games.h"

#include <stdio.h>

enum { LONGEST = 900 };

#define TUCKER(board, blue, red)                                                  \
    "{'format':1,'ruleset':'tucker','sides':['Blue','Red']," board "'units':["    \
    "{'name':'Foot','side':'Blue','type':'infantry','weapon':'rifled'" blue "},"  \
    "{'name':'Jaegers','side':'Red','type':'infantry','weapon':'rifled'" red "}," \
    "{'name':'Depot','side':'Red','type':'infantry'}]}"
#define ROSTER(red) TUCKER("", "", red)
#define TABLE(fog, red)                                                                \
    TUCKER("'board':{'width':48,'height':40,'terrain':{'woods':['30,0:48,20']}}," fog, \
           ",'at':'10,30'", red)

static void expect_step(ump_report *report)
{
    ck_assert_int_eq(ump_report_status(report), UMP_RESOLVED);
    ump_report_free(report);
}

START_TEST(the_umpire_hides_and_reveals)
{
    ump_game *game = start_game(ROSTER(""), NULL);
    expect_seen(game, "Blue", "Jaegers");
    carry_out(game, "hide Jaegers", "");
    expect_unseen(game, "Blue", "Jaegers");
    expect_seen(game, "Red", "hidden");
    carry_out(game, "hide jaeg marker", "");
    expect_unseen(game, "Blue", "Jaegers");
    expect_seen(game, "Blue", "Marker B2");
    expect_order(game, "reveal marker-b2", "", "resolved", "Jaegers is revealed");
    expect_seen(game, "Blue", "Jaegers");
    expect_order(game, "reveal Jaegers", "", "resolved", "was not hidden");
    expect_order(game, "hide", "", "error", "hide UNIT... [marker]");
    expect_order(game, "set Jaegers hidden=maybe", "", "error", "marker");
    ump_game_free(game);
}
END_TEST

START_TEST(firing_reveals_and_undo_and_amend_hide_again)
{
    ump_game *game = start_game(ROSTER(",'hidden':true"), NULL);
    carry_out(game, "next", "");
    expect_order(game, "fire Jaegers at Foot range=4", "1,1,1,3", "resolved", "is revealed");
    expect_reported(game, "Blue", "Jaegers comes into view, with 12 of 12");
    expect_reported(game, "Blue", "Foot: 12 -> 11 figures");
    expect_step(ump_game_undo(game, NULL));
    expect_unseen(game, "Blue", "Jaegers");
    expect_step(ump_game_redo(game, NULL, NULL));
    expect_seen(game, "Blue", "Jaegers");
    expect_step(ump_game_amend(game, 5, "fire Depot at Foot range=4 weapon=rifled", NULL, NULL));
    expect_unseen(game, "Blue", "Jaegers");
    expect_values(game, "Foot", "strength=11");
    expect_step(ump_game_verify(game, NULL, NULL));
    ump_game_free(game);
}
END_TEST

START_TEST(a_refused_attack_reveals_nobody)
{
    ump_game *game = start_game(ROSTER(",'hidden':'dummy'"), NULL);
    expect_refusal(game, "fire Foot at Jaegers range=17", "range");
    expect_seen(game, "Blue", "Marker B2");
    ump_game_free(game);
}
END_TEST

START_TEST(a_dummy_only_moves_and_draws_fire)
{
    ump_game *game = start_game(ROSTER(",'hidden':'dummy'"), NULL);
    expect_refusal(game, "fire Jaegers at Foot range=4 anyway", "is a dummy");
    expect_refusal(game, "set Jaegers hidden=yes", "is a dummy");
    expect_order(game, "hide Jaegers marker", "", "resolved", "stays a marker");
    expect_refusal(game, "set Depot hidden=dummy", "is a real unit");
    expect_refusal(game, "merge Jaegers at Depot", "is a dummy");
    expect_order(game, "fire Foot at \"Marker B2\" range=4", "", "resolved", "is removed");
    expect_values(game, "Foot", "stands_fired=4");
    expect_reported(game, "Blue", "Marker B2 is a dummy, and is removed");
    expect_unseen(game, "Blue", "Jaegers");
    ump_game_free(game);
}
END_TEST

START_TEST(a_marker_goes_by_its_name_however_it_is_typed)
{
    static const char *const names[] = {"Marker B2", "marker-b2", "B2"};
    ump_game *game = start_game(ROSTER(",'hidden':'marker'"), NULL);
    for (int i = 0; i < LENGTH(names); i++) {
        char typed[LONGEST];
        (void)snprintf(typed, sizeof typed, "fi foo %s 4", names[i]);
        char *order = ump_game_guess(game, NULL, typed, NULL, NULL);
        expect_order(game, order, "1,1,1,1", "resolved", "Foot against Jaegers");
        expect_step(ump_game_undo(game, NULL));
        ump_free(order);
    }
    carry_out(game, "fire Foot at Marker B2 range=4", "1,1,1,1");
    expect_reported(game, "Red", "1 1 1 1");
    ump_game_free(game);
}
END_TEST

START_TEST(a_unit_that_is_driven_back_is_seen_to_go)
{
    ump_game *game = start_game(
        "{'format':1,'ruleset':'morschauser','sides':['Blue','Red'],'board':{'width':9,'height':9},"
        "'fog':{'sight':1,'lose_sight':true},'game':{'phase':'melee'},'units':["
        "{'name':'Foot','side':'Blue','at':'c5'},{'name':'Guard','side':'Red','at':'c4','facing':'"
        "s'}]}",
        NULL);
    carry_out(game, "melee Foot at Guard", "2,4");
    expect_reported(game, "Red", "melee Foot at Guard,2 4");
    ump_game_free(game);
}
END_TEST

START_TEST(a_dummy_cannot_be_put_down_in_plain_sight)
{
    ump_game *game = start_game(TABLE("'fog':{'sight':12},", ",'at':'40,5'"), NULL);
    expect_refusal(game, "add Decoy side=Red hidden=dummy at=10,24", "would see at once");
    expect_refusal(game, "add Decoy side=Red hidden=dummy strength=0", "would see at once");
    carry_out(game, "add Decoy side=Red hidden=dummy at=10,4", "");
    expect_refusal(game, "set Decoy side=Blue", "is a dummy");
    carry_out(game, "reveal Decoy", "");
    expect_refusal(game, "add Decoy side=Red hidden=dummy at=10,24", "would see at once");
    expect_step(ump_game_verify(game, NULL, NULL));
    ump_game_free(game);
}
END_TEST

START_TEST(a_dummy_on_a_table_keeps_the_facing_that_it_is_given)
{
    ump_game *game = start_game(TABLE("", ",'at':'10,5','hidden':'dummy','facing':'east'"), NULL);
    carry_out(game, "add Decoy side=Red hidden=dummy at=20,5 facing=south", "");
    expect_values(game, "Jaegers", "facing=east width=2 depth=2");
    expect_values(game, "Decoy", "facing=south width=2 depth=2");
    ump_game_free(game);
}
END_TEST

START_TEST(a_marker_that_cannot_be_fired_at_is_found_by_trying)
{
    ump_game *game = start_game(ROSTER(""), NULL);
    carry_out(game, "add Ney side=Red type=general hidden=marker", "");
    expect_refusal(game, "fire Foot at Marker B3 range=17", "");
    expect_unseen(game, "Blue", "Ney");
    expect_order(game, "fire Foot at Marker B3 range=4", "", "resolved", "Ney is revealed");
    ump_game_free(game);
}
END_TEST

START_TEST(an_attack_on_a_formation_passes_over_its_hidden_units)
{
    ump_game *game = start_game(ROSTER(",'hidden':true,'parent':'Wing'"), NULL);
    expect_order(game, "fire Foot at Wing range=4", "", "error", "can see");
    carry_out(game, "set Depot parent=Wing", "");
    carry_out(game, "fire Foot at Wing range=4", "1,1,1,1");
    expect_unseen(game, "Blue", "Jaegers");
    ump_game_free(game);
}
END_TEST

START_TEST(a_unit_that_changes_side_is_known_and_brings_no_orders)
{
    ump_game *game = start_game(ROSTER(",'hidden':true"), NULL);
    carry_out(game, "write Jaegers Attack at dawn", "");
    carry_out(game, "set Jaegers side=Blue", "");
    expect_unseen(game, "Blue", "dawn");
    expect_seen(game, "Red", "Jaegers");
    ump_game_free(game);
}
END_TEST

START_TEST(a_side_with_only_dummies_left_has_lost)
{
    ump_game *game = start_game(ROSTER(",'hidden':'dummy'"), NULL);
    carry_out(game, "loss Depot 12", "");
    expect_values(game, NULL, "winner=Blue");
    ump_game_free(game);
}
END_TEST

/* Foot is at the start of an open line, and the ambush stands on it. */
static const struct {
    const char *ruleset, *board, *mover, *ambush, *goal, *stop;
} ambushes[] = {
    {"morschauser", "'width':9,'height':9", "'type':'line-cavalry','at':'e8'", "'at':'e6'", "e6",
     "e7"},
    {"1870", "'width':9,'height':9", "'type':'cavalry','at':'e8'", "'at':'e6'", "e5", "e7"},
    {"1870", "'width':9,'height':9", "'at':'e8'", "'at':'e7'", "e7", "e8"},
    {"1863", "'width':9,'height':9,'stagger':'even-low'", "'strength':5,'at':'0508'",
     "'strength':5,'at':'0506'", "0505", "0507"},
    /* Each is an inch deep, so they would touch after 3, and it stops a quarter short of that. */
    {"tucker", "'width':36,'height':36", "'type':'infantry','at':'18,30','depth':1",
     "'type':'infantry','at':'18,26','depth':1", "18,24", "18,27.25"},
    {"grant", "'width':36,'height':36", "'at':'18,30','depth':1", "'at':'18,26','depth':1", "18,24",
     "18,27.25"}};

START_TEST(a_move_stops_at_an_unknown_unit_and_reveals_it)
{
    char text[LONGEST];
    (void)snprintf(
        text, sizeof text,
        "{'format':1,'ruleset':'%s','sides':['Prussians','French'],'board':{%s},'units':["
        "{'name':'Foot','side':'Prussians',%s},"
        "{'name':'Ambush','side':'French','hidden':true,%s}]}",
        ambushes[_i].ruleset, ambushes[_i].board, ambushes[_i].mover, ambushes[_i].ambush);
    ump_game *game = start_game(text, NULL);
    expect_unseen(game, "Prussians", "Ambush");
    (void)snprintf(text, sizeof text, "move Foot to %s", ambushes[_i].goal);
    expect_order(game, text, "", "resolved", "runs into the enemy");
    (void)snprintf(text, sizeof text, "at=%s", ambushes[_i].stop);
    expect_values(game, "Foot", text);
    expect_seen(game, "Prussians", "Ambush");
    expect_step(ump_game_verify(game, NULL, NULL));
    expect_step(ump_game_undo(game, NULL));
    expect_unseen(game, "Prussians", "Ambush");
    ump_game_free(game);
}
END_TEST

START_TEST(a_move_that_is_too_long_finds_nobody)
{
    ump_game *game = start_game(TABLE("", ",'at':'10,26','hidden':true"), NULL);
    expect_refusal(game, "move Foot to 10,20", "");
    carry_out(game, "move Foot to 10,36", "");
    expect_unseen(game, "Blue", "Jaegers");
    ump_game_free(game);
}
END_TEST

START_TEST(an_unknown_unit_in_the_line_of_fire_is_found)
{
    ump_game *game = start_game(TABLE("", ",'at':'10,26','hidden':true"), NULL);
    carry_out(game, "set Depot at=10,20", "");
    expect_order(game, "fire Foot at Depot", "", "resolved", "comes to nothing");
    expect_seen(game, "Blue", "Jaegers");
    expect_values(game, "Foot", "stands_fired=0");
    ump_game_free(game);
}
END_TEST

START_TEST(a_unit_that_drops_out_of_sight_leaves_a_mark)
{
    ump_game *game = start_game(TABLE("", ",'at':'10,5'"), NULL);
    carry_out(game, "move Foot to 10,28", "");
    carry_out(game, "hide Jaegers", "");
    carry_out(game, "set Jaegers at=22.5,7", "");
    expect_seen(game, "Blue", "Jaegers was last seen at 10,5, in turn 1");
    expect_unseen(game, "Blue", "22.5,7");
    expect_refusal(game, "rename Jaegers Guards", "would learn");
    carry_out(game, "reveal Jaegers", "");
    expect_unseen(game, "Blue", "was last seen");
    expect_reported(game, "Blue", "Jaegers comes into view at 22.5,7");
    ump_game_free(game);
}
END_TEST

START_TEST(a_unit_that_is_hidden_before_play_leaves_none)
{
    ump_game *game = start_game(TABLE("", ",'at':'10,5'"), NULL);
    carry_out(game, "set Jaegers at=12,5", "");
    carry_out(game, "hide Jaegers", "");
    carry_out(game, "move Foot to 10,28", "");
    expect_unseen(game, "Blue", "Jaegers");
    ump_game_free(game);
}
END_TEST

START_TEST(a_scenario_may_have_units_seen_within_a_range)
{
    /* They are an inch deep and 14 apart, which leaves 13 between them. */
    ump_game *game =
        start_game(TABLE("'fog':{'sight':12},", ",'at':'10,16','depth':1,'hidden':true"), NULL);
    carry_out(game, "set Foot depth=1", "");
    carry_out(game, "set Foot at=10,29.01", "");
    expect_unseen(game, "Blue", "Jaegers");
    expect_order(game, "set Foot at=10,29", "", "resolved", "Jaegers is revealed at 10,16");
    ump_game_free(game);
}
END_TEST

START_TEST(a_scenario_may_have_them_drop_out_of_sight_again)
{
    ump_game *game =
        start_game(TABLE("'fog':{'sight':12,'lose_sight':true},", ",'at':'10,14'"), NULL);
    expect_unseen(game, "Blue", "Jaegers");
    expect_unseen(game, "Red", "B1");
    carry_out(game, "move Foot to 10,24", "");
    expect_seen(game, "Blue", "Jaegers");
    expect_seen(game, "Red", "Foot");
    expect_order(game, "set Jaegers at=40,5", "", "resolved", "out of the enemy's sight");
    expect_seen(game, "Blue", "Jaegers was last seen at 10,14");
    expect_step(ump_game_verify(game, NULL, NULL));
    ump_game_free(game);
}
END_TEST

START_TEST(hidden_troops_show_themselves_to_keep_an_objective)
{
    ump_game *game = start_game(
        TABLE("'turns':5,'objectives':[{'name':'Farm','at':'10,20','within':4,'held_by':'Red'}],",
              ",'at':'10,17','hidden':true"),
        NULL);
    expect_order(game, "move Foot to 10,24", "", "resolved", "Jaegers is revealed");
    expect_values(game, NULL, "Farm=Red");
    ump_game_free(game);
}
END_TEST

static const char *const bad_fog[][2] = {
    {TUCKER("'fog':{'sight':12},", "", ""), "needs a board"},
    {TABLE("'fog':{'lose_sight':true},", ""), "needs a \\\"sight\\\""},
    {TABLE("'fog':{'sight':'far'},", ""), "fog.sight"},
    {TABLE("'fog':{'strengths':true},", ""), "hide_strengths"},
    {ROSTER(",'hidden':'sort of'"), "dummy"}};

START_TEST(a_fault_in_the_fog_is_named)
{
    char text[LONGEST];
    (void)snprintf(text, sizeof text, "%s", bad_fog[_i][0]);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    scratch_file("fog.json", text);
    expect_command("game new fog.jsonl --scenario fog.json --json", 2, bad_fog[_i][1]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_umpire_hides_and_reveals);
    tcase_add_test(tests, firing_reveals_and_undo_and_amend_hide_again);
    tcase_add_test(tests, a_refused_attack_reveals_nobody);
    tcase_add_test(tests, a_dummy_only_moves_and_draws_fire);
    tcase_add_test(tests, a_marker_goes_by_its_name_however_it_is_typed);
    tcase_add_test(tests, a_unit_that_is_driven_back_is_seen_to_go);
    tcase_add_test(tests, a_dummy_cannot_be_put_down_in_plain_sight);
    tcase_add_test(tests, a_dummy_on_a_table_keeps_the_facing_that_it_is_given);
    tcase_add_test(tests, a_marker_that_cannot_be_fired_at_is_found_by_trying);
    tcase_add_test(tests, an_attack_on_a_formation_passes_over_its_hidden_units);
    tcase_add_test(tests, a_unit_that_changes_side_is_known_and_brings_no_orders);
    tcase_add_test(tests, a_side_with_only_dummies_left_has_lost);
    tcase_add_loop_test(tests, a_move_stops_at_an_unknown_unit_and_reveals_it, 0, LENGTH(ambushes));
    tcase_add_test(tests, a_move_that_is_too_long_finds_nobody);
    tcase_add_test(tests, an_unknown_unit_in_the_line_of_fire_is_found);
    tcase_add_test(tests, a_unit_that_drops_out_of_sight_leaves_a_mark);
    tcase_add_test(tests, a_unit_that_is_hidden_before_play_leaves_none);
    tcase_add_test(tests, a_scenario_may_have_units_seen_within_a_range);
    tcase_add_test(tests, a_scenario_may_have_them_drop_out_of_sight_again);
    tcase_add_test(tests, hidden_troops_show_themselves_to_keep_an_objective);
    tcase_add_loop_test(tests, a_fault_in_the_fog_is_named, 0, LENGTH(bad_fog));
}
