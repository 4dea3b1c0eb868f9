/* A game's writer is killed at random moments. Every order that it had reported must still be
 * there, and the file must open. */
#include "support.h"

#include "dice/generator.h"

#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { KILLS = 200, FULL = 100000, LONGEST_WAIT_MICROSECONDS = 3000 };

static const char path[] = "game.jsonl";

/* Each order takes one off the Horde, and is then reported with one byte. */
static void write_until_killed(ump_game *game, int reports)
{
    for (;;) {
        ump_report *report = ump_game_order(game, "loss Horde 1", NULL, NULL);
        if (ump_report_status(report) != UMP_RESOLVED || write(reports, "+", 1) != 1)
            _exit(1);
        ump_report_free(report);
    }
}

/* Returns how many orders the writer reported. The wait starts from its first. */
static int kill_a_writer(ump_game *game, long microseconds)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    pid_t writer = fork();
    if (writer == 0)
        write_until_killed(game, ends[1]);
    close(ends[1]);
    char mark;
    int reported = (int)read(ends[0], &mark, 1);
    nanosleep(&(struct timespec){0, microseconds * 1000}, NULL);
    int status = 0;
    ck_assert(kill(writer, SIGKILL) == 0 && waitpid(writer, &status, 0) == writer);
    ck_assert_msg(WIFSIGNALED(status), "the writer failed before it was killed");
    while (read(ends[0], &mark, 1) == 1)
        reported++;
    close(ends[0]);
    return reported;
}

static int losses(const ump_game *game)
{
    json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
    int lost = FULL - (int)number_at(shown, "units.1.strength");
    ck_assert_int_eq(number_at(shown, "orders"), lost);
    json_decref(shown);
    return lost;
}

START_TEST(no_reported_order_is_lost)
{
    static const char roster[] = "name,side,strength\nGuard,Blue,12\nHorde,Red,100000\n";
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game_options options = {.size = sizeof options,
                                .scenario = "roster.csv",
                                .text = roster,
                                .text_size = strlen(roster),
                                .ruleset = "crt",
                                .path = path};
    ump_game *game = ump_game_new(catalog, &options, NULL);
    ump_generator moments = ump_generator_seeded(1);
    for (int i = 0; i < KILLS; i++) {
        int before = losses(game);
        int reported =
            kill_a_writer(game, ump_generator_below(&moments, LONGEST_WAIT_MICROSECONDS));
        ump_game_free(game);
        ump_error *error = NULL;
        game = ump_game_open(catalog, path, NULL, 0, &error);
        ck_assert_msg(game, "after kill %d: %s", i, ump_error_message(error));
        /* One more may have been saved and not yet reported. */
        int saved = losses(game) - before;
        ck_assert_msg(saved == reported || saved == reported + 1, "%d reported, but %d saved",
                      reported, saved);
    }
    ump_game_free(game);
    ump_catalog_free(catalog);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, no_reported_order_is_lost);
}
