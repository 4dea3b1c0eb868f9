/* A roster from a spreadsheet, and the template for one. */
#include "scenario/roster.h"

#include "io/csv.h"
#include "io/csv_write.h"

#include <limits.h>
#include <string.h>
#include <umpire/game.h>

static int special_column(const char *heading)
{
    static const ump_option known[] = {
        {"name", "", NAME}, {"unit name", "", NAME}, {"side", "", SIDE},   {"army", "", SIDE},
        {"note", "", NOTE}, {"notes", "", NOTE},     {"comment", "", NOTE}};
    int found = ump_names_find(UMP_NAMES(known, UMP_LENGTH(known)), heading);
    if (*heading == '#')
        return NOTE;
    return found < 0 ? UNKNOWN : known[found].value;
}

/* How like a header a row is. One that has both a name and a side is one for certain. */
static int header_score(const struct roster *roster, int row)
{
    const ump_sheet *sheet = &roster->sheet;
    const ump_unit any = {0};
    bool has_name = false;
    bool has_side = false;
    int score = 0;
    for (int column = 0; column < ump_min(sheet->grid->rows[row].count, UMP_WIDEST_SHEET);
         column++) {
        const char *cell = ump_grid_at(sheet->grid, row, column);
        int holds = special_column(cell);
        has_name |= holds == NAME || ump_same_name(cell, "unit");
        has_side |= holds == SIDE;
        score += holds != UNKNOWN ||
                 (*cell && ump_find_value(&roster->battle->plan, &any, cell, NULL, NULL) >= 0);
    }
    if (has_name && has_side)
        return INT_MAX;
    /* "Army" may also be a unit's kind, so it counts for less than "name". */
    return (has_name || has_side) && ump_sheet_filled(sheet, row) > 1 ? score + 2 * has_name : 0;
}

static bool find_header(struct roster *roster)
{
    const ump_grid *grid = roster->sheet.grid;
    int best = 0;
    for (int row = 0; row < grid->row_count && best < INT_MAX; row++) {
        int score = header_score(roster, row);
        roster->header = score > best ? row : roster->header;
        best = ump_max(best, score);
    }
    if (best)
        return ump_sheet_select(&roster->sheet, roster->header, grid->row_count);
    return ump_sheet_fail(
        &roster->sheet, -1, -1,
        "has no header with the columns name and side. 'umpire game template %s' writes one",
        roster->battle->plan.rules->id);
}

static int count_columns(const struct roster *roster, int kind, int end)
{
    int count = 0;
    for (int i = 0; i < end; i++)
        count += roster->columns[i] == kind;
    return count;
}

static void read_header(struct roster *roster)
{
    const ump_sheet *sheet = &roster->sheet;
    const ump_unit any = {0};
    for (int i = 0; i < sheet->width; i++)
        roster->columns[i] = special_column(ump_sheet_at(sheet, roster->header, i));
    if (!count_columns(roster, SIDE, sheet->width))
        ump_sheet_fail(sheet, roster->header, -1,
                       "the header has no column 'side', to say whose each unit is. Add one, or "
                       "rename yours. 'umpire game template %s' writes a roster to start from",
                       roster->battle->plan.rules->id);
    for (int i = 0; i < sheet->width; i++) {
        const char *heading = ump_sheet_at(sheet, roster->header, i);
        ump_text where = {0};
        ump_sheet_where(sheet, roster->header, sheet->columns[i], &where);
        if (ump_same_name(heading, "unit") && !count_columns(roster, NAME, sheet->width)) {
            roster->columns[i] = NAME;
        } else if (roster->columns[i] == UNKNOWN) {
            int value = ump_find_value(&roster->battle->plan, &any, heading,
                                       ump_text_string(&where), sheet->faults);
            roster->columns[i] = value < 0 ? NOTE : value;
        }
        if (roster->columns[i] != NOTE && count_columns(roster, roster->columns[i], i))
            ump_sheet_fail(sheet, roster->header, sheet->columns[i], "repeats an earlier column");
        ump_text_end(&where, sheet->faults);
    }
    if (!count_columns(roster, NAME, sheet->width))
        ump_sheet_fail(sheet, roster->header, -1, "has no column 'name'");
}

/* Sides are numbered as they first appear. Returns the spelling that came first. Two that
 * are only alike are two sides, until a third shows that they are one. */
