/* An order with one ruling is carried out on a clone for each outcome in that ruling's exact odds.
 * Any other is carried out with twelve sets of dice, in which each die shows each face as often as
 * it should. */
#include "play/foresight.h"

#include "odds/explore.h"
#include "play/attempt.h"

enum { MIDDLING = UMP_SAMPLES, MOST_OUTCOMES = 2 * UMP_SAMPLES, MOST_PHASES = 4 * UMP_MOST_PHASES };

/* In operations. Odds that take more are slower than the samples. */
#define ODDS_BUDGET 2e5

int ump_fitness(const ump_position *position, const ump_unit *unit)
{
    static const int percents[UMP_STATES] = {
        [UMP_HOLDS] = 100, [UMP_DISORGANIZED] = 88, [UMP_RETREATS] = 80, [UMP_ROUTED] = 45};
    if (ump_is_out(unit))
        return 0;
    int waiting = position->scenario->plan->waiting_losses;
    long long left = unit->strength - (waiting < 0 ? 0 : ump_given_or(unit->traits[waiting], 0));
    return (int)((unit->full ? UMP_ALL * left / unit->full : UMP_ALL) * percents[unit->state] /
                 100);
}

bool ump_foresight_init(ump_foresight *foresight)
{
    *foresight = (ump_foresight){
        .lister = ump_referee_new(UMP_SILENT, NULL),
        .trial = ump_referee_new(UMP_SILENT, NULL),
        .sequels = {ump_referee_new(UMP_SILENT, NULL), ump_referee_new(UMP_SILENT, NULL)}};
    ump_generator shuffler = ump_generator_seeded(1);
    for (int die = 0; die < UMP_SAMPLED_DICE; die++) {
        unsigned char *twelfths = foresight->twelfths[die];
        for (int i = 0; i < UMP_SAMPLES; i++) {
            int other = ump_generator_below(&shuffler, (uint32_t)i + 1);
            twelfths[i] = twelfths[other];
            twelfths[other] = (unsigned char)i;
        }
    }
    return foresight->lister && foresight->trial && foresight->sequels[0] && foresight->sequels[1];
}

void ump_foresight_free(ump_foresight *foresight)
{
    ump_referee_free(foresight->lister);
    ump_referee_free(foresight->trial);
    ump_referee_free(foresight->sequels[0]);
    ump_referee_free(foresight->sequels[1]);
    ump_states_free(&foresight->outcomes);
}

/* Only a script's fault has a place. */
static const ump_stop *script_fault(const ump_turn *turn)
{
    return turn->status == UMP_FAILED && turn->stop.place.length ? &turn->stop : NULL;
}

bool ump_goes_well(ump_foresight *foresight, const ump_referee *referee)
{
    const ump_stop *fault = script_fault(&referee->turn);
    if (!fault && referee->aide && referee->aides_work > UMP_ACTION_BUDGET)
        fault = script_fault(&referee->aide->turn);
    if (ump_referee_lacks_memory(referee) || referee->offers.failed) {
        foresight->trouble = UMP_NO_MEMORY;
    } else if (fault && !foresight->trouble) {
        foresight->trouble = UMP_SCRIPT_FAILS;
        foresight->fault = fault;
    }
    return !foresight->trouble;
}

ump_order_list *ump_gather_offers(ump_foresight *foresight, const ump_position *position, int first,
                                  int end, int least_score)
{
    ump_referee *lister = foresight->lister;
    if (!foresight->trouble) {
        ump_begin_offers(lister, position, least_score);
        for (int unit = first; unit < end; unit++)
            ump_add_offers(lister, unit);
        ump_end_offers(lister);
    }
    if (!ump_goes_well(foresight, lister))
        ump_list_clear(&lister->offers, position->scenario);
    return &lister->offers;
}

static int throw_die(void *context, int lowest, int highest, const char *thrower)
{
    (void)thrower;
    ump_foresight *foresight = context;
    const unsigned char *twelfths = foresight->twelfths[foresight->thrown++ % UMP_SAMPLED_DICE];
    int twelfth = foresight->sample == MIDDLING ? 4 + twelfths[0] % 4 : twelfths[foresight->sample];
    return lowest + (int)((highest - lowest + 1LL) * (2 * twelfth + 1) / (2LL * UMP_SAMPLES));
}

static void take_sample(ump_foresight *foresight, int sample)
{
    foresight->sample = sample;
    foresight->thrown = 0;
}

static bool carry_out(ump_foresight *foresight, ump_referee *referee, const ump_position *position,
                      ump_order *order)
{
    ump_dice dice = {.source = UMP_CALLBACK, .throw_die = throw_die, .context = foresight};
    if (foresight->trouble)
        return false;
    ump_status status = ump_attempt(referee, position, order, &dice);
    return ump_goes_well(foresight, referee) && status == UMP_RESOLVED;
}

bool ump_try_out(ump_foresight *foresight, const ump_position *position, ump_order *order)
{
    take_sample(foresight, MIDDLING);
    return carry_out(foresight, foresight->trial, position, order);
}

/* The futures of one order, as they are added up. */
struct futures {
    ump_foresight *foresight;
    const ump_scales *scales;
    const ump_position *start;
    const ump_order *order;
    ump_horizon horizon;
    long long worths[2], weight;
};

