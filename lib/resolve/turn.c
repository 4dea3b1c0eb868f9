/* Running a turn, stopping it, and recording its working. */
#include "resolve/turn.h"

#include <stdlib.h>
#include <umpire/internal/game.h>

const char ump_house_rule[] = "House rule";

bool ump_turn_stop(ump_turn *turn, ump_status status)
{
    if (turn->status != UMP_RESOLVED)
        return false;
    turn->status = status;
    turn->basis |= turn->unsaid;
    turn->stop.param = -1;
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

bool ump_turn_report(const ump_turn *turn, ump_error **error)
{
    const ump_stop *stop = &turn->stop;
    const ump_action_def *action = turn->request->action;
    if (stop->code == UMP_ERROR_MEMORY || stop->reason.failed)
        return ump_fail_memory(error);
    if (stop->param >= 0 && stop->reason.length == 0)
        return ump_fail_missing(&action->params[stop->param], error);
    const char *where = stop->param < 0 ? action->name : action->params[stop->param].spec.name;
    return ump_fail(error, stop->code, where, "%s", ump_text_string(&stop->reason));
}

void ump_turn_free(ump_turn *turn)
{
    free(turn->faces);
    free(turn->steps);
    ump_text_free(&turn->step_text);
    ump_text_free(&turn->stop.reason);
}

static bool open_step(ump_turn *turn)
{
    if (turn->step_count > UMP_MOST_STEPS)
        return false;
    if (!UMP_RESERVE(turn->steps, turn->step_capacity, turn->step_count + 1)) {
        ump_turn_fail(turn, UMP_ERROR_MEMORY, "out of memory");
        return false;
    }
    ump_text_write(&turn->step_text, "", 1); /* ends the step before */
    turn->steps[turn->step_count++] = (ump_working_step){turn->step_text.length, turn->last_said};
    if (turn->step_count > UMP_MOST_STEPS)
        ump_step(turn, "The working is cut short after %d steps", UMP_MOST_STEPS);
    return turn->step_count <= UMP_MOST_STEPS;
}

/* Opens a step, whose rule and basis stay as they were if nothing gives it any of its own. */
UMP_RARE static bool say(ump_turn *turn, const char *rule, unsigned basis)
{
    const ump_entry *cited = !rule && turn->unsaid ? turn->last_read : NULL;
    if (cited)
        rule = *cited->rule ? cited->rule : cited->name;
    if (basis)
        turn->last_said = (ump_citation){rule ? rule : "", basis, cited && !*cited->rule};
    turn->unsaid = 0;
    return turn->working && open_step(turn);
}

/* The basis of the next step, which joins the ruling's. */
static unsigned take_basis(ump_turn *turn, const char *rule, unsigned basis)
{
    basis |= turn->unsaid | (rule == ump_house_rule ? UMP_HOUSE : 0);
    basis = basis || !rule ? basis : UMP_PRINTED;
    turn->basis |= basis;
    return basis;
}

bool ump_cite(ump_turn *turn, const char *rule, unsigned basis)
{
    if (turn->status != UMP_RESOLVED)
        return false;
    basis = take_basis(turn, rule, basis);
    if (turn->working)
        return say(turn, rule, basis);
    turn->unsaid = 0;
    return false;
}

void ump_step(ump_turn *turn, const char *format, ...)
{
    if (turn->step_count == 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(&turn->step_text, format, arguments);
    va_end(arguments);
    ump_text_capitalize(&turn->step_text, turn->steps[turn->step_count - 1].text);
    if (turn->step_text.failed)
        ump_turn_fail(turn, UMP_ERROR_MEMORY, "out of memory");
}

ump_next ump_forbid(ump_turn *turn, const char *rule, const char *format, ...)
{
    bool is_step = turn->status == UMP_RESOLVED && say(turn, rule, take_basis(turn, rule, 0));
    if (!ump_turn_stop(turn, UMP_NOT_ALLOWED))
        return UMP_DONE;
    turn->stop.citation = turn->last_said;
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(&turn->stop.reason, format, arguments);
    va_end(arguments);
    if (is_step)
        ump_step(turn, "%s", ump_text_string(&turn->stop.reason));
    if (turn->stop.reason.failed || turn->step_text.failed) {
        turn->status = UMP_FAILED;
        turn->stop.code = UMP_ERROR_MEMORY;
    }
    return UMP_DONE;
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
