/* Input at each limit in docs/limits.md is taken, and past it is refused by name, in 1 GiB. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZED
#endif
#endif

enum { MB = 1 << 20 };

/* Each command reads the file "in.put". */
#define VARIANT "tucker move unit=infantry --variant in.put"
#define CRT_VARIANT "crt combat attackers=1 defenders=1 --variant in.put"
#define CHART "crt combat attackers=1 defenders=1 --chart results=in.put"
#define TABLE "tucker move unit=infantry --chart weapons=in.put"
#define CHECK "check in.put"
#define SCENARIO(ruleset) "game new game.jsonl --scenario in.put --ruleset " ruleset
#define JOURNAL "game show in.put"
#define BATCH "batch in.put"
#define SERVE "serve <in.put"

/* The sanitizer reserves terabytes of addresses for itself. */
static void start_afresh(void)
{
#if !defined(__SANITIZE_ADDRESS__) && !defined(SANITIZED)
    struct rlimit memory = {(rlim_t)1024 * MB, (rlim_t)1024 * MB};
    (void)setrlimit(RLIMIT_AS, &memory);
#endif
    (void)remove("in.put");
    (void)remove("game.jsonl");
}

/* Writes in.put with `count` items, in which # stands for the item's number, from 1. */
static void write_input(const char *head, const char *item, int count, const char *tail)
{
    FILE *file = fopen(scratch_file("in.put", head), "ab");
    ck_assert_ptr_nonnull(file);
    for (int number = 1; number <= count; number++)
        for (const char *at = item; *at; at++)
            (void)(*at == '#' ? fprintf(file, "%d", number) : fputc(*at, file));
    ck_assert(fputs(tail, file) >= 0 && fclose(file) == 0);
}

/* `code` may be NULL for any. `serve` refuses in its reply, and goes on. */
static void expect_refusal(const char *command, const char *code, const char *where,
                           const char *says)
{
    bool serves = strcmp(command, SERVE) == 0;
    char arguments[256];
    (void)snprintf(arguments, sizeof arguments, "%s%s", command, serves ? "" : " --json");
    struct run run = run_umpire(arguments);
    ck_assert_msg(run.status == (serves ? 0 : 2), "%s: exit %d", command, run.status);
    json_t *reply = parse_json(run.out);
    assert_contains(text_at(reply, "error.message"), says);
    assert_contains(text_at(reply, "error.where"), where);
    if (code)
        ck_assert_str_eq(text_at(reply, "error.code"), code);
    json_decref(reply);
    free_run(&run);
}

static void expect_success(const char *command)
{
    struct run run = run_umpire(command);
    ck_assert_msg(run.status == 0 && !strstr(run.out, "\"status\": \"error\""), "%s: %.500s %.500s",
                  command, run.err, run.out);
    free_run(&run);
}

/* What a file is told, as each kind of input. NULL where it is no fault. */
static const struct reader {
    const char *command, *huge, *deep, *empty, *cut, *repeated;
} readers[] = {
    {VARIANT, "limit of 4 MB", "100 levels", "is empty", "not valid JSON", "duplicate"},
    {CHECK, "limit of 4 MB", "100 levels", "holds no chart", "not valid JSON", "duplicate"},
    {SCENARIO("crt"), "limit of 4 MB", "100 levels", "no header", "not valid JSON", "duplicate"},
    {CHART, "65536 bytes", "65536 bytes", "holds no chart", "holds no chart", "holds no chart"},
    {BATCH, "65536 bytes", "65536 bytes", "no header", "no header", "no header"},
    {JOURNAL, "limit of 64 MB", "100 levels", "not a game's", "not a game's", "not a game's"},
    {SERVE, "limit of 80 MB", "100 levels", NULL, "not valid JSON", "duplicate"}};

static void expect_of_reader(const struct reader *reader, const char *code, const char *says)
{
    expect_refusal(reader->command, code, strcmp(reader->command, SERVE) ? "in.put" : "request",
                   says);
}

/* Only its start is text. The rest is a hole, which takes no room on the disk. */
START_TEST(a_file_of_200_mb_is_refused)
{
    write_input("", "Words, words, words and more words. ", 5 * MB / 36, "");
    ck_assert_int_eq(truncate("in.put", (off_t)200 * MB), 0);
    expect_of_reader(&readers[_i], "over_limit", readers[_i].huge);
}
END_TEST

