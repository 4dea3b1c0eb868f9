/* Objectives, break points, and who has won. */
#include "games.h"

#include <stdio.h>
#include <stdlib.h>

#define FOOT "'type':'infantry','weapon':'rifled'"
#define UNIT(name, side, rest) "{'name':'" name "','side':'" side "'," FOOT rest "}"
#define TUCKER(rest) "{'format':1,'ruleset':'tucker','sides':['Red','Blue']," rest "}"
#define ARMIES(first)                                                      \
    "'units':[" UNIT("A", "Red", first) "," UNIT("B", "Red", "") "," UNIT( \
        "C", "Blue", "") "," UNIT("D", "Blue", "") "]"
#define BREAKS(red) "'break_points':{'Red':" red "},"

/* A unit is 6 inches wide, so A covers x from 7 to 13. */
#define TABLE(objective)                                                      \
    TUCKER(                                                                   \
        "'turns':2,'board':{'width':40,'height':40},'objectives':[" objective \
        "],'units':[" UNIT("A", "Red", ",'at':'10,30'") "," UNIT("C", "Blue", ",'at':'30,5'") "]")

static void expect_said(ump_game *game, const char *order, const char *says)
{
    expect_order(game, order, "", "resolved", says);
}

static json_t *report_of(const ump_game *game)
{
    return take_json(ump_game_render_report(game, UMP_JSON, NULL));
}

static void expect_red_losses(const ump_game *game, double lost, double whole, double breaks_at)
{
    json_t *report = report_of(game);
    json_t *point = json_at(report, "victory.sides.0.break_point");
    ck_assert_double_eq_tol(number_at(point, "lost"), lost, 1e-9);
    ck_assert_double_eq_tol(number_at(point, "of"), whole, 1e-9);
    ck_assert_double_eq_tol(number_at(point, "breaks_at"), breaks_at, 1e-9);
    json_decref(report);
}

static void undo(ump_game *game)
{
    ump_report *report = ump_game_undo(game, NULL);
    ck_assert_ptr_nonnull(report);
    ump_report_free(report);
}

static void expect_verified(const ump_game *game)
{
    ump_report *report = ump_game_verify(game, NULL, NULL);
    ck_assert_int_eq(ump_report_status(report), UMP_RESOLVED);
    ump_report_free(report);
}

START_TEST(an_objective_passes_to_the_side_that_is_alone_at_it)
{
    ump_game *game =
        start_game(TABLE("{'name':'Hill','points':2,'at':'20,20:24,24','within':1}"), NULL);
    carry_out(game, "set A at=15.9,22", "");
    expect_values(game, NULL, "Hill=nobody");
    expect_said(game, "set A at=16,22", "Red takes Hill");
    carry_out(game, "set C at=27,22", "");
    expect_values(game, NULL, "Hill=Red");
    expect_said(game, "set A state=routed", "Blue takes Hill from Red");
    undo(game);
    expect_values(game, NULL, "Hill=Red");
    expect_said(game, "set A at=5,35", "Blue takes Hill from Red");
    carry_out(game, "set C at=30,5", "");
    expect_said(game, "set turn=3", "Blue wins on objectives, by 2 points to 0");
    expect_verified(game);
    ump_game_free(game);
}
END_TEST

START_TEST(a_unit_that_starts_on_an_objective_holds_it)
{
    ump_game *game = start_game(TABLE("{'name':'Well','at':'12,30'}"), NULL);
    expect_values(game, NULL, "Well=Red");
    expect_said(game, "set Well=Blue", "will take it with the next order");
    expect_values(game, NULL, "Well=Blue");
    ump_game_free(game);
}
END_TEST

/* With even columns low, 0303 touches 0402 and 0403, but not 0404. */
START_TEST(reach_is_counted_in_hexes)
{
    ump_game *game = start_game(
        "{'format':1,'ruleset':'1863','sides':['Union','Confederate'],'turns':5,"
        "'board':{'width':9,'height':9,'stagger':'even-low'},'objectives':[{'name':'Mill','at':'"
        "0303','within':1}],"
        "'units':[{'name':'A','side':'Union','type':'infantry','strength':4,'at':'0909'},"
        "{'name':'C','side':'Confederate','type':'infantry','strength':4,'at':'0901'}]}",
        NULL);
    carry_out(game, "set A at=0404", "");
    expect_values(game, NULL, "Mill=nobody");
    expect_said(game, "set A at=0402", "Union takes Mill");
    ump_game_free(game);
}
END_TEST

