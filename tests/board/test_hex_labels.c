/* Lettered hexes, as values, on boards and in games. */
#include "games.h"

#include "base/value.h"
#include "board/places.h"

#include <stdio.h>
#include <stdlib.h>

/* Steps to the next column as one would along a map's edge, with no arithmetic on its number. */
static void next_column(ump_hex_labels labels, char letters[8])
{
    size_t length = strlen(letters);
    char last = letters[length - 1];
    if (labels == UMP_AA_BB)
        memset(letters, last == 'Z' ? 'A' : last + 1, length + (last == 'Z'));
    else if (last != 'Z')
        letters[length - 1]++;
    else
        memcpy(letters, (char[]){(char)(length == 1 ? 'A' : letters[0] + 1), 'A'}, 2);
}

START_TEST(every_hex_is_written_and_read_back)
{
    ump_board board = {UMP_HEXES, 99, 99, .labels = _i};
    char letters[8] = "A";
    for (int x = 1; x <= 99; x++, next_column(board.labels, letters)) {
        for (int y = 1; y <= 99; y += 7) {
            char label[24];
            (void)snprintf(label, sizeof label, "%s%d", letters, y);
            ump_text text = {0};
            ump_write_place(&board, (ump_place){x, y}, &text);
            ck_assert_str_eq(text.bytes, label);
            ump_text_free(&text);
            ump_place place;
            ck_assert(ump_parse_place(&board, label, &place, NULL, NULL));
            ck_assert(place.x == x && place.y == y);
        }
    }
}
END_TEST

/* A hex of 0 is refused. Doubled, DD is 26 + 4 and AAA is 52 + 1. Counted, CU is 3 * 26 + 21. */
static const struct {
    const char *text;
    int hex;
} values[] = {{"B2", 202},   {" b02 ", 202},   {"Z99", 2699},  {"A0", 100},   {"aA10", 2710},
              {"AB1", 2801}, {"DD4", 3004},    {"AAA1", 5301}, {"CU9", 9909}, {"UUUU9", 9909},
              {"0203", 203}, {"BB2", 0},       {"CC2", 0},     {"CV1", 0},    {"VVVV1", 0},
              {"B", 0},      {"B100", 0},      {"B2x", 0},     {"B-2", 0},    {"B2.5", 0},
              {"ABC1", 0},   {"AAAAAAAA1", 0}, {"É2", 0},      {"2B", 0}};

START_TEST(a_value_takes_a_label_with_one_reading)
{
    static const ump_spec spec = {.type = UMP_HEX, .max = 9999};
    int hex = 0;
    ck_assert_int_eq(ump_value_parse(&spec, values[_i].text, &hex, NULL, NULL),
                     values[_i].hex != 0);
    ck_assert_int_eq(hex, values[_i].hex);
}
END_TEST

#define SIGHT "1863 sight from_level=2 to_level=1 "

START_TEST(an_action_takes_labels)
{
    expect_command(SIGHT "from=B2 to=b6 obstacle=0205", 0, "1 hex from the lower end and 3 from");
    struct run run = run_umpire(SIGHT "from=CC2 to=B6 obstacle=B5");
    assert_contains(run.err, "from: 'CC2' could be two hexes. Give 2902 if");
    assert_contains(run.err, "or 8102 if");
    free_run(&run);
    expect_command("compare " SIGHT "from=B2 to=B6 --vary obstacle=B3..b5", 0, "\n  0204 ");
    run = run_umpire("compare " SIGHT "from=B2 to=B6 --vary obstacle=B3..C5");
    assert_contains(run.err, "cannot be swept over 'B3..C5'");
    free_run(&run);
}
END_TEST

/* Foot is tagged A1, and faces Foe, which is B1. "B10 Battery" is B2. */
static ump_game *start_on(int width, const char *labels)
{
    char scenario[600];
    (void)snprintf(scenario, sizeof scenario,
                   "{'format':1,'ruleset':'1863','sides':['Blue','Red'],'board':{'width':%d,"
                   "'height':10,'stagger':'even-low'%s,'terrain':{'stream':['h2/0803']}},'units':["
                   "{'name':'Foot','side':'Blue','strength':8,'at':'b3'},"
                   "{'name':'Foe','side':'Red','strength':8,'at':'0909'},"
                   "{'name':'B10 Battery','side':'Red','strength':4,'at':'AA10'}]}",
                   width, labels);
    return start_game(scenario, NULL);
}

#define DOUBLED ",'labels':'AA-BB'"
#define COUNTED ",'labels':'AA-AB'"

static void expect_text(char *text, const char *part)
{
    ck_assert_ptr_nonnull(text);
    assert_contains(text, part);
    free(text);
}

