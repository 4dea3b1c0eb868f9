/* Measures the careful player. players.sh builds and runs this.
 *
 * `time` sets a whole game between two careful players beside `game auto` in release 1.0, in each
 * scenario that 1.0 shipped. The two take turns, game by game, in memory, in the thread's processor
 * time. Each game has a new player, which has learnt nothing, and writes its journal.
 *
 * `matches` plays every shipped scenario, and each starter's, with each player on each side. The
 * intervals are Wilson's, at 95%. An army's share left is of its full strength, and leaves out
 * units that have quit the board. Nothing was tuned on these seeds.
 *
 * The status is 0 if every limit is met, 1 if one is missed, and 2 if something could not be run.
 */
#include "armies.h"
#include "game/victory.h"
#include "play/auto.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>
#include <umpire/umpire.h>

enum { TIMED_GAMES = 20, MOST_TIMES_AS_LONG = 10, GAMES = 200, FIRST_SEED = 2000001 };
enum { LEAST_PERCENT_WON = 65, LEAST_FAIR_PERCENT = 35 };
enum { MET, MISSED, BROKEN };

static _Noreturn void fail(const char *place, const char *cause)
{
    (void)fprintf(stderr, "%s: %s\n", place, cause);
    exit(BROKEN);
}

static double thread_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static ump_game_options options_for(const char *scenario, int seed)
{
    return (ump_game_options){
        .size = sizeof(ump_game_options), .scenario = scenario, .seed = (uint64_t)seed};
}

/* Returns the game at its end, and adds the time of its play. */
static ump_game *play(const ump_catalog *catalog, ump_game_options options, ump_player_kind first,
                      ump_player_kind second, double *seconds)
{
    ump_error *error = NULL;
    ump_game *game = ump_game_new(catalog, &options, &error);
    ump_auto_options to_the_end = {.size = sizeof to_the_end};
    ump_player player;
    size_t played;
    double start = thread_seconds();
    bool is_ready = game && ump_player_init(&player, &error);
    player.kinds[0] = first;
    player.kinds[1] = second;
    if (!is_ready || ump_play_on(game, &player, &to_the_end, &played, &error) != UMP_RESOLVED)
        fail(options.scenario, error ? ump_error_message(error) : "play stopped short");
    ump_player_free(&player);
    *seconds += thread_seconds() - start;
    return game;
}

/* ---- Time ---- */

struct release {
    ump_catalog *(*catalog_builtin)(ump_error **);
    ump_game *(*game_new)(const ump_catalog *, const ump_game_options *, ump_error **);
    ump_report *(*game_auto)(ump_game *, size_t, ump_error **);
    void (*game_free)(ump_game *);
    void (*report_free)(ump_report *);
};

static struct release load_release(const char *path)
{
    static const char *const names[] = {"ump_catalog_builtin", "ump_game_new", "ump_game_auto",
                                        "ump_game_free", "ump_report_free"};
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *addresses[UMP_LENGTH(names)];
    for (int i = 0; i < UMP_LENGTH(names); i++)
        if (!handle || !(addresses[i] = dlsym(handle, names[i])))
            fail(path, dlerror());
    if (dlsym(dlopen(NULL, RTLD_NOW), "ump_game_auto"))
        fail(path, "would call into today's library");
    struct release release;
    memcpy(&release, addresses, sizeof release); /* ISO C has no cast for this */
    return release;
}

static bool print_times(const ump_catalog *catalog, const char *path)
{
    struct release release = load_release(path);
    const ump_catalog *old_catalog = release.catalog_builtin(NULL);
    bool is_met = true;
    puts("| scenario | 1.0 | careful | times as long |\n|---|---|---|---|");
    for (int i = 0; armies_name(i); i++) {
        double then = 0;
        double now = 0;
        for (int seed = 1; seed <= TIMED_GAMES; seed++) {
            ump_game_options options = options_for(armies_name(i), seed);
            ump_game *game = release.game_new(old_catalog, &options, NULL);
            double start = thread_seconds();
            ump_report *report = game ? release.game_auto(game, 0, NULL) : NULL;
            then += thread_seconds() - start;
            if (!report)
                fail(armies_name(i), "release 1.0 cannot play it");
            release.report_free(report);
            release.game_free(game);
            ump_game_free(play(catalog, options, UMP_CAREFUL_PLAYER, UMP_CAREFUL_PLAYER, &now));
        }
        bool is_fast = now <= MOST_TIMES_AS_LONG * then;
        printf("| `%s` | %.0f ms | %.0f ms | %.1f%s |\n", armies_name(i), 1e3 * then / TIMED_GAMES,
               1e3 * now / TIMED_GAMES, now / then, is_fast ? "" : ", missed");
        is_met &= is_fast;
    }
    return is_met;
}

/* ---- Matches ---- */

struct tally {
    int wins[2];
    int kept_half; /* of the winners */
    bool has_objectives;
};

static bool keeps_half(const ump_position *position, int side)
{
    int full = 0;
    int left = 0;
    UMP_EACH_UNIT_IN(unit, position) {
        bool stays = ump_is_alive(unit) && (ump_is_placed(unit) || unit->state == UMP_HOLDS);
        full += ump_is_in_army(unit, side) ? unit->full : 0;
        left += ump_is_in_army(unit, side) && stays ? unit->strength : 0;
    }
    return 2 * left >= full;
}

