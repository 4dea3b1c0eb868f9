/* A ruleset whose game.json no longer agrees with its C is refused when a game is made. */
#include "support.h"

#include <stdlib.h>
#include <umpire/ruleset.h>

extern const ump_ruleset ump_tucker;

/* Each edit is to the first such text in the file, and keeps its length. */
static const struct {
    const char *file, *was, *now, *says;
} edits[] = {
    {"game.json", "\"woods\"", "\"copse\"", "WOODS does not match item 1 of the list 'terrain'"},
    {"game.json", "\"hold\", \"move\", \"fire\"", "\"hold\", \"fire\", \"move\"",
     "TO_MOVE does not match item 2 of the list 'traits.ordered'"},
    {"game.json", "\"owed_tests\": \"owes_test\"", "\"owed_tests\": \"owes_rest\"", "owes_test"},
    {"rules.json", "\"each-loss\"", "\"each-shot\"", "EACH_LOSS does not match"},
};

START_TEST(a_list_that_is_out_of_step_is_refused)
{
    ump_file files[32] = {{0}};
    char *edited = NULL;
    for (int i = 0; ump_tucker.files[i].name; i++) {
        ck_assert_int_lt(i, LENGTH(files) - 1);
        files[i] = ump_tucker.files[i];
        if (strcmp(files[i].name, edits[_i].file) == 0)
            files[i].text = edited = strdup(files[i].text);
    }
    char *at = edited ? strstr(edited, edits[_i].was) : NULL;
    ck_assert_ptr_nonnull(at);
    memcpy(at, edits[_i].now, strlen(edits[_i].was));
    ump_ruleset ruleset = ump_tucker;
    ruleset.files = files;

    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_new(NULL);
    ck_assert(ump_catalog_add(catalog, &ruleset, NULL));
    ump_game_options options = {.size = sizeof options, .scenario = "hedgerow"};
    ck_assert_ptr_null(ump_game_new(catalog, &options, &error));
    assert_contains(ump_error_message(error), edits[_i].says);
    ump_error_free(error);
    ump_catalog_free(catalog);
    free(edited);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_list_that_is_out_of_step_is_refused, 0, LENGTH(edits));
}
