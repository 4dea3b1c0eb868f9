/* Deployment and reserves: section 7. */
#include "game.h"

static int count_waiting(const ump_play *play, int side)
{
    int count = 0;
    UMP_EACH_UNIT(unit, play)
        count += unit->side == side && is_waiting(play, unit);
    return count;
}

/* The first side's edge is the south. Row 1 is the edge itself. */
static int own_row(const ump_board *board, int side, int y)
{
    return side ? y : board->height + 1 - y;
}

/* An open square of the side's zone, as far forward and as central as may be, or UMP_NOWHERE. */
static ump_place find_entry(ump_play *play, int side)
{
    const ump_board *board = play->board;
    for (int row = UMP_FIGURE(play, deployment_rows); row > 0; row--) {
        for (int i = 0; i <= board->width; i++) {
            ump_place place = {(board->width + 1) / 2 + (i % 2 ? (i + 1) / 2 : -i / 2),
                               own_row(board, side, row)};
            if (ump_morschauser_is_open(play, place))
                return place;
        }
    }
    return UMP_NOWHERE;
}

static bool can_place(ump_play *play, int side)
{
    return count_waiting(play, side) && (!play->board || ump_is_place(find_entry(play, side)));
}

static bool owes_placing(ump_play *play)
{
    return game_clock(play)->to_place > 0 && can_place(play, play->now.active);
}

static bool owes_muster(ump_play *play)
{
    if (play->now.phase == DEPLOY_PHASE) /* 7.3 */
        return !game_clock(play)->mustered && !owes_placing(play) && can_place(play, 0) &&
               can_place(play, 1);
    return play->now.phase == MOVE_PHASE && !game_clock(play)->mustered &&
           can_place(play, play->now.active); /* 7.4 */
}

void ump_morschauser_owe_placing(ump_play *play)
{
    if (owes_muster(play))
        ump_owe(play, 0, MUSTER, NULL, NULL);
    if ((play->now.phase != MOVE_PHASE && play->now.phase != DEPLOY_PHASE) || !owes_placing(play))
        return;
    ump_place entry = play->board ? find_entry(play, play->now.active) : UMP_NOWHERE;
    UMP_EACH_UNIT(unit, play)
        if (ump_is_active(play, unit) && is_waiting(play, unit))
            ump_owe(play, 0, PLACE, unit, NULL)->to = entry;
}

void ump_morschauser_end_placing(ump_play *play)
{
    const char *rule = play->now.phase == DEPLOY_PHASE ? "7.3" : "7.4";
    if (owes_muster(play) && !ump_order_lapses(play, MUSTER, NULL, NULL))
        ump_out_of_turn(play, rule, "a throw for units is due: give 'muster'");
    if (owes_placing(play))
        ump_out_of_turn(play, rule, "%s has %d more to place", play->sides[play->now.active],
                        game_clock(play)->to_place);
}

ump_next ump_morschauser_order_muster(ump_play *play)
{
    struct game_clock *clock = game_clock(play);
    bool deploying = play->now.phase == DEPLOY_PHASE;
    if (!owes_muster(play))
        ump_out_of_turn(play, deploying ? "7.3" : "7.4", "no throw for units is due");
    if (deploying) {
        UMP_EXPLAIN(play, NULL, "%s throws as the attacker", play->sides[0]);
        *UMP_ASK(play, deployment, NULL, NULL) = (struct waiting){
            .attackers = count_waiting(play, 0), .defenders = count_waiting(play, 1)};
        ump_let_lapse_once_thrown(play);
        struct placed placed = UMP_CONSULT(play, deployment);
        /* If a script places nobody, to throw again might never end. */
        clock->mustered |=
            !placed.attacker_places && !placed.defender_places && UMP_IS_SCRIPTED(play, deployment);
        play->now.active = placed.defender_places > 0;
        clock->to_place = play->now.active ? placed.defender_places : placed.attacker_places;
    } else {
        UMP_ASK(play, reinforcements, NULL, NULL)->units = count_waiting(play, play->now.active);
        ump_let_lapse_once_thrown(play);
        clock->to_place = UMP_CONSULT(play, reinforcements).arrive;
        clock->mustered = true;
    }
    ump_announce(play, "%s is to place %d", play->sides[play->now.active], clock->to_place);
    return UMP_DONE;
}

void ump_morschauser_entry_places(ump_play *play, ump_unit *unit)
{
    for (int row = UMP_FIGURE(play, deployment_rows); row > 0 && is_waiting(play, unit); row--)
        for (int x = 1; x <= play->board->width; x++)
            ump_consider(play, (ump_place){x, own_row(play->board, unit->side, row)});
}

static void place_on_board(ump_play *play, ump_unit *unit)
{
    int rows = UMP_FIGURE(play, deployment_rows);
    if (own_row(play->board, unit->side, play->to.y) > rows)
        ump_out_of_turn(play, UMP_BY_FIGURE(play, deployment_rows),
                        "%s comes on within %d {row|rows} of the %s edge", play->sides[unit->side],
                        rows, unit->side ? "north" : "south");
    if (!ump_morschauser_is_open(play, play->to))
        ump_refuse(play, ump_unit_at(play, play->to) ? "2.6" : ump_reading(play, "6.2"),
                   "%s is not an open square", ump_place_name(play, play->to));
    ump_put(play, unit, play->to);
    unit->facing = ump_given_or(play->facing, unit->side * ABOUT);
    ump_announce(play, "%s comes on at %s", unit->name, ump_place_name(play, unit->at));
}

ump_next ump_morschauser_order_place(ump_play *play)
{
    ump_unit *unit = play->unit;
    if (!is_waiting(play, unit))
        return ump_refuse(play, NULL, "%s has come on already", unit->name);
    if (play->board && !ump_is_place(play->to))
        return ump_malformed(play, "needs a square");
    if (!ump_is_active(play, unit) || game_clock(play)->to_place < 1)
        ump_out_of_turn(play, play->now.phase == DEPLOY_PHASE ? "7.2" : "7.4",
                        "no throw lets %s place a unit now", play->sides[unit->side]);
    else
        game_clock(play)->to_place--;
    if (!ump_morschauser_require_facing(play))
        return UMP_DONE;
    if (play->board)
        place_on_board(play, unit);
    else
        ump_announce(play, "%s comes on", unit->name);
    traits(unit)->reserve = false;
    traits(unit)->moved = play->now.phase != DEPLOY_PHASE;
    return UMP_DONE;
}
