/* A sum of chance results, beside what its parts led one to expect. */
#ifndef UMP_STUDY_RUNNING_TOTAL_H
#define UMP_STUDY_RUNNING_TOTAL_H

#include "odds/states.h"

/* A total that can take more values than this is near enough to a normal one. */
enum { UMP_WIDEST_EXACT_TOTAL = 512 };

typedef struct ump_running_total {
    int weights[2]; /* of the two numbers in each result */
    long long actual;
    double mean, variance;
    long long least;                        /* that the total could be */
    int width;                              /* 0 once there are too many values to keep */
    double chances[UMP_WIDEST_EXACT_TOTAL]; /* of each from the least */
} ump_running_total;

static inline ump_running_total ump_total_of(int first_weight, int second_weight)
{
    return (ump_running_total){
        .weights = {first_weight, second_weight}, .width = 1, .chances = {1}};
}

/* Adds a pair of numbers that came from these odds. If `is_swapped`, both are the other way round.
 */
void ump_add_to_total(ump_running_total *total, const int result[2], const ump_states *odds,
                      bool is_swapped);

/* The chance of a total at least as far from its mean, either way. */
double ump_chance_of_gap(const ump_running_total *total);

#endif
