/* A user's whole ruleset as `umpire pack` writes it, with its worked cases. */
#include "fuzz.h"

#include "rules/source.h"

#include <string.h>
#include <umpire/ruleset.h>

static void play(const ump_catalog *own, const ump_rules *rules, uint64_t variety)
{
    ump_error *error = NULL;
    char *roster = ump_rules_roster_template(rules, &error);
    if (!settle(roster, &error))
        return;
    ump_game_options options = {.size = sizeof options,
                                .scenario = "roster.csv",
                                .text = roster,
                                .text_size = strlen(roster),
                                .ruleset = rules->id,
                                .seed = variety};
    ump_game *game = ump_game_new(own, &options, &error);
    if (settle(game, &error))
        exercise_game(game, variety);
    ump_game_free(game);
    ump_free(roster);
}

static void use(const ump_catalog *own, uint64_t variety)
{
    ump_error *error = NULL;
    ump_rules *rules = ump_rules_new(own, ump_catalog_id(own, 0), &error);
    require_success(rules, &error, "a ruleset that was added opens");
    ump_rules *again = ump_original_rules(rules, &error);
    require_success(again, &error, "a ruleset loads again from what it packs");
    if (variety % 4 == 0)
        check_report(ump_rules_test(rules, &error), &error);
    else if (variety % 4 == 1)
        play(own, rules, variety);
    else
        exercise_rules(again, rules, variety);
    ump_rules_free(again);
    ump_rules_free(rules);
}

void fuzz(char *text, size_t size)
{
    allow_scripts();
    uint64_t variety = variety_of(text, size);
    ump_error *error = NULL;
    if (variety % 17 == 0) {
        char *said = ump_check(catalog(), NULL, NULL, "own.json", text, size, UMP_TEXT, &error);
        if (settle(said, &error))
            check_rendering(said, UMP_TEXT, &error);
        return;
    }
    ump_catalog *own = ump_catalog_new(NULL);
    ump_catalog_allow_scripts(own);
    if (settle(ump_catalog_add_rules(own, "own.json", text, size, &error), &error))
        use(own, variety);
    ump_catalog_free(own);
}
