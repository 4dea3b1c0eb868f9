/* The slips that the author of a ruleset can make, in rules.json or in C, and how he is told. */
#include "support.h"

#include <stdio.h>
#include <umpire/ruleset.h>

UMP_FIGURES(figures, arms_reach);
UMP_RECORD(toss, modifier);
UMP_RECORD(tossed, score);

static enum slip {
    NO_SLIP,
    NO_SUCH_ROW,
    NEGATIVE_POOL,
    LOOPS_ON_A_DIE,
    NEVER_ENDS,
    RETHROWS_FOR_EVER,
    REMEMBERS,
    SAYS_NOTHING,
    FORBIDS_ALL,
    TALLIES_TWICE
} slip;

static ump_next toss(ump_turn *turn, const struct figures *figures, const struct toss *toss,
                     struct tossed *out)
{
    static int calls;
    const ump_scores sixes = ump_scores_from(6);
    (void)toss;
    if (slip == SAYS_NOTHING)
        return UMP_DONE;
    UMP_SAY(turn, "1", "A toss");
    if (slip == FORBIDS_ALL)
        return ump_forbid(turn, "1", "never");
    if (slip == TALLIES_TWICE) {
        ump_tally(turn, &out->score, UMP_NO_CAP, 1, &sixes, "the player");
        ump_tally(turn, &out->score, UMP_NO_CAP, 1, &sixes, "the player");
        return UMP_DONE;
    }
    if (slip == RETHROWS_FOR_EVER)
        ump_roll(turn, "the player");
    if (slip == NEVER_ENDS || slip == RETHROWS_FOR_EVER)
        return UMP_AGAIN;
    out->score = ump_cell(turn, figures->arms_reach, slip == NO_SUCH_ROW);
    out->score += ump_pool(turn, slip == NEGATIVE_POOL ? -1 : 1, &sixes, "the player");
    out->score += slip == REMEMBERS ? 10 * calls++ : 0;
    for (int i = 0; slip == LOOPS_ON_A_DIE && i < 1000; i++)
        ump_roll(turn, "the player");
    return UMP_DONE;
}

UMP_ACTION(toss_action, "toss", toss, toss, tossed);

static const char sound[] =
    "{'format': 1,"
    " 'tables': {'arms': {'basis': 'printed', 'rule': '1', 'columns': {'reach': {}},"
    "                     'rows': {'pike': {'reach': 2}}}},"
    " 'actions': {'toss': {'params': {'modifier': {}}, 'outcome': {'score': {}}}}}";

static ump_catalog *catalog;
static ump_error *error;

static void tidy_up(void)
{
    ump_error_free(error);
    ump_catalog_free(catalog);
    error = NULL;
}

/* The sound rules with the first `from` replaced by `to`. */
static ump_rules *open_edited(const char *from, const char *to)
{
    static char text[1024];
    static const ump_file files[] = {{"rules.json", text}, {NULL, NULL}};
    static const ump_action *const actions[] = {&toss_action, NULL};
    static const ump_ruleset ruleset = {sizeof ruleset, UMP_INTERFACE, "own", files,
                                        figures_names,  actions,       NULL};
    const char *at = strstr(sound, from);
    ck_assert_ptr_nonnull(at);
    (void)snprintf(text, sizeof text, "%.*s%s%s", (int)(at - sound), sound, to, at + strlen(from));
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    catalog = ump_catalog_new(&error);
    ck_assert(ump_catalog_add(catalog, &ruleset, &error));
    return ump_rules_new(catalog, "own", &error);
}

#define CHART(body) "'charts': {'hits': {'basis': 'printed', 'rule': '2', " body "}}, 'actions'"

