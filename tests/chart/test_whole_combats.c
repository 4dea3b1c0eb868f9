/* Several charts, follow-ups, return fire, named modifiers and richer results. Each expected value
 * is worked out by hand from the chart. */
#include "chart/combats.h"
#include "script/club.h"

#define TWO_CHARTS "Volley\nd6,1-3,4+\n1-3,-,1\n4-6,1,2\n\nCharge\nd6,1:1,2:1\n1-3,1,2\n4-6,2,3\n"
#define TESTED "Volley\nd6,1-3,4+\n1-4,-,Test\n5-6,Test,Hurt\nNerve\nd6,Nerve\n1-2,Flee\n3-6,-\n"
#define TESTS                                                                               \
    "legend,defender_losses,defender_state,then,modifier\n-\nTest,,,Nerve\nHurt,1,,Nerve,-" \
    "1\nFlee,50%,routed\n"
#define BY_CLASS "Volley\nd6,1+\n1-6,Test\nNerve\nd6,Raw,Old\n1-3,Flee,-\n4-6,-,-\n" TESTS
#define SCOUTED                                                                                   \
    "Charge\nfirst,Scouts\nd6,1:1,2:1,3:1\n1-3,a,b,c\n4-6,d,e,f\nScouts\nd6,Scouts\n1-2,Seen\n3-" \
    "5,-\n6,Unseen\n"                                                                             \
    "legend,shift,modifier\na\nb\nc\nd\ne\nf\n-\nSeen,,-1\nUnseen,1R\n"
#define HITS "d6,1-2,3-5,6+\n1-3,-,1,2\n4-6,1,2,Run\n"
#define HIT_LEGEND "legend,defender_losses,defender_state\n-\n1,1\n2,2\nRun,3,retreats\n"
#define SWAPS                                                                                 \
    "d6,1:1,2:1,3:1\n1-6,Swap,Win,Crush\nlegend,attacker_losses,defender_losses\nSwap,equal," \
    "all\nWin,1,half\nCrush,,all\n"
#define NAMED \
    SWAPS "modifiers,shift,attack_times,defence_times\nfort,,,x3\nhungry,,half\nford,1 left\n"
#define AGAIN "d6,1:1\n1,a\n2-3,b\n4-6,Redo\nlegend,defender_losses,then\na,3\nb\nRedo,,again\n"
#define LOSS(cell) "d6,1+\n1-6,X\nlegend,defender_losses\nX," cell "\n"
#define EXCHANGE(word) \
    "d6,1:1\n1-6,EX\nlegend,attacker_losses,defender_losses\nEX," word "," word "\n"
#define BOTH_TEST                                                                        \
    "Clash\nd6,1:1\n1-6,Test\nNerve\nd6,Raw,Old\n1-3,Flee,-\n4-6,-,-\n"                  \
    "legend,defender_state,then,attacker_then,meaning\n-\nTest,,Nerve,Nerve,Both sides " \
    "test\nFlee,routed\n"
#define SIX_ON_FOUR "attackers=6 defenders=4"

