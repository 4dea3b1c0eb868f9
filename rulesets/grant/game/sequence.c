/* The turn: moves, fire and melee. The text has no sequence, so all but the dice for first fire
 * is a house rule. */
#include "game.h"

static void owes(ump_play *play, ump_unit *unit)
{
    int stage = traits(unit)->charge;
    if (play->now.phase == MOVE_PHASE && stage == CHARGE_DUE && has_the_move(play, unit))
        UMP_WITH(ump_owe(play, 0, CLOSE, unit, NULL), closing, follow, RIDE_ON);
    if (play->now.phase == MELEE_PHASE && is_fighting(play, unit))
        UMP_EACH_ENEMY(enemy, play, unit, 0)
            if (ump_grant_touch(play, unit, enemy))
                ump_owe(play, stage == CHARGE_HOME, MELEE, unit, enemy);
}

static void end_phase(ump_play *play)
{
    UMP_EXPLAIN(play, ump_house_rule, "The turn is moves, then fire, then melee");
}

static void suffer(ump_play *play, ump_unit *unit, int losses)
{
    ump_announce(play, "%s loses %d", unit->name, losses);
    ump_lose(play, unit, losses);
    ump_grant_count_losses(play, unit);
}

static void dice_for_first_fire(ump_play *play)
{
    UMP_EXPLAIN(play, "Second draft", "The sides dice for first fire, %s as the attacker",
                play->sides[0]);
    (void)UMP_ASK(play, first_fire, NULL, NULL);
    int first = UMP_CONSULT(play, first_fire).first;
    if (first == BOTH) {
        ump_announce(play, "Both sides fire at once");
        ump_go_to(play, SIMULTANEOUS_FIRE_PHASE, 0);
    } else {
        ump_announce(play, "%s fires first", play->sides[first]);
        ump_go_to(play, FIRST_FIRE_PHASE, first);
    }
}

static void end_moves(ump_play *play)
{
    const struct ending *given = play->params;
    UMP_EACH_UNIT(unit, play) {
        if (!is_fighting(play, unit) || !has_the_move(play, unit))
            continue;
        if (traits(unit)->charge == CHARGE_DUE)
            ump_grant_second_move(play, unit, &given->follow, (struct closing){0});
        else if (traits(unit)->fording)
            ump_grant_wade(play, unit);
    }
    if (play->board && play->now.active == 0)
        ump_hand_over(play);
    else
        dice_for_first_fire(play);
}

static void end_turn(ump_play *play)
{
    ump_grant_fight_all(play);
    UMP_EACH_UNIT(unit, play) {
        struct traits *own = traits(unit);
        /* A charger whose enemy left before the melee has yet to count what the volley cost. */
        if (own->charge == CHARGE_HOME)
            ump_grant_count_losses(play, unit);
        if (own->charge == CHARGE_BEGUN)
            own->charge = CHARGE_DUE;
        else
            ump_grant_end_charge(unit);
        if (!own->fought)
            ump_grant_part(unit);
        if (unit->state == UMP_DISORGANIZED)
            unit->state = UMP_HOLDS;
        own->moves_retired += unit->state == UMP_RETREATS && !own->just_retired;
    }
}

static const ump_enum *const enums[] = {&mode_enum,    &first_firer_enum, &arm_enum,   &weapon_enum,
                                        &shot_enum,    &going_enum,       &phase_enum, &verb_enum,
                                        &terrain_enum, &formation_enum,   &moved_enum, &stage_enum,
                                        &engaged_enum, &follow_enum,      NULL};

const struct ump_game_hooks ump_grant_game = {
    .trait_names = traits_names,
    .enums = enums,
    .verbs = {[MOVE] = {.carry_out = ump_grant_order_move},
              [FORM] = {ump_grant_order_form, .param_names = forming_names},
              [FORD] = {.carry_out = ump_grant_order_ford},
              [CHARGE] = {ump_grant_order_charge, .param_names = charging_names},
              [CLOSE] = {ump_grant_order_close, .param_names = closing_names},
              [RALLY] = {.carry_out = ump_grant_order_rally},
              [FIRE] = {ump_grant_order_fire, .param_names = firing_names},
              [BOMBARD] = {ump_grant_order_bombard, .param_names = loading_names},
              [MELEE] = {.carry_out = ump_grant_order_melee},
              [NEXT] = {.param_names = ending_names}},
    .phases = {[MOVE_PHASE] = {.end = end_moves}, [MELEE_PHASE] = {.end = end_turn}},
    .end_phase = end_phase,
    .set_up = ump_grant_set_up,
    .check = ump_check_overlaps,
    .suffer = suffer,
    .after_losses = ump_grant_count_losses,
    .sight = ump_grant_sight,
    .owes = owes,
    .suggest = ump_grant_suggest};
