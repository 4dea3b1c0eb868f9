/* Exact odds run one action very many times. Its function need not be made afresh for each if it
 * has nowhere to keep anything: it uses none of the script's own names, and has set no global. */
#include "script/machine.h"

static bool may_reuse(const ump_machine *machine)
{
    return machine->turn->exact && machine->depth == 1;
}

static bool is_empty_table(lua_State *lua, int index)
{
    index = lua_absindex(lua, index);
    lua_pushnil(lua);
    return lua_istable(lua, index) && !lua_next(lua, index);
}

static bool reuse(lua_State *lua, const ump_machine *machine, int chunk)
{
    ump_frame *frame = machine->frame;
    if (!may_reuse(machine) || machine->kept_action != frame->request->action ||
        machine->kept_script != frame->script)
        return false;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, UMP_KEPT_GLOBALS);
    if (!is_empty_table(lua, -1))
        return false;
    lua_setupvalue(lua, chunk, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, UMP_KEPT_FUNCTION);
    frame->has_begun = true;
    return true;
}

/* The function is on top of the stack, and stays there. */
static void keep_if_plain(lua_State *lua, ump_machine *machine, int chunk)
{
    int function = lua_gettop(lua);
    if (!may_reuse(machine) || machine->frame->has_read_figure || !lua_isfunction(lua, function) ||
        lua_iscfunction(lua, function) || !lua_getupvalue(lua, function, 1) ||
        lua_getupvalue(lua, function, 2) || !is_empty_table(lua, function + 1) ||
        lua_upvalueid(lua, function, 1) != lua_upvalueid(lua, chunk, 1)) {
        lua_settop(lua, function);
        return;
    }
    machine->kept_action = NULL; /* in case memory runs out between these */
    lua_rawseti(lua, LUA_REGISTRYINDEX, UMP_KEPT_GLOBALS);
    lua_pushvalue(lua, function);
    lua_rawseti(lua, LUA_REGISTRYINDEX, UMP_KEPT_FUNCTION);
    machine->kept_action = machine->frame->request->action;
    machine->kept_script = machine->frame->script;
}

void ump_push_action_function(lua_State *lua)
{
    ump_machine *machine = ump_machine_of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, UMP_FIRST_CHUNK + machine->frame->script);
    int chunk = lua_gettop(lua);
    if (reuse(lua, machine, chunk))
        return;
    lua_pushnil(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, UMP_WANTED_FUNCTION);
    ump_begin_script(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, UMP_WANTED_FUNCTION);
    keep_if_plain(lua, machine, chunk);
}
