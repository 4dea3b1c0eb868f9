/* Times opening long games from a file. Fails if that is slow, or grows faster than the game. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <umpire/umpire.h>

enum { UNITS = 100, RUNS = 7 };

static const char path[] = "open_game.jsonl";

static void require(bool done, ump_error *const *error)
{
    if (done)
        return;
    (void)fputs(*error ? ump_error_render(*error, UMP_TEXT) : "open_game failed\n", stderr);
    exit(EXIT_FAILURE);
}

static double now(void)
{
    struct timespec time;
    (void)timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Each combat is an exchange, so every line changes two units. */
static void write_game(const ump_catalog *catalog, int orders)
{
    char roster[32 * UNITS];
    int size = snprintf(roster, sizeof roster, "name,side,strength\n");
    for (int unit = 0; unit < UNITS; unit++)
        size += snprintf(roster + size, sizeof roster - (size_t)size, "Brigade %d,%s,1000\n", unit,
                         unit % 2 ? "Red" : "Blue");
    ump_error *error = NULL;
    ump_game_options options = {sizeof options, "roster.csv", roster, (size_t)size,
                                .ruleset = "crt"};
    ump_game *game = ump_game_new(catalog, &options, &error);
    for (int i = 0; i < orders; i++) {
        char order[64];
        (void)snprintf(order, sizeof order, "combat brigade-%d against brigade-%d", i % UNITS,
                       (i % UNITS) ^ 1);
        ump_dice *dice = ump_dice_parse("4", &error);
        ump_report *report = ump_game_order(game, order, dice, &error);
        require(ump_report_status(report) == UMP_RESOLVED, &error);
        ump_report_free(report);
        ump_dice_free(dice);
    }
    FILE *file = fopen(path, "wb");
    require(file && fputs(ump_game_journal(game), file) >= 0 && fclose(file) == 0, &error);
    ump_game_free(game);
}

static double time_opening(const ump_catalog *catalog, int orders)
{
    write_game(catalog, orders);
    double best = 0;
    for (int run = 0; run < RUNS; run++) {
        ump_error *error = NULL;
        double start = now();
        ump_game *game = ump_game_open(catalog, path, NULL, 0, &error);
        double taken = now() - start;
        require(game != NULL, &error);
        ump_game_free(game);
        best = run == 0 || taken < best ? taken : best;
    }
    (void)remove(path);
    printf("Opening a game of %5d orders: %5.1f ms\n", orders, best * 1000);
    return best;
}

int main(void)
{
    ump_error *error = NULL;
    ump_catalog *catalog = ump_catalog_builtin(&error);
    require(catalog != NULL, &error);
    double shorter = time_opening(catalog, 1000);
    double longer = time_opening(catalog, 10000);
    ump_catalog_free(catalog);
    /* Linear growth gives a ratio of 10, and quadratic growth 100. */
    return longer < 0.25 && longer < 25 * shorter ? EXIT_SUCCESS : EXIT_FAILURE;
}
