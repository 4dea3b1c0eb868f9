/* The careful player under a club's own rules, where a side moves, shoots and fights before the
 * other can answer. The figures in the comments are from the starters' tables. */
#include "games.h"
#include "play/auto.h"

#include <stdio.h>

#define TABLE "'board': {'width': 60, 'height': 60}"
#define HEXES "'board': {'width': 1, 'height': 30, 'stagger': 'even-low'}"

#define ARCHERS "'type': 'archers', 'weapon': 'bow', 'strength': 8, "
#define SPEARMEN "'type': 'spearmen', 'strength': 12, "
#define KNIGHTS "'type': 'knights', 'strength': 24, "
#define VILLAGERS "'type': 'villagers', 'weapon': 'javelin', 'strength': 6, "
#define RAIDERS "'type': 'raiders', 'weapon': 'javelin', 'strength': 6, "

/* Blue has the move, and its units are A and C. Red's are B and D. */
struct field {
    const char *starter, *rest;
    const char *a, *b, *c, *d;
};

static void write_scenario(struct field field, ump_text *text)
{
    const char *const units[] = {field.a, field.b, field.c, field.d};
    ump_text_put(text, "{'format': 1, 'sides': ['Blue', 'Red'], 'turns': 8, 'units': [");
    for (int i = 0; i < LENGTH(units); i++) {
        char unit[256];
        if (!units[i])
            continue;
        (void)snprintf(unit, sizeof unit, "%s{'name': '%c', 'side': %s, %s}", i ? ", " : "",
                       'A' + i, i % 2 ? "'Red', 'facing': 'south'" : "'Blue'", units[i]);
        ump_text_put(text, unit);
    }
    ump_text_add(text, "], %s%s", field.rest, "}");
    for (char *quote = text->bytes; (quote = strchr(quote, '\''));)
        *quote = '"';
}

static ump_game *start(struct field field)
{
    char folder[512];
    (void)snprintf(folder, sizeof folder, SOURCE_DIR "/rulesets/starters/%s", field.starter);
    ump_text text = {0};
    write_scenario(field, &text);
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_catalog_allow_scripts(catalog);
    ck_assert(ump_catalog_add_rules(catalog, folder, NULL, 0, NULL));
    ump_game_options options = {sizeof options,     "field.json",  text.bytes,
                                strlen(text.bytes), field.starter, .seed = 1};
    ump_game *game = ump_game_new(catalog, &options, &error);
    ck_assert_msg(game, "%s", ump_error_message(error));
    ump_catalog_free(catalog);
    ump_text_free(&text);
    return game;
}

static ump_game *play_phase(struct field field)
{
    ump_game *game = start(field);
    ump_auto_options options = {.size = sizeof options, .most_orders = 1};
    ump_player player;
    size_t played;
    ck_assert(ump_player_init(&player, NULL));
    player.kinds[0] = UMP_CAREFUL_PLAYER;
    for (int phase = game->battle.position.phase; game->battle.position.phase == phase;)
        ck_assert_int_eq(ump_play_on(game, &player, &options, &played, NULL), UMP_RESOLVED);
    ump_player_free(&player);
    return game;
}

/* From A to B, centre to centre, in cells or whole inches, once Blue has moved. */
static int range_after_moving(struct field field)
{
    ump_game *game = play_phase(field);
    const ump_position *position = &game->battle.position;
    const ump_board *board = position->scenario->board;
    int range = ump_range(board, position->units[ump_unit_named(position, "A")].at,
                          position->units[ump_unit_named(position, "B")].at);
    range = board->kind == UMP_TABLE ? range / UMP_INCH : range;
    ump_game_free(game);
    return range;
}

/* Raiders move 8 and throw 6, so whoever ends a move from 7 to 14 away gives the other the first
 * throw. */
START_TEST(it_does_not_offer_the_enemy_the_first_blow)
{
    struct field field = {"symbols", HEXES, .a = RAIDERS "'at': '0120'",
                          .b = RAIDERS "'at': '0105'"};
    ck_assert_int_gt(range_after_moving(field), 14);
}

