/* Turning a rules document into compiled rules. Each part adds its faults to the nodes' list. */
#ifndef UMP_RULES_COMPILE_H
#define UMP_RULES_COMPILE_H

#include "io/node.h"
#include "rules/model.h"

/* The version of rules.json and of variants. */
enum { UMP_RULES_FORMAT = 1 };

/* Takes over `document`, which may be NULL for want of memory. `name` is its place in errors. */
ump_rules *ump_compile(const ump_ruleset *ruleset, const ump_script_engine *engine,
                       json_t *document, const char *name, ump_error **error);

/* The same for a changed copy of the document of `base`. */
static inline ump_rules *ump_recompile(const ump_rules *base, json_t *document, const char *name,
                                       ump_error **error)
{
    return ump_compile(base->ruleset, base->engine, document, name, error);
}

/* Requires a "format" that this version reads. */
bool ump_check_format(const ump_node *root);

/* Zeroed memory that lasts as long as the rules. Adds a fault if there is none. */
void *ump_compile_take(ump_rules *rules, const ump_node *node, size_t count, size_t size);

#define UMP_TAKE(rules, node, array, count) \
    (((array) = ump_compile_take(rules, node, (size_t)(count), sizeof *(array))) != NULL)

/* The parts, joined by `mark`, as a string that lasts as long as the rules. NULL parts are left
 * out. */
const char *ump_compile_join(ump_rules *rules, const ump_node *node, char mark, const char *first,
                             const char *second, const char *third);

/* The keys of a declaration that ump_compile_spec reads. */
#define UMP_SPEC_KEYS "type", "help", "unit", "min", "max", "options", "from", "empty"

/* Reads a declaration of a type. The spec is named by the node's key. */
void ump_compile_spec(ump_rules *rules, const ump_node *node, ump_spec *spec);

/* The same for a table's column, which in a legend may be one that came with a user's chart. */
void ump_compile_column_spec(ump_rules *rules, const ump_node *node, ump_spec *spec);

/* What a named modifier may be worth. */
extern const ump_spec ump_modifier_spec;

/* Reads a basis with its rule and reason over those that `entry` has inherited. */
void ump_compile_source(const ump_node *node, ump_entry *entry);

void ump_compile_figures(ump_rules *rules, const ump_node *root);
void ump_compile_charts(ump_rules *rules, const ump_node *root);
/* Compiles an object of parameters, which must match `c_names` unless that is NULL. */
void ump_compile_params(ump_rules *rules, const ump_node *node, ump_action_def *action,
                        const char *c_names);
void ump_compile_actions(ump_rules *rules, const ump_node *root);

/* Gives a flag to each action that the modifier declared at `node` applies to. */
void ump_compile_flags(ump_rules *rules, const ump_node *node, const ump_named_modifier *modifier);

/* Gives the action declared at `node` the parameters that its charts call for. A name that is taken
 * stays with its owner. */
void ump_compile_chart_params(ump_rules *rules, const ump_node *node, ump_action_def *action);

/* The most parameters that this can add to an action. */
size_t ump_room_for_chart_params(const ump_rules *rules);

/* Whether some chart has what a field "needs", such as "results.return_fire". */
bool ump_charts_have(const ump_rules *rules, const ump_node *needs);

/* Fills in what parameters and fields inherit from the common vocabulary and from each other. */
bool ump_expand_actions(json_t *document, const char *name, ump_error **error);

/* Steps through a list of C names, such as "a, b". False at its end. */
enum { UMP_C_NAME = 96 };
bool ump_next_c_name(const char **names, char name[UMP_C_NAME]);

#endif
