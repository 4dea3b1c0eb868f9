/* Reading a results chart: the column, the shifts, the row and the legend. */
#include "loading.h"

/* One row, whose cells name their columns. */
#define ABCDE "\n1-6,a,b,c,d,e\n"
#define ODDS "d6,1:2,1:1,3:2,2:1,4:1" ABCDE
#define BANDS "d6,1-2,3-5,6,9-12,13+" ABCDE
#define DIFFERENCES "d6,-3 to -2,-1,0,+1-2,+5" ABCDE
#define TERRAIN "dice,d6\nclear,1:2,1:1,2:1,3:1,4:1\nwoods,-,2:1,3:1,4:1,6:1" ABCDE
#define UP "rounding,attacker\n"
#define NEAREST "rounding,nearest\n"
#define CLOSED "below_columns,not-allowed\nabove_columns,win\n"
#define ROWS "d6,1:1\n0,a\n1-3,b\n4-6,c\n7,d\n"
#define D66 "d66,1:1\n11-16,a\n21-26,b\n31-65,c\n66,d\n"
#define SIX_WIDE ",1,2,3,4,5,6\n1-3,a,b,c,d,e,f\n4-6,g,h,i,j,k,l\n"
#define EVEN "attackers=1 defenders=1 "

/* `result` is the cell, or else the status. */
static const struct {
    const char *chart, *request, *faces, *result;
} readings[] = {
    {ODDS, "attackers=1 defenders=9", "1", "a"},
    {ODDS, "attackers=0.3 defenders=0.2", "1", "c"},
    {ODDS, "attackers=2.99 defenders=2", "1", "b"},
    {ODDS, "attackers=99 defenders=1", "1", "e"},
    {ODDS, "column=3:2 right=1", "1", "d"},
    {"d6,1-2,1-1,2-1,3-1,4-1" ABCDE, "attackers=5 defenders=2", "1", "c"},
    {"d6,1/2,1/1,3/2,2/1,3/1" ABCDE, "attackers=6 defenders=4", "1", "c"},
    {"d6,1:2,1:1,1.5:1,2 to 1,3:1+" ABCDE, "attackers=7 defenders=4", "1", "c"},
    {"d6,0-49%,50-99%,100%,150%,200%+" ABCDE, "attackers=199 defenders=200", "1", "b"},
    {"d6,0-49%,50-99%,100%,150%,200%+" ABCDE, "attackers=3 defenders=2", "1", "d"},
    {"d6,<1:1,1:1,2:1,3:1,>3:1" ABCDE, "attackers=3 defenders=1", "1", "d"},
    {"d6,<1:1,1:1,2:1,3:1,>3:1" ABCDE, "attackers=3.01 defenders=1", "1", "e"},
    {"d6,01:02:00,01:01:00,2:01 AM,03:01,04:01" ABCDE, "column=2:1", "1", "c"},
    {"d6,1/2,1,2,3,4" ABCDE, "attackers=0.75", "1", "a"},
    {BANDS, "attackers=2.5", "1", "a"},
    {UP BANDS, "attackers=2.5", "1", "b"},
    {"columns,differences\nd6,0,1,2,3,4" ABCDE, "attackers=7 defenders=5", "1", "c"},

    {TERRAIN, "attackers=3 defenders=1 line=clear", "1", "d"},
    {TERRAIN, "attackers=3 defenders=1 line=Woods", "1", "c"},
    {TERRAIN, "attackers=1 defenders=1 line=woods", "1", "b"},
    {TERRAIN, "attackers=3 defenders=1", "1", "needs_choice"},
    {"clear,1:1,2:1\ndice,d6\nwoods,,2:1\ntown,3:1,4:1\n1-6,a,b\n", "column=2:1 line=clear", "1",
     "b"},

    /* From the fourth of five columns, 3 right stops at the edge unless the shifts are netted. */
    {ODDS, "column=2:1 right=3 left=2", "1", "e"},
    {"shifts,right-first\n" ODDS, "column=2:1 right=3 left=2", "1", "c"},
    {"shifts,left-first\n" ODDS, "column=1:1 right=2 left=3", "1", "c"},
    {ODDS, "column=1:1 left=9", "1", "a"},
    {CLOSED ODDS, "attackers=1 defenders=2", "1", "a"},
    {CLOSED ODDS, "attackers=1 defenders=2.01", "1", "not_allowed"},
    {CLOSED ODDS, "attackers=1 defenders=3 right=2", "1", "not_allowed"},
    {CLOSED ODDS, "attackers=1 defenders=2 left=1", "1", "not_allowed"},
    {CLOSED ODDS, "attackers=4.99 defenders=1", "1", "e"},
    {CLOSED ODDS, "attackers=5 defenders=1", "1", "win"},
    {CLOSED ODDS, "attackers=4 defenders=1 right=1", "1", "win"},

    {"Rounding: attacker\n" ODDS, "attackers=3 defenders=1", "1", "e"},
    {"rounding,attacker,see rule 7.2\n" ODDS, "attackers=3 defenders=1", "1", "e"},
    {"Gettysburg,1863\n" ODDS "See the notes overleaf\n", "attackers=3 defenders=1", "1", "d"},
    {"Dice,1:1\n1-3,a\n4-6,b\n", EVEN, "4", "b"},
    {"Die roll per attack,1:1\n1-3,a\n4-6,b\n", EVEN, "4", "b"},

    {"author,me\n" ODDS "Shifts: see rule 7\nDice: d6\n", "attackers=3 defenders=1", "1", "d"},
    {"d6" SIX_WIDE, "attackers=5", "2", "e"},
    {SIX_WIDE, "attackers=5", "2", "e"},
    {"Die / Stands" SIX_WIDE, "attackers=5", "2", "e"},
    {"Stands → Die ↓" SIX_WIDE, "attackers=5", "2", "e"},
    {"columns,bands\nStands" SIX_WIDE, "attackers=5", "2", "e"},
    {"Stands / Die,1,2,3\n1-6,a,b,c\n", "attackers=2", "5", "b"},
    {"d6,1:1\n1-6,Total\nlegend,defender_losses\nTotal,all\n", EVEN, "1", "Total"},

    {ROWS, EVEN "modifier=-1", "1", "a"},
    {ROWS, EVEN "modifier=-9", "1", "a"},
    {ROWS, EVEN "modifier=1", "3", "c"},
    {ROWS, EVEN "modifier=9", "6", "d"},
    {"below_rows,low\n" ROWS, EVEN "modifier=-1", "1", "a"},
    {"below_rows,low\n" ROWS, EVEN "modifier=-2", "1", "low"},
    {"above_rows,high\n" ROWS, EVEN "modifier=1", "6", "d"},
    {"above_rows,high\n" ROWS, EVEN "modifier=2", "6", "high"},
    {"d6,1:1\n-2 or less,a\n-1 to 0,b\n1+,c\n", EVEN "modifier=-2", "1", "b"},
    {"d6,1:1\n-2 or less,a\n-1 to 0,b\n1+,c\n", EVEN "modifier=-3", "1", "a"},
    {"roll,1:1\n2-6,a\n7-12,b\n", EVEN, "3,4", "b"},
    {D66, EVEN, "2,1", "b"},
    {D66, EVEN "modifier=1", "1,6", "b"},
    {D66, EVEN "modifier=-1", "3,1", "b"},
    {D66, EVEN "modifier=-3", "1,1", "a"},
    {D66, EVEN "modifier=3", "6,5", "d"},
    {"d10,1:1\n0,a\n1-9,b\n", EVEN, "0", "a"},
    {"d10,1:1\n1-9,a\n10,b\n", EVEN, "10", "b"},
    {"dice,d10 (0-9)\nd10,1:1\n0,a\n1-10,b\n", EVEN, "0", "a"},
    {"d100,1:1\n01-50,a\n51-00,b\n", EVEN, "100", "b"},
    {"d6,1:1\n1-3,Dr\n4-6,DR\n", EVEN, "4", "DR"},
    {"d6,1:1\n1-3,1/2/3\n4-6,10/20/30\n", EVEN, "4", "10/20/30"},
};