/* D is the better mark, and a move would leave it just out of range. But nobody shoots in the
 * enemy's turn, so only B can be hit in this one. */
START_TEST(it_does_not_count_on_a_shot_at_an_enemy_who_comes_on)
{
    struct field field = {"symbols", HEXES, .a = RAIDERS "'at': '0117'",
                          .b = "'type': 'villagers', 'strength': 1, 'full': 4, 'at': '0130'",
                          .d = "'type': 'villagers', 'strength': 4, 'at': '0101'"};
    ck_assert_int_le(range_after_moving(field), 6);
}

/* The villagers could step out of the raiders' reach. That is no use if C would suffer instead. */
START_TEST(it_does_not_dodge_a_blow_that_would_fall_on_a_friend)
{
    struct field field = {"symbols", HEXES, .a = VILLAGERS "'at': '0123'",
                          .b = RAIDERS "'at': '0110'"};
    ck_assert_int_gt(range_after_moving(field), 14);
    field.c = VILLAGERS "'at': '0114'";
    ck_assert_int_le(range_after_moving(field), 14);
}

/* The knights are far too many to face, but they may not charge once they have routed. */
START_TEST(it_does_not_fear_a_routed_enemy)
{
    struct field field = {"buckets", TABLE, .a = SPEARMEN "'at': '30,40'",
                          .b = KNIGHTS "'at': '30,30'"};
    ck_assert_int_gt(range_after_moving(field), 10);
    field.b = KNIGHTS "'at': '30,30', 'state': 'routed'";
    ck_assert_int_lt(range_after_moving(field), 10);
}

/* The archers reach far enough to count as guns, but they may move 6 and then shoot 18. */
START_TEST(a_routed_unit_gets_away_from_archers_who_can_move_and_shoot)
{
    struct field field = {"buckets",
                          TABLE,
                          .a = SPEARMEN "'at': '30,40', 'state': 'routed'",
                          .b = ARCHERS "'at': '30,18'",
                          .c = SPEARMEN "'at': '5,58'",
                          .d = SPEARMEN "'at': '55,2'"};
    ck_assert_int_gt(range_after_moving(field), 6 + 18);
}

/* The levy have no saves and less nerve, so they are the easier mark. But they cannot shoot. */
START_TEST(it_shoots_at_the_more_dangerous_enemy_until_the_last_turn)
{
    static const char *const turns[] = {TABLE ", 'game': {'phase': 'fire'}",
                                        TABLE ", 'game': {'phase': 'fire', 'turn': 8}"};
    struct field field = {"buckets", turns[_i], .a = ARCHERS "'at': '30,40'",
                          .b = ARCHERS "'at': '24,28'",
                          .d = "'type': 'levy', 'strength': 8, 'at': '36,28'"};
    ump_game *game = play_phase(field);
    assert_contains(ump_game_journal(game), _i ? "fire A at D" : "fire A at B");
    ump_game_free(game);
}

/* They could keep out of bowshot for a while, but they can do nothing from there. */
START_TEST(troops_with_no_missiles_press_on_under_fire)
{
    struct field field = {"buckets", TABLE, .a = SPEARMEN "'at': '30,40'",
                          .b = ARCHERS "'at': '30,20'"};
    ck_assert_int_lt(range_after_moving(field), 20);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, it_does_not_offer_the_enemy_the_first_blow);
    tcase_add_test(tests, it_does_not_count_on_a_shot_at_an_enemy_who_comes_on);
    tcase_add_test(tests, it_does_not_dodge_a_blow_that_would_fall_on_a_friend);
    tcase_add_test(tests, it_does_not_fear_a_routed_enemy);
    tcase_add_test(tests, a_routed_unit_gets_away_from_archers_who_can_move_and_shoot);
    tcase_add_loop_test(tests, it_shoots_at_the_more_dangerous_enemy_until_the_last_turn, 0, 2);
    tcase_add_test(tests, troops_with_no_missiles_press_on_under_fire);
}
