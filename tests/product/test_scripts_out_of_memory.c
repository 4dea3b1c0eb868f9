/* Each allocation fails in turn under a ruleset in JSON and Lua, Lua's own among them. The answer
 * must then be the right one or "out of memory", and nothing may leak. */
#include "allocator.h"
#include "support.h"

#include <stdio.h>

#define SAMPLE SOURCE_DIR "/tests/samples/skirmish"
#define FIRE "fire attackers=2 weapon=rifle range=5 cover=wall"

static const char house_rule[] =
    "{\"format\": 1, \"figures\": {\"bonus\": 1}, \"script\": ["
    "\"function actions.fire(p, out, base)\","
    "\"for name, value in pairs{a = 1, b = 'x'} do say(name .. value) end\","
    "\"if p.attackers == 3 then return p.range + nil end\","
    "\"if p.attackers == 4 then return p.rnage end\","
    "\"p.modifier = figures.bonus\", \"return base(p, {always_hits = 6}) end\"]}";
static const char roster[] = "name,side,strength,weapon\nA,Red,2,rifle\nB,Blue,2,musket\n";

static ump_catalog *catalog;
static ump_rules *rules;
static char journal[1 << 14];

static ump_catalog *new_catalog(ump_error **error)
{
    ump_catalog *made = ump_catalog_builtin(error);
    ump_catalog_allow_scripts(made);
    return made;
}

static char *load(const char *path, ump_error **error)
{
    ump_catalog *own = new_catalog(error);
    ump_rules *loaded = ump_catalog_add_rules(own, path, NULL, 0, error)
                            ? ump_rules_new(own, "skirmish", error)
                            : NULL;
    char *text = ump_rules_render(loaded, UMP_JSON, error);
    ump_rules_free(loaded);
    ump_catalog_free(own);
    return text;
}

static char *rule_under(const ump_rules *under, const char *line, ump_error **error)
{
    ump_request *request = ump_request_parse(under, line, error);
    ump_dice *dice = ump_dice_seeded(3, error);
    ump_ruling *ruling = ump_ruling_new(UMP_WITH_WORKING, error);
    char *text = dice && ump_resolve(under, request, dice, ruling, error) != UMP_FAILED
                     ? ump_ruling_render(ruling, UMP_JSON, error)
                     : NULL;
    ump_ruling_free(ruling);
    ump_dice_free(dice);
    ump_request_free(request);
    return text;
}

static char *rule(const char *line, ump_error **error)
{
    return rule_under(rules, line, error);
}

static char *change_and_rule(const char *line, ump_error **error)
{
    ump_rules *tucker = ump_rules_new(catalog, "tucker", error);
    ump_rules *ours = ump_rules_with_variant(tucker, "ours", house_rule, strlen(house_rule), error);
    char *text = rule_under(ours, line, error);
    ump_rules_free(ours);
    ump_rules_free(tucker);
    return text;
}

static char *work_odds(const char *line, ump_error **error)
{
    ump_odds_options options = {.size = sizeof options, .finish = strstr(line, "melee") != NULL};
    ump_request *request = ump_request_parse(rules, line, error);
    ump_odds *odds = ump_odds_new(rules, request, &options, error);
    char *text = ump_odds_render(odds, UMP_JSON, error);
    ump_odds_free(odds);
    ump_request_free(request);
    return text;
}

static char *check(const char *path, ump_error **error)
{
    return ump_check(catalog, NULL, NULL, path, NULL, 0, UMP_JSON, error);
}

static char *pack(const char *path, ump_error **error)
{
    return ump_catalog_pack(catalog, path, error);
}

static char *open_journal(const char *order, ump_error **error)
{
    ump_catalog *bare = new_catalog(error);
    ump_game *game = ump_game_open(bare, "saved", journal, strlen(journal), error);
    ump_report *report = ump_game_order(game, order, NULL, error);
    char *text = report ? ump_game_render(game, UMP_JSON, error) : NULL;
    ump_report_free(report);
    ump_game_free(game);
    ump_catalog_free(bare);
    return text;
}

