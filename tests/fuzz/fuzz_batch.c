/* A ruleset and an action on a line each, which may be empty, and then a batch in CSV. */
#include "fuzz.h"

static ump_rules *open_rules(void *context, const char *ruleset, ump_error **error)
{
    (void)context;
    return ump_rules_new(catalog(), ruleset, error);
}

static bool check_row(void *format, const char *text, size_t size)
{
    ump_error *error = NULL;
    ump_text row = {0};
    ump_text_write(&row, text, size);
    check_rendering(ump_text_take(&row, &error), *(ump_format *)format, &error);
    return true;
}

void fuzz(char *text, size_t size)
{
    uint64_t variety = variety_of(text, size);
    const char *end = text + size;
    const char *ruleset = take_line(&text);
    const char *action = take_line(&text);
    ump_format format = variety % 2 ? UMP_JSON : UMP_CSV;
    ump_odds_options odds = {.size = sizeof odds, .finish = variety % 5 == 0};
    ump_batch_options options = {.size = sizeof options,
                                 .open_rules = open_rules,
                                 .write = check_row,
                                 .context = &format,
                                 .ruleset = *ruleset ? ruleset : NULL,
                                 .action = *action ? action : NULL,
                                 .odds = variety % 3 ? NULL : &odds,
                                 .format = format};
    ump_error *error = NULL;
    settle(ump_batch("b.csv", text, (size_t)(end - text), &options, &error) != UMP_FAILED, &error);
}
