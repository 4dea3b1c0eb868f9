/* The answer of `rank` as text, as a table and as a page. */
#include "render/answer.h"

#include "io/value_json.h"

#include <math.h>

static double number_in(json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static void write_verdict(json_t *data, ump_text *text)
{
    json_t *base = json_object_get(data, "base");
    json_t *figures = json_object_get(data, "figures");
    double most = number_in(json_array_get(figures, 0), "effect");
    if (!json_object_get(base, "outcome")) {
        ump_write_reason(base, text);
        return;
    }
    ump_text_add(text, "\"%s\" stands at ", ump_answer_label(data));
    ump_write_probe(data, base, text);
    if (most <= 0) {
        ump_text_put(text, ". No single step in a figure moves it.");
        return;
    }
    int ties = 0;
    while (number_in(json_array_get(figures, (size_t)ties + 1), "effect") > most * (1 - 1e-9))
        ties++;
    ump_text_add(text, ". A step in %s moves it most",
                 ump_json_text(json_array_get(figures, 0), "key"));
    if (ties)
        ump_text_add(text, ", with %d {other|others} that {does|do} as much", ties);
    ump_text_put(text, ".");
}

static void write_result(json_t *data, json_t *step, ump_text *cell)
{
    double change = number_in(step, "change");
    ump_write_probe(data, step, cell);
    if (!json_object_get(step, "change"))
        return;
    double shown = ump_answer_is_chance(data) ? 100 * change : change;
    int places = ump_answer_is_chance(data) ? 2 : 3;
    if (change == 0)
        ump_text_put(cell, " (same)");
    else if (fabs(shown) < pow(0.1, places))
        ump_text_put(cell, change > 0 ? " (+trace)" : " (-trace)");
    else
        ump_text_add(cell, places == 2 ? " (%+.2f)" : " (%+.3f)", shown);
}

/* "3 to 2", or "1, down" if that is out of range, or just the other option of a switch. */
static void write_step(json_t *ranked, json_t *step, ump_text *cell)
{
    json_t *value = json_object_get(step, "value");
    if (strcmp(ump_json_text(step, "step"), "other") != 0) {
        ump_write_json_value(json_object_get(ranked, "value"), cell);
        ump_text_put(cell, json_is_null(value) ? ", " : " to ");
    }
    ump_write_json_value(json_is_null(value) ? json_object_get(step, "step") : value, cell);
}

static void add_step(json_t *data, json_t *ranked, json_t *step, bool is_first, ump_grid *grid)
{
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "%s", is_first ? ump_json_text(ranked, "key") : "");
    if (json_object_get(ranked, "basis"))
        ump_grid_add(grid, "%s", is_first ? ump_json_text(ranked, "basis") : "");
    write_step(ranked, step, ump_grid_open(grid));
    write_result(data, step, ump_grid_open(grid));
}

/* Of a switch with many options, only the one that does most is shown. */
static void add_steps(json_t *data, json_t *ranked, ump_grid *grid)
{
    json_t *steps = json_object_get(ranked, "steps");
    bool shows_all = json_array_size(steps) <= 2;
    int shown = 0;
    for (size_t i = 0; i < json_array_size(steps); i++) {
        json_t *step = json_array_get(steps, i);
        bool does_most = number_in(ranked, "effect") > 0
                             ? fabs(number_in(step, "change")) >= number_in(ranked, "effect")
                             : !json_object_get(step, "change");
        if (shows_all || (does_most && !shown))
            add_step(data, ranked, step, !shown++, grid);
    }
}

static void show_list(const ump_answer_page *page, const char *list, const char *heading)
{
    json_t *ranked = json_object_get(page->data, list);
    ump_grid grid = {0};
    ump_grid_add_row(&grid, 0);
    ump_grid_add(&grid, "%s", heading);
    if (json_object_get(json_array_get(ranked, 0), "basis"))
        ump_grid_add(&grid, "basis");
    ump_grid_add(&grid, "step");
    ump_grid_add(&grid, "outcome");
    for (size_t i = 0; i < json_array_size(ranked); i++)
        add_steps(page->data, json_array_get(ranked, i), &grid);
    ump_answer_table(page, &grid);
}

