/* Armies that change: units that arrive, are added, split, merged or renamed, and their formations.
 * Under Tucker's rules a unit is 4 stands of 3 figures. */
#include "games.h"

#include <stdio.h>
#include <stdlib.h>

#define FOOT(name, side, more) \
    "{'name':'" name "','side':'" side "','type':'infantry','weapon':'smoothbore'" more "}"

/* clang-format off */
static const char corps[] = "{'format':1,'ruleset':'tucker','sides':['British','French'],'units':["
    FOOT("42nd", "British", ",'parent':'Picton > Pack','player':'Ann'") ","
    FOOT("44th", "British", ",'parent':'Picton > Pack','labels':{'facings':'yellow'}") ","
    FOOT("28th", "British", ",'parent':'Picton > Kempt'") ","
    FOOT("Guards", "British", ",'arrives':2") ","
    FOOT("Ligne", "French", "") ","
    FOOT("Legere", "French", ",'arrives':'later'") ","
    FOOT("Nassau", "Neutral", "") ","
    "{'name':'Ney','side':'French','type':'general'}]}";
/* clang-format on */

static json_t *shown(const ump_game *game)
{
    return take_json(ump_game_render(game, UMP_JSON, NULL));
}

static char *state_hash(const ump_game *game)
{
    json_t *position = shown(game);
    char *hash = strdup(text_at(position, "state_hash"));
    json_decref(position);
    return hash;
}

static void expect_hash(const ump_game *game, const char *wanted)
{
    char *hash = state_hash(game);
    ck_assert_str_eq(hash, wanted);
    free(hash);
}

static int total(const ump_game *game, const char *key)
{
    json_t *position = shown(game);
    json_t *units = json_at(position, "units");
    json_int_t sum = 0;
    for (size_t i = 0; i < json_array_size(units); i++)
        sum += json_integer_value(json_at(json_array_get(units, i), key));
    json_decref(position);
    return (int)sum;
}

static ump_game *reopened(const char *journal)
{
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game *game = ump_game_open(catalog, "journal", journal, strlen(journal), &error);
    ck_assert_msg(game, "%s", ump_error_render(error, UMP_TEXT));
    ump_catalog_free(catalog);
    return game;
}

static void undo(ump_game *game)
{
    ump_report *report = ump_game_undo(game, NULL);
    ck_assert_int_eq(ump_report_status(report), UMP_RESOLVED);
    ump_report_free(report);
}

static void expect_journal_to_hold(const ump_game *game)
{
    char *hash = state_hash(game);
    ump_game *again = reopened(ump_game_journal(game));
    expect_hash(again, hash);
    ump_report *verified = ump_game_verify(again, NULL, NULL);
    ck_assert_int_eq(ump_report_status(verified), UMP_RESOLVED);
    ump_report_free(verified);
    ump_game_free(again);
    free(hash);
}

START_TEST(a_unit_that_has_not_arrived_neither_fires_nor_is_fired_at)
{
    ump_game *game = start_game(corps, NULL);
    expect_refusal(game, "fire Guards at Ligne range=4", "Guards does not arrive until turn 2");
    expect_refusal(game, "fire 42nd at Legere range=4", "Legere has not arrived");
    expect_order(game, "set turn=2", "", "resolved", "Guards arrives");
    carry_out(game, "fire Guards at Ligne range=4", "1,1,1,1");
    expect_refusal(game, "fire 42nd at Legere range=4", "set its arrives=now");
    expect_order(game, "set Legere arrives=now", "", "resolved", "Legere arrives");
    carry_out(game, "fire 42nd at Legere range=4", "1,1,1,1");
    expect_journal_to_hold(game);
    ump_game_free(game);
}
END_TEST

START_TEST(a_reinforcement_is_announced_as_its_turn_begins)
{
    ump_game *game = start_game(corps, NULL);
    for (bool is_turn_one = true; is_turn_one;) {
        json_t *reply = order_json(game, "next", "");
        json_t *position = shown(game);
        char *text = json_dumps(reply, 0);
        ck_assert_str_eq(text_at(reply, "status"), "resolved");
        is_turn_one = json_integer_value(json_at(position, "game.turn")) == 1;
        ck_assert_int_eq(strstr(text, "Guards arrives") == NULL, is_turn_one);
        free(text);
        json_decref(position);
        json_decref(reply);
    }
    expect_values(game, "Guards", "arrives=none");
    undo(game);
    expect_values(game, "Guards", "arrives=2");
    ump_game_free(game);
}
END_TEST

