/* A script's throw on a chart. */
#include "chart/chart.h"
#include "script/machine.h"

#include <stdlib.h>

enum { ATTACK, DEFENCE, COLUMN, SHIFT, MODIFIER, BY, APPLY, ITEM };

static int strength_at(lua_State *lua, int index, const char *name, bool is_needed)
{
    const ump_spec spec = {.name = name, .type = UMP_NUMBER, .max = UMP_MOST_COUNT * UMP_WHOLE};
    int strength = ump_to_value(lua, index, &spec, "");
    if (!ump_given(strength) && is_needed)
        ump_script_fail(lua, "this chart needs the %s, or else a column", name);
    return strength;
}

static void check_line_is_chosen(lua_State *lua, const ump_chart *chart)
{
    const ump_action_def *action = ump_machine_of(lua)->frame->request->action;
    bool is_chosen = chart->line_count == 1;
    for (int i = 0; i < action->param_count; i++)
        is_chosen |= action->params[i].spec.options == chart->lines;
    if (!is_chosen)
        ump_script_fail(lua,
                        "the chart has several header lines, so %s needs a parameter with "
                        "{\"from\": \"%s.lines\"}",
                        action->name, chart->name);
}

static int column_named(lua_State *lua, const ump_chart *chart, int index)
{
    const char *label = ump_push_as_text(lua, index);
    if (chart->line_count > 1)
        ump_script_fail(lua,
                        "a chart with several header lines takes its column from the strengths");
    ump_names labels = UMP_NAMES(chart->headings, chart->width);
    int column = ump_names_find(labels, label);
    return column < 0 ? ump_script_fail_unknown(lua, "column", label, labels) : column;
}

static bool is_picked_by_param(lua_State *lua, const ump_chart *chart)
{
    const ump_request *request = ump_machine_of(lua)->turn->request;
    for (int i = 0; i < request->action->param_count; i++)
        if (request->action->params[i].spec.options == chart->labels)
            return ump_given(request->values[i]);
    return false;
}

static int fail_for_column(lua_State *lua, const ump_chart *chart, bool has_strength)
{
    luaL_Buffer choices;
    luaL_buffinit(lua, &choices);
    for (int i = 0; i < chart->width; i++) {
        luaL_addstring(&choices, i ? ", " : "");
        luaL_addstring(&choices, chart->headings[i].label);
    }
    luaL_pushresult(&choices);
    return ump_script_fail(
        lua, "the chart '%s' needs a column%s, as in column = \"%s\". Choose from: %s", chart->name,
        has_strength ? " and no attack or defence" : "", chart->headings[0].label,
        lua_tostring(lua, -1));
}

/* `at` is the place of the first option. */
static int find_column(lua_State *lua, const ump_chart *chart, int at)
{
    ump_turn *turn = ump_machine_of(lua)->turn;
    bool has_strength = !lua_isnil(lua, at + ATTACK) || !lua_isnil(lua, at + DEFENCE);
    if (chart->columns == UMP_NAMED && has_strength)
        return ump_is_lookup(chart)
                   ? ump_script_fail(
                         lua, "the chart '%s' has one column, and takes no attack or defence",
                         chart->name)
                   : fail_for_column(lua, chart, true);
    if (!lua_isnil(lua, at + COLUMN))
        return column_named(lua, chart, at + COLUMN);
    if (ump_is_lookup(chart))
        return 0;
    if (chart->columns == UMP_NAMED)
        return is_picked_by_param(lua, chart)
                   ? ump_chart_column(turn, &chart->key, UMP_UNSET, UMP_UNSET)
                   : fail_for_column(lua, chart, false);
    int attack = strength_at(lua, at + ATTACK, "attack", true);
    return ump_chart_column(turn, &chart->key, attack,
                            strength_at(lua, at + DEFENCE, "defence", chart->columns != UMP_BANDS));
}

