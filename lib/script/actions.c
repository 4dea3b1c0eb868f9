/* Running a script's function for an action, and its calls to its base and to other actions. */
#include "odds/within.h"
#include "script/machine.h"

enum { CALL_INSTRUCTIONS = 200 };

/* The __index of an outcome that was returned. A field with no value is nil, and no other is. */
static int missing_field(lua_State *lua)
{
    ump_find_slot(lua, lua_touserdata(lua, lua_upvalueindex(1)), ump_to_text(lua, 2, "a name"));
    return 0;
}

static int push_outcome(lua_State *lua, const ump_action_def *action, const int *state)
{
    lua_createtable(lua, 0, action->field_count);
    for (const ump_field *field = action->fields; field < action->fields + action->field_count;
         field++) {
        ump_push_value(lua, &field->spec, state[field->slot]);
        lua_setfield(lua, -2, field->spec.name);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, UMP_OUTCOME_METATABLES);
    if (lua_rawgetp(lua, -1, action) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushlightuserdata(lua, (void *)action);
        lua_pushcclosure(lua, missing_field, 1);
        lua_setfield(lua, -2, "__index");
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, -3, action);
    }
    lua_setmetatable(lua, -3);
    lua_pop(lua, 1);
    return 1;
}

static bool is_params(lua_State *lua, int index)
{
    return lua_isuserdata(lua, index) &&
           ((const ump_view *)lua_touserdata(lua, index))->kind == UMP_VIEW_OF_PARAMS;
}

/* In the order of the declarations, so that a modifier is set before the flags that add to it. */
static void read_params(lua_State *lua, ump_request *request)
{
    const ump_action_def *action = request->action;
    if (!lua_istable(lua, 1))
        ump_script_fail(lua,
                        "an action is called with p, or with its parameters in curly brackets");
    lua_newtable(lua);
    int by_place = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, 1);)
        lua_rawseti(lua, by_place,
                    ump_find_script_param(lua, action, ump_to_text(lua, -2, "a parameter's name")));
    for (int i = 0; i < action->param_count; i++) {
        if (lua_rawgeti(lua, by_place, i) != LUA_TNIL)
            ump_set_param(lua, request, i);
        lua_pop(lua, 1);
    }
}

static void check_complete(lua_State *lua, const ump_request *request)
{
    if (!request->complete)
        ump_script_fail(lua, "%s is called without its %s", request->action->name,
                        request->action->params[ump_request_first_missing(request)].spec.name);
}

/* The turn names a parameter by its place, which means nothing outside that action. */
static void translate_stop(ump_turn *turn, const ump_action_def *inner)
{
    ump_stop *stop = &turn->stop;
    if (turn->status == UMP_RESOLVED || stop->param < 0 || inner == turn->request->action)
        return;
    const ump_spec *spec = &inner->params[stop->param].spec;
    turn->status = UMP_FAILED;
    stop->param = -1;
    stop->code = UMP_ERROR_RULESET;
    ump_text_add(&stop->reason,
                 stop->reason.length ? " (in the %s that %s is called with)"
                                     : "the %s is needed, but %s is called without it",
                 spec->name, inner->name);
}

static void rule_on(lua_State *lua, const ump_request *request, int scripts, const int *survivors,
                    int *state)
{
    ump_machine *machine = ump_machine_of(lua);
    ump_turn *turn = machine->turn;
    const int *own_survivors = turn->survivors;
    const bool to_finish = turn->to_finish;
    const bool in_base = turn->in_base;
    turn->in_base = scripts < machine->rules->script_count;
    turn->to_finish &= request->action == turn->request->action;
    turn->survivors = survivors;
    /* Its steps rest on its own figures. */
    turn->basis |= turn->uncited_basis;
    turn->uncited_basis = 0;
    machine->frame->scripts_for_callee = scripts;
    ump_rule_within(turn, request, state);
    turn->survivors = own_survivors;
    turn->to_finish = to_finish;
    turn->in_base = in_base;
    translate_stop(turn, request->action);
}

