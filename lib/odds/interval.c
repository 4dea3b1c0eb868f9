/* Gaffke's interval. Each end supposes one more trial at that extreme, and is a quantile of the
 * trials' mean under random weights. For a chance it is Clopper and Pearson's interval. Unlike a
 * multiple of the standard error, it allows for skew and for results too rare to have been seen. */
#include "odds/interval.h"

#include "odds/fight.h"

#define Z_95 1.959963984540054

void ump_sample_add(ump_sample *sample, double value, double count)
{
    double before = sample->count;
    sample->least = before ? fmin(sample->least, value) : value;
    sample->most = before ? fmax(sample->most, value) : value;
    sample->count += count;

    double gap = value - sample->mean;
    double step = gap / sample->count;
    sample->mean += step * count;
    sample->cubes +=
        gap * step * step * before * count * (before - count) - 3 * step * count * sample->squares;
    sample->squares += gap * step * before * count;
}

/* The weights are Dirichlet's, which gives the weighted mean's first three moments. Its quantile
 * is that of a gamma distribution with the same, by Wilson and Hilferty's cube. */
static double end_towards(ump_sample sample, double extreme, double z)
{
    ump_sample_add(&sample, extreme, 1);
    double n = sample.count;
    if (sample.squares <= 0)
        return sample.mean;
    double variance = sample.squares / (n * (n + 1));
    double deviation = sqrt(variance);
    double skew = 2 * sample.cubes / (n * (n + 1) * (n + 2)) / (variance * deviation);
    double root = z - skew / 6;
    double growth = root * skew / 6;
    return sample.mean + deviation * root * (1 + growth + growth * growth / 3);
}

void ump_bounded_interval(ump_sample sample, double least, double most, double interval[2])
{
    interval[0] = fmin(fmax(end_towards(sample, least, -Z_95), least), sample.mean);
    interval[1] = fmax(fmin(end_towards(sample, most, Z_95), most), sample.mean);
}

void ump_chance_interval(double p, double trials, double interval[2])
{
    ump_sample sample = {0};
    p = fmin(p, 1); /* a sum of chances may be rounded past it */
    if (p > 0)
        ump_sample_add(&sample, 1, p * trials);
    if (p < 1)
        ump_sample_add(&sample, 0, (1 - p) * trials);
    ump_bounded_interval(sample, 0, 1, interval);
    interval[0] = fmin(interval[0], p);
    interval[1] = fmax(interval[1], p);
}

/* The true extremes would be of no use: among a million dice, all sixes is possible. So we look as
 * far again beyond the results as they are spread, or if they are all alike, as they are large. */
static void interval_of_mean(ump_sample sample, double least, double most, double interval[2])
{
    double spread = sample.most - sample.least;
    double reach = fmax(spread > 0 ? spread : fabs(sample.mean), 1);
    ump_bounded_interval(sample, fmax(sample.least - reach, fmin(least, sample.least)),
                         fmin(sample.most + reach, fmax(most, sample.most)), interval);
}

void ump_odds_mean_interval(const ump_odds *odds, int field, double interval[2])
{
    double mean = ump_odds_mean(odds, field);
    interval[0] = interval[1] = mean;
    if (odds->setup.status != UMP_NEEDS_DICE && !odds->options.finish)
        return;
    ump_sample sample = {0};
    for (size_t i = 0; i < ump_odds_count(odds); i++)
        ump_sample_add(&sample, ump_odds_number(odds, i, field),
                       ump_odds_probability(odds, i) * (double)odds->options.trials);
    const ump_spec *spec = &odds->fields[field].spec;
    int most = odds->options.finish ? odds->setup.strengths[field - UMP_FIGHT_LOSSES] : spec->max;
    interval_of_mean(sample, ump_value_number(spec, spec->min), ump_value_number(spec, most),
                     interval);
    interval[0] = fmin(interval[0], mean);
    interval[1] = fmax(interval[1], mean);
}

void ump_odds_rounds_interval(const ump_odds *odds, double interval[2])
{
    interval_of_mean(odds->rounds_fought, 1, odds->options.rounds ? odds->options.rounds : INT_MAX,
                     interval);
}
