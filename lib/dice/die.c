#include "dice/die.h"

#include "base/limits.h"
#include "base/names.h"
#include "base/utf8.h"

#include <stdlib.h>

/* The text up to the first of `ends`, without the spaces round it. */
static ump_piece piece_before(const char *text, const char *ends)
{
    text += strspn(text, " ");
    int length = (int)strcspn(text, ends);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    return (ump_piece){text, length};
}

ump_piece ump_die_label(const ump_die *die, int side)
{
    const char *at = die->list;
    for (; side > 0; side--)
        at = strchr(at, ',') + 1;
    return piece_before(at, ",}");
}

int ump_die_listed_face(const ump_die *die, int side)
{
    return (int)strtol(ump_die_label(die, side).start, NULL, 10);
}

int ump_die_side(const ump_die *die, int face)
{
    if (face < die->lowest || face > die->highest)
        return -1;
    if (!die->list || die->has_symbols)
        return face - die->lowest;
    for (int side = 0; side < die->sides; side++)
        if (ump_die_listed_face(die, side) == face)
            return side;
    return -1;
}

typedef struct name {
    char text[UMP_LONGEST_SYMBOL + 2]; /* so that one which is too long equals none */
} name;

static name name_of(ump_piece piece)
{
    name whole = {""};
    memcpy(whole.text, piece.start, (size_t)ump_min(piece.length, UMP_LONGEST_SYMBOL + 1));
    return whole;
}

static bool same_label(ump_piece a, ump_piece b)
{
    return ump_same_name(name_of(a).text, name_of(b).text);
}

int ump_die_side_named(const ump_die *die, ump_piece typed)
{
    int started = -1;
    bool is_ambiguous = false;
    for (int side = 0; die->has_symbols && side < die->sides; side++) {
        ump_piece label = ump_die_label(die, side);
        if (same_label(label, typed))
            return side;
        if (!ump_name_starts_alike(name_of(label).text, name_of(typed).text))
            continue;
        is_ambiguous |= started >= 0 && !same_label(label, ump_die_label(die, started));
        started = started < 0 ? side : started;
    }
    return is_ambiguous ? -1 : started;
}

int ump_die_symbols(const ump_die *die, int side, const char *symbol)
{
    int count = 0;
    const char *at = ump_die_label(die, side).start;
    do {
        count += ump_same_name(name_of(piece_before(at, "&,}")).text, symbol);
        at += strcspn(at, "&,}");
    } while (*at++ == '&');
    return count;
}

void ump_write_face(const ump_die *die, int face, ump_text *text)
{
    if (!die->has_symbols) {
        ump_text_add(text, "%d", face);
        return;
    }
    ump_piece label = ump_die_label(die, face - 1);
    ump_text_add(text, "%.*s", label.length, label.start);
}

static bool is_first_of_its_kind(const ump_die *die, int side)
{
    return side == (die->has_symbols ? ump_die_side_named(die, ump_die_label(die, side))
                                     : ump_die_side(die, ump_die_face(die, side)));
}

void ump_write_die_faces(const ump_die *die, ump_text *text)
{
    if (!die->list) {
        ump_text_add(text, "%d to %d", die->lowest, die->highest);
        return;
    }
    int last = die->sides - 1;
    while (last > 0 && !is_first_of_its_kind(die, last))
        last--;
    for (int side = 0; side <= last; side++) {
        if (!is_first_of_its_kind(die, side))
            continue;
        if (side)
            ump_text_put(text, side == last ? " or " : ", ");
        ump_write_face(die, ump_die_face(die, side), text);
    }
}