static json_t *combat(const ump_rules *rules, const char *request, const char *faces)
{
    char line[200];
    (void)snprintf(line, sizeof line, "combat %s", request);
    return ruling_json(rules, line, faces);
}

START_TEST(a_chart_is_read_at_the_right_cell)
{
    ump_rules *rules = with_chart(open_rules("crt"), "results", readings[_i].chart);
    json_t *ruling = combat(rules, readings[_i].request, readings[_i].faces);
    ck_assert_str_eq(
        text_at(ruling, json_at(ruling, "outcome.result") ? "outcome.result" : "status"),
        readings[_i].result);
    json_decref(ruling);
    ump_rules_free(rules);
}
END_TEST

/* The columns for 1, 2, 3 and so on against `defenders`, worked out from the headings. */
static const struct {
    const char *chart;
    int defenders;
    const char *columns;
} sweeps[] = {
    {ODDS, 4, "aaabbccddddddddee"},          {UP ODDS, 4, "aabbccddeeeeeeeee"},
    {NEAREST ODDS, 4, "aaabbccdddddeeeee"}, /* 3, 5, 7 and 12 are ties */
    {NEAREST ODDS, 5, "aaabbbccdddddddee"},  {BANDS, 1, "aabbbcccddddee"},
    {UP BANDS, 1, "aabbbcddddddee"},         {NEAREST BANDS, 1, "aabbbccdddddee"},
    {DIFFERENCES, 5, "aaabcddddee"},         {UP DIFFERENCES, 5, "aaabcddeeee"},
    {NEAREST DIFFERENCES, 5, "aaabcdddeee"},
};

