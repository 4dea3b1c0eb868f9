/* The house sequence of play, and the hooks. */
#include "game.h"

static void require_nothing_owed(ump_play *play, bool routs_too)
{
    /* Reading this labels the ruling as resting on our procedure. */
    UMP_FIGURE(play, game_sequence);
    UMP_EACH_UNIT(unit, play)
        if (owes_retreat(unit) || (routs_too && owes_rout(play, unit)))
            ump_out_of_turn(play, ump_house_rule, "%s must %s first", unit->name,
                            unit->state == UMP_RETREATS ? "retreat" : "rout");
}

bool ump_1863_begin(ump_play *play)
{
    require_nothing_owed(play, true);
    UMP_EACH_OF(unit, &play->units)
        ump_require_placed(play, unit);
    return !ump_stopped(play);
}

void ump_1863_require_active(ump_play *play, const ump_unit *unit)
{
    if (!ump_is_active(play, unit))
        ump_out_of_turn(play, ump_house_rule, "this phase is for %s",
                        play->sides[play->now.active]);
}

static void owes(ump_play *play, ump_unit *unit)
{
    if (owes_retreat(unit))
        ump_1863_owe_retreat(play, unit);
    else if (owes_rout(play, unit))
        ump_owe(play, 0, ORDER_ROUT, unit, NULL);
    else if (ump_1863_owes_recovery(play, unit))
        ump_owe(play, 0, ORDER_RECOVER, unit, NULL);
}

/* The umpire may have taken a unit off the map, or changed its state, while it owed a move. */
static void drop_what_cannot_be_done(ump_play *play, ump_unit *unit)
{
    if (traits(unit)->must_rout && !owes_rout(play, unit)) {
        traits(unit)->must_rout = false;
        if (ump_in_play(unit))
            ump_announce(play, "The rout move of %s lapses", unit->name);
    }
    if (unit->state == UMP_RETREATS && !owes_retreat(unit)) {
        unit->state = traits(unit)->disordered ? UMP_DISORGANIZED : UMP_HOLDS;
        ump_announce(play, "The retreat of %s lapses, since it is not on a board", unit->name);
    }
    traits(unit)->disordered &= unit->state == UMP_RETREATS;
}

static void end_phase(ump_play *play)
{
    require_nothing_owed(play, false);
    if (ump_given(game_clock(play)->won_hex))
        UMP_EXPLAIN(play, ump_reading(play, "8.54"),
                    "An advance is the attacker's choice, and none is made");
    UMP_EACH_UNIT(unit, play) {
        drop_what_cannot_be_done(play, unit);
        if (owes_rout(play, unit))
            ump_1863_rout(play, unit, UMP_NOWHERE);
    }
    ump_1863_settle_commands(play);
}

static void change_sides(ump_play *play)
{
    UMP_EACH_UNIT(unit, play) {
        if (!ump_is_active(play, unit)) {
            if (traits(unit)->marker != IN_RESERVE)
                traits(unit)->marker = UNMARKED;
            traits(unit)->must_rout = is_in_flight(play, unit);
        } else if (unit->state == UMP_DISORGANIZED) {
            unit->state = UMP_HOLDS;
        }
    }
}

static void set_up(ump_play *play)
{
    int spare_leaders = 0;
    UMP_EACH_UNIT(unit, play) {
        const ump_unit *leader = ump_1863_leader_of(play, unit);
        if (traits(unit)->type == LEADER && leader != unit && spare_leaders++ == 0)
            ump_warn(play, "%s and %s both lead command %d, so only %s keeps its morale",
                     leader->name, unit->name, traits(unit)->command, leader->name);
        if (!ump_given(unit->full) && unit->strength > 0)
            unit->full = unit->strength;
        else if (!ump_given(unit->full))
            unit->full = is_combat_unit(unit) ? UMP_FIGURE(play, game_steps) : 1;
    }
    if (spare_leaders > 1)
        ump_warn(play, "The same goes for %d more {leader|leaders}", spare_leaders - 1);
}

