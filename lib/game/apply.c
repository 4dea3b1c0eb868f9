/* Carries out one order: the core's checks, the ruleset's function, and then the judging. */
#include "game/hiding.h"
#include "game/labels.h"
#include "game/victory.h"

#include <string.h>

static bool is_chart_result(const ump_rules *rules, const ump_field *field)
{
    for (int i = 0; i < rules->table_count; i++)
        if (rules->tables[i].charts && rules->tables[i].rows == field->spec.options)
            return true;
    return false;
}

/* A count that the umpire leaves out is 0, but a chart's first result would be a result. */
static void clear_outcome(const ump_action_def *action, int *outcome)
{
    memset(outcome, 0, UMP_MOST_STATE * sizeof *outcome);
    for (const ump_field *field = action->fields; field < action->fields + action->field_count;
         field++)
        if (field->spec.type == UMP_CHOICE && field->spec.options != ump_state_options)
            outcome[field->slot] = UMP_UNSET;
}

static void give_field(ump_referee *referee, const ump_field *field, int value)
{
    if (referee->given_field_count++ == 0)
        clear_outcome(referee->verb->action, referee->given_outcome);
    referee->given_outcome[field->slot] = value;
    if (!is_chart_result(referee->plan->rules, field))
        return;
    ump_given_results *given = &referee->given_results;
    const char *name = field->spec.name;
    *(strcmp(name, "follow_up") == 0 ? &given->follow_up
                                     : &given->opening[strcmp(name, "return_result") == 0]) =
        &referee->given_outcome[field->slot];
    referee->given_result_count++;
}

static void give_param(ump_request *request, const ump_setting *setting)
{
    int list = request->action->params[setting->index].list;
    int count = request->values[setting->index];
    if (list >= 0)
        request->items[list][count] = setting->value;
    ump_request_store(request, setting->index, list >= 0 ? count + 1 : setting->value);
}

static void read_settings(ump_referee *referee, const ump_order *order)
{
    const ump_action_def *action = referee->verb->action;
    ump_request_init(&referee->own, referee->plan->rules, &referee->verb->own);
    if (action)
        ump_request_init(&referee->passed, referee->plan->rules, action);
    for (const ump_setting *setting = order->settings;
         setting < order->settings + order->setting_count; setting++) {
        if (setting->kind == UMP_OWN_PARAM)
            give_param(&referee->own, setting);
        else if (action && setting->kind == UMP_ACTION_PARAM)
            give_param(&referee->passed, setting);
        else if (action && setting->kind == UMP_GIVEN_OUTCOME)
            give_field(referee, &action->fields[setting->index], setting->value);
    }
    for (int i = 0; action && i < action->param_count; i++)
        referee->passed_values[i] =
            referee->passed.given[i] ? referee->passed.values[i] : UMP_UNSET;
}

static ump_unit *gather(ump_play *play, ump_group *group, const int *units, int count)
{
    for (group->count = 0; group->count < count; group->count++)
        group->units[group->count] = &play->now.units[units[group->count]];
    return count ? group->units[0] : NULL;
}

static void read_order(ump_referee *referee, const ump_order *order)
{
    ump_play *play = &referee->play;
    referee->order = order;
    referee->verb = ump_verb_of(order);
    play->unit = gather(play, &play->units, order->units, order->unit_count);
    play->target = gather(play, &play->targets, order->targets, order->target_count);
    play->at = order->at;
    play->to = order->to;
    play->facing = order->facing;
    read_settings(referee, order);
}

static bool is_in_phase(const ump_position *position, int verb)
{
    const ump_plan *plan = position->scenario->plan;
    return verb == plan->next_verb || plan->phases[position->phase].verbs >> verb & 1;
}

bool ump_is_open(const ump_position *position, int verb)
{
    return position->scenario->plan->verbs[verb].by_umpire ||
           (!ump_given(position->winner) && is_in_phase(position, verb));
}

static void check_sequence(ump_referee *referee)
{
    ump_play *play = &referee->play;
    const ump_plan *plan = referee->plan;
    if (ump_given(play->now.winner))
        ump_out_of_turn(play, NULL, "the game is over");
    if (!is_in_phase(&play->now, referee->order->verb))
        ump_out_of_turn(play, ump_cite_next_step(play->run, plan->phases[play->now.phase].source),
                        "'%s' is not an order of the phase '%s'", referee->verb->own.name,
                        plan->phase_names[play->now.phase].name);
}