static const combat_case combats[] = {
    {TWO_CHARTS, "table=charge attackers=4 defenders=2", "4", "Result 3"},
    {TWO_CHARTS, "table=Volley attackers=4", "4", "Result 2"},
    {TWO_CHARTS, "attackers=4", NULL, "A player must set table to Volley or Charge"},
    {TWO_CHARTS, "table=Volley column=2:1", NULL,
     "Volley has no column '2:1'. Choose from: 1-3, 4+"},
    {"Volley\nd6,1+\n1-6,1\nlegend,defender_losses\n1,1\nCharge\nd6,1:1\n1-6,1\nlegend,attacker_"
     "losses\n1,2\n",
     "table=Charge " SIX_ON_FOUR, "1", "Result 1 (Charge), attacker loses 2"},
    {"Volley\nOdds,1,2,3,4,5,6\n1:1,a,a,a,b,b,b\nCharge\n1:1,2:1,Die\nc,d,1-3\ne,f,4-6\nGuns\nd6,1-"
     "2,3+\nNear,4,3\nFar,6,5\n",
     "table=Charge " SIX_ON_FOUR, "4", "Result e"},

    {TESTED TESTS, "attackers=3 defenders=4", "4", "Result -"},
    {TESTED TESTS, "attackers=3 defenders=4", "5,3", "Result Test, then -"},
    {TESTED TESTS, "attackers=3 defenders=4 modifier=1", "4,2",
     "Result Test, then Flee, defender loses 2, defender routed"},
    /* One of 5 falls, and then half of the 4 that are left. */
    {TESTED TESTS, "attackers=4 defenders=5", "5,3",
     "Result Hurt, then Flee, defender loses 3, defender routed"},
    {TESTED TESTS, "attackers=4 defenders=5", "5", "Nerve: throw 1 die for the chart"},
    {TESTED TESTS, "table=Nerve defenders=4", "1",
     "Result Flee, defender loses 2, defender routed"},
    {BY_CLASS, SIX_ON_FOUR, "1", "A player must set nerve to Raw or Old"},
    {BY_CLASS, SIX_ON_FOUR " nerve=old", "1,1", "Result Test, then -"},
    {SCOUTED, "attackers=4 defenders=2", "6,1", "Result c"},
    {SCOUTED, "attackers=4 defenders=2", "1,4", "Result b"},
    {SCOUTED, "attackers=4 defenders=2 left=1", "6,4", "Result e"},
    {AGAIN, SIX_ON_FOUR, "4,6,1", "Result a, defender loses 3"},
    {AGAIN, SIX_ON_FOUR " modifier=3", NULL,
     "with +3, every roll on 'results' would be thrown again. Give a smaller modifier"},

    {"fire,both\n" HITS HIT_LEGEND, SIX_ON_FOUR, "1,4",
     "Result 2, return fire 2, attacker loses 2, defender loses 2"},
    {"fire,both\n" HITS, SIX_ON_FOUR " modifier=3 return_left=1", "1,1",
     "Result Run, return fire -"},
    {"fire,both\n" HITS HIT_LEGEND, SIX_ON_FOUR, "1", "Return fire: throw 1 die for the defender"},
    {"fire,both\n" HITS HIT_LEGEND, "attackers=1 defenders=6", "1,4",
     "Result -, return fire Run, attacker loses 1, attacker eliminated"},
    {"fire,both\n" HITS HIT_LEGEND, "attackers=1 defenders=0", "4",
     "Result 1, defender eliminated"},
    {"fire,both\nd6,1:2,1:1,2:1\n1-6,a,b,c\n", "attackers=4 defenders=2", "1,1",
     "Result c, return fire a"},
    {"fire,attacker-first\n" HITS HIT_LEGEND, SIX_ON_FOUR, "1,4",
     "Result 2, return fire 1, attacker loses 1, defender loses 2"},
    {"fire,attacker-first\n" HITS HIT_LEGEND, SIX_ON_FOUR, "4",
     "Result Run, defender loses 3, defender retreats"},
    {"fire,defender-first\n" HITS HIT_LEGEND, SIX_ON_FOUR, "1,4",
     "Result 2, return fire 1, attacker loses 1, defender loses 2"},
    {"fire,defender-first\n" HITS HIT_LEGEND, "attackers=6 defenders=6", "4",
     "Return fire Run, attacker loses 3, attacker retreats"},
    {"Storm\nreturn_fire,Walls\n" HITS "Walls\nd6,Stones\n1-6,2\n" HIT_LEGEND, SIX_ON_FOUR, "1,1",
     "Result 2, return fire 2, attacker loses 2, defender loses 2"},
    {"fire,both\n" HITS "modifiers,modifier,return_modifier\ndusk,-1,+1\n", SIX_ON_FOUR " dusk",
     "4,3", "Result 2, return fire 2"},

    {SWAPS, "attackers=14 defenders=3 defence_times=3", "1",
     "Result Swap, attacker loses 3, defender loses 3, defender eliminated"},
    {SWAPS, "attackers=12 defenders=3 attack_times=0.5", "1",
     "Result Win, attacker loses 1, defender loses 2"},
    {SWAPS, "attackers=6 defenders=6 defender_strength=2", "1",
     "Result Crush, defender loses 2, defender eliminated"},
    {SWAPS, "attackers=6 defenders=0", "1", "Result Crush, defender eliminated"},
    {SWAPS, "attackers=6 defenders=0 defender_strength=2", "1",
     "Result Crush, defender loses 2, defender eliminated"},
    {NAMED, "attackers=18 defenders=3 fort", "1", "Result Win, attacker loses 1, defender loses 2"},
    {NAMED, "attackers=18 defenders=3 fort hungry", "1",
     "Result Swap, attacker loses 3, defender loses 3, defender eliminated"},
    {NAMED, "attackers=18 defenders=3 fort ford right=2", "1",
     "Result Crush, defender loses 3, defender eliminated"},
    /* It is for the chart on which the combat starts, and not for the one that follows. */
    {TESTED TESTS "modifiers,modifier\nclose,+1\n", "attackers=3 defenders=4 close", "4,2",
     "Result Test, then Flee, defender loses 2, defender routed"},
    {TESTED TESTS "modifiers,modifier,table\nled,+1,Nerve\n", "attackers=3 defenders=4 led", "5,2",
     "Result Test, then -"},

    {EXCHANGE("exchange"), "attackers=3 defenders=6", "1",
     "Result EX, attacker loses 3, defender loses 3, attacker eliminated"},
    {EXCHANGE("exchange"), "attackers=14 defenders=3 defence_times=2", "1",
     "Result EX, attacker loses 3, defender loses 3, defender eliminated"},
    {EXCHANGE("multiplied-exchange"), "attackers=14 defenders=3 defence_times=2", "1",
     "Result EX, attacker loses 6, defender loses 3, defender eliminated"},
    {EXCHANGE("multiplied-exchange"), "attackers=5 defenders=4 defence_times=2", "1",
     "Result EX, attacker loses 5, defender loses 3, attacker eliminated"},
    {BOTH_TEST, SIX_ON_FOUR " nerve=old return_nerve=raw", "1,1,1",
     "Result Test, then -, attacker routed"},
    {BOTH_TEST, SIX_ON_FOUR " nerve=raw return_nerve=raw", "1,1,4",
     "Result Test, then Flee, defender routed"},
    {"Army\nfire,both\n" HITS "Corps\nd6,1+\n1-6,-\n" HIT_LEGEND,
     SIX_ON_FOUR " table=Army return_table=Corps", "1,6",
     "Result 2, return fire -, defender loses 2"},
    {"dice,d6\nClear,1:1,2:1\n\"Town, Woods\",2:1,3:1\n1-6,a,b\n",
     "attackers=2 defenders=1 line=woods", "1", "Result a"},
    {"Volley\nd6,1+\n1-6,a\nNerve\nDice,Raw,Old\n1-3,b,c\n4-6,d,e\n", "table=Nerve column=Old", "1",
     "Result c"},
    {HITS "Terrain,Shift\nford,1L\n", "attackers=3 ford", "1", "Result -"},
    {"d10 (0-9),1+\n0,a\n1-9,b\n", "attackers=1", "10", "Result a"},

    {LOSS("half"), "attackers=1 defenders=0", "1", "Result X, defender eliminated"},
    {LOSS("1.5"), SIX_ON_FOUR, "1,3", "Result X, defender loses 1"},
    {LOSS("1½"), SIX_ON_FOUR, "1,4", "Result X, defender loses 2"},
    {"fractions,down\n" LOSS("1.5"), SIX_ON_FOUR, "1", "Result X, defender loses 1"},
    {LOSS("30%"), "attackers=1 defenders=9", "1", "Result X, defender loses 3"},
    {LOSS("12.5%"), "attackers=1 defenders=9", "1", "Result X, defender loses 1"},
    {"fractions,up\n" LOSS("12.5%"), "attackers=1 defenders=9", "1", "Result X, defender loses 2"},
    {LOSS("25%"), "attackers=1 defenders=10", "1,6", "Result X, defender loses 3"},
    {LOSS("2d6-3"), SIX_ON_FOUR, "1,1,1", "Result X"},
    {LOSS("D6+1"), SIX_ON_FOUR, "1,6", "Result X, defender loses 4, defender eliminated"},
    {"d6,1+\n1-6,X\nlegend,attacker_state,defender_retreat\nX,routed d3 hexes,2\n", SIX_ON_FOUR,
     "1,3", "Result X, attacker routed 3, defender retreats 2"},
};

