/* Solves a fight to the finish exactly.
 *
 * A grid holds the chance of reaching each pair of total losses, with a layer for each value of
 * the integers that are carried between rounds. Losses only grow, so one pass in order visits
 * each cell after all that lead to it, and pours its chance into the cells beyond. Each pair of
 * states in which a side gives way has a grid of its own, which is only poured into. */
#include "odds/round.h"
#include "odds/scatter.h"

#include <math.h>
#include <string.h>

enum { MOST_ENDINGS = 64, MOST_SWEEPS = 100000, CACHE_LINE = 64 };
enum { CHART_ROUND_COST = 30000, CELL_COST = 50 };

struct solver {
    ump_odds *odds;
    ump_fight fight;
    ump_round round;
    ump_scatter_fn *scatter;
    ump_arena arena;
    size_t stride;
    /* With a limit on rounds, each round pours one grid into the other. */
    double *grids[2][UMP_MOST_LAYERS];
    int from, to;
    ump_states endings; /* pairs of states */
    double *ending_grids[MOST_ENDINGS];
    double *across; /* the defender's losses in one block */
};

/* One cell of the grid, as it is being worked. */
typedef struct cell {
    int lost[UMP_SIDES];
    int layer;
} cell;

static const int both_hold[UMP_SIDES] = {UMP_HOLDS, UMP_HOLDS};

static bool fail_for(struct solver *solver, ump_code code)
{
    ump_turn_fail(&solver->odds->turn, code, "too much work");
    return false;
}

static double *take_doubles(struct solver *solver, size_t count)
{
    char *memory = ump_arena_take(&solver->arena, count + UMP_BLOCK, sizeof(double));
    if (!memory)
        fail_for(solver, UMP_ERROR_MEMORY);
    return memory ? (double *)(void *)(memory + -(uintptr_t)memory % CACHE_LINE) : NULL;
}

/* A grid is made when it is first poured into. NULL if it cannot be. */
static double *grid_at(struct solver *solver, double **place)
{
    if (!*place)
        *place = take_doubles(solver,
                              ((size_t)solver->fight.strengths[UMP_ATTACKER] + 1) * solver->stride);
    return *place;
}

static double *grid_for(struct solver *solver, const ump_loss_block *block)
{
    if (ump_both_hold(block->states))
        return grid_at(solver, &solver->grids[solver->to][block->layer]);
    int ending = ump_states_intern(&solver->endings, block->states);
    if (ending >= 0 && ending < MOST_ENDINGS)
        return grid_at(solver, &solver->ending_grids[ending]);
    fail_for(solver, ending < 0 ? UMP_ERROR_MEMORY : UMP_ERROR_LIMIT);
    return NULL;
}

static bool end_fight(struct solver *solver, const int lost[UMP_SIDES], const int states[UMP_SIDES],
                      ump_ending undecided, double chance)
{
    if (solver->odds->outcomes.count > UMP_MOST_OUTCOMES)
        return fail_for(solver, UMP_ERROR_LIMIT);
    int outcome[UMP_FIGHT_FIELDS];
    ump_fight_outcome(&solver->fight, lost, states, undecided, outcome);
    return ump_states_add(&solver->odds->outcomes, outcome, ump_inexact(chance)) ||
           fail_for(solver, UMP_ERROR_MEMORY);
}

static void write_losses(double *restrict chances, const ump_losses *side)
{
    if (side->last)
        memcpy(chances, side->exactly, (size_t)side->last * sizeof *chances);
    chances[side->last] = side->of_last;
    for (int i = 0; side->has_negligible_total && i <= side->last; i++)
        chances[i] = chances[i] < UMP_NEGLIGIBLE ? 0 : chances[i];
}

static bool is_one_cell(const ump_loss_block *block)
{
    return !block->sides[UMP_ATTACKER].last && !block->sides[UMP_DEFENDER].last;
}

