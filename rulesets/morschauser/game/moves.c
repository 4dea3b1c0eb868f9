/* Moves and facing on the board: section 2, and 4.6. */
#include "game.h"

#include <stdlib.h>
#include <string.h>

/* A stride's tag: what the path has met, and above that a line unit's facing in quarters. */
enum { OFF_ROAD = 1, CLIMBED = 2, WOODED = 4, GROUND = 7, FACING_SHIFT = 3 };

/* What a square is to the unit that marches, besides OFF_ROAD and WOODED. */
enum { RAISED = 8, OBSTACLE = 16, BARRED = 32, IN_CONTACT = 64, SURVEYED = 128 };

/* A price that no move can pay. */
enum { NO_TURNS = 1000 };

struct march {
    ump_play *play;
    const ump_unit *unit;
    bool nimble, attacks, is_scripted;
    bool beyond_allowance; /* to find the route that a refusal explains */
    int quarter_turn;
    int allowance[GROUND + 1]; /* only steers the search; the resolver rules on the route */
    int longest[2];            /* of all those, and of those that are OFF_ROAD */
    unsigned char *squares;    /* with a border, and surveyed as the search comes to them */
    int row_length;
};

static struct move *ask_about(ump_play *play, const ump_unit *unit, int ground)
{
    struct move *move = UMP_ASK(play, move, unit, NULL);
    move->unit = traits(unit)->type;
    move->road = !(ground & OFF_ROAD);
    move->hill = (ground & CLIMBED) != 0;
    move->forest = (ground & WOODED) != 0;
    return move;
}

static int scripted_allowance(ump_play *play, const ump_unit *unit, int ground, int otherwise)
{
    ask_about(play, unit, ground)->distance = 0;
    const struct allowed *allowed = UMP_FORESEE(play, move);
    return allowed ? allowed->allowance : otherwise;
}

static struct march plan_march(ump_play *play, const ump_unit *unit, int quarter_turn)
{
    struct march march = {.play = play,
                          .unit = unit,
                          .nimble = OF_TYPE(play, nimble, unit),
                          .attacks = !OF_TYPE(play, gun, unit),
                          .is_scripted = UMP_IS_SCRIPTED(play, move),
                          .quarter_turn = quarter_turn};
    for (int ground = 0; ground <= GROUND; ground++) {
        int squares = OF_TYPE(play, move, unit);
        squares += ground & OFF_ROAD ? 0 : UMP_FIGURE(play, move_road);
        squares += ground & CLIMBED ? UMP_FIGURE(play, move_hill) : 0;
        squares += ground & WOODED ? UMP_FIGURE(play, move_forest) : 0;
        march.allowance[ground] = ump_max(squares, UMP_FIGURE(play, move_least));
        if (march.is_scripted)
            march.allowance[ground] =
                scripted_allowance(play, unit, ground, march.allowance[ground]);
        for (int off_road = 0; off_road <= (ground & OFF_ROAD); off_road++)
            march.longest[off_road] = ump_max(march.longest[off_road], march.allowance[ground]);
    }
    return march;
}

static int survey(const ump_board *board, ump_place place)
{
    unsigned terrain = ump_terrain(board, place);
    if (!terrain && !ump_level(board, place)) /* as most squares are */
        return SURVEYED | OFF_ROAD;
    return SURVEYED | (terrain & ROAD ? 0 : OFF_ROAD) | (terrain & FOREST ? WOODED : 0) |
           (ump_morschauser_height(board, place) ? RAISED : 0) |
           (ump_morschauser_is_obstacle(board, place) ? OBSTACLE | BARRED : 0);
}

static inline int square_at(const struct march *march, int x, int y)
{
    unsigned char *square = &march->squares[y * march->row_length + x];
    if (!(*square & SURVEYED))
        *square |= survey(march->play->board, (ump_place){x, y});
    return *square;
}

/* No unit passes through another (2.6). Contact ends a move and must be fought (4.6), so guns keep
 * out of it. */
static void mark_units(const struct march *march)
{
    int contact = march->attacks ? IN_CONTACT : BARRED;
    UMP_EACH_UNIT(other, march->play) {
        if (!ump_on_board(march->play->board, other->at))
            continue;
        unsigned char *square = &march->squares[other->at.y * march->row_length + other->at.x];
        *square |= BARRED;
        if (other->side != march->unit->side && ump_in_play(other)) {
            square[-1] |= contact;
            square[1] |= contact;
            square[-march->row_length] |= contact;
            square[march->row_length] |= contact;
        }
    }
}

/* The quarter turns between two facings along ranks and files. */
static int quarters(int from, int to)
{
    return !ump_given(to) || to == from ? 0 : 1 + (abs(to - from) == ABOUT);
}

