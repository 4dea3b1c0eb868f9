/* The author's loop: loading a folder, checking it, testing it and packing it. */
#include "club.h"

#include <stdlib.h>

START_TEST(the_smallest_ruleset_runs_as_it_stands)
{
    ck_assert_int_eq(mkdir("club", 0700), 0);
    scratch_file("club/rules.json",
                 "{\"format\": 1, \"id\": \"club\", \"title\": \"Tuesday club rules\",\n"
                 " \"script\": \"rules.lua\",\n"
                 " \"tables\": {\"weapons\": {\n"
                 "  \"columns\": {\"range\": {\"type\": \"distance\"}, \"hit_on\": {}},\n"
                 "  \"rows\": {\"musket\": {\"range\": 12, \"hit_on\": 5},\n"
                 "           \"rifle\": {\"range\": 18, \"hit_on\": 4}}}},\n"
                 " \"figures\": {\"save_on\": {\"value\": 5}},\n"
                 " \"actions\": {\"fire\": {\n"
                 "  \"params\": {\"attackers\": {}, \"weapon\": {\"from\": \"weapons\"},\n"
                 "   \"range\": {\"type\": \"distance\"}, \"cover\": {\"type\": \"flag\"}, "
                 "\"modifier\": {}},\n"
                 "  \"outcome\": {\"defender_losses\": {}}}}}\n");
    scratch_file("club/rules.lua",
                 "function actions.fire(p, out)\n"
                 "  local weapon = tables.weapons[p.weapon]\n"
                 "  if p.range > weapon.range then forbid(\"out of range\") end\n"
                 "  local hits = pool{\"To hit\", dice = p.attackers, at_least = weapon.hit_on - "
                 "p.modifier}\n"
                 "  if p.cover then\n"
                 "    hits = hits - pool{\"Saves\", dice = hits, at_least = figures.save_on,\n"
                 "                       by = \"the defender\"}\n"
                 "  end\n"
                 "  out.defender_losses = hits\n"
                 "end\n");
    expect_command(
        "club fire attackers=3 weapon=rifle range=10 cover --rules club/ --dice 4,6,2,5,1", 0,
        "Defender loses 1");
    expect_command("club fire attackers=3 weapon=rifle range=19 --rules club", 1, "out of range");
    expect_command("check club", 0, "club");
    expect_command("test club --rules club", 0, "");
}
END_TEST

static const struct {
    const char *body, *says;
} slips[] = {{"out.score = figures.save_onn", "Did you mean 'save_on'"},
             {"out.score = tables.weapon.rifle.range", "Did you mean 'weapons'"},
             {"out.score = tables.weapons.rifel.range", "Did you mean 'rifle'"},
             {"out.score = tables.weapons[p.weapon].hit_no", "Did you mean 'hit"},
             {"out.score = p.atackers", "Did you mean 'attackers'"},
             {"out.score = attackers", "Did you mean 'p.attackers'"},
             {"out.defender_loses = 1", "Did you mean 'defender_losses'"},
             {"out.defender_state = 'routd'", "Did you mean 'routed'"},
             {"local hits = 1 out.score = htis", "Did you mean 'hits'"},
             {"charts.ctr{attack = 1, defence = 1}", "Did you mean 'crt'"},
             {"pool{dice = 1, at_lest = 4}", "Did you mean 'at_least'"},
             {"pool{dice = 1}", "needs just one of"},
             {"roll('2x6')", "2x6"},
             {"out.score = 3 / 2", "Round it with math.floor"},
             {"out.score = tables.weapons.musket.kind", "nothing (nil)"},
             {"if p.attackers = 1 then end", "compared with =="},
             {"score = 1", "Write 'out.score ='"},
             {"local\u00A0hits = 1", "plain spaces"}};

START_TEST(a_slip_is_named_with_its_line)
{
    write_fight(slips[_i].body);
    for (int way = 0; way < 2; way++) {
        struct run run = run_umpire(way ? "check club" : "club fight --rules club");
        ck_assert_int_eq(run.status, 2);
        assert_contains(run.err, "rules.lua, line 2");
        assert_contains(run.err, slips[_i].says);
        free_run(&run);
    }
}
END_TEST

START_TEST(check_finds_every_slip_even_on_rare_paths)
{
    write_fight("if p.attackers == 77 then out.score = figures.saves_on end\n"
                "if roll('2d6') == 12 then out.scoer = 1 end");
    expect_command("check club", 2, "rules.lua, line 2");
    expect_command("check club", 2, "rules.lua, line 3");
    expect_command("test club --rules club", 1, "rules.lua, line 3");
}
END_TEST

