/* The `umpire` command. It reads arguments and prints; the library does the rest. */
#ifndef CLI_H
#define CLI_H

#include "platform.h"

#include <umpire/ruleset.h>
#include <umpire/umpire.h>

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum exit_status { EXIT_DONE, EXIT_FORBIDDEN, EXIT_BAD_INPUT, EXIT_NEEDS_MORE };

enum option {
    WORD, /* an argument that is no option */
    DICE,
    SEED,
    VARIANT,
    SET,
    CHART,
    STRICT,
    RULESET,
    ACTION,
    SLOT,
    ODDS,
    FINISH,
    ROUNDS,
    ATTACKER_BREAKS,
    DEFENDER_BREAKS,
    SIMULATE,
    OR_SIMULATE,
    VARY,
    AGAINST,
    FOR,
    OUTCOME,
    TARGET,
    ONLY,
    SCENARIO,
    GAMES,
    PLAYER,
    THREADS,
    GAME,
    JOURNAL,
    SAME_DICE,
    ORDERS,
    SVG,
    SIDE,
    SYSTEM_DICE,
    PLUGIN,
    RULES,
    LIKE,
    SCRIPTS,
    JSON,
    CSV,
    SEMICOLONS,
    HTML,
    HELP,
    VERSION,
    OPTIONS
};

#define TAKES(option) (UINT64_C(1) << (option))

/* The command line, sorted by option. Each list ends with NULL. */
struct arguments {
    const char **values[OPTIONS];
    int counts[OPTIONS];
    bool only_words;    /* after "--" */
    const char **lists; /* the memory of `values` */
    char *text;         /* and of the strings in them */
};

struct session {
    struct arguments arguments;
    ump_catalog *catalog;
    ump_error *error;
    int bar;              /* how much of the progress bar is drawn */
    unsigned seeds_taken; /* to throw the rest of some dice */
    bool has_replied;     /* so a fault must not add a reply of its own in JSON */
};

struct command {
    const char *name;
    const char *usage, *help;
    int fewest_words, most_words; /* after the command's name */
    uint64_t options;
    /* Returns the exit status. `words` follow the command's name. */
    int (*run)(struct session *session, const char *const *words);
};

/* main.c. The list ends with a NULL name. */
extern const struct command commands[];

/* The command that the words start with, or NULL. */
const struct command *find_command(const char *const *words);

/* complete.c */
int run_complete(struct session *session, const char *const *words);

/* arguments.c */
bool read_arguments(struct session *session, int argc, char **argv);
void free_arguments(struct arguments *arguments);
bool check_options(struct session *session, const struct command *command);
void print_options(uint64_t which);
const char *option_name(enum option which);

/* The option's first value, "" for a flag, or NULL if it was not given. */
const char *option(const struct session *session, enum option which);

/* Reads the option as a whole number. `*value` is untouched if it was not given. */
bool option_number(struct session *session, enum option which, uint64_t least, uint64_t most,
                   uint64_t *value);

/* session.c */

/* Whether two names match, whatever their letter case. */
bool same_word(const char *a, const char *b);

/* Appends to a string of at most `size` bytes. */
void append(char *text, size_t size, const char *separator, const char *word);

/* Adds a fault, and returns false. */
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
bool fail(struct session *session, const char *where, const char *format, ...);

/* What --variant, --chart, --set and --strict ask for. */
ump_changes changes_asked(const struct session *session);

/* For a file that names none: that of --ruleset, or else of a single --rules, or else NULL. */
const char *default_ruleset(const struct session *session);

/* The rules of a ruleset, changed as the options ask. */
ump_rules *rules_in_force(const struct session *session, const char *id, ump_error **error);
ump_rules *open_rules(struct session *session, const char *id);

/* The same as a callback, whose context is the session. */
ump_rules *rules_for_library(void *session, const char *id, ump_error **error);

/* New rules with the options' changes on top of `base`. NULL with no fault if there are none. */
ump_rules *with_changes(const struct session *session, const ump_rules *base, ump_error **error);

/* A request from an action and its KEY=VALUE words. */
ump_request *open_request(struct session *session, const ump_rules *rules,
                          const char *const *words);

/* --seed, or else one from the system. */
bool choose_seed(struct session *session, uint64_t *seed);

ump_format output_format(const struct session *session);

/* For a command that writes CSV unasked. */
ump_format csv_format(const struct session *session);

int exit_status(ump_status status);

/* Prints and frees a rendering, which may be NULL after a fault. Returns the exit status. */
int finish(char *rendering, ump_status status);

/* The same for a ruling, whose verdict and house values stand out at a terminal. */
int print_ruling(const struct session *session, char *rendering, ump_status status);

/* Prints the session's faults, and clears them. */
void report_faults(struct session *session);

/* dialogue.c */

/* What an attempt that lacks dice asks for, and whichever of two things holds its working. */
struct question {
    const char *words;
    const ump_ruling *ruling;
    const ump_report *report;
};

