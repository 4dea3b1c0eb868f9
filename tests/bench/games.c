/* Times automatic games in today's library beside release 1.0. games.sh builds both and runs this.
 *
 * Both libraries are loaded into this process and take turns, game by game, so that they meet the
 * same load on the machine. Only ump_game_auto is timed, on a game in memory, in the thread's
 * processor time. A case's cost is the time of its games over their orders, in the best of five
 * rounds. A library that has spent five seconds on a case plays no further round of it.
 *
 * A shipped scenario is played to its end under ten seeds. The armies of armies.h are played for
 * two turns, by which time every ruleset has had fire and melee: 20 units under ten seeds, and 200
 * units under one. Corrections to the rules since 1.0 make some games differ, so the table gives
 * the number of orders that each library played.
 *
 * Memory is the peak resident size, as Linux reports it, of a new process that loads today's
 * library and plays 200 units to the end.
 *
 * The status is 0 if every limit is met, 1 if one is missed, and 2 if something could not be run.
 */
#include "armies.h"

#include <dlfcn.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <umpire/umpire.h>
#include <unistd.h>

enum { SEEDS = 10, TURNS = 2, ROUNDS = 5, SECONDS_FOR_A_CASE = 5, MOST_MEGABYTES = 20 };
enum { MET, MISSED, BROKEN };
enum { RELEASE, TODAY, LIBRARIES };

static const char usage[] =
    "Usage: bench_games RELEASE_LIBRARY TODAYS_LIBRARY [SCENARIO]\n"
    "       bench_games --alone LIBRARY SCENARIO UNITS [TURNS]   one game, for a profiler\n"
    "       bench_games --memory LIBRARY SCENARIO                one row of the table\n"
    "       bench_games --write SCENARIO UNITS [TURNS]           the scenario's JSON\n"
    "UNITS is a multiple of 20 up to 200, or with --alone 0 for the shipped armies.\n"
    "Without TURNS, a game lasts as long as the shipped one.\n";

struct library {
    ump_catalog *catalog;
    ump_game *(*game_new)(const ump_catalog *, const ump_game_options *, ump_error **);
    ump_report *(*game_auto)(ump_game *, size_t, ump_error **);
    void (*game_free)(ump_game *);
    char *(*report_render)(const ump_report *, ump_format, ump_error **);
    void (*report_free)(ump_report *);
    char *(*error_render)(const ump_error *, ump_format);
    void (*text_free)(char *);
};

struct battle {
    const char *name;
    int units; /* 0 for the shipped armies */
    int turns; /* 0 for the shipped number */
    int seeds;
};

struct cost {
    double seconds;
    long orders;
};

struct target {
    double limit, aim;
};

static const struct target shipped_speed_up = {5, 20};
static const struct target large_speed_up = {20, 100};
static const struct target growth = {10, 3};

static _Noreturn void fail(const char *place, const char *cause)
{
    (void)fprintf(stderr, "%s: %s\n", place, cause);
    exit(BROKEN);
}

static _Noreturn void fail_with_usage(void)
{
    (void)fputs(usage, stderr);
    (void)fputs("The scenarios are:", stderr);
    for (int i = 0; armies_name(i); i++)
        (void)fprintf(stderr, " %s", armies_name(i));
    (void)fputs("\n", stderr);
    exit(BROKEN);
}

/* ISO C has no cast from dlsym's result to a function pointer. */
static void bind_function(void *handle, const char *name, void *function)
{
    void *address = dlsym(handle, name);
    if (!address)
        fail(name, "is not in the library");
    memcpy(function, &address, sizeof address);
}

static struct library load(const char *path)
{
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!handle)
        fail("bench_games", dlerror());
    /* With no Umpire in the global scope, a library's calls can bind only to its own functions. */
    if (dlsym(dlopen(NULL, RTLD_NOW), "ump_game_auto"))
        fail(path, "would share symbols with a library that is linked or preloaded");
    struct library library;
    ump_catalog *(*catalog_builtin)(ump_error **);
    bind_function(handle, "ump_catalog_builtin", &catalog_builtin);
    bind_function(handle, "ump_game_new", &library.game_new);
    bind_function(handle, "ump_game_auto", &library.game_auto);
    bind_function(handle, "ump_game_free", &library.game_free);
    bind_function(handle, "ump_report_render", &library.report_render);
    bind_function(handle, "ump_report_free", &library.report_free);
    bind_function(handle, "ump_error_render", &library.error_render);
    bind_function(handle, "ump_free", &library.text_free);
    ump_error *error = NULL;
    library.catalog = catalog_builtin(&error);
    if (!library.catalog)
        fail(path, library.error_render(error, UMP_TEXT));
    return library;
}

