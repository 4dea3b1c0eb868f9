/* The prompt, driven through a pseudo-terminal as a person would. */
#include "support.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MS = 30000, SETTLE_MS = 150 };

static struct {
    int master;
    pid_t child;
    char shown[65536];
    size_t length, seen;
} terminal;

/* The script knows the command as $0. */
static void start_script(const char *script)
{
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
    execl("/bin/sh", "sh", "-c", script, UMPIRE_COMMAND, (char *)NULL);
    _exit(127);
}

static void start(const char *environment, const char *arguments)
{
    char script[1024];
    (void)snprintf(script, sizeof script, "TERM=xterm %s exec \"$0\" %s", environment, arguments);
    start_script(script);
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
    type_at("Musket fire: throw 4 dice for the firer", "3 5\n");
    type_at("throw 2 more dice for the firer", "6 1\n");
    see("5 figures lost");
    type_at("tucker> ", "again range=17\n");
    see("Not allowed");
    type_at("tucker> ", "odds range=5\n");
    see("19/81");
    type_at("tucker> ", "again\n");
    type_at("press Enter", "\n");
    see("the firer throws");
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
    type_at("throw 4", "3,5,6,1\n");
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

/* A smoothbore at short range costs 0, 0, 1, 1, 2, 2 for the faces 1 to 6. */
START_TEST(a_brief_prompt_starts_short_and_asks_only_for_dice)
{
    start_game();
    see("Turn 1, British: move");
    type_at("game> ", "me 42 1 anyway\n");
    type_at("throw 4 dice", "3333\n");
    type_at("throw 4 dice", "3333\n");
    leave();
    ck_assert_ptr_null(strstr(terminal.shown, "12/12"));
    ck_assert_ptr_null(strstr(terminal.shown, " throws "));
}
END_TEST

START_TEST(a_question_about_dice_can_be_left)
{
    start_game();
    type_at("game> ", "f 42 1 4\n");
    type_at("throw 4 dice", "3561111\n");
    type_at("left over", "\003");
    type_at("game> ", "again\n");
    type_at("throw 4 dice", "help\n");
    see("Ctrl-C");
    type_at("throw 4 dice", "undo\n");
    type_at("game> ", "log\n");
    see("No order stands");
    leave();
}
END_TEST

START_TEST(a_volley_takes_twenty_keys_and_three_lines)
{
    static const char keys[] = "f 42n at lig 4 3561\n";
    ck_assert_int_le(strlen(keys), 20);
    start_game();
    type_at("game> ", keys);
    see("\n");
    const char *reply = terminal.shown + terminal.seen;
    type_at("game> ", "why\n");
    int lines = 0;
    for (const char *at = reply; at < terminal.shown + terminal.seen; at++)
        lines += *at == '\n';
    ck_assert_int_eq(lines, 3);
    assert_contains(reply, "5 figures lost\r\n  1st Ligne: 12 -> 7 figures\r\n  Due: morale");
    see("the firer throws 3, 5, 6, 1");
    leave();
}
END_TEST

START_TEST(a_redo_asks_for_the_dice_that_it_has_come_to_lack)
{
    start_game();
    type_at("game> ", "f 42n lig 4 1111\n");
    type_at("game> ", "next\n");
    type_at("game> ", "amend 2 f 42n lig 4 6611\n");
    see("line 3 (next) would need more dice");
    type_at("game> ", "undo\n");
    type_at("game> ", "amend 2 f 42n lig 4 6611\n");
    type_at("game> ", "redo\n");
    type_at("throw 1 die", "6\n");
    see("Unit holds");
    leave();
}
END_TEST

START_TEST(spare_dice_are_queried_before_the_order_is_recorded)
{
    start_game();
    type_at("game> ", "fire 42nd-foot at 1st-ligne range=4 dice 66666\n");
    type_at("1 die is left over: 6", "\n");
    type_at("game> ", "undo\n");
    see("no order");
    type_at("game> ", "fire 42nd-foot at 1st-ligne range=4\n");
    type_at("throw 4", "356112\n");
    type_at("2 dice are left over: 1, 2", "3561\n");
    see("12 -> 7");
    leave();
}
END_TEST

START_TEST(a_slip_is_asked_again_and_enter_throws_the_rest)
{
    if (_i)
        start_game();
    else
        start("NO_COLOR=1", "tucker");
    type_at("> ", _i ? "fire 42nd-foot at 1st-ligne range=4\n" : "fire rif 4 7\n");
    type_at("throw 4", "7\n");
    see("shows 7");
    type_at("throw 4", "3 5 6\n");
    type_at("throw 1 more", "\n");
    if (_i)
        type_at("game> ", "why\n");
    see("the firer throws 3, 5, 6, ");
    leave();
}
END_TEST

START_TEST(an_amended_order_has_its_spare_dice_queried)
{
    start_game();
    type_at("game> ", "fire 42nd-foot at 1st-ligne range=4 dice 3561\n");
    type_at("game> ", "undo\n");
    type_at("game> ", "amend fire 42nd-foot at 1st-ligne range=4 attackers=2\n");
    type_at("2 dice are left over: 6, 1", "\n");
    type_at("game> ", "undo\n");
    see("no order");
    type_at("game> ", "amend fire 42nd-foot at 1st-ligne range=4 attackers=2\n");
    type_at("2 dice are left over: 6, 1", "y\n");
    type_at("game> ", "why\n");
    see("the firer throws 3, 5,");
    leave();
}
END_TEST

START_TEST(a_later_answer_does_not_run_on_unasked)
{
    start("NO_COLOR=1", "grant");
    type_at("grant> ", "charge attackers=8 defenders=6 ranks=2 distance=6\n");
    type_at("First volley: throw 1", "34\n");
    type_at("Dice-off: throw 1 die for the cavalry", "61\n");
    type_at("'1' is more than was asked for", "\n");
    type_at("Dice-off: throw 1 die for the cavalry", "16\n");
    type_at("'6' is more than was asked for", "y\n");
    see("the cavalry throws 1; the infantry throws 6");
    ck_assert_int_eq(write(terminal.master, "\004", 1), 1);
    close(terminal.master);
    waitpid(terminal.child, NULL, 0);
}
END_TEST

/* The charge has made its first move, and it is the cavalry's turn again. */
static void start_charge(void)
{
    static const char *const steps[] = {"new g.jsonl --scenario roster.csv --ruleset grant",
                                        "order g.jsonl charge Horse at Foot distance=10 --dice 1",
                                        "next g.jsonl --dice 33", "next g.jsonl", "next g.jsonl"};
    scratch_file("roster.csv", "name,side,type,strength\nHorse,U,cavalry,2\nFoot,C,infantry,6\n");
    (void)remove("g.jsonl");
    for (int i = 0; i < LENGTH(steps); i++) {
        char arguments[128];
        (void)snprintf(arguments, sizeof arguments, "game %s", steps[i]);
        expect_command(arguments, 0, "");
    }
    start("NO_COLOR=1", "game play g.jsonl");
}

START_TEST(a_choice_in_mid_order_keeps_the_dice)
{
    start_charge();
    type_at("game> ", "close Horse distance=6 dice 6,1,1,6,1\n");
    type_at("must set follow to halt or ride-on", "sideways\n");
    see("sideways'");
    type_at("must set follow to halt or ride-on", "halt\n");
    type_at("game> ", "undo\n");
    see("follow=halt, with the dice 6,1,1,6,1");
    leave();
}
END_TEST

START_TEST(a_choice_at_the_ruleset_prompt_is_asked_until_it_is_good)
{
    start("NO_COLOR=1", "1863");
    type_at("1863> ", "tct applicable=1+3+5 side=union\n");
    type_at("must set choice", "nonsense\n");
    type_at("must set choice", "5\n");
    see("initiative chooses");
    leave();
}
END_TEST

START_TEST(a_bare_heading_is_not_told_before_a_question)
{
    start_charge();
    type_at("game> ", "undo 3\n");
    type_at("game> ", "next dice 3\n");
    see("throw 1 die for the defender");
    ck_assert_ptr_null(strstr(terminal.shown, "  First-fire"));
    type_at("", "3\n");
    leave();
}
END_TEST

START_TEST(each_question_names_its_throw_and_follows_what_has_happened)
{
    start("NO_COLOR=1", "grant charge attackers=8 defenders=6 ranks=2 distance=6 --dice 3");
    see("First volley: the infantry throws 3, for 1");
    type_at("Morale test: throw 1 die for the cavalry: ", "4\n");
    see("It goes on");
    type_at("Dice-off: throw 1 die for the cavalry: ", "5\n");
    type_at("Dice-off: throw 1 die for the infantry: ", "\004");
    waitpid(terminal.child, NULL, 0);
}
END_TEST

/* To libedit a zero byte is a key, but it is not used to ask for the dice of one ruling. */
START_TEST(an_answer_with_a_zero_byte_is_asked_for_again)
{
    start("NO_COLOR=1", "tucker fire weapon=rifled attackers=4 range=7 --dice 3,5");
    see("throw 2 more");
    ck_assert_int_eq(write(terminal.master, "1 1\0 1\n", 7), 7);
    see("holds a zero byte");
    type_at("throw 2 more", "6 1\n");
    see("5 figures lost");
    waitpid(terminal.child, NULL, 0);
}
END_TEST

START_TEST(no_line_of_a_script_is_cut_short)
{
    static const char script[] =
        "move infantry\0 combined\nmove infantry\rnonsense\nmove heavy\r\n";
    FILE *file = fopen("script", "wb");
    ck_assert(file && fwrite(script, sizeof script - 1, 1, file) == 1 && fclose(file) == 0);
    struct run run = run_umpire("tucker <script");
    ck_assert_int_eq(run.status, 2);
    assert_contains(run.err, "holds a zero byte");
    assert_contains(run.err, "nonsense");
    assert_contains(run.out, "May move 8 inches");
    ck_assert_ptr_null(strstr(run.out, "May move 6"));
    free_run(&run);
}
END_TEST

#ifdef WITH_LIBEDIT
/* A shell sets the terminal's modes for itself while a job is stopped. */
START_TEST(the_line_goes_on_after_ctrl_z)
{
    start_script("set -m; TERM=xterm NO_COLOR=1 \"$0\" tucker; stty sane; echo resuming; fg");
    type_at("tucker> ", "mov");
    type_at("mov", "\032");
    see("resuming");
    type_at("tucker> mov", "\tun\thea\t\n");
    see("May move 8 inches");
    leave();
}
END_TEST

/* At the old width, the line would be broken where it passed the edge. */
START_TEST(the_line_follows_a_resize)
{
    start_script("stty columns 20 rows 24; TERM=xterm NO_COLOR=1 exec \"$0\" tucker");
    type_at("tucker> ", "m");
    see("m");
    ck_assert_int_eq(
        ioctl(terminal.master, TIOCSWINSZ, &(struct winsize){.ws_row = 24, .ws_col = 100}), 0);
    type_at("", "ove heavy-cavalry combined\n");
    see("ove heavy-cavalry combined\r");
    see("May move 4 inches");
    leave();
}
END_TEST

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
    tcase_add_loop_test(tests, a_slip_is_asked_again_and_enter_throws_the_rest, 0, 2);
    tcase_add_test(tests, an_amended_order_has_its_spare_dice_queried);
    tcase_add_test(tests, a_later_answer_does_not_run_on_unasked);
    tcase_add_test(tests, a_choice_in_mid_order_keeps_the_dice);
    tcase_add_test(tests, a_choice_at_the_ruleset_prompt_is_asked_until_it_is_good);
    tcase_add_test(tests, a_bare_heading_is_not_told_before_a_question);
    tcase_add_test(tests, spare_dice_are_queried_before_the_order_is_recorded);
    tcase_add_test(tests, each_question_names_its_throw_and_follows_what_has_happened);
    tcase_add_test(tests, it_asks_for_what_is_missing_and_repeats);
    tcase_add_test(tests, a_brief_prompt_starts_short_and_asks_only_for_dice);
    tcase_add_test(tests, a_question_about_dice_can_be_left);
    tcase_add_test(tests, a_volley_takes_twenty_keys_and_three_lines);
    tcase_add_test(tests, a_redo_asks_for_the_dice_that_it_has_come_to_lack);
    tcase_add_test(tests, a_terminal_gets_colour);
    tcase_add_test(tests, ctrl_c_drops_the_line_and_not_the_game);
    tcase_add_test(tests, an_answer_with_a_zero_byte_is_asked_for_again);
    tcase_add_test(tests, no_line_of_a_script_is_cut_short);
#ifdef WITH_LIBEDIT
    tcase_add_test(tests, the_line_goes_on_after_ctrl_z);
    tcase_add_test(tests, the_line_follows_a_resize);
    tcase_add_test(tests, tab_completes_and_the_up_arrow_recalls);
#endif
}
