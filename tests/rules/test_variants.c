/* Variants, settings and strict rules, and saving the rules in force. */
#include "loading.h"

#include <sys/stat.h>

#define VARIANT(body) "{\"format\": 1, " body "}"
#define CLUB                                                                                 \
    VARIANT("\"set\": {\"weapons.rifled.long\": {\"value\": 20, \"why\": \"Minie balls\"}}," \
            "\"add\": {\"weapons\": {\"jaeger\": {\"like\": \"rifled\", \"long\": 24}}},"    \
            "\"modifiers\": {"                                                               \
            "\"smoke\": {\"value\": -1, \"applies_to\": [\"fire\"], \"group\": \"sight\"},"  \
            "\"fog\": {\"value\": -2, \"applies_to\": [\"fire\"], \"group\": \"sight\"},"    \
            "\"rest\": {\"value\": 1, \"applies_to\": [\"fire\"]}}")
#define RIFLE "fire weapon=rifled attackers=1 "
#define SHELL "artillery shot=shell range=30"

static void assert_status(const ump_rules *rules, const char *line, const char *status)
{
    json_t *odds = odds_json(rules, line, NULL);
    ck_assert_str_eq(text_at(odds, "status"), status);
    json_decref(odds);
}

START_TEST(a_variant_changes_a_figure_and_adds_a_row)
{
    ump_rules *rules = with_variant(open_rules("tucker"), CLUB);
    assert_status(rules, RIFLE "range=20", "resolved");
    assert_status(rules, RIFLE "range=20.1", "not_allowed");
    assert_status(rules, "fire weapon=jaeger attackers=1 range=24", "resolved");
    assert_status(rules, "fire weapon=jaeger attackers=1 range=24.1", "not_allowed");
    ump_rules_free(rules);
}
END_TEST

START_TEST(variants_apply_in_order_and_settings_last)
{
    scratch_file("a.json", VARIANT("\"set\": {\"units.infantry.move\": 7}"));
    scratch_file("b.json", VARIANT("\"set\": {\"units\": {\"infantry\": {\"move\": 8}}}"));
    static const char *const commands[] = {
        "tucker move unit=infantry --json --variant b.json --variant a.json",
        "tucker move unit=infantry --json --variant a.json --variant b.json",
        "tucker move unit=infantry --json --set units.infantry.move=9 --variant a.json"};
    for (int i = 0; i < LENGTH(commands); i++) {
        struct run run = run_umpire(commands[i]);
        json_t *ruling = parse_json(run.out);
        ck_assert_double_eq(number_at(ruling, "outcome.allowance"), 7 + i);
        json_decref(ruling);
        free_run(&run);
    }
}
END_TEST

/* Scores of 3 and 4 cost one figure, and 5 or more cost two. The figures are sixths. */
static const struct {
    const char *line;
    int losses;
} modified[] = {{RIFLE "range=1", 6},          {RIFLE "range=1 smoke", 4},
                {RIFLE "range=1 fog", 2},      {RIFLE "range=1 smoke fog", 2},
                {RIFLE "range=1 fog rest", 4}, {RIFLE "range=1 rest modifier=1", 10}};

START_TEST(modifiers_add_up_except_within_a_group)
{
    /* Loading it twice must not apply anything twice. */
    ump_rules *rules = with_variant(with_variant(open_rules("tucker"), CLUB), CLUB);
    json_t *odds = odds_json(rules, modified[_i].line, NULL);
    ck_assert_double_eq_tol(number_at(odds, "mean.defender_losses"), modified[_i].losses / 6.0,
                            1e-12);
    char *description = ump_rules_describe(rules, "fire", UMP_TEXT, NULL);
    assert_contains(description, "smoke");
    ump_free(description);
    json_decref(odds);
    ump_rules_free(rules);
}
END_TEST

#define CLAIM "\"basis\": \"printed\", \"rule\": \"Page 9\""

static const struct {
    const char *variant, *line;
} claims[] = {
    {VARIANT(CLAIM ", \"set\": {\"weapons.rifled.short\": 9}"), RIFLE "range=1"},
    {VARIANT("\"set\": {\"howitzer.hit_on\": {\"value\": 4, " CLAIM "}}"), SHELL},
    {VARIANT("\"set\": {\"howitzer.hit_on\": {\"value\": 5, \"basis\": \"house\"}}"), SHELL},
    {VARIANT("\"add\": {\"weapons\": {\"bow\": {\"like\": \"rifled\", " CLAIM "}}}"),
     "fire weapon=bow attackers=1 range=1"},
    {VARIANT("\"modifiers\": {\"rest\": {\"value\": 1, \"applies_to\": [\"fire\"], " CLAIM "}}"),
     RIFLE "range=1 rest"},
    {VARIANT("\"charts\": {\"units\": {" CLAIM
             ", \"rows\": [[\"units\", \"move\"], [\"infantry\", 9],"
             "[\"light-cavalry\", 9], [\"heavy-cavalry\", 9], [\"foot-artillery\", 9],"
             "[\"horse-artillery\", 9]]}}"),
     "move unit=infantry"},
};

