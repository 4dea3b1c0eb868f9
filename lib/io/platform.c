#define _DEFAULT_SOURCE

#include "io/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { LONGEST_PATH = 4096 };

FILE *ump_open_file(const char *path, const char *mode)
{
    return fopen(path, mode);
}

void ump_remove_file(const char *path)
{
    (void)remove(path);
}

/* flock, unlike fcntl, also keeps two handles in one process apart. */
bool ump_lock_file(FILE *file, bool to_write)
{
    int result;
    while ((result = flock(fileno(file), to_write ? LOCK_EX : LOCK_SH)) != 0 && errno == EINTR)
        continue;
    return result == 0;
}

bool ump_sync_file(FILE *file)
{
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

void ump_sync_folder_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    char name[LONGEST_PATH];
    (void)snprintf(name, sizeof name, "%.*s.", slash ? (int)(slash - path + 1) : 0, path);
    int folder = open(name, O_RDONLY);
    if (folder >= 0) {
        (void)fsync(folder);
        (void)close(folder);
    }
}

bool ump_truncate_file(FILE *file, long size)
{
    return ftruncate(fileno(file), size) == 0;
}
