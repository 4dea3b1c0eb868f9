/* Hidden units: how much of each the enemy sees, and what brings one to light. */
#ifndef UMP_GAME_HIDING_H
#define UMP_GAME_HIDING_H

#include "game/referee.h"

/* How a unit appears to its enemy. */
typedef enum ump_guise { UMP_UNSEEN, UMP_AS_MARKER, UMP_AS_ITSELF } ump_guise;

/* A value of `last_seen_as`, which is otherwise UMP_UNSET. */
enum { UMP_SEEN_AS_MARKER };

static inline ump_guise ump_guise_of(const ump_unit *unit)
{
    if (!ump_is_listed(unit) || ump_given(unit->arrives) || ump_is_unknown(unit))
        return UMP_UNSEEN;
    return ump_is_hidden(unit) ? UMP_AS_MARKER : UMP_AS_ITSELF;
}

/* On a table, the side of the square that the enemy sees for a marker. */
enum { UMP_MARKER_SIZE = 2 * UMP_INCH };

/* hiding.c */

bool ump_has_hidden_units(const ump_position *position);

/* The orders `hide` and `reveal`. */
ump_order_fn ump_hide_units, ump_reveal_units;

/* After the umpire has set a unit's values, of which `before` has the old ones. */
void ump_settle_hiding(ump_play *play, ump_unit *unit, const ump_unit *before);

/* Whether the ruleset lets the unit be attacked and stay hidden. */
bool ump_stays_hidden(ump_referee *referee, const ump_unit *target);

/* If the order is an attack, reveals those who make it and those whom it falls on. */
void ump_expose_attack(ump_referee *referee);

/* The same for the ruling that has been asked. True if it is on a dummy, and so is not to be made.
 */
bool ump_expose_ruling(ump_referee *referee);

/* Game code has the dummies that those two find until it is done with the order. */
void ump_remove_found_dummies(ump_referee *referee);

/* On a table, gives a unit the size and the facing that every marker seems to have. */
void ump_shape_as_marker(const ump_board *board, ump_unit *unit);

/* Gives each trait that a unit must have, and lacks, a value that will do. */
void ump_make_up_traits(const ump_plan *plan, ump_unit *unit);

/* sightings.c */

/* A unit's short name. Its side's are A1, A2 and so on, or B1, in the order in which the enemy came
 * to know of them, so that none tells of a hidden one. Until then it has an X or a Y. */
typedef struct ump_tag {
    const char *letter;
    int number;
} ump_tag;

ump_tag ump_tag_of(const ump_position *position, const ump_unit *unit);

/* Whether it has an A or a B. One that is gone keeps it, if its going would tell anything. */
static inline bool ump_holds_tag(const ump_unit *unit)
{
    return unit->sighting != UMP_NEVER_SIGHTED &&
           (ump_is_listed(unit) || ump_is_hidden(unit) || ump_given(unit->sighting));
}

/* "Marker B7", for a unit that holds a tag. It lasts as long as the scenario. */
const char *ump_marker_name(const ump_position *position, const ump_unit *unit);

/* A place as one value, and back. */
int ump_pack_place(const ump_board *board, ump_place place);
ump_place ump_unpack_place(const ump_board *board, int packed);

/* Until the clock moves or a unit acts in the open, the umpire is still deploying. */
bool ump_has_play_begun(const ump_position *position);

/* Notes who has come into sight since `before`, and who has dropped out of it. In a new game
 * `before` is NULL. */
void ump_track_sightings(ump_play *play, const ump_position *before);

/* fog.c: what a scenario's own range of sight does. */

void ump_reveal_those_in_sight(ump_referee *referee);

/* Hides each unit that no enemy sees, once it has moved or the turn has ended. */
void ump_lose_sight(ump_referee *referee, const ump_position *before);

/* scout.c */

enum { UMP_MOST_MET = 12 };

/* What an order meets that its side did not know of. */
typedef struct ump_encounter {
    const ump_order *order; /* to carry out, which may be a shorter move than was ordered */
    int met[UMP_MOST_MET];
    int met_count;
    const char *foiled_by; /* why it cannot be carried out at all, or NULL */
} ump_encounter;

/* Looks ahead for the referee, and leaves the dice as they were. False for want of memory. */
bool ump_scout_ahead(ump_referee *referee, const ump_position *position, ump_dice *dice,
                     ump_encounter *encounter);

void ump_scout_free(struct ump_scout *scout);

#endif
