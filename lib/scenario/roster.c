/* A roster from a spreadsheet, as a scenario. */
#include "scenario/roster.h"

#include "base/utf8.h"
#include "io/csv.h"

#include <stdlib.h>
#include <string.h>

/* "turn 3" and "T3" are 3. */
static const char *plain_arrival(const char *cell)
{
    static const char *const at_once[] = {"start", "on table", "-", "0"};
    if (ump_names_find_same(UMP_NAMES(at_once, UMP_LENGTH(at_once)), cell) >= 0)
        return "now";
    if (ump_same_name(cell, "reserve"))
        return "later";
    const char *rest =
        cell + (ump_name_starts(cell, "turn") ? strlen("turn") : ump_lower(*cell) == 't');
    return ump_is_digit(*ump_skip_spaces(rest)) ? ump_skip_spaces(rest) : cell;
}

/* Sets the value in `unit`, to check it, and in `object`. */
static bool read_value(struct roster *roster, int row, int selected, ump_unit *unit,
                       json_t **object)
{
    const ump_sheet *sheet = &roster->sheet;
    int index = roster->columns[selected];
    const char *cell = ump_sheet_at(sheet, row, selected);
    cell = index == UMP_ARRIVES_VALUE ? plain_arrival(cell) : cell;
    ump_text where = {0};
    ump_sheet_where(sheet, row, sheet->columns[selected], &where);
    ump_text_add(&where, " (%s)", ump_roster_heading(roster, selected));
    bool read = !ump_sheet_reject_spoilt(sheet, row, sheet->columns[selected]) &&
                ump_set_value(&roster->battle->position, unit, index, cell, ump_text_string(&where),
                              sheet->faults);
    ump_text_end(&where, sheet->faults);
    ump_json_set_text(object, ump_value_name(&roster->battle->plan, unit, index), cell);
    return read;
}

/* Under rules with no types, `type` is a label but for this one word. So is `role` under any. */
static bool makes_general(const struct roster *roster, int selected, const char *cell)
{
    const char *heading = ump_roster_heading(roster, selected);
    return ump_same_name(cell, "general") &&
           (ump_same_name(heading, "type") || ump_same_name(heading, "role"));
}

/* Returns whether every cell was good. */
static bool read_cells(struct roster *roster, int row, ump_unit *unit, json_t **object)
{
    json_t *labels = json_object();
    ump_text note = {0};
    bool good = true;
    ump_json_set_text(&labels, UMP_PARENT, ump_roster_path(roster, row));
    for (int i = 0; i < roster->sheet.width; i++) {
        int holds = roster->columns[i];
        int from = holds == PLAYER || holds == UMP_ARRIVES_VALUE || holds == UMP_HIDDEN_VALUE
                       ? ump_roster_inherit(roster, row, i)
                       : row;
        const char *cell = ump_sheet_at(&roster->sheet, from, i);
        const char *key = holds == PLAYER ? UMP_PLAYER : ump_roster_label_key(roster, i);
        if (!*cell)
            continue;
        if (holds >= 0)
            good &= read_value(roster, from, i, unit, object);
        else if (holds == NOTE)
            ump_text_put(ump_text_next_sentence(&note), cell);
        else if (holds == LABEL && makes_general(roster, i, cell))
            unit->role = UMP_GENERAL;
        else if (holds == LABEL || holds == PLAYER)
            ump_json_set_text(&labels, key, cell);
    }
    if (unit->role == UMP_GENERAL)
        ump_json_set_text(object, ump_value_name(&roster->battle->plan, unit, UMP_ROLE_VALUE),
                          "general");
    ump_json_set_text(object, UMP_NOTE, ump_text_string(&note));
    ump_json_set(object, "labels", labels);
    ump_text_end(&note, roster->sheet.faults);
    return good;
}

static void check_traits(const struct roster *roster, int row, const ump_unit *unit,
                         const char *question)
{
    const ump_action_def *traits = &roster->battle->plan.traits;
    for (int i = 0; unit->role != UMP_GENERAL && !ump_is_dummy(unit) && i < traits->param_count;
         i++) {
        if (!traits->params[i].required || ump_given(unit->traits[i]))
            continue;
        ump_text valid = {0};
        ump_spec_write(&traits->params[i].spec, &valid);
        ump_sheet_fail(&roster->sheet, row, -1, "needs its %s: %s%s", traits->params[i].spec.name,
                       ump_text_string(&valid), question);
        ump_text_end(&valid, roster->sheet.faults);
    }
}