static const struct task {
    char *(*run)(const char *argument, ump_error **error);
    const char *argument;
    const char *says;
} tasks[] = {{load, SAMPLE, "weapons.rifle.range"},
             {load, "packed.json", "weapons.rifle.range"},
             {pack, SAMPLE, "function actions.melee"},
             {check, "small.json", "small"},
             {check, "misspelt.json", "'roll'"},
             {rule, FIRE, "Behind a wall"},
             {rule, "fire attackers=2 weapon=rifle range=50", "out of range"},
             {rule, "fire attackers=3 weapon=rifle range=5", "line 3"},
             {rule, "fire attackers=4 weapon=rifle range=5", "'range'"},
             {rule, "melee attackers=2 defenders=2", "Melee"},
             {rule, "assault attackers=2 defenders=1", "2:1"},
             {rule, "move", "needs_choice"},
             {change_and_rule, "fire attackers=2 weapon=rifled range=5", "A1"},
             {work_odds, FIRE, "routed"},
             {work_odds, "melee attackers=2 defenders=2", "routed"},
             {work_odds, "assault attackers=2 defenders=1", "retreats"},
             {open_journal, "fire A at B range=4", "state_hash"}};

static void write_journal(void)
{
    ump_game_options options = {.size = sizeof options,
                                .scenario = "roster.csv",
                                .text = roster,
                                .text_size = strlen(roster),
                                .ruleset = "skirmish",
                                .seed = 1};
    ump_error *error = NULL;
    ump_game *game = ump_game_new(catalog, &options, &error);
    ump_report_free(ump_game_order(game, "fire B at A range=12 modifier=-9", NULL, &error));
    ck_assert_msg(!error, "%s", ump_error_message(error));
    (void)snprintf(journal, sizeof journal, "%s", ump_game_journal(game));
    ump_game_free(game);
}

/* A check tries every action many times over, so it gets a smaller ruleset. */
static void write_small_ruleset(const char *name, const char *function)
{
    char text[512];
    (void)snprintf(text, sizeof text,
                   "{\"format\": 1, \"id\": \"small\", \"actions\": {\"move\": {\"outcome\": "
                   "{\"allowance\": {}}}}, \"cases\": [\"move\", \"  mean allowance: 1.5\"], "
                   "\"script\": [\"function actions.move(p, out) out.allowance = %s('d2') end\"]}",
                   function);
    scratch_file(name, text);
}

static void prepare(void)
{
    catalog = new_catalog(NULL);
    ck_assert(ump_catalog_add_rules(catalog, SAMPLE, NULL, 0, NULL));
    char *packed = pack(SAMPLE, NULL);
    scratch_file("packed.json", packed);
    ump_free(packed);
    write_small_ruleset("small.json", "roll");
    write_small_ruleset("misspelt.json", "rol");
    write_journal();
}

static char answer[1 << 16];

/* Returns the number of allocations that it made. */
static long attempt(const struct task *task, long failing)
{
    ump_error *error = NULL;
    allocator.calls = 0;
    allocator.failing = failing;
    char *text = task->run(task->argument, &error);
    allocator.failing = 0;
    long calls = allocator.calls;
    char *fault = error ? ump_error_render(error, UMP_JSON) : NULL;
    (void)snprintf(answer, sizeof answer, "%s", fault ? fault : text ? text : "nothing");
    ump_free(fault);
    ump_free(text);
    ump_error_free(error);
    return calls;
}

/* The same rules serve throughout, so a failure must also leave their Lua sound. Check allocates
 * too, so nothing is asserted while the count of live blocks matters. */
static void fail_each(const struct task *task)
{
    static char right[sizeof answer];
    prepare();
    long live = allocator.live;
    ump_rules *base = ump_rules_new(catalog, "skirmish", NULL);
    rules = ump_rules_with_variant(base, "ours", house_rule, strlen(house_rule), NULL);
    attempt(task, 0);
    memcpy(right, answer, sizeof right);
    long refused = 0;
    for (long failing = 1; attempt(task, failing) >= failing; failing++) {
        if (strstr(answer, "out_of_memory"))
            refused++;
        else if (strcmp(answer, right) != 0)
            ck_abort_msg("allocation %ld changes the answer to %.600s", failing, answer);
    }
    ump_rules_free(rules);
    ump_rules_free(base);
    long leaked = allocator.live - live;
    assert_contains(right, task->says);
    ck_assert_str_eq(answer, right);
    ck_assert_int_eq(leaked, 0);
    ck_assert_int_gt(refused, 0);
    ump_catalog_free(catalog);
}

START_TEST(a_task_is_done_or_lacks_memory)
{
    fail_each(&tasks[_i]);
}
END_TEST

/* Lua collects its garbage and asks again, so it takes two failures to raise its error. */
START_TEST(the_same_when_lua_is_refused_again)
{
    allocator.repeats = 1;
    fail_each(&tasks[_i]);
}
END_TEST

void add_tests(TCase *tests)
{
    watch_jansson();
    tcase_add_loop_test(tests, a_task_is_done_or_lacks_memory, 0, LENGTH(tasks));
    tcase_add_loop_test(tests, the_same_when_lua_is_refused_again, 2, LENGTH(tasks));
}
