/* Reading lines from a person: through libedit where there is one, and otherwise plainly. */
#ifndef CLI_LINE_H
#define CLI_LINE_H

#include <stdbool.h>
#include <stddef.h>

enum { LONGEST_LINE = 8192 };

/* What the last word of `line` could become, one to a line, to be released with ump_free. */
typedef char *completer(const void *context, const char *line);

enum line_result { LINE_READ, LINE_DROPPED, LINE_TOO_LONG, LINE_NOT_TEXT, LINE_END };

void open_lines(completer *complete, const void *context);

/* Ctrl-C drops the line. Only a line that is `remembered` joins the history. */
enum line_result read_line(const char *prompt, bool remembered, char line[LONGEST_LINE]);

/* Discards standard input up to the start of its next line. */
void skip_rest_of_line(void);

void close_lines(void);

#endif
