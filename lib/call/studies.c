/* The public jobs that run a study and report on it. */
#include "call/studies.h"

#include "render/render.h"
#include "render/report.h"
#include "study/check.h"
#include "study/command_line.h"
#include "study/compare.h"
#include "study/diff.h"
#include "study/self_test.h"

ump_report *ump_compare_part(const ump_comparison *comparison, const ump_odds_options *options,
                             const ump_part *part, ump_error **error)
{
    ump_status status = UMP_FAILED;
    json_t *data = ump_compare_json(comparison, options, part, &status, error);
    ump_report *report = data ? ump_report_new(data, &ump_compare_forms, error) : NULL;
    if (report)
        report->status = status;
    return report;
}

ump_report *ump_compare(const ump_comparison *comparison, const ump_odds_options *options,
                        ump_error **error)
{
    return ump_compare_part(comparison, options, NULL, error);
}

ump_report *ump_diff(const ump_rules *rules, const ump_rules *variant,
                     const ump_diff_options *options, ump_error **error)
{
    json_t *data = ump_diff_json(rules, variant, options, error);
    return data ? ump_report_new(data, &ump_diff_forms, error) : NULL;
}

ump_report *ump_report_diff(const ump_rules *rules, const ump_change_list *in_force,
                            ump_against *against, const ump_diff_options *options,
                            ump_error **error)
{
    ump_diff_options named;
    if (!ump_read_options(&named, sizeof named, options, error))
        return NULL;
    ump_text tail = {0};
    if (!against->other_rules)
        ump_write_against_options(in_force, &against->changes, &tail);
    named.size = sizeof named;
    if (!named.name)
        named.name = ump_text_string(&against->name);
    if (!named.command_tail && tail.length)
        named.command_tail = ump_text_string(&tail);

    ump_rules *variant = NULL;
    if (tail.failed || against->name.failed)
        ump_fail_memory(error);
    else
        variant = ump_against_take_rules(against, rules, error);
    ump_report *report = variant ? ump_diff(rules, variant, &named, error) : NULL;
    ump_rules_free(variant);
    ump_text_free(&tail);
    return report;
}

ump_report *ump_diff_against(const ump_rules *rules, const ump_changes *changes,
                             const char *against, const ump_diff_options *options,
                             ump_error **error)
{
    if (!rules || !against) {
        ump_fail_null(error);
        return NULL;
    }
    ump_change_list in_force = {0};
    ump_rules *changed = NULL;
    if (!ump_change_list_read(&in_force, changes, error))
        rules = NULL;
    else if (!ump_change_list_is_empty(&in_force))
        rules = changed = ump_stack_changes(rules, &in_force, error);

    ump_against read = {0};
    ump_against_base base = {.rules = rules, .sees_files = true};
    ump_report *report = rules && ump_against_read(&read, &base, against, error)
                             ? ump_report_diff(rules, &in_force, &read, options, error)
                             : NULL;
    ump_against_free(&read);
    ump_rules_free(changed);
    ump_change_list_free(&in_force);
    return report;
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
