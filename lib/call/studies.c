/* The public jobs that run a study and report on it. */
#include "render/render.h"
#include "render/report.h"
#include "study/check.h"
#include "study/compare.h"
#include "study/diff.h"
#include "study/self_test.h"

ump_report *ump_compare(const ump_comparison *comparison, const ump_odds_options *options,
                        ump_error **error)
{
    ump_status status = UMP_FAILED;
    json_t *data = ump_compare_json(comparison, options, &status, error);
    ump_report *report = data ? ump_report_new(data, &ump_compare_forms, error) : NULL;
    if (report)
        report->status = status;
    return report;
}

ump_report *ump_diff(const ump_rules *rules, const ump_rules *variant,
                     const ump_diff_options *options, ump_error **error)
{
    json_t *data = ump_diff_json(rules, variant, options, error);
    return data ? ump_report_new(data, &ump_diff_forms, error) : NULL;
}

ump_report *ump_rules_test(const ump_rules *rules, ump_error **error)
{
    json_t *data = ump_self_test_json(rules, error);
    return data ? ump_self_test_report(rules, data, error) : NULL;
}

char *ump_check(const ump_catalog *catalog, const ump_rules *rules, const char *slot,
                const char *name, const char *text, size_t size, ump_format format,
                ump_error **error)
{
    if (!(catalog && name ? ump_check_plain_format(format, "a check", error)
                          : ump_fail_null(error)))
        return NULL;
    ump_file_check check = {.catalog = catalog, .name = name, .before = rules, .slot = slot};
    char *rendering = ump_file_check_run(&check, text, size, error)
                          ? ump_render_check(&check, format, error)
                          : NULL;
    ump_file_check_free(&check);
    return rendering;
}
