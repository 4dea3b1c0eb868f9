/* Rosters and scenarios as people save them, and names that must stay text. */
#include "games.h"

#include <stdio.h>
#include <stdlib.h>

#define HEADER "name,side,type,weapon\n"
#define RED "Line,Red,infantry,rifled\n"

static ump_game *try_game(const char *ruleset, const char *text, ump_error **error)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game_options options = {sizeof options, "mine", text, strlen(text), .ruleset = ruleset};
    ump_game *game = ump_game_new(catalog, &options, error);
    ump_catalog_free(catalog);
    return game;
}

static ump_game *game_of(const char *ruleset, const char *text)
{
    ump_error *error = NULL;
    ump_game *game = try_game(ruleset, text, &error);
    ck_assert_msg(game, "%s", ump_error_render(error, UMP_TEXT));
    return game;
}

static void expect_fault(const char *text, const char *place, const char *cause)
{
    ump_error *error = NULL;
    ck_assert_ptr_null(try_game("tucker", text, &error));
    assert_contains(ump_error_where(error), place);
    assert_contains(ump_error_message(error), cause);
    ump_error_free(error);
}

static const char *const saved_rosters[] = {
    HEADER "Léger,Blue,infantry,smoothbore\n" RED,
    "\xEF\xBB\xBFName;Side;Type;Weapon\r\nLéger;Blue;Infantry;Smoothbore\r\nLine;Red;infantry;"
    "rifled",
    "name\tside\ttype\tweapon\nL\xE9ger\tBlue\tinfantry\tsmoothbore\nLine\tRed\tinfantry\trifled\n",
    "Saturday's game,,,\n,,,\n" HEADER "\n Léger , Blue ,infantry,smoothbore,,\n,,,\n" RED,
    "Army,Notes,Unit,weapon,type\nBlue,\"wet, tired\",Léger,smoothbore,infantry\n"
    ",The enemy,,,\nRed,,Line,rifled,infantry\n"};

START_TEST(a_roster_is_read_as_people_save_it)
{
    ump_game *game = game_of("tucker", saved_rosters[_i]);
    expect_values(game, "Léger", "side=Blue type=infantry weapon=smoothbore state=holds");
    expect_values(game, "Line", "side=Red weapon=rifled");
    ump_game_free(game);
}

static const char *const bad_rosters[][3] = {
    {HEADER "Foot,Blue,infantyr,rifled\n" RED, "line 2, cell 3", "infantry, light-cavalry"},
    {HEADER RED "Foot,Blue,,rifled\n", "line 3", "infantry, light-cavalry"},
    {HEADER RED "A,Blue,infantry,rifled\nB,Bleu,infantry,rifled\n", "line 4", "third side"},
    {HEADER "Foot,,infantry,rifled\n" RED, "line 2, cell 2", "has no side"},
    {HEADER RED "at,Blue,infantry,rifled\n", "line 3, cell 1", "word of orders"},
    {HEADER RED, "mine", "two sides"},
    {"name,side,type,wepon\n" RED, "line 1, cell 4", "Did you mean 'weapon'"},
    {"name,side,type,type\n" RED, "line 1, cell 4", "repeats"},
    {HEADER "Smith's,,,\n" RED, "line 2, cell 2", "Is the row a heading?"},
    {HEADER "Smith's,Red,,\n" RED, "line 2", "Is the row a heading?"},
    {HEADER "\"Foot,Blue,infantry,rifled\n\"Horse\",Blue,infantry,\n" RED, "line 2, cell 1",
     "opens a quote"},
    {"player,name,size\nRed,Northern,army\n", "line 1", "no column 'side'"},
    {"name,side,type,strength,full\nA,Red,infantry,9\n\nB,Blue,infantry,99,12\n", "mine, line 4",
     "99"},
    {"name,type\nLine,infantry\n", "mine", "umpire game template tucker"}};

START_TEST(a_fault_in_a_roster_names_its_place_and_the_choices)
{
    expect_fault(bad_rosters[_i][0], bad_rosters[_i][1], bad_rosters[_i][2]);
}

#define MEN "name,side,strength\nA,Blue,20\nB,Blue,16\n"