static const char *note_side(struct roster *roster, int row, int column, const char *name)
{
    const char *sides[] = {json_string_value(json_array_get(roster->sides, 0)),
                           json_string_value(json_array_get(roster->sides, 1))};
    ump_names names = UMP_NAMES(sides, (int)json_array_size(roster->sides));
    int found = names.count < 2 ? ump_names_find_same(names, name) : ump_names_find(names, name);
    if (found >= 0)
        return sides[found];
    if (names.count < 2)
        ump_json_push(&roster->sides, json_string(name));
    else if (!ump_alike_name(sides[0], sides[1]) || ump_alike_name(sides[0], name))
        ump_sheet_fail(&roster->sheet, row, column,
                       "'%.*s' is a third side. The two are '%s' and '%s'", UMP_QUOTED, name,
                       sides[0], sides[1]);
    else if (json_array_set_new(roster->sides, 1, json_string(name)) != 0)
        ump_fail_memory(roster->sheet.faults);
    return name;
}

static void check_name(const struct roster *roster, int row, int selected)
{
    const ump_sheet *sheet = &roster->sheet;
    const char *name = ump_sheet_at(sheet, row, selected);
    const char *fault = ump_unit_name_fault(name);
    if (fault)
        ump_sheet_fail(sheet, row, sheet->columns[selected], "the unit %s", fault);
    int first = roster->header + 1;
    while (roster->passed_over[first] || strcmp(ump_sheet_at(sheet, first, selected), name) != 0)
        first++;
    if (!fault && first < row)
        ump_sheet_fail(sheet, row, sheet->columns[selected], "repeats the name '%s' from line %d",
                       name, sheet->grid->rows[first].line);
}

static bool read_cell(struct roster *roster, int row, int selected, ump_unit *unit)
{
    const ump_sheet *sheet = &roster->sheet;
    ump_text where = {0};
    ump_sheet_where(sheet, row, sheet->columns[selected], &where);
    ump_text_add(&where, " (%s)", ump_sheet_at(sheet, roster->header, selected));
    bool read =
        !ump_sheet_reject_spoilt(sheet, row, sheet->columns[selected]) &&
        ump_set_value(&roster->battle->position, unit, roster->columns[selected],
                      ump_sheet_at(sheet, row, selected), ump_text_string(&where), sheet->faults);
    ump_text_end(&where, sheet->faults);
    return read;
}

static bool holds_only_notes(const struct roster *roster, int row)
{
    for (int i = 0; i < roster->sheet.width; i++)
        if (roster->columns[i] != NOTE && *ump_sheet_at(&roster->sheet, row, i))
            return false;
    return true;
}

static void read_unit(struct roster *roster, int row)
{
    const ump_sheet *sheet = &roster->sheet;
    const ump_action_def *traits = &roster->battle->plan.traits;
    ump_unit unit = {0};
    ump_reset_values(&roster->battle->plan, NULL, &unit);
    const char *question =
        ump_roster_has_values(roster, row) ? "" : ". Is the row a heading? " UMP_MOVE_HEADING;
    json_t *object = json_object();
    bool good = true;
    for (int i = 0; i < sheet->width; i++) {
        const char *cell = ump_sheet_at(sheet, row, i);
        int holds = roster->columns[i];
        if (holds == NAME)
            check_name(roster, row, i);
        if (holds == SIDE && !*cell)
            ump_sheet_fail(sheet, row, sheet->columns[i], "has no side%s", question);
        if (!*cell)
            continue;
        if (holds == SIDE)
            ump_json_set_text(&object, "side", note_side(roster, row, sheet->columns[i], cell));
        else if (holds < 0)
            ump_json_set_text(&object, holds == NAME ? "name" : "note", cell);
        else if (read_cell(roster, row, i, &unit))
            ump_json_set_text(&object, ump_value_name(&roster->battle->plan, &unit, holds), cell);
        else
            good = false;
    }
    for (int i = 0; good && i < traits->param_count; i++) {
        if (!traits->params[i].required || ump_given(unit.traits[i]))
            continue;
        ump_text valid = {0};
        ump_spec_write(&traits->params[i].spec, &valid);
        ump_sheet_fail(sheet, row, -1, "needs its %s: %s%s", traits->params[i].spec.name,
                       ump_text_string(&valid), question);
        ump_text_end(&valid, sheet->faults);
    }
    ump_json_push(&roster->units, object);
    ump_sheet_where(sheet, row, -1, ump_grid_open(&roster->battle->origins));
}