static ump_amendment read_amendment(lua_State *lua)
{
    static const char *const keys[] = {"reroll", "always_hits", "always_misses", "saves", "throw",
                                       "by",     NULL};
    enum { REROLL, ALWAYS_HITS, ALWAYS_MISSES, SAVES, THROW, BY, ITEM };
    int at = ump_push_options(lua, 2, "base", keys);
    return (ump_amendment){
        .name = ump_text_or(lua, at + THROW, "throw",
                            ump_text_or(lua, at + ITEM, "a throw's name", NULL)),
        .by = ump_text_or(lua, at + BY, "by", NULL),
        .saves = ump_to_saves(lua, at + SAVES),
        .rerolls = ump_to_rerolls(lua, at + REROLL),
        .natural_success = ump_whole_or(lua, at + ALWAYS_HITS, "always_hits", 1, UMP_MOST_SIDES, 0),
        .natural_failure =
            ump_whole_or(lua, at + ALWAYS_MISSES, "always_misses", 1, UMP_MOST_SIDES, 0)};
}

static bool has_base(const ump_machine *machine)
{
    const ump_frame *frame = machine->frame;
    const ump_action_def *action = frame->request->action;
    bool found = action->native;
    for (int script = 0; script < frame->script; script++)
        found |= machine->defines[script] >> (action - machine->rules->actions) & 1;
    return found;
}

/* What the base carries into the next round of a fight is carried by this run too. */
static void take_from_base(ump_machine *machine, const int *state)
{
    ump_frame *frame = machine->frame;
    const ump_action_def *action = frame->request->action;
    bool is_once = !machine->turn->in_own_step && !frame->is_repeating;
    for (int slot = 0; is_once && slot < action->state_width; slot++) {
        frame->unset_by_base |= (unsigned)!ump_given(state[slot]) << slot;
        if (action->finish.carried_slots >> slot & 1)
            machine->turn->state[slot] = state[slot];
    }
}

static int call_base(lua_State *lua)
{
    ump_machine *machine = ump_machine_of(lua);
    ump_turn *turn = ump_turn_for_step(lua, "base");
    const ump_frame *frame = machine->frame;
    const ump_action_def *action = frame->request->action;
    ump_use_instructions(lua, CALL_INSTRUCTIONS);
    if (!has_base(machine))
        ump_script_fail(lua, "%s is new, so it has no base to call", action->name);
    lua_settop(lua, 2);
    ump_request request = *frame->request;
    if (!is_params(lua, 1))
        read_params(lua, &request);
    check_complete(lua, &request);
    int survivors[UMP_SIDES];
    for (int side = 0; side < UMP_SIDES; side++) {
        int param = action->strengths[side];
        bool is_changed = param >= 0 && request.given[param] &&
                          request.values[param] != frame->request->values[param];
        survivors[side] = is_changed ? ump_max(request.values[param], 0) : frame->strengths[side];
    }
    ump_amendment amendment = lua_isnil(lua, 2) ? (ump_amendment){0} : read_amendment(lua);
    amendment.outer = turn->amendments;
    if (!lua_isnil(lua, 2))
        turn->amendments = &amendment;

    int state[UMP_MOST_STATE];
    memcpy(state, frame->start, sizeof state);
    rule_on(lua, &request, frame->script, turn->survivors ? survivors : NULL, state);
    turn->amendments = amendment.outer;
    ump_script_carry_on(lua);
    machine->frame->has_called_base = true;
    take_from_base(machine, state);
    return push_outcome(lua, action, state);
}

/* p stands for those of its parameters that the other action has too. */
static void share_params(lua_State *lua, ump_request *request)
{
    const ump_action_def *own = ump_machine_of(lua)->frame->request->action;
    for (int i = 0; i < own->param_count; i++) {
        int param = ump_find_param(request->action, own->params[i].spec.name);
        if (param < 0 || own->params[i].modifier)
            continue;
        ump_push_param(lua, i);
        ump_set_param(lua, request, param);
        lua_pop(lua, 1);
    }
}

