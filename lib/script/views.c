/* What a script looks things up in: p, out, figures, tables, charts and actions. A name that is not
 * there is an error, and each figure that is read gives the ruling its basis. */
#include "chart/set.h"
#include "script/lint.h"
#include "script/machine.h"

static const char *const view_names[] = {"p",     "out",    "figures", "tables",   "a table",
                                         "a row", "charts", "actions", "a library"};

void ump_push_view(lua_State *lua, ump_view view)
{
    *(ump_view *)lua_newuserdatauv(lua, sizeof view, view.kind == UMP_VIEW_OF_LIBRARY) = view;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, UMP_VIEW_METATABLE);
    lua_setmetatable(lua, -2);
}

static int find(lua_State *lua, const char *kind, ump_names names, const char *name)
{
    int found = ump_names_find(names, name);
    return found < 0 ? ump_script_fail_unknown(lua, kind, name, names) : found;
}

static void push_entry(lua_State *lua, const ump_entry *entry)
{
    int value = ump_turn_read(ump_machine_of(lua)->turn, entry);
    ump_machine_of(lua)->frame->has_read_figure = true;
    ump_script_carry_on(lua);
    ump_push_value(lua, entry->spec, value);
}

/* The figure "howitzer.hit_on" is also howitzer_hit_on, and hit_on within howitzer. */
static void push_figure(lua_State *lua, const ump_view *view, const char *name)
{
    const ump_rules *rules = ump_machine_of(lua)->rules;
    const char *group = view->part ? rules->figures[view->index].spec.name : "";
    int member = -1;
    for (int i = 0; i < rules->figure_count; i++) {
        const char *key = rules->figures[i].spec.name;
        const char *rest = strncmp(key, group, (size_t)view->part) == 0
                               ? ump_after_script_name(key + view->part, name)
                               : NULL;
        if (rest && !*rest) {
            push_entry(lua, rules->figures[i].entries);
            return;
        }
        member = rest && *rest == '.' ? i : member;
    }
    if (member >= 0) {
        ump_push_view(lua,
                      (ump_view){UMP_VIEW_OF_FIGURES, member, view->part + (int)strlen(name) + 1});
        return;
    }
    lua_pushlstring(lua, group, (size_t)view->part);
    lua_pushstring(lua, name);
    lua_concat(lua, 2);
    ump_names names = UMP_NAMES(rules->figures, rules->figure_count);
    push_entry(lua, rules->figures[find(lua, "figure", names, lua_tostring(lua, -1))].entries);
}

/* A row may have a number for its name. */
static void push_row(lua_State *lua, const ump_view *view)
{
    const ump_table *table = &ump_machine_of(lua)->rules->tables[view->index];
    bool is_number = lua_type(lua, 2) == LUA_TNUMBER;
    if (!is_number && lua_type(lua, 2) != LUA_TSTRING)
        ump_script_fail(lua, "a row of %s is looked up by %s, and not by its name", table->name,
                        ump_kind_of_value(lua, 2));
    const char *name = ump_push_as_text(lua, 2);
    ump_use_instructions(lua, table->row_count);
    ump_push_view(lua, (ump_view){UMP_VIEW_OF_ROW, view->index,
                                  find(lua, "row", ump_table_rows(table), name)});
}

static void push_cell(lua_State *lua, const ump_view *view, const char *name)
{
    const ump_table *table = &ump_machine_of(lua)->rules->tables[view->index];
    if (strcmp(name, "name") == 0 && ump_names_find(ump_table_columns(table), name) < 0)
        lua_pushstring(lua, table->rows[view->part].name);
    else
        push_entry(lua, &table->columns[find(lua, "column", ump_table_columns(table), name)]
                             .entries[view->part]);
}

static void push_function(lua_State *lua, lua_CFunction function, int place)
{
    lua_pushinteger(lua, place);
    lua_pushcclosure(lua, function, 1);
}

static void push_from_library(lua_State *lua, const char *name)
{
    lua_getiuservalue(lua, 1, 1);
    if (lua_getfield(lua, -1, name) == LUA_TNIL)
        ump_fail_for_missing_key(lua, -2, "function", name);
}

static int get(lua_State *lua)
{
    const ump_view *view = lua_touserdata(lua, 1);
    const ump_machine *machine = ump_machine_of(lua);
    const ump_rules *rules = machine->rules;
    const ump_action_def *action = machine->frame->request->action;
    if (view->kind == UMP_VIEW_OF_TABLE) {
        push_row(lua, view);
        return 1;
    }
    if (lua_type(lua, 2) != LUA_TSTRING)
        ump_script_fail(lua, "%s is looked up by %s, and not by a name", view_names[view->kind],
                        ump_kind_of_value(lua, 2));
    const char *name = lua_tostring(lua, 2);
    int slot;
    switch (view->kind) {
    case UMP_VIEW_OF_PARAMS:
        ump_push_param(lua, ump_find_script_param(lua, action, name));
        break;
    case UMP_VIEW_OF_OUTCOME:
        slot = ump_find_slot(lua, action, name);
        ump_push_slot(lua, action, slot, *ump_slot_to_use(lua, slot));
        break;
    case UMP_VIEW_OF_FIGURES:
        push_figure(lua, view, name);
        break;
    case UMP_VIEW_OF_TABLES:
        ump_push_view(
            lua,
            (ump_view){UMP_VIEW_OF_TABLE,
                       find(lua, "table", UMP_NAMES(rules->tables, rules->table_count), name), 0});
        break;
    case UMP_VIEW_OF_ROW:
        push_cell(lua, view, name);
        break;
    case UMP_VIEW_OF_CHARTS:
        push_function(lua, ump_call_chart,
                      find(lua, "chart", UMP_NAMES(rules->charts, rules->chart_count), name));
        break;
    case UMP_VIEW_OF_ACTIONS:
        push_function(lua, ump_call_action,
                      find(lua, "action", UMP_NAMES(rules->actions, rules->action_count), name));
        break;
    default:
        push_from_library(lua, name);
    }
    return 1;
}

