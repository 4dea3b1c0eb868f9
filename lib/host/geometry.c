/* Places, ground and lines of sight. */
#include "host/host.h"

#include "board/places.h"

static int scale_of(const ump_board *board)
{
    return board && board->kind == UMP_TABLE ? UMP_INCH : 1;
}

double ump_shown_length(const ump_board *board, int length)
{
    return ump_given(length) ? (double)length / scale_of(board) : NAN;
}

ump_point ump_point_of(const ump_board *board, ump_place place)
{
    return (ump_point){ump_shown_length(board, place.x), ump_shown_length(board, place.y)};
}

static bool read_length(const ump_board *board, double given, int most, int *length)
{
    double scaled = given * scale_of(board);
    if (!(scaled >= 0 && scaled <= most))
        return false;
    *length = (int)lround(scaled);
    return board->kind == UMP_TABLE || *length == scaled;
}

bool ump_read_point(const ump_board *board, const ump_point *point, ump_place *place,
                    const char *where, ump_error **error)
{
    if (!board)
        return ump_fail(error, UMP_ERROR_VALUE, where,
                        "cannot be a place, since this game has no board");
    if (read_length(board, point->x, board->width, &place->x) &&
        read_length(board, point->y, board->height, &place->y) && ump_on_board(board, *place))
        return true;
    int least = board->kind != UMP_TABLE;
    return ump_fail(error, UMP_ERROR_VALUE, where,
                    "%g,%g is not a place on this board, which runs from %d,%d to %g,%g%s",
                    point->x, point->y, least, least, ump_shown_length(board, board->width),
                    ump_shown_length(board, board->height), least ? " in whole cells" : "");
}

bool ump_check_facing(const ump_board *board, int facing, ump_error **error)
{
    int step = board && board->kind != UMP_TABLE ? ump_facing_step(board) : 1;
    return ump_is_facing(board, facing) ||
           ump_fail(error, UMP_ERROR_VALUE, "facing",
                    "%d is not a facing. Give degrees from 0 to %d, in steps of %d", facing,
                    360 - step, step);
}

bool ump_position_find_place(const ump_position *position, const char *name, ump_point *place,
                             ump_error **error)
{
    ump_place found = UMP_NOWHERE;
    if (!position || !name || !place)
        return ump_fail_null(error);
    if (!ump_parse_place(position->scenario->board, name, &found, "place", error))
        return false;
    *place = ump_point_of(position->scenario->board, found);
    return true;
}

static const char *top_kind(const ump_plan *plan, unsigned terrain)
{
    for (int kind = plan->terrain_count - 1; kind >= 0; kind--)
        if (terrain >> kind & 1)
            return plan->terrain[kind].name;
    return NULL;
}

static ump_place_info survey(const ump_scenario *scenario, ump_place place)
{
    const ump_board *board = scenario->board;
    const ump_plan *plan = scenario->plan;
    ump_place_info info = {.level = ump_level(board, place), .site_side = UMP_NONE};
    unsigned terrain = ump_terrain(board, place);
    for (int kind = 0, count = 0; kind < plan->terrain_count; kind++)
        if (terrain >> kind & 1)
            info.terrain[count++] = plan->terrain[kind].name;
    for (int side = 0; board->cells && side < UMP_LENGTH(info.edges); side++)
        info.edges[side] = top_kind(plan, board->cells[ump_cell_index(board, place)].edges[side]);
    for (const ump_site *site = board->sites; site < board->sites + board->site_count; site++) {
        if (!info.site && ump_same_place(site->place, place)) {
            info.site = plan->sites[site->kind].name;
            info.site_side = site->side;
        }
    }
    return info;
}

bool ump_position_place(const ump_position *position, const ump_point *point, ump_place_info *info,
                        ump_error **error)
{
    ump_place place = UMP_NOWHERE;
    if (!position || !point)
        return ump_fail_null(error);
    const ump_board *board = position->scenario->board;
    if (!ump_read_point(board, point, &place, "place", error))
        return false;
    ump_place_info whole = survey(position->scenario, place);
    ump_text name = {0};
    ump_write_place(board, place, &name);
    (void)snprintf(whole.name, sizeof whole.name, "%s", ump_text_string(&name));
    return ump_text_end(&name, error) && ump_fill_in(info, &whole, sizeof whole, error);
}

