/* Distances and rectangles on a table. */
#include "board/table.h"

#include <math.h>

#define DEGREE (3.14159265358979323846 / 180)

/* Rounding may leave units that were set touching this far into each other. */
enum { SLACK = 3 * UMP_HUNDREDTH };

/* A line along a side misses a unit. It is inside an area, so that two areas leave no seam. */
enum { WITHOUT_SIDES = 1, WITH_SIDES = -1 };

typedef struct vector {
    double x, y;
} vector;

static int rounded(double distance)
{
    return (int)floor(distance / UMP_HUNDREDTH + 0.5 + 1e-6) * UMP_HUNDREDTH;
}

static vector between(ump_place from, ump_place to)
{
    return (vector){(double)to.x - from.x, (double)to.y - from.y};
}

static double dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y;
}

/* Built from the first quarter, so that right angles are exact and opposites agree. */
static vector direction(int facing)
{
    int turned = ump_turned(facing, 0);
    vector unit = {sin(turned % 90 * DEGREE), -cos(turned % 90 * DEGREE)};
    for (int quarter = 0; quarter < turned / 90; quarter++)
        unit = (vector){-unit.y, unit.x};
    return unit;
}

int ump_table_range(ump_place a, ump_place b)
{
    return rounded(sqrt(dot(between(a, b), between(a, b))));
}

int ump_table_bearing(ump_place from, ump_place to)
{
    vector towards = between(from, to);
    return ump_same_place(from, to)
               ? 0
               : ump_turned((int)lround(atan2(towards.x, -towards.y) / DEGREE), 0);
}

/* Of the four points round the true one, the nearest that measures what was asked. There always is
 * one, since their ranges straddle it in steps of a hundredth or less. */
ump_place ump_table_ahead(ump_place from, int facing, int distance)
{
    int hundredths = distance / UMP_HUNDREDTH;
    vector step = direction(facing);
    vector exact = {step.x * hundredths, step.y * hundredths};
    ump_place best = from;
    double least = INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        int x = (int)floor(exact.x) + (corner & 1);
        int y = (int)floor(exact.y) + (corner >> 1);
        ump_place place = {from.x + x * UMP_HUNDREDTH, from.y + y * UMP_HUNDREDTH};
        vector miss = {x - exact.x, y - exact.y};
        /* The margin settles a tie alike on every machine. */
        if (ump_table_range(from, place) == hundredths * UMP_HUNDREDTH &&
            dot(miss, miss) < least - 1e-6) {
            least = dot(miss, miss);
            best = place;
        }
    }
    return best;
}

void ump_corners(ump_footprint footprint, ump_place corners[4])
{
    vector ahead = direction(footprint.facing);
    for (int i = 0; i < 4; i++) {
        double forward = (i < 2 ? 0.5 : -0.5) * footprint.depth;
        double right = (i == 1 || i == 2 ? 0.5 : -0.5) * footprint.width;
        corners[i] =
            (ump_place){footprint.centre.x + (int)lround(ahead.x * forward - ahead.y * right),
                        footprint.centre.y + (int)lround(ahead.y * forward + ahead.x * right)};
    }
}

/* Half of a footprint's extent along an axis. */
static double radius(ump_footprint footprint, vector axis)
{
    return (fabs(dot(direction(footprint.facing), axis)) * footprint.depth +
            fabs(dot(direction(footprint.facing + 90), axis)) * footprint.width) /
           2;
}

/* A cheap test that settles most pairs on a crowded table. `motion` is a direction, or zero. */
static bool passes_far_from(ump_footprint a, vector motion, ump_footprint b)
{
    vector apart = between(a.centre, b.centre);
    double along = dot(apart, motion);
    double reach = ((double)a.width + a.depth + b.width + b.depth) / 2 + SLACK;
    return dot(apart, apart) - along * along > reach * reach;
}

/* The stretch of `a`'s travel along `motion` in which the two overlap by more than `slack`. Two
 * rectangles are apart whenever they are apart along the direction of any of their sides. */
static bool sweep(ump_footprint a, vector motion, ump_footprint b, double slack, double *enters,
                  double *leaves)
{
    *enters = -INFINITY;
    *leaves = INFINITY;
    if (passes_far_from(a, motion, b))
        return false;
    for (int i = 0; i < 4; i++) {
        vector axis = direction((i < 2 ? a : b).facing + 90 * (i % 2));
        double apart = dot(between(a.centre, b.centre), axis);
        double reach = radius(a, axis) + radius(b, axis) - slack;
        double speed = dot(motion, axis);
        if (fabs(speed) < 1e-9 && fabs(apart) >= reach)
            return false;
        if (fabs(speed) >= 1e-9) {
            *enters = fmax(*enters, (apart - copysign(reach, speed)) / speed);
            *leaves = fmin(*leaves, (apart + copysign(reach, speed)) / speed);
        }
    }
    return *enters < *leaves;
}

