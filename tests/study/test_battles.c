/* Battles: that they are the games which `game auto` plays, and what their cases mean. */
#include "duel.h"

#include <armies.h>
#include <stdlib.h>
#include <sys/stat.h>

#define assert_same_json(a, b) ck_assert_msg(json_equal(a, b), "%s differs from %s", #a, #b)

static const char *const scenarios[] = {"tollhouse-road", "churchyard-wall", "hedgerow",
                                        "tanyard-ridge",  "millers-run",     "large.json",
                                        "duel.json",      "carrying.json"};

static void write_scenarios(void)
{
    char *large = armies_scenario("hedgerow", 2 * ARMIES_SMALL, 2);
    scratch_file("large.json", large);
    free(large);
    scratch_file("armies.csv", "name,side,type,weapon,at,arrives\n"
                               "Foot,Blue,infantry,rifled,\"6,14\",\n"
                               "Late,Blue,infantry,rifled,\"16,14\",2\n"
                               "Ligne,Red,infantry,rifled,\"6,4\",\n");
    json_file("short.json", "{'format':1,'set':{'units.infantry.move':4}}");
    json_file("carrying.json", "{'format':1,'ruleset':'tucker','turns':5,'units':'armies.csv',"
                               "'variants':['short.json'],'board':{'width':24,'height':18},"
                               "'objectives':[{'name':'Farm','at':'6,9','within':3}],"
                               "'break_points':{'Blue':{'percent':30},'Red':{'percent':50}}}");
}

/* What `game new` and `game auto` give from the seed that a journal records. */
static ump_game *play_as_usual(const ump_catalog *catalog, const char *scenario,
                               const char *journal, const char *const *players)
{
    json_t *header = json_loadb(journal, strcspn(journal, "\n"), 0, NULL);
    ump_game_options options = {.size = sizeof options,
                                .scenario = scenario,
                                .seed = strtoull(text_at(header, "seed"), NULL, 10)};
    ump_game *game = ump_game_new(catalog, &options, NULL);
    ump_auto_options how = {.size = sizeof how, .players = players};
    ump_report_free(ump_game_auto_with(game, &how, NULL));
    json_decref(header);
    return game;
}

static ump_game *one_game(const ump_catalog *catalog, const char *scenario, size_t number,
                          ump_battles_options options)
{
    ump_game_options game = {.size = sizeof game, .scenario = scenario, .seed = 7};
    options.size = sizeof options;
    options.game = &game;
    ump_error *error = NULL;
    ump_game *played = ump_battles_game(catalog, &options, number, NULL, &error);
    ck_assert_msg(played, "%s", ump_error_message(error));
    return played;
}

static double strength_left(json_t *unit)
{
    const char *state = text_at(unit, "state");
    bool has_fled = !json_is_string(json_at(unit, "at")) && strcmp(state, "holds") != 0;
    return has_fled || strcmp(state, "surrenders") == 0 ? 0 : number_at(unit, "strength");
}

START_TEST(each_game_is_the_one_that_a_journal_records)
{
    enum { GAMES = 4 };
    const char *scenario = scenarios[_i / 2];
    const char *const *players = _i % 2 ? LIST("careful") : LIST("simple");
    ump_catalog *catalog = duel_catalog();
    write_scenarios();
    ump_battles_options options = {.games = GAMES, .players = players};
    json_t *found = battles_json(catalog, scenario, 7, options);
    json_t *units = json_at(found, "units");
    const char *first_side = text_at(found, "sides.0");
    double wins = 0;
    double orders = 0;
    double left[2 * ARMIES_SMALL] = {0};
    for (size_t number = 1; number <= GAMES; number++) {
        ump_game *game = one_game(catalog, scenario, number, options);
        ump_game *usual = play_as_usual(catalog, scenario, ump_game_journal(game), players);
        ck_assert(strcmp(ump_game_journal(game), ump_game_journal(usual)) == 0);
        ump_report *verified = ump_game_verify(game, NULL, NULL);
        ck_assert_int_eq(ump_report_status(verified), UMP_RESOLVED);

        json_t *end = take_json(ump_game_render(game, UMP_JSON, NULL));
        wins += strcmp(text_at(end, "winner"), first_side) == 0;
        orders += number_at(end, "orders");
        for (size_t i = 0; i < json_array_size(units); i++)
            left[i] += strength_left(json_array_get(json_at(end, "units"), i));
        json_decref(end);
        ump_report_free(verified);
        ump_game_free(usual);
        ump_game_free(game);
    }
    ck_assert_double_eq(json_real_value(json_object_get(json_at(found, "wins"), first_side)),
                        wins / GAMES);
    ck_assert_double_eq(number_at(found, "orders"), orders / GAMES);
    for (size_t i = 0; i < json_array_size(units); i++) {
        json_t *unit = json_array_get(units, i);
        ck_assert_double_eq(number_at(unit, "strength") - number_at(unit, "lost"), left[i] / GAMES);
    }
    json_decref(found);
    ump_catalog_free(catalog);
}
END_TEST

