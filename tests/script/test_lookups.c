/* A user's own charts: tables to roll on and read, columns with names, and numbers for results. */
#include "club.h"

#define LOCATION "2d6;Location\n2-4;Rigging\n5-9;Hull\n10-11;Gun\n12;Critical\n;\n"
#define DAMAGE "d6,Light,Heavy\n1-3,0,1\n4-5,1,2\n6,2,5\n"
#define ODDS "2d6,1:1,2:1\n2-7,A,B\n8-12,B,C\n"
#define ROWS "1-4,1\n5-6,4\n"
#define FIGHT "club fight --rules club "

static void write_chart(const char *chart, const char *body)
{
    write_fight(body);
    scratch_file("club/crt.csv", chart);
}

static void expect_silence(const char *arguments, const char *const *words)
{
    struct run run = run_umpire(arguments);
    ck_assert_msg(run.status == 0, "%s: %s", arguments, run.err);
    for (; *words; words++)
        ck_assert_msg(!strstr(run.out, *words), "'%s' is in:\n%.2000s", *words, run.out);
    free_run(&run);
}

static const struct {
    const char *chart, *body, *faces;
    int score;
    const char *mean;
} throws[] = {
    /* 2d6 gives 5 to 9 in 4 + 5 + 6 + 5 + 4 ways, and 10 or more in 3 + 2 + 1. */
    {LOCATION, "out.score = charts.crt{'Location'} == 'Hull' and 1 or 0", "3,4", 1, "24/36"},
    {LOCATION, "out.score = charts.crt() == 'Critical' and 1 or 0", "6,6", 1, "1/36"},
    {LOCATION, "out.score = charts.crt{modifier = 2} == 'Critical' and 1 or 0", "5,6", 1, "6/36"},
    {DAMAGE, "out.score = 2 * charts.crt{column = 'Heavy'}", "6", 10, "24/6"},
    {DAMAGE, "out.score = charts.crt{column = 'heavy', shift = -1} + 0", "4", 1, "4/6"},
    {"d6,Light,Heavy\n1-3,-,1\n4-6,+1,3\n", "out.score = charts.crt{column = 'Light'} + 1", "2", 1,
     "9/6"},
    {"d6,Mod\n1-3,-1\n4-6,2\n", "out.score = charts.crt() + 1", "1", 0, "9/6"},
    {"d6,Hit\n1-3,-\n4-5,1\n6,1R\n", "out.score = type(charts.crt()) == 'string' and 1 or 0", "4",
     0, "4/6"},
    {"d6,1-4,5+\n1-3,0,1\n4-6,1,2\n", "out.score = charts.crt{attack = 5} * 2", "4", 4, "18/6"},
    {"columns,names\nd6,Pistol,12\n1-3,0,1\n4-6,1,2\n", "out.score = charts.crt{column = 12}", "4",
     2, "9/6"},
    {",Light,Heavy\n1-3,0,1\n4-6,1,2\n", "out.score = charts.crt{column = 'Light'}", "4", 1, "3/6"},
    /* One table, as different people head it. Its mean is (4 x 1 + 2 x 4) / 6. */
    {"Dice,Effect\n" ROWS, "out.score = charts.crt()", "5", 4, "12/6"},
    {",Effect\n" ROWS, "out.score = charts.crt()", "5", 4, "12/6"},
    {"d6,0+\n" ROWS, "out.score = charts.crt()", "5", 4, "12/6"},
    {"d6,0+\n" ROWS, "out.score = charts.crt{attack = 0}", "5", 4, "12/6"},
    {"d6,Defender losses\n" ROWS, "out.score = charts.crt()", "5", 4, "12/6"},
    {"d6,Effect,Notes\n" ROWS, "out.score = charts.crt()", "5", 4, "12/6"},
    {"Trafalgar,1805\nRoll,Effect\n" ROWS "See rule 7\n", "out.score = charts.crt()", "5", 4,
     "12/6"},
    {"d6,Wound\n1-4,Graze\n5-6,Kill\nlegend,defender_losses\nGraze\nKill,1\n",
     "charts.crt{apply = true} out.score = out.defender_losses", "5", 1, "2/6"},
};

