/* What users stored with a release must open, whole, in every later one, and a program built with
 * it must keep running. The files in release/format-1 are such samples, and are never edited. */
#include "games.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <umpire/ruleset.h>

#define SAMPLES SOURCE_DIR "/tests/release/format-1/"

/* Programs have these numbers compiled in. */
_Static_assert(UMP_TEXT == 0 && UMP_JSON == 1 && UMP_CSV == 2 && UMP_HTML == 3 && UMP_SVG == 4,
               "formats");
_Static_assert(UMP_CSV_SEMICOLONS == 5, "formats");
_Static_assert(UMP_PRINTED == 1 && UMP_READING == 2 && UMP_HOUSE == 4 && UMP_USER == 8, "bases");
_Static_assert(UMP_HOLDS == 0 && UMP_RETREATS == 1 && UMP_DISORGANIZED == 2 && UMP_ROUTED == 3 &&
                   UMP_SURRENDERS == 4 && UMP_ELIMINATED == 5,
               "states");
_Static_assert(UMP_FAILED + 1 == 0 && UMP_RESOLVED == 0 && UMP_NOT_ALLOWED == 1 &&
                   UMP_NEEDS_DICE == 2 && UMP_NEEDS_CHOICE == 3 && UMP_NEEDS_VALUE == 4,
               "statuses");
_Static_assert(UMP_ERROR_MEMORY == 1 && UMP_ERROR_CANCELLED == 8, "codes");
_Static_assert(UMP_NONE == -1 && UMP_EVENT_RULING == 0 && UMP_EVENT_CHANGE == 4, "events");
_Static_assert(UMP_INCH == 762000 && UMP_WHOLE == 1200, "units");

/* Structs grow only at their ends, so what was the last member stays where it was. */
#if UINTPTR_MAX == UINT64_MAX
_Static_assert(offsetof(ump_odds_options, context) == 48, "odds");
_Static_assert(offsetof(ump_odds_options, fallback_trials) == 56, "odds with a fallback");
_Static_assert(offsetof(ump_diff_options, context) == 40, "diff");
_Static_assert(offsetof(ump_changes, settings) == 32, "changes");
_Static_assert(offsetof(ump_batch_options, seed) == 64, "batch");
_Static_assert(offsetof(ump_game_options, context) == 64, "game");
_Static_assert(offsetof(ump_auto_options, context) == 24, "automatic play");
_Static_assert(offsetof(ump_action, outcome_names) == 32, "action");
_Static_assert(offsetof(ump_ruleset, game) == 48, "ruleset");
_Static_assert(sizeof(ump_file) == 16 && sizeof(ump_scores) == 28, "these never grow");
_Static_assert(offsetof(ump_description, is_list) == 81, "description");
_Static_assert(offsetof(ump_needs, allowed) == 56, "needs");
_Static_assert(offsetof(ump_position_info, odd_columns_are_low) == 80, "position");
_Static_assert(offsetof(ump_unit_info, depth) == 72, "unit");
_Static_assert(offsetof(ump_place_info, site_side) == 392, "place");
_Static_assert(offsetof(ump_sight, blocked_at) == 40, "sight");
_Static_assert(offsetof(ump_order_form, needs) == 104, "order");
_Static_assert(offsetof(ump_event, to) == 96, "event");
_Static_assert(sizeof(ump_option) == 24 && sizeof(ump_point) == 16 && sizeof(ump_value) == 24 &&
                   sizeof(ump_spot) == 32,
               "nor do these");
#endif

#define VARIANT " --variant " SAMPLES "variant.json"
#define CHART " --chart results=" SAMPLES "chart.csv"
#define SEVERAL " --chart results=" SAMPLES "several-charts.csv"
#define ALIKE_FIRE \
    "tucker fire attackers=1 range=2 --dice 3 --variant " SAMPLES "alike-variant.json "
#define ALIKE_COMBAT \
    "crt combat attackers=2 defenders=1 --dice 1 --chart results=" SAMPLES "alike-chart.csv "
#define PACKED " --rules " SAMPLES "packed.json"
#define ROSTER " --ruleset tucker --scenario " SAMPLES

