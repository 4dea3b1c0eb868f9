/* The answer of `solve` as text, as a table and as a page. */
#include "render/answer.h"

#include "io/value_json.h"
#include "odds/fight.h"

#include <math.h>

/* A longer list of values is cut down in text to those round the answers. */
enum { MOST_ROWS_SHOWN = 9, ROWS_EACH_SIDE = 2, MOST_SOLUTIONS_SAID = 6 };

static json_t *tried_at(json_t *data, size_t index)
{
    return json_array_get(json_object_get(data, "tried"), index);
}

static size_t count_tried(json_t *data)
{
    return json_array_size(json_object_get(data, "tried"));
}

static bool says(json_t *object, const char *key, const char *word)
{
    return strcmp(ump_json_text(object, key), word) == 0;
}

static bool seeks_even_fight(json_t *data)
{
    return says(json_object_get(data, "outcome"), "name", "attacker_lead") &&
           ump_answer_is_chance(data);
}

static void write_member(json_t *object, const char *key, ump_text *text)
{
    ump_write_json_value(json_object_get(object, key), text);
}

static void write_solution(json_t *data, json_t *solution, ump_text *text)
{
    bool is_exact = json_is_true(json_object_get(solution, "exact"));
    bool is_one = json_equal(json_object_get(solution, "from"), json_object_get(solution, "to"));
    const char *start = !is_exact ? "between" : is_one ? "at" : "from";
    ump_text_add(text, "%s %s=", start, ump_json_text(data, "key"));
    write_member(solution, "from", text);
    if (is_one)
        return;
    ump_text_put(text, is_exact ? " to " : " and ");
    write_member(solution, "to", text);
    if (json_object_get(solution, "interpolated"))
        ump_text_add(text, " (at %.2f, by a straight line)",
                     json_number_value(json_object_get(solution, "interpolated")));
}

static void write_nearest(json_t *data, ump_text *text)
{
    json_t *nearest = json_object_get(data, "nearest");
    if (says(data, "trend", "flat")) {
        ump_text_put(text, seeks_even_fight(data) ? " At each that has odds, " : " It stays at ");
    } else {
        ump_text_add(text, " The nearest is %s=", ump_json_text(data, "key"));
        write_member(nearest, "value", text);
        ump_text_put(text, seeks_even_fight(data) ? ", where " : ", with ");
    }
    if (seeks_even_fight(data)) {
        ump_text_put(text, "the attacker wins ");
        ump_write_percent(json_number_value(json_object_get(nearest, "attacker_wins")), text);
        ump_text_put(text, " and the defender ");
        ump_write_percent(json_number_value(json_object_get(nearest, "defender_wins")), text);
    } else {
        ump_write_probe(data, nearest, text);
    }
    ump_text_put(text, ".");
}

static bool has_exact_solution(json_t *data)
{
    json_t *solutions = json_object_get(data, "solutions");
    bool found = false;
    for (size_t i = 0; i < json_array_size(solutions); i++)
        found |= json_is_true(json_object_get(json_array_get(solutions, i), "exact"));
    return found;
}

static void write_aim(json_t *data, ump_text *text)
{
    enum { MISSED, PASSED, MET } result = MISSED;
    static const char *const of_fight[] = {"The fight is not even", "The advantage changes sides",
                                           "The fight is even"};
    static const char *const of_outcome[] = {"does not come to", "passes", "comes to"};
    if (json_array_size(json_object_get(data, "solutions")))
        result = has_exact_solution(data) ? MET : PASSED;
    if (seeks_even_fight(data)) {
        ump_text_put(text, of_fight[result]);
    } else {
        ump_text_add(text, "\"%s\" %s ", ump_answer_label(data), of_outcome[result]);
        ump_write_amount_of_outcome(data, json_number_value(json_object_get(data, "target")), text);
    }
    ump_text_put(text, " ");
}