static void check_in_play(ump_play *play, const ump_unit *unit)
{
    if (!ump_is_alive(unit))
        ump_refuse(play, NULL, "%s is out of the battle", unit->name);
    else if (unit->arrives == UMP_ARRIVES_LATER)
        ump_refuse(play, NULL, "%s has not arrived. To bring it on, set its arrives=now",
                   unit->name);
    else if (ump_given(unit->arrives))
        ump_refuse(play, NULL, "%s does not arrive until turn %d", unit->name, unit->arrives);
    else if (unit->role == UMP_NEUTRAL)
        ump_refuse(play, NULL, "%s is neutral. To bring it in, set its side", unit->name);
    else if (unit->role == UMP_GENERAL)
        ump_refuse(play, NULL,
                   "%s is a general, who under these rules only moves. Enter his fate with 'loss'",
                   unit->name);
}

static void check_units(ump_play *play, const ump_verb *verb)
{
    UMP_EACH_OF(unit, &play->units) {
        check_in_play(play, unit);
        if (unit->side != play->unit->side)
            ump_refuse(play, NULL, "%s and %s are on different sides", play->unit->name,
                       unit->name);
    }
    UMP_EACH_OF(target, &play->targets) {
        check_in_play(play, target);
        if (!verb->at_friends && play->unit && target->side == play->unit->side)
            ump_out_of_turn(play, NULL, "%s is a friend", target->name);
        if (play->board && !ump_is_placed(target))
            ump_refuse(play, NULL, "%s is not on the board", target->name);
    }
}

static void warn_of_unused(ump_play *play, const ump_verb *verb, const char *what)
{
    ump_warn(play, "%s is ignored, since the order's form is: %s", what, verb->own.example);
}

static void warn_of_unused_words(ump_play *play, const ump_verb *verb)
{
    if (ump_is_place(play->to) && !verb->varies_to && !ump_form_shows(verb, "to"))
        warn_of_unused(play, verb, "The place after 'to'");
    if (ump_is_place(play->at) && (!verb->varies_at || play->target))
        warn_of_unused(play, verb, "The place after 'at'");
    if (ump_given(play->facing) && !verb->varies_facing && !ump_form_shows(verb, "facing"))
        warn_of_unused(play, verb, "The facing");
}

/* A fault in game code must not reach a journal, which could then not be opened. */
static void check_changes(ump_referee *referee)
{
    const ump_position *now = &referee->play.now;
    for (int i = 0; i < referee->changes.count; i++) {
        const ump_value_change *change = &referee->changes.list[i];
        const ump_unit *unit = ump_unit_or_game(now, change->unit);
        if (change->index >= UMP_MOST_VALUES)
            continue;
        const char *fault = unit ? ump_unit_fault(now, unit) : NULL;
        const char *name = ump_value_name(referee->plan, unit, change->index);
        if (fault)
            ump_turn_fail(&referee->turn, UMP_ERROR_RULESET, fault, unit->name);
        else if (!ump_is_sound_value(now, unit, change->index))
            ump_turn_fail(&referee->turn, UMP_ERROR_LIMIT, "would put %s of %s out of its range",
                          name ? name : "at", unit ? unit->name : "the game");
    }
}

/* Rules that have no generals have no move for one either, so the umpire's word stands. */
static bool moves_general(const ump_play *play, const ump_verb *verb)
{
    return play->units.count == 1 && play->unit->role == UMP_GENERAL && ump_is_alive(play->unit) &&
           !ump_given(play->unit->arrives) && ump_is_place(play->to) &&
           strcmp(verb->own.name, "move") == 0;
}

static void carry_out(ump_referee *referee)
{
    ump_play *play = &referee->play;
    if (moves_general(play, referee->verb)) {
        ump_say_by_umpire(play);
        ump_put(play, play->unit, play->to);
        play->unit->facing = ump_given_or(play->facing, play->unit->facing);
        ump_announce(play, "%s rides to %s", play->unit->name, ump_place_name(play, play->to));
        return;
    }
    if (!referee->verb->by_umpire) {
        check_sequence(referee);
        check_units(play, referee->verb);
        if (referee->has_hidden_units && !ump_stopped(play))
            ump_expose_attack(referee);
    }
    if (!ump_stopped(play))
        referee->verb->code.carry_out(play);
    if (referee->found_dummies.count)
        ump_remove_found_dummies(referee);
}

/* Each unit acts in turn, for as long as its target lasts. One that may not is passed over, unless
 * that is so of them all. */
static void carry_out_in_turn(ump_referee *referee, const ump_position *position)
{
    ump_play *play = &referee->play;
    ump_formation formation = {&position->units[referee->order->units[0]],
                               referee->order->formation_length};
    bool has_acted = false;
    UMP_EACH_UNIT_IN(member, position) {
        ump_unit *unit = &play->now.units[member - position->units];
        if (!ump_is_in_formation(member, formation) ||
            !(referee->verb->by_umpire ? ump_is_alive : ump_in_play)(unit))
            continue;
        if (ump_stopped(play) || (has_acted && play->target && !ump_in_play(play->target)))
            return;
        if (!referee->verb->by_umpire && ump_passes_over(referee, unit))
            continue;
        play->unit = play->units.units[0] = unit;
        carry_out(referee);
        has_acted = true;
    }
    if (!has_acted)
        carry_out(referee);
}

