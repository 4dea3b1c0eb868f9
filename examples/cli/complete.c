/* Completion for a shell: what the last of the words could become, one to a line. */
#include "cli.h"

#include <string.h>

enum { LONGEST_LINE = 8192 };

static void offer(const char *name, const char *typed)
{
    if (strncmp(name, typed, strlen(typed)) == 0)
        puts(name);
}

static void offer_rulesets(const struct session *session, const char *typed)
{
    for (size_t i = 0; ump_catalog_id(session->catalog, i); i++)
        offer(ump_catalog_id(session->catalog, i), typed);
}

static void offer_commands(const char *typed, bool for_games)
{
    for (const struct command *command = commands; command->name; command++) {
        const char *second = strchr(command->name, ' ');
        if ((second != NULL) == for_games)
            offer(second ? second + 1 : command->name, typed);
    }
    if (!for_games)
        offer("game", typed);
}

/* `words` are a ruleset and a request, or a game's file and an order. */
static void offer_from_library(const struct session *session, const char *const *words,
                               bool is_game)
{
    char line[LONGEST_LINE] = "";
    for (const char *const *word = words + 1; *word; word++)
        append(line, sizeof line, " ", *word);
    ump_game *game = is_game ? ump_game_open(session->catalog, words[0], NULL, 0, NULL) : NULL;
    ump_rules *rules = is_game ? NULL : ump_rules_new(session->catalog, words[0], NULL);
    finish(is_game ? ump_game_complete(game, line, NULL) : ump_rules_complete(rules, line, NULL),
           UMP_RESOLVED);
    ump_game_free(game);
    ump_rules_free(rules);
}

int run_complete(struct session *session, const char *const *words)
{
    int count = session->arguments.counts[WORD] - 1;
    const char *typed = count ? words[count - 1] : "";
    const struct command *command = count > 1 ? find_command(words) : NULL;
    bool is_game = count > 1 && same_word(words[0], "game");
    int skipped = command ? 1 + is_game : 0;
    command = command ? command : commands;

    if (*typed == '-') {
        for (int i = WORD + 1; i < OPTIONS; i++)
            if (command->options & TAKES(i))
                offer(option_name(i), typed);
    } else if (count <= 1 || (is_game && count == 2)) {
        offer_commands(typed, is_game);
        if (!is_game)
            offer_rulesets(session, typed);
    } else if (strncmp(words[count - 2], "--", 2) == 0) {
        return EXIT_DONE; /* the shell then offers files */
    } else if (count == skipped + 1 && strncmp(command->usage, "RULESET", strlen("RULESET")) == 0) {
        offer_rulesets(session, typed);
    } else if (count > skipped + 1 &&
               (strstr(command->usage, "ACTION") || strstr(command->usage, "ORDER"))) {
        offer_from_library(session, words + skipped, is_game);
    }
    return EXIT_DONE;
}
