#include "render/report.h"

#include "io/csv_write.h"

#include <stdlib.h>

ump_report *ump_report_new(json_t *data, const ump_report_forms *forms, ump_error **error)
{
    ump_report *report = data ? malloc(sizeof *report) : NULL;
    if (!report) {
        json_decref(data);
        ump_fail_memory(error);
        return NULL;
    }
    *report = (ump_report){data, UMP_RESOLVED, forms, NULL, NULL};
    return report;
}

ump_report *ump_text_report(json_t *data, ump_status status, ump_text *text, ump_error **error)
{
    char *written = ump_text_take(text, error);
    ump_report *report = written ? ump_report_new(data, NULL, error) : NULL;
    if (!written)
        json_decref(data);
    if (!report) {
        ump_free(written);
        return NULL;
    }
    report->status = status;
    report->text = written;
    return report;
}

ump_status ump_report_status(const ump_report *report)
{
    return report ? report->status : UMP_FAILED;
}

const char *ump_report_verdict(const ump_report *report)
{
    return ump_json_text(report ? report->data : NULL, "verdict");
}

const char *ump_report_step(const ump_report *report, size_t index)
{
    json_t *step = json_array_get(json_object_get(report ? report->data : NULL, "steps"), index);
    return step ? ump_json_text(step, "text") : NULL;
}

const char *ump_report_brief(const ump_report *report)
{
    return report && report->brief ? report->brief : "";
}

char *ump_report_render(const ump_report *report, ump_format format, ump_error **error)
{
    if (!report) {
        ump_fail_null(error);
        return NULL;
    }
    if (format == UMP_JSON)
        return ump_json_write(json_incref(report->data), false, error);
    if ((!report->forms || (format > UMP_HTML && !ump_is_csv(format))) &&
        !ump_check_plain_format(format, "this report", error))
        return NULL;
    ump_text text = {0};
    if (!report->forms) {
        ump_text_put(&text, report->text);
    } else if (ump_is_csv(format)) {
        ump_grid grid = {0};
        report->forms->table(report->data, &grid);
        ump_csv_write_file(&grid, format, &text);
        ump_grid_free(&grid);
    } else {
        (format == UMP_HTML ? report->forms->html : report->forms->text)(report->data, &text);
    }
    return ump_text_take(&text, error);
}

void ump_report_free(ump_report *report)
{
    if (!report)
        return;
    json_decref(report->data);
    free(report->text);
    free(report->brief);
    free(report);
}