static void carry_out_for_all(ump_referee *referee, const ump_position *position)
{
    if (referee->order->formation_length)
        carry_out_in_turn(referee, position);
    else
        carry_out(referee);
}

/* Whoever finds an enemy is found too. */
static void meet(ump_referee *referee, const ump_position *position, const ump_order *ordered,
                 const ump_encounter *encounter)
{
    ump_play *play = &referee->play;
    const ump_unit *leader = play->unit;
    for (int i = 0; i < encounter->met_count; i++) {
        ump_unit *enemy = &play->now.units[encounter->met[i]];
        UMP_EXPLAIN(play, ump_reading(play, NULL),
                    "%s comes upon %s, since to refuse or alter the order would give it away",
                    leader->name, enemy->name);
        ump_reveal(play, enemy);
    }
    if (encounter->foiled_by)
        ump_announce(play, "The order comes to nothing: %s", encounter->foiled_by);
    else
        carry_out_for_all(referee, position);
    if (encounter->order != ordered)
        ump_announce(play, "%s runs into the enemy, and stops at %s", leader->name,
                     ump_place_name(play, leader->at));
    referee->took_given_outcome |= encounter->foiled_by != NULL;
    UMP_EACH_OF(unit, &play->units)
        ump_reveal(play, unit);
}

/* A view is not judged, since the army that seems beaten may only be hidden. */
static void conclude(ump_referee *referee, const ump_position *position)
{
    ump_play *play = &referee->play;
    const ump_scenario *scenario = position->scenario;
    bool may_bring_on = referee->verb->by_umpire || play->now.turn != position->turn;
    bool has_fog = scenario->fog.has_sight && !position->is_view && !referee->ignores_fog;
    if (may_bring_on)
        ump_bring_on(play);
    if (scenario->victory)
        ump_keep_count_fair(referee);
    if (has_fog)
        ump_reveal_those_in_sight(referee);
    if (position->is_view && scenario->victory)
        ump_pass_objectives(referee);
    if (!position->is_view && !ump_given(position->winner) && !ump_stopped(play))
        ump_judge(referee);
    if (has_fog && scenario->fog.loses_sight)
        ump_lose_sight(referee, position);
    if (may_bring_on || has_fog || referee->has_hidden_units)
        ump_track_sightings(play, position);
    if (referee->verb == &referee->plan->verbs[referee->plan->add_verb] && !ump_newcomer(referee))
        ump_refuse(play, NULL, "the enemy would see at once that %s is a dummy",
                   ump_name_given_by(referee->order));
}

static bool may_meet_enemy(const ump_referee *referee, const ump_position *position,
                           const ump_order *order)
{
    return !referee->is_scout && !position->is_view && order->unit_count &&
           !ump_verb_of(order)->by_umpire;
}

ump_status ump_apply(ump_referee *referee, const ump_position *position, const ump_order *order,
                     ump_dice *dice)
{
    ump_play *play = &referee->play;
    ump_turn *turn = &referee->turn;
    ump_encounter encounter = {.order = order};
    if (!ump_referee_start(referee, position, dice))
        return turn->status;
    referee->has_hidden_units = ump_has_hidden_units(position);
    if (referee->has_hidden_units && may_meet_enemy(referee, position, order) &&
        !ump_scout_ahead(referee, position, dice, &encounter))
        ump_referee_run_out(referee);
    read_order(referee, encounter.order);
    warn_of_unused_words(play, referee->verb);
    if (!referee->own.complete)
        ump_stop_for_missing(turn, &referee->own);
    if (encounter.met_count)
        meet(referee, position, order, &encounter);
    else
        carry_out_for_all(referee, position);
    if (referee->given_field_count && !referee->took_given_outcome)
        ump_turn_fail(turn, UMP_ERROR_VALUE, "makes no ruling now, so it can be given no outcome");
    if (!ump_stopped(play) && !referee->is_scout)
        conclude(referee, position);
    if (!ump_stopped(play)) {
        turn->basis |= turn->uncited_basis;
        if (!ump_find_changes(position, &play->now, &referee->changes))
            ump_referee_run_out(referee);
        check_changes(referee);
    }
    ump_turn_keep_spare_faces(turn);
    if (ump_referee_lacks_memory(referee))
        ump_referee_run_out(referee);
    return turn->status;
}

bool ump_answer_stop(const ump_referee *referee, ump_order *order, int value)
{
    const ump_action_def *action = ump_stopped_action(referee);
    bool is_own = action == &ump_verb_of(order)->own;
    if (!is_own && action != ump_verb_of(order)->action)
        return false;
    ump_add_setting(order, is_own ? UMP_OWN_PARAM : UMP_ACTION_PARAM,
                    (size_t)referee->turn.stop.param, value);
    return true;
}
