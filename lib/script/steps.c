/* What a script does besides throwing: it explains, refuses, asks, and repeats a step. */
#include "odds/within.h"
#include "script/fingerprint.h"
#include "script/machine.h"

enum { LONGEST_SAID = 1000, BOUT_INSTRUCTIONS = 50, AGAIN_INSTRUCTIONS = 200 };

static const char *join_arguments(lua_State *lua, const char *function)
{
    ump_drop_trailing_row(lua);
    int count = lua_gettop(lua);
    if (count == 0)
        ump_script_fail(lua, "%s needs some words, as in %s(\"out of range\")", function, function);
    for (int i = 1; i <= count; i++) {
        if (lua_isnil(lua, i))
            ump_script_fail(lua, "%s is given nothing (nil) as its part %d", function, i);
        ump_push_as_text(lua, i);
        lua_replace(lua, i);
    }
    lua_concat(lua, count);
    return lua_tostring(lua, 1);
}

static int say(lua_State *lua)
{
    ump_turn *turn = ump_turn_for_step(lua, "say");
    const char *words = join_arguments(lua, "say");
    UMP_SAY(turn, NULL, "%.*s", LONGEST_SAID, words);
    ump_script_carry_on(lua);
    return 0;
}

static int forbid(lua_State *lua)
{
    ump_turn *turn = ump_turn_for_step(lua, "forbid");
    ump_forbid(turn, NULL, "%.*s", LONGEST_SAID, join_arguments(lua, "forbid"));
    return ump_script_stop(lua);
}

static uint64_t allowed_options(lua_State *lua, const ump_spec *spec)
{
    if (lua_isnoneornil(lua, 2))
        return UMP_ANY_OPTION;
    if (spec->type != UMP_CHOICE || spec->option_count > 64 || !lua_istable(lua, 2))
        ump_script_fail(
            lua,
            "choose takes a list in curly brackets, of some of a parameter's 64 or fewer options");
    uint64_t allowed = 0;
    for (int i = 1; i <= 64 && lua_rawgeti(lua, 2, i) != LUA_TNIL; i++, lua_pop(lua, 1))
        allowed |= UINT64_C(1) << (ump_to_value(lua, -1, spec, "p.") & 63);
    if (!allowed)
        ump_script_fail(lua, "choose is given nothing to choose from");
    return allowed;
}

static int choose(lua_State *lua)
{
    ump_turn *turn = ump_turn_for_step(lua, "choose");
    const ump_request *request = turn->request;
    int param =
        ump_find_script_param(lua, request->action, ump_to_text(lua, 1, "the parameter to choose"));
    ump_choice(turn, &request->values[param],
               allowed_options(lua, &request->action->params[param].spec));
    ump_script_carry_on(lua);
    ump_push_param(lua, param);
    return 1;
}

static int again(lua_State *lua)
{
    ump_turn_for_step(lua, "again");
    ump_use_instructions(lua, AGAIN_INSTRUCTIONS);
    ump_machine_of(lua)->frame->goes_again = true;
    return ump_script_stop(lua);
}

/* A function of the script's that the core calls, and in exact odds calls for every way that its
 * dice can fall. Were it to change anything outside itself, those calls would see each other. */
struct own_step {
    ump_machine *machine;
    int function; /* its place on the stack */
    uint64_t fingerprint;
    const ump_spec *state; /* what a follow-up gives, or NULL for a bout */
    bool is_timed;         /* it is that of `times`, and gives nothing */
    int values[2];         /* a follow-up's loss and then its state, or the losses in a bout */
};

static void check_nothing_changed(lua_State *lua, const struct own_step *step, int function)
{
    if (ump_fingerprint(lua, function) != step->fingerprint)
        ump_script_fail(
            lua,
            "a function that is repeated may change nothing outside itself%s. Start its own "
            "names with 'local'%s",
            step->is_timed ? " but out" : "", step->is_timed ? "" : ", and return what it finds");
}

static int run_own_step(lua_State *lua)
{
    struct own_step *step = lua_touserdata(lua, 1);
    ump_use_instructions(lua, BOUT_INSTRUCTIONS);
    lua_pushvalue(lua, 2);
    lua_pushinteger(lua, step->values[0]);
    lua_call(lua, 1, 2);
    check_nothing_changed(lua, step, 2);
    if (step->is_timed)
        return 0;
    if (step->state) {
        step->values[1] = ump_max(ump_to_value(lua, 3, step->state, "out."), 0);
        return 0;
    }
    step->values[0] = ump_whole_or(lua, 3, "the attacker's loss in a bout", 0, UMP_BEST_SCORE, 0);
    step->values[1] = ump_whole_or(lua, 4, "the defender's loss in a bout", 0, UMP_BEST_SCORE, 0);
    return 0;
}

/* False if it is to be done again. */
static bool call_own_step(struct own_step *step)
{
    ump_machine *machine = step->machine;
    ump_usage before = ump_begin_part(machine);
    lua_pushlightuserdata(machine->lua, step);
    lua_pushvalue(machine->lua, step->function);
    ump_call_protected(machine, run_own_step, 2);
    ump_end_part(machine, before);
    bool is_done = !machine->frame->goes_again;
    machine->frame->goes_again = false;
    return is_done;
}

static ump_next fight_bout(ump_turn *turn, const void *context, int *attacker_loses,
                           int *defender_loses)
{
    struct own_step step = *(const struct own_step *)context;
    (void)turn;
    bool is_done = call_own_step(&step);
    *attacker_loses = step.values[0];
    *defender_loses = step.values[1];
    return is_done ? UMP_DONE : UMP_AGAIN;
}

