#include "fuzz.h"

#include "base/utf8.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_RULESETS = 32 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = calloc(size + 1, 1);
    if (!text)
        abort();
    memcpy(text, bytes, size);
    fuzz(text, size);
    free(text);
    return 0;
}

char *take_line(char **text)
{
    char *line = *text;
    *text += strcspn(line, "\n");
    if (**text)
        *(*text)++ = '\0';
    return line;
}

static ump_catalog *builtin;
static bool runs_scripts;

const ump_catalog *catalog(void)
{
    if (!builtin)
        builtin = ump_catalog_builtin(NULL);
    return builtin;
}

void allow_scripts(void)
{
    runs_scripts = catalog() != NULL;
    ump_catalog_allow_scripts(builtin);
}

const ump_rules *rules_named(const char *id)
{
    static ump_rules *compiled[MOST_RULESETS];
    for (size_t i = 0; i < MOST_RULESETS && ump_catalog_id(catalog(), i); i++) {
        if (strcmp(ump_catalog_id(catalog(), i), id) != 0)
            continue;
        if (!compiled[i])
            compiled[i] = ump_rules_new(catalog(), id, NULL);
        return compiled[i];
    }
    return NULL;
}

void require(bool holds, const char *promise, const char *detail)
{
    if (holds)
        return;
    (void)fprintf(stderr, "Broken: %s\n%.2000s\n", promise, detail ? detail : "");
    abort();
}

static void require_of_error(bool holds, const char *promise, const ump_error *error)
{
    if (!holds)
        require(false, promise, ump_error_render(error, UMP_TEXT));
}

static void check_text(char *text, ump_format format)
{
    require(text, "an error can be rendered", NULL);
    for (const char *at = text; *at;)
        require(ump_utf8_next(&at) != UMP_BAD_CHARACTER, "output is UTF-8", text);
    if (format == UMP_JSON) {
        json_t *json = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
        require(json, "JSON output can be read", text);
        json_decref(json);
    }
    ump_free(text);
}

bool settle(bool succeeded, ump_error **error)
{
    require_of_error(succeeded == !*error, "a call fails just when it gives an error", *error);
    for (const ump_error *fault = *error; fault; fault = ump_error_next(fault))
        require_of_error(ump_error_code(fault) != UMP_ERROR_MEMORY &&
                             (runs_scripts || ump_error_code(fault) != UMP_ERROR_RULESET) &&
                             strcmp(ump_error_message(fault), NULL_ARGUMENT) != 0,
                         "an error blames the input", *error);
    if (*error)
        check_text(ump_error_render(*error, UMP_JSON), UMP_JSON);
    ump_error_free(*error);
    *error = NULL;
    return succeeded;
}

void require_success(bool succeeded, ump_error **error, const char *promise)
{
    require_of_error(succeeded && !*error, promise, *error);
}

void check_rendering(char *rendering, ump_format format, ump_error **error)
{
    require_success(rendering, error, "what was accepted can be rendered");
    check_text(rendering, format);
}

void check_report(ump_report *report, ump_error **error)
{
    if (!settle(report, error))
        return;
    check_rendering(ump_report_render(report, UMP_TEXT, error), UMP_TEXT, error);
    check_rendering(ump_report_render(report, UMP_JSON, error), UMP_JSON, error);
    ump_report_free(report);
}

void check_step(ump_report *report, ump_error **error)
{
    require_of_error(ump_error_code(*error) != UMP_ERROR_FILE, "a step can be recorded", *error);
    check_report(report, error);
}
