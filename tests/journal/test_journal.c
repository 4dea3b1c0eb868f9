/* The journal loses nothing: crashes, editors, other writers, full disks and other versions.
 * At 12 against 6, the example chart reads AR, -, EX, DR, D1 and D2 for rolls of 1 to 6. */
#include "games.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define ATTACK "combat Guard against Militia"

static const char roster[] = "name,side,strength\nGuard,Blue,12\nMilitia,Red,6\nHorde,Red,900\n";
static const char path[] = "game.jsonl";

static void succeed(const char *arguments)
{
    struct run run = run_umpire(arguments);
    ck_assert_msg(run.status == 0, "%s: %s%s", arguments, run.out, run.err);
    free_run(&run);
}

static void expect_run(const char *arguments, int status, const char *says)
{
    struct run run = run_umpire(arguments);
    assert_contains(status == 2 ? run.err : run.out, says);
    ck_assert_int_eq(run.status, status);
    free_run(&run);
}

static ump_game *open_game(void)
{
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game *game = ump_game_open(catalog, path, NULL, 0, &error);
    ck_assert_msg(game, "%s", ump_error_render(error, UMP_TEXT));
    ump_catalog_free(catalog);
    return game;
}

static ump_game *new_game(const char *options)
{
    char command[256];
    (void)remove(path);
    (void)remove("game.jsonl.torn");
    scratch_file("roster.csv", roster);
    (void)snprintf(command, sizeof command,
                   "game new game.jsonl --scenario roster.csv --ruleset crt %s", options);
    succeed(command);
    return open_game();
}

/* A journal of three lines, which leaves the Militia at 4 and the Horde at 893. */
static char *played_journal(void)
{
    ump_game *game = new_game("--seed 1");
    carry_out(game, ATTACK, "6");
    carry_out(game, "loss Horde 7", "");
    ump_game_free(game);
    return read_file(path);
}

static void expect_file(const char *name, const char *text)
{
    char *found = read_file(name);
    ck_assert_str_eq(found, text);
    free(found);
}

static void expect_saved(const char *unit, const char *values)
{
    ump_game *game = open_game();
    ck_assert_pstr_eq(ump_game_warning(game), NULL);
    expect_values(game, unit, values);
    ump_game_free(game);
}

static char *line_of(char *text, int number)
{
    while (--number)
        text = strchr(text, '\n') + 1;
    return text;
}

/* Changes the journal as another version would have written it, with the sums of docs/games.md. */
static void rewrite(const char *old, const char *new)
{
    char *text = read_file(path);
    char *at = strstr(text, old);
    ck_assert_msg(at, "'%s' is not in %s", old, text);
    char changed[8192];
    (void)snprintf(changed, sizeof changed, "%.*s%s%s", (int)(at - text), text, new,
                   at + strlen(old));
    for (char *line = changed; *line; line = line_of(line, 2)) {
        char *sum = strstr(line, ",\"sum\":\"");
        unsigned long long hash = 14695981039346656037ULL;
        for (; line < sum; line++)
            hash = (hash ^ (unsigned char)*line) * 1099511628211ULL;
        (void)snprintf(sum + 8, 17, "%016llx", hash);
        sum[24] = '"';
    }
    scratch_file(path, changed);
    free(text);
}

static void undo(ump_game *game)
{
    ump_report *report = ump_game_undo(game, NULL);
    ck_assert_int_eq(ump_report_status(report), UMP_RESOLVED);
    ump_report_free(report);
}

static json_t *shown(const ump_game *game)
{
    return take_json(ump_game_render(game, UMP_JSON, NULL));
}

START_TEST(a_torn_line_is_skipped_and_then_set_aside)
{
    char *text = played_journal();
    char *last = line_of(text, 3);
    size_t kept[] = {1, strlen(last) / 2, strlen(last) - 2};
    last[kept[_i]] = '\0';
    scratch_file(path, text);
    ump_game *game = open_game();
    assert_contains(ump_game_warning(game), "line 3: is cut short");
    expect_values(game, "Horde", "strength=900");
    expect_file(path, text);

    carry_out(game, "loss Horde 1", "");
    assert_contains(ump_game_warning(game), "game.jsonl.torn");
    last[kept[_i]] = '\n';
    last[kept[_i] + 1] = '\0';
    expect_file("game.jsonl.torn", last);
    expect_saved("Horde", "strength=899");
    expect_saved("Militia", "strength=4");
    ump_game_free(game);
    free(text);
}

START_TEST(damage_names_its_line_and_changes_nothing)
{
    char *text = played_journal();
    char place[32];
    line_of(text, _i)[30] ^= 1;
    scratch_file(path, text);
    (void)snprintf(place, sizeof place, "line %d: is damaged", _i);
    expect_run("game next game.jsonl", 2, place);
    expect_file(path, text);
    free(text);
}

