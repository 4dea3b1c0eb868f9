/* One game in several programs: each sees the others' orders, and none holds the others up. */
#define _DEFAULT_SOURCE

#include "games.h"

#include "journal/game.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

static const char path[] = "g.jsonl";

static ump_game *open_game(void)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game *game = ump_game_open(catalog, path, NULL, 0, NULL);
    ck_assert_ptr_nonnull(game);
    ump_catalog_free(catalog);
    return game;
}

static void start_on_a_roster(void)
{
    (void)remove(path);
    scratch_file("roster.csv", "name,side,strength\nGuard,Blue,12\nMilitia,Red,6\n");
    expect_command("game new g.jsonl --scenario roster.csv --ruleset crt", 0, "Guard");
    expect_command("game order g.jsonl loss Guard 1", 0, "12 -> 11");
}

static void start_on_a_board(void)
{
    (void)remove(path);
    expect_command("game new g.jsonl --scenario tollhouse-road --seed 3", 0, "Turn 1");
}

static void order_elsewhere(void)
{
    expect_command("game order g.jsonl loss Militia 2", 0, "Militia loses 2");
}

static bool is_locked(void)
{
    int file = open(path, O_RDONLY);
    bool locked = flock(file, LOCK_EX | LOCK_NB) != 0;
    (void)close(file);
    return locked;
}

START_TEST(an_order_that_was_never_seen_is_not_taken_back)
{
    start_on_a_roster();
    ump_game *game = open_game();
    order_elsewhere();
    ump_error *error = NULL;
    ck_assert_ptr_null(ump_game_undo_orders(game, 1, &error));
    assert_contains(ump_game_warning(game), "loss Militia 2");
    expect_values(game, "Militia", "strength=4");
    expect_values(game, "Guard", "strength=11");

    ump_report_free(ump_game_undo_orders(game, 1, NULL));
    expect_values(game, "Militia", "strength=6");
    ck_assert_pstr_eq(ump_game_warning(game), NULL);
    ump_error_free(error);
    ump_game_free(game);
}
END_TEST

START_TEST(a_refresh_tells_what_is_new_and_writes_nothing)
{
    start_on_a_roster();
    ump_game *game = open_game();
    order_elsewhere();
    expect_command("game undo g.jsonl", 0, "Taken back");
    FILE *file = fopen(path, "a");
    ck_assert(fputs("{\"line\":5,\"or", file) >= 0 && fclose(file) == 0);
    ck_assert_int_eq(ump_game_refresh(game, NULL), 2);
    assert_contains(ump_game_warning(game), "loss Militia 2; undo of loss Militia 2");
    assert_contains(ump_game_warning(game), "line 5: is cut short");
    ck_assert_int_ne(access("g.jsonl.torn", F_OK), 0);
    ck_assert_int_eq(ump_game_refresh(game, NULL), 0);
    ump_game_free(game);
}
END_TEST

static const char *const looks[][2] = {
    {"{'call':'game.show','game':1}", "\"strength\": 4"},
    {"{'call':'game.show','game':1,'format':'text'}", "4/6"},
    {"{'call':'game.report','game':1}", "Militia loses 2"},
    {"{'call':'game.journal','game':1}", "Militia loses 2"},
    {"{'call':'game.verify','game':1}", "\"checked\": 2"},
    {"{'call':'game.order','game':1,'order':'combat Guard at Militia','odds':true}",
     "11 against 4"},
    {"{'call':'game.order','game':1,'order':'next'}", "\"orders\": 3"},
    {"{'call':'game.order','game':1,'order':'nxet'}", "unknown order"},
    {"{'call':'game.log','game':1}", "Militia loses 2"},
    {"{'call':'game.amend','game':1,'line':2,'order':'loss Guard 3'}", "1 later order is ruled"},
    {"{'call':'game.redo','game':1}", "Nothing has been given again"},
    {"{'call':'game.undo','game':1}", "Nothing has been taken back"}};