/* Something that needs dice. It is tried again as more are given. */
typedef ump_status dice_attempt(void *context, ump_dice *dice, struct question *question,
                                ump_error **error);

struct task {
    dice_attempt *attempt;
    void *context;
    /* The rest is for a prompt. This takes a "KEY=VALUE" for the key that was asked about, or with
     * NULL takes the last one back. */
    bool (*set)(void *context, const char *key, const char *setting, ump_error **error);
    ump_dice *own; /* for when no face at all is given. NULL for a game's own */
    bool is_brief; /* so no working comes before a question about dice */
};

/* Does the task with the faces thrown, which at a prompt may be NULL. At a terminal it asks for any
 * dice that are lacking and queries any surplus, and at a prompt it asks for choices too. */
ump_status see_through(struct session *session, const struct task *task, const char *thrown);

/* resolve.c */

/* A dice_attempt whose context is this struct. */
struct ruling_attempt {
    const ump_rules *rules;
    ump_request *request;
    ump_ruling *ruling;
};
dice_attempt attempt_ruling;

/* game.c */

/* A dice_attempt whose context is this struct. The caller frees the last report. */
struct order_attempt {
    ump_game *game;
    const char *order; /* NULL for the one that was last taken back */
    ump_report *report;
};
dice_attempt attempt_order;

void warn_about(const ump_game *game);

/* With a NULL `side`, these give the umpire's own. */
char *render_game(struct session *session, const ump_game *game, const char *side,
                  ump_format format);
char *render_battle_report(struct session *session, const ump_game *game, const char *side,
                           ump_format format);

/* The scenario, the rules and the seed of a new game, which has no path. */
bool read_game_options(struct session *session, ump_game_options *options);

enum { LONGEST_ORDER = 16384 };

/* The faces of the undone order that this one replaces, followed by any that are `thrown`. */
void write_same_dice(struct session *session, const ump_game *game, const char *order,
                     const char *thrown, char faces[LONGEST_ORDER]);

/* Each uses the faces thrown, or with NULL the order's own. */
ump_report *redo_order(struct session *session, ump_game *game, const char *thrown);
ump_report *amend_line(struct session *session, ump_game *game, size_t line, const char *order,
                       const char *thrown);

/* Reads the whole number from 1 up that is the text's first word, and steps past it. */
bool read_count(const char **text, size_t *count);

/* odds.c */
bool check_format(struct session *session);
bool read_odds_options(struct session *session, ump_odds_options *options);

/* Writes and frees a report, which may be NULL after a fault. Returns the exit status. */
int publish(struct session *session, ump_report *report);

/* output.c */

/* Fails, before any work is done, if an output would land on an input or a journal. */
bool check_outputs(struct session *session);

/* Writes and frees a rendering, which may be NULL after a fault. */
bool save(struct session *session, const char *path, char *text);

/* progress.c */

/* An ump_progress_fn whose context is the session. */
bool show_progress(void *context, double done);
void end_progress(struct session *session);

/* The commands. */
int run_prompt(struct session *session, const char *const *words);
int run_game_play(struct session *session, const char *const *words);
int run_new(struct session *session, const char *const *words);
int run_pack(struct session *session, const char *const *words);
int run_serve(struct session *session, const char *const *words);
int run_sheet(struct session *session, const char *const *words);
int run_test(struct session *session, const char *const *words);
int run_rulesets(struct session *session, const char *const *words);
int run_describe(struct session *session, const char *const *words);
int run_rules(struct session *session, const char *const *words);
int run_chart(struct session *session, const char *const *words);
int run_schema(struct session *session, const char *const *words);
int run_check(struct session *session, const char *const *words);
int run_batch(struct session *session, const char *const *words);
int run_resolve(struct session *session, const char *const *words);
int run_compare(struct session *session, const char *const *words);
int run_diff(struct session *session, const char *const *words);
int run_solve(struct session *session, const char *const *words);
int run_rank(struct session *session, const char *const *words);
int run_battles(struct session *session, const char *const *words);
int run_game_new(struct session *session, const char *const *words);
int run_game_order(struct session *session, const char *const *words);
int run_game_next(struct session *session, const char *const *words);
int run_game_auto(struct session *session, const char *const *words);
int run_game_show(struct session *session, const char *const *words);
int run_game_legal(struct session *session, const char *const *words);
int run_game_undo(struct session *session, const char *const *words);
int run_game_redo(struct session *session, const char *const *words);
int run_game_amend(struct session *session, const char *const *words);
int run_game_skip(struct session *session, const char *const *words);
int run_game_log(struct session *session, const char *const *words);
int run_game_verify(struct session *session, const char *const *words);
int run_game_report(struct session *session, const char *const *words);
int run_game_template(struct session *session, const char *const *words);
int run_odds(struct session *session, const char *const *words);

#endif