static struct tally match(const ump_catalog *catalog, ump_game_options options,
                          ump_player_kind first, ump_player_kind second)
{
    struct tally tally = {0};
    double seconds = 0;
    for (int seed = FIRST_SEED; seed < FIRST_SEED + GAMES; seed++) {
        options.seed = (uint64_t)seed;
        ump_game *game = play(catalog, options, first, second, &seconds);
        const ump_position *end = &game->battle.position;
        tally.has_objectives = end->scenario->victory;
        if (end->winner != UMP_DRAW) {
            tally.wins[end->winner]++;
            tally.kept_half += keeps_half(end, end->winner);
        }
        ump_game_free(game);
    }
    return tally;
}

/* Prints a cell, and returns its percentage. */
static double print_share(int count, int others)
{
    const double z = 1.96;
    double n = count + others;
    double middle = (count + z * z / 2) / (n + z * z);
    double margin = z * sqrt(count * (double)others / n + z * z / 4) / (n + z * z);
    printf(" %.0f%% (%.0f-%.0f) |", 100 * count / n, fmax(100 * (middle - margin), 0),
           100 * (middle + margin));
    return 100 * count / n;
}

static bool print_fairness(const ump_catalog *catalog, ump_game_options options,
                           ump_player_kind kind)
{
    struct tally tally = match(catalog, options, kind, kind);
    int decided = tally.wins[0] + tally.wins[1];
    double first = print_share(tally.wins[0], tally.wins[1]);
    printf(" %d | %.0f%% |", GAMES - decided, 100.0 * tally.kept_half / decided);
    return fmin(first, 100 - first) >= LEAST_FAIR_PERCENT && 2 * tally.kept_half > decided;
}

/* `totals` gets the careful player's wins and losses. */
static bool print_match(const ump_catalog *catalog, ump_game_options options, int totals[2])
{
    struct tally first = match(catalog, options, UMP_CAREFUL_PLAYER, UMP_SIMPLE_PLAYER);
    struct tally second = match(catalog, options, UMP_SIMPLE_PLAYER, UMP_CAREFUL_PLAYER);
    int won = first.wins[0] + second.wins[1];
    int lost = first.wins[1] + second.wins[0];
    printf("| `%s` |", options.ruleset ? options.ruleset : options.scenario);
    print_share(first.wins[0], first.wins[1]);
    print_share(second.wins[1], second.wins[0]);
    bool is_met = print_share(won, lost) > 50;
    totals[0] += won;
    totals[1] += lost;
    if (first.has_objectives) {
        is_met &= print_fairness(catalog, options, UMP_CAREFUL_PLAYER);
        is_met &= print_fairness(catalog, options, UMP_SIMPLE_PLAYER);
    }
    puts(is_met ? "" : " missed");
    return is_met;
}

static bool print_totals(const int totals[2])
{
    printf("| all | | |");
    bool is_met = print_share(totals[0], totals[1]) >= LEAST_PERCENT_WON;
    puts(is_met ? "" : " missed");
    return is_met;
}

static bool print_matches(const ump_catalog *catalog)
{
    char *text = ump_catalog_render(catalog, UMP_JSON, NULL);
    json_t *listing = json_loads(text, 0, NULL);
    json_t *rulesets = json_object_get(listing, "rulesets");
    int totals[2] = {0, 0};
    bool is_met = true;
    puts("| scenario | careful wins as the first side | as the second | in all "
         "| both careful: first side wins | draws | winner keeps half "
         "| both simple: first side wins | draws | winner keeps half |\n"
         "|---|---|---|---|---|---|---|---|---|---|");
    for (size_t i = 0; i < json_array_size(rulesets); i++) {
        json_t *names = json_object_get(json_array_get(rulesets, i), "scenarios");
        for (size_t n = 0; n < json_array_size(names); n++)
            is_met &= print_match(
                catalog, options_for(json_string_value(json_array_get(names, n)), 0), totals);
    }
    json_decref(listing);
    ump_free(text);
    return print_totals(totals) && is_met;
}

static bool print_starters(ump_catalog *catalog)
{
    static const char *const starters[] = {"buckets", "charted", "opposed", "symbols"};
    int totals[2] = {0, 0};
    bool is_met = true;
    puts(
        "| starter | careful wins as the first side | as the second | in all |\n|---|---|---|---|");
    ump_catalog_allow_scripts(catalog);
    for (int i = 0; i < UMP_LENGTH(starters); i++) {
        char folder[FILENAME_MAX], scenario[2 * FILENAME_MAX];
        (void)snprintf(folder, sizeof folder, "%s/%s", STARTERS_DIR, starters[i]);
        (void)snprintf(scenario, sizeof scenario, "%s/scenario.json", folder);
        ump_error *error = NULL;
        if (!ump_catalog_add_rules(catalog, folder, NULL, 0, &error))
            fail(folder, ump_error_message(error));
        ump_game_options options = options_for(scenario, 0);
        options.ruleset = starters[i];
        is_met &= print_match(catalog, options, totals);
    }
    return print_totals(totals) && is_met;
}

int main(int argc, char **argv)
{
    bool is_timed = argc == 3 && strcmp(argv[1], "time") == 0;
    if (!is_timed && (argc != 2 || strcmp(argv[1], "matches") != 0))
        fail("Usage", "bench_players time RELEASE_LIBRARY, or bench_players matches");
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    bool is_met = is_timed ? print_times(catalog, argv[2]) : print_matches(catalog);
    if (!is_timed)
        is_met &= print_starters(catalog);
    ump_catalog_free(catalog);
    return is_met ? MET : MISSED;
}
