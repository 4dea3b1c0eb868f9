/* The search for what a variant changes. */
#include "support.h"

#include <stdio.h>

static json_t *reply_to(const char *command, const char *arguments)
{
    char line[1024];
    (void)snprintf(line, sizeof line, "%s %s --json", command, arguments);
    struct run run = run_umpire(line);
    ck_assert_msg(run.status == 0, "%s: %s", line, run.err);
    json_t *reply = parse_json(run.out);
    free_run(&run);
    return reply;
}

/* There are findings, the largest first, and each one's command shows its distance. */
static void assert_findings_hold(const json_t *diff)
{
    const json_t *findings = json_at(diff, "situations");
    ck_assert_msg(json_array_size(findings) > 0, "%s is not found", text_at(diff, "variant"));
    double last = 1;
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *found = json_array_get(findings, i);
        double distance = number_at(found, "distance");
        ck_assert(distance > 0 && distance <= last + 1e-12);
        last = distance;
        json_t *shown = reply_to("", text_at(found, "command") + strlen("umpire "));
        ck_assert_double_eq_tol(number_at(shown, "rows.0.against.0.distance"), distance, 1e-12);
        json_decref(shown);
    }
}

static const char *const planted[] = {
    "morschauser melee --against units.light-cavalry.kills_on=2",
    "morschauser fire --against musket.range=9",
    "1870 fire --against weapons.needle-gun.medium=2-4",
    "1870 artillery --against covers.wall.pips=1",
    "tucker fire --against weapons.carbine.long=6.5",
    "tucker artillery --variant house-modifiers --against guns.8-pounder.grape_long=22",
    "1863 result --against fire_results.D.steps=1",
    "1863 tct --against tct.4.adds_up=yes",
    "crt --against legend.D2.defender_losses=3",
    "grant melee --against best-die",
};

START_TEST(a_planted_figure_is_found)
{
    json_t *diff = reply_to("diff", planted[_i]);
    ck_assert_int_eq(json_array_size(json_at(diff, "changes")), 1);
    assert_findings_hold(diff);
    json_decref(diff);
}
END_TEST

enum { COLUMNS = 40, ROWS = 20 };

static const struct {
    const char *kind, *after; /* what follows a heading's number */
    int first;
} headers[] = {{"odds", ":1", 1}, {"bands", "0", 1}, {"differences", "", -20}};

/* Most of these rows are reached only with a large modifier. */
static void write_chart(const char *name, int header, int changed_cell)
{
    FILE *file = fopen(name, "w");
    ck_assert_ptr_nonnull(file);
    (void)fprintf(file, "columns,%s\nd6", headers[header].kind);
    for (int i = 0; i < COLUMNS; i++)
        (void)fprintf(file, ",%d%s", headers[header].first + i, headers[header].after);
    for (int cell = 0; cell < ROWS * COLUMNS; cell++) {
        if (cell % COLUMNS == 0)
            (void)fprintf(file, "\n%d", 1 + cell / COLUMNS);
        (void)fputs(cell == changed_cell ? ",hit" : ",miss", file);
    }
    ck_assert_int_eq(fclose(file), 0);
}

static const int cells[] = {0, 3 * COLUMNS + 38, 10 * COLUMNS + 31, ROWS *COLUMNS - 1};

START_TEST(a_planted_cell_is_found_in_a_large_chart)
{
    write_chart("old chart.csv", _i / LENGTH(cells), -1);
    write_chart("Tom's.csv", _i / LENGTH(cells), cells[_i % LENGTH(cells)]);
    json_t *diff =
        reply_to("diff", "crt --chart 'results=old chart.csv' --against \"results=Tom's.csv\"");
    ck_assert_str_eq(text_at(diff, "changes.0.from"), "miss");
    ck_assert_str_eq(text_at(diff, "changes.0.to"), "hit");
    assert_findings_hold(diff);
    json_decref(diff);
}
END_TEST

