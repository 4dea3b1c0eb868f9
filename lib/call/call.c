/* Reads a call, finds who answers it, and wraps the answer. */
#include "call/call.h"

#include "render/render.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CALLS = 40 };

static const char no_memory[] = "{\"status\": \"error\", \"error\": {\"code\": \"out_of_memory\", "
                                "\"message\": \"out of memory\", \"where\": \"\"}}\n";

ump_context *ump_context_new(const ump_catalog *catalog, uint64_t seed, ump_error **error)
{
    ump_context *context = catalog ? calloc(1, sizeof *context) : NULL;
    if (!context) {
        (catalog ? ump_fail_memory : ump_fail_null)(error);
        return NULL;
    }
    context->catalog = catalog;
    context->seeds = seed;
    return context;
}

void ump_context_free(ump_context *context)
{
    if (!context)
        return;
    for (int i = 0; i < UMP_KEPT_RULES; i++) {
        free(context->kept[i].key);
        ump_rules_free(context->kept[i].rules);
    }
    for (int i = 0; i < UMP_MOST_GAMES; i++)
        ump_game_free(context->games[i].game);
    ump_text_free(&context->reply);
    free(context);
}

void ump_call_warn(ump_question *question, const char *format, ...)
{
    ump_text_next_sentence(&question->warning);
    va_list arguments;
    va_start(arguments, format);
    ump_text_addv(&question->warning, format, arguments);
    va_end(arguments);
}

/* Takes over a reply that is already written, and may have a warning of its own. */
static char *with_warning(ump_question *question, char *written)
{
    if (!written || !(question->warning.length || question->warning.failed))
        return written;
    json_t *reply = ump_json_loadb(written, strlen(written), 0, NULL);
    free(written);
    const char *own = ump_json_text(reply, "warning");
    if (*own)
        ump_call_warn(question, "%s", own);
    ump_json_set(&reply, "warning", ump_json_from_text(&question->warning));
    return ump_json_write(reply, false, NULL);
}

static const ump_answerer *find_answerer(ump_question *question)
{
    const ump_answerer *const lists[] = {ump_ruling_calls, ump_game_calls};
    const ump_answerer *all[MOST_CALLS];
    const char *names[MOST_CALLS];
    int count = 0;
    for (int i = 0; i < UMP_LENGTH(lists); i++) {
        for (const ump_answerer *answerer = lists[i]; answerer->name && count < MOST_CALLS;
             answerer++) {
            all[count] = answerer;
            names[count++] = answerer->name;
        }
    }
    const char *name = ump_json_text(question->node.json, "call");
    int found = ump_names_find(UMP_NAMES(names, count), name);
    if (found < 0)
        ump_fail_unknown(&question->faults, UMP_ERROR_NAME, "call", "call", name,
                         UMP_NAMES(names, count));
    return found < 0 ? NULL : all[found];
}

static char *answer(ump_question *question)
{
    static const char *const keys[] = {"id",
                                       "call",
                                       "format",
                                       "ruleset",
                                       "rules",
                                       "variants",
                                       "charts",
                                       "set",
                                       "strict",
                                       "request",
                                       "action",
                                       "params",
                                       "dice",
                                       "seed",
                                       "finish",
                                       "rounds",
                                       "attacker_breaks",
                                       "defender_breaks",
                                       "simulate",
                                       "or_simulate",
                                       "seconds",
                                       "first_point",
                                       "points",
                                       "odds",
                                       "vary",
                                       "against",
                                       "for",
                                       "outcome",
                                       "target",
                                       "only",
                                       "slot",
                                       "name",
                                       "text",
                                       "path",
                                       "scenario",
                                       "games",
                                       "players",
                                       "threads",
                                       "number",
                                       "game",
                                       "order",
                                       "same_dice",
                                       "line",
                                       "orders",
                                       "unit",
                                       "from",
                                       "to",
                                       "facing",
                                       "side",
                                       "system_dice",
                                       NULL};
    static const char *const formats[] = {"text", "json", "csv", "html", "svg", "semicolons"};
    if (!ump_node_only(&question->node, keys))
        return NULL;
    question->format =
        ump_node_pick(&question->node, "format", UMP_NAMES(formats, UMP_LENGTH(formats)), UMP_JSON);
    const ump_answerer *answerer = find_answerer(question);
    if (answerer)
        ump_warn_of_unread_members(question, answerer->name);
    char *rendering = answerer && !question->faults ? answerer->answer(question) : NULL;
    if (!rendering || (question->format == UMP_JSON && !answerer->is_text))
        return rendering;
    json_t *wrapped =
        json_pack("{ssss}", "status", ump_status_name(question->status), "text", rendering);
    free(rendering);
    if (question->part)
        ump_json_set(&wrapped, "part", json_incref(question->part));
    return ump_json_write(wrapped, false, &question->faults);
}

/* The id and a new game's number go in at the front of an object that is already written. */
static void write_reply(ump_text *reply, json_t *id, int game, const char *object)
{
    json_t *front = json_object();
    if (id)
        ump_json_set(&front, "id", json_incref(id));
    if (game)
        ump_json_set(&front, "game_id", json_integer(game));
    ump_json_append(front, 0, reply);
    ump_text_cut(reply, ump_max(reply->length - 1, 0));
    ump_text_put(reply, id || game ? ", " : "");
    ump_text_put(reply, object + 1);
}

const char *ump_call(ump_context *context, const char *request)
{
    if (!context)
        return no_memory;
    ump_question question = {.context = context};
    json_t *json = NULL;
    if (request && strlen(request) > UMP_LARGEST_CALL)
        ump_fail_oversize(&question.faults, "request", UMP_LARGEST_CALL);
    else
        json = ump_json_read("request", request ? request : "", &question.faults);
    question.node = ump_node_root(json, "request", &question.faults);
    char *object = json ? answer(&question) : NULL;
    if (question.faults || !object) {
        free(object);
        object = question.faults ? ump_error_render(question.faults, UMP_JSON) : NULL;
    }
    object = with_warning(&question, object);
    ump_text_free(&context->reply);
    if (object)
        write_reply(&context->reply, json_object_get(json, "id"), question.game, object);
    bool written = object && !context->reply.failed;
    free(object);
    json_decref(json);
    json_decref(question.part);
    ump_error_free(question.faults);
    ump_text_free(&question.warning);
    return written ? context->reply.bytes : no_memory;
}

char *ump_answer_with_report(ump_question *question, ump_report *report)
{
    char *rendering = ump_report_render(report, question->format, &question->faults);
    question->status = ump_report_status(report);
    ump_report_free(report);
    return rendering;
}

char *ump_answer_with_odds(ump_question *question, ump_odds *odds)
{
    char *rendering = ump_odds_render(odds, question->format, &question->faults);
    question->status = ump_odds_status(odds);
    ump_odds_free(odds);
    return rendering;
}
