/* The rulings that game code gets from its ruleset's resolvers. */
#include "game/declared.h"
#include "game/hiding.h"

#include <string.h>
#include <umpire/internal/house.h>

static bool is_own_action(const ump_referee *referee, const ump_action_def *action)
{
    return referee->verb && action && referee->verb->action == action;
}

static bool is_of_kind(const ump_action_def *action, const ump_ruling_kind *kind)
{
    return action && strcmp(action->name, kind->action->name) == 0;
}

const ump_action_def *ump_action_of_kind(const ump_rules *rules, const ump_ruling_kind *kind)
{
    for (int i = 0; i < rules->action_count; i++)
        if (is_of_kind(&rules->actions[i], kind))
            return &rules->actions[i];
    return NULL;
}

const void *ump_passed(const ump_play *play, const ump_ruling_kind *kind)
{
    const ump_referee *referee = ump_referee_of(play);
    return referee->verb && is_of_kind(referee->verb->action, kind) ? referee->passed_values
                                                                    : referee->nothing_passed;
}

int *ump_ask_action(ump_referee *referee, const ump_action_def *action, const ump_unit *unit,
                    const ump_unit *target)
{
    memcpy(referee->asked_values, referee->nothing_passed, sizeof referee->asked_values);
    if (ump_stopped(&referee->play))
        return referee->asked_values;
    if (is_own_action(referee, action))
        referee->asked = referee->passed;
    else
        ump_request_init(&referee->asked, referee->plan->rules, action);
    referee->asked_unit = unit;
    referee->asked_target = target;
    referee->lapsing = UMP_NEVER_LAPSES;
    referee->turn.shared_throw = UMP_UNSET;
    return referee->asked_values;
}

void *ump_ask(ump_play *play, const ump_ruling_kind *kind, const ump_unit *unit,
              const ump_unit *target)
{
    ump_referee *referee = ump_referee_of(play);
    const ump_action_def *action = ump_action_of_kind(referee->plan->rules, kind);
    if (!action || strcmp(kind->param_names, kind->action->param_names) != 0 ||
        strcmp(kind->outcome_names, kind->action->outcome_names) != 0)
        ump_turn_fail(play->run, UMP_ERROR_RULESET, "asks for '%s', which has other records",
                      kind->action->name);
    return ump_ask_action(referee, action, unit, target);
}

bool ump_is_open_param(const ump_referee *referee, int param)
{
    return !ump_stopped(&referee->play) &&
           !(is_own_action(referee, referee->asked.action) && referee->passed.given[param]);
}

static bool fits(ump_referee *referee, const ump_spec *spec, int value)
{
    if (value >= spec->min && value <= spec->max)
        return true;
    ump_turn_fail(&referee->turn, UMP_ERROR_VALUE, "%s would be %g, which %s cannot take",
                  spec->name, ump_value_number(spec, value), referee->asked.action->name);
    return false;
}

void ump_add_item(ump_play *play, int *param, int item)
{
    ump_referee *referee = ump_referee_of(play);
    ump_request *request = &referee->asked;
    int index = (int)(param - referee->asked_values);
    if (!ump_given(item) || !ump_is_open_param(referee, index))
        return;
    const ump_param *declared = &request->action->params[index];
    int *items = request->items[declared->list];
    int count = request->values[index];
    for (int i = 0; !declared->repeats && i < count; i++)
        if (items[i] == item)
            return;
    if (count == UMP_MOST_ITEMS) {
        ump_turn_fail(play->run, UMP_ERROR_LIMIT, "%s would have more than %d items",
                      declared->spec.name, UMP_MOST_ITEMS);
    } else if (fits(referee, &declared->spec, item)) {
        items[count] = item;
        ump_request_store(request, index, count + 1);
    }
}

