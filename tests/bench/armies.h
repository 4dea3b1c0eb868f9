/* Larger battles, made by repeating a shipped scenario's armies and ground. */
#ifndef ARMIES_H
#define ARMIES_H

enum {
    ARMIES_SMALL = 20, /* units in one copy of the battle */
    ARMIES_LARGE = 200
};

/* The name of a shipped scenario, one for each ruleset that has a game. NULL after the last. */
const char *armies_name(int index);

/* The JSON of a scenario with `units` units, half on each side. The caller frees it with free().
 * `units` is a multiple of ARMIES_SMALL, up to ARMIES_LARGE. With `turns` of 0 the game lasts as
 * long as the shipped one. NULL for any other name or number, or if the file cannot be read. */
char *armies_scenario(const char *name, int units, int turns);

#endif
