/* Times ump_battles beside release 1.0's ump_game_auto. battles.sh builds both and runs this, and
 * docs/performance.md has the method. The status is 0 if every limit is met, 1 if one is missed,
 * and 2 if something could not be run. */
#include "armies.h"

#include <dlfcn.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <umpire/umpire.h>
#include <unistd.h>

enum { SEEDS = 10, GAMES = 1000, ROUNDS = 7, FEW_GAMES = 100, MANY_GAMES = 10000 };
enum { MET, MISSED, BROKEN };

#define LEAST_SPEED_UP 5.0
#define LEAST_GAIN_ON_TWO 1.7
#define MOST_GROWTH 1.05

/* Release 1.0 has no `battles`. */
struct library {
    ump_catalog *(*catalog_builtin)(ump_error **);
    ump_game *(*game_new)(const ump_catalog *, const ump_game_options *, ump_error **);
    ump_report *(*game_auto)(ump_game *, size_t, ump_error **);
    ump_report *(*battles)(const ump_catalog *, const ump_battles_options *, ump_error **);
    char *(*render)(const ump_report *, ump_format, ump_error **);
    void (*game_free)(ump_game *);
    void (*report_free)(ump_report *);
    ump_catalog *catalog;
};

static void require(bool holds, const char *what)
{
    if (!holds) {
        (void)fprintf(stderr, "bench_battles: %s\n", what);
        exit(BROKEN);
    }
}

static struct library load(const char *path)
{
    struct library library;
    const struct {
        const char *name;
        void *function;
    } wanted[] = {{"ump_catalog_builtin", &library.catalog_builtin},
                  {"ump_game_new", &library.game_new},
                  {"ump_game_auto", &library.game_auto},
                  {"ump_battles", &library.battles},
                  {"ump_report_render", &library.render},
                  {"ump_game_free", &library.game_free},
                  {"ump_report_free", &library.report_free}};
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    require(handle, "a library cannot be loaded");
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        void *address = dlsym(handle, wanted[i].name);
        require(address || wanted[i].function == &library.battles, "a function is missing");
        memcpy(wanted[i].function, &address, sizeof address);
    }
    library.catalog = library.catalog_builtin(NULL);
    return library;
}

static double seconds_on(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Frees the report. */
static double take_number(const struct library *library, ump_report *report, const char *key)
{
    char *text = library->render(report, UMP_JSON, NULL);
    json_t *json = json_loads(text, 0, NULL);
    double number = json_number_value(json_object_get(json, key));
    require(number > 0, "a scenario could not be played");
    json_decref(json);
    free(text);
    library->report_free(report);
    return number;
}

/* Orders in a second of processor time. */
static double rate_of_auto(const struct library *release, const char *scenario)
{
    double seconds = 0;
    double orders = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        ump_game_options options = {.size = sizeof options, .scenario = scenario, .seed = seed};
        ump_game *game = release->game_new(release->catalog, &options, NULL);
        seconds -= seconds_on(CLOCK_PROCESS_CPUTIME_ID);
        ump_report *report = release->game_auto(game, 0, NULL);
        seconds += seconds_on(CLOCK_PROCESS_CPUTIME_ID);
        orders += take_number(release, report, "played");
        release->game_free(game);
    }
    return orders / seconds;
}

/* Orders in a second of that clock's. */
static double rate_of_battles(const struct library *today, const char *scenario, size_t games,
                              size_t threads, clockid_t clock)
{
    ump_game_options game = {.size = sizeof game, .scenario = scenario, .seed = 1};
    ump_battles_options options = {.size = sizeof options,
                                   .game = &game,
                                   .games = games,
                                   .players = (const char *const[]){"simple", NULL},
                                   .threads = threads};
    double start = seconds_on(clock);
    ump_report *report = today->battles(today->catalog, &options, NULL);
    double seconds = seconds_on(clock) - start;
    return (double)games * take_number(today, report, "orders") / seconds;
}

static bool print_speed(const struct library *release, const struct library *today,
                        const char *scenario)
{
    double before = 0;
    double on_one = 0;
    double on_two = 0;
    for (int round = 0; round < ROUNDS; round++) {
        before = fmax(before, rate_of_auto(release, scenario));
        on_one = fmax(on_one, rate_of_battles(today, scenario, GAMES, 1, CLOCK_PROCESS_CPUTIME_ID));
        on_two = fmax(on_two, rate_of_battles(today, scenario, GAMES, 2, CLOCK_MONOTONIC));
    }
    bool is_fast = on_one >= LEAST_SPEED_UP * before;
    bool scales = on_two >= LEAST_GAIN_ON_TWO * on_one;
    printf("| %s | %.0f | %.0f | %.1f%s | %.0f | %.2f%s |\n", scenario, before, on_one,
           on_one / before, is_fast ? "" : ", missed", on_two, on_two / on_one,
           scales ? "" : ", missed");
    return is_fast && scales;
}

/* Plays in a new process, and gives the most memory that any such has held, in megabytes. */
static double peak_after(const struct library *today, size_t games)
{
    pid_t child = fork();
    if (child == 0)
        _exit(rate_of_battles(today, "hedgerow", games, 2, CLOCK_MONOTONIC) > 0 ? MET : BROKEN);
    int status = BROKEN;
    struct rusage usage = {0};
    require(waitpid(child, &status, 0) == child && status == 0 &&
                getrusage(RUSAGE_CHILDREN, &usage) == 0,
            "memory could not be measured");
    return (double)usage.ru_maxrss / 1024;
}

static bool print_memory(const struct library *today)
{
    double few = peak_after(today, FEW_GAMES);
    double many = peak_after(today, MANY_GAMES);
    bool is_met = many <= MOST_GROWTH * few;
    printf("Peak memory: %.1f MB for %d games, and %.1f MB for %d%s\n\n", few, FEW_GAMES, many,
           MANY_GAMES, is_met ? "" : ", missed");
    return is_met;
}

int main(int argc, char **argv)
{
    require(argc == 3 || argc == 4,
            "usage: bench_battles RELEASE_LIBRARY TODAYS_LIBRARY [SCENARIO]");
    const char *only = argv[3];
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    struct library today = load(argv[2]);
    require(today.battles, "today's library has no ump_battles");
    bool is_met = only || print_memory(&today);

    struct library release = load(argv[1]);
    printf("| orders a second | 1.0 | one thread | against 1.0 | two threads | against one |\n"
           "|---|--:|--:|--:|--:|--:|\n");
    if (only)
        is_met = print_speed(&release, &today, only);
    for (int i = 0; !only && armies_name(i); i++)
        is_met &= print_speed(&release, &today, armies_name(i));
    return is_met ? MET : MISSED;
}
