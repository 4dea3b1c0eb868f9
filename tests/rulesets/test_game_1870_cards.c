/* Bodenstedt's hidden units. The town is d3 to f4, and the Guards face e4 from the south. */
#include "games.h"

#include <stdio.h>

enum { LONGEST = 2500 };

static void write_town(const char *french, char text[LONGEST])
{
    (void)snprintf(text, LONGEST,
                   "{'format':1,'ruleset':'1870','sides':['Prussians','French'],"
                   "'board':{'width':8,'height':8,'terrain':{'town':['d3:f4']}},'units':["
                   "{'name':'Guards','side':'Prussians','at':'e5'},"
                   "{'name':'Reserve','side':'French','at':'a1'},%s]}",
                   french);
}

static ump_game *town_with(const char *french, const char *phase)
{
    char text[LONGEST];
    write_town(french, text);
    ump_game *game = start_game(text, NULL);
    carry_out(game, phase, "");
    return game;
}

#define CARD(place) \
    "{'name':'Zouaves','side':'French','hidden':'marker','facing':'south','at':'" place "'}"
#define DUMMY(place) "{'name':'Blank','side':'French','hidden':'dummy','at':'" place "'}"

START_TEST(a_card_moves_one_sector_within_its_town)
{
    ump_game *game = town_with(CARD("d3") "," DUMMY("f3"), "set active=French");
    expect_cited(game, "move Zouaves to f4", "", "moves 1 sector", "Hidden units", "printed");
    carry_out(game, "move Zouaves to e4", "");
    carry_out(game, "move Blank to e4", "");
    expect_values(game, "Zouaves", "at=e4 hidden=marker");
    expect_unseen(game, "Prussians", "Zouaves");
    expect_reported(game, "Prussians", "Marker B2: at e4");
    ump_game_free(game);
}
END_TEST

START_TEST(a_card_is_turned_when_it_leaves_the_town_or_comes_to_one)
{
    ump_game *game = town_with(
        CARD("d3") "," DUMMY("f3") ",{'name':'Turcos','side':'French','hidden':'marker','at':'e2'}",
        "set active=French");
    expect_cited(game, "move Zouaves to c3", "", "leaves its town", "Hidden units", "printed");
    expect_values(game, "Zouaves", "at=c3 hidden=none");
    expect_order(game, "move Blank to g3", "", "resolved", "is a dummy, and is removed");
    expect_cited(game, "move Turcos to e3", "", "cannot hide", "Hidden units", "printed");
    expect_seen(game, "Prussians", "Turcos");
    ump_game_free(game);
}
END_TEST

/* A needle gun at one sector hits with a 3, which kills 2 in a town, and misses with a 6. */
START_TEST(fire_does_not_turn_a_card_and_its_hits_are_kept)
{
    ump_game *game = town_with(DUMMY("e4") "," CARD("e4"), "set phase=rifle-fire");
    expect_cited(game, "fire Guards at e4 troops=2", "3,6", "breaks off", "House rule", "house");
    carry_out(game, "next", "");
    expect_values(game, "Zouaves", "strength=12 killed=2 hidden=marker");
    expect_unseen(game, "Prussians", "Zouaves");
    carry_out(game, "reveal Zouaves", "");
    carry_out(game, "next", "");
    expect_values(game, "Zouaves", "strength=10 killed=0");
    ump_game_free(game);
}
END_TEST

START_TEST(fire_at_a_dummy_is_thrown_as_at_any_card)
{
    ump_game *game = town_with(DUMMY("e4"), "set phase=rifle-fire");
    carry_out(game, "aim Guards at e4 troops=2", "");
    carry_out(game, "next", "3,3");
    expect_values(game, "Blank", "killed=0 hidden=dummy");
    ump_game_free(game);
}
END_TEST

START_TEST(a_card_that_fires_is_turned)
{
    ump_game *game = town_with(CARD("e4"), "set phase=rifle-fire");
    expect_order(game, "aim Zouaves at Guards", "", "resolved", "Zouaves is revealed at e4");
    ump_game_free(game);
}
END_TEST

START_TEST(a_melee_turns_the_cards_and_settles_their_hits_first)
{
    ump_game *game = town_with(DUMMY("e4") "," CARD("e4"), "set phase=melee");
    carry_out(game, "set Zouaves killed=3", "");
    json_t *reply = order_json(game, "melee Guards at e4", NULL);
    assert_contains(text_at(reply, "verdict"), "Blank is a dummy, and is removed");
    assert_contains(text_at(reply, "verdict"), "Zouaves loses 3 men");
    ck_assert_double_eq(number_at(reply, "rulings.0.params.defenders"), 3);
    expect_values(game, "Zouaves", "hidden=none");
    json_decref(reply);
    ump_game_free(game);
}
END_TEST

START_TEST(troops_may_advance_among_dummies_but_not_attack_from_there)
{
    ump_game *game = town_with(DUMMY("e4") "," CARD("e3"), "set phase=melee");
    expect_cited(game, _i ? "melee Guards at e4 advance" : "melee Guards at e4", "", "may advance",
                 "Hidden units", "printed");
    expect_values(game, "Guards", _i ? "at=e4 attacked=yes" : "at=e5 attacked=yes");
    expect_unseen(game, "Prussians", "Zouaves");
    if (_i)
        expect_refusal(game, "melee Guards at e3", "has attacked once");
    ump_game_free(game);
}
END_TEST

START_TEST(the_french_may_have_sixteen_dummies)
{
    ump_game *game = town_with(CARD("e4"), "set turn=1");
    for (int count = 1; count <= 17; count++) {
        char order[LONGEST];
        (void)snprintf(order, sizeof order, "add Card-%d side=French hidden=dummy at=e4", count);
        expect_order(game, order, "", count <= 16 ? "resolved" : "not_allowed",
                     count <= 16 ? NULL : "may have 16");
    }
    expect_refusal(game, "add Horse side=French type=cavalry hidden=marker at=d3",
                   "only infantry and guns");
    ump_game_free(game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_card_moves_one_sector_within_its_town);
    tcase_add_test(tests, a_card_is_turned_when_it_leaves_the_town_or_comes_to_one);
    tcase_add_test(tests, fire_does_not_turn_a_card_and_its_hits_are_kept);
    tcase_add_test(tests, fire_at_a_dummy_is_thrown_as_at_any_card);
    tcase_add_test(tests, a_card_that_fires_is_turned);
    tcase_add_test(tests, a_melee_turns_the_cards_and_settles_their_hits_first);
    tcase_add_loop_test(tests, troops_may_advance_among_dummies_but_not_attack_from_there, 0, 2);
    tcase_add_test(tests, the_french_may_have_sixteen_dummies);
}
