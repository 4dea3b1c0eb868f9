/* Under Grant's rules: no way round the cavalry's charge, spare men, added types, and what lapses.
 */
#include "games.h"

#include <stdio.h>

#define SCENARIO "{'format': 1, 'ruleset': 'grant', 'sides': ['Blue', 'Grey'],"

/* Four troopers are 8 inches from B, a line of 24 that faces them. Blue's line is far off. */
static ump_game *table(const char *change)
{
    return start_game(
        SCENARIO "'board': {'width': 60, 'height': 60, 'terrain': {'river': ['0,30:60,32']}},"
                 "'units': ["
                 "{'name': 'Horse', 'side': 'Blue', 'type': 'cavalry', 'men': 4, 'at': '30,19.75'},"
                 "{'name': 'A', 'side': 'Blue', 'at': '50,50'},"
                 "{'name': 'B', 'side': 'Grey', 'at': '30,10', 'facing': 'south'}]}",
        change);
}

static ump_game *roster(const char *change)
{
    return start_game(SCENARIO "'units': ["
                               "{'name': 'Horse', 'side': 'Blue', 'type': 'cavalry', 'men': 4},"
                               "{'name': 'A', 'side': 'Blue'}, {'name': 'B', 'side': 'Grey'},"
                               "{'name': 'C', 'side': 'Grey'}]}",
                      change);
}

static const struct {
    const char *setting, *order;
} back_doors[] = {
    {"set Horse moved=no", "move Horse at B"},
    {"set Horse moved=no", "move Horse to 30,11.75"},
    {"set Horse at=30,12.75", "move Horse facing=east"},
    {"set Horse state=retreats moves_retired=4 at=none", "rally Horse to 30,11.75"},
};

START_TEST(cavalry_reaches_infantry_only_by_a_charge)
{
    ump_game *game = table(NULL);
    carry_out(game, back_doors[_i].setting, "");
    expect_cited(game, back_doors[_i].order, "", "only by a charge", "Charging", "printed");
    expect_refusal(game, back_doors[_i].order, "only by a charge");
    ump_game_free(game);
}

START_TEST(cavalry_does_not_ford_into_infantry)
{
    ump_game *game = table(NULL);
    carry_out(game, "set Horse at=30,33", "");
    carry_out(game, "set B at=30,27.25", "");
    expect_refusal(game, "ford Horse", "barred by B");
    carry_out(game, "set Horse fording=1", "");
    expect_order(game, "next", "", "resolved", "kept from the far bank by B");
    ump_game_free(game);
}

START_TEST(cavalry_may_walk_up_to_guns_and_the_umpire_may_allow_more)
{
    ump_game *game = table(NULL);
    if (_i)
        carry_out(game, "set B type=artillery", "");
    expect_cited(game, _i ? "move Horse at B" : "move Horse at B anyway", "", "by a normal move",
                 "House rule", "house");
    expect_values(game, "Horse", "at=30,11.75");
    ump_game_free(game);
}

static void go_to_melee(ump_game *game)
{
    carry_out(game, "next", "3,3");
    carry_out(game, "next", "");
}

START_TEST(with_no_table_cavalry_attacks_only_infantry_that_it_has_met)
{
    ump_game *game = roster(NULL);
    expect_refusal(game, "move Horse at B", "only by a charge");
    carry_out(game, "charge Horse at B distance=13", "1,1,1,1");
    go_to_melee(game);
    expect_refusal(game, "melee Horse at B attackers=1", "only by a charge");
    carry_out(game, "next", "");
    carry_out(game, "close Horse", "6,6,1");
    go_to_melee(game);
    carry_out(game, "melee Horse at B attackers=1", "1,1,2");
    carry_out(game, "next", "");
    go_to_melee(game);
    /* The melee goes on, until it drives B from the field. */
    carry_out(game, "set B strength=13", "");
    carry_out(game, "melee Horse at B attackers=1", "6,6,1");
    carry_out(game, "next", "");
    go_to_melee(game);
    expect_refusal(game, "melee Horse at C attackers=1", "only by a charge");
    ump_game_free(game);
}

/* A journal that began without the trait cannot say that they never met. */
START_TEST(with_no_table_cavalry_fights_infantry_that_came_to_it_or_may_have)
{
    ump_game *game = roster(NULL);
    carry_out(game, _i ? "set Horse engaged=none" : "move B at Horse", "");
    go_to_melee(game);
    carry_out(game, "melee Horse at B attackers=1", "6,6,1");
    expect_values(game, "B", "strength=23");
    ump_game_free(game);
}

static const char *const limits[] = {
    "set B moved=fully",  "set B fired=yes", "set B formation=column", "set B fording=1",
    "set B facing=north", "set A at=30,8.5", "set A at=30,14"};

