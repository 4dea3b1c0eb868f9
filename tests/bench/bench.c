/* Times the library beside the baselines, and checks that both give the same answers.
 * docs/performance.md has the method and the figures. */
#define _POSIX_C_SOURCE 200809L

#include "baseline.h"

#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <umpire/umpire.h>
#include <unistd.h>

enum { SEED = 1, MELEES = 2000000, TRIALS = 300000, LEAST_RUNS = 7 };

static ump_rules *rules, *scripted;
static char *command;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static ump_odds *fight_to_finish(const ump_rules *under, const char *action, int units)
{
    char line[64];
    (void)snprintf(line, sizeof line, "%s attackers=%d defenders=%d", action, units, units);
    ump_request *request = ump_request_parse(under, line, NULL);
    ump_odds *odds =
        ump_odds_new(under, request,
                     &(ump_odds_options){.size = sizeof(ump_odds_options), .finish = true}, NULL);
    ump_request_free(request);
    return odds;
}

static double chance_to_survive(const ump_rules *under, int units)
{
    ump_odds *odds = fight_to_finish(under, "firefight", units);
    int attacker = ump_odds_field(odds, "attacker_losses", NULL);
    double wins = 0;
    for (size_t i = 0; i < ump_odds_count(odds); i++)
        wins += ump_odds_number(odds, i, attacker) < units ? ump_odds_probability(odds, i) : 0;
    ump_odds_free(odds);
    return wins;
}

static double library_firefight(int units)
{
    return chance_to_survive(rules, units);
}

static double scripted_firefight(int units)
{
    return chance_to_survive(scripted, units);
}

/* The answer goes unread, so this returns NaN, which is not compared. */
static double command_firefight(int units)
{
    char attackers[32];
    char defenders[32];
    (void)snprintf(attackers, sizeof attackers, "attackers=%d", units);
    (void)snprintf(defenders, sizeof defenders, "defenders=%d", units);
    char *arguments[] = {command,   "odds",     "morschauser", "firefight", attackers,
                         defenders, "--finish", "--json",      NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int status = 1;
    if (posix_spawn(&child, command, &actions, NULL, arguments, (char *[]){NULL}) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return status == 0 ? NAN : -1;
}

static double library_melees(int count)
{
    ump_request *request =
        ump_request_parse(rules, "melee attacker=line-infantry defender=line-infantry", NULL);
    ump_dice *dice = ump_dice_seeded(SEED, NULL);
    ump_ruling *ruling = ump_ruling_new(0, NULL);
    int state = ump_request_field(request, "defender_state", NULL);
    long killed = 0;
    for (int i = 0; i < count; i++) {
        ump_resolve_combat(rules, request, dice, ruling, NULL);
        killed += ump_ruling_number(ruling, state) == UMP_ELIMINATED;
    }
    ump_ruling_free(ruling);
    ump_dice_free(dice);
    ump_request_free(request);
    return (double)killed;
}

static double library_pools(int trials)
{
    ump_request *request =
        ump_request_parse(rules, "fire unit=line-infantry attackers=48 range=1", NULL);
    ump_odds_options options = {.size = sizeof options, .trials = (uint64_t)trials, .seed = SEED};
    ump_odds *odds = ump_odds_new(rules, request, &options, NULL);
    double mean = ump_odds_mean(odds, 0);
    ump_odds_free(odds);
    ump_request_free(request);
    return mean;
}

static double plain_melees(int count)
{
    return (double)baseline_melees(SEED, count);
}

static double plain_pools(int trials)
{
    return baseline_pools(SEED, trials);
}

static const struct job {
    const char *name;
    double (*ways[2])(int size); /* the baseline's, and the library's */
    int size, repeats;
} jobs[] = {
    {"firefight to the finish, 48 v 48", {baseline_firefight, library_firefight}, 48, 1},
    {"firefight to the finish, 192 v 192", {baseline_firefight, library_firefight}, 192, 1},
    {"the same as a command, with --json", {baseline_firefight, command_firefight}, 192, 1},
    {"the same as a script, beside the C", {library_firefight, scripted_firefight}, 192, 1},
    {"one melee, with no working", {plain_melees, library_melees}, MELEES, MELEES},
    {"one simulated pool of 48 dice", {plain_pools, library_pools}, TRIALS, TRIALS},
};

static void print_time(double seconds)
{
    printf(seconds < 1e-5 ? " %8.1f ns" : " %8.2f ms", seconds * (seconds < 1e-5 ? 1e9 : 1e3));
}

/* The two take turns for a second or more, and each one's best time counts. */
static bool measure(const struct job *job)
{
    double best[2] = {INFINITY, INFINITY};
    double answers[2];
    double end = now() + 1;
    for (int run = 0; run < LEAST_RUNS || now() < end; run++) {
        for (int way = 0; way < 2; way++) {
            double start = now();
            answers[way] = job->ways[way](job->size);
            best[way] = fmin(best[way], now() - start);
        }
    }
    printf("%-36s", job->name);
    print_time(best[0] / job->repeats);
    print_time(best[1] / job->repeats);
    printf(" %7.2f\n", best[1] / best[0]);
    if (!(fabs(answers[0] - answers[1]) > 1e-12))
        return true;
    printf("  but the answers differ: %.15g and %.15g\n", answers[0], answers[1]);
    return false;
}

static double peak_megabytes(int whose)
{
    struct rusage usage;
    getrusage(whose, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static bool fight_scripted_battle(void)
{
    double start = now();
    ump_odds *odds = fight_to_finish(scripted, "battle", 24);
    bool is_exact = odds && ump_odds_trials(odds) == 0;
    printf("A scripted 24 v 24 with saves and morale is %s: %.0f ms, within %.1f MB\n",
           is_exact ? "exact" : "refused", (now() - start) * 1e3, peak_megabytes(RUSAGE_SELF));
    ump_odds_free(odds);
    return is_exact && peak_megabytes(RUSAGE_SELF) < 200;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        puts("usage: bench PATH_TO_UMPIRE [JOB_NUMBER]");
        return 2;
    }
    command = argv[1];
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    rules = ump_rules_new(catalog, "morschauser", NULL);
    ump_catalog_allow_scripts(catalog);
    ump_catalog_add_rules(catalog, SCRIPTED_RULES, NULL, 0, NULL);
    scripted = ump_rules_new(catalog, "scripted", NULL);
    printf("%-36s %11s %11s %7s\n", "job", "baseline", "library", "ratio");
    bool agreed = true;
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++)
        if (argc == 2 || strtoul(argv[2], NULL, 10) == i + 1)
            agreed &= measure(&jobs[i]);

    printf("Peak memory of the command: %.1f MB\n", peak_megabytes(RUSAGE_CHILDREN));
    if (argc == 2)
        agreed &= fight_scripted_battle();
    ump_rules_free(scripted);
    ump_rules_free(rules);
    ump_catalog_free(catalog);
    return !agreed;
}