START_TEST(every_boundary_falls_as_the_rounding_says)
{
    ump_rules *rules = with_chart(open_rules("crt"), "results", sweeps[_i].chart);
    char found[32] = "";
    for (int i = 0; sweeps[_i].columns[i]; i++) {
        char request[64];
        (void)snprintf(request, sizeof request, "attackers=%d defenders=%d", i + 1,
                       sweeps[_i].defenders);
        json_t *ruling = combat(rules, request, "1");
        found[i] = *text_at(ruling, "outcome.result");
        json_decref(ruling);
    }
    ck_assert_str_eq(found, sweeps[_i].columns);
    ump_rules_free(rules);
}
END_TEST

START_TEST(the_working_names_the_column_each_shift_and_the_row)
{
    ump_rules *rules = with_chart(open_rules("crt"), "results", "shifts,right-first\n" ODDS);
    json_t *ruling = combat(rules, "attackers=7 defenders=3 right=1 left=2", "5");
    char *steps = json_dumps(json_at(ruling, "steps"), 0);
    assert_contains(steps, "7 against 3: column 2:1");
    assert_contains(steps, "1 right: column 4:1");
    assert_contains(steps, "2 left: column 3:2");
    assert_contains(steps, "row 1-6 of column 3:2");
    free(steps);
    json_decref(ruling);
    ump_rules_free(rules);
}
END_TEST

/* With 1 added, the 36 throws of a d66 fall 5, 6, 23 and 2 to the rows. */
START_TEST(odds_count_the_throws_of_each_row)
{
    static const int throws[] = {5, 6, 23, 2};
    ump_rules *rules = with_chart(open_rules("crt"), "results", D66);
    json_t *odds = odds_json(rules, "combat " EVEN "modifier=1", NULL);
    json_t *outcomes = json_at(odds, "outcomes");
    ck_assert_int_eq(json_array_size(outcomes), LENGTH(throws));
    for (int i = 0; i < LENGTH(throws); i++) {
        json_t *outcome = json_array_get(outcomes, i);
        ck_assert_double_eq_tol(number_at(outcome, "probability"),
                                throws[*text_at(outcome, "outcome.result") - 'a'] / 36.0, 1e-12);
    }
    json_decref(odds);
    ump_rules_free(rules);
}
END_TEST

#define RESULTS "d6,1:1\n1,AE\n2,half\n3,EX\n4-6,D9\n"
#define MEANINGS                                                                              \
    ",attacker_losses,defender_losses,defender_state\nAE,all\nhalf,,half,retreats\nEX,equal," \
    "all\nD9,,9\n"