START_TEST(json_nested_200000_deep_is_refused)
{
    write_input("{\"format\":1,\"set\":", "[", 200000, "");
    expect_of_reader(&readers[_i], "over_limit", readers[_i].deep);
    write_input("", "{\"a\":", 200000, "");
    expect_of_reader(&readers[_i], "over_limit", readers[_i].deep);
}
END_TEST

START_TEST(an_empty_or_cut_file_or_a_repeated_key_is_refused)
{
    scratch_file("in.put", "");
    if (readers[_i].empty)
        expect_of_reader(&readers[_i], "bad_file", readers[_i].empty);
    else
        expect_success(readers[_i].command);
    scratch_file("in.put", "{\"format\":1,\"name\":\"Our cl");
    expect_of_reader(&readers[_i], "bad_file", readers[_i].cut);
    scratch_file("in.put", "{\"format\":1,\"format\":1}\n");
    expect_of_reader(&readers[_i], "bad_file", readers[_i].repeated);
}
END_TEST

START_TEST(a_folder_is_refused)
{
    ck_assert_int_eq(mkdir("in.put", 0700), 0);
    struct run run = run_umpire(readers[_i].command);
    ck_assert_int_eq(run.status, 2);
    const char *command = readers[_i].command;
    assert_contains(run.err, strcmp(command, SERVE) == 0   ? "standard input: cannot be read"
                             : strcmp(command, CHECK) == 0 ? "in.put/rules.json: cannot be opened"
                                                           : "in.put: cannot be read");
    free_run(&run);
}
END_TEST

#define UNITS                                                          \
    "\"format\":1,\"sides\":[\"A\",\"B\"],\"units\":[{\"name\":\"a\"," \
    "\"side\":\"A\",\"strength\":1"
#define HEXES "{" UNITS "}],\"board\":{\"width\":99,\"height\":99,\"stagger\":\"even-low\","
#define CALL "{\"call\":\"resolve\",\"ruleset\":\"tucker\",\"request\":\"move unit=infantry"
#define BATCH_CALL "{\"call\":\"batch\",\"ruleset\":\"tucker\",\"action\":\"move\",\"text\":\""

/* `most` items bring the input just to the limit, with what its head and tail hold. */
static const struct {
    const char *command, *head, *item;
    int most;
    const char *tail, *where, *says;
} edges[] = {
    {VARIANT, "{\"format\":1}", " ", 4 * MB - 12, "", "in.put", "4 MB"},
    {VARIANT, "{\"format\":1,\"add\":{\"weapons\":{", "\"w#\":{\"like\":\"rifled\"},", 1996,
     "\"w\":{\"like\":\"rifled\"}}}}", "in.put: add.weapons", "2000 rows"},
    {CRT_VARIANT, "{\"format\":1,\"charts\":{\"results\":[", "[],", 4998,
     "[\"d6\",\"1:1\",\"2:1\"],[\"1-6\",\"A\",\"B\"]]}}", "in.put: charts.results", "5000 rows"},
    {TABLE, "weapons,short,long\ncarbine,3,6\nsmoothbore,5,10\nrifled,8,16\n", "w#,1,2\n", 1996, "",
     "in.put, line 2001", "2000 rows"},
    {CHART, "", "A title\n", 4998, "d6,1:1,2:1\n1-6,A,B\n", "in.put", "5000 rows"},
    {CHART, "d6,1:1,2:1\n", "#,A,B\n", 500, "", "in.put, line 502", "500 rows"},
    {CHECK, "dice,d6\n", "line#,1:1,2:1\n", 64, "1-6,A,B\n", "in.put, line 66", "64 header lines"},
    {CHART, "d6,1:1,2:1\n1-6,A,", "B", 200, "\n", "in.put, line 2, cell 3", "200 bytes"},
    {CHART, "", "T", 65536, "\nd6,1:1,2:1\n1-6,A,B\n", "in.put", "65536 bytes"},
    {SCENARIO("crt"), "{" UNITS, "},{\"name\":\"b#\",\"side\":\"B\",\"strength\":1", 1999, "}]}",
     "in.put: units", "2000 units"},
    {SCENARIO("crt"), "name,side,strength\na,A,1\n", "b#,B,1\n", 1999, "", "in.put", "2000 units"},
    {SCENARIO("1863"), HEXES "\"levels\":{\"1\":[\"0101\"]},\"terrain\":{\"woods\":[", "\"0202\",",
     19998, "\"0303\"]}}}", "in.put: board", "20000 cells and blocks"},
    {SCENARIO("1863"), HEXES "\"sites\":[",
     "{\"kind\":\"entrance\",\"side\":\"A\",\"at\":\"0101\"},", 199,
     "{\"kind\":\"entrance\",\"side\":\"B\",\"at\":\"0102\"}]}}", "in.put: board.sites",
     "200 sites"},
    {SCENARIO("tucker"),
     "{" UNITS ",\"type\":\"infantry\",\"at\":\"9,9\"}],\"board\":{\"width\":240,\"height\":240,"
     "\"terrain\":{\"woods\":[",
     "\"#,0:240,1\",", 199, "\"0,0:1,1\"]}}}", "in.put: board", "200 areas"},
    {SERVE, CALL, " ", 65536 - 18, "\"}", "request", "65536 bytes"},
    /* The call's object and its three commas count as four, and the list's last item as one. */
    {SERVE, CALL "\",\"id\":[", "0,", 499995, "0]}", "request", "500000 values"},
    {SERVE, "{\"call\":\"rules\",\"ruleset\":\"crt\",\"variants\":[", "{\"format\":1},", 199,
     "{\"format\":1}]}", "request", "200 variants, charts and settings"},
    {SERVE, BATCH_CALL "unit\\ninfantry", "\\n", 99999, "\"}", "request: text", "100000 lines"}};

