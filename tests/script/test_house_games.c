/* Scripts on the built-in rulesets' actions, in whole games. */
#include "games.h"

#include <stdio.h>
#include <stdlib.h>

#define ON(action, body) "function actions." action "(p, out, base) " body " end"
#define ALLOW(allowance) ON("move", "local r = base(p) r.allowance = " allowance " return r")
#define FORBID(action) ON(action, "forbid([[not here]])")

static const struct {
    const char *id, *scenario;
} shipped[] = {
    {"morschauser", "tollhouse-road"}, {"1870", "churchyard-wall"}, {"tucker", "hedgerow"},
    {"1863", "tanyard-ridge"},         {"grant", "millers-run"},    {"1870", "shuttered-town"},
    {"morschauser", "abbey-bridge"},   {"1870", "brickworks"},      {"tucker", "chapel-farm"},
    {"1863", "seminary-pike"},         {"grant", "cider-mill"}};

/* Each has a unit A with open ground ahead, and B far off. */
#define FIELD(id, board, a, b)                                                                 \
    "{'format': 1, 'ruleset': '" id "', 'sides': ['Prussians', 'French'], 'turns': 4, " board  \
    " 'units': [{'name': 'A', 'side': 'Prussians', " a "}, {'name': 'B', 'side': 'French', " b \
    "}]}"
#define GRID "'board': {'width': 12, 'height': 12},"
#define HEXES "'board': {'width': 12, 'height': 12, 'stagger': 'even-low'},"
#define TABLE "'board': {'width': 60, 'height': 60},"
#define FOOT "'type': 'line-infantry', "

static void write_quoted(const char *name, const char *text)
{
    char *copy = strdup(text);
    for (char *at = copy; (at = strchr(at, '\''));)
        *at = '"';
    scratch_file(name, copy);
    free(copy);
}

static ump_rules *open_housed(void *catalog, const char *id, ump_error **error)
{
    ump_rules *base = ump_rules_new(catalog, id, error);
    ump_rules *rules = base ? ump_rules_with_variant(base, "house.json", NULL, 0, error) : NULL;
    ump_rules_free(base);
    return rules;
}

static void write_house(const char *id, const char *script)
{
    char variant[4096];
    (void)snprintf(variant, sizeof variant, "{'format': 1, 'ruleset': '%s', 'script': ['%s']}", id,
                   script);
    write_quoted("house.json", variant);
}

/* `scenario` is a shipped one's name, or JSON written with ' for ". */
static ump_game *start(const char *id, const char *scenario, const char *script)
{
    write_house(id, script);
    if (*scenario == '{')
        write_quoted("field.json", scenario);
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_catalog_allow_scripts(catalog);
    ump_game_options options = {.size = sizeof options,
                                .scenario = *scenario == '{' ? "field.json" : scenario,
                                .seed = 1,
                                .open_rules = open_housed,
                                .context = catalog};
    ump_game *game = ump_game_new(catalog, &options, &error);
    ck_assert_msg(game, "%s", ump_error_render(error, UMP_TEXT));
    ump_catalog_free(catalog);
    return game;
}

static void play(ump_game *game, size_t most_orders, const char *script)
{
    ump_error *error = NULL;
    ump_report *report = ump_game_auto(game, most_orders, &error);
    ck_assert_msg(report, "%s: %.1000s", script, ump_error_render(error, UMP_TEXT));
    ck_assert_msg(ump_report_status(report) == UMP_RESOLVED, "%s: %s", script,
                  ump_report_verdict(report));
    ump_report_free(report);
}

static void save(const ump_game *game)
{
    scratch_file("g.jsonl", ump_game_journal(game));
}

/* ---- Allowances ---- */

/* `near` is one square, sector, hex or inch away, `next` is two, and `far` is nine: more than any
 * of these units' own move. */
static const struct {
    const char *id, *field, *near, *next, *far, *beyond;
} marches[] = {
    {"morschauser", FIELD("morschauser", GRID, FOOT "'at': 'a12'", FOOT "'at': 'l1'"), "a11", "a10",
     "a3", "a2"},
    {"1870", FIELD("1870", GRID, "'at': 'a12'", "'at': 'l1'"), "a11", "a10", "a3", "a2"},
    {"1863", FIELD("1863", HEXES, "'at': '0112'", "'at': '1201'"), "0111", "0110", "0103", "0102"},
    {"tucker",
     FIELD("tucker", TABLE, "'type': 'infantry', 'weapon': 'rifled', 'at': '20,50'",
           "'type': 'infantry', 'weapon': 'rifled', 'at': '20,5'"),
     "20,49", "20,48", "20,41", "20,40"},
    {"grant",
     FIELD("grant", TABLE, "'type': 'infantry', 'at': '20,50'", "'type': 'infantry', 'at': '20,5'"),
     "20,49", "20,48", "20,41", "20,40"}};

