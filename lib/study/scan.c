#include "study/scan.h"

#include "study/summary.h"

#include <math.h>
#include <stdlib.h>

/* While the work is light, every step is tried so far out from where the dial stands. Beyond that,
 * and only until the target is met, each stride goes half as far again. */
enum { EVERY_STEP_WITHIN = 48, FARTHEST_STEP = UMP_LONGEST_SWEEP };
#define LIGHT_WORK (UMP_STUDY_BUDGET / 40)

static bool has_outcome(const ump_scan *scan, int probe)
{
    return !isnan(scan->probes[probe].outcome);
}

int ump_side_of_target(const ump_scan *scan, int probe)
{
    double excess = scan->probes[probe].outcome - scan->target;
    return (excess > UMP_NO_CHANGE) - (excess < -UMP_NO_CHANGE);
}

bool ump_passes_target(const ump_scan *scan, int probe)
{
    return scan->is_ordered && probe + 1 < scan->count && has_outcome(scan, probe) &&
           has_outcome(scan, probe + 1) &&
           ump_side_of_target(scan, probe) * ump_side_of_target(scan, probe + 1) < 0;
}

static long long gap_after(const ump_scan *scan, int probe)
{
    return (long long)scan->probes[probe + 1].value - scan->probes[probe].value;
}

bool ump_has_gap_after(const ump_scan *scan, int probe)
{
    return scan->is_ordered && ump_spec_numeric(scan->dial.spec) && probe + 1 < scan->count &&
           gap_after(scan, probe) > ump_spec_scale(scan->dial.spec);
}

static bool is_met(const ump_scan *scan)
{
    for (int i = 0; i < scan->count; i++)
        if (ump_passes_target(scan, i) || (has_outcome(scan, i) && !ump_side_of_target(scan, i)))
            return true;
    return false;
}

/* A search that has found nothing gives up sooner than one that is closing in. */
static bool may_go_on(ump_scan *scan)
{
    scan->ran_out |= scan->inquiry->work > (is_met(scan) ? UMP_INQUIRY_BUDGET : UMP_STUDY_BUDGET);
    return !scan->ran_out && !scan->inquiry->fault;
}

/* False if there is no use in going further the same way. */
static bool try_value(ump_scan *scan, int value)
{
    int place = 0;
    for (int i = 0; i < scan->count; i++) {
        if (scan->probes[i].value == value)
            return !scan->probes[i].is_too_large;
        place += !scan->is_ordered || scan->probes[i].value < value;
    }
    if (!may_go_on(scan))
        return false;
    if (!UMP_RESERVE(scan->probes, scan->capacity, scan->count + 1))
        return ump_fail_memory(&scan->inquiry->fault);
    ump_probe *probe = scan->probes + place;
    memmove(probe + 1, probe, (size_t)(scan->count++ - place) * sizeof *probe);
    *probe = ump_probe_at(scan->inquiry, &scan->dial, value, scan->refusal ? NULL : &scan->refusal);
    return !probe->is_too_large;
}

static bool try_listed(ump_scan *scan, const ump_grid *listed, ump_error **error)
{
    const ump_spec *spec = scan->dial.spec;
    int values[UMP_LONGEST_SWEEP];
    int count = scan->inquiry->planned = listed->rows[0].count - 1;
    for (int i = 0; i < count; i++) {
        if (!ump_value_parse(spec, ump_grid_at(listed, 0, i + 1), &values[i], scan->dial.key,
                             error))
            return false;
        scan->is_ordered &= ump_is_plain_number(spec, values[i]);
    }
    for (int i = 0; i < count; i++)
        try_value(scan, values[i]);
    return true;
}

static void try_options(ump_scan *scan)
{
    scan->is_ordered = false;
    scan->inquiry->planned = scan->dial.spec->max + 1;
    for (int value = 0; value <= scan->dial.spec->max; value++)
        try_value(scan, value);
}

