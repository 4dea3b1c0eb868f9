/* Distances and rectangles on a table. */
#include "board/table.h"

#include "board/sines.h"

#include <math.h>

#define DEGREE (3.14159265358979323846 / 180)

/* Rounding may leave units that were set touching this far into each other. */
enum { SLACK = 3 * UMP_HUNDREDTH };

/* A line along a side misses a unit. It is inside an area, so that two areas leave no seam. */
enum { WITHOUT_SIDES = 1, WITH_SIDES = -1 };

typedef struct vector {
    double x, y;
} vector;

/* A footprint whose direction has been found. */
typedef struct box {
    ump_place centre;
    vector ahead;
    int width, depth;
} box;

/* These three do the work of fmin, fmax and lround, which compilers leave as calls. */
static double lesser(double a, double b)
{
    return a < b ? a : b;
}

static double greater(double a, double b)
{
    return a > b ? a : b;
}

static int nearest(double value)
{
    int whole = (int)value;
    return whole + (value - whole >= 0.5) - (value - whole <= -0.5);
}

/* The distance must not be negative. */
static int rounded(double distance)
{
    return (int)(distance / UMP_HUNDREDTH + 0.5 + 1e-6) * UMP_HUNDREDTH;
}

static vector between(ump_place from, ump_place to)
{
    return (vector){(double)to.x - from.x, (double)to.y - from.y};
}

static double dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y;
}

static vector to_right_of(vector ahead)
{
    return (vector){-ahead.y, ahead.x};
}

/* Built from the first quarter, so that right angles are exact and opposites agree. */
static inline vector direction(int facing)
{
    int turned = facing >= 0 && facing < 360 ? facing : ump_turned(facing, 0);
    vector unit = {first_quarter[turned % 90][0], -first_quarter[turned % 90][1]};
    if (turned >= 180)
        unit = (vector){-unit.x, -unit.y};
    return turned % 180 >= 90 ? to_right_of(unit) : unit;
}

static inline box box_of(ump_footprint footprint)
{
    return (box){footprint.centre, direction(footprint.facing), footprint.width, footprint.depth};
}

int ump_table_range(ump_place a, ump_place b)
{
    return rounded(sqrt(dot(between(a, b), between(a, b))));
}