static void expect_move(ump_game *game, const char *to, const char *status)
{
    char order[64];
    (void)snprintf(order, sizeof order, "move A to %s", to);
    expect_order(game, order, "", status, NULL);
}

static void expect_at(const ump_game *game, const char *place)
{
    char values[64];
    (void)snprintf(values, sizeof values, "at=%s", place);
    expect_values(game, "A", values);
}

START_TEST(a_shorter_allowance_governs)
{
    ump_game *game = start(marches[_i].id, marches[_i].field, ALLOW("1"));
    expect_move(game, marches[_i].next, "not_allowed");
    expect_move(game, marches[_i].near, "resolved");
    expect_at(game, marches[_i].near);
    ump_game_free(game);
}
END_TEST

START_TEST(a_longer_allowance_governs)
{
    ump_game *game = start(marches[_i].id, marches[_i].field, ALLOW("9"));
    expect_move(game, marches[_i].beyond, "not_allowed");
    expect_move(game, marches[_i].far, "resolved");
    expect_at(game, marches[_i].far);
    ump_game_free(game);
}
END_TEST

START_TEST(an_allowance_may_be_thrown_for)
{
    char order[64];
    (void)snprintf(order, sizeof order, "move A to %s", marches[_i].far);
    ump_game *game = start(marches[_i].id, marches[_i].field, ALLOW("roll([[d10]])"));
    expect_order(game, order, "8", "not_allowed", NULL);
    carry_out(game, order, "9");
    ump_game_free(game);
}
END_TEST

START_TEST(a_script_on_another_action_lifts_no_limit)
{
    ump_game *game = start(marches[_i].id, marches[_i].field, ON("melee", "return base(p)"));
    expect_move(game, marches[_i].far, "not_allowed");
    ump_game_free(game);
}
END_TEST

static bool lists_move(const char *script, int march, const char *to)
{
    char order[64];
    (void)snprintf(order, sizeof order, "move A to %s", to);
    ump_game *game = start(marches[march].id, marches[march].field, script);
    save(game);
    ump_game_free(game);
    struct run run = run_umpire("game legal g.jsonl A --json");
    ck_assert_msg(run.status == 0, "%s%s", run.out, run.err);
    size_t length = strlen(order);
    bool found = false;
    for (const char *at = run.out; (at = strstr(at, order)); at++)
        found |= at[length] == '"' || at[length] == ' ';
    free_run(&run);
    return found;
}

START_TEST(the_legal_moves_follow_the_allowance)
{
    ck_assert(lists_move(ALLOW("1"), _i, marches[_i].near));
    ck_assert(!lists_move(ALLOW("1"), _i, marches[_i].next));
    ck_assert(lists_move(ALLOW("9"), _i, marches[_i].far));
    ck_assert(!lists_move(ALLOW("9"), _i, marches[_i].beyond));
}
END_TEST

/* Where A stands, in cells or inches. */
static void find_a(const ump_game *game, int march, double *x, double *y)
{
    const char *journal = ump_game_journal(game);
    const char *at = strstr(journal, "\"A\":{\"at\":\"");
    ck_assert_msg(at, "A has not moved: %.1500s", strchr(journal, '\n'));
    at += strlen("\"A\":{\"at\":\"");
    char *end;
    if (march < 2) {
        *x = *at - 'a' + 1;
        *y = strtod(at + 1, NULL);
    } else if (march == 2) {
        long hex = strtol(at, NULL, 10);
        *y = (double)(hex % 100);
        *x = ((double)hex - *y) / 100;
    } else {
        *x = strtod(at, &end);
        *y = strtod(end + 1, NULL);
    }
}

/* The greater of the columns and the rows, or the inches, of the player's first move. */
static double first_move(int march, const char *script)
{
    double x;
    double y;
    ump_game *game = start(marches[march].id, marches[march].field, script);
    play(game, 1, script);
    find_a(game, march, &x, &y);
    ump_game_free(game);
    x -= march < 3 ? 1 : 20;
    y = (march < 3 ? 12 : 50) - y;
    return x > y ? x : y;
}

