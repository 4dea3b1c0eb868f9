/* What a resolver reads: figures, with their basis, and the request's parameters. */
#include "resolve/turn.h"

#include <umpire/internal/rows.h>

/* Strict rules stop at a house value, but go on listing the others that the ruling would need. */
UMP_RARE static void note_house_value(ump_turn *turn, const ump_entry *entry)
{
    if (turn->request->rules->strict)
        ump_turn_stop(turn, UMP_NEEDS_VALUE);
    if (turn->status != UMP_RESOLVED && turn->status != UMP_NEEDS_VALUE)
        return;
    for (int i = 0; i < turn->house_value_count; i++)
        if (turn->house_values[i] == entry)
            return;
    if (turn->house_value_count < UMP_MOST_HOUSE_VALUES)
        turn->house_values[turn->house_value_count++] = entry;
}

int ump_turn_read(ump_turn *turn, const ump_entry *entry)
{
    /* A step without a rule of its own cites the figure that gives it its basis. */
    if (!(turn->uncited_basis & (UMP_HOUSE | UMP_USER)) || entry->basis == UMP_HOUSE)
        turn->last_read = entry;
    turn->uncited_basis |= entry->basis;
    /* A stand-in chart speaks for its legend. */
    if (entry->basis == UMP_HOUSE && !(entry->table && entry->table->charts))
        note_house_value(turn, entry);
    return entry->value;
}

void ump_turn_note_user(ump_turn *turn)
{
    if (!(turn->uncited_basis & UMP_HOUSE))
        turn->last_read = NULL;
    turn->uncited_basis |= UMP_USER;
}

int ump_figure(ump_turn *turn, ump_key figure)
{
    return ump_turn_read(turn, figure->entries);
}

int ump_figure_or(ump_turn *turn, int given, ump_key figure)
{
    if (!ump_given(given))
        return ump_figure(turn, figure);
    ump_turn_note_user(turn);
    return given;
}

int ump_rows(ump_key column)
{
    return column->table ? column->table->row_count : 0;
}

int ump_cell(ump_turn *turn, ump_key column, int row)
{
    if (row >= 0 && row < ump_rows(column))
        return ump_turn_read(turn, &column->entries[row]);
    ump_turn_fail(turn, UMP_ERROR_RULESET, "read row %d of '%s', which has no such row", row,
                  column->spec.name);
    return 1;
}

int ump_band(ump_turn *turn, ump_key column, int value)
{
    const ump_entry *limits = column->entries;
    int band = -1;
    int widest = 0;
    for (int row = 0; row < ump_rows(column); row++) {
        if (limits[row].value >= value && (band < 0 || limits[row].value < limits[band].value))
            band = row;
        if (limits[row].value > limits[widest].value)
            widest = row;
    }
    ump_cell(turn, column, band < 0 ? widest : band);
    return band;
}

const char *ump_row_name(ump_key column, int row)
{
    return row >= 0 && row < ump_rows(column) ? column->table->rows[row].name : "";
}

int ump_model_of(ump_key column, int row)
{
    return row >= 0 && row < ump_rows(column) ? column->table->like_rows[row] : row;
}

int ump_cell_named(ump_turn *turn, ump_key column, const char *row)
{
    int found = ump_names_find(ump_table_rows(column->table), row);
    return found < 0 ? 0 : ump_cell(turn, column, found);
}

static const ump_param *declared(const ump_turn *turn, const int *param)
{
    return &turn->request->action->params[ump_turn_param(turn, param)];
}

int ump_item(ump_turn *turn, const int *param, int index)
{
    int list = declared(turn, param)->list;
    return list >= 0 && index >= 0 && index < *param ? turn->request->items[list][index] : 0;
}

static const char *word(const ump_turn *turn, const int *param, int value)
{
    const char *name = ump_value_word(&declared(turn, param)->spec, value);
    return name ? name : "";
}

const char *ump_name(ump_turn *turn, const int *param)
{
    return word(turn, param, *param);
}

const char *ump_item_name(ump_turn *turn, const int *param, int index)
{
    return word(turn, param, ump_item(turn, param, index));
}

const char *ump_faces_text(ump_turn *turn, int faces)
{
    return ump_write_faces(faces, turn->scratch);
}

static int size_of(const ump_param *flag)
{
    int value = flag->modifier->figure.entries->value;
    return ump_max(value, -value);
}

/* The flag of the same group that counts instead of `flag`, or -1. */
static int outranked_by(const ump_request *request, int first, int flag)
{
    const ump_param *params = request->action->params;
    const char *group = params[flag].modifier->group;
    for (int other = first; group && other >= 0; other = params[other].next_flag) {
        const char *other_group = params[other].modifier->group;
        int margin = size_of(&params[other]) - size_of(&params[flag]);
        if (request->values[other] && other_group && ump_same_name(group, other_group) &&
            (margin > 0 || (margin == 0 && other < flag)))
            return other;
    }
    return -1;
}

/* The rest of a name such as attacker_flank, or NULL if it is of neither side. */
static const char *after_side(const char *name)
{
    static const char *const prefixes[UMP_SIDES] = {"attacker_", "defender_"};
    for (int side = 0; side < UMP_SIDES; side++)
        if (strncmp(name, prefixes[side], strlen(prefixes[side])) == 0)
            return name + strlen(prefixes[side]);
    return NULL;
}

