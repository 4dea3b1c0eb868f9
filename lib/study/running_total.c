#include "study/running_total.h"

#include <math.h>
#include <string.h>

static long long weigh(const ump_running_total *total, const int *pair, bool is_swapped)
{
    return (long long)total->weights[is_swapped] * pair[0] +
           (long long)total->weights[!is_swapped] * pair[1];
}

static void convolve(ump_running_total *total, const ump_states *odds, bool is_swapped,
                     long long least, int span)
{
    double part[UMP_WIDEST_EXACT_TOTAL] = {0};
    double sum[UMP_WIDEST_EXACT_TOTAL] = {0};
    for (int i = 0; i < odds->count; i++)
        part[weigh(total, ump_states_row(odds, i), is_swapped) - least] += odds->chances[i].p;
    for (int step = 0; step <= span; step++)
        for (int i = 0; i < total->width; i++)
            sum[i + step] += total->chances[i] * part[step];
    memcpy(total->chances, sum, sizeof sum);
    total->least += least;
    total->width += span;
}

void ump_add_to_total(ump_running_total *total, const int result[2], const ump_states *odds,
                      bool is_swapped)
{
    long long actual = weigh(total, result, is_swapped);
    long long least = actual;
    long long most = actual;
    double mean = 0;
    for (int i = 0; i < odds->count; i++) {
        long long value = weigh(total, ump_states_row(odds, i), is_swapped);
        least = value < least ? value : least;
        most = value > most ? value : most;
        mean += odds->chances[i].p * (double)value;
    }
    for (int i = 0; i < odds->count; i++) {
        double gap = (double)weigh(total, ump_states_row(odds, i), is_swapped) - mean;
        total->variance += odds->chances[i].p * gap * gap;
    }
    total->actual += actual;
    total->mean += mean;
    if (total->width && total->width + most - least <= UMP_WIDEST_EXACT_TOTAL)
        convolve(total, odds, is_swapped, least, (int)(most - least));
    else
        total->width = 0;
}

double ump_chance_of_gap(const ump_running_total *total)
{
    static const double rounding = 1e-7;
    double gap = fabs((double)total->actual - total->mean);
    if (gap < rounding)
        return 1;
    /* Totals are whole numbers, so the normal curve is cut half a step short. */
    if (!total->width)
        return gap <= 0.5 ? 1 : erfc((gap - 0.5) / sqrt(2 * total->variance));
    double chance = 0;
    for (int i = 0; i < total->width; i++)
        if (fabs((double)(total->least + i) - total->mean) >= gap - rounding)
            chance += total->chances[i];
    return fmin(chance, 1);
}
