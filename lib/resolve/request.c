#include "resolve/request.h"

#include "base/number.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD = 1024 };

bool ump_request_applies(const ump_request *request, int param)
{
    const ump_param *declared = &request->action->params[param];
    return declared->deciding_choice < 0 ||
           ump_option_in(declared->deciding_options, request->values[declared->deciding_choice]);
}

static bool is_missing(const ump_request *request, int param)
{
    return request->action->params[param].required && !request->given[param] &&
           ump_request_applies(request, param);
}

int ump_request_first_missing(const ump_request *request)
{
    for (int i = 0; i < request->action->param_count; i++)
        if (is_missing(request, i))
            return i;
    return -1;
}

static void review(ump_request *request)
{
    request->complete = ump_request_first_missing(request) < 0;
}

void ump_request_init(ump_request *request, const ump_rules *rules, const ump_action_def *action)
{
    *request = (ump_request){.rules = rules, .action = action};
    for (int i = 0; i < action->param_count; i++)
        request->values[i] = action->params[i].fallback;
    review(request);
}

void ump_request_store(ump_request *request, int param, int value)
{
    request->given[param] = ump_given(value);
    request->values[param] = ump_given(value) ? value : request->action->params[param].fallback;
    review(request);
}

bool ump_fail_missing(const ump_param *param, ump_error **error)
{
    ump_text valid = {0};
    ump_spec_write(&param->spec, &valid);
    ump_fail(error, UMP_ERROR_VALUE, param->spec.name, "is missing. %s%sGive %s", param->spec.help,
             *param->spec.help ? ". " : "", ump_text_string(&valid));
    ump_text_end(&valid, error);
    return false;
}

bool ump_request_check(const ump_request *request, const ump_rules *rules, ump_error **error)
{
    if (!request || !rules)
        return ump_fail_null(error);
    if (request->rules != rules)
        return ump_fail(error, UMP_ERROR_USAGE, "request", "was made from other rules");
    for (int i = 0; !request->complete && i < request->action->param_count; i++)
        if (is_missing(request, i))
            ump_fail_missing(&request->action->params[i], error);
    return request->complete;
}

/* Copies `length` bytes, less the spaces round them. */
static bool copy_word(char word[LONGEST_WORD], const char *text, size_t length, const char *where,
                      ump_error **error)
{
    const char *end = text + length;
    while (text < end && ump_is_space(*text))
        text++;
    while (end > text && ump_is_space(end[-1]))
        end--;
    if (end - text >= LONGEST_WORD) {
        ump_fail(error, UMP_ERROR_VALUE, where, "'%.*s...' is too long", UMP_QUOTED, text);
        return false;
    }
    memcpy(word, text, (size_t)(end - text));
    word[end - text] = '\0';
    return true;
}

static bool read_list(ump_request *request, int param, const char *text, ump_error **error)
{
    const ump_param *declared = &request->action->params[param];
    const char *name = declared->spec.name;
    int items[UMP_MOST_ITEMS];
    int count = 0;
    do {
        char item[LONGEST_WORD];
        size_t length = strcspn(text, ",+");
        if (count == UMP_MOST_ITEMS)
            return ump_fail(error, UMP_ERROR_LIMIT, name, "takes at most %d items", UMP_MOST_ITEMS);
        if (!copy_word(item, text, length, name, error) ||
            !ump_value_parse(&declared->spec, item, &items[count++], name, error))
            return false;
        for (int i = 0; !declared->repeats && i < count - 1; i++)
            count -= items[i] == items[count - 1];
        text += length;
    } while (*text++);
    memcpy(request->items[declared->list], items, (size_t)count * sizeof *items);
    ump_request_store(request, param, count);
    return true;
}

bool ump_request_read(ump_request *request, int param, const char *text, ump_error **error)
{
    const ump_param *declared = &request->action->params[param];
    if (declared->list >= 0)
        return read_list(request, param, text, error);
    char word[LONGEST_WORD];
    int value;
    if (!copy_word(word, text, strlen(text), declared->spec.name, error) ||
        !ump_value_parse(&declared->spec, word, &value, declared->spec.name, error))
        return false;
    ump_request_store(request, param, value);
    return true;
}

ump_request *ump_request_new(const ump_rules *rules, const char *action, ump_error **error)
{
    if (!rules || !action) {
        ump_fail_null(error);
        return NULL;
    }
    const ump_action_def *declared = ump_find_action(rules, action, error);
    ump_request *request = declared ? malloc(sizeof *request) : NULL;
    if (request)
        ump_request_init(request, rules, declared);
    else if (declared)
        ump_fail_memory(error);
    return request;
}

void ump_request_free(ump_request *request)
{
    free(request);
}

int ump_request_param(const ump_request *request, const char *key, ump_error **error)
{
    if (!request || !key) {
        ump_fail_null(error);
        return -1;
    }
    const ump_action_def *action = request->action;
    int param = ump_find_param(action, key);
    if (param < 0)
        ump_fail_unknown(error, UMP_ERROR_NAME, action->name, "parameter", key,
                         UMP_NAMES(action->params, action->param_count));
    return param;
}

int ump_request_field(const ump_request *request, const char *name, ump_error **error)
{
    if (!request || !name) {
        ump_fail_null(error);
        return -1;
    }
    return ump_find_field(ump_action_fields(request->action), name, error);
}

