/* Numbers as people type them: 7, -2, 7.5, 7,5, 7 1/2, 7½. And as programs write them: 1e-07. */
#ifndef UMP_BASE_NUMBER_H
#define UMP_BASE_NUMBER_H

#include <stdbool.h>

typedef struct ump_number {
    double value;
    bool has_sign;
    bool whole;
    char thousands_mark; /* '.' or ',' if the text could also mean thousands, as "1,500" can */
} ump_number;

/* Reads a number and steps past it. False, with the text untouched, if there is none. */
bool ump_scan_number(const char **text, ump_number *number);

#endif
