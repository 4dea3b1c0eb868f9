/* The prompt, for single rulings and for a game alike. */
#ifndef CLI_PROMPT_H
#define CLI_PROMPT_H

#include "cli.h"
#include "line.h"

/* What a prompt does with a line: its first word, the rest, and any faces after the word "dice". */
typedef void line_handler(struct session *session, void *context, const char *word,
                          const char *rest, const char *faces);

/* Reads lines until the input ends. A fault is printed, and costs only its line. `hint` tells a
 * person what to type. */
int run_lines(struct session *session, const char *name, const char *hint, completer *complete,
              line_handler *handle, void *context);

/* Puts a question to a person. False if there is none, or he drops it. */
bool ask_person(const char *question, char answer[LONGEST_LINE]);

/* Replaces a word by the only one of the candidates, if there is just one, and frees them. */
void expand_word(char word[LONGEST_LINE], char *candidates);

#endif
