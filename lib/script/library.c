/* The short list of Lua's own functions that a script has. Each is bounded in its work, and gives
 * the same result everywhere. */
#include "script/machine.h"

#include <lualib.h>
#include <math.h>
#include <stdlib.h>

/* Lua sorts a longer list round a pivot that it takes from the clock. */
enum { LONGEST_SORTED = 100, LONGEST_LIST = 10000, MOST_NAMES = 200 };

const char *ump_push_as_text(lua_State *lua, int index)
{
    double number = lua_tonumber(lua, index);
    if (lua_type(lua, index) == LUA_TSTRING || lua_isinteger(lua, index)) {
        lua_pushvalue(lua, index);
    } else if (lua_type(lua, index) != LUA_TNUMBER) {
        lua_pushstring(lua, lua_isnil(lua, index) ? "nil" : ump_kind_of_value(lua, index));
    } else if (fabs(number) < 1e15 && number == floor(number)) {
        lua_pushinteger(lua, (lua_Integer)number);
    } else if (isnan(number)) {
        lua_pushliteral(lua, "nan");
    } else {
        lua_pushnumber(lua, number);
    }
    return lua_tostring(lua, -1);
}

static int to_string(lua_State *lua)
{
    lua_settop(lua, 1);
    ump_push_as_text(lua, 1);
    return 1;
}

static int type_of(lua_State *lua)
{
    luaL_checkany(lua, 1);
    lua_pushstring(lua, lua_isuserdata(lua, 1) ? "table" : luaL_typename(lua, 1));
    return 1;
}

/* A key of a plain table, which must stay alive meanwhile. */
typedef struct key {
    const char *text; /* NULL for a number */
    double number;
    lua_Integer place;
} key;

static int compare_keys(const void *left, const void *right)
{
    const key *a = left;
    const key *b = right;
    if (a->text && b->text)
        return strcmp(a->text, b->text);
    return a->text || b->text ? (a->text ? 1 : -1)
                              : (a->number > b->number) - (a->number < b->number);
}

