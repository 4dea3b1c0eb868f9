/* Fords. A unit stays on the near bank until the last of the moves that it needs. */
#include "game.h"

/* Where a unit at the water's edge would come out, or UMP_NOWHERE if it is not at one. */
static ump_place far_bank(ump_play *play, const ump_unit *unit)
{
    const ump_board *board = play->board;
    ump_leg legs[UMP_MOST_LEGS];
    ump_place far = ump_ahead(board, unit->at, unit->facing, ump_max(board->width, board->height));
    int count = ump_legs(board, unit->at, far, legs);
    int gone = 0;
    int leg = 0;
    while (leg < count && !(legs[leg].terrain & WATER))
        gone += legs[leg++].length;
    if (leg == count || gone - unit->depth / 2 > UMP_FIGURE(play, ford_bank))
        return UMP_NOWHERE;
    while (leg < count && legs[leg].terrain & WATER)
        gone += legs[leg++].length;
    ump_place bank = ump_ahead(board, unit->at, unit->facing, gone + unit->depth / 2);
    return ump_on_board(board, bank) ? bank : UMP_NOWHERE;
}

/* Cavalry may not come out against infantry, any more than it may walk up to it. */
static struct barrier way_across(ump_play *play, ump_unit *unit, ump_place bank)
{
    struct barrier barrier = ump_grant_march(play, unit, UMP_UNSET, bank).barrier;
    ump_unit across = *unit;
    across.at = bank;
    const ump_unit *infantry = barrier.name ? NULL : ump_grant_foot_touched(play, &across);
    return infantry ? (struct barrier){infantry->name, .heading = "Charging"} : barrier;
}

ump_next ump_grant_order_ford(ump_play *play)
{
    ump_unit *unit = play->unit;
    if (!ump_grant_start_move(play))
        return UMP_DONE;
    if (traits(unit)->fired)
        ump_out_of_turn(play, ump_reading(play, "Modifiers"),
                        "%s has fired, and has no whole move left", unit->name);
    UMP_ASK(play, ford, unit, NULL)->unit = traits(unit)->type;
    traits(unit)->fording = UMP_RULE(play, ford).moves;
    traits(unit)->moved = MOVED_FULLY;
    if (!play->board)
        return UMP_DONE;
    ump_place bank = far_bank(play, unit);
    if (!ump_is_place(bank))
        return ump_refuse(play, UMP_BY_FIGURE(play, ford_bank),
                          "%s is not at a bank, facing across", unit->name);
    struct barrier barrier = way_across(play, unit, bank);
    if (barrier.name)
        return ump_refuse(play, ump_grant_by_barrier(play, barrier),
                          "the way across is barred by %s", barrier.name);
    UMP_EXPLAIN(play, NULL, "It will come out at %s", ump_place_name(play, bank));
    /* It may have turned to face the water. */
    ump_grant_go(play, unit, UMP_UNSET, unit->at);
    return UMP_DONE;
}

/* Counts off one move of a ford. */
void ump_grant_wade(ump_play *play, ump_unit *unit)
{
    struct traits *own = traits(unit);
    own->moved = MOVED_FULLY;
    bool is_attacked = ump_grant_engaged(play, unit);
    ump_place bank = play->board && !is_attacked ? far_bank(play, unit) : UMP_NOWHERE;
    if (is_attacked || (play->board && !ump_is_place(bank))) {
        ump_announce(play, "%s is %s, and gives up the ford", unit->name,
                     is_attacked ? "attacked" : "not at a bank");
        own->fording = 0;
        return;
    }
    if (--own->fording) {
        ump_announce(play, "%s fords for %d more {move|moves}", unit->name, own->fording);
        return;
    }
    const char *barrier = play->board ? way_across(play, unit, bank).name : NULL;
    if (barrier) {
        ump_announce(play, "%s is kept from the far bank by %s", unit->name, barrier);
        own->fording = 1;
        return;
    }
    ump_put(play, unit, bank);
    ump_announce(play, "%s reaches the far bank", unit->name);
}
