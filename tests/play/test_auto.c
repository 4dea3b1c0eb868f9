/* Automatic play of every shipped scenario, as a fuzzer of the rulesets' hooks. */
#include "support.h"

#include <stdio.h>

enum { SEEDS = 2, MOST_SCENARIOS = 64, MOST_ORDERS = 20000 };

static char scenarios[MOST_SCENARIOS][64];
static int scenario_count;

static ump_game *start(const char *scenario, const char *text, int seed)
{
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game_options options = {sizeof options, scenario, text, text ? strlen(text) : 0,
                                .seed = (uint64_t)seed};
    ump_game *game = ump_game_new(catalog, &options, &error);
    ck_assert_msg(game, "%s", ump_error_render(error, UMP_TEXT));
    ump_catalog_free(catalog);
    return game;
}

/* The library checks capacity and strengths after each order, and fails if either is wrong. */
static json_t *play(ump_game *game, size_t most_orders, const char *scenario)
{
    ump_error *error = NULL;
    ump_report *report = ump_game_auto(game, most_orders, &error);
    ck_assert_msg(report, "%s: %.1500s", scenario, ump_error_render(error, UMP_TEXT));
    ck_assert_msg(ump_report_status(report) == UMP_RESOLVED, "%s: %s", scenario,
                  ump_report_verdict(report));
    json_t *reply = take_json(ump_report_render(report, UMP_JSON, NULL));
    ump_report_free(report);
    return reply;
}

static json_t *unit_named(json_t *units, const char *name)
{
    json_t *found = NULL;
    for (size_t i = 0; i < json_array_size(units); i++) {
        json_t *unit = json_array_get(units, i);
        if (strcmp(json_string_value(json_object_get(unit, "name")), name) != 0)
            continue;
        ck_assert_msg(!found, "%s is there twice", name);
        found = unit;
    }
    ck_assert_msg(found, "%s is lost", name);
    return found;
}

static void remove_dummy(json_t *units, const json_t *dummy)
{
    ck_assert_str_eq(text_at(dummy, "role"), "gone");
    size_t place = 0;
    while (json_array_get(units, place) != dummy)
        place++;
    json_array_remove(units, place);
}

/* Follows one line of the journal on our own copy of the units. */
static void follow(json_t *units, const char *text)
{
    json_t *line = parse_json(text);
    const char *name;
    json_t *effects;
    json_object_foreach(json_at(line, "effects.units"), name, effects)
    {
        json_t *unit = unit_named(units, name);
        json_object_update(unit, effects);
        bool gone = strcmp(text_at(unit, "state"), "eliminated") == 0;
        ck_assert_msg(gone == (number_at(unit, "strength") == 0), "%s", text);
        ck_assert_msg(!gone || !json_is_string(json_at(unit, "at")), "%s", text);
        if (json_is_string(json_at(effects, "role")))
            remove_dummy(units, unit);
    }
    json_decref(line);
}

static void expect_same_units(json_t *followed, json_t *shown)
{
    ck_assert_uint_eq(json_array_size(shown), json_array_size(followed));
    for (size_t i = 0; i < json_array_size(followed); i++) {
        json_t *unit = json_array_get(followed, i);
        json_t *same = unit_named(shown, text_at(unit, "name"));
        const char *key;
        json_t *value;
        json_object_foreach(unit, key, value)
        {
            json_t *found = json_object_get(same, key);
            ck_assert_msg(json_equal(value, found ? found : json_null()), "%s differs in %s",
                          text_at(unit, "name"), key);
        }
    }
}

