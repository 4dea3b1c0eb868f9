/* What the command needs from the operating system. */
#define _XOPEN_SOURCE 700

#include "cli.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* A limit on file size then shows as a failed write, which leaves a game whole. */
void prepare_process(void)
{
    (void)signal(SIGXFSZ, SIG_IGN);
}

FILE *open_file(const char *path, const char *mode)
{
    return fopen(path, mode);
}

bool errors_at_terminal(void)
{
    return isatty(STDERR_FILENO);
}

bool at_terminal(void)
{
    return isatty(STDIN_FILENO) && errors_at_terminal();
}

/* Nine digits at most, so that a person can type it again. */
uint64_t system_seed(void)
{
    uint64_t seed = (uint64_t)time(NULL) * 1000003U + (uint64_t)getpid();
    FILE *source = fopen("/dev/urandom", "rb");
    if (source) {
        uint64_t random = 0;
        seed ^= fread(&random, sizeof random, 1, source) == 1 ? random : 0;
        (void)fclose(source);
    }
    return seed % 1000000000U;
}
