/* What a game tells the umpire is so: of his overrides and slips, of who has won, and of what a
 * call could not use. */
#include "games.h"

#include <stdio.h>
#include <stdlib.h>

static const char chart_game[] =
    "{'format':1,'ruleset':'crt','sides':['Blue','Red'],'units':["
    "{'name':'Guard','side':'Blue','strength':12},{'name':'Militia','side':'Red','strength':6}]}";

#define FOOT "'type':'infantry','weapon':'rifled'"

static const char table_game[] = "{'format':1,'ruleset':'tucker','sides':['Blue','Red'],'turns':3,"
                                 "'board':{'width':60,'height':60},'units':["
                                 "{'name':'Line','side':'Blue','at':'10,50'," FOOT "},"
                                 "{'name':'Guard','side':'Blue','at':'30,50'," FOOT "},"
                                 "{'name':'Levy','side':'Red','at':'10,10','strength':6," FOOT "},"
                                 "{'name':'Mob','side':'Red','at':'30,10','strength':3," FOOT "}]}";

static void expect_warning(ump_game *game, const char *order, const char *says)
{
    json_t *reply = order_json(game, order, "");
    ck_assert_str_eq(text_at(reply, "status"), "resolved");
    if (says)
        assert_contains(text_at(reply, "warning"), says);
    else
        ck_assert_ptr_null(json_at(reply, "warning"));
    json_decref(reply);
}

START_TEST(an_override_names_no_result)
{
    ump_game *game = start_game(chart_game, NULL);
    json_t *reply = order_json(game, "combat Guard at Militia defender_losses=1", "");
    ck_assert_str_eq(text_at(reply, "verdict"), "Guard against Militia: Defender loses 1");
    ck_assert(!json_is_string(json_at(reply, "outcome.result")));
    expect_values(game, "Militia", "strength=5 state=holds");
    json_decref(reply);
    ump_game_free(game);
}
END_TEST

/* In the example chart's legend, EX costs each side 1. */
START_TEST(a_result_given_alone_takes_its_losses)
{
    ump_game *game = start_game(chart_game, NULL);
    expect_cited(game, "combat Guard at Militia result=EX", "", "gives the result", "", "user");
    expect_values(game, "Guard", "strength=11");
    expect_values(game, "Militia", "strength=5");
    carry_out(game, "combat Guard at Militia result=EX defender_losses=2", "");
    expect_values(game, "Guard", "strength=11");
    expect_values(game, "Militia", "strength=3");
    ump_game_free(game);
}
END_TEST

START_TEST(the_outcome_of_a_shot_past_woods_is_not_that_of_its_sight)
{
    ump_game *game = start_game(
        "{'format':1,'ruleset':'1863','sides':['Blue','Red'],'game':{'phase':'fire'},'board':{"
        "'width':8,'height':8,'stagger':'odd-low','levels':{'3':['0302']},'terrain':{'woods':['"
        "0303']}},'units':["
        "{'name':'Guns','side':'Blue','type':'artillery','at':'0302','facing':'s'},"
        "{'name':'Foot','side':'Red','at':'0306'}]}",
        NULL);
    json_t *reply = order_json(game, "fire Guns at Foot", "4");
    ck_assert_str_eq(text_at(reply, "rulings.0.action"), "sight");
    ck_assert_ptr_nonnull(json_at(reply, "outcome.defender_losses"));
    json_decref(reply);
    ump_game_free(game);
}
END_TEST

static const char *const slips[][2] = {
    {"set Line strength=21", "21 is more than the full strength of Line, which was 12"},
    {"set Line full=9", "had a strength of 12, which is cut"},
    {"set Line at=30,50", "Line and Guard overlap"},
    {"fire Line at Mob defender_losses=30 anyway range=5", "more than the 3 that Mob had left"},
    {"set Line stands=2", "strength of 12 out of 12. For the 6 that"},
    {"set Line stands=2 full=6 strength=6", NULL},
    {"set Line strength=21 full=24", NULL},
    {"set Levy strength=12", NULL},
    {"set Line at=10,40", NULL},
    {"loss Mob 3", NULL}};

