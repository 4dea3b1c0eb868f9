/* Works out the formations that each row of a roster is in: from the headings above it, then from
 * columns such as division and brigade, and then from the parent that it names. */
#include "scenario/roster.h"

#include "base/utf8.h"

#include <string.h>

enum { MOST_LEVELS = 16 };

/* What the rows above have said. */
struct outline {
    struct roster *roster;
    int headings[MOST_LEVELS], heading_count;
    int columns[MOST_LEVELS], column_count; /* of echelons, from the highest */
    const char *cells[MOST_LEVELS];         /* the last in each of those */
    bool has_carried;
    ump_grid spellings; /* one row, with each name as it was first written */
};

static bool same_side(const struct roster *roster, int row, int other)
{
    const char *side = roster->rows[row].side;
    return side && roster->rows[other].side && strcmp(side, roster->rows[other].side) == 0;
}

static bool means_none(const char *cell)
{
    return !*cell || strcmp(cell, "-") == 0 || ump_same_name(cell, "none");
}

/* Two divisions may each have a 1st Brigade, so the nearest above is meant, or else one below. */
static int row_named(const struct roster *roster, int row, const char *name)
{
    int names = ump_roster_column(roster, NAME);
    int found = 0;
    UMP_EACH_ROW(other, roster)
    {
        if (other == row || (found && other > row) ||
            !ump_same_name(ump_sheet_at(&roster->sheet, other, names), name) ||
            ump_roster_insists(roster, other))
            continue;
        bool is_anyones =
            !*ump_roster_cell(roster, other, SIDE) && !ump_roster_has_values(roster, other);
        if (same_side(roster, row, other) || (is_anyones && !found))
            found = other;
    }
    return found;
}

static void link_parents(struct roster *roster)
{
    UMP_EACH_ROW(row, roster)
    {
        const char *name = ump_roster_cell(roster, row, PARENT);
        int found = means_none(name) ? 0 : row_named(roster, row, name);
        if (!found)
            continue;
        struct roster_row *parent = &roster->rows[found];
        roster->rows[row].parent = found;
        parent->side = roster->rows[row].side ? roster->rows[row].side : parent->side;
        parent->leads = ump_roster_names_general(roster, found);
        parent->kind = parent->leads ? UNIT : FORMATION;
    }
}

/* A name keeps its first spelling, since a formation is the units whose paths start alike. */
static void add_name(struct outline *outline, const char *name, ump_text *path)
{
    ump_grid *known = &outline->spellings;
    int found = 0;
    while (found < known->cell_count && !ump_same_name(ump_grid_at(known, 0, found), name))
        found++;
    if (found == known->cell_count)
        ump_text_put(ump_grid_open(known), name);
    ump_text_put(path, path->length ? UMP_WITHIN : "");
    ump_text_put(path, ump_grid_at(known, 0, found));
}

/* A cell may itself be a path. */
static void add_names(struct outline *outline, const char *cell, ump_text *path)
{
    ump_text name = {0};
    for (cell = means_none(cell) ? "" : cell; *(cell += strspn(cell, "> "));) {
        size_t length = strcspn(cell, ">");
        ump_text_cut(&name, 0);
        ump_text_write(&name, cell, length - (cell[length - 1] == ' '));
        add_name(outline, ump_text_string(&name), path);
        cell += length;
    }
    ump_text_release(&name, path);
}

/* Such as 2, 2nd or IV, which says little without the heading of its column. */
static bool is_numeral(const char *cell)
{
    static const char *const endings[] = {"", ".", "st", "nd", "rd", "th", "e", "er", "re"};
    size_t digits = strspn(cell, ump_is_digit(*cell) ? "0123456789" : "IVX");
    return digits && (ump_is_digit(*cell) || !cell[digits]) &&
           ump_names_find_same(UMP_NAMES(endings, UMP_LENGTH(endings)), cell + digits) >= 0;
}

static const ump_option *echelon_at(const struct roster *roster, int selected)
{
    return ump_echelon_headed(ump_roster_heading(roster, selected));
}

static void list_columns(struct outline *outline)
{
    const struct roster *roster = outline->roster;
    for (int rank = 0; rank < MOST_LEVELS; rank++)
        for (int i = 0; i < roster->sheet.width && outline->column_count < MOST_LEVELS; i++)
            if (roster->columns[i] == ECHELON && echelon_at(roster, i)->value == rank)
                outline->columns[outline->column_count++] = i;
}