START_TEST(the_number_of_threads_changes_nothing)
{
    ump_catalog *catalog = duel_catalog();
    const char *scenario = _i ? "duel.json" : "hedgerow";
    ump_battles_options options = {
        .games = 70, .players = LIST("simple"), .against = LIST("turns=3"), .threads = 1};
    json_t *alone = battles_json(catalog, scenario, 1, options);
    ck_assert_double_eq(number_at(alone, "games"), 70);
    for (options.threads = 0; options.threads < 8; options.threads += 2) {
        json_t *shared = battles_json(catalog, scenario, 1, options);
        assert_same_json(alone, shared);
        json_decref(shared);
    }
    json_decref(alone);
    ump_catalog_free(catalog);
}
END_TEST

static bool stop_at(void *limit, double done)
{
    return done < *(double *)limit;
}

START_TEST(cancelling_gives_the_games_so_far)
{
    ump_catalog *catalog = duel_catalog();
    double limit = 37.0 / 1000;
    ump_battles_options options = {.games = 1000,
                                   .against = LIST("hit_on=4"),
                                   .threads = (size_t)_i,
                                   .progress = stop_at,
                                   .context = &limit};
    json_t *stopped = battles_json(catalog, "duel.json", 1, options);
    json_t *few = battles_json(catalog, "duel.json", 1,
                               (ump_battles_options){.games = 37, .against = options.against});
    ck_assert(json_is_true(json_at(stopped, "cancelled")));
    ck_assert(json_is_false(json_at(few, "cancelled")));
    ck_assert_double_eq(number_at(stopped, "games_asked"), 1000);
    json_object_set(few, "cancelled", json_true());
    json_object_set_new(few, "games_asked", json_integer(1000));
    assert_same_json(stopped, few);

    limit = 0;
    json_t *none = battles_json(catalog, "duel.json", 1, options);
    ck_assert_str_eq(text_at(none, "error.code"), "cancelled");
    json_decref(none);
    json_decref(few);
    json_decref(stopped);
    ump_catalog_free(catalog);
}
END_TEST

static bool is_all_nothing(json_t *json)
{
    bool nothing = !json_is_true(json) && json_number_value(json) == 0;
    for (size_t i = 0; i < json_array_size(json); i++)
        nothing &= is_all_nothing(json_array_get(json, i));
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        nothing &= is_all_nothing(json_object_iter_value(at));
    return json && nothing;
}

START_TEST(an_empty_variant_shows_no_difference_at_all)
{
    static const char *const same[] = {"wins",    "draws",   "losses", "turns", "intervals",
                                       "endings", "lengths", "units",  "orders"};
    static const char *const nothing[] = {"difference", "difference_intervals", "more_than_chance",
                                          "changed"};
    ump_catalog *catalog = duel_catalog();
    write_scenarios();
    json_file("empty.json", "{'format':1}");
    json_t *found =
        battles_json(catalog, scenarios[_i], 3,
                     (ump_battles_options){
                         .games = 10, .players = LIST("simple"), .against = LIST("empty.json")});
    json_t *other = json_at(found, "against.0");
    ck_assert_str_eq(text_at(other, "variant"), "empty.json");
    for (int i = 0; i < LENGTH(same); i++)
        assert_same_json(json_at(found, same[i]), json_at(other, same[i]));
    for (int i = 0; i < LENGTH(nothing); i++)
        ck_assert_msg(is_all_nothing(json_at(other, nothing[i])), "%s", nothing[i]);
    json_decref(found);
    ump_catalog_free(catalog);
}
END_TEST

#define RESERVE(values) "{'name':'Co. A+B','side':'Red','at':'a1'," values "}"
#define THREE_MEN(turns, blue, reserve) \
    "{" DUEL_FIELD ",'turns':" turns ",'units':[" blue "," RED_MAN reserve "]}"
