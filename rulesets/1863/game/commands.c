/* Command morale, reserves (9.4), recovery (9.44) and deaths (10.34). */
#include "game.h"

static bool same_command(const ump_unit *a, const ump_unit *b)
{
    return a->side == b->side && traits(a)->command == traits(b)->command;
}

ump_unit *ump_1863_leader_of(const ump_play *play, const ump_unit *unit)
{
    UMP_EACH_UNIT(leader, play)
        if (traits(leader)->type == LEADER && same_command(leader, unit))
            return leader;
    return NULL;
}

static bool keeps_track(const ump_play *play, const ump_unit *unit)
{
    return traits(unit)->type == LEADER && unit == ump_1863_leader_of(play, unit);
}

static bool in_range(ump_play *play, const ump_unit *leader, const ump_unit *unit)
{
    return ump_on_map(leader) && ump_on_map(unit) &&
           ump_within(play, leader, unit, UMP_FIGURE(play, game_command_range));
}

bool ump_1863_is_broken(ump_play *play, const ump_unit *unit)
{
    const ump_unit *leader = ump_1863_leader_of(play, unit);
    return leader && traits(leader)->boxes &&
           ump_1863_morale_level(play->run, play->rules, traits(leader)->boxes) ==
               ump_1863_morale_level(play->run, play->rules, INT_MAX);
}

void ump_1863_setback(ump_play *play, const ump_unit *unit)
{
    ump_unit *leader = ump_1863_leader_of(play, unit);
    if (!leader || !is_foot_or_horse(play, unit))
        return;
    int boxes = UMP_FIGURE(play, game_setback_boxes);
    UMP_EXPLAIN(play, UMP_BY_FIGURE(play, game_setback_boxes),
                "%s costs the command of %s %d {box|boxes}, when the phase ends", unit->name,
                leader->name, boxes);
    traits(leader)->setbacks += boxes;
}

static void lose_morale(ump_play *play, ump_unit *leader, struct events events)
{
    events.boxes = traits(leader)->boxes;
    events.leader_killed = traits(leader)->leader_killed;
    *UMP_ASK(play, morale, leader, NULL) = events;
    ump_let_lapse(play);
    traits(leader)->boxes += UMP_RULE(play, morale).boxes_lost;
}

/* With no board, the units in range are those that the umpire names. */
static bool feels_death(ump_play *play, const ump_unit *dead, const ump_unit *leader)
{
    UMP_EACH_OF(named, &play->targets)
        if (!play->board && same_command(named, leader))
            return true;
    UMP_EACH_UNIT(unit, play) {
        if (is_combat_unit(unit) && same_command(unit, leader) && in_range(play, dead, unit)) {
            UMP_EXPLAIN(play, UMP_BY_FIGURE(play, game_command_range), "%s is in the range of %s",
                        unit->name, dead->name);
            return true;
        }
    }
    return false;
}

static void kill_leader(ump_play *play, ump_unit *dead)
{
    int rank = traits(dead)->type;
    ump_announce(play, "%s is killed", dead->name);
    UMP_EACH_UNIT(leader, play) {
        if (leader->side != dead->side || !keeps_track(play, leader) ||
            !(rank == LEADER ? same_command(leader, dead) : feels_death(play, dead, leader)))
            continue;
        struct events death = {.superior_killed = rank == SUPERIOR,
                               .overall_killed = rank == OVERALL};
        if (rank == LEADER) {
            death.starred = UMP_FIGURE(play, game_setback_boxes);
            UMP_EXPLAIN(play, UMP_BY_FIGURE(play, game_setback_boxes),
                        "A leader's death costs his command %d {box|boxes}, as a starred event",
                        death.starred);
        }
        lose_morale(play, leader, death);
        traits(leader)->leader_killed = true;
    }
    traits(dead)->marker = UNMARKED;
    ump_lose(play, dead, dead->strength);
}

void ump_1863_overrun(ump_play *play, int side, ump_place hex)
{
    if (!ump_unit_at(play, hex) || ump_1863_troops_in(play, side, hex).count)
        return;
    UMP_EACH_UNIT(leader, play) {
        if (leader->side == side && ump_stands_at(leader, hex)) {
            UMP_EXPLAIN(play, ump_house_rule, "%s is caught with no troops in his hex",
                        leader->name);
            kill_leader(play, leader);
        }
    }
}

ump_next ump_1863_order_killed(ump_play *play)
{
    ump_unit *dead = play->unit;
    bool has_range = traits(dead)->type != LEADER;
    if (is_combat_unit(dead))
        return ump_malformed(play, "is for a leader or commander");
    if (play->board && play->target)
        return ump_malformed(play, "names the units in range only in a game with no board");
    if (!play->board && has_range && !play->target)
        ump_warn(play, "No unit is named as in the range of %s, so no command loses morale",
                 dead->name);
    UMP_EACH_OF(unit, &play->targets)
        if (has_range ? unit->side != dead->side : !same_command(unit, dead))
            ump_warn(play, "%s is not under %s, so its command loses nothing", unit->name,
                     dead->name);
    kill_leader(play, dead);
    return UMP_DONE;
}

