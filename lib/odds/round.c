#include "odds/round.h"

#include "resolve/throw.h"

#include <stdlib.h>

enum { MOST_SIDE_STATES = 8, BLOCK_COST = 30 };

/* One side's part in a branch: a list of losses for each state that it may end in. */
struct side {
    int count;
    int states[MOST_SIDE_STATES];
    ump_losses losses[MOST_SIDE_STATES];
};

static unsigned bit_of(int slot)
{
    return slot < 0 ? 0 : 1U << slot;
}

static unsigned slots_of_side(const ump_round *round, ump_side side)
{
    const ump_finish *declared = round->fight->declared;
    return bit_of(declared->losses[side]) | bit_of(declared->states[side]);
}

static unsigned slots_of(const ump_pending *pending)
{
    return bit_of(pending->slots[0]) | bit_of(pending->slots[1]);
}

bool ump_round_init(ump_round *round, ump_turn *turn, const ump_fight *fight)
{
    const int start[UMP_MOST_STATE] = {0};
    *round = (ump_round){.fight = fight, .layers.width = UMP_MOST_STATE};
    ump_explorer_init(&round->explorer, turn,
                      slots_of_side(round, UMP_ATTACKER) | slots_of_side(round, UMP_DEFENDER) |
                          fight->declared->carried_slots,
                      NULL);
    turn->survivors = round->survivors;
    return ump_states_intern(&round->layers, start) == 0;
}

void ump_round_free(ump_round *round)
{
    round->explorer.turn->survivors = NULL;
    ump_explorer_free(&round->explorer);
    ump_states_free(&round->layers);
    ump_arena_free(&round->lists);
    free(round->blocks);
}

static bool fail_for(ump_round *round, ump_code code)
{
    ump_turn_fail(round->explorer.turn, code, "too much work");
    return false;
}

/* The layer for a state's carried integers, or -1. */
static int layer_after(ump_round *round, const int *state)
{
    if (!round->fight->declared->carried_slots)
        return 0;
    int carried[UMP_MOST_STATE];
    ump_fight_carry(round->fight, state, carried);
    int layer = ump_states_intern(&round->layers, carried);
    if (layer >= 0 && layer < UMP_MOST_LAYERS)
        return layer;
    fail_for(round, layer < 0 ? UMP_ERROR_MEMORY : UMP_ERROR_LIMIT);
    round->explorer.turn->stop.carries_too_much = layer >= 0;
    return -1;
}

static ump_loss_block *add_block(ump_round *round)
{
    if (round->block_count == 2 * UMP_MOST_OUTCOMES)
        fail_for(round, UMP_ERROR_LIMIT);
    else if (!UMP_RESERVE(round->blocks, round->block_capacity, round->block_count + 1))
        fail_for(round, UMP_ERROR_MEMORY);
    else
        return &round->blocks[round->block_count++];
    return NULL;
}

static int loss_in(const ump_round *round, ump_side side, int value)
{
    return ump_min(ump_max(value, 0), round->survivors[side]);
}

static ump_losses certain_loss(const ump_round *round, ump_side side, const int *state)
{
    return (ump_losses){.least = loss_in(round, side, state[round->fight->declared->losses[side]]),
                        .of_last = 1};
}

/* A branch that is taken apart into single states, as its sides are not independent. */
struct points {
    ump_round *round;
    int layer; /* -1 if it may differ between them */
};

static bool add_point(void *context, const int *state, ump_chance chance)
{
    const struct points *points = context;
    ump_round *round = points->round;
    ump_loss_block *block = add_block(round);
    if (!block)
        return false;
    block->chance = chance.p;
    block->layer = points->layer < 0 ? layer_after(round, state) : points->layer;
    ump_fight_states(round->fight, state, block->states);
    for (int side = 0; side < UMP_SIDES; side++)
        block->sides[side] = certain_loss(round, side, state);
    return block->layer >= 0;
}

static void add_tally(const ump_round *round, ump_side side, const ump_pending *tally,
                      ump_losses *losses)
{
    const ump_spread *spread = tally->spread;
    int room = ump_max(ump_min(tally->cap, round->survivors[side]) - losses->least, 0);
    losses->last = ump_min(spread->last, room);
    losses->exactly = spread->exactly;
    losses->of_last = spread->at_least[losses->last];
    losses->has_negligible_total = spread->has_negligible_total;
}

/* What a pair makes of a slot, which otherwise holds `value`. */
static int value_in(const ump_pending *pending, const ump_pair *pair, int slot, int value)
{
    if (slot >= 0 && pending->slots[1] == slot)
        return pair->values[1];
    return slot >= 0 && pending->slots[0] == slot ? pair->values[0] : value;
}

