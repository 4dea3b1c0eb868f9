/* The dice that a game's seed gives one line of its journal. Saved games go on from these, so they
 * must never change. */
#ifndef UMP_JOURNAL_LINE_DICE_H
#define UMP_JOURNAL_LINE_DICE_H

#include "dice/dice.h"

static inline ump_dice ump_line_dice(uint64_t seed, int line)
{
    uint64_t mixed = ump_splitmix64(&seed) ^ (uint64_t)line;
    return (ump_dice){.source = UMP_SEEDED,
                      .generator = ump_generator_seeded(ump_splitmix64(&mixed))};
}

#endif