#define STRONG_ANN(values) "{'name':'Ann','side':'Blue','at':'b3'," values "}"

/* Each change, and the scenario as its author would have written it. */
static const char *const edits[][2] = {
    {"turns=5", THREE_MEN("5", BLUE_MAN, "," RESERVE("'men':2"))},
    {"scenario.turns=5", THREE_MEN("5", BLUE_MAN, "," RESERVE("'men':2"))},
    {"without=Co. A+B", THREE_MEN("2", BLUE_MAN, "")},
    {"ann.strength=4", THREE_MEN("2", STRONG_ANN("'strength':4"), "," RESERVE("'men':2"))},
    {"Co. A+B.strength=1", THREE_MEN("2", BLUE_MAN, "," RESERVE("'men':1"))},
    {"Co. A+B.arrives=2", THREE_MEN("2", BLUE_MAN, "," RESERVE("'men':2,'arrives':2"))},
    {"Ann.full=6; Ann.strength=3",
     THREE_MEN("2", STRONG_ANN("'strength':3,'full':6"), "," RESERVE("'men':2"))},
    {"Ann.strength=3;Ann.full=6 ; without=co. a+b",
     THREE_MEN("2", STRONG_ANN("'strength':3,'full':6"), "")}};

START_TEST(a_change_to_the_scenario_is_the_one_that_its_author_would_make)
{
    ump_catalog *catalog = duel_catalog();
    json_file("three.json", THREE_MEN("2", BLUE_MAN, "," RESERVE("'men':2")));
    json_file("edited.json", edits[_i][1]);
    ump_battles_options options = {.against = LIST(edits[_i][0])};
    ump_game *game = one_game(catalog, "three.json", 5, options);
    ump_game *usual =
        play_as_usual(catalog, "edited.json", ump_game_journal(game), LIST("careful"));
    ck_assert_str_eq(ump_game_journal(game), ump_game_journal(usual));

    options.games = 30;
    json_t *found = battles_json(catalog, "three.json", 7, options);
    json_t *edited = battles_json(catalog, "edited.json", 7, (ump_battles_options){.games = 30});
    assert_same_json(json_at(found, "against.0.units"), json_at(edited, "units"));
    assert_same_json(json_at(found, "against.0.intervals"), json_at(edited, "intervals"));
    ck_assert_double_eq_tol(number_at(found, "against.0.difference.wins.Blue"),
                            number_at(edited, "wins.Blue") - number_at(found, "wins.Blue"), 1e-12);
    json_decref(edited);
    json_decref(found);
    ump_game_free(usual);
    ump_game_free(game);
    ump_catalog_free(catalog);
}
END_TEST

START_TEST(each_point_of_a_sweep_is_that_case)
{
    ump_catalog *catalog = duel_catalog();
    json_file("sharp.json", "{'format':1,'set':{'hit_on':2}}");
    json_t *swept =
        battles_json(catalog, "duel.json", 1,
                     (ump_battles_options){.games = 50,
                                           .against = LIST("Bob.strength=2", "sharp.json"),
                                           .vary = LIST("hit_on=3,6", "turns=1..3")});
    json_t *cases = battles_json(
        catalog, "duel.json", 1,
        (ump_battles_options){.games = 50,
                              .against = LIST("hit_on=6;turns=2", "hit_on=3;turns=3;Bob.strength=2",
                                              "hit_on=2;turns=1")});
    ck_assert_uint_eq(json_array_size(json_at(swept, "rows")), 6);
    ck_assert_str_eq(text_at(swept, "rows.4.params.hit_on"), "6");
    ck_assert_str_eq(text_at(swept, "rows.4.params.turns"), "2");
    assert_same_json(json_at(swept, "units"), json_at(cases, "units"));
    assert_same_json(json_at(swept, "rows.4.difference_intervals"),
                     json_at(cases, "against.0.difference_intervals"));
    assert_same_json(json_at(swept, "rows.2.against.0.units"), json_at(cases, "against.1.units"));
    /* A case keeps a figure of its own. */
    assert_same_json(json_at(swept, "rows.3.against.1.units"), json_at(cases, "against.2.units"));
    ck_assert_double_eq_tol(
        number_at(swept, "rows.2.against.0.difference.wins.Red"),
        number_at(swept, "rows.2.against.0.wins.Red") - number_at(swept, "rows.2.wins.Red"), 1e-12);
    json_decref(cases);
    json_decref(swept);
    ump_catalog_free(catalog);
}
END_TEST

