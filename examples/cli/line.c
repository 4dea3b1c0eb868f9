#define _XOPEN_SOURCE 700

#include "line.h"

#include "cli.h"

#include <signal.h>
#include <string.h>

static volatile sig_atomic_t interrupted;

static void on_interrupt(int number)
{
    (void)number;
    interrupted = 1;
}

static void catch_interrupts(void)
{
#ifdef _WIN32
    (void)signal(SIGINT, on_interrupt);
#else
    /* Without SA_RESTART, so that a read is broken off. */
    struct sigaction action = {.sa_handler = on_interrupt};
    sigaction(SIGINT, &action, NULL);
#endif
}

void skip_rest_of_line(void)
{
    int character = getchar();
    while (character != '\n' && character != EOF)
        character = getchar();
}

static bool overflows(const char line[LONGEST_LINE])
{
    return strcspn(line, "\n") == LONGEST_LINE - 1;
}

static bool read_plainly(const char *prompt, char line[LONGEST_LINE])
{
    (void)fflush(stdout);
    (void)fputs(at_terminal() ? prompt : "", stderr);
    clearerr(stdin);
    if (!fgets(line, LONGEST_LINE, stdin))
        return false;
    if (overflows(line))
        skip_rest_of_line();
    return true;
}

#ifdef WITH_LIBEDIT

#include <histedit.h>
#include <locale.h>

enum { REMEMBERED_LINES = 500, PAGE_WIDTH = 80 };

/* libedit's callbacks take no context of their own. */
static struct {
    EditLine *editor;
    History *history;
    const char *prompt;
    completer *complete;
    const void *context;
} lines;

static const char *current_prompt(EditLine *editor)
{
    (void)editor;
    return lines.prompt;
}

static void list_candidates(const char *list)
{
    for (size_t column = PAGE_WIDTH, length; *list; list += length + 1, column += length + 2) {
        length = strcspn(list, "\n");
        column = column + length > PAGE_WIDTH ? 0 : column;
        printf("%s%.*s", column ? "  " : "\n", (int)length, list);
    }
    puts("");
}

/* The length of what all the candidates start with, ending on a whole character. */
static size_t common_length(const char *list)
{
    size_t common = strcspn(list, "\n");
    for (const char *next = list; *next; next += strcspn(next, "\n") + 1)
        while (common && (strncmp(next, list, common) != 0 || (list[common] & 0xC0) == 0x80))
            common--;
    return common;
}

static unsigned char on_tab(EditLine *editor, int key)
{
    (void)key;
    const LineInfo *info = el_line(editor);
    char line[LONGEST_LINE];
    (void)snprintf(line, sizeof line, "%.*s", (int)(info->cursor - info->buffer), info->buffer);
    const char *word = strrchr(line, ' ') ? strrchr(line, ' ') + 1 : line;
    char *list = lines.complete(lines.context, line);
    size_t common = list ? common_length(list) : 0;
    bool unique = common && list[common] == '\n' && !list[common + 1];
    unsigned char result = list && *list ? CC_REDISPLAY : CC_ERROR;
    if (unique || common > strlen(word)) {
        int characters = 0;
        for (; *word; word++)
            characters += (*word & 0xC0) != 0x80;
        (void)snprintf(line, sizeof line, "%.*s%s", (int)common, list,
                       unique && list[common - 1] != '=' ? " " : "");
        el_deletestr(editor, characters);
        el_insertstr(editor, line);
        result = CC_REFRESH;
    } else if (list && *list) {
        list_candidates(list);
    }
    ump_free(list);
    return result;
}

static void open_editor(completer *complete, const void *context)
{
    HistEvent event;
    (void)setlocale(LC_CTYPE, "");
    lines.complete = complete;
    lines.context = context;
    lines.history = history_init();
    lines.editor = lines.history ? el_init("umpire", stdin, stdout, stderr) : NULL;
    if (!lines.editor)
        return;
    history(lines.history, &event, H_SETSIZE, REMEMBERED_LINES);
    el_set(lines.editor, EL_EDITOR, "emacs");
    el_set(lines.editor, EL_PROMPT, current_prompt);
    el_set(lines.editor, EL_HIST, history, lines.history);
    /* The narrow form of this call leaks its strings. */
    el_wset(lines.editor, EL_ADDFN, L"complete", L"Complete a word", on_tab);
    el_set(lines.editor, EL_BIND, "^I", "complete", NULL);
}

static bool read_any_way(const char *prompt, bool remembered, char line[LONGEST_LINE])
{
    if (!lines.editor)
        return read_plainly(prompt, line);
    HistEvent event;
    int count;
    lines.prompt = prompt;
    const char *read = el_gets(lines.editor, &count);
    (void)snprintf(line, LONGEST_LINE, "%s", read ? read : "");
    if (read && remembered && read[strspn(read, " \n")])
        history(lines.history, &event, H_ENTER, read);
    return read;
}

void close_lines(void)
{
    if (lines.editor)
        el_end(lines.editor);
    if (lines.history)
        history_end(lines.history);
}

#else

static void open_editor(completer *complete, const void *context)
{
    (void)complete, (void)context;
}

static bool read_any_way(const char *prompt, bool remembered, char line[LONGEST_LINE])
{
    (void)remembered;
    return read_plainly(prompt, line);
}

void close_lines(void)
{
}

#endif

void open_lines(completer *complete, const void *context)
{
    if (at_terminal())
        open_editor(complete, context);
}

enum line_result read_line(const char *prompt, bool remembered, char line[LONGEST_LINE])
{
    interrupted = 0;
    if (at_terminal())
        catch_interrupts();
    bool read = read_any_way(prompt, remembered, line);
    if (!read && at_terminal())
        (void)fputs("\n", stderr);
    if (!read)
        return interrupted ? LINE_DROPPED : LINE_END;
    if (overflows(line))
        return LINE_TOO_LONG;
    line[strcspn(line, "\r\n")] = '\0';
    return LINE_READ;
}