/* Whether the ground allows a step whose cost is known. */
static bool enter(const struct march *march, const ump_stride *from, ump_stride *to)
{
    const ump_board *board = march->play->board;
    ump_place a = from->place;
    ump_place b = to->place;
    int square = square_at(march, b.x, b.y);
    if (square & BARRED)
        return false;
    /* A diagonal step cannot slip between two obstacles, or a slanting river would leak. */
    if (a.x != b.x && a.y != b.y && (square_at(march, a.x, b.y) & OBSTACLE) &&
        (square_at(march, b.x, a.y) & OBSTACLE))
        return false;
    to->tag |= square & (OFF_ROAD | WOODED);
    if (((square | square_at(march, a.x, a.y)) & RAISED) &&
        ump_morschauser_height(board, a) != ump_morschauser_height(board, b))
        to->tag |= CLIMBED;
    to->stops = square & IN_CONTACT;
    return to->cost <= march->allowance[to->tag & GROUND] || march->beyond_allowance;
}

static bool step_nimbly(const void *context, const ump_stride *from, ump_stride *to)
{
    const struct march *march = context;
    to->cost++;
    return to->cost <= march->longest[from->tag & OFF_ROAD] && enter(march, from, to);
}

/* A line unit keeps to ranks and files (2.3), marches the way it faces, and pays to turn (2.4). */
static bool step_in_line(const void *context, const ump_stride *from, ump_stride *to)
{
    const struct march *march = context;
    if (to->facing % QUARTER)
        return false;
    to->cost += 1 + quarters(from->facing, to->facing) * march->quarter_turn;
    to->tag = (from->tag & GROUND) | to->facing / QUARTER << FACING_SHIFT;
    return to->cost <= march->longest[from->tag & OFF_ROAD] && enter(march, from, to);
}

static int search(struct march march, ump_stride *strides)
{
    const ump_board *board = march.play->board;
    unsigned char squares[(UMP_WIDEST_GRID + 2) * (UMP_WIDEST_GRID + 2)];
    march.row_length = board->width + 2;
    march.squares = memset(squares, 0, (size_t)march.row_length * (size_t)(board->height + 2));
    mark_units(&march);
    ump_stride start = {.place = march.unit->at, .facing = front(march.unit)};
    start.tag = ump_terrain(board, start.place) & ROAD ? 0 : OFF_ROAD;
    start.tag |= march.nimble ? 0 : start.facing / QUARTER << FACING_SHIFT;
    return ump_reach(board, start, march.longest[0], march.nimble ? step_nimbly : step_in_line,
                     &march, strides);
}

int ump_morschauser_routes(ump_play *play, const ump_unit *unit, ump_stride *strides)
{
    struct march march = plan_march(play, unit, UMP_FIGURE(play, move_quarter_turn));
    /* A script need not charge for turns, so the search allows for two about-turns more. */
    int slack = march.is_scripted && !march.nimble ? 4 * march.quarter_turn : 0;
    for (int ground = 0; ground <= GROUND; ground++)
        march.allowance[ground] += slack;
    march.longest[0] += slack;
    march.longest[OFF_ROAD] += slack;
    return search(march, strides);
}

bool ump_morschauser_can_step_to(ump_play *play, const ump_unit *unit, ump_place ahead)
{
    return UMP_FIGURE(play, move_least) >= 1 && ump_on_board(play->board, ahead) &&
           !ump_unit_at(play, ahead) && !ump_morschauser_is_obstacle(play->board, ahead) &&
           !(OF_TYPE(play, gun, unit) && ump_morschauser_contact(play, unit->side, ahead));
}

void ump_morschauser_move_places(ump_play *play, ump_unit *unit)
{
    ump_stride strides[UMP_MOST_STRIDES];
    if (may_move(play, unit))
        ump_consider_strides(play, strides, ump_morschauser_routes(play, unit, strides));
}

/* The last stride of the route that leaves most of the move unspent, or NULL. */
static const ump_stride *best_route(const struct march *march, ump_stride *strides, ump_place to)
{
    const ump_stride *best = NULL;
    int most = march->beyond_allowance ? INT_MIN : -1;
    int count = search(*march, strides);
    for (const ump_stride *end = strides; end < strides + count; end++) {
        if (!ump_same_place(end->place, to))
            continue;
        int turns = march->nimble ? 0 : quarters(end->facing, march->play->facing);
        int left = march->allowance[end->tag & GROUND] - end->cost - turns * march->quarter_turn;
        if (left > most) {
            most = left;
            best = end;
        }
    }
    return best;
}

static struct move *ask_about_route(ump_play *play, const ump_unit *unit, const ump_stride *strides,
                                    const ump_stride *end)
{
    struct move *move = ask_about(play, unit, end->tag);
    int turns = quarters(end->facing, play->facing);
    move->distance = move->diagonal = 0;
    for (const ump_stride *at = end; at->previous >= 0; at = &strides[at->previous]) {
        move->distance++;
        move->diagonal |= at->facing % QUARTER != 0;
        turns += quarters(strides[at->previous].facing, at->facing);
    }
    move->turns = OF_TYPE(play, nimble, unit) ? 0 : turns;
    return move;
}

