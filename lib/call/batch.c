#include "call/batch.h"

/* The rows that are read before any is written, to learn which outcome fields need columns. */
enum { ROWS_AHEAD = 2000, MOST_TITLE_ROWS = 20 };

static const char *cell_or(const ump_grid *grid, int row, int column, const char *fallback)
{
    const char *cell = ump_grid_at(grid, row, column);
    return *cell || !fallback ? cell : fallback;
}

static const ump_rules *rules_for(ump_batch_run *run, const char *id, ump_error **error)
{
    for (int i = 0; i < run->rules_count; i++)
        if (ump_same_name(run->rules[i]->id, id))
            return run->rules[i];
    if (run->rules_count == UMP_MOST_BATCH_RULESETS) {
        ump_fail(error, UMP_ERROR_LIMIT, "ruleset", "a batch takes at most %d rulesets",
                 UMP_MOST_BATCH_RULESETS);
        return NULL;
    }
    ump_rules *rules = run->options.open_rules(run->options.context, id, error);
    if (rules)
        run->rules[run->rules_count++] = rules;
    return rules;
}

static bool start_request(ump_batch_run *run, const ump_grid *grid, int row, ump_request *request,
                          ump_error **error)
{
    const ump_rules *rules =
        rules_for(run, cell_or(grid, row, run->column.ruleset, run->options.ruleset), error);
    const char *name = cell_or(grid, row, run->column.action, run->options.action);
    const ump_action_def *action = rules ? ump_find_action(rules, name, error) : NULL;
    if (action)
        ump_request_init(request, rules, action);
    return action != NULL;
}

static void read_params(const ump_batch_run *run, const ump_grid *grid, int row,
                        ump_request *request, ump_error **faults)
{
    for (int column = 0; column < grid->rows[row].count; column++) {
        const char *cell = ump_grid_at(grid, row, column);
        const char *key = ump_batch_heading(run, column);
        bool ours = column == run->column.ruleset || column == run->column.action ||
                    column == run->column.dice || column == run->column.seed ||
                    (column >= run->width && *key);
        if (!*cell || ours || ump_batch_is_note(key))
            continue;
        int param = *key ? ump_request_param(request, key, faults) : -1;
        if (!*key)
            ump_fail(faults, UMP_ERROR_FILE, NULL, "cell %d, '%.*s', is under no heading",
                     column + 1, UMP_QUOTED, cell);
        else if (param >= 0 && request->given[param])
            ump_fail(faults, UMP_ERROR_VALUE, key, "is given twice");
        else if (param >= 0 && ump_looks_like_date(cell))
            ump_fail(faults, UMP_ERROR_VALUE, key,
                     "'%.*s' is a date that a spreadsheet made. Format the cell as text",
                     UMP_QUOTED, cell);
        else if (param >= 0)
            ump_request_read(request, param, cell, faults);
    }
}

static ump_dice *dice_for(const ump_batch_run *run, const ump_grid *grid, int row,
                          ump_error **faults)
{
    const char *faces = ump_grid_at(grid, row, run->column.dice);
    const char *given = ump_grid_at(grid, row, run->column.seed);
    uint64_t seed = run->options.seed + (uint64_t)grid->rows[row].line;
    if (*faces)
        return ump_dice_typed(faces, 0, faults);
    return !*given || ump_parse_seed(given, &seed, faults) ? ump_dice_seeded(seed, faults) : NULL;
}

