#include "render/odds_table.h"

#include "odds/fight.h"
#include "odds/interval.h"

#include <math.h>

enum { LONGEST_FRACTION = 11 }; /* longer ones help nobody at a glance */

static void write_certainty(const ump_odds *odds, ump_chance chance, ump_text *text)
{
    int start = text->length;
    ump_write_fraction(chance, text);
    if (text->length - start > LONGEST_FRACTION)
        ump_text_cut(text, start);
    if (odds->options.trials) {
        double interval[2];
        ump_odds_interval(odds, chance.p, interval);
        ump_text_add(text, "(%.2f-%.2f)", floor(1e4 * interval[0]) / 100,
                     ceil(1e4 * interval[1]) / 100);
    }
}

void ump_add_chance(ump_grid *grid, const ump_odds *odds, ump_chance chance)
{
    ump_write_percent(chance.p, ump_grid_open(grid));
    write_certainty(odds, chance, ump_grid_open(grid));
}

void ump_add_bar(ump_grid *grid, double share, int width)
{
    ump_text_repeat(ump_grid_open(grid), "█", (int)lround(share * width));
}

double ump_greatest_chance(const ump_states *states)
{
    double most = 0;
    for (int i = 0; i < states->count; i++)
        most = fmax(most, states->chances[i].p);
    return most;
}

static void tabulate_endings(const ump_odds *odds, bool with_bars, ump_grid *grid)
{
    double chances[UMP_ENDINGS];
    ump_fight_endings(odds, chances);
    for (int i = 0; i < UMP_ENDINGS; i++) {
        if (!ump_ending_is_listed(i, chances[i]))
            continue;
        ump_grid_add_row(grid, 0);
        ump_grid_add(grid, "%s", ump_ending_options[i].help);
        ump_add_chance(grid, odds, ump_inexact(chances[i]));
        if (with_bars)
            ump_add_bar(grid, chances[i], UMP_BAR_WIDTH);
    }
}

void ump_tabulate_outcomes(const ump_odds *odds, bool with_bars, ump_grid *grid)
{
    if (odds->options.finish) {
        tabulate_endings(odds, with_bars, grid);
        return;
    }
    const ump_states *outcomes = &odds->outcomes;
    double most = ump_greatest_chance(outcomes);
    for (int i = 0; i < outcomes->count; i++) {
        ump_grid_add_row(grid, 0);
        ump_write_outcome(odds->fields, odds->field_count, ump_states_row(outcomes, i),
                          ump_grid_open(grid));
        ump_add_chance(grid, odds, outcomes->chances[i]);
        if (with_bars)
            ump_add_bar(grid, outcomes->chances[i].p / most, UMP_BAR_WIDTH / 2);
    }
}

void ump_tabulate_raw_odds(const ump_odds *odds, ump_grid *grid)
{
    static const char *const exact[] = {"probability", "fraction", "method", "basis"};
    static const char *const simulated[] = {"probability", "low_95", "high_95", "method", "basis"};
    bool is_exact = !odds->options.trials;
    ump_grid_add_row(grid, 0);
    if (odds->turn.status != UMP_RESOLVED) {
        ump_grid_add(grid, "status");
        ump_grid_add(grid, "verdict");
        ump_grid_add_row(grid, 0);
        ump_grid_add(grid, "%s", ump_status_name(odds->turn.status));
        ump_write_verdict(&odds->turn, odds->request.action, ump_grid_open(grid));
        return;
    }
    for (int field = 0; field < odds->field_count; field++)
        ump_grid_add(grid, "%s", odds->fields[field].spec.name);
    ump_add_headings(grid, is_exact ? UMP_NAMES(exact, UMP_LENGTH(exact))
                                    : UMP_NAMES(simulated, UMP_LENGTH(simulated)));

    for (int i = 0; i < odds->outcomes.count; i++) {
        ump_chance chance = odds->outcomes.chances[i];
        ump_grid_add_row(grid, 0);
        for (int field = 0; field < odds->field_count; field++) {
            ump_text *cell = ump_grid_open(grid);
            if (ump_given(ump_odds_value(odds, i, field)))
                ump_value_write(&odds->fields[field].spec, ump_odds_value(odds, i, field), cell);
        }
        ump_grid_add(grid, "%.15g", chance.p);
        if (is_exact) {
            ump_write_fraction(chance, ump_grid_open(grid));
        } else {
            double interval[2];
            ump_odds_interval(odds, chance.p, interval);
            ump_grid_add(grid, "%.6g", interval[0]);
            ump_grid_add(grid, "%.6g", interval[1]);
        }
        ump_grid_add(grid, is_exact ? "exact" : "simulated");
        ump_write_basis(odds->turn.basis, ump_grid_open(grid));
    }
}

/* The value has digits enough that rounding it does not use up its margin. */
static void write_estimate(double value, const double interval[2], ump_text *text)
{
    double margin = ump_margin(value, interval);
    bool is_fine = margin > 0 && fabs(value) > margin;
    ump_write_rounded(
        value,
        is_fine ? ump_max((int)(floor(log10(fabs(value))) - floor(log10(margin))) + 2, 4) : 4,
        text);
    ump_text_put(text, " ± ");
    ump_write_rounded(margin, 2, text);
}

void ump_write_mean(const ump_odds *odds, int field, ump_text *text)
{
    double interval[2];
    ump_text_put(text, ": mean ");
    if (!odds->options.trials) {
        ump_write_rounded(ump_odds_mean(odds, field), 4, text);
        return;
    }
    ump_odds_mean_interval(odds, field, interval);
    write_estimate(ump_odds_mean(odds, field), interval, text);
}

void ump_write_rounds(const ump_odds *odds, ump_text *text)
{
    double interval[2];
    ump_text_put(text, "Expected rounds: ");
    if (!odds->options.trials) {
        ump_write_rounded(odds->rounds, 4, text);
        return;
    }
    ump_odds_rounds_interval(odds, interval);
    write_estimate(odds->rounds, interval, text);
}
