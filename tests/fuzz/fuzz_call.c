/* JSON calls to one context, one to a line. */
#include "fuzz.h"

#include "io/json.h"

#include <string.h>

enum { MOST_CALLS = 8, MOST_AUTOMATIC_ORDERS = 10 };

/* A whole game would take the time of thousands of other inputs. */
static bool plays_too_long(const char *request)
{
    json_t *json = json_loads(request, 0, NULL);
    double orders = json_number_value(json_object_get(json, "orders"));
    bool too_long = ump_same_name(ump_json_text(json, "call"), "game.auto") &&
                    (orders < 1 || orders > MOST_AUTOMATIC_ORDERS);
    too_long |= ump_name_starts(ump_json_text(json, "call"), "battles");
    json_decref(json);
    return too_long;
}

static void check_reply(const char *reply)
{
    json_t *json = json_loads(reply, JSON_REJECT_DUPLICATES, NULL);
    require(json && strchr(reply, '\n')[1] == '\0', "a reply is one line of JSON", reply);
    json_t *error = json_object_get(json, "error");
    const char *code = ump_json_text(error, "code");
    require(strcmp(code, "out_of_memory") != 0 && strcmp(code, "bad_ruleset") != 0 &&
                strcmp(ump_json_text(error, "message"), NULL_ARGUMENT) != 0,
            "an error blames the input", reply);
    json_decref(json);
}

void fuzz(char *text, size_t size)
{
    ump_context *context = ump_context_new(catalog(), variety_of(text, size), NULL);
    for (int calls = 0; *text && calls < MOST_CALLS; calls++) {
        const char *request = take_line(&text);
        if (!plays_too_long(request))
            check_reply(ump_call(context, request));
    }
    ump_context_free(context);
}
