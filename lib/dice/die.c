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

/* The die's symbol that is named, or else the only one that starts so. It is empty if none is. */
static ump_piece symbol_named(const ump_die *die, ump_piece typed)
{
    ump_piece started = {"", 0};
    bool is_ambiguous = false;
    const char *at = die->list;
    do {
        ump_piece symbol = piece_before(at, "&,}");
        if (same_label(symbol, typed))
            return symbol;
        if (typed.length && ump_name_starts_alike(name_of(symbol).text, name_of(typed).text)) {
            is_ambiguous |= started.length && !same_label(symbol, started);
            started = symbol;
        }
        at += strcspn(at, "&,}");
    } while (*at++ != '}');
    return is_ambiguous ? (ump_piece){"", 0} : started;
}

enum { MOST_ON_A_FACE = (UMP_LONGEST_SYMBOL + 1) / 2 };

static bool side_has_just(const ump_die *die, int side, const ump_piece *symbols, int count)
{
    ump_piece label = ump_die_label(die, side);
    int on_side = 1;
    for (int i = 0; i < label.length; i++)
        on_side += label.start[i] == '&';
    bool same = on_side == count;
    for (int i = 0; same && i < count; i++) {
        int times = 0;
        for (int j = 0; j < count; j++)
            times += same_label(symbols[i], symbols[j]);
        same = ump_die_symbols(die, side, name_of(symbols[i]).text) == times;
    }
    return same;
}

static int side_with_symbols(const ump_die *die, ump_piece typed)
{
    ump_piece symbols[MOST_ON_A_FACE];
    int count = 0;
    const char *end = typed.start + typed.length;
    for (const char *at = typed.start; at <= end; at += strcspn(at, "&+") + 1) {
        ump_piece part = piece_before(at, "&+");
        if (count == MOST_ON_A_FACE || part.start >= end)
            return -1;
        part.length = ump_min(part.length, (int)(end - part.start));
        symbols[count++] = symbol_named(die, part);
    }
    for (int side = 0; side < die->sides; side++)
        if (side_has_just(die, side, symbols, count))
            return side;
    return -1;
}

int ump_die_side_named(const ump_die *die, ump_piece typed)
{
    size_t length = (size_t)typed.length;
    if (die->has_symbols && (memchr(typed.start, '&', length) || memchr(typed.start, '+', length)))
        return side_with_symbols(die, typed);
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