/* A row's line is negative if a quote on it never closes. */
static ump_status run_row(ump_batch_run *run, ump_grid *grid, int row, bool *written,
                          ump_error **error)
{
    ump_error *faults = NULL;
    ump_request request;
    request.rules = NULL;
    const char *total = ump_batch_total(run, grid, row);
    bool whole = !total && grid->rows[row].line >= 0;
    if (grid->rows[row].line < 0) {
        grid->rows[row].line *= -1;
        ump_fail(&faults, UMP_ERROR_FILE, NULL, "cell %d " UMP_OPEN_QUOTE, grid->rows[row].count);
    } else if (total) {
        ump_fail(&faults, UMP_ERROR_FILE, NULL,
                 "'%.*s' looks like a total of other rows. Delete it, or give it another name if "
                 "it is a request",
                 UMP_QUOTED, total);
    } else if (start_request(run, grid, row, &request, &faults)) {
        read_params(run, grid, row, &request, &faults);
    } else {
        ump_fail_null(&faults);
    }

    ump_status status = UMP_FAILED;
    ump_odds *odds = NULL;
    if (!faults && run->options.odds) {
        odds = ump_odds_new(request.rules, &request, run->options.odds, &faults);
        status = ump_odds_status(odds);
    } else if (!faults) {
        ump_dice *dice = dice_for(run, grid, row, &faults);
        status = ump_resolve(request.rules, &request, dice, run->ruling, &faults);
        ump_dice_free(dice);
    }
    ump_batch_row result = {grid, row, faults || odds ? NULL : run->ruling, odds, faults, ""};
    ump_text warning = {0};
    if (whole)
        ump_batch_warn(run, &result, &warning);
    result.warning = ump_text_string(&warning);
    *written = !warning.failed && ump_batch_write_row(run, &result, error);
    ump_text_end(&warning, error);
    ump_odds_free(odds);
    ump_error_free(faults);
    return status;
}

static ump_csv_result read_row(ump_csv *csv, ump_grid *grid, ump_error **error)
{
    ump_csv_result result = ump_csv_next(csv, grid, error);
    if (result != UMP_CSV_OPEN_QUOTE)
        return result;
    grid->rows[grid->row_count - 1].line *= -1;
    return UMP_CSV_ROW;
}

/* A header names the action's column, or else one of the action's parameters. */
static bool take_as_header(ump_batch_run *run)
{
    ump_request request;
    bool known = run->options.ruleset && run->options.action &&
                 start_request(run, &run->header, -1, &request, NULL);
    bool has_param = false;
    run->column.ruleset = run->column.action = run->column.dice = run->column.seed = -1;
    int count = run->header.rows[0].count;
    for (run->width = 0; run->width < count; run->width++) {
        const char *name = ump_batch_heading(run, run->width);
        if (ump_same_name(name, UMP_BATCH_STATUS) &&
            ump_same_name(ump_batch_heading(run, run->width + 1), "verdict"))
            break;
        run->column.ruleset = ump_same_name(name, "ruleset") ? run->width : run->column.ruleset;
        run->column.action = ump_same_name(name, "action") ? run->width : run->column.action;
        run->column.dice = ump_same_name(name, "dice") ? run->width : run->column.dice;
        run->column.seed = ump_same_name(name, "seed") ? run->width : run->column.seed;
        has_param |= known && ump_find_param(request.action, name) >= 0;
    }
    run->added_end = run->width;
    while (run->added_end < count &&
           !ump_same_name(ump_batch_heading(run, run->added_end++), "error"))
        continue;
    run->added_end += ump_same_name(ump_batch_heading(run, run->added_end), "warning");
    while (run->width > 0 && !*ump_batch_heading(run, run->width - 1))
        run->width--;
    return has_param || run->column.action >= 0 || run->column.ruleset >= 0 ||
           run->column.dice >= 0;
}

static bool read_header(ump_batch_run *run, ump_csv *csv, ump_error **error)
{
    ump_request request;
    if (run->options.ruleset &&
        (run->options.action ? !start_request(run, &run->header, -1, &request, error)
                             : !rules_for(run, run->options.ruleset, error)))
        return false;
    ump_error *faults = NULL;
    bool lacks_only_action = false;
    for (int tried = 0;
         tried < MOST_TITLE_ROWS && read_row(csv, &run->header, &faults) == UMP_CSV_ROW; tried++) {
        bool is_header = take_as_header(run) && (run->column.ruleset >= 0 || run->options.ruleset);
        if (is_header && (run->column.action >= 0 || run->options.action))
            return true;
        lacks_only_action |= is_header;
        ump_grid_clear(&run->header);
    }
    /* A batch may be of any size, so to meet that limit here is only to have found no header. */
    if (csv->input.too_large)
        ump_error_free(faults);
    else if (!ump_pass_on(error, faults))
        return false;
    if (lacks_only_action)
        return ump_fail(error, UMP_ERROR_FILE, run->name,
                        "does not say which action to rule on. Add a column headed 'action', or "
                        "give --action");
    return ump_fail(error, UMP_ERROR_FILE, run->name,
                    "has no header. Start with a line such as "
                    "'ruleset,action,attackers,range,dice'. The first "
                    "two may be left out if --ruleset and --action give them");
}

