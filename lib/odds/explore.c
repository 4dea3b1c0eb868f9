#include "odds/explore.h"

#include <stdlib.h>
#include <string.h>

void ump_explorer_init(ump_explorer *explorer, ump_turn *turn, bool fractions)
{
    ump_states none = {.width = turn->request->action->state_width};
    *explorer = (ump_explorer){.turn = turn,
                               .path.budget = UMP_ACTION_BUDGET,
                               .fractions = fractions,
                               .ends = none,
                               .waiting = none,
                               .current = none};
    turn->path = &explorer->path;
}

void ump_explorer_free(ump_explorer *explorer)
{
    explorer->turn->path = NULL;
    ump_arena_free(&explorer->path.spreads.arena);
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

static bool spend(ump_explorer *explorer, double operations)
{
    explorer->path.budget -= operations;
    if (explorer->path.budget < 0)
        ump_turn_fail(explorer->turn, UMP_ERROR_LIMIT, "too much work");
    return explorer->path.budget >= 0;
}

static bool gather(ump_explorer *explorer, ump_states *states, const int *state, ump_chance chance)
{
    bool crowded = states->count >= UMP_MOST_OUTCOMES;
    return spend(explorer, crowded ? 2 * UMP_ACTION_BUDGET : UMP_STATE_COST) &&
           have_memory(explorer, ump_states_add(states, state, chance));
}

/* Spreads the tallies from the `first` on. */
static bool spread_from(ump_explorer *explorer, const ump_branch *branch, int first, int *state,
                        ump_chance chance, ump_states *states)
{
    if (first >= ump_min(branch->tally_count, UMP_MOST_TALLIES))
        return gather(explorer, states, state, chance);
    const ump_open_tally *tally = &branch->tallies[first];
    int base = branch->state[tally->slot];
    int last = ump_min(tally->spread->highest, tally->cap - ump_max(base, 0));
    if (!spend(explorer, 10.0 * last))
        return false;
    for (int total = 0; total <= last; total++) {
        ump_chance joint =
            ump_chance_multiply(chance, ump_spread_chance(tally->spread, total, total == last));
        state[tally->slot] = base + total;
        if (joint.p > 0 && !spread_from(explorer, branch, first + 1, state, joint, states))
            return false;
    }
    return true;
}

bool ump_branch_spread(ump_explorer *explorer, const ump_branch *branch, ump_states *states)
{
    int state[UMP_MOST_STATE];
    memcpy(state, branch->state, sizeof state);
    return spread_from(explorer, branch, 0, state, branch->chance, states);
}

static ump_branch *next_branch(ump_explorer *explorer)
{
    bool room =
        UMP_RESERVE(explorer->branches, explorer->branch_capacity, explorer->branch_count + 1);
    return have_memory(explorer, room) ? &explorer->branches[explorer->branch_count] : NULL;
}

/* The chance that a branch leaves the state exactly as it was at `start`. */
static ump_chance chance_of_standing_still(const ump_branch *branch, const int *start, int width)
{
    if (memcmp(branch->state, start, (size_t)width * sizeof *start) != 0)
        return UMP_IMPOSSIBLE;
    ump_chance chance = UMP_CERTAIN;
    for (const ump_open_tally *tally = branch->tallies;
         tally < branch->tallies + branch->tally_count; tally++)
        chance = ump_chance_multiply(
            chance, ump_spread_chance(tally->spread, 0, branch->state[tally->slot] == tally->cap));
    return chance;
}

/* Runs one stage down every path. `*still` gains the chance that it ends where it began. */
static bool run_stage(ump_explorer *explorer, const int *start, ump_chance reached,
                      ump_chance *still)
{
    ump_turn *turn = explorer->turn;
    ump_path *path = &explorer->path;
    path->length = 0;
    do {
        path->depth = path->tally_count = 0;
        memcpy(turn->state, start, sizeof turn->state);
        ump_next next = ump_turn_stage(turn);
        ump_branch *branch = next_branch(explorer);
        if (turn->status != UMP_RESOLVED || !branch || !spend(explorer, UMP_RUN_COST))
            return false;

        ump_chance chance = ump_path_chance(path, explorer->fractions);
        branch->chance = explorer->fractions ? ump_chance_multiply(reached, chance)
                                             : ump_inexact(reached.p * chance.p);
        branch->tally_count = path->tally_count;
        memcpy(branch->state, turn->state, sizeof branch->state);
        memcpy(branch->tallies, path->tallies, sizeof branch->tallies);
        if (next == UMP_AGAIN) {
            ump_chance idle = chance_of_standing_still(branch, start, explorer->waiting.width);
            if (idle.p > 0)
                *still = ump_chance_add(*still, ump_chance_multiply(chance, idle));
        }
        if (next == UMP_DONE && path->tally_count > 0)
            explorer->branch_count++;
        else if (!ump_branch_spread(explorer, branch,
                                    next == UMP_AGAIN ? &explorer->waiting : &explorer->ends))
            return false;
    } while (ump_path_advance(path));
    return true;
}

/* What stands still is thrown again until it moves, so the stage is run a second time with all
 * that would come round, and what stands still in both runs is taken back. */
static bool explore_state(ump_explorer *explorer, const int *start, ump_chance reached)
{
    ump_states *waiting = &explorer->waiting;
    int earlier = ump_states_find(waiting, start);
    ump_chance from_others = earlier < 0 ? UMP_IMPOSSIBLE : waiting->chances[earlier];
    ump_chance still = UMP_IMPOSSIBLE;
    if (!run_stage(explorer, start, reached, &still))
        return false;
    if (still.p == 0)
        return true;
    if (still.p > 1 - 1e-12) {
        ump_turn_fail(explorer->turn, UMP_ERROR_RULESET, "has a stage that can never end");
        return false;
    }
    ump_chance moves = {1 - still.p, still.denominator - still.numerator, still.denominator};
    ump_chance comes_round = ump_chance_multiply(reached, ump_chance_divide(still, moves));
    if (!run_stage(explorer, start, comes_round, &still))
        return false;
    int self = ump_states_find(waiting, start);
    if (self >= 0)
        waiting->chances[self] = from_others;
    return true;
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
    explorer->branch_count = 0;
    ump_states_clear(&explorer->ends);
    ump_states_clear(&explorer->waiting);
    if (!explore_state(explorer, start, explorer->fractions ? UMP_CERTAIN : ump_inexact(1)))
        return false;

    while (explorer->waiting.count > 0) {
        ump_states stage = explorer->waiting;
        explorer->waiting = explorer->current;
        explorer->current = stage;
        ump_states_clear(&explorer->waiting);
        for (int i = 0; i < stage.count; i++) {
            int state[UMP_MOST_STATE] = {0};
            memcpy(state, ump_states_row(&stage, i), (size_t)stage.width * sizeof *state);
            if (stage.chances[i].p > 0 && !explore_state(explorer, state, stage.chances[i]))
                return false;
        }
    }
    return list_ends(explorer);
}
