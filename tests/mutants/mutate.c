/* Changes each printed figure in turn, and fails unless a worked case or a game test notices.
 * Usage: mutate FOLDER [RULESET...], where FOLDER holds the built suites. */
#include "mutant.h"

#include "base/text.h"
#include "rules/model.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_LINE = 4096, MOST_CHANGES = 16 };

struct trial {
    const char *folder, *ruleset;
    int figures, mutants, killed;
};

static bool passes(const char *program)
{
    (void)fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        int silence = open("/dev/null", O_WRONLY);
        if (dup2(silence, STDOUT_FILENO) >= 0 && dup2(silence, STDERR_FILENO) >= 0)
            execl(program, program, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child || !WIFEXITED(status) ||
        WEXITSTATUS(status) > EXIT_FAILURE) {
        (void)fprintf(stderr, "%s did not run to its end\n", program);
        exit(EXIT_FAILURE);
    }
    return WEXITSTATUS(status) == EXIT_SUCCESS;
}

/* Only these take their expected values from the rule texts. */
static bool survives(const struct trial *trial)
{
    char pattern[LONGEST_LINE];
    glob_t suites;
    (void)snprintf(pattern, sizeof pattern, "%s/test_cases", trial->folder);
    (void)glob(pattern, GLOB_NOCHECK, NULL, &suites);
    (void)snprintf(pattern, sizeof pattern, "%s/test_game_%s*", trial->folder, trial->ruleset);
    (void)glob(pattern, GLOB_NOCHECK | GLOB_APPEND, NULL, &suites);
    bool passes_all = true;
    for (size_t i = 0; passes_all && i < suites.gl_pathc; i++)
        passes_all = passes(suites.gl_pathv[i]);
    globfree(&suites);
    return passes_all;
}

/* The least changes: a step up and a step down, each face of a die, or each other option. An
 * empty cell is filled. Returns how many there are. */
static int list_changes(const ump_entry *entry, int values[MOST_CHANGES])
{
    const ump_spec *spec = entry->spec;
    int step = spec->type == UMP_DISTANCE ? UMP_INCH / 2 : ump_spec_scale(spec);
    int count = 0;
    if (spec->type == UMP_FACES) {
        for (int face = 1; face <= 6; face++)
            values[count++] = ump_max(entry->value, 0) ^ 1 << face;
    } else if (spec->type == UMP_CHOICE) {
        for (int option = 0; option < ump_min(spec->option_count, MOST_CHANGES); option++)
            if (option != entry->value)
                values[count++] = option;
    } else if (!ump_given(entry->value)) {
        values[count++] = ump_max(spec->min, step);
    } else {
        if (entry->value - step >= spec->min)
            values[count++] = entry->value - step;
        if (entry->value + step <= spec->max)
            values[count++] = entry->value + step;
    }
    return count;
}

/* A mutant that did not load, or had lost its basis, would be killed for the wrong reason. */
static bool is_sound(const char *ruleset, int entry, int value)
{
    ump_catalog *catalog = open_catalog();
    ump_rules *rules = ump_rules_new(catalog, ruleset, NULL);
    bool sound =
        rules && rules->entries[entry].value == value && rules->entries[entry].basis == UMP_PRINTED;
    ump_rules_free(rules);
    ump_catalog_free(catalog);
    return sound;
}

static void try_mutant(struct trial *trial, const ump_rules *rules, int entry, int value)
{
    ump_text mutant = {0};
    ump_text_add(&mutant, "%s:%s=", trial->ruleset, rules->entries[entry].name);
    ump_value_write(rules->entries[entry].spec, value, &mutant);
    setenv(MUTANT_VARIABLE, ump_text_string(&mutant), true);
    trial->mutants++;
    if (!is_sound(trial->ruleset, entry, value))
        printf("Cannot be made: %s\n", ump_text_string(&mutant));
    else if (survives(trial))
        printf("Survives: %s\n", ump_text_string(&mutant));
    else
        trial->killed++;
    unsetenv(MUTANT_VARIABLE);
    ump_text_free(&mutant);
}

static void try_ruleset(struct trial *trial, const ump_rules *rules)
{
    for (int entry = 0; entry < rules->entry_count; entry++) {
        if (rules->entries[entry].basis != UMP_PRINTED)
            continue;
        if (trial->figures++ == 0 && !survives(trial)) {
            (void)fprintf(stderr, "The tests of %s fail with no mutant\n", trial->ruleset);
            exit(EXIT_FAILURE);
        }
        int values[MOST_CHANGES];
        int count = list_changes(&rules->entries[entry], values);
        for (int i = 0; i < count; i++)
            try_mutant(trial, rules, entry, values[i]);
    }
}

static void report(const char *name, const struct trial *trial)
{
    printf("%-12s %3d printed figures, %3d of %3d mutants killed\n", name, trial->figures,
           trial->killed, trial->mutants);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        (void)fputs("Usage: mutate FOLDER [RULESET...]\n", stderr);
        return EXIT_FAILURE;
    }
    unsetenv(MUTANT_VARIABLE);
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    struct trial all = {0};
    bool found = true;
    const char *id;
    for (int i = 0; found && (id = argc > 2 ? argv[i + 2] : ump_catalog_id(catalog, i)); i++) {
        ump_rules *rules = ump_rules_new(catalog, id, NULL);
        struct trial trial = {.folder = argv[1], .ruleset = id};
        found = rules != NULL;
        if (found)
            try_ruleset(&trial, rules);
        else
            (void)fprintf(stderr, "There is no ruleset '%s'\n", id);
        if (trial.figures)
            report(id, &trial);
        all.figures += trial.figures;
        all.mutants += trial.mutants;
        all.killed += trial.killed;
        ump_rules_free(rules);
    }
    ump_catalog_free(catalog);
    report("all", &all);
    return found && all.mutants && all.killed == all.mutants ? EXIT_SUCCESS : EXIT_FAILURE;
}
