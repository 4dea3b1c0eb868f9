/* One throw on a chart, in a column that has been found. */
#include "resolve/throw.h"

#include <math.h>

struct aim {
    const ump_chart *chart;
    int column, modifier;
};

/* The first row that ends at or above the roll, or else the last. */
static int row_for(const ump_chart *chart, int roll)
{
    int low = 0;
    int high = chart->row_count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (chart->rows[middle].high < roll)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const ump_result *cell_at(const struct aim *aim, int row)
{
    return &aim->chart->cells[row * aim->chart->width + aim->column];
}

static const ump_result *result_for(const struct aim *aim, int roll)
{
    const ump_chart *chart = aim->chart;
    int row = row_for(chart, roll);
    if (roll < chart->rows[0].low && chart->edges[UMP_BELOW_ROWS].text)
        return &chart->edges[UMP_BELOW_ROWS];
    if (roll > chart->rows[row].high && chart->edges[UMP_ABOVE_ROWS].text)
        return &chart->edges[UMP_ABOVE_ROWS];
    return cell_at(aim, row);
}

/* Exact odds need only tell the results apart, and not the rolls. */
static int group_of(const void *context, int natural)
{
    const struct aim *aim = context;
    const ump_result *result =
        result_for(aim, ump_modify_roll(&aim->chart->dice, natural, aim->modifier));
    return ump_is_thrown_again(aim->chart, result) ? -1 : result->legend_row;
}

/* A modifier may put every roll on a result that is thrown again. */
static bool can_end(const struct aim *aim)
{
    ump_chart_dice dice = aim->chart->dice;
    for (int natural = ump_least_roll(dice), last = ump_greatest_roll(dice); natural <= last;
         natural++)
        if (!(dice.d66 && (natural % 10 < 1 || natural % 10 > 6)) && group_of(aim, natural) >= 0)
            return true;
    return false;
}

/* Gives the modified roll. With no thrower, dice that are simply added up need no step. */
static int throw_dice(ump_turn *turn, const struct aim *aim, ump_throw dice, bool has_thrower)
{
    const ump_chart *chart = aim->chart;
    if (turn->exact)
        return ump_modify_roll(&chart->dice, ump_total_by_group(turn, &dice, group_of, aim),
                               aim->modifier);
    if (has_thrower && !chart->dice.d66) { /* to which a modifier is not simply added */
        dice.modifier = aim->modifier;
        return ump_throw_total(turn, &dice);
    }
    int natural = has_thrower || *chart->dice.expression ? ump_throw_total(turn, &dice)
                                                         : ump_total_unsaid(turn, &dice, NULL);
    int roll = ump_modify_roll(&chart->dice, natural, aim->modifier);
    if (aim->modifier)
        UMP_SAY(turn, NULL, "Thrown %d, and %+d makes %d", natural, aim->modifier, roll);
    return roll;
}

/* The rows of a chart that was typed with rolls in its cells are ours, so those that agree are
 * told as one. */
static void say_rolls(ump_turn *turn, const struct aim *aim, int row)
{
    const ump_chart *chart = aim->chart;
    int first = row;
    int last = row;
    while (first > 0 && cell_at(aim, first - 1)->legend_row == cell_at(aim, row)->legend_row)
        first--;
    while (last + 1 < chart->row_count &&
           cell_at(aim, last + 1)->legend_row == cell_at(aim, row)->legend_row)
        last++;
    double low = chart->rows[first].low;
    double high = chart->rows[last].high;
    if (isinf(low) && isinf(high))
        ump_step(turn, ", any roll");
    else if (isinf(low) || isinf(high))
        ump_step(turn, ", %g or %s", isinf(low) ? high : low, isinf(low) ? "less" : "more");
    else
        ump_step(turn, low < high ? ", %g to %g" : ", %g", low, high);
}

static void say_result(ump_turn *turn, const ump_shot *shot, const struct aim *aim, int roll,
                       const ump_result *result)
{
    const ump_chart *chart = aim->chart;
    int row = row_for(chart, roll);
    if (result != cell_at(aim, row)) {
        UMP_SAY(turn, NULL, "Past the edge of the chart, the result is %s", result->text);
        return;
    }
    if (row > 0 && roll < chart->rows[row].low)
        UMP_SAY(turn, NULL, "No row has a roll of %d, so the next higher row is read", roll);
    if (!ump_cite(turn, NULL, 0))
        return;
    const char *column = ump_column_label(shot, aim->column);
    ump_step(turn, "A roll of %d: ", roll);
    if (chart->typed) {
        ump_step(turn, "in column %s", column);
        say_rolls(turn, aim, row);
    } else {
        ump_step(turn, ump_is_lookup(chart) ? "row %s" : "row %s of column %s",
                 chart->rows[row].label, column);
    }
    ump_step(turn, " %s %s%s", chart->typed ? "gives" : "reads", result->text,
             ump_is_thrown_again(chart, result) ? ", so it is thrown again" : "");
}

static const ump_result *past_columns(ump_turn *turn, const ump_shot *shot, ump_edge edge)
{
    const char *side = edge == UMP_BELOW_COLUMNS ? "below" : "above";
    const ump_result *result = &shot->chart->edges[edge];
    if (result->text)
        UMP_SAY(turn, NULL, "Past the edge of the chart, the result is %s", result->text);
    else if (shot->may_be_forbidden)
        ump_forbid(turn, NULL, "the chart allows no attack %s its columns", side);
    else
        UMP_SAY(turn, NULL, "The chart allows nothing %s its columns, so nothing is thrown", side);
    return result->text ? result : NULL;
}

const ump_result *ump_throw_shot(ump_turn *turn, const ump_shot *shot, int column, const char *name)
{
    const ump_chart *chart = shot->chart;
    if (shot->lapses)
        return NULL;
    if (column < 0 || column >= chart->width)
        return past_columns(turn, shot,
                            column == UMP_BELOW_CHART ? UMP_BELOW_COLUMNS : UMP_ABOVE_COLUMNS);
    const struct aim aim = {chart, column, shot->modifier};
    const char *by = turn->combat.options.by;
    const char *side = shot->side == UMP_DEFENDER ? "the defender" : by ? by : "the attacker";
    bool has_sides = turn->combat.options.chart->fire != UMP_ATTACKER_ALONE;
    const ump_throw dice = {.name = name,
                            .by = has_sides ? side
                                  : by      ? by
                                            : "the chart",
                            .dice = chart->notation};
    if (turn->combat.set->extras[UMP_EXTRA_THEN] && !can_end(&aim))
        ump_turn_fail(turn, UMP_ERROR_VALUE,
                      "with %+d, every roll on '%s' would be thrown again. Give a smaller modifier",
                      shot->modifier, chart->name);
    const ump_result *result;
    do {
        int roll = throw_dice(turn, &aim, dice, by != NULL);
        result = result_for(&aim, roll);
        say_result(turn, shot, &aim, roll, result);
    } while (ump_is_thrown_again(chart, result) && turn->status == UMP_RESOLVED);
    return ump_is_thrown_again(chart, result) ? NULL : result;
}