/* The referee's own unit, or else `bare` made to stand for the place. */
static ump_unit *read_spot(ump_play *play, const ump_spot *spot, ump_unit *bare, const char *where,
                           ump_error **error)
{
    ump_place place = UMP_NOWHERE;
    if (spot->unit == UMP_NONE) {
        if (!ump_read_point(play->board, &spot->place, &place, where, error) ||
            !ump_check_facing(play->board, spot->facing, error))
            return NULL;
        *bare = ump_bare_place(&play->now, place, spot->facing);
        return bare;
    }
    if (!ump_check_unit(&play->now, spot->unit, error))
        return NULL;
    ump_unit *unit = &play->now.units[spot->unit];
    if (ump_on_map(unit))
        return unit;
    ump_fail(error, UMP_ERROR_VALUE, where, "%s is not on the board", unit->name);
    return NULL;
}

static const char *blocker_of(const ump_referee *referee, const ump_line *line)
{
    if (line->unit)
        return line->unit->name;
    const char *terrain =
        ump_is_place(line->place)
            ? top_kind(referee->plan, ump_terrain(referee->play.board, line->place))
            : NULL;
    return terrain ? terrain : "the ground";
}

/* On a grid the cells at the ends of a line never block it. This makes a table the same. */
static void lift_units_on(ump_play *play, const ump_unit *place, const ump_unit *other_end)
{
    UMP_EACH_UNIT(unit, play)
        if (unit != other_end && play->board->kind == UMP_TABLE && ump_touches(play, unit, place))
            ump_put(play, unit, UMP_NOWHERE);
}

static bool look(ump_referee *referee, const ump_spot *from, const ump_spot *to, ump_sight *sight,
                 ump_error **error)
{
    ump_play *play = &referee->play;
    ump_unit bare[2];
    ump_unit *viewer = read_spot(play, from, &bare[0], "from", error);
    ump_unit *seen = read_spot(play, to, &bare[1], "to", error);
    if (!viewer || !seen)
        return false;
    /* A bare place is on the other side from whatever is at the far end. */
    bare[0].side = to->unit != UMP_NONE && !seen->side;
    bare[1].side = !viewer->side;
    if (from->unit == UMP_NONE)
        lift_units_on(play, viewer, seen);
    if (to->unit == UMP_NONE)
        lift_units_on(play, seen, viewer);
    ump_line line = ump_line_between(referee, viewer, seen);
    if (ump_referee_lacks_memory(referee))
        return ump_fail_memory(error);
    if (ump_stopped(play))
        return ump_fail_position(referee, "sight", error);
    ump_sight whole = {.range = ump_shown_length(play->board, line.range),
                       .is_in_arc = line.in_arc,
                       .is_clear = !line.is_blocked,
                       .blocker = line.is_blocked ? blocker_of(referee, &line) : NULL,
                       .blocking_unit = line.unit ? ump_number_of(play, line.unit) - 1 : UMP_NONE,
                       .blocked_at = ump_point_of(play->board, line.place)};
    return ump_fill_in(sight, &whole, sizeof whole, error);
}

bool ump_position_sight(const ump_position *position, const ump_spot *from, const ump_spot *to,
                        ump_sight *sight, ump_error **error)
{
    if (!position || !from || !to)
        return ump_fail_null(error);
    if (!position->scenario->board)
        return ump_fail(error, UMP_ERROR_USAGE, "sight",
                        "this game has no board, so only the umpire knows what can be seen");
    ump_referee *referee = ump_referee_new(UMP_TELL_REASONS, error);
    bool seen = referee &&
                (ump_referee_start(referee, position, NULL) ? look(referee, from, to, sight, error)
                                                            : ump_fail_memory(error));
    ump_referee_free(referee);
    return seen;
}
