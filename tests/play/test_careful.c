/* The careful player: what it does in small positions, and that its games are sound. */
#include "games.h"
#include "play/auto.h"

#include <stdio.h>
#include <stdlib.h>

/* Units are given without their braces and sides. The second side faces south. */
struct field {
    const char *ruleset, *rest;
    const char *ours[3], *theirs[3];
};

#define GRID "'board': {'width': 12, 'height': 16}"
#define HEXES "'board': {'width': 12, 'height': 16, 'stagger': 'even-low'}"
#define TABLE "'board': {'width': 60, 'height': 90}"

enum { CAREFUL = UMP_CAREFUL_PLAYER, SIMPLE = UMP_SIMPLE_PLAYER };

static ump_game *start(struct field field)
{
    ump_text text = {0};
    ump_text_add(&text, "%s'format': 1, 'ruleset': '%s', 'sides': ['Prussians', 'French'], %s", "{",
                 field.ruleset, field.rest);
    for (int i = 0; i < 6; i++) {
        const char *unit = i < 3 ? field.ours[i] : field.theirs[i - 3];
        if (!unit)
            continue;
        ump_text_put(&text, i ? ", {" : ", 'units': [{");
        ump_text_put(&text,
                     i < 3 ? "'side': 'Prussians', " : "'side': 'French', 'facing': 'south', ");
        ump_text_put(&text, unit);
        ump_text_put(&text, "}");
    }
    ump_text_put(&text, "]}");
    ump_game *game = start_game(ump_text_string(&text), NULL);
    ump_text_free(&text);
    return game;
}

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
    const ump_position opening = *position_of(game);
    while (position_of(game)->phase == opening.phase && position_of(game)->active == opening.active)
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

#define FARM(at) ", 'turns': 5, 'objectives': [{'name': 'Farm', 'at': '" at "'}]"
#define RIFLES "'type': 'infantry', 'weapon': 'rifled', "

/* The objective lies to the east, and the only enemy is far to the north. */
static const struct field errands[] = {
    {"morschauser",
     GRID FARM("g16"),
     {"'name': 'A', 'at': 'b16'"},
     {"'name': 'B', 'type': 'field-gun', 'at': 'a1'"}},
    {"1870", GRID FARM("e16"), {"'name': 'A', 'at': 'b16'"}, {"'name': 'B', 'at': 'b1'"}},
    {"1863",
     HEXES FARM("1216"),
     {"'name': 'A', 'at': '0116'"},
     {"'name': 'B', 'type': 'artillery', 'at': '0101'"}},
    {"tucker",
     TABLE FARM("28,84:32,88"),
     {RIFLES "'name': 'A', 'at': '8,86'"},
     {RIFLES "'name': 'B', 'at': '8,3'"}},
    {"grant",
     TABLE FARM("28,84:32,88"),
     {"'name': 'A', 'at': '8,86'"},
     {"'name': 'B', 'at': '8,3'"}}};

START_TEST(it_goes_for_an_objective_which_the_simple_player_ignores)
{
    for (int kind = SIMPLE; kind <= CAREFUL; kind++) {
        ump_game *game = start(errands[_i]);
        play(game, kind, SIMPLE, 0);
        ck_assert_int_eq(strstr(ump_game_journal(game), "Prussians takes Farm") != NULL,
                         kind == CAREFUL);
        ump_game_free(game);
    }
}

/* A chassepot's hits kill 3 or 4 at 2 sectors, but a building takes 2 off each. At 3 sectors they
 * kill 2 or 3, so the farther enemy is the better target. The simple player takes the nearer. */
