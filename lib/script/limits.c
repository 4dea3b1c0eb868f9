/* Holding a script to its limits of instructions, memory and depth. */
#include "io/platform.h"
#include "script/machine.h"

#include <math.h>

enum { INSTRUCTIONS_BETWEEN_LOOKS = 1000, STRING_HEADER = 64 };

/* In the operations of exact odds. */
enum { RUN_COST = 3000, INSTRUCTION_COST = 30 };

/* A script can make single instructions slow, as with keys that all collide, so time is the last
 * guard. A long gap between looks is more likely the machine's doing, and counts for little. */
#define MOST_SECONDS 0.75
#define LONGEST_GAP 0.02

static void pass_limit(ump_turn *turn, const char *what, int limit, const char *things)
{
    bool is_first = turn->status == UMP_RESOLVED;
    ump_turn_fail(turn, UMP_ERROR_LIMIT, "the script %s the limit of %d %s", what, limit, things);
    turn->stop.is_scripts_limit |= is_first;
}

void ump_fail_for_memory_limit(ump_turn *turn)
{
    pass_limit(turn, "needs more than", UMP_MOST_SCRIPT_BYTES >> 20, "MB of memory");
}

void ump_use_instructions(lua_State *lua, int count)
{
    ump_machine *machine = ump_machine_of(lua);
    ump_usage *usage = &machine->usage;
    usage->instructions += count;
    if (usage->bytes > UMP_MOST_SCRIPT_BYTES)
        ump_fail_for_memory_limit(machine->turn);
    if (usage->has_long_text)
        pass_limit(machine->turn, "makes a text longer than", UMP_LONGEST_SCRIPT_TEXT, "bytes");
    if (usage->instructions > UMP_MOST_INSTRUCTIONS || usage->seconds > MOST_SECONDS)
        pass_limit(machine->turn, "has not ended within", UMP_MOST_INSTRUCTIONS,
                   "instructions. Does a loop never end?");
    if (machine->turn->status != UMP_RESOLVED)
        ump_script_stop(lua);
}

static void look(lua_State *lua, lua_Debug *event)
{
    ump_usage *usage = &ump_machine_of(lua)->usage;
    double now = ump_clock_seconds();
    usage->seconds += usage->last_look > 0 ? fmin(now - usage->last_look, LONGEST_GAP) : 0;
    usage->last_look = now;
    if (lua_getstack(lua, UMP_DEEPEST_CALL, event))
        pass_limit(ump_machine_of(lua)->turn, "goes deeper than", UMP_DEEPEST_CALL,
                   "functions that call each other");
    ump_use_instructions(lua, INSTRUCTIONS_BETWEEN_LOOKS);
}

/* To refuse memory would lose the line, so a script that passes a limit is stopped at its next
 * instruction, and is refused only far beyond it. */
void *ump_script_allocate(void *context, void *block, size_t old_size, size_t size)
{
    ump_machine *machine = context;
    ump_usage *usage = &machine->usage;
    if (size == 0)
        return ump_heap_resize(&machine->heap, block, old_size, 0);
    size_t held = block ? old_size : 0;
    size_t more = size > held ? size - held : 0;
    const size_t far_beyond = 4 * (size_t)UMP_MOST_SCRIPT_BYTES;
    usage->bytes += more < far_beyond ? more : far_beyond;
    usage->has_long_text |=
        !block && old_size == LUA_TSTRING && size > UMP_LONGEST_SCRIPT_TEXT + STRING_HEADER;
    if ((usage->bytes > UMP_MOST_SCRIPT_BYTES || usage->has_long_text) && machine->lua && more)
        lua_sethook(machine->lua, look, LUA_MASKCOUNT, 1);
    return more && usage->bytes > far_beyond ? NULL
                                             : ump_heap_resize(&machine->heap, block, held, size);
}

void ump_start_usage(ump_machine *machine)
{
    machine->usage = (ump_usage){0};
    lua_sethook(machine->lua, look, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_LOOKS);
}

static bool has_own_limits(const ump_machine *machine)
{
    return machine->depth == 0 || machine->turn->exact;
}

ump_usage ump_begin_part(ump_machine *machine)
{
    ump_usage before = machine->usage;
    if (has_own_limits(machine))
        ump_start_usage(machine);
    return before;
}

void ump_end_part(ump_machine *machine, ump_usage before)
{
    ump_turn *turn = machine->turn;
    if (!has_own_limits(machine))
        return;
    double work = RUN_COST + (double)INSTRUCTION_COST * machine->usage.instructions;
    turn->script_work += work;
    if (turn->exact)
        ump_turn_spend(turn, work);
    machine->usage = before;
    machine->usage.last_look = 0;
    ump_collect_garbage(machine);
}
