/* `umpire game play FILE`: the prompt for a game. Every order is on disk as soon as it is told. */
#include "prompt_game.h"

#include <string.h>

enum { ORDERS_LOGGED = 20 };

static const char help[] =
    "Type an order as 'show' lists them, or in short, as in: fire 95th at volt 7 3561\n"
    "Names may be cut short, values may go without their keys, and dice come last.\n"
    "Tab completes orders, units, formations and places.\n"
    "  again [CHANGES]   the last order once more, as in: again at guard 5 2244\n"
    "  odds ORDER        the odds of an order, without giving it\n"
    "  skip [PHASE]      pass over phases in which nothing is due, or up to that one\n"
    "  why [LINE]        the working of the last order, or of that line's\n"
    "  log [N]           the last 20 orders, or the last N, with their lines\n"
    "  amend LINE ORDER  replace that order, and rule on the later ones again\n"
    "                    or give only the changes, as in: amend 39 cover\n"
    "  undo [N], redo    take back the last order or the last N, and give one again\n"
    "  amend ORDER       after undo, give it with the same dice\n"
    "  legal [UNIT]      every legal order, or those of one unit\n"
    "  brief, full       leave out the working of each order, or give it\n"
    "  help ORDER        its form, and what its ruling takes\n"
    "  show [SIDE]       the armies, or only what that side knows of them\n"
    "  report [SIDE]     the battle so far, or only as that side saw it\n"
    "  quit";

static char *complete(const void *context, const char *line)
{
    const struct table *table = context;
    char whole[LONGEST_LINE] = "";
    if (strncmp(line, "again ", 6) == 0)
        append(whole, sizeof whole, "", table->last_order);
    if (*whole || strncmp(line, "odds ", 5) == 0 || strncmp(line, "amend ", 6) == 0)
        line = strchr(line, ' ') + strspn(strchr(line, ' '), *whole ? "" : " 0123456789");
    append(whole, sizeof whole, "", line);
    return ump_game_complete(table->game, whole, NULL);
}

static void show_working(struct table *table, struct typed typed)
{
    struct session *session = table->session;
    size_t line = 0;
    if (!takes_count(table, typed.rest, &line, "why", "an order's line"))
        return;
    if (table->stopped && !line)
        (void)fputs(table->stopped, stdout);
    else
        print_ruling(session, ump_game_render_working(table->game, line, UMP_TEXT, &session->error),
                     UMP_RESOLVED);
}

static void show_log(struct table *table, struct typed typed)
{
    size_t count = ORDERS_LOGGED;
    if (takes_count(table, typed.rest, &count, "log", "orders to list"))
        finish(ump_game_render_log(table->game, count, UMP_TEXT, &table->session->error),
               UMP_RESOLVED);
}

static void show_odds(struct table *table, struct typed typed)
{
    ump_error **error = &table->session->error;
    char *order = ump_game_guess(table->game, NULL, typed.rest, NULL, error);
    ump_odds *odds = ump_game_odds(table->game, order, error);
    finish(ump_odds_render(odds, UMP_TEXT, error), UMP_RESOLVED);
    ump_odds_free(odds);
    ump_free(order);
}

/* The rest of the line as one name, with or without quotes. NULL if there is none. */
static const char *name_in(struct typed typed, char name[LONGEST_LINE])
{
    bool is_quoted = *typed.rest == '"';
    *name = '\0';
    append(name, LONGEST_LINE, "", typed.rest + is_quoted);
    if (is_quoted && strrchr(name, '"'))
        *strrchr(name, '"') = '\0';
    return *typed.rest ? name : NULL;
}

static void show_legal(struct table *table, struct typed typed)
{
    char unit[LONGEST_LINE];
    finish(ump_position_render_legal(ump_game_position(table->game), name_in(typed, unit), UMP_TEXT,
                                     &table->session->error),
           UMP_RESOLVED);
}

static void show_game(struct table *table, struct typed typed)
{
    char side[LONGEST_LINE];
    finish(render_game(table->session, table->game, name_in(typed, side), UMP_TEXT), UMP_RESOLVED);
    puts("");
}

static void show_report(struct table *table, struct typed typed)
{
    char side[LONGEST_LINE];
    finish(render_battle_report(table->session, table->game, name_in(typed, side), UMP_TEXT),
           UMP_RESOLVED);
}

static bool has_action(const ump_game *game, const char *word)
{
    ump_request *request = ump_request_new(ump_game_rules(game), word, NULL);
    bool exists = request;
    ump_request_free(request);
    return exists;
}

/* The order comes first, since the ruling's own form is not what is typed in a game. False if the
 * word names neither. */
static bool explain(struct table *table, const char *word)
{
    char name[LONGEST_LINE] = "";
    append(name, sizeof name, "", word);
    if (!has_action(table->game, name))
        expand_word(name, ump_game_complete(table->game, name, NULL));
    char *order = ump_game_describe_order(table->game, name, NULL);
    bool is_order = order;
    bool is_action = has_action(table->game, name);
    finish(order, UMP_RESOLVED);
    if (is_order && is_action)
        puts("\nThe game fills in what it knows of the ruling, which on its own is:\n");
    if (is_action)
        finish(
            ump_rules_describe(ump_game_rules(table->game), name, UMP_TEXT, &table->session->error),
            UMP_RESOLVED);
    return is_order || is_action;
}

