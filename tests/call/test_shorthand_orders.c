/* Orders in shorthand, their completion, and the words of their replies. */
#include "games.h"

#include <stdio.h>

#define FOOT(name, side) \
    "{'name':'" name "','side':'" side "','type':'infantry','weapon':'smoothbore'}"
#define ARMIES                                                                                     \
    "'sides':['Blue','Red'],'units':[" FOOT("95th Rifles", "Blue") "," FOOT("7", "Blue") "," FOOT( \
        "2nd Voltigeurs", "Red") "," FOOT("Guard", "Red") "]}"
#define VOLLEY "fire 95th at Guard range=4"

static ump_game *start(void)
{
    ump_game *game = start_game("{'format':1,'ruleset':'tucker'," ARMIES, NULL);
    carry_out(game, "set Guard \"parent=Old Corps > First Brigade\"", "");
    return game;
}

static const struct {
    const char *model, *typed, *order, *faces;
} guesses[] = {
    {NULL, "fire 95th at volt 6 3561", "fire 95th at \"2nd Voltigeurs\" range=6", "3561"},
    {NULL, "f 95t gua 6,5 3 5 6 1", "fire 95t at gua range=6.5", "3 5 6 1"},
    {NULL, "f 95t gua 3561", "fire 95t at gua", "3561"},
    {NULL, "f rif gua 6 -1 mov", "fire \"95th Rifles\" at gua moved range=6 modifier=-1", NULL},
    {NULL, "f 95t gua 6 2 35", "fire 95t at gua attackers=2 range=6", "35"},
    {NULL, "f 7 at first-brigade ran=3 anyway", "fire 7 at first-brigade range=3 anyway", NULL},
    {NULL, "art 95t gua 12 gra 4", "artillery 95t at gua shot=grape range=12", "4"},
    {NULL, "mor gua 5", "morale gua", "5"},
    {NULL, "n 5 5", "next", "5 5"},
    {NULL, "me 7 at Guard", "melee 7 at Guard", NULL},
    {NULL, "s Guard strength=3", "set Guard strength=3", NULL},
    {NULL, "l Guard 3", "loss Guard 3", NULL},
    {NULL, "no 3 5 6", "note 3 5 6", NULL},
    {NULL, "me 95t gua 333 33", "melee 95t at gua", "333 33"},
    {NULL, "me 95t gua 33 333", "melee 95t at gua attackers=33", "333"},
    {NULL, "me 95t gua 333 333 anyway", "melee 95t at gua anyway", "333 333 anyway"},
    {NULL, "melee Guard at 7 333111 111144", "melee Guard at 7", "333111 111144"},
    {NULL, "f 95t gua 6 3561 -1", "fire 95t at gua range=6 modifier=-1", "3561 -1"},
    {NULL, "f 95 2 12 56", "fire \"95th Rifles\" at \"2nd Voltigeurs\" range=12", "56"},
    {NULL, "f 95t corp 2", "fire 95t at \"Old Corps\" range=2", NULL},
    {NULL, "l 95 2", "loss \"95th Rifles\" 2", NULL},
    {NULL, "merge volt into gua", "merge \"2nd Voltigeurs\" into Guard", NULL},
    {NULL, "note 95t hold the wood", "note \"95th Rifles\" hold the wood", NULL},
    {NULL, "note 2nd colours lost", "note \"2nd Voltigeurs\" colours lost", NULL},
    {NULL, "note Rifles are wet", "note Rifles are wet", NULL},
    {NULL, "note 2 turns left", "note 2 turns left", NULL},
    {NULL, "note Old hands", "note Old hands", NULL},
    {VOLLEY " stands=2", "66", "fire 95th at Guard attackers=2 range=4", "66"},
    {VOLLEY, "12", "fire 95th at Guard range=12", NULL},
    {NULL, "zap 3", "zap 3", NULL},
    {VOLLEY, "", VOLLEY, NULL},
    {VOLLEY, "3561", VOLLEY, "3561"},
    {VOLLEY " modifier=1", "7 at 2nd 6", "fire 7 at 2nd modifier=1 range=6", NULL},
    {VOLLEY " stands=3", "attackers=2 anyway", "fire 95th at Guard range=4 attackers=2 anyway",
     NULL}};

START_TEST(shorthand_is_spelt_out)
{
    ump_game *game = start();
    const char *faces = "";
    char *order = ump_game_guess(game, guesses[_i].model, guesses[_i].typed, &faces, NULL);
    ck_assert_str_eq(order, guesses[_i].order);
    ck_assert_pstr_eq(faces, guesses[_i].faces);
    ump_free(order);
    ump_game_free(game);
}

/* Every order that can be listed is in full already. */
START_TEST(an_order_in_full_keeps_its_words)
{
    static const char *const scenarios[] = {"hedgerow", "tollhouse-road", "millers-run",
                                            "tanyard-ridge", "churchyard-wall"};
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game_options options = {sizeof options, scenarios[_i], .seed = 1};
    ump_game *game = ump_game_new(catalog, &options, NULL);
    json_t *shown = take_json(ump_game_render(game, UMP_JSON, NULL));
    for (size_t i = 0; i < json_array_size(json_at(shown, "legal")); i++) {
        const char *listed = text_at(json_array_get(json_at(shown, "legal"), i), "order");
        char *order = ump_game_guess(game, NULL, listed, &(const char *){NULL}, NULL);
        ck_assert_str_eq(order, listed);
        ump_free(order);
    }
    json_decref(shown);
    ump_game_free(game);
    ump_catalog_free(catalog);
}

