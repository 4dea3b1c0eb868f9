#include "io/json_lines.h"

#include <stdlib.h>

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " \t\r\n,:");
}

static const char *skip_string(const char *at)
{
    for (at++; *at && *at != '"'; at++)
        at += *at == '\\' && at[1];
    return at + (*at != '\0');
}

static const char *skip_value(const char *at)
{
    if (*at != '{' && *at != '[')
        return *at == '"' ? skip_string(at) : at + ump_max((int)strcspn(at, ",]}"), *at != '\0');
    int depth = 0;
    do {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        at = *at == '"' ? skip_string(at) : at + 1;
    } while (depth && *at);
    return at;
}

/* Where the deepest part of `path` that exists stands, below the value at `at`. */
static const char *locate(const char *at, const char *path, const char *found)
{
    const char *item = skip_blanks(at + (*at != '\0'));
    if (*at == '[' && *path == '[') {
        char *rest;
        for (long index = strtol(path + 1, &rest, 10); index > 0 && *item && *item != ']'; index--)
            item = skip_blanks(skip_value(item));
        return *rest == ']' ? locate(item, rest + 1, item) : found;
    }
    path += *path == '.';
    const char *best = NULL;
    size_t best_length = 0;
    for (; *at == '{' && *item == '"';
         item = skip_blanks(skip_value(skip_blanks(skip_string(item))))) {
        size_t length = (size_t)(skip_string(item) - item) - 2;
        if (length > best_length && strncmp(item + 1, path, length) == 0 &&
            strchr(".[", path[length])) {
            best = item;
            best_length = length;
        }
    }
    return best ? locate(skip_blanks(skip_string(best)), path + best_length, best) : found;
}

static int line_of(const char *text, const char *path)
{
    const char *root = text + strcspn(text, "{");
    int line = 1;
    for (const char *at = locate(root, path, root); at > text; at--)
        line += at[-1] == '\n';
    return line;
}

bool ump_pass_on_with_lines(ump_error **error, ump_error *faults, const char *name,
                            const char *text)
{
    size_t length = strlen(name);
    bool has_lines = text && strchr(text, '\n');
    for (const ump_error *fault = faults; fault; fault = ump_error_next(fault)) {
        const char *where = ump_error_where(fault);
        ump_text place = {0};
        if (has_lines && strncmp(where, name, length) == 0 &&
            strncmp(where + length, ": ", 2) == 0 && !strstr(where + length, ", line "))
            ump_text_add(&place, "%s, line %d%s", name, line_of(text, where + length + 2),
                         where + length);
        if (ump_error_code(fault) == UMP_ERROR_MEMORY)
            ump_fail_memory(error);
        else
            ump_error_add(error, ump_error_code(fault), place.length ? place.bytes : where,
                          ump_error_message(fault));
        ump_text_end(&place, error);
    }
    ump_error_free(faults);
    return !faults;
}