START_TEST(every_call_sees_the_game_as_it_stands)
{
    start_on_a_roster();
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_context *context = ump_context_new(catalog, 1, NULL);
    json_decref(call_json(context, "{'call':'game.open','path':'g.jsonl'}"));
    order_elsewhere();
    json_t *reply = call_json(context, looks[_i][0]);
    char *text = json_dumps(reply, 0);
    assert_contains(text, looks[_i][1]);
    ck_assert_str_eq(text_at(reply, "warning"),
                     "Another program has added 1 line to g.jsonl: loss Militia 2");
    free(text);
    json_decref(reply);
    ump_context_free(context);
    ump_catalog_free(catalog);
}
END_TEST

/* A command whose input and output are pipes of ours. */
struct child {
    pid_t id;
    FILE *in, *out;
};

static struct child run_beside(const char *command)
{
    int in[2];
    int out[2];
    ck_assert(pipe(in) == 0 && pipe(out) == 0);
    pid_t id = fork();
    if (id == 0) {
        dup2(in[0], STDIN_FILENO);
        dup2(out[1], STDOUT_FILENO);
        dup2(out[1], STDERR_FILENO);
        close(in[1]);
        close(out[0]);
        (void)signal(SIGINT, SIG_DFL);
        execl(UMPIRE_COMMAND, "umpire", "game", command, path, (char *)NULL);
        _exit(127);
    }
    close(in[0]);
    close(out[1]);
    return (struct child){id, fdopen(in[1], "w"), fdopen(out[0], "r")};
}

static void await(const struct child *child, const char *typed, const char *says)
{
    ck_assert(fputs(typed, child->in) >= 0 && fflush(child->in) == 0);
    char line[1024] = "";
    while (!strstr(line, says))
        ck_assert_msg(fgets(line, sizeof line, child->out), "it never says '%s'", says);
}

static void end_child(struct child *child)
{
    (void)fclose(child->in);
    (void)fclose(child->out);
    ck_assert_int_eq(waitpid(child->id, NULL, 0), child->id);
}

START_TEST(the_prompt_sees_the_game_as_it_stands)
{
    start_on_a_roster();
    struct child prompt = run_beside("play");
    await(&prompt, "show\n", "6/6");
    order_elsewhere();
    await(&prompt, "show\n", "4/6");
    order_elsewhere();
    await(&prompt, "undo\n", "was not done");
    await(&prompt, "show\n", "2/6");
    end_child(&prompt);
}
END_TEST

/* Splits a figure off the Guard under one name, and merges it back under another. */
static bool change_in_turns(ump_game *game, char writer)
{
    char orders[5][64];
    (void)snprintf(orders[0], sizeof *orders, "split Guard %c-wing strength=1", writer);
    (void)snprintf(orders[1], sizeof *orders, "add %c-levy side=Blue strength=1", writer);
    (void)snprintf(orders[2], sizeof *orders, "rename %c-wing %c-flank", writer, writer);
    (void)snprintf(orders[3], sizeof *orders, "note %c-flank is back", writer);
    (void)snprintf(orders[4], sizeof *orders, "merge %c-flank at Guard", writer);
    bool good = true;
    for (int i = 0; i < LENGTH(orders); i++) {
        ump_report *report = ump_game_order(game, orders[i], NULL, NULL);
        good &= ump_report_status(report) == UMP_RESOLVED;
        ump_report_free(report);
        /* The other writer may have amended the line since this one looked. */
        do {
            ump_error *error = NULL;
            report =
                ump_game_amend(game, (size_t)game->orders[0].line, "loss Guard 2", NULL, &error);
            good &= report ? ump_report_status(report) == UMP_RESOLVED
                           : strstr(ump_error_message(error), "given again as line") != NULL;
            ump_error_free(error);
        } while (good && !report);
        ump_report_free(report);
    }
    return good;
}

