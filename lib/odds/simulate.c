/* Estimates odds by making many seeded rulings. */
#include "odds/fight.h"

#include <string.h>

enum {
    DICE_BETWEEN_REPORTS = 1000000,
    OPERATIONS_TO_A_DIE = 5,
    /* A fight that stands still for so many rounds on end is taken to be in stalemate. */
    STALEMATE_ROUNDS = 10000
};

struct simulation {
    ump_odds *odds;
    ump_fight fight;
    ump_states stalemates; /* positions already found to be stuck */
    uint64_t trial;
    long long dice; /* thrown since progress was last reported */
    double earlier_dice;
    ump_tally_log tally_log;
    bool replays_tallies;
};

/* Tries a stage with a copy of the dice, to see whether its tallies can replace the resolver. */
static bool log_tallies(ump_turn *turn, ump_tally_log *tally_log)
{
    ump_generator unused = turn->dice->generator;
    turn->tally_log = tally_log;
    bool done = ump_turn_stage(turn) == UMP_DONE && turn->status == UMP_RESOLVED;
    turn->tally_log = NULL;
    turn->dice->generator = unused;
    return done && !tally_log->is_incomplete && tally_log->dice == turn->face_count;
}

/* Tells of progress now and then, even within a trial, and fails if the rest would be too long. */
static void count_dice(struct simulation *simulation, long long dice)
{
    simulation->dice += dice + 1;
    if (simulation->dice < DICE_BETWEEN_REPORTS)
        return;
    ump_odds *odds = simulation->odds;
    double done = (double)simulation->trial / (double)odds->options.trials;
    simulation->earlier_dice += (double)simulation->dice;
    simulation->dice = 0;
    if (simulation->earlier_dice / done > UMP_MOST_SIMULATED_DICE)
        ump_turn_fail(&odds->turn, UMP_ERROR_LIMIT,
                      "would throw more than the limit of %g billion dice. Simulate fewer trials",
                      UMP_MOST_SIMULATED_DICE / 1e9);
    else
        ump_odds_progress(odds, done);
}

/* The basis and the house values gather over all the rulings. */
static bool rule_from(struct simulation *simulation, const int start[UMP_MOST_STATE])
{
    ump_turn *turn = &simulation->odds->turn;
    memcpy(turn->state, start, sizeof turn->state);
    turn->face_count = 0;
    ump_turn_run(turn);
    count_dice(simulation, turn->face_count + (long long)(turn->script_work / OPERATIONS_TO_A_DIE));
    turn->script_work = 0;
    return turn->status == UMP_RESOLVED;
}

/* Where a fight stands between rounds. */
typedef union position {
    struct {
        int lost[UMP_SIDES];
        int carried[UMP_MOST_STATE];
    };
    int row[UMP_SIDES + UMP_MOST_STATE];
} position;

/* Fights rounds until one changes something, and returns how many that took: 0 in stalemate. */
static int fight_until_change(struct simulation *simulation, position *now, int most)
{
    const ump_fight *fight = &simulation->fight;
    ump_turn *turn = &simulation->odds->turn;
    if (ump_states_find(&simulation->stalemates, now->row) >= 0)
        return 0;
    int survivors[UMP_SIDES];
    for (int side = 0; side < UMP_SIDES; side++)
        survivors[side] = fight->strengths[side] - now->lost[side];
    turn->survivors = survivors;

    int rounds = 1;
    position next = *now;
    for (; rounds <= STALEMATE_ROUNDS && rule_from(simulation, now->carried); rounds++) {
        ump_fight_add_losses(fight, turn->state, next.lost);
        ump_fight_carry(fight, turn->state, next.carried);
        int states[UMP_SIDES];
        ump_fight_states(fight, turn->state, states);
        if (memcmp(next.row, now->row, sizeof next.row) != 0 || !ump_both_hold(states))
            break;
    }
    turn->survivors = NULL;
    if (turn->status == UMP_RESOLVED && rounds <= STALEMATE_ROUNDS) {
        if (rounds <= most)
            *now = next;
        return rounds;
    }
    if (turn->status == UMP_NOT_ALLOWED)
        turn->status = UMP_RESOLVED;
    if (ump_states_intern(&simulation->stalemates, now->row) < 0)
        ump_turn_fail(turn, UMP_ERROR_MEMORY, "out of memory");
    return 0;
}

static void fight_to_finish(struct simulation *simulation, int outcome[UMP_FIGHT_FIELDS])
{
    ump_odds *odds = simulation->odds;
    const ump_fight *fight = &simulation->fight;
    int limit = odds->options.rounds ? odds->options.rounds : INT_MAX - STALEMATE_ROUNDS;
    position now = {.row = {0}};
    int states[UMP_SIDES] = {UMP_HOLDS, UMP_HOLDS};
    ump_ending undecided = UMP_ROUND_LIMIT;
    int rounds = 0;
    while (ump_both_hold(states) && rounds < limit && !ump_fight_is_over(fight, now.lost)) {
        int fought = fight_until_change(simulation, &now, limit - rounds);
        if (fought == 0) {
            undecided = UMP_STALEMATE;
            break;
        }
        if (fought <= limit - rounds)
            ump_fight_states(fight, odds->turn.state, states);
        rounds += ump_min(fought, limit - rounds);
    }
    ump_fight_outcome(fight, now.lost, states, undecided, outcome);
    odds->rounds += rounds;
    ump_sample_add(&odds->rounds_fought, rounds, 1);
}

static bool count_trial(struct simulation *simulation)
{
    static const int start[UMP_MOST_STATE] = {0};
    ump_odds *odds = simulation->odds;
    int fight_outcome[UMP_FIGHT_FIELDS];
    if (odds->options.finish) {
        fight_to_finish(simulation, fight_outcome);
    } else if (simulation->replays_tallies) {
        ump_tally_log_replay(&simulation->tally_log, &odds->turn.dice->generator, odds->turn.state);
        count_dice(simulation, simulation->tally_log.dice);
    } else {
        rule_from(simulation, start);
    }
    if (odds->turn.status != UMP_RESOLVED)
        return false;

    int index =
        ump_states_intern(&odds->outcomes, odds->options.finish ? fight_outcome : odds->turn.state);
    if (index < 0)
        ump_turn_fail(&odds->turn, UMP_ERROR_MEMORY, "out of memory");
    else if (index == UMP_MOST_OUTCOMES)
        ump_turn_fail(&odds->turn, UMP_ERROR_LIMIT, "has more than %d different outcomes", index);
    else
        odds->outcomes.chances[index].p++;
    return odds->turn.status == UMP_RESOLVED;
}

void ump_odds_simulate(ump_odds *odds)
{
    double trials = (double)odds->options.trials;
    ump_dice dice = {.source = UMP_SEEDED, .generator = ump_generator_seeded(odds->options.seed)};
    struct simulation simulation = {.odds = odds, .stalemates.width = UMP_SIDES + UMP_MOST_STATE};
    odds->turn.dice = &dice;
    if (odds->options.finish)
        simulation.fight = ump_fight_of(odds);
    else
        simulation.replays_tallies = log_tallies(&odds->turn, &simulation.tally_log);
    simulation.trial = 1;
    while (simulation.trial <= odds->options.trials && count_trial(&simulation))
        simulation.trial++;
    odds->turn.dice = NULL;
    ump_states_free(&simulation.stalemates);

    for (int i = 0; i < odds->outcomes.count; i++)
        odds->outcomes.chances[i] = ump_inexact(odds->outcomes.chances[i].p / trials);
    odds->rounds /= trials;
}
