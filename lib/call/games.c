/* The calls that run games. An open game is known by its number. */
#include "call/call.h"

#include "base/memory.h"

#include <string.h>

static struct ump_open_game *find_game(ump_question *question, int number)
{
    struct ump_open_game *games = question->context->games;
    for (int i = 0; i < UMP_MOST_GAMES; i++)
        if (games[i].number == number)
            return &games[i];
    return NULL;
}

static struct ump_open_game *game_argument(ump_question *question)
{
    int number = ump_count_argument(question, "game");
    struct ump_open_game *open = number ? find_game(question, number) : NULL;
    if (!open)
        ump_fail(&question->faults, UMP_ERROR_NAME, "game",
                 "must be the \"game_id\" of a game that is open");
    return open;
}

static ump_game *game_of(ump_question *question)
{
    struct ump_open_game *open = game_argument(question);
    return open ? open->game : NULL;
}

/* A call that changes something must not go on to fail for the format of its reply. */
static bool can_reply(ump_question *question)
{
    return ump_check_plain_format(question->format, "the reply to this call", &question->faults);
}

static struct ump_open_game *free_place(ump_question *question)
{
    struct ump_open_game *place = find_game(question, 0);
    if (!place)
        ump_fail(&question->faults, UMP_ERROR_LIMIT, "game",
                 "at most %d games may be open. Close one with game.close", UMP_MOST_GAMES);
    return question->faults || !can_reply(question) ? NULL : place;
}

static char *keep_open(ump_question *question, struct ump_open_game *place, ump_game *game)
{
    char *shown = ump_game_render(game, question->format, &question->faults);
    if (!shown) {
        ump_game_free(game);
        return NULL;
    }
    question->game = ++question->context->games_opened;
    *place = (struct ump_open_game){question->game, game};
    return shown;
}

static char *new_game(ump_question *question)
{
    const ump_node *node = &question->node;
    const char *text = ump_node_text(node, "text", NULL);
    ump_game_options options = {.size = sizeof options,
                                .scenario = text ? ump_node_text(node, "name", "text")
                                                 : ump_needed_text(question, "scenario"),
                                .text = text,
                                .text_size = text ? strlen(text) : 0,
                                .ruleset = ump_node_text(node, "ruleset", NULL),
                                .path = ump_node_text(node, "path", NULL),
                                .seed = ump_seed_argument(question),
                                .open_rules = ump_rules_for_question,
                                .context = question};
    struct ump_open_game *place = free_place(question);
    return place ? keep_open(question, place,
                             ump_game_new(question->context->catalog, &options, &question->faults))
                 : NULL;
}

static char *open_game(ump_question *question)
{
    const char *text = ump_node_text(&question->node, "text", NULL);
    const char *name =
        text ? ump_node_text(&question->node, "name", "text") : ump_needed_text(question, "path");
    struct ump_open_game *place = free_place(question);
    return place ? keep_open(question, place,
                             ump_game_open(question->context->catalog, name, text,
                                           text ? strlen(text) : 0, &question->faults))
                 : NULL;
}

static char *close_game(ump_question *question)
{
    struct ump_open_game *open = game_argument(question);
    if (!open)
        return NULL;
    ump_game_free(open->game);
    *open = (struct ump_open_game){0, NULL};
    return ump_text_take(&(ump_text){0}, &question->faults);
}

static char *order(ump_question *question)
{
    ump_game *game = game_of(question);
    const char *text = ump_needed_text(question, "order");
    if (ump_node_flag(&question->node, "odds"))
        return ump_answer_with_odds(question, ump_game_odds(game, text, &question->faults));
    ump_dice *dice = ump_dice_argument(question);
    if (game && ump_node_flag(&question->node, "same_dice")) {
        size_t count;
        const int *faces = ump_game_undone_dice(game, &count);
        if (faces && !dice)
            dice = ump_dice_thrown(faces, count, &question->faults);
        else
            ump_fail(&question->faults, UMP_ERROR_USAGE, "same_dice",
                     "needs an order that has just been taken back, and no other dice");
    }
    ump_report *report = question->faults || !can_reply(question)
                             ? NULL
                             : ump_game_order(game, text, dice, &question->faults);
    ump_dice_free(dice);
    return ump_answer_with_report(question, report);
}

static char *undo(ump_question *question)
{
    ump_game *game = can_reply(question) ? game_of(question) : NULL;
    return ump_answer_with_report(question, ump_game_undo(game, &question->faults));
}

static char *play(ump_question *question)
{
    size_t most = (size_t)ump_count_argument(question, "orders");
    ump_game *game = game_of(question);
    return question->faults || !can_reply(question)
               ? NULL
               : ump_answer_with_report(question, ump_game_auto(game, most, &question->faults));
}

static char *verify(ump_question *question)
{
    ump_game *game = game_of(question);
    ump_rules *changed = ump_changed_rules(ump_game_rules(game), &question->node);
    ump_report *report =
        question->faults ? NULL : ump_game_verify(game, changed, &question->faults);
    ump_rules_free(changed);
    return ump_answer_with_report(question, report);
}

static char *show(ump_question *question)
{
    return ump_game_render(game_of(question), question->format, &question->faults);
}

static char *report(ump_question *question)
{
    return ump_game_render_report(game_of(question), question->format, &question->faults);
}

static char *journal(ump_question *question)
{
    return ump_duplicate(ump_game_journal(game_of(question)));
}

static char *roster_template(ump_question *question)
{
    return ump_rules_roster_template(ump_kept_rules(question), &question->faults);
}

const ump_answerer ump_game_calls[] = {{"game.new", new_game, false},
                                       {"game.open", open_game, false},
                                       {"game.order", order, false},
                                       {"game.undo", undo, false},
                                       {"game.auto", play, false},
                                       {"game.verify", verify, false},
                                       {"game.show", show, false},
                                       {"game.report", report, false},
                                       {"game.journal", journal, true},
                                       {"game.close", close_game, true},
                                       {"game.template", roster_template, true},
                                       {NULL, NULL, false}};
