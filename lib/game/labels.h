/* A unit's labels, and the formations that one of them names.
 *
 * The label `parent` is a path from the highest formation down, such as "I Corps > 1st Brigade". A
 * formation is no more than the units of one side whose paths start alike, so two brigades may have
 * the same name, and none is ever empty. */
#ifndef UMP_GAME_LABELS_H
#define UMP_GAME_LABELS_H

#include "game/position.h"

#define UMP_PARENT "parent"
#define UMP_PLAYER "player"
#define UMP_NOTE "note"
#define UMP_ORDERS "orders"
#define UMP_WITHIN " > "

/* "" if there is none. */
const char *ump_label_of(const ump_label *labels, const char *key);

/* Replaces the list by a copy in the arena that has this text, or that lacks the key if the text is
 * empty. False for want of memory. */
bool ump_put_label(const ump_label **labels, const char *key, const char *text, ump_arena *arena);

/* The key of the game's label that holds the written orders of a whole side. */
enum { UMP_ORDERS_KEY = sizeof UMP_ORDERS " for " + UMP_LONGEST_NAME };
void ump_name_sides_orders(const ump_position *position, int side, char key[UMP_ORDERS_KEY]);

/* For one of the game's own labels. */
bool ump_is_sides_orders(const ump_label *label);

bool ump_has_written_orders(const ump_position *position);

int ump_count_labels(const ump_label *labels);

/* The key as some unit has it, or as the core knows it. NULL if it is neither. */
const char *ump_find_label_key(const ump_position *position, const char *key);

/* A formation is known by one of its units, and the length of its own part of that unit's path. */
typedef struct ump_formation {
    const ump_unit *member; /* NULL for none */
    int length;
} ump_formation;

static inline const char *ump_path_of(const ump_unit *unit)
{
    return ump_label_of(unit->labels, UMP_PARENT);
}

bool ump_is_in_formation(const ump_unit *unit, ump_formation formation);

/* Steps to the unit's next formation, from the highest down. Start with a length of 0. */
bool ump_next_formation(ump_formation *formation);

/* Where the formation's own name starts in its path. */
int ump_formation_start(ump_formation formation);

/* How many formations have this name, or a path that ends so, counting no further than 2. `found`
 * gets them. With a `side` of 0 or 1, only its formations count. */
int ump_find_formations(const ump_position *position, const char *name, int side,
                        ump_formation found[2]);

#endif
