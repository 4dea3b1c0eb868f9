/* Variants whose scripts wrap, replace or add an action. */
#include "support.h"

#include <stdio.h>

/* `members` and `script` are written with ' for ", so the script quotes with [[ ]]. */
static void write_variant(const char *name, const char *members, const char *script)
{
    char text[2048];
    (void)snprintf(text, sizeof text, "{'format': 1, 'ruleset': 'tucker', %s 'script': ['%s']}",
                   members, script);
    for (char *at = text; (at = strchr(at, '\''));)
        *at = '"';
    scratch_file(name, text);
}

#define FIRE(body) "function actions.fire(p, out, base) " body " end"
#define COVER \
    "'figures': {'save_on': 5}, 'actions': {'fire': {'params': {'cover': {'type': 'flag'}}}},"
#define SAVES FIRE("return base(p, {saves = p.cover and {at_least = figures.save_on}})")
#define VOLLEY "tucker fire weapon=rifled attackers=1 range=7"

static double mean_loss(const char *more)
{
    char arguments[256];
    (void)snprintf(arguments, sizeof arguments, "odds " VOLLEY " --json %s", more);
    struct run run = run_umpire(arguments);
    ck_assert_msg(run.status == 0, "%s%s", run.out, run.err);
    json_t *odds = parse_json(run.out);
    double mean = number_at(odds, "mean.defender_losses");
    json_decref(odds);
    free_run(&run);
    return mean;
}

/* At short range the faces cost 0, 0, 1, 1, 2 and 2, for a mean of 1. */
static const struct {
    const char *members, *script, *more;
    double mean;
} wrappers[] = {
    {"", FIRE("return base(p)"), "", 1},
    {COVER, SAVES, "", 1},
    {COVER, SAVES, "cover", 2.0 / 3},
    {COVER, SAVES, "cover --set save_on=4", 0.5},
    /* With one figure left, a 5 or 6 kills it unless both saves are made. */
    {COVER, SAVES, "cover defender_strength=1", (2.0 / 3 + 8.0 / 9) / 3},
    {"", FIRE("return base(p, {reroll = [[ones]]})"), "", 7.0 / 6},
    {"", FIRE("return base(p, {always_misses = 1})"), "modifier=2", 9.0 / 6},
    {"", FIRE("return base(p, {always_misses = 6, throw = [[Morale]]})"), "", 1},
    {"", FIRE("p.attackers = 2 * p.attackers return base(p)"), "", 2},
    {"",
     FIRE("out.defender_losses = base{attackers = 3}.defender_losses + base(p).defender_losses"),
     "", 4},
    {"", FIRE("out.defender_losses = roll([[d4]])"), "", 2.5}};

START_TEST(a_wrapper_gives_the_odds_of_its_rule)
{
    char more[128];
    write_variant("house.json", wrappers[_i].members, wrappers[_i].script);
    (void)snprintf(more, sizeof more, "--variant house.json %s", wrappers[_i].more);
    ck_assert_double_eq_tol(mean_loss(more), wrappers[_i].mean, 1e-12);
}
END_TEST

START_TEST(house_rules_stack_in_order)
{
    write_variant("plus.json", "", FIRE("out.defender_losses = base(p).defender_losses + 1"));
    write_variant("twice.json", "", FIRE("out.defender_losses = base(p).defender_losses * 2"));
    ck_assert_double_eq_tol(mean_loss("--variant plus.json --variant twice.json"), 4, 1e-12);
    ck_assert_double_eq_tol(mean_loss("--variant twice.json --variant plus.json"), 3, 1e-12);
}
END_TEST

START_TEST(the_rules_in_force_are_written_with_their_scripts)
{
    write_variant("house.json", COVER, SAVES);
    struct run run = run_umpire("rules tucker --variant house.json --set save_on=4 --json");
    scratch_file("written.json", run.out);
    free_run(&run);
    ck_assert_double_eq_tol(mean_loss("cover --variant written.json"), 0.5, 1e-12);
}
END_TEST

START_TEST(a_replacement_still_refuses_an_impossible_strength)
{
    write_variant("house.json", "", FIRE("out.defender_losses = 1"));
    expect_command(VOLLEY " defenders=1 defender_strength=9 --variant house.json", 2,
                   "defender_strength");
}
END_TEST

START_TEST(an_outcome_that_is_dropped_is_a_fault)
{
    write_variant("house.json", "", FIRE("out = base(p)"));
    expect_command(VOLLEY " --variant house.json", 2, "does not use what it gives");
    write_variant("house.json", "", FIRE("base(p) return out"));
    expect_command(VOLLEY " --variant house.json --dice 6", 0, "0 figures lost");
}
END_TEST

