/* The commands that say what there is. */
#include "cli.h"

int run_rulesets(struct session *session, const char *const *words)
{
    (void)words;
    return finish(ump_catalog_render(session->catalog, output_format(session), &session->error),
                  UMP_RESOLVED);
}

int run_describe(struct session *session, const char *const *words)
{
    ump_rules *rules = open_rules(session, words[0]);
    char *text = ump_rules_describe(rules, words[1], output_format(session), &session->error);
    ump_rules_free(rules);
    return finish(text, UMP_RESOLVED);
}

int run_rules(struct session *session, const char *const *words)
{
    ump_rules *rules = open_rules(session, words[0]);
    char *text = ump_rules_render(rules, output_format(session), &session->error);
    ump_rules_free(rules);
    return finish(text, UMP_RESOLVED);
}

int run_chart(struct session *session, const char *const *words)
{
    ump_rules *rules = open_rules(session, words[0]);
    char *text = ump_rules_render_chart(rules, words[1], output_format(session), &session->error);
    ump_rules_free(rules);
    return finish(text, UMP_RESOLVED);
}

int run_schema(struct session *session, const char *const *words)
{
    ump_rules *rules = open_rules(session, words[0]);
    char *text = ump_rules_schema(rules, &session->error);
    ump_rules_free(rules);
    return finish(text, UMP_RESOLVED);
}

int run_sheet(struct session *session, const char *const *words)
{
    ump_rules *rules = open_rules(session, words[0]);
    char *page = ump_rules_render(rules, UMP_HTML, &session->error);
    ump_rules_free(rules);
    if (!option(session, HTML))
        return finish(page, UMP_RESOLVED);
    return save(session, option(session, HTML), page) ? EXIT_DONE : EXIT_BAD_INPUT;
}

int run_test(struct session *session, const char *const *words)
{
    ump_rules *rules = open_rules(session, words[0]);
    ump_report *report = ump_rules_test(rules, &session->error);
    int status = finish(ump_report_render(report, output_format(session), &session->error),
                        ump_report_status(report));
    ump_report_free(report);
    ump_rules_free(rules);
    return status;
}
