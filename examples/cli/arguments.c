/* Sorts the command line into words and options. */
#include "cli.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    const char *value; /* what it takes, or NULL for a flag */
    bool repeats;
    const char *help;
} options[OPTIONS] = {
    [WORD] = {"", "", true, ""},
    [DICE] = {"--dice", "3,5,1", false, "Use the faces that you threw"},
    [SEED] = {"--seed", "N", false, "Throw the same dice as any other run with this seed"},
    [VARIANT] = {"--variant", "NAME|FILE", true, "Play a variant. Several apply in order"},
    [SET] = {"--set", "KEY=VALUE", true, "Change one figure or switch, after any variants"},
    [CHART] = {"--chart", "SLOT=FILE.csv", true, "Load a chart or table of your own"},
    [STRICT] = {"--strict", NULL, true, "Stop rather than use a house value"},
    [JSON] = {"--json", NULL, true, "Write JSON"},
    [CSV] = {"--csv", NULL, true, "Write CSV"},
    [SEMICOLONS] = {"--semicolons", NULL, true, "Write CSV with semicolons and decimal commas"},
    [RULESET] = {"--ruleset", "ID", false, "The ruleset, where the file does not name one"},
    [ACTION] = {"--action", "NAME", false, "The action, for rows that do not name one"},
    [SLOT] = {"--slot", "NAME", false, "The slot that a chart is for"},
    [ODDS] = {"--odds", NULL, true, "Give each row's odds instead of a ruling"},
    [FINISH] = {"--finish", NULL, true, "Repeat on the survivors until the fight ends"},
    [ROUNDS] = {"--rounds", "N", false, "With --finish, stop after so many rounds"},
    [ATTACKER_BREAKS] = {"--attacker-breaks", "N", false,
                         "With --finish, he breaks off at this loss"},
    [DEFENDER_BREAKS] = {"--defender-breaks", "N", false, "The same for the defender"},
    [SIMULATE] = {"--simulate", "N", false, "Estimate from N trials instead of working exactly"},
    [OR_SIMULATE] = {"--or-simulate", "N", false, "The same, but only for what is too large"},
    [VARY] = {"--vary", "KEY=1..6", true, "Sweep a parameter or a figure. Also KEY=a,b"},
    [AGAINST] = {"--against", "VARIANT", true, "Or KEY=VALUE, SLOT=FILE.csv, 'RULESET ACTION...'"},
    [FOR] = {"--for", "KEY", false, "The parameter or figure to solve for. Also KEY=1..6"},
    [OUTCOME] = {"--outcome", "NAME", false, "What to watch: a field, FIELD=VALUE or an ending"},
    [TARGET] = {"--target", "N|N%", false, "What the outcome should come to"},
    [ONLY] = {"--only", "KEY,KEY...", false, "Step only these figures, tables or rows"},
    [HTML] = {"--html", "FILE", false, "Also write a page to print or share"},
    [SCENARIO] = {"--scenario", "NAME|FILE", false, "A scenario, or a roster in CSV"},
    [GAMES] = {"--games", "N", false, "How many games to play of each case; 400 by default"},
    [PLAYER] = {"--player", "[SIDE=]NAME", true, "Who plays: simple or careful"},
    [THREADS] = {"--threads", "N", false, "Use so many threads, and not one for each core"},
    [GAME] = {"--game", "N", false, "With --journal, the one game to play"},
    [JOURNAL] = {"--journal", "FILE", false, "Write that game as a new journal"},
    [SAME_DICE] = {"--same-dice", NULL, true, "Use the dice of the order just taken back"},
    [ORDERS] = {"--orders", "N", false, "How many orders to play, list or take back"},
    [SVG] = {"--svg", "FILE", false, "Also draw the board"},
    [SIDE] = {"--side", "NAME", false, "Give only what that side knows"},
    [SYSTEM_DICE] = {"--system-dice", NULL, true, "Throw dice that the journal cannot foretell"},
    [PLUGIN] = {"--plugin", "FILE", true, "Load a ruleset from a shared object"},
    [RULES] = {"--rules", "FOLDER|FILE", true, "Load a ruleset of your own, in JSON and Lua"},
    [LIKE] = {"--like", "NAME", false, "The ruleset to start from"},
    [SCRIPTS] = {"--scripts", NULL, true, "Run the scripts of rulesets and variants"},
    [HELP] = {"--help", NULL, true, "Show this help, or that of a command, ruleset or action"},
    [VERSION] = {"--version", NULL, true, "Show the version"},
};

static void list_options(uint64_t which, char *list, size_t size)
{
    for (int i = WORD + 1; i < OPTIONS; i++)
        if (which & TAKES(i))
            append(list, size, *list ? ", " : "", options[i].name);
}

