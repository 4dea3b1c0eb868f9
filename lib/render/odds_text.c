/* Odds as tables with bars. */
#include "render/render.h"

#include "base/grid.h"
#include "odds/fight.h"
#include "odds/interval.h"
#include "odds/title.h"

#include <math.h>
#include <string.h>

enum {
    INDENT = 2,
    BAR_WIDTH = 20,
    NAME_AND_BAR = 50,
    MOST_JOINT_ROWS = 12,  /* beyond this, each field gets a table of its own */
    LONGEST_FRACTION = 11, /* longer ones help nobody at a glance */
    LONGEST_VERDICT = 40,
    MOST_ROWS_IN_FULL = 25,
    MOST_ROWS = 40
};

/* A longer table leaves out the rows of its tails that are less likely than this. */
#define TAIL 0.00005

static double likeliest(const ump_states *states)
{
    double most = 0;
    for (int i = 0; i < states->count; i++)
        most = fmax(most, states->chances[i].p);
    return most;
}

void ump_write_certainty(const ump_odds *odds, ump_chance chance, ump_text *text)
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

static void add_chance(ump_grid *grid, const ump_odds *odds, ump_chance chance)
{
    ump_write_percent(chance.p, ump_grid_open(grid));
    ump_write_certainty(odds, chance, ump_grid_open(grid));
}

static void add_bar(ump_grid *grid, double share, int width)
{
    ump_text_repeat(ump_grid_open(grid), "█", (int)lround(share * width));
}

