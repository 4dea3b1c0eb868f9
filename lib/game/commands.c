/* Giving an order, or asking for its odds. */
#include "game/play.h"

#include "game/show.h"
#include "odds/odds.h"

#include <stdlib.h>

ump_report *ump_keep_if_written(ump_writer *writer, ump_report *report, ump_error **error)
{
    if (ump_writer_end(writer, report != NULL, error))
        return report;
    ump_report_free(report);
    return NULL;
}

/* Records an order. The umpire may do what the rules would not, but he is told of a likely slip. */
static bool record(ump_writer *writer, ump_play *play, json_t *line, ump_error **error)
{
    if (play->overrules && !ump_warn_of_slips(play, error))
        return false;
    return ump_writer_add(writer, json_incref(line), error);
}

ump_report *ump_game_order(ump_game *game, const char *order, ump_dice *dice, ump_error **error)
{
    /* Dice that failed to be made must not pass for the game's own. */
    if (!game || !order || (!dice && error && *error)) {
        ump_fail_null(error);
        return NULL;
    }
    ump_writer writer;
    if (!ump_writer_begin(&writer, game, error))
        return NULL;
    ump_dice own = ump_game_dice(game);
    ump_play *play = ump_play_new(game, error);
    ump_status status = play ? ump_play_order(play, order, dice ? dice : &own, true) : UMP_FAILED;
    if (play && status == UMP_FAILED)
        ump_play_report_failure(play, error);

    json_t *line = status == UMP_RESOLVED ? ump_play_line(play) : NULL;
    ump_text changes = {0};
    ump_print_effects(game, json_object_get(line, "effects"), &changes);
    bool good = status != UMP_FAILED && (!changes.failed || ump_fail_memory(error)) &&
                (status != UMP_RESOLVED || record(&writer, play, line, error));
    ump_report *report = good ? ump_order_report(game, play, line, &changes, error) : NULL;
    json_decref(line);
    ump_text_free(&changes);
    ump_play_free(play);
    return ump_keep_if_written(&writer, report, error);
}

/* Leaves the play with a turn that has no buffers yet. */
static ump_turn take_turn(ump_play *play)
{
    ump_turn turn = play->turn;
    play->turn = (ump_turn){0};
    return turn;
}

/* Odds that hold only why the order stopped: once as their status, and once as their working. */
static ump_odds *stopped_odds(ump_play *play, const char *order, ump_error **error)
{
    ump_odds *odds = calloc(1, sizeof *odds);
    if (!odds) {
        ump_fail_memory(error);
        return NULL;
    }
    odds->request = play->own;
    odds->turn = take_turn(play);
    ump_status status = ump_play_order(play, order, NULL, true);
    odds->setup = take_turn(play);
    odds->turn.request = odds->setup.request = &odds->request;
    if (status != UMP_FAILED)
        return odds;
    ump_odds_free(odds);
    ump_fail_memory(error);
    return NULL;
}

ump_odds *ump_game_odds(const ump_game *game, const char *order, ump_error **error)
{
    ump_play *play =
        (game && order ? true : ump_fail_null(error)) ? ump_play_new(game, error) : NULL;
    if (!play)
        return NULL;
    ump_odds *odds = NULL;
    ump_status status = ump_play_order(play, order, NULL, false);
    if (status == UMP_FAILED)
        ump_play_report_failure(play, error);
    else if (play->asked.action && (status == UMP_RESOLVED || play->stopped_in_asked))
        odds = ump_odds_new(game->plan.rules, &play->asked, NULL, error);
    else if (status != UMP_RESOLVED && status != UMP_NEEDS_DICE)
        odds = stopped_odds(play, order, error);
    else
        ump_fail(error, UMP_ERROR_USAGE, play->verb->own.name, "has no ruling to give the odds of");
    ump_play_free(play);
    return odds;
}