START_TEST(a_neutral_keeps_out_until_it_takes_a_side)
{
    ump_game *game = start_game(corps, NULL);
    expect_values(game, "Nassau", "side=Neutral");
    expect_refusal(game, "fire Nassau at Ligne range=4", "Nassau is neutral");
    expect_refusal(game, "fire 42nd at Nassau range=4", "Nassau is neutral");
    carry_out(game, "set Nassau side=British", "");
    carry_out(game, "fire Nassau at Ligne range=4", "1,1,1,1");
    expect_order(game, "set Nassau side=Dutch", "", "error", "British");
    expect_journal_to_hold(game);
    ump_game_free(game);
}
END_TEST

static const char *const rulesets[] = {"morschauser", "1870", "tucker", "1863", "grant", "crt"};

START_TEST(every_ruleset_takes_a_general)
{
    char scenario[400];
    (void)snprintf(scenario, sizeof scenario,
                   "{'format':1,'ruleset':'%s','sides':['Blue','Grey'],'units':["
                   "{'name':'Meade','side':'Blue','type':'general'},"
                   "{'name':'A','side':'Blue','strength':1%s},"
                   "{'name':'X','side':'Grey','strength':1%s}]}",
                   rulesets[_i], _i == 2 ? ",'type':'infantry'" : "",
                   _i == 2 ? ",'type':'infantry'" : "");
    ump_game *game = start_game(scenario, NULL);
    carry_out(game, "add Lee side=Grey type=general", "");
    carry_out(game, strcmp(rulesets[_i], "1863") == 0 ? "killed Lee" : "loss Lee 1", NULL);
    expect_values(game, "Lee", "state=eliminated");
    /* Morschauser's game ends with the loss of a command. */
    expect_values(game, NULL, _i == 0 ? "winner=Blue" : "winner=none");
    expect_journal_to_hold(game);
    ump_game_free(game);
}
END_TEST

START_TEST(an_order_to_a_formation_is_given_to_each_of_its_units)
{
    ump_game *game = start_game(corps, NULL);
    carry_out(game, "loss Picton 1", "");
    carry_out(game, "set Pack player=Bob", "");
    expect_values(game, "42nd", "strength=11 player=Bob");
    expect_values(game, "44th", "strength=11 player=Bob");
    expect_values(game, "28th", "strength=11 player=none");
    expect_values(game, "Guards", "strength=12");
    undo(game);
    undo(game);
    /* A 3 or a 4 is one casualty: two from the first unit, and one from the second. */
    carry_out(game, "fire Pack at Ligne range=3", "3,3,1,1,4,1,1,1");
    expect_values(game, "Ligne", "strength=9");
    expect_journal_to_hold(game);
    ump_game_free(game);
}
END_TEST

START_TEST(a_unit_that_may_not_act_with_its_formation_is_passed_over)
{
    ump_game *game = start_game(corps, NULL);
    carry_out(game, "fire 42nd at Ligne range=3", "1,1,1,1");
    expect_order(game, "fire Pack at Ligne range=3", "6,6,1,1", "resolved", "42nd is passed over");
    expect_values(game, "Ligne", "strength=8");
    expect_refusal(game, "fire Pack at Ligne range=3", "42nd");
    expect_journal_to_hold(game);
    ump_game_free(game);
}
END_TEST

START_TEST(a_value_or_a_key_may_be_in_quotes)
{
    ump_game *game = start_game(corps, NULL);
    carry_out(game, "set 28th parent=\"Picton > Pack\" \"player\"=Bob facings=\"dark blue\"", "");
    carry_out(game, "add 92nd side=British type=infantry brigade=Pack", "");
    carry_out(game, "note Pack shaken", "");
    expect_values(game, "28th", "parent=Pack player=Bob note=shaken");
    expect_values(game, "92nd", "parent=Pack note=shaken");
    json_t *position = shown(game);
    ck_assert_str_eq(text_at(position, "units.2.labels.facings"), "dark blue");
    json_decref(position);
    expect_journal_to_hold(game);
    ump_game_free(game);
}
END_TEST

