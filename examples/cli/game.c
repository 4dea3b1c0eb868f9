/* The commands of a whole game. */
#include "cli.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static ump_game *open_game(struct session *session, const char *path)
{
    return ump_game_open(session->catalog, path, NULL, 0, &session->error);
}

void warn_about(const ump_game *game)
{
    if (ump_game_warning(game))
        (void)fprintf(stderr, "umpire: warning: %s\n", ump_game_warning(game));
}

static int close_game(ump_game *game, char *rendering, ump_status status)
{
    warn_about(game);
    ump_game_free(game);
    return finish(rendering, status);
}

static int conclude(struct session *session, ump_game *game, ump_report *report)
{
    char *text = ump_report_render(report, output_format(session), &session->error);
    ump_status status = ump_report_status(report);
    ump_report_free(report);
    return close_game(game, text, status);
}

bool read_game_options(struct session *session, ump_game_options *options)
{
    *options = (ump_game_options){.size = sizeof *options,
                                  .scenario = option(session, SCENARIO),
                                  .ruleset = default_ruleset(session),
                                  .open_rules = rules_for_library,
                                  .context = session};
    if (!options->scenario)
        fail(session, "--scenario", "is needed: a file, or a name from 'umpire rulesets'");
    return !session->error && choose_seed(session, &options->seed);
}

int run_game_new(struct session *session, const char *const *words)
{
    ump_game_options options;
    if (!read_game_options(session, &options))
        return EXIT_BAD_INPUT;
    options.path = words[0];
    options.system_dice = option(session, SYSTEM_DICE) != NULL;
    ump_game *game = ump_game_new(session->catalog, &options, &session->error);
    return close_game(game, ump_game_render(game, output_format(session), &session->error),
                      UMP_RESOLVED);
}

/* The shell has taken the quotes off, so each word gets them back. An order that came as one
 * argument is left as it was typed. */
static void join_order(char *order, size_t size, const char *const *words)
{
    if (!*order && words[0] && !words[1]) {
        append(order, size, "", words[0]);
        return;
    }
    for (; *words; words++) {
        append(order, size, " ", "\"");
        for (const char *at = *words; *at; at++)
            append(order, size, *at == '"' || *at == '\\' ? "\\" : "", (char[]){*at, '\0'});
        append(order, size, "", "\"");
    }
}

ump_status attempt_order(void *context, ump_dice *dice, struct question *question,
                         ump_error **error)
{
    struct order_attempt *attempt = context;
    /* A redo must find out for itself that the game has moved on. */
    if (attempt->order && ump_game_refresh(attempt->game, NULL) > 0)
        warn_about(attempt->game);
    ump_report_free(attempt->report);
    attempt->report = attempt->order ? ump_game_order(attempt->game, attempt->order, dice, error)
                                     : ump_game_redo(attempt->game, dice, error);
    *question = (struct question){ump_report_verdict(attempt->report), NULL, attempt->report};
    return ump_report_status(attempt->report);
}

static void write_faces(const int *list, size_t count, char faces[LONGEST_ORDER])
{
    *faces = '\0';
    for (size_t i = 0; list && i < count; i++)
        (void)snprintf(faces + strlen(faces), LONGEST_ORDER - strlen(faces), "%d ", list[i]);
}

void write_same_dice(struct session *session, const ump_game *game, const char *order,
                     const char *thrown, char faces[LONGEST_ORDER])
{
    size_t count = 0;
    const int *undone = game ? ump_game_dice_to_amend(game, order, &count, &session->error) : NULL;
    write_faces(undone, count, faces);
    append(faces, LONGEST_ORDER, "", thrown ? thrown : "");
}

/* Carries out an order with the faces thrown, if any, or else with the game's own dice. */
static ump_report *give_order(struct session *session, ump_game *game, const char *order,
                              const char *thrown, bool same_dice)
{
    char faces[LONGEST_ORDER];
    if (same_dice)
        write_same_dice(session, game, order, thrown, faces);

    struct order_attempt attempt = {game, order, NULL};
    if (session->error)
        return NULL;
    if (!thrown && !same_dice)
        return ump_game_order(game, order, NULL, &session->error);
    see_through(session, &(struct task){.attempt = attempt_order, .context = &attempt},
                same_dice ? faces : thrown);
    return attempt.report;
}

