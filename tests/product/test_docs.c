/* Runs the examples in README.md and in every Markdown file under docs/. Each page has a scratch
 * folder of its own, and its fenced blocks are taken in order, by their info string:
 *
 *   console          A line that starts with "$ umpire " is run through sh, with the built command
 *                    on PATH. A trailing backslash continues it. The lines up to the next command
 *                    are its standard output and standard error, compared exactly, except that a
 *                    line holding only "..." skips any number of lines.
 *   c PATH           The block must equal that file in the repository.
 *   LANGUAGE NAME    The block is written to the file NAME, as in "csv mine.csv". A file name has
 *                    a dot in it.
 *
 * Any other block is not run. */
#include "support.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_PAGES = 256, MAX_PATH = 1024 };

static char pages[MAX_PAGES][MAX_PATH];
static int page_count;

/* The whole lines from `start` up to `end`. */
struct lines {
    const char *start, *end;
};

struct page {
    const char *path, *text;
    int faults;
};

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

static char *copy_lines(struct lines lines)
{
    char *copy = strndup(lines.start, (size_t)(lines.end - lines.start));
    ck_assert_ptr_nonnull(copy);
    return copy;
}

/* Printed, since Check cuts a long message short and stops at the first. */
static void report(struct page *page, const char *at, const char *fault, const char *detail)
{
    int line = 1;
    for (const char *c = page->text; c < at; c++)
        line += *c == '\n';
    (void)fprintf(stderr, "%s:%d: %s\n%s\n", page->path, line, fault, detail);
    page->faults++;
}

static bool matches(const char *expected, const char *actual)
{
    if (!*expected)
        return !*actual;
    if (starts_with(expected, "...\n")) {
        while (!matches(next_line(expected), actual)) {
            if (!*actual)
                return false;
            actual = next_line(actual);
        }
        return true;
    }
    size_t length = strcspn(expected, "\n");
    /* CSV output ends its lines as spreadsheets do, which a page cannot show. */
    return *actual && length == strcspn(actual, "\r\n") && strncmp(expected, actual, length) == 0 &&
           matches(next_line(expected), next_line(actual));
}

/* Both streams go to one file, so they come in the order in which they were written. */
static char *output_of(const char *command)
{
    pid_t child = fork();
    if (child == 0) {
        execl("/bin/sh", "sh", "-c",
              "exec </dev/null >.output 2>&1; PATH=\"${0%/*}:$PATH\"; eval \"$1\"", UMPIRE_COMMAND,
              command, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    ck_assert(child > 0 && waitpid(child, &status, 0) == child);
    ck_assert_msg(WIFEXITED(status) && WEXITSTATUS(status) <= 3, "%.200s crashed:\n%.3000s",
                  command, read_file(".output"));
    return read_file(".output");
}

static void run_console(struct page *page, struct lines block)
{
    for (const char *line = block.start; line < block.end;) {
        if (!starts_with(line, "$ umpire ")) {
            report(page, line, "a console block holds only '$ umpire ' commands", "");
            return;
        }
        const char *output = next_line(line);
        while (output < block.end && output[-2] == '\\')
            output = next_line(output);
        const char *end = output;
        while (end < block.end && !starts_with(end, "$ "))
            end = next_line(end);

        char *command = copy_lines((struct lines){line + strlen("$ "), output});
        char *expected = copy_lines((struct lines){output, end});
        char *actual = output_of(command);
        if (!matches(expected, actual))
            report(page, line, "the command prints this instead:", actual);
        free(actual);
        free(expected);
        free(command);
        line = end;
    }
}

static void compare_source(struct page *page, struct lines block, const char *name)
{
    char path[MAX_PATH];
    (void)snprintf(path, sizeof path, "%s/%s", SOURCE_DIR, name);
    char *source = read_file(path);
    char *shown = copy_lines(block);
    if (strcmp(source, shown) != 0)
        report(page, block.start, "the block differs from", name);
    free(shown);
    free(source);
}

static void write_block(struct lines block, char *name)
{
    for (char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(name, 0700);
        *slash = '/';
    }
    char *text = copy_lines(block);
    scratch_file(name, text);
    free(text);
}

static void take_block(struct page *page, struct lines info, struct lines block)
{
    char language[32] = "";
    char name[256] = "";
    char *words = copy_lines(info);
    bool names_file = sscanf(words, "%31s %255s", language, name) == 2 && strchr(name, '.');
    free(words);
    if (strcmp(language, "console") == 0)
        run_console(page, block);
    else if (names_file && strcmp(language, "c") == 0)
        compare_source(page, block, name);
    else if (names_file)
        write_block(block, name);
}

static int count_faults(const char *path, const char *text)
{
    struct page page = {path, text, 0};
    for (const char *line = text; *line; line = next_line(line)) {
        size_t fence = strspn(line, "`");
        if (fence < 3)
            continue;
        struct lines block = {next_line(line), next_line(line)};
        while (*block.end && strspn(block.end, "`") < fence)
            block.end = next_line(block.end);
        if (*block.end)
            take_block(&page, (struct lines){line + fence, block.start}, block);
        else
            report(&page, line, "the block is never closed", "");
        line = block.end;
    }
    return page.faults;
}

START_TEST(the_examples_of_a_page_hold)
{
    char folder[] = "page-XXXXXX";
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    char *text = read_file(pages[_i]);
    int faults = count_faults(pages[_i], text);
    free(text);
    ck_assert(chdir("..") == 0);
    ck_assert_msg(faults == 0, "%s: %d examples are wrong", pages[_i], faults);
}
END_TEST

START_TEST(only_three_dots_skip_lines)
{
    ck_assert(matches("a\n...\nd\n", "a\nb\nc\nd\n"));
    ck_assert(matches("a\n...\nb\n...\n", "a\nb\n"));
    ck_assert(!matches("a\n...\nc\n", "a\nb\nc\nd\n"));
    ck_assert(!matches("a\n", "a\nb\n"));
    ck_assert(!matches("a\n\n", "a\n"));
    ck_assert(!matches("a\n", "a \n"));
}
END_TEST

START_TEST(a_wrong_example_is_found)
{
    ck_assert_int_eq(count_faults("meant to fail", "```txt a/b.txt\nhello\n```\n"
                                                   "```console\n"
                                                   "$ umpire rulesets >/dev/null; \\\n"
                                                   "  cat a/b.txt\nhello\n"
                                                   "$ umpire rulesets >/dev/null\nhello\n```\n"
                                                   "```sh\n$ umpire rulesets\n```\n"),
                     1);
}
END_TEST

static int add_page(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    (void)info;
    (void)walk;
    const char *extension = strrchr(path, '.');
    if (type != FTW_F || !extension || strcmp(extension, ".md") != 0)
        return 0;
    if (page_count == MAX_PAGES)
        abort();
    (void)snprintf(pages[page_count++], MAX_PATH, "%s", path);
    return 0;
}

void add_tests(TCase *tests)
{
    nftw(SOURCE_DIR "/README.md", add_page, 1, 0);
    nftw(SOURCE_DIR "/docs", add_page, 8, 0);
    tcase_add_loop_test(tests, the_examples_of_a_page_hold, 0, page_count);
    tcase_add_test(tests, only_three_dots_skip_lines);
    tcase_add_test(tests, a_wrong_example_is_found);
}