static void regroup(ump_play *play, ump_unit *unit)
{
    if (!is_combat_unit(unit))
        ump_refuse(play, ump_house_rule, "leaders are not split or merged");
}

static void check(ump_play *play, ump_unit *unit)
{
    if (traits(unit)->marker == IN_RESERVE && traits(unit)->type != LEADER)
        ump_refuse(play, "9.4", "%s is not a leader, so cannot be marked IN RESERVE", unit->name);
    if (!ump_on_map(unit) || !is_combat_unit(unit))
        return;
    if (ump_1863_troops_in(play, !unit->side, unit->at).count)
        ump_refuse(play, ump_house_rule, "both sides are in %s", ump_place_name(play, unit->at));
    if (!ump_1863_has_room(play, unit, unit->at))
        ump_refuse(play, UMP_BY_FIGURE(play, game_stacking), "%s is over the stacking limit",
                   ump_place_name(play, unit->at));
}

/* A leader has left the board by now, and his range can no longer be measured. */
static void after_losses(ump_play *play, ump_unit *unit)
{
    if (!is_combat_unit(unit))
        ump_refuse(play, traits(unit)->type == LEADER ? ump_house_rule : "10.34",
                   "a death costs morale, so enter it with 'killed'");
    else if (!ump_in_play(unit))
        ump_1863_setback(play, unit);
}

/* The published victory rules are lost. This only keeps leaders from fighting on alone. */
static int judge(ump_play *play)
{
    bool has_troops[2] = {false, false};
    UMP_EACH_UNIT_THAT(ump_is_mustered, unit, &play->now) {
        bool has_fled = unit->state == UMP_ROUTED && !ump_in_field(play, unit);
        has_troops[unit->side] |= is_combat_unit(unit) && ump_is_alive(unit) && !has_fled;
        if (has_troops[0] && has_troops[1])
            return UMP_UNSET;
    }
    UMP_EXPLAIN(play, ump_house_rule, "A side with no combat units left has lost");
    return has_troops[0] == has_troops[1] ? UMP_DRAW : has_troops[1];
}

static const ump_enum *const enums[] = {&phase_enum, &verb_enum,   &terrain_enum, &site_enum,
                                        &type_enum,  &marker_enum, &firer_enum,   &fire_mode_enum,
                                        &army_enum,  &shifts_enum, NULL};

const struct ump_game_hooks ump_1863_game = {
    .trait_names = traits_names,
    .clock_names = game_clock_names,
    .enums = enums,
    .regroup = regroup,
    .general = "leader",
    .verbs = {[ORDER_MOVE] = {.carry_out = ump_1863_order_move, .places = ump_1863_places},
              [ORDER_SCREEN] = {.carry_out = ump_1863_order_screen},
              [ORDER_RESERVE] = {.carry_out = ump_1863_order_reserve},
              [ORDER_FIRE] = {ump_1863_order_fire, .param_names = fire_order_names},
              [ORDER_MELEE] = {.carry_out = ump_1863_order_melee},
              [ORDER_RETREAT] = {.carry_out = ump_1863_order_retreat},
              [ORDER_ROUT] = {ump_1863_order_rout, rout_order_names, ump_1863_places},
              [ORDER_ADVANCE] = {.carry_out = ump_1863_order_advance},
              [ORDER_RALLY] = {.carry_out = ump_1863_order_rally},
              [ORDER_RECOVER] = {.carry_out = ump_1863_order_recover},
              [ORDER_KILLED] = {.carry_out = ump_1863_order_killed}},
    .phases = {[RECOVERY_PHASE] = {.end = change_sides}},
    .end_phase = end_phase,
    .set_up = set_up,
    .check = check,
    .after_losses = after_losses,
    .judge = judge,
    .sight = ump_1863_amend_line,
    .owes = owes,
    .suggest = ump_1863_suggest};
