/* What game code asks about units, and does to them. */
#include "game/referee.h"

#include <string.h>

int ump_number_of(const ump_play *play, const ump_unit *unit)
{
    return (int)(unit - play->now.units) + 1;
}

ump_unit *ump_numbered(const ump_play *play, int number)
{
    return number >= 1 && number <= play->now.unit_count ? &play->now.units[number - 1] : NULL;
}

bool ump_in_group(const ump_group *group, const ump_unit *unit)
{
    UMP_EACH_OF(member, group)
        if (member == unit)
            return true;
    return false;
}

void ump_join(ump_group *group, ump_unit *unit)
{
    if (group->count < UMP_MOST_NAMED && !ump_in_group(group, unit))
        group->units[group->count++] = unit;
}

/* Empties only the cells that were filled, so that the board's size costs nothing. */
static bool clear_cells(ump_occupancy *occupancy, int cell_count, int unit_count)
{
    for (int i = 0; i < occupancy->occupant_count; i++)
        occupancy->first[occupancy->occupants[i].cell] = 0;
    occupancy->occupant_count = 0;
    if (cell_count > occupancy->first_capacity) {
        if (!UMP_RESERVE(occupancy->first, occupancy->first_capacity, cell_count))
            return false;
        memset(occupancy->first, 0, (size_t)occupancy->first_capacity * sizeof(int));
    }
    return UMP_RESERVE(occupancy->occupants, occupancy->occupant_capacity, unit_count);
}

UMP_RARE static bool find_occupants(ump_referee *referee)
{
    ump_occupancy *occupancy = &referee->occupancy;
    const ump_position *now = &referee->play.now;
    const ump_board *board = referee->play.board;
    if (!clear_cells(occupancy, board->width * board->height, now->unit_count)) {
        ump_referee_run_out(referee);
        return false;
    }
    for (int i = now->unit_count - 1; i >= 0; i--) {
        occupancy->occupants[i] = (struct ump_occupant){0, 0};
        if (!ump_on_board(board, now->units[i].at) || !ump_takes_part(&now->units[i]))
            continue;
        int cell = ump_cell_index(board, now->units[i].at);
        occupancy->occupants[i] = (struct ump_occupant){cell, occupancy->first[cell]};
        occupancy->first[cell] = i + 1;
    }
    occupancy->occupant_count = now->unit_count;
    return occupancy->is_current = true;
}

ump_unit *ump_unit_at(ump_play *play, ump_place place)
{
    ump_referee *referee = ump_referee_of(play);
    const ump_board *board = play->board;
    if (!board || !board->cells || !ump_on_board(board, place) ||
        !(referee->occupancy.is_current || find_occupants(referee)))
        return NULL;
    return ump_numbered(play, referee->occupancy.first[ump_cell_index(board, place)]);
}

ump_unit *ump_next_at(ump_play *play, const ump_unit *unit)
{
    const ump_occupancy *occupancy = &ump_referee_of(play)->occupancy;
    return ump_numbered(play, occupancy->occupants[unit - play->now.units].next);
}

void ump_put(ump_play *play, ump_unit *unit, ump_place place)
{
    ump_referee_of(play)->occupancy.is_current &= ump_same_place(unit->at, place);
    unit->at = place;
}

void ump_lose(ump_play *play, ump_unit *unit, int losses)
{
    unit->strength -= ump_min(ump_max(losses, 0), unit->strength);
    if (unit->strength == 0 && (unit->full || losses > 0 || unit->state == UMP_ELIMINATED)) {
        unit->state = UMP_ELIMINATED;
        ump_put(play, unit, UMP_NOWHERE);
    }
}

void ump_lose_later(ump_play *play, ump_unit *unit, int losses)
{
    int *waiting = &unit->traits[ump_referee_of(play)->plan->waiting_losses];
    *waiting = ump_min(*waiting + losses, unit->strength);
}

bool ump_require_placed(ump_play *play, const ump_unit *unit)
{
    if (play->board && !ump_is_placed(unit))
        ump_refuse(play, NULL, "%s is not on the %s", unit->name,
                   play->board->kind == UMP_TABLE ? "table" : "board");
    return !ump_stopped(play);
}