/* The expected values are read off the samples. */
static const struct {
    const char *command, *says;
} uses[] = {
    {"tucker move unit=infantry" VARIANT, "May move 7.5 inches"},
    {"tucker morale --dice 1" VARIANT, "routed"},
    {"tucker fire weapon=jaeger attackers=1 range=18 --dice 3" VARIANT, "(10/18 inches)"},
    {"tucker fire weapon=smoothbore attackers=1 range=11 smoke --dice 3" VARIANT, "0 figures"},
    {"describe tucker artillery" VARIANT, "12-pounder"},
    {"crt combat attackers=14 defenders=5 line=woods --dice 3,4" CHART, "DR, defender retreats"},
    {"crt combat attackers=1 defenders=5 line=clear --dice 3,4" CHART, "Not allowed"},
    {"crt combat table=Assault attackers=6 defenders=3 town morale=Green --dice 1,5" SEVERAL,
     "Result Swap, attacker loses 2, defender loses 2"},
    {"crt combat table=Shooting attackers=6 defenders=3 morale=Steady --dice 6,2,3,4" SEVERAL,
     "Result Shock, then Rout, return fire Hit, attacker loses 1, defender loses 1"},
    {"batch " SAMPLES "batch.csv", "3 figures lost"},
    {"game verify " SAMPLES "1863-leader-killed.jsonl", "44 orders come out as recorded"},
    /* Three of its charges have since been corrected, and it has no wagons to be changed. */
    {"game verify " SAMPLES "grant.jsonl --set units.wagon.men=3", "61 orders come out as"},
    {"game new a.jsonl --ruleset tucker --scenario " SAMPLES "roster.csv", "5/6"},
    {"game new b.jsonl --scenario " SAMPLES "scenario.json", "7/8  0305 north"},
    {"game new f.jsonl --scenario " SAMPLES "lettered.json", "8/8  BB10 north"},
    {"game new g.jsonl --scenario " SAMPLES "lettered.json", "6/6  B2 north"},
    {"game new c.jsonl" ROSTER "windows-1252.csv", "Œuvre €\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD "},
    {"game new d.jsonl" ROSTER "utf-16.csv", "Łucznicy 🏹"},
    /* These hold names that differ only in Unicode case or normal form. */
    {"game new e.jsonl" ROSTER "alike-roster.csv", "\nłódź "},
    {"game verify " SAMPLES "alike.jsonl", "7 orders come out as recorded"},
    {ALIKE_FIRE "weapon=Łuk", "(4/8 inches)"},
    {ALIKE_FIRE "weapon=ŁUK", "(4/8 inches)"},
    {ALIKE_FIRE "weapon=łuk", "(6/12 inches)"},
    {ALIKE_FIRE "weapon=Straße", "(10/18 inches)"},
    {ALIKE_FIRE "weapon=STRASSE", "(11/18 inches)"},
    {ALIKE_FIRE "weapon=Łuk-długi", "(12/18 inches)"},
    {ALIKE_FIRE "weapon=łuk-długi", "(13/18 inches)"},
    {ALIKE_COMBAT "line=Łąka", "Result ś, defender loses"},
    {ALIKE_COMBAT "line=łąka", "Result Ś, attacker loses"},
    {"test club --rules " SAMPLES "club", "6 worked cases, of which 0 fail"},
    {"test club --rules " SAMPLES "packed.json", "6 worked cases, of which 0 fail"},
    {"club fire attackers=2 weapon=rifle range=9 moved cover --dice 4,5,4,3,3" PACKED,
     "Morale: the defender throws"},
    {"club melee attackers=4 defenders=2 --dice 3" PACKED, "defender loses 1"},
    {"club duels attackers=2 aim=capture --dice 3,3,4,1,6,2,rope,blank,2" PACKED, "captives: 3"},
    {"tucker snipe --dice 6 --variant " SAMPLES "house-rule.json", "2"},
    {"game verify " SAMPLES "club.jsonl", "2 orders come out as recorded"},
    {"game verify " SAMPLES "house-rule.jsonl", "2 orders come out as recorded"},
    {"game show " SAMPLES "club.jsonl", "3/6"},
    {"game show " SAMPLES "house-rule.jsonl", "8/12"},
    {"game verify " SAMPLES "hidden.jsonl", "6 orders come out as recorded"},
    {"game show " SAMPLES "hidden.jsonl --side British", "Lancers was last seen at 30,14"},
    {"game show " SAMPLES "hidden.jsonl --side French", "Orders for French: Hold the wood"},
    {"game show " SAMPLES "hidden.jsonl", "dummy as Marker B2"},
    {"game new hidden.jsonl --scenario " SAMPLES "hidden.json", "concealed as Marker B3"},
    {"game verify " SAMPLES "armies.jsonl", "9 orders come out as recorded"},
    {"game show " SAMPLES "armies.jsonl", "East Essex"},
    {"game show " SAMPLES "armies.jsonl", "15/15"},
};

