/* The findings of a comparison, a diff, a test of a ruleset, or a step in a game. */
#ifndef UMPIRE_REPORT_H
#define UMPIRE_REPORT_H

#include <umpire/resolve.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A report needs nothing else to stay alive. */
typedef struct ump_report ump_report;

/* Walks every action through its declared parameters, as the author of a ruleset should: the odds
 * sum to 1, seeded rulings agree with them, and a ruling's own dice give it again. The status is
 * UMP_NOT_ALLOWED if any check fails. */
UMP_API ump_report *ump_rules_test(const ump_rules *rules, ump_error **error);

/* The function that makes a report says what its status means. UMP_FAILED for NULL. */
UMP_API ump_status ump_report_status(const ump_report *report);

/* For a step in a game, its first line: what happened, what forbids it, or what is needed. */
UMP_API const char *ump_report_verdict(const ump_report *report);

/* For a step in a game, the text of one step of its working, or NULL past the last. */
UMP_API const char *ump_report_step(const ump_report *report, size_t index);

/* For a step in a game, its verdict, its changes and what is due, as lines of text without the
 * working. Otherwise empty. */
UMP_API const char *ump_report_brief(const ump_report *report);

/* As UMP_TEXT or UMP_JSON. A comparison or a diff can also be UMP_CSV or UMP_HTML. */
UMP_API char *ump_report_render(const ump_report *report, ump_format format, ump_error **error);

UMP_API void ump_report_free(ump_report *report);

#ifdef __cplusplus
}
#endif

#endif