static void define_action(lua_State *lua, const char *name)
{
    ump_machine *machine = ump_machine_of(lua);
    const ump_rules *rules = machine->rules;
    const ump_frame *frame = machine->frame;
    int action = find(lua, "action", UMP_NAMES(rules->actions, rules->action_count), name);
    if (frame->has_begun || !lua_isfunction(lua, 3) || action >= 64)
        ump_script_fail(
            lua, "an action is defined outside any other, as in: function actions.%s(p, out)",
            name);
    if (machine->depth == 0 && machine->defines[frame->script] >> action & 1)
        ump_script_fail(lua, "actions.%s is defined twice", name);
    if (machine->depth == 0)
        machine->defines[frame->script] |= UINT64_C(1) << action;
    else if (&rules->actions[action] == frame->request->action)
        lua_rawseti(lua, LUA_REGISTRYINDEX, UMP_WANTED_FUNCTION);
}

static int set(lua_State *lua)
{
    const ump_view *view = lua_touserdata(lua, 1);
    const ump_action_def *action = ump_machine_of(lua)->frame->request->action;
    if (view->kind != UMP_VIEW_OF_PARAMS && view->kind != UMP_VIEW_OF_OUTCOME &&
        view->kind != UMP_VIEW_OF_ACTIONS)
        ump_script_fail(
            lua,
            "a script cannot change %s. Work on a copy of the value, as in: local needed = ...",
            view_names[view->kind]);
    const char *name = ump_to_text(lua, 2, "a name");
    if (view->kind == UMP_VIEW_OF_PARAMS)
        ump_change_param(lua, ump_find_script_param(lua, action, name));
    else if (view->kind == UMP_VIEW_OF_OUTCOME)
        ump_set_slot(lua, ump_find_slot(lua, action, name));
    else
        define_action(lua, name);
    return 0;
}

static ump_names keys_of(const ump_machine *machine, const ump_view *view)
{
    const ump_rules *rules = machine->rules;
    const ump_action_def *action = machine->frame->request->action;
    switch (view->kind) {
    case UMP_VIEW_OF_PARAMS:
        return UMP_NAMES(action->params, action->param_count);
    case UMP_VIEW_OF_OUTCOME:
        return ump_action_fields(action);
    case UMP_VIEW_OF_FIGURES:
        return UMP_NAMES(rules->figures, view->part ? 0 : rules->figure_count);
    case UMP_VIEW_OF_TABLES:
        return UMP_NAMES(rules->tables, rules->table_count);
    case UMP_VIEW_OF_TABLE:
        return ump_table_rows(&rules->tables[view->index]);
    case UMP_VIEW_OF_ROW:
        return ump_table_columns(&rules->tables[view->index]);
    case UMP_VIEW_OF_CHARTS:
        return UMP_NAMES(rules->charts, rules->chart_count);
    default:
        return UMP_NAMES(rules->actions,
                         view->kind == UMP_VIEW_OF_ACTIONS ? rules->action_count : 0);
    }
}

void ump_push_view_keys(lua_State *lua, int index)
{
    ump_names keys = keys_of(ump_machine_of(lua), lua_touserdata(lua, index));
    ump_use_instructions(lua, keys.count);
    lua_createtable(lua, keys.count, 0);
    for (int i = 0; i < keys.count; i++) {
        lua_pushstring(lua, ump_names_at(keys, i));
        lua_rawseti(lua, -2, i + 1);
    }
}

static int count_keys(lua_State *lua)
{
    lua_pushinteger(lua, keys_of(ump_machine_of(lua), lua_touserdata(lua, 1)).count);
    return 1;
}

/* So that two lookups of one row are equal. */
static int are_same(lua_State *lua)
{
    const ump_view *a = lua_touserdata(lua, 1);
    const ump_view *b = lua_touserdata(lua, 2);
    lua_pushboolean(lua, a->kind == b->kind && a->index == b->index && a->part == b->part &&
                             a->kind != UMP_VIEW_OF_LIBRARY);
    return 1;
}

void ump_make_view_metatable(lua_State *lua)
{
    static const luaL_Reg methods[] = {{"__index", get},
                                       {"__newindex", set},
                                       {"__len", count_keys},
                                       {"__eq", are_same},
                                       {NULL, NULL}};
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    lua_pushliteral(lua, "table");
    lua_setfield(lua, -2, "__name");
    lua_rawseti(lua, LUA_REGISTRYINDEX, UMP_VIEW_METATABLE);
}
