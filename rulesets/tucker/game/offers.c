/* The orders that are open, scored for a player who closes to short range and fights. The scores
 * are tactics, not rules. */
#include "game.h"

/* Moves outrank fire, since no unit moves once its side has fired. */
enum score { LISTED = 0, LAST_RESORT = 1, SHOOT = 1000, ADVANCE = 2000, CHARGE = 3000 };

static bool has_guns(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    return ump_cell(turn, rules->units_guns, traits(unit)->type);
}

static void offer_shot(ump_turn *turn, const struct rules *rules, ump_unit *unit, ump_unit *enemy,
                       int shot, int range, const char *moved)
{
    static const char *const names[] = {"grape", "solid", "shell"};
    bool reaches = range <= ump_tucker_reach(turn, rules, traits(unit)->gun, shot) &&
                   (shot != SHELL || range >= ump_figure(turn, rules->howitzer_nearest));
    ump_offer(turn, reaches ? SHOOT - range / UMP_INCH + (shot == GRAPE) : LISTED,
              "artillery %s at %s shot=%s%s", ump_quoted(turn, unit), ump_quoted(turn, enemy),
              names[shot], moved);
}

static void offer_fire(ump_turn *turn, const struct rules *rules, ump_unit *unit, ump_unit *enemy)
{
    const ump_position *position = ump_position_of(turn);
    int range = position->board ? ump_gap_between(unit, enemy) : 0;
    const char *moved = !position->board && position->phase == MOVING_FIRE ? " moved" : "";
    if (has_guns(turn, rules, unit) && traits(unit)->howitzer) {
        offer_shot(turn, rules, unit, enemy, SHELL, range, moved);
    } else if (has_guns(turn, rules, unit)) {
        offer_shot(turn, rules, unit, enemy, GRAPE, range, moved);
        offer_shot(turn, rules, unit, enemy, SOLID, range, moved);
    }
    int weapon = traits(unit)->weapon;
    if (!ump_given(weapon) || range > ump_cell(turn, rules->weapons_long, weapon))
        return;
    ump_offer(turn, SHOOT - range / UMP_INCH, "fire %s at %s%s", ump_quoted(turn, unit),
              ump_quoted(turn, enemy), moved);
    if (ump_tucker_picks_stands(turn, rules, unit))
        ump_offer(turn, LISTED, "fire %s at %s pick=1%s", ump_quoted(turn, unit),
                  ump_quoted(turn, enemy), moved);
}

static void offer_advance(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                          const ump_unit *enemy)
{
    static const int veers[] = {0, 40, -40};
    const ump_board *board = ump_position_of(turn)->board;
    int weapon = traits(unit)->weapon;
    bool guns = has_guns(turn, rules, unit);
    int reach = ump_given(weapon) ? ump_cell(turn, rules->weapons_long, weapon) : 0;
    if (guns)
        reach = ump_tucker_reach(turn, rules, traits(unit)->gun,
                                 traits(unit)->howitzer ? SHELL : SOLID);
    int gap = ump_gap_between(unit, enemy);
    int bearing = ump_bearing(board, unit->at, enemy->at, 1);
    bool faces = ump_in_arc(board, unit->at, unit->facing, enemy->at);
    ump_offer(turn, gap <= reach && !faces ? ADVANCE : LISTED, "deploy %s facing=%s",
              ump_quoted(turn, unit), ump_facing_name(turn, bearing));

    int full =
        ump_percent(ump_cell(turn, rules->units_move, traits(unit)->type),
                    ump_cell(turn, rules->conditions_move_percent, ump_tucker_condition_of(unit)));
    int reduced = ump_percent(full, ump_figure(turn, rules->move_combined_percent));
    bool fires = reach && gap - reduced <= reach;
    int distance = ump_min(fires ? reduced : full, gap - UMP_INCH);
    bool wanted = gap > (guns ? reach : reach / 2);
    for (int i = 0; distance > 0 && i < (int)(sizeof veers / sizeof *veers); i++) {
        ump_place to = ump_ahead(board, unit->at, ump_turned(bearing, veers[i]), distance);
        if (!ump_on_board(board, to))
            continue;
        ump_offer(turn, wanted ? ADVANCE - 1 - i : LISTED, "move %s to %s facing=%s%s",
                  ump_quoted(turn, unit), ump_place_name(turn, to), ump_facing_name(turn, bearing),
                  fires ? " fires" : "");
    }
}

static void offer_moves(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    const ump_unit *nearest =
        position->board ? ump_nearest_enemy(position, unit->side, unit->at) : NULL;
    if (!nearest)
        return;
    if (!ump_tucker_fights(turn, rules, unit)) {
        ump_offer(turn, CHARGE, "move %s", ump_quoted(turn, unit));
        return;
    }
    int move = ump_cell(turn, rules->units_move, traits(unit)->type);
    int weapon = traits(unit)->weapon;
    /* A unit that rides farther than it shoots does better to charge. */
    bool charges = !has_guns(turn, rules, unit) &&
                   (!ump_given(weapon) || ump_cell(turn, rules->weapons_long, weapon) < move);
    UMP_EACH_UNIT(enemy, position) {
        if (enemy->side != unit->side && ump_on_map(enemy) && ump_gap_between(unit, enemy) <= move)
            ump_offer(turn, charges ? CHARGE : LISTED, "move %s at %s", ump_quoted(turn, unit),
                      ump_quoted(turn, enemy));
    }
    offer_advance(turn, rules, unit, nearest);
}

static void offer_action(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    int phase = position->phase;
    if (phase == ACTIONS ? traits(unit)->acted
                         : (unit->side == position->active) == (phase == DEFENSIVE_FIRE))
        return;
    if (phase == ACTIONS)
        ump_offer(turn, LAST_RESORT, "done %s", ump_quoted(turn, unit));
    if ((phase == MOVE || phase == ACTIONS) && !traits(unit)->moved)
        offer_moves(turn, rules, unit);
    if (traits(unit)->full_move ||
        traits(unit)->stands_fired >= ump_tucker_stands(turn, rules, unit))
        return;
    UMP_EACH_UNIT(enemy, position) {
        if (enemy->side != unit->side && ump_in_field(position, enemy))
            offer_fire(turn, rules, unit, enemy);
    }
}

static void offer_melees(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    const ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(enemy, position) {
        bool due = ump_tucker_melee_due(turn, rules, unit, enemy);
        /* Either unit may be named first, so only one way round is listed. */
        bool first = unit->side == position->active || !ump_tucker_fights(turn, rules, enemy);
        if (first && enemy->side != unit->side && (due || !position->board))
            ump_offer(turn, due ? UMP_DUE + 1 : LISTED, "melee %s at %s", ump_quoted(turn, unit),
                      ump_quoted(turn, enemy));
    }
}

void ump_tucker_offer(ump_turn *turn, const void *figures)
{
    const struct rules *rules = figures;
    const ump_position *position = ump_position_of(turn);
    UMP_EACH_UNIT(unit, position) {
        if (traits(unit)->owes_test && ump_in_play(unit))
            ump_offer(turn, UMP_DUE, "morale %s", ump_quoted(turn, unit));
        if (!ump_in_field(position, unit))
            continue;
        if (position->phase == MELEE)
            offer_melees(turn, rules, unit);
        else if (position->phase != ORDERS)
            offer_action(turn, rules, unit);
        else if (!ump_given(traits(unit)->ordered))
            ump_offer(turn, LAST_RESORT, "order %s task=move-and-fire", ump_quoted(turn, unit));
    }
}
