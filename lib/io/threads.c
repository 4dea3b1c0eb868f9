#define _DEFAULT_SOURCE

#include "io/threads.h"

#include <stdbool.h>
#include <stdlib.h>

/* As much as a program's first thread usually has. Some systems give the others far less. */
enum { STACK_BYTES = 8 << 20 };

#ifdef _WIN32

#include <process.h>
#include <windows.h>

typedef HANDLE system_thread;

#elif defined(__wasi__)

typedef int system_thread;

#else

#include <pthread.h>
#include <time.h>
#include <unistd.h>

typedef pthread_t system_thread;

#endif

struct ump_thread {
    system_thread handle;
    void (*run)(void *context);
    void *context;
};

#ifdef _WIN32

int ump_count_cores(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

static unsigned __stdcall enter(void *given)
{
    const ump_thread *thread = given;
    thread->run(thread->context);
    return 0;
}

static bool start(ump_thread *thread)
{
    thread->handle = (HANDLE)_beginthreadex(NULL, STACK_BYTES, enter, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != NULL;
}

static void join(const ump_thread *thread)
{
    (void)WaitForSingleObject(thread->handle, INFINITE);
    (void)CloseHandle(thread->handle);
}

void ump_nap(void)
{
    Sleep(1);
}

#elif defined(__wasi__)

int ump_count_cores(void)
{
    return 1;
}

static bool start(ump_thread *thread)
{
    (void)thread;
    return false;
}

static void join(const ump_thread *thread)
{
    (void)thread;
}

void ump_nap(void)
{
}

#else

int ump_count_cores(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 1 ? (int)cores : 1;
}

static void *enter(void *given)
{
    const ump_thread *thread = given;
    thread->run(thread->context);
    return NULL;
}

static bool start(ump_thread *thread)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    bool started = pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                   pthread_create(&thread->handle, &attributes, enter, thread) == 0;
    (void)pthread_attr_destroy(&attributes);
    return started;
}

static void join(const ump_thread *thread)
{
    (void)pthread_join(thread->handle, NULL);
}

void ump_nap(void)
{
    (void)nanosleep(&(struct timespec){.tv_nsec = 250000}, NULL);
}

#endif

ump_thread *ump_start_thread(void (*run)(void *context), void *context)
{
    ump_thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (ump_thread){.run = run, .context = context};
    if (start(thread))
        return thread;
    free(thread);
    return NULL;
}

void ump_join_thread(ump_thread *thread)
{
    if (thread)
        join(thread);
    free(thread);
}