START_TEST(a_users_figure_is_his_own_whatever_it_claims)
{
    ump_rules *rules = with_variant(open_rules("tucker"), claims[_i].variant);
    json_t *ruling = ruling_json(rules, claims[_i].line, "6,6,6,6");
    ck_assert(lists(ruling, "basis", "user") && !lists(ruling, "basis", "house"));
    char *listing = ump_rules_render(rules, UMP_TEXT, NULL);
    ck_assert_ptr_null(strstr(listing, "Page 9"));
    ump_free(listing);
    json_decref(ruling);
    ump_rules_free(rules);
}
END_TEST

START_TEST(strict_rules_go_through_once_the_figure_is_supplied)
{
    ump_rules *rules = with_strict(open_rules("tucker"));
    json_t *odds = odds_json(rules, SHELL, NULL);
    ck_assert_str_eq(text_at(odds, "needs.key"), "howitzer.hit_on");
    rules = with_setting(rules, "howitzer.hit_on", "4");
    assert_status(rules, SHELL, "resolved");
    json_decref(odds);
    ump_rules_free(rules);
}
END_TEST

static const struct {
    const char *ruleset, *slot, *line;
} stand_ins[] = {{"crt", "results", "combat attackers=4 defenders=2"},
                 {"1863", "fire", "fire attackers=9 firer=small-arms range=1"},
                 {"1863", "melee", "melee attackers=4 defenders=2"}};

START_TEST(strict_rules_go_through_once_the_chart_is_supplied)
{
    ump_rules *rules = with_strict(open_rules(stand_ins[_i].ruleset));
    char *saved = ump_rules_render(rules, UMP_JSON, NULL);
    rules = with_variant(rules, saved);
    assert_status(rules, stand_ins[_i].line, "needs_value");
    char *csv = ump_rules_render_chart(rules, stand_ins[_i].slot, UMP_CSV, NULL);
    rules = with_chart(rules, stand_ins[_i].slot, csv);
    assert_status(rules, stand_ins[_i].line, "resolved");
    ump_free(csv);
    ump_free(saved);
    ump_rules_free(rules);
}
END_TEST

/* The listing has every figure with its basis. Its first paragraph only names the files. */
static void assert_loads_back(const char *id, ump_rules *rules)
{
    char *saved = ump_rules_render(rules, UMP_JSON, NULL);
    ump_rules *loaded = with_variant(open_rules(id), saved);
    char *before = ump_rules_render(rules, UMP_TEXT, NULL);
    char *after = ump_rules_render(loaded, UMP_TEXT, NULL);
    const char *a = strstr(before, "\n\n");
    const char *b = strstr(after, "\n\n");
    size_t same = 0;
    while (a[same] && a[same] == b[same])
        same++;
    ck_assert_msg(a[same] == b[same], "%s: '%.300s' came back as '%.300s'", id, a + same, b + same);
    ump_free(after);
    ump_free(before);
    ump_free(saved);
    ump_rules_free(loaded);
    ump_rules_free(rules);
}

static json_t *catalog_json(void)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    json_t *json = take_json(ump_catalog_render(catalog, UMP_JSON, NULL));
    ump_catalog_free(catalog);
    return json;
}

START_TEST(saved_rules_load_back_with_every_shipped_variant)
{
    json_t *catalog = catalog_json();
    json_t *rulesets = json_at(catalog, "rulesets");
    ck_assert_int_ge(json_array_size(rulesets), 6);
    for (size_t i = 0; i < json_array_size(rulesets); i++) {
        const char *id = text_at(json_array_get(rulesets, i), "id");
        json_t *variants = json_at(json_array_get(rulesets, i), "variants");
        assert_loads_back(id, open_rules(id));
        for (size_t j = 0; j < json_array_size(variants); j++)
            assert_loads_back(
                id, with_variant(open_rules(id), json_string_value(json_array_get(variants, j))));
    }
    json_decref(catalog);
}
END_TEST

START_TEST(saved_rules_load_back_with_a_users_changes)
{
    ump_rules *rules = with_variant(with_variant(open_rules("tucker"), "house-modifiers"), CLUB);
    rules = with_setting(rules, "guns.12-pounder.penetration", "6");
    assert_loads_back("tucker", with_setting(rules, "modifiers.cover", "-3"));
    assert_loads_back("crt", with_setting(open_rules("crt"), "legend.D2.defender_losses", "3"));
    assert_loads_back("crt", with_chart(open_rules("crt"), "results",
                                        "above_rows,z\ndice,2d6\nx,1:1,2:1\ny,,3:1\n2-12,a,A\n"));
    assert_loads_back("1863", with_chart(open_rules("1863"), "melee", "d6,1:1\n1-3,EX\n4-6,D1\n"));
    assert_loads_back("1863",
                      with_chart(open_rules("1863"), "morale", "morale,boxes\nfine,3\nspent,9\n"));
}
END_TEST

