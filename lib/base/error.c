#include "base/error.h"

#include <stdlib.h>
#include <string.h>

struct ump_error {
    ump_code code;
    char *message, *where;
    ump_error *next;
};

/* Reporting this one must not need memory. It is never written to, and ends its list. */
static const ump_error out_of_memory = {UMP_ERROR_MEMORY, "out of memory", "", NULL};

bool ump_pass_on(ump_error **error, ump_error *faults)
{
    if (!faults)
        return true;
    for (int count = 0; error && *error != &out_of_memory && count < UMP_MOST_FAULTS; count++) {
        if (!*error) {
            *error = faults;
            return false;
        }
        error = &(*error)->next;
    }
    ump_error_free(faults);
    return false;
}

bool ump_is_full(ump_error *const *error)
{
    int count = 0;
    for (const ump_error *fault = error ? *error : NULL; fault; fault = fault->next)
        count++;
    return !error || count >= UMP_MOST_FAULTS;
}

void ump_add_memory_fault(ump_error **error)
{
    ump_pass_on(error, (ump_error *)&out_of_memory);
}

bool ump_lacks_memory(const ump_error *faults)
{
    while (faults && faults->code != UMP_ERROR_MEMORY)
        faults = faults->next;
    return faults != NULL;
}

static bool fail_with(ump_error **error, ump_code code, const char *where, ump_text *message)
{
    ump_text place = {0};
    ump_text_add(&place, "%.*s", 2 * UMP_LONGEST_PLACE, where ? where : "");
    ump_error fault = {code, ump_text_take(message, NULL), ump_text_take(&place, NULL), NULL};
    ump_error *copy = fault.message && fault.where ? malloc(sizeof *copy) : NULL;
    if (!copy) {
        free(fault.message);
        free(fault.where);
        return ump_fail_memory(error);
    }
    *copy = fault;
    ump_pass_on(error, copy);
    return false;
}

bool ump_failv(ump_error **error, ump_code code, const char *where, const char *format,
               va_list arguments)
{
    if (ump_is_full(error))
        return false;
    ump_text message = {0};
    ump_text_addv(&message, format, arguments);
    return fail_with(error, code, where, &message);
}

bool ump_fail(ump_error **error, ump_code code, const char *where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ump_failv(error, code, where, format, arguments);
    va_end(arguments);
    return false;
}

void ump_error_add(ump_error **error, ump_code code, const char *where, const char *message)
{
    bool known = code >= UMP_ERROR_MEMORY && code <= UMP_ERROR_CANCELLED;
    ump_fail(error, known ? code : UMP_ERROR_USAGE, where, "%s", message ? message : "");
}

/* Says so if `given` was not found because it is alike to several names. */
static bool name_rivals(const char *kind, const char *given, ump_names valid, ump_text *message)
{
    int rivals = 0;
    for (int i = 0; i < valid.count; i++)
        rivals += ump_alike_name(ump_names_at(valid, i), given);
    if (rivals < 2 || ump_names_find_same(valid, given) >= 0)
        return false;
    ump_text_add(message, "'%.*s' fits more than one %s. Spell it exactly as one of: ", UMP_QUOTED,
                 given, kind);
    for (int i = 0; i < valid.count; i++)
        if (ump_alike_name(ump_names_at(valid, i), given))
            ump_text_add(message, "%s%s", ump_names_at(valid, i), --rivals ? ", " : "");
    return true;
}

bool ump_fail_unknown(ump_error **error, ump_code code, const char *where, const char *kind,
                      const char *given, ump_names valid)
{
    if (ump_is_full(error))
        return false;
    ump_text message = {0};
    if (name_rivals(kind, given, valid, &message))
        return fail_with(error, code, where, &message);
    ump_text_add(&message, "unknown %s '%.*s'.", kind, UMP_QUOTED, given);
    const char *nearest = ump_names_nearest(valid, given);
    if (nearest)
        ump_text_add(&message, " Did you mean '%s'?", nearest);
    ump_text_put(&message, valid.count ? " Choose from: " : " There are none here.");
    ump_names_list(valid, &message);
    return fail_with(error, code, where, &message);
}

bool ump_fail_oversize(ump_error **error, const char *where, int limit)
{
    return ump_fail(error, UMP_ERROR_LIMIT, where, "is larger than the limit of %d MB",
                    limit >> 20);
}

bool ump_check_length(const char *where, const char *line, int limit, ump_error **error)
{
    return strlen(line) <= (size_t)limit ||
           ump_fail(error, UMP_ERROR_LIMIT, where, "is longer than the limit of %d bytes", limit);
}

bool ump_check_plain_format(ump_format format, const char *what, ump_error **error)
{
    return format == UMP_TEXT || format == UMP_JSON ||
           ump_fail(error, UMP_ERROR_USAGE, "format", "%s can be written only as text or JSON",
                    what);
}

bool ump_check_report_format(ump_format format, const char *what, ump_error **error)
{
    return format == UMP_TEXT || format == UMP_JSON || format == UMP_CSV ||
           format == UMP_CSV_SEMICOLONS || format == UMP_HTML ||
           ump_fail(error, UMP_ERROR_USAGE, "format",
                    "%s can be written only as text, JSON, CSV or HTML", what);
}

bool ump_read_options(void *options, size_t size, const void *given, ump_error **error)
{
    size_t given_size = given ? *(const size_t *)given : 0;
    if (given && given_size < sizeof given_size)
        return ump_fail(error, UMP_ERROR_USAGE, "options", "must start with their size");
    memset(options, 0, size);
    if (given)
        memcpy(options, given, given_size < size ? given_size : size);
    *(size_t *)options = size;
    return true;
}

bool ump_fill_in(void *given, const void *whole, size_t size, ump_error **error)
{
    if (!given)
        return ump_fail_null(error);
    size_t given_size = *(const size_t *)given;
    if (given_size <= sizeof given_size)
        return ump_fail(error, UMP_ERROR_USAGE, "size", "must be set to the size of the struct");
    memcpy(given, whole, given_size < size ? given_size : size);
    *(size_t *)given = given_size;
    return true;
}

ump_code ump_error_code(const ump_error *error)
{
    return error ? error->code : UMP_ERROR_USAGE;
}

const char *ump_error_message(const ump_error *error)
{
    return error ? error->message : "";
}

const char *ump_error_where(const ump_error *error)
{
    return error ? error->where : "";
}

const ump_error *ump_error_next(const ump_error *error)
{
    return error ? error->next : NULL;
}

void ump_error_free(ump_error *error)
{
    while (error && error != &out_of_memory) {
        ump_error *next = error->next;
        free(error->message);
        free(error->where);
        free(error);
        error = next;
    }
}
