/* A ruleset and a slot on a line each, and then a chart or a table in CSV. */
#include "fuzz.h"

#include <string.h>

static void check_written_chart(const ump_rules *rules, const ump_rules *base, const char *slot)
{
    ump_error *error = NULL;
    check_rendering(ump_rules_render_chart(rules, slot, UMP_TEXT, &error), UMP_TEXT, &error);
    char *csv = ump_rules_render_chart(rules, slot, UMP_CSV, &error);
    require_success(csv, &error, "a chart can be written");
    ump_rules *again = ump_rules_with_chart(base, slot, "written", csv, strlen(csv), &error);
    require_success(again, &error, "a chart that is written loads back");
    ump_rules_free(again);
    ump_free(csv);
}

void fuzz(char *text, size_t size)
{
    uint64_t variety = variety_of(text, size);
    const char *end = text + size;
    const ump_rules *base = rules_named(take_line(&text));
    const char *slot = take_line(&text);
    size = (size_t)(end - text);
    ump_error *error = NULL;
    if (variety % 32 == 0) {
        char *said = ump_check(catalog(), base, NULL, "c.csv", text, size, UMP_TEXT, &error);
        if (settle(said, &error))
            check_rendering(said, UMP_TEXT, &error);
    }
    if (!base)
        return;
    ump_rules *rules = ump_rules_with_chart(base, slot, "c.csv", text, size, &error);
    if (settle(rules, &error)) {
        check_written_chart(rules, base, slot);
        exercise_rules(rules, base, variety);
    }
    ump_rules_free(rules);
}
