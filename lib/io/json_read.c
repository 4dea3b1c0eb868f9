/* Reads JSON. jansson reads a real through localeconv, whose one buffer any thread of the host may
 * fill with a decimal comma, and then it aborts. So it is given a copy with a 0 in place of each
 * real, and we put the reals into what it makes of that. */
#include "io/json.h"

#include "base/utf8.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A walk through the numbers of a text. */
typedef struct numbers {
    const char *at, *end;
    const char *start; /* of the last that was found, which ends at `at` */
    bool is_real;      /* or else too large for an integer */
} numbers;

static bool has_digit(const numbers *walk, ptrdiff_t ahead)
{
    return ahead < walk->end - walk->at && ump_is_digit(walk->at[ahead]);
}

static void skip_digits(numbers *walk)
{
    while (has_digit(walk, 0))
        walk->at++;
}

static bool overflows(const char *digits, ptrdiff_t count, bool negative)
{
    const char *most = negative ? "9223372036854775808" : "9223372036854775807";
    ptrdiff_t longest = (ptrdiff_t)strlen(most);
    return count > longest || (count == longest && memcmp(digits, most, (size_t)count) > 0);
}

/* By JSON's grammar, so that what is malformed stays for jansson to refuse. */
static void scan_number(numbers *walk)
{
    walk->start = walk->at;
    walk->at += *walk->at == '-';
    const char *digits = walk->at;
    if (*walk->at++ != '0')
        skip_digits(walk);
    const char *after_whole = walk->at;
    if (has_digit(walk, 1) && *walk->at == '.') {
        walk->at++;
        skip_digits(walk);
    }
    int sign = has_digit(walk, 2) && (walk->at[1] == '+' || walk->at[1] == '-');
    if (has_digit(walk, 1 + sign) && ump_lower(*walk->at) == 'e') {
        walk->at += 1 + sign;
        skip_digits(walk);
    }
    walk->is_real =
        walk->at > after_whole || overflows(digits, after_whole - digits, digits > walk->start);
}

static bool next_number(numbers *walk)
{
    for (bool quoted = false; walk->at < walk->end; walk->at++) {
        if (*walk->at == '"') {
            quoted = !quoted;
        } else if (quoted) {
            walk->at += *walk->at == '\\' && walk->at + 1 < walk->end;
        } else if (has_digit(walk, *walk->at == '-')) {
            scan_number(walk);
            return true;
        }
    }
    return false;
}

static bool next_real(numbers *walk)
{
    while (next_number(walk))
        if (walk->is_real)
            return true;
    return false;
}

/* 7.5 goes to strtod as 75e-1, which is the same in every locale. What is beyond a double is the
 * largest, to be refused in its place as too large. */
static json_t *read_real(const numbers *walk)
{
    ump_text written = {0};
    ump_text_write(&written, walk->start, (size_t)(walk->at - walk->start));
    const char *whole = ump_text_string(&written);
    size_t length = strcspn(whole, ".eE");
    const char *decimals = whole + length + (whole[length] == '.');
    size_t places = strcspn(decimals, "eE");
    long long power = decimals[places] ? strtoll(decimals + places + 1, NULL, 10) : 0;

    ump_text plain = {0};
    ump_text_write(&plain, whole, length);
    ump_text_write(&plain, decimals, places);
    ump_text_add(&plain, "e%lld", power < INT_MIN ? power : power - (long long)places);
    ump_text_release(&written, &plain);
    double value = strtod(ump_text_string(&plain), NULL);
    return ump_text_end(&plain, NULL) ? json_real(fmax(fmin(value, DBL_MAX), -DBL_MAX)) : NULL;
}

static bool stands_for_real(const json_t *value, numbers *walk)
{
    return json_is_integer(value) && next_number(walk) && walk->is_real;
}

/* jansson keeps members in the order of the text. */
static bool restore_reals(json_t *container, numbers *walk)
{
    bool good = true;
    for (size_t i = 0; good && i < json_array_size(container); i++) {
        json_t *item = json_array_get(container, i);
        good = stands_for_real(item, walk) ? json_array_set_new(container, i, read_real(walk)) == 0
                                           : restore_reals(item, walk);
    }
    for (void *at = json_object_iter(container); good && at;
         at = json_object_iter_next(container, at)) {
        json_t *member = json_object_iter_value(at);
        good = stands_for_real(member, walk)
                   ? json_object_iter_set_new(container, at, read_real(walk)) == 0
                   : restore_reals(member, walk);
    }
    return good;
}

/* A stand-in keeps its minus sign, which parts it from whatever comes before. */
static const char *first_digit(const numbers *walk)
{
    return walk->start + (*walk->start == '-');
}

/* A fault that quotes a stand-in must quote what was written. */
static void restore_fault(json_error_t *fault, const char *text, size_t size)
{
    char *quoted = strstr(fault->text, " near '");
    for (numbers walk = {.at = text, .end = text + size}; quoted && next_real(&walk);) {
        const char *end = first_digit(&walk) + 1;
        if (end != text + fault->position)
            continue;
        fault->column += (int)(walk.at - end);
        /* The last byte holds the fault's code. */
        (void)snprintf(quoted, sizeof fault->text - 1 - (size_t)(quoted - fault->text),
                       " near '%.*s'", (int)(walk.at - walk.start), walk.start);
    }
}

/* Of a text that is known to hold a real. Memory ran out if this fails with no `fault->text`. */
static json_t *load_with_reals(const char *text, size_t size, size_t flags, json_error_t *fault)
{
    *fault = (json_error_t){0};
    char *copy = malloc(size);
    if (!copy)
        return NULL;
    memcpy(copy, text, size);
    numbers walk = {.at = text, .end = text + size};
    while (next_real(&walk)) {
        const char *digits = first_digit(&walk);
        memset(copy + (digits - text), ' ', (size_t)(walk.at - digits));
        copy[digits - text] = '0';
    }
    json_t *document = json_loadb(copy, size, flags | JSON_REJECT_DUPLICATES, fault);
    free(copy);
    walk.at = text;
    if (document && restore_reals(document, &walk))
        return document;
    json_decref(document);
    restore_fault(fault, text, size);
    return NULL;
}

json_t *ump_json_loadb(const char *text, size_t size, size_t flags, json_error_t *fault)
{
    json_error_t unwanted;
    if (!next_real(&(numbers){.at = text, .end = text + size}))
        return json_loadb(text, size, flags, fault);
    return load_with_reals(text, size, flags, fault ? fault : &unwanted);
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
    json_t *document = ump_json_loadb(text, strlen(text), JSON_REJECT_DUPLICATES, &fault);
    if (document)
        return document;
    if (!*fault.text) {
        ump_fail_memory(error);
        return NULL;
    }
    ump_text where = {0};
    ump_text_add(&where, "%s, line %d, column %d", name, fault.line, fault.column);
    bool has_nul = json_error_code(&fault) == json_error_null_character;
    ump_fail(error, UMP_ERROR_FILE, ump_text_string(&where), "not valid JSON: %s",
             has_nul ? "text may not hold the character \\u0000" : fault.text);
    ump_text_end(&where, error);
    return NULL;
}
