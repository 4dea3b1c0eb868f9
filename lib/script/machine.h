/* The Lua that runs one set of rules' scripts, for one thread at a time.
 *
 * A script is run from its first line for every run of an action, in new globals, so nothing lasts
 * from one to the next. All that it shares between runs is read-only. A Lua error is a longjmp, so
 * no function here owns memory while it calls Lua, and none that the core calls lets one escape. */
#ifndef UMP_SCRIPT_MACHINE_H
#define UMP_SCRIPT_MACHINE_H

#include "resolve/throw.h"

#include <lauxlib.h>
#include <lua.h>

/* One run of one script's function for an action. */
typedef struct ump_frame {
    const ump_request *request; /* `own`, once the script has changed a parameter */
    ump_request own;
    int script;
    int scripts_for_callee; /* how many are in force for the action that it is calling */
    bool has_begun;         /* the script's top level has been run */
    bool has_read_figure, has_called_base;
    bool goes_again;
    bool is_repeating;    /* within `times` */
    bool defender_throws; /* unless the script says who does */
    int start[UMP_MOST_STATE];
    int strengths[UMP_SIDES];
    unsigned assigned;      /* slots of the outcome */
    unsigned unset_by_base; /* slots that its base left without a value */
    bool has_modifier[UMP_MOST_PARAMS];
    int modifiers[UMP_MOST_PARAMS]; /* each is explained only once */
} ump_frame;

/* What a run has used. */
typedef struct ump_usage {
    int instructions;
    size_t bytes;
    bool has_long_text;
    double seconds, last_look;
} ump_usage;

enum { UMP_KEPT_SIZES = 33 };

typedef struct ump_heap {
    void *kept[UMP_KEPT_SIZES]; /* lists of free blocks, by size */
    size_t kept_bytes;
    size_t new_bytes; /* since the last collection */
} ump_heap;

typedef struct ump_machine {
    lua_State *lua;
    const ump_rules *rules;
    void *locale;
    uint64_t defines[UMP_MOST_SCRIPTS]; /* a bit for each action */
    ump_turn *turn;
    ump_frame *frame;
    int depth;
    ump_usage usage;
    ump_heap heap;
    const ump_action_def *kept_action; /* whose function may be reused, or NULL */
    int kept_script;
    unsigned given_options; /* a bit for each that ump_push_options last found */
} ump_machine;

/* Places in Lua's registry. */
enum {
    UMP_VIEW_METATABLE = LUA_RIDX_LAST + 2,
    UMP_GLOBALS_METATABLE,
    UMP_OUTCOME_METATABLES, /* a table, by action */
    UMP_BUILT_INS,
    UMP_PARAMS_VIEW,
    UMP_OUTCOME_VIEW,
    UMP_WANTED_FUNCTION,
    UMP_KEPT_FUNCTION,
    UMP_KEPT_GLOBALS,
    UMP_FIRST_CHUNK
};

static inline ump_machine *ump_machine_of(lua_State *lua)
{
    ump_machine *machine;
    memcpy((void *)&machine, lua_getextraspace(lua), sizeof(void *));
    return machine;
}

/* ---- machine.c */

/* NULL if the turn has been failed, as for a script that cannot be read. */
ump_machine *ump_machine_new(const ump_rules *rules, ump_turn *turn);
void ump_machine_free(ump_machine *machine);

/* Calls a function with the `arguments` on top of the stack. If it fails, so has the turn. */
void ump_call_protected(ump_machine *machine, lua_CFunction function, int arguments);

/* Runs the top level of the frame's script, in new globals. */
void ump_begin_script(lua_State *lua);

/* Each of these ends the script, and so returns only in form. */
int ump_script_fail(lua_State *lua, const char *format, ...) UMP_PRINTF(2);
int ump_script_fail_unknown(lua_State *lua, const char *kind, const char *given, ump_names valid);
int ump_script_stop(lua_State *lua);

/* As luaL_checkstack, which would blame the script for a lack of memory. */
void ump_reserve_stack(lua_State *lua, int slots);

/* For after a call to the core: ends the script if the turn has stopped. */
void ump_script_carry_on(lua_State *lua);

/* The turn, for a function that only an action may call. The next step will be the user's. */
ump_turn *ump_turn_for_step(lua_State *lua, const char *function);

/* ---- reuse.c */

/* Pushes the frame's function as the script's top level makes it, perhaps above other values. */
void ump_push_action_function(lua_State *lua);

/* ---- memory.c */

/* As realloc, for a block that is NULL or holds `held` bytes. A size of 0 frees it. */
void *ump_heap_resize(ump_heap *heap, void *block, size_t held, size_t size);
void ump_heap_free(ump_heap *heap);

/* A run's limit is on all that it asks for, so garbage is collected only between runs. */
void ump_collect_garbage(ump_machine *machine);

/* ---- limits.c */

/* `context` is the machine. */
void *ump_script_allocate(void *context, void *block, size_t old_size, size_t size);

void ump_fail_for_memory_limit(ump_turn *turn);

/* Starts a run with nothing used. */
void ump_start_usage(ump_machine *machine);

/* Ends the script if that takes it past a limit. */
void ump_use_instructions(lua_State *lua, int count);