static const char *const legends[] = {RESULTS "legend" MEANINGS, RESULTS "Legend\nresult" MEANINGS};

/* Of 8 against 5, the attacker loses 8, 0, 5, 0, 0, 0 and the defender 0, 3, 5, 5, 5, 5. */
START_TEST(a_legend_gives_losses_and_states)
{
    ump_rules *rules = with_chart(open_rules("crt"), "results", legends[_i]);
    json_t *odds = odds_json(rules, "combat attackers=8 defenders=5", NULL);
    ck_assert_double_eq_tol(number_at(odds, "mean.attacker_losses"), 13 / 6.0, 1e-12);
    ck_assert_double_eq_tol(number_at(odds, "mean.defender_losses"), 23 / 6.0, 1e-12);
    json_t *ruling = combat(rules, "attackers=8 defenders=5", "2");
    ck_assert_str_eq(text_at(ruling, "outcome.defender_state"), "retreats");
    json_decref(ruling);
    json_decref(odds);
    ump_rules_free(rules);
}
END_TEST

#define TWO "d6,1:1,2:1\n"

static const struct {
    const char *chart, *fault;
} faults[] = {
    {TWO "1-2,a,b\n4-6,a,b\n", "line 3, cell 1: the row for a roll of 3 is missing"},
    {TWO "2-6,a,b\n", "line 2, cell 1: the row for a roll of 1 is missing"},
    {TWO "1-4,a,b\n", "line 2, cell 1: the rows for the rolls 5 to 6 are missing"},
    {TWO "1-3,a,b\n3-6,a,b\n", "line 3, cell 1: '3-6' repeats a roll"},
    {TWO "1-3,a,b\n\n4-6,a\n", "line 4, cell 3: is empty"},
    {TWO "1-6,a,b,c\n", "line 1, cell 4: has no heading"},
    {TWO "1-6,a,\"b\n", "line 2, cell 3: opens a quote"},
    {TWO "2-Jan,a,b\n3-6,a,b\n", "line 2, cell 1: '2-Jan' is a date"},
    {TWO "45293,a,b\n3-6,a,b\n", "line 2, cell 1: '45293' is the number of a date"},
    {TWO "1-6,a,45293\n", "line 2, cell 3: '45293' is the number of a date"},
    {TWO "1-6,01/02/24,b\n", "line 2, cell 2: '01/02/24' is a date"},
    {TWO "1-6,2024-01-02,b\n", "line 2, cell 2: '2024-01-02' is a date"},
    {TWO "1-6,#NAME?,b\n", "line 2, cell 2: '#NAME?' is an error"},
    {TWO "1-6,a,b\nrounding,nearest\n", "line 3: is a setting, which goes above"},
    {TWO "1-6,a,b\nlegend,defender_losses\na,1\n", "line 2, cell 3: unknown result 'b'"},
    {TWO "1-5,a,b\nlegend,defender_losses\na,1\n", "line 2, cell 3: unknown result 'b'"},
    {"d6,1-Feb,3-Apr\n1-6,a,b\n", "line 1, cell 3: '3-Apr' is a date"},
    {"d6,45293,45355\n1-6,a,b\n", "line 1, cell 2: '45293' may be a date"},
    {"d6,0.0423611,0.0840278\n1-6,a,b\n", "line 1, cell 2: '0.0423611' is the number of a time"},
    {"d6,0,1,2\n1-6,a,b,c\n", "'columns,differences'"},
    {"d6,1:2,2:1,1:1\n1-6,a,b,c\n", "line 1, cell 4: '1:1' does not come after '2:1'"},
    {"clear,1:1,2:1,3:1\nwoods,2:1,x,y\ntown,3:1,4:1,5:1\n1-6,a,b,c\n", "line 2, cell 3: 'x'"},
    {"roll,1:1\n0-3,a\n4-7,b\n", "add a line such as 'dice,d6'"},
    {"d10,1:1\n0-3,a\n4-10,b\n", "'dice,d10 (0-9)' or 'dice,d10 (1-10)'"},
    {"d6+1,1:1\n1-6,a\n", "the row for a roll of 7 is missing"},
    {"2d6kh3,1:1\n1-12,a\n",
     "character 6, '3': from one to all of the dice may be kept, as in 4d6kh3"},
    {"dice,d6-d6\nd6+d6,1:1\n12 or less,a\n", "names other dice"},
    {"\"d{hit,miss}\",1:1\n1-6,a\n", "asks for something other"},
    {"dice,2d6\n" TWO "1-12,a,b\n", "line 2, cell 1: names other dice"},
    {"roundng,nearest\n" ODDS, "Did you mean 'rounding'?"},
    {"rounding,sideways\n" ODDS, "line 1, cell 2: unknown rounding 'sideways'"},
    {UP NEAREST ODDS, "line 2, cell 1: repeats the setting 'rounding'"},
    {TWO "1-3,a,b\nhigh,a,b\n", "line 3, cell 1: 'high' is not a roll"},
    {"dice,several\n" ODDS, "line 1, cell 2: 'several' names no dice"},
    {"dice,d6*d4\nroll,1:1\n1-24,a\n", "line 1, cell 2: 'd6*d4' asks for something other"},
    {"d6!\nroll,1:1\n1+,a\n", "line 1, cell 1: 'd6!' asks for something other"},
    {"Throw a d8 for each attack\nroll,1:1\n1-5,a\n6+,b\n", "other than a throw of d6"},
    {"2 dice,1:1\n1-6,a\n", "'2 dice' asks"},
    {"2W6,1:1\n1-5,a\n6+,b\n", "'2W6' asks"},
    {"dice,d6,+1\n" ODDS, "line 1, cell 3: '+1' follows the value of 'dice'"},
    {"rounding,nearest,shifts,left-first\n" ODDS, "line 1, cell 3: 'shifts' follows the value"},
    {"rounding nearest\n" ODDS, "line 1, cell 1: 'rounding nearest' looks like a setting"},
    {"roundng: nearest\n" ODDS, "Give it as 'rounding,nearest'"},
    {ODDS "below_columns: not-allowed\n", "line 3, cell 1: 'below_columns: not-allowed' looks"},
    {"retreat,always\n" ODDS, "unknown setting 'retreat'. Choose from: dice, columns"},
    {"Modifier,+1\n" ODDS, "unknown setting 'Modifier'"},
    {TWO "1-6,a,b\n7+;b;b\n", "line 3, cell 1: '7+;b;b' looks like a whole row in one cell"},
    {"d6;1.000;2.000\n1-6;a;b\n", "line 1, cell 2: '1.000' may have thousands or decimals"},
    {"Stands / Roll" SIX_WIDE, "line 1, cell 1: the rolls may run along the top"},
    {"Stands" SIX_WIDE, "put just 'd6' in this corner cell"},
    {"Die → Stands ↓" SIX_WIDE, "along the top"},
    {"columns,bands\nStands vs d6" SIX_WIDE, "along the top"},
    {"Stands / Die,1,2,3,4,5,6,7\n1-6,a,b,c,d,e,f,g\n", "along the top"},
    {"Stands,1 or less,2-5,6+\n1-6,a,b,c\n", "along the top"},
    {"Stands,2-6,7,8-12\n1-6,a,b,c\n", "along the top"},
    {",Die roll\n" SIX_WIDE, "along the top"},
    {"Volleys (average die)\nDie,1:1\n1-6,a\n", "other than a throw"},
    {"AvD,1:1\n1-6,a\n", "'AvD' asks"},
    {"Av. dice,1:1\n1-6,a\n", "'Av. dice' asks"},
    {"Best of two,1:1\n1-6,a\n", "'Best of two' asks"},
    {"Highest die,1:1\n1-6,a\n", "'Highest die' asks"},
    {ODDS "Rounding: to the attacker's advantage\n", "looks like a setting"},
    {"Stands / Die,1-3,4-6\n1-4,a,b\n5-10,b,c\n", "along the top"},
    {TWO "1-6,a,b\nlegend,defender_losses\na,1\nb,2\nTotal,3\n", "line 6, cell 1: 'Total' looks"},
    {TWO "1-6,a,a\nlegend,attacker_losses,defender_losses\na,equal,equal\n", "line 4: each side"},
    {"d6,notes\n1-6,a\n", "mine.csv"},
    {"", "holds no chart"},
};

