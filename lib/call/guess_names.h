/* Names that only a prompt takes cut short. */
#ifndef UMP_CALL_GUESS_NAMES_H
#define UMP_CALL_GUESS_NAMES_H

#include "game/position.h"

/* The whole name of the only unit that a word fits, or if it fits none, of the only formation. NULL
 * if there is neither. `buffer` may hold the result. */
const char *ump_guess_name(const ump_position *position, const char *word,
                           char buffer[UMP_LONGEST_PATH + 1]);

/* Whether the word stands for a unit or a formation, in full or in short. */
bool ump_may_name_units(const ump_position *position, const char *word);

/* Spells out the names in one of the umpire's own orders, which starts with its verb in full. */
void ump_spell_out_umpires_order(const ump_position *position, const ump_verb *verb,
                                 ump_text *order);

#endif
