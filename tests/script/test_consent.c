/* A script runs only for a host that has asked, and never because a game is opened. */
#include "club.h"

#include <stdlib.h>

#define PACKED                                                                                 \
    "{'format': 1, 'id': 'club', 'actions': {'fight': {'outcome': {'defender_losses': {}}}}, " \
    "'script': ['function actions.fight(p, out) out.defender_losses = roll([[d2]]) end']}"
#define WRAPPER                           \
    "{'format': 1, 'ruleset': 'tucker', " \
    "'script': ['function actions.fire(p, out) out.defender_losses = 3 end']}"
#define ROSTER "name,side,strength\\nRed,A,6\\nBlue,B,6\\n"

static const struct {
    const char *call, *says;
} calls[] = {
    {"{'call': 'resolve', 'rules': " PACKED ", 'request': 'fight', 'dice': '2'}", "loses 2"},
    {"{'call': 'odds', 'rules': " PACKED ", 'request': 'fight'}", "1.5"},
    {"{'call': 'batch', 'rules': " PACKED ", 'text': 'action,dice\\nfight,2\\n'}", "loses 2"},
    {"{'call': 'test', 'rules': " PACKED "}", "\"failures\": []"},
    {"{'call': 'resolve', 'ruleset': 'tucker', 'variants': [" WRAPPER "], "
     "'request': 'fire weapon=rifled attackers=1 range=1'}",
     "3 figures lost"}};

static void write_calls(const char *text)
{
    char *copy = strdup(text);
    for (char *at = copy; (at = strchr(at, '\''));)
        *at = '"';
    scratch_file("calls.jsonl", copy);
    free(copy);
}

START_TEST(serve_runs_scripts_only_when_asked)
{
    write_calls(calls[_i].call);
    expect_command("serve < calls.jsonl", 0, "--scripts");
    expect_command("serve --scripts < calls.jsonl", 0, calls[_i].says);
}
END_TEST

START_TEST(a_call_reads_no_file_that_its_rules_name)
{
    write_fight("");
    write_calls("{'call': 'describe', 'rules': {'format': 1, 'id': 'club', "
                "'script': 'club/rules.lua', 'actions': {'fight': {'outcome': {'score': {}}}}}}");
    expect_command("serve --scripts < calls.jsonl", 0, "\"status\": \"error\"");
}
END_TEST

START_TEST(a_folder_reaches_no_file_outside_itself)
{
    write_fight("");
    ck_assert_int_eq(rename("club/rules.lua", "outside.lua"), 0);
    scratch_file("club/rules.json",
                 "{\"format\": 1, \"id\": \"club\", \"script\": \"../outside.lua\", "
                 "\"actions\": {\"fight\": {\"outcome\": {\"score\": {}}}}}");
    expect_command("pack club", 2, "folder");
}
END_TEST

START_TEST(a_host_in_c_must_ask)
{
    write_fight("out.score = 1");
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ck_assert(ump_catalog_add_rules(catalog, "club", NULL, 0, NULL));
    ump_rules *rules = ump_rules_new(catalog, "club", NULL);
    json_t *reply = ruling_json(rules, "fight", "");
    assert_contains(text_at(reply, "error.message"), "ump_catalog_allow_scripts");
    json_decref(reply);
    ump_rules_free(rules);
    ump_catalog_free(catalog);
}
END_TEST

static void start_club_game(const char *body)
{
    write_fight(body);
    scratch_file("armies.csv", "name,side,strength,weapon\nRed,A,6,musket\nBlue,B,6,rifle\n");
    (void)remove("g.jsonl");
    expect_command("game new g.jsonl --scenario armies.csv --rules club", 0, "Red");
    ck_assert_int_eq(remove("club/rules.json") | remove("club/rules.lua"), 0);
}

START_TEST(a_journal_carries_its_ruleset)
{
    start_club_game("out.defender_losses = tables.weapons[p.weapon].hit_on - roll('d2')");
    expect_command("game order g.jsonl fight Red at Blue --dice 2", 0, "6 -> 3");
    expect_command("game verify g.jsonl", 0, "");
    write_calls("{'call': 'game.open', 'path': 'g.jsonl'}\n"
                "{'call': 'game.order', 'game': 1, 'order': 'fight Blue at Red', 'dice': '2'}\n");
    expect_command("serve < calls.jsonl", 0, "\"orders\": 1");
    expect_command("serve < calls.jsonl", 0, "--scripts");
    expect_command("serve --scripts < calls.jsonl", 0, "defender loses 2");
}
END_TEST

START_TEST(a_call_starts_a_game_under_its_own_rules)
{
    write_calls("{'call': 'game.new', 'rules': " PACKED ", 'text': '" ROSTER "'}\n"
                "{'call': 'game.order', 'game': 1, 'order': 'fight Red at Blue', 'dice': '2'}\n");
    expect_command("serve --scripts < calls.jsonl", 0, "loses 2");
}
END_TEST

START_TEST(looking_at_a_game_runs_no_script)
{
    start_club_game("while true do end");
    expect_command("game show g.jsonl", 0, "fight Red at Blue");
    expect_command("game report g.jsonl", 0, "Red");
    expect_command("game order g.jsonl fight Red at Blue", 2, "has not ended");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, serve_runs_scripts_only_when_asked, 0, LENGTH(calls));
    tcase_add_test(tests, a_call_reads_no_file_that_its_rules_name);
    tcase_add_test(tests, a_folder_reaches_no_file_outside_itself);
    tcase_add_test(tests, a_host_in_c_must_ask);
    tcase_add_test(tests, a_journal_carries_its_ruleset);
    tcase_add_test(tests, a_call_starts_a_game_under_its_own_rules);
    tcase_add_test(tests, looking_at_a_game_runs_no_script);
}
