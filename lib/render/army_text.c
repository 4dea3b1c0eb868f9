/* The armies as a table, and what is said of each unit. */
#include "render/army.h"

#include "base/utf8.h"
#include "board/places.h"
#include "render/render.h"

#include <stdlib.h>

/* A list of remarks that is being added to the end of a text. */
struct remarks {
    ump_text *text;
    int start;
};

static ump_text *next_remark(struct remarks *remarks, const char *separator)
{
    ump_text_put(remarks->text, remarks->text->length > remarks->start ? separator : "");
    return remarks->text;
}

/* One that a roster has a column for goes by that column's name. */
static void write_trait(const ump_param *trait, int value, struct remarks *remarks)
{
    bool is_word = trait->spec.type == UMP_CHOICE;
    bool is_flag = trait->spec.type == UMP_FLAG && value;
    if (value == trait->fallback && !is_word)
        return;
    ump_text_add(next_remark(remarks, ", "), "%s%s", is_word ? "" : trait->spec.name,
                 is_word || is_flag ? "" : "=");
    if (!is_flag)
        ump_value_write(&trait->spec, value, remarks->text);
}

/* "It has fired" becomes "has fired". */
static void write_help(const ump_spec *spec, ump_text *text)
{
    const char *help = *spec->help ? spec->help : spec->name;
    help += strncmp(help, "It ", strlen("It ")) == 0 ? strlen("It ") : 0;
    char first = (char)ump_lower(*help);
    ump_text_write(text, &first, *help != '\0');
    ump_text_put(text, help + (*help != '\0'));
}

/* What the game keeps track of for itself is said in words. */
static void write_marker(const ump_param *trait, int value, struct remarks *remarks)
{
    const ump_spec *spec = &trait->spec;
    bool is_word = spec->type == UMP_CHOICE;
    bool is_number = !is_word && spec->type != UMP_FLAG;
    if (value == trait->fallback || (!value && !is_word) ||
        (is_word && strcmp(spec->options[value].name, "no") == 0))
        return;
    ump_text *text = next_remark(remarks, "; ");
    if (is_word)
        ump_text_add(text, "%s: ", spec->name);
    else
        write_help(spec, text);
    ump_text_put(text, is_number ? ": " : "");
    if (is_word || is_number)
        ump_value_write(spec, value, text);
}

/* A side sees its enemy's marker by name, which says enough. */
static void write_hiding(const ump_position *position, const ump_unit *unit,
                         struct remarks *remarks)
{
    if (!ump_is_hidden(unit) || (position->is_view && !ump_belongs_to(unit, position->viewer)))
        return;
    ump_text *text = next_remark(remarks, ", ");
    ump_text_put(text, ump_is_unknown(unit) ? "hidden"
                       : ump_is_dummy(unit) ? "dummy"
                                            : "concealed");
    if (ump_guise_of(unit) == UMP_AS_MARKER)
        ump_text_add(text, " as %s", ump_marker_name(position, unit));
    if (ump_given(unit->last_seen)) {
        const ump_board *board = position->scenario->board;
        ump_text_put(text, ", last seen at ");
        ump_write_place(board, ump_unpack_place(board, unit->last_seen), text);
    }
}

static bool is_shown(const ump_position *position, const ump_unit *unit, int trait)
{
    return ump_given(unit->traits[trait]) && !(position->scenario->plan->codes >> trait & 1) &&
           ump_is_known(position, unit, UMP_FIRST_TRAIT + trait);
}

static void write_condition(const ump_position *position, const ump_unit *unit,
                            struct remarks *remarks)
{
    if (unit->arrives == UMP_ARRIVES_LATER)
        ump_text_put(remarks->text, "yet to arrive");
    else if (ump_given(unit->arrives))
        ump_text_add(remarks->text, "arrives on turn %d", unit->arrives);
    write_hiding(position, unit, remarks);
    if (unit->state != UMP_HOLDS)
        ump_text_put(next_remark(remarks, ", "), ump_state_options[unit->state].name);
    if (unit->role == UMP_GENERAL)
        ump_text_put(next_remark(remarks, ", "), "general");
    if (unit->role == UMP_GENERAL || !ump_is_alive(unit) || ump_is_dummy(unit))
        return;
    const ump_action_def *traits = &position->scenario->plan->traits;
    for (int i = 0; i < traits->param_count; i++)
        if (!traits->params[i].rare && is_shown(position, unit, i))
            write_trait(&traits->params[i], unit->traits[i], remarks);
    for (int i = 0; i < traits->param_count; i++)
        if (traits->params[i].rare && is_shown(position, unit, i))
            write_marker(&traits->params[i], unit->traits[i], remarks);
}

