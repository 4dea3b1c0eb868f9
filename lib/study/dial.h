/* A parameter or a figure that a designer's question turns, and what one step of it is. */
#ifndef UMP_STUDY_DIAL_H
#define UMP_STUDY_DIAL_H

#include "resolve/request.h"

typedef struct ump_dial {
    const char *key;
    const ump_spec *spec;
    bool is_figure;
    int value; /* as it stands, or UMP_UNSET */
} ump_dial;

ump_dial ump_figure_dial(const ump_entry *figure);
ump_dial ump_param_dial(const ump_request *request, int param);

/* The parameter of that name, or else the figure. */
bool ump_find_dial(ump_dial *dial, const ump_request *request, const char *key, ump_error **error);

/* Whether the value is a number, and not a blank, a word such as "all", or dice. */
bool ump_is_plain_number(const ump_spec *spec, int value);

/* Whether its values have names, and no order. */
static inline bool ump_is_switch(const ump_spec *spec)
{
    return spec->type == UMP_CHOICE || spec->type == UMP_FLAG;
}

/* Whether the value has a step down and a step up, though they may be out of range. */
bool ump_has_steps(const ump_spec *spec, int value);

/* The value one step away, where `way` is -1 or 1. UMP_UNSET if that is out of range. A number
 * moves by one, or by a tenth if it is a fraction. The faces of a die gain or lose one. */
int ump_step_from(const ump_spec *spec, int value, int way);

#endif