START_TEST(a_likely_slip_is_carried_out_with_a_warning)
{
    ump_game *game = start_game(table_game, NULL);
    expect_warning(game, slips[_i][0], slips[_i][1]);
    expect_warning(game, "set Levy morale_modifier=1", NULL);
    ump_game_free(game);
}
END_TEST

START_TEST(one_slip_does_not_hide_the_next)
{
    ump_game *game = start_game(table_game, NULL);
    expect_warning(game, "set Line at=30,50", "overlap");
    expect_warning(game, "set Mob at=10,10", "cannot be checked while another");
    expect_warning(game, "set Line at=10,50", "Levy and Mob overlap");
    ump_game_free(game);
}
END_TEST

START_TEST(a_unit_that_is_taken_off_is_said_to_be)
{
    ump_game *game = start_game(table_game, NULL);
    ump_report *report = ump_game_order(game, "set Line at=none", NULL, NULL);
    char *text = ump_report_render(report, UMP_TEXT, NULL);
    assert_contains(text, "Line: off the board");
    ump_free(text);
    ump_report_free(report);
    ump_game_free(game);
}
END_TEST

/* Blue has 24 of 24 figures, and Red 9 of 24. */
static const struct {
    const char *settings[3], *winner;
} endings[] = {
    {{NULL}, "winner=Blue"},
    {{"set Line at=none state=routed", "set Guard at=none state=retreats"}, "winner=Red"},
    {{"set Line state=routed", "set Guard state=routed"}, "winner=Red"},
    {{"set Line at=none", "set Guard at=none"}, "winner=Red"},
    {{"set Line at=none state=routed"}, "winner=Blue"},
    {{"set Line at=none state=routed", "set Guard strength=8"}, "winner=Red"},
    {{"set Line at=none state=routed", "set Guard strength=9"}, "winner=draw"},
    {{"set Line at=none", "set Guard strength=8"}, "winner=Blue"}};

START_TEST(troops_that_have_quit_the_field_win_nothing)
{
    ump_game *game = start_game(table_game, NULL);
    for (const char *const *setting = endings[_i].settings; *setting; setting++)
        carry_out(game, *setting, "");
    expect_values(game, NULL, "winner=none");
    carry_out(game, "set turn=4", "");
    expect_values(game, NULL, endings[_i].winner);
    ump_game_free(game);
}
END_TEST

static const char *const forbidden[] = {"fire Line at Guard", "melee Line at Levy",
                                        "move Line to 10,30", "fire Levy at Line"};

START_TEST(the_odds_of_a_forbidden_order_are_its_refusal)
{
    ump_game *game = start_game(table_game, NULL);
    ump_odds *odds = ump_game_odds(game, forbidden[_i], NULL);
    ck_assert_int_eq(ump_odds_status(odds), UMP_NOT_ALLOWED);
    json_t *asked = take_json(ump_odds_render(odds, UMP_JSON, NULL));
    json_t *given = order_json(game, forbidden[_i], "");
    ck_assert_str_eq(text_at(asked, "verdict"), text_at(given, "verdict"));
    for (ump_format format = UMP_TEXT; format <= UMP_HTML; format++) {
        char *text = ump_odds_render(odds, format, NULL);
        assert_contains(text, "allowed");
        ump_free(text);
    }
    json_decref(given);
    json_decref(asked);
    ump_odds_free(odds);
    ump_game_free(game);
}
END_TEST

START_TEST(what_any_rules_take_for_granted_is_not_cited_as_printed)
{
    ump_game *game = start_game(table_game, NULL);
    expect_cited(game, "fire Line at Guard", "", "is a friend", "", "reading");
    carry_out(game, "loss Mob 3", "");
    expect_cited(game, "fire Line at Mob", "", "out of the battle", "", "reading");
    ump_game_free(game);
}
END_TEST

