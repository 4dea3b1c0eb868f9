/* A journal, and after an empty line, orders to give: one to a line. */
#include "fuzz.h"

#include "journal/game.h"

#include <string.h>

enum { MOST_ORDERS = 12, SUM_DIGITS = 16 };

/* Puts a line's checksum right, or no changed line would get past it. */
static void seal(char *line, size_t length)
{
    static const char key[] = ",\"sum\":\"";
    size_t tail = strlen(key) + SUM_DIGITS + strlen("\"}");
    if (length <= tail || memcmp(line + length - tail, key, strlen(key)) != 0)
        return;
    char digits[SUM_DIGITS + 1];
    (void)snprintf(digits, sizeof digits, "%016llx",
                   (unsigned long long)ump_hash(line, length - tail));
    memcpy(line + length - tail + strlen(key), digits, SUM_DIGITS);
}

static void give(ump_game *game, const char *order)
{
    ump_error *error = NULL;
    check_rendering(ump_game_complete(game, order, &error), UMP_TEXT, &error);
    ump_odds *odds = ump_game_odds(game, order, &error);
    settle(odds, &error);
    ump_odds_free(odds);
    check_step(ump_game_order(game, order, NULL, &error), &error);
}

void fuzz(char *text, size_t size)
{
    uint64_t variety = variety_of(text, size);
    char *gap = strstr(text, "\n\n");
    char *orders = gap ? gap + 2 : text + size;
    for (char *line = text; line < orders; line += strcspn(line, "\n") + 1)
        seal(line, strcspn(line, "\n"));
    ump_error *error = NULL;
    ump_game *game = ump_game_open(catalog(), "journal", text, (size_t)(orders - text), &error);
    if (!settle(game, &error))
        return;
    for (int given = 0; *orders && given < MOST_ORDERS; given++)
        give(game, take_line(&orders));
    exercise_game(game, variety);
    ump_game_free(game);
}
