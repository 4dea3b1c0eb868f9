/* What several orders come to together. */
#include "call/game_steps.h"

#include <stdlib.h>

/* A copy with empty places for any further units that `other` has. */
static ump_position padded(const ump_position *position, const ump_position *other)
{
    int count = ump_max(position->unit_count, other->unit_count);
    ump_position copy = {.units = calloc((size_t)count, sizeof *copy.units)};
    if (!copy.units)
        return copy;
    ump_copy_position(&copy, position);
    for (; copy.unit_count < count; copy.unit_count++)
        copy.units[copy.unit_count] = ump_blank_unit(other->units[copy.unit_count].name);
    return copy;
}

ump_position ump_remember_position(const ump_game *game)
{
    return padded(&game->battle.position, &game->battle.position);
}

json_t *ump_tell_changes(const ump_game *game, const ump_position *before, ump_text *text)
{
    ump_position from = padded(before, &game->battle.position);
    ump_position to = padded(&game->battle.position, before);
    ump_value_changes changes = {0};
    json_t *effects = from.units && to.units && ump_find_changes(&from, &to, &changes)
                          ? ump_effects_json(&to, &changes)
                          : NULL;
    ump_print_effects(before, effects, text);
    free(changes.list);
    free(to.units);
    free(from.units);
    return effects;
}
