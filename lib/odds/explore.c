#include "odds/explore.h"

#include "resolve/throw.h"

#include <stdlib.h>
#include <string.h>

/* A state that is less likely is not followed, as chances cannot safely be divided by its own. */
#define LEAST_FOLLOWED 1e-290

void ump_explorer_init(ump_explorer *explorer, ump_turn *turn, unsigned read_slots,
                       ump_states *outcomes)
{
    ump_states none = {.width = turn->request->action->state_width};
    *explorer = (ump_explorer){
        .turn = turn,
        .exact = {.spreads.budget = UMP_ACTION_BUDGET, .with_fractions = outcomes != NULL},
        .read_slots = read_slots,
        .outcomes = outcomes,
        .ends = none,
        .waiting = none,
        .current = none};
    turn->exact = &explorer->exact;
}

void ump_explorer_free(ump_explorer *explorer)
{
    explorer->turn->exact = NULL;
    ump_arena_free(&explorer->exact.spreads.arena);
    free(explorer->exact.pairs);
    free(explorer->exact.rows);
    free(explorer->branches);
    ump_states_free(&explorer->ends);
    ump_states_free(&explorer->waiting);
    ump_states_free(&explorer->current);
}

static bool have_memory(ump_explorer *explorer, bool have)
{
    if (!have)
        ump_turn_fail(explorer->turn, UMP_ERROR_MEMORY, "out of memory");
    return have;
}

struct spreading {
    const ump_pair *pairs;
    const ump_branch *branch;
    ump_state_fn *take;
    void *context;
    int state[UMP_MOST_STATE];
};

static bool spread_from(struct spreading *spreading, int next, ump_chance chance);

static bool spread_tally(struct spreading *spreading, int index, ump_chance chance)
{
    const ump_pending *tally = &spreading->branch->pending[index];
    int base = spreading->branch->state[tally->slots[0]];
    int last = ump_min(tally->spread->last, tally->cap - ump_max(base, 0));
    for (int total = 0; total <= last; total++) {
        ump_chance own = total < last ? ump_spread_at(tally->spread, total)
                                      : ump_spread_from(tally->spread, total);
        spreading->state[tally->slots[0]] = base + total;
        if (own.p > 0 && !spread_from(spreading, index + 1, ump_chance_multiply(chance, own)))
            return false;
    }
    return true;
}

static bool spread_pairs(struct spreading *spreading, int index, ump_chance chance)
{
    const ump_pending *pending = &spreading->branch->pending[index];
    const ump_pair *pair = spreading->pairs + pending->first;
    for (const ump_pair *end = pair + pending->count; pair < end; pair++) {
        for (int i = 0; i < 2; i++)
            if (pending->slots[i] >= 0)
                spreading->state[pending->slots[i]] = pair->values[i];
        if (!spread_from(spreading, index + 1, ump_chance_multiply(chance, pair->chance)))
            return false;
    }
    return true;
}

static bool spread_from(struct spreading *spreading, int next, ump_chance chance)
{
    if (next >= ump_min(spreading->branch->pending_count, UMP_MOST_PENDING))
        return spreading->take(spreading->context, spreading->state, chance);
    return spreading->branch->pending[next].spread ? spread_tally(spreading, next, chance)
                                                   : spread_pairs(spreading, next, chance);
}

bool ump_branch_spread(const ump_explorer *explorer, const ump_branch *branch, ump_state_fn *take,
                       void *context)
{
    struct spreading spreading = {explorer->exact.pairs, branch, take, context, {0}};
    memcpy(spreading.state, branch->state, sizeof spreading.state);
    return spread_from(&spreading, 0, branch->chance);
}

/* One stage from one state. */
struct stage {
    ump_explorer *explorer;
    const int *start;
    ump_chance stays; /* the chance that has come back to the start */
};

static bool gather(ump_explorer *explorer, ump_states *states, const int *state, ump_chance chance)
{
    bool crowded = states->count >= UMP_MOST_OUTCOMES;
    return ump_turn_spend(explorer->turn, crowded ? 2 * UMP_ACTION_BUDGET : UMP_STATE_COST) &&
           (chance.p == 0 || have_memory(explorer, ump_states_add(states, state, chance)));
}

static bool take_end(void *context, const int *state, ump_chance chance)
{
    ump_explorer *explorer = ((struct stage *)context)->explorer;
    return gather(explorer, explorer->outcomes ? explorer->outcomes : &explorer->ends, state,
                  chance);
}

static bool take_waiting(void *context, const int *state, ump_chance chance)
{
    struct stage *stage = context;
    ump_states *waiting = &stage->explorer->waiting;
    if (!ump_same_row(state, stage->start, waiting->width))
        return gather(stage->explorer, waiting, state, chance);
    stage->stays = ump_chance_add(stage->stays, chance);
    return true;
}

static bool is_read(const ump_explorer *explorer, int slot)
{
    return slot >= 0 && explorer->read_slots >> slot & 1;
}

