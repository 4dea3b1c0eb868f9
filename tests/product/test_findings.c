/* What the fuzzers in tests/fuzz/ found, each cut down to its cause. */
#include "games.h"

#include "journal/game.h"

#include <stdlib.h>

#define TWO_UNITS                                                                    \
    "{'format':1,'ruleset':'crt','sides':['A','B'],'units':[{'name':'a','side':'A'," \
    "'strength':6},{'name':'b','side':'B','strength':6}]}"

/* Appends a line that is written with ' for ", and gives it its checksum. */
static void add_line(const char *line, ump_text *journal)
{
    char *text = strdup(line);
    for (char *quote; (quote = strchr(text, '\''));)
        *quote = '"';
    ump_write_line(parse_json(text), journal);
    free(text);
}

/* Frees the journal. */
static void expect_unopened(ump_text *journal, const char *where, const char *says)
{
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(&error);
    ck_assert_ptr_null(
        ump_game_open(catalog, "saved", journal->bytes, (size_t)journal->length, &error));
    ck_assert_str_eq(ump_error_where(error), where);
    assert_contains(ump_error_message(error), says);
    ump_error_free(error);
    ump_catalog_free(catalog);
    ump_text_free(journal);
}

START_TEST(a_journal_with_no_scenario_is_refused)
{
    ump_text journal = {0};
    add_line("{'format':1,'ruleset':'crt','seed':'1'}", &journal);
    expect_unopened(&journal, "saved: scenario", "must be an object");
}
END_TEST

static const char *const partial_lines[] = {
    "{'line':2,'dice':[],'effects':{}}",
    "{'line':2,'order':'next','effects':{}}",
    "{'line':2,'order':'next','dice':[]}",
    "{'line':2,'order':7,'dice':[],'effects':{}}",
    "{'line':2,'order':'next','dice':[[]],'effects':{}}",
};

/* Undo and verify would take a missing member for a lack of memory. */
START_TEST(a_line_without_its_members_is_refused)
{
    ump_game *game = start_game(TWO_UNITS, NULL);
    ump_text journal = {0};
    ump_text_put(&journal, ump_game_journal(game));
    add_line(partial_lines[_i], &journal);
    expect_unopened(&journal, "saved, line 2", "needs its \"order\"");
    ump_game_free(game);
}
END_TEST

static const struct {
    const char *values, *says;
} unsound[] = {{"'width':null", "no width"},
               {"'depth':null", "no depth"},
               {"'strength':13", "does not agree"},
               {"'strength':0", "does not agree"},
               {"'state':'eliminated'", "does not agree"},
               {"'strength':0,'state':'eliminated'", "does not agree"}};

/* The rulesets' geometry would overflow on a unit with no size. */
START_TEST(a_line_cannot_leave_a_unit_as_no_order_could)
{
    ump_game *game = start_game("{'format':1,'ruleset':'tucker','sides':['A','B'],"
                                "'board':{'width':24,'height':24},"
                                "'units':[{'name':'a','side':'A','type':'infantry','at':'9,9'}]}",
                                NULL);
    char line[256];
    (void)snprintf(line, sizeof line,
                   "{'line':2,'order':'next','dice':[],'effects':{'units':{'a':{%s}}}}",
                   unsound[_i].values);
    ump_text journal = {0};
    ump_text_put(&journal, ump_game_journal(game));
    add_line(line, &journal);
    expect_unopened(&journal, "saved, line 2: effects.units.a", unsound[_i].says);
    ump_game_free(game);
}
END_TEST

START_TEST(nor_can_the_first_line)
{
    ump_text journal = {0};
    add_line("{'format':1,'ruleset':'tucker','seed':'1','scenario':{'sides':['A','B'],"
             "'board':{'width':24,'height':24},'units':[{'name':'a','side':'A',"
             "'type':'infantry','strength':3,'full':3,'at':'9,9'}]}}",
             &journal);
    expect_unopened(&journal, "saved: scenario", "no width");
}
END_TEST

/* The members of a user's ruleset, beside a script and an action that are sound. */
static const struct {
    const char *members, *says;
} own_rulesets[] = {
    {"'tables':{'weapons':[]}", "holds no table"},
    {"'tables':{'weapons':'weapons\\n'}", "holds no table"},
    {"'tables':{'t':{'columns':{'a':{}},'rows':{'m\\u0011':{'a':1}}}}", "the name"},
    {"'tables':{'t':{'columns':{'a':{}},'rows':{'m':{'a':1},'M':{'a':2}}}}", "declared already"},
    {"'tables':{'t':{'columns':{'a=b':{}},'rows':{'m':{'a=b':1}}}}", "the name"},
};

START_TEST(a_users_ruleset_is_refused_in_words)
{
    ump_text text = {0};
    ump_text_add(&text,
                 "{'call':'describe','rules':{'format':1,'id':'own','actions':{'move':{'outcome':"
                 "{'allowance':{}}}},'script':['function actions.move() end'],%s}}",
                 own_rulesets[_i].members);
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_context *context = ump_context_new(catalog, 1, NULL);
    json_t *reply = call_json(context, text.bytes);
    assert_contains(text_at(reply, "error.message"), own_rulesets[_i].says);
    json_decref(reply);
    ump_context_free(context);
    ump_catalog_free(catalog);
    ump_text_free(&text);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_users_ruleset_is_refused_in_words, 0, LENGTH(own_rulesets));
    tcase_add_loop_test(tests, a_line_cannot_leave_a_unit_as_no_order_could, 0, LENGTH(unsound));
    tcase_add_test(tests, nor_can_the_first_line);
    tcase_add_test(tests, a_journal_with_no_scenario_is_refused);
    tcase_add_loop_test(tests, a_line_without_its_members_is_refused, 0, LENGTH(partial_lines));
}