static const struct {
    const char *body, *says;
} doubts[] = {
    {"if p.weapon == 'Rifle' then end" READS_ALL, "just as the rules do: \"rifle\""},
    {"if p.reply ~= 'stnd' then end" READS_ALL, "Did you mean 'stand'"},
    {"if p.modifier == 'yes' then end" READS_ALL, "p.modifier is never a word"},
    {"if contest{} == 'atacker' then end" READS_ALL, "Did you mean \"attacker\""},
    {"if charts.crt{column = '1:1'} == 'dr' then end" READS_ALL, "\"DR\""},
    {"local _ = {p.weapon, p.reply} -- p.modifier", "fight never reads p.modifier"},
    {"if p.reply == 'run' or 'yield' then end" READS_ALL, "always true"},
    {"if not pool{dice = 1, at_least = (4)} then end" READS_ALL, "even 0 counts as true"},
    {"if roll('d6') then end" READS_ALL, "even 0 counts as true"},
    {"local n = 1 if p.reply then local n = n + 1 end" READS_ALL, "makes a copy"},
    {"if roll('d6') > 3 then local n = 1 end" READS_ALL, NULL},
    {"local n = 1 if p.reply then local n = n + 1\nout.score = n end" READS_ALL, NULL},
    {"local w = 'Run' if w == 'Run' or p.weapon:upper() == 'RIFLE' then end" READS_ALL, NULL},
    {"local function f(q) return q.weapon, q.modifier, q.reply end f(p)", NULL}};

START_TEST(check_doubts_what_lua_would_pass_over)
{
    write_fight(doubts[_i].body);
    expect_command("check club", doubts[_i].says ? 2 : 0,
                   doubts[_i].says ? doubts[_i].says : "good ruleset");
}
END_TEST

START_TEST(check_goes_on_when_exact_odds_are_too_large)
{
    write_fight(
        "if p.weapon == 'musket' and p.reply == 'run' and p.modifier > 0 then error('x') end\n"
        "for _ = 1, 12 do out.score = out.score + roll('d6') end");
    expect_command("check club", 2, "rules.lua, line 2");
}
END_TEST

START_TEST(a_chart_of_numbers_is_checked_by_its_name)
{
    write_fight("if charts.crt() == '2' then end" READS_ALL);
    scratch_file("club/crt.csv", "d6,Losses\n1-3,1\n4-6,2\n");
    expect_command("check club", 2, "without quotes");
    scratch_file("club/rules.lua", "function actions.fight(p, out) "
                                   "out.score = math.min(5, charts.crt()) end");
    expect_command("club fight --rules club --dice 4", 0, "score: 2");
    expect_command("check club/crt.csv --rules club", 0, "Losses");
    expect_command("check club/weapons.csv --rules club", 0, "good table");
}
END_TEST

START_TEST(kept_numbers_last_through_a_fight)
{
    write_club("function actions.fight(p, out)\n"
               "  out.fought = out.fought + 1\n"
               "  if p.grim == 1 then return end\n"
               "  out.defender_losses = out.fought\n"
               "end\n");
    scratch_file("club/rules.json",
                 "{\"format\": 1, \"id\": \"club\", \"script\": \"rules.lua\", \"actions\": "
                 "{\"fight\": {\"keeps\": [\"fought\"], \"finish\": {}, \"params\": "
                 "{\"attackers\": {}, \"defenders\": {}, \"grim\": {\"type\": \"flag\"}}, "
                 "\"outcome\": {\"attacker_losses\": {}, \"defender_losses\": {}}}}}");
    expect_command("odds club fight attackers=1 defenders=9 --finish --rounds 3 --rules club", 0,
                   "mean 6");
    expect_command("odds club fight attackers=1 defenders=3000 --finish --rules club", 2,
                   "64 different sets");
    expect_command("check club", 2, "a flag is true or false");
}
END_TEST

START_TEST(a_state_keeps_the_words_that_games_know)
{
    write_fight("");
    scratch_file("club/rules.json",
                 "{\"format\": 1, \"id\": \"club\", \"script\": \"rules.lua\", \"actions\": "
                 "{\"fight\": {\"outcome\": {\"defender_state\": {\"options\": [\"dead\"]}}}}}");
    expect_command("club fight --rules club", 2, "is always one of holds");
}
END_TEST

START_TEST(a_table_takes_names_and_dice_as_people_write_them)
{
    write_fight("out.score = roll(tables.weapons[p.weapon].damage)");
    scratch_file("club/weapons.csv", "Weapon,Damage\nRifle,d6\nHeavy gun,2d6\n");
    scratch_file("club/cases.txt", "fight weapon=\"heavy gun\" attackers=1\n  mean score: 7\n");
    scratch_file("typed.txt", "fight \"heavy gun\" dice=6,5\n");
    expect_command("test club --rules club", 0, "1 worked case");
    expect_command("club --rules club < typed.txt", 0, "score: 11");
    expect_command("odds club fight --rules club --set weapons.rifle.damage=d20", 0, "mean 10.5");
}
END_TEST

