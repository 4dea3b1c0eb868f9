/* The table. A move is a straight line, and pays for the ground that the unit's centre crosses. */
#include "game.h"

/* The first rows of the terrains table. */
enum { UPHILL, DOWNHILL, CONTOUR, IN_SCENIC, IN_WOODS, IN_MARSH, GOINGS };

enum { HUNDREDTH = UMP_INCH / 100 };

/* The rows that apply to some terrain, as a mask. A slope depends on the way that it is crossed. */
static unsigned going_in(ump_turn *turn, const struct rules *rules, unsigned terrain, int heading)
{
    unsigned going = (terrain & SCENIC ? 1U << IN_SCENIC : 0) |
                     (terrain & WOODS ? 1U << IN_WOODS : 0) |
                     (terrain & MARSH ? 1U << IN_MARSH : 0);
    for (int side = 0; side < 4; side++) {
        if (!(terrain & (unsigned)RISES_NORTH << side))
            continue;
        int arc = ump_figure(turn, rules->terrain_slope_arc);
        int angle = ump_angle(heading, 90 * side);
        if (angle <= arc)
            going |= 1U << UPHILL;
        else
            going |= 1U << (180 - angle <= arc ? DOWNHILL : CONTOUR);
    }
    return going;
}

static const char *closed_by(ump_turn *turn, const struct rules *rules, ump_unit *unit, int mode,
                             unsigned terrain, unsigned going)
{
    int type = traits(unit)->type;
    if (type == BARGE && !ump_given(mode))
        return terrain & WATER ? NULL : "dry land";
    if (type == BARGE && mode == AT_CANAL)
        return terrain & CANAL ? NULL : "the end of the canal";
    if (type == BARGE)
        return terrain & RIVER ? NULL : "the river's bank";
    if (terrain & WATER && ump_given(mode))
        return "water, which it must ford";
    ump_key speeds = ump_grant_speeds(turn, rules, type, is_formed(unit, SKIRMISH));
    for (int row = 0; row < GOINGS; row++)
        if (going >> row & 1 && !ump_given(ump_cell(turn, speeds, row)))
            return ump_row_name(speeds, row);
    return NULL;
}

/* How far a whole move would go in such ground. */
static int allowance_in(ump_turn *turn, ump_unit *unit, int mode, unsigned going)
{
    ump_ask(turn, "move", unit, NULL);
    ump_give(turn, "unit", traits(unit)->type);
    ump_give(turn, "mode", mode);
    for (int row = 0; row < GOINGS; row++)
        if (going >> row & 1)
            ump_give(turn, "terrain", row);
    ump_consult(turn);
    return ump_ruled(turn, "allowance");
}

static void bar(struct march *march, int reach, const char *barrier, const char *rule)
{
    if (march->barrier && march->reach <= reach)
        return;
    march->reach = reach;
    march->barrier = barrier;
    march->rule = rule;
}

static void pay_for_ground(ump_turn *turn, const struct rules *rules, ump_unit *unit, int mode,
                           ump_place to, struct march *march)
{
    const ump_board *board = ump_position_of(turn)->board;
    int heading = ump_bearing(board, unit->at, to, 1);
    ump_leg legs[UMP_MOST_LEGS];
    int count = ump_legs(board, unit->at, to, legs);
    /* A unit that is set down, or forms where it is, must be able to stand there. */
    if (count == 0 && !ump_given(mode))
        legs[count++] = (ump_leg){0, ump_terrain(board, to)};
    int allowances[1 << GOINGS] = {0};
    for (int i = 0, gone = 0; i < count; gone += legs[i++].length) {
        unsigned going = going_in(turn, rules, legs[i].terrain, heading);
        const char *closed = closed_by(turn, rules, unit, mode, legs[i].terrain, going);
        if (closed) {
            bar(march, gone, closed, "Modifiers");
            return;
        }
        if (!ump_given(mode))
            continue;
        if (!allowances[going])
            allowances[going] = allowance_in(turn, unit, mode, going);
        long long allowance = allowances[going];
        long long left = WHOLE_MOVE - march->spent;
        long long cost = allowance ? (long long)legs[i].length * WHOLE_MOVE / allowance : left + 1;
        if (cost > left) {
            int more = (int)((left * allowance / WHOLE_MOVE + 1) / HUNDREDTH) * HUNDREDTH;
            bar(march, gone + more, "the end of its move", "Movement");
            return;
        }
        march->spent += cost;
        march->ends_downhill = going >> DOWNHILL & 1;
        if (count > 1)
            UMP_SAY_READING(turn, "Modifiers",
                            "%g {inch|inches} at %g to the move: %d%% of the move is gone",
                            ump_inches(legs[i].length), ump_inches((int)allowance),
                            (int)((march->spent * 100 + WHOLE_MOVE / 2) / WHOLE_MOVE));
    }
}

