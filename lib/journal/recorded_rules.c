/* The rules that a journal's first line records. */
#include "journal/game.h"

#include "chart/set.h"
#include "rules/overlay.h"
#include "rules/source.h"

#include <string.h>

enum { MOST_TRIALS = 2000 };

/* A variant that this version refuses, being cut down to what it takes. */
struct salvage {
    const ump_rules *rules;
    const char *name;
    json_t *variant;
    int faults;
    int *trials; /* of the whole journal */
    ump_text *warning;
};

static int count_faults(struct salvage *salvage)
{
    ump_error *faults = NULL;
    ump_rules_free(ump_apply_unchecked_variant(salvage->rules, salvage->name,
                                               json_deep_copy(salvage->variant), false, &faults));
    int count = 0;
    for (const ump_error *fault = faults; fault; fault = ump_error_next(fault))
        count++;
    ump_error_free(faults);
    ++*salvage->trials;
    return count;
}

/* Drops each member that is at fault, trying the smallest parts first. */
static void prune(struct salvage *salvage, json_t *object)
{
    json_t *members = json_is_object(object) ? json_copy(object) : NULL;
    for (void *at = json_object_iter(members); at; at = json_object_iter_next(members, at)) {
        const char *key = json_object_iter_key(at);
        prune(salvage, json_object_iter_value(at));
        bool trying = salvage->faults && *salvage->trials < MOST_TRIALS;
        /* Every member is taken out, and put back at the end, so their order is kept. */
        json_object_del(object, key);
        int faults = trying ? count_faults(salvage) : salvage->faults;
        if (faults < salvage->faults) {
            salvage->faults = faults;
            ump_text_add(salvage->warning,
                         "%s%s: this version does not take its '%s', so new orders go without it",
                         salvage->warning->length ? ". " : "", salvage->name, key);
        } else {
            json_object_set(object, key, json_object_iter_value(at));
        }
    }
    json_decref(members);
}

/* A later version may have narrowed a figure's range, and that must not lock the game. */
static ump_rules *with_salvaged(const ump_rules *rules, const char *name, json_t *variant,
                                int *trials, ump_text *warning, ump_error **error)
{
    ump_rules *changed =
        ump_apply_unchecked_variant(rules, name, json_deep_copy(variant), false, NULL);
    if (changed)
        return changed;
    struct salvage salvage = {rules, name, json_deep_copy(variant), .trials = trials,
                              .warning = warning};
    salvage.faults = count_faults(&salvage);
    /* A full list of faults grows no shorter when one is dropped. */
    if (salvage.faults >= UMP_MOST_FAULTS)
        *trials = MOST_TRIALS;
    prune(&salvage, json_object_get(salvage.variant, "set"));
    prune(&salvage, json_object_get(salvage.variant, "modifiers"));
    prune(&salvage, json_object_get(salvage.variant, "add"));
    return ump_apply_unchecked_variant(rules, name, salvage.variant, false, error);
}

static void load_slot(ump_overlay *overlay, const ump_node *node)
{
    ump_text where = {0};
    ump_node_where(node, &where);
    ump_node rows = json_is_object(node->json) ? ump_node_member(node, "rows") : *node;
    ump_grid grid = {0};
    if (ump_check_slot(overlay->base, node->key, ump_text_string(&where), node->faults) &&
        ump_grid_from_json(&rows, &grid))
        ump_overlay_next_slot(overlay, node, ump_text_string(&where), &grid);
    ump_grid_free(&grid);
    ump_text_end(&where, node->faults);
}

/* A chart is never left out, since the game would then go on with the ruleset's own. */
static ump_rules *with_charts(const ump_rules *rules, const char *name, json_t *variant,
                              ump_error **error)
{
    ump_error *faults = NULL;
    ump_overlay overlay = {.base = rules,
                           .document = json_deep_copy(rules->document),
                           .faults = &faults,
                           .recorded = true};
    ump_node root = ump_node_root(variant, name, &faults);
    ump_node charts = ump_node_member(&root, "charts");
    for (ump_node chart = {0}; overlay.document && ump_node_next(&charts, &chart);)
        load_slot(&overlay, &chart);
    if (ump_pass_on(error, faults))
        return ump_recompile(rules, overlay.document, name, error);
    json_decref(overlay.document);
    return NULL;
}

/* Has the rules remember the charts as part of their last change, as a variant's are. */
static bool remember_charts(ump_rules *rules, const json_t *charts)
{
    json_t *changes = json_object_get(rules->document, "changes");
    json_t *last = json_array_get(changes, json_array_size(changes) - 1);
    return json_object_set_new(json_object_get(last, "variant"), "charts",
                               json_deep_copy(charts)) == 0;
}

static ump_rules *with_recorded(const ump_rules *rules, const char *name, json_t *variant,
                                int *trials, ump_text *warning, ump_error **error)
{
    json_t *charts = json_object_get(variant, "charts");
    if (!charts)
        return with_salvaged(rules, name, variant, trials, warning, error);
    ump_rules *charted = with_charts(rules, name, variant, error);
    if (!charted)
        return NULL;
    json_t *rest = json_deep_copy(variant);
    json_object_del(rest, "charts");
    ump_rules *changed = rest ? with_salvaged(charted, name, rest, trials, warning, error) : NULL;
    if (!rest || (changed && !remember_charts(changed, charts))) {
        ump_fail_memory(error);
        ump_rules_free(changed);
        changed = NULL;
    }
    json_decref(rest);
    ump_rules_free(charted);
    return changed;
}

static void warn_of_doubts(const ump_rules *rules, ump_text *warning)
{
    for (const ump_chart_set *chart = rules->charts; chart < rules->charts + rules->chart_count;
         chart++)
        if (chart->doubt)
            ump_text_add(warning,
                         "%sThe chart '%s' may have been misread, so nothing more is thrown on it",
                         warning->length ? ". " : "", chart->name);
}

ump_rules *ump_recorded_rules(const ump_catalog *catalog, const char *journal, json_t *header,
                              ump_text *warning, ump_error **error)
{
    json_t *changes = json_object_get(header, "changes");
    ump_node root = ump_node_root(header, journal, error);
    if (!ump_check_changes(&root, json_array_size(changes)))
        return NULL;
    json_t *source = json_object_get(header, "rules");
    ump_rules *rules =
        source && catalog
            ? ump_compile_source_json(catalog, journal, json_deep_copy(source), false, error)
            : ump_rules_new(catalog, ump_json_text(header, "ruleset"), error);
    int trials = 0;
    bool strict = json_is_true(json_object_get(header, "strict"));
    for (size_t i = 0; rules && i < json_array_size(changes) + strict; i++) {
        json_t *change = json_array_get(changes, i);
        json_t *variant = json_object_get(change, "variant");
        const char *name = ump_json_text(change, "name");
        ump_rules *changed = NULL;
        if (!change)
            changed = ump_rules_with_strict(rules, error);
        else if (variant)
            changed = with_recorded(rules, name, variant, &trials, warning, error);
        else if (!strpbrk(name, "./\\")) /* a journal never leads to another file */
            changed = ump_rules_with_variant(rules, name, NULL, 0, error);
        else
            ump_fail(error, UMP_ERROR_FILE, name, "is not a variant that comes with the ruleset");
        ump_rules_free(rules);
        rules = changed;
    }
    if (rules)
        warn_of_doubts(rules, warning);
    return rules;
}
