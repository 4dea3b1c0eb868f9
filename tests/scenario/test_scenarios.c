/* Reading a scenario: faults in its board, units or position, and what makes two the same. */
#include "games.h"

#include <stdio.h>

#define UNIT(name, more) "{'name':'" name "','side':'Blue'" more "}"
#define AT(place) ",'at':'" place "'"
#define FOOT ",'type':'infantry'"
#define ONE UNIT("A", "")
#define GRID "'width':9,'height':9"
#define HEXES GRID ",'stagger':'odd-low'"
#define TABLE "'width':20,'height':20"

static const struct {
    const char *ruleset, *board, *units, *fault;
} faults[] = {
    {"crt", GRID, ONE, "board: is not used by this ruleset"},
    {"1870", "'width':9", ONE, "board.height"},
    {"1863", GRID, ONE, "needs its \"stagger\""},
    {"1863", HEXES ",'labels':'letters'", ONE, "AA-BB, AA-AB"},
    {"1870", GRID ",'labels':'AA-BB'", ONE, "board.labels: is only for a board of hexes"},
    {"1863", HEXES ",'labels':'AA-BB','terrain':{'woods':['A1:J2']}", ONE, "from A1 to I9"},
    {"1870", GRID ",'terrain':{'woods':'a1'}", ONE, "terrain.woods: must be a list"},
    {"1870", GRID ",'terrain':{'wall':['a1/b2']}", ONE, "two cells that share a side"},
    {"1870", GRID ",'terrain':{'wall':['a1/z2']}", ONE, "z2"},
    {"grant", TABLE ",'terrain':{'woods':['1,1:1,5']}", ONE, "has no area"},
    {"grant", TABLE ",'levels':{'1':['1,1:5,5']}", ONE, "on a grid"},
    {"1863", HEXES ",'levels':{'high':['0101']}", ONE, "levels.high: must be a level"},
    {"1863", HEXES ",'sites':[{'kind':'entrance','at':'0101'}]", ONE,
     "needs a \"kind\", a \"side\""},
    {"1863", HEXES ",'sites':[{'kind':'entrance','side':'Blue','at':'1010'}]", ONE, "1010"},

    {"grant", NULL, "5", "must be an object"},
    {"grant", NULL, UNIT(" ", ""), "must have a name"},
    {"grant", NULL, UNIT("at", ""), "a word of orders"},
    {"grant", NULL, ONE "," ONE, "same name as an earlier unit: 'A'"},
    {"grant", NULL, "{'name':'A'}", "needs a \"side\""},
    {"tucker", NULL, ONE, "needs its \"type\": one of: infantry"},
    {"crt", NULL, ONE, "A needs a strength"},
    {"grant", NULL, UNIT("A", ",'strength':9,'full':8"), "A has a strength of 9, but is full at 8"},
    {"grant", NULL, UNIT("A", ",'strength':9,'state':'eliminated'"), "if, and only if"},

    {"morschauser", GRID, UNIT("A", AT("a1") ",'facing':'ne'"), "along a rank or file (2.3)"},
    {"morschauser", GRID, UNIT("A", AT("a1") ",'full':2"), "must have a strength of 1"},
    {"morschauser", GRID, UNIT("A", AT("a1")) "," UNIT("B", AT("a1")),
     "A and B share a square (2.6)"},
    {"1870", GRID, UNIT("A", AT("a1") ",'trays':5"), "holds 4 items, not 5"},
    {"1870", GRID, UNIT("A", AT("a1") ",'facing':'ne'"), "must face a side of its sector"},
    {"1870", GRID, UNIT("A", ",'type':'cavalry','formation':'column'"),
     "always in line (Marching formation)"},
    {"1870", GRID,
     UNIT("A", AT("a1") ",'trays':1") "," UNIT("B", AT("a1") ",'trays':1,'facing':'east'"),
     "share a sector, and so a facing"},
    {"1863", HEXES, UNIT("A", ",'marker':'in-reserve'"), "cannot be marked IN RESERVE (9.4)"},
    {"1863", HEXES, UNIT("A", AT("0101")) ",{'name':'X','side':'Red','at':'0101'}",
     "both sides are in 0101 (House rule)"},
    {"1863", HEXES, UNIT("A", AT("0101")) "," UNIT("B", AT("0101")) "," UNIT("C", AT("0101")),
     "0101 is over the stacking limit"},
    {"tucker", TABLE, UNIT("A", FOOT ",'stands':14"), "A is too large for the table"},
    {"tucker", TABLE, UNIT("A", FOOT AT("9,9")) "," UNIT("B", FOOT AT("14,9")), "A and B overlap"},
    {"grant", TABLE, UNIT("A", AT("9,9")) "," UNIT("B", AT("9,10")), "A and B overlap"},
};

START_TEST(the_fault_is_named_and_no_game_starts)
{
    char board[256] = "";
    char text[1024];
    if (faults[_i].board)
        (void)snprintf(board, sizeof board, "'board':{%s},", faults[_i].board);
    (void)snprintf(text, sizeof text,
                   "{'format':1,'ruleset':'%s','sides':['Blue','Red'],%s'units':[%s]}",
                   faults[_i].ruleset, board, faults[_i].units);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';

    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(&error);
    ump_game_options options = {
        .size = sizeof options, .scenario = "mine.json", .text = text, .text_size = strlen(text)};
    ck_assert_ptr_null(ump_game_new(catalog, &options, &error));
    ck_assert_ptr_nonnull(error);
    char said[1024];
    (void)snprintf(said, sizeof said, "%s: %s", ump_error_where(error), ump_error_message(error));
    assert_contains(said, "mine.json");
    assert_contains(said, faults[_i].fault);
    ump_error_free(error);
    ump_catalog_free(catalog);
}
END_TEST

static json_t *hash_with(const char *terrain)
{
    char scenario[512];
    (void)snprintf(
        scenario, sizeof scenario,
        "{'format':1,'ruleset':'1870','sides':['Blue','Red'],'board':{" GRID
        ",'terrain':{%s}},'units':[" UNIT("A", AT("a1") FOOT ",'weapon':'chassepot'") "]}",
        terrain);
    ump_game *game = start_game(scenario, NULL);
    json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
    json_t *hash = json_incref(json_at(shown, "state_hash"));
    json_decref(shown);
    ump_game_free(game);
    return hash;
}

static const struct {
    const char *terrain;
    bool same;
} spellings[] = {{"'wall':['B2/B1'],'woods':['c4','C3']", true},
                 {"'woods':['c3:c5'],'wall':['b1/b2']", false},
                 {"'hill':['c3:c4'],'wall':['b1/b2']", false},
                 {"'woods':['c3:c4'],'wall':['b2/b3']", false}};

START_TEST(the_hash_follows_the_map_and_not_its_spelling)
{
    json_t *first = hash_with("'woods':['c3:c4'],'wall':['b1/b2']");
    json_t *second = hash_with(spellings[_i].terrain);
    ck_assert_int_eq(json_equal(first, second), spellings[_i].same);
    json_decref(first);
    json_decref(second);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_fault_is_named_and_no_game_starts, 0, LENGTH(faults));
    tcase_add_loop_test(tests, the_hash_follows_the_map_and_not_its_spelling, 0, LENGTH(spellings));
}
