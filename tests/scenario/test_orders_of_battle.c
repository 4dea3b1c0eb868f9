/* Rosters with formations, players, generals, neutrals and columns of the club's own. */
#include "games.h"

#include "scenario/roster.h"

#include <stdio.h>

static ump_game *try_game(const char *ruleset, const char *text, ump_error **error)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game_options options = {sizeof options, "mine", text, strlen(text), .ruleset = ruleset};
    ump_game *game = ump_game_new(catalog, &options, error);
    ump_catalog_free(catalog);
    return game;
}

static const char *text_or_none(const json_t *json, const char *path)
{
    return json_at(json, path) ? text_at(json, path) : "";
}

/* A ruleset, a roster, a field of a unit, that field of each unit, and part of the notice. */
static const struct {
    const char *ruleset, *roster, *field, *found, *notice;
} rosters[] = {
    {"crt",
     "name,side,strength,brigade,corps\nA,Blue,1,2nd,I\nB,Blue,1,2nd,I\nC,Blue,1,,I\nD,Red,1\n",
     "path", "A=I Corps > 2nd Brigade|B=I Corps > 2nd Brigade|C=I Corps|D=|", NULL},
    {"crt",
     "side,division,brigade,name,strength\nBlue,Hill,Pack,A,1\n,,,B,1\n,Cole,,C,1\n,,Ross,D,1\n"
     ",,none,E,1\nRed,,,F,1\n",
     "path", "A=Hill > Pack|B=Hill > Pack|C=Cole|D=Cole > Ross|E=Cole|F=|", "line 3: a formation"},
    {"crt", "side,brigade,name,strength\nBlue\n,Pack\n,,A,1\nRed\n,,B,1\n", "path", "A=Pack|B=|",
     "written once"},
    {"crt", "side,army,regiment,strength\nBlue,North,A,1\nRed,South,B,1\n", "path",
     "A=North|B=South|", NULL},
    {"crt",
     "name,side,parent,strength\nA,Blue,left,1\nLeft,Blue,Host,\nHost,Blue\nB,Blue,Left,1\n"
     "C,Red,Left,1\n",
     "path", "A=Host > left|B=Host > left|C=left|", NULL},
    {"crt",
     "name,side,parent,strength\nX,Blue\n1st,,X\nA,,1st,1\nY,Blue\n1st,,Y\nB,,1st,1\nC,Red,,1\n",
     "path", "A=X > 1st|B=Y > 1st|C=|", NULL},
    {"crt", "name,side,parent,strength\nX,Blue\nY,Red\nA,,X,1\nB,,Y,1\n", "side", "A=Blue|B=Red|",
     NULL},
    {"crt", "name,side,parent,strength\nX,Blue,,2\nA,Blue,X,2\nB,Red,P>Q,1\n", "parent", "A=X|B=Q|",
     "line 2: 'X' is a formation"},
    {"crt", "name,side,parent,strength,type\nNey,Blue,,,general\nA,Blue,Ney,2\nB,Red,,1\n", "path",
     "Ney=Ney|A=Ney|B=|", "'type'"},
    {"crt",
     "name,side,parent,player,strength\nX,Blue,,Ann\nA,Blue,X,,2\nB,Blue,X,Bob,2\nC,Red,,,1\n",
     "player", "A=Ann|B=Bob|C=|", NULL},
    {"tucker",
     "name,side,type\nI Corps\nLight Brigade\nA,Blue,infantry\nHeavy Brigade\nB,Blue,infantry\n"
     "Reserve\nC,Blue,infantry\nD,Red,infantry\n",
     "path", "A=I Corps > Light Brigade|B=I Corps > Heavy Brigade|C=Reserve|D=|", "as headings"},
    {"grant", "name,side,type\nIron Brigade,Blue\nA,Blue,cavalry\nB,Red,cavalry\n", "path",
     "Iron Brigade=|A=|B=|", "Is it a heading?"},
    {"grant", "name,side\nA,Blue\nB\nC,Red\nD\n", "side", "A=Blue|B=Blue|C=Red|D=Red|", NULL},
    {"crt", "name,side,strength\nA,Blue,1\nB,Blue,1\nC,,1\nD,Red,1\n", "side",
     "A=Blue|B=Blue|C=Blue|D=Red|", "line 4: has no side"},
    {"crt", "name,side,strength\nA,neutral,1\nB,Blue,1\nC,Red,1\n", "role", "A=neutral|B=|C=|",
     NULL},
    {"crt", "name,side,strength\nA,Neutral,1\nB,Blue,1\n", "role", "A=|B=|", NULL},
    {"crt", "name,side,strength\nM,Blue,1\nM 2,Blue,1\nM,Red,1\n", "side",
     "M 1=Blue|M 2=Blue|M 3=Red|", "line 2: 2 units are called 'M'"},
    {"crt", "name,side,strength,size\nA,Blue,1,big\nB,Red,1\n", "labels.size", "A=big|B=|",
     "'size'"},
    {"crt", "name,side,strength,label: fuel\nA,Blue,1,low\nB,Red,1\n", "labels.fuel", "A=low|B=|",
     NULL},
    {"1863", "name,side,commander\nA,Blue,Hood\nB,Red\n", "labels.commander", "A=Hood|B=|",
     "labels"},
    {"tucker", "name,side,type,formation\nA,Blue,infantry,line\nB,Red,infantry\n",
     "labels.formation", "A=line|B=|", "labels"},
    {"grant", "name,side,formation,brigade\nA,Blue,column,X\nB,Red\n", "formation",
     "A=column|B=line|", NULL},
    {"grant", "name,notes,side\nA,wet,Blue\nB,,Red\n", "note", "A=wet|B=|", NULL},
};

