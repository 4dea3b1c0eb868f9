/* Making a machine, and turning what goes wrong in it into the turn's fault. */
#include "script/machine.h"

#include "base/utf8.h"
#include "io/platform.h"

#include <stdio.h>
#include <stdlib.h>

enum { CORE_CALL_INSTRUCTIONS = 20, DEEPEST_LOOK = 16 };

int ump_script_stop(lua_State *lua)
{
    lua_pushnil(lua);
    return lua_error(lua);
}

int ump_script_fail(lua_State *lua, const char *format, ...)
{
    ump_turn *turn = ump_machine_of(lua)->turn;
    if (ump_turn_stop(turn, UMP_FAILED)) {
        turn->stop.code = UMP_ERROR_RULESET;
        va_list arguments;
        va_start(arguments, format);
        ump_text_addv(&turn->stop.reason, format, arguments);
        va_end(arguments);
    }
    return ump_script_stop(lua);
}

int ump_script_fail_unknown(lua_State *lua, const char *kind, const char *given, ump_names valid)
{
    ump_error *fault = NULL;
    ump_fail_unknown(&fault, UMP_ERROR_RULESET, NULL, kind, given, valid);
    ump_turn_fail(ump_machine_of(lua)->turn, ump_error_code(fault), "%s", ump_error_message(fault));
    ump_error_free(fault);
    return ump_script_stop(lua);
}

void ump_reserve_stack(lua_State *lua, int slots)
{
    if (lua_checkstack(lua, slots))
        return;
    ump_use_instructions(lua, 0); /* unless it is the script's limit that refused */
    ump_turn_fail(ump_machine_of(lua)->turn, UMP_ERROR_MEMORY, "out of memory");
    ump_script_stop(lua);
}

void ump_script_carry_on(lua_State *lua)
{
    ump_machine *machine = ump_machine_of(lua);
    /* Finding what a script defines is no ruling, so strict rules have nothing to refuse. */
    if (machine->depth == 0 && machine->turn->status == UMP_NEEDS_VALUE)
        machine->turn->status = UMP_RESOLVED;
    if (machine->turn->status != UMP_RESOLVED)
        ump_script_stop(lua);
    machine->usage.instructions += CORE_CALL_INSTRUCTIONS;
}

ump_turn *ump_turn_for_step(lua_State *lua, const char *function)
{
    ump_machine *machine = ump_machine_of(lua);
    if (!machine->frame->has_begun)
        ump_script_fail(lua, "%s can be used only inside an action's function", function);
    /* A person may take his time over the dice. */
    machine->usage.last_look = 0;
    ump_turn_note_user(machine->turn);
    return machine->turn;
}

/* Each script is known to Lua by its number. */
static void write_place(ump_machine *machine, long script, long line)
{
    ump_text *place = &machine->turn->stop.place;
    if (script < 0 || script >= machine->rules->script_count)
        script = machine->frame->script;
    ump_text_add(place, "%s", machine->rules->scripts[script].name);
    if (line > 0)
        ump_text_add(place, ", line %ld", line);
}

#define MAY_BE_TEXT "A cell of a chart or table that is not a plain number, such as 2*, is text"

/* Lua's words for the slips that are likeliest, in plainer ones. */
static const char *advice_on(const char *message)
{
    static const struct {
        const char *part, *advice;
    } slips[] = {
        {"a nil value",
         "Something here has no value. It may be an optional parameter or an empty cell"},
        {"with nil", "One side has no value. It may be an optional parameter or an empty cell"},
        {"compare nil", "One side has no value. It may be an optional parameter or an empty cell"},
        {"compare string with number", MAY_BE_TEXT},
        {"compare number with string", MAY_BE_TEXT},
        {"on a string value", MAY_BE_TEXT},
        {"a boolean value", "A flag is true or false. Test it with 'if'"},
        {"'then' expected near '='", "Two values are compared with ==, and not with ="},
        {"near '!'", "'Is not equal to' is written ~="},
        {"'end' expected", "Each if, for and function needs its own 'end'"},
        {"near '+'", "To add to a name, write it as in: hits = hits + 1"},
        {"near '<\\226>'", "A word processor may have curled a quote. Use plain \" marks"},
        {"near '<\\", "Outside quotes and comments, use only plain spaces and English letters. "
                      "Pasted text may have a space that only looks plain"}};
    for (int i = 0; i < UMP_LENGTH(slips); i++)
        if (strstr(message, slips[i].part))
            return slips[i].advice;
    return NULL;
}

