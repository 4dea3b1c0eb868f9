/* Wherever a game under Grant's rules picks a point, its own measure agrees, at every heading. */
#include "games.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEADINGS = 360 };

#define HORSE "'type': 'cavalry', 'men': 2"

/* `ring` may be a terrain that surrounds the middle of the table, 4 inches off and 2 deep. */
static ump_game *table(const char *a, const char *ring)
{
    char ground[128] = "";
    char text[1024];
    if (ring)
        (void)snprintf(ground, sizeof ground,
                       "'%s': ['34,34:46,36', '34,44:46,46', '34,36:36,44', '44,36:46,44']", ring);
    (void)snprintf(text, sizeof text,
                   "{'format': 1, 'ruleset': 'grant', 'sides': ['Blue', 'Grey'],"
                   " 'board': {'width': 80, 'height': 80, 'terrain': {%s}}, 'units': ["
                   "{'name': 'A', 'side': 'Blue', 'at': '40,40', %s},"
                   "{'name': 'B', 'side': 'Grey', 'at': '10,10'}]}",
                   ground, a);
    return start_game(text, NULL);
}

/* The distance between their centres, and how far each is turned from facing the other. */
struct layout {
    double apart;
    int a_turn, b_turn;
};

/* Starts a fresh move, with A in the middle and B along the heading. */
static void lay_out(ump_game *game, int heading, struct layout layout)
{
    char order[128];
    double angle = heading * acos(-1) / 180;
    carry_out(game, "set phase=move active=Blue", "");
    (void)snprintf(order, sizeof order, "set A at=40,40 facing=%d moved=no fought=no charge=no",
                   (heading + layout.a_turn) % 360);
    carry_out(game, order, "");
    (void)snprintf(order, sizeof order, "set B at=%.2f,%.2f facing=%d strength=24 fired=no",
                   40 + layout.apart * sin(angle), 40 - layout.apart * cos(angle),
                   (heading + 180 + layout.b_turn) % 360);
    carry_out(game, order, "");
}

/* How far A is from the middle, along whichever axis it has gone farther. */
static double gone_by(const ump_game *game)
{
    json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
    char *comma;
    double x = strtod(text_at(shown, "units.0.at"), &comma);
    double y = strtod(comma + 1, NULL);
    json_decref(shown);
    return fmax(fabs(x - 40), fabs(y - 40));
}

/* A setting is refused if units overlap, and a melee if they do not touch. */
static void expect_contact(ump_game *game)
{
    carry_out(game, "set phase=melee", "");
    expect_order(game, "melee A at B", "", "needs_dice", NULL);
}

/* Square on, at a line that stands aslant, and with the enemy off to one side. */
static const struct layout charges[] = {{22, 0, 0}, {22, 0, 65}, {22, 40, 0}};

START_TEST(cavalry_stops_where_it_can_break_through)
{
    ump_game *game = table(HORSE, NULL);
    for (int heading = 0; heading < HEADINGS; heading++) {
        lay_out(game, heading, charges[_i]);
        carry_out(game, "charge A at B", "1,1,1,1");
        carry_out(game, "set A charge=due", "");
        expect_order(game, "close A follow=halt", "6,6,1,5,1", "resolved", "1 breakthrough");
        expect_contact(game);
    }
    ump_game_free(game);
}

START_TEST(a_first_move_at_full_stretch_is_a_whole_battle_move)
{
    ump_game *game = table(HORSE, NULL);
    for (int heading = 0; heading < HEADINGS; heading++) {
        lay_out(game, heading, (struct layout){.apart = 30});
        expect_order(game, "charge A at B", "1,1,1,1", "resolved", "A moves 12 inches");
    }
    ump_game_free(game);
}

START_TEST(a_first_move_halts_at_the_edge_of_closed_ground_and_can_leave_it)
{
    ump_game *game = table(HORSE, _i ? "river" : "woods");
    for (int heading = 0; heading < HEADINGS; heading++) {
        lay_out(game, heading, charges[0]);
        carry_out(game, "charge A at B", "1,1,1,1");
        ck_assert_double_eq_tol(gone_by(game), 3.99, 0.011);
        carry_out(game, "move A to 40,40 anyway", "");
    }
    ump_game_free(game);
}

START_TEST(infantry_that_moves_or_charges_into_contact_touches)
{
    ump_game *game = table("'formation': 'column'", NULL);
    for (int heading = 0; heading < HEADINGS; heading++) {
        lay_out(game, heading, (struct layout){.apart = 9, .b_turn = 40 * _i});
        carry_out(game, _i == 1 ? "move A at B" : "charge A at B", "");
        expect_contact(game);
    }
    ump_game_free(game);
}

START_TEST(a_ford_ends_on_dry_land)
{
    /* So deep a unit has its front at the water, whichever way it faces. */
    ump_game *game = table("'width': 1, 'depth': 10", "river");
    for (int heading = 0; heading < HEADINGS; heading++) {
        lay_out(game, heading, (struct layout){.apart = 30});
        carry_out(game, "ford A", "");
        carry_out(game, "set A fording=1", "");
        expect_order(game, "next", "", "resolved", "reaches the far bank");
        ck_assert_double_gt(gone_by(game), 6);
    }
    ump_game_free(game);
}

/* The first advance on offer is the whole of a line's firing move. */
START_TEST(an_offered_move_is_as_long_as_its_pace)
{
    ump_game *game = table("'men': 24", NULL);
    for (int heading = 0; heading < HEADINGS; heading++) {
        lay_out(game, heading, (struct layout){.apart = 30});
        json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
        expect_order(game, text_at(shown, "legal.0.order"), "", "resolved", "A moves 4 inches");
        expect_values(game, "A", "moved=slowly");
        json_decref(shown);
    }
    ump_game_free(game);
}

START_TEST(a_line_is_listed_with_the_reach_of_each_pace_that_it_has)
{
    ump_game *game = table("'men': 24", NULL);
    lay_out(game, 0, (struct layout){.apart = 30});
    json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
    json_t *legal = json_at(shown, "legal");
    int inches = 0;
    for (size_t i = 0; i < json_array_size(legal); i++) {
        json_t *entry = json_array_get(legal, i);
        inches += (int)json_number_value(json_object_get(entry, "reach"));
        ck_assert_ptr_null(strchr(text_at(entry, "order"), '?'));
    }
    ck_assert_int_eq(inches, 6 + 4);
    json_decref(shown);
    ump_game_free(game);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_line_is_listed_with_the_reach_of_each_pace_that_it_has);
    tcase_add_loop_test(tests, cavalry_stops_where_it_can_break_through, 0, LENGTH(charges));
    tcase_add_test(tests, a_first_move_at_full_stretch_is_a_whole_battle_move);
    tcase_add_loop_test(tests, a_first_move_halts_at_the_edge_of_closed_ground_and_can_leave_it, 0,
                        2);
    tcase_add_loop_test(tests, infantry_that_moves_or_charges_into_contact_touches, 0, 3);
    tcase_add_test(tests, a_ford_ends_on_dry_land);
    tcase_add_test(tests, an_offered_move_is_as_long_as_its_pace);
}
