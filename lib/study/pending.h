/* Finds the wrong odds that come of using a field while its chances are pending. */
#ifndef UMP_STUDY_PENDING_H
#define UMP_STUDY_PENDING_H

#include "odds/odds.h"

/* Works the odds out again with nothing left pending, and returns the operations spent. If they
 * differ, `wrong` says where and why. A case that needs more than `budget` passes unchecked. */
double ump_check_pending(const ump_odds *odds, double budget, ump_text *wrong, ump_error **error);

/* Says which field of a ruling's `state` the odds do not allow, and the likely cause. */
void ump_write_impossible(const ump_odds *odds, const int *state, ump_text *wrong);

#endif
