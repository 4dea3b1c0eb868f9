/* Four lines: a ruleset, a request, its dice, and shorthand that changes it. */
#include "fuzz.h"

#include "resolve/request.h"

#include <string.h>

static void check_written_line(const ump_request *request)
{
    ump_error *error = NULL;
    char *line = ump_request_line(request, &error);
    require_success(line, &error, "a request can be written");
    ump_request *again = ump_request_parse(request->rules, line, &error);
    require_success(again, &error, "a request that is written reads back");
    size_t size = (size_t)request->action->param_count * sizeof *request->values;
    require(memcmp(again->values, request->values, size) == 0, "it reads back the same", line);
    ump_request_free(again);
    ump_free(line);
}

void fuzz(char *text, size_t size)
{
    uint64_t variety = variety_of(text, size);
    const ump_rules *rules = rules_named(take_line(&text));
    const char *line = take_line(&text);
    const char *faces = take_line(&text);
    if (!rules)
        return;
    ump_error *error = NULL;
    check_rendering(ump_rules_complete(rules, line, &error), UMP_TEXT, &error);
    ump_dice *dice = *faces ? ump_dice_parse(faces, &error) : NULL;
    settle(dice || !*faces, &error);
    ump_request *request = ump_request_parse(rules, line, &error);
    if (settle(request, &error)) {
        settle(ump_request_guess(request, text, &error), &error);
        if (!ump_request_missing(request, NULL))
            check_written_line(request);
        exercise_request(request, dice, variety);
    }
    ump_request_free(request);
    ump_dice_free(dice);
}