static void read_unit(struct roster *roster, int row, const char *name)
{
    const ump_sheet *sheet = &roster->sheet;
    const struct roster_row *own = &roster->rows[row];
    const char *question =
        ump_roster_has_values(roster, row) ? "" : ". Is the row a heading? " UMP_MOVE_HEADING;
    int side_column = sheet->columns[ump_roster_column(roster, SIDE)];
    const char *fault = ump_unit_name_fault(name);
    if (fault)
        ump_sheet_fail(sheet, row, sheet->columns[ump_roster_column(roster, NAME)], "the unit %s",
                       fault);
    if (!own->side)
        ump_sheet_fail(sheet, row, side_column, "has no side%s", question);

    ump_unit unit = {0};
    ump_reset_values(&roster->battle->plan, NULL, &unit);
    json_t *object = json_object();
    ump_json_set_text(&object, "name", name);
    ump_json_set_text(&object, "side", own->side);
    if (read_cells(roster, row, &unit, &object))
        check_traits(roster, row, &unit, question);
    if (own->is_neutral && unit.role == UMP_GENERAL)
        ump_sheet_fail(sheet, row, side_column,
                       "a general cannot be neutral. Give him a side, or another type");
    ump_json_push(&roster->units, object);
    ump_sheet_where(sheet, row, -1, ump_grid_open(&roster->battle->origins));
}

/* An object with the number of units that have each name. */
static json_t *count_names(const struct roster *roster)
{
    json_t *counts = json_object();
    UMP_EACH_ROW(row, roster)
    {
        const char *name = ump_roster_cell(roster, row, NAME);
        if (roster->rows[row].kind == UNIT && *name)
            ump_json_set(&counts, name,
                         json_integer(json_integer_value(json_object_get(counts, name)) + 1));
    }
    return counts;
}

/* Every one of a name gets a number, so that an order cannot reach the first by mistake. `last` has
 * the number that each name has reached. */
static void write_name(struct roster *roster, int row, json_t *counts, json_t **last,
                       ump_text *name)
{
    const char *given = ump_roster_cell(roster, row, NAME);
    int count = (int)json_integer_value(json_object_get(counts, given));
    int number = (int)json_integer_value(json_object_get(*last, given));
    bool is_first = number == 0;
    ump_text_put(name, given);
    if (count < 2)
        return;
    while (!name->failed && json_object_get(counts, ump_text_string(name))) {
        ump_text_cut(name, 0);
        ump_text_add(name, "%s %d", given, ++number);
    }
    ump_json_set(last, given, json_integer(number));
    if (is_first)
        ump_roster_notice(roster, row, "%d units are called '%.*s', so they are numbered from '%s'",
                          count, UMP_QUOTED, given, ump_text_string(name));
}

static void read_units(struct roster *roster)
{
    json_t *counts = count_names(roster);
    json_t *last = json_object();
    ump_text name = {0};
    ump_grid_add_row(&roster->battle->origins, 0);
    UMP_EACH_ROW(row, roster)
    {
        if (roster->rows[row].kind != UNIT)
            continue;
        ump_text_cut(&name, 0);
        write_name(roster, row, counts, &last, &name);
        if (!name.failed)
            read_unit(roster, row, ump_text_string(&name));
    }
    name.failed |= !counts || !last;
    ump_text_end(&name, roster->sheet.faults);
    json_decref(counts);
    json_decref(last);
}

/* `raw` is the sheet before it was tidied. */
static void read_rows(struct roster *roster, const ump_grid *raw)
{
    roster->rows = calloc((size_t)raw->row_count, sizeof *roster->rows);
    if (!roster->rows) {
        ump_fail_memory(roster->sheet.faults);
        return;
    }
    ump_roster_sift_rows(roster, raw);
    ump_roster_find_headings(roster);
    ump_roster_read_sides(roster);
    ump_roster_read_formations(roster);
    ump_roster_doubt_units(roster);
    read_units(roster);
    roster->battle->lasting_warning = roster->battle->warning.length;
    free(roster->rows);
    ump_grid_free(&roster->paths);
}

json_t *ump_read_roster(ump_battle *battle, const char *name, const char *text, ump_error **error)
{
    ump_error *faults = NULL;
    ump_grid raw = {0};
    ump_grid grid = {0};
    struct roster roster = {battle,
                            {.grid = &grid, .name = name, .faults = &faults},
                            .sides = json_array(),
                            .units = json_array()};
    if (ump_csv_read(name, text, strlen(text), &raw, &faults))
        ump_grid_tidy(&raw, &grid);
    if (grid.text.failed)
        ump_fail_memory(&faults);
    if (!faults)
        ump_roster_read_header(&roster);
    if (!faults)
        read_rows(&roster, &raw);
    if (!faults && json_array_size(roster.sides) != 2)
        ump_sheet_fail(&roster.sheet, -1, -1, "needs units of two sides");
    ump_grid_free(&raw);
    ump_grid_free(&grid);

    json_t *scenario = json_pack("{sisoso}", "format", UMP_GAME_FORMAT, "sides", roster.sides,
                                 "units", roster.units);
    if (roster.note.length)
        ump_json_set(&scenario, "game", json_pack("{ss}", UMP_NOTE, ump_text_string(&roster.note)));
    ump_text_end(&roster.note, &faults);
    if (!scenario)
        ump_fail_memory(&faults);
    if (ump_pass_on(error, faults))
        return scenario;
    json_decref(scenario);
    return NULL;
}
