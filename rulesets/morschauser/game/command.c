/* The chain of command: our stand-in for the lost rule 2.1. */
#include "game.h"

/* With no board, any commander on the field is taken to reach everyone. */
static void pass_orders(ump_play *play, const ump_unit *from, int link)
{
    UMP_EACH_UNIT(unit, play) {
        if (traits(unit)->cut_off && ump_within(play, from, unit, link)) {
            traits(unit)->cut_off = false;
            pass_orders(play, unit, link);
        }
    }
}

/* It is traced as a move begins, since units then move one at a time. */
void ump_morschauser_trace_command(ump_play *play)
{
    if (UMP_FIGURE(play, command_chain) == CHAIN_OFF)
        return;
    int link = UMP_FIGURE(play, command_link);
    UMP_EACH_UNIT(unit, play)
        traits(unit)->cut_off =
            ump_is_active(play, unit) && is_fielded(play, unit) && !OF_TYPE(play, commands, unit);
    UMP_EACH_UNIT(unit, play)
        if (ump_is_active(play, unit) && is_fielded(play, unit) && OF_TYPE(play, commands, unit))
            pass_orders(play, unit, link);
    UMP_EACH_UNIT(unit, play) {
        if (OF_TYPE(play, nimble, unit)) /* light troops act on their own */
            traits(unit)->cut_off = false;
        if (traits(unit)->cut_off)
            UMP_EXPLAIN(play, UMP_BY_FIGURE(play, command_link),
                        "%s is outside the chain of command", unit->name);
    }
}

void ump_morschauser_require_command(ump_play *play, int squares)
{
    if (traits(play->unit)->cut_off && squares > UMP_FIGURE(play, command_cut_off_move))
        ump_refuse(play, UMP_BY_FIGURE(play, command_cut_off_move),
                   "%s is outside the chain of command, and moves only %d {square|squares}",
                   play->unit->name, UMP_FIGURE(play, command_cut_off_move));
}