void ump_write_remarks(const ump_position *position, const ump_army_line *line, ump_text *text)
{
    struct remarks remarks = {text, text->length};
    const ump_label *labels = line->unit ? line->unit->labels : NULL;
    if (line->unit)
        write_condition(position, line->unit, &remarks);
    else if (line->totals.to_arrive)
        ump_text_add(text, "%lld yet to arrive", line->totals.to_arrive);
    if (*line->player)
        ump_text_add(next_remark(&remarks, "; "), "played by %s", line->player);
    for (const ump_label *label = labels; label && label->key; label++)
        if (strcmp(label->key, UMP_PARENT) != 0 && strcmp(label->key, UMP_PLAYER) != 0 &&
            strcmp(label->key, UMP_NOTE) != 0)
            ump_text_add(next_remark(&remarks, "; "), "%s: %s", label->key, label->text);
    if (*ump_label_of(labels, UMP_NOTE))
        ump_text_add(next_remark(&remarks, "; "), "note: %s", ump_label_of(labels, UMP_NOTE));
}

static void write_place(const ump_position *position, const ump_unit *unit, ump_text *text)
{
    const ump_board *board = position->scenario->board;
    if (ump_is_placed(unit) || ump_in_play(unit))
        ump_write_place(board, unit->at, text);
    if (ump_is_placed(unit) && ump_is_known(position, unit, UMP_FACING_VALUE)) {
        ump_text_put(text, " ");
        ump_write_facing(board, unit->facing, text);
    }
}

/* A line that is neither a unit nor a formation is the whole side's. */
static void tabulate_line(const ump_battle *battle, const ump_army_line *line, ump_grid *grid)
{
    const ump_board *board = battle->scenario.board;
    const ump_unit *unit = line->unit;
    ump_grid_add_row(grid, 0);
    ump_text *cell = ump_grid_open(grid);
    ump_text_repeat(cell, "  ", line->depth);
    if (unit && board)
        ump_write_tag(&battle->position, unit, cell);
    if (unit)
        ump_text_add(cell, "%s%s", board ? " " : "", unit->name);
    else if (line->formation.member)
        ump_write_formation(line->formation, cell);
    else
        ump_text_put(cell, "In all");
    cell = ump_grid_open(grid);
    if (unit)
        ump_write_strength(&battle->position, unit, cell);
    else if (line->totals.units)
        ump_text_add(cell, "%lld/%lld", line->totals.strength, line->totals.full);
    cell = ump_grid_open(grid);
    if (unit && board)
        write_place(&battle->position, unit, cell);
    ump_write_remarks(&battle->position, line, ump_grid_open(grid));
}

void ump_tabulate_side(const ump_battle *battle, int side, ump_grid *grid)
{
    ump_army army = ump_muster(&battle->position, side);
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "%s", army.name);
    ump_grid_add(grid, "%s", *battle->plan.strength_unit ? battle->plan.strength_unit : "strength");
    ump_grid_add(grid, "%s", battle->scenario.board ? "place" : "");
    ump_grid_open(grid);
    for (int i = 0; i < army.count; i++)
        tabulate_line(battle, &army.lines[i], grid);
    if (army.totals.units > 1 && side != UMP_NEUTRALS && ump_has_totals(&battle->position, side))
        tabulate_line(battle, &(ump_army_line){.totals = army.totals, .player = ""}, grid);
    grid->text.failed |= army.failed;
    free(army.lines);
}

int ump_count_armies(const ump_position *position)
{
    UMP_EACH_UNIT_IN(unit, position)
        if (unit->role == UMP_NEUTRAL)
            return UMP_NEUTRALS + 1;
    return UMP_NEUTRALS;
}

void ump_print_sides(const ump_battle *battle, ump_text *text)
{
    ump_grid grid = {0};
    for (int side = 0; side < ump_count_armies(&battle->position); side++) {
        ump_grid_add_row(&grid, 0);
        ump_tabulate_side(battle, side, &grid);
    }
    ump_grid_print(&grid, 0, "lrlw", text);
    ump_text words = {0};
    ump_write_marks(&battle->position, &words);
    if (words.length || words.failed) {
        ump_text_put(text, "\n");
        ump_print_paragraph(&words, 0, text);
    }
    for (const ump_label *label = battle->position.labels; label && label->key; label++) {
        ump_text_add(&words, "%s: %s", label->key, label->text);
        ump_text_capitalize(&words, 0);
        ump_text_put(text, "\n");
        ump_print_paragraph(&words, 0, text);
    }
}