static bool overlap_by(ump_footprint a, ump_footprint b, double slack)
{
    double enters;
    double leaves;
    return sweep(a, (vector){0, 0}, b, slack, &enters, &leaves);
}

bool ump_overlap(ump_footprint a, ump_footprint b)
{
    return overlap_by(a, b, SLACK);
}

int ump_closing(ump_footprint mover, int heading, ump_footprint other)
{
    double enters;
    double leaves;
    /* To slide along a side, or to leave one that it touches, is not to close. */
    if (!sweep(mover, direction(heading), other, SLACK, &enters, &leaves) || leaves <= 0)
        return UMP_UNSET;
    sweep(mover, direction(heading), other, 0, &enters, &leaves);
    return rounded(fmax(enters, 0));
}

static double distance_to(ump_place point, ump_footprint footprint)
{
    vector from_centre = between(footprint.centre, point);
    double along =
        fmax(fabs(dot(from_centre, direction(footprint.facing))) - footprint.depth / 2.0, 0);
    double across =
        fmax(fabs(dot(from_centre, direction(footprint.facing + 90))) - footprint.width / 2.0, 0);
    return sqrt(along * along + across * across);
}

int ump_gap(ump_footprint a, ump_footprint b)
{
    if (overlap_by(a, b, 0))
        return 0;
    ump_place corners[2][4];
    ump_corners(a, corners[0]);
    ump_corners(b, corners[1]);
    double gap = INFINITY;
    for (int i = 0; i < 4; i++)
        gap = fmin(gap, fmin(distance_to(corners[0][i], b), distance_to(corners[1][i], a)));
    return gap <= SLACK ? 0 : rounded(gap);
}

/* The stretch of a line that lies in a footprint, as distances from its start. */
static bool clip(ump_place from, ump_place to, ump_footprint footprint, int sides, double *enters,
                 double *leaves)
{
    vector line = between(from, to);
    double length = fmax(sqrt(dot(line, line)), 1);
    ump_footprint start = {from, footprint.facing, 0, 0};
    bool meets =
        sweep(start, (vector){line.x / length, line.y / length}, footprint, sides, enters, leaves);
    *enters = fmax(*enters, 0);
    *leaves = fmin(*leaves, length);
    return meets && *enters < *leaves;
}

int ump_meets(ump_place from, ump_place to, ump_footprint footprint, int *through)
{
    double enters;
    double leaves;
    bool meets = clip(from, to, footprint, WITHOUT_SIDES, &enters, &leaves);
    if (through)
        *through = meets ? rounded(leaves - enters) : 0;
    return meets ? rounded(enters) : UMP_UNSET;
}

int ump_legs(const ump_board *board, ump_place from, ump_place to, ump_leg legs[UMP_MOST_LEGS])
{
    int spans[UMP_MOST_AREAS][2];
    int areas = ump_min(board->area_count, UMP_MOST_AREAS);
    for (int i = 0; i < areas; i++) {
        const ump_area *area = &board->areas[i];
        int width = area->south_east.x - area->north_west.x;
        int depth = area->south_east.y - area->north_west.y;
        ump_footprint footprint = {
            {area->north_west.x + width / 2, area->north_west.y + depth / 2}, 0, width, depth};
        double enters;
        double leaves;
        bool meets = clip(from, to, footprint, WITH_SIDES, &enters, &leaves);
        spans[i][0] = meets ? rounded(enters) : 0;
        spans[i][1] = meets ? rounded(leaves) : 0;
    }

    int count = 0;
    int length = ump_table_range(from, to);
    for (int start = 0, end = length; start < length; start = end, end = length) {
        unsigned terrain = 0;
        for (int i = 0; i < areas; i++) {
            bool inside = spans[i][0] <= start && start < spans[i][1];
            terrain |= inside ? board->areas[i].terrain : 0;
            end = spans[i][inside] > start ? ump_min(end, spans[i][inside]) : end;
        }
        if (count == 0 || legs[count - 1].terrain != terrain)
            legs[count++] = (ump_leg){0, terrain};
        legs[count - 1].length += end - start;
    }
    return count;
}
