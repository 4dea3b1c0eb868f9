/* Battles through the command and the JSON call, in each format. */
#include "study/duel.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define DUEL "battles --rules rules.json --seed 1 --scenario duel.json "
#define DUEL_CALL "'scenario':'duel.json','seed':1"

static json_t *command_json(const char *arguments)
{
    struct run run = run_umpire(arguments);
    ck_assert_msg(run.status == 0, "%s", run.err);
    json_t *json = parse_json(run.out);
    free_run(&run);
    return json;
}

START_TEST(the_call_gives_what_the_command_does)
{
    ump_catalog *catalog = duel_catalog();
    ump_context *context = ump_context_new(catalog, 0, NULL);
    json_t *typed = command_json(DUEL "--json --games 20 --set hit_on=6 --player Red=simple "
                                      "--against 'upside_down=1;turns=3' --against Ann.strength=2 "
                                      "--vary Bob.facing=north,south");
    json_t *called = call_json(
        context, "{'call':'battles'," DUEL_CALL ",'games':20,'set':{'hit_on':6},'threads':3,"
                 "'players':{'Red':'simple'},'vary':['Bob.facing=north,south'],'against':["
                 "{'name':'upside_down=1;turns=3','set':{'upside_down':1,'turns':3}},"
                 "'Ann.strength=2']}");
    ck_assert(json_equal(typed, called));
    ck_assert_str_eq(text_at(called, "players.Blue"), "careful");
    ck_assert_str_eq(text_at(called, "players.Red"), "simple");
    json_decref(called);
    json_decref(typed);

    expect_command(DUEL "--against turns=4 --game 9 --journal nine.jsonl", 0, "Ann");
    expect_command("game verify nine.jsonl", 0, "as recorded");
    char *written = read_file("nine.jsonl");
    called = call_json(context,
                       "{'call':'battles.journal'," DUEL_CALL ",'number':9,'against':['turns=4']}");
    ck_assert_str_eq(text_at(called, "text"), written);
    free(written);
    json_decref(called);
    ump_context_free(context);
    ump_catalog_free(catalog);
}
END_TEST

static const char *const bad_calls[][2] = {
    {"{'call':'battles'," DUEL_CALL ",'games':0}", "must be at least 1"},
    {"{'call':'battles'," DUEL_CALL ",'players':['simple']}", "must be a player's name"},
    {"{'call':'battles'," DUEL_CALL ",'against':'turns=3'}", "must be a list"},
    {"{'call':'battles'," DUEL_CALL ",'against':['turns=3;./rules.json']}", "looks like a path"},
    {"{'call':'battles'," DUEL_CALL ",'against':[{'ruleset':'tucker'}]}", "unknown key"},
    {"{'call':'battles'," DUEL_CALL ",'format':'svg'}", "a report on battles"},
    {"{'call':'battles'," DUEL_CALL ",'seconds':1e-9}", "No game had ended"},
    {"{'call':'battles.journal'," DUEL_CALL "}", "to say which game is meant"}};

START_TEST(a_bad_call_says_what_is_wrong)
{
    ump_catalog *catalog = duel_catalog();
    ump_context *context = ump_context_new(catalog, 0, NULL);
    json_t *reply = call_json(context, bad_calls[_i][0]);
    assert_contains(text_at(reply, "error.message"), bad_calls[_i][1]);
    json_decref(reply);
    ump_context_free(context);
    ump_catalog_free(catalog);
}
END_TEST

static bool stop_half_way(void *context, double done)
{
    (void)context;
    return done < 0.5;
}

START_TEST(a_cancelled_call_gives_the_games_so_far)
{
    ump_catalog *catalog = duel_catalog();
    ump_context *context = ump_context_new(catalog, 0, NULL);
    ump_context_set_progress(context, stop_half_way, NULL);
    json_t *reply =
        call_json(context, "{'call':'battles'," DUEL_CALL ",'games':30,'format':'text'}");
    assert_contains(text_at(reply, "text"), "Play was stopped after 15 of the 30 games.");
    json_decref(reply);
    ump_context_free(context);
    ump_catalog_free(catalog);
}
END_TEST

static pid_t start_long_run(void)
{
    pid_t child = fork();
    if (child == 0 && freopen("out.json", "w", stdout) && signal(SIGINT, SIG_DFL) != SIG_ERR)
        execl(UMPIRE_COMMAND, "umpire", "battles", "--scenario", "churchyard-wall", "--games",
              "1000000", "--player", "simple", "--json", (char *)NULL);
    if (child == 0)
        _exit(1);
    return child;
}

/* A busy machine may not have finished a game yet, so each try waits twice as long. */
START_TEST(ctrl_c_gives_the_games_so_far)
{
    json_t *found = NULL;
    int status = 0;
    for (time_t seconds = 1; !json_object_get(found, "games"); seconds *= 2) {
        json_decref(found);
        pid_t child = start_long_run();
        nanosleep(&(struct timespec){.tv_sec = seconds}, NULL);
        ck_assert_int_eq(kill(child, SIGINT), 0);
        ck_assert_int_eq(waitpid(child, &status, 0), child);
        found = json_load_file("out.json", 0, NULL);
        ck_assert_int_le(seconds, 16);
    }
    ck_assert(WIFEXITED(status) && WEXITSTATUS(status) == 130);
    ck_assert(json_is_true(json_at(found, "cancelled")));
    ck_assert_double_lt(number_at(found, "games"), 1000000);
    json_decref(found);
}
END_TEST