/* A roster for Grant, its units, and part of its notice or NULL for none. */
static const char *const rows_and_units[][3] = {
    {"name,side,notes\nA,Blue,\"Iron\" men\nB,Blue,\nC,Red,\"wet, tired\"\n", "A|B|C|"},
    {"name;side;notes\nA;Blue;\"Iron\" men\nB;Blue;at 6\"\nC;Red;\n", "A|B|C|"},
    {"notes\tname\tside\n\"Iron\" men\tA\t\"Blue\"\n\tB\tRed\n", "A|B|"},
    {"name,side\n\"Iron, Old\" Guard,Blue\n\"The \"Greys\" Horse\",Red\n",
     "\"Iron, Old\" Guard|The \"Greys\" Horse|"},
    {"name,side,notes\nA,Blue,\"late,\r\nwet, cold, tired, at 6\"\r\nB,Red,\n", "A|B|"},
    {"name,side,notes\nA,Blue,\"late\nB,Blue,wet\"\nC,Red,\n", "A|C|",
     "line 2: cell 3 is read as one"},
    {"name,side,type,strength,notes\nA,Blue,,,\"moves 1,5\nor 2,5\"\nB,Red\n", "A|B|"},
    {"```\nname,side\nFirst Brigade,Blue\nA,Blue\nB,Red\n```\n", "First Brigade|A|B|"},
    {"Army,Northern\nname,side\nA,Blue\nB,Red\n", "A|B|"},
    {MEN "name,side,strength\nC,Red,9\n", "A|B|C|", "line 4: the header is repeated"},

    {MEN "Total,Blue,36\nC,Red,9\nTotal,Red,9\n", "A|B|C|", "line 6: 'Total' is passed over"},
    {MEN "C,Red,9\nGrand total,,45\n", "A|B|C|", "line 5: 'Grand total' is passed over"},
    {MEN "C,Red,9\nTotal,Both,45\n", "A|B|C|", "line 5: 'Total' is passed over"},
    {MEN "C,Red,9\nTotal for Blue,Blue,36\n", "A|B|C|", "'Total for Blue' is passed over"},
    {MEN "Blue total (2 units),Blue,36\nC,Red,9\n", "A|B|C|", "(2 units)' is passed over"},
    {MEN "Total: 36,Blue,\nC,Red,9\n", "A|B|Total: 36|C|", "'Total: 36' is read as a"},
    {MEN "Blue total,Blue,30\nC,Red,9\n", "A|B|Blue total|C|", "line 4: 'Blue total' is read as a"},
    {MEN "Total War Brigade,Blue,30\nC,Red,9\n", "A|B|Total War Brigade|C|"},
    {MEN "Summe Blau,Blue,36\nC,Red,9\n", "A|B|Summe Blau|C|", "'Summe Blau' is read as a"},
    {"name,side,strength,state\nA,Blue,9\nTotal,Blue,9,holds\nC,Red\n", "A|Total|C|"},

    {"name,side,strength\nLeft Wing,Blue\nA,Blue,9\nB,Red\n", "Left Wing|A|B|", "Is it a heading?"},
    {"name,side,type\nSmith's,Blue\nA,Blue,cavalry\nB,Red\n", "Smith's|A|B|", "line 2: 'Smith's'"},
    {"name,side,notes,strength\n,,Left Wing\nA,Blue\nB,Blue,,9\nC,Red\n", "A|B|C|"},
};

START_TEST(no_row_is_lost_or_made_a_unit_in_silence)
{
    const char *const *roster = rows_and_units[_i];
    ump_game *game = game_of("grant", roster[0]);
    json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
    json_t *units = json_at(shown, "units");
    char found[200] = "";
    for (size_t i = 0; i < json_array_size(units); i++)
        (void)snprintf(found + strlen(found), sizeof found - strlen(found), "%s|",
                       text_at(json_array_get(units, i), "name"));
    ck_assert_str_eq(found, roster[1]);
    if (roster[2])
        assert_contains(text_at(shown, "warning"), roster[2]);
    else
        ck_assert_pstr_eq(ump_game_warning(game), NULL);
    json_decref(shown);
    ump_game_free(game);
}

