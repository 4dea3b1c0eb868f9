/* Dice as rulesets and charts write them: "2d6 + 1", "d6 - d6", "4d6kh3", "d6!2". */
#ifndef UMP_DICE_EXPRESSION_H
#define UMP_DICE_EXPRESSION_H

#include "base/limits.h"
#include "dice/die.h"

/* Some like dice. */
typedef struct ump_term {
    ump_die die;
    int count;
    int keeps; /* all of them, unless the notation says otherwise */
    bool keeps_lowest;
    int explosions; /* how often a die that shows its highest face is thrown again and added */
    bool is_subtracted;
    bool is_d66; /* two dice, read as tens and units */
} ump_term;

/* It points into the text that it was read from. */
typedef struct ump_expression {
    int term_count, constant;
    ump_term terms[UMP_MOST_TERMS];
} ump_expression;

/* NULL text is one six-sided die. On failure `fault`, unless it is NULL, gains the place, the cause
 * and a right example. */
bool ump_read_expression(const char *text, ump_expression *expression, ump_text *fault);

/* Whether it is one die, with nothing added or done to it. */
bool ump_is_single_die(const ump_expression *expression);

/* Whether any die has symbols, and so no total. */
bool ump_has_symbols(const ump_expression *expression);

int ump_least_total(const ump_expression *expression);
int ump_greatest_total(const ump_expression *expression);

#endif