START_TEST(input_is_taken_up_to_the_limit_and_no_further)
{
    write_input(edges[_i].head, edges[_i].item, edges[_i].most + 1, edges[_i].tail);
    expect_refusal(edges[_i].command, "over_limit", edges[_i].where, edges[_i].says);
    write_input(edges[_i].head, edges[_i].item, edges[_i].most, edges[_i].tail);
    expect_success(edges[_i].command);
}
END_TEST

static const struct {
    const char *command, *head, *item;
    int count;
    const char *tail, *where, *says;
} excesses[] = {
    {VARIANT, "{\"format\":1,\"modifiers\":{", "\"m#\":{},", 500, "\"m\":{}}}", "in.put: modifiers",
     "500 modifiers"},
    {VARIANT, "{\"format\":1,\"modifiers\":{", "\"m#\":{\"value\":1,\"applies_to\":[\"fire\"]},",
     128, "\"m\":{\"value\":1,\"applies_to\":[\"fire\"]}}}", "in.put: fire", "128 parameters"},
    {VARIANT, "{\"format\":1,\"extends\":[", "\"house-modifiers\",", 200, "\"house-modifiers\"]}",
     "in.put: extends", "200 variants"},
    {CHART, "d6", ",#:1", 256, "\n1-6,A,B\n", "in.put, line 1, cell 257", "256 columns"},
    {CHART, "d6,1:1,2:1,3:1,4:1,5:1\n", "#,A#,B#,C#,D#,E#\n", 401, "", "in.put, line 402, cell 2",
     "2000 different results"},
    {SERVE, CALL "\",\"dice\":\"", "1,", 4000001, "\"}", "dice", "4000000 faces"},
    {SERVE, "{\"call\":\"compare\",\"ruleset\":\"tucker\",\"request\":\"move", " a", 40000, "\"}",
     "request", "65536 bytes"},
    {SERVE, BATCH_CALL, "Words, words and yet more words.", 4 * MB / 32, ".\"}", "request: text",
     "4194304 bytes"}};

START_TEST(input_past_a_limit_is_refused)
{
    write_input(excesses[_i].head, excesses[_i].item, excesses[_i].count, excesses[_i].tail);
    expect_refusal(excesses[_i].command, "over_limit", excesses[_i].where, excesses[_i].says);
}
END_TEST

