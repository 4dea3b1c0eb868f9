#include "base/names.h"

#include "base/limits.h"
#include "base/utf8.h"

#include <string.h>

/* In characters. Folding makes at most three of every two bytes, so any name fits. */
enum { LONGEST_FOLDED = 512, LONGEST_COMPARED = 64 };

const char *ump_names_at(ump_names names, int index)
{
    const char *name;
    memcpy(&name, (const char *)names.items + (size_t)index * names.stride, sizeof name);
    return name;
}

static bool is_separator(int character)
{
    return character == '_' || ump_is_dash(character) || ump_is_space(character);
}

static inline int plain_ascii(int byte)
{
    if (byte >= 'A' && byte <= 'Z')
        return byte - 'A' + 'a';
    return byte == '_' || byte == ' ' || (byte >= '\t' && byte <= '\r') ? '-' : byte;
}

static inline int next_plain(const char **text)
{
    if (**text & 0x80) {
        int character = ump_utf8_next(text);
        return is_separator(character) ? '-' : ump_lower(character);
    }
    return **text ? plain_ascii(*(*text)++) : 0;
}

/* The quick answer for most pairs: they part before either has left ASCII. */
static bool differ_in_ascii(const char *a, const char *b)
{
    for (; !((*a | *b) & 0x80); a++, b++) {
        if (plain_ascii(*a) != plain_ascii(*b))
            return true;
        if (!*a)
            break;
    }
    return false;
}

/* Returns the number of characters, or -1 if the text is malformed or too long. */
static int fold(const char *text, int32_t characters[LONGEST_FOLDED])
{
    int length = ump_utf8_fold(text, characters, LONGEST_FOLDED);
    for (int i = 0; i < length; i++)
        characters[i] = is_separator(characters[i]) ? '-' : characters[i];
    return length;
}

/* How many characters of the folded name follow the folded start. -1 if it does not start so. */
static int left_after(const char *name, const char *start)
{
    int32_t whole[LONGEST_FOLDED];
    int32_t part[LONGEST_FOLDED];
    int whole_length = fold(name, whole);
    int length = fold(start, part);
    if (length < 0 || length > whole_length ||
        memcmp(whole, part, (size_t)length * sizeof *part) != 0)
        return -1;
    return whole_length - length;
}

bool ump_same_name(const char *a, const char *b)
{
    while (*a || *b)
        if (next_plain(&a) != next_plain(&b))
            return false;
    return true;
}

bool ump_alike_name(const char *a, const char *b)
{
    return !differ_in_ascii(a, b) && (ump_same_name(a, b) || left_after(a, b) == 0);
}

bool ump_name_starts(const char *name, const char *start)
{
    while (*start)
        if (next_plain(&name) != next_plain(&start))
            return false;
    return true;
}

bool ump_name_starts_alike(const char *name, const char *start)
{
    return ump_name_starts(name, start) ||
           (!(ump_is_ascii(name) && ump_is_ascii(start)) && left_after(name, start) >= 0);
}

static int find_only(ump_names names, const char *given, bool (*fits)(const char *, const char *))
{
    int found = -1;
    for (int i = 0; i < names.count; i++) {
        if (!fits(ump_names_at(names, i), given))
            continue;
        if (found >= 0)
            return -1;
        found = i;
    }
    return found;
}

int ump_names_find_same(ump_names names, const char *name)
{
    for (int i = 0; i < names.count; i++)
        if (*ump_names_at(names, i) == *name && strcmp(ump_names_at(names, i), name) == 0)
            return i;
    for (int i = 0; i < names.count; i++)
        if (ump_same_name(ump_names_at(names, i), name))
            return i;
    return -1;
}

int ump_names_find(ump_names names, const char *name)
{
    int found = ump_names_find_same(names, name);
    return found >= 0 ? found : find_only(names, name, ump_alike_name);
}

int ump_names_find_start(ump_names names, const char *start)
{
    int found = ump_names_find_same(names, start);
    if (found < 0)
        found = find_only(names, start, ump_name_starts);
    if (found < 0)
        found = find_only(names, start, ump_alike_name);
    return found >= 0 ? found : find_only(names, start, ump_name_starts_alike);
}

/* Edit distance, with a swap of neighbours as one edit. */
static int edits(const int32_t *a, int a_length, const int32_t *b, int b_length)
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

/* Text that cannot be folded, such as Latin-1 from a terminal, still deserves a suggestion. */
static int fold_start(const char *text, int32_t characters[LONGEST_FOLDED])
{
    int length = fold(text, characters);
    if (length < 0)
        for (length = 0; *text && length < LONGEST_COMPARED; length++)
            characters[length] = next_plain(&text);
    return ump_min(length, LONGEST_COMPARED);
}

const char *ump_names_nearest(ump_names names, const char *given)
{
    int32_t typed[LONGEST_FOLDED];
    int length = fold_start(given, typed);
    int fewest = length / 3 + 1 + (length > 3);
    const char *nearest = NULL;
    for (int i = 0; i < names.count; i++) {
        int32_t name[LONGEST_FOLDED];
        int name_length = fold_start(ump_names_at(names, i), name);
        int distance = edits(typed, length, name, name_length);
        if (length >= 3 && name_length > length && edits(typed, length, name, length) == 0)
            distance = 1; /* an abbreviation */
        int rest = name_length - length;
        if (length > 3 && rest > 1 && name[rest - 1] == '-' &&
            edits(typed, length, name + rest, length) == 0)
            distance = ump_min(distance, 2); /* its last word */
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

const char *ump_name_fault(const char *name)
{
    if (!*name || name != ump_skip_spaces(name) || strlen(name) > UMP_LONGEST_NEW_NAME)
        return "is empty, too long, or starts with a space";
    for (const char *at = name; *at;) {
        int character = ump_utf8_next(&at);
        if (character < ' ' || (character >= 0x7F && character < 0xA0) || character == ',' ||
            character == '+' || character == '=')
            return "cannot be typed in a request: leave out commas, + and = and control characters";
    }
    return NULL;
}
