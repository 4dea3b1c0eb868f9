/* CSV for a spreadsheet with decimal commas: numbers are numbers there, and text stays text. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

#define MARK "\xEF\xBB\xBF"

static char *output_of(const char *arguments)
{
    struct run run = run_umpire(arguments);
    ck_assert_msg(run.status == 0, "%s exits with %d: %s", arguments, run.status, run.err);
    free(run.err);
    return run.out;
}

/* The output with semicolons, which is also left in saved.csv. */
static void expect(const char *command, const char *part)
{
    char arguments[512];
    (void)snprintf(arguments, sizeof arguments, "%s --semicolons", command);
    char *csv = output_of(arguments);
    ck_assert_msg(strncmp(csv, MARK, 3) == 0 && !strstr(csv + 3, MARK), "%s: not one mark",
                  command);
    assert_contains(csv, part);
    scratch_file("saved.csv", csv);
    free(csv);
}

static void expect_same(const char *one, const char *other)
{
    char *outputs[] = {output_of(one), output_of(other)};
    ck_assert_str_eq(outputs[0], outputs[1]);
    free(outputs[0]);
    free(outputs[1]);
}

/* On a d8, the result called 1.5 has a chance of 1/8 and costs the defender 9. */
static void write_chart(void)
{
    scratch_file("chart.csv", "d8,1:1,2:1\n1,1.5,1.5\n2-8,\"2,50\",\"2,50\"\n"
                              "legend,defender_losses\n1.5,9\n\"2,50\",0\n");
}

#define COMBAT "crt combat attackers=9 defenders=9 --chart results=chart.csv"

START_TEST(only_numbers_take_a_comma)
{
    write_chart();
    expect("odds " COMBAT, ";0,125;'1/8;exact");
    expect("odds " COMBAT " --csv", "'1.5;");
    expect("odds " COMBAT, "\"'2,50\";");
    expect("compare " COMBAT, ";1,1250;");
    expect("compare tucker move unit=infantry --vary distance=1.5,2", "\n1,5;base;");
    expect("diff tucker move --against units.infantry.move=6.5", "\nmove;1;");
    char *plain = output_of("odds " COMBAT " --csv");
    assert_contains(plain, ",0.125,'1/8,exact");
    ck_assert(!strstr(plain, "'1.5") && !strstr(plain, "'2,50") && !strstr(plain, MARK));
    free(plain);
}
END_TEST

START_TEST(charts_and_tables_read_back)
{
    write_chart();
    expect("chart crt results --chart results=chart.csv", "\n1;'1.5;'1.5\n");
    expect_same("chart crt results --csv --chart results=chart.csv",
                "chart crt results --csv --chart results=saved.csv");
    expect("chart tucker weapons --set weapons.rifled.short=7.125", "\nrifled;7,1250;16\n");
    expect_same("chart tucker weapons --csv --set weapons.rifled.short=7.125",
                "chart tucker weapons --csv --chart weapons=saved.csv");
}
END_TEST

/* A stand's die costs 0, 0, 1, 1, 2 or 2, which is 1 on average, or 1/3 with 2 off it. */
START_TEST(a_batch_keeps_its_cells_and_reads_back)
{
    scratch_file("batch.csv", "ruleset,action,weapon,attackers,range,modifier,note\n"
                              "tucker,fire,rifled,1,7.5,0,8.20\n"
                              "tucker,fire,rifled,1,7,-2,\"Wörth; 1.5, or so\"\n");
    expect("batch batch.csv --odds", "\ntucker;fire;rifled;1;'7.5;0;'8.20;resolved;;1;");
    expect("batch batch.csv --odds", ";7;-2;\"Wörth; 1.5, or so\";resolved;;0,3333");
    expect_same("batch batch.csv --odds", "batch saved.csv --odds");
}
END_TEST

START_TEST(a_template_starts_a_game_whose_report_has_semicolons)
{
    expect("game template grant", MARK "name;side;");
    free(output_of("game new g.jsonl --ruleset grant --scenario saved.csv"));
    free(output_of("game order g.jsonl loss 1st-red 1"));
    expect("game report g.jsonl", "\n1;Blue;");
}
END_TEST

static const char *const calls[][2] = {
    {"\"odds\", \"request\": \"fire weapon=rifled attackers=1 range=1\"", ";0,3333"},
    {"\"chart\", \"slot\": \"weapons\"", "rifled;8;16"},
    {"\"batch\", \"text\": \"action,unit\\nmove,infantry\"", "move;infantry;resolved;"},
    {"\"game.template\"", "name;side;"},
};

START_TEST(the_json_call_offers_it)
{
    char request[256];
    (void)snprintf(request, sizeof request,
                   "{\"ruleset\": \"tucker\", \"format\": \"semicolons\", \"call\": %s}",
                   calls[_i][0]);
    scratch_file("request", request);
    char *reply = output_of("serve <request");
    assert_contains(reply, "\"text\": \"" MARK);
    assert_contains(reply, calls[_i][1]);
    free(reply);
}
END_TEST

START_TEST(it_does_not_go_with_json)
{
    struct run run = run_umpire("odds tucker move unit=infantry --semicolons --json");
    ck_assert_int_eq(run.status, 2);
    assert_contains(run.err, "does not go with --json");
    free_run(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, only_numbers_take_a_comma);
    tcase_add_test(tests, charts_and_tables_read_back);
    tcase_add_test(tests, a_batch_keeps_its_cells_and_reads_back);
    tcase_add_test(tests, a_template_starts_a_game_whose_report_has_semicolons);
    tcase_add_loop_test(tests, the_json_call_offers_it, 0, LENGTH(calls));
    tcase_add_test(tests, it_does_not_go_with_json);
}
