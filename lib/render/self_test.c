/* The report on a ruleset's test of itself. */
#include "render/report.h"

#include "rules/model.h"

enum { MOST_LISTED = 20, INDENT = 4 };

ump_report *ump_self_test_report(const ump_rules *rules, json_t *data, ump_error **error)
{
    json_t *failures = json_object_get(data, "failures");
    int failed = (int)json_array_size(failures);
    int tried = (int)json_integer_value(json_object_get(data, "tried"));
    ump_text text = {0};
    for (int i = 0; i < ump_min(failed, MOST_LISTED); i++)
        ump_text_wrap(&text, json_string_value(json_array_get(failures, (size_t)i)), INDENT,
                      UMP_PAGE_WIDTH);
    int cases = (int)json_integer_value(json_object_get(data, "cases"));
    ump_text_add(&text, "%s: %d {situation|situations} in %d {action|actions}", rules->id, tried,
                 rules->action_count);
    if (cases)
        ump_text_add(&text, " and %d worked {case|cases}", cases);
    ump_text_add(&text, ", of which %d {fails|fail}\n", failed);
    return ump_text_report(data, failed ? UMP_NOT_ALLOWED : UMP_RESOLVED, &text, error);
}
