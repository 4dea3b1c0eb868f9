/* A ruleset on the first line, and then a rules.json in place of its own. No ruling is made, since
 * a ruleset's code is entitled to trust the ranges that it declares. */
#include "fuzz.h"

#include "rules/catalog.h"

void fuzz(char *text, size_t size)
{
    uint64_t variety = variety_of(text, size);
    const ump_rules *own = rules_named(take_line(&text));
    if (!own)
        return;
    ump_ruleset ruleset = *own->ruleset;
    ruleset.files = (const ump_file[]){{"rules.json", text}, {NULL, NULL}};
    ump_error *error = NULL;
    ump_rules *rules = ump_rules_load(&(ump_listing){ruleset.id, &ruleset, NULL}, NULL, &error);
    require(!rules != !error, "rules fail just when they give an error", NULL);
    require(ump_error_code(error) != UMP_ERROR_MEMORY, "an error blames the input", NULL);
    if (rules)
        exercise_renderings(rules, variety);
    ump_rules_free(rules);
    ump_error_free(error);
}
