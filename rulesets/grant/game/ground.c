/* The table. A move is a straight line, and pays for the ground that the unit's centre crosses. */
#include "game.h"

/* The first rows of the terrains table. */
enum { UPHILL, DOWNHILL, CONTOUR, IN_SCENIC, IN_WOODS, IN_MARSH, GOINGS };

/* A unit that is trying a move. Each allowance is ruled on once, however many ways it tries. */
struct walker {
    ump_unit *unit;
    int mode;
    bool silent; /* it is only looking for the way */
    int allowances[1 << GOINGS];
};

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

static const char *aground(int mode, unsigned terrain)
{
    if (!ump_given(mode))
        return terrain & WATER ? NULL : "dry land";
    if (mode == AT_CANAL)
        return terrain & CANAL ? NULL : "the end of the canal";
    return terrain & RIVER ? NULL : "the river's bank";
}

static struct barrier closed_by(ump_turn *turn, const struct rules *rules, ump_unit *unit, int mode,
                                unsigned terrain, unsigned going)
{
    int type = traits(unit)->type;
    if (arm_of(rules, unit) == BARGE)
        return (struct barrier){aground(mode, terrain), .heading = "Movement"};
    if (terrain & WATER && ump_given(mode))
        return (struct barrier){"water, which it must ford", rules->units_ford, type, NULL};
    ump_key speeds = ump_grant_speeds(turn, rules, type, is_formed(rules, unit, SKIRMISH));
    for (int row = 0; row < GOINGS; row++)
        if (going >> row & 1 && !ump_given(ump_cell(turn, speeds, row)))
            return (struct barrier){ump_row_name(speeds, row), speeds, row, NULL};
    return (struct barrier){0};
}

const char *ump_grant_by_barrier(ump_turn *turn, struct barrier barrier)
{
    if (barrier.column)
        return ump_by_cell(turn, barrier.column, barrier.row);
    return barrier.heading ? ump_our_reading(turn, barrier.heading) : ump_house_rule;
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

static void bar(struct march *march, int reach, struct barrier barrier)
{
    if (march->barrier.name && march->reach <= reach)
        return;
    march->reach = reach;
    march->barrier = barrier;
}

static void pay_for_ground(ump_turn *turn, const struct rules *rules, struct walker *walker,
                           ump_place to, struct march *march)
{
    ump_unit *unit = walker->unit;
    int mode = walker->mode;
    const ump_board *board = ump_position_of(turn)->board;
    int heading = ump_bearing(board, unit->at, to, 1);
    ump_leg legs[UMP_MOST_LEGS];
    int count = ump_legs(board, unit->at, to, legs);
    /* A unit that is set down, or forms where it is, must be able to stand there. */
    if (count == 0 && !ump_given(mode))
        legs[count++] = (ump_leg){0, ump_terrain(board, to)};
    for (int i = 0, gone = 0; i < count; gone += legs[i++].length) {
        unsigned going = going_in(turn, rules, legs[i].terrain, heading);
        struct barrier closed = closed_by(turn, rules, unit, mode, legs[i].terrain, going);
        if (closed.name) {
            bar(march, gone, closed);
            return;
        }
        if (!ump_given(mode))
            continue;
        if (!walker->allowances[going])
            walker->allowances[going] = allowance_in(turn, unit, mode, going);
        long long allowance = walker->allowances[going];
        long long left = WHOLE_MOVE - march->spent;
        long long cost = allowance ? (long long)legs[i].length * WHOLE_MOVE / allowance : left + 1;
        if (cost > left) {
            int more = (int)((left * allowance / WHOLE_MOVE + 1) / HUNDREDTH) * HUNDREDTH;
            bar(march, gone + more,
                (struct barrier){"the end of its move", ump_grant_pace(rules, mode),
                                 traits(unit)->type, NULL});
            return;
        }
        march->spent += cost;
        march->ends_downhill = going >> DOWNHILL & 1;
        if (count > 1 && !walker->silent)
            UMP_SAY_READING(turn, "Modifiers",
                            "%g {inch|inches} at %g to the move: %d%% of the move is gone",
                            ump_inches(legs[i].length), ump_inches((int)allowance),
                            (int)((march->spent * 100 + WHOLE_MOVE / 2) / WHOLE_MOVE));
    }
}

static struct march survey(ump_turn *turn, const struct rules *rules, struct walker *walker,
                           ump_place to)
{
    const ump_unit *unit = walker->unit;
    const ump_position *position = ump_position_of(turn);
    struct march march = {.length = ump_range(position->board, unit->at, to)};
    march.reach = march.length;
    if (!ump_on_board(position->board, to)) {
        bar(&march, 0, (struct barrier){.name = "the table's edge"});
        return march;
    }
    pay_for_ground(turn, rules, walker, to, &march);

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
            bar(&march, ump_min(ump_max(room, 0), march.length),
                (struct barrier){.name = other->name});
    }
    return march;
}

struct march ump_grant_march(ump_turn *turn, const struct rules *rules, ump_unit *unit, int mode,
                             ump_place to)
{
    return survey(turn, rules, &(struct walker){.unit = unit, .mode = mode}, to);
}

static struct march walk(ump_turn *turn, const struct rules *rules, struct walker *walker,
                         ump_place to)
{
    ump_unit *unit = walker->unit;
    struct march march = survey(turn, rules, walker, to);
    if (march.barrier.name)
        ump_forbid(turn, ump_grant_by_barrier(turn, march.barrier),
                   "%s is stopped after %g of %g inches by %s", unit->name, ump_inches(march.reach),
                   ump_inches(march.length), march.barrier.name);
    else if (march.length)
        ump_announce(turn, "%s moves %g {inch|inches} to %s", unit->name, ump_inches(march.length),
                     ump_place_name(turn, to));
    unit->at = to;
    const ump_unit *infantry = ump_grant_foot_touched(turn, rules, unit);
    if (infantry)
        ump_grant_demand_charge(turn, unit, infantry);
    return march;
}

struct march ump_grant_go(ump_turn *turn, const struct rules *rules, ump_unit *unit, int mode,
                          ump_place to)
{
    return walk(turn, rules, &(struct walker){.unit = unit, .mode = mode}, to);
}

/* A point is a little to one side of a slanting line, so each one is measured afresh. */
void ump_grant_advance(ump_turn *turn, const struct rules *rules, ump_unit *unit, int mode,
                       int heading, int distance)
{
    const ump_board *board = ump_position_of(turn)->board;
    struct walker walker = {.unit = unit, .mode = mode, .silent = true};
    while (distance > 0 && !ump_stopped(turn)) {
        struct march march =
            survey(turn, rules, &walker, ump_ahead(board, unit->at, heading, distance));
        if (!march.barrier.name)
            break;
        distance = ump_min(march.reach, distance - HUNDREDTH);
    }
    walker.silent = false;
    walk(turn, rules, &walker, ump_ahead(board, unit->at, heading, ump_max(distance, 0)));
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
