/* A ruleset of one action, whose procedure a test supplies, and brute force over its dice. */
#ifndef TESTS_THROWS_H
#define TESTS_THROWS_H

#include "support.h"

#include <umpire/ruleset.h>

struct sides {
    int attackers, defenders, attacker_strength, defender_strength;
};

struct thrown {
    int attacker_losses, defender_losses, attacker_state, defender_state, other, kept;
};

typedef ump_next procedure(ump_turn *turn, const struct sides *sides, struct thrown *out);

/* Rules whose action "try" runs the procedure. They last until the next call. */
const ump_rules *rules_that_run(procedure *run);

/* What the rule makes of some faces, worked out apart from the library. It must use them all. */
typedef struct thrown model(const int *faces, size_t count);

/* Rules on every sequence of faces, and requires the exact odds to be their sum. Each ruling must
 * be the model's, unless that is NULL, and must come again from its own faces with the working. */
void expect_odds_of_every_face(procedure *run, model *expected);

/* The ruling on "try" with typed faces, as JSON. */
json_t *try_with(procedure *run, const char *faces);

/* From `least` to `most`, the same on every run. */
int random_between(uint64_t *seed, int least, int most);

#endif