/* In one turn Ann always fires, and Bob does unless she has hit him. */
START_TEST(what_each_unit_did_follows_from_who_won)
{
    ump_catalog *catalog = duel_catalog();
    json_t *all = battles_json(
        catalog, "duel.json", 1,
        (ump_battles_options){.games = 64, .players = LIST("simple"), .against = LIST("turns=1")});
    json_t *found = json_at(all, "against.0");
    double blue = number_at(found, "wins.Blue");
    double red = number_at(found, "wins.Red");
    ck_assert(blue > 0 && red > 0);
    ck_assert_double_eq(number_at(found, "draws"), 1 - blue - red);
    ck_assert_double_eq(number_at(found, "winner_keeps_half"), blue + red);
    ck_assert_double_eq(number_at(found, "turns"), 1);
    ck_assert_double_eq(number_at(found, "units.0.attacks"), 1);
    ck_assert_double_eq(number_at(found, "units.1.attacks"), 1 - blue);
    ck_assert_double_eq(number_at(found, "units.0.moves"), 0);
    ck_assert_double_eq(number_at(found, "units.0.inflicted"), blue);
    ck_assert_double_eq(number_at(found, "units.1.inflicted"), red);
    ck_assert_double_eq(number_at(found, "units.0.destroyed"), red);
    ck_assert_double_eq(number_at(found, "losses.Red"), blue);
    ck_assert_str_eq(text_at(found, "endings.0.ending"), "nothing_left");
    ck_assert_double_eq(number_at(found, "endings.0.share"), blue);
    ck_assert_str_eq(text_at(found, "endings.2.ending"), "last_turn");
    ck_assert_str_eq(text_at(found, "endings.2.winner"), "draw");
    json_decref(all);
    ump_catalog_free(catalog);
}
END_TEST

/* In 1870 the men who are hit fall at the end of the phase, and none is lost in any other way. */
START_TEST(a_loss_that_waits_is_credited_to_the_firer)
{
    ump_catalog *catalog = duel_catalog();
    json_file("range.json", "{'format':1,'ruleset':'1870','sides':['Prussians','French'],'turns':1,"
                            "'board':{'width':1,'height':3},'units':["
                            "{'name':'P','side':'Prussians','at':'a3'},"
                            "{'name':'F','side':'French','at':'a1','facing':'south'}]}");
    json_t *found = battles_json(catalog, "range.json", 1,
                                 (ump_battles_options){.games = 16, .players = LIST("simple")});
    ck_assert_double_gt(number_at(found, "units.0.lost"), 0);
    ck_assert_double_eq(number_at(found, "units.1.inflicted"), number_at(found, "units.0.lost"));
    ck_assert_double_eq(number_at(found, "units.0.inflicted"), number_at(found, "units.1.lost"));
    json_decref(found);
    ump_catalog_free(catalog);
}
END_TEST

/* Bob breaks at his first loss. Otherwise Ann, who cannot be killed in time, holds the well. */
START_TEST(games_end_on_break_points_and_objectives)
{
    ump_catalog *catalog = duel_catalog();
    json_file("well.json",
              "{" DUEL_FIELD ",'turns':1,'objectives':[{'name':'Well','at':'b3'}],"
              "'break_points':{'Red':{'percent':10}},'units':[" STRONG_ANN(
                  "'strength':3") ","
                                  "{'name':'Bob','side':'Red','strength':2,'at':'b1'}]}");
    json_t *found = battles_json(catalog, "well.json", 1,
                                 (ump_battles_options){.games = 2000, .players = LIST("simple")});
    ck_assert_double_eq(number_at(found, "wins.Blue"), 1);
    ck_assert_uint_eq(json_array_size(json_at(found, "endings")), 2);
    ck_assert_str_eq(text_at(found, "endings.0.ending"), "break_point");
    ck_assert_str_eq(text_at(found, "endings.1.ending"), "objectives");
    ck_assert_double_eq_tol(number_at(found, "endings.1.share"), 8.0 / 27, 0.04);
    json_decref(found);
    ump_catalog_free(catalog);
}
END_TEST

#define WELL(well, points, reserve)                                            \
    "{" DUEL_FIELD ",'turns':3,'objectives':[{'name':'Well'," well "}]" points \
    ",'units':[" STRONG_ANN("'strength':3") "," RED_MAN reserve "]}"