/* OPTIONS if there is none of that name. */
static enum option find_option(struct session *session, const char *argument)
{
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    for (int i = WORD + 1; i < OPTIONS; i++)
        if (same_word(options[i].name, name))
            return i;
    if (strcmp(name, "-h") == 0)
        return HELP;
    char valid[768] = "";
    list_options(UINT64_MAX, valid, sizeof valid);
    fail(session, NULL, "unknown option '%s'. Choose from: %s", name, valid);
    return OPTIONS;
}

/* The shell splits `--dice 3 5 1` and `range=7 1/2`, but people type them so. */
static bool continues(enum option which, const char *value, const char *next)
{
    static const char *const fractions[] = {"½", "¼", "¾"};
    if (which == DICE)
        return *next && !next[strspn(next, "0123456789, ")];
    size_t length = strlen(value);
    if (!strchr(value, '=') || !strchr("0123456789", value[length - 1]))
        return false;
    size_t digits = strspn(next, "0123456789");
    bool is_fraction = digits && next[digits] == '/';
    for (int i = 0; i < LENGTH(fractions); i++)
        is_fraction |= strncmp(next, fractions[i], strlen(fractions[i])) == 0;
    return is_fraction;
}

/* Reads the argument at `*argv`, and any that belong to it, into `text`. */
static void read_argument(struct session *session, char ***argv, char *text, size_t room)
{
    struct arguments *arguments = &session->arguments;
    const char *value = *(*argv)++;
    if (strcmp(value, "--") == 0 && !arguments->only_words) {
        arguments->only_words = true;
        return;
    }
    bool is_option =
        !arguments->only_words && value[0] == '-' && value[1] && !strchr("0123456789", value[1]);
    enum option which = is_option ? find_option(session, value) : WORD;
    if (which == OPTIONS)
        return;
    const char *name = options[which].name;
    const char *attached = is_option ? strchr(value, '=') : NULL;
    if (attached && !options[which].value)
        fail(session, name, "takes no value");
    if (attached)
        value = attached + 1;
    else if (is_option && !options[which].value)
        value = "";
    else if (is_option && **argv && strncmp(**argv, "--", 2) != 0)
        value = *(*argv)++;
    else if (is_option)
        fail(session, name, "needs a value, as in %s %s", name, options[which].value);
    if (arguments->counts[which] && !options[which].repeats)
        fail(session, name, "is given twice");

    append(text, room, "", value);
    while (**argv && continues(which, text, **argv))
        append(text, room, " ", *(*argv)++);
    arguments->values[which][arguments->counts[which]++] = text;
}

bool read_arguments(struct session *session, int argc, char **argv)
{
    struct arguments *arguments = &session->arguments;
    size_t room = 1;
    for (int i = 0; i < argc; i++)
        room += strlen(argv[i]) + 1;
    size_t longest_list = (size_t)argc + 2;
    arguments->text = calloc(room, 1);
    arguments->lists = calloc(longest_list * OPTIONS, sizeof *arguments->lists);
    if (!arguments->text || !arguments->lists)
        return fail(session, NULL, "out of memory");
    for (int i = 0; i < OPTIONS; i++)
        arguments->values[i] = arguments->lists + longest_list * (size_t)i;

    size_t used = 0;
    for (argv += argc > 0; *argv; used += strlen(arguments->text + used) + 1)
        read_argument(session, &argv, arguments->text + used, room - used);
    return !session->error;
}

void free_arguments(struct arguments *arguments)
{
    free(arguments->lists);
    free(arguments->text);
}

bool check_options(struct session *session, const struct command *command)
{
    for (int i = WORD + 1; i < OPTIONS; i++) {
        if (!session->arguments.counts[i] || command->options & TAKES(i))
            continue;
        char valid[768] = "";
        list_options(command->options, valid, sizeof valid);
        return fail(session, options[i].name, "does not go with '%s', which takes: %s",
                    command->name, valid);
    }
    return !option(session, SEMICOLONS) || !option(session, JSON) ||
           fail(session, "--semicolons", "does not go with --json. Choose one of them");
}

void print_options(uint64_t which)
{
    for (int i = WORD + 1; i < OPTIONS; i++)
        if (which & TAKES(i))
            printf("  %s %-*s %s\n", options[i].name, 21 - (int)strlen(options[i].name),
                   options[i].value ? options[i].value : "", options[i].help);
}

const char *option_name(enum option which)
{
    return options[which].name;
}

const char *option(const struct session *session, enum option which)
{
    return session->arguments.counts[which] ? session->arguments.values[which][0] : NULL;
}

bool option_number(struct session *session, enum option which, uint64_t least, uint64_t most,
                   uint64_t *value)
{
    const char *text = option(session, which);
    if (!text)
        return true;
    errno = 0;
    unsigned long long number = strtoull(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")] || errno || number < least || number > most)
        return fail(session, options[which].name, "'%.80s' is not a whole number from %llu to %llu",
                    text, (unsigned long long)least, (unsigned long long)most);
    *value = number;
    return true;
}
