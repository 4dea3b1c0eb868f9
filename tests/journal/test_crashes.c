/* A game's writer is killed at random moments. Every order that it had reported must still be
 * there, and the file must open. */
#include "support.h"

#include "dice/generator.h"
#include "journal/game.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { KILLS = 200, FULL = 100000, LONGEST_WAIT_MICROSECONDS = 3000 };

static const char path[] = "game.jsonl";

/* Makes the change that follows so many others. */
typedef ump_report *change_fn(ump_game *game, int done);

static ump_report *take_one_off(ump_game *game, int done)
{
    (void)done;
    return ump_game_order(game, "loss Horde 1", NULL, NULL);
}

/* Each change is reported with one byte. */
static void write_until_killed(ump_game *game, change_fn *change, int reports)
{
    for (int done = 0;; done++) {
        ump_report *report = change(game, done);
        if (ump_report_status(report) != UMP_RESOLVED || write(reports, "+", 1) != 1)
            _exit(1);
        ump_report_free(report);
    }
}

/* Returns how many orders the writer reported. The wait starts from its first. */
static int kill_a_writer(ump_game *game, change_fn *change, long microseconds)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    pid_t writer = fork();
    if (writer == 0)
        write_until_killed(game, change, ends[1]);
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

static ump_game *new_game(const ump_catalog *catalog, const char *file)
{
    static const char roster[] = "name,side,strength\nGuard,Blue,12\nHorde,Red,100000\n";
    ump_game_options options = {.size = sizeof options,
                                .scenario = "roster.csv",
                                .text = roster,
                                .text_size = strlen(roster),
                                .ruleset = "crt",
                                .path = file};
    if (file)
        (void)remove(file);
    return ump_game_new(catalog, &options, NULL);
}

START_TEST(no_reported_order_is_lost)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game *game = new_game(catalog, path);
    ump_generator moments = ump_generator_seeded(1);
    for (int i = 0; i < KILLS; i++) {
        int before = losses(game);
        int reported = kill_a_writer(game, take_one_off,
                                     ump_generator_below(&moments, LONGEST_WAIT_MICROSECONDS));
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

/* Round after round of every kind of change. Each amends its own first order. */
static ump_report *change_army(ump_game *game, int done)
{
    static const char *const starts[] = {"add Levy", "split Horde Wing", "rename Wing", "note Levy",
                                         "merge Levy"};
    static const char *const ends[] = {" side=Red strength=4", " strength=9", "", " is late",
                                       " at Horde"};
    enum { ORDERS = LENGTH(starts), STEPS = ORDERS + 3 };
    int round = done / STEPS;
    int step = done % STEPS;
    char order[64];
    if (step == ORDERS)
        return ump_game_undo(game, NULL);
    if (step == ORDERS + 1)
        return ump_game_redo(game, NULL, NULL);
    if (step > ORDERS) {
        (void)snprintf(order, sizeof order, "add Recruits%d side=Red strength=5", round);
        return ump_game_amend(game, (size_t)game->orders[game->order_count - ORDERS].line, order,
                              NULL, NULL);
    }
    int length = snprintf(order, sizeof order, "%s%d%s", starts[step], round, ends[step]);
    if (!*ends[step])
        (void)snprintf(order + length, sizeof order - (size_t)length, " Flank%d", round);
    return ump_game_order(game, order, NULL, NULL);
}

START_TEST(no_change_to_an_army_is_lost_or_left_half_made)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_generator moments = ump_generator_seeded(2);
    for (int i = 0; i < KILLS / 4; i++) {
        ump_game *game = new_game(catalog, path);
        int reported = kill_a_writer(game, change_army,
                                     ump_generator_below(&moments, 5 * LONGEST_WAIT_MICROSECONDS));
        ump_game_free(game);
        game = ump_game_open(catalog, path, NULL, 0, NULL);
        ump_game *unhurt = new_game(catalog, NULL);
        for (int done = 0; done < reported; done++)
            ump_report_free(change_army(unhurt, done));
        if (strcmp(ump_game_journal(game), ump_game_journal(unhurt)) != 0)
            ump_report_free(change_army(unhurt, reported));
        ck_assert(strcmp(ump_game_journal(game), ump_game_journal(unhurt)) == 0);
        ump_game_free(unhurt);
        ump_game_free(game);
    }
    ump_catalog_free(catalog);
}
END_TEST

/* A kill seldom lands inside one write, but a power cut may. Only the last newline can be spared.
 */
START_TEST(an_amendment_that_is_cut_at_any_byte_was_never_made)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game *game = new_game(catalog, NULL);
    for (int done = 0; done < 7; done++)
        ump_report_free(change_army(game, done));
    size_t before = strlen(ump_game_journal(game));
    ump_report_free(change_army(game, 7));
    const char *whole = ump_game_journal(game);
    size_t after = strlen(whole);
    ck_assert_int_gt(after, before);
    for (size_t size = before + 1; size < after; size++) {
        ump_game *cut = ump_game_open(catalog, "cut", whole, size, NULL);
        bool is_whole = size == after - 1;
        if (strlen(ump_game_journal(cut)) != (is_whole ? after : before) ||
            !ump_game_warning(cut) != is_whole)
            ck_abort_msg("cut at byte %zu of %zu", size, after);
        ump_game_free(cut);
    }

    /* The next writer sets aside all that there is of it, which here is three whole lines. */
    const char *end = whole + before;
    for (int i = 0; i < 3; i++)
        end = strchr(end, '\n') + 1;
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(whole, (size_t)(end - whole), 1, file) == 1 && fclose(file) == 0);
    expect_command("game order game.jsonl loss Guard 1", 0, "It is now in game.jsonl.torn");
    expect_command("game verify game.jsonl", 0, "6 orders come out as recorded");
    ump_game_free(game);
    ump_catalog_free(catalog);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, no_reported_order_is_lost);
    tcase_add_test(tests, no_change_to_an_army_is_lost_or_left_half_made);
    tcase_add_test(tests, an_amendment_that_is_cut_at_any_byte_was_never_made);
}
