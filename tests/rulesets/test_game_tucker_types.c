/* What each type of unit may do in a game of Tucker's, and the types that a variant adds. */
#include "tucker_games.h"

#include <stdlib.h>

static const char *copies(void)
{
    return scratch_file("copies.json",
                        "{\"format\": 1, \"ruleset\": \"tucker\", \"add\": {\"units\": {"
                        "\"my-infantry\": {\"like\": \"infantry\"},"
                        "\"my-light-cavalry\": {\"like\": \"light-cavalry\"},"
                        "\"my-heavy-cavalry\": {\"like\": \"heavy-cavalry\"},"
                        "\"my-foot-artillery\": {\"like\": \"foot-artillery\"},"
                        "\"voltigeurs\": {\"move\": 8}},"
                        "\"weapons\": {\"my-smoothbore\": {\"like\": \"smoothbore\"}},"
                        "\"guns\": {\"my-8-pounder\": {\"like\": \"8-pounder\"}}}}");
}

START_TEST(only_infantry_that_is_detached_picks_a_stand)
{
    static const char *const types[] = {"infantry",         "my-infantry",      "voltigeurs",
                                        "light-cavalry",    "heavy-cavalry",    "horse-artillery",
                                        "my-heavy-cavalry", "my-foot-artillery"};
    for (int i = 0; i < LENGTH(types); i++) {
        char units[256];
        (void)snprintf(units, sizeof units,
                       A("a", "'type':'%s','weapon':'carbine','stands':1,'detached':true%s")
                           B("b", FOOT "%s"),
                       types[i], _i ? AT("30,30") : "", _i ? SOUTH("30,26") : "");
        start(_i ? "" : NULL, units, copies());
        char *shown = ump_game_render(game, UMP_JSON, NULL);
        ck_assert_int_eq(strstr(shown, "at b pick=1") != NULL, i < 3);
        ump_free(shown);
        expect_order(game, "fire a at b range=3 pick=1", "6", i < 3 ? "resolved" : "not_allowed",
                     i < 3 ? "2 figures lost" : "only detached light infantry");
    }
}
END_TEST

/* The orders of a whole game and their results, with `my` before the name of every row. */
static json_t *battle(const char *my)
{
    char units[1024];
    (void)snprintf(units, sizeof units,
                   A("foot", "'type':'%sinfantry','weapon':'%ssmoothbore','detached':true" AT(
                                 "30,40")) A("horse", "'type':'%slight-cavalry'" AT("40,40"))
                       B("horse2", "'type':'%sheavy-cavalry'" SOUTH("38,22"))
                           B("gun", "'type':'%sfoot-artillery','gun':'%s8-pounder'" SOUTH("28,20")),
                   my, my, my, my, my, my);
    start("", units, copies());
    ump_report_free(ump_game_auto(game, 100, NULL));
    json_t *orders = json_array();
    for (const char *end = strchr(ump_game_journal(game), '\n'); end[1];
         end = strchr(end + 1, '\n')) {
        json_t *line = json_loads(end + 1, JSON_DISABLE_EOF_CHECK, NULL);
        json_array_append(orders, json_at(line, "order"));
        json_array_append(orders, json_at(line, "effects"));
        json_decref(line);
    }
    return orders;
}

START_TEST(exact_copies_fight_the_same_battle)
{
    json_t *plain = battle("");
    json_t *copied = battle("my-");
    char *text = json_dumps(plain, 0);
    assert_contains(text, "artillery gun at");
    assert_contains(text, "melee ");
    ck_assert(json_equal(plain, copied));
    free(text);
    json_decref(plain);
    json_decref(copied);
}
END_TEST

START_TEST(an_entry_that_will_do_nothing_is_pointed_out)
{
    static const char *const rows[][2] = {{"infantry,,,", "such as Odd, cannot fire"},
                                          {"light-cavalry,carbine,yes,", "Odd is not infantry"},
                                          {"infantry,rifled,,yes", "Odd is not artillery"},
                                          {"heavy-cavalry,,,", NULL}};
    char roster[256];
    (void)snprintf(roster, sizeof roster,
                   "name,side,type,weapon,detached,howitzer\nOdd,A,%s\nFoe,B,infantry,rifled,,\n",
                   rows[_i][0]);
    scratch_file("odd.csv", roster);
    (void)remove("odd.jsonl");
    struct run run = run_umpire("game new odd.jsonl --ruleset tucker --scenario odd.csv");
    ck_assert_int_eq(run.status, 0);
    if (rows[_i][1])
        assert_contains(run.err, rows[_i][1]);
    else
        ck_assert_str_eq(run.err, "");
    free_run(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, only_infantry_that_is_detached_picks_a_stand, 0, 2);
    tcase_add_test(tests, exact_copies_fight_the_same_battle);
    tcase_add_loop_test(tests, an_entry_that_will_do_nothing_is_pointed_out, 0, 4);
}