#define FIRE "'ruleset':'tucker','request':'fire weapon=rifled attackers=4 range=7'"
#define MOVE "'game':1,'order':'next'"

static const char *const calls[][2] = {
    {"{'call':'resolve'," FIRE ",'simulate':100}", "\"simulate\" is ignored, since resolve"},
    {"{'call':'odds'," FIRE ",'dice':[1,2,3,4]}", "\"dice\" is ignored, since odds"},
    {"{'call':'resolve'," FIRE ",'dice':'1 2 3 4','seed':1}",
     "\"seed\" is ignored beside \"dice\""},
    {"{'call':'batch','text':'ruleset,action\\ntucker,morale\\n','finish':true}",
     "without \"odds\""},
    {"{'call':'game.order'," MOVE ",'variants':['house-modifiers']}", "\"variants\" is ignored"},
    {"{'call':'game.show','game':1,'order':'next','format':'text'}", "\"order\" is ignored"},
    {"{'id':1,'call':'resolve'," FIRE ",'seed':1,'strict':true,'format':'text'}", NULL},
    {"{'call':'resolve'," FIRE ",'finish':false,'simulate':null}", NULL},
    {"{'call':'game.order'," MOVE ",'seed':1,'odds':false}", NULL}};

START_TEST(a_member_that_a_call_cannot_use_is_warned_of)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_context *context = ump_context_new(catalog, 1, NULL);
    json_decref(call_json(context, "{'call':'game.new','scenario':'hedgerow'}"));
    json_t *reply = call_json(context, calls[_i][0]);
    ck_assert_ptr_null(json_at(reply, "error"));
    if (calls[_i][1])
        assert_contains(text_at(reply, "warning"), calls[_i][1]);
    else
        ck_assert_ptr_null(json_at(reply, "warning"));
    json_decref(reply);
    ump_context_free(context);
    ump_catalog_free(catalog);
}
END_TEST

START_TEST(an_order_throws_the_dice_of_its_seed)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_context *context = ump_context_new(catalog, 1, NULL);
    json_decref(call_json(context, "{'call':'game.new','ruleset':'tucker','text':'name,side,type,"
                                   "weapon\\nA,Red,infantry,rifled\\nB,Blue,infantry,rifled\\n'}"));
    json_t *order =
        call_json(context, "{'call':'game.order','game':1,'order':'fire A at B range=7','seed':9}");
    json_t *ruling = call_json(context, "{'call':'resolve'," FIRE ",'seed':9}");
    ck_assert_uint_eq(json_array_size(json_at(order, "dice")), 4);
    ck_assert(json_equal(json_at(order, "dice"), json_at(ruling, "dice")));
    json_decref(ruling);
    json_decref(order);
    ump_context_free(context);
    ump_catalog_free(catalog);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_override_names_no_result);
    tcase_add_test(tests, a_result_given_alone_takes_its_losses);
    tcase_add_test(tests, the_outcome_of_a_shot_past_woods_is_not_that_of_its_sight);
    tcase_add_loop_test(tests, a_likely_slip_is_carried_out_with_a_warning, 0, LENGTH(slips));
    tcase_add_test(tests, one_slip_does_not_hide_the_next);
    tcase_add_test(tests, a_unit_that_is_taken_off_is_said_to_be);
    tcase_add_loop_test(tests, troops_that_have_quit_the_field_win_nothing, 0, LENGTH(endings));
    tcase_add_loop_test(tests, the_odds_of_a_forbidden_order_are_its_refusal, 0, LENGTH(forbidden));
    tcase_add_test(tests, what_any_rules_take_for_granted_is_not_cited_as_printed);
    tcase_add_loop_test(tests, a_member_that_a_call_cannot_use_is_warned_of, 0, LENGTH(calls));
    tcase_add_test(tests, an_order_throws_the_dice_of_its_seed);
}