static const char *const sweeps[] = {"", "--vary turns=1..3",
                                     "--vary without=Cat --vary turns=1,2"};

START_TEST(every_format_names_the_players_and_keeps_names_as_text)
{
    ump_catalog_free(duel_catalog());
    json_file("odd.json", "{'format':1,'ruleset':'duel','name':'<b>\\u001b','sides':['<i>','=Red'],"
                          "'turns':2,'board':{'width':3,'height':3},'units':["
                          "{'name':'<u>','side':'<i>','strength':1,'at':'b3'},"
                          "{'name':'Cat','side':'<i>','strength':1,'at':'a3'},"
                          "{'name':'=1+1','side':'=Red','strength':1,'at':'b1'}]}");
    static const char *const formats[] = {"--html page.html", "--csv", "--semicolons", "--json"};
    for (int i = 0; i < LENGTH(formats); i++) {
        char line[LONGEST];
        (void)snprintf(
            line, sizeof line,
            "battles --rules rules.json --scenario odd.json --games 8 --player =Red=simple "
            "--against '<u>.strength=2' %s %s",
            sweeps[_i], formats[i]);
        struct run run = run_umpire(line);
        ck_assert_msg(run.status == 0, "%s", run.err);
        assert_contains(run.out, "'careful' for <i> and 'simple' for =Red. They are programs,");
        ck_assert(!strchr(run.out, '\x1b') && !strstr(run.out, ",=") && !strstr(run.out, ";="));
        free_run(&run);
    }
    char *page = read_file("page.html");
    assert_contains(page, "They are programs, not people.");
    assert_contains(page, "&lt;u&gt;.strength=2");
    assert_contains(page, _i ? "<figcaption>Wins: &lt;i&gt;" : "<figcaption>Wins and losses");
    ck_assert(!strstr(page, "<b>") && !strstr(page, "<i>") && !strstr(page, "<u>"));
    ck_assert(!strstr(page, "nan"));
    free(page);
}
END_TEST

START_TEST(the_csv_has_the_figures_of_the_json)
{
    ump_catalog_free(duel_catalog());
    json_t *found = command_json(DUEL "--games 40 --against hit_on=3 --vary turns=1 --json");
    json_t *other = json_at(found, "rows.0.against.0");
    char row[LONGEST];
    (void)snprintf(
        row, sizeof row, "\nhit_on=3,1,wins,Blue,,%.7g,%.7g,%.7g,%.7g,%.7g,%.7g,%s,40,1,",
        number_at(other, "wins.Blue"), number_at(other, "intervals.wins.Blue.0"),
        number_at(other, "intervals.wins.Blue.1"), number_at(other, "difference.wins.Blue"),
        number_at(other, "difference_intervals.wins.Blue.0"),
        number_at(other, "difference_intervals.wins.Blue.1"),
        json_is_true(json_at(other, "more_than_chance.wins.Blue")) ? "yes" : "no");
    expect_command(DUEL "--games 40 --against hit_on=3 --vary turns=1 --csv", 0, row);
    (void)snprintf(row, sizeof row, "\nbase,,inflicted,Red,Bob,%.7g,,,,,,,40,1,",
                   number_at(found, "units.1.inflicted"));
    expect_command(DUEL "--games 40 --vary turns=1 --csv", 0, row);
    json_decref(found);
}
END_TEST

START_TEST(an_automatic_game_takes_and_names_its_players)
{
    expect_command("game new g.jsonl --scenario hedgerow --seed 1", 0, "British");
    expect_command("game auto g.jsonl --orders 1", 0,
                   "Both players are 'simple'. They are programs, not people.");
    expect_command("game auto g.jsonl --orders 1 --player french=simple --player careful", 0,
                   "'careful' for British and 'simple' for French");
    expect_command("game auto g.jsonl --player Dutch=careful", 2, "Choose from: British, French");

    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_context *context = ump_context_new(catalog, 0, NULL);
    json_decref(call_json(context, "{'call':'game.open','path':'g.jsonl'}"));
    json_t *reply = call_json(
        context, "{'call':'game.auto','game':1,'orders':1,'players':{'French':'careful'}}");
    ck_assert_str_eq(text_at(reply, "players.British"), "simple");
    ck_assert_str_eq(text_at(reply, "players.French"), "careful");
    json_decref(reply);
    ump_context_free(context);
    ump_catalog_free(catalog);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_call_gives_what_the_command_does);
    tcase_add_loop_test(tests, a_bad_call_says_what_is_wrong, 0, LENGTH(bad_calls));
    tcase_add_test(tests, a_cancelled_call_gives_the_games_so_far);
    tcase_add_test(tests, ctrl_c_gives_the_games_so_far);
    tcase_add_loop_test(tests, every_format_names_the_players_and_keeps_names_as_text, 0,
                        LENGTH(sweeps));
    tcase_add_test(tests, the_csv_has_the_figures_of_the_json);
    tcase_add_test(tests, an_automatic_game_takes_and_names_its_players);
}