#define MILLIONS " attackers=1000000 defenders=1000000"
#define SWEEP "compare tucker fire weapon=rifled "

static const struct {
    const char *command, *where, *says;
} demands[] = {
    {"tucker melee attackers=1000001 defenders=1", "attackers", "to 1000000"},
    {"tucker move unit=infantry distance=1001", "distance", "to 1000 inches"},
    {"tucker morale modifier=101", "modifier", "-100 to 100"},
    {"odds tucker melee" MILLIONS, "melee", "1.5 billion operations"},
    {"odds tucker melee --finish" MILLIONS, "melee", "20 billion operations"},
    {"odds crt combat --finish" MILLIONS, "combat", "20 billion operations"},
    {"odds tucker melee --simulate 1000000" MILLIONS, "melee", "1000 billion dice"},
    {"odds tucker melee --simulate 1000000 --finish" MILLIONS, "melee", "1000 billion dice"},
    {"odds tucker morale --simulate 1000000001", "simulate", "1000000000 trials"},
    {SWEEP "attackers=1 --vary range=0..1000", "range", "1000 values"},
    {SWEEP "--vary range=1..100 --vary attackers=1..101", "vary", "the limit is 10000"}};

START_TEST(too_much_work_is_refused)
{
    expect_refusal(demands[_i].command, NULL, demands[_i].where, demands[_i].says);
}
END_TEST

START_TEST(a_million_a_side_get_a_ruling)
{
    expect_success("tucker melee" MILLIONS);
    expect_success("crt combat" MILLIONS);
}
END_TEST

START_TEST(a_board_of_a_million_a_side_is_refused)
{
    scratch_file("in.put", "{" UNITS "}],\"board\":{\"width\":1000000,\"height\":1000000}}");
    expect_refusal(SCENARIO("1870"), NULL, "in.put: board.width", "1 to 99");
    expect_refusal(SCENARIO("tucker"), NULL, "in.put: board.width", "1 to 240 inches");
}
END_TEST

START_TEST(a_batch_may_be_of_any_size_once_it_has_its_header)
{
    const char *empty_row = ",,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,\n";
    write_input("", empty_row, 5 * MB / 32, "ruleset,action,unit\ntucker,move,infantry\n");
    expect_refusal(BATCH, "bad_file", "in.put", "has no header");
    write_input("ruleset,action,unit\n", empty_row, 5 * MB / 32, "tucker,move,infantry\n");
    expect_success(BATCH);
}
END_TEST

START_TEST(serve_goes_on_after_a_line_that_is_too_long)
{
    ck_assert_int_eq(truncate(scratch_file("in.put", ""), (off_t)82 * MB), 0);
    FILE *file = fopen("in.put", "ab");
    ck_assert(file && fputs("\n" CALL "\"}\n", file) >= 0 && fclose(file) == 0);
    struct run run = run_umpire(SERVE);
    char *second = strchr(run.out, '\n');
    ck_assert_ptr_nonnull(second);
    *second++ = '\0';
    assert_contains(run.out, "limit of 80 MB");
    json_t *reply = parse_json(second);
    ck_assert_str_eq(text_at(reply, "status"), "resolved");
    json_decref(reply);
    free_run(&run);
}
END_TEST

START_TEST(no_part_of_a_line_that_is_too_long_for_the_prompt_is_obeyed)
{
    write_input("move unit=infantry", " ", 8192, "move unit=infantry\nmove unit=heavy-cavalry\n");
    struct run run = run_umpire("tucker <in.put");
    ck_assert_int_eq(run.status, 2);
    assert_contains(run.err, "line: is longer than the limit of 8 KB");
    ck_assert_ptr_null(strstr(run.out, "6 inches"));
    assert_contains(run.out, "May move 8 inches");
    free_run(&run);
}
END_TEST

START_TEST(a_request_to_compare_is_never_cut_short)
{
    write_input("", "unit=infantry ", 5000, "");
    expect_refusal("compare tucker move $(cat in.put)", "over_limit", "request", "65536 bytes");
}
END_TEST

START_TEST(brackets_within_text_are_not_nesting)
{
    write_input("{\"format\":1,\"about\":\"\\\\\",\"name\":\"\\\"", "[", 101, "\"}");
    expect_success(VARIANT);
}
END_TEST

