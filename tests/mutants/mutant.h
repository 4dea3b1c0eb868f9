/* A mutant is a built-in ruleset with one figure changed, written "tucker:weapons.rifled.long=17".
 * The change is made in the text of its rules.json, so the figure keeps its basis. */
#ifndef TESTS_MUTANT_H
#define TESTS_MUTANT_H

#include <umpire/umpire.h>

#define MUTANT_VARIABLE "UMPIRE_MUTANT"

/* The ruleset that the environment's mutant changes, or NULL if there is no mutant. */
const char *mutated_ruleset(void);

/* The built-in catalog, with that mutant if there is one. It ends the program if it cannot. */
ump_catalog *open_catalog(void);

#endif
