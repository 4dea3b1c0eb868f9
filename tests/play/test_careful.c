/* The careful player: what it does in small positions, and that its games are sound. */
#include "games.h"
#include "play/auto.h"

#include <stdio.h>
#include <stdlib.h>

#define FIELD(id, rest) \
    "{'format': 1, 'ruleset': '" id "', 'sides': ['Prussians', 'French'], " rest "}"
#define OURS(name, rest) "{'name': '" name "', 'side': 'Prussians', " rest "}"
#define THEIRS(name, rest) "{'name': '" name "', 'side': 'French', 'facing': 'south', " rest "}"
#define GRID "'board': {'width': 12, 'height': 16}, "
#define HEXES "'board': {'width': 12, 'height': 16, 'stagger': 'even-low'}, "
#define TABLE "'board': {'width': 60, 'height': 90}, "

enum { CAREFUL = UMP_CAREFUL_PLAYER, SIMPLE = UMP_SIMPLE_PLAYER };

static void play_with(ump_game *game, ump_player *player, size_t most_orders)
{
    ump_error *error = NULL;
    ump_auto_options options = {.size = sizeof options, .most_orders = most_orders};
    size_t played;
    ump_status status = ump_play_on(game, player, &options, &played, &error);
    ck_assert_msg(status == UMP_RESOLVED, "%.1000s", error ? ump_error_message(error) : "stopped");
}

/* With a player that has learnt nothing. */
static void play(ump_game *game, int first, int second, size_t most_orders)
{
    ump_player player;
    ck_assert(ump_player_init(&player, NULL));
    player.kinds[0] = (ump_player_kind)first;
    player.kinds[1] = (ump_player_kind)second;
    play_with(game, &player, most_orders);
    ump_player_free(&player);
}

static const ump_position *position_of(const ump_game *game)
{
    return &game->battle.position;
}

static const ump_unit *unit_of(const ump_game *game, const char *name)
{
    return &position_of(game)->units[ump_unit_named(position_of(game), name)];
}

static void play_phase(ump_game *game, int first, int second)
{
    const ump_position start = *position_of(game);
    while (position_of(game)->phase == start.phase && position_of(game)->active == start.active)
        play(game, first, second, 1);
}

static bool has_order(const ump_game *game, const char *order)
{
    char member[128];
    (void)snprintf(member, sizeof member, "\"order\":\"%s", order);
    return strstr(ump_game_journal(game), member) != NULL;
}

static ump_game *start_shipped(const char *scenario, int seed)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game_options options = {sizeof options, scenario, .seed = (uint64_t)seed};
    ump_game *game = ump_game_new(catalog, &options, NULL);
    ck_assert_ptr_nonnull(game);
    ump_catalog_free(catalog);
    return game;
}

static void expect_finished_and_verified(ump_game *game)
{
    ck_assert(ump_given(position_of(game)->winner));
    ump_report *audit = ump_game_verify(game, NULL, NULL);
    ck_assert_msg(ump_report_status(audit) == UMP_RESOLVED, "%.1500s",
                  ump_report_render(audit, UMP_TEXT, NULL));
    ump_report_free(audit);
    ump_game_free(game);
}

/* ---- Small positions ---- */

/* The objective lies to the east, and the only enemy is far to the north. */
#define ERRAND(id, board, farm, ours, theirs)                                                   \
    FIELD(id, board "'turns': 5, 'objectives': [{'name': 'Farm', 'at': '" farm "'}], 'units': " \
                    "[" OURS("A", ours) ", " THEIRS("B", theirs) "]")

static const char *const errands[] = {
    ERRAND("morschauser", GRID, "g16", "'at': 'b16'", "'type': 'field-gun', 'at': 'a1'"),
    ERRAND("1870", GRID, "e16", "'at': 'b16'", "'at': 'b1'"),
    ERRAND("1863", HEXES, "1216", "'at': '0116'", "'type': 'artillery', 'at': '0101'"),
    ERRAND("tucker", TABLE, "28,84:32,88", "'type': 'infantry', 'weapon': 'rifled', 'at': '8,86'",
           "'type': 'infantry', 'weapon': 'rifled', 'at': '8,3'"),
    ERRAND("grant", TABLE, "28,84:32,88", "'at': '8,86'", "'at': '8,3'")};

START_TEST(it_goes_for_an_objective_which_the_simple_player_ignores)
{
    for (int kind = SIMPLE; kind <= CAREFUL; kind++) {
        ump_game *game = start_game(errands[_i], NULL);
        play(game, kind, SIMPLE, 0);
        ck_assert_int_eq(strstr(ump_game_journal(game), "Prussians takes Farm") != NULL,
                         kind == CAREFUL);
        ump_game_free(game);
    }
}

