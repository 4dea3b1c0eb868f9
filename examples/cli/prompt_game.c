/* `umpire game play FILE`: the prompt for a game. Every order is on disk as soon as it is told. */
#include "prompt.h"

#include <stdlib.h>
#include <string.h>

static const char help[] =
    "\nAt this prompt, type an order as 'show' lists them, with dice 3 5 1 at its end if\n"
    "you like. Tab completes the names of units, and the places that they may go to.\n"
    "  odds ORDER    the odds of an order, without giving it\n"
    "  legal [UNIT]  every legal order, or those of one unit\n"
    "  undo [N]      take back the last order, or the last N\n"
    "  amend ORDER   after undo, give it with the same dice\n"
    "  show, report, quit";

static char *complete(const void *game, const char *line)
{
    bool leads_to_order = strncmp(line, "odds ", 5) == 0 || strncmp(line, "amend ", 6) == 0;
    return ump_game_complete(game, leads_to_order ? strchr(line, ' ') : line, NULL);
}

static void print_report(struct session *session, ump_report *report)
{
    if (!session->error)
        print_ruling(session, ump_report_render(report, UMP_TEXT, &session->error), UMP_RESOLVED);
    ump_report_free(report);
}

/* An order that grows as a person answers. It starts with what attempt_order takes. */
struct growing_order {
    struct order_attempt attempt;
    char words[LONGEST_LINE];
    size_t last_setting;
};

static bool set_in_order(void *context, const char *key, const char *setting, ump_error **error)
{
    struct growing_order *order = context;
    (void)key;
    (void)error;
    if (!setting) {
        order->words[order->last_setting] = '\0';
        return true;
    }
    order->last_setting = strlen(order->words);
    append(order->words, sizeof order->words, " ", setting);
    return true;
}

static void give(struct session *session, ump_game *game, const char *words, const char *faces)
{
    struct growing_order order = {.attempt.game = game};
    order.attempt.order = order.words;
    append(order.words, sizeof order.words, "", words);
    see_through(session, &(struct task){attempt_order, &order, set_in_order, NULL}, faces);
    if (order.attempt.report)
        print_report(session, order.attempt.report);
}

static void carry_out(struct session *session, ump_game *game, const char *word, const char *rest,
                      const char *faces)
{
    char order[LONGEST_LINE] = "";
    append(order, sizeof order, "", word);
    expand_word(order, ump_game_complete(game, word, NULL));
    append(order, sizeof order, " ", rest);
    give(session, game, order, faces);
}

static void amend(struct session *session, ump_game *game, const char *order, const char *thrown)
{
    char faces[LONGEST_ORDER];
    write_same_dice(session, game, order, thrown, faces);
    give(session, game, order, faces);
}

static void undo(struct session *session, ump_game *game, const char *rest)
{
    char *end;
    unsigned long count = strtoul(rest, &end, 10);
    if (*rest && (*rest < '0' || *rest > '9' || end[strspn(end, " \t")]))
        fail(session, "undo", "takes only the number of orders to take back, as in 'undo 2'");
    else
        print_report(session, ump_game_undo_orders(game, *rest ? count : 1, &session->error));
}

static void show_odds(struct session *session, const ump_game *game, const char *order)
{
    ump_odds *odds = ump_game_odds(game, order, &session->error);
    finish(ump_odds_render(odds, UMP_TEXT, &session->error), UMP_RESOLVED);
    ump_odds_free(odds);
}

static void show_legal(struct session *session, const ump_game *game, const char *rest)
{
    char unit[LONGEST_LINE] = "";
    bool is_quoted = *rest == '"';
    append(unit, sizeof unit, "", rest + is_quoted);
    if (is_quoted && strrchr(unit, '"'))
        *strrchr(unit, '"') = '\0';
    finish(ump_position_render_legal(ump_game_position(game), *unit ? unit : NULL, UMP_TEXT,
                                     &session->error),
           UMP_RESOLVED);
}

/* A plug-in's order keeps its name, even if the prompt has since gained a word like it. */
static bool has_order(const ump_game *game, const char *word)
{
    ump_request *request = ump_request_new(ump_game_rules(game), word, NULL);
    bool exists = request;
    ump_request_free(request);
    return exists;
}

/* Tells of other programs' orders. False if the line was typed without knowing of them, and is
 * about whichever order came last. */
static bool catch_up(struct session *session, ump_game *game, const char *word)
{
    int news = ump_game_refresh(game, &session->error);
    if (news > 0)
        warn_about(game);
    if (news > 0 && (same_word(word, "undo") || same_word(word, "amend")))
        return fail(session, word,
                    "was not done, as the game had moved on. Type it again if you still mean it");
    return news >= 0;
}

static void handle(struct session *session, void *game, const char *word, const char *rest,
                   const char *faces)
{
    bool wants_help = same_word(word, "help") || same_word(word, "?");
    bool stands_alone = same_word(word, "show") || same_word(word, "report");
    bool lists_orders = same_word(word, "legal") && !has_order(game, word);
    if (!catch_up(session, game, word))
        return;
    if (stands_alone && (*rest || faces)) {
        fail(session, word, "takes nothing after it");
    } else if (faces && (same_word(word, "undo") || same_word(word, "odds") || lists_orders)) {
        fail(session, word, "takes no dice");
    } else if (wants_help || same_word(word, "show")) {
        finish(ump_game_render(game, UMP_TEXT, &session->error), UMP_RESOLVED);
        puts(wants_help ? help : "");
    } else if (same_word(word, "report")) {
        finish(ump_game_render_report(game, UMP_TEXT, &session->error), UMP_RESOLVED);
    } else if (lists_orders) {
        show_legal(session, game, rest);
    } else if (same_word(word, "undo")) {
        undo(session, game, rest);
    } else if (same_word(word, "amend") && (!*rest || rest[strcspn(rest, " =")] == '=')) {
        fail(session, word, "needs the whole order again, with your change in it");
    } else if (same_word(word, "amend")) {
        amend(session, game, rest, faces);
    } else if (same_word(word, "odds")) {
        show_odds(session, game, rest);
    } else {
        carry_out(session, game, word, rest, faces);
    }
}

int run_game_play(struct session *session, const char *const *words)
{
    ump_game *game = ump_game_open(session->catalog, words[0], NULL, 0, &session->error);
    if (!game)
        return EXIT_BAD_INPUT;
    warn_about(game);
    if (at_terminal())
        finish(ump_game_render(game, UMP_TEXT, &session->error), UMP_RESOLVED);
    int status = run_lines(session, "game", complete, handle, game);
    ump_game_free(game);
    return status;
}
