/* Names in any script. Expected values are from Unicode's CaseFolding.txt, UnicodeData.txt and
 * EastAsianWidth.txt. */
#include "games.h"

#include "base/limits.h"
#include "base/names.h"
#include "base/utf8.h"

#include <stdio.h>
#include <stdlib.h>

#define DECOMPOSED "Le\u0301ge\u0300re"
#define SAMPLES SOURCE_DIR "/tests/release/format-1/"

static const struct {
    const char *a, *b;
    bool same, alike;
} pairs[] = {
    {"Old Guard", "old_GUARD", true, true},
    {"Légère", "LÉGÈRE", true, true},
    {"a\u00A0b", "a–b", true, true},
    {"Łucznicy", "łucznicy", false, true},
    {"Légère", DECOMPOSED, false, true},
    {"1re LÉGÈRE", "1re-" DECOMPOSED, false, true},
    {"Straße", "STRASSE", false, true},
    {"Гусары", "гУСАРЫ", false, true},
    {"ΙΕΡΟΣ", "ιερος", false, true},
    {"한", "\u1112\u1161\u11AB", false, true},
    {"Việt", "Vie\u0302\u0323t", false, true}, /* marks in the other order */
    {"Légère", "Legere", false, false},
    {"Łucznicy", "Lucznicy", false, false},
    {"Łuk", "łuki", false, false},
    {"Ł", "", false, false},
    {"Ł\xFF", "ł\xFF", false, false},
};

START_TEST(names_are_the_same_or_alike_or_neither)
{
    ck_assert_int_eq(ump_same_name(pairs[_i].a, pairs[_i].b), pairs[_i].same);
    ck_assert_int_eq(ump_same_name(pairs[_i].b, pairs[_i].a), pairs[_i].same);
    ck_assert_int_eq(ump_alike_name(pairs[_i].a, pairs[_i].b), pairs[_i].alike);
    ck_assert_int_eq(ump_alike_name(pairs[_i].b, pairs[_i].a), pairs[_i].alike);
}
END_TEST

static const char *const known[] = {"Łuk",   "łuk",           "Straße", "Strasse",
                                    "Żuawi", "żuawi śmierci", "Légère"};

static const struct {
    const char *typed;
    int whole, start;
} searches[] = {
    {"Łuk", 0, 0},      {"łuk", 1, 1},          {"ŁUK", 0, 0},    {"STRASSE", 3, 3},
    {"STRAßE", 2, 2},   {"STRAẞE", -1, -1},     {"żuawi", 4, 5},  {"ŻUAWI ŚMIERCI", 5, 5},
    {DECOMPOSED, 6, 6}, {"le\u0301g", -1, 6},   {"Lége", -1, -1}, {"Żuawi-Ś", -1, 5},
    {"stras", -1, 3},   {"Z\u0307uaw", -1, -1},
};

START_TEST(the_closest_match_wins_and_a_tie_finds_nothing)
{
    ump_names names = UMP_NAMES(known, LENGTH(known));
    ck_assert_int_eq(ump_names_find(names, searches[_i].typed), searches[_i].whole);
    ck_assert_int_eq(ump_names_find_start(names, searches[_i].typed), searches[_i].start);
}
END_TEST

START_TEST(a_suggestion_ignores_case_and_form)
{
    static const char *const units[] = {"Гусары", "Légère"};
    ump_names names = UMP_NAMES(units, LENGTH(units));
    ck_assert_pstr_eq(ump_names_nearest(names, "ГУСРАЫ"), "Гусары");
    ck_assert_pstr_eq(ump_names_nearest(names, DECOMPOSED "s"), "Légère");
    ck_assert_pstr_eq(ump_names_nearest(names, "L\xE9g\xE8re"), "Légère");
}
END_TEST

/* U+0390 folds to three characters from two bytes, which is the most that any does. */
START_TEST(the_longest_name_is_folded_and_longer_text_is_harmless)
{
    char a[4001] = "Ł";
    char b[4001] = "ł";
    for (size_t length = 2; length < sizeof a - 1; length += 2) {
        if (length == UMP_LONGEST_NAME)
            ck_assert(ump_alike_name(a, b));
        memcpy(a + length, "\u0390", 3);
        memcpy(b + length, "\u0390", 3);
    }
    ck_assert(!ump_alike_name(a, b));
    ck_assert(ump_alike_name(a, a));
}
END_TEST

static const struct {
    const char *text;
    int width;
} widths[] = {
    {"Łucznicy", 8}, {DECOMPOSED, 6}, {"赤備え", 6},   {"ＡＢ", 4},  {"🏹", 2},
    {"𝔸", 1},        {"שָׁלוֹם", 4},     {"a\u200Db", 2}, {"a\xFF", 2},
};

START_TEST(width_is_in_a_terminals_columns)
{
    const char *text = widths[_i].text;
    ck_assert_int_eq(ump_utf8_width(text, (int)strlen(text)), widths[_i].width);
}
END_TEST

static const char *const malformed[] = {
    "\x80", "\xC0\xAF", "\xC3", "\xE2\x82", "\xED\xA0\x80", "\xF0\x9F\x8F", "\xF4\x90\x80\x80",
};

