/* The JSON call, and `umpire serve`. */
#include "support.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static ump_catalog *catalog;
static ump_context *context;

static void open_context(void)
{
    catalog = ump_catalog_builtin(NULL);
    context = ump_context_new(catalog, 1, NULL);
}

static void close_context(void)
{
    ump_context_free(context);
    ump_catalog_free(catalog);
}

/* The request is written with ' for ". */
static json_t *call(const char *request)
{
    return call_json(context, request);
}

static void expect_number(const char *request, const char *path, double wanted)
{
    json_t *reply = call(request);
    ck_assert_msg(json_at(reply, path), "%s gives %.600s", request, json_dumps(reply, 0));
    ck_assert_double_eq_tol(number_at(reply, path), wanted, 1e-6);
    json_decref(reply);
}

static void expect_text(const char *request, const char *path, const char *part)
{
    json_t *reply = call(request);
    ck_assert_msg(json_at(reply, path), "%s gives %.600s", request, json_dumps(reply, 0));
    assert_contains(text_at(reply, path), part);
    json_decref(reply);
}

#define TUCKER_FIRE                                                                            \
    "'ruleset':'tucker','action':'fire','params':{'weapon':'rifled','attackers':4,'range':'7 " \
    "1/2'}"

static const struct {
    const char *request, *path;
    double wanted;
} numbers[] = {
    {"{'id':7,'call':'resolve'," TUCKER_FIRE ",'dice':[3,5,6,1]}", "id", 7},
    {"{'call':'resolve'," TUCKER_FIRE ",'dice':'3 5 6 1'}", "outcome.defender_losses",
     1 + 2 + 2 + 0},
    {"{'call':'resolve'," TUCKER_FIRE ",'dice':[3]}", "needs.dice", 3},
    {"{'call':'odds'," TUCKER_FIRE ",'set':{'casualty.unit':'stand'}}", "mean.defender_losses",
     4 * 3},
    {"{'call':'odds','ruleset':'1870','action':'fire','params':{'weapon':'chassepot','attackers':1,"
     "'range':1,'cover':['woods','building']}}",
     "mean.defender_losses", (1 + 2) / 6.0},
    {"{'call':'odds','ruleset':'tucker','request':'firefight attackers=5 "
     "defenders=4','finish':true}",
     "finish.attacker_wins", 0.881853},
    {"{'call':'resolve','ruleset':'tucker','request':'move "
     "unit=infantry','variants':[{'format':1,'set':{'units.infantry.move':8}}]}",
     "outcome.allowance", 8},
    {"{'call':'resolve','ruleset':'grant','request':'move unit=barge "
     "mode=canal','variants':['second-draft']}",
     "outcome.allowance", 7.5},
    {"{'call':'odds','ruleset':'crt','request':'combat attackers=2 "
     "defenders=1','charts':{'results':'d6,1:1,2:1\\n1-2,a,b\\n3-6,a,c\\n'}}",
     "outcomes.0.probability", 2 / 6.0},
    {"{'call':'compare','ruleset':'grant','request':'melee attacker=cavalry defender=infantry "
     "defenders=1','vary':['attackers=1..2'],'against':['best-die']}",
     "rows.0.against.0.distance", (181 - 125) / 216.0},
    {"{'call':'diff','ruleset':'tucker','action':'move','against':{'set':{'units.infantry.move':7}}"
     "}",
     "changes.0.to", 7},
};

START_TEST(calls_give_the_figures_of_the_rules)
{
    expect_number(numbers[_i].request, numbers[_i].path, numbers[_i].wanted);
}
END_TEST