START_TEST(an_order_of_battle_is_read_as_it_is_meant)
{
    ump_error *error = NULL;
    ump_game *game = try_game(rosters[_i].ruleset, rosters[_i].roster, &error);
    ck_assert_msg(game, "%s", ump_error_render(error, UMP_TEXT));
    json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
    json_t *units = json_at(shown, "units");
    char found[300] = "";
    for (size_t i = 0; i < json_array_size(units); i++)
        (void)snprintf(found + strlen(found), sizeof found - strlen(found), "%s=%s|",
                       text_at(json_array_get(units, i), "name"),
                       text_or_none(json_array_get(units, i), rosters[_i].field));
    ck_assert_str_eq(found, rosters[_i].found);
    if (rosters[_i].notice)
        assert_contains(text_at(shown, "warning"), rosters[_i].notice);
    else
        ck_assert_pstr_eq(ump_game_warning(game), NULL);
    json_decref(shown);
    ump_game_free(game);
}

START_TEST(an_arrival_is_written_in_any_usual_way)
{
    ump_game *game = try_game("crt",
                              "name,side,strength,parent,arrival\nA,Blue,1,,3\nB,Blue,1,,Turn 3\n"
                              "X,Blue,,,T3\nC,Blue,1,X\nD,Red,1,,start\nE,Red,1,,reserve\n",
                              NULL);
    expect_values(game, "A", "arrives=3");
    expect_values(game, "B", "arrives=3");
    expect_values(game, "C", "arrives=3");
    expect_values(game, "D", "arrives=none");
    expect_values(game, "E", "arrives=later");
    ump_game_free(game);
}

/* A roster for crt, and the place and the cause of its fault. */
static const char *const bad_rosters[][3] = {
    {"name,side,strenght\nA,Blue,1\n", "line 1, cell 3", "Did you mean 'strength'"},
    {"name,side,Strength (men)\nA,Blue,1\n", "line 1, cell 3", "Did you mean 'strength'"},
    {"name,side,strength,brigde\nA,Blue,1,X\n", "line 1, cell 4", "Did you mean 'brigade'"},
    {"name,side,strength,\nA,Blue,1,X\n", "line 1, cell 4", "no heading"},
    {"name,side,cost,Cost\nA,Blue,1,2\n", "line 1, cell 4", "repeats"},
    {"name,side,strength,arrives\nA,Blue,1,noon\nB,Red,1\n", "line 2, cell 4", "noon"},
    {"name,side,parent\nX,Blue,Y\nY,Blue,X\n", "line 2", "circle"},
    {"name,side,strength\nA,Blue,1\nB,Red,1\nC,Green,1\n", "line 4, cell 2", "'Neutral'"},
    {"name,side,strength\nA,Blue,1\nB,Red,1\nC,Red,1\nPrinted today\n", "line 5", "has no side"},
    {"name,side,strength,type\nA,Blue,1\nB,Red,1\nC,Neutral,1,general\n", "line 4", "neutral"},
    {"name,side,strength,brigade\nA,Blue,1\n,Red,1,X\n", "line 3, cell 1", "name"}};

START_TEST(a_bad_order_of_battle_names_its_line_and_cause)
{
    ump_error *error = NULL;
    ck_assert_ptr_null(try_game("crt", bad_rosters[_i][0], &error));
    assert_contains(ump_error_where(error), bad_rosters[_i][1]);
    assert_contains(ump_error_message(error), bad_rosters[_i][2]);
    ump_error_free(error);
}

static const char *const suggestions[][2] = {
    {"name,side,type,stands\nA,Blue,infantry,4\nB,Red,infantry\n", "tucker"},
    {"name,side,weapon\nA,Blue,chassepot\nB,Red\n", "1870"},
    {"name,side,type\nA,Blue,line-infantry\nB,Red\n", "morschauser"},
    {"name,side,type\nA,Blue,infantry\nB,Red,infantry\n", NULL},
    {"name,side,strength\nA,Blue,3\nB,Red,4\n", NULL},
    {"", NULL}};

START_TEST(a_ruleset_is_suggested_only_if_one_fits_best)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ck_assert_pstr_eq(ump_suggest_ruleset(catalog, "mine", suggestions[_i][0]), suggestions[_i][1]);
    ump_catalog_free(catalog);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_order_of_battle_is_read_as_it_is_meant, 0, LENGTH(rosters));
    tcase_add_test(tests, an_arrival_is_written_in_any_usual_way);
    tcase_add_loop_test(tests, a_bad_order_of_battle_names_its_line_and_cause, 0,
                        LENGTH(bad_rosters));
    tcase_add_loop_test(tests, a_ruleset_is_suggested_only_if_one_fits_best, 0,
                        LENGTH(suggestions));
}