START_TEST(a_whole_combat_comes_out_as_its_charts_say)
{
    assert_combat(combats[_i]);
}
END_TEST

static const struct {
    const char *chart, *request, *field;
    double mean;
} means[] = {
    /* A third test, and a third of those lose 2. */
    {TESTED TESTS, "combat attackers=3 defenders=4", "mean.defender_losses", 2 / 9.0},
    /* Two thirds test as above, but for half of 5. The rest lose 1, and half of those 2 more. */
    {TESTED TESTS, "combat attackers=4 defenders=5", "mean.defender_losses",
     2 / 3.0 * 2.5 / 3 + 2 / 3.0},
    {AGAIN, "combat " SIX_ON_FOUR, "mean.defender_losses", 1},
    {LOSS("2.5"), "combat " SIX_ON_FOUR, "mean.defender_losses", 2.5},
    {LOSS("d6"), "combat " SIX_ON_FOUR, "mean.defender_losses", (1 + 2 + 3 + 4 + 4 + 4) / 6.0},
    {"fire,both\n" HITS HIT_LEGEND, "combat " SIX_ON_FOUR, "mean.attacker_losses", 1.5},
    /* Half the time 2 are left to fire, and hit on a 4 or more. */
    {"fire,attacker-first\n" HITS HIT_LEGEND, "combat " SIX_ON_FOUR, "mean.attacker_losses", 0.25},
};

