/* For the suites that rule on a user's charts under `crt`. */
#ifndef TESTS_CHART_COMBATS_H
#define TESTS_CHART_COMBATS_H

#include "loading.h"

typedef struct combat_case {
    const char *chart, *request, *faces, *verdict;
} combat_case;

typedef struct refusal {
    const char *chart, *says;
} refusal;

static inline void assert_verdict(const ump_rules *rules, const char *line, const char *faces,
                                  const char *verdict)
{
    json_t *ruling = ruling_json(rules, line, faces);
    ck_assert_str_eq(text_at(ruling, json_at(ruling, "error") ? "error.message" : "verdict"),
                     verdict);
    ck_assert_msg(!json_array_size(json_at(ruling, "unused_dice")), "dice are left over");
    json_decref(ruling);
}

/* The case must also hold for the chart as it is written out. */
static inline void assert_combat(combat_case each)
{
    char line[200];
    (void)snprintf(line, sizeof line, "combat %s", each.request);
    ump_rules *rules = with_chart(open_rules("crt"), "results", each.chart);
    assert_verdict(rules, line, each.faces, each.verdict);
    char *written = ump_rules_render_chart(rules, "results", UMP_CSV, NULL);
    rules = with_chart(rules, "results", written);
    assert_verdict(rules, line, each.faces, each.verdict);
    ump_free(written);
    ump_rules_free(rules);
}

static inline void assert_chart_refused(refusal each)
{
    scratch_file("mine.csv", each.chart);
    assert_refused("check mine.csv --ruleset crt", each.says);
}

#endif
