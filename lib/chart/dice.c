/* The dice that a chart is read with. */
#include "chart/header.h"

#include "dice/expression.h"

#include <math.h>
#include <stdio.h>

static void write_notation(const ump_chart_dice *dice, char notation[UMP_LONGEST_CHART_DICE])
{
    int sides = dice->d66 ? 66 : dice->highest - dice->lowest + 1;
    char count[sizeof "-2147483648"] = "";
    if (dice->count > 1 && !dice->d66)
        (void)snprintf(count, sizeof count, "%d", dice->count);
    if (*dice->expression)
        memcpy(notation, dice->expression, UMP_LONGEST_CHART_DICE);
    else if (sides == 10 || sides == 100)
        (void)snprintf(notation, UMP_LONGEST_CHART_DICE, "%sd%d (%d-%d)", count, sides,
                       dice->lowest, dice->highest);
    else
        (void)snprintf(notation, UMP_LONGEST_CHART_DICE, "%sd%d", count, sides);
}

void ump_write_dice(ump_chart_dice dice, ump_text *text)
{
    char notation[UMP_LONGEST_CHART_DICE];
    write_notation(&dice, notation);
    ump_text_add(text, "%s", notation);
}

int ump_least_roll(ump_chart_dice dice)
{
    ump_expression expression;
    if (ump_read_expression(dice.expression, &expression, NULL))
        return ump_least_total(&expression);
    return dice.d66 ? 11 : dice.count * dice.lowest;
}

int ump_greatest_roll(ump_chart_dice dice)
{
    ump_expression expression;
    if (ump_read_expression(dice.expression, &expression, NULL))
        return ump_greatest_total(&expression);
    return dice.d66 ? 66 : dice.count * dice.highest;
}

int ump_modify_roll(const ump_chart_dice *dice, int roll, int modifier)
{
    if (!dice->d66)
        return roll + modifier;
    int place = roll / 10 * 6 + roll % 10 - 1 + modifier;
    return place < 0 ? place + 1 : place / 6 * 10 + place % 6 + 1;
}

/* The least and greatest figures that the rows state. */
static void stated_rolls(const ump_chart *chart, int *least, int *greatest)
{
    const ump_span *first = &chart->rows[0];
    const ump_span *last = &chart->rows[chart->row_count - 1];
    *least = (int)(isinf(first->low) ? first->high : first->low);
    *greatest = (int)(isinf(last->high) ? last->low : last->high);
}

/* A d10 is read from 0 if its rows stop at 9, and from 1 if they start there. */
static bool settle_lowest_face(const ump_sheet *sheet, ump_chart *chart)
{
    ump_chart_dice *dice = &chart->dice;
    int least;
    int greatest;
    stated_rolls(chart, &least, &greatest);
    int sides = dice->highest;
    bool from_zero = least <= 0 && greatest <= dice->count * (sides - 1);
    bool from_one = least > 0 && greatest > dice->count * (sides - 1);
    if (!from_zero && !from_one)
        return ump_sheet_fail(sheet, -1, -1, UMP_WHICH_LOWEST_FACE("rows"), sides, sides, sides - 1,
                              sides, sides);
    dice->lowest = from_one;
    dice->highest = sides - from_zero;
    return true;
}

static bool infer_dice(ump_chart *chart)
{
    static const ump_chart_dice usual[] = {
        {1, 1, 6, false, ""},  {2, 1, 6, false, ""},  {3, 1, 6, false, ""},
        {2, 1, 6, true, ""},   {1, 0, 9, false, ""},  {1, 1, 10, false, ""},
        {1, 1, 20, false, ""}, {1, 0, 99, false, ""}, {1, 1, 100, false, ""}};
    int least;
    int greatest;
    stated_rolls(chart, &least, &greatest);
    for (int i = 0; i < UMP_LENGTH(usual); i++) {
        if (least == ump_least_roll(usual[i]) && greatest == ump_greatest_roll(usual[i])) {
            chart->dice = usual[i];
            return true;
        }
    }
    return chart->dice.count > 0;
}

static bool refuse_unknown_dice(const ump_sheet *sheet, const char *corner, const ump_chart *chart)
{
    ump_text advice = {0};
    if (ump_write_expression_for(corner, chart->dice, &advice))
        ump_text_capitalize(&advice, 0);
    else
        ump_text_put(
            &advice,
            "Name them in the corner cell, or add a line such as 'dice,d6' above the header");
    if (chart->columns == UMP_BANDS && chart->rolls == UMP_ROLLS_DOWN)
        ump_text_put(&advice, ". If the rolls run along the top, add 'rolls,across'");
    ump_sheet_fail(
        sheet, -1, -1, "the rows, from '%s' to '%s', do not show which dice to throw. %s",
        chart->rows[0].label, chart->rows[chart->row_count - 1].label, ump_text_string(&advice));
    ump_text_end(&advice, sheet->faults);
    return false;
}

static bool settle_dice(const ump_sheet *sheet, const char *corner, ump_chart_dice named,
                        ump_chart *chart)
{
    if (!named.highest)
        return infer_dice(chart) || refuse_unknown_dice(sheet, corner, chart);
    if (!*named.expression && !ump_are_few_dice(named.count, named.highest + (named.lowest == 0)))
        return ump_sheet_fail(sheet, -1, -1,
                              "a chart takes 1 to %d like dice of 2 to %d sides. Name them alone "
                              "in the corner cell, as in 5d6",
                              UMP_MOST_TERM_DICE, UMP_MOST_SIDES);
    chart->dice = named;
    return named.lowest != UMP_UNSETTLED_FACE || settle_lowest_face(sheet, chart);
}

bool ump_settle_dice(const ump_sheet *sheet, const char *corner, ump_chart_dice named,
                     ump_chart *chart)
{
    if (!settle_dice(sheet, corner, named, chart))
        return false;
    write_notation(&chart->dice, chart->notation);
    return true;
}
