/* A ruleset on the first line, and then a scenario in JSON or a roster in CSV. */
#include "fuzz.h"

void fuzz(char *text, size_t size)
{
    uint64_t variety = variety_of(text, size);
    const char *end = text + size;
    const char *ruleset = take_line(&text);
    ump_game_options options = {.size = sizeof options,
                                .scenario = "scenario",
                                .text = text,
                                .text_size = (size_t)(end - text),
                                .ruleset = *ruleset ? ruleset : NULL,
                                .seed = variety};
    ump_error *error = NULL;
    ump_game *game = ump_game_new(catalog(), &options, &error);
    if (settle(game, &error))
        exercise_game(game, variety);
    ump_game_free(game);
}