static bool pour(struct solver *solver, const cell *at, const ump_loss_block *block, double chance)
{
    const ump_losses *attacker = &block->sides[UMP_ATTACKER];
    const ump_losses *defender = &block->sides[UMP_DEFENDER];
    const int lost[UMP_SIDES] = {at->lost[UMP_ATTACKER] + attacker->least,
                                 at->lost[UMP_DEFENDER] + defender->least};
    double whole = chance * attacker->of_last * defender->of_last;
    if (is_one_cell(block) && !ump_both_hold(block->states))
        return end_fight(solver, lost, block->states, UMP_STALEMATE, whole);
    double *grid = grid_for(solver, block);
    if (!grid)
        return false;
    double *corner = grid + (size_t)lost[UMP_ATTACKER] * solver->stride + lost[UMP_DEFENDER];
    if (is_one_cell(block)) {
        *corner += whole;
        return true;
    }

    /* Zeros on both sides fill the defender's losses out to whole blocks. */
    int lead = lost[UMP_DEFENDER] % UMP_BLOCK;
    int blocks = (lead + defender->last) / UMP_BLOCK + 1;
    memset(solver->across, 0, UMP_BLOCK * sizeof(double));
    memset(solver->across + (size_t)(blocks - 1) * UMP_BLOCK, 0, UMP_BLOCK * sizeof(double));
    write_losses(solver->across + lead, defender);
    solver->scatter(&(ump_patch){.corner = corner - lead,
                                 .stride = solver->stride,
                                 .rows = attacker->last + 1,
                                 .blocks = blocks,
                                 .chance = chance,
                                 .down = attacker->exactly,
                                 .across = solver->across,
                                 .last_down = attacker->of_last});
    return true;
}

static bool fight_round(struct solver *solver, const cell *at, double chance)
{
    ump_turn *turn = &solver->odds->turn;
    const ump_round *round = &solver->round;
    bool explored = ump_round_explore(&solver->round, at->lost, at->layer);
    if (!explored && turn->status != UMP_NOT_ALLOWED)
        return false;
    /* The estimate took the first round for the largest, which a script need not honour. */
    if (turn->script_work > 2 * UMP_STUDY_BUDGET) {
        turn->status = UMP_RESOLVED;
        return fail_for(solver, UMP_ERROR_LIMIT);
    }
    /* Survivors who may not fight on, as at odds below a chart's, are in stalemate. */
    turn->status = UMP_RESOLVED;
    double idle = explored ? ump_round_idle(round, at->layer) : 1;
    if (idle > 1 - 1e-12)
        return end_fight(solver, at->lost, both_hold, UMP_STALEMATE, chance);

    /* With no limit on rounds, an idle one is fought again: the cell is left that much oftener. */
    if (solver->from == solver->to)
        chance /= 1 - idle;
    solver->odds->rounds += chance;
    for (int i = 0; i < round->block_count; i++)
        if (!pour(solver, at, &round->blocks[i], chance * round->blocks[i].chance))
            return false;
    return true;
}

/* A round without loss may lead to another layer of the same cell, so the layers are swept until
 * all are empty. */