/* The schema names every slot. A house figure becomes the user's, so the values are compared. */
START_TEST(every_slot_loads_back_from_csv)
{
    json_t *catalog = catalog_json();
    json_t *rulesets = json_at(catalog, "rulesets");
    for (size_t i = 0; i < json_array_size(rulesets); i++) {
        const char *id = text_at(json_array_get(rulesets, i), "id");
        ump_rules *rules = open_rules(id);
        json_t *schema = take_json(ump_rules_schema(rules, NULL));
        json_t *slots = json_at(schema, "properties.charts.properties");
        ck_assert_int_gt(json_object_size(slots), 0);
        for (void *at = json_object_iter(slots); at; at = json_object_iter_next(slots, at)) {
            const char *slot = json_object_iter_key(at);
            char *csv = ump_rules_render_chart(rules, slot, UMP_CSV, NULL);
            ump_rules *loaded = with_chart(open_rules(id), slot, csv);
            char *again = ump_rules_render_chart(loaded, slot, UMP_CSV, NULL);
            assert_contains(csv, again);
            ump_catalog *builtin = ump_catalog_builtin(NULL);
            json_t *check =
                take_json(ump_check(builtin, rules, slot, slot, csv, strlen(csv), UMP_JSON, NULL));
            ck_assert_msg(json_array_size(json_at(check, "changes")) == 0, "%s %s changed", id,
                          slot);
            assert_loads_back(id, loaded);
            json_decref(check);
            ump_catalog_free(builtin);
            ump_free(again);
            ump_free(csv);
        }
        json_decref(schema);
        ump_rules_free(rules);
    }
    json_decref(catalog);
}
END_TEST

START_TEST(a_chart_is_found_beside_its_variant)
{
    ck_assert_int_eq(mkdir("club", 0700), 0);
    scratch_file("club/crt.csv", "d6,1:1\n1-6,beside\n");
    scratch_file("club/v.json", VARIANT("\"charts\": {\"results\": \"crt.csv\"}"));
    struct run run = run_umpire("crt combat column=1:1 --dice 1 --variant club/v.json");
    assert_contains(run.out, "Result beside");
    free_run(&run);
}
END_TEST

static const struct {
    const char *variant, *fault;
} faults[] = {
    {"{\"format\": 1,\n \"set\": {,}}", "mine.json, line 2, column 10"},
    {"{\"set\": {}}", "\"format\": 1"},
    {"{\"format\": 2}", "format"},
    {VARIANT("\"ruleset\": \"grant\""), "is a variant of 'grant'"},
    {VARIANT("\"sett\": {}"), "Did you mean 'set'?"},
    {VARIANT("\"set\": 5"), "set: must be an object"},
    {VARIANT("\"extends\": [\"other.json\"]"), "'other.json' is not a variant that comes with"},
    {VARIANT("\"set\": {\"howitzer.hit_no\": 4}"), "Did you mean 'howitzer.hit_on'?"},
    {VARIANT("\"set\": {\"weapons.rifle.long\": 4}"), "Did you mean 'rifled'?"},
    {VARIANT("\"set\": {\"weapons.rifled.long\": -4}"),
     "set.weapons.rifled.long: '-4' is negative"},
    {VARIANT("\"set\": {\"howitzer.hit_on\": {\"value\": 4, \"wyh\": \"\"}}"), "wyh"},
    {VARIANT("\"add\": {\"weapons\": {\"bow\": {\"short\": 1}}}"),
     "add.weapons.bow.long: is missing"},
    {VARIANT("\"add\": {\"weapons\": {\"rifled\": {}}}"), "is a row already"},
    {VARIANT("\"add\": {\"weapons\": {\"bow\": {\"like\": \"rifled\"}, \"Bow\": {\"like\": "
             "\"rifled\"}}}"),
     "add.weapons.Bow: is a row already"},
    {VARIANT("\"modifiers\": {\"fog\": {\"value\": 1, \"applies_to\": [\"fier\"]}}"), "'fier'"},
    {VARIANT("\"modifiers\": {\"fog\": {\"value\": 1, \"applies_to\": [\"fire\", \"fire\"]}}"),
     "already has"},
    {VARIANT("\"add\": {\"weapons\": {\"a+b\": {\"like\": \"rifled\"}}}"), "cannot be typed"},
    {VARIANT("\"add\": {\"weapons\": {\"bow\": 5}}"), "add.weapons.bow: must be an object"},
    {VARIANT("\"add\": {\"weapons\": {\"bow\": {\"like\": \"rifled\", \"lnog\": 1}}}"),
     "Did you mean 'long'?"},
    {VARIANT("\"modifiers\": {\"fog\": 1}"), "modifiers.fog: must be an object"},
    {VARIANT("\"extends\": \"house-modifiers\""), "extends: must be a list"},
    {VARIANT("\"set\": {\"weapons.rifled\": 4}"), "needs a row and a column"},
    {VARIANT("\"set\": {\"weapons.rifled.lnog\": 4}"), "Did you mean 'long'?"},
    {VARIANT("\"charts\": {\"weapons\": \"weapons,long,long\\nrifled,1,2\"}"),
     "repeats the column 'long'"},
    {VARIANT("\"charts\": {\"weapons\": \"weapons,short,long\\nbow,,2\"}"), "'bow' has no short"},
    {VARIANT("\"charts\": {\"weapons\": \"weapons,short,long\\na+b,1,2\"}"), "cannot be typed"},
    {VARIANT("\"charts\": {\"weapons\": \"weapons,near,far\\nrifled,1,2\"}"),
     "whose columns are: short, long"},
    {VARIANT("\"charts\": {\"weapon\": \"w.csv\"}"), "Did you mean 'weapons'?"},
    {VARIANT("\"charts\": {\"weapons\": \"absent.csv\"}"), "absent.csv: cannot be opened"},
};

