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
    char *text = ump_rules_chart(rules, words[1], output_format(session), &session->error);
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