void ump_1863_leave_reserve(ump_play *play, const ump_unit *unit)
{
    ump_unit *leader = ump_1863_leader_of(play, unit);
    if (leader && traits(leader)->marker == IN_RESERVE && is_foot_or_horse(play, unit)) {
        traits(leader)->marker = UNMARKED;
        ump_announce(play, "%s leaves the reserve", leader->name);
    }
}

ump_next ump_1863_order_reserve(ump_play *play)
{
    ump_unit *leader = play->unit;
    if (!keeps_track(play, leader))
        return ump_refuse(play, is_combat_unit(leader) ? "9.4" : ump_reading(play, "9.4"),
                          "IN RESERVE goes only on the leader of a command");
    ump_1863_begin(play);
    ump_1863_require_active(play, leader);
    if (traits(leader)->marker == IN_RESERVE)
        ump_out_of_turn(play, NULL, "%s is in reserve already", leader->name);
    UMP_EACH_UNIT(unit, play)
        if (same_command(unit, leader) && is_foot_or_horse(play, unit) && ump_in_play(unit) &&
            traits(unit)->moved)
            ump_out_of_turn(play, ump_house_rule, "%s has moved, so its command is not at rest",
                            unit->name);
    traits(leader)->marker = IN_RESERVE;
    ump_announce(play, "%s goes into reserve", leader->name);
    return UMP_DONE;
}

bool ump_1863_owes_recovery(const ump_play *play, const ump_unit *leader)
{
    return play->now.phase == RECOVERY_PHASE && ump_is_active(play, leader) &&
           ump_in_play(leader) && traits(leader)->marker == IN_RESERVE && traits(leader)->boxes &&
           !traits(leader)->acted;
}

static void regain_morale(ump_play *play, ump_unit *leader)
{
    struct command command = {.in_reserve = traits(leader)->marker == IN_RESERVE,
                              .boxes = traits(leader)->boxes};
    UMP_EACH_UNIT(unit, play) {
        if (!play->board || !ump_in_play(unit) || !same_command(unit, leader) ||
            !is_combat_unit(unit))
            continue;
        bool in_zone = ump_1863_in_enemy_zone(play, unit);
        bool astray = !in_range(play, leader, unit);
        if (!is_foot_or_horse(play, unit)) {
            if (astray)
                UMP_EXPLAIN(play, ump_reading(play, "9.44"),
                            "%s is artillery, so need not be in command", unit->name);
            command.batteries_in_zoc += in_zone;
            continue;
        }
        if (astray)
            UMP_EXPLAIN(play, UMP_BY_FIGURE(play, game_command_range), "%s is out of command",
                        unit->name);
        if (in_zone)
            UMP_EXPLAIN(play, ump_house_rule, "%s is in an enemy zone of control", unit->name);
        command.out_of_command += astray;
        command.in_zoc += in_zone;
    }
    *UMP_ASK(play, recovery, leader, NULL) = command;
    traits(leader)->boxes = ump_max(command.boxes - UMP_RULE(play, recovery).boxes_regained, 0);
    traits(leader)->acted = true;
}

ump_next ump_1863_order_recover(ump_play *play)
{
    ump_1863_begin(play);
    if (!keeps_track(play, play->unit))
        return ump_malformed(play, "is for the leader of a command");
    ump_1863_require_active(play, play->unit);
    if (traits(play->unit)->acted)
        ump_out_of_turn(play, "9.44", "%s has had his recovery", play->unit->name);
    regain_morale(play, play->unit);
    return UMP_DONE;
}

ump_next ump_1863_order_rally(ump_play *play)
{
    ump_unit *unit = play->unit;
    const ump_unit *leader = ump_1863_leader_of(play, unit);
    ump_1863_begin(play);
    ump_1863_require_active(play, unit);
    if (unit->state != UMP_ROUTED)
        return ump_refuse(play, ump_house_rule, "%s is not routed", unit->name);
    if (ump_1863_in_enemy_zone(play, unit))
        return ump_refuse(play, ump_house_rule,
                          "to rally, %s must be clear of enemy zones of control", unit->name);
    if (play->board && leader && !in_range(play, leader, unit))
        return ump_refuse(play, UMP_BY_FIGURE(play, game_command_range),
                          "to rally, %s must be in command", unit->name);
    unit->state = UMP_HOLDS;
    ump_announce(play, "%s rallies", unit->name);
    return UMP_DONE;
}

/* We do not know what an Action was, so the limit on its losses applies to a phase. */
void ump_1863_settle_commands(ump_play *play)
{
    UMP_EACH_UNIT(leader, play) {
        if (traits(leader)->setbacks) {
            UMP_EXPLAIN(play, ump_reading(play, "Command morale"),
                        "The whole phase counts as one Action");
            lose_morale(play, leader, (struct events){.losses = traits(leader)->setbacks});
        }
        if (ump_1863_owes_recovery(play, leader))
            regain_morale(play, leader);
    }
}
