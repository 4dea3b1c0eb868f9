/* Threads, where the system has them. */
#ifndef UMP_IO_THREADS_H
#define UMP_IO_THREADS_H

typedef struct ump_thread ump_thread;

/* At least 1. */
int ump_count_cores(void);

/* NULL if none can be started, as in a web page. */
ump_thread *ump_start_thread(void (*run)(void *context), void *context);

/* Waits for it to end, and frees it. It may be NULL. */
void ump_join_thread(ump_thread *thread);

/* Leaves the processor to others for a millisecond or less. */
void ump_nap(void);

#endif
