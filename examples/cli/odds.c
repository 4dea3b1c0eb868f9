/* The commands for the designer: odds, compare and diff. */
#include "cli.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum { MOST_AGAINST = 7 };

/* Just past the library's own limit, so that a request that is cut short here is refused there. */
enum { LONGEST_LINE = 65 << 10 };

static bool option_count(struct session *session, enum option which, int *count)
{
    uint64_t value = 0;
    bool read = option_number(session, which, 1, INT_MAX / 2, &value);
    *count = (int)value;
    return read;
}

static bool check_format(struct session *session)
{
    return !option(session, CSV) || !option(session, JSON) ||
           fail(session, "--csv", "does not go with --json. Choose one of them");
}

bool read_odds_options(struct session *session, ump_odds_options *options)
{
    *options = (ump_odds_options){.size = sizeof *options,
                                  .finish = option(session, FINISH),
                                  .progress = show_progress,
                                  .context = session};
    check_format(session);
    option_count(session, ROUNDS, &options->rounds);
    option_count(session, ATTACKER_BREAKS, &options->attacker_breaks);
    option_count(session, DEFENDER_BREAKS, &options->defender_breaks);
    option_number(session, SIMULATE, 1, UINT64_MAX, &options->trials);
    option_number(session, OR_SIMULATE, 1, UINT64_MAX, &options->fallback_trials);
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

int publish(struct session *session, ump_report *report)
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

/* The request as one line. A dash stands for a space, unless that may lead to a fraction. */
static void join_request(const char *const *words, char line[LONGEST_LINE])
{
    *line = '\0';
    for (; *words; words++) {
        size_t start = strlen(line) + 1;
        append(line, LONGEST_LINE, " ", *words);
        for (size_t at = start, end = strlen(line); at < end; at++)
            if (line[at] == ' ' &&
                (!isdigit((unsigned char)line[at - 1]) || isalpha((unsigned char)line[at + 1])))
                line[at] = '-';
    }
}

int run_compare(struct session *session, const char *const *words)
{
    ump_odds_options options;
    char line[LONGEST_LINE];
    join_request(words + 1, line);
    if (session->arguments.counts[AGAINST] > MOST_AGAINST)
        fail(session, "--against", "may be given at most %d times", MOST_AGAINST);
    if (!read_odds_options(session, &options))
        return EXIT_BAD_INPUT;

    ump_rules *rules = open_rules(session, words[0]);
    ump_comparison *comparison = ump_comparison_new(&session->error);
    ump_comparison_add(comparison, rules, "base", line, &session->error);
    for (const char **against = session->arguments.values[AGAINST]; *against && !session->error;
         against++)
        ump_comparison_against(comparison, session->catalog, *against, &session->error);
    for (const char **sweep = session->arguments.values[VARY]; *sweep; sweep++)
        ump_comparison_vary(comparison, *sweep, &session->error);
    int status = publish(
        session, session->error ? NULL : ump_compare(comparison, &options, &session->error));
    ump_comparison_free(comparison);
    ump_rules_free(rules);
    return status;
}

int run_diff(struct session *session, const char *const *words)
{
    if (session->arguments.counts[AGAINST] != 1) {
        fail(session, "--against",
             "must be given once, with a variant, KEY=VALUE or SLOT=FILE.csv");
        return EXIT_BAD_INPUT;
    }
    if (!check_format(session))
        return EXIT_BAD_INPUT;
    ump_diff_options options = {
        .size = sizeof options, .action = words[1], .progress = show_progress, .context = session};
    ump_changes changes = changes_asked(session);
    ump_rules *rules = ump_rules_new(session->catalog, words[0], &session->error);
    int status = publish(session, ump_diff_against(rules, &changes, option(session, AGAINST),
                                                   &options, &session->error));
    ump_rules_free(rules);
    return status;
}