static void try_faces(ump_scan *scan)
{
    for (int way = -1; way <= 1; way += 2)
        for (int faces = scan->dial.value; ump_given(faces);
             faces = ump_step_from(scan->dial.spec, faces, way))
            try_value(scan, faces);
}

static int within_range(const ump_spec *spec, long long value)
{
    return value < spec->min ? spec->min : value > spec->max ? spec->max : (int)value;
}

static void try_numbers(ump_scan *scan)
{
    const ump_spec *spec = scan->dial.spec;
    int step = ump_spec_scale(spec);
    int stands_at = ump_is_plain_number(spec, scan->dial.value) ? scan->dial.value : 0;
    int origin = stands_at - stands_at % step;
    scan->inquiry->planned = 2 * EVERY_STEP_WITHIN;
    try_value(scan, within_range(spec, stands_at));
    origin = within_range(spec, origin);
    bool goes_down = true;
    bool goes_up = try_value(scan, origin);
    for (int steps = 0; (goes_down || goes_up) && steps < FARTHEST_STEP;) {
        bool tries_all = steps < EVERY_STEP_WITHIN && scan->inquiry->work < LIGHT_WORK;
        if (!tries_all && is_met(scan))
            return;
        steps = ump_min(steps + (tries_all ? 1 : ump_max(steps / 2, 1)), FARTHEST_STEP);
        int below = within_range(spec, origin - (long long)steps * step);
        int above = within_range(spec, origin + (long long)steps * step);
        /* What is too large may be small enough further down. */
        if (goes_down)
            try_value(scan, below);
        goes_down = below > spec->min && !scan->ran_out;
        goes_up = goes_up && try_value(scan, above) && above < spec->max;
    }
}

/* A gap in which the target is passed. Failing that it may be met just short of where the odds run
 * out, so any gap at the edge of those will do. -1 if there is none. */
static int gap_to_close(const ump_scan *scan)
{
    bool tries_edges = !is_met(scan);
    for (int i = 0; i + 1 < scan->count; i++)
        if (ump_has_gap_after(scan, i) &&
            (ump_passes_target(scan, i) ||
             (tries_edges && has_outcome(scan, i) != has_outcome(scan, i + 1))))
            return i;
    return -1;
}

static void close_in(ump_scan *scan)
{
    int step = ump_spec_scale(scan->dial.spec);
    for (int gap; (gap = gap_to_close(scan)) >= 0 && may_go_on(scan);) {
        int half = ump_max((int)(gap_after(scan, gap) / step / 2), 1);
        try_value(scan, scan->probes[gap].value + half * step);
    }
}

static bool fail_for_want_of_values(const ump_dial *dial, ump_error **error)
{
    ump_text valid = {0};
    ump_spec_write(dial->spec, &valid);
    ump_fail(error, UMP_ERROR_VALUE, dial->key,
             "needs the values to try, after an = and with commas between. Each is %s",
             ump_text_string(&valid));
    ump_text_end(&valid, error);
    return false;
}

bool ump_scan_run(ump_scan *scan, const ump_grid *listed, ump_error **error)
{
    const ump_dial *dial = &scan->dial;
    scan->is_ordered = true;
    if (listed->rows[0].count > 1) {
        if (!try_listed(scan, listed, error))
            return false;
    } else if (ump_is_switch(dial->spec)) {
        try_options(scan);
    } else if (ump_spec_numeric(dial->spec)) {
        try_numbers(scan);
    } else if (ump_has_steps(dial->spec, dial->value)) {
        try_faces(scan);
    } else {
        return fail_for_want_of_values(dial, error);
    }
    close_in(scan);
    return !scan->inquiry->fault &&
           (scan->count || ump_fail(error, UMP_ERROR_VALUE, dial->key, "has no options to try"));
}

void ump_scan_free(ump_scan *scan)
{
    for (int i = 0; i < scan->count; i++)
        json_decref(scan->probes[i].json);
    free(scan->probes);
    ump_error_free(scan->refusal);
}