/* Sorts a side's pairs by state. False if there are too many states, or memory runs out. */
static bool add_pairs(ump_round *round, ump_side side, const ump_pending *pending,
                      struct side *part)
{
    const ump_finish *declared = round->fight->declared;
    const int plain_loss = part->losses->least;
    const int plain_state = *part->states;
    double *lists[MOST_SIDE_STATES];
    part->count = 0;
    const ump_pair *pair = round->explorer.exact.pairs + pending->first;
    for (const ump_pair *end = pair + pending->count; pair < end; pair++) {
        int loss =
            loss_in(round, side, value_in(pending, pair, declared->losses[side], plain_loss));
        int state = value_in(pending, pair, declared->states[side], plain_state);
        int i = 0;
        while (i < part->count && part->states[i] != state)
            i++;
        if (i == MOST_SIDE_STATES)
            return false;
        if (i == part->count) {
            lists[i] =
                ump_arena_take(&round->lists, (size_t)round->survivors[side] + 1, sizeof(double));
            if (!lists[i])
                return fail_for(round, UMP_ERROR_MEMORY);
            part->states[part->count++] = state;
            part->losses[i] = (ump_losses){.least = loss, .last = loss};
        }
        lists[i][loss] += pair->chance.p;
        part->losses[i].least = ump_min(part->losses[i].least, loss);
        part->losses[i].last = ump_max(part->losses[i].last, loss);
        part->losses[i].has_negligible_total |= pair->chance.p < UMP_NEGLIGIBLE;
    }
    for (int i = 0; i < part->count; i++) {
        ump_losses *losses = &part->losses[i];
        losses->exactly = lists[i] + losses->least;
        losses->of_last = lists[i][losses->last];
        losses->last -= losses->least;
    }
    return true;
}

/* False unless each side has at most one thing pending, and nothing else has any. */
static bool split_sides(ump_round *round, const ump_branch *branch, struct side parts[UMP_SIDES])
{
    int states[UMP_SIDES];
    int used = 0;
    ump_fight_states(round->fight, branch->state, states);
    for (int side = 0; side < UMP_SIDES; side++) {
        struct side *part = &parts[side];
        part->count = 1;
        *part->states = states[side];
        *part->losses = certain_loss(round, side, branch->state);
        const ump_pending *own = branch->pending;
        const ump_pending *end = own + branch->pending_count;
        while (own < end && slots_of(own) & ~slots_of_side(round, side))
            own++;
        if (own == end)
            continue;
        used++;
        if (own->spread && own->slots[0] == round->fight->declared->losses[side])
            add_tally(round, side, own, part->losses);
        else if (own->spread || !add_pairs(round, side, own, part))
            return false;
    }
    return used == branch->pending_count;
}

/* Member by member, because a wide load of what was only just stored stalls the processor. */
static void set_side(ump_loss_block *block, ump_side side, const struct side *part, int index)
{
    const ump_losses *losses = &part->losses[index];
    block->states[side] = part->states[index];
    block->sides[side] = (ump_losses){losses->least, losses->exactly, losses->last, losses->of_last,
                                      losses->has_negligible_total};
}

static bool add_branch(ump_round *round, const ump_branch *branch)
{
    unsigned pending_slots = 0;
    for (int i = 0; i < branch->pending_count; i++)
        pending_slots |= slots_of(&branch->pending[i]);
    if (pending_slots & round->fight->declared->carried_slots)
        return ump_branch_spread(&round->explorer, branch, add_point, &(struct points){round, -1});
    int layer = layer_after(round, branch->state);
    struct side parts[UMP_SIDES];
    if (layer < 0)
        return false;
    if (!split_sides(round, branch, parts))
        return round->explorer.turn->status == UMP_RESOLVED &&
               ump_branch_spread(&round->explorer, branch, add_point,
                                 &(struct points){round, layer});
    const struct side *attacker = &parts[UMP_ATTACKER];
    const struct side *defender = &parts[UMP_DEFENDER];
    for (int i = 0; i < attacker->count; i++) {
        for (int j = 0; j < defender->count; j++) {
            ump_loss_block *block = add_block(round);
            if (!block)
                return false;
            block->chance = branch->chance.p;
            block->layer = layer;
            set_side(block, UMP_ATTACKER, attacker, i);
            set_side(block, UMP_DEFENDER, defender, j);
        }
    }
    return true;
}

bool ump_round_explore(ump_round *round, const int lost[UMP_SIDES], int layer)
{
    ump_explorer *explorer = &round->explorer;
    for (int side = 0; side < UMP_SIDES; side++)
        round->survivors[side] = round->fight->strengths[side] - lost[side];
    explorer->exact.spreads.budget = UMP_ACTION_BUDGET;
    round->block_count = 0;
    ump_arena_free(&round->lists);
    bool going = ump_explore(explorer, ump_states_row(&round->layers, layer));
    for (int i = 0; going && i < explorer->branch_count; i++)
        going = add_branch(round, &explorer->branches[i]);
    return going && ump_turn_spend(explorer->turn, (double)BLOCK_COST * round->block_count);
}

static double chance_of_no_loss(const ump_losses *losses)
{
    if (losses->least > 0)
        return 0;
    return losses->last == 0 ? losses->of_last : losses->exactly[0];
}

double ump_round_idle(const ump_round *round, int layer)
{
    double idle = 0;
    for (int i = 0; i < round->block_count; i++) {
        const ump_loss_block *block = &round->blocks[i];
        if (ump_both_hold(block->states) && block->layer == layer)
            idle += block->chance * chance_of_no_loss(&block->sides[UMP_ATTACKER]) *
                    chance_of_no_loss(&block->sides[UMP_DEFENDER]);
    }
    return idle;
}