/* A key of a good scenario, what replaces its value, and the place and the cause of the fault. */
static const char *const bad_scenarios[][4] = {
    {"format", "2", "format", "1"},
    {"ruleset", "\"crt\"", "mine", "not for 'tucker'"},
    {"sides", "[\"Blue\", \"blue\"]", "sides", "different names"},
    {"sides", "[\"Blue\", \"\\u001b[2J\"]", "sides", "control character"},
    {"turns", "0", "turns", "from 1"},
    {"turn", "3", "turn", "Did you mean 'turns'"},
    {"game", "{\"active\": \"Green\"}", "game.active", "Blue, Red"},
    {"units", "[]", "units", "from 1 to"},
    {"units", "[{\"name\": \"A\", \"side\": \"Green\"}]", "units[0].side", "Blue, Red"},
    {"units", "[{\"name\": \"A\", \"side\": \"Red\", \"plumes\": 2}]", "units[0].plumes", "weapon"},
    {"units", "[{\"name\": \"A\", \"side\": \"Red\", \"at\": \"c4\"}]", "units[0].at", "no board"},
    {"board", "{\"width\": 9, \"height\": 9, \"terrain\": {\"lava\": []}}", "lava", "woods"},
    {"board", "{\"width\": 9, \"height\": 9, \"terrain\": {\"woods\": [\"1,1:10,2\"]}}", "woods[0]",
     "0,0 to 9,9"}};

static char *scenario_with(const char *key, json_t *value)
{
    json_t *scenario = json_pack("{sis[ss]s[{sssssi}]}", "format", 1, "sides", "Blue", "Red",
                                 "units", "name", "Foot", "side", "Blue", "strength", 6);
    json_object_set_new(scenario, key, value);
    char *text = json_dumps(scenario, 0);
    json_decref(scenario);
    return text;
}

START_TEST(a_fault_in_a_scenario_names_its_place_and_the_choices)
{
    const char *const *bad = bad_scenarios[_i];
    char *text = scenario_with(bad[0], json_loads(bad[1], JSON_DECODE_ANY, NULL));
    expect_fault(text, bad[2], bad[3]);
    free(text);
}

#define SCENARIO_TOP "{\"format\": 1,\n\"sides\": [\"Blue\", \"Red\"],\n"
#define TWO_UNITS                                                                                \
    "\"units\": [{\"name\": \"A\", \"side\": \"Blue\", \"type\": \"infantry\", \"arrives\": 9}," \
    "{\"name\": \"B\", \"side\": \"Red\", \"type\": \"infantry\", \"state\": \"routed\"}]}"

START_TEST(a_fault_in_a_scenario_names_its_line)
{
    expect_fault(SCENARIO_TOP "\"turns\": 0,\n" TWO_UNITS, "line 3", "from 1");
}
END_TEST

START_TEST(a_scenario_that_cannot_go_as_meant_starts_with_a_warning)
{
    ump_game *game = try_game(
        "tucker",
        SCENARIO_TOP "\"turns\": 6, \"break_points\": {\"Red\": {\"units\": 1}}," TWO_UNITS, NULL);
    assert_contains(ump_game_warning(game), "A arrives on turn 9, but the last turn is 6");
    assert_contains(ump_game_warning(game), "Red starts having lost 1 of its 1 unit");
    ump_game_free(game);
}
END_TEST

START_TEST(every_template_starts_a_game)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    json_t *listing = take_json(ump_catalog_render(catalog, UMP_JSON, NULL));
    json_t *rulesets = json_at(listing, "rulesets");
    ck_assert_uint_ge(json_array_size(rulesets), 6);
    for (size_t i = 0; i < json_array_size(rulesets); i++) {
        const char *id = text_at(json_array_get(rulesets, i), "id");
        ump_rules *rules = open_rules(id);
        char *roster = ump_rules_roster_template(rules, NULL);
        ump_game *game = game_of(id, roster);
        expect_values(game, "1st Red", "side=Red state=holds");
        ump_game_free(game);
        ump_free(roster);
        ump_rules_free(rules);
    }
    json_decref(listing);
    ump_catalog_free(catalog);
}

