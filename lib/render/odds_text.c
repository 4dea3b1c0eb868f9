/* Odds as tables with bars. */
#include "render/render.h"

#include "odds/fight.h"
#include "odds/title.h"
#include "render/odds_table.h"

#include <math.h>
#include <string.h>

enum {
    INDENT = 2,
    NAME_AND_BAR = 50,
    MOST_JOINT_ROWS = 12, /* beyond this, each field gets a table of its own */
    LONGEST_VERDICT = 40,
    MOST_ROWS_IN_FULL = 25,
    MOST_ROWS = 40
};

/* Merges a long run of counts into bands, each under its least count. Returns their width. */
static int band_counts(ump_states *values, ump_text *text)
{
    int likely = 0;
    int least = 0;
    int most = 0;
    for (int i = 0; i < values->count; i++) {
        if (values->chances[i].p < UMP_LEAST_CHANCE_SHOWN)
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
        ump_add_headings(&grid, UMP_NAMES(headings, UMP_LENGTH(headings)));
    }
    double most = ump_greatest_chance(&values);
    double at_least = 1;
    int left_out = 0;
    int bar = UMP_BAR_WIDTH; /* long names, such as a chart's results may be, take room from it */
    for (int i = 0; i < spec->option_count; i++)
        bar = ump_min(bar, ump_max(NAME_AND_BAR - (int)strlen(spec->options[i].name), 0));
    for (int i = 0; i < values.count; i++) {
        at_least -= i ? values.chances[i - 1].p : 0;
        if ((band > 1 || values.count > MOST_ROWS_IN_FULL) &&
            values.chances[i].p < UMP_LEAST_CHANCE_SHOWN) {
            left_out++;
            continue;
        }
        ump_grid_add_row(&grid, 0);
        ump_value_write(spec, values.rows[i], ump_grid_open(&grid));
        if (band > 1 && values.rows[i] < highest)
            ump_text_add(&grid.text, "-%d", ump_min(values.rows[i] + band - 1, highest));
        ump_add_chance(&grid, odds, values.chances[i]);
        if (numeric)
            ump_write_percent(fmax(at_least, values.chances[i].p), ump_grid_open(&grid));
        ump_add_bar(&grid, values.chances[i].p / most, bar);
    }
    ump_grid_print(&grid, INDENT, numeric ? "rrlrl" : "lrl", text);
    if (left_out)
        ump_text_add(text, "  and %d more, with under 0.005%% each\n", left_out);
    ump_states_free(&values);
}

/* False, having printed nothing, if the outcomes do not fit a short table. */
static bool print_joint(const ump_odds *odds, ump_text *text)
{
    if (odds->outcomes.count > MOST_JOINT_ROWS)
        return false;
    ump_grid grid = {0};
    ump_tabulate_outcomes(odds, true, &grid);
    bool fits = true;
    for (int row = 0; row < grid.row_count; row++)
        fits &= strlen(ump_grid_at(&grid, row, 0)) <= LONGEST_VERDICT;
    if (!fits)
        ump_grid_clear(&grid);
    ump_text_put(text, fits ? "\n" : "");
    ump_grid_print(&grid, INDENT, "lrl", text);
    return fits;
}

static void print_endings(const ump_odds *odds, ump_text *text)
{
    ump_grid grid = {0};
    ump_tabulate_outcomes(odds, true, &grid);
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
