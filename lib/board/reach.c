/* Where a unit can get to on a grid, and by what path. */
#include <umpire/internal/board.h>

#include <string.h>

enum { BUCKETS = 2 * UMP_MOST_STRIDES };

struct search {
    ump_stride *strides;
    int count;
    short buckets[BUCKETS]; /* a stride's index plus one */
    bool waiting[UMP_MOST_STRIDES];
};

static inline short *bucket_of(struct search *search, const ump_stride *stride)
{
    unsigned at = ((unsigned)stride->place.x * 7919U + (unsigned)stride->place.y * 104729U +
                   (unsigned)stride->tag * 31U) %
                  BUCKETS;
    for (; search->buckets[at]; at = (at + 1) % BUCKETS) {
        const ump_stride *other = &search->strides[search->buckets[at] - 1];
        if (ump_same_place(other->place, stride->place) && other->tag == stride->tag &&
            other->stops == stride->stops)
            break;
    }
    return &search->buckets[at];
}

/* Returns the stride's index if it is new or cheaper, and otherwise -1. */
static inline int record(struct search *search, const ump_stride *stride)
{
    short *bucket = bucket_of(search, stride);
    if (*bucket ? search->strides[*bucket - 1].cost <= stride->cost
                : search->count == UMP_MOST_STRIDES)
        return -1;
    if (!*bucket)
        *bucket = (short)++search->count;
    search->strides[*bucket - 1] = *stride;
    search->waiting[*bucket - 1] = !stride->stops;
    return *bucket - 1;
}

/* What each step adds to a place. On hexes that depends on whether its column is odd. */
struct compass {
    int count, degrees;
    ump_place steps[2][8];
};

static struct compass compass_of(const ump_board *board)
{
    struct compass compass = {360 / ump_facing_step(board), ump_facing_step(board), {{{0}}}};
    for (int i = 0; i < compass.count; i++) {
        ump_place even = ump_ahead(board, (ump_place){0, 0}, i * compass.degrees, 1);
        compass.steps[0][i] = compass.steps[1][i] = even;
        if (board->kind == UMP_HEXES)
            compass.steps[1][i].y = ump_ahead(board, (ump_place){1, 0}, i * compass.degrees, 1).y;
    }
    return compass;
}

int ump_reach(const ump_board *board, ump_stride start, int budget, ump_entry_fn *enter,
              const void *context, ump_stride strides[UMP_MOST_STRIDES])
{
    struct compass compass = compass_of(board);
    struct search search;
    search.strides = strides;
    search.count = 0;
    memset(search.buckets, 0, sizeof search.buckets);
    start.previous = -1;
    record(&search, &start);
    for (int at = 0; at < search.count;) {
        int index = at++;
        const ump_stride *from = &strides[index];
        if (!search.waiting[index])
            continue;
        search.waiting[index] = false;
        const ump_place *steps = compass.steps[from->place.x & 1];
        for (int i = 0; i < compass.count; i++) {
            ump_place place = {from->place.x + steps[i].x, from->place.y + steps[i].y};
            if (place.x < 1 || place.y < 1 || place.x > board->width || place.y > board->height)
                continue;
            ump_stride to = {place, from->cost, from->tag, false, i * compass.degrees, index};
            int improved =
                enter(context, from, &to) && to.cost <= budget ? record(&search, &to) : -1;
            /* A cheaper way to an earlier stride means going back to it. */
            at = improved >= 0 ? ump_min(at, improved) : at;
        }
    }
    return search.count;
}

int ump_cheapest(const ump_stride *strides, int count, ump_place place)
{
    int best = -1;
    for (int i = 0; i < count; i++)
        if (ump_same_place(strides[i].place, place) &&
            (best < 0 || strides[i].cost < strides[best].cost))
            best = i;
    return best;
}