START_TEST(a_missing_line_is_noticed)
{
    char *text = played_journal();
    memmove(line_of(text, 2), line_of(text, 3), strlen(line_of(text, 3)) + 1);
    scratch_file(path, text);
    expect_run("game show game.jsonl", 2, "was written as line 3");
    free(text);
}

START_TEST(an_editor_does_no_harm)
{
    static const char *const forms[][3] = {{"", "\r\n", "\r\n"},
                                           {"\xEF\xBB\xBF", "\n", "\n"},
                                           {"", "\n", ""},
                                           {"\xEF\xBB\xBF", "\r\n", ""},
                                           {"", " \n\n", "\n\n  "}};
    char *text = played_journal();
    FILE *file = fopen(path, "wb");
    (void)fputs(forms[_i][0], file);
    for (const char *at = text; *at; at++)
        (void)fputs(*at == '\n' ? forms[_i][at[1] ? 1 : 2] : (char[]){*at, '\0'}, file);
    (void)fclose(file);
    ump_game *first = open_game();
    ump_game *second = open_game();
    carry_out(first, "loss Horde 1", "");
    carry_out(second, "loss Horde 2", "");
    carry_out(first, "loss Horde 3", "");
    expect_saved("Horde", "strength=887");
    ump_game_free(first);
    ump_game_free(second);
    free(text);
}

START_TEST(writers_never_interleave)
{
    enum { WRITERS = 4, ORDERS = 15 };
    ump_game *game = new_game("");
    for (int writer = 0; writer < WRITERS; writer++) {
        if (fork() != 0)
            continue;
        int done = 0;
        for (int i = 0; i < ORDERS; i++)
            done += ump_game_order(game, "loss Horde 1", NULL, NULL) != NULL;
        _exit(done != ORDERS);
    }
    for (int status, writer = 0; writer < WRITERS; writer++)
        ck_assert(wait(&status) > 0 && status == 0);
    expect_saved("Horde", "strength=840");
    ump_game_free(game);
}

START_TEST(an_open_game_never_writes_into_another)
{
    ump_game *game = new_game("--seed 1");
    ump_game_free(new_game("--seed 2"));
    expect_order(game, "next", "", "error", "replaced");
    expect_saved(NULL, "active=Blue");
    ump_game_free(game);
}

/* Returns the limit that was in force. Check's own files are limited too, so assert nothing. */
static rlim_t limit_files(rlim_t size)
{
    struct rlimit limit;
    (void)signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &limit);
    rlim_t former = limit.rlim_cur;
    limit.rlim_cur = size;
    setrlimit(RLIMIT_FSIZE, &limit);
    return former;
}

START_TEST(a_full_disk_leaves_the_file_and_the_game_as_they_were)
{
    char *text = played_journal();
    ump_game *game = open_game();
    ump_error *error = NULL;
    rlim_t former = limit_files(strlen(text) + 20);
    ump_report *report =
        _i ? ump_game_undo(game, &error) : ump_game_order(game, "loss Horde 50", NULL, &error);
    limit_files(former);
    ck_assert_ptr_null(report);
    assert_contains(ump_error_message(error), "cannot be written");
    expect_file(path, text);
    ck_assert_str_eq(ump_game_journal(game), text);
    expect_values(game, "Horde", "strength=893");
    undo(game);
    expect_saved("Horde", "strength=900");
    ump_error_free(error);
    ump_game_free(game);
    free(text);
}

static const char *const army_orders[] = {"add Levy side=Red strength=4",
                                          "split Horde Wing strength=9",
                                          "merge Militia at Horde anyway",
                                          "rename Horde Host",
                                          "note Horde is weary",
                                          "amend",
                                          "redo"};

static ump_report *change_army(ump_game *game, const char *order, ump_error **error)
{
    if (strcmp(order, "amend") == 0)
        return ump_game_amend(game, 2, ATTACK " left=1", NULL, error);
    return strcmp(order, "redo") == 0 ? ump_game_redo(game, NULL, error)
                                      : ump_game_order(game, order, NULL, error);
}

/* The disk fills at ever later bytes, until there is room. */
START_TEST(a_full_disk_stops_any_change_whole)
{
    free(played_journal());
    ump_game *game = open_game();
    carry_out(game, "loss Guard 1", "");
    undo(game);
    char *text = read_file(path);
    json_t *before = shown(game);
    ump_report *report = NULL;
    for (rlim_t room = 1; !report; room += 37) {
        expect_file(path, text);
        json_t *now = shown(game);
        ck_assert(json_equal(now, before));
        json_decref(now);
        ump_error *error = NULL;
        rlim_t former = limit_files(strlen(text) + room);
        report = change_army(game, army_orders[_i], &error);
        limit_files(former);
        ck_assert(report ? room > 1
                         : strstr(ump_error_message(error), "cannot be written") != NULL);
        ump_error_free(error);
    }
    ck_assert_int_eq(ump_report_status(report), UMP_RESOLVED);
    expect_file(path, ump_game_journal(game));
    ump_report_free(report);
    json_decref(before);
    ump_game_free(game);
    free(text);
}

