/* A request on each row of a spreadsheet. In Tucker, a 3 or 4 costs one figure and a 5 or 6 two. */
#include "loading.h"

#define HEADER "ruleset,action,weapon,attackers,range,dice\n"
#define ROW "tucker,fire,rifled,2,7.5,3 5\n"
#define FIRE "--ruleset tucker --action fire"

/* The replies under --json, as a list. */
static json_t *replies(const char *csv, const char *options, int status)
{
    char arguments[200];
    (void)snprintf(arguments, sizeof arguments, "batch %s --json %s", scratch_file("rows.csv", csv),
                   options);
    struct run run = run_umpire(arguments);
    ck_assert_msg(run.status == status, "exit %d: %.1000s%.1000s", run.status, run.out, run.err);
    json_t *list = json_array();
    for (char *line = strtok(run.out, "\n"); line; line = strtok(NULL, "\n"))
        json_array_append_new(list, parse_json(line));
    free_run(&run);
    return list;
}

static const struct {
    const char *csv, *options;
} same[] = {
    {HEADER ROW, ""},
    {"\xEF\xBB\xBFTurn "
     "3\r\n\r\nRuleset;Action;Weapon;Stands;Range;Dice\r\nTucker;Fire;Rifled;2;7,5;3,5\r\n",
     ""},
    {"dice,,range,attackers,weapon\n\"3,5\",,7.5\",2.0,rifled\n,,,,\n", FIRE},
    {"id,weapon,attackers,range,dice,Remarks,#mine\n7,rifled,2,7.5,3 5,at dawn,x\n", FIRE},
    {"weapon,attackers,range,morale,dice\nrifled,2,7.5,FALSE,3 5\n", FIRE},
};

START_TEST(a_row_reads_the_same_however_it_is_saved)
{
    json_t *list = replies(same[_i].csv, same[_i].options, 0);
    ck_assert_int_eq(json_array_size(list), 1);
    ck_assert_double_eq(number_at(list, "0.outcome.defender_losses"), 3);
    ck_assert_ptr_null(json_at(list, "0.warning"));
    json_decref(list);
}
END_TEST

static const struct {
    const char *row, *cause;
} bad[] = {
    {"tucker,fire,rifle,2,7.5,3 5\n", "Did you mean 'rifled'?"},
    {"tucker,fier,rifled,2,7.5,3 5\n", "Did you mean 'fire'?"},
    {"tuker,fire,rifled,2,7.5,3 5\n", "Did you mean 'tucker'?"},
    {"tucker,fire,rifled,2\n", "is missing"},
    {"tucker,fire,rifled,2,7-May,3 5\n", "is a date"},
    {"tucker,fire,rifled,2,7.5,3 5,x\n", "under no heading"},
    {"tucker,fire,\"rifled,2,7.5,3 5\n", "never closes"},
    {"tucker,fire,\"rifled\" musket,2,7.5,3 5\n", "'\"rifled\" musket'"},
    {"tucker,fire,rifled,2,7.5,3 9\n", "9"},
};

START_TEST(a_bad_row_is_reported_in_place)
{
    char csv[400];
    (void)snprintf(csv, sizeof csv, HEADER ROW "%s" ROW, bad[_i].row);
    json_t *list = replies(csv, "", 2);
    ck_assert_int_eq(json_array_size(list), 3);
    ck_assert_double_eq(number_at(list, "1.line"), 3);
    assert_contains(text_at(list, "1.error.message"), bad[_i].cause);
    ck_assert_double_eq(number_at(list, "2.outcome.defender_losses"), 3);
    json_decref(list);
}
END_TEST

START_TEST(a_forbidden_row_is_an_answer_but_too_few_dice_are_not)
{
    json_t *list = replies(HEADER "tucker,fire,rifled,2,99,3 5\n", "", 0);
    ck_assert_str_eq(text_at(list, "0.status"), "not_allowed");
    json_decref(list);
    list = replies(HEADER "tucker,fire,rifled,2,7.5,3\n" ROW, "", 3);
    ck_assert_str_eq(text_at(list, "0.status"), "needs_dice");
    json_decref(list);
}
END_TEST

#define NOTED "note,weapon,attackers,range,dice\n"
#define LATER "b,rifled,2,7.5\",3 5\n\"c, d\",rifled,2,7.5,3 5\n"

