/* The house sequence of play, and the hooks. */
#include "game.h"

enum { BASIC, ADVANCED };

static void require_nothing_owed(ump_turn *turn, const struct rules *rules, bool routs_too)
{
    const ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position)
        if (owes_retreat(unit) || (routs_too && owes_rout(rules, unit)))
            ump_out_of_turn(turn, ump_house_rule, "%s must %s first", unit->name,
                            unit->state == UMP_RETREATS ? "retreat" : "rout");
}

bool ump_1863_begin(ump_turn *turn, const struct rules *rules)
{
    const ump_order *order = ump_order_of(turn);
    /* Reading this labels the ruling as resting on our procedure. */
    ump_figure(turn, rules->game_sequence);
    require_nothing_owed(turn, rules, true);
    for (int i = 0; i < order->unit_count; i++)
        ump_require_placed(turn, order->units[i]);
    return !ump_stopped(turn);
}

void ump_1863_require_active(ump_turn *turn, const ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    if (unit->side != position->active)
        ump_out_of_turn(turn, ump_house_rule, "this phase is for %s",
                        position->sides[position->active]);
}

static void change_sides(const struct rules *rules, ump_position *position)
{
    int ending = position->active;
    position->phase = MOVEMENT;
    position->turn += ending;
    position->active = !ending;
    UMP_EACH_UNIT(unit, position) {
        struct traits *own = traits(unit);
        own->moved = false;
        if (unit->side == ending) {
            if (unit->state == UMP_DISORGANIZED)
                unit->state = UMP_HOLDS;
            continue;
        }
        if (own->marker != IN_RESERVE)
            own->marker = UNMARKED;
        own->must_rout =
            ump_on_map(unit) && unit->state == UMP_ROUTED && is_foot_or_horse(rules, unit);
    }
}

/* The umpire may have taken a unit off the map, or changed its state, while it owed a move. */
static void drop_what_cannot_be_done(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    struct traits *own = traits(unit);
    if (own->must_rout && !owes_rout(rules, unit)) {
        own->must_rout = false;
        if (ump_in_play(unit))
            ump_announce(turn, "The rout move of %s lapses", unit->name);
    }
    if (unit->state == UMP_RETREATS && !owes_retreat(unit)) {
        unit->state = own->disordered ? UMP_DISORGANIZED : UMP_HOLDS;
        ump_announce(turn, "The retreat of %s lapses, since it is not on a board", unit->name);
    }
    own->disordered &= unit->state == UMP_RETREATS;
}

static ump_next next(ump_turn *turn, const struct rules *rules)
{
    ump_position *position = ump_position_of(turn);
    bool basic = ump_figure(turn, rules->game_sequence) == BASIC;
    require_nothing_owed(turn, rules, false);
    if (ump_given(game_clock(position)->won_hex))
        UMP_SAY(turn, ump_our_reading(turn, "8.54"),
                "An advance is the attacker's choice, and none is made");
    UMP_EACH_UNIT(unit, position) {
        drop_what_cannot_be_done(turn, rules, unit);
        if (owes_rout(rules, unit))
            ump_1863_rout(turn, rules, unit, UMP_NOWHERE);
    }
    ump_1863_settle_commands(turn, rules);

    UMP_EACH_UNIT(unit, position)
        traits(unit)->acted = traits(unit)->fired_on = traits(unit)->may_advance = false;
    *game_clock(position) = (struct game_clock){false, UMP_UNSET};
    if (position->phase == RECOVERY)
        change_sides(rules, position);
    else
        position->phase += position->phase == FIRE && basic ? 2 : 1;
    return UMP_DONE;
}

static void set_up(ump_turn *turn, const void *figures)
{
    const struct rules *rules = figures;
    const ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position) {
        const ump_unit *leader = ump_1863_leader_of(position, unit);
        if (traits(unit)->type == LEADER && leader != unit)
            ump_warn(turn, "%s and %s both lead command %d, so only %s keeps its morale",
                     leader->name, unit->name, traits(unit)->command, leader->name);
        if (ump_given(unit->full))
            continue;
        if (unit->strength > 0)
            unit->full = unit->strength;
        else
            unit->full = is_combat_unit(unit) ? ump_figure(turn, rules->game_steps) : 1;
    }
}

static void check(ump_turn *turn, const void *figures)
{
    const ump_position *position = ump_position_of(turn);
    const struct rules *rules = figures;
    UMP_EACH_UNIT(unit, position) {
        ump_blame(turn, unit);
        if (traits(unit)->marker == IN_RESERVE && traits(unit)->type != LEADER)
            ump_forbid(turn, "9.4", "%s is not a leader, so cannot be marked IN RESERVE",
                       unit->name);
        if (!ump_on_map(unit) || !is_combat_unit(unit))
            continue;
        if (ump_1863_units_in(position, !unit->side, unit->at))
            ump_forbid(turn, ump_house_rule, "both sides are in %s",
                       ump_place_name(turn, unit->at));
        if (!ump_1863_has_room(turn, rules, unit, unit->at))
            ump_forbid(turn, ump_by_figure(turn, rules->game_stacking),
                       "%s is over the stacking limit", ump_place_name(turn, unit->at));
    }
}

/* A leader has left the board by now, and his range can no longer be measured. */
static void after_losses(ump_turn *turn, const void *figures, ump_unit *unit)
{
    if (!is_combat_unit(unit))
        ump_forbid(turn, traits(unit)->type == LEADER ? ump_house_rule : "10.34",
                   "a death costs morale, so enter it with 'killed'");
    else if (!ump_in_play(unit))
        ump_1863_setback(turn, figures, unit);
}

/* The published victory rules are lost. This only keeps leaders from fighting on alone. */
static int judge(ump_turn *turn, const void *figures)
{
    (void)figures;
    bool has_troops[2] = {false, false};
    const ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position) {
        bool has_fled = unit->state == UMP_ROUTED && !ump_in_field(position, unit);
        has_troops[unit->side] |= is_combat_unit(unit) && ump_in_play(unit) && !has_fled;
    }
    if (has_troops[0] && has_troops[1])
        return UMP_UNSET;
    UMP_SAY(turn, ump_house_rule, "A side with no combat units left has lost");
    return has_troops[0] == has_troops[1] ? UMP_DRAW : has_troops[1];
}

UMP_ORDER(ump_1863_order_next, "next", next);

static const ump_action *const orders[] = {&ump_1863_order_move,
                                           &ump_1863_order_screen,
                                           &ump_1863_order_reserve,
                                           &ump_1863_order_fire,
                                           &ump_1863_order_melee,
                                           &ump_1863_order_retreat,
                                           &ump_1863_order_rout,
                                           &ump_1863_order_advance,
                                           &ump_1863_order_rally,
                                           &ump_1863_order_recover,
                                           &ump_1863_order_killed,
                                           &ump_1863_order_next,
                                           NULL};

const struct ump_game_hooks ump_1863_game = {.trait_names = traits_names,
                                             .clock_names = game_clock_names,
                                             .orders = orders,
                                             .set_up = set_up,
                                             .check = check,
                                             .offer = ump_1863_offer,
                                             .after_losses = after_losses,
                                             .judge = judge};