START_TEST(level_points_leave_it_to_the_strength_left)
{
    ump_game *game = start_game(
        TUCKER(
            "'turns':1,'objectives':[{'name':'Old Mill','held_by':'Red'},{'name':'Ford'}]," ARMIES(
                "")),
        NULL);
    expect_said(game, "set ford=blue", "Blue holds Ford");
    carry_out(game, "loss C 1", "");
    expect_said(game, "set turn=2", "Red wins, since the points are level");
    undo(game);
    expect_said(game, "set old-mill=nobody", "Nobody holds Old Mill");
    expect_said(game, "set turn=2", "Blue wins on objectives, by 1 point to 0");
    ump_game_free(game);
}
END_TEST

/* 40% of 24 is 9.6. */
START_TEST(an_army_breaks_at_its_share)
{
    ump_game *game = start_game(TUCKER(BREAKS("{'percent':40}") ARMIES("")), NULL);
    carry_out(game, "loss A 9", "");
    expect_values(game, NULL, "winner=none");
    expect_said(game, "loss B 1", "Red breaks, having lost 10 of its 24 figures. Blue wins");
    carry_out(game, "set winner= Red-breaks-at=75", "");
    carry_out(game, "loss B 1", "");
    expect_red_losses(game, 11, 24, 18);
    expect_said(game, "set B state=routed", "having lost 21 of its 24");
    ump_game_free(game);
}
END_TEST

START_TEST(armies_that_break_together_go_by_points)
{
    ump_game *game =
        start_game(TUCKER("'turns':9,'objectives':[{'name':'Ford','held_by':'Blue'}],'break_points'"
                          ":{'Red':{'percent':50},'Blue':{'percent':50}}," ARMIES("")),
                   NULL);
    carry_out(game, "loss A 6", "");
    carry_out(game, "loss C 8", "");
    expect_said(game, "set Red-breaks-at=25 Blue-breaks-at=25",
                "Both armies have broken. Blue wins on objectives");
    ump_game_free(game);
}
END_TEST

START_TEST(losses_from_before_the_battle_do_not_count)
{
    ump_game *game = start_game(TUCKER(BREAKS("{'percent':50}") ARMIES(",'strength':8")), NULL);
    expect_red_losses(game, 0, 20, 10);
    carry_out(game, "loss A 1", "");
    carry_out(game, "split A E strength=3", "");
    expect_red_losses(game, 1, 20, 10);
    carry_out(game, "merge E at B", "");
    expect_red_losses(game, 1, 20, 10);
    carry_out(game, "add F side=Red type=infantry weapon=rifled strength=2", "");
    expect_red_losses(game, 1, 22, 11);
    expect_verified(game);
    ump_game_free(game);
}
END_TEST

START_TEST(a_part_of_a_unit_counts_as_that_part)
{
    ump_game *game = start_game(TUCKER(BREAKS("{'units':1}") ARMIES("")), NULL);
    carry_out(game, "split A E strength=3", "");
    carry_out(game, "loss E 3", "");
    expect_red_losses(game, 0.25, 2, 1);
    expect_said(game, "loss A 9", "Red breaks, having lost 1 of its 2 units");
    ump_game_free(game);
}
END_TEST

START_TEST(merged_units_are_no_loss_until_they_fall_together)
{
    ump_game *game = start_game(TUCKER(BREAKS("{'units':2}") ARMIES("")), NULL);
    carry_out(game, "add F side=Red type=infantry weapon=rifled", "");
    carry_out(game, "merge A at B", "");
    expect_red_losses(game, 0, 3, 2);
    expect_said(game, "loss B 24", "having lost 2 of its 3 units");
    ump_game_free(game);
}
END_TEST

START_TEST(neutrals_and_generals_count_for_nobody)
{
    ump_game *game =
        start_game("{'format':1,'ruleset':'crt','sides':['Red','Blue'],'turns':1,'units':["
                   "{'name':'A','side':'Red','strength':4},{'name':'C','side':'Blue','strength':4},"
                   "{'name':'Duke','side':'Red','type':'general'},{'name':'Mob','side':'Neutral','"
                   "strength':9}]}",
                   NULL);
    carry_out(game, "set turn=2", "");
    expect_values(game, NULL, "winner=draw");
    undo(game);
    carry_out(game, "loss A 4", "");
    expect_values(game, NULL, "winner=Blue");
    ump_game_free(game);
}
END_TEST

static const char *const awaited[][2] = {{"tucker", FOOT},
                                         {"morschauser", "'type':'line-infantry'"},
                                         {"1863", "'type':'infantry','strength':4"}};

