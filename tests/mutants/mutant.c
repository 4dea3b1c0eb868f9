#include "mutant.h"

#include "rules/catalog.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PART = 128, MOST_FILES = 32 };

struct mutant {
    char ruleset[LONGEST_PART], key[LONGEST_PART], value[LONGEST_PART];
};

static _Noreturn void give_up(const char *why)
{
    (void)fprintf(stderr, "%s=%s: %s\n", MUTANT_VARIABLE, getenv(MUTANT_VARIABLE), why);
    abort();
}

static const struct mutant *named_mutant(void)
{
    static struct mutant mutant;
    const char *text = getenv(MUTANT_VARIABLE);
    if (text &&
        sscanf(text, "%127[^:]:%127[^=]=%127s", mutant.ruleset, mutant.key, mutant.value) != 3)
        give_up("write RULESET:KEY=VALUE");
    return text ? &mutant : NULL;
}

const char *mutated_ruleset(void)
{
    return named_mutant() ? named_mutant()->ruleset : NULL;
}

/* A figure, a named modifier, or TABLE.ROW.COLUMN. A cell is a bare value or has a "value". */
static bool set_figure(json_t *rules, const char *key, const char *value)
{
    char first[LONGEST_PART];
    char second[LONGEST_PART];
    char column[LONGEST_PART];
    int parts = sscanf(key, "%127[^.].%127[^.].%127s", first, second, column);
    json_t *holder = json_object_get(json_object_get(rules, "figures"), key);
    if (!holder && parts == 2)
        holder = json_object_get(json_object_get(rules, first), second);
    if (!holder && parts == 3) {
        json_t *table = json_object_get(json_object_get(rules, "tables"), first);
        json_t *row = json_object_get(json_object_get(table, "rows"), second);
        holder = json_object_get(row, column);
        if (!json_is_object(holder))
            return json_object_set_new(row, column, json_string(value)) == 0;
    }
    return json_object_set_new(holder, "value", json_string(value)) == 0;
}

/* A program has one mutant at a time, which lasts until the next is made. */
static const ump_ruleset *mutate(const ump_ruleset *original, const struct mutant *mutant)
{
    static ump_ruleset ruleset;
    static ump_file files[MOST_FILES];
    static char *text;
    json_t *rules = json_loads(ump_find_file(original->files, "rules.json"), 0, NULL);
    if (!set_figure(rules, mutant->key, mutant->value))
        give_up("there is no such figure");
    free(text);
    text = json_dumps(rules, 0);
    json_decref(rules);

    memset(files, 0, sizeof files);
    for (int i = 0; original->files[i].name; i++) {
        if (i == MOST_FILES - 1)
            give_up("the ruleset has too many files");
        files[i] = original->files[i];
        if (strcmp(files[i].name, "rules.json") == 0)
            files[i].text = text;
    }
    ruleset = *original;
    ruleset.files = files;
    return &ruleset;
}

ump_catalog *open_catalog(void)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    const struct mutant *mutant = named_mutant();
    if (!catalog || !mutant)
        return catalog;
    for (ump_listing *listing = catalog->listings; listing < catalog->listings + catalog->count;
         listing++) {
        if (strcmp(listing->name, mutant->ruleset) == 0) {
            listing->ruleset = mutate(listing->ruleset, mutant);
            return catalog;
        }
    }
    give_up("there is no such ruleset");
}
