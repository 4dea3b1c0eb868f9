#include "script/fingerprint.h"

#include "script/machine.h"

/* What has been met is both a set and a queue, so no walk goes deep. */
struct walk {
    lua_State *lua;
    int met;
    lua_Integer count;
};

static uint64_t mix(uint64_t a, uint64_t b)
{
    a ^= ump_splitmix64(&b);
    return ump_splitmix64(&a);
}

/* Pops a value. If it is a table or a function that is new, it joins the queue. */
static uint64_t take_value(struct walk *walk)
{
    lua_State *lua = walk->lua;
    int type = lua_type(lua, -1);
    uint64_t bits = (uintptr_t)lua_topointer(lua, -1) + (uint64_t)lua_toboolean(lua, -1);
    if (type == LUA_TNUMBER) {
        double number = lua_tonumber(lua, -1);
        memcpy(&bits, &number, sizeof bits);
    }
    lua_pushvalue(lua, -1);
    if ((type == LUA_TTABLE || type == LUA_TFUNCTION) && lua_rawget(lua, walk->met) == LUA_TNIL) {
        lua_pushvalue(lua, -2);
        lua_rawseti(lua, walk->met, ++walk->count);
        lua_pushvalue(lua, -2);
        lua_pushboolean(lua, true);
        lua_rawset(lua, walk->met);
    }
    lua_pop(lua, 2);
    ump_use_instructions(lua, 2);
    return mix(bits, (uint64_t)type);
}

static uint64_t sum_of_members(struct walk *walk, int holder)
{
    lua_State *lua = walk->lua;
    uint64_t sum = 0;
    if (lua_isfunction(lua, holder)) {
        for (int i = 1; lua_getupvalue(lua, holder, i); i++)
            sum += mix((uint64_t)i, take_value(walk));
        return sum;
    }
    for (lua_pushnil(lua); lua_next(lua, holder);) {
        uint64_t value = take_value(walk);
        lua_pushvalue(lua, -1);
        sum += mix(take_value(walk), value);
    }
    return sum;
}

uint64_t ump_fingerprint(lua_State *lua, int function)
{
    ump_reserve_stack(lua, LUA_MINSTACK);
    lua_createtable(lua, 8, 8);
    struct walk walk = {lua, lua_gettop(lua), 0};
    lua_pushvalue(lua, function);
    uint64_t sum = take_value(&walk);
    for (lua_Integer next = 1; next <= walk.count; next++) {
        lua_rawgeti(lua, walk.met, next);
        sum += mix((uintptr_t)lua_topointer(lua, -1), sum_of_members(&walk, walk.met + 1));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return sum;
}
