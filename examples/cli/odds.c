/* The commands for the designer: odds, compare and diff. */
#include "cli.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { MOST_AGAINST = 8, LONGEST_KEY = 256 };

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
    char slot[LONGEST_KEY];
    (void)snprintf(slot, sizeof slot, "%.*s", (int)(equals - change), change);
    char *table = ump_rules_render_chart(rules, slot, UMP_CSV, NULL);
    enum option how = table || is_file(equals + 1) ? CHART : SET;
    ump_free(table);
    return change_rules(rules, how, change, &session->error);
}

/* Whether two words have the same text before any '='. */
static bool same_key(const char *a, const char *b)
{
    char keys[2][LONGEST_KEY];
    (void)snprintf(keys[0], sizeof keys[0], "%.*s", (int)strcspn(a, "="), a);
    (void)snprintf(keys[1], sizeof keys[1], "%.*s", (int)strcspn(b, "="), b);
    return same_word(keys[0], keys[1]);
}

/* The request as one line. `change`, unless it is NULL, takes the place of its key's value. */
static void join_request(const char *const *words, const char *change, char line[LONGEST_LINE])
{
    *line = '\0';
    for (const char *const *word = words; *word; word++)
        if (!change || word == words || !same_key(*word, change))
            append_word(line, LONGEST_LINE, *word);
    if (change)
        append_word(line, LONGEST_LINE, change);
}

/* Whether the word names a parameter of the action, even with a bad value. */
static bool is_parameter(const ump_rules *rules, const char *action, const char *word)
{
    char key[LONGEST_KEY];
    (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(word, "="), word);
    ump_request *request = ump_request_new(rules, action, NULL);
    bool found = request && ump_request_param(request, key, NULL) >= 0;
    ump_request_free(request);
    return found;
}

/* The rules of the ruleset that `against` starts with, or NULL if it names none. */
static ump_rules *open_other_ruleset(struct session *session, const char *id, const char *against)
{
    ump_rules *rules = is_file(against) ? NULL : ump_rules_new(session->catalog, id, NULL);
    if (!rules || !option(session, STRICT))
        return rules;
    ump_rules *strict = ump_rules_with_strict(rules, &session->error);
    ump_rules_free(rules);
    return strict;
}

/* In a comparison, --against may also be another value of a parameter, or a whole request such as
 * "1870 fire weapon=chassepot". Returns any rules that were made for it. */
static ump_rules *add_against(struct session *session, ump_comparison *comparison,
                              const ump_rules *base, const char *const *words, const char *against)
{
    char id[LONGEST_KEY];
    size_t length = strcspn(against, " ");
    (void)snprintf(id, sizeof id, "%.*s", (int)length, against);
    if (against[length] && same_word(id, words[0]) && !is_file(against)) {
        const char *request = against + length + 1;
        ump_comparison_add(comparison, base, request, request, &session->error);
        return NULL;
    }
    char line[LONGEST_LINE];
    join_request(words + 1, NULL, line);
    ump_rules *rules = open_other_ruleset(session, id, against);
    if (rules) {
        ump_comparison_add(comparison, rules, id, against[length] ? against + length : line,
                           &session->error);
        return rules;
    }
    /* A table may share its name with a parameter, and then the file tells them apart. */
    const char *equals = strchr(against, '=');
    if (is_file(against) || (equals && is_file(equals + 1)) ||
        !is_parameter(base, words[1], against))
        base = rules = open_against(session, base, against);
    else
        join_request(words + 1, against, line);
    ump_comparison_add(comparison, base, against, line, &session->error);
    return rules;
}

int run_compare(struct session *session, const char *const *words)
{
    ump_odds_options options;
    char line[LONGEST_LINE];
    join_request(words + 1, NULL, line);
    if (session->arguments.counts[AGAINST] >= MOST_AGAINST)
        fail(session, "--against", "may be given at most %d times", MOST_AGAINST - 1);
    if (!read_odds_options(session, &options))
        return EXIT_BAD_INPUT;

    ump_rules *rules[MOST_AGAINST] = {open_rules(session, words[0])};
    ump_comparison *comparison = ump_comparison_new(&session->error);
    ump_comparison_add(comparison, rules[0], "base", line, &session->error);
    for (int i = 0; !session->error && i < session->arguments.counts[AGAINST]; i++)
        rules[i + 1] = add_against(session, comparison, rules[0], words,
                                   session->arguments.values[AGAINST][i]);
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
    if (!check_format(session))
        return EXIT_BAD_INPUT;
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
