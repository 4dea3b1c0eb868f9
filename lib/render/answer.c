#include "render/answer.h"

#include "io/value_json.h"

void ump_answer_paragraph(const ump_answer_page *page, ump_text *words)
{
    if (words->length && page->is_html) {
        ump_html_element(page->out, "p", "%s", ump_text_string(words));
    } else if (words->length) {
        ump_text_put(page->out, "\n");
        ump_text_wrap(page->out, ump_text_string(words), 0, UMP_PAGE_WIDTH);
    }
    ump_text_release(words, page->out);
}

void ump_answer_table(const ump_answer_page *page, ump_grid *grid)
{
    page->out->failed |= grid->text.failed;
    if (grid->row_count < 2) {
        ump_grid_free(grid);
    } else if (page->is_html) {
        ump_html_table(page->out, grid);
    } else {
        ump_text_put(page->out, "\n");
        ump_grid_print(grid, 2, "l", page->out);
    }
}

ump_answer_page ump_open_answer(json_t *data, bool is_html, ump_text *out)
{
    ump_answer_page page = {data, out, is_html};
    ump_text words = {0};
    ump_text_add(&words, "%s %s", ump_json_text(data, "ruleset"), ump_json_text(data, "request"));
    if (is_html) {
        ump_html_open(out, ump_text_string(&words), "td{white-space:nowrap}");
        ump_html_element(out, "p", "%s", ump_json_text(data, "terms"));
    } else {
        ump_text_wrap(out, ump_text_string(&words), 0, UMP_PAGE_WIDTH);
        ump_text_wrap(out, ump_json_text(data, "terms"), 0, UMP_PAGE_WIDTH);
    }
    ump_text_release(&words, out);
    ump_text_put(&words, ump_json_text(data, "verdict"));
    ump_answer_paragraph(&page, &words);
    return page;
}

static void write_house_values(json_t *data, ump_text *text)
{
    json_t *used = json_object_get(data, "house_values");
    json_t *basis = json_object_get(data, "basis");
    bool rests_on_some = false;
    for (size_t i = 0; i < json_array_size(basis); i++)
        rests_on_some |= strcmp(json_string_value(json_array_get(basis, i)), "house") == 0;
    if (strcmp(ump_json_text(data, "status"), "needs_value") == 0)
        ump_text_put(text, " Give your own, with --set or --chart");
    else if (rests_on_some)
        ump_text_put(text,
                     " The answer rests on house values, which are ours and not the author's");
    else
        return;
    for (size_t i = 0; i < json_array_size(used); i++)
        ump_text_add(text, "%s%s", i ? ", " : ": ", ump_json_text(json_array_get(used, i), "key"));
    ump_text_put(text, ".");
}

void ump_close_answer(const ump_answer_page *page)
{
    ump_text words = {0};
    ump_text_put(&words, ump_json_text(page->data, "in_force"));
    write_house_values(page->data, &words);
    ump_answer_paragraph(page, &words);
    if (page->is_html)
        ump_html_close(page->out);
}

bool ump_answer_is_chance(json_t *data)
{
    return json_is_true(json_object_get(json_object_get(data, "outcome"), "is_chance"));
}

const char *ump_answer_label(json_t *data)
{
    return ump_json_text(json_object_get(data, "outcome"), "label");
}

void ump_write_amount_of_outcome(json_t *data, double outcome, ump_text *text)
{
    if (ump_answer_is_chance(data))
        ump_write_percent(outcome, text);
    else
        ump_text_add(text, "%.3f", outcome);
}

void ump_write_probe(json_t *data, json_t *probe, ump_text *text)
{
    json_t *outcome = json_object_get(probe, "outcome");
    if (outcome)
        ump_write_amount_of_outcome(data, json_number_value(outcome), text);
    for (const char *at = ump_json_text(probe, "status"); !outcome && *at; at++)
        ump_text_write(text, *at == '_' ? " " : at, 1);
}

void ump_write_reason(json_t *probe, ump_text *text)
{
    const char *reason = ump_json_text(probe, "reason");
    ump_text_put(text, reason);
    ump_text_put(text, *reason && strchr(".?", reason[strlen(reason) - 1]) ? "" : ".");
}

void ump_add_json_cell(ump_grid *grid, json_t *value)
{
    ump_text *cell = ump_grid_open(grid);
    if (json_is_real(value))
        ump_text_add(cell, "%.15g", json_real_value(value));
    else if (value && !json_is_null(value))
        ump_write_json_value(value, cell);
}

ump_report *ump_answer_report(json_t *data, ump_text *verdict, ump_status status,
                              const ump_report_forms *forms, ump_error **error)
{
    ump_json_set(&data, "verdict", ump_json_from_text(verdict));
    ump_report *report = ump_report_new(data, forms, error);
    if (report)
        report->status = status;
    return report;
}
