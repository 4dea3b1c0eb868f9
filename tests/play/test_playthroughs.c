/* Recorded automatic games, which guard against change and prove nothing right. Each order is kept
 * with the start of its line's checksum, which covers its dice, verdict, basis and effects. */
#include "support.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

static glob_t playthroughs;

static char *play(const char *heading)
{
    char scenario[64], seed[24], setting[64] = "", command[256];
    ck_assert_int_ge(sscanf(heading, "%63s %23s %63s", scenario, seed, setting), 2);
    (void)remove("played");
    (void)snprintf(command, sizeof command, "game new played --scenario %s --seed %s %s %s",
                   scenario, seed, *setting ? "--set" : "", setting);
    expect_command(command, 0, "Turn 1");
    expect_command("game auto played", 0, "The game is over");
    return read_file("played");
}

START_TEST(a_game_plays_as_it_was_recorded)
{
    const char *path = playthroughs.gl_pathv[_i];
    char *recording = read_file(path);
    char *recorded, *played;
    char *journal = play(strtok_r(recording, "\n", &recorded));
    strtok_r(journal, "\n", &played);
    for (const char *text; (text = strtok_r(NULL, "\n", &played));) {
        const char *expected = strtok_r(NULL, "\n", &recorded);
        json_t *line = parse_json(text);
        char found[1024];
        (void)snprintf(found, sizeof found, "%.8s %s", text_at(line, "sum"),
                       text_at(line, "order"));
        ck_assert_msg(expected && strcmp(expected, found) == 0,
                      "%s has\n%s\nbut it played\n%.2000s", path, expected ? expected : "no more",
                      text);
        json_decref(line);
    }
    ck_assert_pstr_eq(strtok_r(NULL, "\n", &recorded), NULL);
    free(journal);
    free(recording);
}
END_TEST

void add_tests(TCase *tests)
{
    if (glob(SOURCE_DIR "/tests/play/playthroughs/*.txt", 0, NULL, &playthroughs) != 0)
        abort();
    tcase_add_loop_test(tests, a_game_plays_as_it_was_recorded, 0, (int)playthroughs.gl_pathc);
}
