/* The variants and the roster that a scenario carries. */
#include "games.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define UNITS                                                                                      \
    "'sides':['Red','Blue'],'units':[{'name':'A','side':'Red','type':'infantry','weapon':'rifled'" \
    "},{'name':'C','side':'Blue','type':'infantry','weapon':'rifled'}]"
#define TUCKER(rest) "{'format':1,'ruleset':'tucker'," rest "}"
#define ROSTER \
    "name,side,type,weapon,at\nA,Red,infantry,rifled,\"5,5\"\nC,Blue,infantry,rifled,\"5,15\"\n"
#define BOARD "'board':{'width':20,'height':20},"

static char *quoted(const char *text)
{
    char *copy = strdup(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

static void write_json(const char *name, const char *text)
{
    char *json = quoted(text);
    (void)mkdir("club", 0700);
    scratch_file(name, json);
    free(json);
}

static void expect_long_range(ump_game *game, int inches)
{
    char order[60];
    (void)snprintf(order, sizeof order, "fire A at C range=%d", inches + 1);
    expect_refusal(game, order, NULL);
    (void)snprintf(order, sizeof order, "fire A at C range=%d", inches);
    expect_order(game, order, "", "needs_dice", NULL);
}

START_TEST(a_scenario_sets_figures_and_the_umpire_has_the_last_word)
{
    static const char scenario[] = TUCKER(
        "'variants':[{'set':{'weapons.rifled.long':20}}],'set':{'weapons.rifled.long':14}," UNITS);
    ump_game *game = start_game(scenario, NULL);
    expect_long_range(game, 14);
    ump_game_free(game);
    game = start_game(scenario, "weapons.rifled.long=17");
    expect_long_range(game, 17);
    ump_game_free(game);
}
END_TEST

START_TEST(the_journal_needs_none_of_the_files)
{
    write_json("club/guns.json",
               "{'format':1,'add':{'weapons':{'jezail':{'like':'rifled','long':30}}}}");
    scratch_file("club/armies.csv", "name,side,type,weapon,at\nA,Red,infantry,jezail,\"5,2\"\nC,"
                                    "Blue,infantry,rifled,\"5,19\"\n");
    write_json("club/whole.json",
               TUCKER(BOARD "'variants':['house-modifiers','guns.json'],'modifiers':{'dusk':{'"
                            "value':-1,'applies_to':['fire']}},'units':'armies.csv'"));
    expect_command("game new whole.jsonl --scenario club/whole.json", 0, "jezail");
    ck_assert(remove("club/guns.json") == 0 && remove("club/armies.csv") == 0 &&
              remove("club/whole.json") == 0);
    expect_command("game order whole.jsonl fire A at C dusk flank anyway", 0, "A against C");
    expect_command("game verify whole.jsonl", 0, "as recorded");
}
END_TEST

static const char *const mistakes[][2] = {
    {TUCKER("'variants':'house-modifiers'," UNITS), "variants: must be a list"},
    {TUCKER("'variants':['house-modifier']," UNITS), "house-modifiers"},
    {TUCKER("'variants':[3]," UNITS), "variants[0]: must be the name"},
    {TUCKER("'variants':['missing.json']," UNITS), "club/missing.json"},
    {TUCKER("'variants':['../other.json']," UNITS), "in this one's folder"},
    {TUCKER("'variants':[{'sett':{}}]," UNITS), "variants[0]: sett"},
    {TUCKER("'set':{'weapons.rifled.lung':3}," UNITS), "set.weapons.rifled.lung: unknown"},
    {TUCKER("'units':'missing.csv'"), "club/missing.csv"},
    {TUCKER("'units':'../roster.csv'"), "in this one's folder"},
    {TUCKER(BOARD "'sides':['Red','Grey'],'units':'roster.csv'"), "has the side 'Blue'"},
    {TUCKER("'board':{'width':20,'height':10},'units':'roster.csv'"), "club/roster.csv, line 3"},
};

START_TEST(a_mistake_is_named)
{
    write_json("club/mistake.json", mistakes[_i][0]);
    scratch_file("club/roster.csv", ROSTER);
    expect_command("game new mistake.jsonl --scenario club/mistake.json", 2, mistakes[_i][1]);
}
END_TEST

static const char *const refused_from_memory[][2] = {
    {TUCKER(BOARD "'units':'roster.csv'"), "names a file"},
    {TUCKER("'variants':['near.json']," UNITS), "names a file"},
    {TUCKER("'charts':{'weapons':'roster.csv'}," UNITS), "names a file"},
    {TUCKER("'variants':[{'script':['function actions.fire(p, out) end']}]," UNITS), "script"},
};

START_TEST(text_from_a_host_opens_no_file_and_runs_no_script)
{
    scratch_file("roster.csv", ROSTER);
    write_json("near.json", "{'format':1}");
    char *text = quoted(refused_from_memory[_i][0]);
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(&error);
    ump_game_options options = {.size = sizeof options,
                                .scenario = "scenario.json",
                                .text = text,
                                .text_size = strlen(text)};
    ck_assert_ptr_null(ump_game_new(catalog, &options, &error));
    assert_contains(ump_error_message(error), refused_from_memory[_i][1]);
    ump_error_free(error);
    ump_catalog_free(catalog);
    free(text);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_scenario_sets_figures_and_the_umpire_has_the_last_word);
    tcase_add_test(tests, the_journal_needs_none_of_the_files);
    tcase_add_loop_test(tests, a_mistake_is_named, 0, LENGTH(mistakes));
    tcase_add_loop_test(tests, text_from_a_host_opens_no_file_and_runs_no_script, 0,
                        LENGTH(refused_from_memory));
}
