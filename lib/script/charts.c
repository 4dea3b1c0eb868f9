/* A script's throw on a chart. */
#include "chart/chart.h"
#include "script/machine.h"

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

/* Gives the result, and its row of the legend. */
int ump_call_chart(lua_State *lua)
{
    static const char *const keys[] = {"attack",   "defence", "column", "shift",
                                       "modifier", "apply",   NULL};
    enum { ATTACK, DEFENCE, COLUMN, SHIFT, MODIFIER, APPLY, ITEM };
    const ump_rules *rules = ump_machine_of(lua)->rules;
    const ump_chart *chart = &rules->charts[lua_tointeger(lua, lua_upvalueindex(1))];
    ump_turn *turn = ump_turn_for_step(lua, "a chart");
    int at = ump_push_options(lua, 1, "a chart", keys);
    const char *name = ump_text_or(lua, at + ITEM, "a throw's name", NULL);
    int shift = ump_whole_or(lua, at + SHIFT, "shift", -UMP_WIDEST_SHEET, UMP_WIDEST_SHEET, 0);
    int modifier = ump_whole_or(lua, at + MODIFIER, "modifier", -UMP_MOST_COUNT, UMP_MOST_COUNT, 0);
    check_line_is_chosen(lua, chart);
    ump_use_instructions(lua, chart->width + chart->row_count);
    int column;
    if (lua_isnil(lua, at + COLUMN)) {
        int attack = strength_at(lua, at + ATTACK, "attack", true);
        column = ump_chart_column(
            turn, &chart->key, attack,
            strength_at(lua, at + DEFENCE, "defence", chart->columns != UMP_BANDS));
    } else {
        column = column_named(lua, chart, at + COLUMN);
    }
    column = ump_chart_shift(turn, &chart->key, column, ump_max(shift, 0), ump_max(-shift, 0));
    int result = ump_chart_throw(turn, &chart->key, column, modifier, name);
    ump_script_carry_on(lua);
    result =
        ump_min(result, chart->legend->row_count - 1); /* the umpire's may be of another chart */
    if (lua_toboolean(lua, at + APPLY))
        apply(lua, chart, result);
    lua_pushstring(lua, chart->legend->rows[result].name);
    ump_push_view(lua, (ump_view){UMP_VIEW_OF_ROW, (int)(chart->legend - rules->tables), result});
    return 2;
}
