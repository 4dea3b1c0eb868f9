/* Mending an old order, and giving again one that was taken back. A smoothbore at short range costs
 * 0, 0, 1, 1, 2, 2 figures for the faces 1 to 6, with a die for each of four stands. */
#include "games.h"

#include <stdio.h>
#include <stdlib.h>

#define FOOT(name, side) \
    "{'name':'" name "','side':'" side "','type':'infantry','weapon':'smoothbore'}"
#define LEVY " side=Red type=infantry weapon=smoothbore"

static ump_game *start(void)
{
    return start_game("{'format':1,'ruleset':'tucker','sides':['Blue','Red'],'units':[" FOOT(
                          "Guard", "Blue") "," FOOT("Line", "Blue") "," FOOT("Militia", "Red") "]}",
                      NULL);
}

static void expect_reply(ump_report *report, ump_error **error, ump_status status, const char *says)
{
    char *text =
        report ? ump_report_render(report, UMP_TEXT, NULL) : ump_error_render(*error, UMP_TEXT);
    for (char *end = text; (end = strchr(end, '\n'));)
        *end = ' ';
    assert_contains(text, says);
    ck_assert_int_eq(ump_report_status(report), status);
    ump_free(text);
    ump_report_free(report);
    ump_error_free(*error);
}

/* The journal only grows, and only if the amendment is made. */
static void amend(ump_game *game, size_t line, const char *order, const char *faces,
                  ump_status status, const char *says)
{
    ump_error *error = NULL;
    char *before = strdup(ump_game_journal(game));
    ump_dice *dice = faces ? ump_dice_parse(faces, NULL) : NULL;
    expect_reply(ump_game_amend(game, line, order, dice, &error), &error, status, says);
    ck_assert(strncmp(ump_game_journal(game), before, strlen(before)) == 0);
    ck_assert((strlen(ump_game_journal(game)) > strlen(before)) == (status == UMP_RESOLVED));
    ump_report *verified = ump_game_verify(game, NULL, NULL);
    ck_assert_int_eq(ump_report_status(verified), UMP_RESOLVED);
    ump_report_free(verified);
    ump_dice_free(dice);
    free(before);
}

static void redo(ump_game *game, ump_status status, const char *says)
{
    ump_error *error = NULL;
    expect_reply(ump_game_redo(game, NULL, &error), &error, status, says);
}

static void undo(ump_game *game, size_t count, const char *says)
{
    ump_error *error = NULL;
    expect_reply(ump_game_undo_orders(game, count, &error), &error, UMP_RESOLVED, says);
}

START_TEST(later_orders_keep_their_dice)
{
    ump_game *game = start();
    carry_out(game, "fire Guard at Militia range=4", "3561");
    carry_out(game, "fire Line at Militia range=4", "1133");
    amend(game, 2, "fire Guard at Militia range=4 modifier=-1", NULL, UMP_RESOLVED, "5 -> 7");
    expect_values(game, "Militia", "strength=7");
    amend(game, 2, "loss Militia 1", NULL, UMP_FAILED, "given again as line 6");
    amend(game, 6, "fire Guard at Militia range=4", "6666", UMP_RESOLVED, "Now: Guard against");
    expect_values(game, "Militia", "strength=2");
    amend(game, 2, "loss Militia 1", NULL, UMP_FAILED, "given again as line 10");
    amend(game, 10, "loss Militia 1", NULL, UMP_RESOLVED, "Unused dice: 6, 6, 6, 6 ");
    redo(game, UMP_FAILED, "none is taken back");
    undo(game, 1, "Taken back: fire Line");
    expect_values(game, "Militia", "strength=11");
    ump_game_free(game);
}

START_TEST(each_unit_keeps_its_own_throw)
{
    ump_game *game = start();
    carry_out(game, "add Levy" LEVY, "");
    carry_out(game, "fire Guard at Militia range=4", "3561");
    carry_out(game, "fire Line at Levy range=4", "3561");
    carry_out(game, "next", "16");
    amend(game, 3, "fire Guard at Militia range=4", "1111", UMP_RESOLVED, "Unused dice: 1 ");
    expect_values(game, "Levy", "state=holds");
    /* The Levy's die is not lent to a test that takes the place of its own. */
    amend(game, 10, "fire Line at Militia range=4", NULL, UMP_NEEDS_DICE, "(next) would need");
    ump_game_free(game);
}

START_TEST(each_side_of_a_melee_keeps_its_own_dice)
{
    ump_game *game = start();
    carry_out(game, "loss Guard 1", "");
    carry_out(game, "melee Guard at Militia anyway", "33346666");
    amend(game, 2, "loss Guard 3", NULL, UMP_RESOLVED, "Unused dice: 4 ");
    amend(game, 7, "melee Guard at Militia attackers=2 anyway", NULL, UMP_RESOLVED,
          "Unused dice: 3 ");
    ump_game_free(game);
}

