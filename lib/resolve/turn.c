/* Stopping a turn, and reporting why. */
#include "resolve/turn.h"

#include <stdlib.h>

bool ump_turn_stop(ump_turn *turn, ump_status status)
{
    if (turn->status != UMP_RESOLVED)
        return false;
    turn->status = status;
    turn->basis |= turn->uncited_basis;
    turn->stop.param = -1;
    turn->stop.is_scripts_limit = turn->stop.carries_too_much = turn->stop.place.failed = false;
    ump_text_cut(&turn->stop.place, 0);
    turn->stop.reason.failed = false;
    ump_text_cut(&turn->stop.reason, 0);
    return true;
}

void ump_turn_fail(ump_turn *turn, ump_code code, const char *format, ...)
{
    if (!ump_turn_stop(turn, UMP_FAILED))
        return;
    turn->stop.code = code;
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(&turn->stop.reason, format, arguments);
    va_end(arguments);
}

/* A list of legal orders takes an action that has no C as one that only wants its dice. */
ump_next ump_turn_without_script(ump_turn *turn)
{
    const ump_request *request = turn->request;
    if (!turn->skips_scripts)
        ump_turn_fail(turn, UMP_ERROR_USAGE, UMP_SCRIPTS_ARE_OFF);
    else if (request->action->native)
        return request->action->native(turn, request->rules->keys, request->values, turn->state);
    else if (ump_turn_stop(turn, UMP_NEEDS_DICE))
        turn->stop.thrower = turn->stop.throw_name = request->action->name;
    return UMP_DONE;
}

bool ump_turn_report(const ump_turn *turn, ump_error **error)
{
    const ump_stop *stop = &turn->stop;
    const ump_action_def *action = turn->request->action;
    if (stop->code == UMP_ERROR_MEMORY || stop->reason.failed || stop->place.failed)
        return ump_fail_memory(error);
    if (stop->param >= 0 && stop->reason.length == 0)
        return ump_fail_missing(&action->params[stop->param], error);
    const char *where = stop->param < 0 ? action->name : action->params[stop->param].spec.name;
    return ump_fail(error, stop->code, stop->place.length ? stop->place.bytes : where, "%s",
                    ump_text_string(&stop->reason));
}

void ump_turn_free(ump_turn *turn)
{
    free(turn->faces);
    free(turn->steps);
    ump_text_free(&turn->step_text);
    ump_text_free(&turn->thrown);
    ump_text_free(&turn->stop.phrases);
    ump_text_free(&turn->die_list);
    ump_text_free(&turn->stop.reason);
    ump_text_free(&turn->stop.place);
}

ump_next ump_reject(ump_turn *turn, const int *param, const char *format, ...)
{
    if (!ump_turn_stop(turn, UMP_FAILED))
        return UMP_DONE;
    turn->stop.code = UMP_ERROR_VALUE;
    turn->stop.param = ump_turn_param(turn, param);
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(&turn->stop.reason, format, arguments);
    va_end(arguments);
    return UMP_DONE;
}
