/* Rulesets from outside: the example plug-in, a host's own, and the checks for their authors. */
#include "support.h"

#include <stdio.h>
#include <umpire/ruleset.h>

static const struct {
    const char *arguments;
    int status;
    const char *part;
} uses[] = {
    {"describe broadside fire", 0, "Batteries that fire"},
    {"broadside fire attackers=3 target=frigate range=8 --dice 4,5,6", 0,
     "2 batteries knocked out"},
    {"broadside fire attackers=3 target=frigate range=13", 1, "reaches 12 inches"},
    {"broadside fire attackers=1 target=frigate range=13 --variant long-guns --dice 5", 0,
     "1 battery"},
    {"odds broadside fire attackers=2 target=frigate range=8", 0, "4/9"},
    {"compare broadside move unit=frigate upwind --against upwind_percent=30", 0, "-2.000"},
    {"batch rows.csv", 0, "May sail 6 inches"},
    {"game new g.jsonl --scenario fleet.csv --ruleset broadside", 0, "Surprise"},
    {"test broadside", 0, "of which 0 fail"},
};

START_TEST(a_plugin_gets_every_feature)
{
    char arguments[1024];
    scratch_file("rows.csv", "ruleset,action,unit\nbroadside,move,ship-of-the-line\n");
    scratch_file("fleet.csv",
                 "name,side,type,strength\nSurprise,Blue,frigate,3\nAcheron,Red,frigate,4\n");
    (void)snprintf(arguments, sizeof arguments, "%s --plugin '%s'", uses[_i].arguments, PLUGIN);
    struct run run = run_umpire(arguments);
    ck_assert_msg(run.status == uses[_i].status, "%d: %s", run.status, run.err);
    assert_contains(run.out, uses[_i].part);
    free_run(&run);
}
END_TEST

static const char *const refusals[][2] = {
    {"describe broadside", "unknown ruleset"},
    {"rulesets --plugin missing.so", "cannot be loaded"},
    {"rulesets --plugin '" PLUGIN "' --plugin '" PLUGIN "'", "already in the catalog"},
    {"check names-code.json", "unknown key 'plugin'"},
};

START_TEST(only_what_is_named_is_loaded)
{
    scratch_file("names-code.json",
                 "{\"format\": 1, \"ruleset\": \"tucker\", \"plugin\": \"x.so\"}");
    struct run run = run_umpire(refusals[_i][0]);
    ck_assert_int_eq(run.status, 2);
    assert_contains(run.err, refusals[_i][1]);
    free_run(&run);
}
END_TEST

UMP_FIGURES(figures, bonus);
UMP_RECORD(toss, modifier);
UMP_RECORD(tossed, score);

/* It reads a figure inside UMP_SAY, which is the slip that an author is likeliest to make. */
static ump_next toss(ump_turn *turn, const struct figures *figures, const struct toss *toss,
                     struct tossed *out)
{
    out->score = ump_roll(turn, "the player") + ump_modifier(turn, &toss->modifier);
    UMP_SAY(turn, "1", "Thrown");
    UMP_SAY(turn, "2", "The bonus is %d", ump_figure(turn, figures->bonus));
    return UMP_DONE;
}

UMP_ACTION(toss_action, "toss", toss, toss, tossed);

#define RULES(parameter)                                                                          \
    "{\"format\": 1, \"figures\": {\"bonus\": {\"value\": 1, \"basis\": \"house\", \"why\": \"A " \
    "test.\"}},"                                                                                  \
    "\"actions\": {\"toss\": {\"params\": {\"" parameter                                          \
    "\": {}}, \"outcome\": {\"score\": {}}}}}"

static const ump_action *const actions[] = {&toss_action, NULL};

/* Adds a ruleset, opens it and tests it. Returns the text of the report or the error. */
static char *try_ruleset(const char *rules_json, int interface_version)
{
    const ump_file files[] = {{"rules.json", rules_json}, {NULL, NULL}};
    ump_ruleset ruleset = {sizeof ruleset, interface_version, "own", files,
                           figures_names,  actions,           NULL};
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_new(&error);
    ump_rules *rules =
        ump_catalog_add(catalog, &ruleset, &error) ? ump_rules_new(catalog, "own", &error) : NULL;
    ump_report *report = ump_rules_test(rules, &error);
    char *text =
        report ? ump_report_render(report, UMP_TEXT, NULL) : ump_error_render(error, UMP_TEXT);
    ump_report_free(report);
    ump_rules_free(rules);
    ump_catalog_free(catalog);
    ump_error_free(error);
    return text;
}

static const struct {
    const char *rules;
    int interface_version;
    const char *part;
} faults[] = {{RULES("modifier"), UMP_INTERFACE, "another basis with the working"},
              {RULES("modifier"), UMP_INTERFACE + 1, "Upgrade Umpire"},
              {RULES("range"), UMP_INTERFACE, "has 'range' where the C record has 'modifier'"}};

START_TEST(an_author_is_told_of_his_faults)
{
    char *text = try_ruleset(faults[_i].rules, faults[_i].interface_version);
    assert_contains(text, faults[_i].part);
    ump_free(text);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_plugin_gets_every_feature, 0, LENGTH(uses));
    tcase_add_loop_test(tests, only_what_is_named_is_loaded, 0, LENGTH(refusals));
    tcase_add_loop_test(tests, an_author_is_told_of_his_faults, 0, LENGTH(faults));
}