int ump_table_bearing(ump_place from, ump_place to)
{
    vector towards = between(from, to);
    return ump_same_place(from, to) ? 0
                                    : ump_turned(nearest(atan2(towards.x, -towards.y) / DEGREE), 0);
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

/* Each rear corner is opposite a front one. */
static inline void find_corners(const box *shape, ump_place corners[4])
{
    vector ahead = shape->ahead;
    double forward = 0.5 * shape->depth;
    for (int i = 0; i < 2; i++) {
        double right = (i ? 0.5 : -0.5) * shape->width;
        int x = nearest(ahead.x * forward - ahead.y * right);
        int y = nearest(ahead.y * forward + ahead.x * right);
        corners[i] = (ump_place){shape->centre.x + x, shape->centre.y + y};
        corners[i + 2] = (ump_place){shape->centre.x - x, shape->centre.y - y};
    }
}

void ump_corners(ump_footprint footprint, ump_place corners[4])
{
    box shape = box_of(footprint);
    find_corners(&shape, corners);
}

/* Half of a box's extent along an axis. */
static double radius(const box *shape, vector axis)
{
    return (fabs(dot(shape->ahead, axis)) * shape->depth +
            fabs(dot(to_right_of(shape->ahead), axis)) * shape->width) /
           2;
}

/* A cheap test that settles most pairs on a crowded table. `motion` is a direction, or zero. */
static inline bool passes_far_from(ump_footprint a, vector motion, ump_footprint b)
{
    vector apart = between(a.centre, b.centre);
    double along = dot(apart, motion);
    double reach = ((double)a.width + a.depth + b.width + b.depth) / 2 + SLACK;
    return dot(apart, apart) - along * along > reach * reach;
}

/* A part of a line, as distances from its start. */
typedef struct stretch {
    double enters, leaves;
} stretch;

static const stretch no_stretch = {0, 0};

static bool is_empty(stretch part)
{
    return part.enters >= part.leaves;
}

/* The stretch of `a`'s travel along `motion` in which the two overlap by more than `slack`. Two
 * rectangles are apart whenever they are apart along the direction of any of their sides. */
static stretch sweep(const box *a, vector motion, const box *b, double slack)
{
    const vector axes[] = {a->ahead, to_right_of(a->ahead), b->ahead, to_right_of(b->ahead)};
    stretch part = {-INFINITY, INFINITY};
    for (int i = 0; i < 4; i++) {
        double apart = dot(between(a->centre, b->centre), axes[i]);
        double reach = radius(a, axes[i]) + radius(b, axes[i]) - slack;
        double speed = dot(motion, axes[i]);
        if (fabs(speed) >= 1e-9) {
            part.enters = greater(part.enters, (apart - copysign(reach, speed)) / speed);
            part.leaves = lesser(part.leaves, (apart + copysign(reach, speed)) / speed);
        } else if (fabs(apart) >= reach) {
            return no_stretch;
        }
    }
    return part;
}

static inline bool overlap_by(ump_footprint a, ump_footprint b, double slack)
{
    const vector at_rest = {0, 0};
    if (passes_far_from(a, at_rest, b))
        return false;
    const box shapes[] = {box_of(a), box_of(b)};
    return !is_empty(sweep(&shapes[0], at_rest, &shapes[1], slack));
}

bool ump_overlap(ump_footprint a, ump_footprint b)
{
    return overlap_by(a, b, SLACK);
}

int ump_closing(ump_footprint mover, int heading, ump_footprint other)
{
    vector motion = direction(heading);
    if (passes_far_from(mover, motion, other))
        return UMP_UNSET;
    const box shapes[] = {box_of(mover), box_of(other)};
    /* To slide along a side, or to leave one that it touches, is not to close. */
    stretch overlap = sweep(&shapes[0], motion, &shapes[1], SLACK);
    if (is_empty(overlap) || overlap.leaves <= 0)
        return UMP_UNSET;
    return rounded(greater(sweep(&shapes[0], motion, &shapes[1], 0).enters, 0));
}

/* The square of the distance from the nearest of one box's corners to another box. */
static inline double squared_gap(const box *from, const box *to)
{
    ump_place corners[4];
    find_corners(from, corners);
    double least = INFINITY;
    for (int i = 0; i < 4; i++) {
        vector offset = between(to->centre, corners[i]);
        vector outside = {greater(fabs(dot(offset, to->ahead)) - to->depth / 2.0, 0),
                          greater(fabs(dot(offset, to_right_of(to->ahead))) - to->width / 2.0, 0)};
        least = lesser(least, dot(outside, outside));
    }
    return least;
}

int ump_gap(ump_footprint a, ump_footprint b)
{
    if (overlap_by(a, b, 0))
        return 0;
    const box shapes[] = {box_of(a), box_of(b)};
    double gap =
        sqrt(lesser(squared_gap(&shapes[0], &shapes[1]), squared_gap(&shapes[1], &shapes[0])));
    return gap <= SLACK ? 0 : rounded(gap);
}

/* Whether both ends of a line lie well to one side of a footprint, however that is turned. */
static inline bool lies_beside(ump_place from, ump_place to, ump_footprint footprint)
{
    int reach = footprint.width / 2 + footprint.depth / 2 + SLACK;
    ump_place centre = footprint.centre;
    return ump_min(from.x, to.x) > centre.x + reach || ump_max(from.x, to.x) < centre.x - reach ||
           ump_min(from.y, to.y) > centre.y + reach || ump_max(from.y, to.y) < centre.y - reach;
}

/* The stretch of a line that lies in a footprint. */
static stretch clip(ump_place from, ump_place to, ump_footprint footprint, int sides)
{
    vector line = between(from, to);
    double length = greater(sqrt(dot(line, line)), 1);
    vector motion = {line.x / length, line.y / length};
    if (passes_far_from((ump_footprint){.centre = from}, motion, footprint))
        return no_stretch;
    box shape = box_of(footprint);
    box start = {from, shape.ahead, 0, 0};
    stretch inside = sweep(&start, motion, &shape, sides);
    return (stretch){greater(inside.enters, 0), lesser(inside.leaves, length)};
}

int ump_meets(ump_place from, ump_place to, ump_footprint footprint, int *through)
{
    stretch inside =
        lies_beside(from, to, footprint) ? no_stretch : clip(from, to, footprint, WITHOUT_SIDES);
    if (through)
        *through = is_empty(inside) ? 0 : rounded(inside.leaves - inside.enters);
    return is_empty(inside) ? UMP_UNSET : rounded(inside.enters);
}

/* Where a line enters and leaves an area of terrain. */
typedef struct crossing {
    int ends[2];
    unsigned terrain;
} crossing;

static int find_crossings(const ump_board *board, ump_place from, ump_place to,
                          crossing crossings[UMP_MOST_AREAS])
{
    int count = 0;
    for (int i = 0; i < ump_min(board->area_count, UMP_MOST_AREAS); i++) {
        const ump_area *area = &board->areas[i];
        int width = area->south_east.x - area->north_west.x;
        int depth = area->south_east.y - area->north_west.y;
        ump_footprint footprint = {
            {area->north_west.x + width / 2, area->north_west.y + depth / 2}, 0, width, depth};
        if (lies_beside(from, to, footprint))
            continue;
        stretch inside = clip(from, to, footprint, WITH_SIDES);
        if (!is_empty(inside))
            crossings[count++] =
                (crossing){{rounded(inside.enters), rounded(inside.leaves)}, area->terrain};
    }
    return count;
}

int ump_legs(const ump_board *board, ump_place from, ump_place to, ump_leg legs[UMP_MOST_LEGS])
{
    crossing crossings[UMP_MOST_AREAS];
    int crossed = find_crossings(board, from, to, crossings);
    int count = 0;
    int length = ump_table_range(from, to);
    for (int start = 0, end = length; start < length; start = end, end = length) {
        unsigned terrain = 0;
        for (const crossing *area = crossings; area < crossings + crossed; area++) {
            bool inside = area->ends[0] <= start && start < area->ends[1];
            terrain |= inside ? area->terrain : 0;
            end = area->ends[inside] > start ? ump_min(end, area->ends[inside]) : end;
        }
        if (count == 0 || legs[count - 1].terrain != terrain)
            legs[count++] = (ump_leg){0, terrain};
        legs[count - 1].length += end - start;
    }
    return count;
}
