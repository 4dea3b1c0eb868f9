/* The commands, and the choice among them. */
#include "cli.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#define ANY_NUMBER INT_MAX
#define EVERYWHERE (TAKES(JSON) | TAKES(HELP) | TAKES(VERSION) | TAKES(PLUGIN) | TAKES(RULES))
#define ON_RULES (EVERYWHERE | TAKES(VARIANT) | TAKES(SET) | TAKES(CHART) | TAKES(STRICT))
#define ON_ODDS                                                                        \
    (TAKES(FINISH) | TAKES(ROUNDS) | TAKES(ATTACKER_BREAKS) | TAKES(DEFENDER_BREAKS) | \
     TAKES(SIMULATE) | TAKES(OR_SIMULATE) | TAKES(SEED))
#define ON_QUESTION                                                                               \
    (ON_RULES | TAKES(FINISH) | TAKES(ROUNDS) | TAKES(ATTACKER_BREAKS) | TAKES(DEFENDER_BREAKS) | \
     TAKES(OUTCOME))
#define AS_CSV (TAKES(CSV) | TAKES(SEMICOLONS))
#define AS_REPORT (AS_CSV | TAKES(HTML))

/* These two are what a line means if it starts with a ruleset, with and without more words. */
enum { RESOLVE, PROMPT };

