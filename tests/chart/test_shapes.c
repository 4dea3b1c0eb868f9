/* The shapes in which charts are printed. Each expected cell is read off the chart by eye. */
#include "chart/combats.h"

#define FOUR_TO_TWO "attackers=4 defenders=2"
#define ODDS_ROWS "1-3,a,b,c\n4-6,d,e,f\n"
#define FALLING "d6,3:1,2:1,1:1\n" ODDS_ROWS
#define SIDEWAYS "Odds,1,2,3,4,5,6\n1:1,a,a,b,b,c,c\n2:1,d,d,e,e,f,g\n"
#define SQUARE "Guns / Die,1,2,3,4,5,6\n1-2,a,a,b,b,c,c\n3-6,d,d,e,e,f,g\n"
#define RANGES "d66,Bent,Snapped\n1:1,35-52,53-66\n2:1,22-36,41-66\n"
#define NEEDED "d10 (1-10),1-2,3-6,7+\nClose,7,5,3\nLong,-,9,6\n"
#define PAIRS "d6,\"-4,-3\",-2/-1,0,\"+1,+2\",\"+3,4\",+5+\n1-6,a,b,c,d,e,f\n"
#define WHOLE "rounding,whole\nd6,1:3,1:2,1:1,2:1,3:1\n1-6,a,b,c,d,e\n"

