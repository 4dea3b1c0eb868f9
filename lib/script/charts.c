/* A script's throw on a chart. */
#include "chart/set.h"
#include "script/machine.h"

#include <stdlib.h>

enum {
    ATTACK,
    DEFENCE,
    COLUMN,
    SHIFT,
    MODIFIER,
    BY,
    APPLY,
    TABLE,
    LINE,
    ATTACK_TIMES,
    DEFENCE_TIMES,
    ITEM
};

static int strength_at(lua_State *lua, int index, const char *name, bool is_needed)
{
    const ump_spec spec = {.name = name, .type = UMP_NUMBER, .max = UMP_MOST_COUNT * UMP_WHOLE};
    int strength = ump_to_value(lua, index, &spec, "");
    if (!ump_given(strength) && is_needed)
        ump_script_fail(lua, "this chart needs the %s, or else a column", name);
    return strength;
}

static const ump_chart_params *params_for(lua_State *lua, const ump_chart_set *set)
{
    const ump_machine *machine = ump_machine_of(lua);
    return &machine->frame->request->action->charts[set - machine->rules->charts];
}

static int fail_unlisted(lua_State *lua, const ump_chart_set *set, const char *cause)
{
    return ump_script_fail(lua, "the chart '%s' %s, so add \"charts\": [\"%s\"] to the action %s",
                           set->name, cause, set->name,
                           ump_machine_of(lua)->frame->request->action->name);
}

/* The place of the name that an option gives, which must be one of these. */
static int name_at(lua_State *lua, int index, const char *kind, ump_names names)
{
    const char *name = ump_push_as_text(lua, index);
    int found = ump_names_find(names, name);
    return found < 0 ? ump_script_fail_unknown(lua, kind, name, names) : found;
}

static const ump_chart *choose_chart(lua_State *lua, const ump_chart_set *set, int index)
{
    if (!lua_isnil(lua, index))
        return &set->charts[name_at(lua, index, "table", UMP_NAMES(set->charts, set->count))];
    if ((set->starts & (set->starts - 1)) && params_for(lua, set)->table < 0)
        ump_script_fail(lua, "the chart '%s' has several tables. Name one, as in table = \"%s\"",
                        set->name, set->charts->name);
    const ump_chart *chart = ump_chosen_chart(ump_machine_of(lua)->turn, set);
    ump_script_carry_on(lua);
    return chart;
}

static const char *choose_line(lua_State *lua, const ump_chart_set *set, const ump_chart *chart,
                               int index)
{
    if (!lua_isnil(lua, index))
        return set->lines[name_at(lua, index, "line", UMP_NAMES(set->lines, set->line_count))].name;
    if (chart->line_count > 1 && params_for(lua, set)->line[UMP_ATTACKER] < 0)
        ump_script_fail(
            lua,
            "the chart has several header lines, so name one, as in line = \"%s\", or give "
            "%s a parameter with {\"from\": \"%s.lines\"}",
            chart->lines->name, ump_machine_of(lua)->frame->request->action->name, set->name);
    return NULL;
}

static int fail_for_column(lua_State *lua, const ump_chart *chart, bool has_strength)
{
    luaL_Buffer choices;
    luaL_buffinit(lua, &choices);
    for (int i = 0; i < chart->label_count; i++) {
        luaL_addstring(&choices, i ? ", " : "");
        luaL_addstring(&choices, chart->labels[i].name);
    }
    luaL_pushresult(&choices);
    return ump_script_fail(
        lua, "the chart '%s' needs a column%s, as in column = \"%s\". Choose from: %s", chart->name,
        has_strength ? " and no attack or defence" : "", chart->labels->name,
        lua_tostring(lua, -1));
}

/* `at` is the place of the first option. NULL if the strengths or a parameter give the column. */
static const char *choose_column(lua_State *lua, const ump_chart_set *set, const ump_chart *chart,
                                 int at)
{
    bool has_strength = !lua_isnil(lua, at + ATTACK) || !lua_isnil(lua, at + DEFENCE);
    bool is_picked = params_for(lua, set)->column[UMP_ATTACKER] >= 0;
    /* A chart that follows may need the strengths. */
    if (chart->columns == UMP_NAMED && has_strength && set->count == 1 &&
        !ump_machine_of(lua)->frame->request->action->lists_charts) {
        if (ump_is_lookup(chart))
            ump_script_fail(lua, "the chart '%s' has one column, and takes no attack or defence",
                            chart->name);
        fail_for_column(lua, chart, true);
    }
    if (!lua_isnil(lua, at + COLUMN))
        return chart
            ->labels[name_at(lua, at + COLUMN, "column",
                             UMP_NAMES(chart->labels, chart->label_count))]
            .name;
    if (chart->columns == UMP_NAMED && !ump_is_lookup(chart) && !is_picked)
        fail_for_column(lua, chart, false);
    return NULL;
}