static int run_order(struct session *session, const char *verb, const char *const *words)
{
    char order[LONGEST_ORDER + 2] = "";
    append(order, sizeof order, "", verb);
    join_order(order, sizeof order, words + 1);
    ump_game *game = open_game(session, words[0]);
    if (!option(session, ODDS))
        return conclude(
            session, game,
            give_order(session, game, order, option(session, DICE), option(session, SAME_DICE)));
    if (option(session, DICE) || option(session, SAME_DICE))
        (void)fputs("umpire: warning: the dice are ignored, since --odds gives no order\n", stderr);
    ump_odds *odds = ump_game_odds(game, order, &session->error);
    char *text = ump_odds_render(odds, output_format(session), &session->error);
    ump_status status = ump_odds_status(odds);
    ump_odds_free(odds);
    return close_game(game, text, status);
}

int run_game_order(struct session *session, const char *const *words)
{
    return run_order(session, "", words);
}

int run_game_next(struct session *session, const char *const *words)
{
    return run_order(session, "next", words);
}

/* This is progress, so it stays out of the command's own output. */
static bool tell_order(void *context, const char *order, const char *verdict)
{
    (void)context;
    (void)fprintf(stderr, "%s\n%s%s%s", order, *verdict ? "    " : "", verdict,
                  *verdict ? "\n" : "");
    return true;
}

int run_game_auto(struct session *session, const char *const *words)
{
    uint64_t most = 0;
    if (!option_number(session, ORDERS, 1, UINT32_MAX, &most))
        return EXIT_BAD_INPUT;
    ump_game *game = open_game(session, words[0]);
    ump_auto_options options = {.size = sizeof options,
                                .most_orders = (size_t)most,
                                .played = option(session, JSON) ? NULL : tell_order,
                                .players = session->arguments.values[PLAYER]};
    return conclude(session, game, ump_game_auto_with(game, &options, &session->error));
}

char *render_game(struct session *session, const ump_game *game, const char *side,
                  ump_format format)
{
    return side ? ump_game_render_view(game, side, format, &session->error)
                : ump_game_render(game, format, &session->error);
}

char *render_battle_report(struct session *session, const ump_game *game, const char *side,
                           ump_format format)
{
    return side ? ump_game_render_view_report(game, side, format, &session->error)
                : ump_game_render_report(game, format, &session->error);
}

int run_game_show(struct session *session, const char *const *words)
{
    if (option(session, SVG) && option(session, HTML) &&
        strcmp(option(session, SVG), option(session, HTML)) == 0) {
        fail(session, "--html", "names the same file as --svg. Choose another name");
        return EXIT_BAD_INPUT;
    }
    ump_game *game = open_game(session, words[0]);
    const char *side = option(session, SIDE);
    if (game && option(session, SVG))
        save(session, option(session, SVG), render_game(session, game, side, UMP_SVG));
    if (!session->error && option(session, HTML))
        save(session, option(session, HTML), render_game(session, game, side, UMP_HTML));
    return close_game(
        game, session->error ? NULL : render_game(session, game, side, output_format(session)),
        UMP_RESOLVED);
}

int run_game_legal(struct session *session, const char *const *words)
{
    ump_game *game = open_game(session, words[0]);
    const char *side = option(session, SIDE);
    const ump_position *whole = ump_game_position(game);
    ump_position *view = side ? ump_position_view(whole, side, &session->error) : NULL;
    char *listing = ump_position_render_legal(side ? view : whole, words[1], output_format(session),
                                              &session->error);
    ump_position_free(view);
    return close_game(game, listing, UMP_RESOLVED);
}

