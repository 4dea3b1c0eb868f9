/* Exact odds: the ways that a run may take at a throw, and the chances that it leaves pending. */
#include "resolve/throw.h"

bool ump_have_work(ump_turn *turn, const void *result)
{
    if (!result)
        ump_turn_fail(turn, turn->exact->spreads.budget < 0 ? UMP_ERROR_LIMIT : UMP_ERROR_MEMORY,
                      "too much work");
    return turn->status == UMP_RESOLVED;
}

bool ump_turn_spend(ump_turn *turn, double operations)
{
    return ump_have_work(turn, ump_spend(&turn->exact->spreads, operations) ? turn : NULL);
}

ump_fork *ump_turn_fork(ump_turn *turn)
{
    ump_fork *fork = turn->status == UMP_RESOLVED ? ump_path_fork(turn->exact->path) : NULL;
    if (!fork)
        ump_turn_fail(turn, UMP_ERROR_LIMIT, "throws more than %d times in one stage",
                      UMP_MOST_FORKS);
    return fork;
}

static void weigh(ump_turn *turn, ump_chance chance)
{
    ump_path *path = turn->exact->path;
    path->chance = ump_chance_multiply(path->chance, chance);
}

/* The first place from `place` on that has a chance, or one past the last. */
static int possible_from(const ump_spread *spread, int place)
{
    while (place <= spread->last && spread->exactly[place] == 0)
        place++;
    return place;
}

/* A way is a run of places that the rule cannot tell apart, and is known by its first. */
static void take_places(ump_turn *turn, ump_fork *fork, const ump_spread *spread, int last)
{
    int next = possible_from(spread, last + 1);
    fork->next = next <= spread->last ? next : 0;
    weigh(turn, ump_spread_between(spread, fork->taken, last));
}

int ump_fork_on_total(ump_turn *turn, const ump_spread *spread)
{
    ump_fork *fork = ump_have_work(turn, spread) ? ump_turn_fork(turn) : NULL;
    if (!fork)
        return 0;
    fork->taken = possible_from(spread, fork->taken);
    take_places(turn, fork, spread, fork->taken);
    return spread->lowest + fork->taken;
}

int ump_fork_on_band(ump_turn *turn, const ump_spread *spread, int added, const int *thresholds,
                     int count)
{
    ump_fork *fork = ump_have_work(turn, spread) ? ump_turn_fork(turn) : NULL;
    if (!fork)
        return 0;
    fork->taken = possible_from(spread, fork->taken);
    int band = 0;
    int last = spread->last;
    for (int i = 0; i < count; i++) {
        long long place = (long long)thresholds[i] - added - spread->lowest;
        band += place <= fork->taken;
        last = place > fork->taken && place <= last ? (int)place - 1 : last;
    }
    take_places(turn, fork, spread, last);
    return band;
}

/* Places that follow one another, and are in one group. */
typedef struct run {
    int first, last, group;
} run;

static int find_runs(const ump_spread *spread, ump_group_fn *group_of, const void *context,
                     run runs[UMP_MOST_RUNS])
{
    int count = 0;
    for (int place = possible_from(spread, 0); place <= spread->last;
         place = possible_from(spread, place + 1)) {
        int group = group_of(context, spread->lowest + place);
        if (!count || (runs[count - 1].group != group && count < UMP_MOST_RUNS))
            runs[count++] = (run){place, place, group};
        runs[count - 1].last = place;
    }
    return count;
}

/* The first run from `from` on whose group no earlier run has, or `count`. */
static int next_group(const run *runs, int count, int from)
{
    for (int next = ump_max(from, 0); next < count; next++) {
        int first = 0;
        while (first < next && runs[first].group != runs[next].group)
            first++;
        if (first == next && runs[next].group >= 0)
            return next;
    }
    return count;
}