/* Some rules take off losses, or throw for them, only when the phase ends. */
static const ump_position *go_to_horizon(const struct futures *futures, const ump_position *now)
{
    ump_foresight *foresight = futures->foresight;
    int phases = futures->horizon == UMP_END_OF_PHASE ? 1 : MOST_PHASES;
    for (int i = 0; i < phases && now->turn <= futures->start->turn + 1; i++) {
        ump_referee *referee = foresight->sequels[i % 2];
        ump_order next;
        ump_order_init(&next, now->scenario, now->scenario->plan->next_verb);
        if (ump_given(now->winner) || !carry_out(foresight, referee, now, &next))
            break;
        now = &referee->play.now;
    }
    return now;
}

static void add_future(struct futures *futures, const ump_position *after, int weight)
{
    const ump_position *end = go_to_horizon(futures, after);
    for (int i = 0; i < futures->start->unit_count; i++) {
        const ump_unit *unit = &end->units[i];
        int worth = ump_share_of(futures->scales->worths[i], ump_fitness(end, unit));
        futures->worths[unit->side] += (long long)weight * worth;
    }
    if (ump_given(end->winner) && end->winner != UMP_DRAW)
        futures->worths[end->winner] += (long long)weight * futures->scales->victory;
    futures->weight += weight;
}

/* Of the request at which the trial has stopped for dice. */
static bool work_out_odds(ump_foresight *foresight)
{
    const ump_request *request = &foresight->trial->asked;
    const int start[UMP_MOST_STATE] = {0};
    ump_states_free(&foresight->outcomes);
    foresight->outcomes = (ump_states){.width = request->action->outcome_width};
    ump_turn turn = {0};
    ump_explorer explorer;
    ump_turn_start(&turn, request, NULL);
    ump_explorer_init(&explorer, &turn, (1U << foresight->outcomes.width) - 1,
                      &foresight->outcomes);
    explorer.exact.spreads.budget = ODDS_BUDGET;
    bool is_solved = ump_explore(&explorer, start);
    if (turn.status == UMP_FAILED && turn.stop.code == UMP_ERROR_MEMORY)
        foresight->trouble = UMP_NO_MEMORY;
    ump_explorer_free(&explorer);
    ump_turn_free(&turn);
    return is_solved && foresight->outcomes.count <= MOST_OUTCOMES;
}

/* Each outcome is given as an umpire would give it. Not every order can take one. */
static bool add_outcomes(struct futures *futures)
{
    ump_foresight *foresight = futures->foresight;
    const ump_action_def *action = ump_verb_of(futures->order)->action;
    ump_order *order = &foresight->order;
    int setting_count = order->setting_count;
    for (int i = 0; i < foresight->outcomes.count; i++) {
        const int *outcome = ump_states_row(&foresight->outcomes, i);
        order->setting_count = setting_count;
        for (int field = 0; field < action->field_count; field++)
            if (ump_given(outcome[action->fields[field].slot]))
                ump_add_setting(order, UMP_GIVEN_OUTCOME, (size_t)field,
                                outcome[action->fields[field].slot]);
        if (!ump_try_out(foresight, futures->start, order) || foresight->trial->ruling_count != 1)
            return false;
        add_future(futures, &foresight->trial->play.now,
                   (int)lround(UMP_ALL * foresight->outcomes.chances[i].p));
    }
    return true;
}

static bool add_samples(struct futures *futures)
{
    ump_foresight *foresight = futures->foresight;
    futures->worths[0] = futures->worths[1] = futures->weight = 0;
    for (int sample = 0; sample < UMP_SAMPLES && (!sample || foresight->thrown); sample++) {
        take_sample(foresight, sample);
        if (!futures->order) {
            add_future(futures, futures->start, 1);
            continue;
        }
        foresight->order = *futures->order;
        if (carry_out(foresight, foresight->trial, futures->start, &foresight->order))
            add_future(futures, &foresight->trial->play.now, 1);
    }
    return futures->weight > 0;
}

static bool add_futures(struct futures *futures)
{
    ump_foresight *foresight = futures->foresight;
    ump_referee *trial = foresight->trial;
    if (!futures->order || futures->horizon != UMP_END_OF_PHASE || foresight->trouble)
        return add_samples(futures);
    foresight->order = *futures->order;
    ump_status status = ump_attempt(trial, futures->start, &foresight->order, NULL);
    if (!ump_goes_well(foresight, trial) || (status != UMP_RESOLVED && status != UMP_NEEDS_DICE))
        return false;
    bool has_odds = status == UMP_NEEDS_DICE && trial->stopped_in_asked &&
                    trial->asked.action == trial->verb->action && work_out_odds(foresight);
    return (has_odds && add_outcomes(futures) && futures->weight) || add_samples(futures);
}

bool ump_expect(ump_foresight *foresight, const ump_scales *scales, const ump_position *position,
                const ump_order *order, ump_horizon horizon, int worths[2])
{
    struct futures futures = {foresight, scales, position, order, horizon, {0, 0}, 0};
    if (!add_futures(&futures))
        return false;
    for (int side = 0; side < 2; side++)
        worths[side] = (int)(futures.worths[side] / futures.weight);
    return true;
}
