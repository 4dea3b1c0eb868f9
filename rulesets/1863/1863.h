/* Kirk Schlesinger's proposed errata (1991) to GMT's 1863, by Richard Berg and Rob Markham. */
#ifndef RULES_1863_H
#define RULES_1863_H

#include <umpire/ruleset.h>

UMP_FIGURES(rules, fire_results_steps, fire_results_d, artillery_most_steps, artillery_close_range,
            map_stagger);

extern const ump_action ump_1863_result, ump_1863_sight;

#endif