START_TEST(a_fault_is_named_with_its_place)
{
    scratch_file("mine.csv", faults[_i].chart);
    assert_refused("check mine.csv", faults[_i].fault);
}
END_TEST

/* With the faces of a throw of 5 or more, or NULL if the corner must be refused. */
static const struct {
    const char *corner, *faces;
} corners[] = {{"Roll (2d6)", "3,4"},
               {"2d6 (2-12)", "3,4"},
               {"d6 + DRM", "5"},
               {"d6*", "5"},
               {"d66 (2d6)", "1,1"},
               {"1 d6", "5"},
               {"Table 3 - d6", "5"},
               {"Men per yard / d6", "5"},
               {"d6 (7.2)", "5"},
               {"d10 (0-9)", "9"},
               {"d6 (-1 in woods)", "5"},
               {"d6 (higher is better)", "5"},
               {"2d6 (max 12)", "3,4"},
               {"d6 (1 = worst)", "5"},
               {"Table 4 d6", "5"},
               {"1815 d6", "5"},
               {"Die roll (d6!2)", "6,1"},
               {"dAv", "5"},
               {"\"d{1,1,2,9}\"", "9"},
               {"5d6", "11111"},
               {"d6 (+1)", NULL},
               {"\"d6 (2,3,3,4,4,5)\"", NULL},
               {"d6+d4", "1,4"},
               {"d6-d6", "6,1"},
               {"d6!", NULL},
               {"d6 + 1", "4"},
               {"d6x10", NULL},
               {"d6/2", NULL},
               {"2d6kh1", "1,5"},
               {"2 d6", NULL},
               {"two d6", NULL},
               {"7-d6", "2"},
               {"best of 2d6", NULL},
               {"2d6 (take the better)", NULL},
               {"2d6 (worse die)", NULL},
               {"2d6 (pick one)", NULL},
               {"2d6 (choose 1)", NULL},
               {"d6 (roll again and add on a 6)", NULL},
               {"d6 (roll again on 6)", NULL},
               {"d6 (sixes rerolled)", NULL},
               {"d6 (adv)", NULL},
               {"d6 (w/ disadv.)", NULL},
               {"d6 (4 or better)", "5"},
               {"d6 (the more the better)", "5"},
               {"d6 (pick one column)", "5"},
               {"d6 (roll again for each gun)", "5"},
               {"Adv. guard d6", "5"},
               {"d6 against infantry", "5"},
               {"d6 (0-5)", NULL},
               {"d6 or d8", NULL},
               {"d6+d%", "1,40"}};

