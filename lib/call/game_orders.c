/* Giving an order, or asking for its odds. */
#include "call/game_steps.h"

#include "journal/order_text.h"
#include "odds/odds.h"

#include <stdlib.h>

ump_report *ump_keep_if_written(ump_writer *writer, ump_report *report, ump_error **error)
{
    if (ump_writer_end(writer, report != NULL, error))
        return report;
    ump_report_free(report);
    return NULL;
}

ump_report *ump_order_in_words(ump_writer *writer, const char *text, ump_dice *dice,
                               ump_error **error)
{
    const ump_game *game = writer->game;
    ump_order order;
    ump_text words = {0};
    ump_referee *referee = ump_read_order(&game->battle.position, text, &order, &words, error)
                               ? ump_referee_new(UMP_TELL_WORKING, error)
                               : NULL;
    ump_report *report =
        referee && ump_give_order(writer, referee, &order, words.bytes, dice, error) != UMP_FAILED
            ? ump_order_report(game, referee, error)
            : NULL;
    ump_text_free(&words);
    ump_referee_free(referee);
    return ump_keep_if_written(writer, report, error);
}

ump_report *ump_game_order(ump_game *game, const char *text, ump_dice *dice, ump_error **error)
{
    /* Dice that failed to be made must not pass for the game's own. */
    if (!game || !text || (!dice && error && *error)) {
        ump_fail_null(error);
        return NULL;
    }
    ump_writer writer;
    return ump_writer_begin(&writer, game, error) ? ump_order_in_words(&writer, text, dice, error)
                                                  : NULL;
}

/* Leaves the referee with a turn that has no buffers yet. */
static ump_turn take_turn(ump_referee *referee)
{
    ump_turn turn = referee->turn;
    referee->turn = (ump_turn){0};
    return turn;
}

/* Odds that hold only why the order stopped: once as their status, and once as their working. */
static ump_odds *stopped_odds(ump_referee *referee, const ump_position *position,
                              const ump_order *order, ump_error **error)
{
    ump_odds *odds = calloc(1, sizeof *odds);
    if (!odds) {
        ump_fail_memory(error);
        return NULL;
    }
    odds->request = referee->own;
    odds->turn = take_turn(referee);
    referee->commentary = UMP_TELL_WORKING;
    ump_status status = ump_apply(referee, position, order, NULL);
    odds->setup = take_turn(referee);
    odds->turn.request = odds->setup.request = &odds->request;
    if (status != UMP_FAILED)
        return odds;
    ump_odds_free(odds);
    ump_fail_memory(error);
    return NULL;
}

ump_odds *ump_game_odds(const ump_game *game, const char *text, ump_error **error)
{
    ump_order order;
    if (!(game && text ? ump_read_order(&game->battle.position, text, &order, NULL, error)
                       : ump_fail_null(error)))
        return NULL;
    ump_referee *referee = ump_referee_new(UMP_TELL_REASONS, error);
    if (!referee)
        return NULL;
    ump_odds *odds = NULL;
    ump_status status = ump_apply(referee, &game->battle.position, &order, NULL);
    if (status == UMP_FAILED)
        ump_referee_report(referee, error);
    else if (referee->asked.action && (status == UMP_RESOLVED || referee->stopped_in_asked))
        odds = ump_odds_new(game->battle.plan.rules, &referee->asked, NULL, error);
    else if (status != UMP_RESOLVED && status != UMP_NEEDS_DICE)
        odds = stopped_odds(referee, &game->battle.position, &order, error);
    else
        ump_fail(error, UMP_ERROR_USAGE, referee->verb->own.name,
                 "has no ruling to give the odds of");
    ump_referee_free(referee);
    return odds;
}