static const combat_case shapes[] = {
    {"d6,Raw,Seasoned\n1-4,a,b\n5-6,c,d\n", "column=seasoned", "5", "Result d"},
    {"d6,Raw,Seasoned\n1-4,a,b\n5-6,c,d\n", "column=raw right=1", "1", "Result b"},
    {"d6,Raw,Seasoned\n1-4,a,b\n5-6,c,d\n", "", NULL,
     "A player must set column to Raw or Seasoned"},
    {"2d6,Weather\n2-9,Fair\n10-12,Fog\n", "modifier=1", "4,5", "Result Fog"},
    {"columns,bands\nd6,0,1-2,3+\n" ODDS_ROWS, "attackers=0", "4", "Result d"},
    {"d6,0,1-2,3+\n" ODDS_ROWS, "attackers=0.5", "1", "Result a"},
    {"d6,1,2,3+\n" ODDS_ROWS, "attackers=0", NULL,
     "Not allowed: the chart has no column for a strength of 0"},
    {"d6,1:2,1:1,2:1\n" ODDS_ROWS, "attackers=1 defenders=0", "1", "Result c"},
    {"d6,1:2,1:1,2:1\n" ODDS_ROWS, "attackers=0 defenders=1", "1", "Result a"},

    {FALLING, "attackers=5 defenders=2", "1", "Result b"},
    {FALLING, "attackers=9 defenders=1", "1", "Result a"},
    {FALLING, FOUR_TO_TWO " right=1", "1", "Result c"},
    {"below_columns,not-allowed\n" FALLING, FOUR_TO_TWO " right=2", NULL,
     "Not allowed: the chart allows no attack below its columns"},
    {"below_columns,not-allowed\n" FALLING, FOUR_TO_TWO " left=2", "1", "Result a"},
    {"d6,5-6,3-4,1-2\n" ODDS_ROWS, "attackers=2", "1", "Result c"},
    {"d6,9+,4-8,1-3\n" ODDS_ROWS, "attackers=12", "1", "Result a"},
    {"d6,+2,0,-2\n" ODDS_ROWS, "attackers=3 defenders=4", "1", "Result c"},
    {"d6,2-3,1-1\n1-6,a,b\n", "attackers=3 defenders=3", "1", "Result b"},

    {SIDEWAYS, FOUR_TO_TWO, "6", "Result g"},
    {SIDEWAYS, FOUR_TO_TWO " left=1", "3", "Result b"},
    {"Odds,1-2,3-6\n1-2,a,b\n1-1,c,d\n2-1,e,f\n", "attackers=1 defenders=1", "3", "Result d"},
    {"Class,2-6,7,8-12\nRaw,a,b,c\nOld,d,e,f\n", "column=Old", "3,4", "Result e"},
    {"rolls,across\n" SQUARE, "attackers=3", "5", "Result f"},
    {"rolls,down\n" SQUARE, "attackers=3", "5", "Result e"},

    {"1:2,1:1,2:1,Die\na,b,c,1-3\nd,e,f,4-6\n", FOUR_TO_TWO, "4", "Result f"},
    {"1-2,3+,2d6\n0,1,2-7\n2,3,8-12\n", "attackers=2", "4,4", "Result 2"},
    {"Die,1:1,2:1,Die\n1-3,a,b,1-3\n4-6,c,d,4-6\n", FOUR_TO_TWO, "4", "Result d"},
    {"d6,Raw,Old,\n1-3,a,b,1-3\n4-6,c,d,4-6\n", "column=Old right=1", "4", "Result d"},

    {RANGES, FOUR_TO_TWO, "2,1", "Result -"},
    {RANGES, FOUR_TO_TWO, "3,6", "Result Bent"},
    {RANGES, FOUR_TO_TWO " modifier=1", "3,6", "Result Snapped"},
    {RANGES, FOUR_TO_TWO " modifier=2", "6,6", "Result Snapped"},
    {"d6,1:1,2:1\nBent,3-5,2-3\nSnapped,6,4-6\n", FOUR_TO_TWO, "4", "Result Snapped"},
    {"rolls,in-cells\nd6,Bent,Snapped\n1-3,4+,6+\n4+,2+,5+\n", "attackers=4", "5",
     "Result Snapped"},
    {"rolls,in-cells\nd6,Bent,Snapped\n1-3,4+,6+\n4+,2+,5+\n", "attackers=4", "4", "Result Bent"},

    {NEEDED, "attackers=4 line=Long", "9", "Result Hit"},
    {NEEDED, "attackers=4 line=Long", "8", "Result Miss"},
    {NEEDED, "attackers=1 line=Long", "10", "Result Miss"},
    {NEEDED, "attackers=7 line=Close right=1", "3", "Result Hit"}, /* it stays on its own line */
    {NEEDED, "attackers=1 line=Long left=1", "10", "Result Miss"},
    {NEEDED "legend,defender_losses\nHit,2\n", "attackers=7 line=Close", "2", "Result Miss"},
    {"rolls,or-less\nd6,1-2,3+\nClose,3,5\nLong,1,2\n", "attackers=3 line=Long", "2", "Result Hit"},
    {"rolls,or-less\nd6,1-2,3+\nClose,3,5\nLong,1,2\n", "attackers=3 line=Long", "3",
     "Result Miss"},
    {"d6,To hit\nClose,3+\nLong,5+\n", "column=Long", "5", "Result Hit"},
    {"rolls,or-more\nd6,Bow,Sling\nClose,3,4\nLong,5,6\n", "column=Sling line=Long", "5",
     "Result Miss"},

    {PAIRS, "attackers=1 defenders=4", "1", "Result a"},
    {PAIRS, "attackers=1 defenders=3", "1", "Result b"},
    {PAIRS, "attackers=3 defenders=1", "1", "Result d"},
    {PAIRS, "attackers=4 defenders=1", "1", "Result e"},
    {"d6;0;+0,5;+1,5\n1-6;a;b;c\n", "attackers=2.5 defenders=2", "1", "Result b"},
    {"d6,1:1\n\"1,2,3\",a\n4 or 5,b\n6,c\n", FOUR_TO_TWO, "5", "Result b"},

    {"d6,1-2,3-6,7+\nPowder,1 keg,2 kegs,5 kegs\n" ODDS_ROWS, "attackers=3", "4", "Result e"},
    {"d6,1-2,3-6,7+\n#Powder,1,2,5\n" ODDS_ROWS, "attackers=3", "4", "Result e"},
    {"d6,1:2,1:1,2:1\n" ODDS_ROWS "a = falls back, b = stands, c = follows up\n"
     "In fog, halve the attack\nd,Both sides stand\n",
     FOUR_TO_TWO, "1", "Result c"},
    {"d6,1:1\n1-6,a\nlegend,defender_losses\na,1\nLosses come off at once, as the owner likes\n",
     FOUR_TO_TWO, "1", "Result a, defender loses 1"},
    {"## Melee\n| Die | 1:1 | 2:1 |\n|---|---|---|\n| 1-6 | a | b |\n", FOUR_TO_TWO, "1",
     "Result b"},
    {"Die  1-1  2-1\n1-6  a    b\n", FOUR_TO_TWO, "1", "Result b"},

    {WHOLE, "attackers=10 defenders=4", "1", "Result e"},
    {WHOLE, "attackers=9 defenders=4", "1", "Result d"},
    {WHOLE, "attackers=10 defenders=14", "1", "Result c"},
    {WHOLE, "attackers=10 defenders=15", "1", "Result b"},
    {WHOLE, "attackers=4 defenders=10", "1", "Result a"},

    /* These titles start as settings do. */
    {"Fire: small arms\nFirst,Edition\nd6,1:1\n1-6,a\n", FOUR_TO_TWO, "1", "Result a"},
    {"Fire,1:1,2:1\n1-3,a,b\n4-6,c,d\n", FOUR_TO_TWO, "1", "Result b"},
};