START_TEST(dice_are_thrown_as_written_or_refused)
{
    char chart[100];
    (void)snprintf(chart, sizeof chart, "%s,1:1\n4 or less,low\n5+,high\n", corners[_i].corner);
    if (!corners[_i].faces) {
        scratch_file("mine.csv", chart);
        assert_refused("check mine.csv", "line 1, cell 1: '");
        assert_refused("odds crt combat column=1:1 --chart results=mine.csv", ", as in ");
        return;
    }
    ump_rules *rules = with_chart(open_rules("crt"), "results", chart);
    json_t *ruling = combat(rules, EVEN, corners[_i].faces);
    ck_assert_str_eq(text_at(ruling, "outcome.result"), "high");
    ck_assert_ptr_null(json_at(ruling, "unused_dice"));
    json_decref(ruling);
    ump_rules_free(rules);
}
END_TEST

static const struct {
    const char *chart, *says;
} advice[] = {{"d{2,3,3,4,4,5},1:1\n2-3,a\n4-5,b\n", "Put quotes round"},
              {"dice,d{2,3,3,4,4,5}\nroll,1:1\n2-3,a\n4-5,b\n", "Put quotes round"},
              {"Average die,1:1\n2-3,a\n4-5,b\n", "as in dAv for"},
              {"Average die,1:1\n1-6,a\n", "as in dAv for"},
              {"d8 (advantage),1:1\n1-8,a\n", "as in 2d8kh1 to"},
              {"2d6 (difference),1:1\n0-5,a\n", "as in d6 - d6 for"},
              {"best of 2d6,1:1\n1-6,a\n", "as in 2d6kh1 to"},
              {"d6 (roll again on 6),1:1\n1+,a\n", "as in d6!2 for"},
              {"d6!2,1:1\n1-4,a\n7+,b\n", "a roll of 5 is missing"},
              {"d6!2,1:1\n1-5,a\n7-11,b\n13-17,c\n", "a roll of 18 is missing"},
              {"\"d{0,5} - d{0,2}\",1:1\n-2,a\n0,b\n5,c\n", "a roll of 3 is missing"}};