static void write_reasons(json_t *list, ump_text *text)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *steps = json_object_get(json_array_get(list, i), "steps");
        for (size_t j = 0; j < json_array_size(steps); j++) {
            json_t *step = json_array_get(steps, j);
            if (!json_object_get(step, "reason"))
                continue;
            ump_text_add(text, "%sAt %s=", text->length ? " " : "",
                         ump_json_text(json_array_get(list, i), "key"));
            ump_write_json_value(json_object_get(step, "value"), text);
            ump_text_put(text, " there is no outcome. ");
            ump_write_reason(step, text);
        }
    }
}

static void write_the_rest(json_t *data, ump_text *text)
{
    int unmoved = (int)json_array_size(json_object_get(data, "unmoved"));
    int blank = (int)json_array_size(json_object_get(data, "not_stepped"));
    if (unmoved)
        ump_text_add(ump_text_next_sentence(text),
                     "A step in %d {figure|figures} changes nothing, though a larger change might",
                     unmoved);
    if (blank)
        ump_text_add(ump_text_next_sentence(text),
                     "There is no step in %d that {is|are} blank, or not a plain number", blank);
    if (json_array_size(json_object_get(data, "charts_not_stepped")))
        ump_text_put(ump_text_next_sentence(text), "The cells of charts are not stepped");
    ump_text_put(text, text->length ? "." : "");
}

static void lay_out(json_t *data, bool is_html, ump_text *out)
{
    ump_answer_page page = ump_open_answer(data, is_html, out);
    show_list(&page, "figures", "figure");
    show_list(&page, "params", "in the request");
    ump_text words = {0};
    write_reasons(json_object_get(data, "figures"), &words);
    write_reasons(json_object_get(data, "params"), &words);
    ump_answer_paragraph(&page, &words);
    if (json_object_get(json_object_get(data, "base"), "outcome"))
        write_the_rest(data, &words);
    ump_answer_paragraph(&page, &words);
    ump_close_answer(&page);
}

static void rank_text(json_t *data, ump_text *text)
{
    lay_out(data, false, text);
}

static void rank_html(json_t *data, ump_text *html)
{
    lay_out(data, true, html);
}

static const char *const step_columns[] = {"step",    "value",  "status",
                                           "outcome", "change", "reason"};

/* `ranked` is NULL for the base. */
static void add_csv_row(const char *kind, json_t *ranked, json_t *step, ump_grid *grid)
{
    static const char *const keys[] = {"key", "basis", "value", "effect"};
    ump_grid_add_row(grid, 0);
    ump_grid_add(grid, "%s", kind);
    for (int i = 0; i < UMP_LENGTH(keys); i++)
        ump_add_json_cell(grid, json_object_get(ranked, keys[i]));
    for (int i = 0; i < UMP_LENGTH(step_columns); i++)
        ump_add_json_cell(grid, json_object_get(step, step_columns[i]));
}

static void add_csv_rows(const char *kind, json_t *list, ump_grid *grid)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *steps = json_object_get(json_array_get(list, i), "steps");
        for (size_t j = 0; j < json_array_size(steps); j++)
            add_csv_row(kind, json_array_get(list, i), json_array_get(steps, j), grid);
    }
}

static void rank_table(json_t *data, ump_grid *grid)
{
    static const char *const headings[] = {"kind", "key", "basis", "now", "effect"};
    ump_grid_add_row(grid, 0);
    ump_add_headings(grid, UMP_NAMES(headings, UMP_LENGTH(headings)));
    ump_add_headings(grid, UMP_NAMES(step_columns, UMP_LENGTH(step_columns)));
    add_csv_row("base", NULL, json_object_get(data, "base"), grid);
    add_csv_rows("figure", json_object_get(data, "figures"), grid);
    add_csv_rows("parameter", json_object_get(data, "params"), grid);
}

ump_report *ump_rank_report(json_t *data, ump_status status, ump_error **error)
{
    static const ump_report_forms forms = {rank_text, rank_table, rank_html};
    ump_text verdict = {0};
    write_verdict(data, &verdict);
    return ump_answer_report(data, &verdict, status, &forms, error);
}
