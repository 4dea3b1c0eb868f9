/* A roster being read. Each stage has a file, and they are listed here in their order. */
#ifndef UMP_SCENARIO_ROSTER_H
#define UMP_SCENARIO_ROSTER_H

#include "game/labels.h"
#include "io/sheet.h"
#include "scenario/values.h"

/* The id of the one ruleset that reads the roster and makes the most of its cells, or NULL. It
 * lasts as long as the catalog. */
const char *ump_suggest_ruleset(const ump_catalog *catalog, const char *name, const char *text);

/* A heading that starts so is a label's, whatever else it might be taken for. */
#define UMP_LABEL_MARK "label:"

/* A row that has only a note, and starts it so, is a note on the game. */
#define UMP_GAME_NOTE_MARK "On the game: "

/* Whether a column with this heading holds a label in any roster, with no such mark. */
bool ump_heads_label(const ump_plan *plan, const char *heading);

/* What a column holds, if it is not one of a unit's values. */
enum { NAME = -9, SIDE, NOTE, PARENT, PLAYER, ECHELON, LABEL, UNREAD, UNKNOWN };

struct roster_row {
    /* A heading takes in the rows under it. Any other formation is named by its units. */
    enum { UNIT, FORMATION, HEADING, PASSED_OVER } kind;
    const char *side; /* NULL if it has none */
    bool is_neutral;
    bool leads; /* it is a general, whom others name as their parent */
    int parent; /* the row that it names, or 0 */
};

struct roster {
    ump_battle *battle;
    ump_sheet sheet;
    int header;
    int columns[UMP_WIDEST_SHEET];
    bool repeats[UMP_WIDEST_SHEET]; /* the column says the same in two rows running */
    struct roster_row *rows;
    ump_grid paths; /* one row, with a cell for each of the sheet's rows */
    ump_text note;  /* on the game */
    int notices;
    json_t *sides, *units;
};

#define UMP_MOVE_HEADING \
    "If so, name it in a column headed 'parent' for each of its units, or else delete it"
#define UMP_SAY_IT_IS_A_UNIT "give it 'holds' in a column headed 'state'"

/* The first row from this one on that is not passed over, or else the number of rows. */
static inline int ump_roster_row_from(const struct roster *roster, int row)
{
    while (row < roster->sheet.grid->row_count && roster->rows[row].kind == PASSED_OVER)
        row++;
    return row;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `row` is a name being declared. */
#define UMP_EACH_ROW(row, roster)                                     \
    for (int row = ump_roster_row_from(roster, (roster)->header + 1); \
         row < (roster)->sheet.grid->row_count; row = ump_roster_row_from(roster, row + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

/* roster_columns.c */

void ump_roster_read_header(struct roster *roster);

/* The first of the selected columns that holds this, or -1. */
int ump_roster_column(const struct roster *roster, int holds);
const char *ump_roster_label_key(const struct roster *roster, int selected);

static inline const char *ump_roster_heading(const struct roster *roster, int selected)
{
    return ump_sheet_at(&roster->sheet, roster->header, selected);
}

/* The row's cell in that column, or "". */
static inline const char *ump_roster_cell(const struct roster *roster, int row, int holds)
{
    int selected = ump_roster_column(roster, holds);
    return selected < 0 ? "" : ump_sheet_at(&roster->sheet, row, selected);
}

/* roster_rows.c */

/* Passes over remarks and totals. `raw` is the sheet with the line breaks in its cells. */
void ump_roster_sift_rows(struct roster *roster, const ump_grid *raw);

/* Adds a sentence about a row to the game's warning. */
void ump_roster_notice(struct roster *roster, int row, const char *format, ...) UMP_PRINTF(3);

/* Whether the row gives a value that only a unit can have. */
bool ump_roster_has_values(const struct roster *roster, int row);

/* Whether it gives a state, which makes it a unit whatever it is called. */
bool ump_roster_insists(const struct roster *roster, int row);

/* roster_headings.c */

/* A level of command, whose value is its rank, from the highest at 0. NULL if there is none. */
const ump_option *ump_echelon_headed(const char *heading);
const ump_option *ump_echelon_named_in(const char *name);

bool ump_roster_names_general(const struct roster *roster, int row);
void ump_roster_find_headings(struct roster *roster);

/* Once sides and parents are known, asks about each unit that may be a heading after all. */
void ump_roster_doubt_units(struct roster *roster);

/* roster_sides.c */
void ump_roster_read_sides(struct roster *roster);

/* roster_formations.c */

void ump_roster_read_formations(struct roster *roster);

/* The formations that a unit is in. For the row of a formation, that one is the last. */
static inline const char *ump_roster_path(const struct roster *roster, int row)
{
    return ump_grid_at(&roster->paths, 0, row);
}

/* A unit's cell, or if that is empty, the same cell of the nearest formation that it is in.
 * Returns the row that has it. */
int ump_roster_inherit(const struct roster *roster, int row, int selected);

#endif
