/* An action's parameters and outcome, as its script reads and writes them. */
#include "script/machine.h"

static const ump_spec kept_spec = {
    .name = "", .type = UMP_COUNT, .min = -UMP_MOST_COUNT, .max = UMP_MOST_COUNT};

/* Only the C knows how an action counts its sides, and it says so before any die. */
static void ask_native_for_strengths(ump_turn *turn)
{
    const ump_request *request = turn->request;
    ump_turn trial = {.to_finish = turn->to_finish};
    ump_turn_start(&trial, request, NULL);
    request->action->native(&trial, request->rules->keys, request->values, trial.state);
    memcpy(turn->strengths, trial.strengths, sizeof trial.strengths);
    for (int side = 0; trial.status == UMP_FAILED && side < UMP_SIDES; side++)
        if (trial.stop.param >= 0 && trial.stop.param == request->action->strengths[side])
            ump_reject(turn, &request->values[trial.stop.param], "%s",
                       ump_text_string(&trial.stop.reason));
    ump_turn_free(&trial);
}

static void count_side(ump_turn *turn, ump_side side)
{
    static const char *const counts[UMP_SIDES] = {"attackers", "defenders"};
    const ump_request *request = turn->request;
    const ump_action_def *action = request->action;
    const int *strength = &request->values[action->strengths[side]];
    int param = action->finish.declared ? ump_find_param(action, counts[side]) : -1;
    const ump_spec *spec = param < 0 ? NULL : &action->params[param].spec;
    bool is_counted = spec && ump_spec_numeric(spec) && request->values[param] >= 0;
    int full = is_counted ? ump_pieces(request->values[param], ump_spec_scale(spec)) : UMP_NO_CAP;
    if (ump_strength(turn, strength, full) == UMP_NO_CAP && turn->to_finish)
        ump_reject(turn, strength, "is needed for a fight to the finish, unless %s is given",
                   counts[side]);
}

static void find_strengths(ump_turn *turn)
{
    const ump_action_def *action = turn->request->action;
    if (turn->survivors)
        memcpy(turn->strengths, turn->survivors, sizeof turn->strengths);
    else if (action->native && ump_max(action->strengths[0], action->strengths[1]) >= 0)
        ask_native_for_strengths(turn);
    for (int side = 0; !turn->survivors && !action->native && side < UMP_SIDES; side++)
        if (action->strengths[side] >= 0)
            count_side(turn, side);
}

void ump_frame_init(ump_frame *frame, ump_turn *turn, int script)
{
    frame->request = turn->request;
    frame->script = script;
    frame->has_read_figure = frame->has_called_base = false;
    frame->has_begun = frame->goes_again = frame->is_repeating = frame->defender_throws = false;
    frame->assigned = frame->unset_by_base = 0;
    memcpy(frame->start, turn->state, sizeof frame->start);
    memset(frame->has_modifier, 0, sizeof frame->has_modifier);
    find_strengths(turn);
    memcpy(frame->strengths, turn->strengths, sizeof frame->strengths);
}

int ump_find_script_param(lua_State *lua, const ump_action_def *action, const char *name)
{
    int param = ump_find_param(action, name);
    return param < 0 ? ump_script_fail_unknown(lua, "parameter", name,
                                               UMP_NAMES(action->params, action->param_count))
                     : param;
}

static int side_counted_by(const ump_action_def *action, int param)
{
    if (param == action->strengths[UMP_ATTACKER])
        return UMP_ATTACKER;
    return param == action->strengths[UMP_DEFENDER] ? UMP_DEFENDER : -1;
}

static int modifier_of(lua_State *lua, int param)
{
    ump_machine *machine = ump_machine_of(lua);
    ump_frame *frame = machine->frame;
    if (!frame->has_modifier[param]) {
        frame->modifiers[param] = ump_modifier(machine->turn, &frame->request->values[param]);
        frame->has_modifier[param] = true;
        ump_script_carry_on(lua);
    }
    return frame->modifiers[param];
}

void ump_push_param(lua_State *lua, int param)
{
    const ump_frame *frame = ump_machine_of(lua)->frame;
    const ump_request *request = frame->request;
    const ump_param *declared = &request->action->params[param];
    int value = request->values[param];
    int side = side_counted_by(request->action, param);
    if (declared->list >= 0) {
        lua_createtable(lua, value, 0);
        for (int i = 0; i < value; i++) {
            ump_push_value(lua, &declared->spec, request->items[declared->list][i]);
            lua_rawseti(lua, -2, i + 1);
        }
    } else if (side >= 0 && frame->strengths[side] != UMP_NO_CAP) {
        lua_pushinteger(lua, frame->strengths[side]);
    } else {
        bool adds_up = declared->spec.type == UMP_MODIFIER && ump_given(value);
        ump_push_value(lua, &declared->spec, adds_up ? modifier_of(lua, param) : value);
    }
}