START_TEST(a_cell_is_found_on_a_named_header_line)
{
    scratch_file("old.csv", "dice,2d6\nopen ground,1:1,2:1\ndeep woods,2:1,3:1\n"
                            "2-6,A,B\n7,A,B\n8-12,B,B\n");
    scratch_file("new.csv", "dice,2d6\nopen ground,1:1,2:1\ndeep woods,2:1,3:1\n"
                            "2-6,A,B\n7,A,A\n8-12,B,B\n");
    json_t *diff = reply_to("diff", "crt --chart results=old.csv --against results=new.csv");
    ck_assert_double_eq_tol(number_at(diff, "situations.0.distance"), 6.0 / 36, 1e-12);
    assert_findings_hold(diff);
    json_decref(diff);
}
END_TEST

START_TEST(actions_that_are_untouched_are_named)
{
    json_t *diff = reply_to("diff", "1870 --against literal-cover");
    ck_assert(lists(diff, "untouched", "move") && lists(diff, "untouched", "melee"));
    ck_assert(!lists(diff, "untouched", "fire") && !lists(diff, "untouched", "artillery"));
    ck_assert_str_eq(text_at(diff, "changes.0.key"), "cover.reading");
    ck_assert_str_eq(text_at(diff, "actions.0.search"), "complete");
    ck_assert_str_eq(text_at(diff, "search"), "sampled");
    json_decref(diff);
}
END_TEST

/* No troop may have a defence of more than 3, so the figure is never felt. */
START_TEST(a_figure_that_changes_no_ruling_finds_nothing)
{
    json_t *diff = reply_to("diff", "1870 melee --against troops.infantry.front=4");
    ck_assert_int_eq(json_array_size(json_at(diff, "changes")), 1);
    ck_assert_double_gt(number_at(diff, "actions.0.tried"), 0);
    ck_assert_int_eq(json_array_size(json_at(diff, "situations")), 0);
    json_decref(diff);
}
END_TEST

static const char *const rulesets[] = {"morschauser", "1870", "tucker", "1863", "grant", "crt"};

START_TEST(an_empty_variant_finds_nothing)
{
    char arguments[64];
    (void)snprintf(arguments, sizeof arguments, "%s --against %s", rulesets[_i],
                   scratch_file("empty.json", "{\"format\": 1}"));
    json_t *diff = reply_to("diff", arguments);
    ck_assert(json_is_array(json_at(diff, "changes")) && !json_at(diff, "changes.0"));
    ck_assert(json_is_array(json_at(diff, "situations")) && !json_at(diff, "situations.0"));
    ck_assert_str_eq(text_at(diff, "search"), "complete");
    json_decref(diff);
}
END_TEST

/* The attacker fails to kill 5 times in 6. A defender's 5 or 6 then kills in 10 throws of 36. */
static const char *const told[][2] = {
    /* A first die of 4 or more kills, and now one of 3. */
    {"morschauser melee --against units.line-cavalry.kills_on=3",
     "eliminated 50.00% -> defender_state eliminated 66.67%"},
    {"tucker move --against units.infantry.move=7", "May move 6 inches -> May move 7 inches"},
    {"morschauser melee --against melee.defender_kills_on=5",
     "-> attacker_state eliminated 27.78%"},
    {"tucker scale --against scale.yards=100", "No figure differs"},
};

START_TEST(the_text_says_what_a_ruling_was_and_what_it_becomes)
{
    char line[256];
    (void)snprintf(line, sizeof line, "diff %s", told[_i][0]);
    struct run run = run_umpire(line);
    assert_contains(run.out, told[_i][1]);
    free_run(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_planted_figure_is_found, 0, LENGTH(planted));
    tcase_add_loop_test(tests, a_planted_cell_is_found_in_a_large_chart, 0,
                        LENGTH(headers) * LENGTH(cells));
    tcase_add_test(tests, a_cell_is_found_on_a_named_header_line);
    tcase_add_test(tests, actions_that_are_untouched_are_named);
    tcase_add_test(tests, a_figure_that_changes_no_ruling_finds_nothing);
    tcase_add_loop_test(tests, an_empty_variant_finds_nothing, 0, LENGTH(rulesets));
    tcase_add_loop_test(tests, the_text_says_what_a_ruling_was_and_what_it_becomes, 0,
                        LENGTH(told));
}
