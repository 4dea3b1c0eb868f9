/* Whatever a stranger's script does, it ends with a clear error and leaves nothing behind. */
#include "club.h"

#define ENDLESS "2000000 instructions"

static const struct {
    const char *body, *code, *says;
} stopped[] = {
    {"while true do end", "over_limit", ENDLESS},
    {"::top:: goto top", "over_limit", ENDLESS},
    {"for _ = 1, math.huge do end", "over_limit", ENDLESS},
    {"local function f() return f() end f()", "over_limit", ENDLESS},
    {"again()", "over_limit", ENDLESS},
    {"series{bouts = 9, function() while true do end end}", "over_limit", ENDLESS},
    {"after_losses('defender', function() while true do end end)", "over_limit", ENDLESS},
    {"table.sort({2, 1}, function() while true do end end)", "over_limit", ENDLESS},
    {"local function f() return 1 + f() end f()", "over_limit", "deeper than the limit of 200"},
    {"actions.fight(p)", "bad_ruleset", "deeper than the limit of 24"},
    {"local t = {} while true do t = {t, t, t, t, t, t, t, t} end", "over_limit", "16 MB"},
    {"local s = 'x' while true do s = s .. s end", "over_limit", "10000 bytes"},
    {"local t = {} for i = 1, 10001 do t[i] = i end table.remove(t, 1)", "bad_ruleset", "10000"},
    {"local t = {} for i = 1, 101 do t[i] = i end table.sort(t)", "bad_ruleset", "at most 100"},
    {"table.concat({}, '', 1, 1 << 60)", "bad_ruleset", "concat"},
    {"say(string.format('%p', {}))", "bad_ruleset", "a format may have only"},
    {"string.rep('', 1 << 50)", "bad_ruleset", "unknown function 'rep'"},
    {"('a'):find('.-.-.-b')", "bad_ruleset", "unknown function 'find'"},
    {"table.move({}, 1, 1 << 50, 2)", "bad_ruleset", "unknown function 'move'"},
    {"math.random()", "bad_ruleset", "unknown function 'random'"},
    {"math.floor = nil", "bad_ruleset", "cannot change a library"},
    {"figures.save_on = 1", "bad_ruleset", "cannot change figures"},
    {"tables.weapons.rifle.hit_on = 1", "bad_ruleset", "cannot change a row"},
    {"local n = 0 series{bouts = 2, function() n = n + 1 end}", "bad_ruleset", "change nothing"},
    {"local n = 0 times(2, function() n = n + 1 end)", "bad_ruleset", "change nothing"},
    {"times(2, function() p.attackers = 1 end)", "bad_ruleset", "p cannot be changed"},
    {"times(2, again)", "bad_ruleset", "cannot be used inside times"},
    {"times(2, function() while true do end end)", "over_limit", ENDLESS},
    {"local function f() times(1, f) end f()", "bad_ruleset", "deeper than"},
    {"error({})", "bad_ruleset", "gave up"}};

static void expect_stop(json_t *reply, const char *code, const char *says)
{
    ck_assert_str_eq(text_at(reply, "error.code"), code);
    assert_contains(text_at(reply, "error.message"), says);
    assert_contains(text_at(reply, "error.where"), "rules.lua, line 2");
    json_decref(reply);
}

START_TEST(a_ruling_is_stopped_at_its_line)
{
    write_fight(stopped[_i].body);
    ump_rules *rules = open_club();
    expect_stop(ruling_json(rules, "fight", ""), stopped[_i].code, stopped[_i].says);
    ump_rules_free(rules);
}
END_TEST

START_TEST(odds_are_stopped_too)
{
    write_fight(stopped[_i].body);
    ump_rules *rules = open_club();
    for (int way = 0; way < 3; way++) {
        ump_odds_options options = {.size = sizeof options, .finish = way == 1, .trials = way & 2};
        json_t *reply = odds_json(rules, "fight", &options);
        ck_assert_str_eq(text_at(reply, "status"), "error");
        json_decref(reply);
    }
    ump_rules_free(rules);
}
END_TEST

static const char *const out_of_reach[] = {
    "io",    "os",           "package",      "require",        "load",  "loadfile", "dofile",
    "debug", "coroutine",    "print",        "collectgarbage", "pcall", "xpcall",   "rawset",
    "_G",    "setmetatable", "getmetatable", "next",           "utf8",  "select",   "warn"};