static double thread_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double microseconds_each(struct cost cost)
{
    return 1e6 * cost.seconds / (double)cost.orders;
}

static char *scenario_text(struct battle battle)
{
    char *text = armies_scenario(battle.name, battle.units, battle.turns);
    if (!text)
        fail_with_usage();
    return text;
}

/* 0 if play stopped short, since that report has no count. */
static long orders_played(const struct library *library, const ump_report *report)
{
    char *text = library->report_render(report, UMP_JSON, NULL);
    json_t *json = json_loads(text, 0, NULL);
    long orders = (long)json_integer_value(json_object_get(json, "played"));
    json_decref(json);
    library->text_free(text);
    return orders;
}

/* Plays one game, and adds it to `cost`. */
static void play(const struct library *library, struct battle battle, int seed, struct cost *cost)
{
    char *text = battle.units ? scenario_text(battle) : NULL;
    ump_game_options options = {.size = sizeof options,
                                .scenario = battle.name,
                                .text = text,
                                .text_size = text ? strlen(text) : 0,
                                .seed = (uint64_t)seed};
    ump_error *error = NULL;
    ump_game *game = library->game_new(library->catalog, &options, &error);
    free(text);
    double start = thread_seconds();
    ump_report *report = game ? library->game_auto(game, 0, &error) : NULL;
    cost->seconds += thread_seconds() - start;
    if (!report)
        fail(battle.name, library->error_render(error, UMP_TEXT));
    long orders = orders_played(library, report);
    if (!orders)
        fail(battle.name, library->report_render(report, UMP_TEXT, NULL));
    cost->orders += orders;
    library->report_free(report);
    library->game_free(game);
}

/* Gives each library's best round. */
static void measure(const struct library libraries[LIBRARIES], struct battle battle,
                    struct cost best[LIBRARIES])
{
    double spent[LIBRARIES] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        struct cost costs[LIBRARIES] = {{0}};
        for (int seed = 1; seed <= battle.seeds; seed++)
            for (int i = 0; i < LIBRARIES; i++)
                if (spent[i] < SECONDS_FOR_A_CASE)
                    play(&libraries[i], battle, seed, &costs[i]);
        for (int i = 0; i < LIBRARIES; i++) {
            spent[i] += costs[i].seconds;
            if (round == 0 || (costs[i].orders && costs[i].seconds < best[i].seconds))
                best[i] = costs[i];
        }
    }
}

static double times_dearer(struct cost cost, struct cost other)
{
    return microseconds_each(cost) / microseconds_each(other);
}

/* Each of these prints a row, and returns whether its limit is met. */
static bool print_speed(struct battle battle, const struct cost costs[LIBRARIES],
                        const struct target *target)
{
    if (battle.units)
        printf("| %s | an order, %d units ", battle.name, battle.units);
    else
        printf("| %s | an order, as shipped ", battle.name);
    for (int i = 0; i < LIBRARIES; i++)
        printf("| %.1f us (%ld orders) ", microseconds_each(costs[i]), costs[i].orders);
    double ratio = times_dearer(costs[RELEASE], costs[TODAY]);
    printf("| %.1f times as fast ", ratio);
    bool is_met = !target || ratio >= target->limit;
    if (target)
        printf("| %g%s | %g |\n", target->limit, is_met ? "" : ", missed", target->aim);
    else
        printf("| | |\n");
    return is_met;
}

static bool print_growth(const char *name, const struct cost small[LIBRARIES],
                         const struct cost large[LIBRARIES])
{
    double ratio = times_dearer(large[TODAY], small[TODAY]);
    bool is_met = ratio <= growth.limit;
    printf("| %s | %d units against %d | %.1f times | %.1f times | | at most %g%s | %g |\n", name,
           ARMIES_LARGE, ARMIES_SMALL, times_dearer(large[RELEASE], small[RELEASE]), ratio,
           growth.limit, is_met ? "" : ", missed", growth.aim);
    return is_met;
}

static bool compare_speed(const struct library libraries[LIBRARIES], const char *name)
{
    enum { SHIPPED, SMALL, LARGE, CASES };
    const struct battle battles[CASES] = {{name, .seeds = SEEDS},
                                          {name, ARMIES_SMALL, TURNS, SEEDS},
                                          {name, ARMIES_LARGE, TURNS, .seeds = 1}};
    const struct target *targets[CASES] = {&shipped_speed_up, NULL, &large_speed_up};
    struct cost costs[CASES][LIBRARIES];
    bool is_met = true;
    for (int i = 0; i < CASES; i++) {
        measure(libraries, battles[i], costs[i]);
        is_met &= print_speed(battles[i], costs[i], targets[i]);
    }
    return print_growth(name, costs[SMALL], costs[LARGE]) && is_met;
}

