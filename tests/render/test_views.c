/* What a side is given, from the command, the JSON call and C. test_secrecy.c has the property. */
#include "games.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define ARMIES(more)                                                                          \
    "{'format':1,'ruleset':'tucker','sides':['Blue','Red']," more "'units':["                 \
    "{'name':'Foot','side':'Blue','type':'infantry','weapon':'rifled','parent':'Wing'},"      \
    "{'name':'Jaegers','side':'Red','type':'infantry','hidden':'marker'},"                    \
    "{'name':'Landwehr','side':'Red','type':'infantry','stands':7,'parent':'Reserve Corps'}," \
    "{'name':'Uhlans','side':'Red','type':'light-cavalry','arrives':3}]}"

static const char roster[] = "name,side,type,weapon,hidden\n"
                             "Foot,Blue,infantry,rifled,no\n"
                             "Jaegers,Red,infantry,rifled,Yes\n"
                             "Picket,Red,,,dummy\n"
                             "Landwehr,Red,infantry,smoothbore,\n";

static void start_from_roster(const char *options)
{
    char command[200];
    (void)remove("g.jsonl");
    scratch_file("armies.csv", roster);
    (void)snprintf(command, sizeof command,
                   "game new g.jsonl --scenario armies.csv --ruleset tucker --seed 987654321 %s",
                   options);
    expect_command(command, 0, "dummy");
}

START_TEST(the_enemys_reserves_formations_and_break_point_are_unknown)
{
    ump_game *game = start_game(ARMIES("'break_points':{'Red':{'percent':37}},"), NULL);
    carry_out(game, "note Foot Shaky", "");
    static const char *const secrets[] = {"Uhlans",     "Reserve Corps", "37",    "Shaky",
                                          "state_hash", "seed",          "so far"};
    for (int i = 0; i < LENGTH(secrets); i++)
        expect_unseen(game, "Blue", secrets[i]);
    expect_seen(game, "Blue", "21/21");
    expect_seen(game, "Red", "Uhlans");
    expect_seen(game, "Red", "37%");
    ump_game_free(game);
}
END_TEST

START_TEST(a_scenario_may_hide_strengths)
{
    ump_game *game = start_game(ARMIES("'fog':{'hide_strengths':true},"), NULL);
    carry_out(game, "fire Foot at Landwehr range=4", "5,5,1,1");
    expect_seen(game, "Red", "17/21");
    expect_unseen(game, "Blue", "17/");
    expect_unseen(game, "Blue", "-> 17");
    expect_unseen(game, "Blue", ": 17");
    expect_unseen(game, "Blue", "stands=7");
    expect_reported(game, "Blue", "fire Foot at Landwehr");
    expect_seen(game, "Blue", "12/12");
    ump_game_free(game);
}
END_TEST

START_TEST(written_orders_are_for_their_own_side)
{
    ump_game *game = start_game(ARMIES(""), NULL);
    carry_out(game, "write Wing Hold the <ridge>", "");
    carry_out(game, "write red Attack at dawn", "");
    expect_seen(game, "Blue", "orders: Hold the <ridge>");
    expect_reported(game, "Blue", "Orders for Foot: Hold the <ridge>");
    expect_unseen(game, "Blue", "dawn");
    expect_seen(game, "Red", "Orders for Red: Attack at dawn");
    expect_unseen(game, "Red", "ridge");
    carry_out(game, "write Foot Retire", "");
    char *sheet = ump_game_render_view_report(game, "Blue", UMP_HTML, NULL);
    assert_contains(sheet, "Hold the &lt;ridge&gt;");
    assert_contains(sheet, "orders: Retire");
    ump_free(sheet);
    sheet = ump_game_render(game, UMP_HTML, NULL);
    assert_contains(sheet, "For the umpire only");
    assert_contains(strstr(sheet, "<h2>Red"), "Orders: Attack at dawn");
    ump_free(sheet);
    expect_order(game, "write Foot", "", "error", "its orders");
    expect_order(game, "write Green Advance", "", "error", "Blue");
    ump_game_free(game);
}
END_TEST

