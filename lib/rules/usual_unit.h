/* How large a usual unit is, so that losses under different rulesets can be set side by side. */
#ifndef UMP_RULES_USUAL_UNIT_H
#define UMP_RULES_USUAL_UNIT_H

#include "io/node.h"
#include "rules/model.h"

typedef struct ump_usual_size {
    const char *counted_in; /* the unit of an outcome's losses, or "" for any */
    double size;
    unsigned basis; /* with that of each figure that it is made from */
} ump_usual_size;

typedef struct ump_usual_unit {
    const char *name; /* such as "a battalion", or "" */
    ump_entry source;
    ump_usual_size *sizes;
    int size_count;
} ump_usual_unit;

/* Reads the "usual_unit", if there is one. The figures must be compiled already. */
void ump_compile_usual_unit(ump_rules *rules, const ump_node *root);

/* The size in the terms of an outcome's field. NULL if the field is no loss, or there is none. */
const ump_usual_size *ump_usual_size_for(const ump_rules *rules, const ump_spec *field);

#endif
