/* The three sources of faces. */
#ifndef UMP_DICE_DICE_H
#define UMP_DICE_DICE_H

#include "dice/generator.h"

#include <umpire/resolve.h>

typedef enum ump_source { UMP_THROWN, UMP_SEEDED, UMP_CALLBACK } ump_source;

struct ump_dice {
    ump_source source;

    ump_generator generator;
    uint64_t seed;
    bool has_been_thrown; /* so the seed no longer reproduces the next ruling */

    ump_throw_fn *throw_die;
    void *context;

    int count;
    int faces[];
};

bool ump_parse_seed(const char *text, uint64_t *seed, ump_error **error);

#endif