/* At 8 inches a first volley loses 1 from each die, and the second loses 2. */
START_TEST(no_limit_of_ours_cancels_a_volley_at_a_charge)
{
    ump_game *game = table(NULL);
    carry_out(game, limits[_i], "");
    expect_cited(game, "charge Horse at B", "2,1,1,1", "may volley at a charge, though", "Charging",
                 "reading");
    expect_values(game, "Horse", "strength=3");
    carry_out(game, "set A at=50,50", "");
    carry_out(game, "set Horse charge=due", "");
    carry_out(game, "close Horse", "6,1,6,5,1,1,1");
    expect_values(game, "Horse", "state=eliminated");
    ump_game_free(game);
}

START_TEST(with_no_table_each_charge_takes_its_volley)
{
    ump_game *game = roster(NULL);
    carry_out(game, "move B", "");
    carry_out(game, "set A type=cavalry", "");
    carry_out(game, "charge A at B distance=8", "2,1,1,1");
    carry_out(game, "charge Horse at B distance=8", "3,1,1,1");
    expect_values(game, "A", "strength=23");
    expect_values(game, "Horse", "strength=3");
    ump_game_free(game);
}

/* Four troopers are 4 inches wide, so 6 of B's front rank are opposite them. */
START_TEST(spare_men_fight_or_wait)
{
    bool wait = _i % 2;
    const char *change = wait ? "melee.spare_men=wait" : NULL;
    ump_game *game = _i < 2 ? table(change) : roster(change);
    carry_out(game, _i < 2 ? "set Horse at=30,11.75" : "set Horse engaged=yes", "");
    carry_out(game, "set phase=melee", "");
    carry_out(game, _i < 2 ? "next" : "melee Horse at B attackers=4 defenders=6",
              wait ? "6,6,1,6,6,1,6,6,1,6,6,1" : "6,6,1,6,6,1,6,6,1,6,6,1,6,6,1,6,6,1");
    expect_values(game, "B", wait ? "strength=20" : "strength=18");
    ump_game_free(game);
}

static const char copies[] =
    "{\"format\": 1, \"ruleset\": \"grant\", \"add\": {\"units\": {"
    "\"zouaves\": {\"like\": \"infantry\"}, \"hussars\": {\"like\": \"cavalry\"},"
    "\"parrotts\": {\"like\": \"artillery\"}, \"carts\": {\"like\": \"wagon\"},"
    "\"rafts\": {\"like\": \"barge\"}, \"lancers\": {\"like\": \"cavalry\", \"battle\": 14}},"
    "\"shots\": {\"case\": {\"like\": \"shell\"}}}}";

static ump_game *armies(const char *foot, const char *horse, const char *guns, const char *wagon,
                        const char *barge)
{
    char text[2048];
    (void)snprintf(
        text, sizeof text,
        SCENARIO
        "'turns': 8, 'board': {'width': 60, 'height': 48, 'terrain': {"
        "'woods': ['0,18:9,28'], 'river': ['40,30:60,33']}}, 'units': ["
        "{'name': 'A', 'side': 'Blue', 'type': '%s', 'at': '48,36'},"
        "{'name': 'C', 'side': 'Blue', 'type': '%s', 'at': '30,40', 'formation': 'column'},"
        "{'name': 'H', 'side': 'Blue', 'type': '%s', 'at': '18,34'},"
        "{'name': 'G', 'side': 'Blue', 'type': '%s', 'at': '38,44', 'howitzers': true},"
        "{'name': 'W', 'side': 'Blue', 'type': '%s', 'at': '5,44'},"
        "{'name': 'R', 'side': 'Blue', 'type': '%s', 'at': '57,31.5', 'facing': 'west'},"
        "{'name': 'X', 'side': 'Grey', 'type': '%s', 'at': '18,8', 'facing': 'south'},"
        "{'name': 'Y', 'side': 'Grey', 'type': '%s', 'at': '45,6', 'facing': 'south'}]}",
        foot, foot, horse, guns, wagon, barge, foot, horse);
    return start_game(text, scratch_file("copies.json", copies));
}