int run_game_undo(struct session *session, const char *const *words)
{
    uint64_t count = 1;
    if (!option_number(session, ORDERS, 1, UINT32_MAX, &count))
        return EXIT_BAD_INPUT;
    ump_game *game = open_game(session, words[0]);
    return conclude(session, game, ump_game_undo_orders(game, (size_t)count, &session->error));
}

/* An order may need more dice than it had, since an earlier one has been amended. */
ump_report *redo_order(struct session *session, ump_game *game, const char *thrown)
{
    struct order_attempt attempt = {game, NULL, NULL};
    char faces[LONGEST_ORDER];
    size_t count = 0;
    const int *own = ump_game_undone_dice(game, &count);
    write_faces(own, count, faces);
    see_through(session, &(struct task){.attempt = attempt_order, .context = &attempt},
                thrown ? thrown : faces);
    return attempt.report;
}

int run_game_redo(struct session *session, const char *const *words)
{
    ump_game *game = open_game(session, words[0]);
    return conclude(session, game, redo_order(session, game, option(session, DICE)));
}

bool read_count(const char **text, size_t *count)
{
    enum { MOST_DIGITS = 9 };
    size_t digits = strspn(*text, "0123456789");
    if (digits > MOST_DIGITS || !strchr(" \t", (*text)[digits]) || !strtoul(*text, NULL, 10))
        return false;
    *count = strtoul(*text, NULL, 10);
    *text += digits + strspn(*text + digits, " \t");
    return digits > 0;
}

ump_report *amend_line(struct session *session, ump_game *game, size_t line, const char *order,
                       const char *thrown)
{
    ump_dice *dice = thrown ? ump_dice_typed(thrown, 0, &session->error) : NULL;
    ump_report *report =
        session->error ? NULL : ump_game_amend(game, line, order, dice, &session->error);
    ump_dice_free(dice);
    return report;
}

int run_game_amend(struct session *session, const char *const *words)
{
    const char *number = words[1];
    size_t line = 0;
    if (!read_count(&number, &line) || *number) {
        fail(session, "amend", "'%.80s' is not the number of a line. 'umpire game log' lists them",
             words[1]);
        return EXIT_BAD_INPUT;
    }
    char order[LONGEST_ORDER + 2] = "";
    join_order(order, sizeof order, words + 2);
    ump_game *game = open_game(session, words[0]);
    return conclude(session, game, amend_line(session, game, line, order, option(session, DICE)));
}

int run_game_skip(struct session *session, const char *const *words)
{
    ump_game *game = open_game(session, words[0]);
    return conclude(session, game, ump_game_skip(game, &session->error));
}

int run_game_log(struct session *session, const char *const *words)
{
    uint64_t count = 0;
    if (!option_number(session, ORDERS, 1, UINT32_MAX, &count))
        return EXIT_BAD_INPUT;
    ump_game *game = open_game(session, words[0]);
    return close_game(
        game, ump_game_render_log(game, (size_t)count, output_format(session), &session->error),
        UMP_RESOLVED);
}

int run_game_verify(struct session *session, const char *const *words)
{
    ump_game *game = open_game(session, words[0]);
    ump_rules *changed = with_changes(session, ump_game_rules(game), &session->error);
    ump_report *report = session->error ? NULL : ump_game_verify(game, changed, &session->error);
    ump_rules_free(changed);
    return conclude(session, game, report);
}

int run_game_report(struct session *session, const char *const *words)
{
    ump_game *game = open_game(session, words[0]);
    const char *side = option(session, SIDE);
    if (game && option(session, HTML))
        save(session, option(session, HTML), render_battle_report(session, game, side, UMP_HTML));
    return close_game(
        game,
        session->error ? NULL : render_battle_report(session, game, side, output_format(session)),
        UMP_RESOLVED);
}

int run_game_template(struct session *session, const char *const *words)
{
    ump_rules *rules = open_rules(session, words[0]);
    char *text = ump_rules_render(rules, csv_format(session), &session->error);
    ump_rules_free(rules);
    return finish(text, UMP_RESOLVED);
}
