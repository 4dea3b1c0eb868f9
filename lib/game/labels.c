#include "game/labels.h"

#include <string.h>

const char *ump_label_of(const ump_label *labels, const char *key)
{
    for (; labels && labels->key; labels++)
        if (strcmp(labels->key, key) == 0)
            return labels->text;
    return "";
}

void ump_name_sides_orders(const ump_position *position, int side, char key[UMP_ORDERS_KEY])
{
    memcpy(key, UMP_ORDERS " for ", sizeof UMP_ORDERS " for ");
    strncat(key, ump_side_name(position, side), UMP_LONGEST_NAME);
}

bool ump_is_sides_orders(const ump_label *label)
{
    return strncmp(label->key, UMP_ORDERS, strlen(UMP_ORDERS)) == 0;
}

bool ump_has_written_orders(const ump_position *position)
{
    UMP_EACH_UNIT_IN(unit, position)
        if (*ump_label_of(unit->labels, UMP_ORDERS))
            return true;
    for (const ump_label *label = position->labels; label && label->key; label++)
        if (ump_is_sides_orders(label))
            return true;
    return false;
}

int ump_count_labels(const ump_label *labels)
{
    int count = 0;
    while (labels && labels[count].key)
        count++;
    return count;
}

bool ump_put_label(const ump_label **labels, const char *key, const char *text, ump_arena *arena)
{
    if (strcmp(ump_label_of(*labels, key), text) == 0)
        return true;
    int count = ump_count_labels(*labels);
    ump_label *copy = ump_arena_take(arena, (size_t)count + 2, sizeof *copy);
    ump_label label = {ump_arena_copy(arena, key, strlen(key)),
                       ump_arena_copy(arena, text, strlen(text))};
    if (!copy || !label.key || !label.text)
        return false;
    int kept = 0;
    bool is_put = !*text;
    for (int i = 0; i < count; i++) {
        bool is_same = strcmp((*labels)[i].key, key) == 0;
        if (!is_same || *text)
            copy[kept++] = is_same ? label : (*labels)[i];
        is_put |= is_same;
    }
    if (!is_put)
        copy[kept++] = label;
    *labels = kept ? copy : NULL;
    return true;
}

const char *ump_find_label_key(const ump_position *position, const char *key)
{
    static const char *const known[] = {UMP_PARENT, UMP_PLAYER, UMP_NOTE, UMP_ORDERS};
    int found = ump_names_find_same(UMP_NAMES(known, UMP_LENGTH(known)), key);
    if (found >= 0)
        return known[found];
    UMP_EACH_UNIT_IN(unit, position)
        if ((found =
                 ump_names_find(UMP_NAMES(unit->labels, ump_count_labels(unit->labels)), key)) >= 0)
            return unit->labels[found].key;
    return NULL;
}

static bool ends_part(const char *rest)
{
    return !*rest || strncmp(rest, UMP_WITHIN, strlen(UMP_WITHIN)) == 0;
}

bool ump_is_in_formation(const ump_unit *unit, ump_formation formation)
{
    const ump_unit *member = formation.member;
    const char *path = ump_path_of(unit);
    return unit->side == member->side &&
           (unit->role == UMP_NEUTRAL) == (member->role == UMP_NEUTRAL) &&
           strncmp(path, ump_path_of(member), (size_t)formation.length) == 0 &&
           ends_part(path + formation.length);
}

bool ump_next_formation(ump_formation *formation)
{
    const char *path = ump_path_of(formation->member);
    if (!path[formation->length])
        return false;
    const char *next =
        strstr(path + formation->length + (formation->length ? strlen(UMP_WITHIN) : 0), UMP_WITHIN);
    formation->length = (int)(next ? (size_t)(next - path) : strlen(path));
    return true;
}

int ump_formation_start(ump_formation formation)
{
    ump_formation above = {formation.member, 0};
    int start = 0;
    while (ump_next_formation(&above) && above.length < formation.length)
        start = above.length + (int)strlen(UMP_WITHIN);
    return start;
}

/* Spaces round the marks of a path may be left out, as in "Corps>1st". */
static void tighten(const char *path, int length, char tight[UMP_LONGEST_PATH + 1])
{
    int count = 0;
    for (int i = 0; i < length && count < UMP_LONGEST_PATH; i++)
        if (path[i] != ' ' || !(path[i + 1] == '>' || (i && path[i - 1] == '>')))
            tight[count++] = path[i];
    tight[count] = '\0';
}

/* The side's name may stand at the head of a path. */
static bool is_called(const ump_position *position, ump_formation formation, const char *name)
{
    char path[UMP_LONGEST_NAME + 1 + UMP_LONGEST_PATH + 1];
    const char *side = ump_side_of(position, formation.member);
    int length = ump_min((int)strlen(side), UMP_LONGEST_NAME);
    memcpy(path, side, (size_t)length);
    path[length] = '>';
    tighten(ump_path_of(formation.member), formation.length, path + length + 1);
    for (const char *part = path; part; part = strchr(part, '>')) {
        part += *part == '>';
        if (ump_alike_name(part, name))
            return true;
    }
    return false;
}

static bool is_known(const ump_formation *found, int count, ump_formation formation)
{
    for (int i = 0; i < count; i++)
        if (found[i].length == formation.length && ump_is_in_formation(formation.member, found[i]))
            return true;
    return false;
}

int ump_find_formations(const ump_position *position, const char *name, int side,
                        ump_formation found[2])
{
    char tight[UMP_LONGEST_PATH + 1];
    tighten(name, (int)strlen(name), tight);
    int count = 0;
    UMP_EACH_UNIT_IN(unit, position)
        for (ump_formation formation = {unit, 0}; count < 2 &&
                                                  (!ump_given(side) || unit->side == side) &&
                                                  ump_next_formation(&formation);)
            if (!is_known(found, count, formation) && is_called(position, formation, tight))
                found[count++] = formation;
    return count;
}
