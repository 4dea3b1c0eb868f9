#include "play/attempt.h"

static ump_status apply(ump_referee *referee, const ump_position *position, const ump_order *order,
                        const ump_dice *dice)
{
    ump_dice copy = dice ? *dice : (ump_dice){0};
    ump_status status = ump_apply(referee, position, order, dice ? &copy : NULL);
    referee->turn.dice = NULL;
    return status;
}

static int first_option(const ump_referee *referee)
{
    const ump_stop *stop = &referee->turn.stop;
    const ump_spec *spec = &ump_stopped_action(referee)->params[stop->param].spec;
    int option = spec->min;
    while (option < spec->max && !ump_option_in(stop->options, option))
        option++;
    return option;
}

ump_status ump_attempt(ump_referee *referee, const ump_position *position, ump_order *order,
                       const ump_dice *dice)
{
    ump_status status = apply(referee, position, order, dice);
    for (int choices = 1; status == UMP_NEEDS_CHOICE && choices < UMP_MOST_PARAMS &&
                          ump_answer_stop(referee, order, first_option(referee));
         choices++)
        status = apply(referee, position, order, dice);
    return status;
}

int ump_giver_of(const ump_order_list *list, int index, const ump_position *position)
{
    ump_order order;
    ump_list_get(list, index, &order);
    return order.unit_count ? position->units[order.units[0]].side : position->active;
}
