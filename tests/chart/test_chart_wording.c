/* What a printed chart says of its shifts must be what the ruleset does with them. */
#include "support.h"

#include <stdio.h>

static const char *const printings[] = {"chart 1863 fire", "chart 1863 melee", "sheet 1863",
                                        "rules 1863"};

/* What the command prints, on one line. */
static struct run print(const char *command, const char *options)
{
    char arguments[128];
    (void)snprintf(arguments, sizeof arguments, "%s %s", command, options);
    struct run run = run_umpire(arguments);
    ck_assert_msg(run.status == 0, "%s", run.err);
    for (char *at = run.out; (at = strchr(at, '\n'));)
        *at = ' ';
    return run;
}

START_TEST(a_rulesets_switch_decides_what_is_said)
{
    static const char *const cases[][2] = {
        {"", "and then those to the left, by the switch shifts.order"},
        {"--chart melee=own.csv", "and then those to the left, by the switch"},
        {"--set shifts.order=netted", "between the shifts counts, by the switch"},
        {"--set shifts.order=no-attack-off-left", "means no attack, by the switch"}};
    scratch_file("own.csv", "d6,1:1,2:1\n1-3,AR,EX\n4-6,EX,DR\n");
    for (int i = 0; i < LENGTH(cases); i++) {
        struct run run = print(printings[_i], cases[i][0]);
        assert_contains(run.out, cases[i][1]);
        ck_assert_ptr_null(strstr(run.out, "are netted"));
        free_run(&run);
    }
}
END_TEST

START_TEST(a_charts_own_order_is_said_only_where_it_is_used)
{
    scratch_file("left.csv", "shifts,left-first\nd6,1:1,2:1\n1-3,AR,EX\n4-6,EX,DR\n");
    struct run run = print("chart 1863 melee", "--chart melee=left.csv");
    assert_contains(run.out, "which overrules the chart's 'shifts' line");
    ck_assert_ptr_null(strstr(run.out, "left come first"));
    free_run(&run);
    run = print("chart crt results", "--chart results=left.csv");
    assert_contains(run.out, "Shifts to the left come first");
    free_run(&run);
    run = print("chart crt results", "");
    assert_contains(run.out, "Shifts are netted");
    free_run(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_rulesets_switch_decides_what_is_said, 0, LENGTH(printings));
    tcase_add_test(tests, a_charts_own_order_is_said_only_where_it_is_used);
}
