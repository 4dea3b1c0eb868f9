/* What a ruleset's hooks call: the position, and rulings from its own resolvers. */
#include "game/play.h"

#include "board/places.h"
#include "render/render.h"

#include <string.h>

ump_position *ump_position_of(ump_turn *turn)
{
    return &ump_play_of(turn)->position;
}

const ump_order *ump_order_of(ump_turn *turn)
{
    return &ump_play_of(turn)->order;
}

bool ump_stopped(const ump_turn *turn)
{
    return turn->status != UMP_RESOLVED;
}

static ump_text *scratch(ump_turn *turn)
{
    ump_play *play = ump_play_of(turn);
    ump_text *text = &play->scratch[play->next_scratch];
    play->next_scratch = (play->next_scratch + 1) % UMP_SCRATCH_TEXTS;
    ump_text_cut(text, 0);
    return text;
}

static const char *finished(ump_turn *turn, const ump_text *text)
{
    if (text->failed)
        ump_turn_fail(turn, UMP_ERROR_MEMORY, "out of memory");
    return ump_text_string(text);
}

const char *ump_place_name(ump_turn *turn, ump_place place)
{
    ump_text *text = scratch(turn);
    ump_write_place(ump_position_of(turn)->board, place, text);
    return finished(turn, text);
}

const char *ump_facing_name(ump_turn *turn, int facing)
{
    ump_text *text = scratch(turn);
    ump_write_facing(ump_position_of(turn)->board, facing, text);
    return finished(turn, text);
}

const char *ump_quoted(ump_turn *turn, const ump_unit *unit)
{
    ump_text *text = scratch(turn);
    ump_write_word(unit->name, text);
    return finished(turn, text);
}

const char *ump_quoted_group(ump_turn *turn, const ump_group *group)
{
    ump_text *text = scratch(turn);
    UMP_EACH_OF(unit, group) {
        ump_text_put(text, text->length ? " " : "");
        ump_write_word(unit->name, text);
    }
    return finished(turn, text);
}

void ump_blame(ump_turn *turn, const ump_unit *unit)
{
    if (!ump_stopped(turn))
        ump_play_of(turn)->blamed = ump_number_of(ump_position_of(turn), unit);
}

void ump_warn(ump_turn *turn, const char *format, ...)
{
    ump_text *warning = &ump_play_of(turn)->warning;
    ump_text_next_sentence(warning);
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(warning, format, arguments);
    va_end(arguments);
}

void ump_out_of_turn(ump_turn *turn, const char *rule, const char *format, ...)
{
    ump_play *play = ump_play_of(turn);
    ump_text *why = scratch(turn);
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(why, format, arguments);
    va_end(arguments);
    if (!play->anyway) {
        ump_forbid(turn, rule, "%s. Add 'anyway' to overrule that", finished(turn, why));
    } else {
        play->overrules = true;
        UMP_SAY(turn, ump_by_umpire(turn), "The umpire allows it, though %s", finished(turn, why));
    }
}

ump_next ump_malformed(ump_turn *turn, const char *format, ...)
{
    ump_text *why = scratch(turn);
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(why, format, arguments);
    va_end(arguments);
    const ump_verb *verb = ump_play_of(turn)->verb;
    ump_turn_fail(turn, UMP_ERROR_VALUE, "%s%s%s", finished(turn, why),
                  verb ? ". Its form is: " : "", verb ? verb->own.example : "");
    return UMP_DONE;
}

static bool is_own_action(const ump_play *play, const ump_action_def *action)
{
    return play->verb && action && play->verb->action == action;
}

void ump_ask(ump_turn *turn, const char *action, const ump_unit *unit, const ump_unit *target)
{
    ump_play *play = ump_play_of(turn);
    if (ump_stopped(turn))
        return;
    const ump_rules *rules = play->game->plan.rules;
    const ump_action_def *found = ump_find_action(rules, action, NULL);
    if (!found)
        ump_turn_fail(turn, UMP_ERROR_RULESET, "asks for the unknown action '%s'", action);
    else if (is_own_action(play, found))
        play->asked = play->passed;
    else
        ump_request_init(&play->asked, rules, found);
    ump_text_cut(&play->label, 0);
    ump_text_add(&play->label, "%s%s%s", unit ? unit->name : "", unit && target ? " against " : "",
                 target ? target->name : "");
}

