/* The column of one throw on a chart: its header line, its named modifiers, the strengths and the
 * shifts. */
#include "resolve/throw.h"

#include <math.h>
#include <stdlib.h>

/* Strengths are exact, but their ratio is not. */
#define SLACK 1e-9

/* The value of one of the action's parameters, or NULL if it has no such. */
static const int *param_at(const ump_turn *turn, int place)
{
    return place < 0 ? NULL : &turn->request->values[place];
}

static bool has_value_at(const ump_turn *turn, int place)
{
    return place >= 0 && ump_given(turn->request->values[place]);
}

static const ump_param *declared(const ump_turn *turn, const int *param)
{
    return &turn->request->action->params[ump_turn_param(turn, param)];
}

static int place_of(const ump_chart *chart, ump_names names, const char *name)
{
    return names.items == chart->lines ? ump_find_line(chart, name)
                                       : ump_names_find_same(names, name);
}

/* The place among a chart's `names` of the one that the parameter gives, asking for it if need be.
 */
static int choose(ump_turn *turn, const int *param, ump_names names, const char *kind,
                  const ump_chart *chart)
{
    bool is_line = names.items == chart->lines;
    if (!param) {
        ump_turn_fail(turn, UMP_ERROR_RULESET, "has no parameter to choose a %s of '%s'", kind,
                      chart->name);
        return 0;
    }
    ump_names options = ump_spec_options(&declared(turn, param)->spec);
    uint64_t allowed = 0;
    for (int i = 0; !ump_given(*param) && i < ump_min(options.count, 64); i++)
        allowed |= (uint64_t)(place_of(chart, names, ump_names_at(options, i)) >= 0) << i;
    if (!ump_given(*param)) {
        ump_choice(turn, param, options.count > 64 ? UMP_ANY_OPTION : allowed);
        return 0;
    }
    int found = place_of(chart, names, ump_name(turn, param));
    if (found >= 0)
        return found;
    ump_text valid = {0};
    for (int i = 0; i < names.count; i++)
        if (*ump_names_at(names, i))
            ump_text_add(&valid, "%s%s", valid.length ? ", " : "", ump_names_at(names, i));
    ump_reject(turn, param, "%s has no %s '%s'. Choose from: %s",
               chart->line_count > 1 && !is_line ? "that header line" : chart->name, kind,
               ump_name(turn, param), ump_text_string(&valid));
    ump_text_free(&valid);
    return 0;
}

static int find_line(ump_turn *turn, const ump_shot *shot)
{
    const ump_combat *combat = &turn->combat;
    const ump_chart_params *params = combat->params;
    const ump_chart *chart = shot->chart;
    ump_names lines = UMP_NAMES(chart->lines, chart->line_count);
    if (chart->line_count == 1)
        return 0;
    const int *own =
        param_at(turn, shot->opens ? params->line[shot->side]
                                   : params->later_lines[chart - combat->set->charts][shot->side]);
    const int *common = param_at(turn, params->line[UMP_ATTACKER]);
    if (own && ump_given(*own))
        return choose(turn, own, lines, "line", chart);
    const char *name = combat->options.line ? combat->options.line
                       : common             ? ump_name(turn, common)
                                            : "";
    int found = ump_find_line(chart, name);
    if (found >= 0)
        return found;
    /* Rules with no parameter of their own for it have always read a lone chart's first line. */
    if (!combat->set->is_own && combat->set->count == 1 && !chart->typed &&
        (!common || declared(turn, common)->is_for_chart))
        return 0;
    return choose(turn, own && (*name || !shot->opens) ? own : common, lines, "line", chart);
}

/* What a named modifier does to this shot. The strengths are those of the whole combat, so the
 * multipliers of the chart that it started on still hold. */
static ump_chart_modifier effect_on(const ump_combat *combat, const ump_shot *shot, int name)
{
    const ump_chart *chosen = combat->options.chart;
    const ump_chart_modifier *own = ump_modifier_on(shot->chart, name);
    const ump_chart_modifier *overall = ump_modifier_on(chosen, name);
    ump_chart_modifier effect = {.times = {UMP_WHOLE, UMP_WHOLE}};
    bool is_return = shot->side == UMP_DEFENDER;
    if ((own || overall) && shot->chart->columns != UMP_NAMED)
        memcpy(effect.times, (own ? own : overall)->times, sizeof effect.times);
    if (shot->chart->columns == UMP_BANDS)
        effect.times[!shot->side] = UMP_WHOLE;
    if (own && !(is_return && (chosen->reach & ump_chart_bit(combat->set, shot->chart)))) {
        *effect.shifts = own->shifts[UMP_ATTACKER];
        *effect.modifiers = own->modifiers[UMP_ATTACKER];
    }
    const ump_chart_modifier *in_return = own || !shot->opens ? own : overall;
    if (is_return && in_return) {
        *effect.shifts += in_return->shifts[UMP_DEFENDER];
        *effect.modifiers += in_return->modifiers[UMP_DEFENDER];
    }
    return effect;
}

