/* Scripts in whole games: looking ahead at their rulings, and letting those they forbid lapse. */
#include "game/referee.h"

#include <umpire/internal/house.h>

static bool runs_scripts(const ump_referee *referee)
{
    const ump_rules *rules = referee->plan->rules;
    return rules->script_count && rules->engine && rules->engine->defines &&
           !referee->turn.skips_scripts;
}

bool ump_has_script(ump_referee *referee, const ump_action_def *action)
{
    return runs_scripts(referee) && action &&
           referee->plan->rules->engine->defines(&referee->turn, action);
}

bool ump_is_scripted(const ump_play *play, const ump_ruling_kind *kind)
{
    ump_referee *referee = ump_referee_of(play);
    return runs_scripts(referee) && !ump_stopped(play) &&
           ump_has_script(referee, ump_action_of_kind(referee->plan->rules, kind));
}

const char *ump_by_script(ump_play *play)
{
    return ump_by_umpire(play->run);
}

/* ---- Looking ahead ---- */

/* NULL once a script has failed or been slow, whose fault shows when it is run in earnest. */
static ump_referee *take_aide(ump_referee *referee)
{
    if (ump_stopped(&referee->play) || referee->aides_work > UMP_ACTION_BUDGET)
        return NULL;
    if (!referee->aide && !(referee->aide = ump_referee_new(UMP_TELL_REASONS, NULL))) {
        ump_referee_run_out(referee);
        return NULL;
    }
    referee->aide->turn.skips_scripts = referee->turn.skips_scripts;
    referee->aide->turn.script_work = 0;
    return referee->aide;
}

static ump_status hear_aide(ump_referee *referee)
{
    const ump_turn *turn = &referee->aide->turn;
    bool is_faulty = turn->status == UMP_FAILED && turn->stop.place.length;
    referee->aides_work += is_faulty ? 2 * UMP_ACTION_BUDGET : turn->script_work;
    referee->turn.script_work += turn->script_work;
    if (ump_referee_lacks_memory(referee->aide))
        ump_referee_run_out(referee);
    return turn->status;
}

static ump_status look_ahead(ump_referee *referee)
{
    if (!ump_stopped(&referee->play))
        ump_complete_request(referee, false);
    ump_referee *aide = take_aide(referee);
    if (!aide || !referee->asked.complete)
        return UMP_FAILED;
    ump_turn_start(&aide->turn, &referee->asked, NULL);
    aide->turn.in_game_code = false;
    aide->turn.scripted_by_game = referee->asked.action;
    aide->turn.shared_throw = UMP_UNSET;
    ump_turn_run(&aide->turn);
    return hear_aide(referee);
}

const void *ump_foresee(ump_play *play)
{
    ump_referee *referee = ump_referee_of(play);
    if (look_ahead(referee) != UMP_RESOLVED)
        return NULL;
    int *outcome = referee->aide->turn.state;
    for (int i = 0; i < UMP_MOST_STATE; i++)
        outcome[i] = ump_given_or(outcome[i], 0);
    return outcome;
}

bool ump_is_forbidden(ump_play *play)
{
    return look_ahead(ump_referee_of(play)) == UMP_NOT_ALLOWED;
}

/* ---- Lapsing ---- */

void ump_let_lapse(ump_play *play)
{
    ump_referee_of(play)->lapsing = UMP_MAY_LAPSE;
}

void ump_let_lapse_once_thrown(ump_play *play)
{
    ump_referee_of(play)->lapsing = UMP_LAPSES_ONCE_THROWN;
}

bool ump_has_lapsed(const ump_play *play)
{
    return ump_referee_of(play)->has_lapsed;
}

bool ump_lapse_if_called_for(ump_referee *referee, bool has_thrown)
{
    ump_turn *turn = &referee->turn;
    bool is_called_for = referee->acts_unbidden || referee->lapsing == UMP_MAY_LAPSE ||
                         (referee->lapsing == UMP_LAPSES_ONCE_THROWN && has_thrown);
    if (turn->status != UMP_NOT_ALLOWED || !is_called_for ||
        !ump_has_script(referee, referee->asked.action))
        return false;
    turn->status = UMP_RESOLVED;
    referee->stopped_in_asked = false;
    ump_tell_lapse(referee, referee);
    return true;
}

bool ump_order_lapses(ump_play *play, int verb, const ump_unit *unit, const ump_unit *target)
{
    ump_referee *referee = ump_referee_of(play);
    ump_referee *aide = runs_scripts(referee) ? take_aide(referee) : NULL;
    if (!aide)
        return false;
    ump_order order;
    ump_order_init(&order, play->now.scenario, verb);
    if (unit)
        order.units[order.unit_count++] = ump_number_of(play, unit) - 1;
    if (target)
        order.targets[order.target_count++] = ump_number_of(play, target) - 1;
    order.anyway = true;
    ump_apply(aide, &play->now, &order, NULL);
    if (hear_aide(referee) != UMP_NOT_ALLOWED || !aide->stopped_in_asked ||
        !ump_has_script(referee, aide->asked.action))
        return false;
    ump_tell_lapse(referee, aide);
    return true;
}

/* ---- For a script's base ---- */

bool ump_is_measured_later(const ump_turn *turn)
{
    return turn->scripted_by_game == turn->request->action || turn->in_base;
}

void ump_share_throw(ump_play *play, int total)
{
    play->run->shared_throw = total;
}

int ump_shared_throw(const ump_turn *turn)
{
    return turn->scripted_by_game == turn->request->action ? turn->shared_throw : UMP_UNSET;
}
