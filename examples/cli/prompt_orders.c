/* The lines at a game's prompt that change the game. */
#include "prompt_game.h"

#include <stdlib.h>
#include <string.h>

void print_report(struct table *table, ump_report *report)
{
    struct session *session = table->session;
    char *text = session->error ? NULL : ump_report_render(report, UMP_TEXT, &session->error);
    ump_free(table->stopped);
    table->stopped = NULL;
    if (text && ump_report_status(report) != UMP_RESOLVED)
        table->stopped = ump_report_render(report, UMP_TEXT, &session->error);
    if (text && table->is_brief) {
        (void)fputs(ump_report_brief(report), stdout);
        ump_free(text);
    } else {
        print_ruling(session, text, UMP_RESOLVED);
    }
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

static void give(struct table *table, const char *words, const char *faces)
{
    struct growing_order order = {.attempt.game = table->game};
    order.attempt.order = order.words;
    append(order.words, sizeof order.words, "", words);
    see_through(table->session,
                &(struct task){attempt_order, &order, set_in_order, NULL, table->is_brief}, faces);
    if (!order.attempt.report)
        return;
    memcpy(table->last_order, order.words, sizeof order.words);
    print_report(table, order.attempt.report);
}

/* Other words may follow the dice, as "anyway" does. */
static const char *keep_faces(struct table *table, const char *start)
{
    const char *end = start;
    for (size_t length; (length = strspn(end, "0123456789,")) && strchr(" \t", end[length]);)
        end += length + strspn(end + length, " \t");
    (void)snprintf(table->faces, sizeof table->faces, "%.*s", (int)(end - start), start);
    return table->faces;
}

/* The order in full, to be freed. Dice among its words become the line's, unless that has some. */
static char *spell_out(struct table *table, const char *model, struct typed *typed)
{
    const char *faces = NULL;
    char *order = ump_game_guess(table->game, model, typed->rest, typed->faces ? NULL : &faces,
                                 &table->session->error);
    if (faces)
        typed->faces = keep_faces(table, faces);
    if (!order || strlen(order) < LONGEST_LINE)
        return order;
    ump_free(order);
    fail(table->session, "line", "is longer than the limit of %d KB once it is spelt out",
         LONGEST_LINE / 1024);
    return NULL;
}

void carry_out(struct table *table, const char *model, struct typed typed)
{
    char *order = spell_out(table, model, &typed);
    if (order)
        give(table, order, typed.faces);
    ump_free(order);
}

void give_again(struct table *table, struct typed typed)
{
    if (*table->last_order)
        carry_out(table, table->last_order, typed);
    else
        fail(table->session, "again", "needs an order to have been typed at this prompt");
}

void amend_order(struct table *table, struct typed typed)
{
    size_t line = 0;
    char number[sizeof "-2147483648"];
    read_count(&typed.rest, &line);
    (void)snprintf(number, sizeof number, "%d", (int)line);
    if (line && !*typed.rest && !typed.faces) {
        fail(table->session, "amend",
             "needs your changes after the line, or the whole order again");
        return;
    }
    if (!line && (!*typed.rest || typed.rest[strcspn(typed.rest, " =")] == '=')) {
        fail(table->session, "amend",
             "needs the whole order again, with your change in it, or else the number of a line");
        return;
    }
    char *order = spell_out(table, line ? number : NULL, &typed);
    if (order && line) {
        print_report(table, amend_line(table->session, table->game, line, order, typed.faces));
    } else if (order) {
        char faces[LONGEST_ORDER];
        write_same_dice(table->session, table->game, order, typed.faces, faces);
        give(table, order, faces);
    }
    ump_free(order);
}

bool takes_count(struct table *table, const char *rest, size_t *count, const char *word,
                 const char *meaning)
{
    size_t digits = strspn(rest, "0123456789");
    if (digits)
        *count = strtoul(rest, NULL, 10);
    return !rest[digits + strspn(rest + digits, " \t")] ||
           fail(table->session, word, "takes only the number of %s, as in '%s 2'", meaning, word);
}

void undo_orders(struct table *table, struct typed typed)
{
    size_t count = 1;
    if (takes_count(table, typed.rest, &count, "undo", "orders to take back"))
        print_report(table, ump_game_undo_orders(table->game, count, &table->session->error));
}

void redo_last(struct table *table, struct typed typed)
{
    print_report(table, redo_order(table->session, table->game, typed.faces));
}
