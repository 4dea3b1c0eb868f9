/* Reading a position, and cloning one. */
#include "host/host.h"

#include "journal/order_text.h"

#include <stdlib.h>

struct clone {
    ump_position position;
    ump_unit units[];
};

const ump_position *ump_game_position(const ump_game *game)
{
    return game ? &game->battle.position : NULL;
}

ump_position *ump_position_clone(const ump_position *position, ump_error **error)
{
    struct clone *clone =
        position ? malloc(sizeof *clone + (size_t)position->unit_count * sizeof(ump_unit)) : NULL;
    if (!clone) {
        (position ? ump_fail_memory : ump_fail_null)(error);
        return NULL;
    }
    clone->position.units = clone->units;
    ump_copy_position(&clone->position, position);
    return &clone->position;
}

int ump_find_viewer(const ump_position *position, const char *side, ump_error **error)
{
    if (!position || !side) {
        ump_fail_null(error);
        return -1;
    }
    ump_names sides = UMP_NAMES(position->scenario->sides, 2);
    int viewer = ump_names_find(sides, side);
    if (viewer < 0)
        ump_fail_unknown(error, UMP_ERROR_NAME, "side", "side", side, sides);
    else if (position->is_view && viewer != position->viewer)
        ump_fail(error, UMP_ERROR_USAGE, "side", "cannot be had from the other side's view");
    else
        return viewer;
    return -1;
}

ump_position *ump_position_view(const ump_position *position, const char *side, ump_error **error)
{
    int viewer = ump_find_viewer(position, side, error);
    if (viewer < 0)
        return NULL;
    if (position->is_view)
        return ump_position_clone(position, error);
    ump_view view = {0};
    ump_position *clone = ump_make_view(&view, position, viewer, error)
                              ? ump_position_clone(&view.position, error)
                              : NULL;
    ump_view_release(&view);
    return clone;
}

/* This asks nothing of the game, which may be gone by the time that its clones are freed. */
static bool is_clone(const ump_position *position)
{
    return position->units == ((const struct clone *)position)->units;
}

bool ump_check_clone(const ump_position *position, ump_error **error)
{
    if (!position)
        return ump_fail_null(error);
    return is_clone(position) || ump_fail(error, UMP_ERROR_USAGE, "position",
                                          "is the game's own. Only a clone can be changed");
}

bool ump_position_copy(ump_position *clone, const ump_position *position, ump_error **error)
{
    if (!(position ? ump_check_clone(clone, error) : ump_fail_null(error)))
        return false;
    if (clone->scenario != position->scenario)
        return ump_fail(error, UMP_ERROR_USAGE, "clone", "is of another game");
    if (clone->is_view != position->is_view || clone->viewer != position->viewer)
        return ump_fail(error, UMP_ERROR_USAGE, "clone", "is of another view of the game");
    if (clone->unit_count != position->unit_count)
        return ump_fail(error, UMP_ERROR_USAGE, "clone",
                        "was made before a unit was added. Make another");
    if (clone != position)
        ump_copy_position(clone, position);
    return true;
}

void ump_position_free(ump_position *clone)
{
    if (clone && is_clone(clone))
        free(clone);
}

bool ump_position_read(const ump_position *position, ump_position_info *info, ump_error **error)
{
    if (!position)
        return ump_fail_null(error);
    const ump_scenario *scenario = position->scenario;
    const ump_board *board = scenario->board;
    bool is_over = ump_given(position->winner);
    ump_position_info whole = {.turn = position->turn,
                               .turn_limit = scenario->turn_limit,
                               .phase = scenario->plan->phase_names[position->phase].name,
                               .sides = {ump_side_name(position, 0), ump_side_name(position, 1)},
                               .active = position->active,
                               .is_over = is_over,
                               .winner = is_over && position->winner != UMP_DRAW ? position->winner
                                                                                 : UMP_NONE,
                               .unit_count = position->unit_count,
                               .viewer = position->is_view ? position->viewer : UMP_NONE};
    if (board) {
        whole.board = ump_board_kind_names[board->kind];
        whole.width = ump_shown_length(board, board->width);
        whole.height = ump_shown_length(board, board->height);
        whole.odd_columns_are_low = board->kind == UMP_HEXES && board->stagger == UMP_ODD_LOW;
    }
    return ump_fill_in(info, &whole, sizeof whole, error);
}

