/* Threads share one set of rules, with no lock. Each has its own request, and odds. */
#include <pthread.h>
#include <stdio.h>
#include <umpire/umpire.h>

enum { THREADS = 4 };

struct job {
    pthread_t thread;
    const ump_rules *rules;
    int stands;
    double mean;
};

static void *work(void *argument)
{
    struct job *job = argument;
    ump_rules *own = ump_rules_with_setting(job->rules, "stand.figures", "4", NULL);
    ump_request *request = ump_request_parse(job->rules, "fire weapon=rifled range=7", NULL);
    ump_request_put(request, ump_request_param(request, "attackers", NULL), job->stands, NULL);
    ump_odds *odds = ump_odds_new(job->rules, request, NULL, NULL);
    job->mean = own ? ump_odds_mean(odds, ump_odds_field(odds, "defender_losses", NULL)) : 0;
    ump_odds_free(odds);
    ump_request_free(request);
    ump_rules_free(own);
    return NULL;
}

int main(void)
{
    ump_catalog *catalog = ump_catalog_builtin(NULL);
    ump_rules *rules = ump_rules_new(catalog, "tucker", NULL);
    struct job jobs[THREADS];
    int started = 0;
    for (; rules && started < THREADS; started++) {
        jobs[started] = (struct job){.rules = rules, .stands = started + 1};
        if (pthread_create(&jobs[started].thread, NULL, work, &jobs[started]) != 0)
            break;
    }
    for (int i = 0; i < started; i++) {
        pthread_join(jobs[i].thread, NULL);
        printf("Stands %d: mean loss %g\n", jobs[i].stands, jobs[i].mean);
    }
    ump_rules_free(rules);
    ump_catalog_free(catalog);
    return started != THREADS;
}