static bool has_cells(ump_key column)
{
    return column && !ump_column_is_blank(column);
}

/* Before the throw, so that the fault does not wait for one fall of the dice. */
static void check_can_apply(lua_State *lua, const ump_chart *chart)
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

static void apply(lua_State *lua, const ump_chart *chart, int result)
{
    ump_machine *machine = ump_machine_of(lua);
    const ump_finish *slots = &machine->frame->request->action->finish;
    for (int side = 0; side < UMP_SIDES; side++) {
        const int written[] = {slots->losses[side], slots->states[side]};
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

/* The chart's own mark for no effect, which is 0 among numbers. */
static const char no_effect[] = "-";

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

static bool gives_only_numbers(const ump_table *legend)
{
    long number;
    for (int row = 0; row < legend->row_count; row++)
        if (strcmp(legend->rows[row].name, no_effect) != 0 &&
            !read_whole(legend->rows[row].name, &number))
            return false;
    return legend->row_count > 1;
}

static void push_result(lua_State *lua, const ump_table *legend, int row)
{
    const char *result = legend->rows[row].name;
    long number = 0;
    if (read_whole(result, &number) ||
        (strcmp(result, no_effect) == 0 && gives_only_numbers(legend)))
        lua_pushinteger(lua, number);
    else
        lua_pushstring(lua, result);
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

/* Gives the result, and its row of the legend. */
int ump_call_chart(lua_State *lua)
{
    static const char *const keys[] = {"attack",   "defence", "column", "shift",
                                       "modifier", "by",      "apply",  NULL};
    const ump_rules *rules = ump_machine_of(lua)->rules;
    const ump_chart *chart = &rules->charts[lua_tointeger(lua, lua_upvalueindex(1))];
    ump_turn *turn = ump_turn_for_step(lua, "a chart");
    if (lua_gettop(lua) == 0)
        lua_newtable(lua);
    if (!lua_istable(lua, 1))
        ump_script_fail(
            lua, "a chart takes its options in curly brackets, as in charts.%s{modifier = 1}",
            chart->name);
    int at = ump_push_options(lua, 1, "a chart", keys);
    if (!lua_isnil(lua, at + ITEM + 1))
        ump_script_fail(
            lua, "a chart has a value with no name. Only the throw's own name goes without one");
    const char *name = ump_text_or(lua, at + ITEM, "a throw's name", chart->name);
    const char *by = ump_text_or(lua, at + BY, "by", ump_usual_thrower(lua));
    int shift = ump_whole_or(lua, at + SHIFT, "shift", -UMP_WIDEST_SHEET, UMP_WIDEST_SHEET, 0);
    int modifier = ump_whole_or(lua, at + MODIFIER, "modifier", -UMP_MOST_COUNT, UMP_MOST_COUNT, 0);
    bool applies = lua_toboolean(lua, at + APPLY);
    if (shift && chart->columns == UMP_NAMED && ump_is_lookup(chart))
        ump_script_fail(
            lua, "the chart '%s' has one column, and takes no shift. A modifier changes the row",
            chart->name);
    check_line_is_chosen(lua, chart);
    if (applies)
        check_can_apply(lua, chart);
    ump_use_instructions(lua, chart->width + chart->row_count + chart->legend->row_count);
    int column = find_column(lua, chart, at);
    if (!ump_is_lookup(chart))
        column = ump_chart_shift(turn, &chart->key, column, ump_max(shift, 0), ump_max(-shift, 0));
    int result = ump_chart_throw_by(turn, &chart->key, column, modifier, name, by);
    ump_script_carry_on(lua);
    result =
        ump_min(result, chart->legend->row_count - 1); /* the umpire's may be of another chart */
    if (applies)
        apply(lua, chart, result);
    push_result(lua, chart->legend, result);
    ump_push_view(lua, (ump_view){UMP_VIEW_OF_ROW, (int)(chart->legend - rules->tables), result});
    return 2;
}