START_TEST(the_rest_of_lua_is_not_there)
{
    char body[64];
    (void)snprintf(body, sizeof body, "local _ = %s", out_of_reach[_i]);
    write_fight(body);
    ump_rules *rules = open_club();
    expect_stop(ruling_json(rules, "fight", ""), "bad_ruleset", "unknown name");
    ump_rules_free(rules);
}
END_TEST

START_TEST(a_script_that_never_loads_is_refused)
{
    write_club("-- Ours\nwhile true do end\n");
    expect_command("club fight --rules club", 2, "rules.lua, line 2: the script has not ended");
    write_club("\x1bLuaT");
    expect_command("club fight --rules club", 2, "rules.lua");
}
END_TEST

START_TEST(nothing_lasts_from_run_to_run)
{
    write_club("local runs, seen = 0, {}\n"
               "total = 0\n"
               "function actions.fight(p, out)\n"
               "  runs, total, seen[#seen + 1] = runs + 1, total + 1, true\n"
               "  p.attackers = p.attackers + 1\n"
               "  out.score = runs + total + #seen + p.attackers + roll('d2')\n"
               "end\n");
    ump_rules *rules = open_club();
    for (int run = 0; run < 3; run++) {
        json_t *ruling = ruling_json(rules, "fight", "1");
        json_t *odds = odds_json(rules, "fight", NULL);
        ck_assert_double_eq(number_at(ruling, "outcome.score"), 1 + 1 + 1 + 3 + 1);
        ck_assert_double_eq(number_at(odds, "mean.score"), 1 + 1 + 1 + 3 + 1.5);
        json_decref(ruling);
        json_decref(odds);
    }
    ump_rules_free(rules);
}
END_TEST

/* Were its global kept, the second run would not find it missing. */
START_TEST(a_global_that_one_branch_sets_is_gone_in_the_next)
{
    write_fight("if roll('d2') == 1 then left = 5 end out.score = left");
    ump_rules *rules = open_club();
    expect_stop(odds_json(rules, "fight", NULL), "bad_ruleset", "unknown name 'left'");
    ump_rules_free(rules);
}
END_TEST

START_TEST(rules_work_after_a_run_has_been_stopped)
{
    write_fight("local t = {} while p.attackers == 9 do t = {t, t, t, t, t, t, t, t} end\n"
                "out.score = 7");
    ump_rules *rules = open_club();
    for (int run = 0; run < 3; run++) {
        expect_stop(ruling_json(rules, "fight attackers=9", ""), "over_limit", "16 MB");
        json_t *ruling = ruling_json(rules, "fight", "");
        ck_assert_double_eq(number_at(ruling, "outcome.score"), 7);
        json_decref(ruling);
    }
    ump_rules_free(rules);
}
END_TEST

START_TEST(text_is_the_same_on_every_run)
{
    write_fight("local keys = ''\n"
                "for key in pairs{z = 1, b = 1, [10] = 1, a = 1, [2] = 1} do\n"
                "  keys = keys .. key .. ' '\n"
                "end\n"
                "say(keys, tostring({}), ' ', tostring(say), ' ', 6 / 2, ' ', 0 / 0)");
    expect_command("club fight --rules club", 0, "2 10 a b z a table a function 3 nan");
}
END_TEST

START_TEST(what_a_script_says_stays_text)
{
    write_fight("say('<b>\\27[31m\\255') out.score = 1");
    struct run run = run_umpire("club fight --rules club");
    ck_assert(!strchr(run.out, '\x1b') && !strchr(run.out, '\xff') && !strchr(run.err, '\xff'));
    free_run(&run);
    run = run_umpire("club fight --rules club --json");
    json_decref(parse_json(run.out));
    free_run(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_ruling_is_stopped_at_its_line, 0, LENGTH(stopped));
    tcase_add_loop_test(tests, odds_are_stopped_too, 0, LENGTH(stopped));
    tcase_add_loop_test(tests, the_rest_of_lua_is_not_there, 0, LENGTH(out_of_reach));
    tcase_add_test(tests, a_script_that_never_loads_is_refused);
    tcase_add_test(tests, nothing_lasts_from_run_to_run);
    tcase_add_test(tests, a_global_that_one_branch_sets_is_gone_in_the_next);
    tcase_add_test(tests, rules_work_after_a_run_has_been_stopped);
    tcase_add_test(tests, text_is_the_same_on_every_run);
    tcase_add_test(tests, what_a_script_says_stays_text);
}