START_TEST(a_fault_is_named_with_its_place)
{
    scratch_file("mine.json", faults[_i].variant);
    assert_refused("check mine.json --ruleset tucker", faults[_i].fault);
}
END_TEST

START_TEST(check_reports_all_the_faults_at_once)
{
    scratch_file("mine.json",
                 VARIANT("\"ruleset\": \"tucker\", \"one\": 1, \"set\": {\"two\": 2},"
                         "\"add\": {\"three\": {}}, \"charts\": {\"four\": \"\"},"
                         "\"modifiers\": {\"fog\": {\"value\": 1, \"applies_to\": [\"five\"]}}"));
    static const char *const names[] = {"'one'", "'two'", "'three'", "'four'", "'five'"};
    for (int i = 0; i < LENGTH(names); i++)
        assert_refused("check mine.json", names[i]);
}
END_TEST

/* The faces of a needle gun that kill at one sector, or NULL if the setting is to be refused. */
static const char *const faces[][2] = {{"5+", "hits on 5-6"},
                                       {"1+3-4", "hits on 1+3-4"},
                                       {"7", NULL},
                                       {"4-3", NULL},
                                       {"3 or 4", NULL}};

START_TEST(a_set_of_faces_is_read_as_it_is_printed)
{
    ump_error *error = NULL;
    ump_rules *base = open_rules("1870");
    ump_rules *rules =
        ump_rules_with_setting(base, "weapons.needle-gun.short", faces[_i][0], &error);
    if (faces[_i][1]) {
        json_t *ruling = ruling_json(rules, "fire weapon=needle-gun attackers=1 range=1", "1");
        assert_contains(text_at(ruling, "steps.0.text"), faces[_i][1]);
        json_decref(ruling);
    } else {
        ck_assert_ptr_null(rules);
        assert_contains(ump_error_message(error), "is not a set of faces. Give faces of a die");
    }
    ump_error_free(error);
    ump_rules_free(rules);
    ump_rules_free(base);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_variant_changes_a_figure_and_adds_a_row);
    tcase_add_test(tests, variants_apply_in_order_and_settings_last);
    tcase_add_loop_test(tests, modifiers_add_up_except_within_a_group, 0, LENGTH(modified));
    tcase_add_loop_test(tests, a_users_figure_is_his_own_whatever_it_claims, 0, LENGTH(claims));
    tcase_add_test(tests, strict_rules_go_through_once_the_figure_is_supplied);
    tcase_add_loop_test(tests, strict_rules_go_through_once_the_chart_is_supplied, 0,
                        LENGTH(stand_ins));
    tcase_add_test(tests, saved_rules_load_back_with_every_shipped_variant);
    tcase_add_test(tests, saved_rules_load_back_with_a_users_changes);
    tcase_add_test(tests, every_slot_loads_back_from_csv);
    tcase_add_test(tests, a_chart_is_found_beside_its_variant);
    tcase_add_loop_test(tests, a_fault_is_named_with_its_place, 0, LENGTH(faults));
    tcase_add_test(tests, check_reports_all_the_faults_at_once);
    tcase_add_loop_test(tests, a_set_of_faces_is_read_as_it_is_printed, 0, LENGTH(faces));
}
