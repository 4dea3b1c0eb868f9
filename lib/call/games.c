/* The calls that run games. An open game is known by its number. */
#include "call/call.h"

#include "base/memory.h"
#include "render/game.h"

#include <math.h>
#include <stdio.h>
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

ump_game *ump_current_game(ump_question *question)
{
    ump_game *game = game_of(question);
    return game && ump_game_refresh(game, &question->faults) >= 0 ? game : NULL;
}

char *ump_with_games_warning(ump_question *question, const ump_game *game, char *rendering)
{
    if (ump_game_warning(game) && !json_object_get(question->node.json, "side"))
        ump_call_warn(question, "%s", ump_game_warning(game));
    return rendering;
}

/* A position or a step has the warning in its JSON, but its text and its errors do not. */
static char *as_step(ump_question *question, const ump_game *game, char *rendering)
{
    return rendering && question->format == UMP_JSON
               ? rendering
               : ump_with_games_warning(question, game, rendering);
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

static char *keep_if_shown(ump_question *question, struct ump_open_game *place, ump_game *game,
                           char *shown)
{
    if (!shown) {
        ump_game_free(game);
        return NULL;
    }
    question->game = ++question->context->games_opened;
    *place = (struct ump_open_game){question->game, game};
    return as_step(question, game, shown);
}

static char *keep_open(ump_question *question, struct ump_open_game *place, ump_game *game)
{
    return keep_if_shown(question, place, game,
                         ump_game_render(game, question->format, &question->faults));
}

ump_game_options ump_game_arguments(ump_question *question)
{
    const ump_node *node = &question->node;
    const char *text = ump_node_text(node, "text", NULL);
    ump_game_options options = {.size = sizeof options,
                                .scenario = text ? ump_node_text(node, "name", "text")
                                                 : ump_needed_text(question, "scenario"),
                                .text = text,
                                .text_size = text ? strlen(text) : 0,
                                .ruleset = ump_ruleset_argument(question),
                                .seed = ump_seed_argument(question),
                                .open_rules = ump_rules_for_question,
                                .context = question};
    return options;
}

static char *new_game(ump_question *question)
{
    ump_game_options options = ump_game_arguments(question);
    options.path = ump_node_text(&question->node, "path", NULL);
    options.system_dice = ump_node_flag(&question->node, "system_dice");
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

/* Its reply is a position with no legal orders, since a search has no use for them. */
static char *clone_game(ump_question *question)
{
    const ump_game *game = ump_current_game(question);
    uint64_t seed = ump_seed_argument(question);
    struct ump_open_game *place = ump_check_json_only(question) ? free_place(question) : NULL;
    ump_game *clone =
        place ? ump_game_fork(question->context->catalog, game, seed, &question->faults) : NULL;
    char *shown =
        clone ? ump_json_write(ump_position_json(&clone->battle, clone), false, &question->faults)
              : NULL;
    return keep_if_shown(question, place, clone, shown);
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

static ump_dice *same_dice(ump_question *question, ump_game *game, const char *order)
{
    ump_error *why = NULL;
    size_t count = 0;
    const int *faces = NULL;
    if (json_object_get(question->node.json, "dice"))
        ump_fail(&why, UMP_ERROR_USAGE, NULL, "does not go with other dice");
    else if (ump_game_refresh(game, &question->faults) > 0)
        ump_fail(&why, UMP_ERROR_USAGE, NULL,
                 "was refused, as the game has moved on in another program");
    else if (!question->faults)
        faces = ump_game_dice_to_amend(game, order, &count, &why);
    if (why && ump_error_code(why) == UMP_ERROR_USAGE) {
        ump_fail(&question->faults, UMP_ERROR_USAGE, "same_dice", "%s", ump_error_message(why));
        ump_error_free(why);
    } else {
        ump_pass_on(&question->faults, why);
    }
    return faces ? ump_dice_thrown(faces, count, &question->faults) : NULL;
}

/* NULL for the game's own. */
static ump_dice *dice_for_order(ump_question *question, ump_game *game, const char *order)
{
    if (game && ump_node_flag(&question->node, "same_dice"))
        return same_dice(question, game, order);
    ump_dice *dice = ump_dice_argument(question);
    if (dice || question->faults || !json_object_get(question->node.json, "seed"))
        return dice;
    return ump_dice_seeded(ump_seed_argument(question), &question->faults);
}

static char *odds_of_order(ump_question *question)
{
    ump_game *game = ump_current_game(question);
    ump_odds *odds = ump_game_odds(game, ump_needed_text(question, "order"), &question->faults);
    return ump_with_games_warning(question, game, ump_answer_with_odds(question, odds));
}

static char *order(ump_question *question)
{
    if (ump_node_flag(&question->node, "odds"))
        return odds_of_order(question);
    ump_game *game = game_of(question);
    const char *text = ump_needed_text(question, "order");
    ump_dice *dice = dice_for_order(question, game, text);
    ump_report *report = question->faults || !can_reply(question)
                             ? NULL
                             : ump_game_order(game, text, dice, &question->faults);
    ump_dice_free(dice);
    return as_step(question, game, ump_answer_with_report(question, report));
}

static char *undo(ump_question *question)
{
    bool is_counted = json_object_get(question->node.json, "orders");
    size_t count = is_counted ? (size_t)ump_count_argument(question, "orders") : 1;
    ump_game *game = game_of(question);
    if (question->faults || !can_reply(question))
        return NULL;
    ump_report *report = ump_game_undo_orders(game, count, &question->faults);
    return as_step(question, game, ump_answer_with_report(question, report));
}

static char *redo(ump_question *question)
{
    ump_game *game = game_of(question);
    ump_dice *dice = ump_dice_argument(question);
    ump_report *report = question->faults || !can_reply(question)
                             ? NULL
                             : ump_game_redo(game, dice, &question->faults);
    ump_dice_free(dice);
    return as_step(question, game, ump_answer_with_report(question, report));
}

static char *amend(ump_question *question)
{
    ump_game *game = game_of(question);
    size_t line = (size_t)ump_count_argument(question, "line");
    if (!json_object_get(question->node.json, "line"))
        ump_fail(&question->faults, UMP_ERROR_USAGE, "line",
                 "is needed: the number of the order's line in the journal");
    const char *text = ump_needed_text(question, "order");
    ump_dice *dice = ump_dice_argument(question);
    ump_report *report = question->faults || !can_reply(question)
                             ? NULL
                             : ump_game_amend(game, line, text, dice, &question->faults);
    ump_dice_free(dice);
    return as_step(question, game, ump_answer_with_report(question, report));
}

static char *skip(ump_question *question)
{
    ump_game *game = game_of(question);
    if (question->faults || !can_reply(question))
        return NULL;
    ump_report *report = ump_game_skip(game, &question->faults);
    return as_step(question, game, ump_answer_with_report(question, report));
}

struct sitting {
    ump_question *question;
    const ump_position *position;
    size_t most, played;
};

/* Play ends at the count of orders or the limit of turns, if a side has not won by then. */
static bool watch_order(void *context, const char *order, const char *verdict)
{
    (void)order;
    (void)verdict;
    struct sitting *sitting = context;
    const ump_position *position = sitting->position;
    int turns = position->scenario->turn_limit;
    double done = turns ? (position->turn - 1.0) / turns : 0;
    sitting->played++;
    if (sitting->most)
        done = fmax(done, (double)sitting->played / (double)sitting->most);
    return ump_watch_progress(sitting->question, ump_given(position->winner) ? 1 : done);
}

static char *play(ump_question *question)
{
    ump_start_watch(question);
    size_t most = (size_t)ump_count_argument(question, "orders");
    ump_game *game = game_of(question);
    if (question->faults || !can_reply(question))
        return NULL;
    struct sitting sitting = {question, &game->battle.position, most, 0};
    ump_typed_players players;
    ump_players_argument(question, &players);
    ump_auto_options options = {.size = sizeof options,
                                .most_orders = most,
                                .played = watch_order,
                                .context = &sitting,
                                .players = players.list};
    ump_report *report =
        question->faults ? NULL : ump_game_auto_with(game, &options, &question->faults);
    ump_grid_free(&players.words);
    char sequel[64];
    (void)snprintf(sequel, sizeof sequel, ". The game keeps the %d %s played", (int)sitting.played,
                   sitting.played == 1 ? "order" : "orders");
    /* A journal that could not be saved matters more than why play stopped. */
    if (report && !ump_check_watch(question, sequel)) {
        ump_report_free(report);
        report = NULL;
    }
    return as_step(question, game, ump_answer_with_report(question, report));
}

static char *verify(ump_question *question)
{
    ump_game *game = ump_current_game(question);
    ump_rules *changed = ump_changed_rules(ump_game_rules(game), &question->node);
    ump_report *report =
        question->faults ? NULL : ump_game_verify(game, changed, &question->faults);
    ump_rules_free(changed);
    return ump_with_games_warning(question, game, ump_answer_with_report(question, report));
}

static char *list_orders(ump_question *question)
{
    size_t count = (size_t)ump_count_argument(question, "orders");
    ump_game *game = ump_current_game(question);
    return ump_with_games_warning(
        question, game, ump_game_render_log(game, count, question->format, &question->faults));
}

static char *journal(ump_question *question)
{
    ump_game *game = ump_current_game(question);
    return ump_with_games_warning(question, game, ump_duplicate(ump_game_journal(game)));
}

static char *roster_template(ump_question *question)
{
    ump_format format = question->format == UMP_CSV_SEMICOLONS ? UMP_CSV_SEMICOLONS : UMP_CSV;
    return ump_rules_render(ump_kept_rules(question), format, &question->faults);
}

static char *describe(ump_question *question)
{
    const ump_rules *kept = ump_kept_rules(question);
    return kept && ump_check_json_only(question) ? ump_describe_game(kept, &question->faults)
                                                 : NULL;
}

const ump_answerer ump_game_calls[] = {{"game.new", new_game, false},
                                       {"game.open", open_game, false},
                                       {"game.order", order, false},
                                       {"game.undo", undo, false},
                                       {"game.redo", redo, false},
                                       {"game.amend", amend, false},
                                       {"game.skip", skip, false},
                                       {"game.log", list_orders, false},
                                       {"game.auto", play, false},
                                       {"game.verify", verify, false},
                                       {"game.show", ump_answer_game_show, false},
                                       {"game.position", ump_answer_position, false},
                                       {"game.legal", ump_answer_legal, false},
                                       {"game.sight", ump_answer_sight, false},
                                       {"game.clone", clone_game, false},
                                       {"game.report", ump_answer_game_report, false},
                                       {"game.journal", journal, true},
                                       {"game.close", close_game, true},
                                       {"game.template", roster_template, true},
                                       {"game.describe", describe, false},
                                       {"battles", ump_answer_battles, false},
                                       {"battles.journal", ump_answer_battles_journal, true},
                                       {NULL, NULL, false}};
