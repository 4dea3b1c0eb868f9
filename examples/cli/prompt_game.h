/* What the parts of a game's prompt share. */
#ifndef CLI_PROMPT_GAME_H
#define CLI_PROMPT_GAME_H

#include "prompt.h"

struct table {
    struct session *session;
    ump_game *game;
    bool is_brief;
    char last_order[LONGEST_LINE]; /* in full, even if it was refused */
    char faces[LONGEST_LINE];      /* that were among the words of the last line */
    char *stopped;                 /* the whole reply to the last order, if it did not go through */
};

/* What follows a line's first word. */
struct typed {
    const char *rest, *faces;
};

typedef void word_handler(struct table *table, struct typed typed);

/* prompt_orders.c */

word_handler give_again, amend_order, undo_orders, redo_last;

/* Prints and frees the report on a step, which may be NULL after a fault. */
void print_report(struct table *table, ump_report *report);

/* Gives an order in shorthand. If there is a `model`, what is typed is changes to that. */
void carry_out(struct table *table, const char *model, struct typed typed);

/* Reads the number that may follow a word. `*count` is untouched if there is none. */
bool takes_count(struct table *table, const char *rest, size_t *count, const char *word,
                 const char *meaning);

/* prompt_skip.c */
word_handler skip_phases;

#endif