/* Fails the turn with an error of Lua's own, which may start as "0:12: ". */
static void take_message(ump_machine *machine, const char *message)
{
    char *rest;
    long script = strtol(message, &rest, 10);
    long line = rest > message && *rest == ':' ? strtol(rest + 1, &rest, 10) : 0;
    bool has_place = line > 0 && strncmp(rest, ": ", 2) == 0;
    message = has_place ? rest + 2 : message;
    const char *advice = advice_on(message);
    ump_turn_fail(machine->turn, UMP_ERROR_RULESET, "%.400s%s%s", message, advice ? ". " : "",
                  advice ? advice : "");
    if (has_place)
        write_place(machine, script, line);
}

static bool is_scripts_fault(const ump_machine *machine)
{
    const ump_turn *turn = machine->turn;
    return turn->status == UMP_FAILED && !turn->stop.place.length &&
           (turn->stop.code == UMP_ERROR_RULESET || turn->stop.is_scripts_limit);
}

/* Called where an error is raised, while the line is still known. */
static int note_error(lua_State *lua)
{
    ump_machine *machine = ump_machine_of(lua);
    if (machine->turn->status == UMP_RESOLVED && !machine->frame->goes_again)
        take_message(machine,
                     lua_type(lua, 1) == LUA_TSTRING ? lua_tostring(lua, 1) : "the script gave up");
    lua_Debug call;
    for (int level = 0;
         is_scripts_fault(machine) && level < DEEPEST_LOOK && lua_getstack(lua, level, &call);
         level++)
        if (lua_getinfo(lua, "Sl", &call) && call.currentline > 0)
            write_place(machine, strtol(call.source + 1, NULL, 10), call.currentline);
    return 0;
}

void ump_call_protected(ump_machine *machine, lua_CFunction function, int arguments)
{
    lua_State *lua = machine->lua;
    int handler = lua_gettop(lua) - arguments + 1;
    lua_pushcfunction(lua, note_error);
    lua_pushcfunction(lua, function);
    lua_rotate(lua, handler, 2);
    int status = lua_pcall(lua, arguments, 0, handler);
    lua_settop(lua, handler - 1);
    bool lacks_memory = status == LUA_ERRMEM && machine->usage.bytes <= UMP_MOST_SCRIPT_BYTES;
    if (lacks_memory && is_scripts_fault(machine))
        machine->turn->stop.code = UMP_ERROR_MEMORY; /* there was none to find the line with */
    else if (lacks_memory)
        ump_turn_fail(machine->turn, UMP_ERROR_MEMORY, "out of memory");
    else if (status == LUA_ERRMEM || status == LUA_ERRERR)
        ump_fail_for_memory_limit(machine->turn);
    if (status != LUA_OK && is_scripts_fault(machine))
        write_place(machine, -1, 0);
}

void ump_begin_script(lua_State *lua)
{
    ump_frame *frame = ump_machine_of(lua)->frame;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, UMP_FIRST_CHUNK + frame->script);
    lua_newtable(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, UMP_GLOBALS_METATABLE);
    lua_setmetatable(lua, -2);
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 0);
    frame->has_begun = true;
}

