/* Changing rules. A change edits a copy of their document, which is then compiled afresh. Only
 * what has been checked is written, so that one fault does not hide the next. */
#ifndef UMP_RULES_OVERLAY_H
#define UMP_RULES_OVERLAY_H

#include "io/sheet.h"
#include "rules/compile.h"

typedef struct ump_overlay {
    const ump_rules *base;
    json_t *document;
    ump_error **faults; /* never NULL */
    /* A variant that comes with the ruleset states the basis of its figures. NULL for a user's,
     * whose figures are always his own. */
    json_t *shipped;
    /* Its charts and tables come from a journal. They keep every row that the game was played
     * with, and one that is in doubt is kept as it was typed, to refuse only throws. */
    bool recorded;
    bool leaves_script_unchecked;
    bool awaits_charts; /* another file follows, which may have the charts that these lead to */
} ump_overlay;

/* json_object_set_new, adding a fault if memory runs out. */
void ump_overlay_put(ump_overlay *overlay, json_t *object, const char *key, json_t *value);

/* States where a new value comes from. `given` is the object that it came in, or NULL. */
void ump_overlay_source(ump_overlay *overlay, json_t *object, json_t *given);

/* Changes one of the base's figures. */
void ump_overlay_set(ump_overlay *overlay, const ump_entry *entry, int value, json_t *given);

/* A table's "rows" or "columns" in a document. */
json_t *ump_table_json(json_t *document, const ump_table *table, const char *part);
json_t *ump_overlay_rows(const ump_overlay *overlay, const ump_table *table);

/* Adds an empty row, or replaces one that was added before, and returns it. */
json_t *ump_overlay_add_row(ump_overlay *overlay, const ump_table *table, const char *name,
                            json_t *given);

/* Whether a new row may leave the column out. */
bool ump_column_optional(const ump_rules *rules, const ump_table *table, int column);

/* As ump_grid_tidy, for a table of a user's own ruleset with these declared columns. Wargamers
 * write the roll that is needed as "4+", so that reads as 4. */
void ump_tidy_own_table(json_t *columns, const ump_grid *given, ump_grid *tidy);

/* Loads a grid into the chart or table of that name. `name` is the grid's place in errors. */
void ump_overlay_slot(ump_overlay *overlay, const char *slot, const char *name,
                      const ump_grid *grid, bool stays_house);

/* The slot that a key such as "results" or "results.Morale" is for, or NULL. `name` is set to the
 * chart's, or to NULL if the key has none. */
const struct ump_chart_set *ump_charts_for_key(const ump_rules *rules, const char *key,
                                               const char **name);

/* Whether the later key adds a chart to the earlier one's slot. */
bool ump_same_chart_slot(const ump_rules *rules, const char *earlier, const char *later);

/* Fails if the later key would replace the chart that the earlier one adds. */
bool ump_check_chart_order(const ump_rules *rules, const char *earlier, const char *later,
                           ump_error **error);

/* As ump_rules_with_chart, for a file that may lead to charts which are still to be loaded. */
ump_rules *ump_with_chart_file(const ump_rules *rules, const char *slot, const char *name,
                               const char *text, size_t size, bool awaits_charts,
                               ump_error **error);

/* As ump_overlay_slot, for one member of a variant's "charts". Several may go into one slot. */
void ump_overlay_next_slot(ump_overlay *overlay, const ump_node *node, const char *name,
                           const ump_grid *grid);

/* Fails unless there is a chart or table of that name. */
bool ump_check_slot(const ump_rules *rules, const char *slot, const char *where, ump_error **error);

/* Adds a chart with its legend, or a table, to a grid in the form that loads back. */
void ump_slot_write(const ump_rules *rules, const char *slot, ump_grid *grid);

/* The figure with that key, or NULL with an error that offers the keys near it. */
const ump_entry *ump_find_entry(const ump_rules *rules, const char *key, const char *where,
                                ump_error **error);

/* The text of the variant of that name that comes with the ruleset, or NULL. */
const char *ump_shipped_variant(const ump_rules *rules, const char *name);

/* Applies a variant that is already parsed, and takes it over. Its charts may name files only if
 * `name` is a path. */
ump_rules *ump_apply_variant(const ump_rules *rules, const char *name, json_t *variant,
                             bool is_path, ump_error **error);

/* The same, but its script is neither run nor refused until a ruling needs it. */
ump_rules *ump_apply_unchecked_variant(const ump_rules *rules, const char *name, json_t *variant,
                                       bool is_path, ump_error **error);

/* Whether a variant has a script, anything for one, or a game. */
bool ump_variant_declares(json_t *variant);

/* Fails if so many changes to one set of rules are beyond the limit. */
bool ump_check_changes(const ump_node *node, size_t count);

#endif
