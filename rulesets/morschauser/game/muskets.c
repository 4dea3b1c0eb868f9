/* Arcs, volley lines and simultaneous fire: section 3. */
#include "game.h"

enum { CONE, RAYS };

static bool is_clear(const ump_position *position, ump_place place)
{
    return ump_on_board(position->board, place) && !ump_unit_at(position, place) &&
           !ump_morschauser_shelters(position->board, place);
}

static bool clear_along(const ump_position *position, ump_place from, int heading, int range)
{
    for (int step = 1; step < range; step++)
        if (!is_clear(position, ump_ahead(position->board, from, heading, step)))
            return false;
    return true;
}

/* Whether some chain of steps forward or half forward leads to the target over clear squares. */
static bool clear_in_cone(const ump_position *position, const ump_unit *unit, ump_place target)
{
    enum { MIDDLE = UMP_WIDEST_GRID + 1 };
    const ump_board *board = position->board;
    bool reached[2][2 * MIDDLE + 1] = {{false}};
    reached[0][MIDDLE] = true;
    for (int depth = 1, range = ump_range(board, unit->at, target); depth <= range; depth++) {
        ump_place centre = ump_ahead(board, unit->at, front(unit), depth);
        for (int right = -depth; right <= depth; right++) {
            const bool *behind = &reached[(depth - 1) % 2][MIDDLE + right];
            bool leads = behind[-1] || behind[0] || behind[1];
            ump_place place =
                ump_ahead(board, centre, ump_turned(front(unit), right < 0 ? -QUARTER : QUARTER),
                          ump_max(right, -right));
            if (ump_same_place(place, target))
                return leads;
            reached[depth % 2][MIDDLE + right] = leads && is_clear(position, place);
        }
    }
    return false;
}

static bool in_arc(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                   ump_place target)
{
    const ump_board *board = ump_position_of(turn)->board;
    return ump_in_arc(board, unit->at, front(unit), target) &&
           (ump_figure(turn, rules->musket_arc) == CONE ||
            ump_given(ump_straight_to(board, unit->at, target)));
}

/* Arc and sight, but not range, on which the resolver rules. */
bool ump_morschauser_bears_on(ump_turn *turn, const struct rules *rules, const ump_unit *unit,
                              const ump_unit *target)
{
    const ump_position *position = ump_position_of(turn);
    if (!in_arc(turn, rules, unit, target->at))
        return false;
    if (ump_figure(turn, rules->musket_arc) == CONE)
        return clear_in_cone(position, unit, target->at);
    return clear_along(position, unit->at, ump_straight_to(position->board, unit->at, target->at),
                       ump_range(position->board, unit->at, target->at));
}

bool ump_morschauser_dead_ahead(const ump_position *position, const ump_unit *unit,
                                const ump_unit *target)
{
    return ump_straight_to(position->board, unit->at, target->at) == front(unit) &&
           clear_along(position, unit->at, front(unit),
                       ump_range(position->board, unit->at, target->at));
}

/* The longest range from any firer to the targets from `first` on, all of which each must see. */
static int aim_at_will(ump_turn *turn, const struct rules *rules, int first)
{
    const ump_order *order = ump_order_of(turn);
    int range = 1;
    for (int i = 0; i < order->unit_count; i++) {
        for (int j = first; j < order->target_count; j++) {
            const ump_unit *unit = order->units[i];
            const ump_unit *target = order->targets[j];
            bool in_front =
                ump_in_arc(ump_position_of(turn)->board, unit->at, front(unit), target->at);
            if (!in_arc(turn, rules, unit, target->at))
                ump_forbid(turn, in_front ? ump_by_figure(turn, rules->musket_arc) : "3.3",
                           "%s is outside the arc of %s", target->name, unit->name);
            else if (!ump_morschauser_bears_on(turn, rules, unit, target))
                ump_forbid(turn, ump_our_reading(turn, "3.3"), "units or terrain hide %s from %s",
                           target->name, unit->name);
            else
                UMP_SAY(turn, ump_by_figure(turn, rules->musket_arc),
                        "%s has %s in its arc and in sight", unit->name, target->name);
            range = ump_max(range, ump_range(ump_position_of(turn)->board, unit->at, target->at));
        }
    }
    return range;
}

static bool stand_in_line(const ump_position *position, const ump_order *order)
{
    int joints = 0;
    for (int i = 0; i < order->unit_count; i++) {
        const ump_unit *right = ump_morschauser_beside(position, order->units[i], QUARTER);
        for (int j = 0; j < order->unit_count; j++)
            joints += order->units[j] == right;
    }
    return joints == order->unit_count - 1;
}

