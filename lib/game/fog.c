/* Who sees whom, where a scenario gives a range of sight. Sight is mutual, since a unit that was
 * found by one that stayed hidden would learn of it all the same. */
#include "game/hiding.h"

static bool is_on_watch(const ump_unit *unit)
{
    return ump_is_alive(unit) && !ump_given(unit->arrives) && unit->role != UMP_NEUTRAL &&
           ump_is_listed(unit);
}

/* The rules of sight know nothing of a general that they do not have. */
static bool are_in_sight(ump_referee *referee, ump_unit *a, ump_unit *b)
{
    ump_play *play = &referee->play;
    if (a->side == b->side || !ump_within(play, a, b, play->now.scenario->fog.sight))
        return false;
    ump_unit bare[2];
    ump_unit *ends[] = {a, b};
    for (int i = 0; i < 2; i++) {
        if (ump_takes_part(ends[i]))
            continue;
        bare[i] = ump_bare_place(&play->now, ends[i]->at, ends[i]->facing);
        ends[i] = &bare[i];
    }
    return !ump_line_between(referee, ends[0], ends[1]).is_blocked ||
           !ump_line_between(referee, ends[1], ends[0]).is_blocked;
}

/* A dummy has no eyes, and so brings no hidden enemy to light. */
static ump_unit *watcher_of(ump_referee *referee, ump_unit *unit)
{
    UMP_EACH_UNIT_THAT(is_on_watch, enemy, &referee->play.now)
        if (!ump_is_dummy(enemy) && !(ump_is_dummy(unit) && ump_is_hidden(enemy)) &&
            are_in_sight(referee, enemy, unit))
            return enemy;
    return NULL;
}

void ump_reveal_those_in_sight(ump_referee *referee)
{
    ump_play *play = &referee->play;
    for (int dummies = 0; dummies < 2; dummies++) {
        UMP_EACH_UNIT_THAT(is_on_watch, unit, &play->now) {
            const ump_unit *watcher = ump_is_hidden(unit) && ump_is_dummy(unit) == dummies
                                          ? watcher_of(referee, unit)
                                          : NULL;
            if (!watcher)
                continue;
            UMP_EXPLAIN(play, ump_by_umpire(play->run),
                        "%s has %s within the scenario's range of sight", watcher->name,
                        unit->name);
            ump_reveal(play, unit);
        }
    }
}

static bool has_fought(const ump_referee *referee, const ump_unit *unit)
{
    for (int i = 0; i < referee->ruling_count; i++) {
        const ump_made_ruling *ruling = &referee->rulings[i];
        if (ruling->unit && ruling->target && (ruling->unit == unit || ruling->target == unit))
            return true;
    }
    return false;
}

/* One that this very order has revealed, or made to fight, stays in sight for now. */
static bool may_slip_away(const ump_referee *referee, const ump_position *before,
                          const ump_unit *unit)
{
    const ump_position *now = &referee->play.now;
    if (!before || unit - now->units >= before->unit_count)
        return true;
    const ump_unit *was = &before->units[unit - now->units];
    return !ump_is_hidden(was) && !has_fought(referee, unit) &&
           (now->turn != before->turn || ump_given(was->arrives) ||
            !ump_same_place(was->at, unit->at));
}

void ump_lose_sight(ump_referee *referee, const ump_position *before)
{
    ump_play *play = &referee->play;
    UMP_EACH_UNIT_THAT(is_on_watch, unit, &play->now) {
        if (ump_is_hidden(unit) || !may_slip_away(referee, before, unit) ||
            watcher_of(referee, unit))
            continue;
        unit->hidden = UMP_UNKNOWN;
        ump_announce(play, "%s is out of the enemy's sight", unit->name);
    }
}