START_TEST(the_player_moves_as_far_as_it_may)
{
    const char *mud =
        ON("move", "if (p.distance or 0) > 1 then forbid([[mud]]) end return base(p)");
    ck_assert_double_eq_tol(first_move(_i, ALLOW("1")), 1, 0.02);
    /* Nine squares, along ranks and files, are at least five of one of them. */
    ck_assert_double_ge(first_move(_i, ALLOW("9")), _i < 3 ? 5 : 8.98);
    ck_assert_double_le(first_move(_i, mud), 1);
}
END_TEST

START_TEST(an_allowance_governs_with_no_board)
{
    static const char *const rosters[] = {
        FIELD("morschauser", "", FOOT "'strength': 1", FOOT "'strength': 1"),
        FIELD("1870", "", "'trays': 4", "'trays': 4"),
        FIELD("1863", "", "'strength': 4", "'strength': 4"),
        FIELD("tucker", "", "'type': 'infantry'", "'type': 'infantry'"),
        FIELD("grant", "", "'type': 'infantry'", "'type': 'infantry'")};
    ump_game *game = start(marches[_i].id, rosters[_i], ALLOW("9"));
    expect_refusal(game, "move A distance=10", "9");
    carry_out(game, "move A distance=9", "");
    ump_game_free(game);
}
END_TEST

/* ---- Forbidding ---- */

START_TEST(a_declared_shot_lapses)
{
    ump_game *game = start("1870", FIELD("1870", GRID, "'at': 'a3'", "'at': 'a1'"), FORBID("fire"));
    carry_out(game, "next", "");
    carry_out(game, "next", "");
    carry_out(game, "aim A at B", "");
    expect_refusal(game, "fire A at B", "not here");
    expect_cited(game, "next", "", "lapses, since a house rule forbids it: not here", "", "user");
    expect_values(game, NULL, "phase=artillery-fire");
    ump_game_free(game);
}
END_TEST

#define CONTACT FIELD("morschauser", GRID, FOOT "'at': 'a3'", FOOT "'at': 'a2'")

static ump_game *start_melee(const char *script)
{
    ump_game *game = start("morschauser", CONTACT, script);
    for (int phases = 0; phases < 3; phases++)
        carry_out(game, "next", "");
    return game;
}

START_TEST(a_due_melee_lapses_only_if_it_is_forbidden)
{
    ump_game *game = start_melee(FORBID("melee"));
    expect_refusal(game, "melee A at B", "not here");
    expect_order(game, "next", "", "resolved", "melee lapses");
    ump_game_free(game);

    game = start_melee(ON("melee", "if roll([[d6]]) == 1 then forbid([[shy]]) end return base(p)"));
    expect_refusal(game, "next", "must attack");
    expect_order(game, "melee A at B", "1", "resolved", "melee lapses");
    carry_out(game, "next", "");
    ump_game_free(game);
}
END_TEST

START_TEST(an_owed_test_lapses)
{
    ump_game *game = start("tucker", marches[3].field, FORBID("morale"));
    carry_out(game, "loss A 1", "");
    expect_refusal(game, "morale A", "not here");
    expect_order(game, "next", "", "resolved", "morale lapses");
    expect_values(game, "A", "state=holds");
    expect_refusal(game, "morale A", "owes no test");
    ump_game_free(game);
}
END_TEST

static void expect_whole_game(int ruleset, const char *action, const char *body)
{
    char script[256];
    (void)snprintf(script, sizeof script, "actions[ [[%s]] ] = function(p, out, base) %s end",
                   action, body);
    ump_game *game = start(shipped[ruleset].id, shipped[ruleset].scenario, script);
    play(game, 0, script);
    ck_assert_msg(strstr(ump_game_journal(game), "\"winner\":\""), "%s has no end", script);
    save(game);
    ump_game_free(game);
    expect_command("game verify g.jsonl", 0, "as recorded");
}

START_TEST(no_forbidden_action_jams_a_game)
{
    ump_rules *rules = open_rules(shipped[_i].id);
    for (size_t i = 0; ump_rules_action(rules, i); i++) {
        expect_whole_game(_i, ump_rules_action(rules, i), "forbid([[no]])");
        expect_whole_game(_i, ump_rules_action(rules, i), "roll([[d6]]) forbid([[no]])");
    }
    ump_rules_free(rules);
}
END_TEST

START_TEST(a_script_that_only_calls_its_base_changes_no_ruling)
{
    char command[128];
    char script[2048] = "";
    ump_rules *rules = open_rules(shipped[_i].id);
    for (size_t i = 0; ump_rules_action(rules, i); i++)
        (void)snprintf(script + strlen(script), sizeof script - strlen(script),
                       "actions[ [[%s]] ] = function(p, out, base) return base(p) end ",
                       ump_rules_action(rules, i));
    ump_rules_free(rules);
    write_house(shipped[_i].id, script);
    (void)remove("plain.jsonl");
    (void)snprintf(command, sizeof command, "game new plain.jsonl --seed 2 --scenario %s",
                   shipped[_i].scenario);
    expect_command(command, 0, "");
    expect_command("game auto plain.jsonl", 0, "");
    expect_command("game verify plain.jsonl --variant house.json", 0, "as recorded");
}
END_TEST

