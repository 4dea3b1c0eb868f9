/* The resolver of every action under rules that have a script. */
#include "io/platform.h"
#include "rules/catalog.h"
#include "script/machine.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { IDLE_MACHINES = 16 };

/* A thread takes a machine for the length of a run, and makes one if none is idle. */
typedef struct cache {
    ump_machine *_Atomic idle[IDLE_MACHINES];
} cache;

static void *new_cache(void)
{
    return calloc(1, sizeof(cache));
}

static void free_cache(void *given)
{
    cache *machines = given;
    for (int i = 0; i < IDLE_MACHINES; i++)
        ump_machine_free(machines->idle[i]);
    free(machines);
}

static ump_machine *take_machine(const ump_rules *rules, ump_turn *turn)
{
    cache *machines = rules->script_cache;
    for (int i = 0; i < IDLE_MACHINES; i++) {
        ump_machine *machine = atomic_exchange(&machines->idle[i], NULL);
        if (machine)
            return machine;
    }
    return ump_machine_new(rules, turn);
}

static void give_back(ump_machine *machine)
{
    cache *machines = machine->rules->script_cache;
    for (int i = 0; machine && i < IDLE_MACHINES; i++)
        machine = atomic_exchange(&machines->idle[i], machine);
    ump_machine_free(machine);
}

/* The last of the first `count` scripts that defines the action, or -1. */
static int script_for(const ump_machine *machine, const ump_action_def *action, int count)
{
    ptrdiff_t place = action - machine->rules->actions;
    while (count-- > 0)
        if (place < 64 && machine->defines[count] >> place & 1)
            return count;
    return -1;
}

/* All that a script has defined shares one upvalue for its globals, so those of a run that is
 * waiting on this one are put back. */
static void run_in_new_globals(ump_machine *machine)
{
    lua_State *lua = machine->lua;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, UMP_FIRST_CHUNK + machine->frame->script);
    lua_getupvalue(lua, -1, 1);
    ump_call_protected(machine, ump_run_action, 0);
    lua_setupvalue(lua, -2, 1);
    lua_pop(lua, 1);
}

/* True if the script asks to start again. The outcome is then as it was before. */
static bool run_once(ump_machine *machine, int script)
{
    ump_turn *turn = machine->turn;
    const ump_request *request = turn->request;
    ump_frame *caller = machine->frame;
    ump_frame frame;
    ump_frame_init(&frame, turn, script);
    machine->frame = &frame;
    machine->depth++;
    if (turn->status == UMP_RESOLVED)
        run_in_new_globals(machine);
    bool goes_again = frame.goes_again && turn->status == UMP_RESOLVED;
    if (goes_again)
        memcpy(turn->state, frame.start, sizeof turn->state);
    machine->depth--;
    machine->frame = caller;
    turn->request = request;
    return goes_again;
}

static ump_next run_script(ump_machine *machine, int script)
{
    ump_turn *turn = machine->turn;
    int steps = turn->step_count;
    if (machine->depth >= UMP_DEEPEST_ACTION) {
        ump_turn_fail(turn, UMP_ERROR_RULESET,
                      "actions call each other deeper than the limit of %d", UMP_DEEPEST_ACTION);
        return UMP_DONE;
    }
    ump_usage before = ump_begin_part(machine);
    bool goes_again;
    do
        goes_again = run_once(machine, script);
    while (goes_again && !turn->exact && turn->status == UMP_RESOLVED);
    ump_end_part(machine, before);
    if (goes_again && turn->exact) {
        turn->exact->pending_count = 0;
        return UMP_AGAIN;
    }
    ump_turn_note_user(turn);
    if (turn->working && turn->step_count == steps)
        UMP_SAY(turn, NULL, "By the script for %s", turn->request->action->name);
    turn->basis |= turn->uncited_basis;
    turn->uncited_basis = 0;
    return UMP_DONE;
}

static ump_next run_under(ump_machine *machine, int scripts, const void *figures,
                          const void *params, void *outcome)
{
    ump_turn *turn = machine->turn;
    const ump_action_def *action = turn->request->action;
    int script = script_for(machine, action, scripts);
    if (script >= 0 && turn->tally_log)
        turn->tally_log->is_incomplete = true;
    if (script >= 0)
        return run_script(machine, script);
    if (action->native)
        return action->native(turn, figures, params, outcome);
    ump_turn_fail(turn, UMP_ERROR_RULESET, "has no function in the script");
    return UMP_DONE;
}

static ump_next resolve(ump_turn *turn, const void *figures, const void *params, void *outcome)
{
    const ump_rules *rules = turn->request->rules;
    ump_machine *machine = turn->machine;
    if (machine)
        return run_under(machine, machine->frame->scripts_for_callee, figures, params, outcome);
    if (turn->skips_scripts)
        return ump_turn_without_script(turn);
    if (!(machine = take_machine(rules, turn)))
        return UMP_DONE;
    void *hosts_locale = ump_use_locale(machine->locale);
    machine->turn = turn;
    turn->machine = machine;
    ump_next next = run_under(machine, rules->script_count, figures, params, outcome);
    turn->machine = NULL;
    ump_use_locale(hosts_locale);
    give_back(machine);
    return next;
}

static bool check_definitions(const ump_machine *machine, ump_error **error)
{
    const ump_rules *rules = machine->rules;
    const char *newest = rules->scripts[rules->script_count - 1].name;
    bool good = machine->defines[rules->script_count - 1] ||
                ump_fail(error, UMP_ERROR_RULESET, newest,
                         "defines no action. Start one as in: function actions.%s(p, out)",
                         rules->actions->name);
    for (const ump_action_def *action = rules->actions;
         machine->defines[rules->script_count - 1] && action < rules->actions + rules->action_count;
         action++)
        if (!action->native && script_for(machine, action, rules->script_count) < 0)
            good = ump_fail(error, UMP_ERROR_RULESET, newest,
                            "lacks the action '%s'. Add: function actions.%s(p, out) ... end",
                            action->name, action->name);
    return good;
}

static bool check(const ump_rules *rules, ump_error **error)
{
    if (!rules->script_count || !rules->action_count)
        return true;
    ump_request request;
    ump_turn turn = {0};
    ump_request_init(&request, rules, rules->actions);
    ump_turn_start(&turn, &request, NULL);
    ump_machine *machine = take_machine(rules, &turn);
    bool good = machine ? check_definitions(machine, error) : ump_turn_report(&turn, error);
    if (machine)
        give_back(machine);
    ump_turn_free(&turn);
    return good;
}

static bool defines(ump_turn *turn, const ump_action_def *action)
{
    ump_machine *machine = take_machine(turn->request->rules, turn);
    bool found = machine && script_for(machine, action, machine->rules->script_count) >= 0;
    if (machine)
        give_back(machine);
    return found;
}

void ump_catalog_allow_scripts(ump_catalog *catalog)
{
    static const ump_script_engine engine = {resolve, new_cache, free_cache, check, defines};
    if (catalog)
        catalog->engine = &engine;
}
