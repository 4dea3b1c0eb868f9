/* A ruleset on the first line, and then a variant of it. */
#include "fuzz.h"

void fuzz(char *text, size_t size)
{
    uint64_t variety = variety_of(text, size);
    const char *end = text + size;
    const ump_rules *base = rules_named(take_line(&text));
    size = (size_t)(end - text);
    ump_error *error = NULL;
    if (!base || variety % 8 == 0) {
        char *said = ump_check(catalog(), base, NULL, "v.json", text, size, UMP_TEXT, &error);
        if (settle(said, &error))
            check_rendering(said, UMP_TEXT, &error);
        return;
    }
    ump_rules *rules = ump_rules_with_variant(base, "v.json", text, size, &error);
    if (settle(rules, &error))
        exercise_rules(rules, base, variety);
    ump_rules_free(rules);
}