START_TEST(a_side_that_has_yet_to_arrive_has_not_lost)
{
    char scenario[400];
    (void)snprintf(scenario, sizeof scenario,
                   "{'format':1,'ruleset':'%s','sides':['Red','Blue'],'units':["
                   "{'name':'A','side':'Red',%s},{'name':'C','side':'Blue','arrives':3,%s}]}",
                   awaited[_i][0], awaited[_i][1], awaited[_i][1]);
    ump_game *game = start_game(scenario, NULL);
    carry_out(game, "set turn=2", "");
    expect_values(game, NULL, "winner=none");
    expect_values(game, "C", "arrives=3");
    ump_game_free(game);
}
END_TEST

static const char *const mistakes[][2] = {
    {"'objectives':{}", "objectives: must be a list"},
    {"'objectives':[{'points':1}]", "objectives[0]: needs a \"name\""},
    {"'objectives':[{'name':'a=b'}]", "with no ="},
    {"'objectives':[{'name':'Turn'}]", "already means something else"},
    {"'objectives':[{'name':'note'}]", "already means something else"},
    {"'objectives':[{'name':'Old Mill'},{'name':'old-mill'}]", "objectives[1]: needs the name"},
    {"'objectives':[{'name':'Mill','at':'3,3'}]", "at: needs a board"},
    {"'objectives':[{'name':'Mill','within':3}]", "needs an \"at\""},
    {"'objectives':[{'name':'Mill','held_by':'Green'}]", "Red, Blue, nobody"},
    {"'objectives':[{'name':'Mill','points':-1}]", "objectives[0].points"},
    {"'objectives':[1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1]", "limit of 16 objectives"},
    {"'break_points':40", "must be an object"},
    {"'break_points':{'Green':{'units':1}}", "unknown side 'Green'"},
    {"'break_points':{'Red':40}", "as {\"percent\": 40}"},
    {"'break_points':{'Red':{'percent':40,'units':1}}", "one measure"},
    {"'break_points':{'Red':{'percnt':40}}", "percent"},
    {"'break_points':{'Red':{'percent':101}}", "100"},
    {"'break_points':{'Red':{'units':1},'red':{'units':2}}", "second break point"},
};

START_TEST(a_mistake_is_named)
{
    char scenario[1000];
    (void)snprintf(scenario, sizeof scenario, TUCKER("%s," ARMIES("")), mistakes[_i][0]);
    for (char *quote = scenario; (quote = strchr(quote, '\''));)
        *quote = '"';
    scratch_file("mistake.json", scenario);
    expect_command("game new mistake.jsonl --scenario mistake.json", 2, mistakes[_i][1]);
}
END_TEST

START_TEST(conditions_that_can_never_decide_are_warned_of)
{
    ump_game *game = start_game(
        TUCKER("'objectives':[{'name':'Mill'}]," BREAKS("{'units':3}") ARMIES("")), NULL);
    assert_contains(ump_game_warning(game), "no last turn");
    assert_contains(ump_game_warning(game), "Red has fewer units");
    ump_game_free(game);
}
END_TEST

START_TEST(an_objectives_name_stays_text)
{
    ump_game *game = start_game(TABLE("{'name':'<b>Inn'}"), NULL);
    char *html = ump_game_render_report(game, UMP_HTML, NULL);
    assert_contains(html, "&lt;b&gt;Inn");
    ck_assert_ptr_null(strstr(html, "<b>Inn"));
    ump_free(html);
    ump_game_free(game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_objective_passes_to_the_side_that_is_alone_at_it);
    tcase_add_test(tests, a_unit_that_starts_on_an_objective_holds_it);
    tcase_add_test(tests, reach_is_counted_in_hexes);
    tcase_add_test(tests, level_points_leave_it_to_the_strength_left);
    tcase_add_test(tests, an_army_breaks_at_its_share);
    tcase_add_test(tests, armies_that_break_together_go_by_points);
    tcase_add_test(tests, losses_from_before_the_battle_do_not_count);
    tcase_add_test(tests, a_part_of_a_unit_counts_as_that_part);
    tcase_add_test(tests, merged_units_are_no_loss_until_they_fall_together);
    tcase_add_test(tests, neutrals_and_generals_count_for_nobody);
    tcase_add_loop_test(tests, a_side_that_has_yet_to_arrive_has_not_lost, 0, LENGTH(awaited));
    tcase_add_loop_test(tests, a_mistake_is_named, 0, LENGTH(mistakes));
    tcase_add_test(tests, conditions_that_can_never_decide_are_warned_of);
    tcase_add_test(tests, an_objectives_name_stays_text);
}
