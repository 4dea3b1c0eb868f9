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
    const char *bracket = strchr(bare, '(');
    bool has_remark = bracket && !ump_is_digit(*ump_skip_spaces(bracket + 1));
    return starts_as_dice && !has_remark && !ump_read_expression(bare, &expression, text);
}

static bool opens_list(const char *cell)
{
    const char *brace = strrchr(cell, '{');
    return brace && brace > cell && ump_lower(brace[-1]) == 'd' && !strchr(brace, '}');
}

bool ump_reject_split_list(const ump_sheet *sheet, int first, int end)
{
    for (int row = first; row < end; row++) {
        for (int column = 0, opened = -1; column < sheet->grid->rows[row].count; column++) {
            const char *cell = ump_grid_at(sheet->grid, row, column);
            if (opened >= 0 && strchr(cell, '}'))
                return !ump_sheet_fail(sheet, row, opened,
                                       "the commas in this list of faces split it among %d cells. "
                                       "Put quotes round the dice, as in \"d{2,3,3,4,4,5}\"",
                                       column - opened + 1);
            if (opened < 0 && opens_list(cell))
                opened = column;
        }
    }
    return false;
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