static int read_list(lua_State *lua, ump_request *request, const ump_param *declared)
{
    lua_Unsigned count = lua_rawlen(lua, -1);
    if (!lua_istable(lua, -1) || count > UMP_MOST_ITEMS)
        ump_script_fail(lua, "p.%s must be a list of at most %d items, in curly brackets",
                        declared->spec.name, UMP_MOST_ITEMS);
    int kept = 0;
    for (int i = 1; i <= (int)count; i++) {
        if (lua_rawgeti(lua, -1, i) != LUA_TNIL)
            request->items[declared->list][kept++] = ump_to_value(lua, -1, &declared->spec, "p.");
        lua_pop(lua, 1);
    }
    return kept;
}

/* A modifier that a script gives is the whole of it, so the named ones are not added again. */
void ump_set_param(lua_State *lua, ump_request *request, int param)
{
    const ump_param *params = request->action->params;
    const ump_param *declared = &params[param];
    bool is_list = declared->list >= 0 && !lua_isnil(lua, -1);
    ump_request_store(request, param,
                      is_list ? read_list(lua, request, declared)
                              : ump_to_value(lua, -1, &declared->spec, "p."));
    for (int flag = declared->next_flag; !declared->modifier && flag >= 0;
         flag = params[flag].next_flag)
        ump_request_store(request, flag, UMP_UNSET);
}

static void refuse_in_own_step(lua_State *lua, const char *what)
{
    if (ump_machine_of(lua)->turn->in_own_step)
        ump_script_fail(
            lua,
            "%s inside the function of a series or of after_losses. Return what it finds instead",
            what);
}

void ump_change_param(lua_State *lua, int param)
{
    ump_machine *machine = ump_machine_of(lua);
    ump_frame *frame = machine->frame;
    refuse_in_own_step(lua, "p cannot be changed");
    if (frame->is_repeating)
        ump_script_fail(lua, "p cannot be changed inside the function of times");
    if (frame->request != &frame->own)
        frame->own = *frame->request;
    machine->turn->request = frame->request = &frame->own;
    ump_set_param(lua, &frame->own, param);
    const ump_action_def *action = frame->own.action;
    if (action->params[param].modifier)
        memset(frame->has_modifier, 0, sizeof frame->has_modifier);
    frame->modifiers[param] = frame->own.values[param];
    frame->has_modifier[param] = true;
    int side = side_counted_by(action, param);
    if (side >= 0 && ump_given(frame->own.values[param]))
        frame->strengths[side] = ump_max(frame->own.values[param], 0);
}

int ump_find_slot(lua_State *lua, const ump_action_def *action, const char *name)
{
    int field = ump_names_find(ump_action_fields(action), name);
    if (field >= 0)
        return action->fields[field].slot;
    int kept =
        action->native
            ? -1
            : ump_names_find(UMP_NAMES(action->kept, action->state_width - action->outcome_width),
                             name);
    return kept < 0 ? ump_script_fail_unknown(lua, "outcome", name, ump_action_fields(action))
                    : action->outcome_width + kept;
}

static ump_spec spec_of(const ump_action_def *action, int slot)
{
    for (int i = 0; i < action->field_count; i++)
        if (action->fields[i].slot == slot)
            return action->fields[i].spec;
    ump_spec kept = kept_spec;
    kept.name = action->kept[slot - action->outcome_width];
    return kept;
}

void ump_push_slot(lua_State *lua, const ump_action_def *action, int slot, int value)
{
    ump_spec spec = spec_of(action, slot);
    ump_push_value(lua, &spec, value);
}

int *ump_slot_to_use(lua_State *lua, int slot)
{
    ump_turn *turn = ump_machine_of(lua)->turn;
    refuse_in_own_step(lua, "out cannot be used");
    if (turn->exact && turn->exact->pending_count) {
        ump_settle_slot(turn, slot);
        ump_script_carry_on(lua);
    }
    return &turn->state[slot];
}

void ump_set_slot(lua_State *lua, int slot)
{
    ump_frame *frame = ump_machine_of(lua)->frame;
    const ump_action_def *action = frame->request->action;
    ump_spec spec = spec_of(action, slot);
    int value = ump_to_value(lua, -1, &spec, "out.");
    if (!ump_given(value) && !spec.may_be_empty && !(frame->unset_by_base >> slot & 1))
        ump_script_fail(
            lua,
            "out.%s is given nothing (nil). It may be from an optional parameter, an empty cell, "
            "or a function that returns nothing",
            spec.name);
    *ump_slot_to_use(lua, slot) = value;
    frame->assigned |= 1U << slot;
}

int ump_cap_of(const ump_frame *frame, int slot)
{
    const ump_action_def *action = frame->request->action;
    int cap = spec_of(action, slot).max;
    for (int side = 0; side < UMP_SIDES; side++)
        if (action->finish.losses[side] == slot)
            cap = ump_min(cap, frame->strengths[side]);
    return cap;
}

void ump_cap_losses(ump_machine *machine)
{
    const ump_frame *frame = machine->frame;
    ump_turn *turn = machine->turn;
    for (int side = 0; side < UMP_SIDES; side++) {
        int slot = frame->request->action->finish.losses[side];
        if (slot < 0 || turn->state[slot] <= frame->strengths[side])
            continue;
        turn->state[slot] = frame->strengths[side];
        UMP_SAY(turn, NULL, "No more than %d can be lost", turn->state[slot]);
    }
}
