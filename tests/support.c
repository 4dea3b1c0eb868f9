#include "support.h"

#include "mutants/mutant.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Only to end a hang: no test measures time. */
enum { TIMEOUT_SECONDS = 600 };

ump_rules *open_rules(const char *id)
{
    ump_error *error = NULL;
    ump_catalog *catalog = open_catalog();
    ump_rules *rules = ump_rules_new(catalog, id, &error);
    ump_catalog_free(catalog);
    if (!rules)
        ck_abort_msg("%s: %s", ump_error_where(error), ump_error_message(error));
    return rules;
}

json_t *parse_json(const char *text)
{
    json_error_t error;
    json_t *json = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!json)
        ck_abort_msg("%s, in:\n%.2000s", error.text, text ? text : "nothing");
    return json;
}

json_t *take_json(char *rendering)
{
    json_t *json = parse_json(rendering);
    ump_free(rendering);
    return json;
}

static json_t *reply_or_error(char *rendering, ump_error *error)
{
    if (error) {
        ump_free(rendering);
        rendering = ump_error_render(error, UMP_JSON);
        ump_error_free(error);
    }
    return take_json(rendering);
}

json_t *ruling_json(const ump_rules *rules, const char *line, const char *faces)
{
    ump_error *error = NULL;
    ump_request *request = ump_request_parse(rules, line, &error);
    ump_dice *dice = faces ? ump_dice_parse(faces, &error) : NULL;
    ump_ruling *ruling = ump_ruling_new(UMP_WITH_WORKING, &error);
    if (!error)
        ump_resolve(rules, request, dice, ruling, &error);
    char *rendering = ump_ruling_render(ruling, UMP_JSON, &error);
    ump_ruling_free(ruling);
    ump_dice_free(dice);
    ump_request_free(request);
    return reply_or_error(rendering, error);
}

json_t *odds_json(const ump_rules *rules, const char *line, const ump_odds_options *options)
{
    ump_error *error = NULL;
    ump_request *request = ump_request_parse(rules, line, &error);
    ump_odds *odds = ump_odds_new(rules, request, options, &error);
    char *rendering = ump_odds_render(odds, UMP_JSON, &error);
    ump_odds_free(odds);
    ump_request_free(request);
    return reply_or_error(rendering, error);
}

json_t *json_at(const json_t *json, const char *path)
{
    size_t length = strcspn(path, ".");
    char key[128];
    (void)snprintf(key, sizeof key, "%.*s", (int)length, path);
    json_t *child = json_is_array(json) ? json_array_get(json, strtoul(key, NULL, 10))
                                        : json_object_get(json, key);
    return path[length] ? json_at(child, path + length + 1) : child;
}

const char *text_at(const json_t *json, const char *path)
{
    const char *text = json_string_value(json_at(json, path));
    if (!text)
        ck_abort_msg("no text at '%s' in %.2000s", path, json_dumps(json, 0));
    return text;
}

double number_at(const json_t *json, const char *path)
{
    const json_t *number = json_at(json, path);
    if (!json_is_number(number))
        ck_abort_msg("no number at '%s' in %.2000s", path, json_dumps(json, 0));
    return json_number_value(number);
}

bool lists(const json_t *json, const char *path, const char *word)
{
    const json_t *list = json_at(json, path);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *item = json_string_value(json_array_get(list, i));
        if (item && strcmp(item, word) == 0)
            return true;
    }
    return false;
}

struct run run_umpire(const char *arguments)
{
    return run_umpire_after(":", arguments);
}

struct run run_umpire_after(const char *preparation, const char *arguments)
{
    char script[8192];
    int length = snprintf(script, sizeof script, "exec </dev/null >.out 2>.err; %s; exec \"$0\" %s",
                          preparation, arguments);
    ck_assert_int_lt(length, sizeof script);
    pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", script, UMPIRE_COMMAND, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    ck_assert(child > 0 && waitpid(child, &status, 0) == child);
    struct run run = {WEXITSTATUS(status), read_file(".out"), read_file(".err")};
    ck_assert_msg(WIFEXITED(status) && run.status <= 3, "umpire %.200s crashed:\n%.3000s",
                  arguments, run.err);
    return run;
}

void free_run(struct run *run)
{
    free(run->out);
    free(run->err);
}

void expect_command(const char *arguments, int status, const char *says)
{
    struct run run = run_umpire(arguments);
    ck_assert_msg(run.status == status && (strstr(run.out, says) || strstr(run.err, says)),
                  "'%s' should exit with %d and say '%s', but gives %d:\n%.1500s%.1500s", arguments,
                  status, says, run.status, run.out, run.err);
    free_run(&run);
}

json_t *call_json(ump_context *context, const char *request)
{
    char *text = strdup(request);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *reply = parse_json(ump_call(context, text));
    free(text);
    return reply;
}

const char *scratch_file(const char *name, const char *text)
{
    FILE *file = fopen(name, "wb");
    ck_assert_msg(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", name);
    return name;
}

char *read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file && fseek(file, 0, SEEK_END) == 0, "cannot read %s", path);
    long size = ftell(file);
    ck_assert(size >= 0 && fseek(file, 0, SEEK_SET) == 0);
    char *text = calloc((size_t)size + 1, 1);
    ck_assert(text && fread(text, 1, (size_t)size, file) == (size_t)size);
    (void)fclose(file);
    return text;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)info;
    (void)type;
    (void)walk;
    return remove(path);
}

int main(int argc, char **argv)
{
    char folder[] = "/tmp/umpire-test-XXXXXX";
    if (argc < 1 || !mkdtemp(folder) || chdir(folder) != 0) {
        perror(folder);
        return EXIT_FAILURE;
    }
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    Suite *suite = suite_create(argv[0]);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
