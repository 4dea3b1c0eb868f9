/* Follow-ups and series of bouts. Exact odds work each by itself, down a path of its own, and leave
 * the result pending as pairs. */
#include "dice/bouts.h"
#include "resolve/throw.h"

enum { MOST_PAIRS = 2000000, STEP_COST = UMP_RUN_COST / 2, BOUT_COST = 6, FRACTION_COST = 5 };

static bool begin(ump_turn *turn)
{
    if (turn->in_own_step)
        ump_turn_fail(turn, UMP_ERROR_RULESET, "has a follow-up or a series within another");
    if (turn->tally_log)
        turn->tally_log->is_incomplete = true;
    return turn->status == UMP_RESOLVED;
}

static bool reserve_pairs(ump_turn *turn, double more)
{
    ump_exact *exact = turn->exact;
    if (exact->pair_count + more > MOST_PAIRS)
        ump_turn_fail(turn, UMP_ERROR_LIMIT, "too much work");
    else if (!UMP_RESERVE(exact->pairs, exact->pair_capacity, exact->pair_count + (int)more))
        ump_turn_fail(turn, UMP_ERROR_MEMORY, "out of memory");
    return turn->status == UMP_RESOLVED;
}

/* Adds to the like pair from `first` on, if there is one. */
static void gather(ump_turn *turn, int first, ump_pair pair)
{
    ump_exact *exact = turn->exact;
    for (int i = first; i < exact->pair_count; i++) {
        ump_pair *old = &exact->pairs[i];
        if (old->values[0] == pair.values[0] && old->values[1] == pair.values[1]) {
            old->chance = ump_chance_add(old->chance, pair.chance);
            return;
        }
    }
    if (reserve_pairs(turn, 1))
        exact->pairs[exact->pair_count++] = pair;
}

/* Writes one run's values. False if the run does not count. */
typedef bool step_fn(ump_turn *turn, const void *step, int values[2]);

/* Runs a step down every path, and adds the pairs that come of it. */
static void work_alone(ump_turn *turn, step_fn *run, const void *step, ump_chance reached)
{
    ump_exact *exact = turn->exact;
    ump_path *outer = exact->path;
    ump_path path;
    int first = exact->pair_count;
    path.length = 0;
    exact->path = &path;
    do {
        ump_pair pair;
        ump_path_start_run(&path, exact->with_fractions);
        bool counts = run(turn, step, pair.values);
        pair.chance = ump_chance_multiply(reached, path.chance);
        if (ump_turn_spend(turn, STEP_COST + exact->pair_count - first) && counts)
            gather(turn, first, pair);
    } while (turn->status == UMP_RESOLVED && ump_path_advance(&path));
    exact->path = outer;
}

struct follow_up {
    ump_follow_fn *follow;
    const void *context;
    int value;
};

static bool run_follow_up(ump_turn *turn, const void *step, int values[2])
{
    const struct follow_up *follow_up = step;
    turn->in_own_step = true;
    values[0] = follow_up->value;
    values[1] = follow_up->follow(turn, follow_up->context, follow_up->value);
    turn->in_own_step = false;
    return true;
}

static void follow_each_total(ump_turn *turn, struct follow_up follow_up, const ump_pending *tally)
{
    const ump_spread *spread = tally->spread;
    int base = follow_up.value;
    int last = ump_min(spread->last, tally->cap - ump_max(base, 0));
    for (int total = 0; total <= last && turn->status == UMP_RESOLVED; total++) {
        ump_chance chance =
            total < last ? ump_spread_at(spread, total) : ump_spread_from(spread, last);
        follow_up.value = base + total;
        if (chance.p > 0)
            work_alone(turn, run_follow_up, &follow_up, chance);
    }
}

void ump_follow_up(ump_turn *turn, int *field, const int *source, ump_follow_fn *follow,
                   const void *context)
{
    if (!begin(turn))
        return;
    if (!turn->exact) {
        int values[2];
        run_follow_up(turn, &(struct follow_up){follow, context, *source}, values);
        *field = values[1];
        return;
    }
    int slot = ump_slot_of(turn, source);
    if (field != source)
        ump_settle_slot(turn, ump_slot_of(turn, field));
    if (ump_pending_on(turn, slot) && !ump_pending_on(turn, slot)->spread)
        ump_settle_slot(turn, slot);
    ump_pending *tally = ump_pending_on(turn, slot);
    struct follow_up follow_up = {follow, context, *source};
    ump_fork *work = ump_turn_fork(turn);
    if (work && work->count < 0) {
        work->first = turn->exact->pair_count;
        if (tally)
            follow_each_total(turn, follow_up, tally);
        else
            work_alone(turn, run_follow_up, &follow_up, UMP_CERTAIN);
        work->count = turn->exact->pair_count - work->first;
    }
    if (!work || turn->status != UMP_RESOLVED)
        return;
    if (tally)
        ump_drop_pending(turn, tally);
    ump_add_pending_pairs(turn, tally ? &turn->state[slot] : NULL, field, work->first, work->count);
}