START_TEST(odds_cover_the_whole_chain)
{
    ump_rules *rules = with_chart(open_rules("crt"), "results", means[_i].chart);
    json_t *odds = odds_json(rules, means[_i].request, NULL);
    ck_assert_double_eq_tol(number_at(odds, means[_i].field), means[_i].mean, 1e-12);
    json_decref(odds);
    ump_rules_free(rules);
}
END_TEST

/* Each of two lone figures hits half the time, so of the rounds that count, a third kill both. */
START_TEST(a_fight_to_the_finish_has_both_sides_fire)
{
    scratch_file("mine.csv", "fire,both\n" HITS HIT_LEGEND);
    expect_command("odds crt combat attackers=1 defenders=1 --chart results=mine.csv --finish", 0,
                   "Mutual destruction  33.33%");
    expect_command("odds crt combat attackers=1 defenders=0 --chart results=mine.csv --finish", 2,
                   "since the side's strength is 0");
}
END_TEST

#define RING "A\nd6,1+\n1-6,x\nB\nd6,1+\n1-6,y\nlegend,then\n"

static const refusal refusals[] = {
    {RING "x,B\ny,A\n", "line 6, cell 2: leads from 'B' back to 'A'"},
    {RING "x,C\ny\n", "line 3, cell 2: leads to the chart 'C', but the charts are: A, B"},
    {RING "x,A\ny\n", "every result in this column is thrown again"},
    {"d6,1+\n1-3,x\n4-6,y\nlegend,defender_losses,then\nx,1,again\ny\n", "could go on for ever"},
    {"A\nfirst,A\nd6,1+\n1-6,x\n", "could go on for ever"},
    {"A\nd6,1+\n1-6,x\nB\nfire,both\nd6,1+\n1-6,y\nlegend,then\nx,B\ny\n",
     "no chart may lead to it"},
    {"d6,1+\n1-6,x\nlegend,shift\nx,1\n", "but none follows"},
    {"A\nd6,1+\n1-6,x\nA\nd6,1+\n1-6,y\n", "line 4: repeats the title 'A'"},
    {"d6,1+\n1-6,x\nd6,1:1\n1-6,y\n", "line 3: starts another chart"},
    {"d6,1+\n1-6,x\nB\nd6,1:1\n1-6,y\n", "line 1: is in a chart with no title"},
    {"fire,both\n" TWO_CHARTS, "line 1: is a setting, above the title 'Volley'"},
    {"fire,bot\n" HITS, "Did you mean 'both'?"},
    {LOSS("1/2"), "halves of a point such as 0.5, or a share such as 50%"},
    {LOSS("0.25"), "line 4, cell 2"},
    {LOSS("101%"), "line 4, cell 2"},
    {HITS "modifiers,shfit\nford,1\n", "Did you mean 'shift'?"},
    {HITS "modifiers,shift\nford,-1 left\n", "line 5, cell 2: '-1 left' is not a shift"},
    {HITS "modifiers,shift\nford,1\nFord,2\n", "line 6, cell 1: repeats the modifier"},
    {HITS "modifiers,shift,table\nford,1,Melee\n", "unknown chart 'Melee'"},
    {HITS "modifiers,shift\nRiver 1L\n", "has no effect"},
    {"Volley\n" HITS "Terrain effects\nTerrain,Effect\nTown,2 left\n", "line 5: holds no chart"},
    {"A\nfrist,B\nd6,1+\n1-6,x\n", "Did you mean 'first'?"},
    {HITS "modifiers,shift\nford\n", "has no effect"},
};

START_TEST(charts_that_cannot_work_are_refused_on_loading)
{
    assert_chart_refused(refusals[_i]);
}
END_TEST

#define IN_TWO_FILES " --chart results=volley.csv --chart results.Nerve=nerve.csv"

