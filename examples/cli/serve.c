/* The JSON call, as lines on standard input and output. */
#include "cli.h"
#include "line.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Just past the library's own limit, so that it is the library that refuses. */
enum { LONGEST_KEPT = 81 << 20 };

struct line {
    char *text;
    size_t capacity;
    bool cut_short; /* it was answered before its end was read */
};

/* False at the end of the input, or of memory. */
static bool read_request(struct line *line)
{
    size_t length = 0;
    if (line->cut_short)
        skip_rest_of_line();
    int character = getchar();
    for (bool more = character != EOF; more; character = getchar()) {
        if (length + 1 >= line->capacity) {
            char *grown = realloc(line->text, 2 * line->capacity + BUFSIZ);
            if (!grown)
                return false;
            line->text = grown;
            line->capacity = 2 * line->capacity + BUFSIZ;
        }
        bool ends = character == '\n' || character == EOF;
        if (ends || length == LONGEST_KEPT) {
            line->cut_short = !ends;
            line->text[length] = '\0';
            return true;
        }
        /* A zero byte must spoil the line, not shorten it. */
        line->text[length++] = (char)(character ? character : '\x01');
    }
    return false;
}

int run_serve(struct session *session, const char *const *words)
{
    (void)words;
    uint64_t seed;
    ump_context *context = choose_seed(session, &seed)
                               ? ump_context_new(session->catalog, seed, &session->error)
                               : NULL;
    struct line line = {NULL, 0, false};
    while (context && read_request(&line)) {
        const char *request = line.text + (strncmp(line.text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
        if (request[strspn(request, " \t\r")] &&
            (fputs(ump_call(context, request), stdout) < 0 || fflush(stdout) != 0))
            break;
    }
    if (ferror(stdin))
        fail(session, "standard input", "cannot be read: %s", strerror(errno));
    free(line.text);
    ump_context_free(context);
    return EXIT_DONE;
}
