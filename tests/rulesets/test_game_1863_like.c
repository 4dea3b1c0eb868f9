/* A game of 1863 in which every type is an exact copy of ours plays as it does with our own. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

static const char copies[] =
    "{\"format\": 1, \"ruleset\": \"1863\", \"add\": {\"units\": {"
    "\"rifles\": {\"like\": \"artillery\"}, \"zouaves\": {\"like\": \"infantry\"},"
    "\"hussars\": {\"like\": \"cavalry\"}}}}";

static const char scenario[] =
    "{'format':1,'ruleset':'1863','sides':['Blue','Grey'],'turns':6,%s'units':["
    "{'name':'L','side':'Blue','type':'leader'%s},{'name':'A','side':'Blue','type':'%s'%s},"
    "{'name':'B','side':'Blue','type':'%s'%s},{'name':'C','side':'Blue','type':'%s'%s},"
    "{'name':'X','side':'Grey','type':'%s'%s},{'name':'Y','side':'Grey','type':'%s'%s},"
    "{'name':'Z','side':'Grey','type':'%s'%s}]}";

/* Each of these is open to one type only, or treats the types differently. */
static const char *const roster_orders[] = {
    "screen B", "next", "fire C at X range=3 --dice 4",       "fire A at Y --dice 6",
    "next",     "next", "melee A at Z defender_state=routed", "next"};

static void run(const char *arguments)
{
    struct run ran = run_umpire(arguments);
    ck_assert_msg(ran.status == 0, "%s: %s%s", arguments, ran.out, ran.err);
    free_run(&ran);
}

/* Each order of a game, with its effects. */
static json_t *play(const char *const types[3], bool has_board, int seed)
{
    const char *blue = has_board ? ",'at':'0409'" : "";
    const char *grey = has_board ? ",'at':'0402'" : "";
    char text[1024];
    (void)snprintf(text, sizeof text, scenario,
                   has_board ? "'board':{'width':8,'height':10,'stagger':'even-low'}," : "", blue,
                   types[0], blue, types[1], has_board ? ",'at':'0209'" : "", types[2], blue,
                   types[0], grey, types[1], has_board ? ",'at':'0602'" : "", types[2], grey);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    scratch_file("scenario.json", text);
    (void)remove("game.jsonl");
    (void)snprintf(text, sizeof text,
                   "game new game.jsonl --scenario scenario.json --variant %s --seed %d",
                   scratch_file("copies.json", copies), seed);
    run(text);
    if (has_board)
        run("game auto game.jsonl");
    for (int i = 0; !has_board && i < LENGTH(roster_orders); i++) {
        (void)snprintf(text, sizeof text, "game order game.jsonl %s", roster_orders[i]);
        run(text);
    }
    char *journal = read_file("game.jsonl");
    json_t *lines = json_array();
    for (char *at = strtok(strchr(journal, '\n'), "\n"); at; at = strtok(NULL, "\n")) {
        json_t *line = parse_json(at);
        json_array_append_new(lines,
                              json_pack("[OO]", json_at(line, "order"), json_at(line, "effects")));
        json_decref(line);
    }
    free(journal);
    return lines;
}

START_TEST(copies_play_as_their_models_do)
{
    json_t *ours = play((const char *[]){"infantry", "cavalry", "artillery"}, _i > 0, _i);
    json_t *theirs = play((const char *[]){"zouaves", "hussars", "rifles"}, _i > 0, _i);
    ck_assert_uint_gt(json_array_size(ours), LENGTH(roster_orders) - 1);
    ck_assert(json_equal(ours, theirs));
    json_decref(ours);
    json_decref(theirs);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, copies_play_as_their_models_do, 0, 6);
}