/* The first target is the volley's victim (3.4). Any more are for the dice of 3.5. */
static int aim_volley(ump_turn *turn, const struct rules *rules)
{
    const ump_position *position = ump_position_of(turn);
    const ump_order *order = ump_order_of(turn);
    const ump_unit *victim = order->targets[0];
    if (!stand_in_line(position, order))
        ump_forbid(turn, ump_our_reading(turn, "3.4"),
                   "a volley needs its units side by side, all facing one way");
    for (int i = 0; i < order->unit_count; i++) {
        const ump_unit *unit = order->units[i];
        if (!ump_morschauser_dead_ahead(position, unit, victim))
            continue;
        UMP_SAY_READING(turn, "3.4", "%s is straight ahead of %s", victim->name, unit->name);
        return ump_max(ump_range(position->board, unit->at, victim->at),
                       aim_at_will(turn, rules, 1));
    }
    ump_forbid(turn, ump_our_reading(turn, "3.4"),
               "%s is not in clear view straight ahead of the line", victim->name);
    return 1;
}

/* Kills are only marked, so that their victims still fire (3.1). */
static void mark_hits(ump_turn *turn, int kills)
{
    const ump_order *order = ump_order_of(turn);
    for (int i = 0; i < order->target_count && kills > 0; i++) {
        ump_unit *target = order->targets[i];
        if (traits(target)->hit)
            continue;
        kills--;
        if (ump_position_of(turn)->phase == MUSKETS) {
            traits(target)->hit = true;
            UMP_SAY(turn, "3.1", "%s falls once both sides have fired", target->name);
        } else {
            ump_lose(target, target->strength);
        }
    }
}

/* A type that a variant adds fires beside any whose musketry is the same. */
static bool fire_alike(ump_turn *turn, const struct rules *rules, int type, int other)
{
    const ump_key columns[] = {rules->units_fires, rules->units_volleys,
                               rules->units_moves_or_fires};
    for (size_t i = 0; type != other && i < sizeof columns / sizeof(ump_key); i++)
        if (ump_cell(turn, columns[i], type) != ump_cell(turn, columns[i], other))
            return false;
    return true;
}

static ump_next discharge(ump_turn *turn, const struct rules *rules, bool volley)
{
    const ump_order *order = ump_order_of(turn);
    int type = traits(order->units[0])->type;
    bool moved = false;
    if (!ump_morschauser_require_fielded(turn))
        return UMP_DONE;
    for (int i = 0; i < order->unit_count; i++) {
        struct traits *firer = traits(order->units[i]);
        if (!fire_alike(turn, rules, firer->type, type))
            return ump_forbid(turn, ump_house_rule, "units that fire together must be of one type");
        if (firer->turned && firer->moved && ump_passed(turn, "moved") != 0 &&
            ump_cell(turn, rules->units_moves_or_fires, type))
            return ump_forbid(turn, ump_our_reading(turn, "3.7"),
                              "%s has moved, if only to turn, and cannot fire",
                              order->units[i]->name);
        if (firer->fired)
            ump_out_of_turn(turn, ump_our_reading(turn, "3.5"), "%s has fired already",
                            order->units[i]->name);
        firer->fired = true;
        moved |= firer->moved;
    }
    int range = UMP_UNSET;
    if (ump_position_of(turn)->board)
        range = volley ? aim_volley(turn, rules) : aim_at_will(turn, rules, 0);

    ump_ask(turn, "fire", order->units[0], order->targets[0]);
    ump_give(turn, "unit", type);
    ump_give(turn, "attackers", volley ? 0 : order->unit_count);
    ump_give(turn, "volleys", volley);
    ump_give(turn, "range", range);
    ump_give(turn, "moved", moved);
    ump_give(turn, "defenders", order->target_count);
    ump_rule(turn);
    mark_hits(turn, ump_ruled(turn, "defender_losses"));
    return UMP_DONE;
}

static ump_next fire(ump_turn *turn, const struct rules *rules)
{
    return discharge(turn, rules, false);
}

static ump_next volley(ump_turn *turn, const struct rules *rules)
{
    int needed = ump_figure(turn, rules->volley_units);
    int named = ump_order_of(turn)->unit_count;
    if (named != needed)
        return ump_forbid(turn, ump_by_figure(turn, rules->volley_units),
                          "a volley takes %d {unit|units}, not %d", needed, named);
    return discharge(turn, rules, true);
}

UMP_ORDER(ump_morschauser_order_fire, "fire", fire);
UMP_ORDER(ump_morschauser_order_volley, "volley", volley);
