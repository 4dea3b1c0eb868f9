/* A report is its JSON. The other formats are drawn from that, so that no two can disagree. */
#ifndef UMP_RENDER_REPORT_H
#define UMP_RENDER_REPORT_H

#include "base/grid.h"
#include "io/json.h"

#include <umpire/report.h>

typedef struct ump_report_forms {
    void (*text)(json_t *data, ump_text *text);
    void (*table)(json_t *data, ump_grid *grid);
    void (*html)(json_t *data, ump_text *text);
} ump_report_forms;

struct ump_report {
    json_t *data;
    ump_status status;
    const ump_report_forms *forms; /* or else NULL, and `text` is ready written */
    char *text;
    char *brief; /* of a step in a game, or NULL */
};

extern const ump_report_forms ump_compare_forms, ump_diff_forms;

/* Takes over `data`, which may be NULL for want of memory. */
ump_report *ump_report_new(json_t *data, const ump_report_forms *forms, ump_error **error);

/* A report that is ready written. Takes over `data` and `text`. */
ump_report *ump_text_report(json_t *data, ump_status status, ump_text *text, ump_error **error);

/* Takes over `data`, as ump_self_test_json made it. */
ump_report *ump_self_test_report(const ump_rules *rules, json_t *data, ump_error **error);

#endif
