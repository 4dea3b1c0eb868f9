#include "prompt.h"

#include <string.h>

static bool refuse_line(enum line_result result, ump_error **error)
{
    char too_long[64];
    (void)snprintf(too_long, sizeof too_long, "is longer than the limit of %d KB",
                   LONGEST_LINE / 1024);
    if (result != LINE_TOO_LONG && result != LINE_NOT_TEXT)
        return false;
    ump_error_add(error, UMP_ERROR_USAGE, "line",
                  result == LINE_TOO_LONG
                      ? too_long
                      : "holds a zero byte, so none of it was used. Give plain text, in UTF-8");
    return true;
}

bool ask_person(const char *question, char answer[LONGEST_LINE])
{
    char prompt[LONGEST_LINE] = "";
    append(prompt, sizeof prompt, question, ": ");
    while (at_terminal()) {
        ump_error *slip = NULL;
        enum line_result result = read_line(prompt, false, answer);
        if (!refuse_line(result, &slip))
            return result == LINE_READ;
        (void)fprintf(stderr, "That line %s\n", ump_error_message(slip));
        ump_error_free(slip);
    }
    return false;
}

void expand_word(char word[LONGEST_LINE], char *candidates)
{
    size_t length = candidates ? strcspn(candidates, "\n") : 0;
    if (length && !candidates[length + 1])
        (void)snprintf(word, LONGEST_LINE, "%.*s", (int)length, candidates);
    ump_free(candidates);
}

/* Whether every space stands beside a comma or a sign that joins symbols. */
static bool is_one_list(const char *text)
{
    for (const char *at = text; (at = strchr(at, ' '));) {
        bool follows_sign = at > text && strchr(",&+", at[-1]);
        at += strspn(at, " ");
        if (!follows_sign && !strchr(",&+", *at))
            return false;
    }
    return !strpbrk(text, "\"=");
}

/* Symbols are taken only with signs between them, or after "=", as a unit may be called "Dice". */
static bool are_faces(const char *text)
{
    return !text[strspn(text, "=0123456789, ")] ||
           ((*text == '=' || (*text == ' ' && strpbrk(text, ",&+"))) && is_one_list(text + 1));
}

/* Cuts off the end of a line that starts with "dice", "--dice" or "dice=", and returns its faces.
 */
static const char *cut_off_dice(char *line)
{
    for (char *word = strchr(line, ' '); word; word = strchr(word + 1, ' ')) {
        char *name = word + 1 + strspn(word + 1, "-");
        if (strncmp(name, "dice", 4) == 0 && are_faces(name + 4)) {
            *word = '\0';
            return name + 4 + (name[4] == '=');
        }
    }
    return NULL;
}

int run_lines(struct session *session, const char *name, const char *hint, completer *complete,
              line_handler *handle, void *context)
{
    char prompt[64] = "";
    char line[LONGEST_LINE];
    int status = EXIT_DONE;
    append(prompt, sizeof prompt, name, "> ");
    open_lines(complete, context);
    if (at_terminal())
        printf("Type %s. Tab completes, and Ctrl-D leaves.\n", hint);
    for (enum line_result result; (result = read_line(prompt, true, line)) != LINE_END;) {
        if (result == LINE_DROPPED)
            continue;
        if (refuse_line(result, &session->error))
            *line = '\0';
        const char *faces = cut_off_dice(line);
        char *word = line + strspn(line, " \t");
        char *rest = word + strcspn(word, " \t");
        if (*rest)
            *rest++ = '\0';
        if (same_word(word, "quit") || same_word(word, "exit"))
            break;
        if (*word && *word != '#')
            handle(session, context, word, rest + strspn(rest, " \t"), faces);
        (void)fflush(stdout);
        if (session->error && !at_terminal())
            status = EXIT_BAD_INPUT;
        report_faults(session);
    }
    close_lines();
    return status;
}