/* Both are in the chassepot's long range. The building takes 2 off each hit, which kills 2 or 3. */
START_TEST(it_fires_at_the_enemy_in_the_open)
{
    ump_game *game = start_game(
        FIELD("1870",
              "'board': {'width': 9, 'height': 9, 'terrain': {'large-building': ['d3']}},"
              "'game': {'phase': 'rifle-fire'}, 'units': [" OURS("A", "'weapon': 'chassepot', "
                                                                      "'at': 'e5'") ", " THEIRS(
                  "Housed", "'at': 'd3'") ", " THEIRS("Open", "'at': 'g2'") "]"),
        NULL);
    play_phase(game, CAREFUL, CAREFUL);
    ck_assert(has_order(game, "aim A at Open"));
    ump_game_free(game);
}

/* At 1:2 most of the chart's results fall on the attacker, and at 3:1 on the defender. */
START_TEST(it_attacks_only_at_good_odds)
{
    char scenario[512];
    (void)snprintf(
        scenario, sizeof scenario,
        FIELD("1870",
              GRID "'game': {'phase': 'melee'}, 'units': [" OURS(
                  "A", "'trays': %d, 'at': 'e5'") ", " THEIRS("B", "'trays': %d, 'at': 'e4'") "]"),
        _i ? 4 : 3, _i ? 1 : 4);
    ump_game *game = start_game(scenario, NULL);
    play(game, CAREFUL, CAREFUL, 1);
    ck_assert_int_eq(has_order(game, "melee A at B"), _i);
    ump_game_free(game);
}

START_TEST(a_battery_that_faces_the_rear_turns_and_unlimbers)
{
    ump_game *game = start_game(
        FIELD("1870", GRID "'units': [" OURS("Guns", "'type': 'artillery', 'gun': 'limbered', "
                                                     "'at': 'e12', 'facing': 'south'") ", " OURS(
                          "Foot", "'at': 'g12'") ", " THEIRS("B", "'at': 'e7'") "]"),
        NULL);
    play_phase(game, CAREFUL, SIMPLE);
    expect_values(game, "Guns", "gun=deployed facing=north");
    /* A chassepot carries 3 sectors. */
    ck_assert_int_gt(unit_of(game, "Guns")->at.y - unit_of(game, "B")->at.y, 3);
    ump_game_free(game);
}

/* Each general starts in front of his men. */
#define VANGUARD(id, board, general, foot, enemy)                                              \
    FIELD(id, board "'units': [" OURS("General", general) ", " OURS("Foot", foot) ", " THEIRS( \
                  "B", enemy) "]")

static const char *const vanguards[] = {
    VANGUARD("morschauser", GRID, "'type': 'command', 'at': 'f10'", "'at': 'e13'", "'at': 'e2'"),
    VANGUARD("1870", GRID, "'type': 'general', 'at': 'f11'", "'at': 'e12'", "'at': 'e5'"),
    VANGUARD("1863", HEXES, "'type': 'leader', 'at': '0611'", "'at': '0513'", "'at': '0502'")};

START_TEST(a_leader_falls_in_behind_his_troops)
{
    ump_game *game = start_game(vanguards[_i], NULL);
    play_phase(game, CAREFUL, SIMPLE);
    ck_assert_int_gt(unit_of(game, "General")->at.y, unit_of(game, "Foot")->at.y);
    ump_game_free(game);
}

/* The simple player shoots at the nearer enemy, who is in the building. */
START_TEST(each_side_has_its_own_player_in_a_phase_that_both_share)
{
    ump_game *game = start_game(
        FIELD(
            "1870",
            "'board': {'width': 20, 'height': 9, 'terrain': {'large-building': ['d3', 'q5']}},"
            "'game': {'phase': 'rifle-fire'}, 'units': [" OURS("A", "'weapon': 'chassepot', 'at': "
                                                                    "'e5'") ", " THEIRS("Housed", "'at': 'd3'") ", " THEIRS(
                "Open",
                "'at': 'g2'") ", " THEIRS("B",
                                          "'at': 'p3'") ", " OURS("Near",
                                                                  "'at': 'q5'") ", " OURS("Far",
                                                                                          "'at': "
                                                                                          "'n6'") "]"),
        NULL);
    play_phase(game, _i ? SIMPLE : CAREFUL, _i ? CAREFUL : SIMPLE);
    ck_assert(has_order(game, _i ? "aim A at Housed" : "aim A at Open"));
    ck_assert(has_order(game, _i ? "aim B at Far" : "aim B at Near"));
    ump_game_free(game);
}

/* ---- Whole games ---- */

static const char *const shipped[] = {
    "abbey-bridge",   "brickworks",      "seminary-pike", "cider-mill",  "chapel-farm",
    "tollhouse-road", "churchyard-wall", "tanyard-ridge", "millers-run", "hedgerow"};

START_TEST(its_games_are_legal_and_verify)
{
    ump_game *game = start_shipped(shipped[_i], _i);
    play(game, CAREFUL, _i % 2 ? SIMPLE : CAREFUL, 0);
    expect_finished_and_verified(game);
}

