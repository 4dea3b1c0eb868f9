/* Files as people and their spreadsheets save them read the same as clean ones. */
#include "loading.h"

#define CHART "d6,1:2,1.5:1\n1-3,-,Dé\n4-6,EX,DE\n"

static const char *const charts[] = {
    CHART,
    ("\xEF\xBB\xBF" CHART),
    "d6,1:2,1.5:1\r\n1-3,-,Dé\r\n4-6,EX,DE",
    "d6,1:2,1.5:1\r1-3,-,Dé\r4-6,EX,DE\r",
    "d6;1:2;1,5:1\n1-3;-;Dé\n4-6;EX;DE\n",
    "d6\t1:2\t1.5:1\n1-3\t-\tDé\n4-6\tEX\tDE\n",
    "sep=|\nd6|1:2|1.5:1\n1-3|-|Dé\n4-6|EX|DE\n",
    "\"d6\",\"1:2\",\"1,5:1\"\n\"1-3\",\"-\",\"Dé\"\n\"4-6\",\"EX\",\"DE\"\n",
    " D6 , 1:2 ,\u00A01.5:1\n 1 - 3 , - , Dé \n4-6,  EX,DE  \n",
    ("My chart, second edition\n\n" CHART),
    ",,,,\n,d6,1:2,,1.5:1,\n,,,,\n,1-3,-,,Dé,\n,4-6,EX,,DE,\n,,,,\n",
    "d6,1:2,1.5:1\n4-6,EX,DE\n1-3,-,Dé\n",
    "d6,1:2,1.5:1\n1–3,—,Dé\n4−6,EX,DE\n",
    "d6,1:2,1.5:1\n1\2263,\227,D\351\n4-6,EX,DE\n", /* Windows-1252 */
    "d6,'1:2,'1.5:1\n'1-3,'-,Dé\n'4-6,EX,DE\n",
    "d6,1:2,1.5:1,Remarks\n1-3,-,Dé,\"a bad day,\nall round\"\n4-6,EX,DE,\n",
    "d6,1:2,1.5:1,notes\n1-3,-,Dé,\"Bad\" luck\n4-6,EX,DE,\"good, at last\"\n",
    "d6;notes;1:2;1,5:1\n1-3;\"Bad\" luck;-;Dé\n4-6;within 6\";EX;DE\n",
    "d6\tnotes\t1:2\t1.5:1\n1-3\t\"a \"bad\" day\"\t-\tDé\n4-6\t\"so\" \"so\"\tEX\tDE\n",
    "d6, notes, 1:2, 1.5:1\n1-3, \"Bad\" luck, -, Dé\n4-6, \"good\", EX, DE\n",
    ("```\n" CHART "```\n"),
};

static void assert_cell(const ump_rules *rules, const char *line, const char *face,
                        const char *cell)
{
    json_t *ruling = ruling_json(rules, line, face);
    ck_assert_str_eq(text_at(ruling, "outcome.result"), cell);
    json_decref(ruling);
}

static void assert_is_the_chart(ump_rules *rules)
{
    assert_cell(rules, "combat attackers=14 defenders=10", "3", "-");
    assert_cell(rules, "combat attackers=15 defenders=10", "3", "Dé");
    assert_cell(rules, "combat attackers=14 defenders=10", "4", "EX");
    assert_cell(rules, "combat attackers=15 defenders=10", "4", "DE");
    ump_rules_free(rules);
}

START_TEST(a_chart_reads_the_same)
{
    assert_is_the_chart(with_chart(open_rules("crt"), "results", charts[_i]));
}
END_TEST

/* In both byte orders, with and without a mark. */
START_TEST(utf16_reads_the_same)
{
    static const char latin1[] = "d6\t1:2\t1.5:1\r\n1-3\t-\tD\xE9\r\n4-6\tEX\tDE\r\n";
    int low = _i % 2;
    char bytes[2 * sizeof latin1] = {0};
    bytes[low] = '\xFF';
    bytes[!low] = '\xFE';
    for (size_t i = 0; latin1[i]; i++)
        bytes[2 + 2 * i + low] = latin1[i];
    size_t skipped = _i < 2 ? 0 : 2;
    ump_error *error = NULL;
    ump_rules *base = open_rules("crt");
    ump_rules *rules = ump_rules_with_chart(base, "results", "mine.csv", bytes + skipped,
                                            sizeof bytes - skipped, &error);
    assert_is_the_chart(replaced(base, rules, error));
}
END_TEST

#define OTHERS "carbine,3,6\nsmoothbore,5,10\n"
#define HEADER "weapons,short,long\n"

static const char *const tables[] = {
    HEADER OTHERS "rifled,8,17.5\n",
    "Weapon;SHORT;Long\nRifled;8;17,5\nSmoothbore;5;10\nCarbine;3;6\n",
    "Ranges\n" HEADER OTHERS "rifled,8\",17.5\"\n",
    HEADER OTHERS "rifled,\"8\"\"\",17 1/2 in\n",
    "long,short,weapons\n6,3,carbine\n10,5,smoothbore\n17½,8,rifled\n",
    "weapons,short,notes,long\ncarbine,3,,6\nsmoothbore,5,,10\nrifled,8,ours,17.5\n",
    "weapons,notes,short,long\ncarbine,\"Sharps\" "
    "model,3\",6\"\nsmoothbore,,5\",10\"\nrifled,,8\",17.5\"\n",
};