static void expect_replay(const ump_game *game, json_t *units, const char *hash)
{
    const char *journal = ump_game_journal(game);
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game *again = ump_game_open(catalog, "again", journal, strlen(journal), NULL);
    ck_assert_ptr_nonnull(again);
    ck_assert_pstr_eq(ump_game_warning(again), NULL);
    json_t *shown = take_json(ump_game_render(again, UMP_JSON, NULL));
    ck_assert_str_eq(text_at(shown, "state_hash"), hash);
    expect_same_units(units, json_at(shown, "units"));
    ump_report *audit = ump_game_verify(again, NULL, NULL);
    ck_assert_msg(ump_report_status(audit) == UMP_RESOLVED, "%.1500s",
                  ump_report_render(audit, UMP_TEXT, NULL));
    ump_report_free(audit);
    json_decref(shown);
    ump_game_free(again);
    ump_catalog_free(catalog);
}

START_TEST(a_scenario_plays_to_its_end_and_replays)
{
    const char *scenario = scenarios[_i / SEEDS];
    ump_game *game = start(scenario, NULL, _i % SEEDS);
    json_t *opening = take_json(ump_game_render(game, UMP_JSON, NULL));
    json_t *units = json_at(opening, "units");
    json_t *reply = NULL;
    for (int orders = 0; !json_is_true(json_object_get(reply, "finished")); orders++) {
        ck_assert_msg(orders < MOST_ORDERS, "%s never ends", scenario);
        size_t length = strlen(ump_game_journal(game));
        json_decref(reply);
        reply = play(game, 1, scenario);
        follow(units, ump_game_journal(game) + length);
    }
    expect_replay(game, units, text_at(reply, "state_hash"));

    if (_i % SEEDS == 0) {
        ump_game *at_once = start(scenario, NULL, 0);
        json_decref(play(at_once, 0, scenario));
        ck_assert_msg(strcmp(ump_game_journal(at_once), ump_game_journal(game)) == 0,
                      "%s plays differently from the same seed", scenario);
        ump_game_free(at_once);
    }
    json_decref(reply);
    json_decref(opening);
    ump_game_free(game);
}

START_TEST(a_game_with_no_limit_is_called_after_turn_50)
{
    ump_game *shipped = start("hedgerow", NULL, 0);
    json_t *header = parse_json(ump_game_journal(shipped));
    json_t *scenario = json_at(header, "scenario");
    json_object_del(scenario, "turns");
    json_object_set_new(json_at(scenario, "game"), "turn", json_integer(51));
    char text[16384] = "";
    json_dumpb(scenario, text, sizeof text - 1, 0);
    ump_game *game = start("endless", text, 0);
    json_t *reply = play(game, 0, "endless");
    ck_assert_int_eq(number_at(reply, "played"), 1);
    ck_assert_str_eq(text_at(reply, "game.winner"), "draw");
    json_decref(reply);
    json_decref(header);
    ump_game_free(game);
    ump_game_free(shipped);
}

START_TEST(scenarios_have_names_of_their_own)
{
    ck_assert(scenario_count > 0 && scenario_count < MOST_SCENARIOS);
    for (int i = 0; i < scenario_count; i++)
        for (int earlier = 0; earlier < i; earlier++)
            ck_assert_str_ne(scenarios[i], scenarios[earlier]);
}

static void list_scenarios(void)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    char *text = ump_catalog_render(catalog, UMP_JSON, NULL);
    json_t *listing = json_loads(text, 0, NULL);
    json_t *rulesets = json_object_get(listing, "rulesets");
    for (size_t i = 0; i < json_array_size(rulesets); i++) {
        json_t *names = json_object_get(json_array_get(rulesets, i), "scenarios");
        for (size_t n = 0; n < json_array_size(names) && scenario_count < MOST_SCENARIOS; n++)
            (void)snprintf(scenarios[scenario_count++], sizeof *scenarios, "%s",
                           json_string_value(json_array_get(names, n)));
    }
    json_decref(listing);
    ump_free(text);
    ump_catalog_free(catalog);
}

void add_tests(TCase *tests)
{
    list_scenarios();
    tcase_add_test(tests, scenarios_have_names_of_their_own);
    tcase_add_loop_test(tests, a_scenario_plays_to_its_end_and_replays, 0, SEEDS * scenario_count);
    tcase_add_test(tests, a_game_with_no_limit_is_called_after_turn_50);
}