static double times_at(lua_State *lua, int index, const char *name)
{
    const ump_spec spec = {
        .name = name, .type = UMP_NUMBER, .min = 1, .max = UMP_LARGEST_MODIFIER * UMP_WHOLE};
    int times = ump_to_value(lua, index, &spec, "");
    return ump_given(times) ? (double)times / UMP_WHOLE : 0;
}

/* Returns the column. */
static int begin(lua_State *lua, const ump_chart_set *set, ump_chart_options *options, int at)
{
    const ump_chart *chart = options->chart;
    options->line = choose_line(lua, set, chart, at + LINE);
    options->column = choose_column(lua, set, chart, at);
    options->times[UMP_ATTACKER] = times_at(lua, at + ATTACK_TIMES, "attack_times");
    options->times[UMP_DEFENDER] = times_at(lua, at + DEFENCE_TIMES, "defence_times");
    if (set->modifier_count && params_for(lua, set)->flags[0] < 0)
        fail_unlisted(lua, set, "has named modifiers");
    bool needs_attack = !options->column && chart->columns != UMP_NAMED && !ump_is_lookup(chart);
    int attack = strength_at(lua, at + ATTACK, "attack", needs_attack);
    int defence =
        strength_at(lua, at + DEFENCE, "defence", needs_attack && chart->columns != UMP_BANDS);
    return ump_begin_combat(ump_machine_of(lua)->turn, set, attack, defence, options);
}

static bool has_cells(ump_key column)
{
    return column && !ump_column_is_blank(column);
}

/* Before the throw, so that the fault does not wait for one fall of the dice. */
static void check_can_apply(lua_State *lua, const ump_chart_set *chart)
{
    const ump_action_def *action = ump_machine_of(lua)->frame->request->action;
    bool has_effects = false;
    bool has_fields = false;
    for (int side = 0; side < UMP_SIDES; side++) {
        has_effects |= has_cells(chart->losses[side]) || has_cells(chart->states[side]);
        has_fields |= action->finish.losses[side] >= 0 || action->finish.states[side] >= 0;
    }
    if (!has_effects)
        ump_script_fail(
            lua,
            "apply = true needs a legend of losses or states, and the chart '%s' has none. "
            "Add one under it, headed as in 'legend,defender_losses', or leave out apply and use "
            "the result",
            chart->name);
    if (!has_fields)
        ump_script_fail(
            lua,
            "apply = true writes to fields such as defender_losses and defender_state, "
            "and the outcome of %s has none. Add one, or leave out apply and use the result",
            action->name);
}

static void apply(lua_State *lua, const ump_chart_set *chart, int result)
{
    ump_machine *machine = ump_machine_of(lua);
    const ump_finish *slots = &machine->frame->request->action->finish;
    const ump_chart_params *params = params_for(lua, chart);
    for (int side = 0; side < UMP_SIDES; side++) {
        const int written[] = {slots->losses[side], slots->states[side], params->retreats[side],
                               side == UMP_ATTACKER ? params->follow_up : params->return_result};
        for (int i = 0; i < UMP_LENGTH(written); i++) {
            if (written[i] < 0)
                continue;
            ump_slot_to_use(lua, written[i]);
            machine->frame->assigned |= 1U << written[i];
        }
    }
    ump_chart_apply(machine->turn, &chart->key, result);
    ump_script_carry_on(lua);
}

/* The chart's own mark for no effect is 0 among numbers. */
static const char no_effect[] = UMP_NO_EFFECT;

static bool read_whole(const char *result, long *number)
{
    enum { MOST_DIGITS = 9 };
    const char *digits = result + (*result == '+' || *result == '-');
    size_t count = strspn(digits, "0123456789");
    if (count == 0 || count > MOST_DIGITS || digits[count])
        return false;
    *number = strtol(result, NULL, 10);
    return true;
}

static bool gives_only_numbers(const ump_chart *chart)
{
    long number;
    bool has_number = false;
    const ump_result *result;
    for (int i = 0; (result = ump_chart_result(chart, i)); i++) {
        if (read_whole(result->text, &number))
            has_number = true;
        else if (strcmp(result->text, no_effect) != 0)
            return false;
    }
    return has_number;
}

