/* What shorthand and completion share. */
#ifndef UMP_CALL_TYPING_H
#define UMP_CALL_TYPING_H

#include "game/plan.h"

/* The verb that a word names or is short for, or -1. */
int ump_verb_meant(const ump_plan *plan, const char *word);

#endif
