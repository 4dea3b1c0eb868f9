/* The answer to a designer's question, laid out once for both text and a page. */
#ifndef UMP_RENDER_ANSWER_H
#define UMP_RENDER_ANSWER_H

#include "render/html.h"
#include "render/render.h"
#include "render/report.h"

typedef struct ump_answer_page {
    json_t *data;
    ump_text *out;
    bool is_html;
} ump_answer_page;

/* Writes the title, the terms and the verdict. */
ump_answer_page ump_open_answer(json_t *data, bool is_html, ump_text *out);

/* Each of these frees what it is given, and writes nothing if that is empty. */
void ump_answer_paragraph(const ump_answer_page *page, ump_text *words);
void ump_answer_table(const ump_answer_page *page, ump_grid *grid);

/* Writes the rules in force, and the house values that the answer rests on. */
void ump_close_answer(const ump_answer_page *page);

bool ump_answer_is_chance(json_t *data);
const char *ump_answer_label(json_t *data);

/* A chance or a mean, as the answer's outcome is. */
void ump_write_amount_of_outcome(json_t *data, double outcome, ump_text *text);

/* A probe's outcome, or in a word or two why it has none. */
void ump_write_probe(json_t *data, json_t *probe, ump_text *text);

/* Why a probe has no outcome, as a sentence. */
void ump_write_reason(json_t *probe, ump_text *text);

/* A cell of CSV: a value as it is typed, a number in full, or nothing. */
void ump_add_json_cell(ump_grid *grid, json_t *value);

/* Takes over `data`, and adds the verdict, which is freed. */
ump_report *ump_answer_report(json_t *data, ump_text *verdict, ump_status status,
                              const ump_report_forms *forms, ump_error **error);

/* Each takes over `data`, as ump_solve_json or ump_rank_json made it. */
ump_report *ump_solve_report(json_t *data, ump_status status, ump_error **error);
ump_report *ump_rank_report(json_t *data, ump_status status, ump_error **error);

#endif
