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
    ump_out_of_turn(play, ump_by_umpire(play->run), "'%s' is barred, since %s", action->name, why);
}

static void rule_on_order(ump_play *play, const ump_action_def *action)
{
    ump_ask_freely(play, action, &play->units, &play->targets);
    if (play->board && play->unit && play->target && !ump_stopped(play))
        ump_take_aim(play);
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
    if (action->kind == UMP_MOVE && play->board)
        ump_move_on_board(play, action);
    else
        rule_on_order(play, action);
    UMP_EACH_OF(unit, &play->units)
        ump_set_traits(order, unit);
    return UMP_DONE;
}
