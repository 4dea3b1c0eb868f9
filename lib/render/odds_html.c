/* Odds as a page with plots. */
#include "render/render.h"

#include "odds/fight.h"
#include "odds/title.h"
#include "render/html.h"
#include "render/odds_table.h"

#include <math.h>

enum { MOST_LISTED = 60, MOST_CELLS = 20000 };

/* The values of a field that are worth plotting, as a row of labels. A count runs without gaps. */
typedef struct axis {
    ump_states values;
    ump_text label;
} axis;

static void open_axis(const ump_odds *odds, int field, axis *along, ump_grid *labels,
                      ump_text *html)
{
    const ump_spec *spec = &odds->fields[field].spec;
    ump_states all;
    *along = (axis){.values.width = 1};
    html->failed |= !ump_odds_marginal(odds, field, &all);
    int first = 0;
    int last = all.count - 1;
    while (spec->type == UMP_COUNT && first < last &&
           (all.chances[first].p < UMP_LEAST_CHANCE_SHOWN || !ump_given(all.rows[first])))
        first++;
    while (spec->type == UMP_COUNT && first < last && all.chances[last].p < UMP_LEAST_CHANCE_SHOWN)
        last--;
    for (int i = first; i <= last; i++) {
        bool fills_gap =
            spec->type == UMP_COUNT && i > first && all.rows[i] - all.rows[i - 1] < MOST_LISTED;
        for (int value = fills_gap ? all.rows[i - 1] + 1 : all.rows[i]; value < all.rows[i];
             value++)
            html->failed |= ump_states_intern(&along->values, &value) < 0;
        html->failed |= !ump_states_add(&along->values, &all.rows[i], all.chances[i]);
    }
    ump_states_free(&all);
    ump_grid_add_row(labels, 0);
    for (int i = 0; i < along->values.count; i++) {
        int value = along->values.rows[i];
        ump_value_write(spec, value, ump_grid_open(labels));
    }
    ump_write_label(spec, &along->label);
}

static void close_axis(axis *along, ump_text *html)
{
    ump_states_free(&along->values);
    ump_text_release(&along->label, html);
}

static void plot_field(const ump_odds *odds, int field, ump_text *html)
{
    ump_plot plot = {.y_label = "Chance", .chances = true};
    axis along;
    open_axis(odds, field, &along, &plot.places, html);
    ump_text title = {0};
    ump_text_put(&title, ump_text_string(&along.label));
    if (ump_odds_has_mean(odds, field))
        ump_write_mean(odds, field, &title);
    plot.title = ump_text_string(&title);
    plot.x_label = ump_text_string(&along.label);
    ump_grid_add_row(&plot.series, 0);
    ump_grid_open(&plot.series);
    for (int i = 0, ready = ump_plot_start(&plot); ready && i < ump_plot_places(&plot); i++)
        *ump_plot_value(&plot, 0, i) = along.values.chances[i].p;
    ump_html_plot(html, &plot, UMP_BARS);
    ump_text_release(&title, html);
    close_axis(&along, html);
}

static void plot_both_losses(const ump_odds *odds, ump_text *html)
{
    int fields[UMP_SIDES];
    for (int side = 0; side < UMP_SIDES; side++) {
        fields[side] = ump_odds_field(odds, ump_losses_names[side], NULL);
        if (fields[side] < 0 || !ump_odds_varies(odds, fields[side]))
            return;
    }
    ump_plot plot = {.title = "Both sides' losses together", .y_label = "Chance", .chances = true};
    axis attacker;
    axis defender;
    open_axis(odds, fields[UMP_ATTACKER], &attacker, &plot.series, html);
    open_axis(odds, fields[UMP_DEFENDER], &defender, &plot.places, html);
    bool legible = (double)attacker.values.count * defender.values.count <= MOST_CELLS;
    if (!legible)
        ump_grid_clear(&plot.places);
    plot.series_label = ump_text_string(&attacker.label);
    plot.x_label = ump_text_string(&defender.label);
    for (int i = 0, ready = ump_plot_start(&plot); legible && ready && i < odds->outcomes.count;
         i++) {
        int row = ump_states_find(&attacker.values,
                                  &(int){ump_odds_value(odds, i, fields[UMP_ATTACKER])});
        int place = ump_states_find(&defender.values,
                                    &(int){ump_odds_value(odds, i, fields[UMP_DEFENDER])});
        if (row >= 0 && place >= 0)
            *ump_plot_value(&plot, row, place) =
                fmax(*ump_plot_value(&plot, row, place), 0) + odds->outcomes.chances[i].p;
    }
    ump_html_plot(html, &plot, UMP_HEAT_MAP);
    close_axis(&attacker, html);
    close_axis(&defender, html);
}

static void list_outcomes(const ump_odds *odds, ump_text *html)
{
    if (!odds->options.finish && odds->outcomes.count > MOST_LISTED)
        return;
    ump_grid grid = {0};
    ump_grid_add_row(&grid, 0);
    ump_grid_add(&grid, "Outcome");
    ump_grid_add(&grid, "Chance");
    ump_grid_add(&grid, "%s", odds->options.trials ? "95% interval" : "");
    ump_tabulate_outcomes(odds, false, &grid);
    ump_html_table(html, &grid);
}

static void add_paragraph(ump_text *words, ump_text *html)
{
    ump_html_element(html, "p", "%s", ump_text_string(words));
    ump_text_release(words, html);
}

void ump_odds_html(const ump_odds *odds, ump_text *html)
{
    ump_text words = {0};
    ump_write_odds_title(odds, &words);
    ump_html_open(html, ump_text_string(&words), "");
    ump_text_cut(&words, 0);
    if (odds->turn.status == UMP_RESOLVED)
        ump_write_odds_method(&odds->request, &odds->options, &words);
    else
        ump_write_verdict(&odds->turn, odds->request.action, &words);
    add_paragraph(&words, html);

    if (odds->turn.status == UMP_RESOLVED)
        list_outcomes(odds, html);
    if (odds->turn.status == UMP_RESOLVED && odds->options.finish) {
        ump_write_rounds(odds, &words);
        add_paragraph(&words, html);
    }
    for (int field = 0; field < odds->field_count; field++)
        if (ump_odds_varies(odds, field) && (!odds->options.finish || field < UMP_FIGHT_STATES))
            plot_field(odds, field, html);
    /* Where one side is always wiped out, the map would only repeat the two plots above. */
    if (!odds->options.finish || odds->options.rounds)
        plot_both_losses(odds, html);

    ump_write_in_force(odds->request.rules, &words);
    ump_text_put(&words, " Basis: ");
    ump_write_basis(odds->turn.basis, &words);
    ump_text_put(&words, ". ");
    ump_write_house_values(&odds->turn, &words);
    add_paragraph(&words, html);
    ump_html_close(html);
}