/* One player has been through another game, and the other is new for every few orders. */
START_TEST(what_it_remembers_makes_no_difference)
{
    ump_game *games[] = {start_shipped(shipped[_i], 1), start_shipped(shipped[_i], 1),
                         start_shipped(shipped[(_i + 1) % 5], 2)};
    ump_player veteran;
    ck_assert(ump_player_init(&veteran, NULL));
    veteran.kinds[0] = veteran.kinds[1] = UMP_CAREFUL_PLAYER;
    play_with(games[0], &veteran, 40);
    play_with(games[2], &veteran, 5);
    play_with(games[0], &veteran, 0);
    while (!ump_given(position_of(games[1])->winner))
        play(games[1], CAREFUL, CAREFUL, 15);
    ck_assert_str_eq(ump_game_journal(games[0]), ump_game_journal(games[1]));
    ump_player_free(&veteran);
    for (int i = 0; i < LENGTH(games); i++)
        ump_game_free(games[i]);
}

/* A player who saw the dice would attack at even odds only when they were about to win. */
START_TEST(its_choice_of_attack_does_not_follow_the_dice)
{
    int results[2] = {0, 0};
    for (uint64_t seed = 0; seed < 40; seed++) {
        ump_game *game = start_game(
            FIELD(
                "1863",
                HEXES "'game': {'phase': 'melee'}, 'units': [" OURS(
                    "A",
                    "'strength': 8, 'at': '0505'") ", " THEIRS("B",
                                                               "'strength': 4, 'at': '0504'") "]"),
            NULL);
        game->seed = seed;
        play(game, CAREFUL, CAREFUL, 1);
        ck_assert(has_order(game, "melee A at B"));
        results[unit_of(game, "A")->state != UMP_HOLDS]++;
        ump_game_free(game);
    }
    ck_assert(results[0] && results[1]);
}

/* ---- Users' rules ---- */

static ump_rules *open_housed(void *catalog, const char *id, ump_error **error)
{
    ump_rules *base = ump_rules_new(catalog, id, error);
    ump_rules *rules = ump_rules_with_variant(base, "house.json", NULL, 0, error);
    ump_rules_free(base);
    return rules;
}

static const char *const starters[] = {"buckets", "charted", "opposed", "symbols"};

START_TEST(it_plays_a_declared_game)
{
    char folder[512], scenario[600];
    (void)snprintf(folder, sizeof folder, SOURCE_DIR "/rulesets/starters/%s", starters[_i]);
    (void)snprintf(scenario, sizeof scenario, "%s/scenario.json", folder);
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_catalog_allow_scripts(catalog);
    ck_assert(ump_catalog_add_rules(catalog, folder, NULL, 0, NULL));
    ump_game_options options = {sizeof options, scenario, .ruleset = starters[_i], .seed = 1};
    ump_game *game = ump_game_new(catalog, &options, NULL);
    play(game, CAREFUL, CAREFUL, 0);
    ck_assert(has_order(game, "move") && has_order(game, "fire"));
    expect_finished_and_verified(game);
    ump_catalog_free(catalog);
}

/* The game then refuses many a move that the player's own dice allowed. */
START_TEST(it_plays_on_when_the_dice_shorten_a_move)
{
    scratch_file("house.json",
                 "{\"format\": 1, \"script\": [\"function actions.move(p, out, base) local r = "
                 "base(p) r.allowance = roll('d6') return r end\"]}");
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_catalog_allow_scripts(catalog);
    ump_game_options options = {sizeof options, shipped[5 + _i], .seed = 1,
                                .open_rules = open_housed, .context = catalog};
    ump_error *error = NULL;
    ump_game *game = ump_game_new(catalog, &options, &error);
    ck_assert_msg(game, "%s", ump_error_message(error));
    play(game, CAREFUL, SIMPLE, 0);
    ck_assert(has_order(game, "move"));
    expect_finished_and_verified(game);
    ump_catalog_free(catalog);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, it_goes_for_an_objective_which_the_simple_player_ignores, 0,
                        LENGTH(errands));
    tcase_add_test(tests, it_fires_at_the_enemy_in_the_open);
    tcase_add_loop_test(tests, it_attacks_only_at_good_odds, 0, 2);
    tcase_add_test(tests, a_battery_that_faces_the_rear_turns_and_unlimbers);
    tcase_add_loop_test(tests, a_leader_falls_in_behind_his_troops, 0, LENGTH(vanguards));
    tcase_add_loop_test(tests, each_side_has_its_own_player_in_a_phase_that_both_share, 0, 2);
    tcase_add_loop_test(tests, its_games_are_legal_and_verify, 0, LENGTH(shipped));
    tcase_add_loop_test(tests, what_it_remembers_makes_no_difference, 0, 5);
    tcase_add_test(tests, its_choice_of_attack_does_not_follow_the_dice);
    tcase_add_loop_test(tests, it_plays_a_declared_game, 0, LENGTH(starters));
    tcase_add_loop_test(tests, it_plays_on_when_the_dice_shorten_a_move, 0, 5);
}