/* A name, and how it is typed in an order. */
static const char *const names[][2] = {{"<script>alert(1)</script>", "<script>alert(1)</script>"},
                                       {"=HYPERLINK(\"x\")", "=HYPERLINK(\"x\")"},
                                       {"\"Die-hards\" \\ 57th", "\"\\\"Die-hards\\\" \\\\ 57th\""},
                                       {"“Blues”", "\"“Blues”\""},
                                       {"\x1B[2JGuard", "\x1B[2JGuard"},
                                       {"Преображенский полк", "\"Преображенский полк\""},
                                       {"近衛 6\" 砲", "\"近衛 6\\\" 砲\""},
                                       {"%s %n {a|b}", "\"%s %n {a|b}\""},
                                       {"range=4", "range=4"},
                                       {"7", "7"}};

/* The shipped table, with its second unit renamed. */
static ump_game *game_with_name(const char *name)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game_options options = {sizeof options, .scenario = "hedgerow"};
    ump_game *shipped = ump_game_new(catalog, &options, NULL);
    json_t *header = parse_json(ump_game_journal(shipped));
    json_object_set_new(json_at(header, "scenario.units.1"), "name", json_string(name));
    json_object_set_new(json_at(header, "scenario"), "name", json_string(name));
    char *text = json_dumps(json_at(header, "scenario"), 0);
    ump_game *game = game_of("tucker", text);
    free(text);
    json_decref(header);
    ump_game_free(shipped);
    ump_catalog_free(catalog);
    return game;
}

static void expect_inert(char *output, ump_format format)
{
    ck_assert_ptr_nonnull(output);
    ck_assert_ptr_null(strchr(output, '\x1B'));
    if (format == UMP_HTML || format == UMP_SVG)
        ck_assert_ptr_null(strstr(output, "<script>alert"));
    if (format == UMP_CSV)
        ck_assert(!strstr(output, ",=HYPER") && !strstr(output, ",\"=HYPER"));
    ump_free(output);
}

START_TEST(any_name_works_in_orders_and_stays_text)
{
    ump_game *game = game_with_name(names[_i][0]);
    char order[128];
    (void)snprintf(order, sizeof order, "set %s strength=8", names[_i][1]);
    carry_out(game, order, "");
    (void)snprintf(order, sizeof order, "loss %s 7", names[_i][1]);
    ump_report *report = ump_game_order(game, order, NULL, NULL);
    expect_inert(ump_report_render(report, UMP_TEXT, NULL), UMP_TEXT);
    json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
    ck_assert_int_eq(number_at(shown, "units.1.strength"), 1);
    ck_assert_str_eq(text_at(shown, "units.1.name"),
                     *names[_i][0] == '\x1B' ? "<1B>[2JGuard" : names[_i][0]);

    expect_inert(ump_game_render(game, UMP_TEXT, NULL), UMP_TEXT);
    expect_inert(ump_game_render(game, UMP_SVG, NULL), UMP_SVG);
    for (ump_format format = UMP_TEXT; format <= UMP_HTML; format++)
        expect_inert(ump_game_render_report(game, format, NULL), format);
    ump_report *audit = ump_game_verify(game, NULL, NULL);
    ck_assert_int_eq(ump_report_status(audit), UMP_RESOLVED);
    ump_report_free(audit);
    ump_report_free(report);
    json_decref(shown);
    ump_game_free(game);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_roster_is_read_as_people_save_it, 0, LENGTH(saved_rosters));
    tcase_add_loop_test(tests, a_fault_in_a_roster_names_its_place_and_the_choices, 0,
                        LENGTH(bad_rosters));
    tcase_add_loop_test(tests, a_fault_in_a_scenario_names_its_place_and_the_choices, 0,
                        LENGTH(bad_scenarios));
    tcase_add_loop_test(tests, no_row_is_lost_or_made_a_unit_in_silence, 0, LENGTH(rows_and_units));
    tcase_add_test(tests, a_fault_in_a_scenario_names_its_line);
    tcase_add_test(tests, a_scenario_that_cannot_go_as_meant_starts_with_a_warning);
    tcase_add_test(tests, every_template_starts_a_game);
    tcase_add_loop_test(tests, any_name_works_in_orders_and_stays_text, 0, LENGTH(names));
}
