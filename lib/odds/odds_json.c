#include "odds/odds_json.h"

#include "odds/fight.h"
#include "odds/interval.h"

static json_t *pair_json(const double interval[2])
{
    return json_pack("[ff]", interval[0], interval[1]);
}

static json_t *interval_json(const ump_odds *odds, double p)
{
    double interval[2];
    ump_odds_interval(odds, p, interval);
    return pair_json(interval);
}

static json_t *mean_interval_json(const ump_odds *odds, int field)
{
    double interval[2];
    ump_odds_mean_interval(odds, field, interval);
    return pair_json(interval);
}

static json_t *outcomes_json(const ump_odds *odds)
{
    json_t *outcomes = json_array();
    for (int i = 0; i < odds->outcomes.count; i++) {
        ump_chance chance = odds->outcomes.chances[i];
        json_t *outcome = json_object();
        ump_json_set(
            &outcome, "outcome",
            ump_outcome_json(odds->fields, odds->field_count, ump_states_row(&odds->outcomes, i)));
        ump_json_set(&outcome, "probability", json_real(chance.p));
        if (chance.denominator) {
            ump_text fraction = {0};
            ump_write_fraction(chance, &fraction);
            ump_json_set(&outcome, "fraction", ump_json_from_text(&fraction));
        }
        if (odds->options.trials)
            ump_json_set(&outcome, "interval", interval_json(odds, chance.p));
        ump_json_push(&outcomes, outcome);
    }
    return outcomes;
}

json_t *ump_means_json(const ump_odds *odds, bool as_intervals)
{
    json_t *means = json_object();
    for (int i = 0; i < odds->field_count; i++) {
        if (!ump_odds_has_mean(odds, i))
            continue;
        ump_json_set(&means, odds->fields[i].spec.name,
                     as_intervals ? mean_interval_json(odds, i)
                                  : json_real(ump_odds_mean(odds, i)));
    }
    return means;
}

json_t *ump_finish_json(const ump_odds *odds)
{
    double chances[UMP_ENDINGS];
    ump_fight_endings(odds, chances);
    json_t *finish = json_object();
    json_t *intervals = json_object();
    for (int i = 0; i < UMP_ENDINGS; i++) {
        ump_json_set(&finish, ump_ending_options[i].name, json_real(chances[i]));
        if (odds->options.trials)
            ump_json_set(&intervals, ump_ending_options[i].name, interval_json(odds, chances[i]));
    }
    ump_json_set(&finish, "expected_rounds", json_real(odds->rounds));
    ump_json_set_text(&finish, "morale", ump_fight_morale_note(&odds->request));
    if (!odds->options.trials) {
        json_decref(intervals);
        return finish;
    }
    double interval[2];
    ump_odds_rounds_interval(odds, interval);
    ump_json_set(&intervals, "expected_rounds", pair_json(interval));
    ump_json_set(&finish, "intervals", intervals);
    return finish;
}

void ump_method_json(json_t **reply, const ump_odds_options *options)
{
    ump_json_set_text(reply, "method", options->trials ? "simulated" : "exact");
    if (!options->trials)
        return;
    ump_json_set(reply, "trials", json_integer((json_int_t)options->trials));
    ump_json_set(reply, "seed", ump_seed_json(options->seed));
    ump_json_set(reply, "confidence", json_real(0.95));
}

json_t *ump_odds_json(const ump_odds *odds)
{
    json_t *reply = ump_turn_json(&odds->turn, odds->request.action);
    ump_method_json(&reply, &odds->options);
    ump_json_set(&reply, "mean", ump_means_json(odds, false));
    if (odds->options.trials)
        ump_json_set(&reply, "mean_interval", ump_means_json(odds, true));
    if (odds->options.finish && odds->turn.status == UMP_RESOLVED)
        ump_json_set(&reply, "finish", ump_finish_json(odds));
    ump_json_set(&reply, "outcomes", outcomes_json(odds));
    ump_json_set(&reply, "steps", ump_steps_json(&odds->setup));
    return reply;
}
