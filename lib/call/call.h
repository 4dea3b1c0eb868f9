/* One JSON call as it is answered. */
#ifndef UMP_CALL_CALL_H
#define UMP_CALL_CALL_H

#include "base/grid.h"
#include "io/node.h"
#include "rules/changes.h"

#include <umpire/umpire.h>

enum { UMP_KEPT_RULES = 16 };

struct ump_context {
    const ump_catalog *catalog;
    uint64_t seeds;
    struct ump_kept_rules {
        char *key;
        ump_rules *rules;
    } kept[UMP_KEPT_RULES]; /* the most recently used first */
    struct ump_open_game {
        int number; /* never used twice, so that a stale one cannot reach another game */
        ump_game *game;
    } games[UMP_MOST_GAMES];
    int games_opened;
    ump_text reply;
    ump_progress_fn *progress;
    void *progress_data;
};

/* How far a call's work has gone, and whether it may go on. */
typedef struct ump_watch {
    double seconds, deadline; /* 0 for no limit */
    double done;
    enum { UMP_GOING, UMP_STOPPED_BY_HOST, UMP_OUT_OF_TIME } state;
} ump_watch;

typedef struct ump_question {
    ump_context *context;
    ump_node node;
    ump_error *faults;
    ump_text warning;
    ump_format format;
    ump_status status; /* of a reply that is not JSON of its own */
    int game;          /* the number of a game that was just opened, or 0 */
    ump_watch watch;
    json_t *part; /* of a comparison, for a reply that is not JSON of its own */
} ump_question;

/* Each returns a rendering in the question's format, or NULL with a fault. */
typedef char *ump_answer_fn(ump_question *question);

/* Adds a sentence to the reply's "warning". */
void ump_call_warn(ump_question *question, const char *format, ...) UMP_PRINTF(2);

/* watch.c */

/* Reads "seconds", and starts the clock. */
void ump_start_watch(ump_question *question);

/* The progress function of a call's work, whose context is the question. */
ump_progress_fn ump_watch_progress;

/* If the work was stopped, makes that the question's one fault. `sequel` ends its message. */
bool ump_check_watch(ump_question *question, const char *sequel);

/* members.c */
void ump_warn_of_unread_members(ump_question *question, const char *call);

/* arguments.c. Each adds a fault if the member is wrong. */

/* A member that must be there, and hold text. */
const char *ump_needed_text(ump_question *question, const char *key);

/* 0 if it is absent. */
int ump_count_argument(ump_question *question, const char *key);

/* Fails for a change that would read a file, which a call may not. */
bool ump_refuse_paths(const ump_change *change, const ump_node *node);

/* A variant is a shipped name, the text of a file, or the file's own JSON. */
bool ump_read_variant_argument(const ump_node *node, ump_change_list *list);

/* Adds the "variants", "charts", "set" and "strict" of `node`. */
bool ump_read_changes_argument(const ump_node *node, ump_change_list *list);

/* New rules with those changes. NULL, with no fault, if there are none. */
ump_rules *ump_changed_rules(const ump_rules *base, const ump_node *node);

/* The question's own rules, which the context keeps. */
const ump_rules *ump_kept_rules(ump_question *question);

/* The id that "ruleset" gives, or else that of "rules", or else NULL. */
const char *ump_ruleset_argument(ump_question *question);

/* The request line that `node` gives: its "request", or its "action" and "params". */
void ump_write_request_argument(const ump_node *node, ump_text *line);

/* The question's own request, under its rules. */
ump_request *ump_request_argument(ump_question *question, const ump_rules *kept);

/* Its "params" alone, each after a space. */
void ump_write_params_argument(const ump_node *node, ump_text *line);

/* For a call whose reply has no other format. */
bool ump_check_json_only(ump_question *question);

uint64_t ump_seed_argument(ump_question *question);

/* NULL if there are no "dice". */
ump_dice *ump_dice_argument(ump_question *question);

/* The options of odds, without and with those of a simulation. */
void ump_fight_arguments(ump_question *question, ump_odds_options *options);
void ump_odds_arguments(ump_question *question, ump_odds_options *options);

/* The callback that makes a question's rules for a batch or a game. */
ump_rules *ump_rules_for_question(void *question, const char *ruleset, ump_error **error);

/* Renders and frees a report or odds, either of which may be NULL. */
char *ump_answer_with_report(ump_question *question, ump_report *report);
char *ump_answer_with_odds(ump_question *question, ump_odds *odds);

/* questions.c */
ump_answer_fn ump_answer_solve, ump_answer_rank;

/* battles.c */

ump_answer_fn ump_answer_battles, ump_answer_battles_journal;

/* The member "players", as the options in C list it. The caller frees `words`. */
typedef struct ump_typed_players {
    const char *list[3];
    ump_grid words;
} ump_typed_players;

void ump_players_argument(ump_question *question, ump_typed_players *players);

/* games.c */

/* The scenario, the rules and the seed of a new game, which has no path. */
ump_game_options ump_game_arguments(ump_question *question);

/* For a call that only reads: the game as its file now stands. */
ump_game *ump_current_game(ump_question *question);

/* For a reply that has no place of its own for the game's warning. */
char *ump_with_games_warning(ump_question *question, const ump_game *game, char *rendering);

/* game_views.c */

ump_answer_fn ump_answer_game_show, ump_answer_game_report, ump_answer_position, ump_answer_legal,
    ump_answer_sight;

typedef struct ump_answerer {
    const char *name;
    ump_answer_fn *answer;
    bool is_text; /* whatever the format */
} ump_answerer;

/* rulings.c and games.c. Each list ends with a NULL name. */
extern const ump_answerer ump_ruling_calls[], ump_game_calls[];

#endif
