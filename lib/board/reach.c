/* Where a unit can get to on a grid, and by what path. */
#include <umpire/internal/board.h>

enum { BUCKETS = 2 * UMP_MOST_STRIDES };

struct search {
    ump_stride *strides;
    int count;
    short buckets[BUCKETS]; /* a stride's index plus one */
    bool waiting[UMP_MOST_STRIDES];
};

static short *bucket_of(struct search *search, const ump_stride *stride)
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
static int record(struct search *search, const ump_stride *stride)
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

int ump_reach(const ump_board *board, ump_stride start, int budget, ump_entry_fn *enter,
              const void *context, ump_stride strides[UMP_MOST_STRIDES])
{
    struct search search = {.strides = strides};
    start.previous = -1;
    record(&search, &start);
    for (int at = 0; at < search.count;) {
        int from = at++;
        if (!search.waiting[from])
            continue;
        search.waiting[from] = false;
        for (int facing = 0; facing < 360; facing += ump_facing_step(board)) {
            ump_stride to = {ump_ahead(board, strides[from].place, facing, 1),
                             strides[from].cost,
                             strides[from].tag,
                             false,
                             facing,
                             from};
            int improved = -1;
            if (ump_on_board(board, to.place) && enter(context, &strides[from], &to) &&
                to.cost <= budget)
                improved = record(&search, &to);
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