START_TEST(each_shape_is_read_at_the_right_cell)
{
    assert_combat(shapes[_i]);
}
END_TEST

static const refusal unclear[] = {
    {SQUARE, "'rolls,across'"},
    {"d6,Bent,Snapped\n1-3,4-5,6\n4-6,2-3,4-6\n",
     "'rolls,down' if the rolls run down its side, or 'rolls,in-cells'"},
    {"d6,1,2,3,4,5,6\nClose,6,5,4,3,2,2\nLong,6,6,5,4,3,3\n",
     "'rolls,across' if the rolls run along the top, or 'rolls,or-more'"},
    {"d6,1-2,3+\nClose,3,5\nLong,1,2\n", "'rolls,or-less'"},
    {"d6,Bow,Sling\nClose,3,4\nLong,5,6\n", "'rolls,in-cells' if the headings are results"},
    {"Range,1-2,3+\nClose,5,3\nLong,6,5\n", "must name its dice"},
    {"d10,1-2,3+\nClose,5,3\nLong,6,5\n", "'dice,d10 (0-9)'"},
    {"rolls,in-cells\nd6,Bent,Snapped\n1:1,3-5,5-6\n", "line 3, cell 3: '5-6' repeats a roll"},
    {"rolls,or-more\nd6,1-2,3+\nClose,5,x\n", "line 3, cell 3: 'x' is not a roll"},
    {"Die,1:1,2:1,Die\n1-3,a,b,1-2\n4-6,c,d,4-6\n", "line 2, cell 4: '1-2' is not the roll"},
    {"Odds,1,2,3,4,5,6\n1:1,a,a,b,b,c,c\n2:1,d,d,,e,f,g\n", "line 3, cell 4: is empty"},
    {"Odds,1,2,3,4,5,6\n1:1,a,a,b,b,c,c\n2:l,d,d,e,e,f,g\n", "line 3, cell 1: '2:l' is not odds"},
    {"rounding,whole\nd6,1-2,3+\n1-6,a,b\n", "'rounding,whole' is for odds"},
    {"rolls,acros\nd6,1:1\n1-6,a\n", "Did you mean 'across'?"},
    /* A slip in a roll is no note. */
    {"d6,1:1,2:1\nnought or less,a,b\n1-6,a,b\n", "line 2"},
    {"d6,1:1,2:1\n1-6,a,b\nseven or more,a,b\n", "line 3, cell 1: 'seven or more' is not a roll"},
};

START_TEST(a_shape_that_is_unclear_is_refused_with_what_settles_it)
{
    assert_chart_refused(unclear[_i]);
}
END_TEST

static const refusal explained[] = {
    {FALLING, "They fall from left to right"},
    {SIDEWAYS, "Its rolls run along the top"},
    {NEEDED, "Close       7    5    3"},
    {NEEDED, "least roll"},
    {"d6,1-2,3+\nPowder,1 keg,2 kegs\n1-6,a,b\nIn fog, halve it\n",
     "change no ruling:\n  Powder: 1 keg, 2 kegs\n  In fog, halve it\n"},
};

START_TEST(check_says_how_a_shape_was_read)
{
    scratch_file("mine.csv", explained[_i].chart);
    expect_command("check mine.csv", 0, explained[_i].says);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_shape_is_read_at_the_right_cell, 0, LENGTH(shapes));
    tcase_add_loop_test(tests, a_shape_that_is_unclear_is_refused_with_what_settles_it, 0,
                        LENGTH(unclear));
    tcase_add_loop_test(tests, check_says_how_a_shape_was_read, 0, LENGTH(explained));
}
