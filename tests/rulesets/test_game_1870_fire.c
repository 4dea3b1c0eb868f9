/* Hills, walls and declared fire in whole games of 1870. */
#include "1870_games.h"

static void start_roster(void)
{
    close_game();
    game = start_game("{'format':1,'ruleset':'1870','sides':['Prussians','French'],"
                      "'game':{'phase':'rifle-fire'},'units':[{'name':'Guards','side':'Prussians'},"
                      "{'name':'Jaegers','side':'Prussians'},{'name':'Ligne','side':'French'}]}",
                      NULL);
}

static void expect_due(const char *order)
{
    json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
    json_t *legal = json_at(shown, "legal");
    bool due = false;
    for (size_t i = 0; i < json_array_size(legal); i++)
        due |= json_is_true(json_at(json_array_get(legal, i), "due")) &&
               strcmp(text_at(json_array_get(legal, i), "order"), order) == 0;
    ck_assert_msg(due, "'%s' is not due", order);
    json_decref(shown);
}

/* Between e7 and e4, three sectors apart, in both directions. */
static const struct {
    const char *terrain, *blocked;
} hills[] = {{"'hill':['e4:e6']", NULL},
             {"'hill':['e4:e7']", NULL},
             {"'hill':['e4','d5','e6']", NULL},
             {"'hill':['e5:e6']", "blocked"},
             {"'hill':['e4','e6']", "blocked at e6"},
             {"'hill':['e4:e6'],'woods':['e5']", "blocked at e5"},
             {"'hill':['e4:e6'],'small-building':['e5']", "blocked at e5"}};

START_TEST(a_hill_does_not_block_fire_into_it_or_down_from_it)
{
    for (int guns = 0; guns < 2; guns++) {
        start(guns ? "artillery-fire" : "rifle-fire", hills[_i].terrain,
              guns ? PRUSSIAN("Low", "e7", GUN) FRENCH("High", "e4", GUN)
                   : PRUSSIAN("Low", "e7", ",'weapon':'chassepot'") FRENCH("High", "e4", ""),
              NULL);
        const char *status = hills[_i].blocked ? "not_allowed" : "resolved";
        expect_order(game, "aim Low at High", "", status, hills[_i].blocked);
        expect_order(game, "aim High at Low", "", status, hills[_i].blocked);
    }
}
END_TEST

/* A chassepot at 2 sectors kills 4 on a 4, less 2 for the wall. */
START_TEST(a_wall_counts_unless_it_is_crossed_on_a_side_of_the_firers_sector)
{
    start(
        "rifle-fire", "'wall':['b4/b5','c4/c5','d4/d5']",
        PRUSSIAN("Guards", "d5", "") "{'name':'Ligne','side':'French','at':'b4','facing':'east'},",
        NULL);
    expect_cited(game, "fire Ligne at Guards", "4,6", "crosses a wall", "Protective cover",
                 "reading");
    expect_values(game, "Guards", "killed=2");
}
END_TEST

START_TEST(fire_that_the_umpire_has_made_impossible_lapses)
{
    static const char *const changes[][2] = {
        {"set Ligne at=g6", "no line of fire"},    {"set Guards facing=south", "no line of fire"},
        {"set Landwehr at=e5", "no line of fire"}, {"set Ligne at=e1", "out of range"},
        {"set Ligne at=none", "left the field"},   {"loss Guards 12", "left the field"},
        {"set Ligne type=general", "no target"},   {"set Guards type=cavalry", "nothing to fire"}};
    start("rifle-fire", "", PRUSSIAN("Guards", "e6", "") FRENCH("Ligne", "e4", ""), NULL);
    carry_out(game, "aim Guards at Ligne", "");
    carry_out(game, changes[_i][0], "");
    says("next", "", changes[_i][1]);
    expect_values(game, "Ligne", "strength=12");
}
END_TEST

START_TEST(declared_fire_on_a_roster_is_due)
{
    start_roster();
    carry_out(game, "aim Guards at Ligne", "");
    expect_due("fire Guards at Ligne range=?");
    expect_cited(game, "next", "", "yet to fire", "Rifle fire", "reading");
    says("fire Guards at Ligne range=3", "", "lapses: it is out of range");
    expect_refusal(game, "fire Guards at Ligne range=1", "0 dice");
    pass(1);
}
END_TEST

START_TEST(what_is_owed_lapses_outside_its_step)
{
    start_roster();
    carry_out(game, "aim Guards at Ligne", "");
    carry_out(game, "set phase=move", "");
    says("next", "", "lapses");
    start("move", "", PRUSSIAN("Guards", "e6", ",'goes_back':1"), NULL);
    says("next", "", "retreat of Guards lapses");
}
END_TEST

START_TEST(a_retreat_is_due_whoever_is_put_in_the_sector)
{
    start("melee", "",
          PRUSSIAN("Moltke", "a9", GENERAL) PRUSSIAN("Guards", "e6", ",'goes_back':1,'threats':1"),
          NULL);
    carry_out(game, "set Moltke at=e6", "");
    expect_due("retreat Guards way=south");
}
END_TEST

START_TEST(on_a_roster_fire_may_have_been_declared_aloud_but_a_late_aim_is_late)
{
    start_roster();
    carry_out(game, "fire Guards at Ligne range=1", "1,1");
    expect_refusal(game, "aim Jaegers at Ligne", "no troops may be added");
    expect_cited(game, "fire Jaegers at Ligne range=1", "3,6", "declared aloud", "Rifle fire",
                 "reading");
    expect_values(game, "Ligne", "killed=3");
}
END_TEST

START_TEST(a_copy_of_a_rifle_fires_as_it_does)
{
    scratch_file("copy.json", "{\"format\": 1, \"ruleset\": \"1870\", \"add\": {\"weapons\": "
                              "{\"dreyse\": {\"like\": \"needle-gun\"}}}}");
    start("rifle-fire", "",
          PRUSSIAN("Guards", "e6", ",'weapon':'dreyse'") FRENCH("Ligne", "e4", "")
              FRENCH("Far", "g3", ""),
          "copy.json");
    expect_refusal(game, "aim Guards at Far", "cannot fire at 3");
    carry_out(game, "aim Guards at Ligne", "");
    carry_out(game, "next", "3,4");
    expect_values(game, "Ligne", "strength=9");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, close_game);
    tcase_add_loop_test(tests, a_hill_does_not_block_fire_into_it_or_down_from_it, 0,
                        LENGTH(hills));
    tcase_add_test(tests, a_wall_counts_unless_it_is_crossed_on_a_side_of_the_firers_sector);
    tcase_add_loop_test(tests, fire_that_the_umpire_has_made_impossible_lapses, 0, 8);
    tcase_add_test(tests, declared_fire_on_a_roster_is_due);
    tcase_add_test(tests, what_is_owed_lapses_outside_its_step);
    tcase_add_test(tests, a_retreat_is_due_whoever_is_put_in_the_sector);
    tcase_add_test(tests, on_a_roster_fire_may_have_been_declared_aloud_but_a_late_aim_is_late);
    tcase_add_test(tests, a_copy_of_a_rifle_fires_as_it_does);
}