START_TEST(an_order_in_the_way_is_named)
{
    ump_game *game = start();
    carry_out(game, "fire Guard at Militia range=4", "1111");
    carry_out(game, "fire Line at Militia range=4", "1111");
    carry_out(game, "next", "");
    amend(game, 2, "fire Line at Militia range=4", NULL, UMP_NOT_ALLOWED, "line 3 (fire Line");
    amend(game, 2, "fire Guard at Militia range=4", "3111", UMP_NEEDS_DICE,
          "line 4 (next) would need");
    amend(game, 2, "fire Guard at Militia range=4", "31", UMP_NEEDS_DICE,
          "the new order for line 2");
    amend(game, 2, "fire Guard at Militia range=40", NULL, UMP_NOT_ALLOWED, "would not stand");
    amend(game, 2, "fire Guard at Nobody", NULL, UMP_FAILED, "unknown unit");
    for (size_t line = 0; line < 6; line += line == 1 ? 4 : 1)
        amend(game, line, "next", NULL, UMP_FAILED, "no order that stands on line");
    expect_values(game, NULL, "phase=defensive-fire");
    ump_game_free(game);
}

static const struct {
    const char *old, *new, *name;
} namings[] = {{"add Levy" LEVY, "add Recruits" LEVY, "Recruits"},
               {"split Militia Levy strength=6", "split Militia Wing strength=6", "Wing"},
               {"rename Militia Levy", "rename Militia Landwehr", "Landwehr"},
               {"rename Militia Levy", "note no new name", "Militia"},
               {"add Levy" LEVY, "rename Militia Levy", "Levy"}};

START_TEST(later_orders_follow_a_unit_to_its_new_name)
{
    ump_game *game = start();
    carry_out(game, namings[_i].old, "");
    carry_out(game, "set Levy strength=6", "");
    carry_out(game, "note Levy is a Levy", "");
    carry_out(game, "fire Guard at levy range=4", "3311");
    amend(game, 2, namings[_i].new, NULL, UMP_RESOLVED, "3 later orders");
    expect_values(game, namings[_i].name, "strength=4");
    assert_contains(strstr(ump_game_journal(game), "\"line\":10"), "is a Levy");
    ump_game_free(game);
}

START_TEST(a_later_order_never_passes_to_another_unit)
{
    ump_game *game = start();
    carry_out(game, "add Mil" LEVY, "");
    carry_out(game, _i ? "loss Mil 1" : "note Mil is late", "");
    amend(game, 2, "loss Guard 1", NULL, UMP_NOT_ALLOWED, "no unit called 'Mil'");
    ump_game_free(game);
}

/* Tests are made in the order of the roster, so each must keep its place to keep its die. */
START_TEST(added_units_keep_their_places)
{
    ump_game *game = start();
    carry_out(game, "add Levy" LEVY, "");
    carry_out(game, "add Horde" LEVY, "");
    amend(game, 2, "add Recruits" LEVY, NULL, UMP_RESOLVED, "Now: Recruits joins Red");
    json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
    ck_assert_str_eq(text_at(shown, "units.3.name"), "Recruits");
    json_decref(shown);
    ump_game_free(game);
}

START_TEST(a_name_that_is_used_twice_is_unwound)
{
    ump_game *game = start();
    carry_out(game, "loss Guard 1", "");
    carry_out(game, "rename Militia Landwehr", "");
    carry_out(game, "add Militia" LEVY, "");
    carry_out(game, "merge Militia at Landwehr", "");
    amend(game, 2, "loss Guard 2", NULL, UMP_RESOLVED, "Guard: 11 -> 10 figures  Turn 1");
    expect_values(game, "Landwehr", "strength=24");
    undo(game, 3, "Landwehr: 24 -> 12 figures, full strength 12, now called Militia");
    ump_game_free(game);
}

START_TEST(redo_gives_back_each_order_in_turn)
{
    ump_game *game = start();
    redo(game, UMP_FAILED, "none is taken back");
    carry_out(game, "loss Militia 1", "");
    carry_out(game, "fire Guard at Militia range=4", "3561");
    carry_out(game, "fire Line at Militia range=4", "1133");
    undo(game, 2, "4 -> 11");
    redo(game, UMP_RESOLVED, "11 -> 6");
    undo(game, 1, "6 -> 11");
    amend(game, 2, "loss Militia 2", NULL, UMP_RESOLVED, "11 -> 10");
    redo(game, UMP_RESOLVED, "10 -> 5");
    redo(game, UMP_RESOLVED, "5 -> 3");
    redo(game, UMP_FAILED, "none is taken back");
    undo(game, 1, "3 -> 5");
    carry_out(game, "loss Guard 1", "");
    redo(game, UMP_FAILED, "a new one has been given");
    ump_game_free(game);
}

