/* Dice that a chart names by an expression, such as "d6 - d6" or "Roll (2d6kh1)". */
#include "base/utf8.h"
#include "chart/header.h"
#include "dice/expression.h"
#include "io/words.h"

#include <math.h>
#include <stdio.h>

/* Copies a cell without any words for "roll" before it, or brackets round the rest. */
static bool strip(const char *cell, char bare[UMP_LONGEST_CHART_DICE])
{
    const char *start = ump_skip_spaces(cell);
    while (ump_find_roll_word(start) == start && start[1] && ump_is_letter(start[1])) {
        start += strcspn(start, " :(");
        start += strspn(start, " :");
    }
    size_t length = strlen(start);
    bool in_brackets = *start == '(' && start[length - 1] == ')';
    length -= in_brackets ? 2 : 0;
    (void)snprintf(bare, UMP_LONGEST_CHART_DICE, "%.*s", (int)length, start + in_brackets);
    return length < UMP_LONGEST_CHART_DICE;
}

static bool is_plain(const ump_expression *expression)
{
    const ump_term *term = expression->terms;
    return expression->term_count == 1 && !expression->constant && !term->is_subtracted &&
           !term->explosions && term->keeps == term->count && !term->die.list &&
           ump_are_few_dice(term->count, term->die.sides);
}

bool ump_are_few_dice(int count, int sides)
{
    return count >= 1 && count <= 4 && sides >= 2 && sides <= 100 && pow(sides, count) <= 200000;
}

bool ump_parse_chart_expression(const char *cell, ump_chart_dice *dice)
{
    ump_chart_dice found = {.count = 1, .lowest = 1, .highest = 1};
    ump_expression expression;
    if (!strip(cell, found.expression) ||
        !ump_read_expression(found.expression, &expression, NULL) || is_plain(&expression) ||
        ump_has_symbols(&expression))
        return false;
    *dice = found;
    return true;
}

bool ump_write_expression_fault(const char *cell, ump_text *text)
{
    char bare[UMP_LONGEST_CHART_DICE];
    ump_expression expression;
    const char *after_count = bare + (strip(cell, bare) ? strspn(bare, "0123456789") : 0);
    bool starts_as_dice =
        ump_lower(*after_count) == 'd' && (ump_is_digit(after_count[1]) || after_count[1] == '{');
    return starts_as_dice && !ump_read_expression(bare, &expression, text);
}

bool ump_same_expression(const ump_chart_dice *a, const ump_chart_dice *b)
{
    for (const char *one = a->expression, *other = b->expression;; one++, other++) {
        one += strspn(one, " ");
        other += strspn(other, " ");
        if (!*one || ump_lower(*one) != ump_lower(*other))
            return !*one && !*other;
    }
}
