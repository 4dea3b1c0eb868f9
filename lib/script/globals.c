/* A script's globals. To read one that was never given a value is an error, and not a silent nil.
 */
#include "script/machine.h"

static void push_globals(lua_State *lua)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, UMP_FIRST_CHUNK + ump_machine_of(lua)->frame->script);
    lua_getupvalue(lua, -1, 1);
    lua_remove(lua, -2);
}

/* A global that was given nil is known all the same, by a key that no name can be. */
static void push_mark(lua_State *lua, int name)
{
    lua_pushliteral(lua, " ");
    ump_push_as_text(lua, name);
    lua_concat(lua, 2);
}

static void refuse_name_of_outcome(lua_State *lua)
{
    const ump_frame *frame = ump_machine_of(lua)->frame;
    const char *name = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
    if (frame->has_begun && ump_names_find(ump_action_fields(frame->request->action), name) >= 0)
        ump_script_fail(lua,
                        "'%s =' does not change the outcome. Write 'out.%s =', or 'local %s ='",
                        name, name, name);
}

int ump_new_global(lua_State *lua)
{
    refuse_name_of_outcome(lua);
    if (lua_isnil(lua, 3)) {
        push_mark(lua, 2);
        lua_pushboolean(lua, true);
    }
    lua_rawset(lua, 1);
    return 0;
}

static void copy_names(lua_State *lua, int from, int to)
{
    for (lua_pushnil(lua); lua_istable(lua, from) && lua_next(lua, from); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || *lua_tostring(lua, -2) == ' ')
            continue;
        lua_pushvalue(lua, -2);
        lua_pushboolean(lua, true);
        lua_rawset(lua, to);
    }
}

int ump_unknown_global(lua_State *lua)
{
    enum { BUILT_INS = 1, NAME, GLOBALS, KNOWN };
    push_globals(lua);
    push_mark(lua, NAME);
    if (lua_istable(lua, GLOBALS) && lua_rawget(lua, GLOBALS) != LUA_TNIL)
        return 0;
    lua_settop(lua, GLOBALS);
    const char *name = ump_push_as_text(lua, NAME);
    lua_replace(lua, NAME);
    const ump_frame *frame = ump_machine_of(lua)->frame;
    if (frame->has_begun && ump_find_param(frame->request->action, name) >= 0)
        ump_script_fail(lua, "unknown name '%.*s'. Did you mean 'p.%.*s'?", UMP_QUOTED, name,
                        UMP_QUOTED, name);

    lua_newtable(lua);
    copy_names(lua, BUILT_INS, KNOWN);
    copy_names(lua, GLOBALS, KNOWN);
    lua_Debug caller;
    const char *local;
    for (int i = 1; lua_getstack(lua, 1, &caller) && (local = lua_getlocal(lua, &caller, i)); i++) {
        lua_pop(lua, 1);
        lua_pushboolean(lua, true);
        if (*local == '(')
            lua_pop(lua, 1);
        else
            lua_setfield(lua, KNOWN, local);
    }
    return ump_fail_for_missing_key(lua, KNOWN, "name", name);
}