/* An empty cell means "the same" only in a column that never writes a name twice running, and only
 * until a higher formation begins. */
static void follow_columns(struct outline *outline, int row, bool begins_anew)
{
    struct roster *roster = outline->roster;
    for (int level = 0; level < outline->column_count; level++) {
        int selected = outline->columns[level];
        const char *cell = ump_sheet_at(&roster->sheet, row, selected);
        const char *above = outline->cells[level] ? outline->cells[level] : "";
        if (*cell || begins_anew || roster->repeats[selected] || means_none(above)) {
            begins_anew |= !ump_same_name(cell, above);
            outline->cells[level] = cell;
        } else if (!outline->has_carried) {
            outline->has_carried = true;
            ump_roster_notice(roster, row,
                              "a formation that is written once holds for the rows under it, as "
                              "'%.*s' does here. For a unit that is in none, write 'none'",
                              UMP_QUOTED, above);
        }
    }
}

static int rank_of(const struct roster *roster, int heading)
{
    return ump_echelon_named_in(ump_roster_cell(roster, heading, NAME))->value;
}

/* The part of a row's path that comes from where it stands in the sheet. */
static void write_place(struct outline *outline, ump_text *path)
{
    const struct roster *roster = outline->roster;
    for (int i = 0; i < outline->heading_count; i++)
        add_names(outline, ump_roster_cell(roster, outline->headings[i], NAME), path);
    ump_text name = {0};
    for (int level = 0; level < outline->column_count; level++, ump_text_cut(&name, 0)) {
        ump_text_put(&name, outline->cells[level]);
        if (is_numeral(outline->cells[level]))
            ump_text_add(&name, " %s", echelon_at(roster, outline->columns[level])->help);
        add_names(outline, ump_text_string(&name), path);
    }
    ump_text_release(&name, path);
}

/* Fills one row of `places` with a cell for each row of the sheet. */
static void find_places(struct outline *outline, ump_grid *places)
{
    const struct roster *roster = outline->roster;
    ump_text path = {0};
    int above = 0;
    ump_grid_add_row(places, 0);
    for (int row = 0; row < roster->sheet.grid->row_count; row++, ump_text_cut(&path, 0)) {
        bool is_heading = roster->rows[row].kind == HEADING;
        if (row > roster->header && roster->rows[row].kind != PASSED_OVER) {
            bool is_new_side = !same_side(roster, row, above);
            while (outline->heading_count &&
                   (is_new_side ||
                    (is_heading && rank_of(roster, outline->headings[outline->heading_count - 1]) >=
                                       rank_of(roster, row))))
                outline->heading_count--;
            follow_columns(outline, row, is_new_side || is_heading);
            write_place(outline, &path);
            above = row;
        }
        if (is_heading)
            outline->headings[outline->heading_count++] = row;
        ump_text_put(ump_grid_open(places), ump_text_string(&path));
    }
    ump_text_release(&path, &places->text);
}

static bool ends_with_name(const ump_text *path, const char *name)
{
    const char *last = strrchr(ump_text_string(path), '>');
    return ump_same_name(last ? last + 2 : ump_text_string(path), name);
}

static void write_path(struct outline *outline, const ump_grid *places, int row, ump_text *path)
{
    const struct roster *roster = outline->roster;
    const struct roster_row *own = &roster->rows[row];
    const char *name = ump_roster_cell(roster, row, NAME);
    const char *place = "";
    int chain[MOST_LEVELS];
    int count = 0;
    int link = row;
    for (; link && count < MOST_LEVELS; link = roster->rows[link].parent) {
        chain[count++] = link;
        place = *ump_grid_at(places, 0, link) ? ump_grid_at(places, 0, link) : place;
    }
    if (link) {
        ump_sheet_fail(&roster->sheet, row, -1,
                       "the parents of '%.*s' go round in a circle, or more than %d deep",
                       UMP_QUOTED, name, MOST_LEVELS - 1);
        return;
    }
    ump_text_put(path, place);
    while (count--) {
        const char *parent = ump_roster_cell(roster, chain[count], PARENT);
        if (!ends_with_name(path, parent))
            add_names(outline, parent, path);
    }
    if ((own->kind != UNIT || own->leads) && !ends_with_name(path, name))
        add_names(outline, name, path);
    if (path->length > UMP_LONGEST_PATH)
        ump_sheet_fail_limit(&roster->sheet, row, -1, UMP_LONGEST_PATH,
                             "bytes in the names of its formations");
}

