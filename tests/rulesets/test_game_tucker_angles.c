/* The points that a game of Tucker's picks must pass its own measures, at every heading. */
#include "tucker_games.h"

#include <math.h>

enum { HEADINGS = 360 };

/* Puts a unit ahead and to the right of the table's centre, as seen along a heading. */
static void put(const char *unit, int heading, double ahead, double right, int turned)
{
    double angle = heading * acos(-1) / 180;
    char order[128];
    (void)snprintf(order, sizeof order,
                   "set %s at=%.2f,%.2f facing=%d moved=no full_move=no stands_fired=0", unit,
                   30 + ahead * sin(angle) + right * cos(angle),
                   30 - ahead * cos(angle) + right * sin(angle), (heading + turned) % 360);
    carry_out(game, order, "");
}

static void start_pair(const char *state)
{
    char units[512];
    (void)snprintf(units, sizeof units,
                   A("a", FOOT ",'state':'%s'" AT("30,30")) A("friend", FOOT AT("5,58"))
                       B("b", FOOT SOUTH("30,20")),
                   state);
    start("", units, NULL);
}

/* Where the target stands, and how far it is turned. The first is a full move away. */
static const struct {
    double ahead, right;
    int turned;
} targets[] = {{6.98, 0, 180}, {5, 2, 180},  {2, 3.2, 180}, {1.1, 5, 180},
               {6, 0, 90},     {5, -1, 135}, {4, 4, 200},   {1.05, 0.4, 180}};

START_TEST(a_charge_ends_in_contact)
{
    start_pair("holds");
    for (int heading = 0; heading < HEADINGS; heading++) {
        put("a", heading, 0, 0, 0);
        put("b", heading, targets[_i].ahead, targets[_i].right, targets[_i].turned);
        expect_order(game, "move a at b", "", "resolved", "in contact");
    }
}
END_TEST

START_TEST(lines_that_meet_squarely_throw_for_every_stand)
{
    for (int heading = 0; heading < HEADINGS; heading++) {
        start_pair("holds");
        put("a", heading, 0, 0, 0);
        put("b", heading, 5, 0, 180);
        carry_out(game, "move a at b", "");
        carry_out(game, "melee a at b anyway", "6,6,6,6,6,6,6,6");
    }
}
END_TEST

/* From contact, from a distance, and with a friend where it would end. */
START_TEST(a_routed_unit_can_always_run)
{
    start_pair("routed");
    for (int heading = 0; heading < HEADINGS; heading++) {
        put("a", heading, 0, 0, 0);
        put("b", heading, _i ? 5 : 1, _i ? 0 : 4, 180);
        if (_i == 2)
            put("friend", heading, -6, 0, 0);
        expect_order(game, "move a", "", "resolved", "runs from b");
    }
}
END_TEST

/* Straight on and to either side, with a shortened move and with a full one. */
START_TEST(the_advance_that_is_offered_is_legal)
{
    start("", A("a", FOOT AT("30,30")) B("b", FOOT SOUTH("30,20")), NULL);
    for (int heading = 0; heading < HEADINGS; heading++) {
        put("a", heading, 0, 0, 0);
        put("b", heading, _i ? 20 : 10, 0, 180);
        json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
        json_t *legal = json_at(shown, "legal");
        int advances = 0;
        for (size_t i = 0; i < json_array_size(legal); i++) {
            const char *order = text_at(json_array_get(legal, i), "order");
            advances += strstr(order, "move a to") && strstr(order, "facing=");
        }
        ck_assert_msg(advances == 3, "%d advances at heading %d", advances, heading);
        json_decref(shown);
    }
}
END_TEST

/* From the flank, the short rear rank is 9.5 inches ahead and 2.25 across, or 9.76 away. The front
 * stand has the nearer centre, but is 3.25 across, and so out of range. */
START_TEST(the_range_is_to_the_nearest_stand)
{
    start("",
          A("a", FOOT ",'stands':1" AT("30,30"))
              B("b", FOOT ",'stands':3,'ranks':2" SOUTH("30,20")),
          NULL);
    for (int heading = 0; heading < HEADINGS; heading++) {
        put("a", heading, 0, 0, 0);
        put("b", heading, 11.5, -4, 270);
        carry_out(game, "fire a at b", "1");
    }
}
END_TEST

/* The nearest corners are 7 inches across and 7 ahead, or 9.9 apart. The far stand is 13.5 off. */
START_TEST(every_stand_fires_at_the_range_of_the_nearest)
{
    start("", A("a", FOOT AT("30,30")) B("b", FOOT SOUTH("43,22")), "sight.all_round=yes");
    expect_cited(game, "fire a at b", "3,3,3,3", "range of the nearest", "Musket fire", "reading");
    expect_values(game, "b", "strength=8");
}
END_TEST

START_TEST(a_routed_unit_with_nowhere_to_run_stays)
{
    start("",
          A("a", GUN ",'state':'routed'" AT("30,30"))
              A("crowd", FOOT ",'width':30,'depth':10" AT("30,36")) B("b", FOOT SOUTH("30,25")),
          NULL);
    expect_order(game, "move a", "", "resolved", "hemmed in");
    expect_values(game, "a", "at=30,30 moved=yes");
}
END_TEST

START_TEST(the_player_goes_on_with_no_enemy_to_run_from)
{
    start_pair("routed");
    carry_out(game, "set b at=none", "");
    ump_report *report = ump_game_auto(game, 5, NULL);
    ck_assert_ptr_nonnull(report);
    ump_report_free(report);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, a_charge_ends_in_contact, 0, LENGTH(targets));
    tcase_add_test(tests, lines_that_meet_squarely_throw_for_every_stand);
    tcase_add_loop_test(tests, a_routed_unit_can_always_run, 0, 3);
    tcase_add_loop_test(tests, the_advance_that_is_offered_is_legal, 0, 2);
    tcase_add_test(tests, the_range_is_to_the_nearest_stand);
    tcase_add_test(tests, every_stand_fires_at_the_range_of_the_nearest);
    tcase_add_test(tests, a_routed_unit_with_nowhere_to_run_stays);
    tcase_add_test(tests, the_player_goes_on_with_no_enemy_to_run_from);
}