START_TEST(a_board_that_says_nothing_prints_numbers)
{
    ump_game *game = start_on(53, "");
    expect_text(ump_game_complete(game, "move Foot to b", NULL), "B2\n");
    expect_text(ump_game_complete(game, "move Foot to ", NULL), "0202\n");
    carry_out(game, "move A1 to B2", "");
    expect_values(game, "Foot", "at=0202");
    carry_out(game, "set B1 at=BB2", "");
    expect_values(game, "Foe", "at=2802");
    expect_text(ump_game_render(game, UMP_TEXT, NULL), "stream at 0802/0803");
    ump_game_free(game);
}
END_TEST

START_TEST(two_readings_on_the_board_are_refused)
{
    ump_game *game = start_on(54, "");
    expect_order(game, "set Foe at=BB2", "", "error", "or 5402 if");
    expect_order(game, "move Foot to BB2", "", "error", "AA-AB");
    expect_order(game, "move Foot to BB11", "", "error", "from 0101 to 5410");
    carry_out(game, "set Foe at=CC2", "");
    expect_values(game, "Foe", "at=2902");
    ump_game_free(game);
}
END_TEST

START_TEST(a_tag_or_the_start_of_a_name_is_still_a_unit)
{
    ump_game *game = start_on(30, "");
    carry_out(game, "loss B2 1", "");
    carry_out(game, "loss B10 1", "");
    expect_values(game, "B10 Battery", "strength=2");
    carry_out(game, "set phase=fire", "");
    carry_out(game, "set Foe at=B2", "");
    expect_order(game, "fire A1 at B1", NULL, "resolved", "Foot against Foe");
    ump_game_free(game);
}
END_TEST

START_TEST(a_lettered_board_prints_its_labels)
{
    ump_game *game = start_on(60, DOUBLED);
    expect_order(game, "move A1 to B2", "", "error", "unknown unit 'A1'");
    expect_order(game, "move Foot to AB2", "", "error",
                 "A1 to HHH10. After Z its columns run AA, BB");
    expect_refusal(game, "move Foot to 2802", "BB2");
    carry_out(game, "move Foot to 0202", "");
    expect_values(game, "Foot", "at=B2");
    carry_out(game, "set won_hex=bb2", "");
    expect_values(game, NULL, "won_hex=BB2");
    carry_out(game, "set won_hex=none", "");
    expect_text(ump_game_render(game, UMP_TEXT, NULL), "Z    AA   BB   CC");
    expect_text(ump_game_render(game, UMP_TEXT, NULL), "stream at H2/H3");
    expect_text(ump_game_render(game, UMP_SVG, NULL), "data-place=\"HHH10\"");
    ump_game_free(game);
}
END_TEST

START_TEST(labels_do_not_change_the_position)
{
    static const char *const ways[][3] = {{"", "set Foe at=5402", "set won_hex=2802"},
                                          {DOUBLED, "set Foe at=BBB2", "set won_hex=BB2"},
                                          {COUNTED, "set Foe at=BB2", "set won_hex=AB2"}};
    json_t *replies[LENGTH(ways)];
    for (int i = 0; i < LENGTH(ways); i++) {
        ump_game *game = start_on(60, ways[i][0]);
        carry_out(game, ways[i][1], "");
        replies[i] = order_json(game, ways[i][2], "");
        ck_assert_str_eq(text_at(replies[i], "state_hash"), text_at(replies[0], "state_hash"));
        ump_game_free(game);
    }
    for (int i = 0; i < LENGTH(ways); i++)
        json_decref(replies[i]);
}
END_TEST

START_TEST(a_lettered_game_is_stored_and_verified)
{
    expect_command("game new l.jsonl --seed 1 --scenario " SOURCE_DIR
                   "/tests/release/format-1/lettered.json",
                   0, "BB10");
    expect_command("game auto l.jsonl --orders 20", 0, "Played 20 orders");
    expect_command("game verify l.jsonl", 0, "20 orders come out as recorded");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_hex_is_written_and_read_back, UMP_AA_BB, UMP_AA_AB + 1);
    tcase_add_loop_test(tests, a_value_takes_a_label_with_one_reading, 0, LENGTH(values));
    tcase_add_test(tests, an_action_takes_labels);
    tcase_add_test(tests, a_board_that_says_nothing_prints_numbers);
    tcase_add_test(tests, two_readings_on_the_board_are_refused);
    tcase_add_test(tests, a_tag_or_the_start_of_a_name_is_still_a_unit);
    tcase_add_test(tests, a_lettered_board_prints_its_labels);
    tcase_add_test(tests, labels_do_not_change_the_position);
    tcase_add_test(tests, a_lettered_game_is_stored_and_verified);
}