bool ump_morschauser_may_take(ump_play *play, const ump_unit *unit, const ump_stride *strides,
                              const ump_stride *end)
{
    if (!UMP_IS_SCRIPTED(play, move))
        return true;
    int distance = ask_about_route(play, unit, strides, end)->distance;
    const struct allowed *allowed = UMP_FORESEE(play, move);
    return allowed ? distance <= allowed->allowance : !ump_is_forbidden(play);
}

static void hold_to_script(ump_play *play, int distance, int allowance)
{
    if (distance > allowance && UMP_IS_SCRIPTED(play, move))
        ump_refuse(play, ump_by_script(play), "%d {square is|squares are} more than its move of %d",
                   distance, allowance);
}

static ump_next refuse_route(ump_play *play, const struct march *march, ump_place to)
{
    const ump_unit *there = ump_unit_at(play, to);
    const char *name = ump_place_name(play, to);
    if (there)
        return ump_refuse(play, "2.6", "%s stands on %s", there->name, name);
    if (ump_morschauser_is_obstacle(play->board, to))
        return ump_refuse(play, ump_reading(play, "6.2"), "%s is an obstacle", name);
    if (!march->attacks && ump_morschauser_contact(play, march->unit->side, to))
        return ump_refuse(play, ump_reading(play, "4.6"),
                          "guns cannot attack, so they do not move into contact");
    return ump_refuse(
        play, ump_reading(play, "2.3-2.6"),
        "%s has no way to %s within its move that keeps clear of units, obstacles and contact",
        march->unit->name, name);
}

static ump_next move_on_board(ump_play *play, ump_unit *unit)
{
    if (!ump_is_place(play->to) && !ump_given(play->facing))
        return ump_malformed(play, "needs a square or a facing");
    ump_place to = ump_is_place(play->to) ? play->to : unit->at;
    const ump_unit *enemy = ump_morschauser_contact(play, unit->side, unit->at);
    if (enemy && !ump_same_place(to, unit->at))
        return ump_refuse(play, "4.6", "%s cannot leave %s without a fight", unit->name,
                          enemy->name);

    /* The price of a turn is a house value, so a march straight ahead must not read it. */
    struct march march = plan_march(play, unit, NO_TURNS);
    ump_stride strides[UMP_MOST_STRIDES];
    const ump_stride *end = best_route(&march, strides, to);
    if (!end && !march.nimble) {
        march.quarter_turn = UMP_FIGURE(play, move_quarter_turn);
        end = best_route(&march, strides, to);
    }
    march.beyond_allowance = true;
    if (march.is_scripted) /* its allowance may hang on the dice, or on the route */
        march.longest[0] = UMP_NO_CAP;
    march.longest[OFF_ROAD] = march.longest[0];
    end = end ? end : best_route(&march, strides, to);
    if (!end)
        return refuse_route(play, &march, to);

    int distance = ask_about_route(play, unit, strides, end)->distance;
    ump_morschauser_require_command(play, distance);
    hold_to_script(play, distance, UMP_CONSULT(play, move).allowance);
    traits(unit)->turned &= ump_same_place(to, unit->at);
    ump_put(play, unit, to);
    unit->facing = ump_given_or(play->facing, end->facing % QUARTER ? front(unit) : end->facing);
    ump_announce(play, "%s stands on %s, facing %s", unit->name, ump_place_name(play, to),
                 ump_facing_name(play, unit->facing));
    if (traits(unit)->turned && OF_TYPE(play, moves_or_fires, unit))
        UMP_EXPLAIN(play, ump_reading(play, "3.7"), "To turn is to move, so it cannot fire");
    enemy = ump_morschauser_contact(play, unit->side, to);
    if (enemy)
        UMP_EXPLAIN(play, "4.1", "It is in contact with %s", enemy->name);
    return UMP_DONE;
}

ump_next ump_morschauser_order_move(ump_play *play)
{
    ump_unit *unit = play->unit;
    if (!ump_is_active(play, unit))
        ump_out_of_turn(play, "7.4", "it is the move of %s", play->sides[play->now.active]);
    if (traits(unit)->moved)
        ump_out_of_turn(play, ump_reading(play, "7.4"), "%s has moved already", unit->name);
    if (traits(unit)->pinned)
        ump_out_of_turn(play, "4.7.c", "%s was charged in square, and misses this move",
                        unit->name);
    if (!ump_morschauser_require_fielded(play) || !ump_morschauser_require_facing(play))
        return UMP_DONE;

    traits(unit)->turned = play->board && (traits(unit)->turned || !traits(unit)->moved);
    traits(unit)->moved = true;
    if (play->board)
        return move_on_board(play, unit);
    struct move *move = UMP_ASK(play, move, unit, NULL);
    move->unit = traits(unit)->type;
    ump_morschauser_require_command(play, UMP_PASSED(play, move)->distance);
    move->distance = 0;
    hold_to_script(play, UMP_PASSED(play, move)->distance, UMP_RULE(play, move).allowance);
    return UMP_DONE;
}