void ump_write_rounded(double value, int digits, ump_text *text)
{
    double size = fabs(value);
    double scale = size > 1e-100 ? pow(10, fmax(digits - 1 - floor(log10(size)), 0)) : 1;
    ump_text_add(text, "%.12g", round(value * scale) / scale);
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

/* Merges a long run of counts into bands, each under its least count. Returns their width. */
static int band_counts(ump_states *values, ump_text *text)
{
    int likely = 0;
    int least = 0;
    int most = 0;
    for (int i = 0; i < values->count; i++) {
        if (values->chances[i].p < TAIL)
            continue;
        least = likely++ ? least : values->rows[i];
        most = values->rows[i];
    }
    if (likely <= MOST_ROWS || values->rows[0] < 0)
        return 1;
    int width = 1;
    for (int i = 0; (most - least) / width >= MOST_ROWS; i++)
        width = i % 3 == 1 ? width / 2 * 5 : width * 2;
    ump_states bands = {.width = 1};
    for (int i = 0; i < values->count; i++)
        text->failed |=
            !ump_states_add(&bands, &(int){values->rows[i] / width * width}, values->chances[i]);
    ump_states_free(values);
    *values = bands;
    return width;
}

static void print_marginal(const ump_odds *odds, int field, ump_text *text)
{
    const ump_spec *spec = &odds->fields[field].spec;
    bool numeric = ump_odds_has_mean(odds, field);
    ump_states values;
    text->failed |= !ump_odds_marginal(odds, field, &values);
    int band = numeric && spec->type == UMP_COUNT ? band_counts(&values, text) : 1;
    int highest = 0;
    for (int i = 0; band > 1 && i < odds->outcomes.count; i++)
        highest = ump_max(highest, ump_odds_value(odds, i, field));
    ump_text_put(text, "\n");
    ump_write_label(spec, text);
    if (numeric)
        ump_write_mean(odds, field, text);
    ump_text_put(text, "\n");

    ump_grid grid = {0};
    if (numeric) {
        const char *const headings[] = {"", "chance", "", "at least"};
        ump_grid_add_row(&grid, 0);
        for (int i = 0; i < UMP_LENGTH(headings); i++)
            ump_grid_add(&grid, "%s", headings[i]);
    }
    double most = likeliest(&values);
    double at_least = 1;
    int left_out = 0;
    int bar = BAR_WIDTH; /* long names, such as a chart's results may be, take room from it */
    for (int i = 0; i < spec->option_count; i++)
        bar = ump_min(bar, ump_max(NAME_AND_BAR - (int)strlen(spec->options[i].name), 0));
    for (int i = 0; i < values.count; i++) {
        at_least -= i ? values.chances[i - 1].p : 0;
        if ((band > 1 || values.count > MOST_ROWS_IN_FULL) && values.chances[i].p < TAIL) {
            left_out++;
            continue;
        }
        ump_grid_add_row(&grid, 0);
        ump_value_write(spec, values.rows[i], ump_grid_open(&grid));
        if (band > 1 && values.rows[i] < highest)
            ump_text_add(&grid.text, "-%d", ump_min(values.rows[i] + band - 1, highest));
        add_chance(&grid, odds, values.chances[i]);
        if (numeric)
            ump_write_percent(fmax(at_least, values.chances[i].p), ump_grid_open(&grid));
        add_bar(&grid, values.chances[i].p / most, bar);
    }
    ump_grid_print(&grid, INDENT, numeric ? "rrlrl" : "lrl", text);
    if (left_out)
        ump_text_add(text, "  and %d more, with under 0.005%% each\n", left_out);
    ump_states_free(&values);
}

/* False, having printed nothing, if the outcomes do not fit a short table. */
static bool print_joint(const ump_odds *odds, ump_text *text)
{
    const ump_states *outcomes = &odds->outcomes;
    bool fits = outcomes->count <= MOST_JOINT_ROWS;
    ump_grid grid = {0};
    for (int i = 0; fits && i < outcomes->count; i++) {
        ump_grid_add_row(&grid, 0);
        ump_text *verdict = ump_grid_open(&grid);
        int start = verdict->length;
        ump_write_outcome(odds->fields, odds->field_count, ump_states_row(outcomes, i), verdict);
        fits = verdict->length - start <= LONGEST_VERDICT;
        add_chance(&grid, odds, outcomes->chances[i]);
        add_bar(&grid, outcomes->chances[i].p / likeliest(outcomes), BAR_WIDTH / 2);
    }
    if (!fits)
        ump_grid_clear(&grid);
    ump_text_put(text, fits ? "\n" : "");
    ump_grid_print(&grid, INDENT, "lrl", text);
    return fits;
}

static void print_endings(const ump_odds *odds, ump_text *text)
{
    double chances[UMP_ENDINGS];
    ump_fight_endings(odds, chances);
    ump_grid grid = {0};
    for (int i = 0; i < UMP_ENDINGS; i++) {
        if (!ump_ending_is_listed(i, chances[i]))
            continue;
        ump_grid_add_row(&grid, 0);
        ump_grid_add(&grid, "%s", ump_ending_options[i].help);
        add_chance(&grid, odds, ump_inexact(chances[i]));
        add_bar(&grid, chances[i], BAR_WIDTH);
    }
    ump_text_put(text, "\n");
    ump_grid_print(&grid, INDENT, "lrl", text);
    ump_text_put(text, "\n");
    ump_write_rounds(odds, text);
    ump_text_put(text, "\n");
}

static void print_tables(const ump_odds *odds, ump_text *text)
{
    if (odds->options.finish) {
        print_endings(odds, text);
        for (int side = 0; side < UMP_SIDES; side++)
            print_marginal(odds, UMP_FIGHT_LOSSES + side, text);
        return;
    }
    if (odds->outcomes.count == 1) {
        ump_text words = {0};
        ump_write_outcome(odds->fields, odds->field_count, odds->outcomes.rows, &words);
        ump_text_put(&words, odds->options.trials ? ", in every trial" : ", for certain (100%)");
        ump_text_put(text, "\n");
        ump_print_paragraph(&words, INDENT, text);
        return;
    }
    int varying = 0;
    for (int i = 0; i < odds->field_count; i++)
        varying += ump_odds_varies(odds, i);
    bool joint = varying != 1 && print_joint(odds, text);
    for (int i = 0; i < odds->field_count; i++)
        if (ump_odds_varies(odds, i) && (!joint || ump_odds_has_mean(odds, i)))
            print_marginal(odds, i, text);
}

void ump_print_odds(const ump_odds *odds, ump_text *text)
{
    if (odds->turn.status == UMP_RESOLVED) {
        ump_text words = {0};
        ump_write_odds_title(odds, &words);
        ump_print_paragraph(&words, 0, text);
        ump_write_odds_method(&odds->request, &odds->options, &words);
        ump_print_paragraph(&words, 0, text);
        print_tables(odds, text);
    } else {
        ump_print_verdict(&odds->turn, odds->request.action, text);
    }
    ump_print_steps(&odds->setup, text);
    ump_print_house_values(&odds->turn, text);
}
