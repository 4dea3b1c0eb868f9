/* A ruleset on the first line, and then the script of a variant of it. The ruleset is a built-in
 * one or the sample, `skirmish`. With `own`, the script takes the place of the sample's. */
#include "fuzz.h"

#include "rules/source.h"
#include "script/lint.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The library itself can reach no file here. */
static json_t *sample_file(const char *path)
{
    char text[4096];
    FILE *file = fopen(path, "rb");
    if (!file)
        abort();
    size_t size = fread(text, 1, sizeof text, file);
    require(fclose(file) == 0 && size < sizeof text, "the sample can be read", path);
    return json_stringn(text, size);
}

static json_t *sample_source(void)
{
    static json_t *source;
    if (!source) {
        source = json_load_file(SAMPLES "/skirmish/rules.json", 0, NULL);
        json_object_update_new(
            source,
            json_pack("{s[o]s{so}s{so}}", "script", sample_file(SAMPLES "/skirmish/rules.lua"),
                      "tables", "weapons", sample_file(SAMPLES "/skirmish/weapons.csv"), "charts",
                      "assault", sample_file(SAMPLES "/skirmish/assault.csv")));
    }
    return json_deep_copy(source);
}

static const ump_rules *sample(void)
{
    static ump_rules *rules;
    ump_error *error = NULL;
    if (!rules)
        rules = ump_compile_source_json(catalog(), "sample", sample_source(), false, &error);
    require_success(rules, &error, "the sample loads");
    return rules;
}

/* Most of the time goes to the actions that the script names. */
static void exercise(const ump_rules *rules, const ump_rules *base, json_t *script,
                     uint64_t variety)
{
    if (variety % 32 == 0) {
        exercise_rules(rules, base, variety);
        return;
    }
    for (int i = 0; i < rules->action_count; i++)
        if (strstr(json_string_value(json_array_get(script, 0)), rules->actions[i].name))
            exercise_action(rules, base, &rules->actions[i], variety);
}

static void try_as_own(json_t *script, uint64_t variety)
{
    ump_error *error = NULL;
    json_t *source = sample_source();
    json_object_set(source, "script", script);
    ump_rules *rules = ump_compile_source_json(catalog(), "own", source, false, &error);
    ump_error *slips = NULL;
    if (rules)
        ump_lint_scripts(rules, 0, &slips);
    ump_error_free(slips);
    if (settle(rules && rules->engine->check(rules, &error), &error))
        exercise(rules, rules, script, variety);
    ump_rules_free(rules);
}

static void try_as_variant(const ump_rules *base, json_t *script, uint64_t variety)
{
    ump_error *error = NULL;
    json_t *variant = json_pack("{sisO}", "format", 1, "script", script);
    char *text = json_dumps(variant, 0);
    ump_rules *rules = ump_rules_with_variant(base, "v.json", text, strlen(text), &error);
    if (settle(rules, &error))
        exercise(rules, base, script, variety);
    ump_rules_free(rules);
    free(text);
    json_decref(variant);
}

void fuzz(char *text, size_t size)
{
    allow_scripts();
    uint64_t variety = variety_of(text, size);
    const char *id = take_line(&text);
    const ump_rules *base = strcmp(id, "skirmish") == 0 ? sample() : rules_named(id);
    json_t *script = json_pack("[s]", text); /* NULL if it is not UTF-8 */
    if (script && base)
        try_as_variant(base, script, variety);
    else if (script && strcmp(id, "own") == 0)
        try_as_own(script, variety);
    json_decref(script);
}
