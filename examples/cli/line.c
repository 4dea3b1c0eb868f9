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

/* Each way of reading returns how many bytes it put in the line, without its end, or else this. */
enum { NO_LINE = -1 };

static int read_plainly(const char *prompt, char line[LONGEST_LINE])
{
    (void)fflush(stdout);
    (void)fputs(at_terminal() ? prompt : "", stderr);
    clearerr(stdin);
    int length = 0;
    int character = getchar();
    for (; character != '\n' && character != EOF; character = getchar())
        if (length < LONGEST_LINE - 1)
            line[length++] = (char)character;
    line[length] = '\0';
    return character == EOF && (!length || ferror(stdin)) ? NO_LINE : length;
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
    /* So that it takes the terminal back after Ctrl-Z, and follows a change in its size. */
    el_set(lines.editor, EL_SIGNAL, 1);
    el_set(lines.editor, EL_PROMPT, current_prompt);
    el_set(lines.editor, EL_HIST, history, lines.history);
    /* The narrow form of this call leaks its strings. */
    el_wset(lines.editor, EL_ADDFN, L"complete", L"Complete a word", on_tab);
    el_set(lines.editor, EL_BIND, "^I", "complete", NULL);
}

static int read_any_way(const char *prompt, bool remembered, char line[LONGEST_LINE])
{
    if (!lines.editor)
        return read_plainly(prompt, line);
    HistEvent event;
    int count;
    lines.prompt = prompt;
    const char *read = el_gets(lines.editor, &count);
    if (!read)
        return NO_LINE;
    int length = count - (count && read[count - 1] == '\n');
    length = length < LONGEST_LINE ? length : LONGEST_LINE - 1;
    memcpy(line, read, (size_t)length);
    line[length] = '\0';
    if (remembered && line[strspn(line, " ")] && strlen(line) == (size_t)length)
        history(lines.history, &event, H_ENTER, read);
    return length;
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

static int read_any_way(const char *prompt, bool remembered, char line[LONGEST_LINE])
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
    int length = read_any_way(prompt, remembered, line);
    if (length == NO_LINE && at_terminal())
        (void)fputs("\n", stderr);
    if (length == NO_LINE)
        return interrupted ? LINE_DROPPED : LINE_END;
    if (length == LONGEST_LINE - 1)
        return LINE_TOO_LONG;
    if (memchr(line, '\0', (size_t)length))
        return LINE_NOT_TEXT;
    while (length && line[length - 1] == '\r')
        line[--length] = '\0';
    return LINE_READ;
}