static void apply_modifier(ump_turn *turn, ump_shot *shot, int name)
{
    const ump_chart_set *set = turn->combat.set;
    ump_chart_modifier effect = effect_on(&turn->combat, shot, name);
    int shift = *effect.shifts;
    bool multiplies = false;
    shot->right += ump_max(shift, 0);
    shot->left += ump_max(-shift, 0);
    shot->modifier += *effect.modifiers;
    for (int side = 0; side < UMP_SIDES; side++) {
        shot->times[side] *= (double)effect.times[side] / UMP_WHOLE;
        multiplies |= effect.times[side] != UMP_WHOLE;
    }
    if (!(shift || *effect.modifiers || multiplies) || !ump_cite(turn, NULL, 0))
        return;
    ump_text words = {0};
    ump_write_modifier_effect(&effect, &words);
    ump_step(turn, "%s: %s", set->modifiers[name].name, ump_text_string(&words));
    ump_text_release(&words, &turn->step_text);
}

ump_shot ump_aim(ump_turn *turn, const ump_chart *chart, ump_side side, bool opens)
{
    const ump_combat *combat = &turn->combat;
    ump_shot shot = {.chart = chart, .side = side, .opens = opens};
    shot.line = find_line(turn, &shot);
    for (int i = 0; i < UMP_SIDES; i++) {
        const int *times = param_at(turn, combat->params->times[i]);
        shot.times[i] = times && ump_given(*times) ? (double)*times / UMP_WHOLE : 1;
        shot.times[i] *= combat->options.times[i] > 0 ? combat->options.times[i] : 1;
    }
    for (int name = 0; name < combat->set->modifier_count; name++) {
        const int *flag = param_at(turn, combat->params->flags[name]);
        if (flag && *flag > 0)
            apply_modifier(turn, &shot, name);
    }
    return shot;
}

static const ump_span *headings_of(const ump_shot *shot)
{
    return shot->chart->headings + (size_t)shot->line * (size_t)shot->chart->width;
}

const char *ump_column_label(const ump_shot *shot, int column)
{
    const ump_chart *chart = shot->chart;
    if (column < 0)
        return (column == UMP_BELOW_CHART) != chart->falls ? "left of the first"
                                                           : "right of the last";
    const char *label = headings_of(shot)[column].label;
    for (int line = 0; !*label && line < chart->line_count; line++)
        label = chart->headings[line * chart->width + column].label;
    return label;
}

/* `end` is the column at that edge. */
static int past_edge(const ump_chart *chart, ump_edge edge, int end)
{
    if (!chart->forbidden[edge] && !chart->edges[edge].text)
        return end;
    return edge == UMP_BELOW_COLUMNS ? UMP_BELOW_CHART : UMP_ABOVE_CHART;
}

/* Larger over smaller, so 10 against 14 is 1:1. */
static double whole_ratio(double odds)
{
    return odds >= 1 ? floor(odds + 0.5 + SLACK) : 1 / floor(1 / odds + 0.5 + SLACK);
}

