/* Each of the library's allocations fails in turn. The reply must then be the right one or "out of
 * memory", and nothing may leak. The JSON call is the way in, since it reaches every feature. */
#include "allocator.h"
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <umpire/ruleset.h>

#define FIRE "'ruleset':'tucker','request':'fire weapon=rifled attackers=2 range=7.5'"
#define FIGHT "'ruleset':'tucker','request':'firefight attackers=2 defenders=1'"
#define CHART "'d6,1:1,2:1\\n1-2,AR,DR\\n3-6,-,D1\\n'"
#define CLUB                                                                               \
    "{'format':1,'name':'club','set':{'units.infantry.move':8},'add':{'weapons':{'pistol'" \
    ":{'like':'carbine'}}}}"
#define SWEEP "'call':'compare'," FIRE ",'against':[{'name':'x','set':{'casualty.unit':'stand'}}]"
#define DIFF                                                                                      \
    "'call':'diff','ruleset':'tucker','action':'morale','against':{'set':{'morale.routed_up_to':" \
    "1}}"
#define CHAINED                                                                          \
    "'ruleset':'crt','charts':{'results':'fire,both\\nd6,1-2,3+\\nNear,4,3\\nFar,6,5\\n" \
    "legend,defender_losses,then\\nHit,1,Fate\\nmodifiers,modifier\\ntown,-1',"          \
    "'results.Fate':'d6,Fate\\n1-6,Hit\\nlegend,defender_state\\nHit,retreats d3'}}"
#define ROSTER                                                                             \
    "{'call':'game.new','ruleset':'tucker','seed':1,'path':'game.jsonl','variants':[" CLUB \
    "],'text':'name,side,type,weapon\\nA,Red,infantry,rifled\\nB,Blue,infantry,pistol\\n'}"
#define VOLLEY "{'call':'game.order','game':1,'order':'fire A at B range=4'}"
#define ORDER(text) "{'call':'game.order','game':1,'order':'" text "'}"
#define SCENARIO(name) "{'call':'game.new','seed':1,'scenario':'" name "'}"
#define BATTLES \
    "'scenario':'duel.json','seed':1,'games':2,'players':{'Red':'simple','Blue':'simple'}"
#define AUTO "{'call':'game.auto','game':1,'orders':2}"

static const char duel[] =
    "{\"format\":1,\"ruleset\":\"tucker\",\"sides\":[\"Red\",\"Blue\"],"
    "\"board\":{\"width\":12,\"height\":12,\"terrain\":{\"woods\":[\"0,0:1,1\"]}},\"units\":["
    "{\"name\":\"A\",\"side\":\"Red\",\"type\":\"infantry\",\"weapon\":\"rifled\",\"at\":\"6,9\"},"
    "{\"name\":\"B\",\"side\":\"Blue\",\"type\":\"infantry\",\"weapon\":\"rifled\",\"at\":\"6,3\"}]"
    "}";

