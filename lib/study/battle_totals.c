#include "study/battle_totals.h"

#include "odds/interval.h"

#include <stdlib.h>

const ump_battle_measure ump_battle_measures[UMP_BATTLE_MEASURES] = {
    {"wins", 0},   {"wins", 1},   {"draws", -1},
    {"losses", 0}, {"losses", 1}, {"winner_keeps_half", -1},
    {"turns", -1}};

const char *const ump_unit_facts[UMP_UNIT_FACTS] = {"attacks", "moves", "inflicted", "lost",
                                                    "destroyed"};

bool ump_battle_totals_init(ump_battle_totals *totals, const ump_position *start)
{
    *totals = (ump_battle_totals){.unit_count = start->unit_count,
                                  .last_turn = ump_last_turn(start->scenario)};
    totals->lengths = calloc((size_t)totals->last_turn + 1, sizeof *totals->lengths);
    totals->units = calloc((size_t)totals->unit_count, sizeof *totals->units);
    return totals->lengths && totals->units;
}

void ump_battle_totals_free(ump_battle_totals *totals)
{
    free(totals->lengths);
    free(totals->units);
}

static double measure_of(const ump_playout *playout, int measure)
{
    int side = ump_battle_measures[measure].side;
    switch (measure - ump_max(side, 0)) {
    case UMP_WINS_MEASURE:
        return playout->winner == side;
    case UMP_DRAWS_MEASURE:
        return playout->winner == UMP_DRAW;
    case UMP_LOSSES_MEASURE:
        return playout->losses[side];
    case UMP_KEEPS_HALF_MEASURE:
        return playout->winner != UMP_DRAW && playout->losses[playout->winner] <= 0.5;
    default:
        return playout->turns;
    }
}

static void add_value(ump_measured *measured, double value)
{
    ump_sample_add(&measured->sample, value, 1);
    measured->sum += value;
}

static void add_game(ump_some_games *games, int number)
{
    if (games->count++ == 0)
        games->first = number;
}

void ump_count_playout(ump_battle_totals *totals, const ump_playout *playout,
                       const ump_playout *base)
{
    int number = ++totals->games;
    bool has_changed = playout->orders != base->orders;
    for (int i = 0; i < UMP_BATTLE_MEASURES; i++) {
        double difference = measure_of(playout, i) - measure_of(base, i);
        add_value(&totals->measures[i], measure_of(playout, i));
        add_value(&totals->differences[i], difference);
        has_changed |= difference != 0;
    }
    if (has_changed)
        add_game(&totals->changed, number);
    add_game(&totals->ends[playout->end][playout->winner], number);
    add_game(&totals->lengths[playout->turns], number);
    for (int unit = 0; unit < totals->unit_count; unit++)
        for (int fact = 0; fact < UMP_UNIT_FACTS; fact++)
            totals->units[unit][fact] += playout->units[unit][fact];
    totals->orders += playout->orders;
    totals->basis |= playout->basis;
}

static ump_estimate estimate_within(const ump_measured *measured, double least, double most)
{
    ump_estimate estimate = {.mean = measured->sum / measured->sample.count};
    ump_bounded_interval(measured->sample, least, most, estimate.interval);
    estimate.interval[0] = fmin(estimate.interval[0], estimate.mean);
    estimate.interval[1] = fmax(estimate.interval[1], estimate.mean);
    return estimate;
}

/* Every measure but the length is a share. */
static double least_of(int measure)
{
    return measure == UMP_TURNS_MEASURE;
}

static double most_of(const ump_battle_totals *totals, int measure)
{
    return measure == UMP_TURNS_MEASURE ? totals->last_turn : 1;
}

ump_estimate ump_estimate_measure(const ump_battle_totals *totals, int measure)
{
    return estimate_within(&totals->measures[measure], least_of(measure), most_of(totals, measure));
}

ump_estimate ump_estimate_difference(const ump_battle_totals *totals, const ump_battle_totals *base,
                                     int measure)
{
    return estimate_within(&totals->differences[measure],
                           least_of(measure) - most_of(base, measure),
                           most_of(totals, measure) - least_of(measure));
}
