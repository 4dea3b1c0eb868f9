/* A list of faults as text and as JSON. */
#include "render/render.h"

static json_t *fault_json(const ump_error *fault)
{
    static const char *const codes[] = {
        [UMP_ERROR_MEMORY] = "out_of_memory", [UMP_ERROR_NAME] = "unknown_name",
        [UMP_ERROR_VALUE] = "bad_value",      [UMP_ERROR_FILE] = "bad_file",
        [UMP_ERROR_LIMIT] = "over_limit",     [UMP_ERROR_RULESET] = "bad_ruleset",
        [UMP_ERROR_USAGE] = "bad_usage",      [UMP_ERROR_CANCELLED] = "cancelled"};
    return json_pack("{ssssss}", "code", codes[ump_error_code(fault)], "message",
                     ump_error_message(fault), "where", ump_error_where(fault));
}

json_t *ump_error_json(const ump_error *error)
{
    json_t *all = json_array();
    for (const ump_error *fault = error; fault; fault = ump_error_next(fault))
        ump_json_push(&all, fault_json(fault));
    json_t *reply = json_object();
    ump_json_set_text(&reply, "status", ump_status_name(UMP_FAILED));
    ump_json_set(&reply, "error", fault_json(error));
    ump_json_set(&reply, "errors", all);
    return reply;
}

char *ump_error_render(const ump_error *error, ump_format format)
{
    if (format == UMP_JSON)
        return ump_json_write(ump_error_json(error), false, NULL);
    ump_text text = {0};
    for (; error; error = ump_error_next(error)) {
        const char *where = ump_error_where(error);
        ump_text_add(&text, "%s%s%s\n", where, *where ? ": " : "", ump_error_message(error));
    }
    return ump_text_take(&text, NULL);
}
