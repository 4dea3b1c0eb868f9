/* Games that release 1.0 played with a chart or table which is refused as a file. Their journals
 * are in release/misread-charts, and are never edited. */
#include "games.h"

#include <stdlib.h>

#define SAMPLES SOURCE_DIR "/tests/release/misread-charts/"

static ump_game *open_sample(const char *path)
{
    char *journal = read_file(path);
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_error *error = NULL;
    ump_game *game = ump_game_open(catalog, "old", journal, strlen(journal), &error);
    ck_assert_msg(game, "%s", ump_error_message(error));
    ump_catalog_free(catalog);
    free(journal);
    return game;
}

/* Foot has cost Horse 1 of its 6 points. */
static const char sideways[] = "the rolls may run along the top";

START_TEST(the_game_goes_on_without_throws_on_the_chart)
{
    ump_game *game = open_sample(SAMPLES "sideways.jsonl");
    assert_contains(ump_game_warning(game), "'results' may have been misread");
    expect_values(game, "Horse", "strength=5");
    char *report = ump_game_render_report(game, UMP_TEXT, NULL);
    assert_contains(report, "Yield");

    expect_order(game, "combat Foot at Horse", "5", "error", sideways);
    expect_order(game, "combat Foot at Horse", NULL, "error", "nothing can be thrown");
    json_t *odds = odds_json(ump_game_rules(game), "combat attackers=2 defenders=1", NULL);
    assert_contains(text_at(odds, "error.message"), sideways);

    carry_out(game, "combat Foot at Horse defender_losses=2", "");
    expect_values(game, "Horse", "strength=3");
    for (int i = 0; i < 2; i++)
        ump_report_free(ump_game_undo(game, NULL));
    expect_values(game, "Horse", "strength=6");
    carry_out(game, "next", "");
    json_decref(odds);
    ump_free(report);
    ump_game_free(game);
}
END_TEST

START_TEST(verify_does_not_vouch_for_a_throw_on_it)
{
    ump_game *game = open_sample(SAMPLES "sideways.jsonl");
    ump_report *audit = ump_game_verify(game, NULL, NULL);
    json_t *reply = take_json(ump_report_render(audit, UMP_JSON, NULL));
    ck_assert(json_is_false(json_at(reply, "verified")));
    assert_contains(text_at(reply, "differences.0.now.verdict"), sideways);
    json_decref(reply);
    ump_report_free(audit);
    ump_game_free(game);
}
END_TEST

/* Its corner is d6+d8, of which 1.0 threw only the d6. A total of 3 or less stands. */
START_TEST(a_chart_of_unlike_dice_is_now_thrown_as_written)
{
    ump_game *game = open_sample(SAMPLES "two-dice.jsonl");
    expect_values(game, "Horse", "strength=5");
    ump_report *audit = ump_game_verify(game, NULL, NULL);
    ck_assert_int_ne(ump_report_status(audit), UMP_RESOLVED);
    expect_order(game, "combat Foot at Horse", "1", "needs_dice", "1 more die (faces 1 to 8)");
    carry_out(game, "combat Foot at Horse", "1,8");
    expect_values(game, "Horse", "strength=4");
    ump_report_free(audit);
    ump_game_free(game);
}
END_TEST

/* The table has Total, which reaches 32 inches, and after it the bow, which reaches 4. */
START_TEST(a_total_row_stays_in_a_game_that_was_played_with_it)
{
    ump_game *game = open_sample(SAMPLES "total-row.jsonl");
    ck_assert_pstr_eq(ump_game_warning(game), NULL);
    expect_values(game, "Foot", "weapon=Total");
    expect_values(game, "Archers", "weapon=bow strength=11");
    char *table = ump_rules_render_chart(ump_game_rules(game), "weapons", UMP_CSV, NULL);
    assert_contains(table, "rifled,8,16\nTotal,16,32\nbow,2,4\n");
    ump_report_free(ump_game_undo(game, NULL));
    carry_out(game, "fire Foot at Archers range=30", "1,1,3,3");
    expect_values(game, "Archers", "strength=10");
    ump_free(table);
    ump_game_free(game);
}
END_TEST

/* Its corner is "Strength", which may as well name the headings as the rows. */
START_TEST(a_chart_that_only_might_be_sideways_is_played_as_before)
{
    ump_game *game = open_sample(SAMPLES "unmarked.jsonl");
    carry_out(game, "combat Foot at Horse", "4");
    expect_values(game, "Horse", "strength=4");
    ump_game_free(game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_chart_of_unlike_dice_is_now_thrown_as_written);
    tcase_add_test(tests, a_chart_that_only_might_be_sideways_is_played_as_before);
    tcase_add_test(tests, the_game_goes_on_without_throws_on_the_chart);
    tcase_add_test(tests, verify_does_not_vouch_for_a_throw_on_it);
    tcase_add_test(tests, a_total_row_stays_in_a_game_that_was_played_with_it);
}
