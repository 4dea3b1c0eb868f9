/* What differs between two positions, so that it can be recorded, made again or unmade. */
#include "game/position.h"

#include "dice/generator.h"

#include <stddef.h>
#include <string.h>

static bool add_change(ump_value_changes *changes, ump_value_change change)
{
    if (change.before == change.after && change.was == change.now)
        return true;
    if (!UMP_RESERVE(changes->list, changes->capacity, changes->count + 1))
        return false;
    changes->list[changes->count++] = change;
    return true;
}

static bool add_values(ump_value_changes *changes, int unit, const int *before, const int *after,
                       int count)
{
    if (memcmp(before, after, (size_t)count * sizeof *after) == 0)
        return true;
    bool fits = true;
    for (int index = 0; index < count; index++)
        fits &= add_change(changes, (ump_value_change){.unit = unit,
                                                       .index = index,
                                                       .before = before[index],
                                                       .after = after[index]});
    return fits;
}

static bool add_words(ump_value_changes *changes, int unit, int index, const void *was,
                      const void *now)
{
    return add_change(changes,
                      (ump_value_change){.unit = unit, .index = index, .was = was, .now = now});
}

bool ump_add_game_changes(ump_value_changes *changes, const ump_position *before,
                          const ump_position *after)
{
    return add_values(changes, UMP_WHOLE_GAME, before->values, after->values,
                      ump_value_count(after->scenario->plan, NULL)) &&
           add_words(changes, UMP_WHOLE_GAME, UMP_LABELS_CHANGE, before->labels, after->labels);
}

bool ump_add_unit_changes(ump_value_changes *changes, const ump_plan *plan, int number,
                          const ump_unit *before, const ump_unit *after)
{
    return add_values(changes, number, before->values, after->values,
                      ump_value_count(plan, after)) &&
           add_change(changes, (ump_value_change){.unit = number,
                                                  .index = UMP_SIDE_CHANGE,
                                                  .before = before->side,
                                                  .after = after->side}) &&
           add_words(changes, number, UMP_NAME_CHANGE, before->name, after->name) &&
           add_words(changes, number, UMP_LABELS_CHANGE, before->labels, after->labels);
}

bool ump_find_changes(const ump_position *before, const ump_position *after,
                      ump_value_changes *changes)
{
    const ump_plan *plan = after->scenario->plan;
    size_t used = offsetof(ump_unit, traits) + (size_t)plan->traits.param_count * sizeof(int);
    bool fits = ump_add_game_changes(changes, before, after);
    for (int i = 0; fits && i < before->unit_count; i++)
        if (memcmp(&before->units[i], &after->units[i], used) != 0)
            fits = ump_add_unit_changes(changes, plan, i, &before->units[i], &after->units[i]);
    if (!fits || after->unit_count == before->unit_count)
        return fits;
    const ump_unit *added = &after->units[before->unit_count];
    ump_unit blank = ump_blank_unit(added->name);
    return ump_add_unit_changes(changes, plan, before->unit_count, &blank, added);
}

bool ump_changes_roster(const ump_value_changes *changes)
{
    for (int i = 0; i < changes->count; i++) {
        const ump_value_change *change = &changes->list[i];
        if (change->index >= UMP_MOST_VALUES ||
            (change->unit != UMP_WHOLE_GAME && change->index == UMP_ROLE_VALUE &&
             change->before == UMP_GONE))
            return true;
    }
    return false;
}

uint64_t ump_hash_change(uint64_t hash, const ump_value_change *change)
{
    int place = change->unit * (UMP_LABELS_CHANGE + 1) + change->index;
    uint64_t state = hash + ((uint64_t)(uint32_t)place << 32 | (uint32_t)change->after);
    return ump_splitmix64(&state);
}

static void put_change(ump_position *position, const ump_value_change *change, int value,
                       const void *words)
{
    ump_unit *unit = ump_unit_or_game(position, change->unit);
    if (change->index < UMP_MOST_VALUES)
        ump_values_of(position, unit)[change->index] = value;
    else if (!unit || change->index == UMP_LABELS_CHANGE)
        *(unit ? &unit->labels : &position->labels) = words;
    else if (change->index == UMP_NAME_CHANGE)
        unit->name = words;
    else
        unit->side = value;
}

void ump_make_changes(ump_position *position, const ump_value_change *changes, int count)
{
    for (int i = 0; i < count; i++)
        put_change(position, &changes[i], changes[i].after, changes[i].now);
}

void ump_unmake_changes(ump_position *position, const ump_value_change *changes, int count)
{
    for (int i = count - 1; i >= 0; i--)
        put_change(position, &changes[i], changes[i].before, changes[i].was);
}
