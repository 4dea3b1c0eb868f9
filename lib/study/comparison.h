/* The cases and sweeps of a comparison, as they are gathered. */
#ifndef UMP_STUDY_COMPARISON_H
#define UMP_STUDY_COMPARISON_H

#include "base/grid.h"
#include "study/against.h"

#include <umpire/compare.h>

/* The cells in a row of `cases`. */
enum { UMP_CASE_NAME, UMP_CASE_ACTION, UMP_CASE_WORDS };

struct ump_comparison {
    const ump_rules *rules[UMP_MOST_CASES];
    ump_rules *owned[UMP_MOST_CASES]; /* those that were made for a case */
    ump_grid cases;
    ump_grid sweeps; /* each row is a key and its values */
};

/* The first case, which the comparison must have. It lasts until another is added. */
ump_against_base ump_comparison_base(const ump_comparison *comparison, const ump_catalog *catalog);

bool ump_comparison_add_against(ump_comparison *comparison, ump_against *against,
                                ump_error **error);

#endif
