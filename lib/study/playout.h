/* One game that the automatic player plays on the kernel alone, with no journal. */
#ifndef UMP_STUDY_PLAYOUT_H
#define UMP_STUDY_PLAYOUT_H

#include "play/player.h"
#include "study/crew.h"

/* If several hold at once, the first is taken. */
typedef enum ump_battle_end {
    UMP_END_BY_BREAKING,
    UMP_END_WITH_NOTHING_LEFT,
    UMP_END_ON_OBJECTIVES, /* after the last turn */
    UMP_END_OF_TIME,
    UMP_END_BY_RULESET,
    UMP_BATTLE_ENDS
} ump_battle_end;

/* What a unit did and suffered. */
enum { UMP_ATTACKS, UMP_MOVES, UMP_INFLICTED, UMP_LOST, UMP_DESTROYED, UMP_UNIT_FACTS };

typedef struct ump_playout {
    int winner; /* or UMP_DRAW */
    ump_battle_end end;
    int turns, orders;
    double losses[2]; /* as shares of each side's strength at the start */
    unsigned basis;
    float (*units)[UMP_UNIT_FACTS]; /* the caller gives room for each */
} ump_playout;

/* What a thread keeps from game to game. */
typedef struct ump_seat {
    const ump_worker *worker; /* is asked now and then whether to go on */
    bool is_ready;
    ump_player player;
    ump_position position;
    ump_value_changes last; /* of the order before */
    int *least_left;        /* of each unit's strength, so far */
} ump_seat;

/* Readies a seat that is all zeros for games of up to so many units. Free it even if this fails. */
bool ump_seat_init(ump_seat *seat, const ump_player_kind kinds[2], int units, ump_error **error);
void ump_seat_free(ump_seat *seat);

/* The turn after which an automatic game is over. */
static inline int ump_last_turn(const ump_scenario *scenario)
{
    return scenario->turn_limit ? scenario->turn_limit : UMP_AUTO_TURNS;
}

/* Plays the very game that a new journal with this position and seed would record. False with a
 * fault if it cannot be finished, and with none if the work is stopped. */
bool ump_play_out(ump_seat *seat, const ump_position *start, uint64_t seed, ump_playout *playout,
                  ump_error **error);

/* The fault of an order that the player could not give, whose referee tells its reasons. */
bool ump_fail_stopped_play(const ump_player *player, const ump_position *position,
                           ump_error **error);

#endif
