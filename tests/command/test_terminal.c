/* At a terminal, too few dice lead to a question. */
#include "support.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define END_OF_INPUT "\004"

/* Runs a melee that lacks the defender's two dice, with `typed` waiting at a pseudo-terminal.
 * The run's `err` is what the terminal showed. */
static struct run run_at_terminal(const char *options, const char *typed)
{
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    const char *name = ptsname(master);
    ck_assert_ptr_nonnull(name);
    /* Held open so that neither what is typed nor what is shown is lost. */
    int slave = open(name, O_RDWR | O_NOCTTY);
    ck_assert_int_ge(slave, 0);
    ck_assert_int_eq(write(master, typed, strlen(typed)), strlen(typed));

    char arguments[256];
    (void)snprintf(arguments, sizeof arguments,
                   "tucker melee attackers=1 defenders=2 --dice 6 %s <%s 2>%s", options, name,
                   name);
    struct run run = run_umpire(arguments);

    /* A mark of our own shows where the output ends. */
    ck_assert_int_eq(write(slave, "~", 1), 1);
    char shown[4096] = "";
    for (size_t length = 0; !strchr(shown, '~');) {
        ssize_t count = read(master, shown + length, sizeof shown - 1 - length);
        ck_assert_int_gt(count, 0);
        length += (size_t)count;
    }
    free(run.err);
    run.err = strdup(shown);
    close(slave);
    close(master);
    return run;
}

static const struct {
    const char *typed, *shown;
} answers[] = {
    {"1 2\n", "Melee: throw 2 dice for the defender: "},
    {"1\n2\n", "Melee: throw 1 more die for the defender: "},
    {"\n1,2\n", "defender: Melee: throw 2 dice"},
    {"12\n", "  Melee: the attacker throws 6, needing 3 or more. 0 fail"},
    {"123\ny\n", "1 die is left over: 3. Type y"},
    {"6 6 6\n12\n", "1 die is left over: 6."},
    {"6 6 6\n\n12\n", "back: Melee: throw 2 dice"},
    {"5 9\n1 2\n", "shows 9"},
    {"six\n1 2\n", "'six' is not a face"},
};

START_TEST(it_asks_until_it_has_the_dice)
{
    struct run run = run_at_terminal("", answers[_i].typed);
    ck_assert_int_eq(run.status, 0);
    assert_contains(run.err, answers[_i].shown);
    assert_contains(run.out, "defender loses 2 stands");
    free_run(&run);
}
END_TEST

START_TEST(giving_up_exits_3)
{
    struct run run = run_at_terminal("", "1\n" END_OF_INPUT);
    ck_assert_int_eq(run.status, 3);
    assert_contains(run.out, "Melee: throw 1 more die for the defender");
    free_run(&run);
}
END_TEST

START_TEST(a_script_that_wants_json_is_not_asked)
{
    struct run run = run_at_terminal("--json", "1 2\n");
    ck_assert_int_eq(run.status, 3);
    ck_assert_ptr_null(strstr(run.err, "throw"));
    assert_contains(run.out, "needs_dice");
    free_run(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, it_asks_until_it_has_the_dice, 0, LENGTH(answers));
    tcase_add_test(tests, giving_up_exits_3);
    tcase_add_test(tests, a_script_that_wants_json_is_not_asked);
}
