/* A resolver's steps on a chart: find the column, shift it, roll, and apply the result. */
#include "chart/chart.h"

#include "resolve/throw.h"

#include <math.h>

/* Strengths are exact, but their ratio is not. */
#define SLACK 1e-9

/* The action's parameter that chooses among these options, or NULL. */
static const int *param_over(const ump_turn *turn, const ump_option *options)
{
    const ump_request *request = turn->request;
    for (int i = 0; i < request->action->param_count; i++)
        if (request->action->params[i].spec.options == options)
            return &request->values[i];
    return NULL;
}

static const ump_span *header_line(ump_turn *turn, const ump_chart *chart)
{
    const int *line = chart->line_count > 1 ? param_over(turn, chart->lines) : NULL;
    int chosen = line ? ump_choice(turn, line, UMP_ANY_OPTION) : 0;
    return chart->headings + (size_t)chosen * (size_t)chart->width;
}

/* Off the chart, a column is -1 or its width. */
static bool is_off(const ump_chart *chart, int column)
{
    return column < 0 || column >= chart->width;
}

static const char *column_name(ump_turn *turn, const ump_chart *chart, int column)
{
    if (is_off(chart, column))
        return column < 0 ? "left of the first" : "right of the last";
    const char *label = header_line(turn, chart)[column].label;
    for (int line = 0; !*label && line < chart->line_count; line++)
        label = chart->headings[line * chart->width + column].label;
    return label;
}

/* `end` is the column at that edge. */
static int past_edge(const ump_chart *chart, ump_edge edge, int end)
{
    if (!chart->forbidden[edge] && !chart->edges[edge].text)
        return end;
    return edge == UMP_BELOW_COLUMNS ? -1 : chart->width;
}

static int find_column(const ump_chart *chart, const ump_span *headings, double value)
{
    int below = -1; /* the last column that starts at or below the value */
    int above = -1; /* the first that ends at or above it */
    for (int i = 0; i < chart->width; i++) {
        if (*headings[i].label && headings[i].low <= value + SLACK)
            below = i;
        if (*headings[i].label && headings[i].high >= value - SLACK && above < 0)
            above = i;
    }
    bool rounds_up = chart->rounding == UMP_FOR_ATTACKER;
    if (below < 0)
        return past_edge(chart, UMP_BELOW_COLUMNS, above);
    /* Rounded down, 6.5 to 1 is still on a last column of 6:1. */
    if (above < 0)
        return rounds_up || value >= floor(headings[below].high) + 1 - SLACK
                   ? past_edge(chart, UMP_ABOVE_COLUMNS, below)
                   : below;
    if (chart->rounding == UMP_TO_NEAREST)
        rounds_up = headings[above].low - value < value - headings[below].high - SLACK;
    return rounds_up ? above : below;
}

static int picked_column(ump_turn *turn, const ump_chart *chart, const ump_span *headings,
                         const int *picked)
{
    const char *label = ump_name(turn, picked);
    for (int column = 0; column < chart->width; column++) {
        if (ump_same_name(headings[column].label, label)) {
            UMP_SAY(turn, NULL, "Column %s, as given", label);
            return column;
        }
    }
    ump_reject(turn, picked, "that header line has no column '%s'", label);
    return 0;
}

static double strength(ump_turn *turn, int value, const char *param)
{
    int place = ump_given(value) ? -1 : ump_find_param(turn->request->action, param);
    if (place >= 0)
        ump_require(turn, &turn->request->values[place]);
    return ump_given(value) ? (double)value / UMP_WHOLE : 1;
}

