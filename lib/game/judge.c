/* Who has won. What is here is our own convention, for rules that have none. */
#include "game/referee.h"

struct army {
    long long left, full;
    bool is_in_play, holds_the_field;
};

/* A unit that is off the board in good order has yet to come on. With no board, one that is still
 * retreating when the game ends has left. */
static bool has_quit(const ump_position *position, const ump_unit *unit)
{
    if (!ump_in_play(unit))
        return true;
    return position->scenario->board ? !ump_is_placed(unit) && unit->state != UMP_HOLDS
                                     : unit->state == UMP_RETREATS;
}

static struct army muster(const ump_position *position, int side)
{
    struct army army = {0};
    UMP_EACH_UNIT_IN(unit, position) {
        if (unit->side != side)
            continue;
        army.full += unit->full;
        army.left += has_quit(position, unit) ? 0 : unit->strength;
        army.is_in_play |= ump_in_play(unit);
        army.holds_the_field |=
            (position->scenario->board ? ump_on_map(unit) : ump_in_play(unit)) &&
            unit->state != UMP_RETREATS && unit->state != UMP_ROUTED;
    }
    return army;
}

static int leader_of(struct army first, struct army second)
{
    if (first.holds_the_field != second.holds_the_field)
        return second.holds_the_field;
    long long lead = first.left * second.full - second.left * first.full;
    return lead ? lead < 0 : UMP_DRAW;
}

int ump_leader(const ump_position *position)
{
    return leader_of(muster(position, 0), muster(position, 1));
}

static int judge_by_convention(ump_play *play)
{
    const ump_position *position = &play->now;
    struct army first = muster(position, 0);
    struct army second = muster(position, 1);
    int limit = position->scenario->turn_limit;
    if (first.is_in_play != second.is_in_play) {
        UMP_SAY_READING(play->run, NULL, "A side has nothing left: we give the game to the other");
        return second.is_in_play;
    }
    if (first.is_in_play && (!limit || position->turn <= limit))
        return UMP_UNSET;
    UMP_SAY_READING(play->run, NULL, "%s: we give the game to the side %s",
                    first.is_in_play ? "The last turn is over" : "Neither side has anything left",
                    first.holds_the_field != second.holds_the_field
                        ? "that alone holds the field"
                        : "with the greater share of its strength left in the battle");
    return leader_of(first, second);
}

void ump_judge(ump_referee *referee)
{
    ump_play *play = &referee->play;
    referee->acts_unbidden = true;
    if (!ump_given(play->now.winner) && referee->plan->hooks->judge)
        play->now.winner = referee->plan->hooks->judge(play);
    if (!ump_given(play->now.winner))
        play->now.winner = judge_by_convention(play);
}
