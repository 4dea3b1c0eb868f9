#include "odds/within.h"

#include "odds/explore.h"
#include "resolve/throw.h"

static void keep_rows(ump_turn *turn, const ump_states *outcomes)
{
    ump_exact *exact = turn->exact;
    if (exact->row_count + outcomes->count > 2 * UMP_MOST_OUTCOMES)
        ump_turn_fail(turn, UMP_ERROR_LIMIT, "too much work");
    else if (!UMP_RESERVE(exact->rows, exact->row_capacity, exact->row_count + outcomes->count))
        ump_turn_fail(turn, UMP_ERROR_MEMORY, "out of memory");
    for (int i = 0; turn->status == UMP_RESOLVED && i < outcomes->count; i++) {
        ump_row *row = &exact->rows[exact->row_count++];
        *row = (ump_row){.chance = outcomes->chances[i]};
        memcpy(row->state, ump_states_row(outcomes, i), (size_t)outcomes->width * sizeof(int));
    }
}

/* The two share their budget, and the distributions that they have worked out. */
static void work_out(ump_turn *turn, const int *start)
{
    const ump_action_def *action = turn->request->action;
    ump_exact *outer = turn->exact;
    ump_states outcomes = {.width = action->state_width};
    ump_explorer explorer;
    ump_explorer_init(&explorer, turn,
                      ((1U << action->outcome_width) - 1) | action->finish.carried_slots,
                      &outcomes);
    explorer.exact.with_fractions = outer->with_fractions;
    explorer.exact.spreads = outer->spreads;
    ump_explore(&explorer, start);
    outer->spreads = explorer.exact.spreads;
    explorer.exact.spreads = (ump_spreads){0};
    ump_explorer_free(&explorer);
    turn->exact = outer;
    keep_rows(turn, &outcomes);
    ump_states_free(&outcomes);
}

static void take_row(ump_turn *turn, ump_fork *fork, int state[UMP_MOST_STATE])
{
    ump_exact *exact = turn->exact;
    if (!fork || turn->status != UMP_RESOLVED)
        return;
    const ump_row *row = &exact->rows[fork->first + fork->taken];
    fork->next = fork->taken + 1 < fork->count ? fork->taken + 1 : 0;
    exact->path->chance = ump_chance_multiply(exact->path->chance, row->chance);
    memcpy(state, row->state, sizeof row->state);
}

static void fork_on_outcome(ump_turn *turn, int state[UMP_MOST_STATE])
{
    ump_exact *exact = turn->exact;
    ump_fork *fork = ump_turn_fork(turn);
    if (fork && fork->count < 0) {
        fork->first = exact->row_count;
        work_out(turn, state);
        fork->count = exact->row_count - fork->first;
    }
    if (fork && fork->count == 0)
        ump_turn_fail(turn, UMP_ERROR_RULESET, "calls '%s', which never ends",
                      turn->request->action->name);
    take_row(turn, fork, state);
}

void ump_rule_within(ump_turn *turn, const ump_request *request, int state[UMP_MOST_STATE])
{
    const ump_request *outer_request = turn->request;
    const bool in_own_step = turn->in_own_step;
    int outer_state[UMP_MOST_STATE];
    int strengths[UMP_SIDES];
    memcpy(outer_state, turn->state, sizeof outer_state);
    memcpy(strengths, turn->strengths, sizeof strengths);

    turn->request = request;
    turn->in_own_step = false;
    turn->strengths[UMP_ATTACKER] = turn->strengths[UMP_DEFENDER] = UMP_NO_CAP;
    if (turn->exact) {
        fork_on_outcome(turn, state);
    } else {
        memcpy(turn->state, state, sizeof turn->state);
        ump_turn_run(turn);
        memcpy(state, turn->state, sizeof turn->state);
    }

    turn->request = outer_request;
    turn->in_own_step = in_own_step;
    memcpy(turn->state, outer_state, sizeof outer_state);
    memcpy(turn->strengths, strengths, sizeof strengths);
}

struct repetition {
    void (*step)(void *context, int time);
    void *context;
    int time;
};

static void settle_all(ump_turn *turn)
{
    for (int slot = 0; turn->exact->pending_count && slot < UMP_MOST_STATE; slot++)
        ump_settle_slot(turn, slot);
}

/* Runs the step down every path from one of the states `before`. */
static void step_from(ump_turn *turn, const struct repetition *repetition, const ump_states *before,
                      int index, ump_states *after)
{
    ump_exact *exact = turn->exact;
    ump_path *outer = exact->path;
    const int rows = exact->row_count;
    const int pairs = exact->pair_count;
    ump_path path;
    path.length = 0;
    exact->path = &path;
    do {
        ump_path_start_run(&path, exact->with_fractions);
        memcpy(turn->state, ump_states_row(before, index), (size_t)before->width * sizeof(int));
        repetition->step(repetition->context, repetition->time);
        settle_all(turn);
        ump_chance chance = ump_chance_multiply(before->chances[index], path.chance);
        double cost = after->count < UMP_MOST_OUTCOMES ? UMP_STATE_COST : 2 * UMP_ACTION_BUDGET;
        if (ump_turn_spend(turn, cost) && chance.p > 0 &&
            !ump_states_add(after, turn->state, chance))
            ump_turn_fail(turn, UMP_ERROR_MEMORY, "out of memory");
    } while (turn->status == UMP_RESOLVED && ump_path_advance(&path));
    exact->path = outer;
    exact->row_count = rows;
    exact->pair_count = pairs;
}

static void work_out_repeats(ump_turn *turn, struct repetition repetition, int count)
{
    ump_states states = {.width = turn->request->action->state_width};
    if (!ump_states_add(&states, turn->state, UMP_CERTAIN))
        ump_turn_fail(turn, UMP_ERROR_MEMORY, "out of memory");
    for (; repetition.time <= count && turn->status == UMP_RESOLVED; repetition.time++) {
        ump_states after = {.width = states.width};
        for (int i = 0; i < states.count && turn->status == UMP_RESOLVED; i++)
            step_from(turn, &repetition, &states, i, &after);
        ump_states_free(&states);
        states = after;
    }
    keep_rows(turn, &states);
    ump_states_free(&states);
}

void ump_repeat_within(ump_turn *turn, int count, void (*step)(void *context, int time),
                       void *context)
{
    ump_exact *exact = turn->exact;
    if (!exact) {
        for (int time = 1; time <= count && turn->status == UMP_RESOLVED; time++)
            step(context, time);
        return;
    }
    settle_all(turn);
    ump_fork *fork = ump_turn_fork(turn);
    if (fork && fork->count < 0) {
        fork->first = exact->row_count;
        work_out_repeats(turn, (struct repetition){step, context, 1}, count);
        fork->count = exact->row_count - fork->first;
    }
    take_row(turn, fork, turn->state);
}
