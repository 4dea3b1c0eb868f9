/* Taking orders back, and giving them again with their own dice.
 * At 12 against 6, the example chart reads AR, -, EX, DR, D1 and D2 for rolls of 1 to 6. */
#include "games.h"

#include <stdio.h>
#include <stdlib.h>

#define FIRST "combat Guard against Militia"
#define SECOND "combat Lancers against Levy"

/* The Militia lose 2 to a 6, and the Levy 1 to a 5. */
static void start(void)
{
    (void)remove("g.jsonl");
    scratch_file("roster.csv", "name,side,strength\nGuard,Blue,12\nLancers,Blue,12\n"
                               "Militia,Red,6\nLevy,Red,6\n");
    expect_command("game new g.jsonl --scenario roster.csv --ruleset crt", 0, "Guard");
    expect_command("game order g.jsonl " FIRST " --dice 6", 0, "6 -> 4");
    expect_command("game order g.jsonl " SECOND " --dice 5", 0, "6 -> 5");
}

static void type(const char *lines, int status, const char *says)
{
    scratch_file("typed", lines);
    expect_command("game play g.jsonl < typed", status, says);
}

static void expect_strengths(const char *militia, const char *levy)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game *game = ump_game_open(catalog, "g.jsonl", NULL, 0, NULL);
    expect_values(game, "Militia", militia);
    expect_values(game, "Levy", levy);
    ump_game_free(game);
    ump_catalog_free(catalog);
}

START_TEST(undo_takes_a_number)
{
    start();
    type("undo 2\n", 0, "Taken back: " SECOND ", with the dice 5\nTaken back: " FIRST);
    expect_strengths("strength=6", "strength=6");
}
END_TEST

static const char *const slips[][2] = {{"undo 3\n", "from 1 to 2"},
                                       {"undo 0\n", "from 1 to 2"},
                                       {"undo 99999999999999999999999\n", "from 1 to 2"},
                                       {"undo -1\n", "undo 2"},
                                       {"undo Guard\n", "undo 2"},
                                       {"undo 1 2\n", "undo 2"},
                                       {"undo dice 2\n", "takes no dice"},
                                       {"amend\n", "the whole order"},
                                       {"amend right=1\n", "the whole order"},
                                       {"brief Guard\n", "takes nothing"},
                                       {"show Guard\n", "unknown side"},
                                       {"amend " SECOND "\n", "just been taken back"}};

START_TEST(a_slip_takes_nothing_back)
{
    start();
    type(slips[_i][0], 2, slips[_i][1]);
    expect_strengths("strength=4", "strength=5");
}
END_TEST

static const char *const amendments[] = {"undo\nundo\namend " FIRST "\namend " SECOND "\n",
                                         "undo 2\namend " SECOND "\namend " FIRST "\n",
                                         "undo 2\n" FIRST " dice 6\namend combat lan at lev\n"};

START_TEST(each_order_is_amended_with_its_own_dice)
{
    start();
    type(amendments[_i], 0, "Levy");
    expect_strengths("strength=4", "strength=5");
}
END_TEST

START_TEST(two_orders_of_one_unit_are_told_apart_by_their_targets)
{
    start();
    type("undo\ncombat Guard against Levy dice 5\nundo 2\namend combat Guard against Levy\n"
         "amend " FIRST "\n",
         0, "Levy");
    expect_strengths("strength=4", "strength=5");
}
END_TEST

START_TEST(one_undone_order_lends_its_dice_to_any)
{
    start();
    type("undo\namend combat Guard against Levy\n", 0, "Guard against Levy: Result D1");
}
END_TEST

START_TEST(dice_are_never_guessed_or_used_twice)
{
    start();
    type("undo 2\namend combat Levy against Guard\n", 2, FIRST "; " SECOND);
    type("amend " FIRST "\namend " FIRST "\n", 2, "whose dice to use: " SECOND);
    expect_strengths("strength=4", "strength=6");
}
END_TEST

START_TEST(the_call_takes_back_several_orders)
{
    start();
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_context *context = ump_context_new(catalog, 1, NULL);
    json_decref(call_json(context, "{'call':'game.open','path':'g.jsonl'}"));
    json_t *undone = call_json(context, "{'call':'game.undo','game':1,'orders':2}");
    ck_assert_int_eq(number_at(undone, "orders"), 0);
    ck_assert(lists(undone, "taken_back", FIRST) && lists(undone, "taken_back", SECOND));
    ck_assert_int_eq(number_at(undone, "effects.units.Levy.strength"), 6);
    ck_assert_int_eq(number_at(undone, "effects.units.Militia.strength"), 6);
    json_t *again =
        call_json(context, "{'call':'game.order','game':1,'order':'" SECOND "','same_dice':true}");
    ck_assert_int_eq(number_at(again, "dice.0"), 5);
    json_decref(again);
    json_decref(undone);
    ump_context_free(context);
    ump_catalog_free(catalog);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, undo_takes_a_number);
    tcase_add_loop_test(tests, a_slip_takes_nothing_back, 0, LENGTH(slips));
    tcase_add_loop_test(tests, each_order_is_amended_with_its_own_dice, 0, LENGTH(amendments));
    tcase_add_test(tests, two_orders_of_one_unit_are_told_apart_by_their_targets);
    tcase_add_test(tests, one_undone_order_lends_its_dice_to_any);
    tcase_add_test(tests, dice_are_never_guessed_or_used_twice);
    tcase_add_test(tests, the_call_takes_back_several_orders);
}