START_TEST(each_side_picks_targets_by_its_own_player_in_a_phase_that_both_share)
{
    ump_game *game = start((struct field){
        "1870",
        "'board': {'width': 20, 'height': 9, 'terrain': {'large-building': ['d3', 'q5']}},"
        "'game': {'phase': 'rifle-fire'}",
        {"'name': 'A', 'weapon': 'chassepot', 'at': 'e5'", "'name': 'Near', 'at': 'q5'",
         "'name': 'Far', 'at': 'n6'"},
        {"'name': 'B', 'at': 'p3'", "'name': 'Housed', 'at': 'd3'", "'name': 'Open', 'at': 'g2'"}});
    bool is_careful[] = {_i & 1, _i & 2};
    play_phase(game, is_careful[0] ? CAREFUL : SIMPLE, is_careful[1] ? CAREFUL : SIMPLE);
    ck_assert(has_order(game, is_careful[0] ? "aim A at Open" : "aim A at Housed"));
    ck_assert(has_order(game, is_careful[1] ? "aim B at Far" : "aim B at Near"));
    ump_game_free(game);
}

static bool attacks(int kind, const char *ours, const char *theirs)
{
    ump_game *game =
        start((struct field){"1870", GRID ", 'game': {'phase': 'melee'}", {ours}, {theirs}});
    play(game, kind, kind, 1);
    bool has_attacked = has_order(game, "melee A at B");
    ump_game_free(game);
    return has_attacked;
}

/* The chart is even at 1:1, and the attacker fares worse in each column to the left of that. */
START_TEST(it_attacks_only_at_good_odds)
{
    const char *three = "'name': 'A', 'trays': 3, 'at': 'e5'";
    ck_assert(attacks(CAREFUL, three, "'name': 'B', 'trays': 1, 'at': 'e4'"));
    ck_assert(!attacks(CAREFUL, three, "'name': 'B', 'trays': 4, 'at': 'e4'"));
    ck_assert(attacks(SIMPLE, three, "'name': 'B', 'trays': 4, 'at': 'e4'"));
}

START_TEST(a_battery_that_faces_the_rear_turns_and_unlimbers)
{
    ump_game *game = start((struct field){
        "1870",
        GRID,
        {"'name': 'Guns', 'type': 'artillery', 'gun': 'limbered', 'at': 'e12', 'facing': 'south'",
         "'name': 'Foot', 'at': 'g12'"},
        {"'name': 'B', 'at': 'e7'"}});
    play_phase(game, CAREFUL, SIMPLE);
    expect_values(game, "Guns", "gun=deployed facing=north");
    /* A chassepot carries 3 sectors. */
    ck_assert_int_gt(unit_of(game, "Guns")->at.y - unit_of(game, "B")->at.y, 3);
    ump_game_free(game);
}

/* Each general starts in front of his men. */
static const struct field vanguards[] = {
    {"morschauser",
     GRID,
     {"'name': 'General', 'type': 'command', 'at': 'f10'", "'name': 'Foot', 'at': 'e13'"},
     {"'name': 'B', 'at': 'e2'"}},
    {"1870",
     GRID,
     {"'name': 'General', 'type': 'general', 'at': 'f11'", "'name': 'Foot', 'at': 'e12'"},
     {"'name': 'B', 'at': 'e5'"}},
    {"1863",
     HEXES,
     {"'name': 'General', 'type': 'leader', 'at': '0611'", "'name': 'Foot', 'at': '0513'"},
     {"'name': 'B', 'at': '0502'"}}};

START_TEST(a_leader_falls_in_behind_his_troops)
{
    ump_game *game = start(vanguards[_i]);
    play_phase(game, CAREFUL, SIMPLE);
    ck_assert_int_gt(unit_of(game, "General")->at.y, unit_of(game, "Foot")->at.y);
    ump_game_free(game);
}

START_TEST(it_moves_the_units_that_the_umpire_has_passed_over)
{
    ump_game *game = start((struct field){"1870",
                                          GRID FARM("e12"),
                                          {"'name': 'A', 'at': 'e16'", "'name': 'C', 'at': 'h16'"},
                                          {"'name': 'B', 'at': 'b1'"}});
    carry_out(game, "move C to h15", "");
    play_phase(game, CAREFUL, SIMPLE);
    ck_assert_int_eq(unit_of(game, "A")->at.y, 15);
    ump_game_free(game);
}