static void forget_unread(const ump_explorer *explorer, ump_branch *branch)
{
    for (int slot = 0; slot < explorer->ends.width; slot++)
        branch->state[slot] = is_read(explorer, slot) ? branch->state[slot] : 0;
    for (int i = branch->pending_count - 1; i >= 0; i--) {
        int *slots = branch->pending[i].slots;
        for (int j = 0; j < 2; j++)
            slots[j] = is_read(explorer, slots[j]) ? slots[j] : -1;
        if (slots[0] < 0 && slots[1] < 0)
            branch->pending[i] = branch->pending[--branch->pending_count];
    }
}

static ump_branch *next_branch(ump_explorer *explorer)
{
    bool room =
        UMP_RESERVE(explorer->branches, explorer->branch_capacity, explorer->branch_count + 1);
    return have_memory(explorer, room) ? &explorer->branches[explorer->branch_count] : NULL;
}

static bool take_run(struct stage *stage, ump_next next, ump_chance chance)
{
    ump_explorer *explorer = stage->explorer;
    const ump_exact *exact = &explorer->exact;
    ump_branch *branch = next_branch(explorer);
    if (!branch || !ump_turn_spend(explorer->turn, UMP_RUN_COST))
        return false;
    branch->chance = chance;
    branch->pending_count = exact->pending_count;
    memcpy(branch->state, explorer->turn->state, sizeof branch->state);
    memcpy(branch->pending, exact->pending, sizeof branch->pending);
    if (next == UMP_AGAIN)
        return ump_branch_spread(explorer, branch, take_waiting, stage);
    forget_unread(explorer, branch);
    if (explorer->outcomes || !branch->pending_count)
        return ump_branch_spread(explorer, branch, take_end, stage);
    explorer->kept_pairs = exact->pair_count;
    return ump_turn_spend(explorer->turn,
                          ++explorer->branch_count < UMP_MOST_OUTCOMES ? 0 : 2 * UMP_ACTION_BUDGET);
}

static bool run_stage(struct stage *stage, ump_chance reached)
{
    ump_turn *turn = stage->explorer->turn;
    ump_exact *exact = &stage->explorer->exact;
    ump_path path;
    path.length = 0;
    exact->path = &path;
    exact->pair_count = stage->explorer->kept_pairs;
    exact->row_count = 0;
    bool going;
    do {
        ump_path_start_run(&path, exact->with_fractions);
        exact->pending_count = 0;
        memcpy(turn->state, stage->start, sizeof turn->state);
        ump_next next = ump_turn_stage(turn);
        going = turn->status == UMP_RESOLVED &&
                take_run(stage, next, ump_chance_multiply(reached, path.chance));
    } while (going && ump_path_advance(&path));
    exact->path = NULL;
    return going;
}

/* What stands still is thrown again until it moves, so the stage is run a second time with all
 * that would come round. */
static bool explore_state(ump_explorer *explorer, const int *start, ump_chance reached)
{
    struct stage stage = {explorer, start, UMP_IMPOSSIBLE};
    if (!run_stage(&stage, reached))
        return false;
    if (stage.stays.p == 0)
        return true;
    ump_chance still = ump_chance_reduce(ump_chance_divide(stage.stays, reached));
    if (still.p > 1 - 1e-12) {
        ump_turn_fail(explorer->turn, UMP_ERROR_RULESET, "has a stage that can never end");
        return false;
    }
    ump_chance moves = {1 - still.p, still.denominator - still.numerator, still.denominator};
    return run_stage(&stage, ump_chance_divide(stage.stays, moves));
}

static bool list_ends(ump_explorer *explorer)
{
    const ump_states *ends = &explorer->ends;
    for (int i = 0; i < ends->count; i++, explorer->branch_count++) {
        ump_branch *branch = next_branch(explorer);
        if (!branch)
            return false;
        *branch = (ump_branch){.chance = ends->chances[i]};
        memcpy(branch->state, ump_states_row(ends, i), (size_t)ends->width * sizeof(int));
    }
    return true;
}

bool ump_explore(ump_explorer *explorer, const int *start)
{
    explorer->branch_count = explorer->kept_pairs = 0;
    ump_states_clear(&explorer->ends);
    ump_states_clear(&explorer->waiting);
    if (!explore_state(explorer, start, UMP_CERTAIN))
        return false;

    while (explorer->waiting.count > 0) {
        ump_states stage = explorer->waiting;
        explorer->waiting = explorer->current;
        explorer->current = stage;
        ump_states_clear(&explorer->waiting);
        for (int i = 0; i < stage.count; i++) {
            int state[UMP_MOST_STATE] = {0};
            memcpy(state, ump_states_row(&stage, i), (size_t)stage.width * sizeof *state);
            if (stage.chances[i].p > LEAST_FOLLOWED &&
                !explore_state(explorer, state, stage.chances[i]))
                return false;
        }
    }
    return list_ends(explorer);
}
