#include "play/verbs.h"

#include "game/referee.h"

int ump_marching_verb(const ump_position *position)
{
    const ump_plan *plan = position->scenario->plan;
    for (int i = 0; i < plan->verb_count; i++) {
        const ump_verb *verb = &plan->verbs[i];
        /* Only a declared game has a move on which no action rules. */
        bool moves = verb->action ? verb->action->kind == UMP_MOVE : plan->rules->game != NULL;
        if (verb->varies_to && moves && !verb->by_umpire && ump_is_open(position, i))
            return i;
    }
    return -1;
}

bool ump_is_attack(const ump_position *position, const ump_order *order)
{
    const ump_action_def *action = ump_verb_of(order)->action;
    return order->unit_count && order->target_count &&
           ((action && action->kind == UMP_COMBAT) || ump_marching_verb(position) < 0);
}

void ump_order_unit(ump_order *order, const ump_position *position, int verb, int unit)
{
    ump_order_init(order, position->scenario, verb);
    order->units[order->unit_count++] = unit;
}

bool ump_add_manner(ump_order *order, int manner)
{
    const ump_verb *verb = ump_verb_of(order);
    for (int i = 0; manner > 0 && i < verb->varied_count; i++) {
        const ump_setting *varied = &verb->varied[i];
        const ump_spec *spec = &ump_param_set_by(verb, varied)->spec;
        /* The game finds an action's own choices for itself. */
        int count = spec->type == UMP_FLAG          ? 1
                    : varied->kind == UMP_OWN_PARAM ? spec->max - spec->min + 1
                                                    : 0;
        if (manner <= count)
            ump_add_setting(order, varied->kind, (size_t)varied->index, spec->max - count + manner);
        manner -= count;
    }
    return manner <= 0;
}