int ump_chart_column(ump_turn *turn, ump_key key, int attack, int defence)
{
    const ump_chart *chart = key->chart;
    ump_turn_read(turn, &chart->entry);
    if (chart->entry.basis == UMP_HOUSE)
        UMP_SAY(turn, NULL, "%s", chart->entry.why);
    const ump_span *headings = header_line(turn, chart);
    const int *picked = param_over(turn, chart->labels);
    if (picked && ump_given(*picked))
        return picked_column(turn, chart, headings, picked);

    double attacker = strength(turn, attack, "attackers");
    if (chart->columns == UMP_BANDS) {
        int column = find_column(chart, headings, attacker);
        UMP_SAY(turn, NULL, "A strength of %g: column %s", attacker,
                column_name(turn, chart, column));
        return column;
    }
    double defender = strength(turn, defence, "defenders");
    double odds = defender > 0 ? attacker / defender : HUGE_VAL;
    int column =
        find_column(chart, headings, chart->columns == UMP_ODDS ? odds : attacker - defender);
    UMP_SAY(turn, NULL, "%g against %g%s%s: column %s", attacker, defender,
            chart->line_count > 1 ? ", on the line " : "",
            chart->line_count > 1 ? chart->lines[(headings - chart->headings) / chart->width].name
                                  : "",
            column_name(turn, chart, column));
    return column;
}

static int shift(ump_turn *turn, const ump_chart *chart, int column, int by)
{
    if (!by || is_off(chart, column))
        return column;
    int shifted = column + by;
    if (is_off(chart, shifted))
        shifted = by < 0 ? past_edge(chart, UMP_BELOW_COLUMNS, 0)
                         : past_edge(chart, UMP_ABOVE_COLUMNS, chart->width - 1);
    UMP_SAY(turn, NULL, "Shifted %d %s: column %s%s", ump_max(by, -by), by < 0 ? "left" : "right",
            column_name(turn, chart, shifted),
            shifted == column + by || is_off(chart, shifted) ? "" : ", at the edge");
    return shifted;
}

int ump_chart_shift(ump_turn *turn, ump_key key, int column, int right, int left)
{
    const ump_chart *chart = key->chart;
    if (is_off(chart, column) && (right || left)) {
        UMP_SAY(turn, NULL, "No shift brings an attack back onto the chart");
        return column;
    }
    if (chart->shifts == UMP_RIGHT_FIRST)
        return shift(turn, chart, shift(turn, chart, column, right), -left);
    if (chart->shifts == UMP_LEFT_FIRST)
        return shift(turn, chart, shift(turn, chart, column, -left), right);
    if (right && left)
        UMP_SAY(turn, NULL, "Shifts of %d right and %d left are netted", right, left);
    return shift(turn, chart, column, right - left);
}

static int edge_result(ump_turn *turn, const ump_chart *chart, ump_edge edge)
{
    if (chart->forbidden[edge])
        ump_forbid(turn, NULL, "the chart allows no attack %s its columns",
                   edge == UMP_BELOW_COLUMNS ? "below" : "above");
    else
        UMP_SAY(turn, NULL, "Past the edge of the chart, the result is %s",
                chart->edges[edge].text);
    return chart->edges[edge].legend_row;
}

/* Gives the modified roll. With no thrower, dice that are simply added up need no step. */
static int throw_chart_dice(ump_turn *turn, const ump_chart *chart, int modifier, const char *name,
                            const char *by)
{
    ump_throw dice = {.name = name, .by = by ? by : "the chart", .dice = chart->notation};
    if (by && !chart->dice.d66) { /* to which a modifier is not simply added */
        dice.modifier = modifier;
        return ump_throw_total(turn, &dice);
    }
    int natural = by || *chart->dice.expression ? ump_throw_total(turn, &dice)
                                                : ump_total_unsaid(turn, &dice, NULL);
    int roll = ump_modify_roll(&chart->dice, natural, modifier);
    if (modifier)
        UMP_SAY(turn, NULL, "Thrown %d, and %+d makes %d", natural, modifier, roll);
    return roll;
}

int ump_chart_roll(ump_turn *turn, ump_key key, int column, int modifier)
{
    return ump_chart_throw(turn, key, column, modifier, NULL);
}

int ump_chart_throw(ump_turn *turn, ump_key key, int column, int modifier, const char *name)
{
    return ump_chart_throw_by(turn, key, column, modifier, name, NULL);
}

