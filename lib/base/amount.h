/* An amount in a chart's legend that is more than a count: 2.5, 25% or d3. Each is packed into a
 * negative int, so that it is stored, set and compared as any other figure is. */
#ifndef UMP_BASE_AMOUNT_H
#define UMP_BASE_AMOUNT_H

#include "base/text.h"

/* Each takes in those before it. */
typedef enum ump_amount_kind {
    UMP_WHOLE_COUNT,
    UMP_OF_DICE,
    UMP_HALVES,
    UMP_SHARE
} ump_amount_kind;

typedef struct ump_amount {
    ump_amount_kind kind;
    int count;        /* of units, dice, halves, or tenths of one per cent */
    int sides, added; /* of dice */
} ump_amount;

enum { UMP_WHOLE_SHARE = 1000, UMP_AMOUNT_TEXT = sizeof "-2147483648d-2147483648-2147483648" };

/* Reads an amount of any kind from UMP_OF_DICE to `richest`. */
bool ump_parse_amount(const char *text, ump_amount_kind richest, int *value);

/* A value that packs no amount comes back as a whole count. */
ump_amount ump_unpack_amount(int value);

/* Gives text that ump_parse_amount reads back, which for dice is their notation. */
const char *ump_write_amount(int value, char text[UMP_AMOUNT_TEXT]);

#endif
