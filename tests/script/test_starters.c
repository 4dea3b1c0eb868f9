/* Each starter, as `umpire new` writes it, through the commands that a club would use. */
#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <umpire/ruleset.h>
#include <unistd.h>

enum { LONGEST = 1024 };

/* Red's six fire on Blue's six at 6 inches, and those two then fight. */
struct starter {
    const char *name, *red, *blue, *weapon;
    const char *fire;      /* the request, as the game should make it */
    const char *fire_dice; /* which cost Blue two */
    double mean;           /* of Blue's loss */
    double mean_in_cover;
    const char *melee_dice; /* which cost Red one and Blue one */
    double duel;            /* the chance that one of Red's beats one of Blue's, to the finish */
};

static const struct starter starters[] = {
    /* A die hits 1/2 of the time, or 1/3 in cover, and 2/3 of saves fail. In a round the knight
     * kills 4/9 of the time and the spearman 1/4, so both live 5/12 of the time. */
    {"buckets", "knights", "spearmen", "bow", "attackers=6 target=spearmen", "4,5,6,1,2,3,1,2,5",
     6 / 2.0 * 2 / 3, 6 / 3.0 * 2 / 3, "3,1,1,1,1,1,1,4,1,1,1,1,6,6,6,6",
     4 / 9.0 * 3 / 4 / (7 / 12.0)},
    /* The factors are level: 15 throws win, one of them by 5. In cover 10 win. The horse is 1
     * behind in a duel, which any result ends. */
    {"opposed", "horse", "pikes", "musket", "target=pikes", "6,1", 16 / 36.0, 10 / 36.0, "3,3",
     10 / 36.0},
    /* A blue die hits 1/3 of the time, and cover takes one away. In a duel the raider alone kills
     * on a hit against a blank or a fear, 1/6. The guard alone does so 1/9, and both 1/6. */
    {"symbols", "raiders", "guards", "bow", "attackers=6 target=guards",
     "hit,hit,blank,blank,blank,blank", 6 / 3.0, 5 / 3.0,
     "hit,hit,blank,blank,blank,blank,blank,blank", (1 / 6.0) / (1 / 6.0 + 1 / 9.0 + 1 / 6.0)},
    /* 12 points cost one on 5 to 8, which is 20 throws, and two on the 10 above. In cover those
     * are 18 and 3. At 1:1, two faces of the six hurt only the defender, and each ends a duel. */
    {"charted", "infantry", "militia", "rifle", "attackers=6", "4,5", 40 / 36.0, 24 / 36.0, "3",
     2 / 6.0},
};

static char line[LONGEST];

__attribute__((format(printf, 1, 2))) static const char *words(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    ck_assert_int_lt(length, sizeof line);
    return line;
}

static char *output_of(const char *arguments)
{
    struct run run = run_umpire(arguments);
    ck_assert_msg(run.status == 0, "%s: %.1500s%.1500s", arguments, run.out, run.err);
    free(run.err);
    return run.out;
}

static json_t *reply_to(const char *arguments)
{
    char *text = output_of(arguments);
    json_t *reply = parse_json(text);
    free(text);
    return reply;
}

static void expect_number(const char *arguments, const char *path, double expected)
{
    json_t *reply = reply_to(arguments);
    ck_assert_double_eq_tol(number_at(reply, path), expected, 1e-12);
    json_decref(reply);
}

static char fire[LONGEST / 2];

/* Writes the starter as "club", in a folder for this test alone, and words its `fire`. */
static const struct starter *start(int index)
{
    const struct starter *starter = &starters[index];
    char folder[] = "starter-XXXXXX";
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    expect_command(words("new club --like %s", starter->name), 0, "Made the ruleset 'club'");
    (void)snprintf(fire, sizeof fire, "fire weapon=%s range=6 %s", starter->weapon, starter->fire);
    return starter;
}

START_TEST(it_passes_its_check_and_its_cases)
{
    start(_i);
    expect_command("check club", 0, "is a good ruleset");
    expect_command("test club --rules club", 0, "worked cases, of which 0 fail");
    expect_command("test club --rules club --set rough_percent=25", 1, "allowance is");
}
END_TEST

/* Runs each command that the text shows, and counts them. */
static int run_examples(const char *text)
{
    int count = 0;
    for (const char *at = text; (at = strstr(at, "  umpire club ")); count++) {
        at += strlen("  umpire ");
        size_t length = strcspn(at, "\n");
        const char *rules = strstr(at, " --rules");
        if (rules && rules < at + length)
            length = (size_t)(rules - at);
        expect_command(words("%.*s --rules club --seed 1", (int)length, at), 0, "(yours)");
    }
    return count;
}

START_TEST(its_examples_run_under_its_new_name)
{
    start(_i);
    char *description = output_of("describe club --rules club");
    char *script = read_file("club/rules.lua");
    ck_assert_int_eq(run_examples(description), 4);
    ck_assert_int_eq(run_examples(script), 1);
    free(description);
    free(script);
}
END_TEST

START_TEST(it_rules_the_same_when_packed)
{
    const struct starter *starter = start(_i);
    free(output_of("pack club >packed.json"));
    ck_assert(rename("club", "moved") == 0);
    expect_command("test club --rules packed.json", 0, "worked cases, of which 0 fail");
    expect_number(words("club %s --rules packed.json --dice %s --json", fire, starter->fire_dice),
                  "outcome.defender_losses", 2);
    for (int seed = 1; seed <= 5; seed++) {
        char *rulings[2];
        for (int packed = 0; packed < 2; packed++)
            rulings[packed] = output_of(words(
                "club melee attacker=%s defender=%s attackers=8 defenders=6 --seed %d --rules %s",
                starter->red, starter->blue, seed, packed ? "packed.json" : "moved"));
        ck_assert_str_eq(rulings[0], rulings[1]);
        free(rulings[0]);
        free(rulings[1]);
    }
}
END_TEST

