/* The two turn sequences. */
#include "game.h"

static const char rule[] = "Turn sequence";

/* ---- The optional sequence ---- */

/* A unit that the enemy does not know of is outside the turn and turn about, which would tell of
 * it.
 */
static bool has_units_waiting(ump_play *play, int side)
{
    UMP_EACH_UNIT(unit, play) {
        if (unit->side == side && ump_in_field(play, unit) && !traits(unit)->acted &&
            !ump_is_unknown(unit))
            return true;
    }
    return false;
}

static void begin_action(ump_play *play, ump_unit *unit, enum task task)
{
    if (traits(unit)->acted)
        ump_out_of_turn(play, rule, "%s has had its action", unit->name);
    else if (!ump_is_active(play, unit) && has_units_waiting(play, play->now.active))
        ump_out_of_turn(play, rule, "the next unit to act is one of %s",
                        play->sides[play->now.active]);
    UMP_EACH_UNIT(other, play) {
        if (other != unit && traits(other)->acting && ump_in_field(play, other) &&
            !ump_is_unknown(other))
            ump_out_of_turn(play, rule, "%s is still acting, until 'done'", other->name);
    }
    /* A unit that has routed runs, whatever it was told. */
    if (ump_given(traits(unit)->ordered) && (task & ~traits(unit)->ordered) &&
        unit->state != UMP_ROUTED)
        ump_out_of_turn(play, ump_reading(play, rule), "%s has no order to %s", unit->name,
                        task == TO_MOVE ? "move" : "fire");
    /* Losses in a new action call for a new test. */
    if (!traits(unit)->acting && !ump_is_unknown(unit))
        UMP_EACH_UNIT(other, play)
            traits(other)->tested = false;
    traits(unit)->acting = true;
}

void ump_tucker_finish(ump_play *play, ump_unit *unit)
{
    if (play->now.phase != ACTIONS_STEP)
        return;
    traits(unit)->acting = false;
    traits(unit)->acted = true;
    if (!ump_is_unknown(unit))
        play->now.active = has_units_waiting(play, !unit->side) ? !unit->side : unit->side;
}

static ump_next give_orders(ump_play *play)
{
    const struct orders *orders = play->params;
    int task = ump_choice(play->run, &orders->task, UMP_ANY_OPTION);
    UMP_EACH_OF(unit, &play->units) {
        traits(unit)->ordered = task;
        ump_announce(play, "%s has its order", unit->name);
    }
    return UMP_DONE;
}

static ump_next done(ump_play *play)
{
    ump_unit *unit = play->unit;
    if (play->now.phase == ACTIONS_STEP)
        begin_action(play, unit, TO_HOLD);
    ump_tucker_test_before_acting(play, unit);
    ump_tucker_finish(play, unit);
    ump_announce(play, "%s ends its action", unit->name);
    return UMP_DONE;
}

static void throw_for_first(ump_play *play)
{
    UMP_EXPLAIN(play, NULL, "%s throw as the attacker, and %s as the defender", play->sides[0],
                play->sides[1]);
    UMP_ASK(play, initiative, NULL, NULL);
    play->now.active = UMP_CONSULT(play, initiative).first;
    ump_announce(play, "The first action goes to %s", play->sides[play->now.active]);
}

/* ---- Who may move and fire ---- */

void ump_tucker_may_move(ump_play *play, ump_unit *unit)
{
    if (play->now.phase == ACTIONS_STEP)
        begin_action(play, unit, TO_MOVE);
    else if (!ump_is_active(play, unit))
        ump_out_of_turn(play, rule, "only the active side moves");
    if (traits(unit)->moved)
        ump_out_of_turn(play, rule, "%s has moved already", unit->name);
    UMP_EACH_UNIT(other, play) {
        if (traits(other)->stands_fired && (play->now.phase == MOVE_STEP || other == unit)) {
            ump_out_of_turn(play, ump_reading(play, rule),
                            "moves come before fire, and %s has fired", other->name);
            break;
        }
    }
    ump_tucker_test_before_acting(play, unit);
}

void ump_tucker_may_fire(ump_play *play, ump_unit *unit, bool moved)
{
    bool active = ump_is_active(play, unit);
    if (play->now.phase == ACTIONS_STEP && moved)
        begin_action(play, unit, TO_MOVE);
    traits(unit)->moved |= moved;
    if (play->now.phase == ACTIONS_STEP)
        begin_action(play, unit, TO_FIRE);
    else if (active == (play->now.phase == DEFENSIVE_FIRE_STEP))
        ump_out_of_turn(play, rule, "only the %s side fires in this step",
                        active ? "passive" : "active");
    else if (play->now.phase == MOVE_STEP && traits(unit)->moved)
        ump_out_of_turn(play, rule, "%s moved, so it fires after the defensive fire", unit->name);
    else if (play->now.phase == MOVING_FIRE_STEP && !traits(unit)->moved)
        ump_out_of_turn(play, rule, "this step is for units that moved or deployed%s",
                        play->board ? "" : ": say 'moved' if it did");
    if (traits(unit)->full_move)
        ump_out_of_turn(play, ump_reading(play, "Movement"),
                        "%s did not shorten its move with 'fires'", unit->name);
    ump_tucker_test_before_acting(play, unit);
}

/* ---- The hooks ---- */

static void owes(ump_play *play, ump_unit *unit)
{
    if (traits(unit)->owes_test)
        ump_owe(play, 0, MORALE, unit, NULL);
    if (play->now.phase == MELEE_STEP)
        ump_tucker_owe_melees(play, unit);
}

static const ump_enum *const enums[] = {
    &phase_enum,        &verb_enum,      &terrain_enum, &task_enum,
    &sequence_enum,     &testing_enum,   &type_enum,    &condition_enum,
    &obstacle_row_enum, &shot_kind_enum, NULL};

const struct ump_game_hooks ump_tucker_game = {
    .trait_names = traits_names,
    .enums = enums,
    .verbs = {[MOVE] = {.carry_out = ump_tucker_order_move},
              [DEPLOY] = {.carry_out = ump_tucker_order_deploy, .param_names = formation_names},
              [FIRE] = {.carry_out = ump_tucker_order_fire, .param_names = volley_names},
              [ARTILLERY] = {.carry_out = ump_tucker_order_artillery, .param_names = salvo_names},
              [MELEE] = {.carry_out = ump_tucker_order_melee},
              [MORALE] = {.carry_out = ump_tucker_order_morale},
              [ORDER] = {.carry_out = give_orders, .param_names = orders_names},
              [DONE] = {.carry_out = done}},
    .phases =
        {[MELEE_STEP] = {.end = ump_tucker_fight_all}, [ACTIONS_STEP] = {.begin = throw_for_first}},
    .set_up = ump_tucker_set_up,
    .check = ump_check_overlaps,
    .piece = figures_per_stand,
    .regroup = ump_tucker_regroup,
    .test = ump_tucker_test,
    .after_losses = ump_tucker_after_umpires_loss,
    .sight = ump_tucker_sight,
    .owes = owes,
    .suggest = ump_tucker_suggest};
