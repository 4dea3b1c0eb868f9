/* Times a side's view beside the umpire's own listing, in one run. Fails if it costs more. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <umpire/umpire.h>

enum { RUNS = 15, ORDERS_PLAYED = 12 };

static const char *const scenarios[] = {"tollhouse-road", "churchyard-wall", "shuttered-town",
                                        "hedgerow",       "tanyard-ridge",   "millers-run"};

/* The best of several runs, in seconds. With no side it is the umpire's. */
static double time_listing(const ump_game *game, const char *side)
{
    double best = 0;
    for (int run = 0; run < RUNS; run++) {
        clock_t start = clock();
        char *listing = side ? ump_game_render_view(game, side, UMP_JSON, NULL)
                             : ump_game_render(game, UMP_JSON, NULL);
        double taken = (double)(clock() - start) / CLOCKS_PER_SEC;
        if (!listing)
            exit(EXIT_FAILURE);
        ump_free(listing);
        best = run == 0 || taken < best ? taken : best;
    }
    return best;
}

/* Every third unit, by turns as a marker and wholly. */
static void hide_some(ump_game *game)
{
    ump_unit_info unit = {.size = sizeof unit};
    for (int i = 0; ump_position_unit(ump_game_position(game), i, &unit, NULL); i += 3) {
        char order[300];
        (void)snprintf(order, sizeof order, "hide \"%s\"%s", unit.name, i % 2 ? " marker" : "");
        ump_report_free(ump_game_order(game, order, NULL, NULL));
    }
}

/* The dearer of the two sides' views, over the umpire's listing. */
static double ratio_in(const ump_game *game)
{
    ump_position_info info = {.size = sizeof info};
    ump_position_read(ump_game_position(game), &info, NULL);
    double first = time_listing(game, info.sides[0]);
    double second = time_listing(game, info.sides[1]);
    return (first > second ? first : second) / time_listing(game, NULL);
}

int main(void)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    double worst = 0;
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
        ump_game_options options = {.size = sizeof options, .scenario = scenarios[i]};
        ump_game *game = ump_game_new(catalog, &options, NULL);
        if (!game)
            return EXIT_FAILURE;
        ump_report_free(ump_game_auto(game, ORDERS_PLAYED, NULL));
        double open = ratio_in(game);
        hide_some(game);
        double hidden = ratio_in(game);
        printf("A view of %-16s over the umpire's listing: %.2f, and with units hidden %.2f\n",
               scenarios[i], open, hidden);
        worst = open > worst ? open : worst;
        worst = hidden > worst ? hidden : worst;
        ump_game_free(game);
    }
    ump_catalog_free(catalog);
    return worst <= 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
