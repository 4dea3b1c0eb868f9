/* The table. A move is a straight line, and pays for the ground that the unit's centre crosses. */
#include "game.h"

enum { GOINGS = GOING_MARSH + 1 };

/* A unit that is trying a move. Each allowance is ruled on once, however many ways it tries. */
struct walker {
    ump_unit *unit;
    int mode;
    bool silent; /* it is only looking for the way */
    int allowances[1 << GOINGS];
};

/* The rows that apply to some terrain, as a mask. A slope depends on the way that it is crossed. */
static unsigned going_in(ump_play *play, unsigned terrain, int heading)
{
    unsigned going = (terrain & SCENIC ? 1U << GOING_SCENIC : 0) |
                     (terrain & WOODS ? 1U << GOING_WOODS : 0) |
                     (terrain & MARSH ? 1U << GOING_MARSH : 0);
    for (int side = 0; side < 4; side++) {
        if (!(terrain & (unsigned)RISES_NORTH << side))
            continue;
        int arc = UMP_FIGURE(play, terrain_slope_arc);
        int angle = ump_angle(heading, 90 * side);
        if (angle <= arc)
            going |= 1U << GOING_UPHILL;
        else
            going |= 1U << (180 - angle <= arc ? GOING_DOWNHILL : GOING_CONTOUR);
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

static struct barrier closed_by(ump_play *play, const ump_unit *unit, int mode, unsigned terrain,
                                unsigned going)
{
    int type = traits(unit)->type;
    if (arm_of(play, unit) == BARGE)
        return (struct barrier){aground(mode, terrain), .heading = "Movement"};
    if (terrain & WATER && ump_given(mode))
        return (struct barrier){"water, which it must ford", play->rules->units_ford, type, NULL};
    ump_key speeds =
        ump_grant_speeds(play->run, play->rules, type, is_formed(play, unit, SKIRMISH));
    for (int row = 0; row < GOINGS; row++)
        if (going >> row & 1 && !ump_given(ump_cell(play->run, speeds, row)))
            return (struct barrier){ump_row_name(speeds, row), speeds, row, NULL};
    return (struct barrier){0};
}

const char *ump_grant_by_barrier(ump_play *play, struct barrier barrier)
{
    if (barrier.column)
        return ump_by_cell(play->run, barrier.column, barrier.row);
    return barrier.heading ? ump_reading(play, barrier.heading) : ump_house_rule;
}

static struct move *ask_about(ump_play *play, const ump_unit *unit, int mode, int distance)
{
    struct move *move = UMP_ASK(play, move, unit, NULL);
    move->unit = traits(unit)->type;
    move->mode = mode;
    move->distance = distance;
    return move;
}

int ump_grant_rate(ump_play *play, const ump_unit *unit, int mode)
{
    int rate = ump_cell(play->run, ump_grant_pace(play->rules, mode), traits(unit)->type);
    if (!UMP_IS_SCRIPTED(play, move))
        return rate;
    ask_about(play, unit, mode, UMP_UNSET);
    const struct allowed *allowed = UMP_FORESEE(play, move);
    return allowed ? allowed->allowance : rate;
}

int ump_grant_move_by_word(ump_play *play, const ump_unit *unit, int mode, int distance)
{
    ask_about(play, unit, mode, distance);
    int allowance = UMP_RULE(play, move).allowance;
    if (distance > allowance && UMP_IS_SCRIPTED(play, move))
        ump_refuse(play, ump_by_script(play), "%g {inch|inches} is more than its move of %g",
                   ump_inches(distance), ump_inches(allowance));
    return allowance;
}

/* How far a whole move would go in such ground. Only a script is told the `length` of this one,
 * which may cross other ground as well. */
static int allowance_in(ump_play *play, const ump_unit *unit, int mode, unsigned going, int length)
{
    struct move *move =
        ask_about(play, unit, mode, UMP_IS_SCRIPTED(play, move) ? length : UMP_UNSET);
    for (int row = 0; row < GOINGS; row++)
        if (going >> row & 1)
            ump_add_item(play, &move->terrain, row);
    return UMP_CONSULT(play, move).allowance;
}

static void bar(struct march *march, int reach, struct barrier barrier)
{
    if (march->barrier.name && march->reach <= reach)
        return;
    march->reach = reach;
    march->barrier = barrier;
}

static void pay_for_ground(ump_play *play, struct walker *walker, ump_place to, int heading,
                           struct march *march)
{
    const ump_unit *unit = walker->unit;
    int mode = walker->mode;
    ump_leg legs[UMP_MOST_LEGS];
    int count = ump_legs(play->board, unit->at, to, legs);
    /* A unit that is set down, or forms where it is, must be able to stand there. */
    if (count == 0 && !ump_given(mode))
        legs[count++] = (ump_leg){0, ump_terrain(play->board, to)};
    for (int i = 0, gone = 0; i < count; gone += legs[i++].length) {
        unsigned going = going_in(play, legs[i].terrain, heading);
        struct barrier closed = closed_by(play, unit, mode, legs[i].terrain, going);
        if (closed.name) {
            bar(march, gone, closed);
            return;
        }
        if (!ump_given(mode))
            continue;
        if (!walker->allowances[going])
            walker->allowances[going] = allowance_in(play, unit, mode, going, march->length);
        long long allowance = walker->allowances[going];
        long long left = WHOLE_MOVE - march->spent;
        long long cost = allowance ? (long long)legs[i].length * WHOLE_MOVE / allowance : left + 1;
        if (cost > left) {
            int more = (int)((left * allowance / WHOLE_MOVE + 1) / HUNDREDTH) * HUNDREDTH;
            bar(march, gone + more,
                (struct barrier){"the end of its move", ump_grant_pace(play->rules, mode),
                                 traits(unit)->type, NULL});
            return;
        }
        march->spent += cost;
        march->ends_downhill = going >> GOING_DOWNHILL & 1;
        if (count > 1 && !walker->silent)
            UMP_EXPLAIN(play, ump_reading(play, "Modifiers"),
                        "%g {inch|inches} at %g to the move: %d%% of the move is gone",
                        ump_inches(legs[i].length), ump_inches((int)allowance),
                        (int)((march->spent * 100 + WHOLE_MOVE / 2) / WHOLE_MOVE));
    }
}

static void meet_units(ump_play *play, const ump_unit *unit, ump_place to, int heading,
                       struct march *march)
{
    ump_footprint end = {to, unit->facing, unit->width, unit->depth};
    /* A heading is in whole degrees, so it strays by less than a hundredth of the way. */
    int margin = (unit->width + unit->depth) / 2 + march->length / 100 + UMP_INCH / 10;
    UMP_EACH_UNIT(other, play) {
        if (!is_near_line(other, unit->at, to, margin) || other == unit)
            continue;
        int room = ump_closing(ump_footprint_of(unit), heading, ump_footprint_of(other));
        /* For the same reason, a unit that it ends against is not in its way. */
        bool passes = ump_given(room) && room < march->length &&
                      (march->length - room > ump_min(unit->width, unit->depth) ||
                       ump_gap(end, ump_footprint_of(other)) > 0);
        if (passes || ump_overlap(end, ump_footprint_of(other)))
            bar(march, ump_min(ump_max(room, 0), march->length),
                (struct barrier){.name = other->name});
    }
}

static struct march survey(ump_play *play, struct walker *walker, ump_place to)
{
    int length = ump_range(play->board, walker->unit->at, to);
    if (!ump_on_board(play->board, to))
        return (struct march){.length = length, .barrier.name = "the table's edge"};
    struct march march = {.length = length, .reach = length};
    int heading = ump_bearing(play->board, walker->unit->at, to, 1);
    pay_for_ground(play, walker, to, heading, &march);
    meet_units(play, walker->unit, to, heading, &march);
    return march;
}

struct march ump_grant_march(ump_play *play, ump_unit *unit, int mode, ump_place to)
{
    return survey(play, &(struct walker){.unit = unit, .mode = mode}, to);
}

static struct march walk(ump_play *play, struct walker *walker, ump_place to)
{
    ump_unit *unit = walker->unit;
    struct march march = survey(play, walker, to);
    if (march.barrier.name)
        ump_refuse(play, ump_grant_by_barrier(play, march.barrier),
                   "%s is stopped after %g of %g inches by %s", unit->name, ump_inches(march.reach),
                   ump_inches(march.length), march.barrier.name);
    else if (march.length)
        ump_announce(play, "%s moves %g {inch|inches} to %s", unit->name, ump_inches(march.length),
                     ump_place_name(play, to));
    ump_put(play, unit, to);
    const ump_unit *infantry = ump_stopped(play) ? NULL : ump_grant_foot_touched(play, unit);
    if (infantry)
        ump_grant_demand_charge(play, unit, infantry);
    return march;
}

struct march ump_grant_go(ump_play *play, ump_unit *unit, int mode, ump_place to)
{
    return walk(play, &(struct walker){.unit = unit, .mode = mode}, to);
}

/* A point is a little to one side of a slanting line, so each one is measured afresh. */
void ump_grant_advance(ump_play *play, ump_unit *unit, int mode, int heading, int distance)
{
    struct walker walker = {.unit = unit, .mode = mode, .silent = true};
    while (distance > 0 && !ump_stopped(play)) {
        struct march march =
            survey(play, &walker, ump_ahead(play->board, unit->at, heading, distance));
        if (!march.barrier.name)
            break;
        distance = ump_min(march.reach, distance - HUNDREDTH);
    }
    walker.silent = false;
    walk(play, &walker, ump_ahead(play->board, unit->at, heading, ump_max(distance, 0)));
}