const struct command commands[] = {
    {"resolve", "RULESET ACTION KEY=VALUE...", "Give a ruling. The word 'resolve' may be left out",
     2, ANY_NUMBER, ON_RULES | TAKES(DICE) | TAKES(SEED), run_resolve},
    {"prompt", "RULESET", "Give rulings at a prompt. The word 'prompt' may be left out", 1, 1,
     (ON_RULES & ~TAKES(JSON)) | TAKES(SEED), run_prompt},
    {"odds", "RULESET ACTION KEY=VALUE...", "Give the exact chance of every outcome", 2, ANY_NUMBER,
     ON_RULES | ON_ODDS | AS_REPORT, run_odds},
    {"compare", "RULESET ACTION KEY=VALUE... [--vary ...] [--against ...]",
     "Set the odds under variants side by side, across a sweep", 2, ANY_NUMBER,
     ON_RULES | ON_ODDS | AS_REPORT | TAKES(VARY) | TAKES(AGAINST), run_compare},
    {"diff", "RULESET [ACTION] --against VARIANT", "Search for the rulings that a variant changes",
     1, 2, (ON_RULES & ~TAKES(STRICT)) | AS_REPORT | TAKES(AGAINST), run_diff},
    {"solve", "RULESET ACTION KEY=VALUE... --for KEY",
     "Find the number, or the figure, at which a fight is even", 2, ANY_NUMBER,
     ON_QUESTION | AS_REPORT | TAKES(FOR) | TAKES(TARGET), run_solve},
    {"rank", "RULESET ACTION KEY=VALUE...",
     "Rank the figures by how much a step in each moves the odds", 2, ANY_NUMBER,
     ON_QUESTION | AS_REPORT | TAKES(ONLY), run_rank},
    {"battles", "--scenario NAME|FILE [--games N] [--against ...] [--vary ...]",
     "Play many games. A case may be turns=N, without=UNIT or UNIT.KEY=VALUE", 0, 0,
     ON_RULES | AS_REPORT | TAKES(SCENARIO) | TAKES(RULESET) | TAKES(SEED) | TAKES(VARY) |
         TAKES(AGAINST) | TAKES(GAMES) | TAKES(PLAYER) | TAKES(THREADS) | TAKES(GAME) |
         TAKES(JOURNAL),
     run_battles},
    {"describe", "RULESET [ACTION]", "List the actions, or one action's parameters", 1, 2, ON_RULES,
     run_describe},
    {"rules", "RULESET", "List the figures in force. With --json, as a variant to edit", 1, 1,
     ON_RULES, run_rules},
    {"chart", "RULESET SLOT", "Show a chart or table. With --csv, as a file to edit", 2, 2,
     (ON_RULES & ~TAKES(JSON)) | AS_CSV, run_chart},
    {"sheet", "RULESET", "Write a reference sheet to print, in HTML", 1, 1,
     (ON_RULES & ~TAKES(JSON)) | TAKES(HTML), run_sheet},
    {"schema", "RULESET", "Write a JSON Schema of its variants, for an editor", 1, 1, ON_RULES,
     run_schema},
    {"check", "FILE", "Check a variant, a chart or your own ruleset, and say how it is read", 1, 1,
     ON_RULES | TAKES(RULESET) | TAKES(SLOT), run_check},
    {"batch", "FILE.csv", "Rule on each row of a spreadsheet", 1, 1,
     ON_RULES | TAKES(RULESET) | TAKES(ACTION) | ON_ODDS | TAKES(ODDS) | AS_CSV, run_batch},
    {"game new", "FILE --scenario NAME|FILE", "Start a game, in a new journal", 1, 1,
     ON_RULES | TAKES(SCENARIO) | TAKES(RULESET) | TAKES(SEED) | TAKES(SYSTEM_DICE), run_game_new},
    {"game play", "FILE", "Run a game at a prompt", 1, 1, EVERYWHERE & ~TAKES(JSON), run_game_play},
    {"game order", "FILE ORDER...",
     "Carry out an order, such as: fire \"42nd Foot\" at \"1st Ligne\" range=4", 2, ANY_NUMBER,
     EVERYWHERE | TAKES(DICE) | TAKES(SAME_DICE) | TAKES(ODDS), run_game_order},
    {"game next", "FILE", "End the phase, and make the tests that are due", 1, ANY_NUMBER,
     EVERYWHERE | TAKES(DICE) | TAKES(SAME_DICE), run_game_next},
    {"game skip", "FILE", "Pass over the phases in which nothing is due", 1, 1, EVERYWHERE,
     run_game_skip},
    {"game show", "FILE", "Show the units, what is due, and the legal orders", 1, 1,
     EVERYWHERE | TAKES(SVG) | AS_REPORT | TAKES(SIDE), run_game_show},
    {"game legal", "FILE [UNIT]", "List every legal order, or those of one unit", 1, 2,
     EVERYWHERE | TAKES(SIDE), run_game_legal},
    {"game undo", "FILE", "Take back the last order", 1, 1, EVERYWHERE | TAKES(ORDERS),
     run_game_undo},
    {"game redo", "FILE", "Give again the order that was last taken back", 1, 1,
     EVERYWHERE | TAKES(DICE), run_game_redo},
    {"game log", "FILE", "List the orders that stand, with the numbers of their lines", 1, 1,
     EVERYWHERE | TAKES(ORDERS), run_game_log},
    {"game amend", "FILE LINE ORDER...", "Replace an old order, and rule on the later ones again",
     3, ANY_NUMBER, EVERYWHERE | TAKES(DICE), run_game_amend},
    {"game auto", "FILE", "Play both sides of a game on a board", 1, 1,
     EVERYWHERE | TAKES(ORDERS) | TAKES(PLAYER), run_game_auto},
    {"game verify", "FILE", "Rule on each order again. With a variant, find where it would differ",
     1, 1, ON_RULES, run_game_verify},
    {"game report", "FILE", "Tell the battle, order by order", 1, 1,
     EVERYWHERE | AS_REPORT | TAKES(SIDE), run_game_report},
    {"game template", "RULESET", "Write a roster to fill in with a spreadsheet", 1, 1,
     (ON_RULES & ~TAKES(JSON)) | AS_CSV, run_game_template},
    {"rulesets", "", "List the rulesets", 0, 0, EVERYWHERE, run_rulesets},
    {"serve", "", "Answer lines of JSON on standard input", 0, 0,
     EVERYWHERE | TAKES(SEED) | TAKES(SCRIPTS), run_serve},
    {"new", "FOLDER --like NAME", "Write a ruleset of your own to start from", 1, 1,
     (EVERYWHERE & ~TAKES(JSON)) | TAKES(LIKE), run_new},
    {"pack", "FOLDER", "Write your own ruleset as one file, to share", 1, 1, EVERYWHERE, run_pack},
    {"test", "RULESET", "Check a ruleset's rulings against its odds and its author's cases", 1, 1,
     ON_RULES & ~TAKES(STRICT), run_test},
    {"complete", "-- WORD...", "List what the last word could become, for a shell", 0, ANY_NUMBER,
     EVERYWHERE, run_complete},
    {NULL, NULL, NULL, 0, 0, 0, NULL},
};

static void print_usage(const struct command *command)
{
    printf("  umpire %s%s%s\n      %s\n", command->name, *command->usage ? " " : "", command->usage,
           command->help);
}

static void print_help(const struct command *only)
{
    puts("Umpire adjudicates tabletop wargames.\n");
    uint64_t options = 0;
    for (const struct command *command = commands; command->name; command++) {
        if (only && only != command)
            continue;
        print_usage(command);
        options |= command->options;
    }
    puts("\nOptions");
    print_options(options);
    puts("\nA bare KEY means KEY=yes, and a list takes commas or +. For example:\n"
         "  umpire 1870 fire weapon=chassepot attackers=2 range=1 cover=woods --dice 4,6\n\n"
         "Exit status: 0 done, 1 the rules forbid it, 2 bad input, 3 more is needed.");
}