/* Numbers and then names, each in rising order, since Lua's own order differs from run to run. */
static void push_sorted_keys(lua_State *lua, int table)
{
    lua_Integer count = 0;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_pop(lua, 1);
        if (lua_type(lua, -1) != LUA_TSTRING && lua_type(lua, -1) != LUA_TNUMBER)
            ump_script_fail(lua, "pairs takes a table whose keys are names or numbers");
        ump_use_instructions(lua, 10);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, ++count);
    }
    key *keys = lua_newuserdatauv(lua, (size_t)count * sizeof *keys, 0);
    for (lua_Integer i = 0; i < count; i++) {
        bool is_text = lua_rawgeti(lua, -2, i + 1) == LUA_TSTRING;
        keys[i] = (key){is_text ? lua_tostring(lua, -1) : NULL, is_text ? 0 : lua_tonumber(lua, -1),
                        i + 1};
        lua_pop(lua, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        lua_rawgeti(lua, -3, keys[i].place);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_replace(lua, -3);
    lua_pop(lua, 1);
}

/* Its upvalues are the table, its keys, the place reached, and whether to give places for keys. */
static int next_in_order(lua_State *lua)
{
    lua_Integer place = lua_tointeger(lua, lua_upvalueindex(3)) + 1;
    lua_pushinteger(lua, place);
    lua_copy(lua, -1, lua_upvalueindex(3));
    if (lua_rawgeti(lua, lua_upvalueindex(2), place) == LUA_TNIL)
        return 1;
    lua_pushvalue(lua, -1);
    lua_gettable(lua, lua_upvalueindex(1));
    if (lua_toboolean(lua, lua_upvalueindex(4)))
        lua_remove(lua, -2);
    return 2;
}

static int go_through(lua_State *lua, bool by_place)
{
    lua_settop(lua, 1);
    if (lua_isuserdata(lua, 1))
        ump_push_view_keys(lua, 1);
    else if (lua_istable(lua, 1))
        push_sorted_keys(lua, 1);
    else
        ump_script_fail(lua, "%s takes a table, but is given %s", by_place ? "ipairs" : "pairs",
                        ump_kind_of_value(lua, 1));
    lua_pushinteger(lua, 0);
    lua_pushboolean(lua, by_place);
    lua_pushcclosure(lua, next_in_order, 4);
    return 1;
}

static int pairs(lua_State *lua)
{
    return go_through(lua, false);
}

/* Calls the function of Lua's own that is the upvalue. */
static int pass_on(lua_State *lua)
{
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

static int ipairs(lua_State *lua)
{
    return lua_istable(lua, 1) ? pass_on(lua) : go_through(lua, true);
}

/* A table with gaps can claim any length, and no hook stops a loop in C. */
static int on_list_of(lua_State *lua, int longest)
{
    if (!lua_istable(lua, 1) || lua_rawlen(lua, 1) > (lua_Unsigned)longest)
        ump_script_fail(lua, "this function takes a list of your own, with at most %d items",
                        longest);
    ump_use_instructions(lua, 1 + (int)lua_rawlen(lua, 1) / 4);
    return pass_on(lua);
}

static int on_list(lua_State *lua)
{
    return on_list_of(lua, LONGEST_LIST);
}

static int on_short_list(lua_State *lua)
{
    return on_list_of(lua, LONGEST_SORTED);
}

/* Neither "%p" nor a table may show an address. */
static int format(lua_State *lua)
{
    const char *at = ump_to_text(lua, 1, "a format");
    ump_use_instructions(lua, 20 * lua_gettop(lua));
    while ((at = strchr(at, '%'))) {
        at += 1 + strspn(at + 1, "-+ #0123456789.");
        if (!*at || !strchr("%difgs", *at++))
            ump_script_fail(lua, "a format may have only %%d, %%f, %%g, %%s and %%%%");
    }
    for (int i = 2; i <= lua_gettop(lua); i++) {
        if (lua_type(lua, i) != LUA_TNUMBER || isnan(lua_tonumber(lua, i))) {
            ump_push_as_text(lua, i);
            lua_replace(lua, i);
        }
    }
    return pass_on(lua);
}

void ump_drop_trailing_row(lua_State *lua)
{
    if (lua_gettop(lua) > 1 && lua_isuserdata(lua, -1))
        lua_pop(lua, 1);
}

static int on_numbers(lua_State *lua)
{
    ump_drop_trailing_row(lua);
    return pass_on(lua);
}

typedef struct pick {
    const char *name;
    lua_CFunction guard; /* or NULL to take it as it is */
} pick;

/* Adds some of a standard library to the table on top of the stack. */
static void take_from(lua_State *lua, lua_CFunction open, const pick *picks)
{
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
    for (; picks->name; picks++) {
        lua_getfield(lua, -1, picks->name);
        if (picks->guard)
            lua_pushcclosure(lua, picks->guard, 1);
        lua_setfield(lua, -3, picks->name);
    }
    lua_pop(lua, 1);
}

static void add_library(lua_State *lua, const char *name, lua_CFunction open, const pick *picks)
{
    ump_push_view(lua, (ump_view){.kind = UMP_VIEW_OF_LIBRARY});
    lua_newtable(lua);
    take_from(lua, open, picks);
    lua_setiuservalue(lua, -2, 1);
    lua_setfield(lua, -2, name);
}

static void add_view(lua_State *lua, const char *name, ump_view_kind kind)
{
    ump_push_view(lua, (ump_view){.kind = kind});
    lua_setfield(lua, -2, name);
}

void ump_push_built_ins(lua_State *lua)
{
    static const luaL_Reg own[] = {
        {"pairs", pairs}, {"tostring", to_string}, {"type", type_of}, {NULL, NULL}};
    static const pick base[] = {{"ipairs", ipairs},
                                {"assert", NULL},
                                {"error", NULL},
                                {"tonumber", on_numbers},
                                {NULL, NULL}};
    static const pick math[] = {{"abs", NULL},  {"ceil", NULL},      {"floor", NULL},
                                {"huge", NULL}, {"max", on_numbers}, {"min", on_numbers},
                                {"sqrt", NULL}, {NULL, NULL}};
    static const pick string[] = {{"format", format}, {"len", NULL},   {"lower", NULL},
                                  {"sub", NULL},      {"upper", NULL}, {NULL, NULL}};
    static const pick table[] = {{"concat", on_list},
                                 {"insert", on_list},
                                 {"remove", on_list},
                                 {"sort", on_short_list},
                                 {NULL, NULL}};
    lua_newtable(lua);
    luaL_setfuncs(lua, own, 0);
    luaL_setfuncs(lua, ump_throw_functions, 0);
    luaL_setfuncs(lua, ump_step_functions, 0);
    take_from(lua, luaopen_base, base);
    add_library(lua, "math", luaopen_math, math);
    add_library(lua, "string", luaopen_string, string);
    add_library(lua, "table", luaopen_table, table);
    add_view(lua, "figures", UMP_VIEW_OF_FIGURES);
    add_view(lua, "tables", UMP_VIEW_OF_TABLES);
    add_view(lua, "charts", UMP_VIEW_OF_CHARTS);
    add_view(lua, "actions", UMP_VIEW_OF_ACTIONS);

    /* A string reaches its library through its metatable, which must lead to ours. */
    lua_pushliteral(lua, "");
    lua_newtable(lua);
    lua_getfield(lua, -3, "string");
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
}

int ump_fail_for_missing_key(lua_State *lua, int table, const char *kind, const char *name)
{
    const char *names[MOST_NAMES];
    int count = 0;
    push_sorted_keys(lua, lua_absindex(lua, table));
    for (lua_Integer i = 1; count < MOST_NAMES && lua_rawgeti(lua, -1, i) != LUA_TNIL; i++) {
        if (lua_type(lua, -1) == LUA_TSTRING)
            names[count++] = lua_tostring(lua, -1);
        lua_pop(lua, 1);
    }
    return ump_script_fail_unknown(lua, kind, name, UMP_NAMES(names, count));
}
