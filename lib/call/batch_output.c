/* Writes each row of a batch back, with its ruling or its odds. */
#include "call/batch.h"

#include "io/csv_write.h"
#include "odds/fight.h"
#include "odds/odds_json.h"
#include "render/render.h"

#include <stdlib.h>

enum { MOST_LISTED_OUTCOMES = 200 };

static bool flush(ump_batch_run *run, ump_error **error)
{
    ump_csv_write_rows(&run->out, run->options.format, &run->text);
    if (run->text.failed)
        return ump_fail_memory(error);
    bool taken = run->options.write(run->options.context, ump_text_string(&run->text),
                                    (size_t)run->text.length);
    ump_grid_clear(&run->out);
    ump_text_cut(&run->text, 0);
    return taken ||
           ump_fail(error, UMP_ERROR_CANCELLED, run->name, "the output could not be written");
}

static void copy_cells(ump_batch_run *run, const ump_grid *grid, int row)
{
    ump_grid_add_row(&run->out, 0);
    for (int column = 0; column < run->width; column++)
        ump_text_put(ump_grid_open(&run->out), ump_grid_at(grid, row, column));
}

static bool to_finish(const ump_batch_run *run)
{
    return run->options.odds && run->options.odds->finish;
}

bool ump_batch_write_header(ump_batch_run *run, ump_error **error)
{
    if (run->options.format == UMP_JSON)
        return true;
    ump_grid *out = &run->out;
    ump_csv_begin(run->options.format, &run->text);
    copy_cells(run, &run->header, 0);
    ump_grid_add(out, UMP_BATCH_STATUS);
    ump_grid_add(out, "verdict");
    for (int i = 0; i < run->field_count; i++) {
        bool clashes = false;
        for (int column = 0; column < run->width; column++)
            clashes |= ump_same_name(ump_grid_at(&run->header, 0, column), run->fields[i]);
        ump_grid_add(out, "%s%s",
                     run->options.odds ? "mean_"
                     : clashes         ? "outcome_"
                                       : "",
                     run->fields[i]);
    }
    if (run->more_rows)
        ump_grid_add(out, "other_fields");
    for (int i = 0; to_finish(run) && i < UMP_ENDINGS; i++)
        ump_grid_add(out, "%s", ump_ending_options[i].name);
    ump_grid_add(out, run->options.odds ? "odds" : "thrown");
    ump_grid_add(out, run->options.odds ? "method" : "seed_used");
    ump_grid_add(out, "basis");
    ump_grid_add(out, "error");
    ump_grid_add(out, "warning");
    return flush(run, error);
}

/* A ruling's value of a field, or the mean of the odds. */
static void write_field(const ump_batch_row *result, const ump_field *fields, int field,
                        ump_text *text)
{
    if (result->odds && ump_odds_has_mean(result->odds, field))
        ump_text_add(text, "%.15g", ump_odds_mean(result->odds, field));
    else if (result->ruling && ump_given(result->ruling->turn.state[fields[field].slot]))
        ump_value_write(&fields[field].spec, result->ruling->turn.state[fields[field].slot], text);
}

static void add_fields(ump_batch_run *run, const ump_batch_row *result, const ump_field *fields,
                       int count)
{
    for (int i = 0; i < run->field_count; i++) {
        int field = ump_names_find(UMP_NAMES(fields, count), run->fields[i]);
        ump_text *cell = ump_grid_open(&run->out);
        if (fields && field >= 0)
            write_field(result, fields, field, cell);
    }
    if (!run->more_rows)
        return;
    ump_text *others = ump_grid_open(&run->out);
    int start = others->length;
    for (int field = 0; fields && field < count; field++) {
        if (ump_names_find(UMP_NAMES(run->fields, run->field_count), fields[field].spec.name) >=
                0 ||
            (result->odds && !ump_odds_has_mean(result->odds, field)))
            continue;
        ump_text_add(others, "%s%s=", others->length > start ? " " : "", fields[field].spec.name);
        write_field(result, fields, field, others);
    }
}