static bool takes_in(const struct roster *roster, int formation, int row)
{
    const char *outer = ump_roster_path(roster, formation);
    const char *path = ump_roster_path(roster, row);
    size_t length = strlen(outer);
    return length && same_side(roster, formation, row) && strncmp(path, outer, length) == 0 &&
           (!path[length] || strncmp(path + length, UMP_WITHIN, strlen(UMP_WITHIN)) == 0);
}

int ump_roster_inherit(const struct roster *roster, int row, int selected)
{
    int found = row;
    if (*ump_sheet_at(&roster->sheet, row, selected))
        return row;
    UMP_EACH_ROW(other, roster)
    if (roster->rows[other].kind != UNIT && *ump_sheet_at(&roster->sheet, other, selected) &&
        takes_in(roster, other, row) && (found == row || takes_in(roster, found, other)))
        found = other;
    return found;
}

/* A formation has no labels of its own, so what its row says becomes a note on the game. */
static void keep_remarks(struct roster *roster, int row)
{
    bool has_begun = false;
    for (int i = 0; i < roster->sheet.width; i++) {
        const char *cell = ump_sheet_at(&roster->sheet, row, i);
        if (!*cell || (roster->columns[i] != LABEL && roster->columns[i] != NOTE))
            continue;
        if (!has_begun)
            ump_text_add(ump_text_next_sentence(&roster->note), "%s", ump_roster_path(roster, row));
        ump_text_put(&roster->note, has_begun ? ", " : ": ");
        if (roster->columns[i] == LABEL)
            ump_text_add(&roster->note, "%s ", ump_roster_label_key(roster, i));
        ump_text_put(&roster->note, cell);
        has_begun = true;
    }
}

static void account_for(struct roster *roster, int formation)
{
    const char *path = ump_roster_path(roster, formation);
    bool has_units = false;
    UMP_EACH_ROW(row, roster)
    has_units = has_units || (roster->rows[row].kind == UNIT && takes_in(roster, formation, row));
    if (!has_units)
        ump_roster_notice(roster, formation, "the formation '%.*s' has no units, and is left out",
                          UMP_QUOTED, path);
    else if (ump_roster_has_values(roster, formation))
        ump_roster_notice(roster, formation,
                          "'%.*s' is a formation, since others name it as their parent, and its "
                          "own values are not used. If it is also a unit, " UMP_SAY_IT_IS_A_UNIT,
                          UMP_QUOTED, ump_roster_cell(roster, formation, NAME));
    keep_remarks(roster, formation);
}

static void tell_of_headings(struct roster *roster)
{
    ump_text names = {0};
    int first = 0;
    UMP_EACH_ROW(row, roster)
    {
        if (roster->rows[row].kind != HEADING)
            continue;
        ump_text_add(&names, "%s'%.*s'", first ? ", " : "", UMP_QUOTED,
                     ump_roster_cell(roster, row, NAME));
        first = first ? first : row;
    }
    if (first)
        ump_roster_notice(roster, first,
                          "read as headings, each the formation of the units under it: %s. If one "
                          "is a unit, " UMP_SAY_IT_IS_A_UNIT,
                          ump_text_string(&names));
    ump_text_end(&names, roster->sheet.faults);
}

void ump_roster_read_formations(struct roster *roster)
{
    struct outline outline = {roster, .heading_count = 0};
    ump_grid places = {0};
    ump_text path = {0};
    ump_grid_add_row(&outline.spellings, 0);
    ump_grid_add_row(&roster->paths, 0);
    link_parents(roster);
    list_columns(&outline);
    find_places(&outline, &places);
    for (int row = 0; row < roster->sheet.grid->row_count; row++, ump_text_cut(&path, 0)) {
        if (row > roster->header && roster->rows[row].kind != PASSED_OVER)
            write_path(&outline, &places, row, &path);
        ump_text_put(ump_grid_open(&roster->paths), ump_text_string(&path));
    }
    path.failed |= places.text.failed || outline.spellings.text.failed || roster->paths.text.failed;
    ump_text_end(&path, roster->sheet.faults);
    ump_grid_free(&places);
    ump_grid_free(&outline.spellings);

    tell_of_headings(roster);
    UMP_EACH_ROW(row, roster)
    if (roster->rows[row].kind != UNIT && *ump_roster_path(roster, row))
        account_for(roster, row);
}