/* A command's name is one word, or two for a game. */
const struct command *find_command(const char *const *words)
{
    char name[64] = "";
    for (int i = 0; i < 2 && words[i]; i++) {
        append(name, sizeof name, i ? " " : "", words[i]);
        for (const struct command *command = commands; command->name; command++)
            if (same_word(command->name, name))
                return command;
    }
    return NULL;
}

static int fail_command(struct session *session, const char *cause, bool for_games)
{
    char names[256] = "";
    for (int i = 0; commands[i].name; i++) {
        const char *second = strchr(commands[i].name, ' ');
        if ((second != NULL) == for_games)
            append(names, sizeof names, *names ? ", " : "", second ? second + 1 : commands[i].name);
    }
    fail(session, NULL, "%s: %s%s", cause, names, for_games ? "" : ", game");
    return EXIT_BAD_INPUT;
}

static bool is_ruleset(struct session *session, const char *word)
{
    ump_rules *rules = ump_rules_new(session->catalog, word, &session->error);
    ump_rules_free(rules);
    return rules != NULL;
}

static bool came_after_first_release(const struct command *command)
{
    static const char *const names[] = {"new", "pack", "solve", "rank", "battles"};
    for (int i = 0; i < LENGTH(names); i++)
        if (strcmp(command->name, names[i]) == 0)
            return true;
    return false;
}

/* A ruleset keeps its name, even if there has since come to be a command like it. */
static const struct command *command_meant(const struct session *session, const char *const *words)
{
    const struct command *command = find_command(words);
    for (size_t i = 0;
         command && came_after_first_release(command) && ump_catalog_id(session->catalog, i); i++)
        if (same_word(ump_catalog_id(session->catalog, i), words[0]))
            return NULL;
    return command;
}

/* A program that feeds `serve` was promised that nothing it passes on runs code. */
static bool load_rulesets(struct session *session)
{
    const struct arguments *arguments = &session->arguments;
    const struct command *command = find_command(arguments->values[WORD]);
    if (!command || command->run != run_serve || option(session, SCRIPTS))
        ump_catalog_allow_scripts(session->catalog);
    for (const char **path = arguments->values[PLUGIN]; *path && !session->error; path++)
        ump_catalog_load(session->catalog, *path, &session->error);
    for (const char **path = arguments->values[RULES]; *path && !session->error; path++)
        ump_catalog_add_rules(session->catalog, *path, NULL, 0, &session->error);
    return !session->error;
}

static int run(struct session *session)
{
    const char *const *words = session->arguments.values[WORD];
    int count = session->arguments.counts[WORD];
    const struct command *command = command_meant(session, words);
    bool is_game = count && same_word(words[0], "game");
    if (option(session, VERSION)) {
        printf("umpire %s\n", ump_version());
        return EXIT_DONE;
    }
    if (!count || same_word(words[0], "help") || (option(session, HELP) && (command || is_game))) {
        print_help(command || !count ? command : find_command(words + 1));
        return count || option(session, HELP) ? EXIT_DONE : EXIT_BAD_INPUT;
    }
    if (is_game && !command)
        return fail_command(session, "after 'game', choose from", true);
    if (!command && count == 1 && !is_ruleset(session, words[0]))
        return fail_command(session, "nor is it a command", false);
    if (!command && option(session, HELP))
        return run_describe(session, words);

    int named_by = command ? 1 + is_game : 0;
    command = command ? command : &commands[count == 1 ? PROMPT : RESOLVE];
    if (count - named_by < command->fewest_words || count - named_by > command->most_words)
        fail(session, NULL, "usage: umpire %s %s", command->name, command->usage);
    if (session->error || !check_options(session, command) || !check_outputs(session))
        return EXIT_BAD_INPUT;
    return command->run(session, words + named_by);
}

int main(int argc, char **argv)
{
    argv = prepare_process(&argc, argv);
    struct session session = {0};
    session.catalog = ump_catalog_builtin(&session.error);
    bool read = session.catalog && read_arguments(&session, argc, argv) && load_rulesets(&session);
    int status = read ? run(&session) : EXIT_BAD_INPUT;
    if (fflush(stdout) != 0 || ferror(stdout))
        fail(&session, "standard output", "cannot be written");
    if (session.error && option(&session, JSON) && !session.has_replied)
        finish(ump_error_render(session.error, UMP_JSON), UMP_FAILED);
    status = session.error ? EXIT_BAD_INPUT : status;
    report_faults(&session);
    ump_catalog_free(session.catalog);
    free_arguments(&session.arguments);
    return status;
}