START_TEST(a_chart_is_thrown_as_it_is_written_out_and_packed)
{
    char cases[128];
    (void)snprintf(cases, sizeof cases, "fight\n  dice %s: score=%d\n  mean score: %s\n",
                   throws[_i].faces, throws[_i].score, throws[_i].mean);
    write_chart(throws[_i].chart, throws[_i].body);
    scratch_file("club/cases.txt", cases);
    expect_command("test club --rules club", 0, "");

    save_output("pack club", "packed.json");
    expect_command("test club --rules packed.json", 0, "");
    save_output("chart club crt --csv --rules club", "club/crt.csv");
    expect_command("test club --rules club", 0, "");
    ck_assert_int_eq(remove("club/cases.txt"), 0);
}
END_TEST

static const struct {
    const char *chart, *body, *says;
} faults[] = {
    {DAMAGE, "charts.crt()", "Choose from: Light, Heavy"},
    {DAMAGE, "charts.crt{attack = 3}", "Choose from: Light, Heavy"},
    {DAMAGE, "charts.crt{column = 'Medium'}", "Light, Heavy"},
    {DAMAGE, "charts.crt{column = 'Hevy'}", "'Heavy'"},
    {DAMAGE, "charts.crt{'Damage', 'Heavy'}", "a value with no name"},
    {LOCATION, "charts.crt{attack = 3}", "takes no attack or defence"},
    {LOCATION, "charts.crt{shift = 1}", "takes no shift"},
    {LOCATION, "charts.crt('Location')", "curly brackets"},
    {ODDS, "charts.crt()", "needs the attack"},
    {DAMAGE, "charts.crt{column = 'Light', apply = true}", "needs a legend"},
    {ODDS "legend,defender_losses\nA\nB\nC\n", "charts.crt{column = '1:1', apply = true}",
     "needs a legend"},
    {"1,Miss\n2-12,Hit\n", "", "no header above it"},
    {"Location\n", "", "2d6,Location"},
    {"d6,Effect\n1-3,Fire\n5-6,Flood\n", "", "a roll of 4 is missing"},
    {"d6,Light,Heavy\n1-3,A\n4-6,A,B\n", "", "is empty"},
    {"d6,Light,light\n1-6,A,B\n", "", "repeats the column"},
    {"d6,1:1,2:l,3:1\n1-6,A,B,C\n", "", "is not odds"},
    {"d6,Pistol,12\n1-6,A,B\n", "", "columns,names"},
    {"rounding,nearest\n" DAMAGE, "", "does nothing"},
    {"below_columns,not-allowed\n" LOCATION, "", "does nothing"},
    {"columns,names\nclear,1,2\nwoods,2,3\n1-6,A,B\n", "charts.crt{column = '2'}",
     "as in line = \"clear\""},
};

START_TEST(a_fault_says_what_to_do)
{
    write_chart(faults[_i].chart, faults[_i].body);
    struct run run = run_umpire(FIGHT "--seed 1");
    ck_assert_int_ne(run.status, 0);
    assert_contains(run.err, faults[_i].says);
    free_run(&run);
}
END_TEST

START_TEST(a_table_can_be_replaced)
{
    write_chart("d6,Effect\n" ROWS, "out.score = charts.crt()");
    scratch_file("other.csv", "d8,Harm\n1-7,0\n8,9\n");
    scratch_file("other.json", "{\"format\": 1, \"charts\": {\"crt\": \"other.csv\"}}");
    expect_command(FIGHT "--chart crt=other.csv --dice 8", 0, "score: 9");
    expect_command(FIGHT "--variant other.json --dice 8", 0, "score: 9");
    expect_command("check other.csv --rules club --slot crt", 0, "2 rows, read with d8");
}
END_TEST

START_TEST(the_working_shows_the_name_the_thrower_and_each_die)
{
    write_chart(ODDS, "charts.crt{'Fire', attack = 2, defence = 1, modifier = 1}");
    expect_command(FIGHT "--dice 4,6", 0, "Fire: the attacker throws 4 + 6 = 10, and +1 makes 11");
    write_chart(LOCATION, "charts.crt{by = 'the defender'}");
    expect_command(FIGHT "--dice 1,2", 0, "Crt: the defender throws 1 + 2 = 3");
    expect_command(FIGHT "--dice 1,2", 0, "row 2-4 reads Rigging");
    write_chart("d66,Event\n11-16,Rain\n21-66,Sun\n", "charts.crt{modifier = 1}");
    expect_command(FIGHT "--dice 1,6", 0, "A roll of 21: row 21-66 reads Sun");
}
END_TEST

