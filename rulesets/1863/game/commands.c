/* Command morale, reserves (9.4), recovery (9.44) and deaths (10.34). */
#include "game.h"

ump_unit *ump_1863_leader_of(const ump_position *position, const ump_unit *unit)
{
    UMP_EACH_UNIT(leader, position)
        if (traits(leader)->type == LEADER && same_command(leader, unit))
            return leader;
    return NULL;
}

static bool in_range(ump_turn *turn, const struct rules *rules, const ump_unit *leader,
                     const ump_unit *unit)
{
    return ump_on_map(leader) && ump_on_map(unit) &&
           ump_range(ump_position_of(turn)->board, leader->at, unit->at) <=
               ump_figure(turn, rules->game_command_range);
}

static bool in_enemy_zone(const struct rules *rules, const ump_position *position,
                          const ump_unit *unit)
{
    return ump_on_map(unit) && ump_1863_zones(rules, position, unit->side, unit->at);
}

bool ump_1863_is_broken(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    const ump_unit *leader = ump_1863_leader_of(ump_position_of(turn), unit);
    if (!leader || !traits(leader)->boxes)
        return false;
    return ump_1863_morale_level(turn, rules, traits(leader)->boxes) ==
           ump_1863_morale_level(turn, rules, INT_MAX);
}

void ump_1863_setback(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    ump_unit *leader = ump_1863_leader_of(ump_position_of(turn), unit);
    if (!leader || !is_foot_or_horse(rules, unit))
        return;
    int boxes = ump_figure(turn, rules->game_setback_boxes);
    UMP_SAY(turn, ump_by_figure(turn, rules->game_setback_boxes),
            "%s costs the command of %s %d {box|boxes}, when the phase ends", unit->name,
            leader->name, boxes);
    traits(leader)->setbacks += boxes;
}

static void lose_morale(ump_turn *turn, ump_unit *leader, const char *event, int value)
{
    ump_ask(turn, "command-morale", leader, NULL);
    ump_give(turn, event, value);
    ump_give(turn, "boxes", traits(leader)->boxes);
    ump_give(turn, "leader_killed", traits(leader)->leader_killed);
    ump_rule(turn);
    traits(leader)->boxes += ump_ruled(turn, "boxes_lost");
}

/* With no board, the units in range are those that the umpire names. */
static bool feels_death(ump_turn *turn, const struct rules *rules, const ump_unit *dead,
                        const ump_unit *leader)
{
    const ump_position *position = ump_position_of(turn);
    const ump_order *order = ump_order_of(turn);
    for (int i = 0; !position->board && i < order->target_count; i++)
        if (same_command(order->targets[i], leader))
            return true;
    UMP_EACH_UNIT(unit, position) {
        if (is_combat_unit(unit) && same_command(unit, leader) &&
            in_range(turn, rules, dead, unit)) {
            UMP_SAY(turn, ump_by_figure(turn, rules->game_command_range),
                    "%s is in the range of %s", unit->name, dead->name);
            return true;
        }
    }
    return false;
}

static void kill_leader(ump_turn *turn, const struct rules *rules, ump_unit *dead)
{
    const ump_position *position = ump_position_of(turn);
    int rank = traits(dead)->type;
    ump_announce(turn, "%s is killed", dead->name);
    UMP_EACH_UNIT(leader, position) {
        if (leader->side != dead->side || leader != ump_1863_leader_of(position, leader))
            continue;
        if (rank == LEADER ? !same_command(leader, dead) : !feels_death(turn, rules, dead, leader))
            continue;
        if (rank == LEADER) {
            int boxes = ump_figure(turn, rules->game_setback_boxes);
            UMP_SAY(turn, ump_by_figure(turn, rules->game_setback_boxes),
                    "A leader's death costs his command %d {box|boxes}, as a starred event", boxes);
            lose_morale(turn, leader, "starred", boxes);
        } else {
            lose_morale(turn, leader, rank == SUPERIOR ? "superior_killed" : "overall_killed",
                        true);
        }
        traits(leader)->leader_killed = true;
    }
    traits(dead)->marker = UNMARKED;
    ump_lose(dead, dead->strength);
}

void ump_1863_overrun(ump_turn *turn, const struct rules *rules, int side, ump_place hex)
{
    const ump_position *position = ump_position_of(turn);
    if (ump_1863_units_in(position, side, hex))
        return;
    UMP_EACH_UNIT(leader, position) {
        if (leader->side == side && ump_stands_at(leader, hex)) {
            UMP_SAY(turn, ump_house_rule, "%s is caught with no troops in his hex", leader->name);
            kill_leader(turn, rules, leader);
        }
    }
}

static ump_next killed(ump_turn *turn, const struct rules *rules)
{
    const ump_order *order = ump_order_of(turn);
    ump_unit *dead = order->units[0];
    bool has_board = ump_position_of(turn)->board;
    bool has_range = traits(dead)->type != LEADER;
    if (is_combat_unit(dead))
        return ump_malformed(turn, "is for a leader or commander");
    if (has_board && order->target_count)
        return ump_malformed(turn, "names the units in range only in a game with no board");
    if (!has_board && has_range && !order->target_count)
        ump_warn(turn, "No unit is named as in the range of %s, so no command loses morale",
                 dead->name);
    for (int i = 0; i < order->target_count; i++) {
        const ump_unit *unit = order->targets[i];
        if (has_range ? unit->side != dead->side : !same_command(unit, dead))
            ump_warn(turn, "%s is not under %s, so its command loses nothing", unit->name,
                     dead->name);
    }
    kill_leader(turn, rules, dead);
    return UMP_DONE;
}

