/* Files that a command writes, which must never be ones that it reads, or journals. */
#include "cli.h"
#include "disk.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { OPENING = 256 };

/* Zero bytes are left out, so that ASCII reads the same in UTF-16. */
static void read_opening(const char *path, char opening[OPENING])
{
    FILE *file = is_regular_file(path) ? open_file(path, "rb") : NULL;
    size_t size = file ? fread(opening, 1, OPENING - 1, file) : 0;
    size_t length = 0;
    for (size_t i = 0; i < size; i++)
        if (opening[i])
            opening[length++] = opening[i];
    opening[length] = '\0';
    if (file)
        (void)fclose(file);
}

/* A pipe cannot be read twice, so it may. */
static bool may_name_charts(const char *variant)
{
    static const char key[] = "\"charts\"";
    if (is_stream(variant))
        return true;
    FILE *file = open_file(variant, "rb");
    size_t matched = 0;
    for (int byte; file && key[matched] && (byte = getc(file)) != EOF;)
        if (byte)
            matched = byte == key[matched] ? matched + 1 : byte == *key;
    if (file)
        (void)fclose(file);
    return !key[matched];
}

static const char *variant_with_charts(const struct session *session)
{
    static const enum option naming[] = {VARIANT, AGAINST};
    for (int i = 0; i < LENGTH(naming); i++)
        for (const char **value = session->arguments.values[naming[i]]; *value; value++)
            if (may_name_charts(*value))
                return *value;
    return NULL;
}

/* NULL stands for standard output. */
static bool leads_to(const char *output, const char *input)
{
    return output ? same_file(output, input) : is_open_on(stdout, input);
}

/* The name by which the command line gives that file to be read, or NULL. */
static const char *input_at(const struct session *session, const char *output)
{
    static const enum option naming[] = {VARIANT, CHART, AGAINST, SCENARIO, PLUGIN, RULES};
    for (int i = 0; i < LENGTH(naming); i++) {
        for (const char **value = session->arguments.values[naming[i]]; *value; value++) {
            const char *equals = strchr(*value, '=');
            if (leads_to(output, *value))
                return *value;
            if (equals && leads_to(output, equals + 1))
                return equals + 1;
        }
    }
    const char *const *words = session->arguments.values[WORD];
    const struct command *command = find_command(words);
    if (!command || strncmp(command->usage, "FILE", strlen("FILE")) != 0)
        return NULL;
    const char *file = words[strchr(command->name, ' ') ? 2 : 1];
    return leads_to(output, file) ? file : NULL;
}

static bool is_markup(const char *opening)
{
    static const char *const starts[] = {"<!DOCTYPE", "<!doctype", "<html", "<svg", "<?xml"};
    for (int i = 0; i < LENGTH(starts); i++)
        if (strncmp(opening, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

/* Such as armies.csv or notes.txt. */
static bool is_named_as_data(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending && !strpbrk(ending, "/\\") && !same_word(ending, ".html") &&
           !same_word(ending, ".htm") && !same_word(ending, ".svg");
}

/* Only the library knows which files a variant names, so beside one that has charts, nothing is
 * replaced but a page or a drawing. */
static bool may_replace(struct session *session, const char *path)
{
    static const char advice[] = "Nothing was written. Choose another name";
    char opening[OPENING];
    read_opening(path, opening);
    bool holds_data = *opening && !is_markup(opening);
    if (holds_data && strstr(opening, "\"umpire game\""))
        return fail(session, path, "is a game's journal. %s", advice);
    const char *input = input_at(session, path);
    if (input)
        return fail(session, path, "would replace %s, which this command reads. %s", input, advice);
    const char *variant = holds_data ? variant_with_charts(session) : NULL;
    if (variant)
        return fail(session, path, "is not a page, and may be a chart that %s reads. %s", variant,
                    advice);
    return !holds_data || !is_named_as_data(path) ||
           fail(session, path, "exists already, and is not a page or a drawing. %s", advice);
}

static bool may_write(struct session *session, const char *path)
{
    bool allowed = !path || may_replace(session, path);
    session->has_replied |= !allowed && is_open_on(stdout, path);
    return allowed;
}

bool check_outputs(struct session *session)
{
    const char *input = input_at(session, NULL);
    if (input) {
        session->has_replied = true;
        return fail(session, "standard output", "leads into %s, which this command reads", input);
    }
    return may_write(session, option(session, HTML)) && may_write(session, option(session, SVG));
}

/* It checks again, since a game may have been started under that name during long work. */
bool save(struct session *session, const char *path, char *text)
{
    bool saved =
        text && may_replace(session, path) &&
        (replace_file(path, text) || fail(session, path, "cannot be written: %s", strerror(errno)));
    ump_free(text);
    return saved;
}