/* The parameter's place, or -1 if there is nothing to give it. */
static int open_param(ump_turn *turn, const char *name)
{
    ump_play *play = ump_play_of(turn);
    if (ump_stopped(turn))
        return -1;
    int param = play->asked.action ? ump_find_param(play->asked.action, name) : -1;
    if (param < 0)
        ump_turn_fail(turn, UMP_ERROR_RULESET, "gives the unknown parameter '%s'", name);
    return param >= 0 && is_own_action(play, play->asked.action) && play->passed.given[param]
               ? -1
               : param;
}

void ump_give(ump_turn *turn, const char *param, int value)
{
    ump_request *request = &ump_play_of(turn)->asked;
    int place = ump_given(value) ? open_param(turn, param) : -1;
    if (place < 0)
        return;
    const ump_param *declared = &request->action->params[place];
    if (value < declared->spec.min || value > declared->spec.max) {
        ump_turn_fail(turn, UMP_ERROR_VALUE, "%s would be %g, which %s cannot take", param,
                      ump_value_number(&declared->spec, value), request->action->name);
        return;
    }
    if (declared->list < 0) {
        ump_request_store(request, place, value == declared->fallback ? UMP_UNSET : value);
        return;
    }
    int *items = request->items[declared->list];
    int count = request->values[place];
    for (int i = 0; !declared->repeats && i < count; i++)
        if (items[i] == value)
            return;
    if (count == UMP_MOST_ITEMS) {
        ump_turn_fail(turn, UMP_ERROR_LIMIT, "%s would have more than %d items", param,
                      UMP_MOST_ITEMS);
        return;
    }
    items[count] = value;
    ump_request_store(request, place, count + 1);
}

void ump_give_name(ump_turn *turn, const char *param, const char *name)
{
    int place = open_param(turn, param);
    if (place < 0)
        return;
    int option = ump_names_find(
        ump_spec_options(&ump_play_of(turn)->asked.action->params[place].spec), name);
    if (option < 0)
        ump_turn_fail(turn, UMP_ERROR_VALUE,
                      "needs '%s' for %s, but the rules in force have no such row", name, param);
    else
        ump_give(turn, param, option);
}

int ump_passed(ump_turn *turn, const char *param)
{
    const ump_play *play = ump_play_of(turn);
    int place = play->verb && play->verb->action ? ump_find_param(play->verb->action, param) : -1;
    return place >= 0 && play->passed.given[place] ? play->passed.values[place] : UMP_UNSET;
}

static void say_request(ump_play *play)
{
    ump_turn *turn = &play->turn;
    if (!ump_cite(turn, NULL, 0))
        return;
    ump_text *words = scratch(turn);
    ump_request_write(&play->asked, words);
    ump_step(turn, "%s%s%s%s", ump_text_string(&play->label), play->label.length ? ": " : "",
             play->asked.action->name, finished(turn, words));
}

static void run_resolver(ump_play *play)
{
    ump_turn *turn = &play->turn;
    const ump_request *request = &play->asked;
    for (int i = 0; !request->complete && i < request->action->param_count; i++) {
        if (request->action->params[i].required && !request->given[i] &&
            ump_request_applies(request, i) && ump_turn_stop(turn, UMP_FAILED)) {
            turn->stop.code = UMP_ERROR_VALUE;
            turn->stop.param = i;
        }
    }
    say_request(play);
    turn->request = request;
    turn->strengths[UMP_ATTACKER] = turn->strengths[UMP_DEFENDER] = UMP_NO_CAP;
    memset(turn->state, 0, sizeof turn->state);
    turn->in_game_code = false;
    if (!ump_stopped(turn))
        ump_turn_run(turn);
    turn->in_game_code = true;
    memcpy(play->ruled, turn->state, sizeof play->ruled);
    turn->request = &play->own;
    play->stopped_in_asked = ump_stopped(turn);
    if (turn->status == UMP_NEEDS_DICE && play->label.length) {
        ump_text *thrower = scratch(turn);
        ump_text_add(thrower, "%s (%s)", turn->stop.thrower, play->label.bytes);
        ump_text_cut(&play->label, 0);
        ump_text_put(&play->label, ump_text_string(thrower));
        turn->stop.thrower = ump_text_string(&play->label);
    }
}

