/* A roster being read: roster.c reads its units, and roster_rows.c says which rows are units. */
#ifndef UMP_SCENARIO_ROSTER_H
#define UMP_SCENARIO_ROSTER_H

#include "io/sheet.h"
#include "scenario/values.h"

/* What a column holds, if it is not one of a unit's values. */
enum { NAME = -1, SIDE = -2, NOTE = -3, UNKNOWN = -4 };

struct roster {
    ump_battle *battle;
    ump_sheet sheet;
    int header;
    int columns[UMP_WIDEST_SHEET];
    bool passed_over[UMP_MOST_CSV_ROWS];
    int notices;
    json_t *sides, *units;
};

#define UMP_MOVE_HEADING "If so, delete it, or move all its text to a column headed 'notes'"

/* Adds a sentence about a row to the game's warning. */
void ump_roster_notice(struct roster *roster, int row, const char *format, ...) UMP_PRINTF(3);

/* Whether the row gives more than a name, a side and a note. */
bool ump_roster_has_values(const struct roster *roster, int row);

/* Whether to read the row as a unit. There is a notice if not, and also if it may not be one. */
bool ump_roster_admits(struct roster *roster, int row);

#endif
