/* An order under rules that declare their game: who may give it, and what it leaves behind. */
#include "game/declared.h"

bool ump_has_the_phase(const ump_play *play, const ump_unit *unit)
{
    ump_actors actors = ump_section_of(play)->phases[play->now.phase].actors;
    return actors == UMP_BOTH_ACT || ump_is_active(play, unit) == (actors == UMP_ACTIVE_ACTS);
}

/* An action that no phase lists is the umpire's to call for at any time, and so is a test. */
static void take_turn(ump_play *play, const ump_action_def *action, ump_unit *unit)
{
    const ump_game_section *game = ump_section_of(play);
    const ump_order_rules *order = ump_order_rules_of(play, action);
    if (!(game->phased >> ump_action_index(play, action) & 1) || order->owed >= 0)
        return;
    if (!ump_has_the_phase(play, unit))
        ump_out_of_turn(play, ump_by_umpire(play->run), "only %s acts in this phase",
                        play->sides[!unit->side]);
    if (order->is_free)
        return;
    if (unit->traits[game->acted])
        ump_out_of_turn(play, ump_by_umpire(play->run), "%s has had its order in this phase",
                        unit->name);
    unit->traits[game->acted] = true;
}

static void check_unless(ump_play *play, const ump_action_def *action, const ump_unit *unit)
{
    const ump_condition *unless = ump_order_rules_of(play, action)->unless;
    if (!unless || !ump_condition_holds(play, unless, unit, play->target))
        return;
    const char *why = ump_why_it_holds(play, unless, unit, play->target);
    ump_out_of_turn(play, ump_by_umpire(play->run), "'%s' is barred, since %s",
                    ump_referee_of(play)->verb->own.name, why);
}

/* If no unit has a trait that is only implied, the roster leaves it for the umpire to give. */
static bool is_in_use(const ump_play *play, int trait)
{
    if (trait < ump_section_of(play)->end_of_declared_traits)
        return true;
    UMP_EACH_UNIT(unit, play)
        if (ump_given(unit->traits[trait]))
            return true;
    return false;
}

static void check_equipment(ump_play *play, const ump_action_def *action)
{
    const ump_referee *referee = ump_referee_of(play);
    for (int i = 0; i < action->param_count && !ump_is_outcome_given(referee); i++) {
        const ump_param *param = &action->params[i];
        ump_feed feed = ump_order_rules_of(play, action)->feeds[i];
        if (feed.kind != UMP_FROM_TRAIT || feed.adds_up || !param->required ||
            param->deciding_choice >= 0 || referee->passed.given[i])
            continue;
        const ump_group *party = feed.side == UMP_ATTACKER ? &play->units : &play->targets;
        UMP_EACH_OF(unit, party)
            if (!ump_given(unit->traits[feed.index]) && is_in_use(play, feed.index))
                ump_refuse(play, ump_by_umpire(play->run),
                           "%s has no %s. Give %s= to overrule that", unit->name,
                           referee->plan->traits.params[feed.index].spec.name, param->spec.name);
    }
}

static void rule_on_order(ump_play *play, const ump_action_def *action)
{
    bool is_aimed = play->board && play->unit && play->target && !ump_stopped(play);
    int range = is_aimed ? ump_take_aim(play) : 0;
    ump_check_joint_order(play, action);
    ump_ask_freely(play, action, &play->units, &play->targets);
    if (is_aimed)
        ump_give_distance(play, "range", range);
    ump_take_outcome(play, ump_rule_on_asked(ump_referee_of(play), true), &play->units,
                     &play->targets);
}

ump_next ump_act_as_declared(ump_play *play)
{
    const ump_action_def *action = ump_referee_of(play)->verb->action;
    const ump_order_rules *order = ump_order_rules_of(play, action);
    UMP_EACH_OF(unit, &play->units) {
        take_turn(play, action, unit);
        check_unless(play, action, unit);
    }
    if (order->owed >= 0) {
        ump_take_test(play, action, play->unit);
        return UMP_DONE;
    }
    if (action)
        check_equipment(play, action);
    if (ump_kind_of(action) == UMP_MOVE && play->board)
        ump_move_on_board(play, action);
    else if (action)
        rule_on_order(play, action);
    else
        ump_refuse(play, NULL, "this game has no board to move on");
    UMP_EACH_OF(unit, &play->units)
        ump_set_traits(order, unit);
    return UMP_DONE;
}