/* At 2:1 the attacker is thrown back on some faces. A player who saw the dice would never be. */
START_TEST(its_choice_of_attack_does_not_follow_the_dice)
{
    int setbacks = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        ump_game *game = start((struct field){"1863",
                                              HEXES ", 'game': {'phase': 'melee'}",
                                              {"'name': 'A', 'strength': 8, 'at': '0505'"},
                                              {"'name': 'B', 'strength': 4, 'at': '0504'"}});
        game->seed = seed;
        play(game, CAREFUL, CAREFUL, 1);
        ck_assert(has_order(game, "melee A at B"));
        setbacks += unit_of(game, "A")->state != UMP_HOLDS;
        ump_game_free(game);
    }
    ck_assert_int_gt(setbacks, 0);
}

/* ---- Hidden units ---- */

/* The ambush comes first among the French, so the view gives B another number than the game does.
 */
START_TEST(its_orders_do_not_depend_on_where_a_hidden_enemy_is)
{
    static const char *const ambushes[] = {"'name': 'Ambush', 'hidden': true, 'at': 'k13'",
                                           "'name': 'Ambush', 'hidden': true, 'at': 'b13'",
                                           "'name': 'Ambush', 'at': 'b13'"};
    ump_footprint ends[LENGTH(ambushes)];
    for (int i = 0; i < LENGTH(ambushes); i++) {
        ump_game *game = start(
            (struct field){"1870",
                           GRID FARM("e9"),
                           {"'name': 'A', 'weapon': 'chassepot', 'at': 'e14'"},
                           {ambushes[i], "'name': 'B', 'weapon': 'needle-gun', 'at': 'e10'"}});
        play_phase(game, CAREFUL, SIMPLE);
        ends[i] = ump_footprint_of(unit_of(game, "A"));
        carry_out(game, "next", "");
        play_phase(game, CAREFUL, CAREFUL);
        ck_assert(i == 2 || has_order(game, "aim A at B"));
        ump_game_free(game);
    }
    ck_assert_mem_eq(&ends[0], &ends[1], sizeof *ends);
    ck_assert_mem_ne(&ends[1], &ends[2], sizeof *ends);
}

/* Neither side sees the other at the start. */
START_TEST(it_finds_the_enemy_in_a_fog)
{
    struct field field = errands[_i];
    char rest[256];
    (void)snprintf(
        rest, sizeof rest,
        "%.*s, 'turns': 20, 'fog': {'sight': 3, 'lose_sight': true, 'hide_strengths': true}",
        (int)strcspn(field.rest, "}") + 1, field.rest);
    field.rest = rest;
    ump_game *game = start(field);
    ck_assert(ump_is_hidden(unit_of(game, "A")));
    play(game, CAREFUL, CAREFUL, 0);
    assert_contains(ump_game_journal(game), "revealed");
    expect_finished_and_verified(game);
}

/* ---- Whole games ---- */

static const char *const shipped[] = {"abbey-bridge",    "brickworks",    "seminary-pike",
                                      "cider-mill",      "chapel-farm",   "tollhouse-road",
                                      "churchyard-wall", "tanyard-ridge", "millers-run",
                                      "hedgerow",        "shuttered-town"};

START_TEST(its_games_are_legal_and_verify)
{
    ump_game *game = start_shipped(shipped[_i], _i);
    play(game, CAREFUL, _i % 2 ? SIMPLE : CAREFUL, 0);
    expect_finished_and_verified(game);
}

