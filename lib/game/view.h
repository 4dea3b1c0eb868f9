/* A position as one side knows it. What the side does not know is not in it, so nothing that is
 * made from a view can give it away.
 *
 * A view is a position like any other, and orders can be tried on it. Where the side does not know
 * a value of a unit that it sees, the unit has a stand-in, which depends on no secret. A unit that
 * has dropped out of sight is gone, and keeps only where it was last seen. */
#ifndef UMP_GAME_VIEW_H
#define UMP_GAME_VIEW_H

#include "game/hiding.h"

/* Start from `{0}`, and use it as often as need be. */
typedef struct ump_view {
    ump_position position;
    int *real; /* for each of its units, that unit's number in the whole position */
    int unit_capacity, real_capacity;
    ump_referee *referee;
    ump_arena labels;
} ump_view;

/* knowledge.c */

/* Whether any unit is hidden, or any strength. */
bool ump_has_secrets(const ump_position *position);

static inline bool ump_belongs_to(const ump_unit *unit, int side)
{
    return unit->side == side && unit->role != UMP_NEUTRAL;
}

/* How a unit appears to a side, which may be its own. */
static inline ump_guise ump_guise_to(int side, const ump_unit *unit)
{
    return ump_belongs_to(unit, side) && ump_is_listed(unit) ? UMP_AS_ITSELF : ump_guise_of(unit);
}

/* The unit's name or its marker's. NULL if the side does not see it. */
const char *ump_name_known_to(int side, const ump_position *position, const ump_unit *unit);

/* Whether a side knows one of a unit's values, or with NULL one of the game's. */
bool ump_side_knows(int side, const ump_position *position, const ump_unit *unit, int index);

/* False for a stand-in, which is not to be shown. */
static inline bool ump_is_known(const ump_position *position, const ump_unit *unit, int index)
{
    return !position->is_view || ump_side_knows(position->viewer, position, unit, index);
}

/* In a view, a unit that stands only for where one was last seen. */
static inline bool ump_is_mark(const ump_position *position, const ump_unit *unit)
{
    return position->is_view && !ump_is_listed(unit) && ump_is_placed(unit);
}

/* view.c */

/* Its units have no labels. */
bool ump_make_view(ump_view *view, const ump_position *position, int side, ump_error **error);

/* The number that a unit of the whole position has in the view, or -1 if the side does not see it.
 */
int ump_number_in_view(const ump_view *view, int real);

/* Adds the labels that its side knows. They last until the view is next made. */
bool ump_label_view(ump_view *view, const ump_position *position, ump_error **error);

void ump_view_release(ump_view *view);

#endif
