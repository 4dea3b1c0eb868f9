/* The prompt, driven through a pseudo-terminal as a person would. */
#include "support.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MS = 30000, SETTLE_MS = 150 };

static struct {
    int master;
    pid_t child;
    char shown[65536];
    size_t length, seen;
} terminal;

static void start(const char *environment, const char *arguments)
{
    char command[1024];
    (void)snprintf(command, sizeof command, "TERM=xterm %s exec '%s' %s", environment,
                   UMPIRE_COMMAND, arguments);
    memset(&terminal, 0, sizeof terminal);
    terminal.master = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(terminal.master >= 0 && grantpt(terminal.master) == 0 &&
              unlockpt(terminal.master) == 0);
    const char *name = ptsname(terminal.master);
    ck_assert_ptr_nonnull(name);
    terminal.child = fork();
    ck_assert_int_ge(terminal.child, 0);
    if (terminal.child > 0)
        return;
    setsid(); /* so that the terminal becomes its own, and Ctrl-C reaches it */
    int slave = open(name, O_RDWR);
    for (int stream = 0; stream < 3; stream++)
        dup2(slave, stream);
    close(terminal.master);
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(127);
}

static bool read_more(int milliseconds)
{
    if (poll(&(struct pollfd){.fd = terminal.master, .events = POLLIN}, 1, milliseconds) <= 0)
        return false;
    ssize_t count = read(terminal.master, terminal.shown + terminal.length,
                         sizeof terminal.shown - 1 - terminal.length);
    terminal.length += count > 0 ? (size_t)count : 0;
    return count > 0;
}

static void see(const char *text)
{
    const char *found;
    while (!(found = strstr(terminal.shown + terminal.seen, text)))
        ck_assert_msg(read_more(PATIENCE_MS), "'%s' never came after:\n%.1500s", text,
                      terminal.shown + terminal.seen);
    terminal.seen = (size_t)(found - terminal.shown) + strlen(text);
}

/* Keys that come before the prompt has set the terminal's modes would be read under the old ones.
 */
static void type_at(const char *prompt, const char *keys)
{
    see(prompt);
    while (read_more(SETTLE_MS))
        continue;
    ck_assert_int_eq(write(terminal.master, keys, strlen(keys)), strlen(keys));
}

static void leave(void)
{
    int status;
    type_at("> ", "quit\n");
    while (read_more(PATIENCE_MS))
        continue;
    ck_assert_int_eq(waitpid(terminal.child, &status, 0), terminal.child);
    ck_assert_int_eq(status, 0);
    close(terminal.master);
}

START_TEST(it_asks_for_what_is_missing_and_repeats)
{
    start("NO_COLOR=1", "tucker");
    type_at("tucker> ", "fire rif 4\n");
    type_at("(range): ", "far\n");
    see("is not a number");
    type_at("(range): ", "7\n");
    type_at("Throw 4 for the firer", "3 5\n");
    type_at("Throw 2 more for the firer: ", "6 1\n");
    see("5 figures lost");
    type_at("tucker> ", "again range=17\n");
    see("Not allowed");
    type_at("tucker> ", "odds range=5\n");
    see("19/81");
    type_at("tucker> ", "again\n");
    type_at("press Enter", "\n");
    see("Thrown");
    leave();
    ck_assert_ptr_null(strstr(terminal.shown, "\x1b[1m"));
}
END_TEST

START_TEST(a_terminal_gets_colour)
{
    start("NO_COLOR=", "tucker move unit=infantry combined");
    see("\x1b[1mMay move 3 inches");
    see("\x1b[33m(house value)");
    waitpid(terminal.child, NULL, 0);
}
END_TEST

static void start_game(void)
{
    scratch_file("roster.csv", "name,side,type,weapon\n42nd Foot,British,infantry,smoothbore\n1st "
                               "Ligne,French,infantry,smoothbore\n");
    (void)remove("g.jsonl");
    struct run run = run_umpire("game new g.jsonl --scenario roster.csv --ruleset tucker");
    ck_assert_int_eq(run.status, 0);
    free_run(&run);
    start("NO_COLOR=1", "game play g.jsonl");
}

START_TEST(ctrl_c_drops_the_line_and_not_the_game)
{
    start_game();
    type_at("game> ", "loss 1st-ligne 11");
    type_at("11", "\003");
    type_at("game> ", "fire 42nd-foot at \"1st Ligne\"\n");
    type_at("range: ", "4\n");
    type_at("Throw 4", "3,5,6,1\n");
    see("12 -> 7");
    type_at("game> ", "undo\n");
    type_at("game> ", "amend fire 42nd-foot at 1st-ligne range=4 modifier=-1\n");
    see("12 -> 9");
    leave();
    struct run run = run_umpire("game show g.jsonl");
    assert_contains(run.out, "9/12");
    free_run(&run);
}
END_TEST

#ifdef WITH_LIBEDIT
START_TEST(tab_completes_and_the_up_arrow_recalls)
{
    start("NO_COLOR=1", "tucker");
    type_at("tucker> ", "mov\tun\thea\t\n");
    see("move unit=heavy-cavalry");
    see("May move 8 inches");
    type_at("tucker> ", "\x1b[A comb\t\n");
    see("May move 4 inches");
    leave();

    start_game();
    type_at("game> ", "los\t1s\t2\n");
    see("12 -> 10");
    leave();
}
END_TEST
#endif

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_asks_for_what_is_missing_and_repeats);
    tcase_add_test(tests, a_terminal_gets_colour);
    tcase_add_test(tests, ctrl_c_drops_the_line_and_not_the_game);
#ifdef WITH_LIBEDIT
    tcase_add_test(tests, tab_completes_and_the_up_arrow_recalls);
#endif
}