/* Exact odds run parts of a script many times within one run, each with limits of its own. These go
 * round such a part, and around a whole run, and charge for it. */
ump_usage ump_begin_part(ump_machine *machine);
void ump_end_part(ump_machine *machine, ump_usage before);

/* ---- library.c */

/* Pushes the table of all that a script may name. */
void ump_push_built_ins(lua_State *lua);

/* Ends the script for a name that is not among the keys of a table. */
int ump_fail_for_missing_key(lua_State *lua, int table, const char *kind, const char *name);

/* A throw on a chart also gives a row, which joins the arguments of a call that it ends. */
void ump_drop_trailing_row(lua_State *lua);

/* Pushes any value as text, with no address in it. */
const char *ump_push_as_text(lua_State *lua, int index);

/* ---- globals.c */

/* The __index of the built-ins, and the __newindex of a script's globals. */
int ump_unknown_global(lua_State *lua);
int ump_new_global(lua_State *lua);

/* ---- values.c */

void ump_push_value(lua_State *lua, const ump_spec *spec, int value);

/* `owner` starts the value's name in an error, as "out." does. nil is UMP_UNSET. */
int ump_to_value(lua_State *lua, int index, const ump_spec *spec, const char *owner);

/* A whole number within the range, which `what` names in an error. */
int ump_to_whole(lua_State *lua, int index, const char *what, int least, int most);
const char *ump_to_text(lua_State *lua, int index, const char *what);

/* "a number", "nothing (nil)" and so on. */
const char *ump_kind_of_value(lua_State *lua, int index);

/* Pushes the members of the table at `index` in the order of `keys`, which end with NULL, and then
 * its items 1 and 2. Returns the place of the first. Any other key is an error. */
int ump_push_options(lua_State *lua, int index, const char *function, const char *const *keys);

/* ---- views.c */

typedef enum ump_view_kind {
    UMP_VIEW_OF_PARAMS,
    UMP_VIEW_OF_OUTCOME,
    UMP_VIEW_OF_FIGURES, /* those that start as figure `index` does, for `part` bytes */
    UMP_VIEW_OF_TABLES,
    UMP_VIEW_OF_TABLE,
    UMP_VIEW_OF_ROW, /* `part` of table `index` */
    UMP_VIEW_OF_CHARTS,
    UMP_VIEW_OF_ACTIONS,
    UMP_VIEW_OF_LIBRARY /* the table that is its user value */
} ump_view_kind;

/* The only kind of userdata that a script can hold. */
typedef struct ump_view {
    ump_view_kind kind;
    int index, part;
} ump_view;

void ump_make_view_metatable(lua_State *lua);
void ump_push_view(lua_State *lua, ump_view view);

/* Pushes a list of the keys of the view at `index`, in the order that they were declared. */
void ump_push_view_keys(lua_State *lua, int index);

/* ---- frame.c */

void ump_frame_init(ump_frame *frame, ump_turn *turn, int script);

/* The members of `p` and `out`. A new value is on top of the stack. */
int ump_find_script_param(lua_State *lua, const ump_action_def *action, const char *name);
void ump_push_param(lua_State *lua, int param);
void ump_set_param(lua_State *lua, ump_request *request, int param);
void ump_change_param(lua_State *lua, int param);
int ump_find_slot(lua_State *lua, const ump_action_def *action, const char *name);
void ump_push_slot(lua_State *lua, const ump_action_def *action, int slot, int value);
int *ump_slot_to_use(lua_State *lua, int slot);
void ump_set_slot(lua_State *lua, int slot);

/* The most that the field in a slot may hold. */
int ump_cap_of(const ump_frame *frame, int slot);
void ump_cap_losses(ump_machine *machine);

/* ---- actions.c */

/* Runs the frame's script for the turn's action. */
int ump_run_action(lua_State *lua);

/* Its upvalue is the place of an action. */
int ump_call_action(lua_State *lua);

/* ---- throws.c, charts.c and steps.c */

extern const luaL_Reg ump_throw_functions[], ump_step_functions[];

/* Its upvalue is the place of a chart. */
int ump_call_chart(lua_State *lua);

/* The option that a chart would give as this number, so that a choice can hold any result. */
bool ump_find_numbered_option(const ump_spec *spec, double number, int *value);

const char *ump_usual_thrower(lua_State *lua);

/* The place among the names of the word at `index`, which may be nil for `otherwise`. */
int ump_to_option(lua_State *lua, int index, const char *what, ump_names names, int otherwise);
ump_rerolls ump_to_rerolls(lua_State *lua, int index);

/* NULL for nil or false. It lasts as long as what this leaves on the stack. */
const ump_pool_rule *ump_to_saves(lua_State *lua, int index);

static inline int ump_whole_or(lua_State *lua, int index, const char *what, int least, int most,
                               int otherwise)
{
    return lua_isnoneornil(lua, index) ? otherwise : ump_to_whole(lua, index, what, least, most);
}

static inline const char *ump_text_or(lua_State *lua, int index, const char *what,
                                      const char *otherwise)
{
    return lua_isnoneornil(lua, index) ? otherwise : ump_to_text(lua, index, what);
}

#endif
