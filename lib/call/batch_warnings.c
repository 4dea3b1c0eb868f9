/* The parts of a batch's row that play no part in its ruling, and rows that are no request. */
#include "call/batch.h"

#include "base/number.h"
#include "io/words.h"

bool ump_batch_is_note(const char *heading)
{
    static const char *const notes[] = {"id", "name", "label"};
    return ump_heads_notes(heading) ||
           ump_names_find(UMP_NAMES(notes, UMP_LENGTH(notes)), heading) >= 0;
}

const char *ump_batch_total(const ump_batch_run *run, const ump_grid *grid, int row)
{
    const char *total = NULL;
    for (int column = 0; column < run->width; column++) {
        const char *cell = ump_grid_at(grid, row, column);
        ump_number figure;
        if (!*cell || column == run->column.ruleset || column == run->column.action)
            continue;
        if (ump_names_total(cell) == UMP_BARE_TOTAL &&
            ump_batch_is_note(ump_batch_heading(run, column)))
            total = cell;
        else if (column == run->column.dice || column == run->column.seed ||
                 !(ump_batch_is_note(ump_batch_heading(run, column)) ||
                   ump_scan_number(&cell, &figure)))
            return NULL;
    }
    return total;
}

static ump_text *next_sentence(ump_text *warning)
{
    ump_text_next_sentence(warning);
    return warning;
}

static void warn_of_dice(const ump_batch_run *run, const ump_batch_row *result, ump_text *warning)
{
    bool has_dice = *ump_grid_at(result->grid, result->row, run->column.dice);
    bool has_seed = *ump_grid_at(result->grid, result->row, run->column.seed);
    if (result->odds && (has_dice || has_seed))
        ump_text_add(next_sentence(warning), "Odds take no %s from a row",
                     has_dice ? "dice" : "seed");
    if (!result->ruling)
        return;
    const ump_turn *turn = &result->ruling->turn;
    for (int i = 0; turn->status == UMP_RESOLVED && i < turn->spare_count; i++)
        ump_text_add(i ? warning : next_sentence(warning), "%s %d",
                     i ? "," : "Unused dice:", turn->faces[turn->face_count + i]);
    if (has_dice && has_seed)
        ump_text_put(next_sentence(warning), "The seed is not used, since dice are given");
}

static void warn_of_cells(const ump_batch_run *run, const ump_grid *grid, int row,
                          ump_text *warning)
{
    bool asks = false;
    const char *total = NULL;
    for (int column = 0; column < grid->rows[row].count; column++) {
        const char *cell = ump_grid_at(grid, row, column);
        const char *key = ump_batch_heading(run, column);
        if (*cell && column >= run->added_end && *key)
            ump_text_add(next_sentence(warning),
                         "'%.*s' under '%.*s' is not read or kept: move that column to the left of "
                         "'" UMP_BATCH_STATUS "'",
                         UMP_QUOTED, cell, UMP_QUOTED, key);
        asks |= *cell && column < run->width && !ump_batch_is_note(key);
        total =
            column < run->width && ump_batch_is_note(key) && ump_names_total(cell) ? cell : total;
    }
    if (ump_cell_with_rows(grid, row) >= 0)
        ump_text_add(next_sentence(warning), "Cell %d: " UMP_ROWS_IN_A_CELL,
                     ump_cell_with_rows(grid, row) + 1);
    if (!asks)
        ump_text_put(next_sentence(warning),
                     "The row holds only your own text. If it is a heading, delete it");
    else if (total && !*ump_grid_at(grid, row, run->column.dice))
        ump_text_add(next_sentence(warning),
                     "'%.*s' is taken as a request. If it is a total, delete it", UMP_QUOTED,
                     total);
}

void ump_batch_warn(const ump_batch_run *run, const ump_batch_row *result, ump_text *warning)
{
    warn_of_dice(run, result, warning);
    warn_of_cells(run, result->grid, result->row, warning);
}