static int find_column(const ump_chart *chart, const ump_span *headings, double value,
                       bool *is_below)
{
    int below = -1; /* the greatest column that starts at or below the value */
    int above = -1; /* the least that ends at or above it */
    for (int step = 0; step < chart->width; step++) {
        int i = chart->falls ? chart->width - 1 - step : step;
        if (*headings[i].label && headings[i].low <= value + SLACK)
            below = i;
        if (*headings[i].label && headings[i].high >= value - SLACK && above < 0)
            above = i;
    }
    bool rounds_up = chart->rounding == UMP_FOR_ATTACKER;
    if ((*is_below = below < 0))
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

static double strength_of(ump_turn *turn, const ump_shot *shot, ump_side side)
{
    static const char *const params[UMP_SIDES] = {"attackers", "defenders"};
    static const char *const sides[UMP_SIDES] = {"attacker", "defender"};
    double value = turn->combat.values[side];
    int place = isnan(value) ? ump_find_param(turn->request->action, params[side]) : -1;
    if (place >= 0)
        ump_require(turn, &turn->request->values[place]);
    if (isnan(value) && turn->combat.set->is_own)
        ump_turn_fail(turn, UMP_ERROR_RULESET, "must give the %s, which the chart '%s' needs",
                      side == UMP_ATTACKER ? "attack" : "defence", shot->chart->name);
    if (isnan(value))
        return 1;
    if (shot->times[side] != 1)
        UMP_SAY(turn, NULL, "The %s's %g, times %g, counts as %g", sides[side], value,
                shot->times[side], value * shot->times[side]);
    return value * shot->times[side];
}

static void say_column(ump_turn *turn, const ump_shot *shot, int column)
{
    const ump_chart *chart = shot->chart;
    if (chart->line_count > 1)
        ump_step(turn, ", on the line %s", chart->lines[shot->line].name);
    ump_step(turn, ": column %s", ump_column_label(shot, column));
}

static int column_by_strength(ump_turn *turn, ump_shot *shot)
{
    const ump_chart *chart = shot->chart;
    const ump_chart_set *set = turn->combat.set;
    double firer = strength_of(turn, shot, shot->side);
    bool is_below;
    if (chart->columns == UMP_BANDS) {
        int column = find_column(chart, headings_of(shot), firer, &is_below);
        /* The end column is for a weak attack, and not for none. */
        shot->lapses =
            firer == 0 && is_below && column >= 0 && set->gives_whole_combats && !set->is_own;
        if (shot->lapses && shot->may_be_forbidden)
            ump_forbid(turn, NULL, "the chart has no column for a strength of 0");
        else if (shot->lapses)
            UMP_SAY(turn, NULL, "A strength of 0 has no column, so nothing is thrown");
        else if (ump_cite(turn, NULL, 0)) {
            ump_step(turn, "A strength of %g", firer);
            say_column(turn, shot, column);
        }
        return column;
    }
    double target = strength_of(turn, shot, !shot->side);
    double value = chart->columns == UMP_DIFFERENCES ? firer - target
                   : target > 0                      ? firer / target
                   : firer > 0                       ? HUGE_VAL
                                                     : 1;
    bool is_whole = chart->rounding == UMP_TO_WHOLE_RATIO && value > 0 && isfinite(value);
    value = is_whole ? whole_ratio(value) : value;
    int column = find_column(chart, headings_of(shot), value, &is_below);
    if (ump_cite(turn, NULL, 0)) {
        ump_step(turn, "%g against %g", firer, target);
        if (is_whole)
            ump_step(turn, ", or %g to %g", fmax(value, 1), fmax(1 / value, 1));
        say_column(turn, shot, column);
    }
    return column;
}

int ump_shot_column(ump_turn *turn, ump_shot *shot)
{
    const ump_combat *combat = &turn->combat;
    const ump_chart_params *params = combat->params;
    const ump_chart *chart = shot->chart;
    ump_names labels = UMP_NAMES(headings_of(shot), chart->width);
    bool is_named = chart->columns == UMP_NAMED;
    if (shot->opens && shot->side == UMP_ATTACKER && combat->options.column)
        return ump_max(ump_names_find(labels, combat->options.column), 0);
    int by_title = params->later_columns[chart - combat->set->charts][shot->side];
    int picked = shot->opens ? params->column[shot->side] : by_title;
    if (has_value_at(turn, by_title) && !has_value_at(turn, picked))
        picked = by_title;
    if (picked < 0 && is_named && shot->opens)
        picked = params->column[UMP_ATTACKER];
    if (!has_value_at(turn, picked) && (ump_is_lookup(chart) || !is_named))
        return ump_is_lookup(chart) ? 0 : column_by_strength(turn, shot);
    int column = choose(turn, param_at(turn, picked), labels, "column", chart);
    UMP_SAY(turn, NULL, "Column %s, as given", ump_column_label(shot, column));
    return column;
}

static int shift(ump_turn *turn, const ump_shot *shot, int column, int by)
{
    const ump_chart *chart = shot->chart;
    if (!by || column < 0)
        return column;
    int first = column - column % chart->line_width;
    int last = first + chart->line_width - 1;
    int shifted = column + by;
    bool is_off = shifted < first || shifted > last;
    if (is_off)
        shifted = past_edge(chart, (by < 0) != chart->falls ? UMP_BELOW_COLUMNS : UMP_ABOVE_COLUMNS,
                            by < 0 ? first : last);
    UMP_SAY(turn, NULL, "Shifted %d %s: column %s%s", abs(by), by < 0 ? "left" : "right",
            ump_column_label(shot, shifted), is_off && shifted >= 0 ? ", at the edge" : "");
    return shifted;
}

int ump_shift_shot(ump_turn *turn, const ump_shot *shot, int column, int right, int left)
{
    if (shot->lapses || !(right || left))
        return column;
    if (column < 0) {
        UMP_SAY(turn, NULL, "No shift brings an attack back onto the chart");
        return column;
    }
    if (shot->chart->shifts == UMP_RIGHT_FIRST)
        return shift(turn, shot, shift(turn, shot, column, right), -left);
    if (shot->chart->shifts == UMP_LEFT_FIRST)
        return shift(turn, shot, shift(turn, shot, column, -left), right);
    if (right && left)
        UMP_SAY(turn, NULL, "Shifts of %d right and %d left are netted", right, left);
    return shift(turn, shot, column, right - left);
}
