/* One kind of die. Its sides count from 0, and a *face* is what an umpire reads off it and a ruling
 * records: the number that it shows or, if it has symbols, the number of its side from 1. */
#ifndef UMP_DICE_DIE_H
#define UMP_DICE_DIE_H

#include "base/text.h"

typedef struct ump_die {
    int sides;
    int lowest, highest; /* of its faces */
    /* If it has faces of its own, their list within the notation, which ends at a "}". */
    const char *list;
    bool has_symbols;
} ump_die;

#define UMP_D6 ((ump_die){6, 1, 6, NULL, false})

/* Part of a longer text. */
typedef struct ump_piece {
    const char *start;
    int length;
} ump_piece;

/* What the list has for a side, such as "3" or "hit&hit". */
ump_piece ump_die_label(const ump_die *die, int side);

int ump_die_listed_face(const ump_die *die, int side);

static inline int ump_die_face(const ump_die *die, int side)
{
    return die->list && !die->has_symbols ? ump_die_listed_face(die, side) : die->lowest + side;
}

/* The first side with that face, or -1. */
int ump_die_side(const ump_die *die, int face);

/* The first side with that label, or else whose label starts so if no other label does. Or -1.
 * Several symbols are joined by "&" or "+", in any order, and each may be cut short. */
int ump_die_side_named(const ump_die *die, ump_piece typed);

/* How often a symbol is on one side. */
int ump_die_symbols(const ump_die *die, int side, const char *symbol);

/* "4", or "hit". */
void ump_write_face(const ump_die *die, int face, ump_text *text);

/* Each different face: "1 to 6", "2, 3, 4 or 5", or "hit, flag or blank". */
void ump_write_die_faces(const ump_die *die, ump_text *text);

#endif