START_TEST(writers_that_amend_and_change_armies_lose_nothing)
{
    enum { WRITERS = 3 };
    start_on_a_roster();
    ump_game *game = open_game();
    for (int i = 0; i < WRITERS; i++)
        if (fork() == 0)
            _exit(!change_in_turns(game, (char)('p' + i)));
    for (int i = 0, status = 0; i < WRITERS; i++)
        ck_assert(wait(&status) > 0 && status == 0);
    ck_assert_int_gt(ump_game_refresh(game, NULL), 0);
    expect_values(game, "Guard", "strength=10 full=12");
    expect_command("game verify g.jsonl", 0, "16 orders come out as recorded");
    ump_game_free(game);
}
END_TEST

static int count_lines(void)
{
    char *text = read_file(path);
    int lines = 0;
    for (const char *at = text; (at = strchr(at, '\n')); at++)
        lines++;
    free(text);
    return lines;
}

static bool watch(void *played, const char *order, const char *verdict)
{
    (void)verdict;
    int count = ++*(int *)played;
    char *text = read_file(path);
    assert_contains(text, order);
    free(text);
    ck_assert(!is_locked());
    if (count == 3)
        expect_command("game order g.jsonl set turn=2", 0, "Turn 2");
    ck_assert_int_eq(count_lines(), 1 + count + (count >= 3));
    return count < 6;
}

START_TEST(automatic_play_saves_each_order_and_lets_others_in)
{
    start_on_a_board();
    ump_game *game = open_game();
    int played = 0;
    ump_auto_options options = {.size = sizeof options, .played = watch, .context = &played};
    ump_report *report = ump_game_auto_with(game, &options, NULL);
    ck_assert_int_eq(ump_report_status(report), UMP_RESOLVED);
    ck_assert_int_eq(played, 6);
    expect_command("game verify g.jsonl", 0, "7 orders come out as recorded");
    ump_report_free(report);
    ump_game_free(game);
}
END_TEST

START_TEST(an_interrupted_game_keeps_what_was_shown_and_ends_the_same)
{
    start_on_a_board();
    expect_command("game auto g.jsonl", 0, "The game is over");
    char *whole = read_file(path);
    start_on_a_board();
    struct child player = run_beside("auto");
    await(&player, "", "next");
    kill(player.id, SIGINT);
    end_child(&player);
    char *part = read_file(path);
    assert_contains(part, "\"order\":\"next\"");

    expect_command("game auto g.jsonl", 0, "The game is over");
    char *resumed = read_file(path);
    ck_assert(strcmp(resumed, whole) == 0);
    free(resumed);
    free(part);
    free(whole);
}
END_TEST

START_TEST(a_child_process_keeps_no_lock)
{
    start_on_a_roster();
    ump_game *game = open_game();
    ump_writer writer;
    ck_assert(ump_writer_begin(&writer, game, NULL) && is_locked());
    ck_assert(fcntl(fileno(writer.file), F_GETFD) & FD_CLOEXEC);
    pid_t child = fork();
    if (child == 0) {
        sleep(60);
        _exit(0);
    }
    ck_assert(ump_writer_end(&writer, true, NULL));
    bool locked = is_locked();
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    ck_assert(!locked);
    ump_game_free(game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_order_that_was_never_seen_is_not_taken_back);
    tcase_add_test(tests, a_refresh_tells_what_is_new_and_writes_nothing);
    tcase_add_loop_test(tests, every_call_sees_the_game_as_it_stands, 0, LENGTH(looks));
    tcase_add_test(tests, the_prompt_sees_the_game_as_it_stands);
    tcase_add_test(tests, automatic_play_saves_each_order_and_lets_others_in);
    tcase_add_test(tests, an_interrupted_game_keeps_what_was_shown_and_ends_the_same);
    tcase_add_test(tests, writers_that_amend_and_change_armies_lose_nothing);
    tcase_add_test(tests, a_child_process_keeps_no_lock);
}
