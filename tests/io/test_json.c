/* Our reading and writing of JSON, against jansson's own in the "C" locale. */
#include "support.h"

#include "io/json.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const documents[] = {
    "[]",
    "{\"b\": {}, \"a\": [[], [1, [2.5]], {\"z\": null, \"é\": true, \"\": false}], \"ab\": -3}",
    "[0.1, -0.0, 8.0, 1e2, 1E+21, 1e-7, -2.5e-300, 1e-999, 0.30000000000000004]",
    "[123456789012345678.9]",
    "[9223372036854775807, -9223372036854775808, 0, 0.5, -0, 4.9e-324, 1e-99999999999999999999]",
    "{\"1.5\": \"2.5 \\\" 3.5 \\\\\", \"x\": 4.5, \"y\": [6, \"\\\\\\\"7.5\", 8.5]}",
    "[\"\\b\\f\\n\\r\\t\\u0001\\u001b / Wörth 近衛 \\ud83c\\udfb2 \\uffff\"]",
};

START_TEST(it_reads_and_writes_as_jansson_does)
{
    static const size_t layouts[] = {0, JSON_COMPACT, JSON_INDENT(2),
                                     JSON_COMPACT | JSON_SORT_KEYS};
    json_t *theirs = parse_json(documents[_i]);
    json_t *ours = ump_json_read("text", documents[_i], NULL);
    ck_assert(json_equal(ours, theirs));
    for (int i = 0; i < LENGTH(layouts); i++) {
        char *expected = json_dumps(theirs, layouts[i] | JSON_REAL_PRECISION(15));
        ump_text written = {0};
        ump_json_append(json_incref(ours), layouts[i], &written);
        ck_assert_str_eq(ump_text_string(&written), expected);
        ump_text_free(&written);
        free(expected);
    }
    json_decref(ours);
    json_decref(theirs);
}
END_TEST

static const char *const malformed[] = {
    "{\"a\" 12.5}",
    "{1.5: 2}",
    "[1.5 2.5e3]",
    "[1.5,\n 0 0]",
    "[1.5, 1.]",
    "[1.5, .5]",
    "[1.5, 1e]",
    "[1.5, 1e+]",
    "[01.5]",
    "[--1.5]",
    "[1.5.2]",
    "[1e5e5]",
    "[1.-2.5]",
    "[1-2.5]",
    "[1.5, \"a\\",
    "1.5",
    "[1.5",
    "[1.5, -",
    "{\"a\": 1.5, \"a\": 2}",
};

START_TEST(it_refuses_what_jansson_does_in_the_same_words)
{
    json_error_t theirs;
    json_error_t ours;
    size_t size = strlen(malformed[_i]);
    ck_assert_ptr_null(json_loadb(malformed[_i], size, JSON_REJECT_DUPLICATES, &theirs));
    ck_assert_ptr_null(ump_json_loadb(malformed[_i], size, JSON_REJECT_DUPLICATES, &ours));
    ck_assert_str_eq(ours.text, theirs.text);
    ck_assert_int_eq(ours.line, theirs.line);
    ck_assert_int_eq(ours.column, theirs.column);
}
END_TEST

/* Against a move of exactly 6 inches. */
static const struct {
    const char *number, *reply;
} distances[] = {
    {"1e-7", "\"resolved\""},
    {"1.25E-5", "\"resolved\""},
    {"5e-324", "\"resolved\""},
    {"-0.0", "\"resolved\""},
    {"0.6e1", "\"resolved\""},
    {"6.000000000000001", "\"resolved\""},
    {"61e-1", "\"not_allowed\""},
    {"\"6.1e+00\"", "\"not_allowed\""},
    {"\"60E-01\"", "\"resolved\""},
    {"1e+21", "is too large"},
    {"100000000000000000000", "is too large"},
    {"1e999", "is too large"},
    {"-1e-3", "is negative"},
};

START_TEST(a_number_is_read_however_it_is_written)
{
    char request[256];
    (void)snprintf(request, sizeof request,
                   "{\"call\": \"resolve\", \"ruleset\": \"tucker\", \"action\": \"move\", "
                   "\"params\": {\"unit\": \"infantry\", \"distance\": %s}}",
                   distances[_i].number);
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_context *context = ump_context_new(catalog, 1, NULL);
    const char *reply = ump_call(context, request);
    assert_contains(reply, distances[_i].reply);
    ump_context_free(context);
    ump_catalog_free(catalog);
}
END_TEST

START_TEST(a_seed_may_be_written_as_a_real)
{
    scratch_file("request", "{\"call\": \"resolve\", \"ruleset\": \"tucker\", \"seed\": 7.0, "
                            "\"request\": \"fire weapon=rifled attackers=1 range=1\"}");
    struct run run = run_umpire("serve <request");
    assert_contains(run.out, "\"seed\": \"7\"");
    free_run(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, it_reads_and_writes_as_jansson_does, 0, LENGTH(documents));
    tcase_add_loop_test(tests, it_refuses_what_jansson_does_in_the_same_words, 0,
                        LENGTH(malformed));
    tcase_add_loop_test(tests, a_number_is_read_however_it_is_written, 0, LENGTH(distances));
    tcase_add_test(tests, a_seed_may_be_written_as_a_real);
}