static void write_two_files(void)
{
    scratch_file(
        "volley.csv",
        "d6,1+\n1-6,1\nlegend,defender_losses,then\n1,1,Nerve\nmodifiers,modifier\nfog,-1\n");
    scratch_file("nerve.csv", "d6,Nerve\n1-3,1\n4-6,-\nlegend,defender_state\n1,routed\n-\n");
}

START_TEST(charts_may_come_in_several_files)
{
    write_two_files();
    const char *verdict = "Result 1, then 1 (Nerve), defender loses 1, defender routed";
    expect_command("crt combat " SIX_ON_FOUR " fog --dice 1,3" IN_TWO_FILES, 0, verdict);
    scratch_file("both.json", "{\"format\": 1, \"charts\": {\"results\": \"volley.csv\", "
                              "\"results.Nerve\": \"nerve.csv\"}}");
    expect_command("crt combat " SIX_ON_FOUR " --dice 1,3 --variant both.json", 0, verdict);
    save_output("rules crt --json" IN_TWO_FILES, "whole.json");
    expect_command("crt combat " SIX_ON_FOUR " fog --dice 1,3 --variant whole.json", 0, verdict);
    assert_refused("crt combat --chart results.Nerve=nerve.csv --chart results=volley.csv",
                   "Give 'results' first");
    assert_refused("crt combat " SIX_ON_FOUR " --chart results=volley.csv",
                   "--chart \"results.Nerve=FILE\"");
}
END_TEST

START_TEST(a_game_keeps_its_charts_and_takes_their_words_in_orders)
{
    write_two_files();
    scratch_file("units.csv", "name,side,strength\nPikes,North,9\nGuard,South,5\n");
    expect_command("game new g.jsonl --ruleset crt --scenario units.csv" IN_TWO_FILES, 0, "Pikes");
    ck_assert_int_eq(remove("nerve.csv"), 0);
    expect_command("game order g.jsonl combat Pikes at Guard fog --dice 2,4", 0, "then -");
    expect_command("game order g.jsonl combat Pikes at Guard result=1 --dice 1", 0, "routed");
    expect_command("game show g.jsonl", 0, "3/5");
    expect_command("game verify g.jsonl", 0, "2 orders come out as recorded");
}
END_TEST

START_TEST(the_umpire_may_give_either_sides_result)
{
    scratch_file("mine.csv", "fire,both\n" HITS HIT_LEGEND);
    scratch_file("units.csv", "name,side,strength\nPikes,North,9\nGuard,South,5\n");
    expect_command("game new h.jsonl --ruleset crt --scenario units.csv --chart results=mine.csv",
                   0, "Pikes");
    expect_command("game order h.jsonl combat Pikes at Guard result=1 return_result=2", 0,
                   "attacker loses 2, defender loses 1");
    expect_command("game order h.jsonl combat Pikes at Guard return_result=Run --dice 1", 0,
                   "Result 2, return fire Run, attacker loses 3");
}
END_TEST

START_TEST(a_users_own_names_win)
{
    ump_rules *rules = with_variant(
        open_rules("crt"),
        "{\"format\": 1, \"modifiers\": {\"table\": {\"value\": 3, \"applies_to\": [\"combat\"]},"
        " \"attack_times\": {\"value\": -3, \"applies_to\": [\"combat\"]}}}");
    rules = with_chart(rules, "results", TWO_CHARTS);
    assert_verdict(rules, "combat attackers=4 results_table=Volley table", "1", "Result 2");
    assert_verdict(rules, "combat attackers=4 results_table=Volley attack_times", "6", "Result 1");
    ump_rules_free(rules);
}
END_TEST

START_TEST(an_amount_can_be_set_as_any_figure_is)
{
    ump_rules *rules = with_setting(open_rules("crt"), "legend.D1.defender_losses", "50%");
    assert_verdict(rules, "combat attackers=8 defenders=4", "5", "Result D1, defender loses 2");
    ump_rules_free(rules);
}
END_TEST

