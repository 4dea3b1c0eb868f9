/* Solves a fight to the finish exactly.
 *
 * A grid holds the chance of reaching each pair of total losses, with a layer for each value of
 * the integers that are carried between rounds. Losses only grow, so one pass in order visits
 * each cell after all that lead to it, and pours its chance into the cells beyond. */
#include "odds/explore.h"
#include "odds/fight.h"
#include "odds/scatter.h"

#include <math.h>
#include <string.h>

enum { MOST_LAYERS = 64, MOST_SWEEPS = 100000, CACHE_LINE = 64 };
enum { CHART_ROUND_COST = 30000, CELL_COST = 50 };

struct solver {
    ump_odds *odds;
    ump_fight fight;
    ump_explorer explorer;
    ump_scatter_fn *scatter;
    ump_arena arena;
    size_t stride;
    ump_states layers; /* the carried integers of each */
    /* With a limit on rounds, each round pours one grid into the other. */
    double *grids[2][MOST_LAYERS];
    int from, to;
    double *across; /* the defender's losses in one branch */
    ump_states last_rounds;
    int survivors[UMP_SIDES];
};

/* One cell of the grid, as it is being worked. */
typedef struct cell {
    int lost[UMP_SIDES];
    int layer;
} cell;

static bool fail_for(struct solver *solver, ump_code code)
{
    ump_turn_fail(&solver->odds->turn, code, "too much work");
    return false;
}

static double *take_doubles(struct solver *solver, size_t count)
{
    char *memory = ump_arena_take(&solver->arena, count + UMP_BLOCK, sizeof(double));
    return memory ? (double *)(void *)(memory + -(uintptr_t)memory % CACHE_LINE) : NULL;
}

/* The layer for a round's carried integers, or -1. */
static int layer_after(struct solver *solver, const int *round)
{
    if (!solver->fight.declared->carried_slots && solver->layers.count)
        return 0;
    int carried[UMP_MOST_STATE];
    ump_fight_carry(&solver->fight, round, carried);
    int layer = ump_states_intern(&solver->layers, carried);
    if (layer >= MOST_LAYERS) {
        fail_for(solver, UMP_ERROR_LIMIT);
        return -1;
    }
    size_t cells = ((size_t)solver->fight.strengths[UMP_ATTACKER] + 1) * solver->stride;
    for (int i = 0; layer >= 0 && i <= (solver->odds->options.rounds > 0); i++)
        if (!solver->grids[i][layer] && !(solver->grids[i][layer] = take_doubles(solver, cells)))
            layer = -1;
    if (layer < 0)
        fail_for(solver, UMP_ERROR_MEMORY);
    return layer;
}

static bool end_fight(struct solver *solver, const int lost[UMP_SIDES], const int *round,
                      ump_ending undecided, double chance)
{
    if (solver->odds->outcomes.count > UMP_MOST_OUTCOMES)
        return fail_for(solver, UMP_ERROR_LIMIT);
    int outcome[UMP_FIGHT_FIELDS];
    ump_fight_outcome(&solver->fight, lost, round, undecided, outcome);
    return ump_states_add(&solver->odds->outcomes, outcome, ump_inexact(chance)) ||
           fail_for(solver, UMP_ERROR_MEMORY);
}

static const ump_open_tally *tally_on(const ump_branch *branch, int slot)
{
    for (int i = 0; i < branch->tally_count; i++)
        if (branch->tallies[i].slot == slot)
            return &branch->tallies[i];
    return NULL;
}

/* One side's loss in a branch is `least` + i, for i up to `last`. */
typedef struct losses {
    int least, last;
    const double *exactly, *at_least;
    bool has_negligible_total;
} losses;

static inline losses losses_in(const struct solver *solver, const ump_branch *branch, ump_side side)
{
    static const double certain = 1;
    int slot = solver->fight.declared->losses[side];
    int least = ump_min(ump_max(branch->state[slot], 0), solver->survivors[side]);
    const ump_open_tally *tally = tally_on(branch, slot);
    if (!tally)
        return (losses){least, 0, &certain, &certain, false};
    int room = ump_max(ump_min(tally->cap, solver->survivors[side]) - least, 0);
    const ump_spread *spread = tally->spread;
    return (losses){least, ump_min(spread->highest, room), spread->exactly, spread->at_least,
                    spread->has_negligible_total};
}

static double chance_of_no_loss(losses side)
{
    if (side.least > 0)
        return 0;
    return side.last == 0 ? 1 : side.exactly[0];
}

static void write_losses(double *restrict chances, losses side)
{
    memcpy(chances, side.exactly, (size_t)side.last * sizeof *chances);
    chances[side.last] = side.at_least[side.last];
    for (int i = 0; side.has_negligible_total && i <= side.last; i++)
        chances[i] = chances[i] < UMP_NEGLIGIBLE ? 0 : chances[i];
}

