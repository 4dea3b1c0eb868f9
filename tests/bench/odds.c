/* Times exact odds in today's library beside release 1.0. odds.sh builds both and runs this.
 *
 * Both libraries are loaded into this process and take turns. Only ump_odds_new is timed, and the
 * best of five counts. Every outcome's chance must agree to 1e-12. The jobs that 1.0 refuses run
 * in a process of their own, for its peak resident size.
 *
 * The status is 0 if every limit is met, 1 if one is missed, and 2 if something could not be run.
 */
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <umpire/umpire.h>
#include <unistd.h>

enum { ROUNDS = 5, LEAST_SPEED_UP = 10, MOST_MEGABYTES = 200, MOST_FIELDS = 5 };
enum { RELEASE, TODAY, LIBRARIES };

struct library {
    ump_catalog *(*catalog_builtin)(ump_error **);
    ump_rules *(*rules_new)(const ump_catalog *, const char *, ump_error **);
    ump_request *(*request_parse)(const ump_rules *, const char *, ump_error **);
    ump_odds *(*odds_new)(const ump_rules *, const ump_request *, const ump_odds_options *,
                          ump_error **);
    size_t (*odds_count)(const ump_odds *);
    double (*odds_probability)(const ump_odds *, size_t);
    double (*odds_number)(const ump_odds *, size_t, int);
    void (*odds_free)(ump_odds *);
};

#define FIREFIGHT(a, d) "tucker", "firefight morale attackers=" #a " defenders=" #d, true
#define CHARGE(a, d) "grant", "charge ranks=2 distance=6 attackers=" #a " defenders=" #d, false
#define MELEE(a, d) \
    "grant", "melee attacker=cavalry defender=infantry attackers=" #a " defenders=" #d, true

static const struct job {
    const char *ruleset, *request;
    bool finish;
} beside[] = {{FIREFIGHT(15, 15)}, {CHARGE(18, 36)}, {MELEE(18, 18)}},
  alone[] = {{FIREFIGHT(24, 24)}, {CHARGE(24, 48)}, {MELEE(24, 48)},
             {FIREFIGHT(48, 48)}, {CHARGE(48, 96)}, {MELEE(48, 96)}};

static void find(void *handle, const char *name, void *function)
{
    void *symbol = handle ? dlsym(handle, name) : NULL;
    if (!symbol) {
        (void)fprintf(stderr, "%s cannot be loaded\n", name);
        exit(2);
    }
    memcpy(function, &symbol, sizeof symbol);
}

static struct library load(const char *path)
{
    struct library library;
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
#define FIND(name) find(handle, "ump_" #name, &library.name)
    FIND(catalog_builtin);
    FIND(rules_new);
    FIND(request_parse);
    FIND(odds_new);
    FIND(odds_count);
    FIND(odds_probability);
    FIND(odds_number);
    FIND(odds_free);
    return library;
}

struct timing {
    ump_odds *odds;
    double best;
};

static void run(const struct library *library, const struct job *job, struct timing *timing)
{
    ump_rules *rules = library->rules_new(library->catalog_builtin(NULL), job->ruleset, NULL);
    ump_request *request = library->request_parse(rules, job->request, NULL);
    ump_odds_options options = {.size = offsetof(ump_odds_options, progress),
                                .finish = job->finish};
    library->odds_free(timing->odds);
    clock_t start = clock();
    timing->odds = library->odds_new(rules, request, &options, NULL);
    timing->best = fmin(timing->best, (double)(clock() - start) / CLOCKS_PER_SEC);
}

/* Both lists are sorted, and either may lack an outcome of next to no chance. */
static double largest_difference(const struct library *libraries, const struct timing *timings)
{
    size_t at[LIBRARIES] = {0, 0};
    double largest = 0;
    for (;;) {
        double rows[LIBRARIES][MOST_FIELDS];
        bool left[LIBRARIES];
        for (int i = 0; i < LIBRARIES; i++) {
            left[i] = at[i] < libraries[i].odds_count(timings[i].odds);
            for (int field = 0; field < MOST_FIELDS; field++)
                rows[i][field] =
                    left[i] ? libraries[i].odds_number(timings[i].odds, at[i], field) : INFINITY;
        }
        if (!left[RELEASE] && !left[TODAY])
            return largest;
        int order = 0;
        for (int field = 0; !order && field < MOST_FIELDS; field++)
            order = (rows[RELEASE][field] > rows[TODAY][field]) -
                    (rows[RELEASE][field] < rows[TODAY][field]);
        double then =
            order > 0 ? 0
                      : libraries[RELEASE].odds_probability(timings[RELEASE].odds, at[RELEASE]++);
        double now =
            order < 0 ? 0 : libraries[TODAY].odds_probability(timings[TODAY].odds, at[TODAY]++);
        largest = fmax(largest, fabs(then - now));
    }
}

static bool compare(const struct library *libraries, const struct job *job)
{
    struct timing timings[LIBRARIES] = {{NULL, INFINITY}, {NULL, INFINITY}};
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < LIBRARIES; i++)
            run(&libraries[i], job, &timings[i]);
    double speed_up = timings[RELEASE].best / timings[TODAY].best;
    double difference = largest_difference(libraries, timings);
    printf(
        "%s %s\n    %.1f ms in 1.0, and %.2f ms today: %.0f times as fast. They differ by %.1g\n",
        job->ruleset, job->request, 1e3 * timings[RELEASE].best, 1e3 * timings[TODAY].best,
        speed_up, difference);
    return timings[TODAY].odds && speed_up >= LEAST_SPEED_UP && difference <= 1e-12;
}

static bool measure_alone(const struct library *library, const struct job *job)
{
    (void)fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        struct timing timing = {NULL, INFINITY};
        struct rusage usage;
        for (int round = 0; round < ROUNDS; round++)
            run(library, job, &timing);
        getrusage(RUSAGE_SELF, &usage);
        double megabytes = (double)usage.ru_maxrss / 1024;
        printf("%s %s\n    %.0f ms and %.0f MB, for %zu outcomes\n", job->ruleset, job->request,
               1e3 * timing.best, megabytes, library->odds_count(timing.odds));
        exit(!timing.odds || megabytes > MOST_MEGABYTES);
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        puts("Usage: bench_odds RELEASE_LIBRARY TODAYS_LIBRARY");
        return 2;
    }
    const struct library libraries[LIBRARIES] = {load(argv[1]), load(argv[2])};
    bool met = true;
    for (size_t i = 0; i < sizeof alone / sizeof *alone; i++)
        met &= measure_alone(&libraries[TODAY], &alone[i]);
    for (size_t i = 0; i < sizeof beside / sizeof *beside; i++)
        met &= compare(libraries, &beside[i]);
    return !met;
}