START_TEST(a_full_disk_leaves_no_half_made_game)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_game_options options = {sizeof options, "hedgerow", .path = "full.jsonl"};
    rlim_t former = limit_files(50);
    ump_game *game = ump_game_new(catalog, &options, NULL);
    limit_files(former);
    ck_assert(!game && access("full.jsonl", F_OK) != 0);
    ump_catalog_free(catalog);
}

START_TEST(new_never_overwrites)
{
    char *text = played_journal();
    expect_run("game new game.jsonl --scenario hedgerow", 2, "never overwrites");
    expect_file(path, text);
    free(text);
}

START_TEST(a_newer_format_is_refused)
{
    free(played_journal());
    rewrite("{\"format\":1,", "{\"format\":2,");
    expect_run("game show game.jsonl", 2, "Upgrade Umpire");
}

START_TEST(a_game_carries_its_variant_and_its_chart)
{
    scratch_file("mine.csv", "d6,1:1,2:1\n1-3,-,D2\n4-6,A1,DE\n");
    scratch_file("mine.json", "{\"format\": 1, \"set\": {\"legend.D2.defender_losses\": 3}}");
    scratch_file("outer.json", "{\"format\": 1, \"charts\": {\"results\": \"mine.csv\"}}");
    ump_game_free(new_game(_i ? "--variant outer.json --variant mine.json"
                              : "--chart results=mine.csv --set legend.D2.defender_losses=3"));
    (void)mkdir("away", 0700);
    ck_assert(!remove("mine.csv") && !remove("mine.json") && !remove("outer.json"));
    ck_assert(!rename(path, "away/game.jsonl") && !chdir("away"));
    succeed("game order game.jsonl " ATTACK " --dice 1");
    expect_saved("Militia", "strength=3");
    ck_assert(!chdir(".."));
}

START_TEST(an_order_is_amended_with_its_dice_or_thrown_again)
{
    ump_game *game = new_game("");
    carry_out(game, ATTACK, "6");
    succeed("game undo game.jsonl");
    expect_saved("Militia", "strength=6");
    succeed("game order game.jsonl " ATTACK " right=1 --same-dice");
    expect_saved("Militia", "strength=0 state=eliminated");
    expect_run("game order game.jsonl next --same-dice", 2, "just been taken back");
    undo(game);
    carry_out(game, ATTACK, "5");
    expect_saved("Militia", "strength=5 state=holds");
    json_t *position = shown(game);
    ck_assert_int_eq(number_at(position, "orders"), 1);
    undo(game);
    expect_run("game undo game.jsonl", 2, "no order to take back");
    json_decref(position);
    ump_game_free(game);
}

/* Returns 60 rolls of one order, taken back each time. */
static void roll_again_and_again(const char *seed, char rolls[61])
{
    ump_game *game = new_game(seed);
    for (int i = 0; i < 60; i++) {
        json_t *reply = order_json(game, ATTACK, NULL);
        rolls[i] = (char)('0' + (int)number_at(reply, "dice.0"));
        json_decref(reply);
        undo(game);
    }
    rolls[60] = '\0';
    ump_game_free(game);
}

START_TEST(seeded_dice_follow_the_seed_and_never_repeat)
{
    char rolls[3][61];
    roll_again_and_again("--seed 4", rolls[0]);
    roll_again_and_again("--seed 4", rolls[1]);
    roll_again_and_again("--seed 6", rolls[2]);
    ck_assert_str_eq(rolls[0], rolls[1]);
    /* A run of ten comes again by chance about once in a million times. */
    rolls[1][10] = '\0';
    ck_assert(!strstr(rolls[0] + 1, rolls[1]) && !strstr(rolls[2], rolls[1]));
}

START_TEST(the_hash_is_of_the_position_and_not_its_history)
{
    free(played_journal());
    ump_game *game = open_game();
    json_t *first = shown(game);
    ump_game_free(game);
    game = new_game("--seed 2");
    carry_out(game, "set Horde strength=893", "");
    carry_out(game, "next", "");
    undo(game);
    carry_out(game, "loss Militia 1", "");
    json_t *other = shown(game);
    carry_out(game, "loss Militia 1", "");
    json_t *same = shown(game);
    ck_assert_str_eq(text_at(same, "state_hash"), text_at(first, "state_hash"));
    ck_assert_str_ne(text_at(other, "state_hash"), text_at(first, "state_hash"));
    json_decref(first);
    json_decref(other);
    json_decref(same);
    ump_game_free(game);
}

