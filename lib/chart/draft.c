#include "chart/shapes.h"

#include <stdlib.h>

void ump_draft_start(ump_draft *draft, const ump_sheet *from)
{
    *draft = (ump_draft){.sheet = {.grid = &draft->grid,
                                   .name = from->name,
                                   .faults = from->faults,
                                   .doubts = from->doubts,
                                   .source = from->source ? from->source : from->grid}};
}

void ump_draft_row(ump_draft *draft, const ump_sheet *from, int row)
{
    ump_grid_add_row(&draft->grid, from->grid->rows[row].line);
}

ump_text *ump_draft_open(ump_draft *draft, const ump_sheet *from, int row, int column)
{
    if (UMP_RESERVE(draft->origins, draft->capacity, draft->grid.cell_count + 1))
        draft->origins[draft->grid.cell_count] = ump_sheet_origin(from, row, column);
    else
        draft->grid.text.failed = true;
    draft->sheet.origins = draft->origins;
    return ump_grid_open(&draft->grid);
}

void ump_draft_copy(ump_draft *draft, const ump_sheet *from, int row, int column)
{
    ump_text_put(ump_draft_open(draft, from, row, column), ump_grid_at(from->grid, row, column));
}

void ump_draft_copy_row(ump_draft *draft, const ump_sheet *from, int row)
{
    ump_draft_row(draft, from, row);
    for (int column = 0; column < ump_max(from->grid->rows[row].count, 1); column++)
        ump_draft_copy(draft, from, row, column);
}

bool ump_draft_is_whole(const ump_draft *draft)
{
    return !draft->grid.text.failed || ump_fail_memory(draft->sheet.faults);
}

bool ump_draft_keep(ump_draft *draft, ump_arena *arena)
{
    const ump_text *text = &draft->grid.text;
    draft->kept = draft->grid;
    draft->kept.text.bytes = ump_arena_copy(arena, ump_text_string(text), (size_t)text->length);
    draft->sheet.grid = &draft->kept;
    draft->grid.text.failed |= !draft->kept.text.bytes;
    return ump_draft_is_whole(draft);
}

void ump_draft_free(ump_draft *draft)
{
    ump_grid_free(&draft->grid);
    free(draft->origins);
}