START_TEST(tuckers_orders_are_secret)
{
    ump_game *game = start_game(ARMIES(""), "turn.sequence=optional");
    carry_out(game, "order Landwehr task=move-and-fire", "");
    expect_seen(game, "Red", "ordered: move-and-fire");
    expect_reported(game, "Red", "order Landwehr task=move-and-fire");
    expect_unseen(game, "Blue", "ordered");
    expect_unseen(game, "Blue", "order Landwehr");
    ump_game_free(game);
}
END_TEST

START_TEST(a_host_reads_a_view_and_gives_its_orders)
{
    ump_game *game = start_game(ARMIES(""), NULL);
    ump_position *view = ump_position_view(ump_game_position(game), "blue", NULL);
    ump_position_info info = {.size = sizeof info};
    ck_assert(ump_position_read(view, &info, NULL));
    ck_assert_int_eq(info.viewer, 0);
    ck_assert_int_eq(info.unit_count, 3);
    ck_assert_int_eq(ump_position_find_unit(view, "Jaegers", NULL), -1);
    int firer = ump_position_find_unit(view, "Foot", NULL);
    int marker = ump_position_find_unit(view, "Marker B2", NULL);
    ump_unit_info unit = {.size = sizeof unit};
    ump_value type;
    ck_assert(ump_position_unit(view, marker, &unit, NULL));
    ck_assert_int_eq(unit.strength, UMP_NONE);
    ck_assert(ump_position_value(view, marker, "type", &type, NULL));
    ck_assert(isnan(type.number) && !type.word);
    ck_assert_ptr_null(ump_position_view(view, "Red", NULL));
    ck_assert(!ump_position_copy(view, ump_game_position(game), NULL));
    ump_value range = {.name = "range", .number = 4};
    char *order = ump_order_line(view,
                                 &(ump_order_form){.size = sizeof(ump_order_form),
                                                   .verb = "fire",
                                                   .units = &firer,
                                                   .unit_count = 1,
                                                   .targets = &marker,
                                                   .target_count = 1,
                                                   .values = &range,
                                                   .value_count = 1},
                                 NULL);
    carry_out(game, order, "5,1,1,1");
    expect_values(game, "Jaegers", "strength=10 hidden=none");
    ump_free(order);
    ump_position_free(view);
    ump_game_free(game);
}
END_TEST

START_TEST(an_event_says_who_knows_of_it)
{
    ump_game *game = start_game(ARMIES(""), NULL);
    json_t *secret = order_json(game, "loss Jaegers 1", "");
    json_t *open = order_json(game, "loss Landwehr 1", "");
    ck_assert(lists(secret, "events.0.known_to", "Red"));
    ck_assert(!lists(secret, "events.0.known_to", "Blue"));
    ck_assert(lists(open, "events.0.known_to", "Blue"));
    json_decref(secret);
    json_decref(open);
    ump_game_free(game);
}
END_TEST

static const char *const commands[] = {"game show g.jsonl",         "game show g.jsonl --json",
                                       "game show g.jsonl --csv",   "game legal g.jsonl",
                                       "game legal g.jsonl --json", "game report g.jsonl",
                                       "game report g.jsonl --json"};

START_TEST(the_command_gives_a_view_or_nothing)
{
    char command[200];
    start_from_roster("");
    (void)snprintf(command, sizeof command, "%s --side Blue", commands[_i]);
    struct run run = run_umpire(command);
    ck_assert_int_eq(run.status, 0);
    ck_assert(*run.out && !strstr(run.out, "Jaegers") && !strstr(run.out, "Picket"));
    ck_assert(!strstr(run.out, "987654321"));
    free_run(&run);
    for (int empty = 0; empty < 2; empty++) {
        (void)snprintf(command, sizeof command, "%s --side '%s'", commands[_i],
                       empty ? "" : "Green");
        expect_command(command, 2, "Blue, Red");
    }
}
END_TEST

