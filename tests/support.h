/* What the suites share. Each runs in a scratch folder of its own, which main() removes.
 * A helper that cannot do its job fails the test, so callers check nothing. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <check.h>
#include <jansson.h>
#include <string.h>
#include <umpire/umpire.h>

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

#define assert_contains(text, part) \
    ck_assert_msg(strstr(text, part), "'%s' is not in:\n%.2000s", part, text)

/* Every test_*.c defines this, for main() to call. */
void add_tests(TCase *tests);

/* A built-in ruleset with its default readings. */
ump_rules *open_rules(const char *id);

/* A ruling with its working, or odds, as parsed JSON. Bad input gives the JSON of the error.
 * `faces` and `options` may be NULL. Release the result with json_decref. */
json_t *ruling_json(const ump_rules *rules, const char *line, const char *faces);
json_t *odds_json(const ump_rules *rules, const char *line, const ump_odds_options *options);

json_t *parse_json(const char *text);

/* The same for a rendering by the library, which is released. */
json_t *take_json(char *rendering);

/* What lies at a path such as "outcomes.0.fraction". Only json_at allows it to be missing. */
json_t *json_at(const json_t *json, const char *path);
const char *text_at(const json_t *json, const char *path);
double number_at(const json_t *json, const char *path);

/* Whether the list at `path` holds the string `word`. */
bool lists(const json_t *json, const char *path, const char *word);

struct run {
    int status;
    char *out;
    char *err;
};

/* Runs the built command. A shell reads `arguments`, so they may quote and redirect. Standard
 * input is otherwise empty. */
struct run run_umpire(const char *arguments);

/* The same after a command of the shell's own, such as a limit that must not bind the test. */
struct run run_umpire_after(const char *preparation, const char *arguments);

void free_run(struct run *run);

/* Runs the command, which must exit with `status` and say this on either of its outputs. */
void expect_command(const char *arguments, int status, const char *says);

/* A JSON call, written with ' for ". */
json_t *call_json(ump_context *context, const char *request);

/* Writes a file in the scratch folder, and returns `name`. */
const char *scratch_file(const char *name, const char *text);

/* A whole file, to be released with free. */
char *read_file(const char *path);

#endif
