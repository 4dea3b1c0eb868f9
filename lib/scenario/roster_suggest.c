/* Which ruleset a roster was written for. */
#include "scenario/roster.h"

#include "rules/catalog.h"

/* How many cells the rules take for traits of their own, or 0 if they cannot read the roster. */
static int count_traits(const ump_rules *rules, const char *name, const char *text,
                        ump_error **error)
{
    ump_battle battle = {0};
    json_t *scenario = ump_battle_init(&battle, rules, name, error)
                           ? ump_read_roster(&battle, name, text, error)
                           : NULL;
    json_t *units = json_object_get(scenario, "units");
    const ump_action_def *traits = &battle.plan.traits;
    int count = 0;
    for (size_t i = 0; i < json_array_size(units); i++)
        for (int trait = 0; trait < traits->param_count; trait++)
            count +=
                json_object_get(json_array_get(units, i), traits->params[trait].spec.name) != NULL;
    json_decref(scenario);
    ump_battle_free(&battle);
    return count;
}

const char *ump_suggest_ruleset(const ump_catalog *catalog, const char *name, const char *text)
{
    const char *best = NULL;
    int most = 0;
    for (int i = 0; i < catalog->count; i++) {
        ump_error *error = NULL;
        ump_rules *rules = ump_rules_new(catalog, catalog->listings[i].name, &error);
        int count = rules ? count_traits(rules, name, text, &error) : 0;
        bool lacks_memory = error && ump_error_code(error) == UMP_ERROR_MEMORY;
        ump_rules_free(rules);
        ump_error_free(error);
        if (lacks_memory)
            return NULL;
        if (count >= most)
            best = count > most ? catalog->listings[i].name : NULL;
        most = ump_max(most, count);
    }
    return best;
}