struct march ump_grant_march(ump_turn *turn, const struct rules *rules, ump_unit *unit, int mode,
                             ump_place to)
{
    const ump_position *position = ump_position_of(turn);
    struct march march = {.length = ump_range(position->board, unit->at, to)};
    march.reach = march.length;
    if (!ump_on_board(position->board, to)) {
        bar(&march, 0, "the table's edge", ump_house_rule);
        return march;
    }
    pay_for_ground(turn, rules, unit, mode, to, &march);

    ump_footprint start = ump_footprint_of(unit);
    ump_footprint end = start;
    end.centre = to;
    int heading = ump_bearing(position->board, unit->at, to, 1);
    UMP_EACH_UNIT(other, position) {
        if (other == unit || !ump_is_placed(other))
            continue;
        int room = ump_closing(start, heading, ump_footprint_of(other));
        /* A heading is in whole degrees, so a unit that it ends against is not in its way. */
        bool passes = ump_given(room) && room < march.length &&
                      (ump_gap(end, ump_footprint_of(other)) > 0 ||
                       march.length - room > ump_min(unit->width, unit->depth));
        if (passes || ump_overlap(end, ump_footprint_of(other)))
            bar(&march, ump_min(ump_max(room, 0), march.length), other->name, ump_house_rule);
    }
    return march;
}

struct march ump_grant_go(ump_turn *turn, const struct rules *rules, ump_unit *unit, int mode,
                          ump_place to)
{
    struct march march = ump_grant_march(turn, rules, unit, mode, to);
    if (march.barrier)
        ump_forbid(turn, march.rule, "%s is stopped after %g of %g inches by %s", unit->name,
                   ump_inches(march.reach), ump_inches(march.length), march.barrier);
    else if (march.length)
        ump_announce(turn, "%s moves %g {inch|inches} to %s", unit->name, ump_inches(march.length),
                     ump_place_name(turn, to));
    unit->at = to;
    return march;
}

static int straight_ahead(const ump_unit *unit, const ump_unit *target)
{
    return ump_closing(ump_footprint_of(unit), unit->facing, ump_footprint_of(target));
}

bool ump_grant_faces(const ump_board *board, const ump_unit *unit, const ump_unit *target)
{
    return ump_given(straight_ahead(unit, target)) ||
           ump_in_arc(board, unit->at, unit->facing, target->at);
}

ump_place ump_grant_contact_place(const ump_board *board, const ump_unit *unit,
                                  const ump_unit *target)
{
    int heading = ump_given(straight_ahead(unit, target))
                      ? unit->facing
                      : ump_bearing(board, unit->at, target->at, 1);
    int run = ump_closing(ump_footprint_of(unit), heading, ump_footprint_of(target));
    return ump_ahead(board, unit->at, heading, ump_max(run, 0));
}

ump_place ump_grant_far_bank(ump_turn *turn, const struct rules *rules, const ump_unit *unit)
{
    const ump_board *board = ump_position_of(turn)->board;
    ump_leg legs[UMP_MOST_LEGS];
    ump_place far = ump_ahead(board, unit->at, unit->facing, ump_max(board->width, board->height));
    int count = ump_legs(board, unit->at, far, legs);
    int gone = 0;
    int leg = 0;
    while (leg < count && !(legs[leg].terrain & WATER))
        gone += legs[leg++].length;
    if (leg == count || gone - unit->depth / 2 > ump_figure(turn, rules->ford_bank))
        return UMP_NOWHERE;
    while (leg < count && legs[leg].terrain & WATER)
        gone += legs[leg++].length;
    ump_place bank = ump_ahead(board, unit->at, unit->facing, gone + unit->depth / 2);
    return ump_on_board(board, bank) ? bank : UMP_NOWHERE;
}