/* A whole battle is given again from its first order, and ends where it did. */
START_TEST(an_amendment_that_changes_nothing_leaves_any_game_as_it_was)
{
    static const char *const scenarios[] = {"hedgerow", "tollhouse-road", "millers-run",
                                            "tanyard-ridge", "churchyard-wall"};
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game_options options = {sizeof options, scenarios[_i], .seed = 1};
    ump_game *game = ump_game_new(catalog, &options, NULL);
    ump_report_free(ump_game_auto(game, 0, NULL));
    json_t *before = take_json(ump_game_render(game, UMP_JSON, NULL));
    json_t *log = take_json(ump_game_render_log(game, 0, UMP_JSON, NULL));
    amend(game, 2, text_at(log, "log.0.order"), NULL, UMP_RESOLVED, "later orders");
    json_t *after = take_json(ump_game_render(game, UMP_JSON, NULL));
    ck_assert_str_eq(text_at(after, "state_hash"), text_at(before, "state_hash"));
    json_decref(after);
    json_decref(log);
    json_decref(before);
    ump_game_free(game);
    ump_catalog_free(catalog);
}

static const char *const first_release[] = {"tucker", "grant",       "1863",
                                            "1870",   "morschauser", "crt"};

START_TEST(a_game_of_the_first_release_takes_both)
{
    char path[1024];
    (void)snprintf(path, sizeof path, SOURCE_DIR "/tests/release/format-1/%s.jsonl",
                   first_release[_i]);
    char *text = read_file(path);
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game *game = ump_game_open(catalog, "old", text, strlen(text), NULL);
    json_t *log = take_json(ump_game_render_log(game, 2, UMP_JSON, NULL));
    ump_error *error = NULL;
    undo(game, 1, "Taken back");
    expect_reply(ump_game_amend(game, (size_t)number_at(log, "log.0.line"),
                                text_at(log, "log.0.order"), NULL, &error),
                 &error, UMP_RESOLVED, "is amended");
    redo(game, UMP_RESOLVED, "");
    ck_assert(strncmp(ump_game_journal(game), text, strlen(text)) == 0);
    json_decref(log);
    ump_game_free(game);
    ump_catalog_free(catalog);
    free(text);
}

START_TEST(skip_stops_for_what_is_due_or_announced)
{
    ump_game *game = start();
    ump_error *error = NULL;
    carry_out(game, "add Levy arrives=2" LEVY, "");
    expect_reply(ump_game_skip(game, NULL), &error, UMP_RESOLVED, "4 phases  Turn 1, Red: move");
    expect_reply(ump_game_skip(game, NULL), &error, UMP_RESOLVED, "Levy arrives");
    carry_out(game, "fire Guard at Militia range=4", "3111");
    expect_reply(ump_game_skip(game, NULL), &error, UMP_NOT_ALLOWED, "Due: morale Militia");
    expect_values(game, NULL, "turn=2 phase=move active=Blue");
    ump_game_free(game);
}

START_TEST(skip_never_passes_over_a_sides_turn)
{
    ump_game *game = start_game(
        "{'format':1,'ruleset':'crt','sides':['Blue','Red'],'units':["
        "{'name':'A','side':'Blue','strength':2},{'name':'B','side':'Red','strength':2}]}",
        NULL);
    ump_report_free(ump_game_skip(game, NULL));
    expect_values(game, NULL, "turn=1 active=Red");
    ump_game_free(game);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, later_orders_keep_their_dice);
    tcase_add_test(tests, each_unit_keeps_its_own_throw);
    tcase_add_test(tests, each_side_of_a_melee_keeps_its_own_dice);
    tcase_add_test(tests, an_order_in_the_way_is_named);
    tcase_add_loop_test(tests, later_orders_follow_a_unit_to_its_new_name, 0, LENGTH(namings));
    tcase_add_loop_test(tests, a_later_order_never_passes_to_another_unit, 0, 2);
    tcase_add_test(tests, added_units_keep_their_places);
    tcase_add_test(tests, a_name_that_is_used_twice_is_unwound);
    tcase_add_test(tests, redo_gives_back_each_order_in_turn);
    tcase_add_loop_test(tests, an_amendment_that_changes_nothing_leaves_any_game_as_it_was, 0, 5);
    tcase_add_loop_test(tests, a_game_of_the_first_release_takes_both, 0, LENGTH(first_release));
    tcase_add_test(tests, skip_never_passes_over_a_sides_turn);
    tcase_add_test(tests, skip_stops_for_what_is_due_or_announced);
}