void ump_choose_row(ump_play *play, int *param, const char *row)
{
    ump_referee *referee = ump_referee_of(play);
    int index = (int)(param - referee->asked_values);
    if (!ump_is_open_param(referee, index))
        return;
    const ump_param *declared = &referee->asked.action->params[index];
    int option = ump_names_find(ump_spec_options(&declared->spec), row);
    if (option < 0)
        ump_turn_fail(play->run, UMP_ERROR_VALUE,
                      "needs '%s' for %s, but the rules in force have no such row", row,
                      declared->spec.name);
    else if (declared->list >= 0)
        ump_add_item(play, param, option);
    else
        *param = option;
}

bool ump_apply_modifier(ump_play *play, const char *name)
{
    ump_referee *referee = ump_referee_of(play);
    if (ump_stopped(play))
        return false;
    int param = ump_find_param(referee->asked.action, name);
    if (param < 0)
        ump_turn_fail(play->run, UMP_ERROR_RULESET, "gives the unknown parameter '%s'", name);
    if (!ump_is_open_param(referee, param))
        return false;
    referee->asked_values[param] = true;
    return true;
}

/* A value that is the default is left out, so that the working lists only what matters. */
void ump_complete_request(ump_referee *referee, bool tells_why)
{
    const ump_action_def *action = referee->asked.action;
    if (referee->plan->rules->game)
        ump_feed_request(referee, tells_why);
    for (int i = 0; i < action->param_count; i++) {
        const ump_param *param = &action->params[i];
        int value = referee->asked_values[i];
        if (ump_given(value) && param->list < 0 && ump_is_open_param(referee, i) &&
            fits(referee, &param->spec, value))
            ump_request_store(&referee->asked, i, value == param->fallback ? UMP_UNSET : value);
    }
}

void ump_stop_for_missing(ump_turn *turn, const ump_request *request)
{
    if (!ump_turn_stop(turn, UMP_FAILED))
        return;
    turn->stop.code = UMP_ERROR_VALUE;
    turn->stop.param = ump_request_first_missing(request);
}

static void run_resolver(ump_referee *referee, ump_given_results given)
{
    ump_turn *turn = &referee->turn;
    if (!referee->asked.complete)
        ump_stop_for_missing(turn, &referee->asked);
    ump_tell_request(referee);
    turn->request = &referee->asked;
    turn->strengths[UMP_ATTACKER] = turn->strengths[UMP_DEFENDER] = UMP_NO_CAP;
    memset(turn->state, 0, sizeof turn->state);
    turn->given = given;
    turn->in_game_code = false;
    turn->scripted_by_game =
        ump_has_script(referee, referee->asked.action) ? referee->asked.action : NULL;
    int faces = turn->face_count;
    if (turn->status == UMP_RESOLVED)
        ump_turn_run(turn);
    turn->in_game_code = true;
    if (turn->given.follow_up || turn->given.opening[UMP_DEFENDER])
        ump_turn_fail(turn, UMP_ERROR_VALUE, "has no %s here, so none can be given",
                      turn->given.follow_up ? "follow-up" : "return fire");
    turn->given = (ump_given_results){0};
    turn->scripted_by_game = NULL;
    turn->request = &referee->own;
    referee->stopped_in_asked = turn->status != UMP_RESOLVED;
    if (turn->status == UMP_NEEDS_DICE)
        ump_tell_thrower(referee);
    if (turn->status == UMP_NOT_ALLOWED)
        referee->has_lapsed = ump_lapse_if_called_for(referee, turn->face_count > faces);
}

static void doubt_losses(ump_referee *referee, ump_side side, const ump_group *group)
{
    const ump_action_def *action = referee->asked.action;
    int field = ump_names_find(ump_action_fields(action), ump_losses_names[side]);
    int losses = field < 0 ? 0 : referee->given_outcome[action->fields[field].slot];
    long long strength = 0;
    UMP_EACH_OF(unit, group)
        strength += unit->strength;
    if (group->count && losses > strength)
        ump_warn(
            &referee->play,
            "The loss of %d is more than the %lld that %s had left. If that is a slip, undo it",
            losses, strength, group->count == 1 ? group->units[0]->name : "those units");
}

