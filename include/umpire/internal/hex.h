/* Exact geometry on a map of hexes in columns, numbered CCRR with rows running south. */
#ifndef UMPIRE_INTERNAL_HEX_H
#define UMPIRE_INTERNAL_HEX_H

#include <stdbool.h>

/* Which columns sit half a hex lower. */
typedef enum ump_stagger { UMP_EVEN_LOW, UMP_ODD_LOW } ump_stagger;

/* How a map names its columns: by number, or by letters that go on after Z in one of two ways. */
typedef enum ump_hex_labels { UMP_NUMBERED, UMP_AA_BB, UMP_AA_AB } ump_hex_labels;

enum { UMP_LAST_HEX_COLUMN = 99 };

/* A hex's centre, in columns across and half hexes down. */
typedef struct ump_hex {
    int column, half_row;
} ump_hex;

ump_hex ump_hex_numbered(int number, ump_stagger stagger);
int ump_hex_distance(ump_hex a, ump_hex b);

/* Whether the line between two centres crosses another hex or runs along its side. */
bool ump_hex_between(ump_hex from, ump_hex to, ump_hex hex);

#endif