static bool run_bout(ump_turn *turn, const void *step, int lost[2])
{
    const ump_series *series = step;
    lost[0] = lost[1] = 0;
    turn->in_own_step = true;
    ump_next next = series->bout(turn, series->context, &lost[0], &lost[1]);
    turn->in_own_step = false;
    if (ump_min(lost[0], lost[1]) < 0 || ump_max(lost[0], lost[1]) > UMP_BEST_SCORE)
        ump_turn_fail(turn, UMP_ERROR_RULESET, "has a bout with a loss outside 0 to %d",
                      UMP_BEST_SCORE);
    return next == UMP_DONE && turn->status == UMP_RESOLVED;
}

static void refuse_endless_bout(ump_turn *turn)
{
    ump_turn_fail(turn, UMP_ERROR_RULESET, "has a bout that is always fought again");
}

static bool goes_on(const ump_series *series)
{
    return *series->attacker_losses < series->attacker_cap &&
           *series->defender_losses < series->defender_cap;
}

static void fight_bouts(ump_turn *turn, const ump_series *series)
{
    int fought = 0;
    for (int again = 0;
         fought < series->bouts && goes_on(series) && turn->status == UMP_RESOLVED;) {
        int lost[2];
        if (!run_bout(turn, series, lost)) {
            if (++again == UMP_MOST_STAGES)
                refuse_endless_bout(turn);
            continue;
        }
        fought++;
        *series->attacker_losses =
            ump_min(*series->attacker_losses + lost[0], series->attacker_cap);
        *series->defender_losses =
            ump_min(*series->defender_losses + lost[1], series->defender_cap);
    }
}

/* What is fought again is divided out. */
static void work_out_one_bout(ump_turn *turn, const ump_series *series)
{
    ump_exact *exact = turn->exact;
    int first = exact->pair_count;
    work_alone(turn, run_bout, series, UMP_CERTAIN);
    ump_chance decided = UMP_IMPOSSIBLE;
    for (int i = first; i < exact->pair_count; i++)
        decided = ump_chance_add(decided, exact->pairs[i].chance);
    if (decided.p == 0)
        refuse_endless_bout(turn);
    for (int i = first; i < exact->pair_count; i++)
        exact->pairs[i].chance =
            ump_chance_reduce(ump_chance_divide(exact->pairs[i].chance, decided));
}

/* Puts the pairs of the whole series in place of those of one bout, which start at `first`. */
static void work_out_series(ump_turn *turn, const ump_series *series, int first)
{
    ump_exact *exact = turn->exact;
    ump_bouts bouts = {.count = series->bouts,
                       .result_count = exact->pair_count - first,
                       .results = exact->pairs + first,
                       .before = {*series->attacker_losses, *series->defender_losses},
                       .caps = {series->attacker_cap, series->defender_cap}};
    double cells = ump_bouts_cells(&bouts);
    double cost = BOUT_COST * (exact->with_fractions ? FRACTION_COST : 1);
    if (!reserve_pairs(turn, cells))
        return;
    bouts.results = exact->pairs + first;
    if (!ump_turn_spend(turn, cost * ump_bouts_steps(&bouts)))
        return;
    ump_pair *grid = exact->pairs + exact->pair_count;
    int count = ump_fight_bouts(&bouts, grid);
    memmove(exact->pairs + first, grid, (size_t)count * sizeof *grid);
    exact->pair_count = first + count;
}

/* A member that was left out is 0, and a cap of 0 would end the series before it began. */
static bool check_series(ump_turn *turn, const ump_series *series)
{
    if (!series->bout || !series->attacker_losses || !series->defender_losses) {
        ump_turn_fail(turn, UMP_ERROR_RULESET,
                      "has a series that lacks its bout, attacker_losses or defender_losses");
        return false;
    }
    int cap = ump_min(series->attacker_cap, series->defender_cap);
    if (cap <= 0)
        ump_turn_fail(turn, UMP_ERROR_RULESET,
                      "has a series whose %s is %d, so no bout would be fought. Give the most that "
                      "the side can lose, or UMP_NO_CAP",
                      cap == series->attacker_cap ? "attacker_cap" : "defender_cap", cap);
    return cap > 0;
}

void ump_repeat(ump_turn *turn, const ump_series *series)
{
    if (!begin(turn) || series->bouts <= 0 || !check_series(turn, series))
        return;
    if (!turn->exact) {
        fight_bouts(turn, series);
        return;
    }
    ump_settle_slot(turn, ump_slot_of(turn, series->attacker_losses));
    ump_settle_slot(turn, ump_slot_of(turn, series->defender_losses));
    ump_fork *work = goes_on(series) ? ump_turn_fork(turn) : NULL;
    if (work && work->count < 0) {
        work->first = turn->exact->pair_count;
        work_out_one_bout(turn, series);
        if (turn->status == UMP_RESOLVED)
            work_out_series(turn, series, work->first);
        work->count = turn->exact->pair_count - work->first;
    }
    if (work && turn->status == UMP_RESOLVED)
        ump_add_pending_pairs(turn, series->attacker_losses, series->defender_losses, work->first,
                              work->count);
}