static void add_odds(ump_batch_run *run, const ump_odds *odds)
{
    double endings[UMP_ENDINGS];
    int count = odds ? odds->outcomes.count : 0;
    if (count && to_finish(run))
        ump_fight_endings(odds, endings);
    for (int i = 0; to_finish(run) && i < UMP_ENDINGS; i++) {
        ump_text *cell = ump_grid_open(&run->out);
        if (count)
            ump_text_add(cell, "%.15g", endings[i]);
    }
    ump_text *list = ump_grid_open(&run->out);
    for (int i = 0; !to_finish(run) && count <= MOST_LISTED_OUTCOMES && i < count; i++) {
        ump_text_put(list, i ? " | " : "");
        ump_write_outcome(odds->fields, odds->field_count, ump_states_row(&odds->outcomes, i),
                          list);
        ump_text_add(list, ": %.6g", odds->outcomes.chances[i].p);
    }
    ump_grid_add(&run->out, "%s", !count ? "" : odds->options.trials ? "simulated" : "exact");
}

static void add_dice(ump_grid *out, const ump_ruling *ruling)
{
    ump_text *cell = ump_grid_open(out);
    for (int i = 0; ruling && i < ruling->turn.face_count; i++)
        ump_text_add(cell, "%s%d", i ? " " : "", ruling->turn.faces[i]);
    cell = ump_grid_open(out);
    if (ruling && ruling->from_seed)
        ump_text_add(cell, "%llu", (unsigned long long)ruling->seed);
}

static void add_fault(const ump_batch_row *result, ump_text *cell)
{
    const ump_grid_row *row = &result->grid->rows[result->row];
    for (const ump_error *fault = result->fault; fault; fault = ump_error_next(fault)) {
        const char *where = ump_error_where(fault);
        if (fault == result->fault)
            ump_text_add(cell, "Line %d: ", row->line);
        ump_text_add(cell, "%s%s%s%s", fault == result->fault ? "" : " | ", where,
                     *where ? ": " : "", ump_error_message(fault));
    }
}

static void write_csv_row(ump_batch_run *run, const ump_batch_row *result)
{
    ump_grid *out = &run->out;
    const ump_turn *turn = result->odds     ? &result->odds->turn
                           : result->ruling ? &result->ruling->turn
                                            : NULL;
    const ump_action_def *action = turn ? turn->request->action : NULL;
    bool resolved = turn && turn->status == UMP_RESOLVED;
    copy_cells(run, result->grid, result->row);
    ump_grid_add(out, "%s", ump_status_name(turn ? turn->status : UMP_FAILED));
    ump_text *verdict = ump_grid_open(out);
    if (turn && !(resolved && result->odds))
        ump_write_verdict(turn, action, verdict);

    if (resolved && result->odds)
        add_fields(run, result, result->odds->fields, result->odds->field_count);
    else
        add_fields(run, result, resolved ? action->fields : NULL,
                   resolved ? action->field_count : 0);
    if (run->options.odds)
        add_odds(run, result->odds);
    else
        add_dice(out, result->ruling);
    ump_write_basis(turn ? turn->basis : 0, ump_grid_open(out));
    add_fault(result, ump_grid_open(out));
    ump_text_put(ump_grid_open(out), result->warning);
}

bool ump_batch_write_row(ump_batch_run *run, const ump_batch_row *result, ump_error **error)
{
    if (run->options.format != UMP_JSON) {
        write_csv_row(run, result);
        return flush(run, error);
    }
    json_t *reply = result->odds     ? ump_odds_json(result->odds)
                    : result->ruling ? ump_ruling_json(result->ruling)
                                     : ump_error_json(result->fault);
    ump_json_set(&reply, "line", json_integer(result->grid->rows[result->row].line));
    ump_json_set_text(&reply, "warning", result->warning);
    char *line = ump_json_write(reply, false, error);
    if (line)
        ump_text_put(&run->text, line);
    bool written = line && flush(run, error);
    free(line);
    return written;
}