#define WING(values)                                                                \
    ",{'name':'Cy','side':'Red','at':'a1','strength':1,'parent':'Wing'" values "}," \
    "{'name':'Di','side':'Red','at':'c1','strength':1,'parent':'Wing'" values "}"
#define RED_BREAKS(units) ",'break_points':{'red':{'units':" units "}}"

static const char *const wider_edits[][2] = {
    {"without=Wing", WELL("'at':'b2'", RED_BREAKS("1"), "")},
    {"Wing.arrives=2", WELL("'at':'b2'", RED_BREAKS("1"), WING(",'arrives':2"))},
    {"Well.at=b3;Well.points=4", WELL("'at':'b3','points':4", RED_BREAKS("1"), WING(""))},
    {"Red.breaks_at=3", WELL("'at':'b2'", RED_BREAKS("3"), WING(""))},
    {"Blue.breaks_at=30",
     WELL("'at':'b2'", ",'break_points':{'Red':{'units':1},'Blue':{'percent':30}}", WING(""))}};

START_TEST(so_is_one_to_a_formation_an_objective_or_a_break_point)
{
    ump_catalog *catalog = duel_catalog();
    json_file("well.json", WELL("'at':'b2'", RED_BREAKS("1"), WING("")));
    json_file("edited.json", wider_edits[_i][1]);
    ump_battles_options options = {.games = 40, .players = LIST("simple")};
    json_t *edited = battles_json(catalog, "edited.json", 7, options);
    options.against = LIST(wider_edits[_i][0]);
    json_t *found = battles_json(catalog, "well.json", 7, options);
    ck_assert(json_at(edited, "endings") &&
              !json_equal(json_at(found, "endings"), json_at(edited, "endings")));
    assert_same_json(json_at(found, "against.0.endings"), json_at(edited, "endings"));
    assert_same_json(json_at(found, "against.0.units"), json_at(edited, "units"));
    json_decref(edited);
    json_decref(found);
    ump_catalog_free(catalog);
}
END_TEST

START_TEST(a_battle_with_no_fighting_is_warned_of)
{
    ump_catalog *catalog = duel_catalog();
    json_t *found =
        battles_json(catalog, "duel.json", 1,
                     (ump_battles_options){
                         .games = 5, .players = LIST("simple"), .against = LIST("Bob.arrives=3")});
    ck_assert_ptr_null(json_at(found, "warning"));
    assert_contains(text_at(found, "against.0.warning"), "Bob arrives on turn 3");
    assert_contains(text_at(found, "against.0.warning"), "No unit fought in any game");
    json_decref(found);
    ump_catalog_free(catalog);
}
END_TEST

/* One player goes from case to case, and what it has learnt of one must not sway the next. */
START_TEST(a_case_goes_as_it_would_alone_and_dummies_are_no_loss)
{
    ump_catalog *catalog = duel_catalog();
    json_t *both =
        battles_json(catalog, "shuttered-town", 1,
                     (ump_battles_options){.games = 8, .against = LIST("literal-cover")});
    json_t *alone =
        battles_json(catalog, "shuttered-town", 1, (ump_battles_options){.games = 8, .threads = 1});
    json_t *units = json_at(alone, "units");
    assert_same_json(json_at(both, "units"), units);
    double balance = 0;
    for (size_t i = 0; i < json_array_size(units); i++) {
        json_t *unit = json_array_get(units, i);
        ck_assert_ptr_null(strstr(text_at(unit, "name"), "Dummy"));
        balance += strcmp(text_at(unit, "side"), "French") == 0 ? number_at(unit, "lost")
                                                                : -number_at(unit, "inflicted");
    }
    ck_assert_double_ge(balance, -1e-6);
    json_decref(alone);
    json_decref(both);
    ump_catalog_free(catalog);
}
END_TEST

#define DUEL "battles --rules rules.json --seed 1 --scenario duel.json "

