/* Completing a new game's position, and checking that a position is sound. */
#include "game/play.h"

#include "resolve/ruling.h"

#include <string.h>

/* Turns a stop in a hook into an error. */
static bool hook_passed(ump_play *play, const char *where, ump_error **error)
{
    const ump_turn *turn = &play->turn;
    if (ump_play_lacks_memory(play))
        return ump_fail_memory(error);
    if (turn->status == UMP_RESOLVED)
        return true;
    ump_text why = {0};
    if (turn->status == UMP_FAILED || turn->status == UMP_NOT_ALLOWED)
        ump_text_put(&why, ump_text_string(&turn->stop.reason));
    else
        ump_write_verdict(turn, ump_play_stopped_action(play), &why);
    const char *rule = turn->status == UMP_NOT_ALLOWED && !turn->stop.citation.is_key
                           ? turn->stop.citation.rule
                           : "";
    const char *origin = ump_grid_at(&play->game->origins, 0, play->blamed - 1);
    ump_fail(error, UMP_ERROR_FILE, *origin ? origin : where, "%s%s%s%s", ump_text_string(&why),
             *rule ? " (" : "", rule, *rule ? ")" : "");
    ump_text_end(&why, error);
    return false;
}

bool ump_check_position(ump_play *play, const char *where, ump_error **error)
{
    const ump_plan *plan = &play->game->plan;
    ump_turn *turn = &play->turn;
    ump_play_start(play, NULL, false);
    const ump_board *board = play->position.board;
    UMP_EACH_UNIT(unit, &play->position) {
        ump_blame(turn, unit);
        if (!ump_given(unit->full))
            ump_forbid(turn, NULL, "%s needs a strength", unit->name);
        if (unit->strength < 0 || unit->strength > unit->full)
            ump_forbid(turn, NULL, "%s has a strength of %d, but is full at %d", unit->name,
                       unit->strength, unit->full);
        if ((unit->strength == 0) != (unit->state == UMP_ELIMINATED))
            ump_forbid(turn, NULL, "%s must be eliminated if, and only if, it has no strength",
                       unit->name);
        if (ump_is_placed(unit) &&
            (!board || !ump_on_board(board, unit->at) || unit->state == UMP_ELIMINATED))
            ump_forbid(turn, NULL, "%s cannot stand where it does", unit->name);
    }
    if (plan->hooks->check && !ump_stopped(turn)) {
        play->blamed = 0;
        plan->hooks->check(turn, plan->rules->keys);
    }
    return hook_passed(play, where, error);
}

bool ump_set_up(ump_game *game, const char *name, ump_error **error)
{
    ump_play *play = ump_play_new(game, error);
    if (!play)
        return false;
    ump_play_start(play, NULL, false);
    game->plan.hooks->set_up(&play->turn, game->plan.rules->keys);
    UMP_EACH_UNIT(unit, &play->position) {
        if (!ump_given(unit->strength))
            unit->strength = unit->state == UMP_ELIMINATED ? 0 : unit->full;
        if (unit->strength == 0)
            ump_lose(unit, 0);
    }
    memcpy(game->position.values, play->position.values, sizeof game->position.values);
    memcpy(game->position.units, play->position.units,
           (size_t)game->position.unit_count * sizeof(ump_unit));
    ump_game_warn(game, ump_text_string(&play->warning));
    bool good = hook_passed(play, name, error) && ump_check_position(play, name, error);
    ump_play_free(play);
    return good;
}
