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

ump_changes changes_asked(const struct session *session)
{
    const struct arguments *arguments = &session->arguments;
    return (ump_changes){.size = sizeof(ump_changes),
                         .variants = arguments->values[VARIANT],
                         .charts = arguments->values[CHART],
                         .settings = arguments->values[SET],
                         .strict = option(session, STRICT)};
}

static bool asks_for_changes(const struct session *session)
{
    return option(session, VARIANT) || option(session, CHART) || option(session, SET) ||
           option(session, STRICT);
}

ump_rules *with_changes(const struct session *session, const ump_rules *base, ump_error **error)
{
    ump_changes changes = changes_asked(session);
    return asks_for_changes(session) ? ump_rules_with_changes(base, &changes, error) : NULL;
}

const char *default_ruleset(const struct session *session)
{
    if (option(session, RULESET) || session->arguments.counts[RULES] != 1)
        return option(session, RULESET);
    size_t last = 0;
    while (ump_catalog_id(session->catalog, last + 1))
        last++;
    return ump_catalog_id(session->catalog, last);
}

ump_rules *rules_in_force(const struct session *session, const char *id, ump_error **error)
{
    ump_rules *base = ump_rules_new(session->catalog, id, error);
    if (!asks_for_changes(session))
        return base;
    ump_rules *changed = with_changes(session, base, error);
    ump_rules_free(base);
    return changed;
}

ump_rules *rules_for_library(void *session, const char *id, ump_error **error)
{
    return rules_in_force(session, id, error);
}

ump_rules *open_rules(struct session *session, const char *id)
{
    return rules_in_force(session, id, &session->error);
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
    if (option(session, JSON))
        return UMP_JSON;
    return option(session, CSV) || option(session, SEMICOLONS) ? csv_format(session) : UMP_TEXT;
}

ump_format csv_format(const struct session *session)
{
    return option(session, SEMICOLONS) ? UMP_CSV_SEMICOLONS : UMP_CSV;
}

int exit_status(ump_status status)
{
    if (status == UMP_RESOLVED || status == UMP_FAILED)
        return status == UMP_RESOLVED ? EXIT_DONE : EXIT_BAD_INPUT;
    return status == UMP_NOT_ALLOWED ? EXIT_FORBIDDEN : EXIT_NEEDS_MORE;
}

int print_ruling(const struct session *session, char *rendering, ump_status status)
{
    static const char house[] = "(house value)";
    if (!rendering || option(session, JSON) || !in_colour())
        return finish(rendering, status);
    const char *rest =
        strstr(rendering, "\n\n") ? strstr(rendering, "\n\n") : rendering + strlen(rendering);
    printf("\x1b[1m%.*s\x1b[0m", (int)(rest - rendering), rendering);
    for (const char *mark; (mark = strstr(rest, house)); rest = mark + strlen(house))
        printf("%.*s\x1b[33m%s\x1b[0m", (int)(mark - rest), rest, house);
    memmove(rendering, rest, strlen(rest) + 1);
    return finish(rendering, status);
}

void report_faults(struct session *session)
{
    char *text = session->error ? ump_error_render(session->error, UMP_TEXT) : NULL;
    if (session->error)
        (void)fprintf(stderr, "umpire: %s", text ? text : "out of memory\n");
    if (text && strstr(text, "unknown ruleset") && !strstr(text, "Did you mean") &&
        !option(session, RULES))
        (void)fputs("If those are rules of your own, add --rules with their folder.\n", stderr);
    ump_free(text);
    ump_error_free(session->error);
    session->error = NULL;
}

int finish(char *rendering, ump_status status)
{
    if (!rendering)
        return EXIT_BAD_INPUT;
    (void)fputs(rendering, stdout);
    ump_free(rendering);
    return exit_status(status);
}
