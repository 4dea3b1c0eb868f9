#include "base/names.h"

#include "base/utf8.h"

#include <string.h>

enum { LONGEST_COMPARED = 64 };

const char *ump_names_at(ump_names names, int index)
{
    const char *name;
    memcpy(&name, (const char *)names.items + (size_t)index * names.stride, sizeof name);
    return name;
}

static int next_folded(const char **text)
{
    int character = ump_utf8_next(text);
    if (character == '_' || ump_is_dash(character) || ump_is_space(character))
        return '-';
    return ump_lower(character);
}

bool ump_same_name(const char *a, const char *b)
{
    while (*a || *b)
        if (next_folded(&a) != next_folded(&b))
            return false;
    return true;
}

bool ump_name_starts(const char *name, const char *start)
{
    while (*start)
        if (next_folded(&name) != next_folded(&start))
            return false;
    return true;
}

int ump_names_find(ump_names names, const char *name)
{
    for (int i = 0; i < names.count; i++)
        if (strcmp(ump_names_at(names, i), name) == 0)
            return i;
    for (int i = 0; i < names.count; i++)
        if (ump_same_name(ump_names_at(names, i), name))
            return i;
    return -1;
}

static int fold(const char *text, int characters[LONGEST_COMPARED])
{
    int length = 0;
    while (*text && length < LONGEST_COMPARED)
        characters[length++] = next_folded(&text);
    return length;
}

/* Edit distance, with a swap of neighbours as one edit. */
static int edits(const int *a, int a_length, const int *b, int b_length)
{
    unsigned char cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int best = i + j;
            if (i && j) {
                best = ump_min(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = ump_min(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = ump_min(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[a_length][b_length];
}

const char *ump_names_nearest(ump_names names, const char *given)
{
    int typed[LONGEST_COMPARED];
    int length = fold(given, typed);
    int fewest = length / 3 + 1 + (length > 3);
    const char *nearest = NULL;
    for (int i = 0; i < names.count; i++) {
        int name[LONGEST_COMPARED];
        int name_length = fold(ump_names_at(names, i), name);
        int distance = edits(typed, length, name, name_length);
        if (length >= 3 && name_length > length && edits(typed, length, name, length) == 0)
            distance = 1; /* an abbreviation */
        if (distance < fewest) {
            fewest = distance;
            nearest = ump_names_at(names, i);
        }
    }
    return nearest;
}

void ump_names_list(ump_names names, ump_text *text)
{
    for (int i = 0; i < names.count; i++)
        ump_text_add(text, "%s%s", i ? ", " : "", ump_names_at(names, i));
}
