/* Saying exactly what a step or a refusal rests on.
 *
 * In a resolver, a step rests on the figures read since the last one, and so does not have to name
 * them. Game code reads many figures that it never mentions, so there a step inherits nothing, and
 * its `rule` argument is the whole of its label:
 *
 *     "7.21"                           printed under that heading
 *     ump_our_reading(turn, "7.21")    our reading of it
 *     ump_house_rule                   ours, with no figure
 *     ump_by_figure(turn, key)         that figure's rule and basis, which a user may have changed
 *     NULL                             bookkeeping, or a refusal that any rules take for granted
 *
 * Game code spells these ump_reading and UMP_BY_FIGURE, as play.h declares. They mean the same in a
 * resolver. Make each call in the argument itself.
 */
#ifndef UMPIRE_INTERNAL_CITE_H
#define UMPIRE_INTERNAL_CITE_H

#include <umpire/ruleset.h>

/* The rule to cite for all that we add to make a game of a fragment. Its basis is UMP_HOUSE. */
extern const char ump_house_rule[];

const char *ump_our_reading(ump_turn *turn, const char *rule);
const char *ump_by_figure(ump_turn *turn, ump_key figure);
const char *ump_by_cell(ump_turn *turn, ump_key column, int row);

/* For a resolver's step that owes nothing to the figures just read. */
const char *ump_as_printed(ump_turn *turn, const char *rule);

#endif