START_TEST(a_malformed_byte_is_passed_alone)
{
    char *text = strdup(malformed[_i]);
    const char *at = text;
    ck_assert_int_eq(ump_utf8_next(&at), UMP_BAD_CHARACTER);
    ck_assert_ptr_eq(at, text + 1);
    free(text);
}
END_TEST

#define UNIT(name, side) "{'name': '" name "', 'side': '" side "', 'type': 'infantry'}"

static ump_game *start_battle(void)
{
    return start_game("{'format': 1, 'ruleset': 'tucker', 'sides': ['Łódź', 'Red'], 'units': [" //
                      UNIT("Łucznicy", "ŁÓDŹ") "," UNIT("Légère", "łódź") ","                   //
                      UNIT("Straße", "Red") "," UNIT("Strasse", "Red") ","                      //
                      UNIT("againſt", "Red") "]}",
                      NULL);
}

START_TEST(an_order_finds_a_unit_and_records_its_own_name)
{
    ump_game *game = start_battle();
    carry_out(game, "loss łucznicy 1", NULL);
    assert_contains(ump_game_journal(game), "loss Łucznicy 1");
    expect_order(game, "loss " DECOMPOSED " 1", NULL, "resolved", "Légère loses 1");
    expect_order(game, "loss łucz 1", NULL, "resolved", "Łucznicy loses 1");
    expect_order(game, "loss STRAẞE 1", NULL, "error", "exactly as one of: Straße, Strasse");
    ump_game_free(game);
}
END_TEST

START_TEST(a_word_of_orders_is_never_taken_for_a_unit_that_is_alike)
{
    ump_game *game = start_battle();
    carry_out(game, "set Łucznicy weapon=smoothbore", NULL);
    carry_out(game, "fire Łucznicy against Strasse range=4 anyway", NULL);
    ump_game_free(game);
}
END_TEST

START_TEST(completion_ignores_case_and_form)
{
    ump_game *game = start_battle();
    char *polish = ump_game_complete(game, "fire łu", NULL);
    char *french = ump_game_complete(game, "fire le\u0301", NULL);
    ck_assert_str_eq(polish, "Łucznicy\n");
    ck_assert_str_eq(french, "Légère\n");
    ump_free(polish);
    ump_free(french);
    ump_game_free(game);
}
END_TEST

static const char *const spellings[] = {
    "name,side,type\nA,Łódź,infantry\nB,łódź,infantry\nC,Red,infantry\n",
    "name,side,type\nA,Łódź,infantry\nC,Red,infantry\nB,łódź,infantry\n",
};

START_TEST(a_roster_may_spell_a_side_in_two_ways)
{
    (void)remove("g.jsonl");
    scratch_file("r.csv", spellings[_i]);
    expect_command("game new g.jsonl --ruleset tucker --scenario r.csv", 0, "Turn 1, Łódź");
    char *journal = read_file("g.jsonl");
    assert_contains(journal, "\"sides\":[\"Łódź\",\"Red\"]");
    assert_contains(journal, "\"name\":\"B\",\"side\":\"Łódź\"");
    free(journal);
}
END_TEST

#define BOW " attackers=1 range=2 --dice 3 --variant v.json"

START_TEST(a_row_is_found_as_an_option_a_figure_and_a_bare_word)
{
    scratch_file("v.json", "{\"format\": 1, \"add\": {\"weapons\": "
                           "{\"Łuk\": {\"like\": \"rifled\", \"short\": 4, \"long\": 8}}}}");
    expect_command("tucker fire weapon=łuk" BOW, 0, "Łuk (4/8 inches)");
    expect_command("tucker fire weapon=Łuk --set weapons.łuk.long=9" BOW, 0, "Łuk (4/9 inches)");
    scratch_file("typed", "fire łu attackers=1 range=2 dice 3\n");
    expect_command("tucker --variant v.json <typed", 0, "Łuk (4/8 inches)");
}
END_TEST

START_TEST(an_option_that_fits_two_is_refused)
{
    expect_command("crt combat attackers=2 defenders=1 line=ŁĄKA --chart results=" SAMPLES
                   "alike-chart.csv",
                   2, "'ŁĄKA' fits more than one value. Spell it exactly as one of: Łąka, łąka");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, names_are_the_same_or_alike_or_neither, 0, LENGTH(pairs));
    tcase_add_loop_test(tests, the_closest_match_wins_and_a_tie_finds_nothing, 0, LENGTH(searches));
    tcase_add_test(tests, a_suggestion_ignores_case_and_form);
    tcase_add_test(tests, the_longest_name_is_folded_and_longer_text_is_harmless);
    tcase_add_loop_test(tests, width_is_in_a_terminals_columns, 0, LENGTH(widths));
    tcase_add_loop_test(tests, a_malformed_byte_is_passed_alone, 0, LENGTH(malformed));
    tcase_add_test(tests, an_order_finds_a_unit_and_records_its_own_name);
    tcase_add_test(tests, a_word_of_orders_is_never_taken_for_a_unit_that_is_alike);
    tcase_add_test(tests, completion_ignores_case_and_form);
    tcase_add_loop_test(tests, a_roster_may_spell_a_side_in_two_ways, 0, LENGTH(spellings));
    tcase_add_test(tests, a_row_is_found_as_an_option_a_figure_and_a_bare_word);
    tcase_add_test(tests, an_option_that_fits_two_is_refused);
}