START_TEST(a_split_shares_out_the_losses_so_far)
{
    ump_game *game = start_game(corps, NULL);
    carry_out(game, "set 44th strength=8", "");
    carry_out(game, "split 44th Flankers strength=2", "");
    /* A quarter of what is left takes a quarter of the 12. */
    expect_values(game, "Flankers", "strength=2 full=3 side=British weapon=smoothbore");
    expect_values(game, "44th", "strength=6 full=9");
    carry_out(game, "loss Pack 1", "");
    expect_values(game, "Flankers", "strength=1");
    carry_out(game, "split 28th Wing stands=1", "");
    expect_values(game, "Wing", "strength=3 full=3 stands=1");
    expect_values(game, "28th", "strength=9 full=9 stands=3");
    ump_game_free(game);
}
END_TEST

START_TEST(splitting_and_merging_make_and_lose_no_figure)
{
    int left = 2 + _i / 11;
    int part = 1 + _i % 11;
    char order[64];
    ump_game *game = start_game(corps, NULL);
    (void)snprintf(order, sizeof order, "set 44th strength=%d", left);
    carry_out(game, order, "");
    int strength = total(game, "strength");
    int full = total(game, "full");
    (void)snprintf(order, sizeof order, "split 44th Wing strength=%d", part);
    /* Nor may it make a stand. */
    bool is_fair = part < left && (part + 2) / 3 + (left - part + 2) / 3 == (left + 2) / 3;
    expect_order(game, order, "",
                 is_fair       ? "resolved"
                 : part < left ? "not_allowed"
                               : "error",
                 NULL);
    ck_assert(total(game, "strength") == strength && total(game, "full") == full);
    if (is_fair)
        carry_out(game, "merge Wing at 42nd", "");
    ck_assert(total(game, "strength") == strength && total(game, "full") == full);
    ump_game_free(game);
}
END_TEST

static const char *const changes[] = {
    "add Rifles side=British type=infantry weapon=rifled stands=2 parent=Kempt",
    "split 42nd Grenadiers strength=3",
    "rename 44th \"East Essex\"",
    "note Ligne out of \"ammunition\", for now",
    "note rain from turn 3",
    "merge Grenadiers at 28th",
    "set East-Essex facings=buff parent=Kempt",
    "add Grenadiers side=French type=infantry",
    "rename East-Essex 44th",
    "set Ligne side=Neutral",
};

START_TEST(undo_takes_back_each_change_to_an_army)
{
    char *before[LENGTH(changes)];
    ump_game *game = start_game(corps, NULL);
    for (int i = 0; i < LENGTH(changes); i++) {
        before[i] = state_hash(game);
        carry_out(game, changes[i], "");
        expect_journal_to_hold(game);
    }
    expect_values(game, "Rifles", "strength=6 full=6");
    expect_values(game, "28th", "strength=15 full=15");
    expect_values(game, "Grenadiers", "side=French strength=12");
    for (int i = LENGTH(changes) - 1; i >= 0; i--) {
        undo(game);
        expect_hash(game, before[i]);
        expect_journal_to_hold(game);
        free(before[i]);
    }
    expect_order(game, "loss Rifles 1", "", "error", "Rifles");
    ump_game_free(game);
}
END_TEST

START_TEST(notes_add_up_and_follow_a_merge)
{
    ump_game *game = start_game(corps, NULL);
    carry_out(game, "note 42nd colonel hit", "");
    carry_out(game, "note 44th short of powder", "");
    carry_out(game, "note it rains", "");
    carry_out(game, "merge 44th into 42nd", "");
    json_t *position = shown(game);
    ck_assert_str_eq(text_at(position, "units.0.note"), "colonel hit; short of powder");
    ck_assert_str_eq(text_at(position, "game.note"), "it rains");
    json_decref(position);
    carry_out(game, "set 42nd note=", "");
    expect_values(game, "42nd", "note=none");
    ump_game_free(game);
}
END_TEST

