/* The values of a unit, or of the game if `unit` is NULL, by name and as JSON. */
#ifndef UMP_SCENARIO_VALUES_H
#define UMP_SCENARIO_VALUES_H

#include "scenario/battle.h"

/* Finds a value by its name or an alias. -1, with an error, if there is none. */
int ump_find_value(const ump_plan *plan, const ump_unit *unit, const char *name, const char *where,
                   ump_error **error);

/* Sets a value from text. Empty text unsets what may be unset. */
bool ump_set_value(ump_position *position, ump_unit *unit, int index, const char *text,
                   const char *where, ump_error **error);

/* Whether the key is `type` and the text is `general`, under rules with no such trait. */
bool ump_names_general(const ump_plan *plan, const char *key, const char *text);

/* The side that a word names, which is UMP_UNSET for the neutrals. */
bool ump_parse_side(const ump_scenario *scenario, const char *text, int *side, const char *where,
                    ump_error **error);

/* Reads a unit's member "side", if it has one. */
void ump_read_side(ump_battle *battle, ump_unit *unit, const ump_node *object);

/* An object of every label. */
json_t *ump_labels_json(const ump_label *labels);

/* Sets each value and label that the object names, apart from the keys in `others`, which ends with
 * NULL. */
void ump_read_values(ump_battle *battle, ump_unit *unit, const ump_node *object,
                     const char *const *others);

/* Each is null if it is not given. */
json_t *ump_place_json(const ump_board *board, ump_place place);
json_t *ump_facing_json(const ump_board *board, int facing);
json_t *ump_one_value_json(const ump_position *position, const ump_unit *unit, int index);

/* An object of the values that are not at their defaults. */
json_t *ump_set_values_json(const ump_position *position, const ump_unit *unit);

/* An object of every value that is given, with a unit's name and side. Its formation, player and
 * note stand among them, and any other labels are under "labels". */
json_t *ump_all_values_json(const ump_position *position, const ump_unit *unit);

#endif
