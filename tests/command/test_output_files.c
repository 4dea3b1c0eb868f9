/* A file that the command writes never costs the user another, or the one that was there. */
#include "support.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOVE "odds tucker move unit=infantry "
#define COMBAT "crt combat attackers=2 defenders=1 "
#define PAGE "<!DOCTYPE html>"

static void expect(int status, const char *arguments, const char *complaint)
{
    struct run run = run_umpire(arguments);
    ck_assert_msg(run.status == status, "%s exits with %d: %s", arguments, run.status, run.err);
    assert_contains(run.err, complaint);
    free_run(&run);
}

static void assert_starts(const char *path, const char *start)
{
    char *text = read_file(path);
    ck_assert_msg(strncmp(text, start, strlen(start)) == 0, "%s holds %.80s", path, text);
    free(text);
}

static void make_files(void)
{
    char folder[] = "XXXXXX";
    ck_assert(mkdtemp(folder) && chdir(folder) == 0 && mkdir("club", 0777) == 0);
    expect(0, "game new game.jsonl --scenario hedgerow", "");
    expect(0, "game new other.html --scenario hedgerow", "");
    scratch_file("club/chart.csv", "d6,1:1,2:1\n1-3,A,B\n4-6,B,B\n");
    scratch_file("club/charts.json", "{\"format\": 1, \"charts\": {\"results\": \"chart.csv\"}}");
    scratch_file("plain.json", "{\"format\": 1}");
    scratch_file("batch.csv", "ruleset,action,unit\ntucker,move,infantry\n");
    scratch_file("old.html", "old");
    ck_assert(symlink("game.jsonl", "soft") == 0 && link("plain.json", "hard") == 0 &&
              symlink("plain.json", "soft.json") == 0);
}

static const struct {
    const char *arguments, *kept, *complaint;
} clashes[] = {
    {"game report game.jsonl --html game.jsonl", "game.jsonl", "journal"},
    {"game show game.jsonl --svg club/../game.jsonl", "game.jsonl", "journal"},
    {"game report game.jsonl --html soft", "game.jsonl", "journal"},
    {"game report game.jsonl --html other.html", "other.html", "journal"},
    {"sheet tucker --html other.html", "other.html", "journal"},
    {MOVE "--json --html /dev/stdout >>game.jsonl", "game.jsonl", "journal"},
    {"game report game.jsonl --json >>game.jsonl", "game.jsonl", "this command reads"},
    {"batch batch.csv >>batch.csv", "batch.csv", "this command reads"},
    {MOVE "--variant plain.json --html hard", "plain.json", "plain.json, which this command reads"},
    {MOVE "--variant hard --html soft.json", "plain.json", "this command reads"},
    {MOVE "--variant /dev/stdin --html plain.json <plain.json", "plain.json", "this command reads"},
    {"diff crt --against plain.json --html plain.json", "plain.json", "this command reads"},
    {"odds " COMBAT "--chart results=club/chart.csv --html club/chart.csv", "club/chart.csv",
     "this command reads"},
    {"compare " COMBAT "--against results=club/chart.csv --html club/chart.csv", "club/chart.csv",
     "this command reads"},
    {"game report game.jsonl --html batch.csv", "batch.csv", "is not a page or a drawing"},
    {"sheet crt --variant club/charts.json --html club/chart.csv", "club/chart.csv", "charts.json"},
    {"diff crt --against club/charts.json --html club/chart.csv", "club/chart.csv", "charts.json"},
};

START_TEST(no_input_or_journal_is_replaced)
{
    char *before = read_file(clashes[_i].kept);
    expect(2, clashes[_i].arguments, clashes[_i].complaint);
    char *after = read_file(clashes[_i].kept);
    ck_assert(strcmp(before, after) == 0);
    free(before);
    free(after);
}
END_TEST

START_TEST(a_plugin_is_not_replaced)
{
    ck_assert_int_eq(system("cp '" PLUGIN "' own.so"), 0); // NOLINT(cert-env33-c)
    expect(2, "sheet broadside --plugin own.so --html ./own.so", "this command reads");
    expect(0, "describe broadside --plugin own.so", "");
}
END_TEST

START_TEST(an_earlier_page_is_replaced)
{
    expect(0, MOVE "--variant plain.json --html old.html", "");
    expect(0, "odds " COMBAT "--variant club/charts.json --html old.html", "");
    char *page = read_file("old.html");
    assert_contains(page, "crt combat");
    free(page);
}
END_TEST

START_TEST(links_and_permissions_stay)
{
    struct stat info;
    ck_assert(chmod("old.html", 0640) == 0 && symlink("../old.html", "club/link") == 0 &&
              symlink("unmade.html", "club/dangling") == 0);
    expect(0, MOVE "--html club/link", "");
    assert_starts("old.html", PAGE);
    ck_assert(lstat("club/link", &info) == 0 && S_ISLNK(info.st_mode));
    ck_assert(stat("old.html", &info) == 0 && (info.st_mode & 0777) == 0640);

    umask(022);
    expect(0, MOVE "--html club/dangling", "");
    ck_assert(stat("club/unmade.html", &info) == 0 && (info.st_mode & 0777) == 0644);

    expect(0, MOVE "--html hard", "");
    assert_starts("plain.json", PAGE);
}
END_TEST

START_TEST(a_failed_write_leaves_the_old_file_whole)
{
    ck_assert(!_i || link("old.html", "twin") == 0);
    struct run runs[] = {run_umpire_after("ulimit -f 4", "sheet tucker --html old.html"),
                         run_umpire_after("ulimit -f 4", "sheet tucker --html new.html")};
    for (int i = 0; i < LENGTH(runs); i++) {
        ck_assert_int_eq(runs[i].status, 2);
        assert_contains(runs[i].err, "cannot be written: File too large");
        free_run(&runs[i]);
    }
    char *kept = read_file("old.html");
    ck_assert_str_eq(kept, "old");
    free(kept);
    glob_t drafts;
    ck_assert(access("new.html", F_OK) != 0 && glob(".umpire*", 0, NULL, &drafts) == GLOB_NOMATCH);
}
END_TEST

START_TEST(streams_are_written_as_they_are)
{
    expect(0, MOVE "--html /dev/stdout >both", "");
    char *both = read_file("both");
    assert_starts("both", PAGE);
    assert_contains(both, "</html>\ntucker move");
    free(both);
    expect(0, "sheet tucker --html /dev/stdout | cat >piped", "");
    assert_starts("piped", PAGE);
    expect(0, MOVE "--html /dev/fd/3 3>third", "");
    assert_starts("third", PAGE);
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    expect(0, "sheet tucker --html pipe | cat pipe >received", "");
    assert_starts("received", PAGE);
    expect(2, MOVE "--html club", "cannot be written");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, make_files, NULL);
    tcase_add_loop_test(tests, no_input_or_journal_is_replaced, 0, LENGTH(clashes));
    tcase_add_test(tests, a_plugin_is_not_replaced);
    tcase_add_test(tests, an_earlier_page_is_replaced);
    tcase_add_test(tests, links_and_permissions_stay);
    tcase_add_loop_test(tests, a_failed_write_leaves_the_old_file_whole, 0, 2);
    tcase_add_test(tests, streams_are_written_as_they_are);
}
