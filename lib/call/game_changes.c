/* What several orders come to together. */
#include "call/game_steps.h"

#include "game/labels.h"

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

static bool are_same_labels(const ump_label *a, const ump_label *b)
{
    for (const ump_label *label = a; label && label->key; label++)
        if (strcmp(label->text, ump_label_of(b, label->key)) != 0)
            return false;
    return ump_count_labels(a) == ump_count_labels(b);
}

/* Changes go by address, and an order that is given again makes its names and labels afresh. */
static void share_same_words(const ump_position *from, ump_position *to)
{
    if (are_same_labels(from->labels, to->labels))
        to->labels = from->labels;
    for (int i = 0; from->units && to->units && i < to->unit_count; i++) {
        if (strcmp(from->units[i].name, to->units[i].name) == 0)
            to->units[i].name = from->units[i].name;
        if (are_same_labels(from->units[i].labels, to->units[i].labels))
            to->units[i].labels = from->units[i].labels;
    }
}

json_t *ump_tell_changes(const ump_game *game, const ump_position *before, ump_text *text)
{
    ump_position from = padded(before, &game->battle.position);
    ump_position to = padded(&game->battle.position, before);
    share_same_words(&from, &to);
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
