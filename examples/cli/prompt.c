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

ump_status attempt_at_prompt(struct session *session, const char *faces, ump_dice *own,
                             dice_attempt *attempt, void *context)
{
    struct question question = {0};
    char answer[LONGEST_LINE] = "";
    if (faces)
        return with_thrown_dice(session, faces, true, attempt, context);
    if (at_terminal()) {
        ump_dice *none = ump_dice_thrown(NULL, 0, &session->error);
        ump_status status = attempt(context, none, &question, &session->error);
        ump_dice_free(none);
        char words[LONGEST_LINE] = "";
        append(words, sizeof words, question.words, ", or press Enter to have it thrown");
        if (status != UMP_NEEDS_DICE || !ask_person(words, answer))
            return status;
    }
    return answer[strspn(answer, " ")] ? with_thrown_dice(session, answer, true, attempt, context)
                                       : attempt(context, own, &question, &session->error);
}

void expand_word(char word[LONGEST_LINE], char *candidates)
{
    size_t length = candidates ? strcspn(candidates, "\n") : 0;
    if (length && !candidates[length + 1])
        (void)snprintf(word, LONGEST_LINE, "%.*s", (int)length, candidates);
    ump_free(candidates);
}

/* Symbols are taken only with commas between them, or after "=", as a unit may be called "Dice". */
static bool are_faces(const char *text)
{
    bool is_one_word = !strpbrk(text + (*text != '\0'), " \"=");
    return !text[strspn(text, "=0123456789, ")] ||
           (is_one_word && (*text == '=' || (*text == ' ' && strchr(text, ','))));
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

int run_lines(struct session *session, const char *name, completer *complete, line_handler *handle,
              void *context)
{
    char prompt[64] = "";
    char line[LONGEST_LINE];
    int status = EXIT_DONE;
    append(prompt, sizeof prompt, name, "> ");
    open_lines(complete, context);
    if (at_terminal())
        puts("Type 'help' for help. Tab completes, and Ctrl-D leaves.");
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