static const char *const completions[][2] = {{"sp", "split\n"},
                                             {"fire 7 at F", "First-Brigade\n"},
                                             {"me 7 at Old", "Old-Corps\n"},
                                             {"loss 2", ""},
                                             {"add Levy side=r", "side=Red\n"},
                                             {"add Levy type=inf", "type=infantry\n"}};

START_TEST(completion_knows_formations_and_not_the_gone)
{
    ump_game *game = start();
    carry_out(game, "merge 2nd at Guard", "");
    char *offered = ump_game_complete(game, completions[_i][0], NULL);
    ck_assert_str_eq(offered, completions[_i][1]);
    ump_free(offered);
    ump_game_free(game);
}

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

START_TEST(replies_are_in_an_umpires_words)
{
    static const char *const keys[] = {"first_volley_gone", "name=", "role=", "full="};
    scratch_file("roster.csv", "name,side,type\nFoot,U,infantry\nRebels,C,infantry\n");
    scratch_file("lines", "help\nfire Foot at Rebels range=900 anyway\nfi foo reb 3 anyway\nundo\n"
                          "split Foot Wing strength=4\nrename Wing Flank\nmerge Flank at Foot\n"
                          "undo\nundo\nundo\n");
    expect_command("game new g.jsonl --scenario roster.csv --ruleset grant", 0, "Rebels");
    struct run run = run_umpire("game play g.jsonl <lines");
    ck_assert_int_eq(run.status, 0);
    ck_assert_int_eq(strncmp(run.out, "Type an order", 13), 0);
    ck_assert_int_eq(count_of(run.out, "900 inches"), 1);
    for (int i = 0; i < LENGTH(keys); i++)
        ck_assert_msg(!strstr(run.out, keys[i]), "%s is in:\n%s", keys[i], run.out);
    free_run(&run);
}

static const char *const sittings[][2] = {
    {"me 2e 28 33 333 anyway\nlog", "anyway dice 3,3,3,3,3"},
    {"me 28 2e 333 33 anyway\nlog", "anyway dice 3,3,3,3,3"},
    {"f 28 2e 8 345\namend 2 -1\nlog", "modifier=-1 dice 3,4,5"},
    {"f 28 2e 8 345\namend 2 mov 4 anyway\nlog", "moved range=4 anyway dice 3,4,5"},
    {"f 28 2e 8 345\namend 2 f 28 4e 3\nlog", "\"4e Léger\" range=3 dice 3,4,5"},
    {"f 28 2e 8 345\namend 2 dice 1,1,1\nlog", "range=8 dice 1,1,1"},
    {"f 28 léger 8", "'léger'. It may be any of: 2e Léger, 4e Léger\n"},
    {"f 28 Husars 8", "Did you mean '7th Hussars'?\n"},
    {"set wood=Allied\nlog", "set \"Bossu Wood=Allied\""},
    {"help split", "split UNIT"},
    {"help mel", "melee UNIT at UNIT [attackers=N] [defenders=N]\n  Fight a melee\n"},
    {"brief\nskip mel", "Turn 1, Allied: melee"},
    {"f 28 2e 8 345\nskip melee", "something is due"},
    {"skip mov", "Choose from: move, defensive-fire"},
    {"skip orders", "finds no orders phase"}};

START_TEST(the_prompt_takes_what_an_umpire_types)
{
    scratch_file(
        "roster.csv",
        "name,side,type,weapon,stands\n28th Foot,Allied,infantry,rifled,3\n"
        "A,Allied,infantry,,1\nB,Allied,infantry,,1\nC,Allied,infantry,,1\nD,Allied,infantry,,1\n"
        "E,Allied,infantry,,1\n7th Hussars,French,infantry,,1\n"
        "2e Léger,French,infantry,rifled,2\n4e Léger,French,infantry,rifled,2\n");
    scratch_file("field.json", "{\"format\":1,\"ruleset\":\"tucker\",\"units\":\"roster.csv\","
                               "\"objectives\":[{\"name\":\"Bossu Wood\"}]}");
    scratch_file("lines", sittings[_i][0]);
    (void)remove("field.jsonl");
    expect_command("game new field.jsonl --scenario field.json", 0, "28th");
    struct run run = run_umpire("game play field.jsonl <lines");
    assert_contains(run.status ? run.err : run.out, sittings[_i][1]);
    free_run(&run);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, shorthand_is_spelt_out, 0, LENGTH(guesses));
    tcase_add_loop_test(tests, an_order_in_full_keeps_its_words, 0, 5);
    tcase_add_loop_test(tests, completion_knows_formations_and_not_the_gone, 0,
                        LENGTH(completions));
    tcase_add_loop_test(tests, the_prompt_takes_what_an_umpire_types, 0, LENGTH(sittings));
    tcase_add_test(tests, replies_are_in_an_umpires_words);
}
