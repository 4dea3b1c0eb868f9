/* Writes JSON in jansson's layout, on which the checksums of journals rest. jansson's own writer
 * calls localeconv, whose one buffer any thread of the host may fill with a decimal comma. */
#include "io/json.h"

#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

typedef struct writer {
    ump_text *text;
    int indent;
    bool compact, sorted;
} writer;

static void write_escape(ump_text *text, int character)
{
    static const char special[] = "\"\\\b\f\n\r\t";
    const char *found = character > 0 && character < 0x80 ? strchr(special, character) : NULL;
    if (found)
        ump_text_add(text, "\\%c", "\"\\bfnrt"[found - special]);
    else
        ump_text_add(text, character < ' ' ? "\\u%04X" : "\\u%04x", (unsigned)character);
}

void ump_json_write_string(const char *string, ump_text *text)
{
    ump_text_put(text, "\"");
    for (const char *at = string; *at;) {
        const char *start = at;
        int character = ump_utf8_next(&at);
        if (character == '"' || character == '\\' || ump_is_control(character)) {
            ump_text_write(text, string, (size_t)(start - string));
            write_escape(text, character == UMP_BAD_CHARACTER ? 0xFFFD : character);
            string = at;
        }
    }
    ump_text_put(text, string);
    ump_text_put(text, "\"");
}

/* Fifteen digits is the most at which 0.1 still prints as 0.1. An exponent has no plus sign or
 * leading zero, and a whole number ends in ".0" to stay a real. */
static void write_real(ump_text *text, double value)
{
    int start = text->length;
    ump_text_add(text, "%.15g", value);
    const char *printed = ump_text_string(text) + start;
    const char *exponent = strchr(printed, 'e');
    if (exponent) {
        long power = strtol(exponent + 1, NULL, 10);
        ump_text_cut(text, start + (int)(exponent - printed));
        ump_text_add(text, "e%ld", power);
    } else if (!strchr(printed, '.')) {
        ump_text_put(text, ".0");
    }
}

static void break_line(const writer *out, int depth)
{
    if (out->indent) {
        ump_text_put(out->text, "\n");
        ump_text_repeat(out->text, " ", depth * out->indent);
    }
}

static void begin_item(const writer *out, size_t index, int depth)
{
    if (index)
        ump_text_put(out->text, out->compact || out->indent ? "," : ", ");
    break_line(out, depth);
}

static void write_value(const writer *out, json_t *value, int depth);

static void write_member(const writer *out, const char *key, json_t *value, int depth)
{
    ump_json_write_string(key, out->text);
    ump_text_put(out->text, out->compact ? ":" : ": ");
    write_value(out, value, depth);
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void write_sorted_members(const writer *out, json_t *object, int depth)
{
    const char **keys = calloc(json_object_size(object) + 1, sizeof *keys);
    if (!keys) {
        out->text->failed = true;
        return;
    }
    size_t count = 0;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        keys[count++] = json_object_iter_key(at);
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++) {
        begin_item(out, i, depth);
        write_member(out, keys[i], json_object_get(object, keys[i]), depth);
    }
    free(keys);
}

static void write_members(const writer *out, json_t *object, int depth)
{
    size_t count = 0;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        begin_item(out, count++, depth);
        write_member(out, json_object_iter_key(at), json_object_iter_value(at), depth);
    }
}

static void write_container(const writer *out, json_t *container, int depth)
{
    bool is_object = json_is_object(container);
    ump_text_put(out->text, is_object ? "{" : "[");
    if (is_object)
        (out->sorted ? write_sorted_members : write_members)(out, container, depth + 1);
    for (size_t i = 0; i < json_array_size(container); i++) {
        begin_item(out, i, depth + 1);
        write_value(out, json_array_get(container, i), depth + 1);
    }
    if (json_object_size(container) || json_array_size(container))
        break_line(out, depth);
    ump_text_put(out->text, is_object ? "}" : "]");
}

static void write_value(const writer *out, json_t *value, int depth)
{
    if (json_is_object(value) || json_is_array(value))
        write_container(out, value, depth);
    else if (json_is_string(value))
        ump_json_write_string(json_string_value(value), out->text);
    else if (json_is_integer(value))
        ump_text_add(out->text, "%lld", (long long)json_integer_value(value));
    else if (json_is_real(value))
        write_real(out->text, json_real_value(value));
    else
        ump_text_put(out->text, json_is_null(value)   ? "null"
                                : json_is_true(value) ? "true"
                                                      : "false");
}

void ump_json_append(json_t *document, size_t flags, ump_text *text)
{
    writer out = {text, (int)(flags & JSON_MAX_INDENT), flags & JSON_COMPACT,
                  flags & JSON_SORT_KEYS};
    if (document)
        write_value(&out, document, 0);
    else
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