START_TEST(an_error_in_a_view_names_no_hidden_unit)
{
    start_from_roster("");
    struct run run = run_umpire("game legal g.jsonl Jaeger --side Blue");
    ck_assert_int_eq(run.status, 2);
    ck_assert(!strstr(run.err, "Jaegers"));
    free_run(&run);
    expect_command("game legal g.jsonl Landwehr --side Blue", 2, "is not a unit of Blue");
    expect_command("game log g.jsonl --side Blue", 2, "does not go with");
}
END_TEST

START_TEST(the_roster_as_it_stands_keeps_who_is_hidden)
{
    start_from_roster("");
    expect_command("game show g.jsonl --csv > next.csv", 0, "");
    expect_command("game new next.jsonl --scenario next.csv --ruleset tucker", 0,
                   "dummy as Marker B2");
    expect_command("game show next.jsonl", 0, "hidden, infantry");
}
END_TEST

static const char *const calls[] = {"{'call':'game.show','game':1,'side':null}",
                                    "{'call':'game.show','game':1,'side':0}",
                                    "{'call':'game.position','game':1,'side':''}",
                                    "{'call':'game.legal','game':1,'side':false}",
                                    "{'call':'game.report','game':1,'side':'Grey'}",
                                    "{'call':'game.journal','game':1,'side':'Blue'}",
                                    "{'call':'game.log','game':1,'side':'Blue'}",
                                    "{'call':'game.clone','game':1,'side':'Blue'}",
                                    "{'call':'game.order','game':1,'order':'next','side':'Blue'}"};

START_TEST(a_call_for_a_view_never_gets_the_umpires)
{
    start_from_roster("");
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_context *context = ump_context_new(catalog, 1, NULL);
    json_decref(call_json(context, "{'call':'game.open','path':'g.jsonl'}"));
    json_t *refused = call_json(context, calls[_i]);
    json_t *view = call_json(context, "{'call':'game.position','game':1,'side':'Blue'}");
    ck_assert_str_eq(text_at(refused, "status"), "error");
    ck_assert_str_eq(text_at(view, "view"), "Blue");
    ck_assert_uint_eq(json_array_size(json_at(view, "units")), 3);
    json_decref(refused);
    json_decref(view);
    ump_context_free(context);
    ump_catalog_free(catalog);
}
END_TEST

/* Two throws of 40 dice agree by chance once in 6 to the 40th. */
START_TEST(a_copy_of_the_journal_foretells_seeded_dice_but_not_the_systems)
{
    start_from_roster(_i ? "--system-dice" : "");
    char *journal = read_file("g.jsonl");
    scratch_file("copy.jsonl", journal);
    struct run first =
        run_umpire("game order g.jsonl fire Foot at Landwehr range=4 stands=40 anyway --json");
    struct run second =
        run_umpire("game order copy.jsonl fire Foot at Landwehr range=4 stands=40 anyway --json");
    ck_assert_msg(first.status == 0, "%s%s", first.out, first.err);
    ck_assert_int_eq(strcmp(first.out, second.out) != 0, _i);
    expect_command("game verify g.jsonl", 0, "as recorded");
    free_run(&first);
    free_run(&second);
    free(journal);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_enemys_reserves_formations_and_break_point_are_unknown);
    tcase_add_test(tests, a_scenario_may_hide_strengths);
    tcase_add_test(tests, written_orders_are_for_their_own_side);
    tcase_add_test(tests, tuckers_orders_are_secret);
    tcase_add_test(tests, a_host_reads_a_view_and_gives_its_orders);
    tcase_add_test(tests, an_event_says_who_knows_of_it);
    tcase_add_loop_test(tests, the_command_gives_a_view_or_nothing, 0, LENGTH(commands));
    tcase_add_test(tests, an_error_in_a_view_names_no_hidden_unit);
    tcase_add_test(tests, the_roster_as_it_stands_keeps_who_is_hidden);
    tcase_add_loop_test(tests, a_call_for_a_view_never_gets_the_umpires, 0, LENGTH(calls));
    tcase_add_loop_test(tests, a_copy_of_the_journal_foretells_seeded_dice_but_not_the_systems, 0,
                        2);
}