START_TEST(a_table_reads_the_same)
{
    ump_rules *rules = with_chart(open_rules("tucker"), "weapons", tables[_i]);
    char *csv = ump_rules_render_chart(rules, "weapons", UMP_CSV, NULL);
    ck_assert_str_eq(csv, HEADER OTHERS "rifled,8,17.5\n");
    ump_free(csv);
    ump_rules_free(rules);
}
END_TEST

static const struct {
    const char *table, *fault;
} faults[] = {
    {HEADER OTHERS, "line 3: the row 'rifled' is missing"},
    {HEADER OTHERS "rifled,8,16\nRifled,8,16\n", "line 5, cell 1: repeats 'Rifled' from line 4"},
    {HEADER OTHERS "rifled,8\n", "line 4, cell 3: the row is short"},
    {HEADER OTHERS "rifled,8,7-Jan\n", "line 4, cell 3: '7-Jan' is a date"},
    {HEADER OTHERS "rifled,8,#REF!\n", "line 4, cell 3: '#REF!' is an error"},
    {HEADER OTHERS "rifled,8,17,5\n", "line 1, cell 4"},
    {HEADER OTHERS "rifled,8,16\nTotal,16,32\n", "line 5, cell 1: 'Total' looks like a total"},
    {HEADER OTHERS "Old arms total,8,16\nrifled,8,16\n", "line 4, cell 1: 'Old arms total' looks"},
    {HEADER OTHERS "rifled,8,16\nbow;2;4\n", "line 5, cell 1: 'bow;2;4' looks like a whole row"},
    {HEADER OTHERS "rifled,8,16\n\"bow,2,4\nsling,1\",3\"\n", "line 5, cell 1: opens a quote"},
    {"weapons,short,long,notes\n" OTHERS "rifled,8,16,\"new\nbow,2,4,old\"\n",
     "line 4, cell 4: its quotes take in the lines below"},
    {"weapons,short,lnog\n" OTHERS, "Did you mean 'long'?"},
    {"units,mp,cavalry\ninfantry,4,no\ncavalry,6\nartillery,4,no\n",
     "line 3, cell 3: the row is short"},
};

START_TEST(a_fault_in_a_table_is_named_with_its_place)
{
    scratch_file("mine.csv", faults[_i].table);
    assert_refused("check mine.csv", faults[_i].fault);
}
END_TEST

START_TEST(a_row_may_have_total_in_its_name)
{
    ump_rules *rules = with_chart(open_rules("tucker"), "weapons",
                                  HEADER OTHERS "rifled,8,16\nTotal War rifle,8,16\n");
    char *csv = ump_rules_render_chart(rules, "weapons", UMP_CSV, NULL);
    assert_contains(csv, "\nTotal War rifle,8,16\n");
    ump_free(csv);
    ump_rules_free(rules);
}
END_TEST

START_TEST(a_variant_may_have_a_mark_or_be_in_windows_1252)
{
    static const char *const variants[] = {
        "\xEF\xBB\xBF{\"format\": 1,\r\n\"add\": {\"units\": {\"jäger\": {\"move\": \"7,5\"}}}}",
        "{\"format\": 1, \"add\": {\"Units\": {\"j\xE4ger\": {\"Move\": 7.5}}}}"};
    scratch_file("mine.json", variants[_i]);
    struct run run = run_umpire("tucker move unit=jäger --variant mine.json --json");
    json_t *ruling = parse_json(run.out);
    ck_assert_double_eq(number_at(ruling, "outcome.allowance"), 7.5);
    json_decref(ruling);
    free_run(&run);
}
END_TEST

START_TEST(written_cells_cannot_become_formulas_or_dates)
{
    ump_rules *rules =
        with_chart(open_rules("crt"), "results",
                   "d6,1:1,2:1,3:1,4:1\n1-5,=A1,+D,@x,(1)\n6,1/2,-,-1,\"a,\"\"b\"\n");
    char *csv = ump_rules_render_chart(rules, "results", UMP_CSV, NULL);
    ck_assert_str_eq(csv, "columns,odds\nd6,'1:1,'2:1,'3:1,'4:1\n'1-5,'=A1,'+D,'@x,'(1)\n"
                          "6,'1/2,'-,-1,\"a,\"\"b\"\n");
    rules = with_chart(rules, "results", csv);
    assert_cell(rules, "combat column=1:1", "1", "=A1");
    assert_cell(rules, "combat column=4:1", "1", "(1)");
    assert_cell(rules, "combat column=4:1", "6", "a,\"b");
    ump_free(csv);
    ump_rules_free(rules);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_chart_reads_the_same, 0, LENGTH(charts));
    tcase_add_loop_test(tests, utf16_reads_the_same, 0, 4);
    tcase_add_loop_test(tests, a_table_reads_the_same, 0, LENGTH(tables));
    tcase_add_loop_test(tests, a_fault_in_a_table_is_named_with_its_place, 0, LENGTH(faults));
    tcase_add_test(tests, a_row_may_have_total_in_its_name);
    tcase_add_loop_test(tests, a_variant_may_have_a_mark_or_be_in_windows_1252, 0, 2);
    tcase_add_test(tests, written_cells_cannot_become_formulas_or_dates);
}