bool ump_request_set(ump_request *request, const char *key, const char *value, ump_error **error)
{
    int param = ump_request_param(request, key, error);
    if (param < 0)
        return false;
    if (value)
        return ump_request_read(request, param, value, error);
    ump_request_store(request, param, UMP_UNSET);
    return true;
}

/* A bare word that is no parameter is often a value whose key was left off. */
static bool fail_bare_value(const ump_action_def *action, const char *word, ump_error **error)
{
    for (int i = 0; i < action->param_count; i++) {
        const ump_spec *spec = &action->params[i].spec;
        if (spec->type == UMP_CHOICE && ump_names_find(ump_spec_options(spec), word) >= 0)
            return !ump_fail(error, UMP_ERROR_NAME, action->name,
                             "'%s' is a value, not a parameter. Did you mean '%s=%s'?", word,
                             spec->name, word);
    }
    return false;
}

bool ump_request_add(ump_request *request, const char *word, ump_error **error)
{
    if (!request || !word)
        return ump_fail_null(error);
    const ump_action_def *action = request->action;
    const char *equals = word + strcspn(word, "=");
    char key[LONGEST_WORD];
    if (!copy_word(key, word, (size_t)(equals - word), action->name, error))
        return false;
    if (!*equals && ump_find_param(action, key) < 0 && fail_bare_value(action, key, error))
        return false;
    int param = ump_request_param(request, key, error);
    if (param < 0)
        return false;
    const ump_param *declared = &action->params[param];
    if (request->given[param])
        return ump_fail(error, UMP_ERROR_VALUE, declared->spec.name, "is given twice%s",
                        declared->list >= 0 ? ". Join the items with commas" : "");
    const char *implied = declared->spec.type == UMP_FLAG ? "yes" : "";
    return ump_request_read(request, param, *equals ? equals + 1 : implied, error);
}

static bool take_word(const char **line, char word[LONGEST_WORD], ump_error **error)
{
    size_t length;
    const char *start = ump_next_word(line, &length);
    if (!copy_word(word, start, length, "request", error))
        return false;
    ump_unquote_word(word);
    return true;
}

ump_request *ump_request_parse(const ump_rules *rules, const char *line, ump_error **error)
{
    if (!line) {
        ump_fail_null(error);
        return NULL;
    }
    char word[LONGEST_WORD] = "";
    if (!ump_check_length("request", line, UMP_LONGEST_REQUEST, error) ||
        !take_word(&line, word, error))
        return NULL;
    ump_request *request = ump_request_new(rules, word, error);
    bool good = request != NULL;
    while (request && *line)
        if (!take_word(&line, word, error) || !ump_request_add(request, word, error))
            good = false;
    if (good)
        return request;
    ump_request_free(request);
    return NULL;
}

static const ump_param *single_param(const ump_request *request, int param, ump_error **error)
{
    if (!request)
        ump_fail_null(error);
    else if (param < 0 || param >= request->action->param_count)
        ump_fail(error, UMP_ERROR_USAGE, request->action->name, "has no parameter %d", param);
    else if (request->action->params[param].list >= 0)
        ump_fail(error, UMP_ERROR_USAGE, request->action->params[param].spec.name,
                 "is a list: set it from text");
    else
        return &request->action->params[param];
    return NULL;
}

int ump_request_option(const ump_request *request, int param, const char *name, ump_error **error)
{
    const ump_param *declared = single_param(request, param, error);
    if (!declared || !name) {
        ump_fail_null(error);
        return -1;
    }
    int option = ump_names_find(ump_spec_options(&declared->spec), name);
    if (option < 0)
        ump_fail_unknown(error, UMP_ERROR_VALUE, declared->spec.name, "value", name,
                         ump_spec_options(&declared->spec));
    return option;
}

bool ump_request_put(ump_request *request, int param, double value, ump_error **error)
{
    const ump_param *declared = single_param(request, param, error);
    int stored;
    if (!declared ||
        !ump_value_convert(&declared->spec, value, &stored, declared->spec.name, error))
        return false;
    ump_request_store(request, param, stored);
    return true;
}

void ump_request_write_value(const ump_request *request, int param, ump_text *text)
{
    const ump_param *declared = &request->action->params[param];
    if (declared->list < 0)
        ump_value_write(&declared->spec, request->values[param], text);
    for (int i = 0; declared->list >= 0 && i < request->values[param]; i++) {
        ump_text_put(text, i ? "+" : "");
        ump_value_write(&declared->spec, request->items[declared->list][i], text);
    }
}

void ump_request_write(const ump_request *request, ump_text *text)
{
    for (int i = 0; i < request->action->param_count; i++) {
        const ump_spec *spec = &request->action->params[i].spec;
        if (!request->given[i])
            continue;
        ump_text_add(text, " %s", spec->name);
        if (spec->type == UMP_FLAG && request->values[i])
            continue;
        ump_text_put(text, "=");
        int start = text->length;
        ump_request_write_value(request, i, text);
        /* A dash stands for a space in a name, and keeps the value one word. */
        for (int at = start; at < text->length; at++)
            if (text->bytes[at] == ' ')
                text->bytes[at] = '-';
    }
}