static const struct {
    const char *csv, *first;
} stray_quotes[] = {
    {NOTED "\"Left\" wing,rifled,2,7.5,3 5\n" LATER, "resolved"},
    {NOTED "\"Left wing,rifled,2,7.5,3 5\n" LATER, "error"},
    {NOTED "\",rifled,2,7.5,3 5\n\",rifled,2,7.5,3 5\nc,rifled,2,7.5,3 5\n", "error"},
};

START_TEST(a_stray_quote_costs_no_other_row)
{
    json_t *list = replies(stray_quotes[_i].csv, FIRE, _i ? 2 : 0);
    ck_assert_int_eq(json_array_size(list), 3);
    ck_assert_str_eq(text_at(list, "0.status"), stray_quotes[_i].first);
    ck_assert_double_eq(number_at(list, "2.line"), 4);
    ck_assert_double_eq(number_at(list, "2.outcome.defender_losses"), 3);
    json_decref(list);
}
END_TEST

static const struct {
    const char *csv, *options, *warning;
} unread[] = {
    {NOTED ",rifled,2,7.5,3 5 6 2\n", FIRE, "Unused dice: 6, 2"},
    {NOTED ",rifled,2,7.5,3 5\n", FIRE " --odds", "Odds take no dice"},
    {"weapon,attackers,range,dice,seed\nrifled,2,7.5,3 5,8\n", FIRE, "The seed is not used"},
    {"weapon,attackers,range,status,verdict,error,warning,morale\nrifled,2,7.5,,,,,yes\n", FIRE,
     "'yes' under 'morale' is not read"},
    {"note,dice\nLeft wing\n", "--ruleset tucker --action morale", "If it is a heading"},
    {NOTED "Blue total,rifled,2,7.5\n", FIRE, "If it is a total"},
    {NOTED "\"Left,rifled,1,2,6\nRight\",rifled,2,7.5,3 5\n", FIRE, "Cell 1: its quotes take in"},
};

START_TEST(what_plays_no_part_in_a_row_is_named)
{
    json_t *list = replies(unread[_i].csv, unread[_i].options, 0);
    assert_contains(text_at(list, "0.warning"), unread[_i].warning);
    json_decref(list);
}
END_TEST

START_TEST(the_warning_is_the_last_column)
{
    scratch_file("rows.csv", NOTED "a,rifled,2,7.5,3 5 6\nb,rifled,2,7.5,3 5\n");
    struct run run = run_umpire("batch rows.csv " FIRE);
    assert_contains(run.out, ",thrown,seed_used,basis,error,warning\n");
    assert_contains(run.out, ",,Unused dice: 6\nb,");
    ck_assert_str_eq(run.out + strlen(run.out) - strlen(",,\n"), ",,\n");
    free_run(&run);
}
END_TEST

START_TEST(a_total_is_refused_and_a_fence_is_no_row)
{
    json_t *list = replies("```\nnote,attackers,defenders\na,4,2\nb,3,1\nTotal,7,3\n```\n",
                           "--ruleset crt --action combat", 2);
    ck_assert_int_eq(json_array_size(list), 3);
    assert_contains(text_at(list, "2.error.message"), "'Total' looks like a total");
    json_decref(list);
}
END_TEST

START_TEST(each_row_has_its_own_seed)
{
    json_t *list =
        replies("weapon,attackers,range,seed\nrifled,9,1,\nrifled,9,1,\nrifled,9,1,102\n",
                FIRE " --seed 100", 0);
    ck_assert_str_eq(text_at(list, "0.seed"), "102");
    ck_assert_str_eq(text_at(list, "1.seed"), "103");
    ck_assert(json_equal(json_at(list, "0.dice"), json_at(list, "2.dice")));
    json_decref(list);
}
END_TEST

START_TEST(odds_follow_the_rules_in_force)
{
    json_t *list = replies(HEADER ROW, "--odds --set casualties.high.lost=5", 0);
    ck_assert_double_eq_tol(number_at(list, "0.mean.defender_losses"), 2 * (0 + 1 + 5) / 3.0,
                            1e-12);
    json_decref(list);
}
END_TEST