/* The allocations of each script's last call are the ones that fail. ' stands for ". */
static const char *const questions[][4] = {
    {"{'call':'describe','ruleset':'1863'}"},
    {"{'call':'describe','ruleset':'tucker','action':'fire','format':'text'}"},
    {"{'id':1,'call':'resolve'," FIRE ",'dice':[3,5,1]}"},
    {"{'call':'resolve'," FIRE ",'dice':'3','format':'text'}"},
    {"{'call':'resolve'," FIRE ",'seed':1,'format':'text','variants':['house-modifiers']}"},
    {"{'call':'resolve','ruleset':'tucker','request':'fire weapon=rifle attackers=-1'}"},
    {"{'call':'resolve','ruleset':'tucker','request':'artillery shot=shell range=20',"
     "'strict':true}"},
    {"{'call':'resolve','ruleset':'1870','action':'fire','seed':1,'params':{'weapon':'chassepot',"
     "'attackers':2,'range':1,'cover':['woods','hill']}}"},
    {"{'call':'resolve','ruleset':'crt','request':'combat attackers=3 defenders=2 right=1',"
     "'seed':1,'charts':{'results':" CHART "}}"},
    {"{'call':'odds'," FIRE "}"},
    {"{'call':'odds'," FIRE ",'format':'text'}"},
    {"{'call':'odds'," FIRE ",'format':'csv','simulate':50,'seed':1}"},
    {"{'call':'odds'," FIGHT ",'finish':true,'format':'html'}"},
    {"{'call':'odds'," FIGHT ",'finish':true,'rounds':2,'format':'text'}"},
    {"{'call':'odds'," FIGHT ",'finish':true,'simulate':20,'seed':1}"},
    {"{'call':'odds','ruleset':'grant','request':'melee attacker=cavalry defender=infantry "
     "attackers=2 defenders=2'}"},
    {"{" SWEEP ",'vary':['modifier=0..1']}"},
    {"{" SWEEP ",'vary':['modifier=0..1'],'format':'text'}"},
    {"{" SWEEP ",'vary':['modifier=0..1'],'format':'csv'}"},
    {"{" SWEEP ",'vary':['modifier=0,1','attacker_strength=3,6'],'format':'html'}"},
    {"{'call':'compare'," FIRE ",'against':['attackers=2','casualty.unit=stand','tucker']}"},
    {"{" SWEEP ",'vary':['modifier=0..2'],'first_point':1,'points':1,'format':'text'}"},
    {"{" SWEEP ",'vary':['modifier=0,x']}"},
    {"{'call':'compare','ruleset':'morschauser','request':'firefight attackers=1 defenders=1',"
     "'finish':true,'against':[{'params':{'attackers':1500,'defenders':1500}}]}"},
    {"{'call':'compare','ruleset':'morschauser','request':'fire unit=line-infantry range=1',"
     "'vary':['attackers=1,1000000'],'or_simulate':1,'seed':1,'format':'html'}"},
    {"{'call':'solve','ruleset':'1870','request':'firefight attackers=1 defenders=1',"
     "'for':'range=1,4','format':'html'}"},
    {"{'call':'solve'," FIRE ",'for':'casualty.unit','target':4,'format':'text'}"},
    {"{'call':'solve'," FIRE ",'for':'modifier=-1,1','target':3.5,'format':'csv'}"},
    {"{'call':'rank'," FIRE ",'only':'casualty.unit,long_range','format':'text'}"},
    {"{'call':'rank'," FIRE ",'only':'weapons.x'}"},
    {"{'call':'compare'," FIRE ",'against':['1870 fire weapon=chassepot attackers=1 range=1'],"
     "'format':'text'}"},
    {"{" DIFF "}"},
    {"{" DIFF ",'format':'text'}"},
    {"{" DIFF ",'format':'html'}"},
    {"{'call':'rules','ruleset':'crt'}"},
    {"{'call':'rules','ruleset':'tucker','variants':[" CLUB "],'format':'text'}"},
    {"{'call':'rules','ruleset':'crt','format':'html'}"},
    {"{'call':'schema','ruleset':'tucker'}"},
    {"{'call':'chart','ruleset':'crt','slot':'results'}"},
    {"{'call':'chart','ruleset':'tucker','slot':'weapons','charts':{'weapons':'weapons,short,long"
     "\\ncarbine,2,4\\nsmoothbore,4,8\\nrifled,9,18\\n'}}"},
    {"{'call':'check','ruleset':'crt','slot':'results','text':" CHART "}"},
    {"{'call':'check','ruleset':'crt','slot':'results','text':'d6,1:1\\n1-2,AR\\n2-5,DR\\n'}"},
    {"{'call':'resolve','request':'combat attackers=3 defenders=2 town "
     "line=Far','dice':[6,4,4,1,1]," CHAINED},
    {"{'call':'chart','slot':'results'," CHAINED},
    {"{'call':'rules','format':'text'," CHAINED},
    {"{'call':'check','ruleset':'crt','text':'| 1:1 | Die |\\n|-|-|\\n| a | 1-6 |\\nSo, it ends'}"},
    {"{'call':'batch','ruleset':'tucker','action':'move','seed':1,'text':'unit\\nx\\ninfantry\\n'"
     "}"},
    {"{'call':'game.template','ruleset':'tucker'}"},
    {ROSTER, "{'call':'game.order','game':1,'order':'fire A at B range=4','odds':true}"},
    {ROSTER, VOLLEY, "{'call':'game.verify','game':1,'set':{'casualty.unit':'stand'}}"},
    {ROSTER, VOLLEY, "{'call':'game.show','game':1,'format':'text'}"},
    {ROSTER, VOLLEY, "{'call':'game.report','game':1,'format':'html'}"},
    {SCENARIO("tanyard-ridge"), "{'call':'game.show','game':1,'format':'svg'}"},
    {SCENARIO("hedgerow"), "{'call':'game.legal','game':1,'unit':'A1','format':'text'}"},
    {SCENARIO("hedgerow"), "{'call':'game.position','game':1}"},
    {SCENARIO("hedgerow"), "{'call':'game.sight','game':1,'from':'A1','to':'3,3'}"},
    {SCENARIO("tollhouse-road"), "{'call':'game.show','game':1,'format':'text'}"},
    {"{'call':'compare','ruleset':'crt','request':'combat attackers=2 "
     "defenders=1','vary':['legend.D1.defender_losses=1,2']}"},
};

