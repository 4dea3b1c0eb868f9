/* Shorthand, completion, and the help that goes with them. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

/* NULL where the shorthand must be refused. */
static const char *const shorthands[][4] = {
    {"tucker", "fire", "rifled 4 12", "fire weapon=rifled attackers=4 range=12"},
    {"tucker", "fire", "4 7 1/2 sm -1 morale",
     "fire weapon=smoothbore attackers=4 range=7.5 modifier=-1 morale"},
    {"tucker", "fire", "ra=3 stands=2 w=car", "fire weapon=carbine attackers=2 range=3"},
    {"tucker", "fire", "rifled carbine", "fire weapon=carbine"},
    {"1870", "fire", "chas 2 1 woo+wal",
     "fire weapon=chassepot attackers=2 range=1 cover=woods+wall"},
    {"morschauser", "melee", "line-cav command charg",
     "melee attacker=line-cavalry defender=command charging"},
    {"morschauser", "melee", "line", NULL},
    {"morschauser", "melee", "attacker_=1", NULL},
    {"tucker", "fire", "rifled 4 12 3", NULL},
    {"tucker", "fire", "rifled 2.5", NULL},
};

START_TEST(shorthand_means_one_thing_or_is_refused)
{
    const char *const *row = shorthands[_i];
    ump_rules *rules = open_rules(row[0]);
    ump_request *request = ump_request_new(rules, row[1], NULL);
    ck_assert(ump_request_guess(request, row[2], NULL) == (row[3] != NULL));
    char *line = ump_request_line(request, NULL);
    ck_assert_str_eq(line, row[3] ? row[3] : row[1]);
    ump_free(line);
    ump_request_free(request);
    ump_rules_free(rules);
}
END_TEST

static const char *const completions[][2] = {
    {"tuc", "tucker\n"},
    {"game v", "verify\n"},
    {"odds gr", "grant\n"},
    {"tucker mo", "move\nmorale\n"},
    {"odds tucker fire we", "weapon=\n"},
    {"tucker fire weapon=", "weapon=carbine\nweapon=smoothbore\nweapon=rifled\n"},
    {"1870 fire cover=woods+b", "cover=woods+building\n"},
    {"tucker fire rif", "rifled\n"},
    {"odds tucker fire --fi", "--finish\n"},
    {"tucker fire --variant ''", ""},
};

START_TEST(a_shell_is_told_what_a_word_could_become)
{
    char arguments[256];
    (void)snprintf(arguments, sizeof arguments, "complete -- %s", completions[_i][0]);
    struct run run = run_umpire(arguments);
    ck_assert_str_eq(run.out, completions[_i][1]);
    free_run(&run);
}
END_TEST

START_TEST(the_man_page_has_every_command_and_option)
{
    char *page = read_file(SOURCE_DIR "/examples/cli/umpire.1");
    char *plain = page;
    for (const char *at = page; *at; at++)
        if (*at != '\\')
            *plain++ = *at;
    *plain = '\0';
    struct run run = run_umpire("--help");
    int checked = 0;
    for (char *line = strtok(run.out, "\n"); line; line = strtok(NULL, "\n")) {
        char word[64] = " ";
        ck_assert_msg(strlen(line) <= 80, "too wide: %s", line);
        if (sscanf(line, "  umpire game %50[a-z]", word + 1) == 1 ||
            sscanf(line, "  umpire %50[a-z]", word + 1) == 1 ||
            sscanf(line, "  -%50[a-z-]", word) == 1) {
            assert_contains(page, word);
            checked++;
        }
    }
    ck_assert_int_gt(checked, 40);
    free_run(&run);
    free(page);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, shorthand_means_one_thing_or_is_refused, 0, LENGTH(shorthands));
    tcase_add_loop_test(tests, a_shell_is_told_what_a_word_could_become, 0, LENGTH(completions));
    tcase_add_test(tests, the_man_page_has_every_command_and_option);
}
