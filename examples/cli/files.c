/* The commands that take a file: check and batch. */
#include "cli.h"

#include <stdio.h>
#include <string.h>

int run_check(struct session *session, const char *const *words)
{
    const char *extension = strrchr(words[0], '.');
    bool is_sheet = option(session, SLOT) || (extension && same_word(extension, ".csv"));
    const char *id = is_sheet ? default_ruleset(session) : option(session, RULESET);
    if (!id && (option(session, VARIANT) || option(session, SET) || option(session, CHART)))
        fail(session, "--ruleset", "is needed, to check a file on top of other changes");
    ump_rules *rules = id ? open_rules(session, id) : NULL;
    char *text = session->error
                     ? NULL
                     : ump_check(session->catalog, rules, option(session, SLOT), words[0], NULL, 0,
                                 output_format(session), &session->error);
    ump_rules_free(rules);
    return finish(text, UMP_RESOLVED);
}

static bool write_row(void *session, const char *text, size_t size)
{
    ((struct session *)session)->has_replied = true;
    return fwrite(text, 1, size, stdout) == size;
}

int run_batch(struct session *session, const char *const *words)
{
    ump_odds_options odds;
    if (!read_odds_options(session, &odds))
        return EXIT_BAD_INPUT;
    odds.progress = NULL;
    bool wants_odds = option(session, ODDS) || odds.finish || odds.trials || odds.fallback_trials;
    ump_batch_options options = {.size = sizeof options,
                                 .open_rules = rules_for_library,
                                 .write = write_row,
                                 .context = session,
                                 .ruleset = default_ruleset(session),
                                 .action = option(session, ACTION),
                                 .odds = wants_odds ? &odds : NULL,
                                 .seed = odds.seed,
                                 .format = option(session, JSON) ? UMP_JSON : csv_format(session)};

    return exit_status(ump_batch(words[0], NULL, 0, &options, &session->error));
}
