/* What a game can know of a unit, as a modifier's "when" or an order's "unless" asks it. */
#ifndef UMP_RULES_CONDITIONS_H
#define UMP_RULES_CONDITIONS_H

#include "rules/model.h"

/* A game's kernel needs conditions, but nothing that reads them. */
typedef struct ump_node ump_node;

typedef enum ump_condition_kind {
    UMP_IF_LOST,
    UMP_IF_LOST_PERCENT,
    UMP_IF_GENERAL_WITHIN,
    UMP_IF_STATE,
    UMP_IF_TERRAIN,
    UMP_IF_BEHIND,
    UMP_IF_ENEMY_AT,
    UMP_IF_STRIKES,
    UMP_IF_TRAIT,
    UMP_IF_ENEMY,
    UMP_IF_NOT,
    UMP_IF_ALL,
    UMP_IF_ANY
} ump_condition_kind;

typedef enum ump_aspect { UMP_FRONT, UMP_FLANK, UMP_REAR, UMP_ASPECTS } ump_aspect;

extern const char *const ump_aspect_names[UMP_ASPECTS];

typedef struct ump_condition {
    ump_condition_kind kind;
    struct ump_condition *parts; /* of the last four kinds */
    int part_count;
    unsigned mask;   /* of states, terrain or aspects, any of which will do */
    int least, most; /* a trait's bounds. An amount is `least`, unless one of these two gives it */
    int trait;       /* or -1 */
    ump_key figure;  /* or NULL */
} ump_condition;

/* NULL if the node is absent. The traits and the terrain of the rules' game must be compiled. */
const ump_condition *ump_compile_condition(ump_rules *rules, const ump_node *node);

/* A bit for each of the names that a node lists. One name needs no list. */
uint64_t ump_compile_mask(const ump_node *node, const char *kind, ump_names valid);

#endif
