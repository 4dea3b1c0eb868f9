/* The order of play. The sides alternate (7.4), each with a move, guns, muskets and melee. */
#include "game.h"

static void set_up(ump_play *play)
{
    bool any_fielded = false;
    UMP_EACH_UNIT(unit, play) {
        ump_blame(play, unit);
        unit->full = ump_given_or(unit->full, 1);
        unit->strength = ump_given_or(unit->strength, unit->state != UMP_ELIMINATED);
        if (play->board)
            traits(unit)->reserve = is_waiting(play, unit);
        if (ump_is_placed(unit) && unit->facing % QUARTER)
            ump_refuse(play, ump_reading(play, "2.3"), "%s must face along a rank or file",
                       unit->name);
        any_fielded |= is_fielded(play, unit);
    }
    if (!any_fielded) /* 7.1 */
        play->now.phase = DEPLOY_PHASE;
    else if (play->now.phase == MOVE_PHASE)
        ump_morschauser_trace_command(play);
}

static void check(ump_play *play, ump_unit *unit)
{
    if (unit->full != 1)
        ump_refuse(play, NULL, "%s must have a strength of 1, as every unit does", unit->name);
    const ump_unit *first = ump_unit_at(play, unit->at);
    const ump_unit *second = first ? ump_next_at(play, first) : NULL;
    if (second) {
        ump_blame(play, second);
        ump_refuse(play, "2.6", "%s and %s share a square", first->name, second->name);
    }
}

static void begin_move(ump_play *play)
{
    /* A move counts against light horse (3.7) until the muskets have next fired. */
    bool muskets_fired = play->now.active == 0 || UMP_FIGURE(play, musket_timing) == EACH_MOVE;
    UMP_EACH_UNIT(unit, play) {
        traits(unit)->moved &= !muskets_fired;
        traits(unit)->turned &= traits(unit)->moved;
        if (traits(unit)->pinned && ump_is_active(play, unit) && ump_in_play(unit))
            UMP_EXPLAIN(play, "4.7.c", "%s was charged in square, and cannot move", unit->name);
    }
    ump_morschauser_trace_command(play);
}

static void end_move(ump_play *play)
{
    ump_morschauser_end_placing(play);
    UMP_EACH_UNIT(unit, play) {
        if (!ump_is_active(play, unit))
            continue;
        traits(unit)->pinned = traits(unit)->cut_off = false;
        if (unit->state == UMP_RETREATS)
            unit->state = UMP_HOLDS;
    }
}

/* Muskets that fire once in a turn wait for the second side's move. */
static void end_guns(ump_play *play)
{
    if (play->now.active == 0 && UMP_FIGURE(play, musket_timing) == EACH_TURN)
        ump_go_to(play, MELEE_PHASE, 0);
}

/* Both sides' losses to muskets fall together (3.1). */
static void begin_melee(ump_play *play)
{
    UMP_EACH_UNIT(unit, play) {
        if (traits(unit)->hit && ump_in_play(unit)) {
            ump_announce(play, "%s falls to musket fire", unit->name);
            ump_lose(play, unit, unit->strength);
        }
        traits(unit)->hit = false;
    }
    ump_morschauser_mark_charges(play);
}

static void end_melee(ump_play *play)
{
    ump_morschauser_require_attacks(play);
    ump_morschauser_check_objectives(play);
}

static const ump_enum *const enums[] = {&phase_enum, &verb_enum,   &terrain_enum, &site_enum,
                                        &arc_enum,   &timing_enum, &chain_enum,   &counting_enum,
                                        &load_enum,  &winner_enum, NULL};

const struct ump_game_hooks ump_morschauser_game = {
    .trait_names = traits_names,
    .clock_names = game_clock_names,
    .enums = enums,
    .general = "command",
    .verbs = {[MUSTER] = {.carry_out = ump_morschauser_order_muster},
              [PLACE] = {ump_morschauser_order_place, .places = ump_morschauser_entry_places},
              [MOVE] = {ump_morschauser_order_move, .places = ump_morschauser_move_places},
              [SHOOT] = {ump_morschauser_order_shoot, loading_names, ump_morschauser_shot_places},
              [VOLLEY] = {.carry_out = ump_morschauser_order_volley},
              [FIRE] = {.carry_out = ump_morschauser_order_fire},
              [MELEE] = {.carry_out = ump_morschauser_order_melee},
              [CHALLENGE] = {.carry_out = ump_morschauser_order_challenge}},
    .phases = {[MOVE_PHASE] = {begin_move, end_move},
               [GUNS_PHASE] = {.end = end_guns},
               [MELEE_PHASE] = {begin_melee, end_melee},
               [DEPLOY_PHASE] = {.end = ump_morschauser_end_placing}},
    .set_up = set_up,
    .check = check,
    .judge = ump_morschauser_judge,
    .sight = ump_morschauser_sight,
    .side_owes = ump_morschauser_owe_placing,
    .owes = ump_morschauser_owe_attack,
    .suggest_for_side = ump_morschauser_suggest_challenge,
    .suggest = ump_morschauser_suggest};