START_TEST(a_fault_in_the_json_or_a_table_has_its_line)
{
    write_fight("");
    scratch_file("club/weapons.csv", "weapon,range\nrifle,18\nrifle,12\n");
    expect_command("check club", 2, "weapons.csv, line 3");
    scratch_file("club/weapons.csv", "weapon,weight\nrifle,9.5\nmusket,#REF!\nbow,1\n");
    expect_command("check club", 2, "umpire: club/weapons.csv, line 3, cell 2");
    scratch_file("club/weapons.csv", "weapon,heavy\nrifle,yes\nmusket,Noo\n");
    expect_command("check club", 2, "weapons.csv, line 3, cell 2");
    scratch_file("club/rules.json", "{\"format\": 1, \"id\": \"club\", \"script\": \"rules.lua\",\n"
                                    " \"actions\": {\"fight\": {\n  \"parms\": {}}}}");
    expect_command("check club", 2, "line 3");
    expect_command("check club", 2, "Did you mean 'params'");
}
END_TEST

START_TEST(worked_cases_pass_or_fail)
{
    write_fight("if p.attackers > 5 then forbid('no') end\n"
                "out.defender_losses = pool{dice = p.attackers, at_least = 5}");
    scratch_file("club/cases.txt", "# Two dice\nfight\n  dice 5,1: defender_losses=1\n"
                                   "  mean defender_losses: 0.67\n  chance defender_losses=2: 1/9\n"
                                   "fight attackers=6\n  forbidden\n"
                                   "fight --finish\n  chance defender_losses=2: 1\n");
    expect_command("test club --rules club", 0, "");
    static const char *const wrong[] = {"fight\n  dice 5,1: defender_losses=2\n",
                                        "fight\n  dice 5,1,1: defender_losses=1\n",
                                        "fight\n  mean defender_losses: 0.66\n",
                                        "fight\n  chance defender_losses=2: 12%\n",
                                        "fight\n  forbidden\n",
                                        "fight\n  gives defender_losses=0\n"};
    for (int i = 0; i < LENGTH(wrong); i++) {
        scratch_file("club/cases.txt", wrong[i]);
        expect_command("test club --rules club", 1, "cases.txt, line 2");
    }
}
END_TEST

START_TEST(a_packed_ruleset_needs_no_other_file)
{
    write_fight("charts.crt{column = '2:1', apply = true}\n"
                "out.score = tables.weapons[p.weapon].hit_on");
    scratch_file("club/cases.txt", "fight\n  dice 3: score=5\n");
    save_output("pack club", "packed.json");
    ck_assert_int_eq(rename("club", "gone"), 0);
    expect_command("club fight --rules packed.json --dice 3", 0, "defender loses 1");
    expect_command("test club --rules packed.json", 1, "score");

    save_output("pack packed.json", "again.json");
    char *texts[] = {read_file("packed.json"), read_file("again.json")};
    ck_assert_str_eq(texts[0], texts[1]);
    free(texts[0]);
    free(texts[1]);
}
END_TEST

static const struct {
    const char *arguments, *says;
} tools[] = {{"odds club fight", "25"},
             {"compare club fight --vary attackers=1..2 --against weapons.rifle.hit_on=6", "0.33"},
             {"diff club --against weapons.rifle.hit_on=6", "--rules club"},
             {"batch rows.csv", "defender loses 2"},
             {"sheet club", "musket"},
             {"describe club fight", "--rules club"},
             {"club < typed.txt", "defender loses 2"}};

START_TEST(every_tool_takes_the_rules)
{
    char arguments[200];
    write_fight("out.defender_losses = "
                "pool{dice = p.attackers, at_least = tables.weapons[p.weapon].hit_on}");
    scratch_file("rows.csv", "action,attackers,dice\nfight,2,\"4,4\"\n");
    scratch_file("typed.txt", "fight dice=4,4\n");
    (void)snprintf(arguments, sizeof arguments, "%s --rules club", tools[_i].arguments);
    expect_command(arguments, 0, tools[_i].says);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_smallest_ruleset_runs_as_it_stands);
    tcase_add_loop_test(tests, a_slip_is_named_with_its_line, 0, LENGTH(slips));
    tcase_add_test(tests, check_finds_every_slip_even_on_rare_paths);
    tcase_add_loop_test(tests, check_doubts_what_lua_would_pass_over, 0, LENGTH(doubts));
    tcase_add_test(tests, check_goes_on_when_exact_odds_are_too_large);
    tcase_add_test(tests, a_chart_of_numbers_is_checked_by_its_name);
    tcase_add_test(tests, kept_numbers_last_through_a_fight);
    tcase_add_test(tests, a_state_keeps_the_words_that_games_know);
    tcase_add_test(tests, a_table_takes_names_and_dice_as_people_write_them);
    tcase_add_test(tests, a_fault_in_the_json_or_a_table_has_its_line);
    tcase_add_test(tests, worked_cases_pass_or_fail);
    tcase_add_test(tests, a_packed_ruleset_needs_no_other_file);
    tcase_add_loop_test(tests, every_tool_takes_the_rules, 0, LENGTH(tools));
}
