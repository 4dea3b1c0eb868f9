/* The command that plays a scenario many times. */
#include "cli.h"

#include <signal.h>

/* As a shell reports a program that Ctrl-C has stopped. */
enum { EXIT_INTERRUPTED = 130 };

static volatile sig_atomic_t is_interrupted;

/* A second Ctrl-C ends the program at once. */
static void note_interrupt(int number)
{
    is_interrupted = 1;
    (void)signal(number, SIG_DFL);
}

static bool watch(void *session, double done)
{
    return show_progress(session, done) && !is_interrupted;
}

static int play(struct session *session, const ump_battles_options *options)
{
    /* A job in the background is meant to outlast Ctrl-C. */
    if (signal(SIGINT, note_interrupt) == SIG_IGN)
        (void)signal(SIGINT, SIG_IGN);
    int status = publish(session, ump_battles(session->catalog, options, &session->error));
    return is_interrupted ? EXIT_INTERRUPTED : status;
}

static bool check_journal_options(struct session *session)
{
    static const enum option reporting[] = {CSV, SEMICOLONS, HTML};
    if (!option(session, JOURNAL))
        return fail(session, "--game",
                    "needs --journal FILE, to write that game in. To play so many, give --games");
    if (!option(session, GAME) || !option(session, SEED))
        return fail(session, "--journal", "needs --game and --seed, to say which game is meant");
    for (int i = 0; i < LENGTH(reporting); i++)
        if (option(session, reporting[i]))
            return fail(session, option_name(reporting[i]),
                        "does not go with --journal. Give it to 'umpire game report'");
    return true;
}

static int write_journal(struct session *session, const ump_battles_options *options)
{
    uint64_t number = 0;
    if (!check_journal_options(session) || !option_number(session, GAME, 1, UINT32_MAX, &number))
        return EXIT_BAD_INPUT;
    ump_game *game = ump_battles_game(session->catalog, options, (size_t)number,
                                      option(session, JOURNAL), &session->error);
    char *shown = ump_game_render(game, output_format(session), &session->error);
    warn_about(game);
    ump_game_free(game);
    return finish(shown, UMP_RESOLVED);
}

int run_battles(struct session *session, const char *const *words)
{
    (void)words;
    ump_game_options game;
    uint64_t games = 0;
    uint64_t threads = 0;
    check_format(session);
    option_number(session, GAMES, 1, UINT32_MAX, &games);
    option_number(session, THREADS, 1, UINT32_MAX, &threads);
    if (!read_game_options(session, &game))
        return EXIT_BAD_INPUT;
    ump_battles_options options = {.size = sizeof options,
                                   .game = &game,
                                   .games = (size_t)games,
                                   .players = session->arguments.values[PLAYER],
                                   .against = session->arguments.values[AGAINST],
                                   .vary = session->arguments.values[VARY],
                                   .threads = (size_t)threads,
                                   .progress = watch,
                                   .context = session};
    bool wants_one = option(session, GAME) || option(session, JOURNAL);
    return (wants_one ? write_journal : play)(session, &options);
}
