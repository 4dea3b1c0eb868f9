#include "journal/first_rules.h"

#include "rules/source.h"
#include "scenario/victory.h"

static json_t *record_of(const ump_rules *rules)
{
    json_t *changes = json_object_get(rules->document, "changes");
    json_t *record =
        json_pack("{sssosb}", "ruleset", rules->id, "changes",
                  changes ? json_deep_copy(changes) : json_array(), "strict", rules->strict);
    if (json_object_get(rules->document, "source"))
        ump_json_set(&record, "rules", ump_source_of(rules));
    return record;
}

/* The host's changes are made again from their record, just as the journal will make them. */
static ump_rules *with_hosts_changes(const ump_catalog *catalog, const ump_rules *rules,
                                     const ump_rules *hosts, const ump_node *scenario)
{
    json_t *record = record_of(rules);
    json_t *later = json_object_get(hosts->document, "changes");
    ump_json_set(&record, "strict", json_boolean(hosts->strict));
    ump_text left_out = {0};
    ump_rules *changed = NULL;
    if (!record || (later && json_array_extend(json_object_get(record, "changes"), later) != 0))
        ump_fail_memory(scenario->faults);
    else
        changed = ump_recorded_rules(catalog, scenario->key, record, &left_out, scenario->faults);
    if (left_out.length)
        ump_node_fail(scenario,
                      "has variants of its own, and '%.*s' changes something that they take away",
                      (int)strcspn(left_out.bytes, ":"), left_out.bytes);
    ump_text_end(&left_out, scenario->faults);
    json_decref(record);
    return changed;
}

ump_rules *ump_first_rules(const ump_catalog *catalog, ump_rules *hosts, json_t *scenario,
                           const char *name, const char *path, ump_error **error)
{
    if (!hosts || !ump_carries_variants(scenario))
        return hosts;
    ump_error *faults = NULL;
    ump_node root = ump_node_root(scenario, name, &faults);
    ump_rules *original = ump_original_rules(hosts, &faults);
    ump_rules *rules = original ? ump_take_variants(original, &root, path) : NULL;
    ump_rules_free(original);
    if (rules && (hosts->strict || json_object_get(hosts->document, "changes"))) {
        ump_rules *changed = with_hosts_changes(catalog, rules, hosts, &root);
        ump_rules_free(rules);
        rules = changed;
    }
    ump_rules_free(hosts);
    if (ump_pass_on(error, faults))
        return rules;
    ump_rules_free(rules);
    return NULL;
}
