#include "study/crew.h"

#include "io/threads.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct ump_crew {
    const ump_jobs *jobs;
    atomic_int taken, collected; /* so many jobs */
    atomic_int *finished;        /* for each slot, one more than the number of the job in it */
    atomic_bool is_stopped;
} ump_crew;

struct helper {
    ump_worker worker;
    ump_thread *thread;
};

static bool collect_next(ump_crew *crew)
{
    const ump_jobs *jobs = crew->jobs;
    int job = crew->collected;
    if (crew->finished[job % jobs->slots] != job + 1)
        return false;
    if (!jobs->collect(jobs->context, job))
        crew->is_stopped = true;
    crew->collected = job + 1;
    return true;
}

static void supervise(ump_crew *crew)
{
    for (bool has_more = true; has_more && !crew->is_stopped;) {
        has_more = collect_next(crew);
        if (!crew->is_stopped && !crew->jobs->watch(crew->jobs->context))
            crew->is_stopped = true;
    }
}

bool ump_work_goes_on(const ump_worker *worker)
{
    if (worker->number == 0)
        supervise(worker->crew);
    return !worker->crew->is_stopped;
}

/* False if work is stopped first. */
static bool await_collection(const ump_worker *worker, int count)
{
    while (ump_work_goes_on(worker) && worker->crew->collected < count)
        ump_nap();
    return !worker->crew->is_stopped;
}

static void take_jobs(void *context)
{
    const ump_worker *worker = context;
    ump_crew *crew = worker->crew;
    const ump_jobs *jobs = crew->jobs;
    for (int job = crew->taken++;
         job < jobs->count && await_collection(worker, job + 1 - jobs->slots);
         job = crew->taken++) {
        jobs->work(jobs->context, worker, job);
        crew->finished[job % jobs->slots] = job + 1;
    }
}

bool ump_do_jobs(const ump_jobs *jobs, ump_error **error)
{
    ump_crew crew = {.jobs = jobs, .finished = calloc((size_t)jobs->slots, sizeof *crew.finished)};
    struct helper *helpers = calloc((size_t)jobs->workers, sizeof *helpers);
    bool is_ready = crew.finished && helpers;
    if (is_ready && jobs->watch(jobs->context)) {
        for (int i = 1; i < jobs->workers; i++) {
            helpers[i].worker = (ump_worker){&crew, i};
            helpers[i].thread = ump_start_thread(take_jobs, &helpers[i].worker);
        }
        ump_worker caller = {&crew, 0};
        take_jobs(&caller);
        await_collection(&caller, jobs->count);
        for (int i = 1; i < jobs->workers; i++)
            ump_join_thread(helpers[i].thread);
    }
    free(helpers);
    free(crew.finished);
    return is_ready || ump_fail_memory(error);
}
