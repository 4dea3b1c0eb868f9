/* Arcs, volley lines and simultaneous fire: section 3. */
#include "game.h"

static bool is_clear(ump_play *play, ump_place place)
{
    return ump_on_board(play->board, place) && !ump_unit_at(play, place) &&
           !ump_morschauser_shelters(play->board, place);
}

/* The first square that blocks a rank, file or diagonal between two units, or UMP_NOWHERE. */
static ump_place screen_between(ump_play *play, const ump_unit *unit, const ump_unit *target)
{
    int heading = ump_straight_to(play->board, unit->at, target->at);
    for (int step = 1; ump_given(heading) && step < ump_distance(play, unit, target); step++)
        if (!is_clear(play, ump_ahead(play->board, unit->at, heading, step)))
            return ump_ahead(play->board, unit->at, heading, step);
    return UMP_NOWHERE;
}

/* Whether some chain of steps forward or half forward leads to the target over clear squares. */
static bool clear_in_cone(ump_play *play, const ump_unit *unit, ump_place target)
{
    enum { MIDDLE = UMP_WIDEST_GRID + 1 };
    bool reached[2][2 * MIDDLE + 1] = {{[MIDDLE] = true}};
    int range = ump_range(play->board, unit->at, target);
    ump_place end = ump_ahead(play->board, unit->at, front(unit), range);
    ump_place step = ump_ahead(play->board, (ump_place){0, 0}, front(unit) + QUARTER, 1);
    int aside = (target.x - end.x) * step.x + (target.y - end.y) * step.y;
    for (int depth = 1; depth <= range; depth++) {
        ump_place centre = ump_ahead(play->board, unit->at, front(unit), depth);
        int slack = range - depth; /* no square farther to the side can lead to the target */
        for (int right = ump_max(-depth, aside - slack); right <= ump_min(depth, aside + slack);
             right++) {
            const bool *behind = &reached[(depth - 1) % 2][MIDDLE + right];
            bool leads = behind[-1] || behind[0] || behind[1];
            if (depth == range)
                return leads;
            ump_place place = {centre.x + right * step.x, centre.y + right * step.y};
            reached[depth % 2][MIDDLE + right] = leads && is_clear(play, place);
        }
    }
    return false;
}

static bool in_arc(ump_play *play, const ump_unit *unit, ump_place target)
{
    return ump_in_arc(play->board, unit->at, front(unit), target) &&
           (UMP_FIGURE(play, musket_arc) == CONE ||
            ump_given(ump_straight_to(play->board, unit->at, target)));
}

/* Arc and sight, but not range, on which the resolver rules. */
bool ump_morschauser_bears_on(ump_play *play, const ump_unit *unit, const ump_unit *target)
{
    if (!in_arc(play, unit, target->at))
        return false;
    return UMP_FIGURE(play, musket_arc) == CONE ? clear_in_cone(play, unit, target->at)
                                                : !ump_is_place(screen_between(play, unit, target));
}

bool ump_morschauser_dead_ahead(ump_play *play, const ump_unit *unit, const ump_unit *target)
{
    return ump_straight_to(play->board, unit->at, target->at) == front(unit) &&
           !ump_is_place(screen_between(play, unit, target));
}

/* Outside the arc only a straight line can be judged, since a cone is traced from the front. */
void ump_morschauser_sight(ump_play *play, ump_unit *from, ump_unit *to, ump_line *line)
{
    line->in_arc = in_arc(play, from, to->at);
    if (line->in_arc && ump_morschauser_bears_on(play, from, to))
        return;
    line->place = screen_between(play, from, to);
    line->unit = ump_unit_at(play, line->place);
    line->is_blocked = line->in_arc || ump_is_place(line->place);
}

/* The longest range from any firer to the targets from `first` on, all of which each must see. */
static int aim_at_will(ump_play *play, int first)
{
    int range = 1;
    UMP_EACH_OF(unit, &play->units) {
        for (int i = first; i < play->targets.count; i++) {
            const ump_unit *target = play->targets.units[i];
            bool in_front = ump_in_arc(play->board, unit->at, front(unit), target->at);
            if (!in_arc(play, unit, target->at))
                ump_refuse(play, in_front ? UMP_BY_FIGURE(play, musket_arc) : "3.3",
                           "%s is outside the arc of %s", target->name, unit->name);
            else if (!ump_morschauser_bears_on(play, unit, target))
                ump_refuse(play, ump_reading(play, "3.3"), "units or terrain hide %s from %s",
                           target->name, unit->name);
            else
                UMP_EXPLAIN(play, UMP_BY_FIGURE(play, musket_arc),
                            "%s has %s in its arc and in sight", unit->name, target->name);
            range = ump_max(range, ump_distance(play, unit, target));
        }
    }
    return range;
}

