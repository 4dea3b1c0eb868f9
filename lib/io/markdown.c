/* In a file that has a Markdown table, every line with a pipe is a row. */
#include "io/pasted.h"

#include "base/utf8.h"

#include <string.h>

static const char *next_pipe(const char *at)
{
    while (*at && *at != '|')
        at += at[0] == '\\' && at[1] == '|' ? 2 : 1;
    return at;
}

static const char *after_pipe(const char *at)
{
    return ump_skip_spaces(at + (*at == '|'));
}

static bool is_piped(const char *text)
{
    return *next_pipe(text) != '\0';
}

static bool is_dashes(const char *text)
{
    return strpbrk(text, "-=") && !text[strspn(text, "-=|:+ ")];
}

bool ump_is_rule_line(const char *text)
{
    return is_dashes(text) && (strstr(text, "--") || strstr(text, "==") || strchr(text, ':'));
}

bool ump_has_markdown(const ump_grid *lines)
{
    for (int row = 1; row < lines->row_count; row++) {
        const char *above = ump_grid_at(lines, row - 1, 0);
        const char *text = ump_grid_at(lines, row, 0);
        if (is_piped(above) && is_piped(text) && (is_dashes(text) || *text == '|'))
            return true;
    }
    return false;
}

/* Leaves out the spaces and the bold marks round the text. Stars alone are a result. */
static void put_plain(const char *start, const char *end, ump_grid *to)
{
    while (end > start && end[-1] == ' ')
        end--;
    bool is_bold = end - start > 4 && strspn(start, "*") == 2 && memcmp(end - 2, "**", 2) == 0;
    int marks = is_bold ? 2 : 0;
    ump_text *cell = ump_grid_open(to);
    for (const char *at = start + marks; at < end - marks; at++)
        if (at[0] != '\\' || at[1] != '|')
            ump_text_write(cell, at, 1);
}

void ump_put_markdown_title(const char *text, ump_grid *to)
{
    const char *after = text + strspn(text, "#");
    put_plain(*after == ' ' ? ump_skip_spaces(after) : text, text + strlen(text), to);
}

bool ump_part_markdown(const ump_grid *lines, int row, ump_grid *to)
{
    const char *text = ump_grid_at(lines, row, 0);
    const char *below = ump_grid_at(lines, row + 1, 0);
    if (!is_piped(text))
        return false;
    bool is_second =
        is_piped(ump_grid_at(lines, row - 1, 0)) && !is_piped(ump_grid_at(lines, row - 2, 0));
    if (is_second ? is_dashes(text) : ump_is_rule_line(text))
        return true;
    ump_grid_add_row(to, lines->rows[row].line);
    /* If the rule has no outer pipes, the header's first pipe follows an empty corner. */
    if (*text == '|' && text[strlen(text) - 1] != '|' && *below != '|' && is_dashes(below))
        ump_grid_open(to);
    for (const char *at = after_pipe(text); *at; at = after_pipe(next_pipe(at)))
        put_plain(at, next_pipe(at), to);
    return true;
}
