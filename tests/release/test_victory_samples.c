/* A scenario with objectives, break points and variants, and a game of it, as users stored them. */
#include "support.h"

#define SAMPLES SOURCE_DIR "/tests/release/format-1/"

START_TEST(the_scenario_starts_a_game)
{
    expect_command("game new new.jsonl --scenario " SAMPLES "victory.json", 0, "jezail");
    expect_command("game report new.jsonl", 0, "Points: British 1, French 3");
}
END_TEST

/* The 42nd came with 9 and the 95th with 12. A quarter of one French unit is gone. */
START_TEST(the_game_opens_as_it_stood)
{
    expect_command("game verify " SAMPLES "victory.jsonl", 0, "as recorded");
    expect_command("game report " SAMPLES "victory.jsonl", 0, "Points: British 3, French 3");
    expect_command("game report " SAMPLES "victory.jsonl", 0,
                   "British has lost 2 of its 21 figures, and breaks at 9 (40%)");
    expect_command("game report " SAMPLES "victory.jsonl", 0,
                   "French has lost 0.25 of its 2 units");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_scenario_starts_a_game);
    tcase_add_test(tests, the_game_opens_as_it_stood);
}