/* The first target is the volley's victim (3.4). Any more are for the dice of 3.5. */
static int aim_volley(ump_play *play)
{
    const ump_unit *victim = play->target;
    int joints = 0;
    UMP_EACH_OF(unit, &play->units)
        joints += ump_in_group(&play->units, ump_morschauser_beside(play, unit, QUARTER));
    if (joints != play->units.count - 1)
        ump_refuse(play, ump_reading(play, "3.4"),
                   "a volley needs its units side by side, all facing one way");
    UMP_EACH_OF(unit, &play->units) {
        if (!ump_morschauser_dead_ahead(play, unit, victim))
            continue;
        UMP_EXPLAIN(play, ump_reading(play, "3.4"), "%s is straight ahead of %s", victim->name,
                    unit->name);
        return ump_max(ump_distance(play, unit, victim), aim_at_will(play, 1));
    }
    ump_refuse(play, ump_reading(play, "3.4"), "%s is not in clear view straight ahead of the line",
               victim->name);
    return 1;
}

/* Kills are only marked, so that their victims still fire (3.1). */
static void mark_hits(ump_play *play, int kills)
{
    UMP_EACH_OF(target, &play->targets) {
        if (kills <= 0 || traits(target)->hit)
            continue;
        kills--;
        if (play->now.phase == MUSKETS_PHASE) {
            traits(target)->hit = true;
            UMP_EXPLAIN(play, "3.1", "%s falls once both sides have fired", target->name);
        } else {
            ump_lose(play, target, target->strength);
        }
    }
}

/* A type that a variant adds fires beside any whose musketry is the same. */
static bool fire_alike(ump_play *play, const ump_unit *a, const ump_unit *b)
{
    return traits(a)->type == traits(b)->type ||
           (OF_TYPE(play, fires, a) == OF_TYPE(play, fires, b) &&
            OF_TYPE(play, volleys, a) == OF_TYPE(play, volleys, b) &&
            OF_TYPE(play, moves_or_fires, a) == OF_TYPE(play, moves_or_fires, b));
}

static ump_next discharge(ump_play *play, bool volley)
{
    if (!ump_morschauser_require_fielded(play))
        return UMP_DONE;
    struct fire *fire = UMP_ASK(play, fire, play->unit, play->target);
    fire->moved = false;
    UMP_EACH_OF(unit, &play->units) {
        if (!fire_alike(play, unit, play->unit))
            return ump_refuse(play, ump_house_rule, "units that fire together must be of one type");
        if (traits(unit)->turned && traits(unit)->moved && UMP_PASSED(play, fire)->moved != 0 &&
            OF_TYPE(play, moves_or_fires, play->unit))
            return ump_refuse(play, ump_reading(play, "3.7"),
                              "%s has moved, if only to turn, and cannot fire", unit->name);
        if (traits(unit)->fired)
            ump_out_of_turn(play, ump_reading(play, "3.5"), "%s has fired already", unit->name);
        traits(unit)->fired = true;
        fire->moved |= traits(unit)->moved;
    }
    if (play->board)
        fire->range = volley ? aim_volley(play) : aim_at_will(play, 0);
    fire->unit = traits(play->unit)->type;
    fire->attackers = volley ? 0 : play->units.count;
    fire->volleys = volley;
    fire->defenders = play->targets.count;
    mark_hits(play, UMP_RULE(play, fire).defender_losses);
    return UMP_DONE;
}

ump_next ump_morschauser_order_fire(ump_play *play)
{
    return discharge(play, false);
}

ump_next ump_morschauser_order_volley(ump_play *play)
{
    int needed = UMP_FIGURE(play, volley_units);
    if (play->units.count != needed)
        return ump_refuse(play, UMP_BY_FIGURE(play, volley_units),
                          "a volley takes %d {unit|units}, not %d", needed, play->units.count);
    return discharge(play, true);
}