/* A chart's results alone still have its legend applied. */
static const int *find_outcome(ump_referee *referee)
{
    ump_play *play = &referee->play;
    bool is_given = referee->given_field_count && is_own_action(referee, referee->asked.action);
    referee->overrules |= is_given;
    referee->took_given_outcome |= is_given;
    if (!is_given || referee->given_field_count == referee->given_result_count) {
        run_resolver(referee, is_given ? referee->given_results : (ump_given_results){0});
        return referee->turn.state;
    }
    UMP_EXPLAIN(play, ump_by_umpire(play->run), "The umpire gives the outcome himself");
    doubt_losses(referee, UMP_ATTACKER, &play->units);
    doubt_losses(referee, UMP_DEFENDER, &play->targets);
    return referee->given_outcome;
}

void ump_count_in_pieces(ump_play *play, int attackers, int defenders)
{
    ump_referee *referee = ump_referee_of(play);
    if (!referee->ruling_count || ump_stopped(play) || ump_has_lapsed(play))
        return;
    referee->rulings[referee->ruling_count - 1].pieces[UMP_ATTACKER] = attackers;
    referee->rulings[referee->ruling_count - 1].pieces[UMP_DEFENDER] = defenders;
}

static void record_ruling(ump_referee *referee, const int *outcome, bool in_verdict)
{
    if (!UMP_RESERVE(referee->rulings, referee->ruling_capacity, referee->ruling_count + 1)) {
        ump_referee_run_out(referee);
        return;
    }
    ump_made_ruling *ruling = &referee->rulings[referee->ruling_count++];
    ruling->unit = referee->asked_unit;
    ruling->target = referee->asked_target;
    ruling->in_verdict = in_verdict;
    ruling->pieces[UMP_ATTACKER] = ruling->pieces[UMP_DEFENDER] = 0;
    memcpy(ruling->outcome, outcome, sizeof ruling->outcome);
    ruling->request.action = referee->asked.action;
    if (referee->commentary == UMP_TELL_WORKING)
        ruling->request = referee->asked;
    if (in_verdict)
        ump_tell_outcome(referee, outcome);
}

/* The ruling goes only as far as its first throw, so that a dummy is not found from out of range.
 */
static void rule_on_dummy(ump_referee *referee)
{
    ump_turn *turn = &referee->turn;
    ump_dice *dice = turn->dice;
    turn->dice = NULL;
    run_resolver(referee, (ump_given_results){0});
    turn->dice = dice;
    if (turn->status != UMP_RESOLVED && turn->status != UMP_NEEDS_DICE)
        return;
    turn->status = UMP_RESOLVED;
    referee->stopped_in_asked = false;
    referee->has_lapsed = referee->took_given_outcome = true;
}

const int *ump_rule_on_asked(ump_referee *referee, bool in_verdict)
{
    const ump_play *play = &referee->play;
    memset(referee->ruled, 0, sizeof referee->ruled);
    referee->has_lapsed = false;
    if (!ump_stopped(play))
        ump_complete_request(referee, referee->given_field_count == referee->given_result_count);
    if (referee->has_hidden_units && !ump_stopped(play) && ump_expose_ruling(referee))
        rule_on_dummy(referee);
    const int *outcome = ump_stopped(play) || referee->has_lapsed ? NULL : find_outcome(referee);
    if (!outcome || ump_stopped(play) || referee->has_lapsed)
        return referee->ruled;
    record_ruling(referee, outcome, in_verdict);
    for (int i = 0; i < UMP_MOST_STATE; i++)
        referee->ruled[i] = ump_given_or(outcome[i], 0);
    return referee->ruled;
}

const void *ump_run_ruling(ump_play *play, const ump_ruling_kind *kind, bool in_verdict)
{
    ump_referee *referee = ump_referee_of(play);
    if (!is_of_kind(referee->asked.action, kind))
        ump_turn_fail(play->run, UMP_ERROR_RULESET, "rules on '%s' without asking for it",
                      kind->action->name);
    return ump_rule_on_asked(referee, in_verdict);
}