int ump_chart_throw_by(ump_turn *turn, ump_key key, int column, int modifier, const char *name,
                       const char *by)
{
    const ump_chart *chart = key->chart;
    if (turn->given_result) {
        UMP_SAY(
            turn, ump_by_umpire(turn), "The umpire gives the result: %s",
            chart->legend->rows[ump_min(*turn->given_result, chart->legend->row_count - 1)].name);
        return *turn->given_result;
    }
    ump_turn_read(turn, &chart->entry);
    if (chart->doubt)
        ump_turn_fail(turn, UMP_ERROR_FILE,
                      "nothing can be thrown on the chart '%s', since it may have been misread. "
                      "Give the outcome yourself, or start a game with a mended chart. At %s",
                      chart->name, chart->doubt);
    if (is_off(chart, column))
        return edge_result(turn, chart, column < 0 ? UMP_BELOW_COLUMNS : UMP_ABOVE_COLUMNS);

    int roll = throw_chart_dice(turn, chart, modifier, name, by);
    int row = 0;
    while (row < chart->row_count - 1 && chart->rows[row].high < roll)
        row++;
    if (roll < chart->rows[0].low && chart->edges[UMP_BELOW_ROWS].text)
        return edge_result(turn, chart, UMP_BELOW_ROWS);
    if (roll > chart->rows[row].high && chart->edges[UMP_ABOVE_ROWS].text)
        return edge_result(turn, chart, UMP_ABOVE_ROWS);
    if (row > 0 && roll < chart->rows[row].low)
        UMP_SAY(turn, NULL, "No row has a roll of %d, so the next higher row is read", roll);
    const ump_result *cell = &chart->cells[row * chart->width + column];
    if (ump_is_lookup(chart))
        UMP_SAY(turn, NULL, "A roll of %d: row %s reads %s", roll, chart->rows[row].label,
                cell->text);
    else
        UMP_SAY(turn, NULL, "A roll of %d: row %s of column %s reads %s", roll,
                chart->rows[row].label, column_name(turn, chart, column), cell->text);
    return cell->legend_row;
}

/* UMP_UNSET if it is a share of a strength that is not known. */
static int loss_of(int cell, int strength, int other_loss)
{
    if (cell == UMP_LOSS_EQUAL)
        return ump_min(other_loss, strength);
    if (cell != UMP_LOSS_ALL && cell != UMP_LOSS_HALF)
        return ump_min(ump_max(cell, 0), strength);
    if (strength == UMP_NO_CAP)
        return UMP_UNSET;
    return cell == UMP_LOSS_ALL ? strength : ump_pieces(strength, 2);
}

void ump_chart_apply(ump_turn *turn, ump_key key, int result)
{
    const ump_chart *chart = key->chart;
    const ump_finish *slots = &turn->request->action->finish;
    int cells[UMP_SIDES];
    int states[UMP_SIDES];
    for (int side = 0; side < UMP_SIDES; side++) {
        cells[side] = chart->losses[side] ? ump_cell(turn, chart->losses[side], result) : 0;
        states[side] = chart->states[side]
                           ? ump_max(ump_cell(turn, chart->states[side], result), UMP_HOLDS)
                           : UMP_HOLDS;
        if (states[side] == UMP_ELIMINATED)
            cells[side] = UMP_LOSS_ALL;
    }
    /* The step that read the chart stands for its legend too. */
    if (turn->status == UMP_RESOLVED)
        turn->basis |= turn->uncited_basis;
    turn->uncited_basis = 0;
    for (int side = 0; side < UMP_SIDES; side++) {
        int strength = turn->strengths[side];
        int loss = loss_of(cells[side], strength, loss_of(cells[!side], turn->strengths[!side], 0));
        if (slots->losses[side] >= 0)
            turn->state[slots->losses[side]] = loss;
        if (slots->states[side] >= 0)
            turn->state[slots->states[side]] =
                cells[side] == UMP_LOSS_ALL || loss == strength ? UMP_ELIMINATED : states[side];
    }
}
