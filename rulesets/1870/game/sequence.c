/* The four steps of a turn. */
#include "game.h"

static void begin_turn(ump_play *play)
{
    UMP_EACH_UNIT(unit, play)
        if (ump_in_play(unit) && unit->state != UMP_HOLDS) {
            UMP_EXPLAIN(play, ump_house_rule,
                        "No rule for rallying survives, so %s is in hand again", unit->name);
            unit->state = UMP_HOLDS;
        }
    /* Every later turn is like the second. */
    UMP_ASK(play, initiative, NULL, NULL)->turn = ump_min(play->now.turn, 2);
    game_clock(play)->moves_first = UMP_CONSULT(play, initiative).moves_first;
    play->now.active = first_mover(play);
    ump_announce(play, "The first move goes to %s, and the first charge to %s",
                 play->sides[play->now.active], play->sides[!play->now.active]);
}

/* With no board, moves need no orders, and one 'next' covers both sides. */
static void end_moves(ump_play *play)
{
    if (play->board && play->now.active == first_mover(play))
        ump_hand_over(play);
    else
        ump_go_to(play, RIFLE_FIRE_STEP, first_mover(play));
}

static void begin_melees(ump_play *play)
{
    play->now.active = !first_mover(play);
    UMP_EXPLAIN(play, "Sequence of a turn", "%s moved last, and may charge first",
                play->sides[play->now.active]);
}

static void end_melees(ump_play *play)
{
    if (play->now.active != first_mover(play))
        ump_hand_over(play);
}

/* Fire and retreats that the umpire allowed out of their steps are settled too. */
static void end_step(ump_play *play)
{
    ump_1870_end_fire(play);
    ump_take_waiting_losses(play);
    ump_1870_end_retreats(play);
}

static void owes(ump_play *play, ump_unit *unit)
{
    if (play->board)
        ump_1870_owe_retreat(play, unit);
    else
        ump_1870_owe_fire(play, unit);
}

static void enemy_sectors(ump_play *play, ump_unit *unit)
{
    UMP_EACH_ENEMY(enemy, play, unit, UMP_NO_CAP)
        ump_consider(play, enemy->at);
}

static int men_in_a_tray(ump_play *play, const ump_unit *unit)
{
    return is_a(unit, ARTILLERY) ? 1 : UMP_FIGURE(play, troop_men);
}

static const ump_enum *const enums[] = {&stance_enum, &face_enum,        &nation_enum,  &troop_enum,
                                        &step_enum,   &verb_enum,        &terrain_enum, &type_enum,
                                        &gun_enum,    &weapon_enum,      &pace_enum,    &room_enum,
                                        &losses_enum, &declaration_enum, NULL};

const struct ump_game_hooks ump_1870_game = {
    .trait_names = traits_names,
    .clock_names = game_clock_names,
    .enums = enums,
    .verbs = {[MOVE] = {ump_1870_order_move, march_names, ump_1870_move_places},
              [AIM] = {ump_1870_order_aim, aim_names, enemy_sectors},
              [FIRE] = {ump_1870_order_fire, NULL, enemy_sectors},
              [BOMBARD] = {ump_1870_order_bombard, NULL, enemy_sectors},
              [ASSIGN] = {ump_1870_order_assign, share_names, NULL},
              [MELEE] = {ump_1870_order_melee, assault_names, enemy_sectors},
              [RETREAT] = {ump_1870_order_retreat, retreat_names, NULL}},
    .phases = {[MOVE_STEP] = {begin_turn, end_moves}, [MELEE_STEP] = {begin_melees, end_melees}},
    .end_phase = end_step,
    .set_up = ump_1870_set_up,
    .check = ump_1870_check,
    .piece = men_in_a_tray,
    .regroup = ump_1870_regroup,
    .suffer = ump_1870_suffer,
    .stays_hidden = ump_1870_is_card,
    .sight = ump_1870_sight,
    .owes = owes,
    .suggest = ump_1870_suggest};