static const struct {
    const char *order, *status, *says;
} mistakes[] = {
    {"add Ligne side=French type=infantry", "error", "is already a unit called 'Ligne'"},
    {"add Rifles type=infantry", "error", "needs the side, as in side=British"},
    {"add Rifles side=British", "error", "Rifles needs its type"},
    {"add at side=British type=infantry", "error", "a unit"},
    {"add 95th Rifles side=British type=infantry", "error", "Put quotes round"},
    {"add Rifles side=British type=infantry wepon=rifled", "error", "weapon"},
    {"split 42nd Wing strength=12", "error", "give one from 1 to 11"},
    {"split 42nd Wing", "error", "the strength that is to go"},
    {"split 42nd Wing strength=3 full=9", "error", "makes and loses no figure"},
    {"split 42nd 44th strength=3", "error", "is already a unit called '44th'"},
    {"split Ney Aide strength=1", "not_allowed", "Ney is a general"},
    {"merge 42nd at Ligne", "not_allowed", "on different sides"},
    {"merge 42nd at Guards", "not_allowed", "Guards has not arrived"},
    {"merge 42nd at 42nd", "error", "42nd"},
    {"merge 42nd", "error", "needs two units"},
    {"rename 42nd LIGNE", "error", "is already a unit called 'Ligne'"},
    {"rename 42nd", "error", "Its form is: rename UNIT NAME"},
    {"note 42nd", "error", "needs the words"},
    {"set Ney side=Neutral", "error", "cannot be neutral"},
    {"fire Ney at 42nd range=2 anyway", "not_allowed", "Ney is a general"},
};

START_TEST(a_mistake_changes_nothing_and_says_why)
{
    ump_game *game = start_game(corps, NULL);
    expect_order(game, mistakes[_i].order, "", mistakes[_i].status, mistakes[_i].says);
    ump_game_free(game);
}
END_TEST

START_TEST(the_halves_of_a_unit_stand_side_by_side_on_a_table)
{
    ump_game *game = start_game(
        "{'format':1,'ruleset':'tucker','sides':['A','B'],'board':{'width':40,'height':40},"
        "'units':[" FOOT("Line", "A", ",'at':'20,30','width':8") "," FOOT("Foe", "B",
                                                                          ",'at':'20,5'") "]}",
        NULL);
    /* It faces north and covers 16 to 24. A quarter of that is 22 to 24. */
    carry_out(game, "split Line Right strength=3", "");
    expect_values(game, "Line", "at=19,30 width=6");
    expect_values(game, "Right", "at=23,30 width=2");
    ump_game_free(game);
}
END_TEST

START_TEST(a_game_from_release_one_takes_the_new_orders)
{
    char path[400];
    char order[400];
    (void)snprintf(path, sizeof path, SOURCE_DIR "/tests/release/format-1/%s.jsonl", rulesets[_i]);
    char *journal = read_file(path);
    ump_game *game = reopened(journal);
    json_t *position = shown(game);
    char *hash = state_hash(game);
    (void)snprintf(order, sizeof order, "rename \"%s\" Veterans",
                   text_at(position, "units.0.name"));
    carry_out(game, order, "");
    (void)snprintf(order, sizeof order, "add Staff type=general \"side=%s\" parent=Reserve",
                   text_at(position, "units.0.side"));
    carry_out(game, order, "");
    carry_out(game, "note Veterans from last week", "");
    ck_assert(strncmp(ump_game_journal(game), journal, strlen(journal)) == 0);

    ump_game *again = reopened(ump_game_journal(game));
    expect_values(again, "Staff", "parent=Reserve");
    for (int i = 0; i < 3; i++)
        undo(again);
    expect_hash(again, hash);
    free(hash);
    free(journal);
    json_decref(position);
    ump_game_free(again);
    ump_game_free(game);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_unit_that_has_not_arrived_neither_fires_nor_is_fired_at);
    tcase_add_test(tests, a_reinforcement_is_announced_as_its_turn_begins);
    tcase_add_test(tests, a_neutral_keeps_out_until_it_takes_a_side);
    tcase_add_loop_test(tests, every_ruleset_takes_a_general, 0, LENGTH(rulesets));
    tcase_add_test(tests, an_order_to_a_formation_is_given_to_each_of_its_units);
    tcase_add_test(tests, a_unit_that_may_not_act_with_its_formation_is_passed_over);
    tcase_add_test(tests, a_value_or_a_key_may_be_in_quotes);
    tcase_add_test(tests, a_split_shares_out_the_losses_so_far);
    tcase_add_loop_test(tests, splitting_and_merging_make_and_lose_no_figure, 0, 11 * 11);
    tcase_add_test(tests, undo_takes_back_each_change_to_an_army);
    tcase_add_test(tests, notes_add_up_and_follow_a_merge);
    tcase_add_loop_test(tests, a_mistake_changes_nothing_and_says_why, 0, LENGTH(mistakes));
    tcase_add_test(tests, the_halves_of_a_unit_stand_side_by_side_on_a_table);
    tcase_add_loop_test(tests, a_game_from_release_one_takes_the_new_orders, 0, LENGTH(rulesets));
}
