/* Distances as people type them. */
#include "support.h"

#include <stdio.h>

static const struct {
    const char *text;
    double inches;
} typed[] = {
    {"7.5", 7.5},   {"7,5", 7.5},     {"7.5\"", 7.5},   {"7.5”", 7.5},       {"7.5″", 7.5},
    {"7.5in", 7.5}, {"7.5IN", 7.5},   {"7 1/2", 7.5},   {"7 1/2\"", 7.5},    {"7½", 7.5},
    {"7 ½", 7.5},   {"7¾in", 7.75},   {"½", 0.5},       {"3/4", 0.75},       {".5", 0.5},
    {"0", 0},       {"1.875", 1.875}, {"190.5mm", 7.5}, {"19cm", 19 / 2.54}, {"19,05cm", 7.5},
};

/* `scale` gives back the distance that it read, as 100 yards to 6 inches. */
static void assert_inches(const json_t *ruling, double inches)
{
    ck_assert_double_eq_tol(number_at(ruling, "outcome.yards") * 6 / 100, inches, 1e-4);
}

START_TEST(the_library_reads_a_distance)
{
    char line[64];
    (void)snprintf(line, sizeof line, "scale distance=%s", typed[_i].text);
    ump_rules *rules = open_rules("tucker");
    json_t *ruling = ruling_json(rules, line, NULL);
    assert_inches(ruling, typed[_i].inches);
    json_decref(ruling);
    ump_rules_free(rules);
}
END_TEST

static const char *const shell_words[] = {"distance=7 1/2", "'distance=7 1/2'", "distance=7 ½",
                                          "distance=7,5", "distance=7.5\\\""};

START_TEST(the_command_reads_a_distance_that_the_shell_has_split)
{
    char arguments[64];
    (void)snprintf(arguments, sizeof arguments, "tucker scale %s --json", shell_words[_i]);
    struct run run = run_umpire(arguments);
    json_t *ruling = parse_json(run.out);
    assert_inches(ruling, 7.5);
    json_decref(ruling);
    free_run(&run);
}
END_TEST

/* Against a move of exactly 6 inches. */
static const struct {
    const char *text, *status;
} edges[] = {{"15.24cm", "resolved"}, {"15.25cm", "not_allowed"}, {"152.4mm", "resolved"},
             {"5 63/64", "resolved"}, {"6 1/64", "not_allowed"},  {"6.000001", "not_allowed"}};

START_TEST(rounding_never_moves_a_distance_across_a_limit)
{
    char line[64];
    (void)snprintf(line, sizeof line, "move unit=infantry distance=%s", edges[_i].text);
    ump_rules *rules = open_rules("tucker");
    json_t *ruling = ruling_json(rules, line, NULL);
    ck_assert_str_eq(text_at(ruling, "status"), edges[_i].status);
    json_decref(ruling);
    ump_rules_free(rules);
}
END_TEST

static const char *const not_distances[] = {"",    "far", "-1",  "7.5.1", "7yd",        "1/0",
                                            "nan", "inf", "1e2", "0x10",  "99999999999"};

START_TEST(what_is_not_a_distance_is_refused)
{
    char line[64];
    (void)snprintf(line, sizeof line, "scale distance=%s", not_distances[_i]);
    ump_rules *rules = open_rules("tucker");
    json_t *reply = ruling_json(rules, line, NULL);
    ck_assert_str_eq(text_at(reply, "error.where"), "distance");
    assert_contains(text_at(reply, "error.message"), "such as 7.5");
    json_decref(reply);
    ump_rules_free(rules);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_library_reads_a_distance, 0, LENGTH(typed));
    tcase_add_loop_test(tests, the_command_reads_a_distance_that_the_shell_has_split, 0,
                        LENGTH(shell_words));
    tcase_add_loop_test(tests, rounding_never_moves_a_distance_across_a_limit, 0, LENGTH(edges));
    tcase_add_loop_test(tests, what_is_not_a_distance_is_refused, 0, LENGTH(not_distances));
}
