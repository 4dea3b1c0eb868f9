/* Values as a script sees them: plain numbers, booleans and words. */
#include "script/machine.h"

#include <math.h>

enum { D6 = 6, MOST_OPTIONS = 24 };

const char *ump_kind_of_value(lua_State *lua, int index)
{
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
        return "nothing (nil)";
    case LUA_TBOOLEAN:
        return lua_toboolean(lua, index) ? "true" : "false";
    case LUA_TNUMBER:
        return "a number";
    case LUA_TSTRING:
        return "text";
    case LUA_TFUNCTION:
        return "a function";
    default:
        return "a table";
    }
}

static void push_faces(lua_State *lua, int faces)
{
    lua_Integer count = 0;
    lua_newtable(lua);
    for (int face = 1; face <= D6; face++) {
        if (!ump_has_face(faces, face))
            continue;
        lua_pushinteger(lua, face);
        lua_rawseti(lua, -2, ++count);
    }
}

void ump_push_value(lua_State *lua, const ump_spec *spec, int value)
{
    int scale = ump_spec_scale(spec);
    const char *word = spec->option_count && ump_given(value) ? ump_value_word(spec, value) : NULL;
    if (!ump_given(value))
        lua_pushnil(lua);
    else if (word)
        lua_pushstring(lua, word);
    else if (ump_is_amount(spec, value))
        lua_pushstring(lua, ump_write_amount(value, (char[UMP_AMOUNT_TEXT]){0}));
    else if (spec->type == UMP_FLAG)
        lua_pushboolean(lua, value);
    else if (spec->type == UMP_FACES)
        push_faces(lua, value);
    else if (value % scale == 0)
        lua_pushinteger(lua, value / scale);
    else
        lua_pushnumber(lua, (double)value / scale);
}

static bool read_value(lua_State *lua, int index, const ump_spec *spec, int *value,
                       ump_error **fault)
{
    bool takes_number =
        spec->type != UMP_FLAG && spec->type != UMP_CHOICE && spec->type != UMP_FACES;
    if (lua_type(lua, index) == LUA_TNUMBER && takes_number)
        return ump_value_convert(spec, lua_tonumber(lua, index), value, NULL, fault);
    if (lua_type(lua, index) == LUA_TNUMBER && spec->type == UMP_CHOICE)
        return ump_find_numbered_option(spec, lua_tonumber(lua, index), value);
    if (lua_type(lua, index) == LUA_TSTRING)
        return ump_value_parse(spec, lua_tostring(lua, index), value, NULL, fault);
    *value = lua_toboolean(lua, index);
    return lua_isboolean(lua, index) && spec->type == UMP_FLAG;
}

int ump_to_value(lua_State *lua, int index, const ump_spec *spec, const char *owner)
{
    int value = UMP_UNSET;
    if (lua_isnil(lua, index) || read_value(lua, index, spec, &value, NULL))
        return value;
    ump_error *fault = NULL;
    ump_text valid = {0};
    read_value(lua, index, spec, &value, &fault);
    ump_spec_write(spec, &valid);
    bool is_fraction = lua_type(lua, index) == LUA_TNUMBER && fault &&
                       strstr(ump_error_message(fault), "not a whole number");
    ump_turn *turn = ump_machine_of(lua)->turn;
    if (valid.failed || ump_lacks_memory(fault))
        ump_turn_fail(turn, UMP_ERROR_MEMORY, "out of memory");
    else if (fault)
        ump_turn_fail(turn, UMP_ERROR_RULESET, "%s%s: %s%s", owner, spec->name,
                      ump_error_message(fault),
                      is_fraction ? ". Round it with math.floor or math.ceil" : "");
    else
        ump_turn_fail(turn, UMP_ERROR_RULESET, "%s%s cannot be %s. Give %s", owner, spec->name,
                      ump_kind_of_value(lua, index), valid.bytes);
    ump_text_free(&valid);
    ump_error_free(fault);
    return ump_script_stop(lua);
}

int ump_to_whole(lua_State *lua, int index, const char *what, int least, int most)
{
    if (lua_type(lua, index) != LUA_TNUMBER)
        ump_script_fail(lua, "%s must be a number, but is %s", what, ump_kind_of_value(lua, index));
    double number = lua_tonumber(lua, index);
    if (isnan(number))
        ump_script_fail(lua, "%s is not a number. Was something divided by 0?", what);
    if (number < least || number > most)
        ump_script_fail(lua, "%s is %g, but must be from %d to %d", what, number, least, most);
    if ((int)number != number)
        ump_script_fail(
            lua, "%s is %g, which is not a whole number. Round it with math.floor or math.ceil",
            what, number);
    return (int)number;
}

const char *ump_to_text(lua_State *lua, int index, const char *what)
{
    if (lua_type(lua, index) != LUA_TSTRING)
        ump_script_fail(lua, "%s must be text in quotes, but is %s", what,
                        ump_kind_of_value(lua, index));
    return lua_tostring(lua, index);
}

int ump_to_option(lua_State *lua, int index, const char *what, ump_names names, int otherwise)
{
    const char *word = ump_text_or(lua, index, what, NULL);
    int found = word ? ump_names_find(names, word) : otherwise;
    return found < 0 && word ? ump_script_fail_unknown(lua, what, word, names) : found;
}

static int place_of_key(lua_State *lua, const char *function, const char *const *keys, int count)
{
    if (lua_type(lua, -2) != LUA_TSTRING) {
        lua_Integer item = lua_tointeger(lua, -2);
        if (item != 1 && item != 2)
            ump_script_fail(lua, "%s has a value with no name. Write each as in %s = ...", function,
                            *keys);
        return count + (int)item - 1;
    }
    const char *key = lua_tostring(lua, -2);
    for (int i = 0; i < count; i++)
        if (*keys[i] == *key && strcmp(keys[i], key) == 0)
            return i;
    return ump_script_fail_unknown(lua, "option", key, UMP_NAMES(keys, count));
}

int ump_push_options(lua_State *lua, int index, const char *function, const char *const *keys)
{
    int count = 0;
    while (keys[count])
        count++;
    if (!lua_istable(lua, index))
        ump_script_fail(lua, "%s takes its options in curly brackets, as in %s{%s = ...}", function,
                        function, *keys);
    int first = lua_gettop(lua) + 1;
    ump_reserve_stack(lua, MOST_OPTIONS + LUA_MINSTACK);
    lua_settop(lua, first + count + 2); /* with a nil to start from */
    unsigned given = 0;
    while (lua_next(lua, index)) {
        int place = place_of_key(lua, function, keys, count);
        given |= 1U << place;
        lua_replace(lua, first + place);
    }
    ump_machine_of(lua)->given_options = given;
    return first;
}