/* Both games are given the order that the first lists at some place, with the same dice. */
START_TEST(copies_of_every_type_play_as_their_models)
{
    ump_game *games[] = {armies("infantry", "cavalry", "artillery", "wagon", "barge"),
                         armies("zouaves", "hussars", "parrotts", "carts", "rafts")};
    int resolved = 0;
    for (size_t step = 0; step < 60; step++) {
        json_t *shown[2];
        json_t *replies[2];
        char faces[400] = "";
        for (size_t i = 0; i < sizeof faces - 1; i++)
            faces[i] = (char)(i % 2 ? ',' : '1' + (step + i * i / 14 + (size_t)_i) % 6);
        for (int i = 0; i < 2; i++)
            shown[i] = take_json(ump_game_render(games[i], UMP_JSON, NULL));
        json_t *legal = json_at(shown[0], "legal");
        ck_assert(json_equal(legal, json_at(shown[1], "legal")));
        size_t count = json_array_size(legal);
        json_t *pick = count ? json_array_get(legal, count - 1 - step * (size_t)_i % count) : NULL;
        for (int i = 0; i < 2; i++)
            replies[i] = order_json(games[i], pick ? text_at(pick, "order") : "next", faces);
        ck_assert_str_eq(text_at(replies[0], "verdict"), text_at(replies[1], "verdict"));
        resolved += strcmp(text_at(replies[0], "status"), "resolved") == 0;
        for (int i = 0; i < 2; i++) {
            json_decref(shown[i]);
            json_decref(replies[i]);
        }
    }
    ck_assert_int_gt(resolved, 40);
    ump_game_free(games[0]);
    ump_game_free(games[1]);
}

START_TEST(an_added_type_has_its_own_figures_and_its_models_rules)
{
    ump_game *game = armies("zouaves", "lancers", "parrotts", "carts", "rafts");
    expect_values(game, "H", "strength=12 weapon=carbine");
    carry_out(game, "set H at=18,22", "");
    expect_refusal(game, "move H at X", "only by a charge");
    carry_out(game, "set H at=18,40", "");
    expect_order(game, "charge H at X", "1,1,1,1", "resolved", "H moves 14 inches");
    expect_refusal(game, "charge A at X", "in column");
    carry_out(game, "set phase=first-fire", "");
    carry_out(game, "bombard G at Y shot=case", "1,1");
    ump_game_free(game);
}

START_TEST(with_no_table_an_added_type_moves_charges_and_fights)
{
    ump_game *game = roster(scratch_file("copies.json", copies));
    carry_out(game, "set Horse type=hussars", "");
    carry_out(game, "set B type=zouaves", "");
    expect_order(game, "move Horse", "", "resolved", "12 inches");
    carry_out(game, "set Horse moved=no", "");
    carry_out(game, "charge Horse at B distance=12", "1,1,1,1");
    carry_out(game, "set Horse charge=due", "");
    carry_out(game, "close Horse follow=halt", "6,6,1,5,5,5,1");
    go_to_melee(game);
    carry_out(game, "next", "3,3,5");
    expect_values(game, "B", "strength=20");
    ump_game_free(game);
}

static const struct {
    const char *setting, *says, *values;
} lapses[] = {
    {"set Horse charge=due target=3 type=wagon", "charge of Horse is stopped", "charge=no"},
    {"set Horse charge=due target=2", "the loss of its target", "charge=no"},
    {"set Horse fording=2", "gives up the ford", "fording=0 at=30,19.75"},
};

START_TEST(what_a_setting_makes_impossible_lapses)
{
    ump_game *game = table(NULL);
    carry_out(game, lapses[_i].setting, "");
    expect_order(game, "next", "", "resolved", lapses[_i].says);
    expect_values(game, "Horse", lapses[_i].values);
    ump_game_free(game);
}

START_TEST(first_fire_is_announced_by_side)
{
    ump_game *game = roster(NULL);
    json_t *reply = order_json(game, "next", _i ? "2,5" : "4,4");
    ck_assert_str_eq(text_at(reply, "verdict"),
                     _i ? "Grey fires first" : "Both sides fire at once");
    json_decref(reply);
    ump_game_free(game);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, cavalry_reaches_infantry_only_by_a_charge, 0, LENGTH(back_doors));
    tcase_add_test(tests, cavalry_does_not_ford_into_infantry);
    tcase_add_loop_test(tests, cavalry_may_walk_up_to_guns_and_the_umpire_may_allow_more, 0, 2);
    tcase_add_test(tests, with_no_table_cavalry_attacks_only_infantry_that_it_has_met);
    tcase_add_loop_test(tests, with_no_table_cavalry_fights_infantry_that_came_to_it_or_may_have, 0,
                        2);
    tcase_add_loop_test(tests, no_limit_of_ours_cancels_a_volley_at_a_charge, 0, LENGTH(limits));
    tcase_add_test(tests, with_no_table_each_charge_takes_its_volley);
    tcase_add_loop_test(tests, spare_men_fight_or_wait, 0, 4);
    tcase_add_loop_test(tests, copies_of_every_type_play_as_their_models, 0, 4);
    tcase_add_test(tests, an_added_type_has_its_own_figures_and_its_models_rules);
    tcase_add_test(tests, with_no_table_an_added_type_moves_charges_and_fights);
    tcase_add_loop_test(tests, what_a_setting_makes_impossible_lapses, 0, LENGTH(lapses));
    tcase_add_loop_test(tests, first_fire_is_announced_by_side, 0, 2);
}
