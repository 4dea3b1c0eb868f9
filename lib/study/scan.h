/* Probes one dial at enough values to show where an outcome meets a target. It does not suppose
 * that the outcome only rises or only falls. */
#ifndef UMP_STUDY_SCAN_H
#define UMP_STUDY_SCAN_H

#include "study/inquiry.h"

typedef struct ump_scan {
    ump_inquiry *inquiry;
    ump_dial dial;
    double target;
    ump_probe *probes; /* from the lowest value, or as listed if the values have no order */
    int count, capacity;
    bool is_ordered;
    bool ran_out;       /* of the work that a study may take */
    ump_error *refusal; /* of the first value that was refused */
} ump_scan;

/* Tries the values in the first row of `listed`, after its key, or else chooses some. Then it
 * closes in on the target. */
bool ump_scan_run(ump_scan *scan, const ump_grid *listed, ump_error **error);

/* Whether a probe is below the target, on it or above it: -1, 0 or 1. It must have an outcome. */
int ump_side_of_target(const ump_scan *scan, int probe);

/* Whether the outcome passes the target between this probe and the next. */
bool ump_passes_target(const ump_scan *scan, int probe);

/* Whether a whole step between this probe and the next was not tried. */
bool ump_has_gap_after(const ump_scan *scan, int probe);

void ump_scan_free(ump_scan *scan);

#endif