/* These change the context or a game, so each failure needs a fresh one. */
static const char *const changes[][5] = {
    {ROSTER},
    {ROSTER, VOLLEY},
    {ROSTER, "{'call':'game.order','game':1,'order':'set B strength=3','format':'text'}"},
    {ROSTER, VOLLEY, "{'call':'game.order','game':1,'order':'next'}"},
    {ROSTER, VOLLEY, "{'call':'game.undo','game':1}"},
    {ROSTER, VOLLEY, "{'call':'game.amend','game':1,'line':2,'order':'rename A C'}"},
    {ROSTER, VOLLEY, "{'call':'game.order','game':1,'order':'note B hurt'}",
     "{'call':'game.amend','game':1,'line':2,'order':'loss B 1'}"},
    {ROSTER, VOLLEY, "{'call':'game.order','game':1,'order':'note B hurt'}",
     "{'call':'game.amend','game':1,'line':2,'order':'rename B C'}"},
    {ROSTER, VOLLEY, "{'call':'game.undo','game':1}", "{'call':'game.redo','game':1}"},
    {ROSTER, "{'call':'game.skip','game':1}"},
    {ROSTER, VOLLEY, "{'call':'game.log','game':1}"},
    {ROSTER, VOLLEY, "{'call':'game.open','path':'game.jsonl'}"},
    {ROSTER, ORDER("add C side=Red type=infantry parent=Reserve arrives=1")},
    {ROSTER, ORDER("split A C strength=3 player=Ann")},
    {ROSTER, ORDER("split A C strength=3 note=tired"), ORDER("merge C at A")},
    {ROSTER, ORDER("set A parent=Guard"), ORDER("fire Guard at B range=4")},
    {ROSTER, ORDER("note it rains")},
    {ROSTER, ORDER("rename A C"), "{'call':'game.undo','game':1}"},
    {ROSTER, ORDER("split A C strength=3 note=tired"), "{'call':'game.open','path':'game.jsonl'}"},
    {"{'call':'chart','ruleset':'crt','slot':'results','charts':{'results':" CHART "}}"},
    {"{'call':'describe','ruleset':'tucker','variants':['house-modifiers'],'strict':true}"},
    {"{'call':'describe','ruleset':'tucker','variants':['automatic-modifiers']}"},
    {SCENARIO("duel.json")},
    {SCENARIO("duel.json"), AUTO},
    {SCENARIO("duel.json"), ORDER("hide B"), ORDER("move A to 6,3")},
    {SCENARIO("duel.json"), ORDER("hide B marker"), "{'call':'game.show','game':1,'side':'Red'}"},
    {ROSTER, ORDER("write Red hold"), "{'call':'game.position','game':1,'side':'Red'}"},
    {ROSTER, VOLLEY, "{'call':'game.report','game':1,'side':'Blue','format':'text'}"},
    {SCENARIO("duel.json"), AUTO, "{'call':'game.clone','game':1,'seed':2}"},
};

static const char *const battles[][2] = {
    {"{'call':'battles'," BATTLES ",'threads':1,'format':'text'}"},
    {"{'call':'battles'," BATTLES
     ",'threads':1,'against':['turns=1;A.strength=6'],'format':'csv'}"},
    {"{'call':'battles'," BATTLES ",'threads':1,'vary':['turns=1'],'format':'html'}"},
    {"{'call':'battles.journal'," BATTLES ",'number':2}"}};

static const char *call(ump_context *context, const char *request)
{
    char text[1024];
    (void)snprintf(text, sizeof text, "%s", request);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return ump_call(context, text);
}

typedef struct attempt {
    const ump_catalog *catalog;
    ump_context *context;
    const char *last_call;
    long calls;
} attempt;

