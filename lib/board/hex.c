#include <umpire/internal/hex.h>

#include <stdlib.h>
#include <umpire/ruleset.h>

ump_hex ump_hex_numbered(int number, ump_stagger stagger)
{
    int column = number / 100;
    bool low = column % 2 == (stagger == UMP_ODD_LOW);
    return (ump_hex){column, 2 * (number % 100) + low};
}

int ump_hex_distance(ump_hex a, ump_hex b)
{
    int across = abs(a.column - b.column);
    return across + ump_max(abs(a.half_row - b.half_row) - across, 0) / 2;
}

bool ump_hex_between(ump_hex from, ump_hex to, ump_hex hex)
{
    /* With three units to a column, every corner has whole coordinates. */
    static const int corners[6][2] = {{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}};
    int range = ump_hex_distance(from, to);
    if (ump_hex_distance(from, hex) >= range || ump_hex_distance(hex, to) >= range)
        return false;
    int left = 0;
    int right = 0;
    for (int i = 0; i < 6; i++) {
        int x = 3 * (hex.column - from.column) + corners[i][0];
        int y = hex.half_row - from.half_row + corners[i][1];
        int side = 3 * (to.column - from.column) * y - (to.half_row - from.half_row) * x;
        left += side < 0;
        right += side > 0;
    }
    return (left && right) || left + right == 4;
}