static void collect_fields(ump_batch_run *run, const ump_grid *rows)
{
    static const ump_field losses[] = {{.spec.name = "attacker_losses"},
                                       {.spec.name = "defender_losses"}};
    bool finish = run->options.odds && run->options.odds->finish;
    for (int row = 0; row < rows->row_count; row++) {
        ump_request request;
        if (!start_request(run, rows, row, &request, NULL))
            continue;
        const ump_field *fields = finish ? losses : request.action->fields;
        for (int i = 0; i < (finish ? UMP_SIDES : request.action->field_count); i++) {
            bool wanted = !run->options.odds || ump_spec_numeric(&fields[i].spec);
            if (wanted && run->field_count < UMP_MOST_BATCH_FIELDS &&
                ump_names_find(UMP_NAMES(run->fields, run->field_count), fields[i].spec.name) < 0)
                run->fields[run->field_count++] = fields[i].spec.name;
        }
    }
}

static ump_status run_rows(ump_batch_run *run, ump_csv *csv, ump_grid *rows, ump_error **error)
{
    ump_status worst = UMP_RESOLVED;
    int bad = 0;
    int first_bad = 0;
    ump_csv_result result = UMP_CSV_ROW;
    for (bool first = true; result == UMP_CSV_ROW; first = false) {
        ump_grid_clear(rows);
        while (rows->row_count < ROWS_AHEAD && rows->text.length < UMP_LARGEST_FILE &&
               result == UMP_CSV_ROW)
            result = read_row(csv, rows, error);
        bool written = !rows->text.failed;
        if (first && written) {
            collect_fields(run, rows);
            run->more_rows = result == UMP_CSV_ROW;
            written = ump_batch_write_header(run, error);
        }
        for (int row = 0; written && row < rows->row_count; row++) {
            ump_status status = run_row(run, rows, row, &written, error);
            if (status == UMP_FAILED && !bad++)
                first_bad = rows->rows[row].line;
            worst = status > UMP_NOT_ALLOWED ? status : worst;
        }
        if (!written)
            return UMP_FAILED;
    }
    if (bad)
        ump_fail(error, UMP_ERROR_FILE, run->name,
                 "%d {row is|rows are} bad, from line %d. The output gives each cause", bad,
                 first_bad);
    return bad || result == UMP_CSV_FAILED ? UMP_FAILED : worst;
}

ump_status ump_batch(const char *name, const char *text, size_t size,
                     const ump_batch_options *options, ump_error **error)
{
    ump_batch_run run = {.name = name, .column = {-1, -1, -1, -1}};
    ump_odds_options odds;
    ump_input input;
    if (!ump_read_options(&run.options, sizeof run.options, options, error) ||
        !(name && run.options.open_rules && run.options.write ? true : ump_fail_null(error)) ||
        !ump_odds_options_read(&odds, run.options.odds, error) ||
        !ump_input_open(&input, name, text, size, error))
        return UMP_FAILED;
    run.options.odds = run.options.odds ? &odds : NULL;

    ump_csv csv;
    ump_grid rows = {0};
    run.ruling = ump_ruling_new(run.options.format == UMP_JSON ? UMP_WITH_WORKING : 0, error);
    bool ready = ump_csv_open(&csv, &input, error) && run.ruling && read_header(&run, &csv, error);
    /* The limit on size holds only up to the header, to end the search for one. */
    csv.input.allowed = SIZE_MAX;
    ump_status status = ready ? run_rows(&run, &csv, &rows, error) : UMP_FAILED;
    ump_csv_close(&csv);
    ump_grid_free(&rows);
    ump_grid_free(&run.header);
    ump_grid_free(&run.out);
    ump_text_free(&run.text);
    ump_ruling_free(run.ruling);
    for (int i = 0; i < run.rules_count; i++)
        ump_rules_free(run.rules[i]);
    return status;
}