/* The text of the cell, which a row that is for one chart alone has at the start of its name. */
static void push_result(lua_State *lua, const ump_chart_set *set, const ump_chart *start, int row)
{
    const char *text = set->legend->rows[row].name;
    const ump_chart *giver = start;
    UMP_EACH_CHART(chart, set) {
        const ump_result *result;
        for (int i = 0; set->count > 1 && (start->reach & ump_chart_bit(set, chart)) &&
                        (result = ump_chart_result(chart, i));
             i++) {
            if (result->legend_row == row) {
                text = result->text;
                giver = chart;
            }
        }
    }
    long number = 0;
    if (read_whole(text, &number) || (strcmp(text, no_effect) == 0 && gives_only_numbers(giver)))
        lua_pushinteger(lua, number);
    else
        lua_pushstring(lua, text);
}

bool ump_find_numbered_option(const ump_spec *spec, double number, int *value)
{
    long whole;
    int found = number == 0 ? ump_names_find_same(ump_spec_options(spec), no_effect) : -1;
    for (int i = 0; i < spec->option_count; i++)
        if (read_whole(spec->options[i].name, &whole) && (double)whole == number)
            found = i;
    if (found >= 0)
        *value = spec->options[found].value;
    return found >= 0;
}

static int size_of(const ump_chart_set *set)
{
    int size = set->legend->row_count;
    UMP_EACH_CHART(chart, set)
        size += set->count > 1 ? chart->width * chart->row_count : chart->width + chart->row_count;
    return size;
}

/* Gives the result and its row of the legend, and then the same for the last follow-up. */
int ump_call_chart(lua_State *lua)
{
    static const char *const keys[] = {"attack",   "defence",      "column",        "shift",
                                       "modifier", "by",           "apply",         "table",
                                       "line",     "attack_times", "defence_times", NULL};
    const ump_rules *rules = ump_machine_of(lua)->rules;
    const ump_chart_set *set = &rules->charts[lua_tointeger(lua, lua_upvalueindex(1))];
    ump_turn *turn = ump_turn_for_step(lua, "a chart");
    if (lua_gettop(lua) == 0)
        lua_newtable(lua);
    if (!lua_istable(lua, 1))
        ump_script_fail(
            lua, "a chart takes its options in curly brackets, as in charts.%s{modifier = 1}",
            set->name);
    int at = ump_push_options(lua, 1, "a chart", keys);
    if (!lua_isnil(lua, at + ITEM + 1))
        ump_script_fail(
            lua, "a chart has a value with no name. Only the throw's own name goes without one");
    const char *name = ump_text_or(lua, at + ITEM, "a throw's name", set->name);
    int shift = ump_whole_or(lua, at + SHIFT, "shift", -UMP_WIDEST_SHEET, UMP_WIDEST_SHEET, 0);
    int modifier = ump_whole_or(lua, at + MODIFIER, "modifier", -UMP_MOST_COUNT, UMP_MOST_COUNT, 0);
    bool applies = lua_toboolean(lua, at + APPLY);
    const ump_chart *chart = choose_chart(lua, set, at + TABLE);
    ump_chart_options options = {.chart = chart,
                                 .by = ump_text_or(lua, at + BY, "by", ump_usual_thrower(lua))};
    if (shift && chart->columns == UMP_NAMED && ump_is_lookup(chart))
        ump_script_fail(
            lua, "the chart '%s' has one column, and takes no shift. A modifier changes the row",
            chart->name);
    if (applies)
        check_can_apply(lua, set);
    else if (chart->fire != UMP_ATTACKER_ALONE)
        ump_script_fail(lua, "both sides fire on the chart '%s', so it needs apply = true",
                        chart->name);
    ump_use_instructions(lua, size_of(set));
    int column = begin(lua, set, &options, at);
    if (!ump_is_lookup(chart))
        column = ump_chart_shift(turn, &set->key, column, ump_max(shift, 0), ump_max(-shift, 0));
    int result = ump_chart_throw(turn, &set->key, column, modifier, name);
    ump_script_carry_on(lua);
    result = ump_min(result, set->legend->row_count - 1); /* the umpire's may be of another chart */
    if (applies)
        apply(lua, set, result);
    turn->combat.set = NULL; /* its options are Lua's strings */
    const int rows[] = {result, ump_follow_up_result(&turn->combat.volleys[UMP_ATTACKER])};
    int count = 0;
    for (; count < UMP_LENGTH(rows) && ump_given(rows[count]); count++) {
        push_result(lua, set, chart, rows[count]);
        ump_push_view(lua,
                      (ump_view){UMP_VIEW_OF_ROW, (int)(set->legend - rules->tables), rows[count]});
    }
    return 2 * count;
}
