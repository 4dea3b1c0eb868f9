/* A battle as its files describe it: the plan of its ruleset, its scenario, and where it stands. */
#ifndef UMP_SCENARIO_BATTLE_H
#define UMP_SCENARIO_BATTLE_H

#include "base/grid.h"
#include "game/referee.h"
#include "io/node.h"

/* The version of scenarios and of journals. */
enum { UMP_GAME_FORMAT = 1 };

typedef struct ump_battle {
    ump_scenario scenario; /* first, so that a position or an order leads back to its battle */
    ump_plan plan;
    ump_board board;
    ump_position position;

    json_t *plan_document; /* game.json, or NULL */
    json_t *document;      /* the scenario, which is borrowed */
    ump_rules storage;     /* a view of the rules whose arena is the battle's */
    json_t *unit_numbers;  /* by the names that the scenario gives */
    int first_unit_count, unit_capacity;
    ump_grid origins; /* while it is being set up: one row, with each unit's place in its file */

    char *name; /* its place in errors */
    ump_text warning;
    int lasting_warning; /* how much of that outlasts the next reading of the file */
    bool reads_record;   /* values come from a journal, which another version may have written */
} ump_battle;

static inline const ump_battle *ump_battle_of(const ump_scenario *scenario)
{
    return (const ump_battle *)scenario;
}

/* battle.c */

/* Readies a battle that is all zeros for its scenario. Free it even if this fails. */
bool ump_battle_init(ump_battle *battle, const ump_rules *rules, const char *name,
                     ump_error **error);
void ump_battle_free(ump_battle *battle);

/* Adds a sentence, unless it is empty, to what the battle warns of for as long as it lasts. */
void ump_battle_warn(ump_battle *battle, const char *sentence);

/* The place in the roster of the unit with exactly this name, even if it is gone, or -1. */
int ump_unit_named(const ump_position *position, const char *name);

/* plan_file.c, free_plan.c and enums.c. `root` is game.json. */
void ump_compile_plan(ump_battle *battle, const ump_node *root);
void ump_plan_free_play(ump_battle *battle, const ump_node *root);

/* The order that rules on an action, by the common vocabulary alone. */
ump_verb ump_free_verb(ump_battle *battle, const ump_node *root, const ump_action_def *action);
void ump_check_enums(const ump_plan *plan, const ump_node *root);

/* declared_plan.c: turns the plan of free play into the game that the rules declare. */
void ump_plan_declared_game(ump_battle *battle, const ump_node *root);

/* sequence_file.c */
void ump_compile_phases(ump_battle *battle, const ump_node *root);

/* board_file.c */
void ump_read_board(ump_battle *battle, const ump_node *node);

/* fog.c */

void ump_read_fog(ump_battle *battle, const ump_node *scenario);

/* Makes the names of this many markers for each side. */
bool ump_name_markers(ump_battle *battle, const ump_node *node, int count);

/* scenario.c */

/* What is wrong with the name of a unit or a side, or NULL. */
const char *ump_unit_name_fault(const char *name);

/* Builds the board, the sides and the units from a scenario, which must outlive the battle. */
void ump_read_scenario(ump_battle *battle, const ump_node *scenario);

/* The scenario with every value of the position as it now stands. */
json_t *ump_scenario_json(const ump_battle *battle);

/* Adds a blank place to the roster, and returns its number. -1 with a fault. */
int ump_enrol_blank(ump_battle *battle, const ump_node *node, const char *name);

/* A copy of a name or a label that lasts as long as the battle, with its control characters spelt
 * out, so that it is the same text everywhere. */
const char *ump_keep_plain(ump_battle *battle, const ump_node *node, const char *words);

/* roster.c: a roster in CSV as a scenario, with each cell checked. NULL with an error. */
json_t *ump_read_roster(ump_battle *battle, const char *name, const char *text, ump_error **error);

/* set_up.c */

/* Completes a new battle's position, and checks it. */
bool ump_set_up(ump_battle *battle, ump_error **error);

/* Turns the stop in the referee's last hook into an error, and returns false. */
bool ump_fail_position(const ump_referee *referee, const char *where, ump_error **error);

#endif