static const char *const refusals[][2] = {
    {"battles", "--scenario: is needed"},
    {"battles --scenario bare.json", "bare.json: has no board"},
    {"battles --rules rules.json --scenario endless.json", "lasts 1001 turns, and the limit"},
    {DUEL "--games 1000001", "the limit is 1000000"},
    {DUEL "--games 0", "--games: '0' is not"},
    {DUEL "--threads 257", "the limit is 256"},
    {DUEL "--vary turns=1..256", "makes 257 different battles, and the limit is 256"},
    {"battles --scenario huge.json --vary turns=1..100", "the limit is 20000 units in all"},
    {DUEL "--vary turns=1 --vary hit_on=3 --vary Ann.strength=2", "at most 2 times"},
    {DUEL "--vary turns=1 --vary turns=2", "is swept twice"},
    {DUEL "--vary turns", "needs values to sweep"},
    {DUEL "$(yes -- --against=turns=1 | head -8)", "at most 7 times"},
    {DUEL "--against without=Bob", "without=Bob: gives Red no unit that can fight"},
    {DUEL "--against Bob.arrives=later", "gives Red no unit that can fight"},
    {DUEL "--against without=Ann+Rob", "unknown unit 'Rob'. Did you mean 'Bob'?"},
    {DUEL "--against Anne.strength=2", "unknown unit 'Anne'. Did you mean 'Ann'?"},
    {DUEL "--against Ann.strenght=2", "Did you mean 'strength'?"},
    {DUEL "--against Ann.at=z9", "Ann.at=z9: "},
    {DUEL "--against Red.points=2", "breaks_at"},
    {DUEL "--against Red.breaks_at=200", "from 1 to 100"},
    {DUEL "--against .", "is a folder"},
    {DUEL "--against turn=2", "to change the scenario, give turns=N"},
    {DUEL "--against 'turns=2;'", "has an empty change"},
    {DUEL "--against hit_on=1 --player simple", "hit_on=1, game 1 from seed 1: "},
    {DUEL "--against hit_on=1 --player simple", "jammed"},
    {"battles --scenario hedgerow --strict --seed 1 --player simple", "The text does not give"},
    {DUEL "--player wise", "unknown player 'wise'. Choose from: simple, careful"},
    {DUEL "--player Green=simple", "unknown side 'Green'. Choose from: Blue, Red"},
    {DUEL "--player red=simple --player Red=careful", "is given twice for Red"},
    {DUEL "--game 3", "needs --journal FILE"},
    {DUEL "--journal g.jsonl", "needs --game and --seed"},
    {DUEL "--games 2 --game 3 --journal g.jsonl", "the games go from 1 to 2"},
    {DUEL "--game 3 --journal g.jsonl --vary turns=1,2", "as in turns=1"},
    {DUEL "--game 3 --journal g.jsonl --against turns=1 --against turns=3",
     "must be only the case"},
    {DUEL "--game 3 --journal g.jsonl --csv", "does not go with --journal"},
    {DUEL "--game 3 --journal duel.json", "duel.json: "}};

START_TEST(what_cannot_be_played_is_refused)
{
    ump_catalog_free(duel_catalog());
    char *huge = armies_scenario("hedgerow", ARMIES_LARGE, 1);
    scratch_file("huge.json", huge);
    free(huge);
    json_file("endless.json", THREE_MEN("1001", BLUE_MAN, ""));
    json_file("bare.json", "{'format':1,'ruleset':'1870','sides':['A','B'],'units':["
                           "{'name':'P','side':'A'},{'name':'F','side':'B'}]}");
    expect_command(refusals[_i][0], 2, refusals[_i][1]);
    struct stat unused;
    ck_assert_int_ne(stat("g.jsonl", &unused), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_game_is_the_one_that_a_journal_records, 0,
                        2 * LENGTH(scenarios));
    tcase_add_loop_test(tests, the_number_of_threads_changes_nothing, 0, 2);
    tcase_add_loop_test(tests, cancelling_gives_the_games_so_far, 1, 4);
    tcase_add_loop_test(tests, an_empty_variant_shows_no_difference_at_all, 0, LENGTH(scenarios));
    tcase_add_loop_test(tests, a_change_to_the_scenario_is_the_one_that_its_author_would_make, 0,
                        LENGTH(edits));
    tcase_add_test(tests, each_point_of_a_sweep_is_that_case);
    tcase_add_test(tests, what_each_unit_did_follows_from_who_won);
    tcase_add_test(tests, a_loss_that_waits_is_credited_to_the_firer);
    tcase_add_loop_test(tests, so_is_one_to_a_formation_an_objective_or_a_break_point, 0,
                        LENGTH(wider_edits));
    tcase_add_test(tests, games_end_on_break_points_and_objectives);
    tcase_add_test(tests, a_battle_with_no_fighting_is_warned_of);
    tcase_add_test(tests, a_case_goes_as_it_would_alone_and_dummies_are_no_loss);
    tcase_add_loop_test(tests, what_cannot_be_played_is_refused, 0, LENGTH(refusals));
}