/* getrusage would count the memory of the program that started this one. */
static double peak_megabytes(void)
{
    static const char path[] = "/proc/self/status";
    static const char key[] = "VmHWM:";
    FILE *status = fopen(path, "r");
    char line[256];
    while (status && fgets(line, sizeof line, status)) {
        if (strncmp(line, key, strlen(key)) == 0) {
            (void)fclose(status);
            return strtod(line + strlen(key), NULL) / 1024;
        }
    }
    fail(path, "does not give the peak memory");
}

static struct cost play_alone(const char *path, struct battle battle)
{
    struct library library = load(path);
    struct cost cost = {0};
    play(&library, battle, 1, &cost);
    return cost;
}

static int print_memory(const char *path, const char *name)
{
    play_alone(path, (struct battle){name, .units = ARMIES_LARGE});
    double peak = peak_megabytes();
    bool is_met = peak < MOST_MEGABYTES;
    printf("| %s | peak memory, %d units | | %.1f MB | | under %d%s | |\n", name, ARMIES_LARGE,
           peak, MOST_MEGABYTES, is_met ? "" : ", missed");
    return is_met ? MET : MISSED;
}

static bool print_memory_of_new_process(const char *path, const char *name)
{
    pid_t child = fork();
    if (child == 0) {
        execl("/proc/self/exe", "bench_games", "--memory", path, name, (char *)NULL);
        _exit(BROKEN);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0 || !WIFEXITED(status) ||
        WEXITSTATUS(status) >= BROKEN)
        fail(name, "its memory could not be measured");
    return WEXITSTATUS(status) == MET;
}

/* `only` is a scenario's name, or NULL for all. */
static int print_table(const char *release, const char *today, const char *only)
{
    struct library libraries[LIBRARIES] = {load(release), load(today)};
    if (libraries[RELEASE].game_auto == libraries[TODAY].game_auto)
        fail(today, "is the same library as the release");
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    printf("| scenario | job | 1.0 | today | against 1.0 | limit | aim |\n"
           "|---|---|---|---|---|---|---|\n");
    bool is_met = true;
    for (int i = 0; armies_name(i); i++)
        if (!only || strcmp(only, armies_name(i)) == 0)
            is_met &= compare_speed(libraries, armies_name(i));
    for (int i = 0; armies_name(i); i++)
        if (!only || strcmp(only, armies_name(i)) == 0)
            is_met &= print_memory_of_new_process(today, armies_name(i));
    return is_met ? MET : MISSED;
}

static const char *read_name(const char *word)
{
    for (int i = 0; armies_name(i); i++)
        if (strcmp(word, armies_name(i)) == 0)
            return word;
    fail_with_usage();
}

static int read_count(const char *word)
{
    enum { LARGEST = 1000 };
    char *end;
    long count = strtol(word, &end, 10);
    if (end == word || *end || count < 0 || count > LARGEST)
        fail_with_usage();
    return (int)count;
}

/* SCENARIO UNITS [TURNS], up to the NULL that ends the arguments. */
static struct battle read_battle(char **words)
{
    struct battle battle = {read_name(words[0]), .units = read_count(words[1])};
    battle.turns = words[2] ? read_count(words[2]) : 0;
    if (battle.turns && !battle.units)
        fail(battle.name, "the shipped armies are played to the end, so take no TURNS");
    return battle;
}

int main(int argc, char **argv)
{
    const char *mode = argc > 1 ? argv[1] : "";
    if (strcmp(mode, "--alone") == 0 && (argc == 5 || argc == 6)) {
        struct cost cost = play_alone(argv[2], read_battle(argv + 3));
        printf("%ld orders, %.1f us each, peak memory %.1f MB\n", cost.orders,
               microseconds_each(cost), peak_megabytes());
        return MET;
    }
    if (strcmp(mode, "--write") == 0 && (argc == 4 || argc == 5)) {
        char *text = scenario_text(read_battle(argv + 2));
        puts(text);
        free(text);
        return MET;
    }
    if (strcmp(mode, "--memory") == 0 && argc == 4)
        return print_memory(argv[2], read_name(argv[3]));
    if (mode[0] != '-' && (argc == 3 || argc == 4))
        return print_table(argv[1], argv[2], argc == 4 ? read_name(argv[3]) : NULL);
    fail_with_usage();
}