START_TEST(a_parameter_picks_a_column_and_a_choice_holds_a_number)
{
    write_chart("d6,Light,Heavy\n1-3,-,+1\n4-6,+1,2\n", "");
    scratch_file("club/rules.json",
                 "{\"format\": 1, \"id\": \"club\", \"script\": \"rules.lua\","
                 " \"charts\": {\"crt\": \"crt.csv\"}, \"actions\": {\"fight\": {"
                 " \"params\": {\"gun\": {\"from\": \"crt.columns\"}},"
                 " \"outcome\": {\"harm\": {\"from\": \"crt_results\"}}}}}");
    scratch_file("club/rules.lua", "function actions.fight(p, out) out.harm = charts.crt() end");
    expect_command(FIGHT "gun=Heavy --dice 4", 0, "Harm: 2");
    expect_command(FIGHT "gun=Heavy --dice 1", 0, "Harm: +1");
    expect_command(FIGHT "gun=Light --dice 1", 0, "Harm: -");

    scratch_file("club/crt.csv", "d6,Wound\n1-6,Kill\nlegend,defender_losses\nKill,1\n");
    scratch_file("club/rules.lua", "function actions.fight() charts.crt{apply = true} end");
    struct run run = run_umpire(FIGHT "gun=Wound --dice 1");
    assert_contains(run.err, "the outcome of fight has none");
    free_run(&run);
}
END_TEST

static const char *const listings[] = {"check club", "rules club --rules club",
                                       "chart club crt --rules club", "sheet club --rules club",
                                       "chart club crt --csv --rules club"};

START_TEST(a_table_is_shown_in_its_own_terms)
{
    write_chart(LOCATION, "charts.crt()" READS_ALL);
    expect_command(listings[_i], 0, "Rigging");
    expect_silence(listings[_i], (const char *const[]){"strength", "bands", "hifts", "rounded",
                                                       "column ", "legend", "losses", NULL});
}
END_TEST

START_TEST(a_legend_shows_only_the_columns_that_it_fills)
{
    write_chart(ODDS "legend,attacker_losses,defender_state\nA\nB,,routed\nC\n", READS_ALL);
    expect_command(listings[_i], 0, "routed");
    expect_silence(listings[_i], (const char *const[]){"losses", "ttacker_s", "ttacker s", NULL});
}
END_TEST

START_TEST(the_sheet_shows_each_chart_that_shares_a_legend)
{
    write_chart("d6,Wound\n1-6,Kill\n", "");
    scratch_file("club/other.csv", "d6,Blast\n1-6,Kill\n");
    scratch_file("club/harm.csv", "harm,points\nKill,1\n");
    scratch_file("club/rules.json", "{\"format\": 1, \"id\": \"club\", \"script\": \"rules.lua\","
                                    " \"tables\": {\"harm\": \"harm.csv\"}, \"charts\": {"
                                    " \"crt\": {\"rows\": \"crt.csv\", \"legend\": \"harm\"},"
                                    " \"other\": {\"rows\": \"other.csv\", \"legend\": \"harm\"}},"
                                    " \"actions\": {\"fight\": {\"outcome\": {\"score\": {}}}}}");
    expect_command("sheet club --rules club", 0, "Wound");
    expect_command("sheet club --rules club", 0, "Blast");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_chart_is_thrown_as_it_is_written_out_and_packed, 0,
                        LENGTH(throws));
    tcase_add_loop_test(tests, a_fault_says_what_to_do, 0, LENGTH(faults));
    tcase_add_test(tests, a_table_can_be_replaced);
    tcase_add_test(tests, the_working_shows_the_name_the_thrower_and_each_die);
    tcase_add_test(tests, a_parameter_picks_a_column_and_a_choice_holds_a_number);
    tcase_add_loop_test(tests, a_table_is_shown_in_its_own_terms, 0, LENGTH(listings));
    tcase_add_loop_test(tests, a_legend_shows_only_the_columns_that_it_fills, 0, LENGTH(listings));
    tcase_add_test(tests, the_sheet_shows_each_chart_that_shares_a_legend);
}