START_TEST(only_the_first_hundred_faults_are_listed)
{
    write_input("{\"format\":1,\"set\":{", "\"k#\":1,", 50000, "\"k\":1}}");
    struct run run = run_umpire(VARIANT " --json");
    json_t *reply = parse_json(run.out);
    ck_assert_uint_eq(json_array_size(json_at(reply, "errors")), 100);
    ck_assert_str_eq(text_at(reply, "errors.99.where"), "in.put: set.k100");
    json_decref(reply);
    free_run(&run);
}
END_TEST

START_TEST(rules_take_200_changes)
{
    ump_error *error = NULL;
    int changes = -1;
    for (ump_rules *rules = open_rules("crt"); rules && changes <= 200; changes++) {
        ump_rules *next = ump_rules_with_variant(rules, "v.json", "{\"format\":1}", 12, &error);
        ump_rules_free(rules);
        rules = next;
    }
    ck_assert_int_eq(changes, 200);
    ck_assert_int_eq(ump_error_code(error), UMP_ERROR_LIMIT);
    ck_assert_str_eq(ump_error_where(error), "v.json");
    ump_error_free(error);
}
END_TEST

START_TEST(a_journal_in_memory_has_the_limit_of_one_on_disk)
{
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(&error);
    size_t size = (size_t)64 * MB + 1;
    char *text = calloc(size, 1);
    ck_assert_ptr_nonnull(text);
    ck_assert_ptr_null(ump_game_open(catalog, "saved", text, size, &error));
    ck_assert_str_eq(ump_error_where(error), "saved");
    assert_contains(ump_error_message(error), "limit of 64 MB");
    free(text);
    ump_error_free(error);
    ump_catalog_free(catalog);
}
END_TEST

/* An order that a journal could not read back must not get into it. */
START_TEST(an_order_of_too_many_dice_leaves_the_game_as_it_was)
{
    scratch_file("in.put", "name,side,type,weapon,stands\na,A,infantry,rifled,1\n"
                           "b,B,infantry,rifled,1\n");
    expect_success(SCENARIO("tucker"));
    char *before = read_file("game.jsonl");
    expect_refusal("game order game.jsonl fire a at b range=1 attackers=500000 anyway",
                   "over_limit", "game.jsonl, line 2", "500000 values");
    char *after = read_file("game.jsonl");
    ck_assert_str_eq(after, before);
    free(before);
    free(after);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start_afresh, NULL);
    tcase_add_loop_test(tests, a_file_of_200_mb_is_refused, 0, LENGTH(readers));
    tcase_add_loop_test(tests, json_nested_200000_deep_is_refused, 0, LENGTH(readers));
    tcase_add_loop_test(tests, an_empty_or_cut_file_or_a_repeated_key_is_refused, 0,
                        LENGTH(readers));
    tcase_add_loop_test(tests, a_folder_is_refused, 0, LENGTH(readers));
    tcase_add_loop_test(tests, input_is_taken_up_to_the_limit_and_no_further, 0, LENGTH(edges));
    tcase_add_loop_test(tests, input_past_a_limit_is_refused, 0, LENGTH(excesses));
    tcase_add_loop_test(tests, too_much_work_is_refused, 0, LENGTH(demands));
    tcase_add_test(tests, a_million_a_side_get_a_ruling);
    tcase_add_test(tests, a_board_of_a_million_a_side_is_refused);
    tcase_add_test(tests, a_batch_may_be_of_any_size_once_it_has_its_header);
    tcase_add_test(tests, serve_goes_on_after_a_line_that_is_too_long);
    tcase_add_test(tests, no_part_of_a_line_that_is_too_long_for_the_prompt_is_obeyed);
    tcase_add_test(tests, a_request_to_compare_is_never_cut_short);
    tcase_add_test(tests, brackets_within_text_are_not_nesting);
    tcase_add_test(tests, only_the_first_hundred_faults_are_listed);
    tcase_add_test(tests, rules_take_200_changes);
    tcase_add_test(tests, a_journal_in_memory_has_the_limit_of_one_on_disk);
    tcase_add_test(tests, an_order_of_too_many_dice_leaves_the_game_as_it_was);
}
