/* What the commands share: faults, rules, requests and output. */
#include "cli.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static int fold(char letter)
{
    return letter == '_' ? '-' : tolower((unsigned char)letter);
}

bool same_word(const char *a, const char *b)
{
    while (*a && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    return !*a && !*b;
}

void append(char *text, size_t size, const char *separator, const char *word)
{
    size_t length = strlen(text);
    (void)snprintf(text + length, size - length, "%s%s", separator, word);
}

bool fail(struct session *session, const char *where, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    ump_error_add(&session->error, UMP_ERROR_USAGE, where, message);
    return false;
}

ump_rules *open_rules(struct session *session, const char *id)
{
    return ump_rules_new(session->catalog, id, &session->error);
}

ump_request *open_request(struct session *session, const ump_rules *rules, const char *const *words)
{
    ump_request *request = ump_request_new(rules, *words++, &session->error);
    for (; request && *words; words++)
        ump_request_add(request, *words, &session->error);
    if (!session->error)
        return request;
    ump_request_free(request);
    return NULL;
}

bool choose_seed(struct session *session, uint64_t *seed)
{
    if (!option(session, SEED))
        *seed = system_seed();
    return option_number(session, SEED, 0, UINT64_MAX, seed);
}

ump_format output_format(const struct session *session)
{
    return option(session, JSON) ? UMP_JSON : UMP_TEXT;
}

int finish(char *rendering, ump_status status)
{
    if (!rendering)
        return EXIT_BAD_INPUT;
    (void)fputs(rendering, stdout);
    ump_free(rendering);
    if (status == UMP_RESOLVED)
        return EXIT_DONE;
    return status == UMP_NOT_ALLOWED ? EXIT_FORBIDDEN : EXIT_NEEDS_MORE;
}