static bool empty_cell(struct solver *solver, cell at, bool out_of_rounds)
{
    size_t offset = (size_t)at.lost[UMP_ATTACKER] * solver->stride + (size_t)at.lost[UMP_DEFENDER];
    bool over = out_of_rounds || ump_fight_is_over(&solver->fight, at.lost);
    const ump_states *layers = &solver->round.layers;
    int empty = 0;
    for (int visits = 0; empty < layers->count; visits++) {
        double *grid = solver->grids[solver->from][at.layer];
        double chance = grid ? grid[offset] : 0;
        empty = chance < UMP_NEGLIGIBLE ? empty + 1 : 1;
        if (visits == MOST_SWEEPS)
            return fail_for(solver, UMP_ERROR_LIMIT);
        if (chance >= UMP_NEGLIGIBLE &&
            !(over ? end_fight(solver, at.lost, both_hold, UMP_ROUND_LIMIT, chance)
                   : fight_round(solver, &at, chance)))
            return false;
        if (grid)
            grid[offset] = 0;
        at.layer = at.layer + 1 < layers->count ? at.layer + 1 : 0;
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

static void empty_endings(struct solver *solver)
{
    const int *strengths = solver->fight.strengths;
    for (int row = 0; solver->endings.count && row <= strengths[UMP_ATTACKER]; row++) {
        for (int column = 0; column <= strengths[UMP_DEFENDER]; column++) {
            for (int i = 0; i < solver->endings.count; i++) {
                double chance =
                    solver->ending_grids[i][(size_t)row * solver->stride + (size_t)column];
                if (chance > 0 &&
                    !end_fight(solver, (const int[]){row, column},
                               ump_states_row(&solver->endings, i), UMP_STALEMATE, chance))
                    return;
            }
        }
    }
}

/* How many cells the fight can reach, given the most that each side loses in a round. */
static double cells_within_reach(const struct solver *solver, const ump_loss_block *block)
{
    double rounds = solver->odds->options.rounds;
    double cells = 1;
    for (int side = 0; side < UMP_SIDES; side++) {
        double most = block->sides[side].least + block->sides[side].last;
        double reach = fmin(solver->fight.breaks[side] + most, solver->fight.strengths[side]);
        cells *= fmin(rounds > 0 ? rounds * most : most > 0 ? reach : 0, reach) + 1;
    }
    return cells;
}

/* The outcomes in which a side gives way, going by the first round. */
static double endings_expected(struct solver *solver)
{
    double cells[MOST_ENDINGS] = {0};
    double total = 0;
    for (int i = 0; i < solver->round.block_count; i++) {
        const ump_loss_block *block = &solver->round.blocks[i];
        if (ump_both_hold(block->states) || !block->sides[UMP_ATTACKER].last ||
            !block->sides[UMP_DEFENDER].last || !grid_for(solver, block))
            continue;
        double *known = &cells[ump_states_find(&solver->endings, block->states)];
        total += fmax(cells_within_reach(solver, block) - *known, 0);
        *known = fmax(cells_within_reach(solver, block), *known);
    }
    return total;
}

/* The first round is the largest, and the average is about a third of it. That gives the cost of
 * the whole before any time is spent. */
static bool within_budget(struct solver *solver, double cells)
{
    const int none[UMP_SIDES] = {0, 0};
    ump_round *round = &solver->round;
    for (int run = 0; run < 2; run++) /* the second is clear of what is worked out only once */
        if (!ump_round_explore(round, none, 0))
            return false;
    double cost = UMP_ACTION_BUDGET - round->explorer.exact.spreads.budget;
    for (int i = 0; i < round->block_count; i++) {
        const ump_losses *sides = round->blocks[i].sides;
        cost += (sides[UMP_ATTACKER].last + 1.0) * (sides[UMP_DEFENDER].last + UMP_BLOCK);
    }
    const int *breaks = solver->fight.breaks;
    double fought = (double)breaks[UMP_ATTACKER] * breaks[UMP_DEFENDER];
    double rounds = solver->odds->options.rounds;
    double visits = rounds > 0 ? 1 + (rounds - 1) * fought : fought;
    /* Rounds shrink with the sides, but not below the cost of reading a chart. */
    cost += 2 * fmin(cost, CHART_ROUND_COST);
    solver->odds->work = (cost * visits + CELL_COST * cells * (rounds + 1)) / 3;
    if (solver->odds->work > UMP_STUDY_BUDGET || endings_expected(solver) > UMP_MOST_OUTCOMES)
        return fail_for(solver, UMP_ERROR_LIMIT);
    return solver->odds->turn.status == UMP_RESOLVED;
}

static void solve(struct solver *solver)
{
    const int *strengths = solver->fight.strengths;
    double cells = (strengths[UMP_ATTACKER] + 1.0) * (strengths[UMP_DEFENDER] + 1.0);
    if (cells > UMP_MOST_LOSS_PAIRS) {
        fail_for(solver, UMP_ERROR_LIMIT);
        return;
    }
    solver->stride = ((size_t)strengths[UMP_DEFENDER] / UMP_BLOCK + 1) * UMP_BLOCK;
    solver->across = take_doubles(solver, solver->stride);
    if (!solver->across || !within_budget(solver, cells) || solver->odds->only_estimates_work ||
        !grid_at(solver, &solver->grids[0][0]))
        return;

    int rounds = solver->odds->options.rounds;
    solver->grids[0][0][0] = 1;
    double fought = -1;
    for (int round = 0; round <= rounds && solver->odds->rounds != fought; round++) {
        solver->from = round % 2;
        solver->to = rounds ? !solver->from : solver->from;
        fought = solver->odds->rounds;
        if (!sweep(solver, round))
            return;
    }
    empty_endings(solver);
}

void ump_odds_finish(ump_odds *odds)
{
    struct solver solver = {.odds = odds,
                            .fight = ump_fight_of(odds),
                            .scatter = ump_best_scatter(),
                            .endings.width = UMP_SIDES};
    if (ump_round_init(&solver.round, &odds->turn, &solver.fight))
        solve(&solver);
    else
        fail_for(&solver, UMP_ERROR_MEMORY);
    ump_round_free(&solver.round);
    ump_states_free(&solver.endings);
    ump_arena_free(&solver.arena);
}
