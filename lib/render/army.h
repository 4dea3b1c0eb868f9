/* An army as it is shown: by formation, with totals. */
#ifndef UMP_RENDER_ARMY_H
#define UMP_RENDER_ARMY_H

#include "game/labels.h"
#include "render/game.h"

/* Generals and dummies count in none of these, and a unit that has surrendered has no strength. */
typedef struct ump_totals {
    long long strength, full;
    long long to_arrive; /* of that strength */
    int units;
} ump_totals;

/* A unit, or a formation, which the lines of its units and lower formations follow. */
typedef struct ump_army_line {
    const ump_unit *unit; /* NULL for a formation */
    ump_formation formation;
    int depth;
    ump_totals totals;
    const char *player; /* "" if it has none or several, or if a line above it has said so */
} ump_army_line;

typedef struct ump_army {
    const char *name;
    ump_army_line *lines;
    int count, capacity;
    ump_totals totals;
    bool failed; /* for want of memory */
} ump_army;

/* army.c */

/* `side` may be UMP_NEUTRALS. Free the army's `lines`. */
ump_army ump_muster(const ump_position *position, int side);

static inline int ump_army_of(const ump_unit *unit)
{
    return unit->role == UMP_NEUTRAL ? UMP_NEUTRALS : unit->side;
}

/* A view has no totals for the enemy, since they could only mislead. */
static inline bool ump_has_totals(const ump_position *position, int side)
{
    return !position->is_view || side == position->viewer;
}

/* Appends "7/12", or "?" if that is not known, or nothing for a unit that has no strength to lose.
 */
void ump_write_strength(const ump_position *position, const ump_unit *unit, ump_text *text);

/* Under rules that have generals of their own, or under any others. */
bool ump_is_general(const ump_plan *plan, const ump_unit *unit);

/* Appends the name of a formation, without those that it is in. */
void ump_write_formation(ump_formation formation, ump_text *text);

/* army_text.c */

/* Appends all that is said of a line after its name, strength and place. */
void ump_write_remarks(const ump_position *position, const ump_army_line *line, ump_text *text);

/* army_json.c */

/* Sets "units", "formations" and "totals". */
void ump_add_armies_json(const ump_position *position, json_t **reply);

/* army_csv.c: the roster as it stands. */
void ump_write_roster(const ump_position *position, ump_format format, ump_text *text);

/* army_html.c: a status sheet to print. */
void ump_write_status_sheet(const ump_battle *battle, ump_text *html);

#endif
