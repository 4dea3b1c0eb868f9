/* The commands for the designer: odds, compare and diff. */
#include "cli.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { MOST_AGAINST = 8, LONGEST_LINE = 8192 };

static bool option_count(struct session *session, enum option which, int *count)
{
    uint64_t value = 0;
    bool read = option_number(session, which, 1, INT_MAX / 2, &value);
    *count = (int)value;
    return read;
}

bool read_odds_options(struct session *session, ump_odds_options *options)
{
    *options = (ump_odds_options){.size = sizeof *options,
                                  .finish = option(session, FINISH),
                                  .progress = show_progress,
                                  .context = session};
    option_count(session, ROUNDS, &options->rounds);
    option_count(session, ATTACKER_BREAKS, &options->attacker_breaks);
    option_count(session, DEFENDER_BREAKS, &options->defender_breaks);
    option_number(session, SIMULATE, 1, UINT64_MAX, &options->trials);
    return choose_seed(session, &options->seed) && !session->error;
}

int run_odds(struct session *session, const char *const *words)
{
    ump_odds_options options;
    if (!read_odds_options(session, &options))
        return EXIT_BAD_INPUT;
    ump_rules *rules = open_rules(session, words[0]);
    ump_request *request = open_request(session, rules, words + 1);
    ump_odds *odds = ump_odds_new(rules, request, &options, &session->error);
    end_progress(session);
    if (odds && option(session, HTML))
        save(session, option(session, HTML), ump_odds_render(odds, UMP_HTML, &session->error));
    int status = session->error
                     ? EXIT_BAD_INPUT
                     : finish(ump_odds_render(odds, output_format(session), &session->error),
                              ump_odds_status(odds));
    ump_odds_free(odds);
    ump_request_free(request);
    ump_rules_free(rules);
    return status;
}

static int publish(struct session *session, ump_report *report)
{
    end_progress(session);
    if (report && option(session, HTML))
        save(session, option(session, HTML), ump_report_render(report, UMP_HTML, &session->error));
    char *text =
        session->error ? NULL : ump_report_render(report, output_format(session), &session->error);
    ump_status status = ump_report_status(report);
    ump_report_free(report);
    return finish(text, status);
}

/* --against takes a variant, KEY=VALUE or SLOT=FILE.csv, on top of the rules in force. */
static ump_rules *open_against(struct session *session, const ump_rules *rules, const char *change)
{
    const char *equals = strchr(change, '=');
    if (!equals || is_file(change))
        return change_rules(rules, VARIANT, change, &session->error);
    char slot[256];
    (void)snprintf(slot, sizeof slot, "%.*s", (int)(equals - change), change);
    char *table = ump_rules_chart(rules, slot, UMP_CSV, NULL);
    enum option how = table || is_file(equals + 1) ? CHART : SET;
    ump_free(table);
    return change_rules(rules, how, change, &session->error);
}

/* It may also be a whole request under another ruleset, as in "1870 fire weapon=chassepot". */
static ump_rules *add_against(struct session *session, ump_comparison *comparison,
                              const ump_rules *base, const char *line, const char *against)
{
    char id[64];
    size_t length = strcspn(against, " ");
    (void)snprintf(id, sizeof id, "%.*s", (int)length, against);
    ump_rules *rules = is_file(against) ? NULL : ump_rules_new(session->catalog, id, NULL);
    if (rules && option(session, STRICT)) {
        ump_rules *strict = ump_rules_with_strict(rules, &session->error);
        ump_rules_free(rules);
        rules = strict;
    }
    if (rules) {
        ump_comparison_add(comparison, rules, id, against[length] ? against + length : line,
                           &session->error);
        return rules;
    }
    rules = open_against(session, base, against);
    ump_comparison_add(comparison, rules, against, line, &session->error);
    return rules;
}

int run_compare(struct session *session, const char *const *words)
{
    ump_odds_options options;
    char line[LONGEST_LINE] = "";
    for (const char *const *word = words + 1; *word; word++)
        append_word(line, sizeof line, *word);
    if (session->arguments.counts[AGAINST] >= MOST_AGAINST)
        fail(session, "--against", "may be given at most %d times", MOST_AGAINST - 1);
    if (!read_odds_options(session, &options))
        return EXIT_BAD_INPUT;

    ump_rules *rules[MOST_AGAINST] = {open_rules(session, words[0])};
    ump_comparison *comparison = ump_comparison_new(&session->error);
    bool beside_others = false;
    for (const char **against = session->arguments.values[AGAINST]; *against; against++)
        beside_others |= strchr(*against, ' ') && !is_file(*against);
    ump_comparison_add(comparison, rules[0], beside_others ? words[0] : "base", line,
                       &session->error);
    for (int i = 0; !session->error && i < session->arguments.counts[AGAINST]; i++)
        rules[i + 1] =
            add_against(session, comparison, rules[0], line, session->arguments.values[AGAINST][i]);
    for (const char **sweep = session->arguments.values[VARY]; *sweep; sweep++)
        ump_comparison_vary(comparison, *sweep, &session->error);
    int status = publish(
        session, session->error ? NULL : ump_compare(comparison, &options, &session->error));
    ump_comparison_free(comparison);
    for (int i = 0; i < MOST_AGAINST; i++)
        ump_rules_free(rules[i]);
    return status;
}

int run_diff(struct session *session, const char *const *words)
{
    static const enum option repeated[] = {VARIANT, CHART, SET, AGAINST};
    if (session->arguments.counts[AGAINST] != 1) {
        fail(session, "--against",
             "must be given once, with a variant, KEY=VALUE or SLOT=FILE.csv");
        return EXIT_BAD_INPUT;
    }
    char tail[LONGEST_LINE] = "";
    for (int i = 0; i < LENGTH(repeated); i++)
        append_option(tail, sizeof tail, session, repeated[i]);
    ump_diff_options options = {.size = sizeof options,
                                .name = option(session, AGAINST),
                                .command_tail = tail,
                                .action = words[1],
                                .progress = show_progress,
                                .context = session};
    ump_rules *rules = open_rules(session, words[0]);
    ump_rules *variant = open_against(session, rules, options.name);
    int status = publish(session, ump_diff(rules, variant, &options, &session->error));
    ump_rules_free(variant);
    ump_rules_free(rules);
    return status;
}