int ump_call_action(lua_State *lua)
{
    const ump_rules *rules = ump_machine_of(lua)->rules;
    ump_turn_for_step(lua, "an action");
    ump_use_instructions(lua, CALL_INSTRUCTIONS);
    if (lua_gettop(lua) > 1)
        ump_script_fail(lua,
                        "an action is called with its parameters alone, and returns its outcome");
    ump_request request;
    ump_request_init(&request, rules, &rules->actions[lua_tointeger(lua, lua_upvalueindex(1))]);
    if (is_params(lua, 1))
        share_params(lua, &request);
    else if (lua_gettop(lua) == 1)
        read_params(lua, &request);
    check_complete(lua, &request);
    int state[UMP_MOST_STATE] = {0};
    rule_on(lua, &request, rules->script_count, NULL, state);
    ump_script_carry_on(lua);
    return push_outcome(lua, request.action, state);
}

/* A function may return a whole outcome, such as its base's. */
static void take_returned(lua_State *lua)
{
    const ump_action_def *action = ump_machine_of(lua)->frame->request->action;
    int returned = lua_gettop(lua);
    const ump_frame *frame = ump_machine_of(lua)->frame;
    if (lua_isnil(lua, returned) && frame->has_called_base && !frame->assigned)
        ump_script_fail(lua,
                        "actions.%s calls base, and does not use what it gives. End with 'return "
                        "base(p)', or return the outcome that you changed. For no effect at all, "
                        "write 'return out'",
                        action->name);
    if (lua_isnil(lua, returned) ||
        (lua_isuserdata(lua, returned) &&
         ((const ump_view *)lua_touserdata(lua, returned))->kind == UMP_VIEW_OF_OUTCOME))
        return;
    if (!lua_istable(lua, returned))
        ump_script_fail(lua, "actions.%s returns %s. Put it in the outcome, as in: out.%s = ...",
                        action->name, ump_kind_of_value(lua, returned),
                        action->field_count ? action->fields->spec.name : "");
    for (lua_pushnil(lua); lua_next(lua, returned); lua_pop(lua, 1))
        ump_set_slot(lua, ump_find_slot(lua, action, ump_to_text(lua, -2, "an outcome's name")));
}

/* A built-in move leaves this to the script that wraps it, and that to any game. */
static void measure_move(ump_machine *machine)
{
    ump_turn *turn = machine->turn;
    const ump_request *request = machine->frame->request;
    const ump_action_def *action = request->action;
    if (!action->native || action->kind != UMP_MOVE || turn->in_base ||
        turn->scripted_by_game == action)
        return;
    int allowance = ump_names_find_same(ump_action_fields(action), "allowance");
    int cost = ump_names_find_same(ump_action_fields(action), "cost");
    int distance = ump_find_param(action, "distance");
    if (allowance < 0 || (cost < 0 && distance < 0))
        return;
    const ump_field *field = &action->fields[allowance];
    int spent = cost < 0 ? request->values[distance]
                         : *ump_slot_to_use(machine->lua, action->fields[cost].slot);
    int most = *ump_slot_to_use(machine->lua, field->slot);
    if (!ump_given(most) || spent <= most)
        return;
    ump_turn_note_user(turn);
    ump_forbid(turn, NULL, "%g is more than its move of %g", ump_value_number(&field->spec, spent),
               ump_value_number(&field->spec, most));
}

int ump_run_action(lua_State *lua)
{
    ump_machine *machine = ump_machine_of(lua);
    ump_push_action_function(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, UMP_PARAMS_VIEW);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, UMP_OUTCOME_VIEW);
    lua_pushcfunction(lua, call_base);
    lua_call(lua, 3, 1);
    take_returned(lua);

    const ump_frame *frame = machine->frame;
    for (int slot = 0; slot < frame->request->action->outcome_width; slot++)
        if ((frame->unset_by_base & ~frame->assigned) >> slot & 1)
            machine->turn->state[slot] = UMP_UNSET;
    ump_cap_losses(machine);
    measure_move(machine);
    return 0;
}