void ump_1863_leave_reserve(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    ump_unit *leader = ump_1863_leader_of(ump_position_of(turn), unit);
    if (leader && traits(leader)->marker == IN_RESERVE && is_foot_or_horse(rules, unit)) {
        traits(leader)->marker = UNMARKED;
        ump_announce(turn, "%s leaves the reserve", leader->name);
    }
}

static ump_next reserve(ump_turn *turn, const struct rules *rules)
{
    const ump_position *position = ump_position_of(turn);
    ump_unit *leader = ump_order_of(turn)->units[0];
    if (leader != ump_1863_leader_of(position, leader))
        return ump_forbid(turn, is_combat_unit(leader) ? "9.4" : ump_our_reading(turn, "9.4"),
                          "IN RESERVE goes only on the leader of a command");
    ump_1863_begin(turn, rules);
    ump_1863_require_active(turn, leader);
    if (traits(leader)->marker == IN_RESERVE)
        ump_out_of_turn(turn, NULL, "%s is in reserve already", leader->name);
    UMP_EACH_UNIT(unit, position)
        if (same_command(unit, leader) && is_foot_or_horse(rules, unit) && ump_in_play(unit) &&
            traits(unit)->moved)
            ump_out_of_turn(turn, ump_house_rule, "%s has moved, so its command is not at rest",
                            unit->name);
    traits(leader)->marker = IN_RESERVE;
    ump_announce(turn, "%s goes into reserve", leader->name);
    return UMP_DONE;
}

static void regain_morale(ump_turn *turn, const struct rules *rules, ump_unit *leader)
{
    const ump_position *position = ump_position_of(turn);
    int out_of_command = 0;
    int in_zoc = 0;
    int batteries_in_zoc = 0;
    UMP_EACH_UNIT(unit, position) {
        if (!position->board || !ump_in_play(unit) || !same_command(unit, leader) ||
            !is_combat_unit(unit))
            continue;
        bool in_zone = in_enemy_zone(rules, position, unit);
        bool astray = !in_range(turn, rules, leader, unit);
        if (!is_foot_or_horse(rules, unit)) {
            if (astray)
                UMP_SAY(turn, ump_our_reading(turn, "9.44"),
                        "%s is artillery, so need not be in command", unit->name);
            batteries_in_zoc += in_zone;
            continue;
        }
        if (astray)
            UMP_SAY(turn, ump_by_figure(turn, rules->game_command_range), "%s is out of command",
                    unit->name);
        if (in_zone)
            UMP_SAY(turn, ump_house_rule, "%s is in an enemy zone of control", unit->name);
        out_of_command += astray;
        in_zoc += in_zone;
    }
    ump_ask(turn, "recovery", leader, NULL);
    ump_give(turn, "in_reserve", traits(leader)->marker == IN_RESERVE);
    ump_give(turn, "out_of_command", out_of_command);
    ump_give(turn, "in_zoc", in_zoc);
    ump_give(turn, "batteries_in_zoc", batteries_in_zoc);
    ump_give(turn, "boxes", traits(leader)->boxes);
    ump_rule(turn);
    traits(leader)->boxes = ump_max(traits(leader)->boxes - ump_ruled(turn, "boxes_regained"), 0);
    traits(leader)->acted = true;
}

static ump_next recover(ump_turn *turn, const struct rules *rules)
{
    ump_unit *leader = ump_order_of(turn)->units[0];
    ump_1863_begin(turn, rules);
    if (leader != ump_1863_leader_of(ump_position_of(turn), leader))
        return ump_malformed(turn, "is for the leader of a command");
    ump_1863_require_active(turn, leader);
    if (traits(leader)->acted)
        ump_out_of_turn(turn, "9.44", "%s has had his recovery", leader->name);
    regain_morale(turn, rules, leader);
    return UMP_DONE;
}

static ump_next rally(ump_turn *turn, const struct rules *rules)
{
    const ump_position *position = ump_position_of(turn);
    ump_unit *unit = ump_order_of(turn)->units[0];
    const ump_unit *leader = ump_1863_leader_of(position, unit);
    ump_1863_begin(turn, rules);
    ump_1863_require_active(turn, unit);
    if (unit->state != UMP_ROUTED)
        return ump_forbid(turn, ump_house_rule, "%s is not routed", unit->name);
    if (in_enemy_zone(rules, position, unit))
        return ump_forbid(turn, ump_house_rule,
                          "to rally, %s must be clear of enemy zones of control", unit->name);
    if (position->board && leader && !in_range(turn, rules, leader, unit))
        return ump_forbid(turn, ump_by_figure(turn, rules->game_command_range),
                          "to rally, %s must be in command", unit->name);
    unit->state = UMP_HOLDS;
    ump_announce(turn, "%s rallies", unit->name);
    return UMP_DONE;
}

/* We do not know what an Action was, so the limit on its losses applies to a phase. */
void ump_1863_settle_commands(ump_turn *turn, const struct rules *rules)
{
    const ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(leader, position) {
        struct traits *track = traits(leader);
        if (track->setbacks) {
            UMP_SAY(turn, ump_our_reading(turn, "Command morale"),
                    "The whole phase counts as one Action");
            lose_morale(turn, leader, "losses", track->setbacks);
        }
        track->setbacks = 0;
        track->leader_killed = false;
        if (position->phase == RECOVERY && leader->side == position->active &&
            ump_in_play(leader) && track->marker == IN_RESERVE && track->boxes && !track->acted)
            regain_morale(turn, rules, leader);
    }
}

UMP_ORDER(ump_1863_order_reserve, "reserve", reserve);
UMP_ORDER(ump_1863_order_recover, "recover", recover);
UMP_ORDER(ump_1863_order_rally, "rally", rally);
UMP_ORDER(ump_1863_order_killed, "killed", killed);
