/* The orders on offer, scored for a player who closes with the nearest enemy and fights. These
 * numbers are tactics, and no rule depends on them. */
#include "game.h"

enum { LISTED = 0, ADVANCE = 100, CROSS = 200, ATTACK = 1000 };

/* A line stops to fire at this range. */
enum { FIRING_RANGE = 7 * UMP_INCH };

static void offer_advance(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                          ump_unit *enemy)
{
    static const int swerves[] = {0, 35, -35, 80, -80};
    const ump_key paces[] = {is_formed(rules, unit, LINE) ? rules->units_firing
                                                          : rules->units_column,
                             rules->units_normal, rules->units_drawn, rules->units_only};
    const ump_board *board = ump_position_of(turn)->board;
    int arm = arm_of(rules, unit);
    int bearing = ump_bearing(board, unit->at, enemy->at, 1);
    bool shoots = arm == GUNS || (arm == FOOT && !is_formed(rules, unit, COLUMN));
    bool stays = arm > GUNS || (shoots && !ump_grant_holds_fire(turn, rules, unit, enemy) &&
                                (arm == GUNS || ump_gap_between(unit, enemy) <= FIRING_RANGE));
    int pace = arm <= WAGON ? ump_cell(turn, paces[arm], traits(unit)->type) : UMP_INCH;
    for (int i = 0; pace > 0 && i < (int)(sizeof swerves / sizeof *swerves); i++) {
        for (int share = 1; share <= 4; share *= 2) {
            ump_place to =
                ump_ahead(board, unit->at, ump_turned(bearing, swerves[i]), pace / share);
            if (ump_on_board(board, to))
                ump_offer(turn, stays ? LISTED : ADVANCE - 10 * i - share,
                          "move %s to %s facing=%d%s", ump_quoted(turn, unit),
                          ump_place_name(turn, to), bearing, arm == BARGE ? " mode=upriver" : "");
        }
    }
    ump_offer(turn, !stays, "move %s facing=%d", ump_quoted(turn, unit), bearing);
    int across = ump_bearing(board, unit->at, enemy->at, 90);
    ump_offer(turn, stays ? LISTED : CROSS, "ford %s facing=%d", ump_quoted(turn, unit), across);
}

static void offer_moves(ump_turn *turn, const struct rules *rules, ump_unit *unit)
{
    static const char *const formations[] = {"line", "column", "skirmish"};
    const ump_position *position = ump_position_of(turn);
    if (traits(unit)->charge == DUE) {
        ump_offer(turn, UMP_DUE, "close %s follow=ride-on", ump_quoted(turn, unit));
        return;
    }
    if (traits(unit)->moved)
        return;
    for (int i = 0; arm_of(rules, unit) == FOOT && i <= SKIRMISH; i++)
        if (i != traits(unit)->formation)
            ump_offer(turn, LISTED, "form %s formation=%s", ump_quoted(turn, unit), formations[i]);
    ump_unit *enemy = position->board ? ump_nearest_enemy(position, unit->side, unit->at) : NULL;
    if (enemy)
        offer_advance(turn, rules, unit, enemy);
    else
        ump_offer(turn, LISTED, "ford %s", ump_quoted(turn, unit));
}

static void offer_attacks(ump_turn *turn, const struct rules *rules, ump_unit *unit,
                          ump_unit *target)
{
    const ump_position *position = ump_position_of(turn);
    const struct traits *own = traits(unit);
    int score = LISTED;
    if (position->board)
        score = ump_max(ATTACK - ump_gap_between(unit, target) / UMP_INCH, CROSS + 1);
    const char *name = ump_quoted(turn, unit);
    const char *enemy = ump_quoted(turn, target);
    if (position->phase == MELEE) {
        bool touch = ump_grant_touch(turn, unit, target);
        if (touch || !position->board)
            ump_offer(turn, touch ? UMP_DUE + (own->charge == HOME) : LISTED, "melee %s at %s",
                      name, enemy);
    } else if (position->phase == MOVE && !own->moved) {
        bool charges = arm_of(rules, unit) == HORSE || is_formed(rules, unit, COLUMN);
        if (charges)
            ump_offer(turn, score, "charge %s at %s", name, enemy);
        if (position->board)
            ump_offer(turn, charges ? CROSS : LISTED, "move %s at %s", name, enemy);
    } else if (position->phase == MOVE || own->fired) {
        return;
    } else if (arm_of(rules, unit) != GUNS) {
        ump_offer(turn, score, "fire %s at %s", name, enemy);
    } else if (own->howitzers) {
        ump_offer(turn, score, "bombard %s at %s", name, enemy);
    } else {
        ump_offer(turn, score, "bombard %s at %s shot=canister", name, enemy);
        ump_offer(turn, score / 2, "bombard %s at %s shot=ball", name, enemy);
    }
}

/* On a table it is offered at the middle of the edge behind it. */
static void offer_rally(ump_turn *turn, const ump_unit *unit)
{
    const ump_board *board = ump_position_of(turn)->board;
    if (!board) {
        ump_offer(turn, LISTED, "rally %s", ump_quoted(turn, unit));
        return;
    }
    ump_place edge = {board->width / 2, ump_angle(unit->facing, 0) < 90 ? board->height : 0};
    ump_offer(turn, ADVANCE, "rally %s to %s", ump_quoted(turn, unit), ump_place_name(turn, edge));
}

void ump_grant_offer(ump_turn *turn, const void *figures)
{
    const ump_position *position = ump_position_of(turn);
    bool both_act =
        position->phase >= SIMULTANEOUS_FIRE || (position->phase == MOVE && !position->board);
    UMP_EACH_UNIT(unit, position) {
        if (!both_act && unit->side != position->active)
            continue;
        if (position->phase == MOVE && unit->state == UMP_RETREATS)
            offer_rally(turn, unit);
        if (!ump_grant_in_field(turn, unit))
            continue;
        if (position->phase == MOVE)
            offer_moves(turn, figures, unit);
        UMP_EACH_UNIT(target, position)
            if (target->side != unit->side && ump_grant_in_field(turn, target))
                offer_attacks(turn, figures, unit, target);
    }
}