START_TEST(every_shipped_scenario_is_among_those)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    json_t *listing = take_json(ump_catalog_render(catalog, UMP_JSON, NULL));
    json_t *rulesets = json_at(listing, "rulesets");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(rulesets); i++)
        count += json_array_size(json_at(json_array_get(rulesets, i), "scenarios"));
    ck_assert_uint_eq(count, LENGTH(shipped));
    json_decref(listing);
    ump_catalog_free(catalog);
}
END_TEST

/* ---- Where a game would otherwise go by the figures ---- */

START_TEST(round_shot_on_a_board_is_put_to_the_script)
{
    const char *field =
        FIELD("morschauser", GRID, "'type': 'field-gun', 'at': 'a12'", FOOT "'at': 'a6'");
    /* The die counts from the point of aim, so a 1 falls on it. */
    ump_game *game = start("morschauser", field, ON("artillery", "return base(p)"));
    carry_out(game, "next", "");
    carry_out(game, "shoot A at B aim=6", "1");
    expect_values(game, "B", "state=eliminated");
    ump_game_free(game);

    game = start(
        "morschauser", field,
        ON("artillery", "local r = base(p) if roll([[d6]]) < 4 then return r end return out"));
    carry_out(game, "next", "");
    carry_out(game, "shoot A at B aim=6", "1,4");
    expect_values(game, "B", "state=holds");
    ump_game_free(game);

    game = start("morschauser", field, FORBID("artillery"));
    carry_out(game, "next", "");
    expect_refusal(game, "shoot A at B aim=6", "not here");
    ump_game_free(game);
}
END_TEST

START_TEST(a_script_may_end_the_battle_sooner)
{
    ump_game *game = start("morschauser", CONTACT, ON("victory", "out.winner = [[defender]]"));
    carry_out(game, "next", "");
    expect_values(game, NULL, "winner=French");
    ump_game_free(game);
}
END_TEST

START_TEST(a_script_may_lengthen_a_range)
{
    ump_game *game = start("1870", FIELD("1870", GRID, "'at': 'a12'", "'at': 'a1'"),
                           ON("fire", "out.defender_losses = 1"));
    carry_out(game, "next", "");
    carry_out(game, "next", "");
    carry_out(game, "aim A at B", "");
    expect_order(game, "next", "", "resolved", "1 man killed");
    ump_game_free(game);
}
END_TEST

START_TEST(a_script_says_what_a_sector_holds)
{
    ump_game *game = start("1870", marches[1].field, FORBID("capacity"));
    expect_refusal(game, "move A to a11", "not here");
    ump_game_free(game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_shorter_allowance_governs, 0, LENGTH(marches));
    tcase_add_loop_test(tests, a_longer_allowance_governs, 0, LENGTH(marches));
    tcase_add_loop_test(tests, an_allowance_may_be_thrown_for, 0, LENGTH(marches));
    tcase_add_loop_test(tests, a_script_on_another_action_lifts_no_limit, 0, LENGTH(marches));
    tcase_add_loop_test(tests, the_legal_moves_follow_the_allowance, 0, 3);
    tcase_add_loop_test(tests, the_player_moves_as_far_as_it_may, 0, LENGTH(marches));
    tcase_add_loop_test(tests, an_allowance_governs_with_no_board, 0, LENGTH(marches));
    tcase_add_test(tests, a_declared_shot_lapses);
    tcase_add_test(tests, a_due_melee_lapses_only_if_it_is_forbidden);
    tcase_add_test(tests, an_owed_test_lapses);
    tcase_add_loop_test(tests, no_forbidden_action_jams_a_game, 0, LENGTH(shipped));
    tcase_add_loop_test(tests, a_script_that_only_calls_its_base_changes_no_ruling, 0,
                        LENGTH(shipped));
    tcase_add_test(tests, every_shipped_scenario_is_among_those);
    tcase_add_test(tests, round_shot_on_a_board_is_put_to_the_script);
    tcase_add_test(tests, a_script_may_end_the_battle_sooner);
    tcase_add_test(tests, a_script_may_lengthen_a_range);
    tcase_add_test(tests, a_script_says_what_a_sector_holds);
}