static int follow_losses(ump_turn *turn, const void *context, int lost)
{
    struct own_step step = *(const struct own_step *)context;
    step.values[0] = lost;
    if (!call_own_step(&step))
        ump_turn_fail(turn, UMP_ERROR_RULESET, "again() cannot be used inside after_losses");
    return step.values[1];
}

static struct own_step own_step_at(lua_State *lua, int index, const char *usage)
{
    if (!lua_isfunction(lua, index))
        ump_script_fail(lua, "a function is needed, as in %s", usage);
    return (struct own_step){.machine = ump_machine_of(lua),
                             .function = index,
                             .fingerprint = ump_fingerprint(lua, index)};
}

static int *losses_of(lua_State *lua, ump_side side)
{
    ump_machine *machine = ump_machine_of(lua);
    int slot = ump_find_slot(lua, machine->frame->request->action, ump_losses_names[side]);
    if (!ump_given(machine->turn->state[slot]))
        ump_script_fail(lua, "out.%s has no value", ump_losses_names[side]);
    machine->frame->assigned |= 1U << slot;
    return &machine->turn->state[slot];
}

static int series(lua_State *lua)
{
    static const char *const keys[] = {"bouts", "attackers", "defenders", "apply", NULL};
    enum { BOUTS, ATTACKERS, DEFENDERS, APPLY, ITEM };
    ump_turn *turn = ump_turn_for_step(lua, "series");
    const ump_frame *frame = ump_machine_of(lua)->frame;
    int at = ump_push_options(lua, 1, "series", keys);
    struct own_step step = own_step_at(lua, at + ITEM, "series{bouts = 5, function() ... end}");
    bool applies = lua_toboolean(lua, at + APPLY);
    int lost[UMP_SIDES] = {0, 0};
    int *losses[UMP_SIDES];
    int caps[UMP_SIDES];
    for (int side = 0; side < UMP_SIDES; side++) {
        losses[side] = applies ? losses_of(lua, side) : &lost[side];
        caps[side] = ump_whole_or(lua, at + ATTACKERS + side, keys[ATTACKERS + side], 0,
                                  UMP_MOST_COUNT, UMP_MOST_COUNT);
        caps[side] = applies ? ump_min(caps[side], frame->strengths[side]) : caps[side];
    }
    int bouts = ump_to_whole(lua, at + BOUTS, "bouts", 0, UMP_MOST_COUNT);
    if (caps[UMP_ATTACKER] && caps[UMP_DEFENDER])
        ump_repeat(turn,
                   &(ump_series){bouts, fight_bout, &step, losses[0], losses[1], caps[0], caps[1]});
    ump_script_carry_on(lua);
    check_nothing_changed(lua, &step, step.function);
    lua_pushinteger(lua, lost[UMP_ATTACKER]);
    lua_pushinteger(lua, lost[UMP_DEFENDER]);
    return applies ? 0 : 2;
}

static int after_losses(lua_State *lua)
{
    static const char *const sides[UMP_SIDES] = {"attacker", "defender"};
    ump_machine *machine = ump_machine_of(lua);
    ump_turn *turn = ump_turn_for_step(lua, "after_losses");
    const ump_action_def *action = machine->frame->request->action;
    ump_to_text(lua, 1, "the side");
    ump_side side =
        (ump_side)ump_to_option(lua, 1, "side", UMP_NAMES(sides, UMP_SIDES), UMP_ATTACKER);
    struct own_step step =
        own_step_at(lua, 2, "after_losses(\"defender\", function(lost) ... end)");
    int field = ump_names_find(ump_action_fields(action), ump_state_names[side]);
    if (field < 0)
        return ump_script_fail(lua, "after_losses needs %s in the outcome of %s",
                               ump_state_names[side], action->name);
    const int *losses = losses_of(lua, side);
    step.state = &action->fields[field].spec;
    if (!turn->in_own_step)
        ump_cap_losses(machine);
    machine->frame->assigned |= 1U << action->fields[field].slot;
    machine->frame->defender_throws = side == UMP_DEFENDER;
    ump_follow_up(turn, &turn->state[action->fields[field].slot], losses, follow_losses, &step);
    machine->frame->defender_throws = false;
    ump_script_carry_on(lua);
    return 0;
}

static void run_one_time(void *context, int time)
{
    struct own_step step = *(const struct own_step *)context;
    step.values[0] = time;
    if (!call_own_step(&step))
        ump_turn_fail(step.machine->turn, UMP_ERROR_RULESET, "again() cannot be used inside times");
}

static int times(lua_State *lua)
{
    ump_turn *turn = ump_turn_for_step(lua, "times");
    ump_frame *frame = ump_machine_of(lua)->frame;
    int count = ump_to_whole(lua, 1, "the number of times", 0, UMP_MOST_COUNT);
    struct own_step step = own_step_at(lua, 2, "times(hits, function() ... end)");
    if (turn->in_own_step)
        ump_script_fail(lua, "times cannot be used inside a series or after_losses");
    ump_machine *machine = ump_machine_of(lua);
    if (machine->depth >= UMP_DEEPEST_ACTION)
        ump_script_fail(lua, "times is used deeper than the limit of %d", UMP_DEEPEST_ACTION);
    const bool was_repeating = frame->is_repeating;
    step.is_timed = frame->is_repeating = true;
    machine->depth++;
    ump_repeat_within(turn, count, run_one_time, &step);
    machine->depth--;
    frame->is_repeating = was_repeating;
    /* Exact odds do not run the function again for each state that it leads to. */
    frame->assigned = ~0U;
    ump_script_carry_on(lua);
    return 0;
}

const luaL_Reg ump_step_functions[] = {{"times", times},
                                       {"say", say},
                                       {"forbid", forbid},
                                       {"choose", choose},
                                       {"again", again},
                                       {"series", series},
                                       {"after_losses", after_losses},
                                       {NULL, NULL}};