static void show_help(struct table *table, struct typed typed)
{
    enum { WIDTH = 80 };
    if (*typed.rest && explain(table, typed.rest))
        return;
    char *orders = ump_game_complete(table->game, "", &table->session->error);
    printf("%s\n\n", help);
    int column = printf("Orders:");
    for (const char *at = orders; at && *at; at = strchr(at, '\n') + 1) {
        int length = (int)strcspn(at, "\n");
        if (column + length >= WIDTH)
            column = printf("\n ") - 1;
        column += printf(" %.*s", length, at);
    }
    puts("");
    ump_free(orders);
}

static void be_brief(struct table *table, struct typed typed)
{
    (void)typed;
    table->is_brief = true;
}

static void be_full(struct table *table, struct typed typed)
{
    (void)typed;
    table->is_brief = false;
}

enum {
    TAKES_WORDS = 1,
    TAKES_DICE = 2,
    NEEDS_LATEST = 4,  /* it is about whichever order came last */
    BEFORE_ORDERS = 8, /* it wins over an order of the same name */
    BEFORE_STARTS = 16 /* or only over one whose name starts so */
};

static const struct word {
    const char *name;
    word_handler *handle;
    unsigned flags;
} prompt_words[] = {
    {"help", show_help, BEFORE_ORDERS | TAKES_WORDS},
    {"?", show_help, BEFORE_ORDERS | TAKES_WORDS},
    {"show", show_game, BEFORE_ORDERS | TAKES_WORDS},
    {"report", show_report, BEFORE_ORDERS | TAKES_WORDS},
    {"undo", undo_orders, BEFORE_ORDERS | TAKES_WORDS | NEEDS_LATEST},
    {"amend", amend_order, BEFORE_ORDERS | TAKES_WORDS | TAKES_DICE | NEEDS_LATEST},
    {"odds", show_odds, BEFORE_ORDERS | TAKES_WORDS},
    {"legal", show_legal, BEFORE_STARTS | TAKES_WORDS},
    {"again", give_again, TAKES_WORDS | TAKES_DICE},
    {"redo", redo_last, TAKES_DICE | NEEDS_LATEST},
    {"skip", skip_phases, TAKES_WORDS | NEEDS_LATEST},
    {"why", show_working, TAKES_WORDS},
    {"log", show_log, TAKES_WORDS},
    {"brief", be_brief, 0},
    {"full", be_full, 0},
};

static bool starts_an_order(const ump_game *game, const char *word)
{
    char *orders = ump_game_complete(game, word, NULL);
    bool starts = orders && *orders;
    ump_free(orders);
    return starts;
}

/* A plug-in's order keeps its name and its abbreviations, even if the prompt has since gained a
 * word like them. NULL for an order. */
static const struct word *word_meant(const ump_game *game, const char *typed)
{
    const struct word *found = NULL;
    int count = 0;
    for (const struct word *word = prompt_words; word < prompt_words + LENGTH(prompt_words);
         word++) {
        char start[sizeof "report"];
        (void)snprintf(start, sizeof start, "%.*s", (int)strlen(typed), word->name);
        if (same_word(word->name, typed) &&
            (word->flags & BEFORE_ORDERS ||
             (word->flags & BEFORE_STARTS && !has_action(game, typed))))
            return word;
        found = same_word(start, typed) ? word : found;
        count += same_word(start, typed);
    }
    return count == 1 && !starts_an_order(game, typed) ? found : NULL;
}

/* Tells of other programs' orders. False if the line was typed without knowing of them, and must
 * not be. */
static bool catch_up(struct table *table, const struct word *word)
{
    int news = ump_game_refresh(table->game, &table->session->error);
    if (news > 0)
        warn_about(table->game);
    if (news > 0 && word && word->flags & NEEDS_LATEST)
        return fail(table->session, word->name,
                    "was not done, as the game had moved on. Type it again if you still mean it");
    return news >= 0;
}

static void handle(struct session *session, void *context, const char *first, const char *rest,
                   const char *faces)
{
    struct table *table = context;
    const struct word *word = word_meant(table->game, first);
    char line[LONGEST_LINE];
    (void)snprintf(line, sizeof line, "%s %s", first, rest);
    if (!catch_up(table, word))
        return;
    if (!word)
        carry_out(table, NULL, (struct typed){line, faces});
    else if ((*rest || faces) && !(word->flags & (TAKES_WORDS | TAKES_DICE)))
        fail(session, word->name, "takes nothing after it");
    else if (faces && !(word->flags & TAKES_DICE))
        fail(session, word->name, "takes no dice");
    else if (*rest && !(word->flags & TAKES_WORDS))
        fail(session, word->name, "takes only other dice, as in '%s dice 3561'", word->name);
    else
        word->handle(table, (struct typed){rest, faces});
}

/* The first paragraph of `show` has the turn and what is due. */
static void show_standing(struct table *table)
{
    char *shown = ump_game_render(table->game, UMP_TEXT, &table->session->error);
    char *end = shown ? strstr(shown, "\n\n") : NULL;
    if (end)
        end[1] = '\0';
    finish(shown, UMP_RESOLVED);
}

int run_game_play(struct session *session, const char *const *words)
{
    struct table table = {.session = session, .is_brief = at_terminal()};
    table.game = ump_game_open(session->catalog, words[0], NULL, 0, &session->error);
    if (!table.game)
        return EXIT_BAD_INPUT;
    warn_about(table.game);
    if (at_terminal())
        show_standing(&table);
    int status =
        run_lines(session, "game", "'show' for the armies, or 'help'", complete, handle, &table);
    ump_free(table.stopped);
    ump_game_free(table.game);
    return status;
}