START_TEST(a_stored_file_means_what_it_did)
{
    struct run run = run_umpire(uses[_i].command);
    ck_assert_str_eq(run.err, "");
    assert_contains(run.out, uses[_i].says);
    free_run(&run);
}
END_TEST

static const char *const games[] = {"morschauser", "1870", "tucker", "1863", "grant", "crt"};

static json_t *unit_named(json_t *units, const char *name)
{
    for (size_t i = 0; i < json_array_size(units); i++)
        if (strcmp(text_at(json_array_get(units, i), "name"), name) == 0)
            return json_array_get(units, i);
    ck_abort_msg("the unit '%s' is lost", name);
    return NULL;
}

/* The units as the journal leaves them, by laying each line's effects over the first line. */
static json_t *units_of(char *journal)
{
    json_t *first = parse_json(strtok(journal, "\n"));
    json_t *units = json_incref(json_at(first, "scenario.units"));
    for (char *text; (text = strtok(NULL, "\n"));) {
        json_t *line = parse_json(text);
        json_t *changed = json_at(line, "effects.units");
        for (void *at = json_object_iter(changed); at; at = json_object_iter_next(changed, at))
            json_object_update(unit_named(units, json_object_iter_key(at)),
                               json_object_iter_value(at));
        json_decref(line);
    }
    json_decref(first);
    return units;
}

START_TEST(a_stored_game_opens_whole_and_goes_on)
{
    char path[1024];
    (void)snprintf(path, sizeof path, SAMPLES "%s.jsonl", games[_i]);
    char *journal = read_file(path);
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_error *error = NULL;
    ump_game *game = ump_game_open(catalog, path, journal, strlen(journal), &error);
    ck_assert_msg(game, "%s", ump_error_message(error));
    ck_assert_pstr_eq(ump_game_warning(game), NULL);

    json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
    json_t *units = units_of(journal);
    ck_assert_uint_ge(json_array_size(units), 2);
    for (size_t i = 0; i < json_array_size(units); i++) {
        json_t *stored = json_array_get(units, i);
        json_t *opened = unit_named(json_at(shown, "units"), text_at(stored, "name"));
        for (void *at = json_object_iter(stored); at; at = json_object_iter_next(stored, at)) {
            json_t *value = json_object_get(opened, json_object_iter_key(at));
            ck_assert_msg(json_equal(value ? value : json_null(), json_object_iter_value(at)),
                          "%s has lost its %s", text_at(stored, "name"), json_object_iter_key(at));
        }
    }
    ump_report *undone = ump_game_undo(game, NULL);
    ck_assert_int_eq(ump_report_status(undone), UMP_RESOLVED);
    carry_out(game, "next anyway", NULL);

    ump_report_free(undone);
    json_decref(units);
    json_decref(shown);
    ump_game_free(game);
    ump_catalog_free(catalog);
    free(journal);
}
END_TEST

static const struct {
    const char *name, *text, *command;
} newer[] = {
    {"v.json", "{\"format\": 2, \"new\": 1}", "tucker morale --variant v.json"},
    {"v.json", "{\"format\": 2, \"new\": 1}", "check v.json"},
    {"c.csv", "format,2\nd6,1:1\n1-6,a\n", "check c.csv"},
    {"t.csv", ";Format;2\nweapons;short\n", "tucker morale --chart weapons=t.csv"},
    {"r.csv", "format,2\nname,side\n", "game new r.jsonl --ruleset crt --scenario r.csv"},
    {"b.csv", "format,2\nruleset,action\n", "batch b.csv"},
    {"s.json", "{\"format\": 2, \"new\": 1}", "game new s.jsonl --scenario s.json"},
    {"g.jsonl", "{\"format\":2}\nanything", "game next g.jsonl"},
};

START_TEST(a_newer_format_is_refused_and_left_untouched)
{
    scratch_file(newer[_i].name, newer[_i].text);
    struct run run = run_umpire(newer[_i].command);
    assert_contains(run.err, newer[_i].name);
    assert_contains(run.err, "Upgrade Umpire");
    ck_assert_int_eq(run.status, 2);
    char *text = read_file(newer[_i].name);
    ck_assert_str_eq(text, newer[_i].text);
    free(text);
    free_run(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_stored_file_means_what_it_did, 0, LENGTH(uses));
    tcase_add_loop_test(tests, a_stored_game_opens_whole_and_goes_on, 0, LENGTH(games));
    tcase_add_loop_test(tests, a_newer_format_is_refused_and_left_untouched, 0, LENGTH(newer));
}