static int furnish(lua_State *lua)
{
    ump_make_view_metatable(lua);
    ump_push_view(lua, (ump_view){.kind = UMP_VIEW_OF_PARAMS});
    lua_rawseti(lua, LUA_REGISTRYINDEX, UMP_PARAMS_VIEW);
    ump_push_view(lua, (ump_view){.kind = UMP_VIEW_OF_OUTCOME});
    lua_rawseti(lua, LUA_REGISTRYINDEX, UMP_OUTCOME_VIEW);
    lua_newtable(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, UMP_OUTCOME_METATABLES);

    lua_newtable(lua);
    lua_pushcfunction(lua, ump_new_global);
    lua_setfield(lua, -2, "__newindex");
    ump_push_built_ins(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, ump_unknown_global);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, LUA_REGISTRYINDEX, UMP_BUILT_INS);
    lua_setfield(lua, -2, "__index");
    lua_rawseti(lua, LUA_REGISTRYINDEX, UMP_GLOBALS_METATABLE);
    return 0;
}

/* Compiles the frame's script, from text alone, and runs it to see which actions it defines. */
static int survey(lua_State *lua)
{
    ump_machine *machine = ump_machine_of(lua);
    int number = machine->frame->script;
    const char *text = machine->rules->scripts[number].text;
    char name[sizeof "=-2147483648"];
    (void)snprintf(name, sizeof name, "=%d", number);
    int status = luaL_loadbufferx(lua, text, strlen(text), name, "t");
    if (status == LUA_ERRMEM && machine->usage.bytes <= UMP_MOST_SCRIPT_BYTES)
        ump_turn_fail(machine->turn, UMP_ERROR_MEMORY, "out of memory");
    else if (status != LUA_OK && machine->turn->status == UMP_RESOLVED)
        take_message(machine, lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "cannot be read");
    ump_script_carry_on(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, UMP_FIRST_CHUNK + number);
    ump_start_usage(machine);
    ump_begin_script(lua);
    return 0;
}

static void load_scripts(ump_machine *machine)
{
    ump_frame *frame = machine->frame;
    ump_call_protected(machine, furnish, 0);
    for (; frame->script < machine->rules->script_count && machine->turn->status == UMP_RESOLVED;
         frame->script++) {
        frame->has_begun = false;
        ump_start_usage(machine);
        ump_call_protected(machine, survey, 0);
        ump_collect_garbage(machine);
    }
}

/* It is loaded under a turn of its own, so that the first ruling is no different from the next. */
ump_machine *ump_machine_new(const ump_rules *rules, ump_turn *turn)
{
    ump_machine *machine = calloc(1, sizeof *machine);
    ump_frame frame = {.request = turn->request};
    ump_turn loading = {0};
    ump_turn_start(&loading, turn->request, NULL);
    if (machine) {
        *machine = (ump_machine){
            .rules = rules, .locale = ump_new_plain_locale(), .turn = &loading, .frame = &frame};
        machine->lua = machine->locale ? lua_newstate(ump_script_allocate, machine) : NULL;
    }
    if (machine && machine->lua) {
        memcpy(lua_getextraspace(machine->lua), (const void *)&machine, sizeof(void *));
        lua_gc(machine->lua, LUA_GCSTOP);
        void *hosts_locale = ump_use_locale(machine->locale);
        load_scripts(machine);
        ump_use_locale(hosts_locale);
        machine->turn = NULL;
        machine->frame = NULL;
    } else {
        ump_turn_fail(&loading, UMP_ERROR_MEMORY, "out of memory");
    }
    if (loading.status != UMP_RESOLVED) {
        const ump_stop *stop = &loading.stop;
        ump_turn_fail(turn,
                      stop->reason.failed || stop->place.failed ? UMP_ERROR_MEMORY : stop->code,
                      "%s", ump_text_string(&stop->reason));
        ump_text_put(&turn->stop.place, ump_text_string(&stop->place));
        ump_machine_free(machine);
        machine = NULL;
    }
    ump_turn_free(&loading);
    return machine;
}

void ump_machine_free(ump_machine *machine)
{
    if (!machine)
        return;
    if (machine->lua)
        lua_close(machine->lua);
    ump_heap_free(&machine->heap);
    ump_free_locale(machine->locale);
    free(machine);
}
