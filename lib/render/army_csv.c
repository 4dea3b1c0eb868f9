/* The roster as it stands, in the form that starts another game. */
#include "render/army.h"

#include "io/csv_write.h"
#include "scenario/roster.h"

struct columns {
    int values[UMP_MOST_VALUES];
    int value_count;
    json_t *labels; /* an object with their keys, in the order in which they were met */
};

/* A trait that the game keeps for itself, or that a phase resets, is no part of the army. */
static bool is_marker(const ump_plan *plan, int trait)
{
    return plan->traits.params[trait].rare ||
           ((ump_reset_traits(plan) | plan->codes) >> trait & 1) || trait == plan->waiting_losses ||
           trait == plan->owed_tests;
}

/* Whether the cell would say more than an empty one. */
static bool is_written(const ump_position *position, const ump_unit *unit, int index)
{
    const ump_param *trait = ump_declared_value(position->scenario->plan, unit, index);
    return ump_given(unit->values[index]) && ump_is_known(position, unit, index) &&
           (!trait || trait->spec.type == UMP_CHOICE || unit->values[index] != trait->fallback);
}

/* The column `type` says so, whether it holds a trait or a label. */
static bool says_general(const ump_unit *unit, const char *column)
{
    return unit->role == UMP_GENERAL && strcmp(column, "type") == 0;
}

static void add_value(const ump_position *position, int index, struct columns *columns)
{
    const ump_plan *plan = position->scenario->plan;
    UMP_EACH_UNIT_IN(unit, position) {
        if (is_written(position, unit, index) ||
            says_general(unit, ump_value_name(plan, unit, index))) {
            columns->values[columns->value_count++] = index;
            return;
        }
    }
}

static void choose_columns(const ump_position *position, struct columns *columns)
{
    static const int others[] = {UMP_STRENGTH_VALUE, UMP_FULL_VALUE, UMP_STATE_VALUE,
                                 UMP_ARRIVES_VALUE, UMP_HIDDEN_VALUE};
    const ump_plan *plan = position->scenario->plan;
    for (int trait = 0; trait < plan->traits.param_count; trait++)
        if (!is_marker(plan, trait))
            add_value(position, UMP_FIRST_TRAIT + trait, columns);
    for (int i = 0; i < UMP_LENGTH(others); i++)
        add_value(position, others[i], columns);
    UMP_EACH_UNIT_IN(unit, position) {
        if (unit->role == UMP_GENERAL && ump_find_param(&plan->traits, "type") < 0)
            ump_json_set(&columns->labels, "type", json_true());
        for (const ump_label *label = unit->labels; label && label->key; label++)
            if (strcmp(label->key, UMP_NOTE) != 0)
                ump_json_set(&columns->labels, label->key, json_true());
    }
}

static void add_header(const ump_position *position, const struct columns *columns, ump_grid *grid)
{
    const ump_plan *plan = position->scenario->plan;
    json_t *labels = columns->labels;
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "name");
    ump_grid_add(grid, "side");
    for (int i = 0; i < columns->value_count; i++)
        ump_grid_add(grid, "%s", ump_value_name(plan, position->units, columns->values[i]));
    for (void *at = json_object_iter(labels); at; at = json_object_iter_next(labels, at)) {
        const char *key = json_object_iter_key(at);
        bool is_own = (strcmp(key, UMP_PARENT) == 0 || strcmp(key, UMP_PLAYER) == 0) &&
                      ump_find_param(&plan->traits, key) < 0;
        ump_grid_add(grid, "%s%s", is_own || ump_heads_label(plan, key) ? "" : UMP_LABEL_MARK " ",
                     key);
    }
    ump_grid_add(grid, "notes");
}

static void add_unit(const ump_position *position, const ump_unit *unit,
                     const struct columns *columns, ump_grid *grid)
{
    json_t *labels = columns->labels;
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "%s", unit->name);
    ump_grid_add(grid, "%s", ump_side_of(position, unit));
    for (int i = 0; i < columns->value_count; i++) {
        int index = columns->values[i];
        ump_spec spec = ump_value_spec(position->scenario, unit, index);
        ump_text *cell = ump_grid_open(grid);
        if (says_general(unit, ump_value_name(position->scenario->plan, unit, index)))
            ump_text_put(cell, "general");
        else if (is_written(position, unit, index))
            ump_value_write(&spec, unit->values[index], cell);
    }
    for (void *at = json_object_iter(labels); at; at = json_object_iter_next(labels, at)) {
        const char *key = json_object_iter_key(at);
        ump_grid_add(grid, "%s",
                     says_general(unit, key) ? "general" : ump_label_of(unit->labels, key));
    }
    ump_grid_add(grid, "%s", ump_label_of(unit->labels, UMP_NOTE));
}

static void add_game_note(const char *note, ump_grid *grid)
{
    int width = ump_grid_width(grid);
    ump_grid_add_row(grid, 0);
    for (int i = 1; i < width; i++)
        ump_grid_open(grid);
    ump_grid_add(grid, UMP_GAME_NOTE_MARK "%s", note);
}

/* A side at a time, since the side that a roster names first acts first. */
void ump_write_roster(const ump_position *position, ump_format format, ump_text *text)
{
    struct columns columns = {.labels = json_object()};
    ump_grid grid = {0};
    choose_columns(position, &columns);
    add_header(position, &columns, &grid);
    for (int side = 0; side <= UMP_NEUTRALS; side++)
        UMP_EACH_UNIT_IN(unit, position)
            if (ump_army_of(unit) == side)
                add_unit(position, unit, &columns, &grid);
    if (*ump_label_of(position->labels, UMP_NOTE))
        add_game_note(ump_label_of(position->labels, UMP_NOTE), &grid);
    ump_csv_write_file(&grid, format, text);
    text->failed |= !columns.labels;
    json_decref(columns.labels);
    ump_grid_free(&grid);
}
