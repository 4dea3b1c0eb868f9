/* A finished turn, as a host sees it. */
#ifndef UMP_RESOLVE_RULING_H
#define UMP_RESOLVE_RULING_H

#include "resolve/turn.h"

struct ump_ruling {
    ump_turn turn;
    const ump_action_def *action; /* the request may be gone by the time the ruling is read */
    bool from_seed;               /* `seed` alone gives this ruling again */
    uint64_t seed;
    ump_text verdict;
};

/* Appends the line that sums up a turn of this action. */
void ump_write_verdict(const ump_turn *turn, const ump_action_def *action, ump_text *text);

/* Appends the verdict on one outcome. */
void ump_write_outcome(const ump_field *fields, int field_count, const int *state, ump_text *text);

/* As ump_ruling_needs. `action` is NULL if the turn has not been run. */
bool ump_turn_needs(const ump_turn *turn, const ump_action_def *action, ump_needs *needs,
                    ump_error **error);

const char *ump_status_name(ump_status status);

#endif