bool ump_check_unit(const ump_position *position, int unit, ump_error **error)
{
    if (!position)
        return ump_fail_null(error);
    return (unit >= 0 && unit < position->unit_count) ||
           ump_fail(error, UMP_ERROR_VALUE, "unit", "there is no unit %d. They run from 0 to %d",
                    unit, position->unit_count - 1);
}

bool ump_position_unit(const ump_position *position, int unit, ump_unit_info *info,
                       ump_error **error)
{
    if (!ump_check_unit(position, unit, error))
        return false;
    const ump_board *board = position->scenario->board;
    const ump_unit *it = &position->units[unit];
    bool has_size = board && board->kind == UMP_TABLE && ump_is_listed(it);
    ump_unit_info whole = {.name = it->name,
                           .side = it->role == UMP_NEUTRAL ? UMP_NONE : it->side,
                           .strength = ump_is_listed(it) ? it->strength : 0,
                           .full = ump_is_listed(it) ? it->full : 0,
                           .state = ump_is_listed(it) ? (ump_state)it->state : UMP_ELIMINATED,
                           .is_in_play = ump_in_play(it),
                           .is_on_board = ump_is_listed(it) && ump_is_placed(it),
                           .at = ump_point_of(board, ump_is_listed(it) ? it->at : UMP_NOWHERE),
                           .facing = ump_given_or(it->facing, 0),
                           .width = has_size ? ump_inches(it->width) : 0,
                           .depth = has_size ? ump_inches(it->depth) : 0,
                           .last_seen =
                               ump_point_of(board, ump_unpack_place(board, it->last_seen))};
    if (!ump_is_known(position, it, UMP_STRENGTH_VALUE))
        whole.strength = whole.full = UMP_NONE;
    return ump_fill_in(info, &whole, sizeof whole, error);
}

int ump_position_find_unit(const ump_position *position, const char *name, ump_error **error)
{
    if (!position || !name) {
        ump_fail_null(error);
        return -1;
    }
    int unit = ump_unit_meant(position, name);
    if (unit < 0)
        ump_fail_unit(position, name, "unit", error);
    return unit;
}

static bool is_place(const ump_unit *unit, int index)
{
    return unit && (index == UMP_X_VALUE || index == UMP_Y_VALUE || index == UMP_LAST_SEEN_VALUE);
}

bool ump_position_value(const ump_position *position, int unit, const char *name, ump_value *value,
                        ump_error **error)
{
    if (!position || !name || !value)
        return ump_fail_null(error);
    if (unit != UMP_NONE && !ump_check_unit(position, unit, error))
        return false;
    const ump_unit *owner = ump_unit_or_game(position, unit);
    int index = ump_find_value(position->scenario->plan, owner, name, "value", error);
    if (is_place(owner, index))
        return ump_fail(error, UMP_ERROR_USAGE, name, "is a place, which ump_position_unit gives");
    if (index < 0)
        return false;
    ump_spec spec = ump_value_spec(position->scenario, owner, index);
    int known = ump_is_known(position, owner, index)
                    ? (owner ? owner->values : position->values)[index]
                    : UMP_UNSET;
    *value = ump_named_value(ump_value_name(position->scenario->plan, owner, index), &spec, known);
    return true;
}

const char *ump_position_value_name(const ump_position *position, int unit, size_t index)
{
    if (!position || (unit != UMP_NONE && !ump_check_unit(position, unit, NULL)))
        return NULL;
    const ump_plan *plan = position->scenario->plan;
    const ump_unit *owner = ump_unit_or_game(position, unit);
    for (int i = 0; i < ump_value_count(plan, owner); i++)
        if (!is_place(owner, i) && index-- == 0)
            return ump_value_name(plan, owner, i);
    return NULL;
}