static void write_verdict(json_t *data, ump_text *text)
{
    json_t *solutions = json_object_get(data, "solutions");
    size_t count = json_array_size(solutions);
    if (json_is_null(json_object_get(data, "nearest"))) {
        ump_text_add(text, "No value of %s that was tried has an outcome.",
                     ump_json_text(data, "key"));
        return;
    }
    write_aim(data, text);
    for (size_t i = 0; i < count && i < MOST_SOLUTIONS_SAID; i++) {
        ump_text_put(text, i ? ", and " : "");
        write_solution(data, json_array_get(solutions, i), text);
    }
    if (count > MOST_SOLUTIONS_SAID)
        ump_text_add(text, ", and in %d more {place|places}", (int)count - MOST_SOLUTIONS_SAID);
    if (!count)
        ump_text_add(text, "at any value of %s%s", ump_json_text(data, "key"),
                     says(data, "search", "complete") ? "" : " that was tried");
    ump_text_put(text, ".");
    if (!has_exact_solution(data))
        write_nearest(data, text);
    if (says(data, "trend", "mixed"))
        ump_text_add(text, " Take care: the outcome both rises and falls as %s grows.",
                     ump_json_text(data, "key"));
}

static bool is_named(json_t *data, json_t *value)
{
    json_t *solutions = json_object_get(data, "solutions");
    bool named = json_equal(value, json_object_get(json_object_get(data, "nearest"), "value"));
    for (size_t i = 0; i < json_array_size(solutions); i++)
        named |= json_equal(value, json_object_get(json_array_get(solutions, i), "from")) ||
                 json_equal(value, json_object_get(json_array_get(solutions, i), "to"));
    return named;
}

static bool is_shown(json_t *data, size_t row)
{
    bool shown = count_tried(data) <= MOST_ROWS_SHOWN || says(data, "trend", "unordered") ||
                 json_equal(json_object_get(tried_at(data, row), "value"),
                            json_object_get(data, "stands_at"));
    for (size_t i = row > ROWS_EACH_SIDE ? row - ROWS_EACH_SIDE : 0; i <= row + ROWS_EACH_SIDE; i++)
        shown |= is_named(data, json_object_get(tried_at(data, i), "value"));
    return shown;
}

static void add_row(json_t *data, json_t *probe, ump_grid *grid)
{
    ump_grid_add_row(grid, 0);
    write_member(probe, "value", ump_grid_open(grid));
    if (json_equal(json_object_get(probe, "value"), json_object_get(data, "stands_at")))
        ump_text_put(&grid->text, " (now)");
    if (!json_object_get(probe, "attacker_wins")) {
        ump_write_probe(data, probe, ump_grid_open(grid));
        return;
    }
    ump_write_percent(json_number_value(json_object_get(probe, "attacker_wins")),
                      ump_grid_open(grid));
    ump_write_percent(json_number_value(json_object_get(probe, "defender_wins")),
                      ump_grid_open(grid));
}

static void tabulate(json_t *data, bool in_full, ump_grid *grid)
{
    const char *unit = ump_json_text(data, "unit");
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "%s%s%s%s", ump_json_text(data, "key"), *unit ? " (" : "", unit,
                 *unit ? ")" : "");
    ump_grid_add(grid, "%s", seeks_even_fight(data) ? "Attacker wins" : ump_answer_label(data));
    if (seeks_even_fight(data))
        ump_grid_add(grid, "Defender wins");
    for (size_t row = 0; row < count_tried(data); row++)
        if (in_full || is_shown(data, row))
            add_row(data, tried_at(data, row), grid);
}

/* A sentence for each run of values that have no outcome for one kind of reason. */
static void write_reasons(json_t *data, ump_text *text)
{
    for (size_t first = 0, last = 0; first < count_tried(data); first = ++last) {
        json_t *probe = tried_at(data, first);
        if (!json_object_get(probe, "reason"))
            continue;
        while (!says(data, "trend", "unordered") &&
               says(tried_at(data, last + 1), "status", ump_json_text(probe, "status")))
            last++;
        ump_text_add(text, " %s %s=", last > first ? "From" : "At", ump_json_text(data, "key"));
        write_member(probe, "value", text);
        if (last > first) {
            ump_text_put(text, " to ");
            write_member(tried_at(data, last), "value", text);
        }
        ump_text_put(text, " there is no outcome. ");
        ump_write_reason(probe, text);
    }
}