/* Adds a name to the step as it is spoken: attacker_modifier is "attacker's modifier". */
static void step_name(ump_turn *turn, const char *name)
{
    const char *rest = after_side(name);
    if (rest)
        ump_step(turn, "%.*s's ", (int)(rest - name - 1), name);
    for (const char *word = rest ? rest : name; *word;) {
        int length = (int)strcspn(word, "_");
        ump_step(turn, "%.*s%s", length, word, word[length] ? " " : "");
        word += length + (word[length] != '\0');
    }
}

static void say_modifier(ump_turn *turn, const char *cause, const ump_param *target, int value)
{
    if (!ump_cite(turn, NULL, 0))
        return;
    step_name(turn, cause);
    ump_step(turn, ": ");
    step_name(turn, target->spec.name);
    ump_step(turn, " %+d", value);
}

static int named_modifier(ump_turn *turn, const ump_param *target, int flag)
{
    const ump_param *params = turn->request->action->params;
    int value = ump_figure(turn, &params[flag].modifier->figure);
    int better = outranked_by(turn->request, target->next_flag, flag);
    if (better >= 0) {
        if (ump_cite(turn, NULL, 0)) {
            step_name(turn, params[flag].spec.name);
            ump_step(turn, " does not count beside ");
            step_name(turn, params[better].spec.name);
        }
        return 0;
    }
    /* The side is said once. */
    const ump_spec *cause =
        after_side(target->spec.name) ? &params[flag].modifier->figure.spec : &params[flag].spec;
    say_modifier(turn, cause->name, target, value);
    return value;
}

UMP_RARE static int add_up_modifiers(ump_turn *turn, const int *param)
{
    const ump_request *request = turn->request;
    const ump_param *target = declared(turn, param);
    int total = *param;

    /* Figures that were read but not yet said belong to the resolver's next step, not to these. */
    unsigned uncited_basis = turn->uncited_basis;
    const ump_entry *last_read = turn->last_read;
    ump_citation last_citation = turn->last_citation;
    turn->uncited_basis = 0;
    if (total) {
        ump_turn_note_user(turn);
        say_modifier(turn, "Given", target, total);
    }
    for (int flag = target->next_flag; flag >= 0; flag = request->action->params[flag].next_flag)
        if (request->values[flag])
            total += named_modifier(turn, target, flag);
    turn->uncited_basis = uncited_basis;
    turn->last_read = last_read;
    turn->last_citation = last_citation;
    return total;
}

int ump_modifier(ump_turn *turn, const int *param)
{
    return *param || turn->request->rules->modifier_count ? add_up_modifiers(turn, param) : 0;
}

static ump_side side_counted_by(ump_turn *turn, const int *param)
{
    return ump_turn_param(turn, param) == turn->request->action->strengths[UMP_DEFENDER];
}

static bool counts_steps(ump_turn *turn, const int *param)
{
    return ump_given(*param) && turn->request->has_factor[side_counted_by(turn, param)];
}

int ump_strength(ump_turn *turn, const int *param, int full)
{
    ump_side side = side_counted_by(turn, param);
    if (turn->survivors)
        return turn->strengths[side] = turn->survivors[side];
    if (counts_steps(turn, param))
        return turn->strengths[side] = *param;
    if (ump_given(*param) && *param > full)
        ump_reject(turn, param, "%d is more than the %d of full strength", *param, full);
    turn->strengths[side] = ump_given(*param) ? ump_min(*param, full) : full;
    return turn->strengths[side];
}

int ump_combat_value(ump_turn *turn, const int *param, int value)
{
    int full = ump_given(value) ? ump_max(ump_pieces(value, UMP_WHOLE), 1) : UMP_NO_CAP;
    /* A side with no combat value may still have steps to lose. */
    if ((value == 0 && turn->request->action->lists_charts) || counts_steps(turn, param))
        full = ump_given(*param) ? *param : 0;
    int left = ump_strength(turn, param, full);
    if ((left == UMP_NO_CAP || full == 0) && turn->to_finish)
        ump_reject(turn, param, "is needed for a fight to the finish, %s",
                   full ? "unless the side's number is given" : "since the side's strength is 0");
    return ump_given(value) && full ? (int)((long long)value * left / full) : value;
}

bool ump_to_finish(const ump_turn *turn)
{
    return turn->to_finish;
}

static int demand(ump_turn *turn, const int *param, ump_status status)
{
    if (ump_given(*param))
        return *param;
    if (ump_turn_stop(turn, status)) {
        turn->stop.code = UMP_ERROR_VALUE;
        turn->stop.param = ump_turn_param(turn, param);
    }
    return declared(turn, param)->spec.min;
}

int ump_choice(ump_turn *turn, const int *param, uint64_t allowed)
{
    if (turn->status == UMP_RESOLVED)
        turn->stop.options = allowed;
    if (ump_given(*param) && !ump_option_in(allowed, *param))
        ump_reject(turn, param, "'%s' cannot be chosen here. Leave it out to see what can",
                   ump_name(turn, param));
    return demand(turn, param, UMP_NEEDS_CHOICE);
}

int ump_require(ump_turn *turn, const int *param)
{
    return demand(turn, param, UMP_FAILED);
}
