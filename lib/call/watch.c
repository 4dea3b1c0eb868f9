/* Stopping a call's long work, at the host's word or when its seconds are up. */
#include "call/call.h"

#include "io/platform.h"

#include <math.h>

void ump_context_set_progress(ump_context *context, ump_progress_fn *progress, void *data)
{
    if (!context)
        return;
    context->progress = progress;
    context->progress_data = data;
}

void ump_start_watch(ump_question *question)
{
    json_t *given = json_object_get(question->node.json, "seconds");
    if (!given || json_is_null(given))
        return;
    double seconds = json_number_value(given);
    double now = ump_clock_seconds();
    if (seconds <= 0)
        ump_fail(&question->faults, UMP_ERROR_VALUE, "seconds",
                 "must be a number above 0, such as 0.5 or 30");
    else if (now < 0)
        ump_fail(&question->faults, UMP_ERROR_USAGE, "seconds",
                 "cannot be kept to, since this system has no clock");
    else
        question->watch = (ump_watch){.seconds = seconds, .deadline = now + seconds};
}

bool ump_watch_progress(void *context, double done)
{
    ump_question *question = context;
    const ump_context *host = question->context;
    ump_watch *watch = &question->watch;
    if (watch->state != UMP_GOING)
        return false;
    /* Work starts again when it falls back on simulation, but the host's bar should not. */
    watch->done = fmin(fmax(watch->done, done), 1);
    if (host->progress && !host->progress(host->progress_data, watch->done))
        watch->state = UMP_STOPPED_BY_HOST;
    else if (watch->seconds > 0 && done < 1 && ump_clock_seconds() >= watch->deadline)
        watch->state = UMP_OUT_OF_TIME;
    return watch->state == UMP_GOING;
}

bool ump_check_watch(ump_question *question, const char *sequel)
{
    const ump_watch *watch = &question->watch;
    if (watch->state == UMP_GOING)
        return true;
    const char *call = ump_json_text(question->node.json, "call");
    ump_error_free(question->faults);
    question->faults = NULL;
    if (watch->state == UMP_STOPPED_BY_HOST)
        return ump_fail(&question->faults, UMP_ERROR_CANCELLED, call, "was cancelled%s", sequel);
    return ump_fail(&question->faults, UMP_ERROR_CANCELLED, call,
                    "was cancelled when its time ran out, with \"seconds\" at %g%s", watch->seconds,
                    sequel);
}
