/* Compiled rules. Everything here is read-only once built, and lives in the rules' arena. Its
 * strings point into the JSON document that it was compiled from. */
#ifndef UMP_RULES_MODEL_H
#define UMP_RULES_MODEL_H

#include "base/memory.h"
#include "base/side.h"
#include "chart/figure.h"

enum { UMP_MOST_LISTS = 4 }; /* list parameters of one action */

extern const char *const ump_losses_names[UMP_SIDES];
extern const char *const ump_state_names[UMP_SIDES];

enum { UMP_STATES = UMP_ELIMINATED + 1 };
extern const ump_option ump_state_options[UMP_STATES];

/* A named modifier. It becomes a flag of each action that it applies to. */
typedef struct ump_named_modifier {
    struct ump_figure_def figure;
    const char *group; /* of those in one group, only the largest counts */
    bool of_target;
    const struct ump_condition *when; /* a game turns it on; may be NULL */
} ump_named_modifier;

typedef struct ump_param {
    ump_spec spec;
    const char **aliases;
    int alias_count;
    int fallback; /* the default, or UMP_UNSET */
    bool required;
    bool is_added;     /* by a variant, or by a user's chart */
    bool is_for_chart; /* the core gave it to the action, and reads it */
    bool rare;         /* folded away in a form */
    int list;          /* which of a request's lists holds its items, or -1 */
    bool repeats;      /* an item that is listed twice counts twice */

    /* It applies only while this parameter has one of the options in the mask. */
    int deciding_choice;
    uint64_t deciding_options;

    int usual_min, usual_max; /* the range worth searching */

    /* A modifier parameter heads a chain of the flags that add to it. -1 ends the chain. */
    int next_flag;
    const ump_named_modifier *modifier;
} ump_param;

typedef struct ump_field {
    ump_spec spec;
    const char *verdict_wording; /* such as "{} {man|men} killed" */
    bool silent_if_zero;
    int slot; /* in the resolver's outcome */
} ump_field;

typedef enum ump_kind { UMP_OTHER, UMP_COMBAT, UMP_MOVE, UMP_KINDS } ump_kind;

extern const char *const ump_kind_names[UMP_KINDS];

/* Where an outcome holds each side's fate, and how the action repeats on the survivors. Slots and
 * parameters are -1 if absent. */
typedef struct ump_finish {
    bool declared;
    int losses[UMP_SIDES], states[UMP_SIDES];
    unsigned carried_slots; /* a bit for each kept integer that lasts from round to round */
    int morale;             /* the flag that asks for morale tests */
} ump_finish;

/* Where an action has what a throw on one slot's charts reads and writes. Each is -1 if it is
 * absent. Pairs go by the side that throws, unless they say otherwise. */
typedef struct ump_chart_params {
    int table;
    int times[UMP_SIDES]; /* by the side whose strength it is */
    int line[UMP_SIDES], column[UMP_SIDES];
    int right[UMP_SIDES], left[UMP_SIDES]; /* that the core reads, and not the resolver */
    int return_table, return_modifier;
    /* Of each chart, for when another leads to it. */
    int later_lines[UMP_MOST_CHARTS][UMP_SIDES], later_columns[UMP_MOST_CHARTS][UMP_SIDES];
    int flags[UMP_MOST_CHART_MODIFIERS];
    /* These are slots of the outcome. */
    int follow_up, return_result;
    int retreats[UMP_SIDES]; /* by the side that goes back */
} ump_chart_params;

typedef struct ump_action_def {
    const char *name, *help, *example;
    const char *title; /* for a button, if the name will not do; may be NULL */
    ump_kind kind;
    /* Under rules with a script this is the engine's, or NULL if they have no engine. */
    ump_resolver *resolve;
    ump_resolver *native; /* the ruleset's own C, or NULL */
    const char **kept;    /* the names of the slots after the fields */
    ump_param *params;
    int param_count;
    ump_chart_params *charts; /* one for each of the rules' slots */
    bool lists_charts;
    ump_field *fields;
    int field_count;
    int outcome_width; /* slots that are fields */
    int state_width;   /* those and the kept integers */
    int strengths[UMP_SIDES];
    ump_finish finish;
} ump_action_def;

/* What runs scripts. Rules have one only if their host asked for it, so nothing else depends on
 * Lua.
 */
typedef struct ump_script_engine {
    ump_resolver *resolve;
    /* Each set of rules keeps a cache, which threads may share. NULL if memory runs out. */
    void *(*new_cache)(void);
    void (*free_cache)(void *cache);
    /* Runs each script as far as its definitions, and fails for what would stop every ruling. */
    bool (*check)(const ump_rules *rules, ump_error **error);
    /* Whether any script of the turn's rules defines the action. May be NULL. */
    bool (*defines)(ump_turn *turn, const ump_action_def *action);
} ump_script_engine;

typedef struct ump_script {
    const char *name, *text;
} ump_script;

struct ump_rules {
    const char *id;
    const ump_ruleset *ruleset;
    const ump_script_engine *engine;
    ump_script *scripts; /* the ruleset's own, and then those of its variants */
    int script_count;
    bool strict;
    void *script_cache;
    struct json_t *document;
    ump_arena arena;
    const char *title, *author;

    struct ump_figure_def *figures;
    int figure_count;
    ump_table *tables;
    int table_count;
    ump_named_modifier *modifiers;
    int modifier_count;
    struct ump_chart_set *charts;
    int chart_count;
    ump_entry *entries; /* every figure, cell and modifier */
    int entry_count;

    ump_key *keys; /* the ruleset's own struct of figures */
    ump_action_def *actions;
    int action_count;
    struct ump_game_section *game;           /* or NULL */
    const struct ump_usual_unit *usual_unit; /* or NULL */
};

static inline bool ump_same_ruleset(const ump_rules *a, const ump_rules *b)
{
    return a->ruleset == b->ruleset && strcmp(a->id, b->id) == 0 &&
           a->chart_count == b->chart_count;
}

#define UMP_SCRIPTS_ARE_OFF                                                                  \
    "needs a script, and scripts are off. Turn them on with 'serve --scripts', from C with " \
    "ump_catalog_allow_scripts, or with a package's option 'scripts'"

/* The action of that name, or NULL with an error. */
const ump_action_def *ump_find_action(const ump_rules *rules, const char *name, ump_error **error);

/* The place of a parameter by its name or an alias, or -1. */
int ump_find_param(const ump_action_def *action, const char *name);

/* The place of a field, or -1 with an error. */
int ump_find_field(ump_names fields, const char *name, ump_error **error);

static inline ump_names ump_action_fields(const ump_action_def *action)
{
    return UMP_NAMES(action->fields, action->field_count);
}

/* Whether every cell is empty, as in the legend of a chart that came without one. */
bool ump_table_is_blank(const ump_table *table);

/* The table of that name, or NULL. */
const ump_table *ump_find_table(const ump_rules *rules, const char *name);

/* The charts in the slot of that name, or NULL. */
const struct ump_chart_set *ump_find_charts(const ump_rules *rules, const char *name);

#endif