static void write_search(json_t *data, ump_text *text)
{
    size_t count = count_tried(data);
    json_t *first = json_object_get(tried_at(data, 0), "value");
    json_t *last = json_object_get(tried_at(data, count - 1), "value");
    ump_text_add(text, "%d {value was|values were} tried", (int)count);
    if (count > 1 && json_is_number(first) && json_is_number(last)) {
        ump_text_put(text, ", from ");
        ump_write_json_value(first, text);
        ump_text_put(text, " to ");
        ump_write_json_value(last, text);
    }
    if (says(data, "search", "sampled"))
        ump_text_put(text, ", with gaps that could hide an answer");
    ump_text_put(text,
                 says(data, "search", "stopped")
                     ? ", and then the limit on exact work was reached. Give a narrower range."
                     : ".");
    write_reasons(data, text);
}

static void plot_tried(json_t *data, ump_text *html)
{
    bool has_sides = seeks_even_fight(data);
    ump_plot plot = {.title = has_sides ? "Each side's chance of winning" : ump_answer_label(data),
                     .x_label = ump_json_text(data, "key"),
                     .y_label = ump_answer_is_chance(data) ? "Chance" : "Mean",
                     .chances = ump_answer_is_chance(data)};
    size_t count = count_tried(data);
    ump_grid_add_row(&plot.places, 0);
    for (size_t i = 0; i < count; i++)
        write_member(tried_at(data, i), "value", ump_grid_open(&plot.places));
    ump_grid_add_row(&plot.series, 0);
    ump_grid_add(&plot.series, "%s", has_sides ? "Attacker" : "");
    if (has_sides)
        ump_grid_add(&plot.series, "Defender");
    for (int side = 0, ready = ump_plot_start(&plot); ready && side < plot.series.cell_count;
         side++) {
        for (int i = 0; i < ump_plot_places(&plot); i++) {
            json_t *value = json_object_get(tried_at(data, (size_t)i),
                                            has_sides ? ump_ending_options[side].name : "outcome");
            *ump_plot_value(&plot, side, i) = value ? json_number_value(value) : NAN;
        }
    }
    ump_html_plot(html, &plot,
                  json_is_number(json_object_get(tried_at(data, 0), "value")) ? UMP_CURVES
                                                                              : UMP_BARS);
}

static void lay_out(json_t *data, bool is_html, ump_text *out)
{
    ump_answer_page page = ump_open_answer(data, is_html, out);
    if (!json_is_null(json_object_get(data, "nearest"))) {
        ump_grid grid = {0};
        if (is_html)
            plot_tried(data, out);
        tabulate(data, is_html, &grid);
        ump_answer_table(&page, &grid);
    }
    ump_text words = {0};
    write_search(data, &words);
    ump_answer_paragraph(&page, &words);
    ump_close_answer(&page);
}

static void solve_text(json_t *data, ump_text *text)
{
    lay_out(data, false, text);
}

static void solve_html(json_t *data, ump_text *html)
{
    lay_out(data, true, html);
}

static void solve_table(json_t *data, ump_grid *grid)
{
    static const char *const columns[] = {"value",         "status",        "outcome",
                                          "attacker_wins", "defender_wins", "reason"};
    json_t *nearest = json_object_get(data, "nearest");
    ump_grid_add_row(grid, 0);
    ump_add_headings(grid, UMP_NAMES(columns, UMP_LENGTH(columns)));
    ump_grid_add(grid, "nearest");
    for (size_t row = 0; row < count_tried(data); row++) {
        ump_grid_add_row(grid, 0);
        for (int i = 0; i < UMP_LENGTH(columns); i++)
            ump_add_json_cell(grid, json_object_get(tried_at(data, row), columns[i]));
        ump_grid_add(grid, json_equal(tried_at(data, row), nearest) ? "yes" : "no");
    }
}

ump_report *ump_solve_report(json_t *data, ump_status status, ump_error **error)
{
    static const ump_report_forms forms = {solve_text, solve_table, solve_html};
    ump_text verdict = {0};
    write_verdict(data, &verdict);
    return ump_answer_report(data, &verdict, status, &forms, error);
}