START_TEST(it_has_odds_to_compare)
{
    const struct starter *starter = start(_i);
    expect_number(words("odds club %s --rules club --json", fire), "mean.defender_losses",
                  starter->mean);
    char means[64];
    (void)snprintf(means, sizeof means, "%.3f (%.3f)", starter->mean_in_cover,
                   starter->mean_in_cover - starter->mean);
    expect_command(words("compare club %s --rules club --against cover=yes --vary range=6", fire),
                   0, means);
    expect_command("diff club --rules club --against rough_percent=25", 0,
                   "Untouched: fire, melee, morale.");
}
END_TEST

START_TEST(its_melee_is_exact_to_the_finish)
{
    const struct starter *starter = start(_i);
    const char *odds = "odds club melee --finish --rules club --json";
    expect_number(words("%s attacker=%s defender=%s attackers=1 defenders=1", odds, starter->red,
                        starter->blue),
                  "finish.attacker_wins", starter->duel);

    json_t *large = reply_to(words("%s attacker=%s defender=%s attackers=24 defenders=24", odds,
                                   starter->red, starter->blue));
    ck_assert_str_eq(text_at(large, "method"), "exact");
    json_decref(large);
#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    struct rusage usage;
    ck_assert(getrusage(RUSAGE_CHILDREN, &usage) == 0);
    ck_assert_int_lt(usage.ru_maxrss, 200L * 1024); /* in kilobytes */
#endif
}
END_TEST

START_TEST(it_rules_in_a_batch_and_at_the_prompt)
{
    const struct starter *starter = start(_i);
    scratch_file("turn.csv", words("attacker,attackers,defender,defenders,dice\n%s,6,%s,4,\"%s\"\n",
                                   starter->red, starter->blue, starter->melee_dice));
    expect_command("batch turn.csv --ruleset club --action melee --rules club", 0,
                   "Attacker loses 1, defender loses 1");
    scratch_file("typed.txt", words("%s dice %s\n", fire, starter->fire_dice));
    expect_command("prompt club --rules club <typed.txt", 0, "Defender loses 2");
}
END_TEST

START_TEST(its_sheet_has_its_tables)
{
    const struct starter *starter = start(_i);
    char *sheet = output_of("sheet club --rules club");
    assert_contains(sheet, "to be replaced");
    assert_contains(sheet, words(">%s<", starter->blue));
    assert_contains(sheet, words(">%s<", starter->weapon));
    free(sheet);
}
END_TEST

START_TEST(its_game_goes_on_without_the_folder)
{
    const struct starter *starter = start(_i);
    scratch_file("armies.csv",
                 words("name,side,type,weapon,strength\nLeft,Red,%s,%s,6\nRight,Blue,%s,,6\n",
                       starter->red, starter->weapon, starter->blue));
    expect_command("game new game.jsonl --scenario armies.csv --ruleset club --rules club", 0,
                   "6/6");
    ck_assert(rename("club", "moved") == 0);
    expect_command("game next game.jsonl", 0, "fire");
    expect_command(
        words("game order game.jsonl fire Left at Right range=6 --dice %s", starter->fire_dice), 0,
        "Right: 6 -> 4");
    expect_command(
        words("game order game.jsonl melee Left at Right anyway --dice %s", starter->melee_dice), 0,
        "Left: 6 -> 5");
    expect_command("game show game.jsonl", 0, "3/6");
    expect_command("game verify game.jsonl", 0, "3 orders come out as recorded");
}
END_TEST

START_TEST(its_scenario_plays_to_the_end)
{
    start(_i);
    expect_command("game new battle.jsonl --scenario club/scenario.json --rules club --seed 7", 0,
                   "Turn 1, Blue: move");
    expect_command("game show battle.jsonl --svg board.svg", 0, "");
    expect_command("game auto battle.jsonl", 0, "The game is over");
    expect_command("game report battle.jsonl", 0, " against ");
    expect_command("game verify battle.jsonl", 0, "come out as recorded");
}
END_TEST

START_TEST(every_starter_is_tested_here)
{
    for (int i = 0; i < LENGTH(starters); i++)
        ck_assert_str_eq(ump_starter_at((size_t)i)->name, starters[i].name);
    ck_assert_ptr_null(ump_starter_at(LENGTH(starters)));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, it_passes_its_check_and_its_cases, 0, LENGTH(starters));
    tcase_add_loop_test(tests, its_examples_run_under_its_new_name, 0, LENGTH(starters));
    tcase_add_loop_test(tests, it_rules_the_same_when_packed, 0, LENGTH(starters));
    tcase_add_loop_test(tests, it_has_odds_to_compare, 0, LENGTH(starters));
    tcase_add_loop_test(tests, its_melee_is_exact_to_the_finish, 0, LENGTH(starters));
    tcase_add_loop_test(tests, it_rules_in_a_batch_and_at_the_prompt, 0, LENGTH(starters));
    tcase_add_loop_test(tests, its_sheet_has_its_tables, 0, LENGTH(starters));
    tcase_add_loop_test(tests, its_game_goes_on_without_the_folder, 0, LENGTH(starters));
    tcase_add_loop_test(tests, its_scenario_plays_to_the_end, 0, LENGTH(starters));
    tcase_add_test(tests, every_starter_is_tested_here);
}
