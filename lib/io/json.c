#include "io/json.h"

#include "base/utf8.h"
#include "rules/value.h"

#include <math.h>
#include <string.h>

static void drop(json_t **container)
{
    json_decref(*container);
    *container = NULL;
}

void ump_json_set(json_t **object, const char *key, json_t *value)
{
    if (json_object_set_new(*object, key, value) != 0)
        drop(object);
}

void ump_json_push(json_t **array, json_t *value)
{
    if (json_array_append_new(*array, value) != 0)
        drop(array);
}

void ump_json_set_text(json_t **object, const char *key, const char *text)
{
    if (text && *text)
        ump_json_set(object, key, json_string(text));
}

json_t *ump_json_from_text(ump_text *text)
{
    json_t *string = text->failed ? NULL : json_string(ump_text_string(text));
    ump_text_free(text);
    return string;
}

json_t *ump_json_number(double value)
{
    bool whole = value == floor(value) && fabs(value) < 1e15;
    return whole ? json_integer((json_int_t)value) : json_real(value);
}

json_t *ump_json_ints(const int *values, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        ump_json_push(&list, json_integer(values[i]));
    return list;
}

json_t *ump_json_names(ump_names names)
{
    json_t *list = json_array();
    for (int i = 0; i < names.count; i++)
        ump_json_push(&list, json_string(ump_names_at(names, i)));
    return list;
}

json_t *ump_json_basis(unsigned basis)
{
    json_t *list = json_array();
    for (unsigned bit = UMP_PRINTED; bit <= UMP_USER; bit <<= 1)
        if (basis & bit)
            ump_json_push(&list, json_string(ump_basis_name(bit)));
    return list;
}

const char *ump_json_text(json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* jansson hands over whole characters, and escapes only the controls below a space. */
static int append(const char *bytes, size_t size, void *text)
{
    const char *end = bytes + size;
    for (const char *at = bytes; at < end;) {
        const char *start = at;
        if ((unsigned char)*at < 0x7F) {
            at++;
            continue;
        }
        int character = ump_utf8_next(&at);
        if (ump_is_control(character)) {
            ump_text_write(text, bytes, (size_t)(start - bytes));
            ump_text_add(text, "\\u%04x", character);
            bytes = at;
        }
    }
    ump_text_write(text, bytes, (size_t)(end - bytes));
    return 0;
}

void ump_json_append(json_t *document, size_t flags, ump_text *text)
{
    /* Fifteen digits is the most at which 0.1 still prints as 0.1. */
    if (!document ||
        json_dump_callback(document, append, text, flags | JSON_REAL_PRECISION(15)) != 0)
        text->failed = true;
    json_decref(document);
}

char *ump_json_write(json_t *document, bool indented, ump_error **error)
{
    ump_text text = {0};
    ump_json_append(document, indented ? JSON_INDENT(2) : 0, &text);
    ump_text_put(&text, "\n");
    return ump_text_take(&text, error);
}

bool ump_json_within_limits(const char *where, const char *text, size_t size, ump_error **error)
{
    int depth = 0;
    int values = 0;
    for (size_t at = 0; at < size && depth >= 0; at++) {
        char mark = text[at];
        if (mark == '"')
            while (++at < size && text[at] != '"')
                at += text[at] == '\\';
        bool opens = mark == '{' || mark == '[';
        depth += opens - (mark == '}' || mark == ']');
        values += opens || mark == ',';
        if (depth > UMP_DEEPEST_JSON)
            return ump_fail(error, UMP_ERROR_LIMIT, where,
                            "is nested deeper than the limit of %d levels", UMP_DEEPEST_JSON);
        if (values > UMP_MOST_JSON_VALUES)
            return ump_fail(error, UMP_ERROR_LIMIT, where, "has more than the limit of %d values",
                            UMP_MOST_JSON_VALUES);
    }
    return true;
}

json_t *ump_json_read(const char *name, const char *text, ump_error **error)
{
    if (!*ump_skip_spaces(text)) {
        ump_fail(error, UMP_ERROR_FILE, name, "is empty. It must hold a JSON object, in { }");
        return NULL;
    }
    if (!ump_json_within_limits(name, text, strlen(text), error))
        return NULL;
    json_error_t fault;
    json_t *document = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (document)
        return document;
    ump_text where = {0};
    ump_text_add(&where, "%s, line %d, column %d", name, fault.line, fault.column);
    ump_fail(error, UMP_ERROR_FILE, ump_text_string(&where), "not valid JSON: %s", fault.text);
    ump_text_end(&where, error);
    return NULL;
}
