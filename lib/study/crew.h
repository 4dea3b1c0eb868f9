/* Numbered jobs, shared among threads. The caller's thread works with the rest, and it alone
 * collects the results, in the order of their numbers. So no total depends on who did what. */
#ifndef UMP_STUDY_CREW_H
#define UMP_STUDY_CREW_H

#include "base/error.h"

/* One thread at work. The caller's has the number 0. */
typedef struct ump_worker {
    struct ump_crew *crew;
    int number;
} ump_worker;

typedef struct ump_jobs {
    int count, workers;
    /* How many results may wait to be collected. A job's own is the one at `job % slots`. */
    int slots;
    /* Runs on any thread. It asks ump_work_goes_on as it goes, and may leave off if told to. */
    void (*work)(void *context, const ump_worker *worker, int job);
    /* These run on the caller's thread, and stop all work by returning false. `watch` is called
     * at the start, after each result, and often in between. */
    bool (*collect)(void *context, int job);
    bool (*watch)(void *context);
    void *context;
} ump_jobs;

/* Makes do with fewer threads if the system gives no more. False only for want of memory. */
bool ump_do_jobs(const ump_jobs *jobs, ump_error **error);

bool ump_work_goes_on(const ump_worker *worker);

#endif