static const struct {
    const char *ruleset, *slot;
    combat_case ruling;
} slots[] = {
    {"1863",
     "melee",
     {"fire,both\n" HITS HIT_LEGEND, "melee " SIX_ON_FOUR, "4,1",
      "Result Run, return fire 1, attacker loses 1, defender loses 3, defender retreats, attacker "
      "may advance"}},
    /* By 8.17 the shift to the right comes first, and is lost at the edge. */
    {"1863",
     "melee",
     {NAMED, "melee attackers=9 defenders=3 right=1 ford", "1",
      "Result Win, attacker loses 1, defender loses 2"}},
    {"1863",
     "fire",
     {"Fire\nd6,0,1-4,5+\n1-6,1,2,2\nMore\nd6,More\n1-6,2\nlegend,then\n1,More\n",
      "fire attackers=0 firer=small-arms range=1", "1,1", "3 steps lost"}},
    {"1863",
     "fire",
     {"d6,1+\n1-6,Big\nlegend,steps\n-\nBig,d3\n", "fire attackers=1 firer=small-arms range=1",
      "1,3", "3 steps lost"}},
    {"1870",
     "melee",
     {"fire,defender-first\nd6,1:1,2:1\n1-6,D1,D1\n", "melee attackers=4 defenders=4 left=1", "1",
      "Attacker loses 1, attacker retreats, back 1 sector"}},
    {"1870",
     "melee",
     {"d6,1:1\n1-6,H\nlegend,defender_losses\nH,half\n", "melee attackers=4 defenders=4", "1",
      "is missing. What the defender has left, which caps the losses. Give a whole number from 1 "
      "to 1000000"}},
    {"1870",
     "melee",
     {"fire,both\nd6,Raw,Old\n1-6,D1,D2\n",
      "melee attackers=4 defenders=4 from=front column=Raw return_column=Old", "1,1",
      "Attacker loses 2, defender loses 1, attacker routed, defender retreats, back 2 sectors, "
      "back 1 sector"}},
};

START_TEST(the_slots_of_other_rulesets_take_it_all)
{
    combat_case each = slots[_i].ruling;
    ump_rules *rules = with_chart(open_rules(slots[_i].ruleset), slots[_i].slot, each.chart);
    assert_verdict(rules, each.request, each.faces, each.verdict);
    ump_rules_free(rules);
}
END_TEST

static const struct {
    const char *chart, *body, *faces, *says;
} scripts[] = {
    {TWO_CHARTS,
     "out.score = charts.crt{table = 'Charge', attack = 2, defence = 2, attack_times = 2}", "4",
     "core: 3"},
    {TWO_CHARTS, "charts.crt{attack = 2}", "4", "Name one, as in table = \"Volley\""},
    {TESTED TESTS,
     "local _, _, last = charts.crt{attack = 1} out.score = last == 'Flee' and 7 or 0", "5,1",
     "core: 7"},
    {TESTED TESTS, "charts.crt{attack = 1, apply = true}", "5,1",
     "efender loses 1, defender routed"},
    {"fire,both\n" HITS HIT_LEGEND, "charts.crt{attack = 1, defence = 3, apply = true}", "4,1",
     "ttacker loses 1, defender loses 1"},
    {"fire,both\n" HITS HIT_LEGEND, "charts.crt{attack = 1, defence = 3}", "4,1",
     "needs apply = true"},
    {HITS HIT_LEGEND, "charts.crt{attack = 1, apply = true} charts.crt{attack = 1, apply = true}",
     "4,1", "efender loses 1"},
    {NAMED, "charts.crt{attack = 1, defence = 1}", "1",
     "add \"charts\": [\"crt\"] to the action fight"},
};

START_TEST(scripts_take_it_all)
{
    write_fight(scripts[_i].body);
    scratch_file("club/crt.csv", scripts[_i].chart);
    char command[64];
    (void)snprintf(command, sizeof command, "club fight --rules club --dice %s 2>&1",
                   scripts[_i].faces);
    struct run run = run_umpire(command);
    assert_contains(run.out, scripts[_i].says);
    free_run(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_whole_combat_comes_out_as_its_charts_say, 0, LENGTH(combats));
    tcase_add_loop_test(tests, odds_cover_the_whole_chain, 0, LENGTH(means));
    tcase_add_test(tests, a_fight_to_the_finish_has_both_sides_fire);
    tcase_add_loop_test(tests, charts_that_cannot_work_are_refused_on_loading, 0, LENGTH(refusals));
    tcase_add_test(tests, charts_may_come_in_several_files);
    tcase_add_test(tests, a_game_keeps_its_charts_and_takes_their_words_in_orders);
    tcase_add_test(tests, the_umpire_may_give_either_sides_result);
    tcase_add_test(tests, a_users_own_names_win);
    tcase_add_test(tests, an_amount_can_be_set_as_any_figure_is);
    tcase_add_loop_test(tests, the_slots_of_other_rulesets_take_it_all, 0, LENGTH(slots));
    tcase_add_loop_test(tests, scripts_take_it_all, 0, LENGTH(scripts));
}