static bool pour(struct solver *solver, const cell *at, const ump_branch *branch, double chance)
{
    int layer = layer_after(solver, branch->state);
    if (layer < 0)
        return false;
    losses attacker = losses_in(solver, branch, UMP_ATTACKER);
    losses defender = losses_in(solver, branch, UMP_DEFENDER);
    int row = at->lost[UMP_ATTACKER] + attacker.least;
    int column = at->lost[UMP_DEFENDER] + defender.least;

    /* Zeros on both sides fill the defender's losses out to whole blocks. */
    int lead = column % UMP_BLOCK;
    int blocks = (lead + defender.last) / UMP_BLOCK + 1;
    memset(solver->across, 0, UMP_BLOCK * sizeof(double));
    memset(solver->across + (size_t)(blocks - 1) * UMP_BLOCK, 0, UMP_BLOCK * sizeof(double));
    write_losses(solver->across + lead, defender);
    double *grid = solver->grids[solver->to][layer];
    solver->scatter(&(ump_patch){.corner = grid + (size_t)row * solver->stride + column - lead,
                                 .stride = solver->stride,
                                 .rows = attacker.last + 1,
                                 .blocks = blocks,
                                 .chance = chance,
                                 .down = attacker.exactly,
                                 .across = solver->across,
                                 .last_down = attacker.at_least[attacker.last]});
    return true;
}

/* A branch in which a side gives way ends the fight, whatever the losses. */
static bool give_way(struct solver *solver, const cell *at, const ump_branch *branch, double chance)
{
    ump_states *rounds = &solver->last_rounds;
    ump_states_clear(rounds);
    bool going = ump_branch_spread(&solver->explorer, branch, rounds);
    for (int i = 0; going && i < rounds->count; i++) {
        int lost[UMP_SIDES] = {at->lost[UMP_ATTACKER], at->lost[UMP_DEFENDER]};
        ump_fight_add_losses(&solver->fight, ump_states_row(rounds, i), lost);
        going = end_fight(solver, lost, ump_states_row(rounds, i), UMP_STALEMATE,
                          chance * rounds->chances[i].p);
    }
    return going;
}

static bool explore_round(struct solver *solver, const cell *at)
{
    for (int side = 0; side < UMP_SIDES; side++)
        solver->survivors[side] = solver->fight.strengths[side] - at->lost[side];
    solver->explorer.path.budget = UMP_ACTION_BUDGET;
    return ump_explore(&solver->explorer, ump_states_row(&solver->layers, at->layer));
}

/* The chance that the round just explored changes nothing. */
static double chance_of_idle_round(struct solver *solver, const cell *at)
{
    double idle = 0;
    for (int i = 0; i < solver->explorer.branch_count; i++) {
        const ump_branch *branch = &solver->explorer.branches[i];
        if (ump_fight_both_hold(&solver->fight, branch->state) &&
            layer_after(solver, branch->state) == at->layer)
            idle += branch->chance.p * chance_of_no_loss(losses_in(solver, branch, UMP_ATTACKER)) *
                    chance_of_no_loss(losses_in(solver, branch, UMP_DEFENDER));
    }
    return idle;
}

static bool fight_round(struct solver *solver, const cell *at, double chance)
{
    ump_turn *turn = &solver->odds->turn;
    bool explored = explore_round(solver, at);
    if (!explored && turn->status != UMP_NOT_ALLOWED)
        return false;
    /* Survivors who may not fight on, as at odds below a chart's, are in stalemate. */
    turn->status = UMP_RESOLVED;
    double idle = explored ? chance_of_idle_round(solver, at) : 1;
    if (idle > 1 - 1e-12)
        return end_fight(solver, at->lost, NULL, UMP_STALEMATE, chance);

    /* With no limit on rounds, an idle one is fought again: the cell is left that much oftener. */
    if (solver->from == solver->to)
        chance /= 1 - idle;
    solver->odds->rounds += chance;
    for (int i = 0; i < solver->explorer.branch_count; i++) {
        const ump_branch *branch = &solver->explorer.branches[i];
        if (!(ump_fight_both_hold(&solver->fight, branch->state)
                  ? pour(solver, at, branch, chance * branch->chance.p)
                  : give_way(solver, at, branch, chance)))
            return false;
    }
    return turn->status == UMP_RESOLVED;
}

/* A round without loss may lead to another layer of the same cell, so the layers are swept until
 * all are empty. */