int ump_fork_on_group(ump_turn *turn, const ump_spread *spread, ump_group_fn *group_of,
                      const void *context)
{
    bool has_work = ump_have_work(turn, spread) && ump_turn_spend(turn, 10.0 * spread->last);
    ump_fork *fork = has_work ? ump_turn_fork(turn) : NULL;
    if (!fork)
        return 0;
    run runs[UMP_MOST_RUNS];
    int count = find_runs(spread, group_of, context, runs);
    int taken = fork->taken = next_group(runs, count, fork->taken);
    if (taken == count)
        return 0;
    int next = next_group(runs, count, taken + 1);
    fork->next = next == count ? 0 : next;
    ump_chance of_group = UMP_IMPOSSIBLE;
    ump_chance of_any = UMP_IMPOSSIBLE;
    bool is_thrown_again = false;
    for (int i = 0; i < count; i++)
        is_thrown_again |= runs[i].group < 0;
    for (const run *each = runs; each < runs + count; each++) {
        if (each->group == runs[taken].group)
            of_group =
                ump_chance_add(of_group, ump_spread_between(spread, each->first, each->last));
        if (is_thrown_again && each->group >= 0)
            of_any = ump_chance_add(of_any, ump_spread_between(spread, each->first, each->last));
    }
    weigh(turn, is_thrown_again ? ump_chance_divide(of_group, of_any) : of_group);
    return spread->lowest + runs[taken].first;
}

static void fork_on_pairs(ump_turn *turn, int *one, int *other, int first, int count)
{
    ump_fork *fork = ump_turn_fork(turn);
    if (!fork)
        return;
    const ump_pair *pair = &turn->exact->pairs[first + fork->taken];
    fork->next = fork->taken + 1 < count ? fork->taken + 1 : 0;
    weigh(turn, pair->chance);
    if (one)
        *one = pair->values[0];
    if (other)
        *other = pair->values[1];
}

ump_pending *ump_pending_on(ump_turn *turn, int slot)
{
    ump_exact *exact = turn->exact;
    for (int i = 0; slot >= 0 && i < exact->pending_count; i++)
        if (exact->pending[i].slots[0] == slot || exact->pending[i].slots[1] == slot)
            return &exact->pending[i];
    return NULL;
}

void ump_drop_pending(ump_turn *turn, ump_pending *pending)
{
    *pending = turn->exact->pending[--turn->exact->pending_count];
}

static int *field_at(ump_turn *turn, int slot)
{
    return slot < 0 ? NULL : &turn->state[slot];
}

static void settle(ump_turn *turn, ump_pending *pending)
{
    int *field = field_at(turn, pending->slots[0]);
    if (pending->slots[0] >= 0 && pending->spread)
        *field = ump_min(*field + ump_fork_on_total(turn, pending->spread), pending->cap);
    else
        fork_on_pairs(turn, field, field_at(turn, pending->slots[1]), pending->first,
                      pending->count);
    ump_drop_pending(turn, pending);
}

void ump_settle_slot(ump_turn *turn, int slot)
{
    ump_pending *pending = ump_pending_on(turn, slot);
    if (pending)
        settle(turn, pending);
}

void ump_add_pending(ump_turn *turn, ump_pending pending)
{
    ump_exact *exact = turn->exact;
    if (exact->pending_count == UMP_MOST_PENDING)
        settle(turn, &exact->pending[UMP_MOST_PENDING - 1]);
    exact->pending[exact->pending_count++] = pending;
    if (!exact->settles_at_once)
        return;
    for (int i = 0; i < 2; i++)
        exact->settled_slots |= pending.slots[i] < 0 ? 0 : 1U << pending.slots[i];
    settle(turn, &exact->pending[exact->pending_count - 1]);
}

void ump_add_pending_pairs(ump_turn *turn, int *one, int *other, int first, int count)
{
    ump_pending pending = {.slots = {ump_slot_of(turn, one), ump_slot_of(turn, other)},
                           .first = first,
                           .count = count};
    if (count == 1 || (one && pending.slots[0] < 0) || (other && pending.slots[1] < 0))
        fork_on_pairs(turn, one, other, first, count);
    else
        ump_add_pending(turn, pending);
}