START_TEST(the_output_is_safe_to_open_and_runs_again)
{
    scratch_file("rows.csv", "note,weapon,attackers,range,dice\n=1+1,rifled,2,7.5,3 5\n");
    struct run first = run_umpire("batch rows.csv " FIRE);
    assert_contains(first.out, "\n'=1+1,rifled,2,7.5,3 5,resolved,3 figures lost,3,");
    scratch_file("again.csv", first.out);
    struct run second = run_umpire("batch again.csv " FIRE);
    ck_assert_str_eq(second.out, first.out);
    free_run(&second);
    free_run(&first);
}
END_TEST

/* The file is larger than a chart may be, and than the part that is read ahead. */
START_TEST(a_long_file_loses_no_row_and_no_late_field)
{
    enum { ROWS = 12000 };
    FILE *file = fopen("long.csv", "w");
    ck_assert(file && fputs("note,action,unit,weapon,attackers,range,dice\r\n", file) >= 0);
    for (int i = 0; i < ROWS; i++)
        (void)fprintf(file, "n%0400d,fire,,rifled,2,7.5,3 5\r\n", i);
    ck_assert(fputs("last,move,infantry\r\n", file) >= 0 && fclose(file) == 0);
    struct run run = run_umpire("batch long.csv --ruleset tucker");
    ck_assert_int_eq(run.status, 0);
    int rulings = 0;
    char *line = strtok(run.out, "\n");
    for (; line && *line != 'l'; line = strtok(NULL, "\n"))
        rulings += strstr(line, ",resolved,3 figures lost,") != NULL;
    ck_assert_int_eq(rulings, ROWS);
    ck_assert(line && strstr(line, "allowance=6"));
    free_run(&run);
}
END_TEST

START_TEST(a_file_with_no_header_is_refused)
{
    scratch_file("rows.csv", ROW);
    assert_refused("batch rows.csv", "rows.csv: has no header");
}
END_TEST

/* One stand kills 0, 1 or 2 with equal chances. Of two in melee, each falls one time in three. */
static const struct {
    const char *csv, *options, *row;
} odds_rows[] = {
    {"weapon,attackers,range\nrifled,1,1\n", FIRE " --odds",
     "\nrifled,1,1,resolved,,1,0 figures lost: 0.333333 | 1 figure lost: 0.333333 | 2 figures "
     "lost: 0.333333,exact,"},
    {"weapon,attackers,range\nrifled,1,99\n", FIRE " --odds", "out of range,,,,printed,"},
    {"action,attackers,defenders\nmelee,1,1\n", "--ruleset tucker --odds --finish",
     "\nmelee,1,1,resolved,,0.6,0.6,0.4,0.4,0.2,0,0,0,,exact,"},
};

START_TEST(odds_are_written_as_columns)
{
    char arguments[200];
    (void)snprintf(arguments, sizeof arguments, "batch %s %s",
                   scratch_file("rows.csv", odds_rows[_i].csv), odds_rows[_i].options);
    struct run run = run_umpire(arguments);
    assert_contains(run.out, odds_rows[_i].row);
    free_run(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_row_reads_the_same_however_it_is_saved, 0, LENGTH(same));
    tcase_add_loop_test(tests, a_bad_row_is_reported_in_place, 0, LENGTH(bad));
    tcase_add_test(tests, a_forbidden_row_is_an_answer_but_too_few_dice_are_not);
    tcase_add_loop_test(tests, a_stray_quote_costs_no_other_row, 0, LENGTH(stray_quotes));
    tcase_add_loop_test(tests, what_plays_no_part_in_a_row_is_named, 0, LENGTH(unread));
    tcase_add_test(tests, the_warning_is_the_last_column);
    tcase_add_test(tests, a_total_is_refused_and_a_fence_is_no_row);
    tcase_add_test(tests, each_row_has_its_own_seed);
    tcase_add_test(tests, odds_follow_the_rules_in_force);
    tcase_add_test(tests, the_output_is_safe_to_open_and_runs_again);
    tcase_add_test(tests, a_long_file_loses_no_row_and_no_late_field);
    tcase_add_test(tests, a_file_with_no_header_is_refused);
    tcase_add_loop_test(tests, odds_are_written_as_columns, 0, LENGTH(odds_rows));
}