static const struct {
    const char *from, *to, *fault;
} edits[] = {
    {"'format': 1,", "'format': 1, 'plugin': 1,", "unknown key 'plugin'"},
    {"'basis': 'printed', ", "", "has no \"basis\""},
    {"'rule': '1', ", "", "needs the \"rule\" that prints it"},
    {"'printed'", "'house'", "needs a \"why\""},
    {"{'reach': 2}", "{}", "is missing"},
    {"'reach': 2", "'reach': 2, 'raech': 3", "Did you mean 'reach'?"},
    {"'arms'", "'weapons'", "for the C name 'arms_reach'"},
    {"'actions'", CHART("'rows': []"), "needs a \"legend\""},
    {"'actions'", CHART("'legend': 'arms', 'rows': [['d6', '1:1'], ['1-6', 'bow']]"),
     "unknown result 'bow'"},
    {"'actions'", CHART("'legend': 'arms', 'rows': ['d6']"), "must be a list of cells"},
    {"'actions'", "'modifiers': {'fog': {'value': 1, 'basis': 'printed', 'rule': '3'}}, 'actions'",
     "must list the actions"},
    {"'toss'", "'throw'", "has no resolver"},
    {"'params'", "'prams'", "Did you mean 'params'?"},
    {"'modifier': {}", "'modifier': {'rare': 1}", "must be true or false"},
    {"'modifier': {}", "'modifier': {'from': 'army'}", "unknown table 'army'"},
    {"'modifier': {}", "'modifier': {'like': 'toss.bonus'}", "must name an earlier one"},
    {"'modifier': {}", "'modifier': {'when': {'shot': ['ball']}}", "must be an earlier parameter"},
    {"{'score': {}}", "{}", "needs an outcome"},
    {"'outcome'", "'finish': {}, 'outcome'", "needs the parameters attacker_strength"},
    {"'outcome'", "'finish': {'carries': ['fired']}, 'outcome'", "not among the integers"},
};

START_TEST(a_fault_in_the_declarations_is_named)
{
    ck_assert_ptr_null(open_edited(edits[_i].from, edits[_i].to));
    char *said = ump_error_render(error, UMP_JSON);
    bool named = false;
    for (const ump_error *fault = error; fault; fault = ump_error_next(fault))
        named |= strstr(ump_error_message(fault), edits[_i].fault) != NULL;
    ck_assert_msg(named, "'%s' is not in %s", edits[_i].fault, said);
    ump_free(said);
}
END_TEST

static const struct {
    enum slip slip;
    const char *example, *failure;
} slips[] = {
    {NO_SLIP, "", NULL},
    {NO_SLIP, "bonus=1", "unknown parameter 'bonus'"},
    {NO_SUCH_ROW, "", "read row 1 of 'reach'"},
    {NEGATIVE_POOL, "", "threw a negative pool"},
    {LOOPS_ON_A_DIE, "", "too large to work out exactly"},
    {RETHROWS_FOR_EVER, "", "has a stage that can never end"},
    {REMEMBERS, "", "its odds call impossible"},
    {SAYS_NOTHING, "", "shows no working"},
    {FORBIDS_ALL, "", "is the example, and is not allowed"},
};

START_TEST(the_self_test_finds_a_fault_in_a_resolver)
{
    char example[64];
    (void)snprintf(example, sizeof example, "'example': '%s', 'params'", slips[_i].example);
    slip = slips[_i].slip;
    ump_rules *rules = open_edited("'params'", example);
    ump_report *report = ump_rules_test(rules, &error);
    json_t *found = take_json(ump_report_render(report, UMP_JSON, &error));
    if (slips[_i].failure)
        assert_contains(text_at(found, "failures.0"), slips[_i].failure);
    else
        ck_assert(number_at(found, "tried") > 0 && !json_at(found, "failures.0"));
    json_decref(found);
    ump_report_free(report);
    ump_rules_free(rules);
}
END_TEST

START_TEST(a_ruling_that_never_ends_is_stopped)
{
    slip = NEVER_ENDS;
    ump_rules *rules = open_edited("", "");
    json_t *ruling = ruling_json(rules, "toss", NULL);
    assert_contains(text_at(ruling, "error.message"), "has not ended after");
    json_decref(ruling);
    ump_rules_free(rules);
}
END_TEST

/* The chances of no, one and two sixes on two dice. */
START_TEST(two_tallies_into_one_field_still_give_exact_odds)
{
    static const double chances[] = {25.0 / 36, 10.0 / 36, 1.0 / 36};
    slip = TALLIES_TWICE;
    ump_rules *rules = open_edited("", "");
    json_t *odds = odds_json(rules, "toss", NULL);
    for (int sixes = 0; sixes < LENGTH(chances); sixes++) {
        json_t *row = json_array_get(json_at(odds, "outcomes"), (size_t)sixes);
        ck_assert_double_eq(number_at(row, "outcome.score"), sixes);
        ck_assert_double_eq_tol(number_at(row, "probability"), chances[sixes], 1e-12);
    }
    json_decref(odds);
    ump_rules_free(rules);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tidy_up);
    tcase_add_loop_test(tests, a_fault_in_the_declarations_is_named, 0, LENGTH(edits));
    tcase_add_loop_test(tests, the_self_test_finds_a_fault_in_a_resolver, 0, LENGTH(slips));
    tcase_add_test(tests, a_ruling_that_never_ends_is_stopped);
    tcase_add_test(tests, two_tallies_into_one_field_still_give_exact_odds);
}