static void start_script(attempt *trial, const char *const *script)
{
    (void)remove("game.jsonl");
    ump_context_free(trial->context);
    trial->context = ump_context_new(trial->catalog, 1, NULL);
    for (; script[1]; script++)
        if (strstr(call(trial->context, *script), "\"error\""))
            ck_abort_msg("%s fails", *script);
    trial->last_call = *script;
}

static const char *finish_script(attempt *trial, long failing)
{
    allocator.calls = 0;
    allocator.failing = failing;
    const char *reply = call(trial->context, trial->last_call);
    allocator.failing = 0;
    trial->calls = allocator.calls;
    return reply;
}

/* Check allocates too, so nothing is asserted while the count of live blocks matters. */
static void fail_each(const char *const *script, bool afresh)
{
    static char right[1 << 20];
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    long live = allocator.live;
    attempt trial = {catalog, NULL, NULL, 0};
    start_script(&trial, script);
    if (!afresh)
        finish_script(&trial, 0); /* so that the rules are compiled and kept */
    (void)snprintf(right, sizeof right, "%s", finish_script(&trial, 0));
    long refused = 0;
    for (long failing = trial.calls; failing > 0; failing--) {
        if (afresh)
            start_script(&trial, script);
        const char *reply = finish_script(&trial, failing);
        if (strstr(reply, "out of memory"))
            refused++;
        else if (strcmp(reply, right) != 0)
            ck_abort_msg("allocation %ld changes the reply to %.600s", failing, reply);
    }
    ump_context_free(trial.context);
    long leaked = allocator.live - live;
    ck_assert_int_eq(leaked, 0);
    ck_assert_int_gt(refused, 0);
    ump_catalog_free(catalog);
}

/* One context serves throughout, so a failure must also leave it sound. */
START_TEST(a_question_is_answered_or_lacks_memory)
{
    fail_each(questions[_i], false);
}
END_TEST

START_TEST(a_change_is_made_or_lacks_memory)
{
    scratch_file("duel.json", duel);
    fail_each(changes[_i], true);
}
END_TEST

START_TEST(battles_are_played_or_lack_memory)
{
    scratch_file("duel.json", duel);
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_context *context = ump_context_new(catalog, 1, NULL);
    assert_contains(call(context, battles[_i][0]), "\"resolved\"");
    ump_context_free(context);
    ump_catalog_free(catalog);
    fail_each(battles[_i], false);
}
END_TEST

/* What the JSON call does not reach. */
static char *type_a_request(ump_error **error)
{
    extern const ump_ruleset ump_tucker;
    ump_catalog *catalog = ump_catalog_new(error);
    ump_catalog_add(catalog, &ump_tucker, error);
    ump_free(ump_catalog_render(catalog, UMP_TEXT, error));
    ump_rules *rules = ump_rules_new(catalog, "tucker", error);
    ump_request *request = ump_request_new(rules, "fire", error);
    ump_request_guess(request, "rif 4 12", error);
    ump_free(ump_rules_complete(rules, "fire weapon=", error));
    char *line = ump_request_line(request, error);
    ump_request_free(request);
    ump_rules_free(rules);
    ump_catalog_free(catalog);
    return line;
}

START_TEST(a_chain_of_calls_needs_one_check)
{
    bool reached = true;
    for (long failing = 1; reached; failing++) {
        ump_error *error = NULL;
        allocator = (struct allocator){.failing = failing};
        char *line = type_a_request(&error);
        bool failed = error != NULL;
        bool right = failed ? ump_error_code(error) == UMP_ERROR_MEMORY
                            : strcmp(line, "fire weapon=rifled attackers=4 range=12") == 0;
        ump_free(line);
        ump_error_free(error);
        reached = allocator.calls >= failing;
        allocator.failing = 0;
        ck_assert_msg(right && allocator.live == 0 && (reached || !failed), "allocation %ld",
                      failing);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    watch_jansson();
    tcase_add_loop_test(tests, a_question_is_answered_or_lacks_memory, 0, LENGTH(questions));
    tcase_add_loop_test(tests, a_change_is_made_or_lacks_memory, 0, LENGTH(changes));
    tcase_add_test(tests, a_chain_of_calls_needs_one_check);
    tcase_add_loop_test(tests, battles_are_played_or_lack_memory, 0, LENGTH(battles));
}