static void record_ruling(ump_play *play)
{
    const ump_action_def *action = play->asked.action;
    ump_text *verdict = scratch(&play->turn);
    ump_write_outcome(action->fields, action->field_count, play->ruled, verdict);
    ump_text_add(&play->verdict, "%s%s%s%s", play->verdict.length ? ". " : "",
                 ump_text_string(&play->label), play->label.length ? ": " : "",
                 finished(&play->turn, verdict));
    if (!play->turn.working)
        return;
    json_t *ruling = json_pack("{ss}", "action", action->name);
    ump_json_set_text(&ruling, "for", ump_text_string(&play->label));
    ump_json_set(&ruling, "params", ump_request_json(&play->asked));
    ump_json_set(&ruling, "outcome",
                 ump_outcome_json(action->fields, action->field_count, play->ruled));
    ump_json_push(&play->rulings, ruling);
}

static void doubt_losses(ump_play *play, ump_side side, ump_unit *const *units, int count)
{
    const ump_action_def *action = play->asked.action;
    int field = ump_names_find(ump_action_fields(action), ump_losses_names[side]);
    int losses = field < 0 ? 0 : play->outcome[action->fields[field].slot];
    long long strength = 0;
    for (int i = 0; i < count; i++)
        strength += units[i]->strength;
    if (count && losses > strength)
        ump_warn(
            &play->turn,
            "The loss of %d is more than the %lld that %s had left. If that is a slip, undo it",
            losses, strength, count == 1 ? units[0]->name : "those units");
}

void ump_rule(ump_turn *turn)
{
    ump_play *play = ump_play_of(turn);
    if (ump_stopped(turn) || !play->asked.action)
        return;
    bool is_given = play->outcome_count && is_own_action(play, play->asked.action);
    play->overrules |= is_given;
    play->took_outcome |= is_given;
    if (is_given && play->outcome_count == 1 && play->chart_result) {
        turn->given_result = play->chart_result;
        run_resolver(play);
        turn->given_result = NULL;
    } else if (is_given) {
        memcpy(play->ruled, play->outcome, sizeof play->ruled);
        UMP_SAY(turn, ump_by_umpire(turn), "The umpire gives the outcome himself");
        doubt_losses(play, UMP_ATTACKER, play->order.units, play->order.unit_count);
        doubt_losses(play, UMP_DEFENDER, play->order.targets, play->order.target_count);
    } else {
        run_resolver(play);
    }
    if (!ump_stopped(turn))
        record_ruling(play);
}

void ump_consult(ump_turn *turn)
{
    ump_play *play = ump_play_of(turn);
    int length = play->verdict.length;
    bool leads = play->leading_consulted == (int)json_array_size(play->rulings);
    ump_rule(turn);
    ump_text_cut(&play->verdict, length);
    play->leading_consulted += leads;
}

int ump_ruled(ump_turn *turn, const char *field)
{
    const ump_play *play = ump_play_of(turn);
    if (ump_stopped(turn))
        return 0;
    const ump_action_def *action = play->asked.action;
    int found = action ? ump_names_find(ump_action_fields(action), field) : -1;
    if (found < 0)
        ump_turn_fail(turn, UMP_ERROR_RULESET, "reads the unknown field '%s'", field);
    int value = found < 0 ? 0 : play->ruled[action->fields[found].slot];
    return ump_given(value) ? value : 0;
}

void ump_announce(ump_turn *turn, const char *format, ...)
{
    ump_text *verdict = &ump_play_of(turn)->verdict;
    ump_text_next_sentence(verdict);
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(verdict, format, arguments);
    va_end(arguments);
}
