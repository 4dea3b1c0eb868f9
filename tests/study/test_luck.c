/* Luck in the battle report. */
#include "games.h"

#include <math.h>

/* A duel on a chart on which a 6 costs the defender 3, and a 1 costs the attacker 1. */
static ump_game *start_duel(void)
{
    return start_game("{'format':1,'ruleset':'crt','sides':['Red','Blue'],"
                      "'charts':{'results':'die,1-1\\n1,A\\n2,N\\n3,N\\n4,N\\n5,N\\n6,"
                      "D\\n\\nresult,attacker_losses,defender_losses\\nA,1,0\\nN,0,0\\nD,0,3\\n'},"
                      "'units':[{'name':'A','side':'Red','strength':9000},{'name':'C','side':'Blue'"
                      ",'strength':9000}]}",
                      NULL);
}

#define RED_ATTACKS "combat A against C attackers=9 defenders=9"
#define BLUE_ATTACKS "combat C against A attackers=9 defenders=9"

static void expect_luck(const ump_game *game, const char *path, double value)
{
    json_t *report = take_json(ump_game_render_report(game, UMP_JSON, NULL));
    double found = number_at(json_at(report, "luck"), path);
    ck_assert_msg(fabs(found - value) < 1e-9, "%s is %.12g, not %.12g", path, found, value);
    json_decref(report);
}

static void expect_told(const ump_game *game, const char *says)
{
    char *html = ump_game_render_report(game, UMP_HTML, NULL);
    assert_contains(html, says);
    ump_free(html);
}

START_TEST(losses_stand_beside_their_exact_means)
{
    ump_game *game = start_duel();
    carry_out(game, RED_ATTACKS, "6");
    carry_out(game, RED_ATTACKS, "2");
    carry_out(game, BLUE_ATTACKS, "1");
    expect_luck(game, "orders", 3);
    expect_luck(game, "sides.0.inflicted.actual", 3 + 1);
    expect_luck(game, "sides.0.inflicted.expected", 2 * 3 / 6.0 + 1 / 6.0);
    expect_luck(game, "sides.0.suffered.actual", 0);
    expect_luck(game, "sides.0.suffered.expected", 2 / 6.0 + 3 / 6.0);
    expect_luck(game, "sides.1.balance.actual", -4);
    /* Each throw's balance has a mean square of 10/6, and a mean of a third either way. */
    expect_luck(game, "sides.1.balance.deviation", sqrt(3 * (10 / 6.0 - 1 / 9.0)));
    ump_game_free(game);
}
END_TEST

/* Each of 4 stands falls on a 1 or a 2, and has 3 figures. */
START_TEST(a_melee_of_stands_is_counted_in_figures)
{
    ump_game *game = start_game("{'format':1,'ruleset':'tucker','sides':['Red','Blue'],'units':["
                                "{'name':'A','side':'Red','type':'infantry'},"
                                "{'name':'C','side':'Blue','type':'infantry'}]}",
                                NULL);
    carry_out(game, "melee A at C anyway", "6,6,6,6,1,1,6,6");
    expect_luck(game, "sides.0.inflicted.actual", 2 * 3);
    expect_luck(game, "sides.0.inflicted.expected", 4 * 3 / 3.0);
    ump_game_free(game);
}
END_TEST

START_TEST(one_six_is_chance_and_two_are_more)
{
    ump_game *game = start_duel();
    carry_out(game, RED_ATTACKS, "6");
    expect_luck(game, "sides.0.balance.chance", 1 / 6.0);
    expect_told(game, "favoured Red by 2.7, which is no more than chance");
    carry_out(game, RED_ATTACKS, "6");
    expect_luck(game, "sides.0.balance.chance", 1 / 36.0);
    expect_told(game, "more than ordinary chance");
    ump_report_free(ump_game_undo(game, NULL));
    expect_luck(game, "sides.0.balance.chance", 1 / 6.0);
    ump_game_free(game);
}
END_TEST

/* 600 throws have 100 sixes on average, with a variance of 500/6. */
START_TEST(a_long_game_goes_by_the_normal_curve)
{
    ump_game *game = start_duel();
    for (int i = 0; i < 600; i++) {
        ump_dice *dice = ump_dice_parse(i < 120 ? "6" : "3", NULL);
        ump_report_free(ump_game_order(game, RED_ATTACKS, dice, NULL));
        ump_dice_free(dice);
    }
    expect_luck(game, "sides.0.inflicted.chance", erfc((3 * 20 - 0.5) / sqrt(2 * 9 * 500 / 6.0)));
    ump_game_free(game);
}
END_TEST

START_TEST(what_the_umpire_settled_is_left_out)
{
    ump_game *game = start_duel();
    carry_out(game, "loss A 2", "");
    carry_out(game, RED_ATTACKS " defender_losses=5", "");
    carry_out(game, "set C strength=70", "");
    carry_out(game, "note A steady", "");
    carry_out(game, "split C E strength=10", "");
    carry_out(game, "rename E Guard", "");
    carry_out(game, "combat A against Guard attackers=9 defenders=9", "6");
    expect_luck(game, "left_out.by_umpire", 3);
    expect_luck(game, "left_out.differs", 0);
    expect_luck(game, "sides.0.inflicted.actual", 3);
    expect_told(game, "leaves out 3 orders that the umpire settled");
    ump_game_free(game);
}
END_TEST

START_TEST(odds_that_are_too_large_are_left_out)
{
    ump_game *game = start_game("{'format':1,'ruleset':'grant','sides':['Red','Blue'],'units':["
                                "{'name':'A','side':'Red','type':'infantry','full':5000},{'name':'"
                                "C','side':'Blue','type':'infantry','full':5000}]}",
                                NULL);
    carry_out(game, "melee A at C attackers=3000 defenders=2000 anyway", NULL);
    expect_luck(game, "left_out.too_large", 1);
    expect_luck(game, "orders", 0);
    ump_game_free(game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, losses_stand_beside_their_exact_means);
    tcase_add_test(tests, a_melee_of_stands_is_counted_in_figures);
    tcase_add_test(tests, one_six_is_chance_and_two_are_more);
    tcase_add_test(tests, a_long_game_goes_by_the_normal_curve);
    tcase_add_test(tests, what_the_umpire_settled_is_left_out);
    tcase_add_test(tests, odds_that_are_too_large_are_left_out);
}