/* One player turns aside to another game, and the other is new after every few orders. */
START_TEST(what_it_remembers_makes_no_difference)
{
    enum { GAMES = 3 };
    ump_game *games[GAMES] = {start_shipped(shipped[_i], 1), start_shipped(shipped[_i], 1),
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
    for (int i = 0; i < GAMES; i++)
        ump_game_free(games[i]);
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

static ump_game *start_housed(const char *scenario, const char *script)
{
    char variant[256];
    (void)snprintf(variant, sizeof variant, "{\"format\": 1, \"script\": [\"%s\"]}", script);
    scratch_file("house.json", variant);
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_catalog_allow_scripts(catalog);
    ump_game_options options = {sizeof options, scenario, .seed = 1, .open_rules = open_housed,
                                .context = catalog};
    ump_game *game = ump_game_new(catalog, &options, NULL);
    ck_assert_ptr_nonnull(game);
    ump_catalog_free(catalog);
    return game;
}

/* The game then refuses many a move that the player's own dice allowed. */
START_TEST(it_plays_on_when_the_dice_shorten_a_move)
{
    ump_game *game = start_housed(shipped[5 + _i], "function actions.move(p, out, base) local r = "
                                                   "base(p) r.allowance = roll('d6') return r end");
    play(game, CAREFUL, SIMPLE, 0);
    ck_assert(has_order(game, "move"));
    expect_finished_and_verified(game);
}

/* If every trial ran the first to its limit, this would take many minutes. */
static const struct {
    const char *script, *says;
} faulty[] = {
    {"function actions.move(p, out) while true do end end", "has not ended"},
    {"function actions.move(p, out) allowance = figures.pace end", "'pace'"},
    {"function actions.melee(p, out) error('jammed') end", "jammed"},
    {"function actions.fire(p, out) if roll('d6') == 6 then error('burst') end end", "burst"}};

START_TEST(a_faulty_script_is_reported_and_not_taken_for_a_rule)
{
    ump_game *game = start_housed("brickworks", faulty[_i].script);
    ump_player player;
    ump_error *error = NULL;
    ump_auto_options options = {.size = sizeof options};
    size_t played;
    ck_assert(ump_player_init(&player, NULL));
    player.kinds[0] = player.kinds[1] = UMP_CAREFUL_PLAYER;
    ck_assert_int_eq(ump_play_on(game, &player, &options, &played, &error), UMP_FAILED);
    assert_contains(ump_error_message(error), faulty[_i].says);
    assert_contains(ump_error_where(error), "line 1");
    ump_error_free(error);
    ump_player_free(&player);
    ump_game_free(game);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, it_goes_for_an_objective_which_the_simple_player_ignores, 0,
                        LENGTH(errands));
    tcase_add_loop_test(tests, each_side_picks_targets_by_its_own_player_in_a_phase_that_both_share,
                        0, 4);
    tcase_add_test(tests, it_attacks_only_at_good_odds);
    tcase_add_test(tests, a_battery_that_faces_the_rear_turns_and_unlimbers);
    tcase_add_loop_test(tests, a_leader_falls_in_behind_his_troops, 0, LENGTH(vanguards));
    tcase_add_test(tests, it_moves_the_units_that_the_umpire_has_passed_over);
    tcase_add_test(tests, its_choice_of_attack_does_not_follow_the_dice);
    tcase_add_test(tests, its_orders_do_not_depend_on_where_a_hidden_enemy_is);
    tcase_add_loop_test(tests, it_finds_the_enemy_in_a_fog, 0, LENGTH(errands));
    tcase_add_loop_test(tests, its_games_are_legal_and_verify, 0, LENGTH(shipped));
    tcase_add_loop_test(tests, what_it_remembers_makes_no_difference, 0, 5);
    tcase_add_loop_test(tests, it_plays_a_declared_game, 0, LENGTH(starters));
    tcase_add_loop_test(tests, it_plays_on_when_the_dice_shorten_a_move, 0, 5);
    tcase_add_loop_test(tests, a_faulty_script_is_reported_and_not_taken_for_a_rule, 0,
                        LENGTH(faulty));
}