START_TEST(a_corrected_rule_changes_no_game_but_shows_in_verify)
{
    free(played_journal());
    expect_run("game verify game.jsonl", 0, "2 orders come out as recorded");
    rewrite("{\"strength\":4}", "{\"strength\":3}");
    expect_saved("Militia", "strength=3");
    expect_run("game verify game.jsonl", 1, "Of 2 orders, 1 now comes out differently");
    expect_run("game verify game.jsonl", 1, "Line 2: " ATTACK);
}

START_TEST(a_replay_skips_what_was_undone_and_stops_at_the_first_difference)
{
    static const char replay[] = "game verify game.jsonl --set legend.D2.defender_losses=1";
    ump_game *game = new_game("");
    carry_out(game, ATTACK, "6");
    undo(game);
    carry_out(game, ATTACK, "5");
    expect_run(replay, 0, "1 order comes out as recorded");
    carry_out(game, ATTACK, "6");
    carry_out(game, "next", "");
    expect_run(replay, 1, "the same for 1 order, and then differs\n\nLine 5:");
    ump_game_free(game);
}

START_TEST(a_replay_compares_results_that_have_no_legend)
{
    scratch_file("one.csv", "d6,1:1,2:1\n1-6,Stand,Flee\n");
    scratch_file("two.csv", "d6,1:1,2:1\n1-6,Stand,Waver\n");
    ump_game *game = new_game("--chart results=one.csv");
    carry_out(game, ATTACK, "6");
    expect_run("game verify game.jsonl", 0, "as recorded");
    expect_run("game verify game.jsonl --chart results=two.csv", 1, "Waver");
    ump_game_free(game);
}

START_TEST(a_narrowed_figure_locks_no_game)
{
    scratch_file("mine.json", "{\"format\": 1, \"set\": {\"legend.D1.defender_losses\": 4, "
                              "\"legend.D2.defender_losses\": 3}}");
    ump_game_free(new_game("--variant mine.json"));
    rewrite("losses\":4", "losses\":-4");
    ump_game *game = open_game();
    assert_contains(ump_game_warning(game), "legend.D1.defender_losses");
    carry_out(game, ATTACK, "5");
    carry_out(game, ATTACK, "6");
    expect_values(game, "Militia", "strength=2");
    ump_game_free(game);
}

START_TEST(a_narrowed_or_dropped_trait_locks_no_game)
{
    (void)remove(path);
    scratch_file("two.csv", "name,side,type,weapon\nA,Blue,infantry,rifled\nB,Red,infantry,rifled");
    succeed("game new game.jsonl --scenario two.csv --ruleset tucker");
    rewrite("\"ranks\":1", "\"ranks\":2000000,\"plumes\":3");

    ump_game *game = open_game();
    assert_contains(ump_game_warning(game), "ranks");
    expect_values(game, "A", "ranks=2e+06");
    expect_order(game, "loss B 1", NULL, "resolved", "ranks");
    undo(game);
    expect_values(game, "A", "ranks=2e+06");
    ump_game_free(game);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_torn_line_is_skipped_and_then_set_aside, 0, 3);
    tcase_add_loop_test(tests, damage_names_its_line_and_changes_nothing, 1, 4);
    tcase_add_test(tests, a_missing_line_is_noticed);
    tcase_add_loop_test(tests, an_editor_does_no_harm, 0, 5);
    tcase_add_test(tests, writers_never_interleave);
    tcase_add_test(tests, an_open_game_never_writes_into_another);
    tcase_add_loop_test(tests, a_full_disk_leaves_the_file_and_the_game_as_they_were, 0, 2);
    tcase_add_loop_test(tests, a_full_disk_stops_any_change_whole, 0, LENGTH(army_orders));
    tcase_add_test(tests, a_full_disk_leaves_no_half_made_game);
    tcase_add_test(tests, new_never_overwrites);
    tcase_add_test(tests, a_newer_format_is_refused);
    tcase_add_loop_test(tests, a_game_carries_its_variant_and_its_chart, 0, 2);
    tcase_add_test(tests, an_order_is_amended_with_its_dice_or_thrown_again);
    tcase_add_test(tests, seeded_dice_follow_the_seed_and_never_repeat);
    tcase_add_test(tests, the_hash_is_of_the_position_and_not_its_history);
    tcase_add_test(tests, a_corrected_rule_changes_no_game_but_shows_in_verify);
    tcase_add_test(tests, a_replay_skips_what_was_undone_and_stops_at_the_first_difference);
    tcase_add_test(tests, a_replay_compares_results_that_have_no_legend);
    tcase_add_test(tests, a_narrowed_figure_locks_no_game);
    tcase_add_test(tests, a_narrowed_or_dropped_trait_locks_no_game);
}