static const struct {
    const char *request, *path, *part;
} texts[] = {
    {"{'id':'mine','call':'describe','ruleset':'crt'}", "id", "mine"},
    {"{'call':'rulesets'}", "rulesets.0.id", "morschauser"},
    {"{'call':'describe','ruleset':'1870','action':'fire'}", "actions.0.name", "fire"},
    {"{'call':'resolve'," TUCKER_FIRE ",'dice':[3,5,6,1],'format':'text'}", "text",
     "5 figures lost"},
    {"{'call':'resolve','ruleset':'tucker','request':'artillery shot=shell "
     "range=20','strict':true}",
     "needs.key", "howitzer.hit_on"},
    {"{'call':'resolve'," TUCKER_FIRE ",'seed':'18446744073709551615'}", "seed",
     "18446744073709551615"},
    {"{'call':'rules','ruleset':'tucker'}", "variant.ruleset", "tucker"},
    {"{'call':'rules','ruleset':'tucker','format':'html','variants':[{'format':1,'add':{'weapons':{"
     "'<b>':{'like':'rifled'}}}}]}",
     "text", "&lt;b&gt;"},
    {"{'call':'chart','ruleset':'tucker','slot':'weapons'}", "text", "rifled,8,16"},
    {"{'call':'schema','ruleset':'tucker'}", "text", "howitzer.hit_on"},
    {"{'call':'check','text':'d6,1:1,2:1\\n1-6,a,b\\n'}", "charts.0.columns", "odds"},
    {"{'call':'batch','ruleset':'tucker','action':'move','text':'unit\\nnobody\\nheavy-cavalry\\n'"
     "}",
     "text", "May move 8 inches"},
    {"{'call':'game.template','ruleset':'tucker'}", "text", "name,side"},
    {"{'call':'resolv'}", "error.message", "Did you mean 'resolve'"},
    {"{'call':'resolve','rulset':'tucker'}", "error.message", "Did you mean 'ruleset'"},
    {"{'call':'resolve','ruleset':'tucker'}", "error.where", "action"},
    {"{'call':'resolve'," TUCKER_FIRE ",'variants':['club.json']}", "error.message",
     "looks like a path"},
    {"{'call':'resolve'," TUCKER_FIRE ",'dice':[7]}", "error.message", "shows 7"},
    {"{'call':'resolve'," TUCKER_FIRE ",'seed':-1}", "error.where", "seed"},
    {"{'call':'game.show','game':3}", "error.where", "game"},
    {"[1,2]", "status", "error"},
    {"{'call':", "error.where", "line 1"},
};

START_TEST(calls_answer_or_say_what_is_wrong)
{
    expect_text(texts[_i].request, texts[_i].path, texts[_i].part);
}
END_TEST

START_TEST(kept_rules_are_never_mixed_up)
{
    for (int i = 0; i < 100; i++) {
        char request[200];
        int inches = 1 + i * 7 % 23;
        (void)snprintf(request, sizeof request,
                       "{'call':'resolve','ruleset':'tucker','request':'move "
                       "unit=infantry','set':{'units.infantry.move':%d}}",
                       inches);
        expect_number(request, "outcome.allowance", inches);
        expect_number("{'call':'resolve','ruleset':'tucker','request':'move unit=infantry'}",
                      "outcome.allowance", 6);
    }
}
END_TEST

START_TEST(a_game_goes_through_the_call_and_its_file)
{
    expect_number("{'call':'game.new','ruleset':'crt','path':'g.jsonl','text':'name,side,"
                  "strength\\nGuard,Blue,6\\nLine,Red,6\\n'}",
                  "game_id", 1);
    expect_number("{'call':'game.order','game':1,'order':'combat Guard against Line','odds':true}",
                  "mean.defender_losses", 2 / 6.0);
    expect_number("{'call':'game.order','game':1,'order':'combat Guard against Line','dice':[4]}",
                  "effects.units.Line.strength", 5);
    expect_number("{'call':'game.undo','game':1}", "orders", 0);
    expect_number("{'call':'game.order','game':1,'order':'combat Guard against Line "
                  "right=3','same_dice':true}",
                  "dice.0", 4);
    expect_number("{'call':'game.verify','game':1}", "differing", 0);
    expect_text("{'call':'game.report','game':1,'format':'csv'}", "text", "right=3");
    expect_text("{'call':'game.journal','game':1}", "text", "\"undo\":2");
    expect_text("{'call':'game.close','game':1}", "status", "resolved");
    expect_text("{'call':'game.show','game':1}", "status", "error");
    expect_number("{'call':'game.open','path':'g.jsonl'}", "orders", 1);
    expect_number("{'call':'game.new','scenario':'hedgerow','seed':1}", "game_id", 3);
    expect_number("{'call':'game.auto','game':3,'orders':5}", "orders", 5);
    expect_text("{'call':'game.show','game':3,'format':'svg'}", "text", "<svg");
}
END_TEST