START_TEST(a_slip_in_the_dice_gets_one_fault_that_says_what_to_write)
{
    scratch_file("mine.csv", advice[_i].chart);
    struct run run = run_umpire("check mine.csv");
    assert_contains(run.err, advice[_i].says);
    ck_assert_str_eq(strchr(run.err, '\n'), "\n");
    free_run(&run);
}
END_TEST

static const struct {
    const char *chart, *faces;
} gapped[] = {{"d6!2,1:1\n1-5,a\n7-11,b\n13+,c\n", "5"},
              {"\"2d{1,3}\",1:1\n2,a\n4,b\n6,c\n", "1,1"},
              {"\"3d{1,5}kh2\",1:1\n2,a\n6,b\n10,c\n", "1,1,1"},
              {"\"d{0,5} - d{0,2}\",1:1\n-2,a\n0,b\n3,c\n5,d\n", "0,2"}};

START_TEST(a_total_that_cannot_come_up_needs_no_row)
{
    ump_rules *rules = with_chart(open_rules("crt"), "results", gapped[_i].chart);
    json_t *ruling = combat(rules, EVEN "modifier=1", gapped[_i].faces);
    ck_assert_str_eq(text_at(ruling, "outcome.result"), "b");
    assert_contains(text_at(ruling, "steps.4.text"), "the next higher row is read");
    json_decref(ruling);
    ump_rules_free(rules);
}
END_TEST

START_TEST(a_legend_takes_no_heading_or_fence_for_a_result)
{
    ump_rules *rules = with_chart(open_rules("crt"), "results",
                                  "```csv\nd6,1:1\n1-3,No effect\n4-6,Hit\nlegend,defender_losses\n"
                                  "Light results\nNo effect\nHit,1\nMiss\n```\n");
    char *csv = ump_rules_render_chart(rules, "results", UMP_CSV, NULL);
    ck_assert_str_eq(strstr(csv, "defender_state\n"),
                     "defender_state\nNo effect,,,,\nHit,,1,,\nMiss,,,,\n");
    ump_free(csv);
    ump_rules_free(rules);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_chart_is_read_at_the_right_cell, 0, LENGTH(readings));
    tcase_add_loop_test(tests, every_boundary_falls_as_the_rounding_says, 0, LENGTH(sweeps));
    tcase_add_test(tests, the_working_names_the_column_each_shift_and_the_row);
    tcase_add_test(tests, odds_count_the_throws_of_each_row);
    tcase_add_loop_test(tests, a_legend_gives_losses_and_states, 0, LENGTH(legends));
    tcase_add_loop_test(tests, dice_are_thrown_as_written_or_refused, 0, LENGTH(corners));
    tcase_add_loop_test(tests, a_slip_in_the_dice_gets_one_fault_that_says_what_to_write, 0,
                        LENGTH(advice));
    tcase_add_loop_test(tests, a_total_that_cannot_come_up_needs_no_row, 0, LENGTH(gapped));
    tcase_add_test(tests, a_legend_takes_no_heading_or_fence_for_a_result);
    tcase_add_loop_test(tests, a_fault_is_named_with_its_place, 0, LENGTH(faults));
}