/* `raw` is the sheet before it was tidied, with the line breaks in its cells. */
static void read_units(struct roster *roster, const ump_grid *raw)
{
    ump_grid_add_row(&roster->battle->origins, 0);
    for (int row = roster->header + 1; row < raw->row_count; row++) {
        if (ump_cell_with_rows(raw, row) >= 0)
            ump_roster_notice(roster, row, "cell %d is read as one, but " UMP_ROWS_IN_A_CELL,
                              ump_cell_with_rows(raw, row) + 1);
        roster->passed_over[row] = holds_only_notes(roster, row) || !ump_roster_admits(roster, row);
        if (!roster->passed_over[row])
            read_unit(roster, row);
    }
    roster->battle->lasting_warning = roster->battle->warning.length;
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
    if (!faults && find_header(&roster))
        read_header(&roster);
    if (!faults)
        read_units(&roster, &raw);
    if (!faults && json_array_size(roster.sides) != 2)
        ump_sheet_fail(&roster.sheet, -1, -1, "needs units of two sides");
    ump_grid_free(&raw);
    ump_grid_free(&grid);

    json_t *scenario = json_pack("{sisoso}", "format", UMP_GAME_FORMAT, "sides", roster.sides,
                                 "units", roster.units);
    if (!scenario)
        ump_fail_memory(&faults);
    if (ump_pass_on(error, faults))
        return scenario;
    json_decref(scenario);
    return NULL;
}

static void add_example(const ump_param *trait, ump_text *cell)
{
    int value = trait->fallback;
    if (trait->required)
        value = trait->spec.type == UMP_CHOICE
                    ? 0
                    : ump_max(trait->usual_min, ump_spec_scale(&trait->spec));
    if (ump_given(value))
        ump_value_write(&trait->spec, value, cell);
}

static bool has_own_strengths(const ump_plan *plan)
{
    return plan->hooks != &ump_free_play_hooks;
}

static void add_note(const ump_plan *plan, ump_text *note)
{
    if (has_own_strengths(plan))
        ump_text_add(note, "strength: %s left, if not full.", plan->strength_unit);
    else
        ump_text_put(note, "strength: the unit's points, in which it takes its losses.");
    for (const ump_param *trait = plan->traits.params;
         trait < plan->traits.params + plan->traits.param_count; trait++) {
        if (trait->rare)
            continue;
        ump_text_add(note, " %s: ", trait->spec.name);
        if (trait->spec.type == UMP_CHOICE)
            ump_names_list(ump_spec_options(&trait->spec), note);
        else
            ump_text_add(note, "%s", trait->spec.help);
        ump_text_put(note, ".");
    }
}

char *ump_rules_roster_template(const ump_rules *rules, ump_error **error)
{
    static const char *const cells[][2] = {
        {"name", "side"}, {"1st Blue", "Blue"}, {"1st Red", "Red"}};
    if (!rules) {
        ump_fail_null(error);
        return NULL;
    }
    ump_battle battle = {0};
    const ump_plan *plan = &battle.plan;
    ump_grid grid = {0};
    bool planned = ump_battle_init(&battle, rules, "template", error);
    for (int row = 0; planned && row < UMP_LENGTH(cells); row++) {
        ump_grid_add_row(&grid, 0);
        ump_grid_add(&grid, "%s", cells[row][0]);
        ump_grid_add(&grid, "%s", cells[row][1]);
        for (int i = 0; i < plan->traits.param_count; i++) {
            const ump_param *trait = &plan->traits.params[i];
            if (!trait->rare && row == 0)
                ump_grid_add(&grid, "%s", trait->spec.name);
            else if (!trait->rare)
                add_example(trait, ump_grid_open(&grid));
        }
        ump_grid_add(&grid, "%s", row == 0 ? "strength" : has_own_strengths(plan) ? "" : "6");
        ump_grid_add(&grid, "%s", row == 0 ? "notes" : "");
        if (row == 1)
            add_note(plan, &grid.text);
    }
    ump_text text = {0};
    ump_csv_write(&grid, &text);
    ump_grid_free(&grid);
    ump_battle_free(&battle);
    if (planned)
        return ump_text_take(&text, error);
    ump_text_free(&text);
    return NULL;
}