static bool empty_cell(struct solver *solver, cell at, bool out_of_rounds)
{
    size_t offset = (size_t)at.lost[UMP_ATTACKER] * solver->stride + (size_t)at.lost[UMP_DEFENDER];
    bool over = out_of_rounds || ump_fight_is_over(&solver->fight, at.lost);
    int empty = 0;
    for (int visits = 0; empty < solver->layers.count; visits++) {
        double *chance = &solver->grids[solver->from][at.layer][offset];
        empty = *chance < UMP_NEGLIGIBLE ? empty + 1 : 1;
        if (visits == MOST_SWEEPS)
            return fail_for(solver, UMP_ERROR_LIMIT);
        if (*chance >= UMP_NEGLIGIBLE &&
            !(over ? end_fight(solver, at.lost, NULL, UMP_ROUND_LIMIT, *chance)
                   : fight_round(solver, &at, *chance)))
            return false;
        *chance = 0;
        at.layer = at.layer + 1 < solver->layers.count ? at.layer + 1 : 0;
    }
    return true;
}

static bool sweep(struct solver *solver, int round)
{
    int rounds = solver->odds->options.rounds;
    const int *strengths = solver->fight.strengths;
    for (int row = 0; row <= strengths[UMP_ATTACKER]; row++) {
        for (int column = 0; column <= strengths[UMP_DEFENDER]; column++)
            if (!empty_cell(solver, (cell){{row, column}, 0}, rounds && round == rounds))
                return false;
        double done = (round + (row + 1.0) / (strengths[UMP_ATTACKER] + 1)) / (rounds + 1.0);
        if (!ump_odds_progress(solver->odds, done))
            return false;
    }
    return true;
}

/* The first round is the largest, and the average is about a third of it. That gives the cost of
 * the whole before any time is spent. */
static bool within_budget(struct solver *solver, double cells)
{
    const cell first = {{0, 0}, 0};
    for (int run = 0; run < 2; run++) /* the second is clear of what is worked out only once */
        if (!explore_round(solver, &first))
            return false;
    double cost = UMP_ACTION_BUDGET - solver->explorer.path.budget;
    for (int i = 0; i < solver->explorer.branch_count; i++) {
        const ump_branch *branch = &solver->explorer.branches[i];
        cost += (losses_in(solver, branch, UMP_ATTACKER).last + 1.0) *
                (losses_in(solver, branch, UMP_DEFENDER).last + UMP_BLOCK);
    }
    const int *breaks = solver->fight.breaks;
    double fought = (double)breaks[UMP_ATTACKER] * breaks[UMP_DEFENDER];
    double rounds = solver->odds->options.rounds;
    double visits = rounds > 0 ? 1 + (rounds - 1) * fought : fought;
    /* Rounds shrink with the sides, but not below the cost of reading a chart. */
    cost += 2 * fmin(cost, CHART_ROUND_COST);
    solver->odds->work = (cost * visits + CELL_COST * cells * (rounds + 1)) / 3;
    return solver->odds->work <= UMP_STUDY_BUDGET || fail_for(solver, UMP_ERROR_LIMIT);
}

static void solve(struct solver *solver)
{
    const int start[UMP_MOST_STATE] = {0};
    const int *strengths = solver->fight.strengths;
    double cells = (strengths[UMP_ATTACKER] + 1.0) * (strengths[UMP_DEFENDER] + 1.0);
    if (cells > UMP_MOST_LOSS_PAIRS) {
        fail_for(solver, UMP_ERROR_LIMIT);
        return;
    }
    solver->stride = ((size_t)strengths[UMP_DEFENDER] / UMP_BLOCK + 1) * UMP_BLOCK;
    solver->across = take_doubles(solver, solver->stride);
    if (!solver->across) {
        fail_for(solver, UMP_ERROR_MEMORY);
        return;
    }
    if (layer_after(solver, start) < 0 || !within_budget(solver, cells) ||
        solver->odds->only_estimates_work)
        return;

    int rounds = solver->odds->options.rounds;
    solver->grids[0][0][0] = 1;
    for (int round = 0; round <= rounds; round++) {
        solver->from = round % 2;
        solver->to = rounds ? !solver->from : solver->from;
        double fought = solver->odds->rounds;
        if (!sweep(solver, round) || solver->odds->rounds == fought)
            return;
    }
}

void ump_odds_finish(ump_odds *odds)
{
    struct solver solver = {.odds = odds,
                            .fight = ump_fight_of(odds),
                            .scatter = ump_best_scatter(),
                            .layers.width = UMP_MOST_STATE,
                            .last_rounds.width = odds->request.action->state_width};
    odds->turn.survivors = solver.survivors;
    ump_explorer_init(&solver.explorer, &odds->turn, false);
    solve(&solver);
    odds->turn.survivors = NULL;
    ump_explorer_free(&solver.explorer);
    ump_states_free(&solver.layers);
    ump_states_free(&solver.last_rounds);
    ump_arena_free(&solver.arena);
}