START_TEST(a_move_is_held_to_the_scripts_allowance)
{
    write_variant("house.json", "",
                  "function actions.move(p, out, base) base(p) out.allowance = roll([[d20]]) end");
    expect_command("tucker move unit=infantry distance=4 --variant house.json --dice 3", 1,
                   "4 is more than its move of 3");
    expect_command("tucker move unit=infantry distance=20 --variant house.json --dice 20", 0,
                   "20 inches");
}
END_TEST

START_TEST(diff_finds_what_a_script_changes)
{
    write_variant("house.json", COVER, SAVES);
    struct run run = run_umpire("diff tucker --against house.json --json");
    json_t *diff = parse_json(run.out);
    const json_t *found = json_at(diff, "situations");
    ck_assert_uint_gt(json_array_size(found), 0);
    for (size_t i = 0; i < json_array_size(found); i++) {
        ck_assert_str_eq(text_at(json_array_get(found, i), "action"), "fire");
        ck_assert(json_is_true(json_at(json_array_get(found, i), "params.cover")));
    }
    const char *command = text_at(diff, "situations.0.command");
    expect_command(command + strlen("umpire "), 0, "house.json");
    json_decref(diff);
    free_run(&run);
}
END_TEST

static void start_game(void)
{
    scratch_file("armies.csv", "name,side,type,weapon\nRifles,British,infantry,rifled\n"
                               "Ligne,French,infantry,smoothbore\n");
    (void)remove("g.jsonl");
    expect_command("game new g.jsonl --scenario armies.csv --ruleset tucker --variant house.json",
                   0, "Rifles");
    ck_assert_int_eq(remove("house.json"), 0);
}

START_TEST(a_house_rule_holds_in_a_game)
{
    write_variant("house.json", COVER, SAVES);
    start_game();
    expect_command("game order g.jsonl fire Rifles at Ligne range=4 cover --dice 3,6,1,1,5,1,2", 0,
                   "12 -> 10");
    expect_command("game verify g.jsonl", 0, "");
}
END_TEST

START_TEST(a_house_rule_holds_in_automatic_play)
{
    write_variant("house.json", "", FIRE("out.defender_losses = base(p).defender_losses // 2"));
    expect_command("game new plain.jsonl --scenario hedgerow --seed 1", 0, "");
    expect_command("game new house.jsonl --scenario hedgerow --seed 1 --variant house.json", 0, "");
    expect_command("game auto plain.jsonl", 0, "");
    expect_command("game auto house.jsonl", 0, "");
    expect_command("game verify house.jsonl", 0, "");
    expect_command("game verify plain.jsonl --variant house.json", 1, "fire");
}
END_TEST

START_TEST(an_added_action_is_an_order)
{
    write_variant("house.json", "'actions': {'snipe': {'outcome': {'defender_losses': {}}}},",
                  "function actions.snipe(p, out) out.defender_losses = "
                  "pool{dice = 1, at_least = 6} end");
    expect_command("tucker snipe --variant house.json --dice 6", 0, "1");
    start_game();
    expect_command("game order g.jsonl snipe Rifles at Ligne --dice 6", 0, "12 -> 11");
}
END_TEST

START_TEST(a_misspelt_throw_is_not_passed_over)
{
    write_variant("house.json", "",
                  FIRE("return base(p, {reroll = [[ones]], throw = [[Musket fier]]})"));
    expect_command(VOLLEY " --variant house.json", 2, "Did you mean 'Musket fire'");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_wrapper_gives_the_odds_of_its_rule, 0, LENGTH(wrappers));
    tcase_add_test(tests, house_rules_stack_in_order);
    tcase_add_test(tests, the_rules_in_force_are_written_with_their_scripts);
    tcase_add_test(tests, a_replacement_still_refuses_an_impossible_strength);
    tcase_add_test(tests, an_outcome_that_is_dropped_is_a_fault);
    tcase_add_test(tests, a_move_is_held_to_the_scripts_allowance);
    tcase_add_test(tests, diff_finds_what_a_script_changes);
    tcase_add_test(tests, a_house_rule_holds_in_a_game);
    tcase_add_test(tests, a_house_rule_holds_in_automatic_play);
    tcase_add_test(tests, an_added_action_is_an_order);
    tcase_add_test(tests, a_misspelt_throw_is_not_passed_over);
}
