/* Reporting faults. Each of these returns false, so that a caller can return its result. */
#ifndef UMP_BASE_ERROR_H
#define UMP_BASE_ERROR_H

#include "base/limits.h"
#include "base/names.h"

/* How much of a bad value is quoted back, for "%.*s". */
enum { UMP_QUOTED = 80 };

bool ump_fail(ump_error **error, ump_code code, const char *where, const char *format, ...)
    UMP_PRINTF(4);
bool ump_failv(ump_error **error, ump_code code, const char *where, const char *format,
               va_list arguments);
void ump_add_memory_fault(ump_error **error);

static inline bool ump_fail_memory(ump_error **error)
{
    ump_add_memory_fault(error);
    return false;
}

/* For a NULL handle. Silent if a fault is already listed, since that is what left it NULL. */
static inline bool ump_fail_null(ump_error **error)
{
    if (error && !*error)
        ump_fail(error, UMP_ERROR_USAGE, NULL, "a required argument is NULL");
    return false;
}

/* Whether the list would take no more faults, so that there is no use in looking for them. */
bool ump_is_full(ump_error *const *error);

/* `given` is not a known `kind` of thing: offers the nearest name and lists the valid ones. */
bool ump_fail_unknown(ump_error **error, ump_code code, const char *where, const char *kind,
                      const char *given, ump_names valid);

/* For input beyond a `limit` in bytes, which is a whole number of MB. */
bool ump_fail_oversize(ump_error **error, const char *where, int limit);

/* Fails for a line of more than `limit` bytes. */
bool ump_check_length(const char *where, const char *line, int limit, ump_error **error);

/* Fails unless the format is text or JSON, which are all that `what` can be written in. */
bool ump_check_plain_format(ump_format format, const char *what, ump_error **error);

/* The same for what can also be CSV or HTML. */
bool ump_check_report_format(ump_format format, const char *what, ump_error **error);

/* Copies a caller's struct of options, which starts with its size and may be NULL or of another
 * version, into one of ours. What it lacks is zero. */
bool ump_read_options(void *options, size_t size, const void *given, ump_error **error);

/* The other way: gives a host as much of `whole` as its own struct has room for. */
bool ump_fill_in(void *given, const void *whole, size_t size, ump_error **error);

/* Whether memory ran out, for callers that would otherwise pass over a fault. */
bool ump_lacks_memory(const ump_error *faults);

/* Moves `faults` to the end of the caller's list. True only if there were none. */
bool ump_pass_on(ump_error **error, ump_error *faults);

#endif
