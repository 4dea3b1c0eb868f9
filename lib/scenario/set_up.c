/* Setting a new battle up, and saying where its file is at fault. */
#include "scenario/battle.h"

#include "resolve/ruling.h"

bool ump_fail_position(const ump_referee *referee, const char *where, ump_error **error)
{
    const ump_turn *turn = &referee->turn;
    if (ump_referee_lacks_memory(referee))
        return ump_fail_memory(error);
    ump_text why = {0};
    if (turn->status == UMP_FAILED || turn->status == UMP_NOT_ALLOWED)
        ump_text_put(&why, ump_text_string(&turn->stop.reason));
    else
        ump_write_verdict(turn, ump_stopped_action(referee), &why);
    const char *rule = turn->status == UMP_NOT_ALLOWED && !turn->stop.citation.is_key
                           ? turn->stop.citation.rule
                           : "";
    const ump_grid *origins = &ump_battle_of(referee->play.now.scenario)->origins;
    const char *origin = ump_grid_at(origins, 0, referee->blamed - 1);
    ump_fail(error, UMP_ERROR_FILE, *origin ? origin : where, "%s%s%s%s", ump_text_string(&why),
             *rule ? " (" : "", rule, *rule ? ")" : "");
    ump_text_end(&why, error);
    return false;
}

static void warn_of_late_arrival(ump_battle *battle)
{
    int last = battle->scenario.turn_limit;
    ump_text warning = {0};
    UMP_EACH_UNIT_IN(unit, &battle->position)
        if (last && unit->arrives > last && !warning.length)
            ump_text_add(&warning, "%s arrives on turn %d, but the last turn is %d", unit->name,
                         unit->arrives, last);
    ump_battle_warn(battle, ump_text_string(&warning));
    ump_text_release(&warning, &battle->warning);
}

bool ump_set_up(ump_battle *battle, ump_error **error)
{
    ump_referee *referee = ump_referee_new(UMP_TELL_REASONS, error);
    if (!referee)
        return false;
    bool completed = ump_complete_position(referee, &battle->position);
    ump_battle_warn(battle, ump_text_string(&referee->warning));
    warn_of_late_arrival(battle);
    bool good = (completed && ump_is_sound(referee, &battle->position, NULL) &&
                 ump_survey_position(referee, &battle->position)) ||
                ump_fail_position(referee, battle->name, error);
    if (good && referee->warning.length) {
        ump_battle_warn(battle, "Some hidden units start within the enemy's sight");
        ump_battle_warn(battle, referee->warning.bytes);
    }
    ump_referee_free(referee);
    return good;
}