static const char *const misformatted[] = {
    "{'call':'game.order','game':1,'order':'next','format':'csv'}",
    "{'call':'game.undo','game':1,'format':'html'}",
    "{'call':'game.auto','game':1,'format':'svg'}",
    "{'call':'game.new','scenario':'hedgerow','path':'never.jsonl','format':'csv'}",
    "{'call':'game.report','game':1,'format':'svg'}",
    ("{'call':'odds'," TUCKER_FIRE ",'format':'svg'}"),
};

START_TEST(a_format_that_is_not_offered_is_refused_and_changes_nothing)
{
    expect_number("{'call':'game.new','scenario':'hedgerow'}", "game_id", 1);
    expect_number("{'call':'game.order','game':1,'order':'next'}", "orders", 1);
    expect_text(misformatted[_i], "error.where", "format");
    expect_number("{'call':'game.show','game':1}", "orders", 1);
    ck_assert_int_ne(remove("never.jsonl"), 0);
}
END_TEST

START_TEST(serve_goes_on_after_a_bad_line)
{
    scratch_file("lines", "not json\n\n{\"id\": \"b\", \"call\": \"resolve\", \"ruleset\": "
                          "\"tucker\", \"request\": \"move unit=infantry\"}");
    struct run run = run_umpire("serve < lines");
    char *second = strchr(run.out, '\n');
    ck_assert_int_eq(run.status, 0);
    ck_assert_ptr_nonnull(second);
    json_t *reply = parse_json(second);
    ck_assert_str_eq(text_at(reply, "id"), "b");
    ck_assert_int_eq(number_at(reply, "outcome.allowance"), 6);
    *second = '\0';
    assert_contains(run.out, "not valid JSON");
    json_decref(reply);
    free_run(&run);
}
END_TEST

START_TEST(a_comma_decimal_locale_changes_nothing)
{
    static const char *const requests[] = {
        "{\"call\":\"resolve\",\"ruleset\":\"grant\",\"request\":\"move unit=infantry mode=column "
        "terrain=uphill+woods distance=1.5\"}",
        "{\"call\":\"odds\",\"ruleset\":\"tucker\",\"request\":\"fire weapon=rifled attackers=2 "
        "range=7.5\",\"format\":\"html\"}",
        "{\"call\":\"compare\",\"ruleset\":\"tucker\",\"request\":\"move "
        "unit=infantry\",\"vary\":[\"units.infantry.move=1.5..2.5..0.5\"],\"format\":\"csv\"}"};
    char *plain[LENGTH(requests)];
    for (int i = 0; i < LENGTH(requests); i++)
        plain[i] = strdup(ump_call(context, requests[i]));

    scratch_file(
        "comma.def",
        "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n");
    /* Its status only warns of the categories left out. */
    // NOLINTNEXTLINE(cert-env33-c)
    int status = system("localedef -c -i ./comma.def ./comma >/dev/null 2>&1");
    ck_assert_int_ge(status, 0);
    setenv("LOCPATH", ".", 1);
    ck_assert_msg(setlocale(LC_NUMERIC, "comma") && *localeconv()->decimal_point == ',',
                  "localedef made no locale");
    close_context();
    open_context();
    for (int i = 0; i < LENGTH(requests); i++) {
        ck_assert(strcmp(ump_call(context, requests[i]), plain[i]) == 0);
        free(plain[i]);
    }
    assert_contains(ump_call(context, requests[0]), "\"allowance\": 1.875");
    (void)setlocale(LC_NUMERIC, "C");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_context, close_context);
    tcase_add_loop_test(tests, calls_give_the_figures_of_the_rules, 0, LENGTH(numbers));
    tcase_add_loop_test(tests, calls_answer_or_say_what_is_wrong, 0, LENGTH(texts));
    tcase_add_test(tests, kept_rules_are_never_mixed_up);
    tcase_add_test(tests, a_game_goes_through_the_call_and_its_file);
    tcase_add_loop_test(tests, a_format_that_is_not_offered_is_refused_and_changes_nothing, 0,
                        LENGTH(misformatted));
    tcase_add_test(tests, serve_goes_on_after_a_bad_line);
    tcase_add_test(tests, a_comma_decimal_locale_changes_nothing);
}
